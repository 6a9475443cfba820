//! Cuts, conjectures and searches.

use serde_json::json;

use super::folder::Censuses;
use crate::folder::Run;
use crate::support::eval;

#[test]
fn a_correction_is_the_whole_less_its_parts() {
    let folder = Censuses::new();
    let gaps = folder.json("cuts clobber --max-size 6");
    assert!(gaps["cuts"].as_u64() > Some(100));
    assert_eq!(gaps["failures"], 0);
    assert_eq!(gaps["crossed"], 0);

    let middle = folder.json("cuts domineering --board 2x4 --at column=2");
    assert!(middle["failures"].as_u64() > Some(0));
    assert!(middle["crossed"].as_u64() >= middle["failures"].as_u64());
    for row in middle["rows"].as_array().unwrap() {
        let mut difference = format!("domineering({})", row["position"]);
        for part in row["parts"].as_str().unwrap().split(" + ") {
            difference += &format!(" - domineering({part:?})");
        }
        assert_eq!(eval(&difference), row["correction"]);
    }
}

#[test]
fn cuts_refuses_kinds_that_cannot_be_subtracted() {
    let folder = Censuses::new();
    for (line, kind) in [
        ("misere(clobber) --max-size 3", "under misère play"),
        ("hex --board 2x2", "reaching a goal"),
        ("backsliding --max-size 4 --at columns", "a loopy game"),
        ("dots_and_boxes --board 1x2", "Dots-and-Boxes"),
    ] {
        folder.assert_refused(&format!("cuts {line}"), "needs short games");
        folder.assert_refused(&format!("cuts {line}"), kind);
    }
}

#[test]
fn a_conjecture_gets_its_smallest_counterexample() {
    let folder = Censuses::new();
    let least = |line| folder.json(&format!("conjecture {line}"))["rows"][0].take();
    assert_eq!(
        least("clobber is_nimber(G) --max-size 9")["position"],
        "oox"
    );
    assert_eq!(least("domineering temperature(G)<1 --board 3x3")["size"], 4);
    assert_eq!(
        least("misere(nim) outcome(G)==N --max-size 9"),
        json!({"position": "1", "size": 1, "value": null, "outcome": "P"})
    );
    assert_eq!(
        least("backsliding G!=on --max-size 5"),
        json!({"position": ".t", "size": 2, "value": "on", "outcome": "L"})
    );
    assert_eq!(
        least("top_entails outcome(G)==P --max-size 9"),
        json!({"position": "1", "size": 1, "value": "loony", "outcome": "N"})
    );
}

#[test]
fn a_true_conjecture_holds() {
    let folder = Censuses::new();
    let mut command = folder.command("conjecture --max-size 500 --json kayles");
    let run = Run::of(command.arg("n == 0 or G != 0"));
    assert!(run.output.contains("\"holds\":true"), "{run:?}");

    // Hex has no draws, and an extra stone never hurts.
    for outcome in ["D", "P"] {
        let table = folder.json(&format!("conjecture hex outcome(G)!={outcome} --board 2x3"));
        assert_eq!(table["holds"], true);
        assert_eq!(table["checked"], 729);
    }
}

#[test]
fn a_seeded_search_repeats_itself() {
    let folder = Censuses::new();
    let search = "maximise domineering temperature(G) --board 4x4 --seed 3";
    assert_eq!(folder.json(search), folder.json(search));
    assert_eq!(folder.json(search)["rows"][0]["score"], "7/4");
}

#[test]
fn a_search_takes_any_kind() {
    let folder = Censuses::new();
    let winning_moves = "len(winning_moves(G,left))";
    for (ruleset, family) in [
        ("hex", "--board 3x3"),
        ("y", "--max-size 6"),
        ("misere(clobber)", "--max-size 6"),
        ("backsliding", "--max-size 5"),
        ("dots_and_boxes", "--board 2x2"),
    ] {
        let line = format!("maximise {ruleset} {winning_moves} {family} --tries 60");
        let best = folder.json(&line)["rows"][0].take();
        let score = format!("let G = {ruleset}({}) in {winning_moves}", best["position"]);
        assert_eq!(eval(&score), best["score"]);
        assert_ne!(best["score"], "0");
    }
}
