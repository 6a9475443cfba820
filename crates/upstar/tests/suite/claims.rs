//! Nothing is called proved, true or winning unless it is.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value as Json;
use upstar::Player;

use crate::folder::Folder;
use crate::support::upstar;

const GROWING_TAKES: &str = "subtraction(1..(3 + n div 50))(n)";

fn json(arguments: &[&str]) -> Json {
    let (status, output, errors) = upstar(&[arguments, &["--json"]].concat());
    assert_eq!(status, 0, "{arguments:?}: {errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn rules_that_depend_on_the_size_are_only_checked() {
    let strategy = ["strategy", GROWING_TAKES, "leave a multiple of 4"];
    // With takes of 1 to 4, the second player can win from 50, but not by that rule.
    assert_eq!(json(&strategy)["counterexample"]["size"], 50);
    assert!(
        upstar(&strategy)
            .1
            .contains("These are the rules at size 50.")
    );
    assert_eq!(
        json(&[&strategy[..], &["--up-to", "40"]].concat())["scope"],
        "checked up to 40"
    );
    for disguised in [
        "subtraction([1, 2, 3])(if n < 1000 then n else 5)",
        "if n < 1000 then subtraction([1, 2, 3])(n) else nim(n)",
        "(if n < 1000 then subtraction([1, 2, 3]) else nim)(n)",
    ] {
        assert_eq!(
            json(&["strategy", disguised, "leave a multiple of 4"])["scope"],
            "checked up to 200"
        );
    }
    for arguments in [
        &[
            "explain",
            GROWING_TAKES,
            "--change",
            "subtraction(1..(2 + n div 50))(n)",
        ][..],
        &[
            "explain",
            "target(n, 1..(3 + n div 50))",
            "--change",
            "target(n, 1..(2 + n div 50))",
        ],
        &["worksheet", GROWING_TAKES],
    ] {
        let (status, output, _) = upstar(arguments);
        assert!(
            status == 0 && output.contains("checked up to") && !output.contains("proved for"),
            "{output}"
        );
    }
}

#[test]
fn rules_that_are_fixed_by_their_form_are_proved() {
    for (game, rule) in [
        ("subtraction([1, 2, 3])", "leave a multiple of 4"),
        ("subtraction(1..3)(n)", "n mod 4 == 0"),
        (
            "misere(subtraction([1, 2, 3])(n))",
            "leave 1 more than a multiple of 4",
        ),
        (
            "misere(subtraction([1, 2, 3]))(n)",
            "leave 1 more than a multiple of 4",
        ),
    ] {
        assert_eq!(
            json(&["strategy", game, rule])["scope"],
            "proved for all sizes",
            "{game}"
        );
    }
    let change = upstar(&[
        "explain",
        "target(n, [1, 2, 3])",
        "--change",
        "target(n, [1, 2])",
    ])
    .1;
    assert!(
        change.contains("a distance to the target that is a multiple of 4. [proved for all sizes]"),
        "{change}"
    );
}

#[test]
fn a_strategy_that_was_never_put_to_the_test_does_not_work() {
    assert_eq!(
        json(&["strategy", "push(\"R\") - n", "G >= 0"])["verdict"],
        "unwinnable"
    );
}

#[test]
fn numbers_that_play_passes_by_are_not_called_checked() {
    let folder = Folder::new();
    folder.write(
        "a.rules",
        "upstar rules 1\ngame heaps\nmove take t for t in [2, 4]\nmove take 1 if is_odd(n)\n",
    );
    let output = folder.run("explain load(\"a.rules\")(20)").output;
    assert!(
        output.contains("for this position only") && !output.contains("checked up to"),
        "{output}"
    );
}

#[test]
fn a_mistake_in_the_rules_is_no_illegal_position() {
    let folder = Folder::new();
    folder.write(
        "zero.rules",
        "upstar rules 1\ngame heaps\nmove take 1\nmove take 12 div (n - 6) if n > 5\n",
    );
    for (line, cause) in [
        ("conjecture zero.rules n<7 --max-size 50", "line 4"),
        ("census zero.rules --max-size 50 --db a", "line 4"),
        (
            "conjecture nim(12/(p-6)/(p-6)*(p-6)*(p-6)) n>0 --max-size 9",
            "at \"6\"",
        ),
        (
            "cuts domineering(if(p==\"..\")then(nil)else(p)) --board 1x3 --at columns",
            "at \"..\"",
        ),
        (
            "maximise clobber(if(p==\"xo\")then(nil)else(p)) n --max-size 2",
            "at \"xo\"",
        ),
    ] {
        let run = folder.run(line);
        assert!(
            run.status == 2 && run.errors.contains(cause),
            "{line}: {run:?}"
        );
    }
    assert!(
        folder
            .run("query a --json")
            .output
            .contains("\"complete\":false")
    );

    // As version 1 may have stored it.
    let census = rusqlite::Connection::open(folder.path("a")).unwrap();
    census
        .execute_batch(
            "INSERT INTO batches VALUES (1, 0, 0, 51, 45); UPDATE runs SET is_complete = 1",
        )
        .unwrap();
    assert!(
        folder
            .run("census zero.rules --max-size 50 --db a")
            .errors
            .contains("line 4")
    );
}

#[test]
fn forbidden_positions_are_counted_and_none_is_no_result() {
    // Of the 13 strips of up to two points, the 6 that are full and not empty have no liberty.
    let report = json(&["conjecture", "nogo", "n < 3", "--max-size", "2"]);
    assert!(report["checked"] == 7 && report["illegal"] == 6, "{report}");
    assert_eq!(json(&["cuts", "nogo", "--max-size", "2"])["illegal"], 6);
    assert_eq!(
        json(&["maximise", "nogo", "n", "--max-size", "2"])["illegal"],
        4
    );
    for line in [
        "conjecture nogo false --board 1x2 --letters x",
        "conjecture clobber false --max-size 3 --sample 0",
        "maximise nogo n --board 1x2 --letters x",
    ] {
        let run = Folder::new().run(line);
        assert!(
            run.status == 2 && run.errors.contains("nothing was tried"),
            "{line}: {run:?}"
        );
    }
}

#[test]
fn no_size_or_birthday_is_clamped() {
    let folder = Folder::new();
    folder.write("large", "9223372036854775808\n");
    folder.write("larger", "18446744073709551615, 1\n");
    assert!(
        folder
            .run("conjecture nim n==pow(2,63) --list large")
            .output
            .contains("It holds")
    );
    for (line, cause) in [
        ("conjecture nim n>0 --list larger", "size"),
        ("census nim --list large --db a", "size"),
        ("census nim(p)+pow(2,70) --max-size 1 --db b", "birthday"),
        ("census nim(p)+(*(pow(2,62))) --max-size 0 --db c", "width"),
    ] {
        let run = folder.run(line);
        assert!(
            run.status == 3 && run.errors.contains(cause),
            "{line}: {run:?}"
        );
    }
}

/// A token on a graph, beside a Nim heap.
struct Token {
    edges: BTreeSet<Edge>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: usize,
    to: usize,
    owner: Player,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    vertex: usize,
    heap: usize,
}

impl Token {
    const VERTICES: usize = 5;
    const EDGES: usize = 10;

    /// Left owns about two thirds of the edges, and so often wins.
    fn random(rng: &mut Rng) -> Token {
        let edge = |_| Edge {
            from: rng.usize(..Token::VERTICES),
            to: rng.usize(..Token::VERTICES),
            owner: if rng.u8(..3) == 0 {
                Player::Right
            } else {
                Player::Left
            },
        };
        let edges = (0..Token::EDGES).map(edge).collect();
        Token { edges }
    }

    fn expression(&self, Place { vertex, heap }: Place) -> String {
        let mut graph = String::from("0 1 2 3 4");
        for Edge { from, to, owner } in &self.edges {
            graph += &format!(" {from}>{to}:{}", owner.pick("L", "R"));
        }
        format!("token(\"{graph}\", {vertex}) + nim({heap})")
    }

    fn options(&self, place: Place, player: Player) -> Vec<Place> {
        let mut options = Vec::from_iter((0..place.heap).map(|heap| Place { heap, ..place }));
        for edge in &self.edges {
            if edge.from == place.vertex && edge.owner == player {
                let vertex = edge.to;
                options.push(Place { vertex, ..place });
            }
        }
        options
    }

    /// By the definition: the fewest moves within which Left can force a win, with `first` to move.
    fn remoteness(&self, start: Place, first: Player) -> Option<usize> {
        let mut states = Vec::new();
        for vertex in 0..Token::VERTICES {
            for heap in 0..=start.heap {
                states.extend(Player::BOTH.map(|mover| (Place { vertex, heap }, mover)));
            }
        }
        let mut won = BTreeSet::new();
        for moves in 0..states.len() {
            let is_won = |&(place, mover): &(Place, Player)| {
                let mut options = self.options(place, mover).into_iter();
                let was_won = |next| won.contains(&(next, mover.opponent()));
                match mover {
                    Player::Left => options.any(was_won),
                    Player::Right => options.all(was_won),
                }
            };
            won = states.iter().copied().filter(is_won).collect();
            if won.contains(&(start, first)) {
                return Some(moves);
            }
        }
        None
    }
}

#[test]
fn loopy_moves_that_lead_are_those_that_bring_the_win_nearer() {
    let mut rng = Rng::with_seed(17);
    let mut calculator = crate::support::calculator();
    let mut with_idle_moves = 0;
    for _ in 0..600 {
        let token = Token::random(&mut rng);
        let start = Place {
            vertex: 0,
            heap: rng.usize(..3),
        };
        let Some(now) = token.remoteness(start, Player::Left) else {
            continue;
        };
        let expression = token.expression(start);
        let report: Json =
            serde_json::from_str(&calculator.solve(&expression).unwrap().to_json()).unwrap();
        let Some(progress) = report["progress_moves"]["left"].as_array() else {
            continue;
        };
        let winning = report["winning_moves"]["left"].as_array().unwrap();
        assert!(
            winning.starts_with(progress) && report["some_winning_move"]["left"] == progress[0]
        );
        for (index, made) in winning.iter().enumerate() {
            let words: Vec<&str> = made.as_str().unwrap().split([' ', ':']).collect();
            let number: usize = words
                .iter()
                .skip(2)
                .find_map(|word| word.parse().ok())
                .unwrap();
            let next = if words[1] == "1" {
                Place {
                    vertex: number,
                    ..start
                }
            } else {
                Place {
                    heap: start.heap - number,
                    ..start
                }
            };
            let after = token.remoteness(next, Player::Right).unwrap();
            assert_eq!(
                after < now,
                index < progress.len(),
                "{made} in {expression}"
            );
        }
        with_idle_moves += usize::from(progress.len() < winning.len());
    }
    assert!(with_idle_moves > 30, "{with_idle_moves}");
}

#[test]
fn progress_is_known_beside_values_and_beside_large_parts() {
    let token = "token(\"0>1:L 1>0:R 0>2:L\", 0)";
    let text = upstar(&["solve", token]).1;
    assert!(
        text.find("brings the win nearer") < text.find("move to 2"),
        "{text}"
    );
    assert!(
        text.find("move to 2") < text.find("brings it no nearer"),
        "{text}"
    );
    let large = json(&["solve", &format!("{token} + kayles(60) + kayles(60)")]);
    let progress = large["progress_moves"]["left"].as_array().unwrap();
    assert!(
        progress.contains(&"part 1: move to 2".into())
            && !progress.contains(&"part 1: move to 1".into())
    );
    // Passing keeps the win for ever, and never gets it.
    assert_eq!(
        json(&["solve", "on + over"])["progress_moves"]["left"],
        serde_json::json!(["part 2: move to 0"])
    );
}
