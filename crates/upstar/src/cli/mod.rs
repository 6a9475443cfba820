//! The `upstar` command. This module is not part of the library's interface.
//!
//! Each command turns its arguments into a [`Request`](upstar_api::Request), has the `Shell` answer
//! it under the limits, and then shows or exports the report.

mod arguments;
mod calculation;
mod census;
mod certificate;
mod checkpoint;
mod draw;
mod export;
mod failure;
mod family;
mod files;
mod go;
mod heap;
mod help;
mod interactive;
mod launcher;
mod lines;
mod options;
mod output;
mod parsers;
mod play;
mod png;
mod progress;
mod query;
mod script;
mod serve;
mod shell;
mod snippet;
mod stored_work;
mod teaching;
mod whole_file;

use std::ffi::OsString;

use arguments::{Command, CommandLine};
pub use certificate::{check_file, write_certificate};
pub use checkpoint::SearchCheckpoint;
use failure::{Failure, Status};
pub use launcher::Launcher;
pub use png::render as render_png;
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
    let result = match line.command {
        Some(command) => dispatch(&mut shell, command, launcher),
        None => interactive::run(&mut shell),
    };
    if let Some(checkpoint) = &mut shell.checkpoint {
        checkpoint.close();
    }
    // The process is about to end, and freeing large tables takes a while.
    std::mem::forget(shell);
    result.unwrap_or_else(|failure| failure.report()) as u8
}

fn dispatch(shell: &mut Shell, command: Command, launcher: Launcher) -> Result<Status, Failure> {
    // These two never poll and have no work to save, so Ctrl-C is left to end them at once.
    if !matches!(command, Command::Query(_) | Command::Lesson(_)) {
        shell.catch_ctrl_c();
    }
    match command {
        // These two can end with another status and yet no failure to report.
        Command::Run(arguments) => return script::run(shell, &arguments),
        Command::Check(arguments) => return certificate::check(shell, &arguments),

        Command::Solve(arguments) => calculation::solve_command(shell, &arguments)?,
        Command::Eval(arguments) => calculation::eval(shell, &arguments)?,
        Command::Steps(arguments) => shell.run(&arguments.request())?,
        Command::Quotient(arguments) => shell.run(&arguments.request())?,
        Command::Heap(arguments) => heap::run(shell, &arguments)?,
        Command::Draw(arguments) => draw::run(shell, &arguments)?,
        Command::Explain(arguments) => teaching::explain(shell, &arguments)?,
        Command::Strategy(arguments) => teaching::strategy(shell, &arguments)?,
        Command::Worksheet(arguments) => teaching::worksheet(shell, &arguments)?,
        Command::Lesson(arguments) => teaching::lesson(shell, &arguments)?,
        Command::Play(arguments) => play::run(shell, &arguments)?,
        Command::Prove(arguments) => certificate::prove(shell, &arguments)?,
        Command::Census(arguments) => census::sweep(shell, arguments)?,
        Command::Merge(arguments) => census::merge(shell, arguments)?,
        Command::Query(arguments) => query::run(shell, &arguments)?,
        Command::Cuts(arguments) => family::cuts(shell, arguments)?,
        Command::Conjecture(arguments) => family::conjecture(shell, arguments)?,
        Command::Maximise(arguments) => family::maximise(shell, arguments)?,
        Command::Go(arguments) => go::run(shell, &arguments)?,
        Command::Serve(arguments) => serve::run(shell, &arguments, launcher)?,
        Command::Rulesets => help::rulesets(shell)?,
        Command::Completions { shell: kind } => shell.write(&CommandLine::completions(kind))?,
        Command::Help { name: Some(name) } => help::topic(shell, &name)?,
        Command::Help { name: None } => shell.print(&CommandLine::help())?,
    }
    Ok(Status::Done)
}
