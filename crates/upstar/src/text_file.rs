//! Reading text files. They are in UTF-8, or in the UTF-16 that a byte-order mark announces.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

/// More than a rule file may have in any encoding, so that a larger one is seen to be too large.
const MOST_BYTES: u64 = 1 << 18;

/// A relative path is tried from the current folder, and then from `fallback`.
pub(crate) fn read_rules(path: &str, fallback: Option<&Path>) -> Result<String, String> {
    let found = fallback
        .map(|folder| folder.join(path))
        .filter(|beside| !Path::new(path).exists() && beside.exists());
    read_start(&found.unwrap_or(path.into())).map_err(|error| {
        error
            .to_string()
            .split(" (os error")
            .next()
            .unwrap_or_default()
            .to_owned()
    })
}

fn read_start(path: &Path) -> io::Result<String> {
    // A pipe or a device could keep the reader waiting for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    // The cut may split a character, and the size is the fault to tell of.
    if bytes.len() as u64 == MOST_BYTES {
        Ok(UTF_8.decode(&bytes).0.into_owned())
    } else {
        decode(&bytes)
    }
}

/// The text of a whole file.
pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    match text.find(|character| {
        character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER)
    }) {
        Some(place) => Err(wrong_encoding(
            text[..place]
                .replace("\r\n", "\n")
                .split(['\n', '\r'])
                .count(),
        )),
        None => Ok(text.into_owned()),
    }
}

/// A zero byte counts too: no text has one, and UTF-16 without its mark is full of them.
pub(crate) fn wrong_encoding(line: usize) -> io::Error {
    io::Error::other(format!(
        "line {line} is not text in the encoding UTF-8; save the file as UTF-8"
    ))
}
