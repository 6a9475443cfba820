//! Whose move it is on the whole board, and what else a ko fight turns on.

use upstar_value::Player;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) mover: Player,
    /// The place on the board where the mover may not take a ko back.
    pub(super) ban: Option<usize>,
    pub(super) follows_pass: bool,
    /// Black's spare ko threats, or White's if negative. One of each cancel.
    pub(super) threats: i64,
    /// Neutral points that cancel in the sum. Under area scoring they let a ko's winner put off
    /// filling it.
    pub(super) dame: u32,
}

impl Turn {
    pub(super) fn first(mover: Player, ban: Option<usize>) -> Turn {
        Turn {
            mover,
            ban,
            follows_pass: false,
            threats: 0,
            dame: 0,
        }
    }

    pub(super) fn after_move(self, ban: Option<usize>) -> Turn {
        Turn {
            mover: self.mover.opponent(),
            ban,
            follows_pass: false,
            ..self
        }
    }

    pub(super) fn after_pass(self) -> Turn {
        Turn {
            follows_pass: true,
            ..self.after_move(None)
        }
    }

    /// The turn after the mover has filled a neutral point, if there is one.
    pub(super) fn after_dame(self) -> Option<Turn> {
        Some(Turn {
            dame: self.dame.checked_sub(1)?,
            ..self.after_move(None)
        })
    }

    /// The turn after the mover has lifted the ban by a threat that is answered, if there is one.
    pub(super) fn after_threat(self) -> Option<Turn> {
        let has_threat = self.mover.signed(self.threats) > 0;
        (self.ban.is_some() && has_threat).then(|| Turn {
            ban: None,
            threats: self.threats - self.mover.signed(1),
            ..self
        })
    }
}
