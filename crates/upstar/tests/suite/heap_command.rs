//! `upstar heap`: reports, exports and checkpoints.

use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::errors::transcript;
use crate::folder::{Folder, Run};
use crate::support::binary;

fn heap(arguments: &[&str]) -> Run {
    Run::of(binary(&["heap"]).args(arguments))
}

fn heap_json(arguments: &[&str]) -> Json {
    let run = heap(&[&["--json"], arguments].concat());
    assert_eq!(run.status, 0, "{}", run.errors);
    serde_json::from_str(&run.output).unwrap()
}

#[test]
fn reports_say_what_is_proved_and_what_is_observed() {
    let printed = transcript(&[
        &["heap", "kayles"],
        &[
            "heap",
            "misere(subtraction([1, 3, 4]))",
            "--compare",
            "n mod 4",
        ],
        &["heap", "all_but([2, 3])", "--show", "11"],
        &["heap", "subtraction(is_power_of_two)", "--show", "11"],
        &["heap", "0.6", "--up-to", "39"],
        &["heap", "4.4", "--compare", "kayles", "--show", "5"],
        &["heap", "misere(grundy)"],
        &["heap", "target(31, [1, 2, 3, 4])", "--show", "9"],
        &["heap", "0.79!"],
        &["heap", "domineering"],
    ]);
    insta::assert_snapshot!(printed);
}

#[test]
fn json_has_the_period_and_its_status() {
    let report = heap_json(&[".137"]);
    assert_eq!(report["proved"], true);
    assert_eq!(report["period"], 34);
    assert_eq!(report["preperiod"], 52);
    assert_eq!(report["saltus"], 0);
    assert_eq!(
        report["exceptions"]["first"],
        json!([0, 14, 16, 17, 31, 34, 51])
    );
    // The same period shows sooner than the theorem allows it to be trusted.
    let report = heap_json(&["subtraction(is_power_of_two)", "--compare", "n mod 3"]);
    assert_eq!(report["proved"], false);
    assert_eq!(report["period"], 3);
    assert_eq!(report["comparison"]["shift"], 0);

    assert_eq!(heap_json(&["kayles", "--up-to", "166"])["proved"], false);
    assert_eq!(heap_json(&["kayles", "--up-to", "167"])["proved"], true);
}

#[test]
fn a_plot_has_the_verdict_of_its_report() {
    let folder = Folder::new();
    let run = folder.run("heap 0.356 --up-to 1000 -o plot.svg");
    let verdict = "Observed up to 1000: no period.";
    assert!(run.output.contains(verdict));
    assert!(folder.text("plot.svg").contains(verdict));
}

#[test]
fn exports_hold_every_heap() {
    assert_eq!(
        heap(&["kayles", "--up-to", "2", "--csv", "-"]).output,
        "heap,nim_value,outcome\n0,0,P\n1,1,N\n2,2,N\n"
    );

    let lines = heap(&["kayles", "--up-to", "1e5", "--b-file", "-"]).output;
    assert!(lines.starts_with("0 0\n1 1\n"));
    assert!(lines.ends_with("\n100000 1\n"));
    assert_eq!(lines.lines().count(), 100_001);

    let twice = heap(&["kayles", "--csv", "same", "--checkpoint", "./same"]);
    assert_eq!(twice.status, 2);
}

/// The values of Officers up to `last`, computed with no checkpoint.
fn officers(last: &str) -> String {
    heap(&["0.6", "--up-to", last, "--b-file", "-"]).output
}

struct Resumed {
    values: String,
    /// The last heap that the checkpoint held.
    after: Option<u64>,
}

/// The same with a checkpoint.
fn resume(file: &Path, last: &str) -> Resumed {
    let file = file.to_str().unwrap();
    let run = heap(&[
        "officers",
        "--up-to",
        last,
        "--b-file",
        "-",
        "--checkpoint",
        file,
    ]);
    assert_eq!(run.status, 0, "{}", run.errors);
    let notice = run.errors.strip_prefix("resuming after heap ");
    Resumed {
        values: run.output,
        after: notice.map(|rest| rest.split(' ').next().unwrap().parse().unwrap()),
    }
}

#[test]
fn a_run_resumes_from_a_checkpoint_that_is_cut_off_or_damaged_anywhere() {
    /// A file with a damaged heading is refused, so the damage begins after that.
    const PAST_HEADING: usize = 50;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let expected = officers("300");
    assert_eq!(resume(&file, "100").after, None);
    assert_eq!(resume(&file, "200").after, Some(100));

    let whole = fs::read(&file).unwrap();
    for place in (0..whole.len()).step_by(7) {
        fs::write(&file, &whole[..place]).unwrap();
        assert_eq!(resume(&file, "300").values, expected);
        assert_eq!(resume(&file, "300").after, Some(300));

        let mut damaged = whole.clone();
        damaged[place.max(PAST_HEADING)] ^= 4;
        fs::write(&file, damaged).unwrap();
        assert_eq!(resume(&file, "300").values, expected);
    }
}

#[test]
fn a_killed_run_loses_nothing_that_it_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let name = file.to_str().unwrap();
    let mut child = binary(&["heap", "officers", "--prove", "--checkpoint", name])
        .args(["--time-limit", "60"])
        .spawn()
        .unwrap();
    let bytes_saved = || fs::metadata(&file).map_or(0, |file| file.len());
    while bytes_saved() < 100_000 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let second_run = heap(&["officers", "--checkpoint", name]);
    assert!(second_run.errors.contains("in use"));
    child.kill().unwrap();
    child.wait().unwrap();

    let saved = resume(&file, "1").after.unwrap();
    assert!(saved > 40_000);
    let last = (saved + 5000).to_string();
    // The lists are too long to print if they differ.
    assert!(resume(&file, &last).values == officers(&last));
}

#[test]
fn another_file_is_never_overwritten_and_version_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let frozen = include_bytes!("../formats/officers-v1.checkpoint");
    for (content, cause) in [
        (&b"my thesis"[..], "is not a checkpoint"),
        (b"upstar heap checkpoint 2\n", "newer"),
        (frozen, "other rules"),
    ] {
        fs::write(&file, content).unwrap();
        let run = heap(&["kayles", "--checkpoint", file.to_str().unwrap()]);
        assert_eq!(run.status, 2);
        assert!(run.errors.contains(cause), "{}", run.errors);
        assert_eq!(fs::read(&file).unwrap(), content);
    }
    let resumed = resume(&file, "400");
    assert_eq!(resumed.after, Some(300));
    assert_eq!(resumed.values, officers("400"));
}

#[test]
fn a_run_that_is_out_of_time_reports_how_far_it_got() {
    let run = heap(&["grundy", "--prove", "--time-limit", "1"]);
    assert_eq!(run.status, 3);
    assert!(run.output.starts_with("grundy\nObserved up to "), "{run:?}");
    assert!(run.errors.contains("time limit"), "{run:?}");
}
