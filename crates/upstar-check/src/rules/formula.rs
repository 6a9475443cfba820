//! The arithmetic of rule files, worked out straight from its words. A test is worth 1 or 0.

use std::collections::HashMap;

/// What names stand for. A number is a list of one.
pub(super) type Names = HashMap<String, Vec<i64>>;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 7] = [
    &["or"],
    &["and"],
    &["not"],
    &["==", "!=", "<=", ">=", "<", ">", "in"],
    &["xor"],
    &["+", "-"],
    &["*", "div", "mod"],
];

/// The places of the words that are outside all brackets.
fn outer<'w>(words: &'w [&str]) -> impl Iterator<Item = usize> + 'w {
    let mut depth = 0;
    (0..words.len()).filter(move |&at| {
        depth += i32::from(matches!(words[at], "(" | "[")) - i32::from(matches!(words[at], ")" | "]"));
        depth == 0
    })
}

/// The pieces between those outer words that are `sign`.
pub(super) fn split<'w>(words: &'w [&'w str], sign: &str) -> Vec<&'w [&'w str]> {
    let cuts: Vec<usize> = outer(words).filter(|&at| words[at] == sign).chain([words.len()]).collect();
    (0..cuts.len())
        .map(|piece| &words[if piece == 0 { 0 } else { cuts[piece - 1] + 1 }..cuts[piece]])
        .collect()
}

/// The items of a range, of a list in brackets, or of a named list. A range has at most 2^21.
pub(super) fn list(words: &[&str], names: &Names) -> Option<Vec<i64>> {
    match (words, &split(words, "..")[..]) {
        (_, [first, last]) => Some(value(first, names)?..=value(last, names)?)
            .filter(|range| range.end().saturating_sub(*range.start()) < 1 << 21)
            .map(Vec::from_iter),
        (["[", "]"], _) => Some(Vec::new()),
        (["[", items @ .., "]"], _) => split(items, ",").iter().map(|item| value(item, names)).collect(),
        ([name], _) => names.get(*name).cloned(),
        _ => None,
    }
}

fn gcd(a: i64, b: i64) -> Option<i64> {
    if b == 0 { a.checked_abs() } else { gcd(b, a.checked_rem(b)?) }
}

/// Nothing, if it is malformed, divides by zero or overflows.
pub(super) fn value(words: &[&str], names: &Names) -> Option<i64> {
    // A minus sign is an operator only after an operand.
    let follows_operand = |at: usize| at > 0 && !LEVELS.iter().any(|level| level.contains(&words[at - 1]));
    for level in LEVELS {
        if level == ["not"] && words.first() == Some(&"not") {
            return Some(1 - value(&words[1..], names)?.clamp(0, 1));
        }
        let is_operator = |&at: &usize| {
            level.contains(&words[at]) && words[at] != "not" && (follows_operand(at) || words[at] == "in")
        };
        let Some(at) = outer(words).filter(is_operator).last() else { continue };
        let (left, right) = (&words[..at], &words[at + 1..]);
        if words[at] == "in" {
            let item = left.strip_suffix(&["not"]).unwrap_or(left);
            return Some((list(right, names)?.contains(&value(item, names)?) == (item == left)).into());
        }
        let (a, b) = match (words[at], value(left, names)?) {
            ("or", 1) => return Some(1),
            ("and", 0) => return Some(0),
            (_, a) => (a, value(right, names)?),
        };
        let quotient = || Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0)));
        return match words[at] {
            "or" | "and" => Some(b),
            "xor" => Some(a ^ b),
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            "div" => quotient(),
            "mod" => a.checked_sub(quotient()?.checked_mul(b)?),
            sign => Some(
                (if sign == "!=" {
                    a != b
                } else {
                    sign.contains(['<', '=', '>'][(a.cmp(&b) as i8 + 1) as usize])
                })
                .into(),
            ),
        };
    }
    match words {
        [word] => word.parse().ok().or_else(|| names.get(*word)?.first().copied()),
        ["-", rest @ ..] => value(rest, names)?.checked_neg(),
        ["(", inside @ .., ")"] => value(inside, names),
        [function, "(", inside @ .., ")"] => match (
            *function,
            &split(inside, ",").iter().map(|operand| value(operand, names)).collect::<Option<Vec<_>>>()?[..],
        ) {
            ("min", &[a, b]) => Some(a.min(b)),
            ("max", &[a, b]) => Some(a.max(b)),
            ("gcd", &[a, b]) => gcd(a, b),
            ("pow", &[a, b]) => a.checked_pow(b.try_into().ok()?),
            ("abs", &[a]) => a.checked_abs(),
            ("isqrt", &[a]) => a.checked_isqrt(),
            ("is_even", &[a]) => Some((a % 2 == 0).into()),
            ("is_odd", &[a]) => Some((a % 2 != 0).into()),
            ("is_square", &[a]) => Some((a >= 0 && a.isqrt().pow(2) == a).into()),
            ("is_prime", &[a]) if a < 1 << 44 => {
                Some((a > 1 && (2..=a.isqrt()).all(|divisor| a % divisor != 0)).into())
            }
            _ => None,
        },
        _ => None,
    }
}
