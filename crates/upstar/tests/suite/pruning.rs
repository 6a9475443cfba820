//! Values that are found by testing most options, held against those found from every option.

use std::io::Write;

use fastrand::Rng;
use upstar::{Calculator, Limits};
use upstar_check::Forms;

use crate::boards::GRIDS;
use crate::support::{calculator, eval_in, random_board, spelled_out};

#[test]
fn they_are_those_of_plain_search() {
    let (mut rng, mut calculator, mut forms) = (Rng::with_seed(61), calculator(), Forms::default());
    let grid = GRIDS
        .iter()
        .find(|grid| grid.name == "domineering")
        .unwrap();
    for round in 0..60 {
        let board = random_board(
            &mut rng,
            2 + round % 3,
            18 / (2 + round % 3),
            "...........#",
        );
        let tree = forms.tree(&board, &grid.moves);
        let plain = forms.canonical(tree);
        assert_eq!(
            eval_in(&mut calculator, &grid.expression(&board)),
            eval_in(&mut calculator, &spelled_out(&forms, plain)),
            "{board}"
        );
    }
}

/// A rule file knows nothing of bridges.
fn check_bridges(count: usize, sizes: [(usize, usize); 5]) {
    let (mut rng, mut calculator) = (Rng::with_seed(63), calculator());
    let file = crate::rule_files::shipped("domineering");
    for round in 0..count {
        let (rows, columns) = sizes[round % 5];
        let board = random_board(
            &mut rng,
            rows,
            columns,
            if rows == 10 { ".#" } else { "..#" },
        );
        let [bridged, plain] = ["domineering", &file]
            .map(|name| eval_in(&mut calculator, &format!("compact({name}(\"{board}\"))")));
        assert_eq!(bridged, plain, "{board}");
    }
}

#[test]
fn bridges_keep_the_value() {
    check_bridges(400, [(5, 5), (3, 9), (2, 13), (7, 4), (10, 4)]);
}

#[test]
#[ignore = "long"]
fn bridges_keep_the_value_on_larger_boards() {
    check_bridges(600, [(6, 6), (3, 12), (2, 15), (9, 4), (10, 10)]);
}

/// A move that never applies keeps a rule file from having bands.
fn check_tilings(count: usize) {
    let mut rng = Rng::with_seed(62);
    for (left, right) in [("..", ".."), ("...", ".."), (".+.", "...")] {
        let rule = |side, tile: &str, way| {
            format!(
                "{side} move \"{tile}\" -> \"{}\" going {way}\n",
                tile.replace('.', "#")
            )
        };
        let rules = format!(
            "upstar rules 1\ngame grid\n{}{}",
            rule("left", left, "north"),
            rule("right", right, "horizontally")
        );
        let files = ["", "left move \"xx\" -> \"##\" going east"].map(|more| {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            write!(file, "{rules}{more}").map(|()| file).unwrap()
        });
        let [tested, plain] = files
            .each_ref()
            .map(|file| format!("load({:?})", file.path()));
        let (mut reference, mut seasoned) = (calculator(), calculator());
        for round in 0..count {
            let (rows, columns) = [(5, 5), (4, 6), (3, 9), (2, 12), (9, 3)][round % 5];
            let board = random_board(
                &mut rng,
                rows,
                if left.contains('+') {
                    columns * 3 / 4
                } else {
                    columns
                },
                "......#",
            );
            let expected = eval_in(&mut reference, &format!("compact({plain}(\"{board}\"))"));
            // One that has worked for a while uses tall bands too.
            let again = eval_in(&mut seasoned, &format!("compact({tested}(\"{board}\"))"));
            assert_eq!(again, expected, "{rules}{board}");
            for name in [&*tested]
                .into_iter()
                .chain((left == right).then_some("domineering"))
            {
                let mut fresh = Calculator::with_limits(Limits::default().threads(1 + round % 2));
                assert_eq!(
                    eval_in(&mut fresh, &format!("compact({name}(\"{board}\"))")),
                    expected,
                    "{rules}{board}"
                );
            }
        }
    }
}

#[test]
fn they_are_those_from_every_option_on_one_thread_and_two() {
    check_tilings(40);
}

#[test]
#[ignore = "long"]
fn they_are_on_many_more_boards() {
    check_tilings(3000);
}
