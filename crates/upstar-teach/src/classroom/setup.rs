//! The rules and the start of a classroom game, and its moves.

use upstar_game::Game;
use upstar_game::wording::parts;
use upstar_rules::heap::HeapRules;
use upstar_solve::Part;
use upstar_value::PlayConvention;

use super::solution::MOST_COUNTERS;
use crate::view;

/// Rules with more takes than this cannot be read out.
const MOST_TAKES: usize = 100;
/// A game whose size is left open has this size, or room for so many of the longest rounds.
const USUAL_SIZE: u64 = 21;
const USUAL_ROUNDS: u64 = 3;

/// What the players see: the counters in each pile, or the one total so far.
pub(crate) type Counts = Vec<u64>;

/// The kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Counters are taken from piles.
    Piles,
    /// Numbers are added to a total, which may not pass this.
    Target(u64),
}

/// How much a move may take or add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Any number from 1 up.
    Any,
    /// One of these, which are in increasing order. There is at least one.
    Listed(Vec<u64>),
}

/// What the last move does for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastMove {
    /// Normal play.
    Wins,
    /// Misère play.
    Loses,
}

/// A classroom game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Piles or a target.
    pub layout: Layout,
    /// The moves.
    pub takes: Takes,
    /// Who wins.
    pub last_move: LastMove,
    /// The counters in each pile, or the one total so far.
    pub start: Vec<u64>,
}

/// A move from some position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    /// Counted from 0. A total counts as one pile.
    pub(crate) pile: usize,
    pub(crate) amount: u64,
    pub(crate) after: Counts,
}

impl Move {
    /// The move that leads from one position to the other, if they differ.
    pub(crate) fn between(before: &[u64], after: Counts) -> Option<Move> {
        let pile = before
            .iter()
            .zip(&after)
            .position(|(old, new)| old != new)?;
        Some(Move {
            pile,
            amount: before[pile].abs_diff(after[pile]),
            after,
        })
    }
}

impl Takes {
    fn of(rules: &HeapRules) -> Option<Takes> {
        if rules.overshoots || rules.digits.len() > MOST_TAKES {
            return None;
        }
        if rules.is_nim() {
            return Some(Takes::Any);
        }
        let takes = rules.subtraction_set()?;
        (!takes.is_empty()).then_some(Takes::Listed(takes))
    }

    /// Those that are at most `room`, in increasing order.
    pub(crate) fn up_to(&self, room: u64) -> Vec<u64> {
        match self {
            Takes::Any => (1..=room).collect(),
            Takes::Listed(takes) => takes.iter().copied().filter(|&take| take <= room).collect(),
        }
    }

    pub(crate) fn allows(&self, amount: u64) -> bool {
        match self {
            Takes::Any => amount > 0,
            Takes::Listed(takes) => takes.contains(&amount),
        }
    }

    /// The largest, if they are all the numbers from 1 to that.
    pub(crate) fn unbroken_to(&self) -> Option<u64> {
        match self {
            Takes::Any => None,
            Takes::Listed(takes) => takes.last().copied().filter(|&k| k == takes.len() as u64),
        }
    }
}

impl LastMove {
    pub(crate) fn opposite(self) -> LastMove {
        match self {
            LastMove::Wins => LastMove::Loses,
            LastMove::Loses => LastMove::Wins,
        }
    }
}

/// Whether a part is one heap under these rules, and no more than that.
fn is_plain_heap(part: &Part, rules: &HeapRules) -> bool {
    let has_variants = part
        .origin
        .as_ref()
        .is_some_and(|origin| !origin.variants.is_empty());
    part.heap_rules().is_some_and(|own| **own == *rules)
        && part.heap_sizes().is_some_and(|sizes| sizes.len() <= 1)
        && !has_variants
}

impl Setup {
    /// The game as a classroom has it, if it is one target, or piles with the same takes.
    pub fn of(game: &Game) -> Option<Setup> {
        let last_move = match game.convention() {
            PlayConvention::Normal => LastMove::Wins,
            PlayConvention::Misere => LastMove::Loses,
            PlayConvention::Goal | PlayConvention::Score => return None,
        };
        let all_parts = &game.position()?.parts;
        let rules = all_parts.first()?.heap_rules()?;
        let takes = Takes::of(rules)?;
        if !all_parts.iter().all(|part| is_plain_heap(part, rules)) {
            return None;
        }
        let layout = match &all_parts[..] {
            _ if !rules.counts_up => Layout::Piles,
            [only] => Layout::Target(parts::target(only)?),
            _ => return None,
        };
        let start = view::numbers(game).filter(|start| start.len() == all_parts.len())?;
        Some(Setup {
            layout,
            takes,
            last_move,
            start,
        })
    }

    fn with_convention(&self, expression: String) -> String {
        match self.last_move {
            LastMove::Wins => expression,
            LastMove::Loses => format!("misere({expression})"),
        }
    }

    fn pile_ruleset(&self) -> String {
        match &self.takes {
            Takes::Any => "nim".into(),
            Takes::Listed(takes) => format!("subtraction({takes:?})"),
        }
    }

    /// The start, in the calculator's language.
    pub fn expression(&self) -> String {
        let counts = Vec::from_iter(self.start.iter().map(u64::to_string)).join(", ");
        self.with_convention(match (self.layout, &self.takes) {
            (Layout::Piles, _) => format!("{}({counts})", self.pile_ruleset()),
            (Layout::Target(goal), Takes::Any) => {
                format!("target({goal}, 1..{goal}, total={counts})")
            }
            (Layout::Target(goal), Takes::Listed(takes)) => {
                format!("target({goal}, {takes:?}, total={counts})")
            }
        })
    }

    /// The rules for a pile of any size, in the calculator's language, if the game has one pile.
    pub fn expression_for_any_size(&self) -> Option<String> {
        let is_one_pile = self.layout == Layout::Piles && self.is_one_number();
        is_one_pile.then(|| self.with_convention(self.pile_ruleset()))
    }

    /// The same rules with a pile or a target of another size, from the beginning.
    #[must_use]
    pub fn with_size(self, size: u64) -> Setup {
        let (layout, start) = match self.layout {
            Layout::Piles => (Layout::Piles, vec![size]),
            Layout::Target(_) => (Layout::Target(size), vec![0]),
        };
        Setup {
            layout,
            start,
            ..self
        }
    }

    /// The same rules with a pile or a target that is large enough for their pattern to show.
    pub(crate) fn with_usual_size(self) -> Setup {
        let largest_take = self
            .takes
            .up_to(MOST_COUNTERS)
            .pop()
            .filter(|_| self.takes != Takes::Any);
        let rounds = USUAL_ROUNDS * (largest_take.unwrap_or(0) + 1);
        self.with_size(rounds.clamp(USUAL_SIZE, MOST_COUNTERS))
    }

    /// Whether it has one pile or a target, and so can be shown on a number track.
    pub(crate) fn is_one_number(&self) -> bool {
        self.start.len() == 1
    }

    /// The target, or the largest pile.
    pub fn size(&self) -> u64 {
        match self.layout {
            Layout::Target(goal) => goal,
            Layout::Piles => self.start.iter().copied().max().unwrap_or(0),
        }
    }

    /// How much can still be taken from a pile, or added to a total. This also turns that room back
    /// into the count.
    pub(crate) fn room(&self, count: u64) -> u64 {
        match self.layout {
            Layout::Piles => count,
            Layout::Target(goal) => goal - count,
        }
    }

    /// Whether no counter is left, or the target is made.
    pub(crate) fn is_used_up(&self, counts: &[u64]) -> bool {
        counts.iter().all(|&count| self.room(count) == 0)
    }

    /// Pile by pile, with the smallest first.
    pub(crate) fn moves(&self, counts: &[u64]) -> Vec<Move> {
        let mut moves = Vec::new();
        for (pile, &count) in counts.iter().enumerate() {
            let room = self.room(count);
            for amount in self.takes.up_to(room) {
                let mut after = counts.to_vec();
                after[pile] = self.room(room - amount);
                moves.push(Move {
                    pile,
                    amount,
                    after,
                });
            }
        }
        moves
    }

    pub(crate) fn is_over(&self, counts: &[u64]) -> bool {
        let smallest = match &self.takes {
            Takes::Any => 1,
            Takes::Listed(takes) => takes[0],
        };
        counts.iter().all(|&count| self.room(count) < smallest)
    }

    /// Whether there is a move, and every move is the last.
    pub(crate) fn must_end(&self, counts: &[u64]) -> bool {
        let moves = self.moves(counts);
        !moves.is_empty() && moves.iter().all(|made| self.is_over(&made.after))
    }
}
