//! `upstar go`.

use std::path::{Path, PathBuf};

use clap::Args;
use upstar_api::request::{Go, GoTask};
use upstar_api::{Format, Request};
use upstar_go::{Face, Options};

use super::export::{Export, ending};
use super::failure::Failure;
use super::shell::Shell;
use super::{files, parsers};
use crate::{Error, Player};

const LONGEST_RECORD: usize = 64 << 20;

#[derive(Args)]
pub(super) struct GoArguments {
    /// An SGF file or a $$ diagram, or - for standard input
    file: PathBuf,
    /// Which game of a file that has several [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<usize>,
    /// The position after this move [default: the end of the main line]
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Step back through the record, and list what each move lost
    #[arg(long, conflicts_with_all = ["region", "outline", "to_play", "output", "komaster"])]
    review: bool,
    /// Review only so many moves [default: as far back as positions have a score]
    #[arg(long, value_name = "N", requires = "review")]
    last: Option<usize>,
    /// Study only the region that has this point, like D4, and at greater length
    #[arg(long, value_name = "POINT")]
    region: Option<String>,
    /// Count only the rectangle between two corners, like A9,D6, with the living chains that reach
    /// outside it taken as safe
    #[arg(long, value_name = "CORNERS", conflicts_with = "region")]
    outline: Option<String>,
    /// Take the chains at these points as safe, like D4,Q16
    #[arg(long, value_name = "POINTS")]
    safe: Vec<String>,
    /// Take the chains at these points as dead
    #[arg(long, value_name = "POINTS")]
    dead: Vec<String>,
    /// Assume nothing that is not proved or marked
    #[arg(long)]
    strict: bool,
    /// Pass over the file's marks: squares for safe, and crosses and territory for dead
    #[arg(long)]
    ignore_marks: bool,
    /// Whose turn it is, black or white, in place of the file's word
    #[arg(long, value_name = "COLOUR", value_parser = parsers::player)]
    to_play: Option<Player>,
    /// The komi, in place of the file's
    #[arg(long, value_name = "POINTS")]
    komi: Option<String>,
    /// The rules, in place of the file's: Japanese, Korean, Chinese, AGA, Ing, NZ or Tromp-Taylor
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// Count as if black or white wins every ko [default: nobody has threats]
    #[arg(long, value_name = "COLOUR", value_parser = parsers::player)]
    komaster: Option<Player>,
    /// Also write an annotated .sgf, a page of .html, or a picture: .svg, .png, .tikz or .tex. It
    /// may be given several times
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
}

impl GoArguments {
    fn request(&self) -> Result<Request, Error> {
        let options = Options {
            game: self.game,
            moves: self.moves,
            safe: points(&self.safe),
            dead: points(&self.dead),
            marks: Vec::new(),
            ignores_marks: self.ignore_marks,
            is_strict: self.strict,
            region: self.region.clone(),
            outline: points(self.outline.as_slice()),
            to_play: self.to_play,
            komi: self.komi.clone(),
            rules: self.rules.clone(),
            komaster: self.komaster,
            last: self.last,
            face: Face::Command,
        };
        let task = if self.review {
            GoTask::Review
        } else {
            GoTask::Analysis
        };
        Ok(Request::Go(Go {
            record: files::read_bytes(&self.file, LONGEST_RECORD)?,
            options,
            stops_at_illegal_move: false,
            task,
        }))
    }

    fn export(&self, name: &Path) -> Result<Export, Error> {
        let inputs = &[self.file.as_path()];
        match ending(name).as_str() {
            "sgf" => Export::new(name, Format::Sgf, inputs),
            "html" => Export::new(name, Format::Html, inputs),
            _ => Export::picture(name, None, inputs),
        }
    }
}

/// The names of points, from each time that a flag was given.
fn points(lists: &[String]) -> Vec<String> {
    lists
        .iter()
        .flat_map(|list| list.split([',', ';', ' ']))
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect()
}

pub(super) fn run(shell: &mut Shell, arguments: &GoArguments) -> Result<(), Failure> {
    let exports = arguments.output.iter().map(|name| arguments.export(name));
    let exports: Vec<Export> = exports.collect::<Result<_, _>>()?;
    let report = shell
        .answer(&arguments.request()?)
        .map_err(|failure| failure.in_input(arguments.file.display()))?;

    // An export to standard output takes the report's place.
    if !arguments.output.iter().any(|name| files::is_standard(name)) {
        shell.show(&report)?;
    }
    for export in exports {
        export.write(shell, &report)?;
    }
    Ok(())
}
