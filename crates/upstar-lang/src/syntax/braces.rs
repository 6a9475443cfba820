//! Games in braces, with the longest bar outermost.

use upstar_value::ByPlayer;

use super::cursor::Parser;
use super::{Node, NodeId};
use crate::{Error, Result};

/// Options that wait for what follows their bar.
struct Pending {
    options: Vec<NodeId>,
    start: usize,
    bars: usize,
}

impl Parser<'_, '_> {
    /// Reads on from the `{` at `opening`. After `+-`, a list without bars is a switch; the answer
    /// says whether it was one.
    pub(super) fn braces(&mut self, opening: usize, may_be_switch: bool) -> Result<(NodeId, bool)> {
        let mut pending: Vec<Pending> = Vec::new();
        loop {
            let mut start = self.skip_spaces();
            let mut options = self.list(&['|', '}'])?;
            let bar_start = self.skip_spaces();
            let bars = self.take_while(|c| c == '|').len();
            if bars == 0 {
                self.close("}", opening)?;
                if pending.is_empty() {
                    return self.without_bars(opening, options, may_be_switch);
                }
            }
            while let Some(left) = pending.pop_if(|left| bars == 0 || left.bars < bars) {
                start = if bars == 0 && pending.is_empty() {
                    opening
                } else {
                    left.start
                };
                let span = self.span(
                    start,
                    if start == opening {
                        self.position
                    } else {
                        bar_start
                    },
                );
                self.nodes
                    .push((Node::Braces(ByPlayer::new(left.options, options)), span));
                options = vec![self.nodes.len() - 1];
            }
            if bars == 0 {
                return Ok((options[0], false));
            }
            if pending.last().is_some_and(|left| left.bars == bars) {
                let error = Error::input("two bars of the same length leave the nesting unclear");
                let hint = "make the outer bar longer, like {1|0||-1} or {1||0|-1}";
                return Err(error.at(&self.span_from(bar_start)).with_hint(hint));
            }
            pending.push(Pending {
                options,
                start,
                bars,
            });
        }
    }

    fn without_bars(
        &mut self,
        opening: usize,
        options: Vec<NodeId>,
        may_be_switch: bool,
    ) -> Result<(NodeId, bool)> {
        if may_be_switch {
            return Ok((self.push(Node::Switch(options), opening), true));
        }
        let hint = "a game is written like {1|0}, and a list like [1, 0]";
        Err(self
            .error_from(
                opening,
                "these braces have no bar between Left's and Right's options",
            )
            .with_hint(hint))
    }
}
