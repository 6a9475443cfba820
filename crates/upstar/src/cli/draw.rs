//! `upstar draw`.

use std::borrow::Cow;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use upstar_api::report::json_line;
use upstar_api::request::{Draw, DrawView};
use upstar_api::{Request, heap_expression};

use super::export::{Export, PictureFormat};
use super::failure::Failure;
use super::files::is_standard;
use super::parsers::{self, joined};
use super::shell::Shell;

#[derive(Args)]
pub(super) struct DrawArguments {
    /// Like 'domineering(3, 3)', '{2|1||0}', 'thermograph(G)' or '[thermograph(G), thermograph(H)]'
    #[arg(required = true, value_name = "EXPR")]
    expression: Vec<String>,
    /// The file to write, ending in .svg, .png, .tikz or .tex; or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format, if the file's name does not tell it
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<PictureFormat>,
    /// Draw the tree of a position's moves
    #[arg(long)]
    tree: bool,
    /// Draw the tree only this many moves deep
    #[arg(long, value_name = "N")]
    depth: Option<u64>,
    /// Draw only the boards, and solve nothing
    #[arg(long, conflicts_with_all = ["tree", "depth"])]
    plain: bool,
    /// For a heap ruleset, the last heap to draw
    #[arg(long, value_name = "N", value_parser = parsers::whole)]
    #[arg(conflicts_with_all = ["tree", "depth", "plain"])]
    up_to: Option<u64>,
}

impl DrawArguments {
    fn request(&self) -> Request {
        let mut expression = joined(&self.expression);
        // A code like 0.77 could be a number too, so it is a ruleset only with --up-to.
        if self.up_to.is_some() || expression.to_lowercase().ends_with(".rules") {
            expression = heap_expression(&expression);
        }
        let view = if self.tree || self.depth.is_some() {
            DrawView::Tree
        } else if self.plain {
            DrawView::Plain
        } else {
            DrawView::Solved
        };
        Request::Draw(Draw {
            expression: Some(expression),
            ruleset: None,
            view,
            depth: self.depth,
            up_to: self.up_to,
        })
    }
}

/// What `--json` prints.
#[derive(Serialize)]
struct Written<'a> {
    file: Cow<'a, str>,
}

pub(super) fn run(shell: &mut Shell, arguments: &DrawArguments) -> Result<(), Failure> {
    let export = Export::picture(&arguments.output, arguments.format, &[])?;
    let report = shell.answer(&arguments.request())?;
    export.write(shell, &report)?;
    if shell.json && !is_standard(&arguments.output) {
        let file = arguments.output.to_string_lossy();
        shell.print(&json_line(&Written { file }))?;
    }
    Ok(())
}
