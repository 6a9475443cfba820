//! Rule files, held against the built-in rulesets and against a plain reader.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use upstar::{Calculator, ErrorKind, Limits};
use upstar_check::{Forms, Side};
use upstar_rules::file::RuleFile;

use crate::manual::root;
use crate::rulesets::{check, random_graph, sample};
use crate::support::{PlainRules, calculator, eval, eval_in, random_board, upstar};

pub fn load(path: &Path) -> String {
    format!("load({:?})", path.display().to_string())
}

pub fn shipped(name: &str) -> String {
    load(&root().join(format!("rules/{name}.rules")))
}

fn plain(text: &str) -> PlainRules {
    PlainRules::named(
        "file",
        &RuleFile::read(text, &[])
            .unwrap_or_else(|refusal| panic!("{text}\n{refusal:?}"))
            .plain_text,
    )
}

#[test]
fn shipped_files_equal_the_built_in_rulesets() {
    let (mut rng, mut calculator) = (Rng::with_seed(1), calculator());
    for name in [
        "amazons",
        "clobber",
        "col",
        "cutcake",
        "dawson_pawns compulsory",
        "domineering",
        "fibonacci_nim",
        "konane",
        "node_kayles",
        "toads_frogs",
        "wythoff",
    ] {
        for _ in 0..150 {
            let built_in = sample(&mut rng, name).expression;
            let (name, arguments) = built_in.split_once('(').unwrap();
            let from_file = format!(
                "{}({}",
                shipped(name),
                arguments.replace(", compulsory=true", "")
            );
            let facts = |g: &str| {
                format!(
                    "[{g}, outcome(misere({g})), len(moves({g}, left)), len(moves({g}, right))]"
                )
            };
            assert_eq!(
                eval_in(&mut calculator, &facts(&from_file)),
                eval_in(&mut calculator, &facts(&built_in)),
                "{built_in}"
            );
        }
    }
    for test in [
        format!(
            "nim_values({}, 60) == nim_values(grundy, 60)",
            shipped("grundy")
        ),
        format!(
            "nim_values({}, 60) == nim_values(subtraction(is_prime), 60)",
            shipped("take_a_prime")
        ),
        format!(
            "period({}(takes=[1, 3, 4])) == 7 and outcome({}(1e18, most=4)) == N",
            shipped("take_away"),
            shipped("last_loses")
        ),
        format!(
            "losing_heaps({}, 40) == [0, 1, 3, 7, 15, 31]",
            shipped("at_most_half")
        ),
        format!("{}(4, 5) == domineering(4, 5)", shipped("domineering")),
    ] {
        assert_eq!(eval(&test), "true", "{test}");
    }
}

#[test]
fn every_shipped_file_agrees_with_the_plain_reader() {
    let files: Vec<_> = fs::read_dir(root().join("rules"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(files.len() >= 12);
    for path in files {
        let (text, mut rng) = (
            fs::read_to_string(&path)
                .unwrap()
                .replace("ending misere", ""),
            Rng::with_seed(2),
        );
        (0..12).for_each(|_| assert!(check_file(&mut rng, &text), "{}", path.display()));
    }
}

/// Checks a random position, or that it is rightly refused for repeating. Says which it was.
fn check_file(rng: &mut Rng, text: &str) -> bool {
    let (file, rules) = (tempfile::NamedTempFile::new().unwrap(), plain(text));
    fs::write(&file, text).unwrap();
    let (arguments, position) = if text.contains("game heaps") {
        let (width, count) = (
            RuleFile::read(text, &[]).unwrap().heap_width().unwrap(),
            if text.contains("memory") || text.contains("compulsory") {
                2
            } else {
                1
            },
        );
        let heaps: Vec<String> = (0..width * count)
            .map(|_| rng.u64(..(12 / (width * count)) as u64).to_string())
            .collect();
        (
            heaps.join(", "),
            format!(
                "{}{}",
                if text.contains("memory") { "0 " } else { "" },
                heaps.join(" ")
            ),
        )
    } else {
        let rows = rng.usize(1..=3);
        let position = if text.contains("game graph") {
            random_graph(rng, 5, 8, &["", "", ":B", ":R"])
        } else {
            random_board(rng, rows, 7 / rows, "xxoo...#").to_string()
        };
        (format!("\"{position}\""), position)
    };
    let (expression, mut calculator) =
        (format!("{}({arguments})", load(file.path())), calculator());
    let repeats = can_repeat(&rules, &position, &mut Vec::new(), &mut Vec::new());
    // Under normal play a position that can repeat is loopy, and then it cannot be played under misère play.
    let refused = calculator
        .eval(&format!(
            "g = {}({expression})",
            if text.contains("ending misere") {
                ""
            } else {
                "misere"
            }
        ))
        .err()
        .map(|error| error.to_string());
    assert_eq!(
        refused
            .as_ref()
            .map(|message| message.contains("can repeat") || message.contains("a loopy game")),
        repeats.then_some(true),
        "{text}\n{arguments}: {refused:?}"
    );
    if !repeats {
        let checked = || {
            check(
                &mut calculator,
                &mut Forms::default(),
                &expression,
                &rules,
                &position,
            )
        };
        assert!(
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(checked)).is_ok(),
            "under these rules:\n{text}"
        );
    }
    !repeats
}

fn can_repeat(
    rules: &PlainRules,
    position: &String,
    line: &mut Vec<String>,
    done: &mut Vec<String>,
) -> bool {
    if line.contains(position) || done.contains(position) {
        return line.contains(position);
    }
    line.push(position.clone());
    let repeats = [Side::Left, Side::Right]
        .iter()
        .flat_map(|&side| rules.moves(position, side).concat())
        .any(|next| can_repeat(rules, &next, line, done));
    done.extend(line.pop());
    repeats
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn random_phase(rng: &mut Rng) -> String {
    let (count, mut before, mut after) = (rng.usize(1..=3), String::new(), String::new());
    for index in 0..count {
        let mark = if index > 0 {
            pick(rng, &["", "", "", "", "*", "+"])
        } else {
            ""
        };
        before += &(pick(rng, &["x", "x", "o", ".", ".", "?", "[xo]", "[.o]"]).to_owned() + mark);
        after += &(pick(rng, &["x", "o", ".", ".", "#", "#", "?"]).to_owned() + mark);
    }
    let [start, end] = [0; 2].map(|_| if rng.u8(..10) == 0 { "#" } else { "" });
    let way = pick(
        rng,
        &[
            "east",
            "south",
            "horizontally",
            "orthogonally",
            "orthogonally",
            "anywhere",
            "north or southeast",
            "diagonally",
        ],
    );
    format!(
        "\"{start}{before}{end}\" -> \"{start}{after}{end}\" going {way}{}",
        if count > 1 && rng.u8(..8) == 0 {
            " repeatedly"
        } else {
            ""
        }
    )
}

fn random_file(rng: &mut Rng) -> String {
    let kind = pick(rng, &["grid", "grid", "grid", "heaps", "graph"]);
    let (has_memory, has_mirror) = (kind == "heaps" && rng.bool(), kind != "heaps" && rng.bool());
    let mut text = format!(
        "upstar rules 1\nparameter k = 2\ngame {kind}\n{}",
        if has_memory { "memory m = 0\n" } else { "" }
    );
    for _ in 0..rng.usize(1..=3) {
        let body = match kind {
            "grid" => {
                random_phase(rng)
                    + &if rng.u8(..6) == 0 {
                        format!(" then {}", random_phase(rng))
                    } else {
                        String::new()
                    }
            }
            "graph" => {
                let deed = pick(
                    rng,
                    &[
                        "colour blue",
                        "colour red",
                        "delete vertex",
                        "delete vertex and neighbours",
                        "delete edge",
                        "delete edge and ends",
                    ],
                );
                let test = pick(
                    rng,
                    &[
                        "",
                        " if blue_neighbours == 0",
                        " if is_red or neighbours > 1",
                        " if not is_plain and red_neighbours <= plain_neighbours",
                    ],
                );
                format!(
                    "{deed}{}",
                    if deed.contains("edge") && rng.bool() {
                        " if other_is_blue or neighbours < other_neighbours"
                    } else {
                        test
                    }
                )
            }
            _ => format!(
                "{} for t in {} {}{}",
                pick(
                    rng,
                    &[
                        "take t",
                        "take 2 * t - 1",
                        "leave n div (t + 1)",
                        "leave t, n - t - 1",
                        "leave nothing",
                        "take min(t, n mod 3 + 1)"
                    ]
                ),
                pick(rng, &["1..k", "[1, 3]", "1..n", "k..n - 1"]),
                pick(
                    rng,
                    &[
                        "",
                        "if n > 0",
                        "if is_prime(n + t) and not n == 0",
                        "if t not in [2, k + 1] and -n xor 1 < t * -1 + 2"
                    ]
                ),
                if has_memory {
                    pick(
                        rng,
                        &[
                            " if t != m remember m = t",
                            " remember m = (m + t) mod 2",
                            "",
                        ],
                    )
                } else {
                    ""
                }
            ),
        };
        let owner = pick(
            rng,
            &["left ", "left ", "", "right "][..if has_mirror { 3 } else { 4 }],
        );
        text += &format!(
            "{}{owner}move {body}\n",
            if rng.u8(..6) == 0 { "compulsory " } else { "" }
        );
    }
    let mirrors = [
        "with colours swapped",
        "transposed",
        "with colours swapped, mirrored",
        "upside down and transposed, with colours swapped",
    ];
    text + &if has_mirror {
        format!(
            "right is left {}\n",
            pick(rng, &mirrors[..if kind == "grid" { 4 } else { 1 }])
        )
    } else {
        String::new()
    }
}

fn check_random_files(seed: u64, count: usize) {
    let mut rng = Rng::with_seed(seed);
    let sound = (0..count)
        .filter(|_| Some(random_file(&mut rng)).is_some_and(|text| check_file(&mut rng, &text)))
        .count();
    assert!((count / 3..count).contains(&sound), "{sound}");
}

/// The plain reader derives nothing, so this tests the splitting, the symmetries and the proof that play ends.
#[test]
fn random_rule_files_agree_with_the_plain_reader() {
    check_random_files(3, 700);
}

#[test]
#[ignore = "long"]
fn many_more_rule_files_agree_with_the_plain_reader() {
    check_random_files(4, 8000);
}

#[test]
fn shared_memory_means_that_heaps_do_not_add() {
    let game = shipped("no_repeat");
    assert_eq!(
        eval(&format!("[{game}(1, 1), {game}(1) + {game}(1)]")),
        "[*, 0]"
    );
}

#[test]
fn a_file_reads_however_it_was_typed_or_saved() {
    let text = "\u{feff}# Mine\r\n\r\nUpstar  Rules 1\r\nName: José's “game” # 2\r\nGAME Grid\r\n\tLeft Move “X O” → ‘. x’ going Orthogonally # take\r\nright is left with colors swapped";
    let folder = tempfile::tempdir().unwrap();
    let old_mac = text.replace("\r\n", "\r");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide, old_mac.as_bytes()] {
        fs::write(folder.path().join("mine.rules"), bytes).unwrap();
        // A script finds a rule file beside itself.
        fs::write(
            folder.path().join("script"),
            "load(\"mine.rules\")(\"xxo\")",
        )
        .unwrap();
        assert_eq!(
            upstar(&["run", folder.path().join("script").to_str().unwrap()]).1,
            "^\n"
        );
    }
    let mut guarded = Calculator::with_limits(Limits::default().without_files());
    assert_eq!(
        guarded.eval(&shipped("clobber")).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn the_frozen_files_of_version_1_still_mean_the_same() {
    let frozen = |kind| {
        load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{kind}-v1.rules")))
    };
    let values = [
        ("heaps", "3, 2, 1, 2"),
        ("grid", "\"t.f.|.ff.|t..t\""),
        ("graph", "\"0-1 1-2 2-3 1-3 3-4 0:R\""),
    ];
    insta::assert_snapshot!(
        values
            .map(|(kind, position)| eval(&format!(
                "let g = {}({position}) in [outcome(g), moves(g, left), moves(g, right)]",
                frozen(kind)
            )))
            .join("\n")
    );
}

#[test]
fn errors_point_at_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let heaps = |moves: &str| (format!("upstar rules 1\ngame heaps\n{moves}"), "(6)");
    let grid = |moves: &str| (format!("upstar rules 1\ngame grid\n{moves}"), "(\"x..o\")");
    let files = [
        (String::new(), ""),
        ("game heaps".into(), ""),
        ("upstar rules 2".into(), ""),
        ("upstar rules 1\nmove take 1".into(), ""),
        ("upstar rules 1\ngame chess".into(), ""),
        heaps(""),
        heaps("mvoe take 1"),
        heaps("move take t"),
        heaps("move take t for t in 1..n / 2"),
        heaps("move take t for t in 1..3 if t"),
        heaps("move take 1 if is_prim(n)"),
        heaps("move take 1, 2"),
        heaps("move take 1 2"),
        heaps("move take 1 remember n = 1"),
        heaps("move take n for n in 1..2"),
        heaps("parameter k = n"),
        heaps("move take 6 div (n - 2)\nmove take 1"),
        heaps("move leave n div 2\nending misere"),
        heaps("move take 1\nmove leave n + 1 if n == 2\nending misere"),
        heaps("move take t for t in 1..pow(9, 9) if t > n"),
        heaps("move leave n + 1"),
        heaps(&format!(
            "move take {}1{}",
            "(".repeat(5000),
            ")".repeat(5000)
        )),
        (heaps("move take 1").0, "(6, most=2)"),
        grid("move xo -> .x"),
        grid("move \"xo\" -> \".\" going east"),
        grid("move \"xq\" -> \".x\" going east"),
        grid("move \"xo\" -> \".x\""),
        grid("move \"x#o\" -> \".#x\" going east"),
        grid("move \"xo\" -> \".x going east"),
        grid("move \"x.\" -> \".x\" going horizontally\nending misere"),
        grid("right move \"o\" -> \".\"\nright is left mirrored"),
        grid("memory m = 0"),
    ];
    let report = |(text, arguments): &(String, &str)| {
        fs::write(folder.path().join("my.rules"), text).unwrap();
        let output = crate::support::binary(&["eval", &format!("load(\"my.rules\"){arguments}")])
            .current_dir(&folder)
            .output()
            .unwrap();
        format!(
            "{}[{}]\n",
            String::from_utf8(output.stderr).unwrap(),
            output.status.code().unwrap()
        )
    };
    insta::assert_snapshot!(files.iter().map(report).collect::<String>());
}
