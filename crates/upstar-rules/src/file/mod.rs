//! Rule files: games described in a few lines of text. `docs/rule-files.md` specifies the format.
//!
//! A file holds only patterns and arithmetic, so it can do nothing but describe moves.

mod choices;
mod formula;
mod graph;
mod grid;
mod heaps;
mod line;
mod pattern;
mod reader;
mod soundness;
mod walk;

use std::sync::Arc;

use upstar_value::{ByPlayer, Halt, Player, Poller};

use crate::heap::HeapRules;
use crate::{Argument, Arguments, Host, Refusal, Setup};

/// A game that was read from a rule file, with its parameters settled.
pub struct RuleFile {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// The rules in the file's own words.
    pub about: Option<String>,
    /// Whether the last player to move loses.
    pub is_misere: bool,
    /// Each parameter and memory, with its value.
    pub settings: Vec<(String, Argument)>,
    /// The names of the numbers that make a position: those of a heap, or the rows and columns of a grid.
    pub dimensions: Vec<String>,
    /// The same rules spelled in one way: lower case, single spaces, pieces `x` and `o`, the settings'
    /// values in place, and no comments or names.
    pub plain_text: Vec<String>,
    game: Game,
}

enum Game {
    Heaps(Arc<heaps::Program>),
    Grid(Arc<grid::Program>),
    Graph(Arc<graph::Program>),
}

/// A `move` line.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Rule<T> {
    line: usize,
    is_compulsory: bool,
    label: Option<String>,
    body: T,
}

/// Each player's rules.
type Rules<T> = ByPlayer<Vec<Rule<T>>>;

fn has_compulsion<T>(rules: &Rules<T>) -> bool {
    rules.0.iter().flatten().any(|rule| rule.is_compulsory)
}

/// Whether the players have the same rules, wherever they are written.
fn are_alike<T: PartialEq>(rules: &Rules<T>) -> bool {
    let covers = |player: Player| {
        rules[player.opponent()].iter().all(|a| {
            rules[player]
                .iter()
                .any(|b| (a.is_compulsory, &a.body) == (b.is_compulsory, &b.body))
        })
    };
    Player::BOTH.into_iter().all(covers)
}

fn cycle_refusal(mut lines: Vec<usize>, place: &str) -> Refusal {
    lines.sort_unstable();
    lines.dedup();
    let (plural, names) = (
        if lines.len() > 1 { "s" } else { "" },
        lines
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(", "),
    );
    Refusal::new(format!(
        "these rules can repeat a position, so play need not end: the moves of line{plural} {names} lead {place}"
    ))
}

impl RuleFile {
    /// The most bytes in a file.
    pub const MAX_BYTES: usize = 1 << 16;

    /// Reads a file's text. `settings` replace the values of its parameters and memories.
    pub fn read(text: &str, settings: &[(String, Argument)]) -> Result<RuleFile, Refusal> {
        reader::read(text, settings)
    }

    /// Whether a text begins as a rule file of any version does, whatever mistakes follow.
    pub fn has_heading(text: &str) -> bool {
        reader::lines(text)
            .next()
            .and_then(Result::ok)
            .is_some_and(|mut line| line.takes("upstar rules"))
    }

    /// How many numbers make one heap, in a game of heaps.
    pub fn heap_width(&self) -> Option<usize> {
        if let Game::Heaps(program) = &self.game {
            Some(program.width)
        } else {
            None
        }
    }

    /// Each player's rules as a subtraction set, if they are no more than that.
    pub fn subtraction_sets(&self, poller: &Poller) -> Result<Option<ByPlayer<HeapRules>>, Halt> {
        if let Game::Heaps(program) = &self.game {
            program.subtraction_sets(poller)
        } else {
            Ok(None)
        }
    }

    /// Whether the heaps of a position are independent, so that each can be a part of a sum.
    pub fn heaps_add(&self) -> bool {
        matches!(&self.game, Game::Heaps(program) if program.is_divisible())
    }

    /// A position: heaps, a board or a graph.
    pub fn setup<H: Host>(&self, arguments: Arguments) -> Result<Setup<H>, Refusal> {
        match (&self.game, arguments.count()) {
            (Game::Heaps(program), 1..) => heaps::setup(program, arguments),
            (Game::Grid(program), 1 | 2) => {
                crate::grid::from_arguments(program.clone(), program.letters, arguments)
            }
            (Game::Graph(program), 1) => {
                crate::graph::setup(program.clone(), arguments.text(0, "the graph")?)
            }
            (Game::Heaps(_), _) => Err(Refusal::new("these rules need a heap")),
            (Game::Grid(_), _) => Err(Refusal::new(
                "these rules need a board in quotes, or its rows and columns",
            )),
            (Game::Graph(_), _) => Err(Refusal::new("these rules need one graph in quotes")),
        }
    }
}
