//! Reading the values of flags, as people write them.

use std::time::Duration;

use upstar_api::request::Shard;
use upstar_census::{Cut, FamilyKind};

use crate::Player;

const MOST_SHARDS: u64 = 1 << 20;
const LEAST_MEMORY: f64 = (1 << 20) as f64;

/// An expression that the shell has broken into words, since it had no quotes around it.
pub(super) fn joined(words: &[String]) -> String {
    words.join(" ").trim().into()
}

/// A whole number such as `5000`, `5,000` or `2.5e6`.
pub(super) fn whole(text: &str) -> Result<u64, &'static str> {
    let digits = without_separators(text.trim());
    let number = digits.and_then(|digits| digits.parse().ok().or_else(|| scientific(&digits)));
    number.ok_or("expected a whole number, like 500 or 1e6")
}

/// A separator must have just three digits after it.
fn without_separators(text: &str) -> Option<String> {
    let mut groups = text.split([',', '_', ' ']);
    let mut digits = groups.next()?.to_owned();
    for group in groups {
        if group.len() != 3 {
            return None;
        }
        digits += group;
    }
    Some(digits)
}

fn scientific(digits: &str) -> Option<u64> {
    /// The largest power of ten that fits in 64 bits.
    const LARGEST: f64 = 1e19;
    // In `5.000` the point could part thousands, so it is refused.
    if !digits.contains(['e', 'E']) && !digits.ends_with(".0") {
        return None;
    }
    let number: f64 = digits.parse().ok()?;
    let is_whole = number.fract() == 0.0 && (0.0..=LARGEST).contains(&number);
    is_whole.then_some(number as u64)
}

pub(super) fn player(text: &str) -> Result<Player, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "left" | "l" | "black" | "b" => Ok(Player::Left),
        "right" | "r" | "white" | "w" => Ok(Player::Right),
        _ => Err("expected left or right"),
    }
}

/// A time such as `30`, `0.5` or `10s`.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim().trim_end_matches('s').trim().parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a positive number of seconds, like 30 or 0.5"),
    }
}

/// An amount of memory such as `500M`, `2GB` or `1.5GiB`. All units are powers of 1024.
pub(super) fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let text = text.trim_end_matches('b').trim_end_matches('i');
    let with_unit = [('k', 10), ('m', 20), ('g', 30), ('t', 40)]
        .into_iter()
        .find_map(|(letter, bits)| Some((text.strip_suffix(letter)?, 1u64 << bits)));
    let (number, unit) = with_unit.unwrap_or((text, 1));
    let bytes = number.trim().parse().map(|count: f64| count * unit as f64);
    match bytes {
        Ok(bytes) if bytes >= LEAST_MEMORY => Ok(bytes as usize),
        _ => Err("expected a size of at least 1M, like 500M or 2G"),
    }
}

fn two_numbers(text: &str, separators: &[char]) -> Option<[u64; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

/// The boards of a size such as `4x5`.
pub(super) fn boards(text: &str) -> Result<FamilyKind, &'static str> {
    match two_numbers(text, &['x', 'X', '×', ',', '*']) {
        Some([rows, columns]) if rows > 0 && columns > 0 => Ok(FamilyKind::Board(rows, columns)),
        _ => Err("expected rows and columns, like 4x5"),
    }
}

/// A shard such as `3/100`.
pub(super) fn shard(text: &str) -> Result<Shard, String> {
    match two_numbers(text, &['/']) {
        Some([number, count]) if (1..=count).contains(&number) && count <= MOST_SHARDS => {
            Ok(Shard { number, count })
        }
        _ => Err(format!(
            "expected a shard from 1/N to N/N, with N at most {MOST_SHARDS}"
        )),
    }
}

pub(super) fn cut(text: &str) -> Result<Cut, String> {
    upstar_api::request::parse_cut(text).map_err(|choices| format!("expected {choices}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_may_have_separators_or_an_exponent() {
        for text in ["5000", " 5,000", "5_000", "5 000", "5e3", "5000.0"] {
            assert_eq!(whole(text), Ok(5000), "{text}");
        }
        for text in ["", "-1", "5,00", "5.000", "1.5e0", "1e20"] {
            assert!(whole(text).is_err(), "{text}");
        }
    }

    #[test]
    fn memory_has_binary_units() {
        for text in ["2097152", "2048k", "2M", "2 MB", "2MiB"] {
            assert_eq!(bytes(text), Ok(2 << 20), "{text}");
        }
        for text in ["", "2", "G", "2é", "nan"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}
