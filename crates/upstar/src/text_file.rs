//! Reading a text file, however an editor has saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// More than a rule file may have in any encoding, so that a larger one is seen to be too large.
const MOST_BYTES: u64 = 1 << 18;

/// The kind of UTF-16 in which a text begins, if it is one.
pub(crate) fn wide_encoding(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A relative path is tried from the current folder, and then from `fallback`.
pub(crate) fn read_rules(path: &str, fallback: Option<&Path>) -> Result<String, String> {
    let found = fallback
        .map(|folder| folder.join(path))
        .filter(|beside| !Path::new(path).exists() && beside.exists());
    let (path, mut bytes) = (found.unwrap_or(path.into()), Vec::new());
    // A pipe or a device could keep the reader waiting for ever.
    let is_plain = path.metadata().map(|facts| facts.is_file());
    let read = is_plain.and_then(|is_plain| {
        if is_plain { File::open(&path) } else { Err(io::Error::other("it is not a plain file")) }
    });
    read.and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(|error| error.to_string().split(" (os error").next().unwrap_or_default().to_owned())?;
    Ok(decode(bytes))
}

/// A text in UTF-8, UTF-16 or Windows-1252.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    match wide_encoding(&bytes) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    }
}
