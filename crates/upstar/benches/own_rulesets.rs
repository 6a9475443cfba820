//! Rulesets that a program defines through `upstar::Ruleset`, beside the same games built in.

#[path = "support/timing.rs"]
mod timing;

use timing::{is_chosen, median, summarize};
use upstar::{Calculator, Limits, Player, Position, Ruleset};

const RUNS: usize = 5;

/// Clobber on a row of stones, each of which is `true` if it is Left's. An empty square ends a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Clobber;

type Rows = [Vec<bool>; 2];

impl Ruleset for Clobber {
    /// A move leaves two rows, and a component has an empty second one.
    type Position = Rows;
    const ALWAYS_ENDS: bool = true;

    fn options(&self, rows: &Rows, player: Player) -> impl IntoIterator<Item = Rows> {
        let [row, _] = rows;
        let own = player == Player::Left;
        let borders = (1..row.len()).filter(|&right| row[right - 1] != row[right]);
        borders.map(move |right| {
            if row[right] == own {
                let taken = [&row[..right - 1], &[own]].concat();
                [taken, row[right + 1..].to_vec()]
            } else {
                let taken = [&[own], &row[right + 1..]].concat();
                [row[..right - 1].to_vec(), taken]
            }
        })
    }

    fn components(&self, rows: Rows) -> impl IntoIterator<Item = Rows> {
        let live = rows.into_iter().filter(|row| row.len() > 1);
        live.map(|row| {
            let reversed = row.iter().rev().copied().collect();
            [row.min(reversed), Vec::new()]
        })
    }
}

fn main() {
    let calculator = || Calculator::with_limits(Limits::default().threads(1));
    let mut ratios = Vec::new();
    println!("| Question | Built in, s | Own ruleset, s | Ratio |\n|---|--:|--:|--:|");
    for (question, pairs) in [("value", 10), ("outcome", 18)] {
        if !is_chosen(question) {
            continue;
        }
        let ask = |position: &Position| match question {
            "value" => calculator().value(position).map(|value| value.to_string()),
            _ => calculator()
                .outcome(position)
                .map(|outcome| outcome.to_string()),
        };
        let built_in = format!("clobber(repeat(\"xo\", {pairs}))");
        let built_in: Position = built_in.parse().expect("a position");
        let own = Position::new(&Clobber, &[[true, false].repeat(pairs), Vec::new()]);
        let (their_time, _, theirs) = median(RUNS, || built_in.clone(), ask);
        let (our_time, _, ours) = median(RUNS, || own.clone(), ask);
        assert_eq!(ours.expect("an answer"), theirs.expect("an answer"));

        let ratio = our_time / their_time;
        ratios.push(ratio);
        println!(
            "| The {question} of Clobber, `xo` {pairs} times | {their_time:.3} | {our_time:.3} | \
             {ratio:.1} |"
        );
    }
    summarize(&ratios);
}
