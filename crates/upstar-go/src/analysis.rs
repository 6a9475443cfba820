//! The analysis of one position, as plain figures.

use dashu_ratio::RBig;
use serde::Serialize;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Notation, Num, Player, Result, Value};

use crate::ko::{Heat, rational};
use crate::partition::{Partition, Policy};
use crate::points::Points;
use crate::record::{Komi, Record, Scene};
use crate::region::Region;
use crate::rules::Scoring;
use crate::whole::{Doubt, Ending, Verdict};
use crate::{Failure, Options};

/// A value with a longer text is left out.
const LONGEST_VALUE: usize = 2000;

/// One region in which there is something to play for.
pub(crate) struct Open {
    pub(crate) label: String,
    pub(crate) points: Points,
    pub(crate) heat: Heat,
    /// The difference between Black's playing first and White's, each followed to the end of its local sequence.
    pub(crate) swing: RBig,
    /// The count with each player as komaster, if there is a ko.
    pub(crate) mastered: ByPlayer<Option<RBig>>,
    pub(crate) has_ko: bool,
    /// Whether every move was followed, between stones that are not merely assumed to be safe.
    pub(crate) is_proved: bool,
    pub(crate) best: ByPlayer<Points>,
    /// The canonical value, unless there is a ko.
    pub(crate) value: Option<String>,
    pub(crate) chilled: Option<String>,
}

/// What the figures of the whole board rest on.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Basis {
    /// Proofs, and the user's marks.
    Proved,
    /// Assumptions, which held at the end of the best line.
    Checked,
    /// Assumptions that failed that test, or could not be put to it.
    Unconfirmed,
}

/// An analysed position.
pub struct Analysis {
    pub(crate) record: Record,
    pub(crate) options: Options,
    pub(crate) scene: Scene,
    pub(crate) cut: Partition,
    pub(crate) focus: Option<usize>,
    /// Largest first.
    pub(crate) open: Vec<Open>,
    /// Black's lead in territory and dead stones, outside the open regions.
    pub(crate) settled: RBig,
    /// The stones in regions that die whoever starts.
    pub(crate) doomed: Points,
    /// The results under the game's own rules, and under the other way of scoring.
    own: ByPlayer<Ending>,
    other: ByPlayer<Ending>,
}

fn label(index: usize) -> String {
    upstar_rules::Cell::column_name(index)
}

impl Open {
    fn new(solver: &mut Solver, points: Points, region: &Region, heat: &Heat) -> Result<Open> {
        let exact = region.bounds.exact();
        let chilled = exact
            .map(|value| solver.cool(value, Num::small(1)))
            .transpose()?;
        let mut text = |value: Option<Value>| match value {
            Some(value) => solver.text_within(value, Notation::Ascii, LONGEST_VALUE),
            None => Ok(None),
        };
        // A komaster may win a ko whoever starts. What is at stake in it then shows without one.
        let swings = [Some(heat), region.heat.as_ref()]
            .into_iter()
            .flatten()
            .map(Heat::swing);
        let count = |heat: &Heat| rational(heat.foot()[1]);
        let mastered = ByPlayer::from_fn(|player| region.mastered[player].as_ref().map(count));
        let between_komasters = mastered[Player::Left]
            .as_ref()
            .zip(mastered[Player::Right].as_ref());
        let swing = swings
            .chain(between_komasters.map(|(black, white)| black - white))
            .find(|swing| *swing > RBig::ZERO);
        Ok(Open {
            label: String::new(),
            points,
            heat: heat.clone(),
            swing: swing.unwrap_or_default(),
            mastered,
            has_ko: exact.is_none(),
            is_proved: region.is_proved(),
            best: ByPlayer(heat.best.0.map(|moves| region.local.on_board(moves))),
            value: text(exact)?,
            chilled: text(chilled)?,
        })
    }

    pub(crate) fn count(&self) -> RBig {
        rational(self.heat.foot()[1])
    }

    pub(crate) fn miai(&self) -> RBig {
        rational(self.heat.foot()[0])
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self.heat.tallies().0 {
            _ if self.miai() < RBig::ZERO => "settled",
            _ if self.miai() == RBig::ZERO => "neutral",
            [1, 1] => "gote",
            [0, 1] => "Black's sente",
            [1, 0] => "White's sente",
            _ => "ko",
        }
    }
}

impl Analysis {
    /// Analyses a position of a record.
    pub fn new(
        solver: &mut Solver,
        record: &Record,
        options: &Options,
    ) -> std::result::Result<Analysis, Failure> {
        let store = solver.store();
        let scene = options.scene(record)?;
        let focus = options.focus(&scene)?;
        let policy = Policy {
            is_strict: options.is_strict,
            focus,
        };
        let Verdict { cut, own, other } = Verdict::new(solver, &scene, policy)?;

        let mut settled = RBig::from(cut.territory_lead(&scene.board));
        let mut open = Vec::new();
        for (points, region) in &cut.regions {
            let region = &*region.borrow();
            let mastered = options
                .komaster
                .and_then(|player| region.mastered[player].as_ref());
            if let Some(heat) = mastered.or(region.heat.as_ref()) {
                open.push(Open::new(solver, *points, region, heat)?);
            } else if let Some(number) = region.bounds.exact().and_then(Value::as_number) {
                settled += store.dyadic(number).to_rational();
            }
        }
        let mut doomed = Points::default();
        for (_, region) in &cut.regions {
            doomed = doomed
                | scene
                    .board
                    .chains_at(region.borrow().doomed_stones(solver)?);
        }
        open.sort_by_key(|region| std::cmp::Reverse(region.heat.foot()[0]));
        for (index, region) in open.iter_mut().enumerate() {
            region.label = label(index);
        }
        Ok(Analysis {
            record: record.clone(),
            options: options.clone(),
            scene,
            cut,
            focus,
            open,
            settled,
            doomed,
            own,
            other,
        })
    }

    pub(crate) fn ending(&self, scoring: Scoring, first: Player) -> &Ending {
        if scoring == self.scene.rules.scoring {
            &self.own[first]
        } else {
            &self.other[first]
        }
    }

    /// The result under the game's own rules.
    pub(crate) fn own_ending(&self, first: Player) -> &Ending {
        &self.own[first]
    }

    /// Whether the user or the file gives a komi.
    pub(crate) fn has_komi(&self) -> bool {
        self.options.komi.is_some() || !matches!(self.record.info.komi, Komi::Missing)
    }

    /// Whether every point of the board is counted.
    pub(crate) fn is_complete(&self) -> bool {
        self.cut.unvalued.is_empty() && self.focus.is_none()
    }

    pub(crate) fn basis(&self) -> Basis {
        let first = self.scene.turn.unwrap_or(Player::Left);
        match self.own_ending(first).doubt {
            _ if self.cut.is_proved() => Basis::Proved,
            None | Some(Doubt::Threats | Doubt::ProtectiveMove) => Basis::Checked,
            Some(Doubt::TooComplex | Doubt::Unconfirmed(_)) => Basis::Unconfirmed,
        }
    }

    /// Black's lead in the open regions, on average.
    pub(crate) fn open_count(&self) -> RBig {
        self.open
            .iter()
            .fold(RBig::ZERO, |total, region| total + region.count())
    }

    /// The count by territory of all that has a value.
    pub(crate) fn count(&self) -> RBig {
        let ByPlayer([black, white]) = self.scene.prisoners;
        &self.settled + self.open_count() + self.correction() + RBig::from(black - white)
            - &self.scene.komi
    }

    /// What the protective moves that were found only along the best line add to Black's territory.
    pub(crate) fn correction(&self) -> &RBig {
        &self
            .ending(Scoring::Territory, self.scene.turn.unwrap_or(Player::Left))
            .correction
    }

    /// The stones that are counted as dead without search.
    pub(crate) fn dead(&self) -> Points {
        self.cut.dead(&self.scene.board)
    }

    /// The label of a region that has no value.
    pub(crate) fn unvalued_label(&self, index: usize) -> String {
        label(self.open.len() + index)
    }
}
