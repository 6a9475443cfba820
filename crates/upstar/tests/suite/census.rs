//! Sweeps, their files, and the questions about them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::Value as Json;
use tempfile::TempDir;

use crate::rule_files::shipped;
use crate::support::{binary, calculator, eval, eval_in, upstar};

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn try_sweep(&self, name: &str, ruleset: &str, flags: &str) -> (i32, String, String) {
        upstar(
            &[
                vec!["census", ruleset, "--db", &self.path(name)],
                flags.split_whitespace().collect(),
            ]
            .concat(),
        )
    }

    #[track_caller]
    fn sweep(&self, name: &str, ruleset: &str, flags: &str) -> String {
        let (status, output, errors) = self.try_sweep(name, ruleset, flags);
        assert_eq!(status, 0, "{ruleset} {flags}: {errors}");
        output
    }

    fn rows(&self, name: &str, query: &str) -> Vec<Vec<String>> {
        rows(Path::new(&self.path(name)), query)
    }

    /// All that a user can see.
    fn contents(&self, name: &str) -> Vec<Vec<Vec<String>>> {
        ["values", "counts", "positions"]
            .map(|view| {
                self.rows(
                    name,
                    &format!("SELECT * FROM census_{view} ORDER BY 1, 2, 3"),
                )
            })
            .into()
    }

    fn merge(&self, name: &str, shards: &[&str]) -> (i32, String) {
        let paths: Vec<String> = shards
            .iter()
            .map(|shard| {
                if shard.starts_with('-') {
                    shard.to_string()
                } else {
                    self.path(shard)
                }
            })
            .collect();
        let (status, _, errors) = upstar(
            &[
                vec!["merge", "--db", &self.path(name)],
                paths.iter().map(String::as_str).collect(),
            ]
            .concat(),
        );
        (status, errors)
    }
}

fn rows(file: &Path, query: &str) -> Vec<Vec<String>> {
    let connection = Connection::open(file).unwrap();
    let mut statement = connection.prepare(query).unwrap();
    let count = statement.column_count();
    let cell = |row: &rusqlite::Row, index| {
        row.get(index)
            .or_else(|_| row.get::<_, f64>(index).map(|number| number.to_string()))
    };
    statement
        .query_map([], |row| (0..count).map(|index| cell(row, index)).collect())
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn json(arguments: &[&str]) -> Json {
    let (status, output, errors) = upstar(&[arguments, &["--json"]].concat());
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn every_stored_position_has_the_calculators_value() {
    let (folder, mut calculator, file) = (Folder::new(), calculator(), shipped("clobber"));
    let sweeps = [
        ("domineering", "--board 3x3"),
        ("domineering", "--board 9x1"),
        ("swap_colours(domineering)", "--board 2x4"),
        ("cram", "--shapes 6"),
        ("clobber", "--board 2x3 --letters xo.#"),
        ("clobber", "--board 10x2 --sample 40 --letters xo.."),
        ("amazons", "--board 2x2 --letters xo.#"),
        ("konane", "--max-size 5"),
        ("nogo", "--board 2x3"),
        ("fission", "--board 3x3"),
        ("toads_frogs", "--max-size 5 --letters tf.#"),
        ("elephants", "--board 2x3"),
        ("chomp", "--board 2x3"),
        ("ski_jumps", "--board 2x2"),
        ("ruler", "--max-size 5"),
        ("impartial(clobber)", "--max-size 4"),
        (&file, "--board 2x3"),
        ("snort", "--max-size 4"),
        ("node_kayles", "--trees 5"),
        ("hackenbush", "--trees 3 --letters BRG"),
        ("kayles", "--max-size 300"),
        ("wythoff", "--max-size 9"),
    ];
    for (index, (ruleset, flags)) in sweeps.into_iter().enumerate() {
        let name = index.to_string();
        folder.sweep(&name, ruleset, &format!("{flags} --positions"));
        let (positions, mut tally) = (
            folder.rows(&name, "SELECT position, value, size FROM census_positions"),
            BTreeMap::new(),
        );
        assert!(positions.len() >= 9, "{ruleset}");
        for row in &positions {
            let argument = if ["kayles", "wythoff"].contains(&ruleset) {
                row[0].clone()
            } else {
                format!("{:?}", row[0])
            };
            assert_eq!(
                eval_in(&mut calculator, &format!("{ruleset}({argument})")),
                row[1],
                "{ruleset}({argument})"
            );
            let (least, count) = tally
                .entry(row[1].clone())
                .or_insert(((u64::MAX, String::new()), 0));
            (*least, *count) = (
                least.clone().min((row[2].parse().unwrap(), row[0].clone())),
                *count + 1,
            );
        }
        let expected: Vec<Vec<String>> = tally
            .into_iter()
            .map(|(value, ((size, example), count))| {
                vec![value, size.to_string(), example, count.to_string()]
            })
            .collect();
        assert_eq!(
            folder.rows(
                &name,
                "SELECT value, least_size, example, positions FROM census_values ORDER BY value"
            ),
            expected,
            "{ruleset}"
        );
    }
}

#[test]
fn the_facts_of_each_value_are_the_calculators() {
    let (folder, mut calculator) = (Folder::new(), calculator());
    assert!(
        folder
            .sweep("a", "domineering", "--board 4x4")
            .contains("65,536 positions, 717 values, hottest 7/4")
    );
    for row in folder.rows(
        "a",
        "SELECT value, birthday, width, outcome, mean, temperature FROM census_values",
    ) {
        let facts = format!(
            "let G = {} in [birthday(G), len(left_options(G)) + len(right_options(G)), outcome(G), mean(G), temperature(G)]",
            row[0]
        );
        assert_eq!(
            eval_in(&mut calculator, &facts),
            format!("[{}]", row[1..].join(", "))
        );
    }
}

#[test]
fn shapes_and_trees_are_counted_rightly() {
    let folder = Folder::new();
    folder.sweep("a", "cram", "--shapes 8");
    folder.sweep("a", "hackenbush", "--trees 8");
    let counts = |ruleset: &str| {
        folder
            .rows(
                "a",
                &format!(
                    "SELECT SUM(positions) FROM census_counts WHERE ruleset = '{ruleset}' GROUP BY size"
                ),
            )
            .concat()
            .join(" ")
    };
    // OEIS A001168 and A000081.
    assert_eq!(
        (counts("cram"), counts("hackenbush")),
        (
            "1 2 6 19 63 216 760 2725".into(),
            "1 2 4 9 20 48 115 286".into()
        )
    );
}

#[test]
fn threads_shards_and_larger_caps_give_one_result() {
    let folder = Folder::new();
    for (ruleset, small, large) in [
        ("toads_frogs", "--max-size 5", "--max-size 7"),
        (
            "clobber",
            "--board 3x3 --sample 10",
            "--board 3x3 --sample 31",
        ),
        ("kayles", "--max-size 300", "--max-size 700"),
    ] {
        let name = |suffix: &str| format!("{ruleset}-{suffix}");
        folder.sweep(
            &name("one"),
            ruleset,
            &format!("{large} --positions --threads 1"),
        );
        [small, large, small, large].into_iter().for_each(|flags| {
            drop(folder.sweep(
                &name("grown"),
                ruleset,
                &format!("{flags} --positions --threads 3"),
            ))
        });
        (1..=3).for_each(|shard| {
            drop(folder.sweep(
                &name(&shard.to_string()),
                ruleset,
                &format!("{large} --positions --shard {shard}/3"),
            ))
        });
        assert_eq!(
            folder.merge(&name("merged"), &[&name("3"), "--partial"]).0,
            0
        );
        assert_eq!(
            json(&["query", &folder.path(&name("merged"))])["rows"][0]["complete"],
            false
        );
        assert_eq!(
            folder.merge(&name("merged"), &[&name("1"), &name("2")]).0,
            0
        );
        assert_eq!(
            folder
                .merge(&name("merged"), &[&name("1"), &name("2"), &name("3")])
                .0,
            0
        );
        assert_eq!(
            json(&["query", &folder.path(&name("merged"))])["rows"][0]["complete"],
            true
        );
        assert_eq!(
            folder.contents(&name("grown")),
            folder.contents(&name("one"))
        );
        assert_eq!(
            folder.contents(&name("merged")),
            folder.contents(&name("one"))
        );
    }
}

#[test]
fn a_merge_refuses_what_does_not_belong() {
    let folder = Folder::new();
    for (name, ruleset, flags) in [
        ("1", "push", "--max-size 4 --shard 1/4"),
        ("3", "push", "--max-size 4 --shard 3/4"),
        ("cap", "push", "--max-size 5 --shard 2/4"),
        ("split", "push", "--max-size 4 --shard 2/3"),
        ("other", "shove", "--max-size 4 --shard 2/4"),
    ] {
        folder.sweep(name, ruleset, flags);
    }
    for (shards, cause) in [
        (["1", "3"], "missing: 2/4, 4/4"),
        (["1", "1"], "both have shard 1/4"),
        (["1", "cap"], "do not belong"),
        (["1", "split"], "do not belong"),
        (["1", "other"], "do not belong"),
    ] {
        let (status, errors) = folder.merge("all", &shards);
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
    assert!(!Path::new(&folder.path("all")).exists());
}

#[test]
fn a_sweep_that_is_killed_or_limited_resumes() {
    let (folder, flags) = (Folder::new(), "--board 3x7 --threads 2");
    folder.sweep("whole", "domineering", flags);
    for round in 0..8 {
        let mut child = binary(&[
            "census",
            "domineering",
            "--db",
            &folder.path("killed"),
            "--board",
            "3x7",
            "--time-limit",
            "0.06",
        ])
        .spawn()
        .unwrap();
        std::thread::sleep(Duration::from_millis(25 * round));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    for name in ["killed", "small"] {
        folder.sweep(name, "domineering", &format!("{flags} --memory-limit 12M"));
        assert_eq!(folder.contents(name), folder.contents("whole"));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    let folder = Folder::new();
    folder.sweep("whole", "push", "--max-size 8 --positions");
    folder.sweep("full", "push", "--max-size 4 --positions");
    let command = format!(
        "trap '' XFSZ; ulimit -f 300; exec {} census push --max-size 8 --positions --db {}",
        env!("CARGO_BIN_EXE_upstar"),
        folder.path("full")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &command])
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(3)
            && String::from_utf8_lossy(&output.stderr).contains("disk is full"),
        "{output:?}"
    );
    folder.sweep("full", "push", "--max-size 8 --positions");
    assert_eq!(folder.contents("full"), folder.contents("whole"));
}

#[test]
fn other_files_and_other_rules_are_left_alone() {
    let folder = Folder::new();
    fs::write(folder.path("text"), "my thesis").unwrap();
    Connection::open(folder.path("sqlite"))
        .unwrap()
        .execute_batch("CREATE TABLE mine (x)")
        .unwrap();
    folder.sweep("newer", "push", "--max-size 1");
    Connection::open(folder.path("newer"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    for name in ["text", "sqlite", "newer"] {
        let before = fs::read(folder.path(name)).unwrap();
        assert_eq!(folder.try_sweep(name, "push", "--max-size 2").0, 2);
        assert_eq!(fs::read(folder.path(name)).unwrap(), before);
    }
    let rules = |takes: &str| {
        fs::write(
            folder.path("my.rules"),
            format!("upstar rules 1\ngame heaps\nmove take t for t in {takes}\n"),
        )
        .unwrap()
    };
    rules("1..2");
    folder.sweep("mine", &folder.path("my.rules"), "--max-size 9");
    rules("1..3");
    assert!(
        folder
            .try_sweep("mine", &folder.path("my.rules"), "--max-size 19")
            .2
            .contains("with other rules")
    );
    for (ruleset, flags, status) in [
        ("domineering", "--board 8x8", 3),
        ("misere(nim)", "--max-size 3", 2),
        ("hex", "--board 2x2", 2),
        ("col", "--board 2x2", 2),
        ("push", "--max-size 2 --letters q", 2),
        ("nim(3)", "--max-size 2", 2),
    ] {
        assert_eq!(
            folder.try_sweep("never", ruleset, flags).0,
            status,
            "{ruleset}"
        );
    }
    assert!(
        folder
            .try_sweep("never", "misere(nim)", "--max-size 3")
            .2
            .contains("under normal play")
    );
    assert!(!Path::new(&folder.path("never")).exists());
}

#[test]
fn lists_are_read_as_people_save_them() {
    let folder = Folder::new();
    let lists = [
        ("a.txt", "\u{feff}# my boards\r\nXO\r\n\r\n#.|xo\r\n"),
        (
            "b.csv",
            "My boards\n\nname;Board\n\"a;b\";xo\nc;\"#.\nxo\"\n;\n",
        ),
        ("c.csv", "xo,first\n#.|xo,second"),
    ];
    for (name, text) in lists {
        fs::write(folder.path(name), text).unwrap();
        assert!(
            folder
                .sweep(
                    &format!("{name}.db"),
                    "clobber",
                    &format!("--list {}", folder.path(name))
                )
                .contains("2 positions, 1 values"),
            "{name}"
        );
    }
    fs::write(folder.path("g.g6"), ">>graph6<<Bw\nCh\n").unwrap();
    folder.sweep(
        "g",
        "node_kayles",
        &format!("--list {}", folder.path("g.g6")),
    );
    assert_eq!(
        folder.rows(
            "g",
            "SELECT value, least_size FROM census_values ORDER BY 2"
        ),
        [["*", "3"], ["0", "4"]]
    );
    fs::write(folder.path("bad"), "xo\nxq\n").unwrap();
    assert!(
        folder
            .try_sweep("h", "clobber", &format!("--list {}", folder.path("bad")))
            .2
            .contains("line 2")
    );
}

#[test]
fn questions_are_answered_in_every_format() {
    let folder = Folder::new();
    let file = &folder.path("a");
    folder.sweep("a", "clobber", "--max-size 5");
    folder.sweep("a", "toads_frogs", "--max-size 5 --name =1+1<b>");
    let cheapest = json(&["query", file, "cheapest", "{0|*}"]);
    assert_eq!(
        (
            &cheapest["rows"][0]["ruleset"],
            &cheapest["rows"][0]["least_size"]
        ),
        (&"clobber".into(), &3.into())
    );
    assert_eq!(
        json(&["query", file, "cheapest", "-1/2"])["rows"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    let hottest = &json(&["query", file, "hottest"])["rows"][0];
    assert_eq!(
        eval(&format!("temperature(toads_frogs({}))", hottest["example"])),
        hottest["temperature"]
    );
    assert!(
        upstar(&["query", file, "values", "--csv"])
            .1
            .contains("\n'=1+1<b>,")
    );
    assert_eq!(
        json(&["query", file, "caps"])["rows"]
            .as_array()
            .unwrap()
            .len(),
        5 * 2 * 3
    );
    let report = upstar(&["query", file, "report"]).1;
    assert!(
        report.matches("<svg").count() == 2
            && report.contains("&lt;b&gt;")
            && !report.contains("<b>")
    );
    assert_eq!(upstar(&["query", file, "report", "-o", file]).0, 2);
}

#[test]
fn the_frozen_census_still_opens_and_extends() {
    let folder = Folder::new();
    fs::copy(
        format!(
            "{}/tests/formats/census-v1.sqlite",
            env!("CARGO_MANIFEST_DIR")
        ),
        folder.path("old"),
    )
    .unwrap();
    insta::assert_snapshot!(upstar(&["query", &folder.path("old"), "summary"]).1);
    for name in ["old", "new"] {
        folder.sweep(name, "toads_frogs", "--max-size 7 --positions");
        folder.sweep(name, "domineering", "--board 4x4 --sample 20 --seed 5");
        folder.sweep(name, "cram", "--shapes 6");
        folder.sweep(name, "hackenbush", "--trees 5");
    }
    assert_eq!(folder.contents("old"), folder.contents("new"));
}

#[test]
fn cuts_conjectures_and_searches() {
    let gaps = json(&["cuts", "clobber", "--max-size", "6"]);
    assert!(gaps["cuts"].as_u64() > Some(100) && gaps["failures"] == 0 && gaps["crossed"] == 0);
    let middle = json(&["cuts", "domineering", "--board", "2x4", "--at", "column 2"]);
    assert!(
        middle["failures"].as_u64() > Some(0)
            && middle["crossed"].as_u64() >= middle["failures"].as_u64()
    );
    for row in middle["rows"].as_array().unwrap() {
        let parts = row["parts"]
            .as_str()
            .unwrap()
            .replace(" + ", "\") - domineering(\"");
        assert_eq!(
            eval(&format!(
                "domineering({}) - domineering(\"{parts}\")",
                row["position"]
            )),
            row["correction"]
        );
    }
    assert_eq!(
        json(&["conjecture", "clobber", "is_nimber(G)", "--max-size", "9"])["rows"][0]["position"],
        "oox"
    );
    assert_eq!(
        json(&[
            "conjecture",
            "domineering",
            "temperature(G) < 1",
            "--board",
            "3x3"
        ])["rows"][0]["size"],
        4
    );
    assert_eq!(
        json(&[
            "conjecture",
            "kayles",
            "n == 0 or G != 0",
            "--max-size",
            "500"
        ])["holds"],
        true
    );
    let search = [
        "maximise",
        "domineering",
        "temperature(G)",
        "--board",
        "4x4",
        "--seed",
        "3",
    ];
    assert_eq!(json(&search), json(&search));
    assert_eq!(json(&search)["rows"][0]["score"], "7/4");
}

#[test]
fn all_four_by_five_boards() {
    assert!(
        Folder::new()
            .sweep("a", "domineering", "--board 4x5")
            .contains("5,891 values, hottest 7/4")
    );
}

#[test]
#[ignore = "long"]
fn all_five_by_five_boards() {
    assert!(
        Folder::new()
            .sweep("a", "domineering", "--board 5x5 --memory-limit 1G")
            .contains("107,584 values")
    );
}
