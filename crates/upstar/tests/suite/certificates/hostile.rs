//! The limits of a request reach the checker and the prover. The tests of `upstar-check` try many
//! more certificates that ask for endless work, memory or stack.

use upstar_api::{ErrorKind, Session};
use upstar_value::{Budget, Counters, Halt, Platform};

use crate::support::{upstar, upstar_with};

/// A certificate that gives a value to one position of a rule file with one move.
fn about(game: &str, rule: &str, position: &str) -> String {
    format!(
        "upstar certificate 1\nending normal\ntext game {game}\ntext move {rule}\n\
         rules 1 = file\nposition 1 = 1 {position}\nvalue 1 = *0\n"
    )
}

/// It needs gigabytes, and takes them fast.
fn greedy() -> String {
    let rule = r#""??" -> "xo" going anywhere repeatedly"#;
    about("grid", rule, &["......"; 6].join("|"))
}

/// It takes memory slowly, but much time.
fn slow() -> String {
    let rule = r#""?*?*?*?*?*?*?*?*x" -> "?*?*?*?*?*?*?*?*o""#;
    about("strip", rule, &".".repeat(300))
}

#[test]
fn the_command_names_the_limit() {
    let (status, output, errors) = upstar_with(
        &["check", "-", "--memory-limit", "20M"],
        greedy().as_bytes(),
    );
    assert!(
        status == 3 && output.is_empty() && errors.contains("memory limit"),
        "{errors}"
    );
    let (status, output, errors) =
        upstar_with(&["check", "-", "--time-limit", "0.05"], slow().as_bytes());
    assert!(
        status == 3 && output.is_empty() && errors.contains("time limit"),
        "{errors}"
    );
}

#[test]
fn an_interruption_is_no_rejection() {
    struct Interrupted;
    impl Platform for Interrupted {
        fn poll(&self, _: &Counters) -> Result<(), Halt> {
            Err(Halt::Interrupted)
        }
    }
    let error = Session::default()
        .check(&slow(), &Budget::new(&Interrupted, usize::MAX))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

/// The engine answers each of these at once by a theorem, but the plain rules must list every move.
#[test]
fn proving_meets_the_limits_within_one_list_of_moves() {
    for question in [
        "outcome(moore_nim([99, 99, 99, 99, 99, 99, 98], 6))",
        "outcome(mock_turtles(repeat(\"H\", 3000)))",
        "outcome(wythoff(16000000, 15000000))",
    ] {
        let (status, _, errors) = upstar(&["prove", question, "-o", "-", "--memory-limit", "30M"]);
        assert!(
            status == 3 && errors.contains("memory limit"),
            "{question}: {errors}"
        );
    }
}
