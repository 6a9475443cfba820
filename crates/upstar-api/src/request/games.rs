//! The requests about one position, value or ruleset.
//!
//! A field called `ruleset` may hold an octal code or the name of a rule file by itself.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer};
use upstar_value::Player;

use super::fields;
use crate::shorthand::ruleset_expression;
use crate::{PlayedMove, Style, TableSettings, View};

/// Asks for the result of an expression.
#[derive(Clone, Debug, Deserialize)]
pub struct Eval {
    /// An expression, and not a definition.
    pub expression: String,
}

/// Asks who wins.
#[derive(Clone, Debug, Deserialize)]
pub struct Solve {
    /// A sum of positions and values.
    pub position: String,
    /// Whether to leave nothing out for its cost.
    #[serde(default)]
    pub exact: bool,
}

/// Asks how a game is simplified.
#[derive(Clone, Debug, Deserialize)]
pub struct Steps {
    /// A position, a form, or an expression in braces.
    pub position: String,
}

/// Asks for the table of a heap game.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Heap {
    /// The rules.
    pub ruleset: String,
    /// The last heap to compute, unless a period is proved sooner.
    pub up_to: Option<u64>,
    /// Whether to go on until a period is proved.
    #[serde(default)]
    pub prove: bool,
    /// The last heap in the printed table.
    pub show: Option<u64>,
    /// Another ruleset, or a formula in `n`.
    pub compare: Option<String>,
}

impl Heap {
    /// All of it but the ruleset.
    pub fn settings(&self, style: Style) -> TableSettings<'_> {
        TableSettings {
            up_to: self.up_to,
            until_proved: self.prove,
            show: self.show,
            compare: self.compare.as_deref(),
            style,
        }
    }
}

/// Asks for the verdict, the table and the plot of a ruleset or a family.
#[derive(Clone, Debug, Deserialize)]
pub struct Overview {
    /// The rules.
    pub ruleset: String,
    /// The last number to compute, unless a period is proved sooner.
    pub up_to: Option<u64>,
}

/// Asks for a misère quotient.
#[derive(Clone, Debug, Deserialize)]
pub struct Quotient {
    /// The rules.
    pub ruleset: String,
    /// The last heap, if the quotient is to be partial.
    pub up_to: Option<u64>,
}

/// Asks for a picture.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Draw {
    /// A position, a value, a thermograph, a list of thermographs or a heap ruleset.
    pub expression: Option<String>,
    /// A heap ruleset, in place of `expression`.
    pub ruleset: Option<String>,
    /// What to show of a position.
    #[serde(default)]
    pub view: DrawView,
    /// How many moves deep a tree goes.
    pub depth: Option<u64>,
    /// The last heap of a heap ruleset.
    pub up_to: Option<u64>,
}

/// What a picture shows of a position.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DrawView {
    /// Its boards, with the winner, the value and the winning moves.
    #[default]
    Solved,
    /// Its boards alone.
    Plain,
    /// The tree of its moves.
    Tree,
}

impl Draw {
    /// The expression to draw, if the request has one.
    pub(crate) fn subject(&self) -> Option<Cow<'_, str>> {
        match &self.ruleset {
            Some(ruleset) => Some(ruleset_expression(ruleset).into()),
            None => self.expression.as_deref().map(Cow::Borrowed),
        }
    }

    pub(crate) fn view(&self) -> View {
        match self.view {
            DrawView::Solved => self.up_to.map_or(View::Solved, View::Heaps),
            DrawView::Plain => View::Plain,
            DrawView::Tree => View::Tree(self.depth.map(fields::count)),
        }
    }
}

/// Asks for an answer with its certificate.
#[derive(Clone, Debug, Deserialize)]
pub struct Prove {
    /// A question such as `outcome(domineering(4, 4))`.
    pub expression: String,
}

/// Asks what a certificate proves.
#[derive(Clone, Debug, Deserialize)]
pub struct Check {
    /// Its text.
    pub certificate: String,
}

/// Asks for all that the page shows of a position.
#[derive(Clone, Debug, Deserialize)]
pub struct Explore {
    /// The start.
    pub position: String,
    /// The moves that have been made from there.
    #[serde(default, deserialize_with = "line_of_play")]
    pub line: Vec<PlayedMove>,
    /// Whether only the picture and the moves are wanted, which come at once.
    #[serde(default)]
    pub unsolved: bool,
}

fn line_of_play<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<PlayedMove>, D::Error> {
    #[derive(Deserialize)]
    struct Entry {
        #[serde(default, deserialize_with = "fields::player")]
        player: Option<Player>,
        #[serde(rename = "move")]
        text: String,
        #[serde(default)]
        blocks: bool,
    }
    let played = |entry: Entry| PlayedMove {
        player: entry.player.unwrap_or(Player::Left),
        text: entry.text,
        is_block: entry.blocks,
    };
    Ok(Vec::deserialize(field)?.into_iter().map(played).collect())
}
