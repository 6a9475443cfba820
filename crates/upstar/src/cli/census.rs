//! The commands that go through a family of positions, and `upstar merge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use clap::Args;
use serde_json::json;
use upstar_api::{CensusRequest, ruleset_expression};
use upstar_census::{Cut, Database, Kind, List, ListOptions, Request, Summary};
use upstar_value::Halt;

use super::arguments::heap_size;
use super::failure::Failure;
use super::files;
use super::progress::{Progress, grouped};
use super::query::show;
use super::shell::Shell;
use crate::Error;

const LONGEST_LIST: usize = 1 << 30;
/// About what reading a list takes for a line or a cell, besides its text.
const BYTES_PER_CELL: usize = 80;
const MOST_SHARDS: u64 = 1 << 20;

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Sizes {
    /// All strips, paths or heaps up to this size
    #[arg(long, value_name = "N", value_parser = heap_size)]
    max_size: Option<u64>,
    /// All boards with so many rows and columns, like 4x5
    #[arg(long, value_name = "RxC", value_parser = board)]
    board: Option<(u64, u64)>,
    /// All connected shapes of up to so many cells
    #[arg(long, value_name = "N", value_parser = heap_size)]
    shapes: Option<u64>,
    /// All rooted trees of up to so many edges
    #[arg(long, value_name = "N", value_parser = heap_size)]
    trees: Option<u64>,
    /// The positions in a file, one to a line or in a column of CSV; or - for standard input
    #[arg(long, value_name = "FILE", alias = "graphs")]
    list: Option<PathBuf>,
}

#[derive(Args)]
struct FamilyArguments {
    /// Like domineering, my_game.rules, or an expression in the position p
    ruleset: String,
    #[command(flatten)]
    sizes: Sizes,
    /// The column of the list that has the positions, by heading or number. Several, like 1,2, give several heaps
    #[arg(long, value_name = "NAME", requires = "list", value_delimiter = ',')]
    column: Vec<String>,
    /// What a square, a vertex or an edge may be, like 'xo.#' [default: the ruleset's usual letters]
    #[arg(long)]
    letters: Option<String>,
    /// The seed of a sample or a search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(Args)]
pub(super) struct CensusArguments {
    #[command(flatten)]
    family: FamilyArguments,
    /// The census, a SQLite file. It is made, resumed or extended
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Draw so many positions of the full size at random
    #[arg(long, value_name = "COUNT", value_parser = heap_size)]
    sample: Option<u64>,
    /// Do only part I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Store each position too
    #[arg(long)]
    positions: bool,
    /// What to call the ruleset in the census [default: its expression]
    #[arg(long)]
    name: Option<String>,
}

#[derive(Args)]
pub(super) struct MergeArguments {
    /// The files of the shards
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The census to make or add to
    #[arg(long, value_name = "FILE")]
    db: PathBuf,
    /// Merge even if shards are missing. They can be added later
    #[arg(long)]
    partial: bool,
}

#[derive(Args)]
pub(super) struct CutsArguments {
    #[command(flatten)]
    family: FamilyArguments,
    /// Where to cut: gaps, columns, rows, 'column 2' or 'row 1'
    #[arg(long, value_name = "WHERE", value_parser = cut, default_value = "gaps")]
    at: Cut,
    /// The most corrections to list
    #[arg(long, value_name = "N", value_parser = heap_size, default_value = "50")]
    top: u64,
    /// Write CSV
    #[arg(long)]
    csv: bool,
}

#[derive(Args)]
pub(super) struct ConjectureArguments {
    #[command(flatten)]
    family: FamilyArguments,
    /// A test of the position G, its text p and its size n, like 'temperature(G) <= 1'
    conjecture: String,
    /// Try only so many positions of the full size, drawn at random
    #[arg(long, value_name = "COUNT", value_parser = heap_size)]
    sample: Option<u64>,
}

#[derive(Args)]
pub(super) struct MaximiseArguments {
    #[command(flatten)]
    family: FamilyArguments,
    /// A number that depends on the position G, its text p and its size n, like 'temperature(G)'
    score: String,
    /// How many changes to try
    #[arg(long, value_name = "N", value_parser = heap_size, default_value = "2000")]
    tries: u64,
    /// How many positions to list
    #[arg(long, value_name = "N", value_parser = heap_size, default_value = "10")]
    top: u64,
    /// Write CSV
    #[arg(long)]
    csv: bool,
}

fn pair(text: &str, signs: &[char]) -> Option<(u64, u64)> {
    let (first, second) = text.split_once(signs)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn board(text: &str) -> Result<(u64, u64), String> {
    pair(text, &['x', 'X', '×', ',', '*'])
        .filter(|&(rows, columns)| rows > 0 && columns > 0)
        .ok_or_else(|| "expected rows and columns, like 4x5".into())
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    pair(text, &['/'])
        .filter(|&(shard, shards)| (1..=shards).contains(&shard) && shards <= MOST_SHARDS)
        .ok_or_else(|| format!("expected a shard from 1/N to N/N, with N at most {MOST_SHARDS}"))
}

fn cut(text: &str) -> Result<Cut, String> {
    let text = text.trim().to_lowercase();
    let (word, line) = text.split_at(
        text.find(|character: char| !character.is_alphabetic())
            .unwrap_or(text.len()),
    );
    match (
        word.trim_end_matches('s'),
        (!line.is_empty())
            .then(|| line.trim_matches([' ', '=', ':']).parse())
            .transpose(),
    ) {
        ("gap", Ok(None)) => Ok(Cut::Gaps),
        ("column", Ok(line)) => Ok(Cut::Columns(line)),
        ("row", Ok(line)) => Ok(Cut::Rows(line)),
        _ => Err("expected gaps, columns, rows, 'column N' or 'row N'".into()),
    }
}

impl FamilyArguments {
    /// The ruleset's expression, and the family.
    fn read(&self, shell: &Shell, sample: Option<u64>) -> Result<(String, Request), Error> {
        let Sizes {
            max_size,
            board,
            shapes,
            trees,
            list,
        } = &self.sizes;
        let kind = match list {
            Some(file) => {
                let is_csv = file.extension().is_some_and(|ending| {
                    ending.eq_ignore_ascii_case("csv") || ending.eq_ignore_ascii_case("tsv")
                });
                let options = ListOptions {
                    is_csv,
                    columns: &self.column,
                };
                let text = files::read_within(shell, file, LONGEST_LIST)?;
                let cells = text.matches(['\n', '\r', ',', ';', '\t']).count();
                if cells.saturating_mul(BYTES_PER_CELL) > shell.limits.memory {
                    return Err(shell.limits.explain(Halt::Memory.into()));
                }
                Kind::List(List::read(&text, options)?.into())
            }
            None => board
                .map(|(rows, columns)| Kind::Board(rows, columns))
                .or(shapes.map(Kind::Shapes))
                .or(trees.map(Kind::Trees))
                .unwrap_or(Kind::Sizes(max_size.unwrap_or(0))),
        };
        Ok((
            ruleset_expression(self.ruleset.trim()),
            Request {
                kind,
                letters: self.letters.clone(),
                sample: sample.map(|count| (count, self.seed)),
            },
        ))
    }
}

/// Says, the first time that it is called, why nothing is happening.
fn notice_of_wait(file: &Path) -> impl Fn() + Sync {
    let once = Once::new();
    move || {
        once.call_once(|| {
            super::progress::clear_line();
            let _ = writeln!(
                io::stderr(),
                "waiting for another program to finish with {}",
                file.display()
            );
        });
    }
}

pub(super) fn sweep(shell: &mut Shell, arguments: &CensusArguments) -> Result<(), Failure> {
    let (ruleset, family) = arguments.family.read(shell, arguments.sample)?;
    let request = CensusRequest {
        file: &arguments.db,
        name: arguments.name.as_deref(),
        shard: arguments.shard.unwrap_or((1, 1)),
        keeps_positions: arguments.positions,
        never_changes: true,
        on_wait: &notice_of_wait(&arguments.db),
    };
    let progress = Progress::new();
    let result = shell.request_showing(&progress, &ruleset, |session, _, budget| {
        session.census(
            &ruleset,
            &family,
            request,
            &|done, total| progress.count(done, total),
            budget,
        )
    });
    drop(progress);
    let (
        name,
        Summary {
            family,
            positions,
            illegal,
            values,
            hottest,
        },
    ) = result?;
    shell.print(&if shell.json {
        json!({"ruleset": name, "family": family, "positions": positions, "illegal": illegal, "values": values, "hottest": hottest}).to_string()
    } else {
        let shard = arguments.shard.map_or(String::new(), |(shard, shards)| format!(", shard {shard}/{shards}"));
        let illegal = if illegal > 0 { format!(" ({} more are not legal)", grouped(illegal)) } else { String::new() };
        let hottest = hottest.map_or(String::new(), |temperature| format!(", hottest {temperature}"));
        format!("{name}, {family}{shard}: {} positions{illegal}, {} values{hottest}", grouped(positions), grouped(values))
    })
}

pub(super) fn merge(shell: &mut Shell, arguments: &MergeArguments) -> Result<(), Failure> {
    let notice = notice_of_wait(&arguments.db);
    let added = shell.request("", |_, _, budget| {
        let wait = || {
            notice();
            budget.poll()
        };
        Ok(Database::merge(
            &arguments.db,
            &arguments.shards,
            arguments.partial,
            &wait,
        )?)
    })?;
    shell.print(&if shell.json {
        json!({"added": added}).to_string()
    } else {
        format!("Shards added to {}: {added}", arguments.db.display())
    })
}

pub(super) fn cuts(shell: &mut Shell, arguments: &CutsArguments) -> Result<(), Failure> {
    let (ruleset, family) = arguments.family.read(shell, None)?;
    let table = shell.request(&ruleset, |session, _, budget| {
        session.cuts(
            &ruleset,
            &family,
            arguments.at,
            arguments.top as usize,
            budget,
        )
    })?;
    show(shell, &table, arguments.csv)
}

pub(super) fn conjecture(
    shell: &mut Shell,
    arguments: &ConjectureArguments,
) -> Result<(), Failure> {
    let (ruleset, family) = arguments.family.read(shell, arguments.sample)?;
    let table = shell.request(&ruleset, |session, _, budget| {
        session.conjecture(&ruleset, &family, &arguments.conjecture, budget)
    })?;
    show(shell, &table, false)
}

pub(super) fn maximise(shell: &mut Shell, arguments: &MaximiseArguments) -> Result<(), Failure> {
    let (ruleset, family) = arguments.family.read(shell, Some(arguments.tries))?;
    let table = shell.request(&ruleset, |session, _, budget| {
        session.maximise(
            &ruleset,
            &family,
            &arguments.score,
            (arguments.tries, arguments.top as usize),
            budget,
        )
    })?;
    show(shell, &table, arguments.csv)
}
