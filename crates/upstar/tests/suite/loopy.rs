//! Loopy games through the calculator, held against plain searches of their graphs.

use fastrand::Rng;
use upstar::{Calculator, Notation, Player};

use crate::errors::{transcript, transcript_of_eval};
use crate::support::{LoopyGraph, assert_prints, calculator, eval, eval_in};

/// A graph, and the text of its value.
struct Valued {
    graph: LoopyGraph,
    text: String,
}

fn assert_reads_back(calculator: &mut Calculator, text: &str) {
    for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex] {
        calculator.set_notation(notation);
        let written = eval_in(calculator, text);
        calculator.set_notation(Notation::Ascii);
        assert_eq!(eval_in(calculator, &written), text);
    }
}

fn assert_order_and_sum(calculator: &mut Calculator, g: &Valued, h: &Valued) {
    let above = g.graph.is_at_least(&h.graph);
    let below = h.graph.is_at_least(&g.graph);
    let order = format!("[({0}) >= ({1}), ({0}) <= ({1})]", g.text, h.text);
    assert_eq!(
        eval_in(calculator, &order),
        format!("[{above}, {below}]"),
        "{order}"
    );
    assert_eq!(above && below, g.text == h.text);
    let sum = format!("outcome(({}) + ({}))", g.text, h.text);
    assert_eq!(
        eval_in(calculator, &sum),
        g.graph.plus(&h.graph).outcome(),
        "{sum}"
    );
}

#[test]
fn values_behave_as_their_graphs_do_and_read_back() {
    let mut rng = Rng::with_seed(31);
    let mut calculator = calculator();
    let mut known: Vec<Valued> = Vec::new();
    for round in 0..1500 {
        let mut graph = LoopyGraph::random(&mut rng, 8);
        if round % 4 == 0 {
            graph = LoopyGraph::random(&mut rng, 4).plus(&LoopyGraph::random(&mut rng, 4));
        }
        let position = graph.expression();
        assert_eq!(
            eval_in(&mut calculator, &format!("outcome({position})")),
            graph.outcome(),
            "{position}"
        );
        let text = eval_in(&mut calculator, &position);
        assert_reads_back(&mut calculator, &text);
        let new = Valued { graph, text };
        for _ in 0..known.len().min(4) {
            let other = &known[rng.usize(..known.len())];
            assert_order_and_sum(&mut calculator, &new, other);
        }
        if known.iter().all(|other| other.text != new.text) {
            known.push(new);
        }
    }
    assert!(known.len() > 100, "{} values", known.len());
}

#[test]
fn smiths_values_tell_the_outcome_beside_every_nim_heap() {
    let mut rng = Rng::with_seed(32);
    let mut calculator = calculator();
    let mut infinite = 0;
    for _ in 0..400 {
        let [g, h] = [9, 4].map(|most| LoopyGraph::random_impartial(&mut rng, most));
        let question = format!("nim_value({} - {})", g.expression(), h.expression());
        let sum = g.plus(&h);
        let outcomes: Vec<&str> = (0..8)
            .map(|heap| sum.plus(&LoopyGraph::nim(heap)).outcome())
            .collect();
        let heaps = |wanted| Vec::from_iter((0..8).filter(|&heap| outcomes[heap] == wanted));
        let expected = match heaps("P").first() {
            Some(heap) => heap.to_string(),
            None => {
                infinite += 1;
                format!("infinity({:?})", heaps("N"))
            }
        };
        assert_eq!(eval_in(&mut calculator, &question), expected, "{question}");
    }
    assert!((40..360).contains(&infinite), "{infinite}");
}

/// A toad or a frog steps either way, or jumps forward over one of the other kind.
fn backsliding(start: &str) -> LoopyGraph {
    LoopyGraph::explore(start.to_owned(), |strip, player| {
        let changes = match player {
            Player::Left => [("t.", ".t"), (".t", "t."), ("tf.", ".ft")],
            Player::Right => [("f.", ".f"), (".f", "f."), (".tf", "ft.")],
        };
        let mut options = Vec::new();
        for (old, new) in changes {
            for at in 0..strip.len() {
                if let Some(rest) = strip[at..].strip_prefix(old) {
                    options.push(format!("{}{new}{rest}", &strip[..at]));
                }
            }
        }
        options
    })
}

#[test]
fn backsliding_agrees_with_its_plain_rules() {
    let mut rng = Rng::with_seed(33);
    let mut calculator = calculator();
    for _ in 0..60 {
        let [a, b]: [String; 2] = [7, 5].map(|length| {
            (0..length)
                .map(|_| rng.choice(['t', 'f', '.']).unwrap())
                .collect()
        });
        let question = format!("outcome(value(backsliding(\"{a}\")) + backsliding(\"{b}\"))");
        let outcome = backsliding(&a).plus(&backsliding(&b)).outcome();
        assert_eq!(eval_in(&mut calculator, &question), outcome, "{a} {b}");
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
