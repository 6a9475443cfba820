//! The words for a move on a rule file's heaps.

use upstar_value::{Player, Poller};

use super::program::{Made, Program};
use crate::file::formula::Formula;
use crate::file::rule::joined;
use crate::{Change, Diagram, Flow, Move, Words};

impl Program {
    pub(super) fn describe(&self, made: Made, before: &Words, after: &Words) -> Move {
        let layout = self.layout;
        let rule = self.rule(made);
        let heaps = layout.heaps(before);
        let start = made.heap * layout.width;
        let heap = &heaps[start..][..layout.width];
        let left = &layout.heaps(after)[start..][..rule.body.left.len()];

        let taken = match (heap, left) {
            ([from], [to]) if rule.body.take.is_some() => from.checked_sub(*to),
            _ => None,
        };
        let (mut text, preposition) = match taken {
            Some(taken) => (format!("take {taken}"), "from"),
            None => (format!("leave {}", layout.show(left)), "for"),
        };
        if heaps.len() > layout.width {
            text += &format!(" {preposition} {}", layout.show(heap));
        }
        if self.has_twin(made.player, before, after) {
            let memory = layout.memory(after).iter().map(|&word| word as i64);
            text += &format!(", remembering {}", joined(memory, ", "));
        }
        if let Some(label) = &rule.label {
            text = format!("{label}: {text}");
        }

        let total_left = left.iter().copied().try_fold(0, u64::checked_add);
        let change = match *heaps {
            [from] if total_left.is_some_and(|total| total <= from) => Change::Heap {
                from,
                to: left.into(),
            },
            _ => Change::Whole(Diagram::Heaps(layout.heaps(after).into())),
        };
        Move {
            text,
            change,
            names_result: taken.is_none(),
        }
    }

    /// Whether another move differs from this one only in what is remembered, so that the two need
    /// more words to tell them apart.
    fn has_twin(&self, player: Player, before: &Words, after: &Words) -> bool {
        if self.layout.memories == 0 || self.takes_its_only_choice(player) {
            return false;
        }
        let mut stop_at_twin = |_, other: Words| {
            if self.layout.heaps(&other) == self.layout.heaps(after) && other != *after {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        };
        let search =
            |poller: &Poller| Ok(self.each_move(poller, before, player, &mut stop_at_twin));
        Poller::without_limits(search).is_break()
    }

    /// Whether a player has one rule, like `take t for t in …`. Its moves leave different heaps.
    fn takes_its_only_choice(&self, player: Player) -> bool {
        let [rule] = &self.rules[player][..] else {
            return false;
        };
        let first_choice = Formula::Variable(self.layout.width + self.layout.memories);
        let choices = rule.body.clauses.iter().filter(|clause| clause.is_for());
        rule.body.take == Some(first_choice) && choices.count() == 1
    }
}
