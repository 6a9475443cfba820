//! `upstar heap`: reports, exports and checkpoints.

use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};

use crate::errors::transcript;
use crate::support::{binary, upstar};

fn heap_json(arguments: &[&str]) -> Json {
    let (status, output, errors) = upstar(&[&["heap", "--json"], arguments].concat());
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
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
    assert_eq!(
        ["proved", "period", "preperiod", "saltus"].map(|key| report[key].clone()),
        [json!(true), json!(34), json!(52), json!(0)]
    );
    assert_eq!(
        report["exceptions"]["first"],
        json!([0, 14, 16, 17, 31, 34, 51])
    );
    // The same period shows sooner than the theorem allows it to be trusted.
    let report = heap_json(&["subtraction(is_power_of_two)", "--compare", "n mod 3"]);
    assert_eq!(
        (
            &report["proved"],
            &report["period"],
            &report["comparison"]["shift"]
        ),
        (&json!(false), &json!(3), &json!(0))
    );
    assert_eq!(heap_json(&["kayles", "--up-to", "166"])["proved"], false);
    assert_eq!(heap_json(&["kayles", "--up-to", "167"])["proved"], true);
}

#[test]
fn exports_hold_every_heap() {
    assert_eq!(
        upstar(&["heap", "kayles", "--up-to", "2", "--csv", "-"]).1,
        "heap,nim_value,outcome\n0,0,P\n1,1,N\n2,2,N\n"
    );
    let (_, lines, _) = upstar(&["heap", "kayles", "--up-to", "1e5", "--b-file", "-"]);
    assert!(
        lines.starts_with("0 0\n1 1\n")
            && lines.ends_with("\n100000 1\n")
            && lines.lines().count() == 100_001
    );
    assert_eq!(
        upstar(&["heap", "kayles", "--csv", "same", "--checkpoint", "./same"]).0,
        2
    );
}

/// The values of Officers up to `last`, and the heap after which the run resumed.
fn resume(file: &Path, last: &str) -> (String, Option<u64>) {
    let (status, values, errors) = upstar(&[
        "heap",
        "officers",
        "--up-to",
        last,
        "--b-file",
        "-",
        "--checkpoint",
        file.to_str().unwrap(),
    ]);
    assert_eq!(status, 0, "{errors}");
    (
        values,
        errors
            .strip_prefix("resuming after heap ")
            .map(|rest| rest.split(' ').next().unwrap().parse().unwrap()),
    )
}

#[test]
fn a_run_resumes_from_a_checkpoint_that_is_cut_off_or_damaged_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let (file, expected) = (
        folder.path().join("run"),
        upstar(&["heap", "officers", "--up-to", "300", "--b-file", "-"]).1,
    );
    assert_eq!(
        [resume(&file, "100").1, resume(&file, "200").1],
        [None, Some(100)]
    );
    let whole = fs::read(&file).unwrap();
    for place in (0..whole.len()).step_by(7) {
        fs::write(&file, &whole[..place]).unwrap();
        assert_eq!(resume(&file, "300").0, expected);
        assert_eq!(resume(&file, "300").1, Some(300));
        let mut damaged = whole.clone();
        damaged[place.max(50)] ^= 4;
        fs::write(&file, damaged).unwrap();
        assert_eq!(resume(&file, "300").0, expected);
    }
}

#[test]
fn a_killed_run_loses_nothing_that_it_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let mut child = binary(&[
        "heap",
        "officers",
        "--prove",
        "--checkpoint",
        file.to_str().unwrap(),
        "--time-limit",
        "60",
    ])
    .spawn()
    .unwrap();
    while fs::metadata(&file).map_or(0, |file| file.len()) < 100_000
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    assert!(
        upstar(&["heap", "officers", "--checkpoint", file.to_str().unwrap()])
            .2
            .contains("in use")
    );
    child.kill().and_then(|()| child.wait()).unwrap();
    let saved = resume(&file, "1").1.unwrap();
    let last = (saved + 5000).to_string();
    assert!(
        saved > 40_000
            && resume(&file, &last).0
                == upstar(&["heap", "officers", "--up-to", &last, "--b-file", "-"]).1
    );
}

#[test]
fn another_file_is_never_overwritten_and_version_1_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let (file, frozen) = (
        folder.path().join("run"),
        include_bytes!("../formats/officers-v1.checkpoint"),
    );
    for (content, cause) in [
        (&b"my thesis"[..], "is not a checkpoint"),
        (b"upstar heap checkpoint 2\n", "newer"),
        (frozen, "other rules"),
    ] {
        fs::write(&file, content).unwrap();
        let (status, _, errors) =
            upstar(&["heap", "kayles", "--checkpoint", file.to_str().unwrap()]);
        assert!(
            status == 2 && errors.contains(cause) && fs::read(&file).unwrap() == content,
            "{errors}"
        );
    }
    assert_eq!(
        resume(&file, "400"),
        (
            upstar(&["heap", "0.6", "--up-to", "400", "--b-file", "-"]).1,
            Some(300)
        )
    );
}

#[test]
fn a_run_that_is_out_of_time_reports_how_far_it_got() {
    let (status, output, errors) = upstar(&["heap", "grundy", "--prove", "--time-limit", "1"]);
    assert_eq!(status, 3);
    assert!(
        output.starts_with("grundy\nObserved up to ") && errors.contains("time limit"),
        "{output}{errors}"
    );
}
