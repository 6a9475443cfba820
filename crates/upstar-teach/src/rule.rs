//! Rules of thumb: which moves a strategy allows.

use upstar_game::{Game, Referee, Result, Successor};
use upstar_value::Player;

use crate::view::numbers;
use crate::words::{number, remainders};

/// Given a position, a turn and the moves, says for each move whether the rule allows it.
pub type Choose<'a> =
    &'a mut dyn FnMut(&mut Referee, &Game, Turn, &[Successor]) -> Result<Vec<bool>>;

/// Who is to move, and after what.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The player.
    pub player: Player,
    /// For a rule that [answers](Rule::answers), how many counters the other has just taken or added.
    pub taken: Option<u128>,
}

/// A strategy to test.
pub struct Rule<'a> {
    /// As the user gave it.
    pub name: String,
    /// The moves that it allows. If it allows several, each must work.
    pub choose: Choose<'a>,
    /// If it is known: once a single heap is past the first number, the rule allows the same takes
    /// from heaps that differ by the second.
    pub rhythm: Option<(u64, u64)>,
    /// Whether it goes by the opponent's last move. Then it is a rule for the second player.
    pub answers: bool,
}

/// A strategy with a short name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedRule {
    /// Change the number of counters by as much as possible.
    Most,
    /// By as little as possible.
    Least,
    /// By so many.
    Exactly(u64),
    /// Leave a number of counters with this remainder and modulus.
    Remainder(u64, u64),
    /// Leave the heaps equal, or the parts in matching pairs.
    Mirror,
    /// Leave heaps whose nim-sum is 0.
    NimSum,
}

fn total(game: &Game) -> Option<u128> {
    Some(numbers(game)?.into_iter().map(u128::from).sum())
}

/// By how much a move changes the number of counters.
pub(crate) fn amount(game: &Game, made: &Successor) -> Option<u128> {
    Some(total(game)?.abs_diff(total(&made.next)?))
}

impl NamedRule {
    /// Some of the names.
    pub const EXAMPLES: &str = "\"always take the most\", \"always take the least\", \"leave a multiple of 5\", \"leave 1 more than a multiple of 4\", \"leave an even number\", \"make 4\", \"copy my opponent\", \"mirror\" and \"nim-sum zero\"";

    /// The rule with this name, however it is spelled.
    pub fn read(text: &str) -> Option<NamedRule> {
        const FILLERS: [&str; 21] = [
            "always", "a", "an", "the", "of", "as", "than", "number", "counters", "you", "can",
            "possible", "total", "my", "opponent", "move", "moves", "make", "leave", "keep",
            "reach",
        ];
        let text = text
            .to_lowercase()
            .replace("nim-sum", "nim sum")
            .replace("nimsum", "nim sum");
        let words: Vec<&str> = text
            .trim_matches(|c: char| c.is_whitespace() || ".!\"“”".contains(c))
            .split([' ', '\u{a0}', '_'])
            .filter(|word| !word.is_empty() && !FILLERS.contains(word))
            .collect();
        let remainder = |remainder: u64, modulus: &str| {
            number(modulus)
                .filter(|&modulus| modulus > 0)
                .map(|modulus| NamedRule::Remainder(remainder % modulus, modulus))
        };
        match words[..] {
            ["take" | "add", "most" | "many" | "maximum" | "largest"] | ["greedy"] => {
                Some(NamedRule::Most)
            }
            [
                "take" | "add",
                "least" | "fewest" | "few" | "minimum" | "smallest",
            ] => Some(NamedRule::Least),
            ["take" | "add", amount] => number(amount).map(NamedRule::Exactly),
            ["multiple" | "multiples", modulus] => remainder(0, modulus),
            [more, "more", "multiple", modulus] => remainder(number(more)?, modulus),
            [less, "less", "multiple", modulus] => {
                remainder(number(modulus)?.checked_sub(number(less)?)?, modulus)
            }
            ["even"] => Some(NamedRule::Remainder(0, 2)),
            ["odd"] => Some(NamedRule::Remainder(1, 2)),
            ["mirror" | "copy"]
            | ["heaps" | "piles" | "them", "equal"]
            | ["equal", "heaps" | "piles"] => Some(NamedRule::Mirror),
            ["nim", "sum"] | ["nim", "sum", "zero" | "0"] => Some(NamedRule::NimSum),
            _ => None,
        }
    }

    /// The expression in the opponent's take `k` that these words stand for, in a game of one heap.
    pub fn reply(text: &str) -> Option<String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !["", "always", "a", "the", "of", "it", "up", "to"].contains(word))
            .collect();
        match words[..] {
            ["copy"] | ["copy", "my" | "their" | "opponent", ..] | ["take" | "add", "same", ..] => {
                Some("k".into())
            }
            ["make" | "total", total] | ["make", "total", total] => {
                Some(format!("{} - k", number(total)?))
            }
            _ => None,
        }
    }

    /// Its name.
    pub fn name(self) -> String {
        match self {
            NamedRule::Most => "always take the most".into(),
            NamedRule::Least => "always take the least".into(),
            NamedRule::Exactly(amount) => format!("always take {amount}"),
            NamedRule::Remainder(remainder, modulus) => {
                format!("leave {}", remainders(&[remainder], modulus))
            }
            NamedRule::Mirror => "mirror".into(),
            NamedRule::NimSum => "leave heap sizes whose nim-sum is zero".into(),
        }
    }

    /// Whether it makes sense only for heaps of counters.
    pub fn needs_heaps(self) -> bool {
        self != NamedRule::Mirror
    }

    /// See [`Rule::rhythm`].
    pub fn rhythm(self) -> Option<(u64, u64)> {
        match self {
            NamedRule::Most | NamedRule::Least | NamedRule::Exactly(_) => Some((0, 1)),
            NamedRule::Remainder(_, modulus) => Some((0, modulus)),
            NamedRule::Mirror | NamedRule::NimSum => None,
        }
    }

    /// See [`Choose`].
    pub fn choose(
        self,
        referee: &mut Referee,
        game: &Game,
        moves: &[Successor],
    ) -> Result<Vec<bool>> {
        let amount = |made: &Successor| amount(game, made);
        let (least, most) = (
            moves.iter().map(amount).min(),
            moves.iter().map(amount).max(),
        );
        let allows = |made: &Successor| match self {
            NamedRule::Most => Some(amount(made)) == most,
            NamedRule::Least => Some(amount(made)) == least,
            NamedRule::Exactly(wanted) => amount(made) == Some(wanted.into()),
            NamedRule::Remainder(remainder, modulus) => total(&made.next)
                .is_some_and(|total| total % u128::from(modulus) == remainder.into()),
            NamedRule::Mirror => match numbers(&made.next) {
                Some(heaps) => heaps.iter().all(|heap| {
                    *heap == 0 || heaps.iter().filter(|other| *other == heap).count() % 2 == 0
                }),
                None => {
                    made.next.position().is_some_and(|position| {
                        position.parts.len() > 1 && referee.pairs(position).is_some()
                    }) || crate::explain::is_half_turn_symmetric(&made.next)
                }
            },
            NamedRule::NimSum => numbers(&made.next)
                .is_some_and(|heaps| heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0),
        };
        Ok(moves.iter().map(allows).collect())
    }
}
