//! What is read from a rule file, and what is proved of it, without any search.

use upstar_rules::Argument::Whole;
use upstar_rules::file::RuleFile;
use upstar_value::Player;

use crate::support::{from_file, text};

#[track_caller]
fn read(lines: &str) -> RuleFile {
    RuleFile::read(&format!("upstar rules 1\n{lines}"), &[]).unwrap()
}

#[test]
fn operators_bind_as_the_manual_says() {
    for (formula, value) in [
        ("2 + 3 * 4", 14),
        ("20 - 3 - 2", 15),
        ("20 div 3 div 2", 3),
        ("1 + 2 xor 3 + 4", 4),
        ("10 + -7 div 2", 6),
        ("-7 mod 3", 2),
        ("pow(2, 5) + gcd(12, 18) + isqrt(17) + abs(-1)", 43),
        ("max(min(3, 9), 2)", 3),
    ] {
        let file = read(&format!("parameter k = {formula}\ngame heaps\nmove take k"));
        assert_eq!(file.settings, [("k".to_owned(), Whole(value))], "{formula}");
    }
}

#[test]
fn tests_stop_as_soon_as_they_know() {
    for (test, takes) in [
        ("t == 1 or 6 div (t - 1) == 3", &["take 1", "take 3"][..]),
        ("t != 1 and 6 div (t - 1) == 3", &["take 3"]),
        ("not t in [1, 2] and not is_square(t)", &["take 3"]),
        (
            "is_even(t) or t > 2 and is_prime(t)",
            &["take 2", "take 3", "take 4"],
        ),
    ] {
        let file = read(&format!("game heaps\nmove take t for t in 1..4 if {test}"));
        let probe = &from_file(&file, &[Whole(9)])[0];
        assert_eq!(probe.move_names(Player::Left), takes, "{test}");
    }
}

#[test]
fn play_is_proved_to_end_only_if_something_runs_out() {
    for (rule, ends) in [
        (r##""xo" -> ".x" going orthogonally"##, true),
        (r##""x." -> ".x" going east"##, true),
        (r##""x.+" -> "#x+" going anywhere"##, true),
        (r##""x." -> ".x" going horizontally"##, false),
        (r##""?" -> "x""##, false),
    ] {
        let file = read(&format!("game grid\nmove {rule}"));
        let probe = &from_file(&file, &[text("xo.|x..")])[0];
        assert_eq!(probe.is_known_loopfree(), ends, "{rule}");
    }
}

#[test]
fn the_plain_text_has_one_spelling() {
    let file = read(
        "About Hops.\nGAME strip\npieces t, f\nleft move “T F .” → '. F T' called \"hop\"\n\
         right is left with colors swapped, mirrored",
    );
    let lines = [
        "game strip",
        "left move \"xo.\" -> \".ox\"",
        "right is left with colours swapped , mirrored",
    ];
    assert_eq!(file.plain_text, lines);
    assert_eq!(file.about.as_deref(), Some("Hops."));
}
