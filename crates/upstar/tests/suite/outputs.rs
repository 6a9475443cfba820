//! No output destroys anything, and a table that is cut short keeps what it has.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::folder::{Folder, Run};
use crate::manual::root;

/// Each way to write a file. `OUT` is its name, without the ending that follows.
const WRITERS: [&str; 13] = [
    "heap kayles --up-to 900 --csv OUT.csv",
    "heap kayles --up-to 900 --b-file OUT.txt",
    "heap wythoff --csv OUT.csv",
    "heap kayles -o OUT.svg",
    "draw domineering(2,3) -o OUT.png",
    "prove outcome(domineering(4,4)) -o OUT.txt",
    "explain nim(3) -o OUT.html",
    "strategy nim mirror --up-to 3 -o OUT.html",
    "worksheet forms -o OUT.html",
    "lesson lesson.json -o OUT.html",
    "query census.db report -o OUT.html",
    "query census.db growth -o OUT.svg",
    "go game.sgf -o OUT.html",
];

const STORED_WORK: [(&str, &str); 4] = [
    ("census.db", "a census"),
    ("lesson.json", "a lesson record"),
    ("run.checkpoint", "a checkpoint"),
    ("my.rules", "a rule file"),
];

fn workplace() -> Folder {
    let folder = Folder::new();
    for (sample, name) in [
        ("crates/upstar/tests/formats/census-v1.sqlite", "census.db"),
        ("crates/upstar/tests/formats/lesson-v1.json", "lesson.json"),
        (
            "crates/upstar/tests/formats/officers-v1.checkpoint",
            "run.checkpoint",
        ),
        ("examples/corridors.sgf", "game.sgf"),
    ] {
        folder.write(name, fs::read(root().join(sample)).unwrap());
    }
    folder.write(
        "my.rules",
        "\u{feff}# Mine\r\nUpstar Rules 1\r\ngame heaps\r\nmove take t for t in [1, 2]\r\n",
    );
    folder
}

fn output_of(writer: &str) -> &str {
    writer.rsplit(' ').next().unwrap()
}

#[test]
fn no_output_replaces_stored_work_under_any_name() {
    let folder = workplace();
    for writer in WRITERS {
        for (stored, kind) in STORED_WORK {
            folder.write(output_of(writer), folder.bytes(stored));
            let run = folder.run(writer);
            assert!(
                run.status == 2 && run.errors.contains(kind),
                "{writer}: {}",
                run.errors
            );
            assert!(
                folder.bytes(output_of(writer)) == folder.bytes(stored),
                "{writer}"
            );
        }
    }
    assert_eq!(folder.run("heap my.rules --csv my.rules").status, 2);
    let twice = folder.run("heap kayles --checkpoint new --csv ./new");
    assert_eq!(twice.status, 2);
}

#[test]
fn no_output_replaces_an_input_by_any_link() {
    let folder = workplace();
    let record = folder.bytes("game.sgf");
    fs::hard_link(folder.path("game.sgf"), folder.path("hard.sgf")).unwrap();
    symlink("game.sgf", folder.path("soft.sgf")).unwrap();
    for line in [
        "go game.sgf -o game.sgf",
        "go game.sgf -o hard.sgf",
        "go soft.sgf -o game.sgf",
        "go - -o soft.sgf",
    ] {
        let input = fs::File::open(folder.path("game.sgf")).unwrap();
        let run = Run::of(folder.command(line).stdin(input));
        assert_eq!(run.status, 2, "{line}");
        assert_eq!(folder.bytes("game.sgf"), record);
    }
}

#[test]
fn a_full_disk_leaves_the_earlier_file_whole() {
    let folder = workplace();
    for writer in WRITERS {
        folder.write(output_of(writer), "earlier");
        let before = folder.names();
        // A limit on the size of files stands in for the disk.
        let run = folder.run_after("trap '' XFSZ; ulimit -f 1", writer);
        assert!(
            run.status == 3 && run.errors.contains("cannot write OUT"),
            "{writer}: {}",
            run.errors
        );
        assert_eq!(folder.text(output_of(writer)), "earlier");
        assert_eq!(folder.names(), before);
        assert_eq!(folder.run(writer).status, 0);
        assert!(folder.bytes(output_of(writer)).len() > 512, "{writer}");
    }
}

#[test]
fn links_permissions_and_devices_stay_as_they_are() {
    let folder = Folder::new();
    folder.write("private.csv", "earlier");
    let private = folder.path("private.csv");
    fs::set_permissions(&private, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private.csv", folder.path("link.csv")).unwrap();
    assert_eq!(folder.run("heap nim --up-to 1 --csv link.csv").status, 0);
    assert_eq!(
        folder.text("private.csv"),
        "heap,nim_value,outcome\n0,0,P\n1,1,N\n"
    );
    assert!(folder.path("link.csv").is_symlink());
    let permissions = fs::metadata(&private).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o600);

    assert!(folder.run("heap nim --csv new/").errors.contains("folder"));
    assert!(!folder.path("new").exists());

    let to_device = folder.run("heap nim --up-to 1 --b-file /dev/stdout");
    assert!(to_device.output.ends_with("0 0\n1 1\n"));
}

#[test]
fn a_lesson_outlasts_a_full_disk() {
    let folder = Folder::new();
    folder.write(
        "typed",
        format!("take 2\npredict {}\n", "I will win. ".repeat(20_000)),
    );
    let run = folder.run_after(
        "trap '' XFSZ; ulimit -f 100; exec <typed",
        "play nim(26) --record new.json",
    );
    assert_eq!(run.status, 3, "{}", run.errors);
    let lesson = folder.run("lesson new.json").output;
    assert!(lesson.contains("Move 1, by the pupil: take 2"));
}

#[test]
fn a_sitting_replaces_only_its_own_record() {
    let folder = workplace();
    // After two saves of its own, another's record takes the name.
    let mut child = folder.command("play nim(9,9) --json").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    input
        .write_all(b"save mine.json\nsave ./mine.json\nmoves\n")
        .unwrap();
    replies.nth(1).unwrap().unwrap();
    fs::copy(folder.path("lesson.json"), folder.path("mine.json")).unwrap();
    input.write_all(b"save mine.json\n").unwrap();
    drop(input);
    let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(errors.matches("exists already").count(), 1, "{errors}");
    assert_eq!(folder.bytes("mine.json"), folder.bytes("lesson.json"));
}

#[test]
fn a_table_at_its_time_limit_keeps_what_it_has_beside_the_earlier_one() {
    let folder = Folder::new();
    folder.write(
        "halves.rules",
        "upstar rules 1\ngame heaps\nmove take t for t in 1..(n div 2)\n",
    );
    for (ruleset, last) in [
        ("grundy", 1_000_000_000),
        ("halves.rules", 1_000_000),
        ("misere(grundy)", 1000),
        ("partizan_octal(\"0.76\",\"0.16\")", 100_000),
    ] {
        let small = folder
            .run(&format!("heap {ruleset} --up-to 8 --csv -"))
            .output;
        let line = format!("heap {ruleset} --up-to {last} --time-limit 1 --csv table.csv");
        let run = folder.run(&line);
        assert!(
            run.status == 3 && run.output.contains(" up to "),
            "{ruleset}: {}",
            run.errors
        );
        assert!(
            folder.text("table.csv").starts_with(&small)
                && folder.text("table.csv").ends_with('\n')
        );
        folder.write("table.csv", "earlier");
        assert!(folder.run(&line).errors.contains("table.partial.csv"));
        assert_eq!(folder.text("table.csv"), "earlier");
        assert!(folder.text("table.partial.csv").starts_with(&small));
        fs::remove_file(folder.path("table.csv")).unwrap();
        fs::remove_file(folder.path("table.partial.csv")).unwrap();
    }
    folder.write("table", "earlier");
    folder.write("table.partial", "also earlier");
    let report = folder
        .run("heap 0.6 --prove --time-limit 1 --b-file table")
        .output;
    let last = folder.text("table.partial-2").lines().count() - 1;
    assert!(
        report.contains(&format!("Observed up to {last}")),
        "{report}"
    );
    assert_eq!(folder.text("table.partial"), "also earlier");
}

#[test]
fn values_stay_text_in_a_spreadsheet() {
    let folder = Folder::new();
    folder.run("census domineering --board 2x3 --db boards.db");
    let values = folder.run("query boards.db values --csv").output;
    for cell in [",'+-1,", ",'-1/2,", ",'1/2\n", ",-1,", ",{2|-1/2},"] {
        assert!(values.contains(cell), "{cell} in {values}");
    }
    let table = folder.run("heap domineering --up-to 2 --csv -").output;
    assert!(table.contains("\n2,2,'+-1,N\n"));
}
