//! The servers' own formats, which are recognised so that a refusal can name them.

use crate::failure::Failure;

/// Refuses a file in one of them.
pub(super) fn refuse(text: &str) -> Result<(), Failure> {
    let first_line = text
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty())
        .unwrap_or_default();
    // A move of NGF is PM, its number in two letters, its colour, and its point twice.
    let is_ngf_move = |line: &str| {
        let letters = line.trim().as_bytes();
        matches!(letters, [b'P', b'M', _, _, b'B' | b'W', _, _, _, _])
            && letters.iter().all(u8::is_ascii_graphic)
    };
    let format = if first_line.starts_with("\\HS") {
        "GIB, the format of the Tygem server"
    } else if first_line.eq_ignore_ascii_case("[Header]") {
        "UGF, the format of the Pandanet server"
    } else if !text.contains("(;") && text.lines().any(is_ngf_move) {
        "NGF, the format of the WBaduk server"
    } else {
        return Ok(());
    };
    Err(Failure::Input(format!(
        "it is {format}; open it in a Go editor, and save it as SGF"
    )))
}
