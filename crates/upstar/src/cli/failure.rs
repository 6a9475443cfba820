//! What went wrong, and the exit status for it.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use upstar_api::Format;
use upstar_api::report::json_line;

use super::snippet::{self, Place, ScriptLine};
use crate::text_file::plain_cause;
use crate::{Error, ErrorKind};

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Done = 0,
    /// A certificate does not prove its claim.
    Rejected = 1,
    BadInput = 2,
    Limit = 3,
    /// What a shell reports for a program that SIGINT has ended.
    Interrupted = 130,
}

pub(super) enum Failure {
    Request {
        error: Error,
        /// The text that the request was about.
        place: Option<Box<Place>>,
    },
    /// Standard output could not be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Request { error, place: None }
    }
}

/// A failure to read or write a file. A full disk counts as a limit.
pub(super) fn file_error(action: &str, name: impl Display, error: &io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};

    let kind = match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => ErrorKind::SizeLimit,
        _ => ErrorKind::Input,
    };
    let cause = plain_cause(error);
    Error::new(kind, format!("cannot {action} {name}: {cause}"))
}

/// The error for a file that must not be written over.
pub(super) fn refusal_to_replace(cause: String) -> Error {
    Error::input(cause).with_hint("it was left as it is; name another file")
}

/// A failed line of a script, as `--json` prints it.
#[derive(Serialize)]
struct FailedLine<'a> {
    error: &'a str,
    hint: Option<&'a str>,
    line: usize,
    column: Option<usize>,
}

impl Failure {
    /// The failure of a request about `source`.
    pub(super) fn in_text(mut error: Error, source: &str) -> Failure {
        // In quotes or in a comment, the name of a rule file is no mistake.
        let has_bare_file = source.contains(".rules") && !source.contains(['"', '“', '#']);
        if has_bare_file && error.kind() == ErrorKind::Input {
            let hint = "a rule file is loaded and then applied, like load(\"my.rules\")(10)";
            error = error.with_hint(hint);
        }
        let place = Some(Box::new(Place::new(source, error.span())));
        Failure::Request { error, place }
    }

    /// Notes which line of a script the request was.
    pub(super) fn on_line(mut self, file: &str, number: usize) -> Failure {
        if let Failure::Request {
            place: Some(place), ..
        } = &mut self
        {
            let file = file.into();
            place.line = Some(ScriptLine { file, number });
        }
        self
    }

    /// If the input is at fault, says which input before the cause.
    pub(super) fn in_input(self, input: impl Display) -> Failure {
        match self {
            Failure::Request { error, place } if error.kind() == ErrorKind::Input => {
                let error = error.reworded(|cause| format!("{input}: {cause}"));
                Failure::Request { error, place }
            }
            other => other,
        }
    }

    pub(super) fn status(&self) -> Status {
        match self {
            Failure::Request { error, .. } => match error.kind() {
                ErrorKind::Input => Status::BadInput,
                ErrorKind::Interrupted => Status::Interrupted,
                _ => Status::Limit,
            },
            // The reader has what it wanted.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
            Failure::Output(_) => Status::Limit,
        }
    }

    pub(super) fn is_time_limit(&self) -> bool {
        matches!(self, Failure::Request { error, .. } if error.kind() == ErrorKind::TimeLimit)
    }

    /// Whether a command that reads line after line must stop here.
    pub(super) fn ends_the_program(&self) -> bool {
        matches!(self, Failure::Output(_)) || self.status() == Status::Interrupted
    }

    /// The failure of a script's line, as one line that stands in its result's place; unless
    /// nothing can follow it.
    pub(super) fn as_result(&self, format: Format) -> Option<String> {
        let Failure::Request { error, place } = self else {
            return None;
        };
        if self.ends_the_program() {
            return None;
        }
        let place = place.as_ref()?;
        let line = place.line.as_ref()?.number;
        if format == Format::Json {
            return Some(json_line(&FailedLine {
                error: error.message(),
                hint: error.hint(),
                line,
                column: place.column,
            }));
        }
        let text = match place.column {
            Some(column) => format!("error: line {line}, column {column}: {error}"),
            None => format!("error: line {line}: {error}"),
        };
        Some(text.replace(['\n', '\r'], " "))
    }

    /// Explains the failure on standard error, and returns the exit status.
    pub(super) fn report(&self) -> Status {
        let status = self.status();
        let text = match self {
            _ if status == Status::Done => return status,
            _ if status == Status::Interrupted => "interrupted".into(),
            Failure::Output(error) => format!("error: cannot write the output: {error}"),
            Failure::Request { error, place } => snippet::render(error, place.as_deref()),
        };
        let _ = writeln!(io::stderr(), "{text}");
        status
    }
}
