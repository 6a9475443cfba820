//! What a certificate asserts.

use upstar_check::certificate::Clock;
use upstar_value::{Player, Value, Worker};

use crate::failure::Result;
use crate::strategy::Aim;

/// What is to be proved of a game.
pub enum Claim {
    /// The result for one starter or for both.
    Winners(Vec<Start>),
    /// Its value.
    Value(Value),
    /// Its nim value, under its own ending.
    NimValue(u64),
}

impl Claim {
    /// A game equals a value exactly when whoever starts in their difference loses. So every claim
    /// is that some [starts](Claim::starts) end as they say, in the game less this value.
    pub(crate) fn subtracted(&self, worker: &mut Worker) -> Result<Value> {
        Ok(match *self {
            Claim::Winners(_) => Value::ZERO,
            Claim::Value(value) => value,
            Claim::NimValue(size) => worker.nimber(size)?,
        })
    }

    pub(crate) fn starts(&self) -> Vec<Start> {
        let second_player_wins = |winner: Player| Start {
            first: winner.opponent(),
            winner: Some(winner),
        };
        match self {
            Claim::Winners(starts) => starts.clone(),
            Claim::Value(_) | Claim::NimValue(_) => Player::each(second_player_wins).into(),
        }
    }

    /// Its words before `of`, given a way to name a value.
    pub(crate) fn assertion(&self, name: impl FnOnce(Value) -> Result<String>) -> Result<String> {
        Ok(match self {
            Claim::Value(value) => format!("value {}", name(*value)?),
            Claim::NimValue(size) => format!("nim_value *{size}"),
            Claim::Winners(starts) => Start::assertion(starts),
        })
    }
}

/// Who starts, and how that ends.
#[derive(Clone, Copy)]
pub struct Start {
    /// The player who moves first.
    pub first: Player,
    /// The winner, or nobody if it is a draw.
    pub winner: Option<Player>,
}

impl Start {
    /// A win takes a strategy for the winner, and a draw one for each player not to lose.
    pub(crate) fn aims(self) -> Vec<Aim> {
        let players = match self.winner {
            Some(winner) => vec![winner],
            None => vec![self.first, self.first.opponent()],
        };
        let must_win = self.winner.is_some();
        let aim = |player| Aim { player, must_win };
        players.into_iter().map(aim).collect()
    }

    /// The words of a claim about these starts.
    pub(crate) fn assertion(starts: &[Start]) -> String {
        let [left_first, right_first] = Player::each(|first| {
            let Some(start) = starts.iter().find(|start| start.first == first) else {
                return "?".into();
            };
            start
                .winner
                .map_or("draw".into(), |winner| winner.to_string())
        });
        format!("winners {left_first} {right_first}")
    }
}

/// A number that best play decides.
#[derive(Clone, Copy)]
pub enum Measure {
    /// Left's points less Right's.
    Score,
    /// The number of moves in the domination game.
    DominationNumber,
    /// The number of moves that a clock counts.
    Length(Clock),
}

/// A measure of a game is `amount` if `first` starts.
#[derive(Clone, Copy)]
pub struct Measurement {
    /// What is measured.
    pub measure: Measure,
    /// The player who moves first.
    pub first: Player,
    /// The engine's answer.
    pub amount: i64,
}
