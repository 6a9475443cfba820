//! `upstar heap`.

use std::path::PathBuf;

use clap::Args;
use upstar_api::{
    Checkpoint, HeapReport, HeapRequest, Tabulation, Unfinished, View, ruleset_expression,
};

use super::arguments::heap_size;
use super::checkpoint::CheckpointFile;
use super::failure::Failure;
use super::output::{self, Output};
use super::picture::Target;
use super::shell::Shell;
use crate::{Error, ErrorKind};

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
    run(
        shell,
        &HeapArguments {
            ruleset: vec![ruleset.into()],
            ..HeapArguments::default()
        },
    )
}

/// Whether a table is all that was asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    /// The time limit cut it short.
    Partial,
}

/// A way to write nim values.
#[derive(Clone, Copy)]
enum Listing {
    Csv,
    BFile,
}

impl Listing {
    fn heading(self) -> &'static str {
        match self {
            Listing::Csv => "heap,nim_value,outcome\n",
            Listing::BFile => "",
        }
    }

    fn line(self, heap: u64, value: u64) -> String {
        match self {
            Listing::Csv => format!("{heap},{value},{}\n", if value == 0 { 'P' } else { 'N' }),
            Listing::BFile => format!("{heap} {value}\n"),
        }
    }
}

/// Where a table goes.
struct Exports {
    csv: Option<Output>,
    b_file: Option<Output>,
    /// Whether something else takes the report's place on standard output.
    hides_report: bool,
    /// The last heap that is written, if it is not the last that the report shows.
    last: Option<u64>,
}

pub(super) fn run(shell: &mut Shell, arguments: &HeapArguments) -> Result<(), Failure> {
    let HeapArguments {
        csv,
        b_file,
        output: plot,
        checkpoint,
        up_to,
        ..
    } = arguments;
    let ruleset = &ruleset_expression(arguments.ruleset.join(" ").trim());
    output::refuse_repeats([csv, b_file, plot, checkpoint].into_iter().flatten())?;
    let exports = Exports {
        csv: csv
            .as_deref()
            .map(|name| Output::new(name, &[]))
            .transpose()?,
        b_file: b_file
            .as_deref()
            .map(|name| Output::new(name, &[]))
            .transpose()?,
        hides_report: [csv, b_file, plot]
            .into_iter()
            .flatten()
            .any(|name| super::files::is_standard(name)),
        last: *up_to,
    };
    let plot = plot
        .as_deref()
        .map(|name| Target::new(name, None, &[]))
        .transpose()?;
    let mut checkpoint = checkpoint.as_deref().map(CheckpointFile::new);
    let request = HeapRequest {
        up_to: *up_to,
        until_proved: arguments.prove,
        show: arguments.show,
        compare: arguments.compare.as_deref().map(str::trim),
        ..HeapRequest::default()
    };
    let mut unfinished = Unfinished::default();
    let table = shell.request(ruleset, |session, style, budget| {
        let checkpoint = checkpoint.as_mut().map(|file| file as &mut dyn Checkpoint);
        session.heap(
            ruleset,
            HeapRequest { style, ..request },
            checkpoint,
            &mut unfinished,
            budget,
        )
    });
    let table = match table {
        Err(failure) if is_time_limit(&failure) => {
            let kept = shell.request(ruleset, |session, _, budget| {
                session.salvage(unfinished, request, budget)
            });
            if let Ok(Some(table)) = kept {
                exports.write(shell, &table, Extent::Partial)?;
            }
            return Err(failure);
        }
        table => table?,
    };
    exports.write(shell, &table, Extent::Whole)?;
    let Some(plot) = plot else { return Ok(()) };
    let view = View::Heaps(exports.last(&table, Extent::Whole));
    let picture = shell.request(ruleset, |session, _, budget| {
        session.draw(ruleset, view, budget)
    })?;
    plot.write(shell, &picture)
}

fn is_time_limit(failure: &Failure) -> bool {
    matches!(failure, Failure::Request(error, _) if error.kind() == ErrorKind::TimeLimit)
}

impl Exports {
    fn last(&self, table: &Tabulation, extent: Extent) -> u64 {
        self.last.unwrap_or(match table {
            Tabulation::Heaps(report) if extent == Extent::Partial => report.last_computed(),
            Tabulation::Heaps(report) => report.last_shown(),
            Tabulation::Values(table) => table.last(),
        })
    }

    /// Prints the report, and writes the files.
    fn write(&self, shell: &mut Shell, table: &Tabulation, extent: Extent) -> Result<(), Failure> {
        let text = match table {
            Tabulation::Values(_) if self.b_file.is_some() => {
                let error = Error::input("a b-file is for an impartial game of one heap");
                return Err(error.with_hint("use --csv").into());
            }
            Tabulation::Heaps(report) if shell.json => report.to_json(),
            Tabulation::Heaps(report) => report.to_string(),
            Tabulation::Values(table) if shell.json => table.to_json(),
            Tabulation::Values(table) => table.to_string(),
        };
        // The files are wanted even if the reader of the report has gone.
        let printed = if self.hides_report {
            Ok(())
        } else {
            shell.print(text.trim_end())
        };
        let mut written = Ok(());
        for (output, listing) in [(&self.csv, Listing::Csv), (&self.b_file, Listing::BFile)] {
            let Some(output) = output else { continue };
            written = written.and(match table {
                Tabulation::Heaps(report) => list(
                    shell,
                    report,
                    self.last(table, extent),
                    listing,
                    output,
                    extent,
                ),
                Tabulation::Values(table) => {
                    let mut stream = output.stream()?;
                    stream.append(table.to_csv().as_bytes())?;
                    if extent == Extent::Whole {
                        stream.finish()
                    } else {
                        stream.finish_as_partial()
                    }
                }
            });
        }
        written.and(printed)
    }
}

/// Writes the nim values up to `last`. At the time limit, the lines that were written are kept.
fn list(
    shell: &mut Shell,
    report: &HeapReport,
    last: u64,
    listing: Listing,
    output: &Output,
    extent: Extent,
) -> Result<(), Failure> {
    let mut stream = output.stream()?;
    stream.append(listing.heading().as_bytes())?;
    let mut written = Ok(());
    let listed = shell.request("", |session, _, budget| {
        session.heap_values(report, last, budget, &mut |heap, value| {
            written = stream.append(listing.line(heap, value).as_bytes());
            if written.is_ok() {
                Ok(())
            } else {
                Err(Error::input("the output has failed"))
            }
        })
    });
    written?;
    match listed {
        Ok(()) if extent == Extent::Whole => stream.finish(),
        Err(failure) if !is_time_limit(&failure) => Err(failure),
        listed => stream.finish_as_partial().and(listed),
    }
}
