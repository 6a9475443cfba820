//! Every ruleset of the library, held against its plain twin.

use fastrand::Rng;
use upstar::{Calculator, Player};
use upstar_check::rules::{Board, grids};
use upstar_check::{Forms, Side};

use crate::support::{
    PlainRules, assert_prints, calculator, eval, eval_in, random_board, refusal, side, spelled_out,
    upstar,
};

/// A position in the calculator, the name of its plain rules, and its plain text.
pub struct Sample {
    pub expression: String,
    pub rules: String,
    pub position: String,
}

pub fn random_graph(rng: &mut Rng, vertices: u64, edges: usize, vertex_colours: &[&str]) -> String {
    let mut pairs: Vec<_> = (0..edges)
        .map(|_| (rng.u64(..vertices), rng.u64(..vertices)))
        .filter(|(a, b)| a < b)
        .collect();
    pairs.sort_unstable();
    pairs.dedup();
    let lone: Vec<_> = (0..vertices)
        .map(|vertex| {
            format!(
                "{vertex}{}",
                vertex_colours[rng.usize(..vertex_colours.len())]
            )
        })
        .collect();
    pairs
        .iter()
        .map(|(a, b)| format!("{a}-{b}"))
        .chain(lone)
        .collect::<Vec<_>>()
        .join(" ")
}

fn random_picture(rng: &mut Rng, edges: u64, colours: &[&str]) -> String {
    let mut vertices = 1;
    let mut edge = |_| {
        let (from, to) = (
            rng.u64(..vertices),
            if rng.u8(..3) == 0 {
                rng.u64(..vertices)
            } else {
                vertices
            },
        );
        vertices += u64::from(to == vertices);
        format!("{from}-{to}{}", colours[rng.usize(..colours.len())])
    };
    (0..edges).map(&mut edge).collect::<Vec<_>>().join(" ")
}

pub const NAMES: [&str; 34] = [
    "amazons",
    "arc_kayles",
    "chomp",
    "clobber",
    "col",
    "cram",
    "cutcake",
    "dawson_pawns",
    "dawson_pawns compulsory",
    "domineering",
    "elephants",
    "fibonacci_nim",
    "fission",
    "hackenbush",
    "konane",
    "konane opening",
    "maundy_cake",
    "mock_turtles",
    "moore_nim",
    "nimble",
    "node_kayles",
    "nogo",
    "partizan_kayles",
    "partizan_octal",
    "push",
    "ruler",
    "shove",
    "ski_jumps",
    "snort",
    "staircase_nim",
    "toads_frogs",
    "token",
    "toppling",
    "wythoff",
];

pub fn sample(rng: &mut Rng, name: &str) -> Sample {
    let made = |arguments: String, rules: &str, position: String| Sample {
        expression: format!("{}({arguments})", name.split(' ').next().unwrap()),
        rules: rules.into(),
        position,
    };
    let text = |position: String| made(format!("\"{position}\""), name, position);
    let numbers = |numbers: &[u64]| {
        made(
            format!("{numbers:?}").trim_matches(['[', ']']).into(),
            name,
            format!("{numbers:?}").replace(['[', ']', ','], ""),
        )
    };
    let board = |rng: &mut Rng, most_rows: usize, squares: usize, mix: &str| {
        let rows = rng.usize(1..=most_rows);
        random_board(rng, rows, squares / rows, mix).to_string()
    };
    match name {
        "amazons" => text(board(rng, 3, 7, ".....xo#")),
        "clobber" => text(board(rng, 4, 10, "xxxooo.#")),
        "cram" | "domineering" => text(board(rng, 7, 15, "....#")),
        "elephants" | "toads_frogs" => text(board(rng, 2, 11, "xxoo....#")),
        "fission" => text(board(rng, 5, 20, "......xx#")),
        "konane" => text(board(rng, 4, 16, "xxxooo....#")),
        "push" | "shove" => text(board(rng, 2, 6, "xxxooo..#")),
        "toppling" => text(board(rng, 2, 8, "xxxoooe.")),
        "ski_jumps" => text(random_board(rng, 3, 3, "......xxoosz#").to_string()),
        "nogo" => text(
            std::iter::repeat_with(|| board(rng, 9, 10, "......xxoo#"))
                .find(|board| grids::breathes(&Board::read(board)))
                .unwrap(),
        ),
        "dawson_pawns" => text(random_board(rng, 3, 4, "xxoo...#").to_string()),
        "dawson_pawns compulsory" => Some(random_board(rng, 3, 4, "xxoo...#").to_string())
            .map(|board| made(format!("\"{board}\", compulsory=true"), name, board))
            .unwrap(),
        "konane opening" => {
            let (rows, columns) = (rng.usize(1..4), rng.usize(1..5));
            let row = |row: usize| {
                (0..columns)
                    .map(|column| ['x', 'o'][(row + column) % 2])
                    .collect::<String>()
            };
            made(
                format!("{rows}, {columns}"),
                name,
                (0..rows).map(row).collect::<Vec<_>>().join("|"),
            )
        }
        "chomp" => {
            let mut lengths = [0; 4].map(|_| rng.usize(..6));
            lengths.sort_unstable_by(|a, b| b.cmp(a));
            let row = |length| format!("{:#<5}", ".".repeat(length));
            made(format!("{lengths:?}"), name, lengths.map(row).join("|"))
        }
        "nimble" => {
            let strip = board(rng, 1, 6, "...xoe");
            let rows = strip
                .char_indices()
                .filter(|(_, coin)| *coin != '.')
                .map(|(square, coin)| format!("{:.<6}", format!("{}{coin}", ".".repeat(square))));
            made(
                format!("\"{strip}\""),
                name,
                rows.collect::<Vec<_>>().join("|"),
            )
        }
        "mock_turtles" | "ruler" | "turning_turtles" => Some(board(rng, 2, 7, "...eee#"))
            .map(|coins| {
                made(
                    format!("\"{}\"", coins.replace('e', "H").replace('.', "T")),
                    name,
                    coins,
                )
            })
            .unwrap(),
        "col" | "snort" => {
            let rules = PlainRules::named(name, &[]);
            std::iter::repeat_with(|| {
                text(random_graph(rng, 7, 14, &["", "", "", "", "", ":B", ":R"]))
            })
            .find(|sample| rules.is_legal(&sample.position))
            .unwrap()
        }
        "node_kayles" | "arc_kayles" => text(random_graph(rng, 10, 26, &[""])),
        "hackenbush" => {
            let colours = [
                &[":B", ":R", ""][..],
                &[":B", ":R"],
                &[""],
                &[":R", ":R", ":R", ":B"],
                &["", "", "", ":B"],
            ][rng.usize(..5)];
            text(random_picture(rng, 8, colours))
        }
        "token" => {
            let edges: Vec<_> = (0..6)
                .flat_map(|a| (a + 1..7).map(move |b| (a, b)))
                .filter(|_| rng.bool())
                .collect();
            let graph = edges
                .iter()
                .map(|(a, b)| format!("{a}-{b}{} ", ["", ":B", ":R"][rng.usize(..3)]))
                .collect::<String>()
                + "0";
            made(
                format!("\"{graph}\", 0"),
                &format!("token {graph}"),
                "0".into(),
            )
        }
        "cutcake" => numbers(&[rng.u64(..5), rng.u64(..6)]),
        "maundy_cake" => numbers(&[rng.u64(..7), rng.u64(..7)]),
        "wythoff" => numbers(&[rng.u64(..14), rng.u64(..14)]),
        "staircase_nim" => numbers(&[0; 4].map(|_| rng.u64(..3))),
        "fibonacci_nim" => match (rng.u64(..25), rng.u64(..4)) {
            (heap, 0) => made(heap.to_string(), name, format!("{heap} 0")),
            (heap, last) => made(
                format!("{heap}, last={last}"),
                name,
                format!("{heap} {last}"),
            ),
        },
        "moore_nim" => {
            let (heaps, most) = ([0; 4].map(|_| rng.u64(..5)), rng.u64(..5));
            made(
                format!("{heaps:?}, {most}"),
                &format!("moore_nim {most}"),
                numbers(&heaps).position,
            )
        }
        "partizan_kayles" => Sample {
            rules: "takes 1:7 / takes 2:7".into(),
            ..numbers(&[rng.u64(..12)])
        },
        _ => {
            let ([a, b, c, d], heap) = ([0; 4].map(|_| rng.u8(..8)), rng.u64(..9));
            made(
                format!("\"0.{a}{b}\", \"0.{c}{d}\")({heap}"),
                &format!("takes 1:{a} 2:{b} / takes 1:{c} 2:{d}"),
                heap.to_string(),
            )
        }
    }
}

/// The moves of a sum of plain positions.
fn sum_moves(rules: &PlainRules, sum: &[String], side: Side, splits: bool) -> Vec<Vec<String>> {
    let after = |index: usize, left: Vec<String>| {
        let left = if splits {
            left.iter()
                .flat_map(|position| rules.parts(position))
                .collect()
        } else {
            left
        };
        let mut next = [&sum[..index], &left, &sum[index + 1..]].concat();
        next.sort();
        next
    };
    (0..sum.len())
        .flat_map(|index| {
            rules
                .moves(&sum[index], side)
                .into_iter()
                .map(move |left| after(index, left))
        })
        .collect()
}

/// Holds the value, the winner under both endings, and the moves against the plain game tree.
#[track_caller]
pub fn check(
    calculator: &mut Calculator,
    forms: &mut Forms,
    expression: &str,
    rules: &PlainRules,
    position: &str,
) {
    let start = vec![position.to_owned()];
    let tree = forms.tree(&start, &|sum, side| sum_moves(rules, sum, side, false));
    assert_eq!(
        tree,
        forms.tree(&start, &|sum, side| sum_moves(rules, sum, side, true)),
        "the plain parts of {expression}"
    );
    let (zero, canonical) = (forms.zero(), forms.canonical(tree));
    for player in Player::BOTH {
        let mut wins = |g| {
            if player == Player::Left {
                !forms.le(g, zero)
            } else {
                !forms.le(zero, g)
            }
        };
        let asked = eval_in(
            calculator,
            &format!("[wins({expression}, {player}), wins(misere({expression}), {player})]"),
        );
        assert_eq!(
            asked,
            format!(
                "[{}, {}]",
                wins(tree),
                forms.wins_misere(tree, side(player))
            ),
            "{expression} for {player}"
        );
        let options = if player == Player::Left {
            forms.left(tree)
        } else {
            forms.right(tree)
        };
        let options: Vec<String> = options
            .into_iter()
            .map(|option| forms.canonical(option))
            .collect::<Vec<_>>()
            .into_iter()
            .map(|option| spelled_out(forms, option))
            .collect();
        let loses = format!("not wins(value(own[i]), {})", player.opponent());
        let test = format!(
            "let own = options({expression}, {player}), names = moves({expression}, {player}), plain = [{}] in \
             [len(distinct([g for list in [own, plain] for g in list])) == len(distinct(plain)), len(distinct(own)) == len(distinct(plain)), len(distinct(names)) == len(own), \
             (let found = winning_moves({expression}, {player}), true_ones = [names[i] for i in 1..len(own) if {loses}] in \
             len(found) == len(true_ones) and len(distinct([m for list in [found, true_ones] for m in list])) == len(found))]",
            options.join(", ")
        );
        assert_eq!(
            eval_in(calculator, &test),
            "[true, true, true, true]",
            "the moves of {expression} for {player}"
        );
    }
    assert_eq!(
        eval_in(calculator, expression),
        eval_in(calculator, &spelled_out(forms, canonical)),
        "{expression}"
    );
}

fn check_random(seed: u64, count: usize, variant: &str) {
    for name in NAMES.into_iter().chain(["turning_turtles"]) {
        let (mut rng, mut calculator, mut forms) =
            (Rng::with_seed(seed), calculator(), Forms::default());
        for _ in 0..count {
            let Sample {
                expression,
                rules,
                position,
            } = sample(&mut rng, name);
            let expression = variant
                .split_whitespace()
                .rev()
                .fold(expression, |inner, variant| format!("{variant}({inner})"));
            check(
                &mut calculator,
                &mut forms,
                &expression,
                &PlainRules::named(format!("{variant} {rules}").trim(), &[]),
                &position,
            );
        }
    }
}

#[test]
fn every_ruleset_agrees_with_its_plain_twin() {
    check_random(1, 40, "");
}

#[test]
fn variants_agree_with_their_plain_twins() {
    ["impartial", "all_small", "impartial all_small"]
        .into_iter()
        .for_each(|variant| check_random(2, 8, variant));
}

#[test]
#[ignore = "long"]
fn many_more_positions_agree_with_their_plain_twins() {
    check_random(3, 400, "");
    ["impartial", "all_small"]
        .into_iter()
        .for_each(|variant| check_random(4, 60, variant));
}

#[test]
fn variants_apply_to_rulesets_and_forms_but_not_to_values() {
    assert_prints(&[
        ("impartial(domineering)(3, 4) == cram(3, 4)", "true"),
        (
            "[impartial(form(\"{1|}\")), all_small(form(\"{1,0|2}\")), impartial(form(\"1/2\"))]",
            "[0, *, *2]",
        ),
        (
            "[swap_colours(push)(\".RL\"), swap_colours(impartial(push))]",
            "[-7/4, swap_colours(impartial(push))]",
        ),
        ("outcome(misere(domineering)(2, 1))", "R"),
    ]);
    for expression in [
        "impartial({1|0})",
        "all_small(1)",
        "all_small(push(\"L\") + push(\"R\"))",
        "impartial(hex(2))",
        "misere(misere(push)(\"L\"))",
    ] {
        assert_eq!(
            refusal(expression).kind(),
            upstar::ErrorKind::Input,
            "{expression}"
        );
    }
}

#[test]
fn closed_forms_reach_huge_positions() {
    assert_prints(&[
        (
            "outcome(wythoff(1618033988749894848, 2618033988749894848))",
            "P",
        ),
        (
            "winning_moves(wythoff(pow(2, 64) - 1, 1e18), left) == winning_moves(wythoff(pow(2, 64) - 1, 1e18), right)",
            "true",
        ),
        (
            "[outcome(fibonacci_nim(n)) for n in [7540113804746346429, 1e18]]",
            "[P, N]",
        ),
        (
            "winning_moves(moore_nim([1e18, 1e18, 1e18 + 1], 2), left)",
            "[take 1 from heap 3]",
        ),
        (
            "winning_moves(staircase_nim(1e18, 7, 1e18) + *5, left)",
            "[part 1: move 5 from step 2, part 2: move to 0]",
        ),
        (
            "[cutcake(3, 1e18), outcome(chomp(16, 16))]",
            "[499999999999999999, N]",
        ),
        (
            "outcome(partizan_subtraction([1, 3], [2, 3])(1e18)) == outcome(value(partizan_subtraction([1, 3], [2, 3])(100)))",
            "true",
        ),
        ("shove(repeat(\"L\", 10000))", "50005000"),
        (
            "hackenbush(join(\"B\", repeat(\"R\", 9999))) == 1/pow(2, 9999)",
            "true",
        ),
        (
            "[hackenbush(grid(70, 72)), hackenbush(cycle(10001)), hackenbush(path(10001))]",
            "[0, *, *10000]",
        ),
        (
            "hackenbush(join([join(n div 2, \"-\", n, \":B \") for n in 1..10000]))",
            "10000",
        ),
        (
            "[node_kayles(path(n)) == dawsons_chess(n) for n in [60, 120]]",
            "[true, true]",
        ),
    ]);
}

#[test]
fn formulas_agree_with_search_beyond_the_plain_twins() {
    let rules = crate::manual::root()
        .join("rules")
        .display()
        .to_string()
        .replace('\\', "/");
    for test in [
        format!("cutcake(a, b) == load(\"{rules}/cutcake.rules\")(a, b) for a in 1..18 for b in 1..18"),
        format!("wythoff(a, b) == load(\"{rules}/wythoff.rules\")(a, b) for a in 0..40 for b in [0, 7, 39, 70]"),
        "outcome(wythoff(a, b)) == outcome(value(wythoff(b, a) + *) + *) for a in 0..60 for b in 0..100".into(),
        "outcome(fibonacci_nim(n, last=k)) == outcome(value(fibonacci_nim(n, last=k))) for n in 0..100 for k in [1, 2, 4, 9]".into(),
        "maundy_cake(a, b) == game(options(maundy_cake(a, b), left), options(maundy_cake(a, b), right)) for a in 1..50 for b in 1..130".into(),
    ] {
        assert_eq!(eval(&format!("all([{test}])")), "true", "{test}");
    }
}

#[test]
fn graphs_are_read_as_edges_names_and_graph6() {
    let same = |texts: &[&str]| {
        texts.iter().for_each(|text| {
            assert_eq!(
                eval(&format!("snort(\"{text}\")")),
                eval(&format!("snort(\"{}\")", texts[0])),
                "{text}"
            )
        })
    };
    same(&[
        "0-1 1-2 2-3",
        "Ch",
        ">>graph6<<Ch",
        "path 4",
        "P4",
        "Path(4)",
        "7 - 8, 8–9; 9--30 8-7",
        "0-1-2-3",
        "grid 1x4",
    ]);
    same(&["petersen", "IheA@GUAo"]);
    same(&["K2,2", "cycle 4", "cube 2", "Cl"]);
    assert_prints(&[(
        "[snort(\"\"), snort(\"?\"), hackenbush(\"\"), hackenbush(\"b r|GG\")]",
        "[0, 0, 0, 1/2*2]",
    )]);
}

#[test]
fn dawsons_pawns_add_only_when_capture_is_optional() {
    assert_prints(&[
        (
            "[dawson_pawns(n, true) for n in 1..7]",
            "[*, *, *2, 0, *, *, *2]",
        ),
        ("[dawson_pawns(n) for n in 1..7]", "[*, 0, 0, 0, *, 0, 0]"),
        (
            "[value(dawson_pawns(rows, true) - sum([dawson_pawns(n, true) for n in rows])) for rows in [[3, 1], [3, 1, 1], [2, 2], [7, 1]]]",
            "[*2, 0, 0, *3]",
        ),
    ]);
}

#[test]
fn konane_openings() {
    let worth = |size| {
        eval(&format!(
            "[min([value(h) for h in options(g, right)]) for g in options(konane({size}), left)]"
        ))
    };
    assert_eq!(
        [worth("3, 3"), worth("3, 5"), worth("4, 4")],
        [
            "[0, 0, 0, 0, 0]",
            "[0, 0, 0, -1, -1, 0, 0, 0]",
            "[0, -1, 0, -1, -1, 0, -1, 0]"
        ]
    );
}

#[test]
fn partizan_outcome_periods_agree_with_values() {
    let (mut rng, mut calculator) = (Rng::with_seed(5), calculator());
    for _ in 0..60 {
        let [left, right] = [0; 2].map(|_| (1..8).filter(|_| rng.u8(..3) == 0).collect::<Vec<_>>());
        eval_in(
            &mut calculator,
            &format!("game = partizan_subtraction({left:?}, {right:?})"),
        );
        eval_in(
            &mut calculator,
            "holds(p, e) = all([outcome(misere(game(n))) == outcome(misere(game(n + p))) for n in e..70])",
        );
        let test = "let p = outcome_period(misere(game)), e = outcome_preperiod(misere(game)) in \
                    [holds(p, e), e == 0 or not holds(p, e - 1), not any([holds(q, e) for q in 1..p - 1]), all([outcome(game(n)) == outcome(value(game(n))) for n in 0..22])]";
        assert_eq!(
            eval_in(&mut calculator, test),
            "[true, true, true, true]",
            "{left:?} {right:?}"
        );
    }
}

#[test]
fn tables_and_reports() {
    let commands: [&[&str]; 12] = [
        &[
            "heap",
            "partizan_subtraction([1, 3], [2, 3])",
            "--up-to",
            "8",
        ],
        &["heap", "partizan_kayles", "--up-to", "3", "--json"],
        &["heap", "wythoff", "--up-to", "6"],
        &["heap", "cutcake", "--up-to", "2", "--csv", "-"],
        &["heap", "misere(domineering)", "--up-to", "3"],
        &["heap", "fibonacci_nim", "--up-to", "25"],
        &["heap", "clobber"],
        &["solve", "push(\"L.RL\") + konane(\"xo.o.\") - 5"],
        &["solve", "wythoff(1e18, 3e18)"],
        &[
            "solve",
            "snort(\"0-1 1-2 1-3\") + hackenbush(\"0-1:B 0-1:R 1-2\") + maundy_cake(2, 4)",
        ],
        &["solve", "y(\"x|..|.o.\")"],
        &["solve", "tic_tac_toe(\"x..|.o.|..x\")"],
    ];
    let report = |command: &&[&str]| {
        Some(upstar(command))
            .map(|(status, output, errors)| {
                format!("$ {}\n{output}{errors}[{status}]\n", command.join(" "))
            })
            .unwrap()
    };
    insta::assert_snapshot!(commands.iter().map(report).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_list_of_rulesets_has_examples_that_run() {
    std::env::set_current_dir(crate::manual::root()).unwrap();
    let entries: Vec<serde_json::Value> = upstar(&["rulesets", "--json"])
        .1
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(NAMES.iter().all(|name| {
        entries
            .iter()
            .any(|entry| name.starts_with(entry["name"].as_str().unwrap()))
    }));
    entries
        .iter()
        .for_each(|entry| assert_eq!(eval(entry["example"].as_str().unwrap()), entry["result"]));
}

#[test]
fn illegal_positions_are_refused() {
    let expressions = [
        "nogo(\"xo|o.\")",
        "chomp([2, 3])",
        "ski_jumps(\"L.r\")",
        "fission(\"x.o\")",
        "col(\"0-1 1-1\")",
        "col(\"0-1 x\")",
        "col(\"0>1\")",
        "col(\"0-1:B\")",
        "col(\"1:B 1:R\")",
        "col(\"0-1 0:B 1:B\")",
        "snort(\"0-1 0:B 1:R\")",
        "node_kayles(\"0-1 1:B\")",
        "col(\"pat 5\")",
        "col(\"Cx~\")",
        "col(path(300))",
        "col(complete(1e9))",
        "col(cycle(2))",
        "hackenbush(\"BRQ\")",
        "hackenbush(\"0-1:Q\")",
        "hackenbush(\"1-2\")",
        "token(\"0>1\", 5)",
        "wythoff(1e18, 5)",
        "maundy_cake(2, 1e7)",
        "partizan_kayles(1e18)",
        "dawson_pawns([1e18])",
        "dawson_pawns([2], 3)",
        "after(nim(2), left, \"take 3\")",
        "hex(3) + 1",
        "hex(3)",
        "hex(12)",
        "hex(\"x#|..\")",
        "y(\"x|...\")",
        "tic_tac_toe(\"xxx|ooo|...\")",
    ];
    insta::assert_snapshot!(
        expressions
            .map(|expression| upstar(&["eval", expression]))
            .map(|(status, _, errors)| format!("{errors}[{status}]\n"))
            .concat()
    );
}
