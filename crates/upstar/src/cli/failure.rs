//! Showing what went wrong, and the exit status for it.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::json;

use crate::{Error, ErrorKind};

const BAD_INPUT: u8 = 2;
const LIMIT: u8 = 3;
pub(super) const INTERRUPTED: u8 = 130;

/// The most bytes of a long line that are shown on each side of the place.
const CONTEXT: usize = 60;

pub(super) enum Failure {
    Request(Error, Option<Box<Place>>),
    /// Standard output could not be written.
    Output(io::Error),
}

/// An excerpt of the input, and where it stands.
pub(super) struct Place {
    excerpt: String,
    span: Option<Range<usize>>,
    column: Option<usize>,
    file_and_line: Option<(String, usize)>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Request(error, None)
    }
}

/// A failure to read or write a file. A full disk counts as a limit.
pub(super) fn file_error(action: &str, name: impl std::fmt::Display, error: &io::Error) -> Error {
    let is_full = matches!(
        error.kind(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge
    );
    let cause = error.to_string();
    let message = format!(
        "cannot {action} {name}: {}",
        cause.split(" (os error").next().unwrap_or(&cause)
    );
    Error::new(
        if is_full {
            ErrorKind::SizeLimit
        } else {
            ErrorKind::Input
        },
        message,
    )
}

impl Failure {
    pub(super) fn in_text(error: Error, source: &str) -> Failure {
        let is_bare_file = error.kind() == ErrorKind::Input
            && source.contains(".rules")
            && !source.contains(['"', '“', '#']);
        let error = if is_bare_file {
            error.with_hint("a rule file is loaded and then applied, like load(\"my.rules\")(10)")
        } else {
            error
        };
        let span = error
            .span()
            .filter(|span| source.get(span.clone()).is_some());
        let boundary = |offset: usize| {
            (0..=offset.min(source.len()))
                .rfind(|&at| source.is_char_boundary(at))
                .unwrap_or(0)
        };
        let focus = span.clone().map_or(0..0, |span| {
            span.start..boundary(span.end.min(span.start + 2 * CONTEXT))
        });
        let (start, end) = (
            boundary(focus.start.saturating_sub(CONTEXT)),
            boundary(focus.end + CONTEXT),
        );
        let [before, after] =
            [start > 0, end < source.len()].map(|is_cut| if is_cut { "…" } else { "" });
        let shift = |offset: usize| offset - start + before.len();
        let place = Place {
            excerpt: format!("{before}{}{after}", &source[start..end]),
            span: span.as_ref().map(|_| shift(focus.start)..shift(focus.end)),
            column: span.map(|span| source[..span.start].chars().count() + 1),
            file_and_line: None,
        };
        Failure::Request(error, Some(Box::new(place)))
    }

    pub(super) fn on_line(mut self, file: &str, line: usize) -> Failure {
        if let Failure::Request(_, Some(place)) = &mut self {
            place.file_and_line = Some((file.into(), line));
        }
        self
    }

    pub(super) fn status(&self) -> u8 {
        match self {
            Failure::Request(error, _) if error.kind() == ErrorKind::Input => BAD_INPUT,
            Failure::Request(error, _) if error.kind() == ErrorKind::Interrupted => INTERRUPTED,
            // The reader has what it wanted.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            _ => LIMIT,
        }
    }

    /// The failure as one line that stands in a result's place, unless nothing can follow it.
    pub(super) fn as_result(&self, as_json: bool) -> Option<String> {
        let Failure::Request(error, Some(place)) = self else {
            return None;
        };
        let line = place.file_and_line.as_ref().map(|(_, line)| line);
        let text = if as_json {
            json!({"error": error.message(), "hint": error.hint(), "line": line, "column": place.column})
                .to_string()
        } else {
            let column = place
                .column
                .map(|column| format!(", column {column}"))
                .unwrap_or_default();
            format!("error: line {}{column}: {error}", line.unwrap_or(&1))
                .replace(['\n', '\r'], " ")
        };
        (self.status() != INTERRUPTED).then_some(text)
    }

    /// Explains the failure on standard error, and returns the exit status.
    pub(super) fn report(&self) -> u8 {
        let text = match self {
            Failure::Output(_) if self.status() == 0 => return 0,
            Failure::Output(error) => format!("error: cannot write the output: {error}"),
            Failure::Request(..) if self.status() == INTERRUPTED => "interrupted".into(),
            Failure::Request(error, place) => render(error, place.as_deref()),
        };
        let _ = writeln!(io::stderr(), "{text}");
        self.status()
    }
}

fn render(error: &Error, place: Option<&Place>) -> String {
    let mut group =
        annotate_snippets::Group::with_title(Level::ERROR.primary_title(error.message()));
    if let Some(upstar_api::Excerpt { place, .. }) = error.excerpt() {
        let skipped = place.column.saturating_sub(CONTEXT);
        let shown = place
            .text
            .chars()
            .skip(skipped)
            .take(2 * CONTEXT)
            .map(|c| if c.is_control() { ' ' } else { c });
        let excerpt: String = shown.chain([' ']).collect();
        let (start, character) = excerpt
            .char_indices()
            .nth(place.column - skipped)
            .unwrap_or((0, ' '));
        let mark = AnnotationKind::Primary.span(start..start + character.len_utf8());
        group = group.element(
            Snippet::source(excerpt)
                .line_start(place.line)
                .annotation(mark),
        );
    } else if let Some(place) = place {
        let line = place.file_and_line.as_ref().map_or(1, |(_, line)| *line);
        if let Some((file, _)) = &place.file_and_line {
            let origin = annotate_snippets::Origin::path(file.as_str()).line(line);
            group = group.element(if let Some(column) = place.column {
                origin.char_column(column)
            } else {
                origin
            });
        }
        if let Some(span) = place.span.clone() {
            let snippet = Snippet::source(&place.excerpt).line_start(line).fold(true);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
    }
    let hint = match error.kind() {
        ErrorKind::TimeLimit => Some("allow more with --time-limit"),
        ErrorKind::MemoryLimit => Some("allow more with --memory-limit"),
        _ => error.hint(),
    };
    let group = group.elements(hint.map(|hint| Level::HELP.message(hint)));
    let in_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    if in_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    }
    .term_width(8 * CONTEXT)
    .render(&[group])
}
