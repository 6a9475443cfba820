//! Where a command's output goes. It is settled before the work, so that a slip in a name wastes
//! none.

use std::collections::HashSet;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::failure::{Failure, file_error, refusal_to_replace};
use super::files::is_standard;
use super::stored_work;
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

/// What tells a plain file from all others, under any of its names.
fn identity(name: &Path) -> Option<Handle> {
    if is_standard(name) {
        Handle::stdin().ok()
    } else if name.is_file() {
        Handle::from_path(name).ok()
    } else {
        // Opening a pipe could wait for ever.
        None
    }
}

impl Output {
    /// The output with this name, unless it would replace one of the command's `inputs` or a
    /// user's work.
    pub(super) fn new(name: &Path, inputs: &[&Path]) -> Result<Output, Error> {
        if is_standard(name) {
            return Ok(Output::Standard);
        }
        if let Some(earlier) = identity(name) {
            let mut inputs = inputs.iter().filter_map(|input| identity(input));
            if inputs.any(|input| input == earlier) {
                return Err(refusal_to_replace(format!(
                    "the output would replace {}, which this command reads",
                    name.display()
                )));
            }
            stored_work::refuse_to_replace(name)?;
            // As with /dev/stdout. A rename would cut the file off from what else is printed.
            if Handle::stdout().is_ok_and(|standard| standard == earlier) {
                return Ok(Output::Standard);
            }
        }
        // This fails now if the folder is not there.
        whole_file::final_place(name)
            .map_err(|error| file_error("write", name.display(), &error))?;
        Ok(Output::File(name.into()))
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
pub(super) fn refuse_repeats<'a>(names: impl Iterator<Item = &'a Path>) -> Result<(), Error> {
    let mut places = HashSet::new();
    for name in names {
        let place = whole_file::final_place(name).unwrap_or_else(|_| name.into());
        if !places.insert(place) {
            let cause = format!("{} is named for two outputs", name.display());
            return Err(Error::input(cause));
        }
    }
    Ok(())
}
