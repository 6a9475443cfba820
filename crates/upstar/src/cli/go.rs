//! `upstar go`.

use std::path::{Path, PathBuf};

use clap::Args;
use upstar_go::Options;

use super::arguments::player;
use super::failure::Failure;
use super::files;
use super::output::Output;
use super::picture::Target;
use super::shell::Shell;
use crate::{Error, ErrorKind, Player};

const LONGEST: usize = 64 << 20;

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
    #[arg(long, conflicts_with_all = ["region", "output", "komaster"])]
    review: bool,
    /// Review only so many moves [default: as far back as positions have a score]
    #[arg(long, value_name = "N", requires = "review")]
    last: Option<usize>,
    /// Study only the region that has this point, like D4, and at greater length
    #[arg(long, value_name = "POINT")]
    region: Option<String>,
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
    /// The komi, in place of the file's
    #[arg(long, value_name = "POINTS")]
    komi: Option<String>,
    /// The rules, in place of the file's: Japanese, Korean, Chinese, AGA, Ing, NZ or Tromp-Taylor
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// Count as if black or white wins every ko [default: nobody has threats]
    #[arg(long, value_name = "COLOUR", value_parser = player)]
    komaster: Option<Player>,
    /// Also write an annotated .sgf, a page of .html, or a picture: .svg, .png, .tikz or .tex. It may be given several times
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
}

/// What is written besides the report.
enum Export {
    Sgf(Output),
    Page(Output),
    Picture(Target),
}

impl Export {
    fn new(name: &Path, record: &Path) -> Result<Export, Failure> {
        let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match ending.to_str() {
            Some("sgf") => Export::Sgf(Output::new(name, &[record])?),
            Some("html") => Export::Page(Output::new(name, &[record])?),
            _ => Export::Picture(Target::new(name, None, &[record])?),
        })
    }
}

fn points(lists: &[String]) -> Vec<String> {
    lists
        .iter()
        .flat_map(|list| list.split([',', ';', ' ']))
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect()
}

pub(super) fn run(shell: &mut Shell, arguments: &GoArguments) -> Result<(), Failure> {
    let file = &arguments.file;
    let options = Options {
        game: arguments.game,
        moves: arguments.moves,
        safe: points(&arguments.safe),
        dead: points(&arguments.dead),
        ignores_marks: arguments.ignore_marks,
        is_strict: arguments.strict,
        region: arguments.region.clone(),
        komi: arguments.komi.clone(),
        rules: arguments.rules.clone(),
        komaster: arguments.komaster,
        last: arguments.last,
    };
    let exports = arguments
        .output
        .iter()
        .map(|name| Export::new(name, file))
        .collect::<Result<Vec<_>, _>>()?;
    let bytes = files::read_bytes(file, LONGEST)?;
    let blame = |error: Error| {
        if error.kind() == ErrorKind::Input {
            error.reworded(|cause| format!("{}: {cause}", file.display()))
        } else {
            error
        }
    };
    if arguments.review {
        let review = shell.request("", |session, _, budget| {
            session.review_go(&bytes, &options, budget).map_err(blame)
        })?;
        return shell.print(
            if shell.json {
                review.to_json().to_string()
            } else {
                review.page().to_string()
            }
            .trim_end(),
        );
    }
    let analysis = shell.request("", |session, _, budget| {
        session.go(&bytes, &options, budget).map_err(blame)
    })?;
    if !arguments
        .output
        .iter()
        .any(|output| files::is_standard(output))
    {
        shell.print(
            if shell.json {
                analysis.to_json().to_string()
            } else {
                analysis.page().to_string()
            }
            .trim_end(),
        )?;
    }
    exports.iter().try_for_each(|export| match export {
        Export::Sgf(output) => output.write(analysis.sgf().as_bytes()),
        Export::Page(output) => output.write(analysis.page().html().as_bytes()),
        Export::Picture(target) => target.write(shell, &analysis.figure()),
    })
}
