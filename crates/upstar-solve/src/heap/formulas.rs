//! Simple formulas that a table happens to fit. They are observations, never proofs.

/// Fewer values than this fit too many formulas by chance.
const LEAST_VALUES: usize = 32;
const LEAST_LOSING_HEAPS: usize = 5;
/// The losing heaps may differ from a well-known sequence by up to this much.
const LARGEST_SHIFT: i64 = 3;

/// A well-known increasing sequence.
struct NamedSequence {
    name: &'static str,
    term: fn(u64) -> u64,
}

const SEQUENCES: [NamedSequence; 5] = [
    NamedSequence {
        name: "the powers of two",
        term: |k| 2u64.saturating_pow(k as u32),
    },
    NamedSequence {
        name: "the powers of three",
        term: |k| 3u64.saturating_pow(k as u32),
    },
    NamedSequence {
        name: "the squares",
        term: |k| k * k,
    },
    NamedSequence {
        name: "the triangular numbers",
        term: |k| k * (k + 1) / 2,
    },
    NamedSequence {
        name: "the Fibonacci numbers",
        term: fibonacci,
    },
];

/// 1, 2, 3, 5, 8 and so on.
fn fibonacci(k: u64) -> u64 {
    let (term, _) = (0..k).fold((1u64, 2u64), |(a, b), _| (b, a.saturating_add(b)));
    term
}

/// The right side of a recurrence, without its constant.
#[derive(Clone, Copy)]
enum Multiple {
    Nothing,
    OfHeap(i64),
    OfValue(i64),
}

impl Multiple {
    /// Simplest first.
    const ALL: [Multiple; 5] = [
        Multiple::Nothing,
        Multiple::OfHeap(1),
        Multiple::OfValue(1),
        Multiple::OfHeap(2),
        Multiple::OfValue(2),
    ];

    fn at(self, values: &[u64], heap: usize) -> i64 {
        match self {
            Multiple::Nothing => 0,
            Multiple::OfHeap(factor) => factor * heap as i64,
            Multiple::OfValue(factor) => factor * values[heap] as i64,
        }
    }

    fn text_with(self, constant: i64) -> String {
        let term = match self {
            Multiple::Nothing => return constant.to_string(),
            Multiple::OfHeap(1) => "n".into(),
            Multiple::OfValue(1) => "g(n)".into(),
            Multiple::OfHeap(factor) => format!("{factor}n"),
            Multiple::OfValue(factor) => format!("{factor}g(n)"),
        };
        term + &plus(constant)
    }
}

/// Descriptions, in words, that fit all of `values`, which are those of the heaps from 0 up.
pub fn suggest_formulas(values: &[u64]) -> Vec<String> {
    if values.len() < LEAST_VALUES {
        return Vec::new();
    }
    let recurrence = [2, 3].into_iter().find_map(|base| recurrence(values, base));
    recurrence.into_iter().chain(losing_heaps(values)).collect()
}

/// The text that adds an amount to what comes before it.
fn plus(amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" - {}", -amount),
    }
}

/// Gives g(base·n + r), for each remainder r, as a multiple of n or of g(n), plus a constant. At
/// least one must use g(n), or else this would only describe a period.
fn recurrence(values: &[u64], base: usize) -> Option<String> {
    let mut equations = Vec::new();
    let mut recurses = false;
    for remainder in 0..base {
        let constant_for = |multiple: Multiple| {
            let mut constants = (1..).map_while(|n| {
                let value = *values.get(base * n + remainder)?;
                Some(value as i64 - multiple.at(values, n))
            });
            let first = constants.next()?;
            constants.all(|other| other == first).then_some(first)
        };
        let (multiple, constant) = Multiple::ALL
            .into_iter()
            .find_map(|multiple| Some((multiple, constant_for(multiple)?)))?;
        recurses |= matches!(multiple, Multiple::OfValue(_));
        let left = format!("g({base}n{})", plus(remainder as i64));
        equations.push(format!("{left} = {}", multiple.text_with(constant)));
    }
    recurses.then(|| format!("for n from 1, {}", equations.join(" and ")))
}

/// Names the heaps of value 0, if they are a well-known sequence or if they stop early.
fn losing_heaps(values: &[u64]) -> Option<String> {
    let count = values.len() as i64;
    let losing = Vec::from_iter((1..count).filter(|&heap| values[heap as usize] == 0));
    let fits = |sequence: &NamedSequence, shift: i64| {
        let terms = (0..).map(|k| i64::try_from((sequence.term)(k)).unwrap_or(i64::MAX));
        terms
            .map(|term| term.saturating_add(shift))
            .take_while(|&heap| heap < count)
            .filter(|&heap| heap > 0)
            .eq(losing.iter().copied())
    };
    if losing.len() >= LEAST_LOSING_HEAPS {
        for shift in (0..=LARGEST_SHIFT).flat_map(|size| [size, -size]) {
            if let Some(sequence) = SEQUENCES.iter().find(|sequence| fits(sequence, shift)) {
                let text = format!("apart from 0, the losing heaps are {}", sequence.name);
                return Some(match shift {
                    0 => text,
                    _ => format!("{text}, each{}", plus(shift)),
                });
            }
        }
    }
    let last = losing.last().copied().unwrap_or(0);
    (last < count / 8).then(|| format!("no heap past {last} is losing"))
}

#[cfg(test)]
mod tests {
    use super::suggest_formulas;

    /// The values when a heap of n may be reduced to any size that `allowed` accepts.
    fn values(allowed: fn(usize, usize) -> bool) -> Vec<u64> {
        let mut values = Vec::new();
        for n in 0..300 {
            let is_option = |value| (0..n).any(|left| allowed(n, left) && values[left] == value);
            let mex = (0..).find(|&value| !is_option(value)).unwrap();
            values.push(mex);
        }
        values
    }

    #[test]
    fn taking_at_most_half_halves() {
        assert_eq!(
            suggest_formulas(&values(|n, left| 2 * left >= n)),
            [
                "for n from 1, g(2n) = n and g(2n + 1) = g(n)",
                "apart from 0, the losing heaps are the powers of two, each - 1"
            ]
        );
    }

    #[test]
    fn taking_less_than_half_loses_at_the_powers_of_two() {
        assert!(
            suggest_formulas(&values(|n, left| 2 * left > n))
                .contains(&"apart from 0, the losing heaps are the powers of two".into())
        );
    }

    #[test]
    fn taking_a_square_fits_nothing() {
        assert!(
            suggest_formulas(&values(|n, left| (n - left).isqrt().pow(2) == n - left)).is_empty()
        );
    }
}
