//! The `upstar` command. This module is not part of the library's interface.

mod arguments;
mod census;
mod certificate;
mod checkpoint;
mod failure;
mod files;
mod go;
mod heap;
mod interactive;
mod launcher;
mod lines;
mod output;
mod picture;
mod play;
mod progress;
mod query;
mod script;
mod serve;
mod shell;
mod teaching;
mod whole_file;

use std::ffi::OsString;

use upstar_api::{Effort, View};

use arguments::{Command, CommandLine};
use failure::Failure;
pub use launcher::Launcher;
use shell::Shell;
pub use whole_file::write as write_file;

/// Runs a command line, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>, launcher: Launcher) -> u8 {
    let line = match CommandLine::read(arguments) {
        Ok(line) => line,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let mut shell = Shell::new(&line.options);
    let result = dispatch(&mut shell, line.command, launcher);
    // The process is about to end, and freeing large tables takes a while.
    std::mem::forget(shell);
    result.unwrap_or_else(|failure| failure.report())
}

fn dispatch(
    shell: &mut Shell,
    command: Option<Command>,
    launcher: Launcher,
) -> Result<u8, Failure> {
    let Some(command) = command else {
        return interactive::run(shell);
    };
    shell.catch_ctrl_c();
    match command {
        Command::Run { file, keep_going } => return script::run(shell, &file, keep_going),
        Command::Solve { position, exact } => {
            shell.solve(
                position.join(" ").trim(),
                if exact { Effort::Exact } else { Effort::Modest },
            )?;
        }
        Command::Explain(arguments) => teaching::explain(shell, &arguments)?,
        Command::Strategy(arguments) => teaching::strategy(shell, &arguments)?,
        Command::Worksheet(arguments) => teaching::worksheet(shell, &arguments)?,
        Command::Play(arguments) => play::run(shell, &arguments)?,
        Command::Lesson { file, output } => play::show_record(shell, &file, output.as_deref())?,
        Command::Prove { question, output } => {
            certificate::prove(shell, question.join(" ").trim(), &output)?
        }
        Command::Check { file } => return certificate::check(shell, &file),
        Command::Census(arguments) => census::sweep(shell, &arguments)?,
        Command::Merge(arguments) => census::merge(shell, &arguments)?,
        Command::Query(arguments) => query::run(shell, &arguments)?,
        Command::Cuts(arguments) => census::cuts(shell, &arguments)?,
        Command::Conjecture(arguments) => census::conjecture(shell, &arguments)?,
        Command::Maximise(arguments) => census::maximise(shell, &arguments)?,
        Command::Go(arguments) => go::run(shell, &arguments)?,
        Command::Serve(arguments) => serve::run(shell, &arguments, launcher)?,
        Command::Completions { shell: kind } => shell.write(&CommandLine::completions(kind))?,
        Command::Rulesets => shell.print(&upstar_api::help::rulesets(shell.json))?,
        Command::Heap(arguments) => heap::run(shell, &arguments)?,
        Command::Quotient { ruleset, up_to } => {
            let ruleset = &upstar_api::ruleset_expression(ruleset.join(" ").trim());
            let report = shell.request(ruleset, |session, _, budget| {
                session.quotient(ruleset, up_to, budget)
            })?;
            shell.report(&report, None)?;
        }
        Command::Steps { game } => shell.steps(game.join(" ").trim())?,
        Command::Draw {
            expression,
            output,
            format,
            tree,
            depth,
            plain,
            up_to,
        } => {
            let (target, expression) = (
                picture::Target::new(&output, format, &[])?,
                expression.join(" "),
            );
            // A code like 0.77 could be a number too, so it needs --up-to.
            let is_ruleset =
                up_to.is_some() || expression.trim().to_lowercase().ends_with(".rules");
            let expression = if is_ruleset {
                upstar_api::heap_expression(expression.trim())
            } else {
                expression
            };
            let view = match (tree || depth.is_some(), plain) {
                (true, _) => View::Tree(depth),
                (false, true) => View::Plain,
                (false, false) => up_to.map_or(View::Solved, View::Heaps),
            };
            let picture = shell.request(expression.trim(), |session, _, budget| {
                session.draw(expression.trim(), view, budget)
            })?;
            target.write(shell, &picture)?;
            if shell.json && output.as_os_str() != "-" {
                shell.print(&serde_json::json!({"file": output.to_string_lossy()}).to_string())?;
            }
        }
        Command::Eval { expressions } => {
            for expression in &expressions {
                if expression.trim().is_empty() {
                    return Err(crate::Error::input("the expression is empty").into());
                }
                shell.execute(expression.trim())?;
            }
        }
        Command::Help { name: Some(name) } => shell.help(&name)?,
        Command::Help { name: None } => {
            shell.print(&CommandLine::help(None).unwrap_or_default())?
        }
    }
    Ok(0)
}
