//! What the checker reads and prints, held against the command and the calculator.

use std::fs;

use super::law::{Finding, examine};
use super::{accepted, prove, verdict};
use crate::rule_files::{load, shipped};
use crate::support::{eval, upstar};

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
            "line 4: `{0|0}\") - 100 + len(letters(\"{\")) + form(\"{0|0}` \
             is not a position of ruleset 1",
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
fn rules_that_the_calculator_refuses_prove_nothing() {
    let wins_at_once = |ending: &str, rules: &str, start: u32, last: u32, proof: &str| {
        format!(
            "upstar certificate 1\nending {ending}\n{rules}\nposition 1 = 1 {start}\n\
             position 2 = 1 {last}\n\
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
        assert_eq!(examine(&prove(question)), Finding::Confirmed, "{question}");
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
    assert_eq!(examine(&prove(&question)), Finding::Confirmed);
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
            let proof = prove(&format!("value({}(0))", load(file.path())));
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
        "upstar certificate 1\nending normal\ngame 1 = *1 |\n\
         {games}claim value g40 of g40 by . .\nend"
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
        assert_eq!(eval(&format!("{question} == {}", claim.answer())), "true");
    }
}
