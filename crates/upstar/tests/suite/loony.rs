//! Top Entails, Nimstring and Dots-and-Boxes, in the calculator and the command.

use std::collections::HashMap;

use fastrand::Rng;

use crate::errors::{transcript, transcript_of_eval};
use crate::support::{assert_prints, calculator, eval_in};

/// A position of Top Entails, beside a Nim heap.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Stacks {
    heights: Vec<u64>,
    heap: u64,
    /// Whether the move must be in the last stack.
    is_entailed: bool,
}

impl Stacks {
    fn options(&self) -> Vec<Stacks> {
        let mut options = Vec::new();
        if !self.is_entailed {
            options.extend((0..self.heap).map(|heap| Stacks {
                heap,
                ..self.clone()
            }));
        }
        for (index, &height) in self.heights.iter().enumerate() {
            let is_last = index + 1 == self.heights.len();
            if height == 0 || (self.is_entailed && !is_last) {
                continue;
            }
            let replaced_by =
                |new: &[u64]| [&self.heights[..index], &self.heights[index + 1..], new].concat();
            // Taking the top coin entails a reply in the same stack. A split entails nothing.
            options.push(Stacks {
                heights: replaced_by(&[height - 1]),
                heap: self.heap,
                is_entailed: true,
            });
            options.extend((1..=height / 2).map(|low| Stacks {
                heights: replaced_by(&[low, height - low]),
                heap: self.heap,
                is_entailed: false,
            }));
        }
        options
    }

    /// Whether the player to move wins.
    fn wins(&self, known: &mut HashMap<Stacks, bool>) -> bool {
        if let Some(&wins) = known.get(self) {
            return wins;
        }
        let wins = self.options().iter().any(|next| !next.wins(known));
        known.insert(self.clone(), wins);
        wins
    }
}

#[test]
fn top_entails_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(41);
    let mut calculator = calculator();
    let mut known = HashMap::new();
    for _ in 0..400 {
        let position = Stacks {
            heights: vec![rng.u64(..17), rng.u64(..8)],
            heap: rng.u64(..5),
            is_entailed: false,
        };
        let options = position.options();
        let winning = options.iter().filter(|next| !next.wins(&mut known)).count();
        let game = format!(
            "top_entails({:?}) + nim({})",
            position.heights, position.heap
        );
        let question = format!("[wins({game}, left), len(winning_moves({game}, right))]");
        let expected = format!("[{}, {winning}]", winning > 0);
        assert_eq!(eval_in(&mut calculator, &question), expected, "{game}");
    }
    assert_prints(&[(
        "[n for n in 0..40000 if top_entails(n) == loony]",
        "[1, 3, 2403, 2505, 33243]",
    )]);
}

/// Ten chains of ten: the player in control declines two boxes of each but the last.
#[test]
fn large_boards() {
    let rows: Vec<String> = (1..=11).map(|row| format!("a{row}-k{row}")).collect();
    assert_prints(&[
        ("dots_and_boxes_margin(3, 3)", "-3"),
        (
            &format!(
                "let b = dots_and_boxes(10, 10, \"{}\") in \
                 [dots_and_boxes_margin(b), nimstring(b), len(loony_moves(b))]",
                rows.join(" ")
            ),
            "[-64, 0, 110]",
        ),
    ]);
}

#[test]
fn loony_games_in_words() {
    let solved = transcript(&[
        &["solve", "dots_and_boxes(\"+-+-+-+/|/+-+-+-+/ /+-+-+-+\")"],
        &["solve", "dots_and_boxes(1, 2)", "--json"],
        &[
            "solve",
            "top_entails(6) + nimstring(\"0-1 1-0 1-2 2-0\") + nim(1)",
        ],
    ]);
    let refused = transcript_of_eval(&[
        "loony + 1/2",
        "{loony|0}",
        "dots_and_boxes(2, 2)",
        "dots_and_boxes(2, 2) + 1",
        "nimstring(2, 2, \"a1-b2\")",
        "nimstring(2, 2, \"a1-a9\")",
        "nimstring(2, 2, \"a1 b1\")",
        "dots_and_boxes_margin(\"+-+/ |/+-+\")",
        "dots_and_boxes_margin(20, 20)",
        "top_entails(1e9)",
    ]);
    insta::assert_snapshot!(solved + "\n" + &refused);
}
