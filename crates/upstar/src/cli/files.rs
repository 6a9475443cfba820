//! Reading whole files, where `-` is standard input.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use upstar_value::Halt;

use super::failure::file_error;
use super::shell::Shell;
use crate::{Error, ErrorKind};

pub(super) fn is_standard(file: &Path) -> bool {
    file == Path::new("-")
}

/// The bytes of a file that has at most `most`.
pub(super) fn read_bytes(file: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let (unreadable, mut bytes) = (
        |error| file_error("read", file.display(), &error),
        Vec::new(),
    );
    let input: Box<dyn Read> = if is_standard(file) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    let is_long = fs::metadata(file).is_ok_and(|facts| facts.len() > most as u64);
    if is_long
        || input
            .take(most as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?
            > most
    {
        return Err(Error::new(
            ErrorKind::SizeLimit,
            format!(
                "{} has more than {} MB, which is the limit",
                file.display(),
                most >> 20
            ),
        ));
    }
    Ok(bytes)
}

/// The same as text.
pub(super) fn read(file: &Path, most: usize) -> Result<String, Error> {
    crate::text_file::decode(&read_bytes(file, most)?)
        .map_err(|error| file_error("read", file.display(), &error))
}

/// The same for a file that takes several times its size once it is parsed, which must fit the memory limit.
pub(super) fn read_within(shell: &Shell, file: &Path, most: usize) -> Result<String, Error> {
    const COPIES: usize = 4;
    let affordable = shell.limits.memory / COPIES;
    read(file, most.min(affordable)).map_err(|error| match error.kind() {
        ErrorKind::SizeLimit if affordable < most => shell.limits.explain(Halt::Memory.into()),
        _ => error,
    })
}
