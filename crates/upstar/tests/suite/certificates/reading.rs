//! What the checker cannot read whole it rejects, and what it prints comes from what it has read.

use std::fs;

use super::law::{Finding, examine};
use super::{accepted, verdict};
use crate::rule_files::{load, shipped};
use crate::support::upstar;

/// The claim that a position is worth 0, for which the proof is that it has no moves.
fn worth_nothing(file: &str, rules: &str, position: &str) -> String {
    let lines: String = file.lines().map(|line| format!("text {line}\n")).collect();
    format!(
        "upstar certificate 1\nending normal\n{lines}rules 1 = {rules}\nposition 1 = 1 {position}\n\
         value 1 = *0\nclaim value *0 of 1 by . .\nend\n"
    )
}

#[track_caller]
fn assert_rejected(text: &str, cause: &str) {
    let rejection = verdict(text).expect_err(text);
    assert!(rejection.cause.contains(cause), "{rejection:?}\n{text}");
}

#[test]
fn false_certificates_are_rejected_at_their_line() {
    for (name, place) in [
        ("comment", "line 10: no value has been proved for `1`"),
        (
            "fibonacci",
            "line 4: `4` is not a position of ruleset 1: expected two numbers",
        ),
        (
            "form",
            "line 4: `{0|0}\") - 100 + len(letters(\"{\")) + form(\"{0|0}` is not a position of ruleset 1",
        ),
        (
            "nim",
            "line 4: `3 5` is not a position of ruleset 1: expected a number",
        ),
        (
            "words",
            "line 6: line 3 of the rule file: expected `with colours swapped` or `mirrored`",
        ),
    ] {
        let file = format!(
            "{}/tests/cases/certificates/false_{name}.certificate",
            env!("CARGO_MANIFEST_DIR")
        );
        let (status, output, errors) = upstar(&["check", &file]);
        assert!(
            status == 1 && output.is_empty() && errors.contains(place),
            "{name}: {errors}"
        );
    }
}

#[test]
fn malformed_positions_are_rejected_with_the_cause() {
    for (rules, position, cause) in [
        ("wythoff", "3", "expected two numbers"),
        ("cutcake", "2 3 4", "expected two numbers"),
        ("takes 1:3", "", "expected a number"),
        ("takes 1:3", "-0", "expected a number"),
        ("domineering", "xx", "is not a square of this game"),
        ("domineering", "#|##", "row 2 must have 1 squares"),
        ("clobber", "|x", "row 1 is empty"),
        ("push", "e", "is not a square of this game"),
        ("chomp", "#.", "is eaten"),
        ("nogo", "xo", "no liberty"),
        ("nimble", "xo", "a row of its own"),
        ("konane opening", "oo", "chequered"),
        ("col", "0-1 0:B 1:B", "cannot have these colours"),
        ("snort", "0-1 0:B 1:R", "cannot have these colours"),
        ("snort", "0:B 0:R", "two colours"),
        ("col", "0-0 0:B", "to itself"),
        ("arc_kayles", "0:B", "vertices of this game have no colour"),
        ("node_kayles", "0-1:R", "edges of this game have no colour"),
        ("hackenbush", "5", "joined to the ground"),
        ("form", "{|", "expected a form"),
        ("form", "{,|}", "expected a form"),
        ("form", "{||}", "expected a form"),
        ("form", "{|}{|}", "expected a form"),
        ("form", "{|1/3}", "power of two"),
        ("form", "0/2", "is spelled `0`"),
        ("all_small clobber", "x + o", "is not a square of this game"),
    ] {
        assert_rejected(&worth_nothing("", rules, position), cause);
    }
    for (rules, position, cause) in [
        ("hex", "x#", "is not a square"),
        ("y", "..|.", "row 1 must have 1"),
        ("in_a_row 1", "xo", "both players have won"),
        ("in_a_row 2", "#", "no cells"),
    ] {
        assert_rejected(
            &worth_nothing("", rules, position).replace("normal", "goal"),
            cause,
        );
    }
}

#[test]
fn malformed_rules_are_rejected_with_the_cause() {
    for (rules, cause) in [
        ("takesall", "not known"),
        ("domineering 2", "not known"),
        ("takes 1:77", "one digit"),
        ("takes 1:3 1:0", "two digits"),
        ("takes 1:3!", "digits 4 to 7"),
        ("takes 0:1", "must split"),
        ("takes 1:[3] 2:0", "must come after"),
        ("takes 1:[3", "digits from 0 to F"),
        ("takes 1:7 overshoots", "only a subtraction game"),
        ("takes 1:3 halves", "goes only with"),
        ("takes 1:3 / 2:3", "expected `takes`"),
        ("token 0-1 1:B", "no colour"),
    ] {
        assert_rejected(&worth_nothing("", rules, "0"), cause);
    }
    assert_rejected(
        &worth_nothing("game heaps", "takes 1:3", "0"),
        "only the rules `file`",
    );
}

#[test]
fn malformed_rule_files_are_rejected_with_the_line() {
    for (file, cause) in [
        ("move take 1", "line 1 of the rule file: expected `game`"),
        ("game heaps", "no moves"),
        (
            "game heaps\nnever move take 1",
            "line 2 of the rule file: expected `move`",
        ),
        ("game heaps\nleft right move take 1", "expected `move`"),
        ("game heaps\nmove take 1 if n", "expected a test"),
        (
            "game heaps\nmove take 1 if n > 0 and nonsense",
            "has no meaning",
        ),
        (
            "game heaps\nmove take t for t in 1 .. n remember k = ( 1",
            "not the name of a memory",
        ),
        ("game heaps\nmove take 1 , 2", "taken from twice"),
        (
            "game heaps\nmove take n for n in [ 1 ]",
            "has a meaning already",
        ),
        (
            "game heaps\nleft move take 1\nright is left mirrored",
            "no mirror image",
        ),
        ("game heaps a , b\nmove leave ( 1 )", "has 2 numbers"),
        ("game graph\nmove colour green", "expected a move like"),
        (
            "game graph\nmove delete vertex if other_is_blue",
            "has no meaning",
        ),
        (
            "game grid\nmove \"x.\" -> \".x\" going not north",
            "expected a direction",
        ),
        ("game grid\nmove \"x.\" -> \".x\"", "expected `going`"),
        (
            "game grid\nmove \"x.\" -> \".\" going east",
            "the same squares",
        ),
        ("game grid\nmove \"x#.\" -> \".#x\" going east", "at an end"),
        (
            "game strip\nmove \"x.\" -> \".x\" going north",
            "expected a direction",
        ),
        (
            "game strip\nright move \"x\" -> \".\"\nright is left mirrored",
            "in two ways",
        ),
    ] {
        assert_rejected(&worth_nothing(file, "file", ""), cause);
    }
}

#[test]
fn rules_that_the_calculator_refuses_prove_nothing() {
    let wins_at_once = |ending: &str, rules: &str, start: u32, last: u32, proof: &str| {
        format!(
            "upstar certificate 1\nending {ending}\n{rules}\nposition 1 = 1 {start}\nposition 2 = 1 {last}\n\
             {proof}\nclaim winners left ? of 1 by 1.1:1\nend\n"
        )
    };
    let divides = "text game heaps\ntext move leave 0 if n > 0\n\
         text move take 1 if 6 div ( n - 3 ) < 9\nrules 1 = file";
    let stuck = "lemma 1 = left wins 2 + *0 :";
    assert_eq!(
        examine(&wins_at_once("normal", divides, 2, 0, stuck)),
        Finding::Confirmed
    );
    assert_rejected(
        &wins_at_once("normal", divides, 5, 0, stuck),
        "at `3`: the rules divide by zero",
    );
    let cycle = "rules 1 = token 0-1 0-3 3-0";
    assert_eq!(
        examine(&wins_at_once("normal", cycle, 0, 1, stuck)),
        Finding::Confirmed
    );
    let forced = "lemma 1 = left wins 2 + *0 : .";
    assert_rejected(
        &wins_at_once("misere", &format!("{cycle} 1-2"), 0, 1, forced),
        "play can come back",
    );
}

#[test]
fn a_claim_says_if_the_rules_were_not_tried_everywhere() {
    let text = "upstar certificate 1\nending normal\ntext game heaps\ntext right move leave n + 1\n\
                rules 1 = file\nposition 1 = 1 0\nlemma 1 = right wins 1 + *0 :\n\
                claim winners right ? of 1 by 1\nend";
    let warns =
        |text: &str| verdict(text).unwrap().notes()[1].contains("the calculator may refuse");
    assert!(warns(text));
    assert!(!warns(&text.replace("n + 1", "n + 1 if n < 9")));
}

#[test]
fn a_rule_file_is_shown_as_it_was_understood() {
    let file = "Parameter k=1+2 # three\ngame grid\n\n\
                left move \"x[o.]\"->\"?x\" going east,west called \"a\"\n\
                right is left with colors swapped and mirrored";
    let claim = verdict(&worth_nothing(file, "file", "..")).unwrap();
    assert_eq!(claim.statement(), "value(rules1(\"..\")) = 0");
    assert_eq!(
        claim.notes(),
        [
            "rules1 is `file`, with these lines:",
            "  parameter k = 3",
            "  game grid",
            "  left move \"x[.o]\" -> \"xx\" going east or west",
            "  right is left with colours swapped , mirrored",
        ]
    );
}

#[test]
fn every_claim_is_in_the_calculators_words() {
    for (question, statement) in [
        (
            "outcome(target(5, [2, 3], at_least=true))",
            "outcome(target(5, [2, 3], at_least=true)) = P",
        ),
        (
            "nim_value(lasker_variant([4])(5))",
            "nim_value(lasker_variant([4])(5)) = 6",
        ),
        (
            "nim_value(all_but([1, 200])(3))",
            "nim_value(all_but([1, 200])(3)) = 1",
        ),
        (
            "value(partizan_subtraction([1], [200])(3))",
            "value(partizan_subtraction([1], [200])(3)) = 3",
        ),
        ("outcome(konane(2, 2))", "outcome(konane(2, 2)) = P"),
        (
            "outcome(options(konane(2, 2), left)[1])",
            "outcome(after(konane(2, 2), left, \"lift a1\")) = R",
        ),
        (
            "nim_value(misere(clobber(\"xo\")))",
            "outcome(misere(clobber(\"xo\") + nim(0))) = P",
        ),
        (
            &format!("outcome({}(5, last=2))", shipped("no_repeat")),
            "outcome(rules1(5)) = P",
        ),
        (
            &format!("outcome(impartial({}(2, 1)))", shipped("cutcake")),
            "outcome(impartial(rules1(2, 1))) = N",
        ),
    ] {
        assert_eq!(accepted(question).statement(), statement);
        assert_eq!(
            examine(&super::prove(question)),
            Finding::Confirmed,
            "{question}"
        );
    }
}

#[test]
fn each_start_of_a_memory_has_its_own_name() {
    let game = shipped("no_repeat");
    let question = format!("outcome({game}(3) + options({game}(6), left)[2])");
    let claim = accepted(&question);
    assert_eq!(claim.question(), "outcome(rules1(3) + rules1_2(4))");
    assert!(
        claim.definitions()[1]
            .lines()
            .contains(&"memory last = 2".into()),
        "{claim:?}"
    );
    assert_eq!(examine(&super::prove(&question)), Finding::Confirmed);
}

#[test]
fn arithmetic_is_the_engines_for_either_sign() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for shape in [
        "A div B",
        "A mod B",
        "A xor B",
        "A - B * A",
        "gcd(A, B)",
        "pow(A, abs(B) - 1)",
        "-A div B",
    ] {
        for [a, b] in [
            ["7", "2"],
            ["-7", "2"],
            ["7", "-2"],
            ["-7", "-2"],
            ["-6", "3"],
        ] {
            // Left counts up to the result, so the value of the game shows it.
            let formula = shape.replace('A', a).replace('B', b);
            let rules = format!(
                "upstar rules 1\ngame heaps\nleft move leave n + 1 if n < 40 + ({formula})"
            );
            fs::write(&file, rules).unwrap();
            let proof = super::prove(&format!("value({}(0))", load(file.path())));
            assert_eq!(examine(&proof), Finding::Confirmed, "{formula}");
        }
    }
}

#[test]
fn large_primes_are_told_from_composites() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // A prime, a strong pseudoprime to the first nine primes, and the square of a prime.
    let rules = "upstar rules 1\ngame heaps\nleft move leave nothing if is_prime(n)";
    fs::write(&file, rules).unwrap();
    for (heap, value) in [
        (9223372036854775783u64, "1"),
        (3825123056546413051, "0"),
        (1000000014000000049, "0"),
    ] {
        assert_eq!(
            accepted(&format!("value({}({heap}))", load(file.path()))).answer(),
            value,
            "{heap}"
        );
    }
}

#[test]
fn a_number_plus_a_nimber_is_written_as_one() {
    assert_eq!(accepted("value(nim(12) + 1)").answer(), "1*12");
    assert_eq!(accepted("value(nim(2) - 1/2)").answer(), "-1/2*2");
}

#[test]
fn a_long_value_is_written_with_names() {
    // Written out in full, the last of these would double in length forty times.
    let games: String = (2..=40)
        .map(|n| format!("game {n} = g{0} | g{0}\n", n - 1))
        .collect();
    let text = format!(
        "upstar certificate 1\nending normal\ngame 1 = *1 |\n{games}claim value g40 of g40 by . .\nend"
    );
    assert!(verdict(&text).unwrap().answer().starts_with("(let g1={"));
    assert_eq!(examine(&text), Finding::Confirmed);
}

#[test]
fn a_sum_under_all_small_stays_one_game() {
    let position = "options(all_small(cutcake(2, 4)), left)[1]";
    for variant in ["", "all_small"] {
        let question = format!("value({variant}({position}))");
        let claim = accepted(&question);
        assert_eq!(
            claim.question(),
            "value(all_small(cutcake(2, 1) + cutcake(2, 3)))"
        );
        assert_eq!(
            crate::support::eval(&format!("{question} == {}", claim.answer())),
            "true"
        );
    }
}

#[test]
fn no_control_character_is_repeated() {
    let cause = verdict(&worth_nothing("", "clobber", "\u{1b}[2J"))
        .unwrap_err()
        .cause;
    assert!(
        cause.contains("`?[2J`") && !cause.contains(char::is_control),
        "{cause}"
    );
}
