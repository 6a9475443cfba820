//! The command line's grammar. Each command's own flags are in that command's file.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use super::calculation::{EvalArguments, QuotientArguments, SolveArguments, StepsArguments};
use super::census::{CensusArguments, MergeArguments};
use super::certificate::{CheckArguments, ProveArguments};
use super::draw::DrawArguments;
use super::family::{ConjectureArguments, CutsArguments, MaximiseArguments};
use super::go::GoArguments;
use super::heap::HeapArguments;
use super::options::Options;
use super::play::PlayArguments;
use super::query::QueryArguments;
use super::script::RunArguments;
use super::serve::ServeArguments;
use super::teaching::{ExplainArguments, LessonArguments, StrategyArguments, WorksheetArguments};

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
#[command(name = "upstar", version, after_help = AFTER_HELP)]
#[command(disable_help_subcommand = true, max_term_width = 100)]
pub(super) struct CommandLine {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) options: Options,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Who wins a position or a sum, by how much, and with which moves
    Solve(SolveArguments),
    /// Print one result line for each expression
    Eval(EvalArguments),
    /// Run a script, with one statement on each line
    Run(RunArguments),
    /// The table of a heap game, its period, and whether that is proved
    Heap(HeapArguments),
    /// The misère quotient of a heap game: its presentation, P-portion and pretending function
    Quotient(QuotientArguments),
    /// Show how a form or a position is simplified, step by step
    Steps(StepsArguments),
    /// Draw a position with its winning moves, a value's game tree, thermographs, or a heap game's
    /// values
    Draw(DrawArguments),
    /// The winning strategy in words, or what a change of rules does
    Explain(ExplainArguments),
    /// Test a strategy of your own against every reply
    Strategy(StrategyArguments),
    /// Play against perfect replies
    Play(PlayArguments),
    /// Show a lesson record that `play` saved
    Lesson(LessonArguments),
    /// Practice questions with worked answers, as a page to print
    Worksheet(WorksheetArguments),
    /// Answer a question, and write a certificate that proves the answer
    Prove(ProveArguments),
    /// Verify a certificate, and print the claim that it proves
    Check(CheckArguments),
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
    Serve(ServeArguments),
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

impl CommandLine {
    pub(super) fn read(
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<CommandLine, clap::Error> {
        let arguments = arguments.into_iter().map(shield_negation);
        CommandLine::try_parse_from(arguments).map_err(with_tip_on_misere)
    }

    pub(super) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut CommandLine::command(), "upstar", &mut script);
        script
    }

    /// The help of the whole program.
    pub(super) fn help() -> String {
        help_text(&mut built_grammar())
    }

    /// The help of the command with this name, if there is one.
    pub(super) fn command_help(name: &str) -> Option<String> {
        built_grammar().find_subcommand_mut(name).map(help_text)
    }
}

/// Until the grammar is built, its commands lack the global options.
fn built_grammar() -> clap::Command {
    let mut grammar = CommandLine::command();
    grammar.build();
    grammar
}

fn help_text(command: &mut clap::Command) -> String {
    command.render_help().to_string().trim_end().into()
}

/// An argument such as `-1/2` or `-nim(3)` is an expression and not a flag. A space before it tells
/// the parser so, and still lets real flags follow it.
fn shield_negation(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with('-') && !is_flag(text) => format!(" {text}").into(),
        _ => argument,
    }
}

/// A misspelt flag counts too, so that the parser can suggest the right one.
fn is_flag(text: &str) -> bool {
    let Some(long) = text.strip_prefix("--") else {
        return ["-", "-h", "-V", "-o"].contains(&text);
    };
    let name = long.split_once('=').map_or(long, |(name, _)| name);
    if name.len() <= 2 {
        // Any other short name is a double negative, like `--v`.
        return ["", "as", "at", "db"].contains(&name);
    }
    name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
}

fn with_tip_on_misere(mut error: clap::Error) -> clap::Error {
    let unknown_flag = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    if unknown_flag.as_deref() == Some("--misere") {
        let tip = "put misere(…) around the game, like misere(nim(3, 4))";
        let tips = ContextValue::StyledStrs(vec![tip.into()]);
        error.insert(ContextKind::Suggested, tips);
    }
    error
}
