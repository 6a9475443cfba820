//! Loopy games, held against plain searches of their graphs.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use fastrand::Rng;
use upstar::{ErrorKind, Notation};

use crate::errors::{transcript, transcript_of_eval};
use crate::support::{assert_prints, calculator, eval, eval_in};

/// Left's and Right's options from each position. Play starts at 0.
#[derive(Clone, Debug)]
struct Graph(Vec<[Vec<usize>; 2]>);

impl Graph {
    fn random(rng: &mut Rng, most: usize, is_impartial: bool) -> Graph {
        let count = rng.usize(1..=most);
        let mut side = |from: usize| {
            let width = [0, 1, 1, 2][rng.usize(..4)];
            let option = |_| {
                if rng.u8(..3) > 0 && from + 1 < count {
                    rng.usize(from + 1..count)
                } else {
                    rng.usize(..count)
                }
            };
            Vec::from_iter((0..width).map(option).collect::<BTreeSet<_>>())
        };
        let mut nodes: Vec<_> = (0..count).map(|from| [side(from), side(from)]).collect();
        nodes
            .iter_mut()
            .filter(|_| is_impartial)
            .for_each(|node| node[1] = node[0].clone());
        Graph(nodes)
    }

    fn explore<T: Clone + Eq + Hash>(start: T, moves: impl Fn(&T, usize) -> Vec<T>) -> Graph {
        let (mut all, mut numbers, mut nodes) =
            (vec![start.clone()], HashMap::from([(start, 0)]), Vec::new());
        while let Some(at) = all.get(nodes.len()).cloned() {
            let mut number = |next: T| {
                *numbers
                    .entry(next.clone())
                    .or_insert_with(|| (all.len(), all.push(next)).0)
            };
            nodes.push([0, 1].map(|side| moves(&at, side).into_iter().map(&mut number).collect()));
        }
        Graph(nodes)
    }

    fn plus(&self, other: &Graph) -> Graph {
        Graph::explore((0, 0), |&(g, h), side| {
            self.0[g][side]
                .iter()
                .map(|&g| (g, h))
                .chain(other.0[h][side].iter().map(|&h| (g, h)))
                .collect()
        })
    }

    fn expression(&self) -> String {
        let edges = self.0.iter().enumerate().flat_map(|(from, sides)| {
            sides.iter().zip(['L', 'R']).flat_map(move |(side, owner)| {
                side.iter().map(move |to| format!(" {from}>{to}:{owner}"))
            })
        });
        format!("token(\"0{}\", 0)", edges.collect::<String>())
    }

    fn outcome(&self) -> &'static str {
        let mut wins = vec![[None; 2]; self.0.len()];
        loop {
            let verdict = |options: &[usize], side: usize| match options
                .iter()
                .map(|&next| wins[next][1 - side])
                .collect::<Vec<_>>()
            {
                replies if replies.contains(&Some(false)) => Some(true),
                replies => (!replies.contains(&None)).then_some(false),
            };
            let next: Vec<_> = self
                .0
                .iter()
                .map(|sides| [0, 1].map(|side| verdict(&sides[side], side)))
                .collect();
            if next == std::mem::replace(&mut wins, next.clone()) {
                let [left, right] =
                    wins[0].map(|wins| wins.map_or(1, |wins| if wins { 0 } else { 2 }));
                return [["N", "LD", "L"], ["DR", "D", "DL"], ["R", "RD", "P"]][left][right];
            }
        }
    }

    /// Whether Left wins G − H with Right starting, if endless play is hers when it goes on for ever in one given term.
    fn survives(&self, other: &Graph, term: usize) -> bool {
        let states: Vec<_> = (0..self.0.len())
            .flat_map(|g| (0..other.0.len()).flat_map(move |h| [(g, h, 0), (g, h, 1)]))
            .collect();
        let mut safe: BTreeSet<_> = states.iter().copied().collect();
        loop {
            let mut reaches = BTreeSet::new();
            loop {
                let is_good = |&&(g, h, side): &&(usize, usize, usize)| {
                    let moves = self.0[g][side]
                        .iter()
                        .map(|&g| (0, (g, h, 1 - side)))
                        .chain(other.0[h][1 - side].iter().map(|&h| (1, (g, h, 1 - side))));
                    let mut results = moves.map(|(moved, next)| {
                        if moved == term { &safe } else { &reaches }.contains(&next)
                    });
                    if side == 0 {
                        results.any(|is_good| is_good)
                    } else {
                        results.all(|is_good| is_good)
                    }
                };
                let more: BTreeSet<_> = states.iter().filter(is_good).copied().collect();
                if more == std::mem::replace(&mut reaches, more.clone()) {
                    break;
                }
            }
            if reaches == std::mem::replace(&mut safe, reaches.clone()) {
                return safe.contains(&(0, 0, 1));
            }
        }
    }

    fn is_at_least(&self, other: &Graph) -> bool {
        self.survives(other, 0) && self.survives(other, 1)
    }
}

#[test]
fn values_behave_as_their_graphs_do_and_read_back() {
    let (mut rng, mut calculator, mut unsettled) = (Rng::with_seed(31), calculator(), Vec::new());
    let mut known: Vec<(Graph, String)> = Vec::new();
    for round in 0..1500 {
        let graph = Graph::random(&mut rng, 8, false);
        let graph = if round % 4 == 0 {
            Graph::random(&mut rng, 4, false).plus(&Graph::random(&mut rng, 4, false))
        } else {
            graph
        };
        let position = graph.expression();
        assert_eq!(
            eval_in(&mut calculator, &format!("outcome({position})")),
            graph.outcome(),
            "{position}"
        );
        let text = match calculator.eval(&position) {
            Err(error) if error.kind() == ErrorKind::SizeLimit => {
                unsettled.push(position);
                continue;
            }
            text => text.unwrap().unwrap(),
        };
        assert_eq!(eval_in(&mut calculator, &text), text, "{position}");
        for notation in [Notation::Unicode, Notation::Latex] {
            calculator.set_notation(notation);
            let other = eval_in(&mut calculator, &text);
            calculator.set_notation(Notation::Ascii);
            assert_eq!(eval_in(&mut calculator, &other), text);
        }
        for (other, other_text) in (0..4.min(known.len())).map(|_| &known[rng.usize(..known.len())])
        {
            let (above, below) = (graph.is_at_least(other), other.is_at_least(&graph));
            assert_eq!(
                eval_in(
                    &mut calculator,
                    &format!("[({text}) >= ({other_text}), ({text}) <= ({other_text})]")
                ),
                format!("[{above}, {below}]"),
                "{position} {other_text}"
            );
            assert_eq!(above && below, text == *other_text);
            let sum = format!("outcome(({text}) + ({other_text}))");
            assert_eq!(
                eval_in(&mut calculator, &sum),
                graph.plus(other).outcome(),
                "{sum}"
            );
        }
        if known.iter().all(|(_, other)| *other != text) {
            known.push((graph, text));
        }
    }
    assert!(
        known.len() > 100 && unsettled.is_empty(),
        "{} values; {unsettled:?}",
        known.len()
    );
}

#[test]
fn smiths_values_tell_the_outcome_beside_every_nim_heap() {
    let (mut rng, mut calculator, mut infinite) = (Rng::with_seed(32), calculator(), 0);
    for _ in 0..400 {
        let [g, h] = [9, 4].map(|most| Graph::random(&mut rng, most, true));
        let value = eval_in(
            &mut calculator,
            &format!("nim_value({} - {})", g.expression(), h.expression()),
        );
        let outcomes = (0..8)
            .map(|heap| {
                g.plus(&h)
                    .plus(&Graph::explore(heap, |&heap, _| (0..heap).collect()))
                    .outcome()
            })
            .collect::<Vec<_>>();
        let heaps = |wanted| Vec::from_iter((0..8).filter(|&heap| outcomes[heap] == wanted));
        assert_eq!(
            value,
            heaps("P")
                .first()
                .map_or(format!("infinity({:?})", heaps("N")), usize::to_string),
            "{g:?} {h:?}"
        );
        infinite += usize::from(value.starts_with("inf"));
    }
    assert!((40..360).contains(&infinite), "{infinite}");
}

#[test]
fn backsliding_agrees_with_its_plain_rules() {
    let (mut rng, mut calculator) = (Rng::with_seed(33), calculator());
    let moves = |strip: &String, side: usize| {
        let changes = [
            [("t.", ".t"), (".t", "t."), ("tf.", ".ft")],
            [("f.", ".f"), (".f", "f."), (".tf", "ft.")],
        ][side];
        changes
            .iter()
            .flat_map(|(old, new)| {
                (0..strip.len())
                    .filter(move |&at| strip[at..].starts_with(old))
                    .map(move |at| format!("{}{new}{}", &strip[..at], &strip[at + new.len()..]))
            })
            .collect()
    };
    for _ in 0..60 {
        let [a, b] = [7, 5].map(|length| {
            (0..length)
                .map(|_| rng.choice(['t', 'f', '.']).unwrap())
                .collect::<String>()
        });
        let outcome = Graph::explore(a.clone(), moves)
            .plus(&Graph::explore(b.clone(), moves))
            .outcome();
        assert_eq!(
            eval_in(
                &mut calculator,
                &format!("outcome(value(backsliding(\"{a}\")) + backsliding(\"{b}\"))")
            ),
            outcome,
            "{a} {b}"
        );
    }
}

#[test]
fn published_values() {
    assert_prints(&[
        (
            "fox_and_geese(\"f.......|........|........|.g.g.g.g\")",
            "{4*|7/2}",
        ),
        ("backsliding(\"ttt..fff\")", "{on||0|-1/2} & {1/2|0||off}"),
        (
            "[{pass|}, {pass|0}, {pass|*}, {*|pass}, {pass|pass}, {on|off}, {on|}]",
            "[on, under, upon, -upon, dud, {on|off}, on]",
        ),
        (
            "[upon + *, over + under, 1e9 * over, 0 * dud, 1 & 1]",
            "[{0,pass|0}, over & under, over, 0, 1]",
        ),
        (
            "[degree(on), degree(over), degree(^), degree({on|off})]",
            "[on, over, 0, on]",
        ),
        (
            "[{0||0|off} < Tiny(1000), {0||0|off} > 0, upon > ^[9], upon < ^^]",
            "[true, true, true, true]",
        ),
        (
            "[outcome(g) for g in [dud, on & 0, {0,pass|pass}, +-on, over + under + *]]",
            "[D, DL, L, N, D]",
        ),
        (
            "[infinity([1]) + *3, infinity([1]) + infinity([0]), outcome(infinity([0]))]",
            "[infinity([2]), infinity([]), N]",
        ),
        (
            "[left_options(upon + *), options(over, right), game([0], [pass])]",
            "[[0, {0,pass|0}], [over], over]",
        ),
    ]);
}

#[test]
fn loopy_values_outlive_their_store() {
    let mut calculator = calculator();
    eval_in(
        &mut calculator,
        "g = {{3|2||1/4}, pass|{1|0}} + backsliding(\"t.f.\")",
    );
    calculator.release_memory().unwrap();
    assert_eq!(
        eval_in(&mut calculator, "g"),
        eval("{{3|2||1/4}, pass|{1|0}} + backsliding(\"t.f.\")")
    );
}

#[test]
fn loopy_games_in_words() {
    let solved = transcript(&[
        &["solve", "backsliding(\"t.f.\") + over"],
        &["solve", "token(\"0>1 1>0 1>2 2>3\", 0)", "--json"],
        &["solve", "dud + 1"],
    ]);
    let refused = transcript_of_eval(&[
        "pass + 1",
        "0 & 1",
        "true & false",
        "1 < 2 && 2 < 3",
        "temperature(on)",
        "degree(dud)",
        "misere(backsliding(\"t.\"))",
        "on + omega",
        "on + loony",
        "loopy(\"a = {0|b}\")",
        "loopy(\"a = {0|a + 1}\")",
        "loopy(\"{0|1}\")",
        "loopy(\"a = {|}, a = {|}\")",
        "fox_and_geese(\"g.g\")",
    ]);
    insta::assert_snapshot!(solved + "\n" + &refused);
}
