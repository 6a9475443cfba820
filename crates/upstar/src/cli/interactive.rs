//! The interactive calculator.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter, Validator};
use upstar_api::Request;
use upstar_api::request::{Explain, Solve, Steps};

use super::failure::{Failure, Status, file_error};
use super::lines::Lines;
use super::shell::Shell;
use super::{calculation, heap, help};
use crate::Error;

/// The commands that Tab completes, besides those that are functions too.
const COMMANDS: [&str; 6] = ["explain", "heap", "help", "quit", "rulesets", "solve"];
const LINES_OF_HISTORY: usize = 1000;
const GREETING: &str = concat!(
    "upstar ",
    env!("CARGO_PKG_VERSION"),
    ". Type help for help, and quit or Ctrl-D to leave."
);

pub(super) fn run(shell: &mut Shell) -> Result<Status, Failure> {
    if io::stdin().is_terminal() {
        run_on_terminal(shell)
    } else {
        run_on_pipe(shell)
    }
}

fn run_on_terminal(shell: &mut Shell) -> Result<Status, Failure> {
    let unusable = |error| file_error("read", "the terminal", &io::Error::other(error));
    let mut editor = editor().map_err(unusable)?;
    // The editor has set a handler of its own, which this replaces.
    shell.catch_ctrl_c();
    // History is a convenience, so the calculator does without it in silence.
    let history = history_file();
    if let Some(file) = &history {
        let _ = editor.load_history(file);
    }
    shell.print(GREETING)?;
    loop {
        editor.set_helper(Some(Names(shell.session.names())));
        let typed = match editor.readline("> ") {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Status::Done),
            Err(error) => return Err(unusable(error).into()),
        };
        if let Some(file) = &history {
            let _ = editor.append_history(file);
        }
        // A paste can hold several lines. Those after a failure are dropped.
        for line in typed.lines() {
            match obey(shell, line) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return Ok(Status::Done),
                Err(failure @ Failure::Output(_)) => return Err(failure),
                Err(failure) => {
                    failure.report();
                    break;
                }
            }
        }
    }
}

/// The status is that of the last line that failed.
fn run_on_pipe(shell: &mut Shell) -> Result<Status, Failure> {
    shell.catch_ctrl_c();
    let mut status = Status::Done;
    for line in Lines::new(io::stdin().lock(), shell.limits.memory) {
        let line = line.map_err(|error| file_error("read", "standard input", &error))?;
        match obey(shell, &line) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            Err(failure) if failure.ends_the_program() => return Err(failure),
            Err(failure) => status = failure.report(),
        }
    }
    Ok(status)
}

/// Runs one line, which is a command or a statement.
fn obey(shell: &mut Shell, line: &str) -> Result<ControlFlow<()>, Failure> {
    let line = line.trim();
    let rest = line.trim_start_matches(is_of_a_name);
    let word = &line[..line.len() - rest.len()];
    let argument = rest.trim();
    // A user may give a name like `solve` a meaning, and it is then no command.
    let is_own_name = argument.starts_with('=') || shell.session.defines(word);
    // With a bracket straight after it, a word like `steps` is the function of that name.
    let has_argument = rest.starts_with(' ');

    match word.to_lowercase().as_str() {
        _ if is_own_name => shell.run(&Request::Statement(line.into()))?,
        "quit" | "exit" if matches!(argument, "" | "()") => return Ok(ControlFlow::Break(())),
        "rulesets" if rest.is_empty() => help::rulesets(shell)?,
        "help" => help::topic(shell, rest.trim_matches([' ', '(', ')']))?,
        "" if line.starts_with('?') => help::topic(shell, &line[1..])?,
        "solve" => calculation::solve(shell, solve_request(argument))?,
        "heap" if has_argument => heap::print_table(shell, argument)?,
        "explain" if has_argument => shell.run(&Request::Explain(Explain {
            position: argument.into(),
            ..Explain::default()
        }))?,
        "steps" if has_argument => shell.run(&Request::Steps(Steps {
            position: argument.into(),
        }))?,
        "draw" => {
            let error = Error::input("draw is a command of the shell");
            return Err(error.with_hint("run upstar draw 'EXPR' -o FILE").into());
        }
        _ => shell.run(&Request::Statement(line.into()))?,
    }
    Ok(ControlFlow::Continue(()))
}

/// `--exact` may stand before or after the position.
fn solve_request(argument: &str) -> Solve {
    let without_flag = argument
        .strip_suffix("--exact")
        .or(argument.strip_prefix("--exact"));
    Solve {
        position: without_flag.unwrap_or(argument).trim().into(),
        exact: without_flag.is_some(),
    }
}

fn is_of_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn editor() -> rustyline::Result<Editor<Names, FileHistory>> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(LINES_OF_HISTORY)?
        .build();
    Editor::with_config(config)
}

/// `$UPSTAR_HISTORY`, which turns history off when empty, or else `.upstar_history` at home.
fn history_file() -> Option<PathBuf> {
    match std::env::var_os("UPSTAR_HISTORY") {
        Some(file) if file.is_empty() => None,
        Some(file) => Some(file.into()),
        None => Some(std::env::home_dir()?.join(".upstar_history")),
    }
}

/// The names that Tab completes.
#[derive(Helper, Highlighter, Hinter, Validator)]
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].trim_end_matches(is_of_a_name).len();
        let typed = line[start..cursor].to_lowercase();
        let mut candidates = self.0.clone();
        if start == 0 {
            candidates.extend(COMMANDS.map(String::from));
        }
        candidates.retain(|name| name.to_lowercase().starts_with(&typed));
        Ok((start, candidates))
    }
}
