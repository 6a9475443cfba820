//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use super::census::{
    CensusArguments, ConjectureArguments, CutsArguments, MaximiseArguments, MergeArguments,
};
use super::go::GoArguments;
use super::heap::HeapArguments;
use super::picture::Format;
use super::play::PlayArguments;
use super::query::QueryArguments;
use super::teaching::{ExplainArguments, StrategyArguments, WorksheetArguments};
use crate::{Limits, Notation, Player};

const AFTER_HELP: &str = "\
With no command, upstar is an interactive calculator.

Examples:
  upstar solve 'domineering(4, 5) + nim(3) - 1/2'
  upstar eval '{2|1||0} + ^*' 'clobber(\"xoxo\")'
  upstar heap 'subtraction([1, 3, 4])'
  upstar explain 'subtraction([1, 2, 3])(26)'
  upstar help domineering

Exit status: 0 done, 1 certificate rejected, 2 bad input, 3 a limit was reached, 130 interrupted.";

/// Combinatorial games: who wins, by how much, and with which move
#[derive(Parser)]
#[command(name = "upstar", version, after_help = AFTER_HELP, disable_help_subcommand = true, max_term_width = 100)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// Write results as JSON, one object to a line
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// How values are written
    #[arg(long, global = true, value_enum, default_value_t, ignore_case = true)]
    notation: NotationName,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up on an expression after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The most memory, like 500M or 2G [default: half of what the process may have]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<usize>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Who wins a position or a sum, by how much, and with which moves
    Solve {
        /// Like 'domineering(4, 5) + nim(3)'
        #[arg(required = true)]
        position: Vec<String>,
        /// Never leave out the value or the moves of a large sum, however long they take
        #[arg(long)]
        exact: bool,
    },
    /// Print one result line for each expression
    Eval {
        /// Expressions, or definitions for the later ones
        #[arg(required = true, value_name = "EXPR")]
        expressions: Vec<String>,
    },
    /// Run a script, with one statement on each line
    Run {
        /// The script, or - for standard input
        file: PathBuf,
        /// After a failed line, print `error: …` in its result's place and go on
        #[arg(long)]
        keep_going: bool,
    },
    /// The table of a heap game, its period, and whether that is proved
    Heap(HeapArguments),
    /// The misère quotient of a heap game: its presentation, P-portion and pretending function
    Quotient {
        /// Like kayles, 0.123 or 'subtraction([1, 3, 4])'
        #[arg(required = true)]
        ruleset: Vec<String>,
        /// Stop at this heap [default: when the period is proved, or after some seconds]
        #[arg(long, value_name = "N", value_parser = heap_size)]
        up_to: Option<u64>,
    },
    /// Show how a form or a position is simplified, step by step
    Steps {
        /// Like '{0,*|1,2}' or 'domineering(2, 3)'
        #[arg(required = true)]
        game: Vec<String>,
    },
    /// Draw a position with its winning moves, a value's game tree, thermographs, or a heap game's values
    Draw {
        /// Like 'domineering(3, 3)', '{2|1||0}', 'thermograph(G)' or '[thermograph(G), thermograph(H)]'
        #[arg(required = true, value_name = "EXPR")]
        expression: Vec<String>,
        /// The file to write, ending in .svg, .png, .tikz or .tex; or - for standard output
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// The format, if the file's name does not tell it
        #[arg(long, value_enum, ignore_case = true)]
        format: Option<Format>,
        /// Draw the tree of a position's moves
        #[arg(long)]
        tree: bool,
        /// Draw the tree only this many moves deep
        #[arg(long, value_name = "N")]
        depth: Option<usize>,
        /// Draw only the boards, and solve nothing
        #[arg(long, conflicts_with_all = ["tree", "depth"])]
        plain: bool,
        /// For a heap ruleset, the last heap to draw
        #[arg(long, value_name = "N", value_parser = heap_size, conflicts_with_all = ["tree", "depth", "plain"])]
        up_to: Option<u64>,
    },
    /// The winning strategy in words, or what a change of rules does
    Explain(ExplainArguments),
    /// Test a strategy of your own against every reply
    Strategy(StrategyArguments),
    /// Play against perfect replies
    Play(PlayArguments),
    /// Show a lesson record that `play` saved
    Lesson {
        /// The record
        file: PathBuf,
        /// Write it as a page of HTML to this file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Practice questions with worked answers, as a page to print
    Worksheet(WorksheetArguments),
    /// Answer a question, and write a certificate that proves the answer
    Prove {
        /// outcome(…), wins(…), value(…), nim_value(…) or period(…)
        #[arg(required = true, value_name = "EXPR")]
        question: Vec<String>,
        /// The certificate to write; - writes it in place of the answer
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Verify a certificate, and print the claim that it proves
    Check {
        /// The certificate, or - for standard input
        file: PathBuf,
    },
    /// Sweep a family of positions, and store its values in a census
    Census(CensusArguments),
    /// Put the shards of a census together
    Merge(MergeArguments),
    /// Ask a census a question, or write its report
    Query(QueryArguments),
    /// Compare each board of a family with the sum of its parts
    Cuts(CutsArguments),
    /// Find the smallest counterexample to a conjecture
    Conjecture(ConjectureArguments),
    /// Search for positions that make an expression large
    #[command(alias = "maximize")]
    Maximise(MaximiseArguments),
    /// Analyse a Go endgame: the count, the size of each move, and the best order
    Go(GoArguments),
    /// The workbench, in a browser
    Serve(super::serve::ServeArguments),
    /// List the built-in rulesets, each with its rules and an example
    Rulesets,
    /// Write the script that completes commands and flags in a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Help on a command, a function or a ruleset; `help functions` lists the names
    Help {
        /// The name of one
        name: Option<String>,
    },
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum NotationName {
    #[default]
    Ascii,
    Unicode,
    Latex,
    Compact,
}

impl Options {
    pub(super) fn notation(&self) -> Notation {
        match self.notation {
            NotationName::Ascii => Notation::Ascii,
            NotationName::Unicode => Notation::Unicode,
            NotationName::Latex => Notation::Latex,
            NotationName::Compact => Notation::Compact,
        }
    }

    pub(super) fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            time: self.time_limit,
            memory: self.memory_limit.unwrap_or(default.memory),
            threads: self.threads.map_or(default.threads, usize::from),
            ..default
        }
    }
}

impl CommandLine {
    /// An argument such as `-1/2` or `-nim(3)` is an expression and not a flag. A space before it
    /// tells the parser so, and still lets real flags follow it.
    pub(super) fn read(
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<CommandLine, clap::Error> {
        let is_flag = |text: &str| match text.strip_prefix("--") {
            Some(long) => long.split('=').next().is_some_and(|name| {
                ["", "as", "at", "db"].contains(&name)
                    || (name.len() > 2 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-'))
            }),
            None => ["-", "-h", "-V", "-o"].contains(&text),
        };
        CommandLine::try_parse_from(
            arguments
                .into_iter()
                .map(|argument| match argument.to_str() {
                    Some(text) if text.starts_with('-') && !is_flag(text) => {
                        format!(" {text}").into()
                    }
                    _ => argument,
                }),
        )
        .map_err(|mut error| {
            if error
                .get(ContextKind::InvalidArg)
                .is_some_and(|flag| flag.to_string() == "--misere")
            {
                let tip = "put misere(…) around the game, like misere(nim(3, 4))";
                error.insert(
                    ContextKind::Suggested,
                    ContextValue::StyledStrs(vec![tip.into()]),
                );
            }
            error
        })
    }

    pub(super) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut CommandLine::command(), "upstar", &mut script);
        script
    }

    /// The help of the whole program, or of the command with this name.
    pub(super) fn help(name: Option<&str>) -> Option<String> {
        let mut program = CommandLine::command();
        program.build();
        let command = match name {
            Some(name) => program.find_subcommand_mut(name)?,
            None => &mut program,
        };
        Some(command.render_help().to_string().trim_end().into())
    }
}

/// A whole number such as `5000`, `5,000` or `2.5e6`.
pub(super) fn heap_size(text: &str) -> Result<u64, String> {
    let mut groups = text.trim().split([',', '_', ' ']);
    let first = groups.next().unwrap_or_default();
    let digits = groups.try_fold(first.to_owned(), |digits, group| {
        (group.len() == 3).then(|| digits + group)
    });
    // Without an exponent, a point could part thousands too.
    let in_powers = |digits: &str| {
        let size = digits
            .parse::<f64>()
            .ok()
            .filter(|_| digits.contains(['e', 'E']) || digits.ends_with(".0"))?;
        (size.fract() == 0.0 && (0.0..=1e19).contains(&size)).then_some(size as u64)
    };
    digits
        .and_then(|digits| digits.parse().ok().or_else(|| in_powers(&digits)))
        .ok_or_else(|| "expected a whole number, like 500 or 1e6".into())
}

pub(super) fn player(text: &str) -> Result<Player, String> {
    match text.trim().to_lowercase().as_str() {
        "left" | "l" | "black" | "b" => Ok(Player::Left),
        "right" | "r" | "white" | "w" => Ok(Player::Right),
        _ => Err("expected left or right".into()),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let number = text
        .trim()
        .trim_end_matches('s')
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|&number| number > 0.0);
    number
        .map(|number| Duration::try_from_secs_f64(number).unwrap_or(Duration::MAX))
        .ok_or_else(|| "expected a positive number of seconds, like 30 or 0.5".into())
}

fn size(text: &str) -> Result<usize, String> {
    let text = text.trim().to_ascii_lowercase();
    let text = text.trim_end_matches('b').trim_end_matches('i');
    let power = text
        .chars()
        .next_back()
        .and_then(|unit| "kmgt".find(unit))
        .map_or(0, |index| index as i32 + 1);
    let number = text[..text.len() - usize::from(power > 0)]
        .trim()
        .parse::<f64>()
        .ok();
    match number.map(|number| number * 1024f64.powi(power)) {
        Some(bytes) if bytes >= f64::from(1 << 20) => Ok(bytes as usize),
        _ => Err("expected a size of at least 1M, like 500M or 2G".into()),
    }
}
