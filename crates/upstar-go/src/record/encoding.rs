//! The text of a file, in whatever encoding it was saved.
//!
//! The encoding matters even where no name or comment is read, since in the older Asian ones
//! a character's second byte can be `]` or `\`.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::failure::Failure;

pub(super) struct Decoded<'a> {
    pub(super) text: Cow<'a, str>,
    encoding: &'static Encoding,
    is_malformed: bool,
}

impl Decoded<'_> {
    /// Names the encoding in a refusal, if a wrong guess at it could be the real cause.
    pub(super) fn qualify(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Input(cause) if self.is_malformed || self.encoding != UTF_8 => {
                let name = self.encoding.name();
                Failure::Input(format!("{cause} (the encoding was taken to be {name})"))
            }
            other => other,
        }
    }
}

/// The text of a file, unless its bytes could be read in a way that hides a move.
pub(super) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Failure> {
    let (text, encoding, is_malformed) = guess(bytes).decode(bytes);
    // UTF-16 without its byte-order mark has zeros among its letters.
    let is_wide = text.trim_end_matches('\0').contains('\0');
    // A broken character in a comment does no harm, unless its last byte escapes the bracket.
    if is_wide || (is_malformed && has_doubtful_escape(&text)) {
        let name = encoding.name();
        return Err(Failure::Input(format!(
            "it is not text in the encoding {name}; save it as UTF-8"
        )));
    }
    Ok(Decoded {
        text,
        encoding,
        is_malformed,
    })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Allow);
    if detected == UTF_8 {
        // A file that was converted to UTF-8 usually keeps its old CA.
        return UTF_8;
    }
    declared(bytes).unwrap_or(detected)
}

/// The encoding that SGF's property `CA` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    const OPENING: &[u8] = b"CA[";
    let mut windows = bytes.windows(OPENING.len());
    let start = windows.position(|window| window == OPENING)? + OPENING.len();
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label)
}

/// Whether a backslash follows a character that is not ASCII, and so may be a part of that
/// character.
fn has_doubtful_escape(text: &str) -> bool {
    text.match_indices('\\')
        .any(|(place, _)| text[..place].ends_with(|before: char| !before.is_ascii()))
}
