//! Where a command's output goes. It is settled before the work, so that a slip in a name wastes none.

use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::failure::{Failure, file_error};
use super::files::is_standard;
use super::whole_file::{self, Draft, Replacing};
use crate::Error;

/// Standard output, or a file that may be written.
pub(super) enum Output {
    Standard,
    File(PathBuf),
}

/// An output that is written bit by bit.
pub(super) enum Stream {
    Standard(BufWriter<Stdout>),
    File(Draft),
}

/// What tells a plain file from all others, under any of its names. Opening a pipe could wait for ever.
fn identity(name: &Path) -> Option<Handle> {
    name.is_file().then(|| Handle::from_path(name).ok())?
}

impl Output {
    /// The output with this name, unless it would replace one of the command's `inputs` or a user's work.
    pub(super) fn new(name: &Path, inputs: &[&Path]) -> Result<Output, Error> {
        if is_standard(name) {
            return Ok(Output::Standard);
        }
        if let Some(earlier) = identity(name) {
            let is_earlier = |&input: &&Path| {
                let input = if is_standard(input) {
                    Handle::stdin().ok()
                } else {
                    identity(input)
                };
                input.as_ref() == Some(&earlier)
            };
            if inputs.iter().any(is_earlier) {
                let cause = format!(
                    "the output would replace {}, which this command reads",
                    name.display()
                );
                return Err(
                    Error::input(cause).with_hint("it was left as it is; name another file")
                );
            }
            whole_file::refuse_stored_work(name)?;
            // As with /dev/stdout. A rename would cut the file off from what else is printed.
            if Handle::stdout().is_ok_and(|standard| standard == earlier) {
                return Ok(Output::Standard);
            }
        }
        whole_file::final_place(name)
            .map_err(|error| file_error("write", name.display(), &error))?;
        Ok(Output::File(name.into()))
    }

    /// The same, for a page of HTML.
    pub(super) fn page(name: &Path, inputs: &[&Path]) -> Result<Output, Error> {
        let output = Output::new(name, inputs)?;
        let hint = "end the name in .html; a browser can print that, or save it as PDF";
        expect_ending(name, &["html", "htm"], hint)?;
        Ok(output)
    }

    pub(super) fn is_standard(&self) -> bool {
        matches!(self, Output::Standard)
    }

    pub(super) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut stream = self.stream()?;
        stream.append(bytes)?;
        stream.finish()
    }

    pub(super) fn stream(&self) -> Result<Stream, Error> {
        match self {
            Output::Standard => Ok(Stream::Standard(BufWriter::new(io::stdout()))),
            Output::File(name) => Draft::new(name).map(Stream::File),
        }
    }
}

impl Stream {
    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Stream::Standard(output) => output.write_all(bytes).map_err(Failure::Output),
            Stream::File(draft) => Ok(draft.append(bytes)?),
        }
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        match self {
            Stream::Standard(mut output) => output.flush().map_err(Failure::Output),
            Stream::File(draft) => Ok(draft.finish(Replacing::Output)?),
        }
    }

    /// Keeps a table that a limit has cut short, and says where.
    pub(super) fn finish_as_partial(self) -> Result<(), Failure> {
        let Stream::File(draft) = self else {
            return self.finish();
        };
        let name = draft.finish_as_partial()?;
        let _ = writeln!(
            io::stderr(),
            "{} holds the table as far as it got",
            name.display()
        );
        Ok(())
    }
}

/// Fails if two of a command's outputs lead to one file.
pub(super) fn refuse_repeats<'a>(
    names: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Error> {
    let mut places = Vec::new();
    for name in names {
        let place = whole_file::final_place(name).unwrap_or(name.clone());
        if places.contains(&place) {
            return Err(Error::input(format!(
                "{} is named for two outputs",
                name.display()
            )));
        }
        places.push(place);
    }
    Ok(())
}

/// Fails if the name of a file promises another format than the one, with these endings, that is written.
pub(super) fn expect_ending(name: &Path, endings: &[&str], hint: &str) -> Result<(), Error> {
    const FORMATS: [&str; 11] = [
        "csv", "doc", "docx", "htm", "html", "json", "md", "pdf", "png", "svg", "tex",
    ];
    let ending = name
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    match FORMATS.contains(&&*ending) && !endings.contains(&&*ending) {
        true => Err(Error::input(format!("this cannot be written as .{ending}")).with_hint(hint)),
        false => Ok(()),
    }
}
