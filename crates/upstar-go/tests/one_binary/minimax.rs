//! Small boards, whole or as outlines, against the plain minimax.

use fastrand::Rng;
use serde_json::Value as Json;
use upstar_check::Side;
use upstar_check::rules::Board;
use upstar_go::Options;

use crate::plain_go::{Phase, State, chain, lead_in_stones, minimax, touches};
use crate::support::{analysed, analysis, json, points};

/// Rows to put between two living groups, each with a seki, a false eye or a ko.
const SHAPES: [&[&str]; 7] = [
    &["oooxxx", "..oxx.", "xxxooo"],
    &["oooxxx", "..o.xx", "xxxooo"],
    &["xxooox", "xx.oxo", "xoo.oo"],
    &["xxxxxx", "x.xo.x", "ooo.oo"],
    &["xo.oxx", "xxooo."],
    &["o.oxxx", "ooox.x", "oooxxo"],
    &["xxxxox", "xo.ooo", "oxoo.o"],
];

fn random_rows(rng: &mut Rng) -> Vec<String> {
    let row = |mix: &str| {
        (0..6)
            .map(|_| char::from(rng.choice(mix.bytes()).unwrap()))
            .collect()
    };
    ["...xxo", "...oox"].map(row).to_vec()
}

/// One of the shapes, with up to two points changed.
fn varied_shape(rng: &mut Rng) -> Vec<String> {
    let mut rows: Vec<String> = rng
        .choice(SHAPES)
        .unwrap()
        .iter()
        .map(|&row| row.into())
        .collect();
    for _ in 0..rng.usize(..3) {
        let (row, column) = (rng.usize(..rows.len()), rng.usize(..6));
        rows[row].replace_range(column..=column, rng.choice([".", ".", "x", "o"]).unwrap());
    }
    rows
}

fn diagram(title: &str, rows: &[&str]) -> String {
    let lines: String = rows
        .iter()
        .map(|row| format!("$$ |{}|\n", row.to_uppercase()))
        .collect();
    format!("$$ {title}\n$$ ------\n{lines}$$ ------\n")
}

/// A way to analyse some rows, which begin with a living black group and end with a white one.
type Analyse = fn(&[&str]) -> Json;

fn as_whole_board(rows: &[&str]) -> Json {
    analysed(&diagram("", rows))
}

/// The rows between the groups, as an outline. The groups' eyes give way to open spaces, so that
/// they are walls, and there are a komi, territory and a dead stone to be left out.
fn as_outline(rows: &[&str]) -> Json {
    let above = ["......", "xxxxxx"];
    let below = ["oooooo", "x....."];
    let inside = &rows[2..rows.len() - 2];
    let corners = format!("A{} F{}", below.len() + 1, below.len() + inside.len());
    let options = Options {
        outline: points(&corners),
        ..Options::default()
    };
    let file = diagram("komi 6.5", &[&above, inside, &below].concat());
    json(&analysis(&file, &options))
}

/// How many results were compared, and how many of those a ko could have changed.
#[derive(Default)]
struct Tally {
    scores: usize,
    with_kos: usize,
}

impl Tally {
    /// Compares every result for a board, unless it is illegal or has too many points in play.
    fn compare(&mut self, middle: &[String], most_in_play: usize, analyse: Analyse) {
        let middle = middle.iter().map(String::as_str);
        let rows: Vec<&str> = [".x.xxx", "xxxxxx"]
            .into_iter()
            .chain(middle)
            .chain(["oooooo", ".o.ooo"])
            .collect();
        let board = Board::read(&rows.join("|"));
        let last_row = rows.len() as i32 - 1;
        let eyes = 4;
        let walls = chain(&board, (1, 0)).len() + chain(&board, (last_row - 1, 0)).len();
        let in_play = 6 * rows.len() - eyes - walls;
        let stones = [board.squares('x'), board.squares('o')].concat();
        let is_legal = stones.into_iter().all(|stone| touches(&board, stone, '.'));
        if in_play > most_in_play || !is_legal {
            return;
        }
        let diagram = diagram("", &rows);
        let report = analyse(&rows);
        assert!(
            report["unvalued"] == serde_json::json!([]) && report["basis"] == "proved",
            "{diagram}"
        );
        // The minimax counts stones, so by territory those that are there at the start come off.
        for (scoring, phase, offset) in [
            ("area", Phase::Free, 0),
            ("territory", Phase::Costly, lead_in_stones(&board)),
        ] {
            for (first, mover) in [("black_first", Side::Left), ("white_first", Side::Right)] {
                let figure = |key| {
                    report["analysed"][scoring][first][key]
                        .as_str()
                        .unwrap()
                        .parse::<i64>()
                        .unwrap()
                };
                let [least, score, most] = ["at_least", "score", "at_most"].map(figure);
                let start = State::new(board.clone(), mover, phase, last_row);
                let [low, high] = minimax(start).map(|score| score - offset);
                assert!(
                    least <= low && low <= score && score <= high && high <= most,
                    "{scoring}, {first}: {score}, within {least} to {most}, \
                     is not {low} to {high}\n{diagram}"
                );
                self.scores += 1;
                self.with_kos += usize::from(least != most && low == high);
            }
        }
    }
}

fn compare(
    seed: u64,
    rows: fn(&mut Rng) -> Vec<String>,
    boards: usize,
    most_in_play: usize,
    analyse: Analyse,
) {
    let mut rng = Rng::with_seed(seed);
    let mut tally = Tally::default();
    while tally.scores < 4 * boards {
        tally.compare(&rows(&mut rng), most_in_play, analyse);
    }
    assert!(
        tally.with_kos > boards / 20,
        "only {} scores turned on a ko",
        tally.with_kos
    );
}

#[test]
fn small_boards() {
    compare(1, random_rows, 150, 7, as_whole_board);
}

#[test]
fn sekis_false_eyes_and_kos() {
    compare(3, varied_shape, 60, 10, as_whole_board);
}

#[test]
fn outlines() {
    compare(7, varied_shape, 8, 8, as_outline);
}

#[test]
#[ignore = "long"]
fn more_outlines() {
    compare(5, random_rows, 60, 7, as_outline);
    compare(6, varied_shape, 25, 10, as_outline);
}

#[test]
#[ignore = "long"]
fn larger_boards() {
    compare(2, random_rows, 400, 9, as_whole_board);
}

#[test]
#[ignore = "long"]
fn more_sekis_false_eyes_and_kos() {
    compare(4, varied_shape, 300, 11, as_whole_board);
}
