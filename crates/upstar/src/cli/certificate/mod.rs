//! `upstar prove` and `upstar check`.

mod file;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use upstar_api::report::{CheckReport, json_line};
use upstar_api::{ErrorKind, Report};

use super::failure::{Failure, Status};
use super::options::Resumable;
use super::output::{self, Output};
use super::parsers::joined;
use super::progress::Progress;
use super::shell::Shell;
use file::CertificateFile;
pub use file::{check_file, write_certificate};

const MEMORY_HINT: &str = "each thread holds all the lemmas, so fewer --threads need less";

#[derive(Args)]
pub(super) struct ProveArguments {
    /// A question such as outcome(…), value(…), nim_value(…), period(…), score(…) or moves_to_win(…)
    #[arg(required = true, value_name = "EXPR")]
    question: Vec<String>,
    /// The certificate to write, compressed if it is large; - writes it in place of the answer
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    resumable: Resumable,
}

/// What `prove --json` prints. It names the certificate's file, and does not hold its text.
#[derive(Serialize)]
struct Proved<'a> {
    input: &'a str,
    result: &'a str,
    file: Cow<'a, str>,
}

pub(super) fn prove(shell: &mut Shell, arguments: &ProveArguments) -> Result<(), Failure> {
    let output = Output::new(&arguments.output, &[])?;
    let checkpoint = arguments.resumable.checkpoint.as_deref();
    output::refuse_repeats([&*arguments.output].into_iter().chain(checkpoint))?;
    shell.resume(&arguments.resumable)?;
    let question = joined(&arguments.question);
    let style = shell.style;
    let mut file = CertificateFile::new(&output);
    let answer = shell.work_on(&question, &Progress::new(), |session, budget| {
        session.prove_to(&question, style, &mut file, budget)
    });
    if let Some(error) = file.output_error.take() {
        return Err(Failure::Output(error));
    }
    let answer = answer?;
    file.finish()?;
    if output.is_standard() {
        Ok(())
    } else if shell.json {
        shell.print(&json_line(&Proved {
            input: &question,
            result: &answer,
            file: arguments.output.to_string_lossy(),
        }))
    } else {
        shell.print(&answer)
    }
}

#[derive(Args)]
pub(super) struct CheckArguments {
    /// The certificate, or - for standard input
    file: PathBuf,
}

pub(super) fn check(shell: &mut Shell, arguments: &CheckArguments) -> Result<Status, Failure> {
    let name = &arguments.file;
    let input = file::open(name).map_err(|error| file::unreadable(name, &error))?;
    let verdict = shell.follow_up(|_, budget| {
        file::check_opened(input, name, budget).map_err(|error| match error.kind() {
            ErrorKind::MemoryLimit => error.with_hint(MEMORY_HINT),
            _ => error,
        })
    })?;
    let CheckReport::Rejected { line, cause } = &verdict else {
        shell.show(&Report::Check(verdict))?;
        return Ok(Status::Done);
    };
    let name = name.display();
    let _ = writeln!(io::stderr(), "rejected: {name}, line {line}: {cause}");
    if shell.json {
        // The status must tell of the rejection even if nobody reads this.
        let _ = shell.show(&Report::Check(verdict));
    }
    Ok(Status::Rejected)
}
