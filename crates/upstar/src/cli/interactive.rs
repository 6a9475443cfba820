//! The interactive calculator.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter, Validator};
use upstar_api::Effort;

use super::failure::{Failure, INTERRUPTED, file_error};
use super::lines::Lines;
use super::shell::Shell;

const COMMANDS: [&str; 6] = ["explain", "heap", "help", "quit", "rulesets", "solve"];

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
        let start = line[..cursor]
            .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_')
            .len();
        let typed = line[start..cursor].to_lowercase();
        let commands = COMMANDS.into_iter().filter(|_| start == 0);
        let names = self.0.iter().map(String::as_str).chain(commands);
        Ok((
            start,
            names
                .filter(|name| name.to_lowercase().starts_with(&typed))
                .map(String::from)
                .collect(),
        ))
    }
}

pub(super) fn run(shell: &mut Shell) -> Result<u8, Failure> {
    if io::stdin().is_terminal() {
        converse(shell)
    } else {
        follow_pipe(shell)
    }
}

fn converse(shell: &mut Shell) -> Result<u8, Failure> {
    let unusable =
        |error: ReadlineError| file_error("read", "the terminal", &io::Error::other(error));
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true);
    let config = config.max_history_size(1000).map_err(unusable)?.build();
    let mut editor: Editor<Names, FileHistory> = Editor::with_config(config).map_err(unusable)?;
    // The editor has set a handler of its own, which this replaces.
    shell.catch_ctrl_c();
    // History is a convenience, so the calculator does without it in silence.
    let history = history_file();
    let _ = history.as_ref().map(|file| editor.load_history(file));
    shell.print(concat!(
        "upstar ",
        env!("CARGO_PKG_VERSION"),
        ". Type help for help, and quit or Ctrl-D to leave."
    ))?;
    loop {
        editor.set_helper(Some(Names(shell.session.names())));
        let typed = match editor.readline("> ") {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(0),
            Err(error) => return Err(unusable(error).into()),
        };
        let _ = history.as_ref().map(|file| editor.append_history(file));
        // A paste can hold several lines.
        for line in typed.lines() {
            match obey(shell, line) {
                Ok(true) => {}
                Ok(false) => return Ok(0),
                Err(failure @ Failure::Output(_)) => return Err(failure),
                Err(failure) => {
                    failure.report();
                    break;
                }
            }
        }
    }
}

/// The calculator without a terminal. The status is that of the last line that failed.
fn follow_pipe(shell: &mut Shell) -> Result<u8, Failure> {
    let unreadable = |error| file_error("read", "standard input", &error);
    shell.catch_ctrl_c();
    let mut status = 0;
    for line in Lines::new(io::stdin().lock(), shell.limits.memory) {
        match obey(shell, &line.map_err(unreadable)?) {
            Ok(true) => {}
            Ok(false) => break,
            Err(failure)
                if matches!(failure, Failure::Output(_)) || failure.status() == INTERRUPTED =>
            {
                return Err(failure);
            }
            Err(failure) => status = failure.report(),
        }
    }
    Ok(status)
}

/// Runs one line, and says whether to go on.
fn obey(shell: &mut Shell, line: &str) -> Result<bool, Failure> {
    let line = line.trim();
    let (word, rest) = line.split_at(
        line.find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(line.len()),
    );
    let is_own_name = rest.trim_start().starts_with('=') || shell.session.defines(word);
    match word.to_lowercase().as_str() {
        _ if is_own_name => shell.execute(line)?,
        "quit" | "exit" if ["", "()"].contains(&rest.trim()) => return Ok(false),
        "rulesets" if rest.is_empty() => shell.print(&upstar_api::help::rulesets(shell.json))?,
        "help" => shell.help(rest.trim_matches([' ', '(', ')']))?,
        "solve" => match rest
            .trim()
            .strip_suffix("--exact")
            .or(rest.trim().strip_prefix("--exact"))
        {
            Some(position) => shell.solve(position.trim(), Effort::Exact)?,
            None => shell.solve(rest.trim(), Effort::Modest)?,
        },
        "heap" if rest.starts_with(' ') => super::heap::report(shell, rest.trim())?,
        "draw" => {
            return Err(crate::Error::input("draw is a command of the shell")
                .with_hint("run upstar draw 'EXPR' -o FILE")
                .into());
        }
        "explain" if rest.starts_with(' ') => {
            let report = shell.request(rest.trim(), |session, _, budget| {
                session.explain(rest.trim(), None, budget)
            })?;
            shell.report(&report, None)?;
        }
        "steps" if rest.starts_with(' ') => shell.steps(rest.trim())?,
        _ if line.starts_with('?') => shell.help(&line[1..])?,
        _ => shell.execute(line)?,
    }
    Ok(true)
}

/// `$UPSTAR_HISTORY`, which turns history off when empty, or else `.upstar_history` at home.
fn history_file() -> Option<PathBuf> {
    match std::env::var_os("UPSTAR_HISTORY") {
        Some(file) => (!file.is_empty()).then(|| file.into()),
        None => Some(std::env::home_dir()?.join(".upstar_history")),
    }
}
