//! Games in braces, with the longest bar outermost.

use upstar_value::ByPlayer;

use super::cursor::Parser;
use super::tree::{Node, NodeId};
use crate::{Error, Result};

/// What a pair of braces holds.
pub(super) enum Enclosed {
    Game(NodeId),
    /// A list with no bar.
    Options(Vec<NodeId>),
}

/// Left's options, which wait for what follows their bar.
struct LeftSide {
    options: Vec<NodeId>,
    start: usize,
    bar_length: usize,
}

impl Parser<'_, '_> {
    /// Reads a game on from the `{` at `opening`.
    pub(super) fn braces(&mut self, opening: usize) -> Result<NodeId> {
        let Enclosed::Game(game) = self.enclosed(opening)? else {
            let message = "these braces have no bar between Left's and Right's options";
            let hint = "a game is written like {1|0}, and a list like [1, 0]";
            return Err(self.error_from(opening, message).with_hint(hint));
        };
        Ok(game)
    }

    /// Reads on from the `{` at `opening`.
    ///
    /// This is the shunting-yard algorithm, in which a shorter bar binds more tightly.
    pub(super) fn enclosed(&mut self, opening: usize) -> Result<Enclosed> {
        let mut waiting: Vec<LeftSide> = Vec::new();
        loop {
            let mut start = self.skip_spaces();
            let mut options = self.separated(&['|', '}'], Parser::expression)?;
            let bar_start = self.skip_spaces();
            let bar_length = self.take_while(|c| c == '|').len();
            let is_last = bar_length == 0;
            if is_last {
                self.close("}", opening)?;
                if waiting.is_empty() {
                    return Ok(Enclosed::Options(options));
                }
            }
            while let Some(left) = waiting.pop_if(|left| is_last || left.bar_length < bar_length) {
                start = left.start;
                let game = Node::Braces(ByPlayer::new(left.options, options));
                if is_last && waiting.is_empty() {
                    return Ok(Enclosed::Game(self.push(game, opening)));
                }
                options = vec![self.tree.push(game, self.span(start, bar_start))];
            }
            if waiting
                .last()
                .is_some_and(|left| left.bar_length == bar_length)
            {
                let error = Error::input("two bars of the same length leave the nesting unclear");
                let hint = "make the outer bar longer, like {1|0||-1} or {1||0|-1}";
                return Err(error.at(&self.span_from(bar_start)).with_hint(hint));
            }
            waiting.push(LeftSide {
                options,
                start,
                bar_length,
            });
        }
    }
}
