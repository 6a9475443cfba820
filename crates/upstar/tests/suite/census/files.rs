//! Resuming, sharing out, and what is left alone.

use std::time::Duration;

use rusqlite::Connection;

use super::folder::Censuses;

#[test]
fn threads_shards_and_larger_caps_give_one_result() {
    for (ruleset, family, small, large) in [
        ("toads_frogs", "--max-size", 5, 7),
        ("clobber", "--board 3x3 --sample", 10, 31),
        ("kayles", "--max-size", 300, 700),
        ("misere(clobber)", "--max-size", 4, 6),
        ("backsliding", "--max-size", 1, 5),
        ("hex", "--board 3x3 --sample", 10, 31),
        ("top_entails", "--max-size", 300, 700),
        ("dots_and_boxes", "--max-size", 1, 3),
    ] {
        let folder = Censuses::new();
        let sweep = |name: &str, cap: u64, flags: &str| {
            folder.sweep(
                name,
                ruleset,
                &format!("{family} {cap} --positions {flags}"),
            );
        };
        sweep("one", large, "--threads 1");

        for cap in [small, large, small, large] {
            sweep("grown", cap, "--threads 3");
        }
        assert_eq!(
            folder.contents("grown"),
            folder.contents("one"),
            "{ruleset}"
        );

        for shard in 1..=3 {
            sweep(&shard.to_string(), large, &format!("--shard {shard}/3"));
        }
        for (shards, is_complete) in [("3 --partial", false), ("1 2", true), ("1 2 3", true)] {
            assert_eq!(folder.run(&format!("merge --db merged {shards}")).status, 0);
            let summary = folder.json("query merged");
            assert_eq!(summary["rows"][0]["complete"], is_complete);
        }
        assert_eq!(
            folder.contents("merged"),
            folder.contents("one"),
            "{ruleset}"
        );
        folder.assert_refused("merge --db part 1 3", "missing: 2/3");
    }
}

#[test]
fn a_sweep_that_is_killed_or_limited_resumes() {
    let folder = Censuses::new();
    let flags = "--board 3x7 --threads 2";
    folder.sweep("whole", "domineering", flags);
    for round in 0..8 {
        let line = "census domineering --db killed --board 3x7 --time-limit 0.06";
        let mut child = folder.command(line).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(25 * round));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    for name in ["killed", "small"] {
        folder.sweep(name, "domineering", &format!("{flags} --memory-limit 12M"));
        assert_eq!(folder.contents(name), folder.contents("whole"));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing() {
    // The second sweep also raises the file to version 2.
    for ruleset in ["push", "misere(push)"] {
        let folder = Censuses::new();
        folder.sweep("whole", ruleset, "--max-size 8 --positions");
        for name in ["whole", "full"] {
            folder.sweep(name, "push", "--max-size 4 --positions");
        }
        let line = format!("census {ruleset} --max-size 8 --positions --db full");
        let run = folder.run_after("trap '' XFSZ; ulimit -f 300", &line);
        assert_eq!(run.status, 3, "{run:?}");
        assert!(run.errors.contains("disk is full"), "{run:?}");
        assert_eq!(folder.run(&line).status, 0);
        assert_eq!(folder.contents("full"), folder.contents("whole"));
    }
}

#[test]
fn other_files_are_left_alone() {
    let folder = Censuses::new();
    let execute = |name, sql| {
        let connection = Connection::open(folder.path(name)).unwrap();
        connection.execute_batch(sql).unwrap();
    };
    folder.write("text", "my thesis");
    execute("sqlite", "CREATE TABLE mine (x)");
    folder.sweep("newer", "push", "--max-size 1");
    execute("newer", "PRAGMA user_version = 99");
    for name in ["text", "sqlite", "newer"] {
        let before = folder.bytes(name);
        assert_eq!(folder.try_sweep(name, "push", "--max-size 2").status, 2);
        assert_eq!(folder.bytes(name), before);
    }
}

#[test]
fn a_rule_file_that_has_changed_is_refused() {
    let takes = |amounts| format!("game heaps\nmove take t for t in {amounts}\n");
    let misere = |amounts| takes(amounts) + "ending misere\n";
    let slides = |way| format!("game grid\npieces x o\nmove \"x.\" -> \".x\" going {way}\n");
    for (before, after) in [
        (takes("1..2"), takes("1..3")),
        (takes("1..2"), misere("1..2")),
        (misere("1..2"), takes("1..2")),
        (misere("1..2"), misere("1..3")),
        (slides("horizontally"), slides("east")),
    ] {
        let folder = Censuses::new();
        folder.write("my.rules", format!("upstar rules 1\n{before}"));
        folder.sweep("mine", "my.rules", "--max-size 3");
        folder.sweep("mine", "my.rules", "--max-size 4");
        folder.write("my.rules", format!("upstar rules 1\n{after}"));
        folder.assert_refused("census my.rules --db mine --max-size 5", "with other rules");
    }
}

#[test]
fn a_refused_sweep_leaves_no_file() {
    let folder = Censuses::new();
    for (ruleset, flags, status) in [
        ("domineering", "--board 8x8", 3),
        ("dots_and_boxes", "--board 5x5", 3),
        ("col", "--board 2x2", 2),
        ("y", "--board 2x2", 2),
        ("dots_and_boxes", "--shapes 2", 2),
        ("push", "--max-size 2 --letters q", 2),
        ("nim(3)", "--max-size 2", 2),
        ("outcome(hex(p))", "--max-size 2", 2),
    ] {
        let run = folder.try_sweep("never", ruleset, flags);
        assert_eq!(run.status, status, "{ruleset}");
    }
    assert!(!folder.path("never").exists());
}
