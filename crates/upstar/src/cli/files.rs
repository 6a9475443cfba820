//! Reading whole files, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use upstar_value::Halt;

use super::failure::file_error;
use crate::{Error, ErrorKind, Limits, text_file};

/// A file that is parsed is taken to need so many times its size.
const COPIES_WHEN_PARSED: usize = 4;

/// Whether a name stands for standard input or output.
pub(super) fn is_standard(file: &Path) -> bool {
    file == Path::new("-")
}

/// The bytes of a file that has at most `most`.
pub(super) fn read_bytes(file: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let name = file.display();
    let unreadable = |error| file_error("read", &name, &error);
    let too_long = || {
        let megabytes = most >> 20;
        Error::too_large(format!(
            "{name} has more than {megabytes} MB, which is the limit"
        ))
    };

    let input: Box<dyn Read> = if is_standard(file) {
        Box::new(io::stdin())
    } else {
        let opened = File::open(file).map_err(unreadable)?;
        if opened
            .metadata()
            .is_ok_and(|facts| facts.len() > most as u64)
        {
            return Err(too_long());
        }
        Box::new(opened)
    };
    // A pipe tells no length, so one byte too many is asked for.
    let mut bytes = Vec::new();
    let mut input = input.take(most as u64 + 1);
    input.read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > most {
        return Err(too_long());
    }
    Ok(bytes)
}

/// The same as text.
pub(super) fn read_text(file: &Path, most: usize) -> Result<String, Error> {
    let bytes = read_bytes(file, most)?;
    text_file::decode(&bytes).map_err(|error| file_error("read", file.display(), &error))
}

/// The same for a file that must still fit the memory limit once it is parsed.
pub(super) fn read_to_parse(file: &Path, most: usize, limits: &Limits) -> Result<String, Error> {
    let affordable = limits.memory / COPIES_WHEN_PARSED;
    read_text(file, most.min(affordable)).map_err(|error| match error.kind() {
        ErrorKind::SizeLimit if affordable < most => limits.explain(Halt::Memory.into()),
        _ => error,
    })
}
