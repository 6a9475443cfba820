//! Running the calculator and the binary. The bridges to the plain definitions, and the seeded
//! inputs, are in `upstar-testing`.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use upstar::{Calculator, Error, Limits};
use upstar_value::Budget;

pub use upstar_testing::*;

/// One thread, no limits, and rule files.
pub fn budget() -> Budget<'static> {
    struct Files;
    impl upstar_value::Platform for Files {
        fn read(&self, path: &str) -> Result<String, String> {
            std::fs::read_to_string(path).map_err(|error| error.to_string())
        }
    }
    Budget::new(&Files, usize::MAX)
}

pub fn calculator() -> Calculator {
    Calculator::with_limits(Limits::default().threads(1))
}

#[track_caller]
pub fn eval_in(calculator: &mut Calculator, statement: &str) -> String {
    calculator
        .eval(statement)
        .unwrap_or_else(|error| panic!("{statement:.300}: {error}"))
        .unwrap_or_default()
}

#[track_caller]
pub fn eval(expression: &str) -> String {
    eval_in(&mut calculator(), expression)
}

/// Checks what each expression prints.
#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)]) {
    for (expression, text) in cases {
        assert_eq!(eval(expression), *text, "{expression}");
    }
}

#[track_caller]
pub fn refusal(expression: &str) -> Error {
    calculator()
        .eval(expression)
        .expect_err(&expression.chars().take(200).collect::<String>())
}

pub fn binary(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error of the binary.
pub fn upstar_with(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = binary(arguments).spawn().unwrap();
    // The program may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let Output {
        status,
        stdout,
        stderr,
    } = child.wait_with_output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}

pub fn upstar(arguments: &[&str]) -> (i32, String, String) {
    upstar_with(arguments, b"")
}
