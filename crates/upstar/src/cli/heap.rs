//! `upstar heap`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use upstar_lang::report::{Checkpoint, HeapRequest, Tabulation, View, heap_expression};

use super::arguments::heap_size;
use super::checkpoint::CheckpointFile;
use super::failure::{Failure, file_error};
use super::picture::Target;
use super::shell::Shell;

#[derive(Args, Default)]
pub(super) struct HeapArguments {
    /// Like kayles, 0.137, 'subtraction([1, 3, 4])', partizan_kayles, wythoff or my_game.rules
    #[arg(required = true)]
    ruleset: Vec<String>,
    /// Compute up to this heap, unless a period is proved sooner; also the last heap exported or drawn
    #[arg(long, value_name = "N", value_parser = heap_size)]
    up_to: Option<u64>,
    /// Go on until a period is proved, or a limit is reached
    #[arg(long)]
    prove: bool,
    /// The last heap in the printed table
    #[arg(long, value_name = "N", value_parser = heap_size)]
    show: Option<u64>,
    /// Compare with another ruleset, or with a formula in n such as 'n mod 4'
    #[arg(long, value_name = "EXPR")]
    compare: Option<String>,
    /// Write the values as CSV; - writes them in place of the report
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the values as an OEIS b-file; - writes them in place of the report
    #[arg(long, value_name = "FILE")]
    b_file: Option<PathBuf>,
    /// Draw the values, to a file ending in .svg, .png, .tikz or .tex
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the values in this file as they are computed, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

/// The report with no flags.
pub(super) fn report(shell: &mut Shell, ruleset: &str) -> Result<(), Failure> {
    run(shell, &HeapArguments { ruleset: vec![ruleset.into()], ..HeapArguments::default() })
}

pub(super) fn run(shell: &mut Shell, arguments: &HeapArguments) -> Result<(), Failure> {
    let ruleset = &heap_expression(arguments.ruleset.join(" ").trim());
    let files =
        [&arguments.csv, &arguments.b_file, &arguments.output, &arguments.checkpoint].map(Option::as_deref);
    let named: Vec<PathBuf> = files
        .into_iter()
        .flatten()
        .map(|file| file.canonicalize().or(std::path::absolute(file)).unwrap_or_default())
        .collect();
    if let Some(twice) = (0..named.len()).find(|&index| named[..index].contains(&named[index])) {
        return Err(crate::Error::input(format!(
            "{} is named for two outputs",
            files.into_iter().flatten().nth(twice).unwrap_or(&named[twice]).display()
        ))
        .into());
    }
    let target = arguments.output.as_deref().map(|file| Target::new(file, None)).transpose()?;
    let mut checkpoint = arguments.checkpoint.as_deref().map(CheckpointFile::new);
    let request = HeapRequest {
        up_to: arguments.up_to,
        until_proved: arguments.prove,
        show: arguments.show,
        compare: arguments.compare.as_deref().map(str::trim),
        ..HeapRequest::default()
    };
    let report = shell.request(ruleset, |session, style, budget| {
        session.heap(
            ruleset,
            HeapRequest { style, ..request },
            checkpoint.as_mut().map(|file| file as &mut dyn Checkpoint),
            budget,
        )
    });
    let report = match report {
        // What was computed before the time ran out is still worth telling.
        Err(Failure::Request(error, place)) if error.kind() == crate::ErrorKind::TimeLimit => {
            let request = HeapRequest { only_known: true, compare: None, ..request };
            if let Ok(Tabulation::Heaps(report)) =
                shell.request(ruleset, |session, _, budget| session.heap(ruleset, request, None, budget))
                && !files[..3].contains(&Some(Path::new("-")))
            {
                shell.print(if shell.json { report.to_json() } else { report.to_string() }.trim_end())?;
            }
            return Err(Failure::Request(error, place));
        }
        report => report?,
    };
    let (text, shown) = match &report {
        Tabulation::Heaps(report) => {
            (if shell.json { report.to_json() } else { report.to_string() }, report.last_shown())
        }
        Tabulation::Values(_) if arguments.b_file.is_some() => {
            return Err(crate::Error::input("a b-file is for an impartial game of one heap")
                .with_hint("use --csv")
                .into());
        }
        Tabulation::Values(table) => {
            (if shell.json { table.to_json() } else { table.to_string() }, table.last())
        }
    };
    if !files[..3].contains(&Some(Path::new("-"))) {
        shell.print(text.trim_end())?;
    }
    let last = arguments.up_to.unwrap_or(shown);
    match (&arguments.csv, &report) {
        (Some(file), Tabulation::Values(table)) => {
            super::files::write(shell, file, table.to_csv().as_bytes())?
        }
        (Some(file), Tabulation::Heaps(_)) => {
            let row = |heap, value| format!("{heap},{value},{}\n", if value == 0 { 'P' } else { 'N' });
            export(shell, ruleset, last, file, "heap,nim_value,outcome\n", row)?;
        }
        (None, _) => {}
    }
    if let Some(file) = &arguments.b_file {
        export(shell, ruleset, last, file, "", |heap, value| format!("{heap} {value}\n"))?;
    }
    if let Some(target) = target {
        let picture =
            shell.request(ruleset, |session, _, budget| session.draw(ruleset, View::Heaps(last), budget))?;
        target.write(shell, &picture)?;
    }
    Ok(())
}

fn export(
    shell: &mut Shell,
    ruleset: &str,
    last: u64,
    file: &Path,
    heading: &str,
    row: fn(u64, u64) -> String,
) -> Result<(), Failure> {
    let is_standard_output = file == Path::new("-");
    let failure = |error| {
        if is_standard_output {
            Failure::Output(error)
        } else {
            file_error("write", file.display(), &error).into()
        }
    };
    let sink: Box<dyn Write> = if is_standard_output {
        Box::new(io::stdout())
    } else {
        Box::new(File::create(file).map_err(failure)?)
    };
    let (mut sink, mut heaps) = (BufWriter::new(sink), 0..);
    let mut written = sink.write_all(heading.as_bytes());
    let computed = shell.request(ruleset, |session, _, budget| {
        session.heap_values(ruleset, last, budget, &mut |value| {
            written = sink.write_all(row(heaps.next().unwrap_or_default(), value).as_bytes());
            written.as_ref().map(drop).map_err(|error| file_error("write", file.display(), error))
        })
    });
    written.and_then(|()| sink.flush()).map_err(failure).and(computed)
}
