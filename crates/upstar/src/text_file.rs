//! Reading text files. They are in UTF-8, or in the UTF-16 that a byte-order mark announces.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

/// More than a rule file may have in any encoding, so that a larger one is seen to be too large.
const MOST_BYTES: u64 = 1 << 18;

/// The text of a rule file, or why it cannot be read. A relative path is tried from the current
/// folder, and then from `fallback`.
pub(crate) fn read_rules(path: &str, fallback: Option<&Path>) -> Result<String, String> {
    let mut path = PathBuf::from(path);
    if !path.exists()
        && let Some(folder) = fallback
        && folder.join(&path).exists()
    {
        path = folder.join(&path);
    }
    read_start(&path).map_err(|error| plain_cause(&error))
}

/// What the system says of an error, without its number.
pub(crate) fn plain_cause(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((cause, _)) => cause.into(),
        None => text,
    }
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
    // This follows a byte-order mark, and leaves it out of the text.
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let is_wrong = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    let Some(offset) = text.find(is_wrong) else {
        return Ok(text.into_owned());
    };
    let before = text[..offset].replace("\r\n", "\n");
    let line_ends = before.matches(['\n', '\r']).count();
    Err(wrong_encoding(line_ends + 1))
}

/// The error for a line that is not text. A zero byte counts too: no text has one, and UTF-16
/// without its mark is full of them.
pub(crate) fn wrong_encoding(line: usize) -> io::Error {
    io::Error::other(format!(
        "line {line} is not text in the encoding UTF-8; save the file as UTF-8"
    ))
}
