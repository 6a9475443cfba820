//! The words of each kind of classroom game.

use super::setup::{LastMove, Layout, Move, Setup, Takes};
use crate::words::{capitalised, count, list, runs};

/// So many odd or even numbers in a row are named, and not listed.
const FEWEST_NAMED: usize = 6;

/// The words in which taking and adding differ.
pub(crate) struct Vocabulary {
    /// What a move does.
    pub(crate) take: &'static str,
    pub(crate) took: &'static str,
    /// What a move does to the position that follows it.
    pub(crate) leave: &'static str,
    pub(crate) leaving: &'static str,
    /// What a winning move does to a trap.
    pub(crate) reach: &'static str,
    /// A position that loses for the player to move.
    pub(crate) trap: &'static str,
    /// What the size of the game is the size of.
    pub(crate) pile: &'static str,
}

const TAKING: Vocabulary = Vocabulary {
    take: "take",
    took: "took",
    leave: "leave",
    leaving: "leaving",
    reach: "leave",
    trap: "trap",
    pile: "pile",
};

const ADDING: Vocabulary = Vocabulary {
    take: "add",
    took: "added",
    leave: "make",
    leaving: "making",
    reach: "land on",
    trap: "landmark",
    pile: "target",
};

impl Takes {
    /// To follow "take" or "add", if that is a kind of number and not a list.
    fn name(&self) -> Option<String> {
        let Takes::Listed(takes) = self else {
            return Some("any number".into());
        };
        let goes_in_twos = takes.windows(2).all(|pair| pair[1] == pair[0] + 2);
        match takes[..] {
            _ if takes.len() < FEWEST_NAMED || !goes_in_twos => None,
            [1, .., last] => Some(format!("any odd number up to {last}")),
            [2, .., last] => Some(format!("any even number up to {last}")),
            _ => None,
        }
    }

    /// Like `1, 2 or 3`. A pupil may type this as the allowed moves.
    pub(crate) fn words(&self) -> String {
        match (self.name(), self) {
            (None, Takes::Listed(takes)) if takes.len() == 4 => list(takes, "or"),
            (None, Takes::Listed(takes)) => runs(takes, "or"),
            (name, _) => name.unwrap_or_default(),
        }
    }
}

impl LastMove {
    pub(super) fn verb(self) -> &'static str {
        match self {
            LastMove::Wins => "wins",
            LastMove::Loses => "loses",
        }
    }
}

impl Setup {
    pub(crate) fn vocabulary(&self) -> &'static Vocabulary {
        match self.layout {
            Layout::Piles => &TAKING,
            Layout::Target(_) => &ADDING,
        }
    }

    /// The takes, without those of a long list that are too large for this game.
    fn possible_takes(&self) -> Takes {
        let Takes::Listed(all) = &self.takes else {
            return Takes::Any;
        };
        let possible = self.takes.up_to(self.size());
        let is_long_list = all.len() > FEWEST_NAMED && self.takes.name().is_none();
        Takes::Listed(if is_long_list && !possible.is_empty() {
            possible
        } else {
            all.clone()
        })
    }

    /// Like `Take 1, 2 or 3 from a pile of 26`.
    pub(crate) fn title(&self) -> String {
        let takes = self.possible_takes().words();
        let game = match (self.layout, &self.start[..]) {
            (Layout::Target(goal), _) => format!("Add {takes}, with a target of {goal}"),
            (Layout::Piles, [only]) => format!("Take {takes} from a pile of {only}"),
            (Layout::Piles, piles) => format!("Take {takes} from piles of {}", list(piles, "and")),
        };
        self.with_ending(game)
    }

    /// Like `Take 1, 2 or 3`.
    pub(crate) fn title_for_any_size(&self) -> String {
        let take = capitalised(self.vocabulary().take);
        self.with_ending(format!("{take} {}", self.takes.words()))
    }

    fn with_ending(&self, game: String) -> String {
        match self.last_move {
            LastMove::Wins => game,
            LastMove::Loses => game + ", and the last move loses",
        }
    }

    /// The rules, a sentence each.
    pub(crate) fn rules(&self) -> Vec<String> {
        let possible = Setup {
            takes: self.possible_takes(),
            ..self.clone()
        };
        match self.layout {
            Layout::Target(goal) => possible.rules_with_target(&goal.to_string()),
            Layout::Piles => possible.rules_for_any_size(),
        }
    }

    /// The rules, with the target left open.
    pub(crate) fn rules_for_any_size(&self) -> Vec<String> {
        self.rules_with_target("the target")
    }

    fn rules_with_target(&self, target: &str) -> Vec<String> {
        let mut sentences = vec!["Two players take turns.".to_owned()];
        sentences.push(format!("On your turn, {}.", self.what_a_move_is()));
        if let Layout::Target(_) = self.layout {
            sentences.push(format!("The total must not go past {target}."));
        }
        let verb = self.last_move.verb();
        sentences.push(match self.layout {
            _ if !self.takes.allows(1) => format!(
                "The game ends when no move is possible, and whoever made the last move {verb}."
            ),
            Layout::Piles => format!("Whoever takes the last counter {verb}."),
            Layout::Target(_) => format!("Whoever makes {target} {verb}."),
        });
        sentences
    }

    /// Like `take 1, 2 or 3 counters from the pile`.
    fn what_a_move_is(&self) -> String {
        let takes = self.takes.words();
        if let Layout::Target(_) = self.layout {
            return format!("add {takes} to the total");
        }
        let counters = match &self.takes {
            Takes::Any => "any number of counters".into(),
            Takes::Listed(only) if only[..] == [1] => count(1, "counter"),
            Takes::Listed(_) if self.takes.name().is_some() => takes,
            Takes::Listed(_) => format!("{takes} counters"),
        };
        if self.is_one_number() {
            format!("take {counters} from the pile")
        } else {
            format!("choose one pile and take {counters} from it")
        }
    }

    /// Like `24`, or `3 and 5`.
    pub(crate) fn position(&self, counts: &[u64]) -> String {
        list(counts, "and")
    }

    /// A clause, like `there are 24 counters`.
    pub(crate) fn situation(&self, counts: &[u64]) -> String {
        match (self.layout, counts) {
            (Layout::Target(_), _) => format!("the total is {}", counts[0]),
            (Layout::Piles, [0]) => "there are no counters".into(),
            (Layout::Piles, [1]) => "there is 1 counter".into(),
            (Layout::Piles, [only]) => format!("there are {only} counters"),
            (Layout::Piles, _) => format!("the piles have {} counters", list(counts, "and")),
        }
    }

    /// What follows the verb of a move: `2`, or `2 from pile 1`.
    pub(crate) fn amount(&self, made: &Move) -> String {
        if self.is_one_number() {
            made.amount.to_string()
        } else {
            format!("{} from pile {}", made.amount, made.pile + 1)
        }
    }

    /// Like `take 2 from pile 1`. A pupil may type this as a move.
    pub(crate) fn move_words(&self, made: &Move) -> String {
        format!("{} {}", self.vocabulary().take, self.amount(made))
    }

    /// What follows the verb of a move, with its result: `2, leaving 24`.
    pub(crate) fn amount_and_result(&self, made: &Move) -> String {
        let leaving = self.vocabulary().leaving;
        let after = self.position(&made.after);
        format!("{}, {leaving} {after}", self.amount(made))
    }

    /// Like `take 2, leaving 24`.
    pub(crate) fn move_and_result(&self, made: &Move) -> String {
        let take = self.vocabulary().take;
        format!("{take} {}", self.amount_and_result(made))
    }

    /// To follow "has to", where every move is the last.
    pub(super) fn last_move_words(&self, counts: &[u64]) -> String {
        let moves = self.moves(counts);
        match self.layout {
            _ if !moves.iter().all(|made| self.is_used_up(&made.after)) => {
                "make the last move".into()
            }
            Layout::Target(goal) => format!("make {goal}"),
            Layout::Piles if counts.iter().sum::<u64>() == 1 => "take the last counter".into(),
            Layout::Piles => "take the last counters".into(),
        }
    }

    /// A clause that says why the game is over.
    pub(super) fn why_over(&self, counts: &[u64]) -> String {
        match self.layout {
            _ if !self.is_used_up(counts) => "no move is possible".into(),
            Layout::Target(goal) => format!("the total is {goal}"),
            Layout::Piles => "no counters are left".into(),
        }
    }

    /// The name of a pile, unless it is the only one.
    pub(super) fn pile_name(&self, pile: usize) -> String {
        if self.is_one_number() {
            String::new()
        } else {
            format!("Pile {}", pile + 1)
        }
    }

    /// What a trap is, in a sentence or two.
    pub(super) fn definition_of_a_trap(&self) -> String {
        let Vocabulary { trap, reach, .. } = self.vocabulary();
        let things = match self.layout {
            Layout::Target(_) => "totals",
            Layout::Piles if self.is_one_number() => "numbers",
            Layout::Piles => "ways to leave the piles",
        };
        format!(
            "Some {things} are {trap}s. Whoever has to move from a {trap} will lose, if the other \
             player makes no mistake. So the way to win is to {reach} a {trap} on every turn."
        )
    }

    /// Where play stands, for a terminal.
    pub(crate) fn lines(&self, counters: impl Fn(u64) -> String) -> Vec<String> {
        if let Layout::Target(goal) = self.layout {
            let situation = capitalised(&self.situation(&self.start));
            return vec![format!("{situation}. The target is {goal}.")];
        }
        let line = |(pile, &count): (usize, &u64)| match self.pile_name(pile) {
            name if name.is_empty() => format!("{count}   {}", counters(count)),
            name => format!("{name}: {count}   {}", counters(count)),
        };
        self.start.iter().enumerate().map(line).collect()
    }
}
