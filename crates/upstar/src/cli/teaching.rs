//! `upstar explain`, `strategy`, `worksheet` and `lesson`: the commands whose reports are pages.

use std::path::{Path, PathBuf};

use clap::Args;
use upstar_api::request::{Explain, Lesson, Strategy, Worksheet};
use upstar_api::{Request, heap_expression};

use super::export::{Export, export_or_show};
use super::failure::Failure;
use super::files;
use super::parsers::{self, joined};
use super::shell::Shell;
use crate::{Error, Player};

const LONGEST_RECORD: usize = 64 << 20;

#[derive(Args)]
pub(super) struct ExplainArguments {
    /// Like 'subtraction([1, 2, 3])(26)' or 'nim(3) + nim(5)'
    #[arg(required = true)]
    position: Vec<String>,
    /// Who starts: left or right [default: each in turn]
    #[arg(long, value_name = "PLAYER", value_parser = parsers::player)]
    first: Option<Player>,
    /// Compare with this other ruleset or position, and show which step of the argument fails
    #[arg(long, value_name = "NEW")]
    change: Option<String>,
    /// With --change, the last size in the tables
    #[arg(long, value_name = "N", value_parser = parsers::whole, requires = "change")]
    up_to: Option<u64>,
    /// Write a page of HTML to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct StrategyArguments {
    /// A ruleset like 'subtraction([1, 2, 3])', an expression in the size n, or one position
    game: String,
    /// Like 'always take the most', 'leave a multiple of 5', 'mirror', 'leave n mod 4 == 0' or
    /// 'take n mod 4'
    #[arg(required = true)]
    strategy: Vec<String>,
    /// Whose strategy it is: left or right
    #[arg(long = "as", value_name = "PLAYER", value_parser = parsers::player)]
    #[arg(default_value = "left")]
    player: Player,
    /// For one position, who starts [default: each in turn]
    #[arg(long, value_name = "PLAYER", value_parser = parsers::player)]
    first: Option<Player>,
    /// The last size to try [default: 200, or as many as take a moment]
    #[arg(long, value_name = "N", value_parser = parsers::whole)]
    up_to: Option<u64>,
    /// Write a page of HTML to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct WorksheetArguments {
    /// A ruleset of one heap or of boards, like 'subtraction([1, 3, 4])' or domineering; or
    /// hackenbush, forms or thermographs
    #[arg(required = true)]
    ruleset: Vec<String>,
    /// The same seed gives the same sheet
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The page of HTML to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct LessonArguments {
    /// The record
    file: PathBuf,
    /// Write it as a page of HTML to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn page_export(name: Option<&Path>, inputs: &[&Path]) -> Result<Option<Export>, Error> {
    name.map(|name| Export::page(name, inputs)).transpose()
}

/// Answers a request, and writes its page to `output` or else prints it.
fn run(shell: &mut Shell, request: &Request, output: Option<&Path>) -> Result<(), Failure> {
    let export = page_export(output, &[])?;
    let report = shell.answer(request)?;
    export_or_show(shell, export, &report)
}

pub(super) fn explain(shell: &mut Shell, arguments: &ExplainArguments) -> Result<(), Failure> {
    let change = arguments.change.as_deref().map(str::trim);
    let request = Request::Explain(Explain {
        position: heap_expression(&joined(&arguments.position)),
        first: arguments.first,
        change: change.map(heap_expression),
        up_to: arguments.up_to,
    });
    run(shell, &request, arguments.output.as_deref())
}

pub(super) fn strategy(shell: &mut Shell, arguments: &StrategyArguments) -> Result<(), Failure> {
    let request = Request::Strategy(Strategy {
        position: heap_expression(arguments.game.trim()),
        strategy: arguments.strategy.join(" "),
        player: arguments.player,
        first: arguments.first,
        up_to: arguments.up_to,
    });
    run(shell, &request, arguments.output.as_deref())
}

pub(super) fn worksheet(shell: &mut Shell, arguments: &WorksheetArguments) -> Result<(), Failure> {
    let request = Request::Worksheet(Worksheet {
        ruleset: joined(&arguments.ruleset),
        seed: arguments.seed,
    });
    // A worksheet is for printing, so it is HTML even on standard output.
    let output = match arguments.output.as_deref() {
        None if !shell.json => Some(Path::new("-")),
        named => named,
    };
    run(shell, &request, output)
}

pub(super) fn lesson(shell: &mut Shell, arguments: &LessonArguments) -> Result<(), Failure> {
    let file = arguments.file.as_path();
    let record = files::read_to_parse(file, LONGEST_RECORD, &shell.limits)?;
    let report = shell
        .answer(&Request::Lesson(Lesson { record }))
        .map_err(|failure| failure.in_input(format_args!("cannot read {}", file.display())))?;
    let export = page_export(arguments.output.as_deref(), &[file])?;
    export_or_show(shell, export, &report)
}
