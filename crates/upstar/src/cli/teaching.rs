//! `upstar explain`, `upstar strategy` and `upstar worksheet`.

use std::path::{Path, PathBuf};

use clap::Args;
use upstar_api::heap_expression;

use super::arguments::{heap_size, player};
use super::failure::Failure;
use super::output::Output;
use super::shell::Shell;
use crate::{Error, Player};

#[derive(Args)]
pub(super) struct ExplainArguments {
    /// Like 'subtraction([1, 2, 3])(26)' or 'nim(3) + nim(5)'
    #[arg(required = true)]
    position: Vec<String>,
    /// Who starts: left or right [default: each in turn]
    #[arg(long, value_name = "PLAYER", value_parser = player)]
    first: Option<Player>,
    /// Compare with this other ruleset or position, and show which step of the argument fails
    #[arg(long, value_name = "NEW")]
    change: Option<String>,
    /// With --change, the last size in the tables
    #[arg(long, value_name = "N", value_parser = heap_size, requires = "change")]
    up_to: Option<u64>,
    /// Write a page of HTML to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct StrategyArguments {
    /// A ruleset like 'subtraction([1, 2, 3])', an expression in the size n, or one position
    game: String,
    /// Like 'always take the most', 'leave a multiple of 5', 'mirror', 'leave n mod 4 == 0' or 'take n mod 4'
    #[arg(required = true)]
    strategy: Vec<String>,
    /// Whose strategy it is: left or right
    #[arg(long = "as", value_name = "PLAYER", value_parser = player, default_value = "left")]
    player: Player,
    /// For one position, who starts [default: each in turn]
    #[arg(long, value_name = "PLAYER", value_parser = player)]
    first: Option<Player>,
    /// The last size to try [default: 200, or as many as take a moment]
    #[arg(long, value_name = "N", value_parser = heap_size)]
    up_to: Option<u64>,
    /// Write a page of HTML to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct WorksheetArguments {
    /// A ruleset of one heap or of boards, like 'subtraction([1, 3, 4])' or domineering; or hackenbush, forms or thermographs
    #[arg(required = true)]
    ruleset: Vec<String>,
    /// The same seed gives the same sheet
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The page of HTML to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn page_output(name: Option<&Path>) -> Result<Option<Output>, Error> {
    name.map(|name| Output::page(name, &[])).transpose()
}

pub(super) fn explain(shell: &mut Shell, arguments: &ExplainArguments) -> Result<(), Failure> {
    let output = page_output(arguments.output.as_deref())?;
    let game = &heap_expression(arguments.position.join(" ").trim());
    let report = shell.request(game, |session, _, budget| match &arguments.change {
        Some(new) => session.change(
            game,
            &heap_expression(new.trim()),
            arguments.first.unwrap_or(Player::Left),
            arguments.up_to,
            budget,
        ),
        None => session.explain(game, arguments.first, budget),
    })?;
    shell.report(&report, output)
}

pub(super) fn strategy(shell: &mut Shell, arguments: &StrategyArguments) -> Result<(), Failure> {
    let output = page_output(arguments.output.as_deref())?;
    let (game, strategy) = (
        &heap_expression(arguments.game.trim()),
        arguments.strategy.join(" "),
    );
    let report = shell.request(game, |session, _, budget| {
        session.test_strategy(
            game,
            &strategy,
            arguments.player,
            arguments.first,
            arguments.up_to,
            budget,
        )
    })?;
    shell.report(&report, output)
}

pub(super) fn worksheet(shell: &mut Shell, arguments: &WorksheetArguments) -> Result<(), Failure> {
    let output = page_output(arguments.output.as_deref())?;
    let ruleset = &heap_expression(arguments.ruleset.join(" ").trim());
    let page = shell.request(ruleset, |session, _, budget| {
        session.worksheet(ruleset, arguments.seed, budget)
    })?;
    match output {
        None if shell.json => shell.print(&page.to_json().to_string()),
        output => output
            .unwrap_or(Output::Standard)
            .write(page.html().as_bytes()),
    }
}
