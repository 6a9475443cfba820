//! Every command, when its reader has gone, its disk is full, or Ctrl-C is pressed.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::manual::root;
use crate::support::binary;

/// The arguments are parted by spaces. `@` is a folder of stored files, and `%` one for new ones.
fn command(line: &str, folder: &tempfile::TempDir) -> Command {
    let place = |word: &str| {
        word.replace('@', "crates/upstar/tests/formats/")
            .replace('%', &format!("{}/", folder.path().display()))
    };
    let mut command = binary(&[]);
    command
        .args(line.split(' ').map(place))
        .current_dir(root())
        .stdin(Stdio::null());
    command
}

const QUICK: [&str; 22] = [
    "solve nim(3)",
    "eval 1",
    "run %script",
    "heap kayles",
    "quotient 0.123",
    "steps {0|*}",
    "draw nim(3) -o -",
    "explain nim(3)",
    "strategy subtraction([1,2]) 0 --up-to 5",
    "play nim(3)",
    "lesson @lesson-v1.json",
    "worksheet subtraction([1,2])",
    "prove outcome(nim(3)) -o -",
    "check @sum-v1.certificate",
    "census clobber --max-size 3 --db %a.db",
    "merge --db %b.db %a.db",
    "query %a.db summary",
    "cuts domineering --board 2x2",
    "conjecture clobber is_nimber(G) --max-size 3",
    "maximise domineering temperature(G) --board 2x2 --tries 5",
    "go examples/corridors.sgf",
    "completions bash",
];

/// How a command line ended.
#[derive(Debug, PartialEq)]
struct Ending {
    line: &'static str,
    status: Option<i32>,
    errors: String,
}

/// Runs each quick command, with its standard output sent to what `output` opens.
fn endings(output: impl Fn() -> Stdio) -> Vec<Ending> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("script"), "1").unwrap();
    let ending = |line| {
        let done = command(line, &folder).stdout(output()).output().unwrap();
        Ending {
            line,
            status: done.status.code(),
            errors: String::from_utf8(done.stderr).unwrap(),
        }
    };
    QUICK
        .into_iter()
        .chain(["rulesets", "help functions"])
        .map(ending)
        .collect()
}

#[test]
fn a_pipe_with_no_reader_is_no_fault() {
    let mut wrong = endings(|| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        writer.into()
    });
    wrong.retain(|ending| ending.status != Some(0) || !ending.errors.is_empty());
    assert_eq!(wrong, []);
}

#[test]
fn a_full_disk_is_an_error() {
    let full_disk = || File::options().write(true).open("/dev/full").unwrap();
    let mut wrong = endings(|| full_disk().into());
    wrong.retain(|ending| {
        !matches!(ending.status, Some(1..=4)) || !ending.errors.contains("No space left")
    });
    assert_eq!(wrong, []);
}

#[test]
fn ctrl_c_ends_long_work() {
    let long = [
        "solve domineering(10,10)",
        "eval domineering(10,10)",
        "heap 0.007 --up-to 5000000",
        "quotient 0.07 --up-to 60",
        "steps domineering(10,10)",
        "draw domineering(10,10) -o -",
        "explain domineering(10,10)",
        "prove outcome(domineering(10,10)) -o -",
        "census domineering --board 7x7 --sample 10000000 --db %a.db",
        "conjecture domineering G==G --board 6x6",
        "maximise domineering temperature(G) --board 8x8 --tries 100000000",
    ];
    let folder = tempfile::tempdir().unwrap();
    let interrupt = |line| {
        let mut child = command(line, &folder)
            .args(["--threads", "1"])
            .spawn()
            .unwrap();
        let mut errors = BufReader::new(child.stderr.take().unwrap()).lines();
        // The first line of progress shows that the work has begun.
        errors.next();
        Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap();
        let last = errors.map(Result::unwrap).collect::<String>();
        assert_eq!(child.wait().unwrap().code(), Some(130), "{line}: {last}");
    };
    for some in long.chunks(4) {
        std::thread::scope(|scope| {
            for line in some {
                scope.spawn(|| interrupt(line));
            }
        });
    }
}

#[test]
fn a_quotient_is_given_as_far_as_the_time_limit_allows() {
    let folder = tempfile::tempdir().unwrap();
    let done = command("quotient 0.07 --time-limit 0.2", &folder)
        .output()
        .unwrap();
    assert!(done.status.success());
    let printed = String::from_utf8(done.stdout).unwrap();
    assert!(printed.contains("This is partial"));
}
