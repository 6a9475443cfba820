//! Certificates: true claims are accepted, and no change to one gets a false claim through.

mod hostile;
pub mod law;
mod measures;
mod reading;
mod searches;
mod seeded;

use std::fs;

use fastrand::Rng;
use upstar_api::{Session, Style};
use upstar_check::certificate::{self, Claim, Verdict};

use self::law::{Finding, examine};
use crate::rule_files::shipped;
use crate::rulesets::{names, sample};
use crate::support::{budget, calculator, eval, eval_in, upstar, upstar_with};

fn prove(question: &str) -> String {
    Session::default()
        .prove(question, Style::default(), &budget())
        .unwrap_or_else(|error| panic!("{question}: {error}"))
        .text
}

fn verdict(text: &str) -> Verdict {
    certificate::check(text, &|_| Ok(())).expect("nothing stops it")
}

#[track_caller]
fn accepted(question: &str) -> Claim {
    verdict(&prove(question)).unwrap_or_else(|rejection| panic!("{question}: {rejection:?}"))
}

#[track_caller]
fn assert_proves(question: &str) {
    let text = prove(question);
    let claim = verdict(&text).unwrap_or_else(|rejection| panic!("{question}: {rejection:?}"));
    assert_eq!(
        eval(&format!("{question} == {}", claim.answer())),
        "true",
        "{question}: {claim:?}"
    );
    assert_eq!(examine(&text), Finding::Confirmed, "{question}: {claim:?}");
}

/// Changes a certificate so many times, and counts the changes that are accepted with another claim.
/// The engine must confirm each of those.
#[track_caller]
fn other_true_claims(rng: &mut Rng, text: &str, changes: usize) -> usize {
    let original = verdict(text).unwrap();
    let mut count = 0;
    for _ in 0..changes {
        let changed = mutated(rng, text);
        if let Some(claim) = verdict(&changed).ok().filter(|claim| *claim != original) {
            assert_eq!(examine(&changed), Finding::Confirmed, "{claim:?}");
            count += 1;
        }
    }
    count
}

/// The claims of a frozen file of certificates, which has a blank line between them.
fn frozen_claims(name: &str) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    let all = fs::read_to_string(format!("{folder}/tests/formats/{name}.certificates")).unwrap();
    let claims = all.split("\n\n").map(|text| {
        assert_eq!(examine(text), Finding::Confirmed, "{text}");
        verdict(text).unwrap().statement()
    });
    Vec::from_iter(claims).join("\n")
}

#[test]
fn every_ruleset_has_certificates() {
    let mut rng = Rng::with_seed(3);
    for name in names() {
        for _ in 0..3 {
            let g = sample(&mut rng, name).expression;
            let h = sample(&mut rng, "toads_frogs").expression;
            assert_proves(&format!("value({g})"));
            assert_proves(&format!("outcome({g} - {h} + *2 - 1/2)"));
            assert_proves(&format!("outcome(misere({g}))"));
            assert_proves(&format!("nim_value(impartial({g}))"));
            assert_proves(&format!("outcome(all_small({g}))"));
            if eval(&format!("len(moves({g}, left))")) != "0" {
                assert_proves(&format!("value(options({g}, left)[1])"));
            }
        }
    }
}

#[test]
fn heaps_forms_goals_and_files_have_certificates() {
    for question in [
        "outcome(kayles(1000000007) + nim(5))",
        "nim_value(nim(123456789012) + lasker(987654321))",
        "nim_value(officers(300) + grundy(40) + octal(\"0.9C\")(30))",
        "outcome(misere(subtraction([1, 2, 3])(1000001)))",
        "nim_value(misere(kayles(9) + nim(2)))",
        "nim_value(misere(all_but([1, 2])(5000)))",
        "outcome(misere(nim(3) + nim(5) + nim(6)))",
        "outcome(target(31, [2, 3], at_least=true))",
        "nim_value(subtraction(is_square)(100))",
        "value(form(\"{0,1,^*|3/4,{2|-5/8}}\") - {3|1||0})",
        "outcome(misere(form(\"{0,*2|1}\") - clobber(\"xxo\")))",
        "outcome(tic_tac_toe())",
        "outcome(tic_tac_toe(\"x..|.o.|..x\"), left)",
        "outcome(in_a_row(3, 3, 4))",
        "outcome(hex(3, 3))",
        "outcome(y(4))",
        "outcome(domineering(5, 5) - clobber(\"xoxo|oxox\"))",
        "nim_value(cram(4, 5))",
        "outcome(wythoff(30, 49))",
    ] {
        assert_proves(question);
    }
    for (file, arguments) in [
        ("clobber", "\"xox|oxo\""),
        ("no_repeat", "14, last=2"),
        ("wythoff", "5, 8"),
        ("col", "\"0-1 1-2 2-3\""),
        ("last_loses", "18"),
        ("grundy", "11"),
    ] {
        assert_proves(&format!("outcome({}({arguments}))", shipped(file)));
    }
    assert_eq!(
        accepted("wins(domineering(3, 3), right)").statement(),
        "outcome(domineering(3, 3), right) = R"
    );
}

#[test]
fn periods_have_certificates() {
    let mut rng = Rng::with_seed(5);
    let sets = (0..40)
        .map(|_| [0; 3].map(|_| rng.u8(1..14)))
        .flat_map(|set| ["subtraction", "all_but"].map(|name| format!("{name}({set:?})")));
    let named = [
        "kayles",
        "dawsons_chess",
        "nim",
        "lasker",
        "misere(nim)",
        "octal(\"4.33\")",
        "octal(\"0.156\")",
        "misere(subtraction([2, 5]))",
        "lasker_variant([2, 5])",
        "lasker_variant([4])",
        "lasker_variant(\"halves\")",
    ];
    for game in sets.chain(named.map(String::from)) {
        assert_proves(&format!("period({game})"));
    }
    assert_eq!(
        accepted("period(kayles)").statement(),
        "period(kayles) = 12"
    );
}

#[test]
fn six_by_six_domineering_has_a_certificate() {
    assert_eq!(
        accepted("outcome(domineering(6, 6))").statement(),
        "outcome(domineering(6, 6)) = N"
    );
}

const SEARCHED: &str = "outcome(misere(domineering(3, 4)))";

#[test]
fn corrupt_certificates_are_rejected() {
    let text = prove(SEARCHED);
    let last = text
        .lines()
        .rfind(|line| line.starts_with("lemma") && line.contains(':') && !line.ends_with('.'))
        .unwrap();
    let (start, reply) = last.rsplit_once(' ').unwrap();
    let number = last.split(' ').nth(1).unwrap();
    let made = reply.split(':').next().unwrap();
    let cause = |text: &str| verdict(text).unwrap_err().cause;
    assert!(cause(&text.replace(last, start)).contains("replies"));
    assert!(cause(&text.replace(last, &format!("{start} 1.99:1"))).contains("no such move"));
    assert!(
        cause(&text.replace(last, &format!("{start} {made}:{number}"))).contains("above this line")
    );
    assert!(verdict(&text.replace("ending misere", "ending normal")).is_err());
    let text = prove("value(domineering(2, 3))");
    assert!(cause(&text.replacen("= *0\n", "= *1\n", 1)).contains("does not have this value"));
    assert!(verdict(&text.replace("claim value g", "claim value *")).is_err());
    assert!(
        cause(&prove("period(kayles)").replace("= 12 from", "= 24 from"))
            .contains("shorter period")
    );
    assert!(
        verdict(&prove("outcome(nim(1))").replace("winners left right", "winners right left"))
            .is_err()
    );
    for end in 0..text.len() - 1 {
        assert!(verdict(&text[..end]).is_err(), "cut at {end}");
    }
}

/// Changes one word or line at random.
fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<Vec<String>> = text
        .lines()
        .map(|line| line.split(' ').map(String::from).collect())
        .collect();
    let all: Vec<String> = lines.concat();
    let row = if rng.bool() {
        lines.len() - 1 - rng.usize(..4.min(lines.len()))
    } else {
        rng.usize(..lines.len())
    };
    let column = rng.usize(..lines[row].len());
    match rng.u8(..6) {
        0 => drop(lines.remove(row)),
        1 => drop(lines[row].remove(column)),
        2 => lines[row][column].insert(0, '-'),
        3 => lines[row][column] = rng.choice(&all).unwrap().clone(),
        _ => {
            let word = &mut lines[row][column];
            let place = rng.usize(..word.len().max(1)).min(word.len());
            word.replace_range(
                place..(place + 1).min(word.len()),
                rng.choice(["0", "1", "2", "3", "7", ".", "#", "x", "o", "|", ""])
                    .unwrap(),
            );
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

#[test]
fn no_change_gets_a_false_claim_accepted() {
    let mut rng = Rng::with_seed(11);
    let mut survivors = 0;
    let file = format!("outcome({}(\"xo|ox\"))", shipped("clobber"));
    for question in [
        "value(domineering(2, 3) - toppling(\"LR\") + 1/2)",
        "outcome(misere(domineering(2, 3) + nim(2)))",
        "nim_value(misere(kayles(4)))",
        "outcome(tic_tac_toe(\"xo.|.x.|..o\"))",
        "period(subtraction([1, 3, 4]))",
        "period(all_but([2]))",
        "period(impartial(col(cycle(n))))",
        &format!("period({})", shipped("no_repeat")),
        "outcome(kayles(5) + col(\"0-1\") + form(\"{1/2|*2}\"))",
        &file,
    ] {
        let text = prove(question);
        survivors += other_true_claims(&mut rng, &text, 3000);
    }
    assert!(survivors > 0, "some changes should make other true claims");
}

#[test]
fn frozen_certificates_still_check() {
    let folder = format!("{}/tests/formats", env!("CARGO_MANIFEST_DIR"));
    let mut calculator = calculator();
    let claims = ["sum", "misere", "goal", "period", "file"].map(|name| {
        verdict(&fs::read_to_string(format!("{folder}/{name}-v1.certificate")).unwrap())
            .unwrap()
            .statement()
    });
    insta::assert_snapshot!(claims.join("\n"));
    assert_eq!(
        eval_in(&mut calculator, claims[3].split(" = ").next().unwrap()),
        "12"
    );
}

#[test]
fn frozen_certificates_of_families_still_check() {
    insta::assert_snapshot!(frozen_claims("families-v2"));
}

/// The rulesets that a certificate calls by name. It spells a partizan heap game out by its takes.
fn names_in_certificates() -> impl Iterator<Item = &'static str> {
    names()
        .into_iter()
        .filter(|name| !name.starts_with("partizan"))
}

/// The prover shares the checker's rules, so only old proofs can show that the moves keep their
/// numbers. With `UPDATE_DOCS=1`, a ruleset that has none yet gets one, from its sample.
#[test]
fn frozen_certificates_of_every_ruleset_still_check() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/formats/rulesets-v1.certificates"
    );
    let mut all = fs::read_to_string(path).unwrap();
    for name in names_in_certificates() {
        if [' ', '\n']
            .iter()
            .any(|end| all.contains(&format!("rules 1 = {name}{end}")))
        {
            continue;
        }
        assert!(
            std::env::var_os("UPDATE_DOCS").is_some(),
            "{name} has no frozen certificate: run this test with UPDATE_DOCS=1"
        );
        // Misère play has no values, so the proof must name its moves.
        let position = sample(&mut Rng::with_seed(13), name).expression;
        all += &format!("\n{}", prove(&format!("outcome(misere({position}))")));
        fs::write(path, &all).unwrap();
    }
    for text in all.split("\n\n") {
        assert_eq!(examine(text), Finding::Confirmed, "{text}");
    }
}

#[test]
fn the_commands_write_and_verify() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("proof").display().to_string();
    assert_eq!(
        upstar(&["prove", "value(domineering(2, 3))", "-o", &file]),
        (0, "{2|-1/2}\n".into(), String::new())
    );
    assert_eq!(
        upstar(&["check", &file]).1,
        "Proved: value(domineering(2, 3)) = {2|-1/2}\n"
    );
    let text = fs::read_to_string(&file).unwrap();
    assert_eq!(
        upstar_with(
            &["check", "-"],
            format!("\u{feff}{}", text.replace('\n', " \r\n")).as_bytes()
        )
        .0,
        0
    );
    let (status, output, errors) = upstar_with(&["check", "-"], &text.as_bytes()[..text.len() - 5]);
    assert!(
        status == 1 && output.is_empty() && errors.contains("cut off"),
        "{errors}"
    );
    assert_eq!(upstar(&["check", "no such file"]).0, 2);
    assert_eq!(upstar(&["prove", "nim(3)", "-o", &file]).0, 2);
    assert_eq!(
        upstar(&["prove", "outcome(nim(3) + 1e18)", "-o", &file]).0,
        3
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    let endless = "upstar certificate 1\nending normal\nrules 1 = moore_nim 9\n\
                   position 1 = 1 99 99 99 99 99 99 99\nvalue 1 = *0\n";
    assert_eq!(
        upstar_with(
            &["check", "-", "--memory-limit", "100M"],
            endless.as_bytes()
        )
        .0,
        3
    );
}
