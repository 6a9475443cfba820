//! `upstar query`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use upstar_census::{Database, Questions, Table, View};
use upstar_draw::Page;

use super::arguments::heap_size;
use super::failure::Failure;
use super::output::Output;
use super::picture::Target;
use super::shell::Shell;
use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Question {
    /// The sweeps, and whether they are complete
    Summary,
    /// Every distinct value, with its exhibit
    Values,
    /// The least position with VALUE, in each ruleset
    Cheapest,
    /// The hottest values
    Hottest,
    /// Values by birthday against least size
    Birthdays,
    /// New values, yield and rate by size
    Growth,
    /// Excess, correlations, slopes and variance explained
    Statistics,
    /// The same at each size cap
    Caps,
    /// All of these as one page of HTML, with plots
    Report,
}

#[derive(Args)]
pub(super) struct QueryArguments {
    /// The census
    file: PathBuf,
    /// What to ask
    #[arg(value_enum, ignore_case = true, default_value = "summary")]
    question: Question,
    /// For `cheapest`, like '^*' or '{1|0}'
    #[arg(required_if_eq("question", "cheapest"))]
    value: Option<String>,
    /// Look only at this ruleset. It may be given several times
    #[arg(long, value_name = "NAME")]
    ruleset: Vec<String>,
    /// Leave out smaller positions [default: 1 in statistics, and else 0]
    #[arg(long, value_name = "N", value_parser = heap_size)]
    min_size: Option<u64>,
    /// Leave out larger positions
    #[arg(long, value_name = "N", value_parser = heap_size)]
    max_size: Option<u64>,
    /// The most values to list [default: all, or the 10 hottest]
    #[arg(long, value_name = "N", value_parser = heap_size)]
    top: Option<u64>,
    /// Write CSV
    #[arg(long, conflicts_with = "output")]
    csv: bool,
    /// The report's file; or for `birthdays` and `growth`, a plot ending in .svg, .png, .tikz or .tex
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn show(shell: &Shell, table: &Table, as_csv: bool) -> Result<(), Failure> {
    if as_csv {
        table
            .notes
            .iter()
            .for_each(|note| drop(writeln!(io::stderr(), "{note}")));
        return shell.write(table.to_csv().as_bytes());
    } else if shell.json {
        return shell.print(&table.to_json().to_string());
    }
    let mut page = Page::default();
    table.write(&mut page);
    shell.write(page.to_string().as_bytes())
}

pub(super) fn run(shell: &mut Shell, arguments: &QueryArguments) -> Result<(), Failure> {
    let QueryArguments {
        file,
        question,
        value,
        top,
        output,
        ..
    } = arguments;
    if value.is_some() && *question != Question::Cheapest {
        return Err(Error::input("only the question cheapest takes a value").into());
    }
    let value = value
        .as_deref()
        .map(|value| {
            shell.request(value.trim(), |session, _, budget| {
                session.census_text(value.trim(), budget)
            })
        })
        .transpose()?;
    let view = View {
        rulesets: arguments.ruleset.clone(),
        min_size: arguments.min_size,
        max_size: arguments.max_size,
    };
    let census = Database::open(file, false)
        .and_then(|database| Questions::new(database, view))
        .map_err(Error::from)?;
    let table = match (question, output) {
        (Question::Report, _) => {
            let output = Output::new(output.as_deref().unwrap_or("-".as_ref()), &[file])?;
            return output.write(census.report().map_err(Error::from)?.html().as_bytes());
        }
        (Question::Birthdays, Some(plot)) => {
            return Target::new(plot, None, &[file])?
                .write(shell, &census.birthday_plot().framed(10.0));
        }
        (Question::Growth, Some(plot)) => {
            return Target::new(plot, None, &[file])?
                .write(shell, &census.growth_plot().framed(10.0));
        }
        (_, Some(_)) => {
            return Err(
                Error::input("only report, birthdays and growth write to a file")
                    .with_hint("redirect the output, with --csv or --json")
                    .into(),
            );
        }
        (Question::Summary, _) => census.summary(),
        (Question::Values, _) => census.values(top.unwrap_or(u64::MAX)),
        (Question::Cheapest, _) => census.cheapest(&value.unwrap_or_default()),
        (Question::Hottest, _) => census.hottest(top.unwrap_or(10)),
        (Question::Birthdays, _) => census.birthdays(),
        (Question::Growth, _) => census.growth(),
        (Question::Statistics, _) => census.statistics(),
        (Question::Caps, _) => census.by_cap(),
    };
    show(shell, &table.map_err(Error::from)?, arguments.csv)
}
