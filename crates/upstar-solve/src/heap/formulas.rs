//! Simple formulas that a table happens to fit. They are observations, never proofs.

/// Fewer values than this fit too many formulas by chance.
const LEAST_VALUES: usize = 32;
const LEAST_LOSING_HEAPS: usize = 5;
const LARGEST_SHIFT: i64 = 3;

type Family = (&'static str, fn(u64) -> u64);

const FAMILIES: [Family; 5] = [
    ("the powers of two", |k| 2u64.saturating_pow(k as u32)),
    ("the powers of three", |k| 3u64.saturating_pow(k as u32)),
    ("the squares", |k| k * k),
    ("the triangular numbers", |k| k * (k + 1) / 2),
    ("the Fibonacci numbers", |k| {
        (0..k)
            .fold((1u64, 2u64), |(a, b), _| (b, a.saturating_add(b)))
            .0
    }),
];

/// Descriptions, in words, that fit all of `values`, which are those of the heaps from 0 up.
pub fn suggest_formulas(values: &[u64]) -> Vec<String> {
    if values.len() < LEAST_VALUES {
        return Vec::new();
    }
    let recurrence = [2, 3].into_iter().find_map(|base| recurrence(values, base));
    recurrence.into_iter().chain(losing_heaps(values)).collect()
}

fn plus(amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" - {}", -amount),
    }
}

/// Gives g(base·n + r), for each remainder r, as a multiple of n or of g(n), plus a constant.
fn recurrence(values: &[u64], base: usize) -> Option<String> {
    let rule = |remainder: usize| {
        let cases = || {
            (1..).map_while(|n: usize| {
                Some((
                    n as i64,
                    values[..].get(n).copied()? as i64,
                    *values.get(base * n + remainder)? as i64,
                ))
            })
        };
        [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2)]
            .into_iter()
            .find_map(|(of_n, of_g): (i64, i64)| {
                let mut constants =
                    cases().map(|(n, small, large)| large - of_n * n - of_g * small);
                let constant = constants
                    .next()
                    .filter(|first| constants.all(|other| other == *first))?;
                let term = format!(
                    "{}{}",
                    if of_n + of_g == 2 { "2" } else { "" },
                    if of_g > 0 { "g(n)" } else { "n" }
                );
                let right = if of_n + of_g == 0 {
                    constant.to_string()
                } else {
                    term + &plus(constant)
                };
                Some((
                    format!("g({base}n{}) = {right}", plus(remainder as i64)),
                    of_g > 0,
                ))
            })
    };
    let (rules, recurses): (Vec<String>, Vec<bool>) = (0..base)
        .map(rule)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .unzip();
    recurses
        .contains(&true)
        .then(|| format!("for n from 1, {}", rules.join(" and ")))
}

fn losing_heaps(values: &[u64]) -> Option<String> {
    let losing: Vec<i64> = (1..values.len())
        .filter(|&heap| values[heap] == 0)
        .map(|heap| heap as i64)
        .collect();
    let last = losing.last().copied().unwrap_or(0);
    let fits = |&(_, member): &Family, shift: i64| {
        let members = (0..).map(|k| {
            i64::try_from(member(k))
                .unwrap_or(i64::MAX)
                .saturating_add(shift)
        });
        members
            .take_while(|&heap| heap < values.len() as i64)
            .filter(|&heap| heap > 0)
            .eq(losing.iter().copied())
    };
    let shifts = (0..=LARGEST_SHIFT)
        .flat_map(|size| [size, -size])
        .filter(|_| losing.len() >= LEAST_LOSING_HEAPS);
    let family = shifts
        .flat_map(|shift| FAMILIES.iter().map(move |family| (family, shift)))
        .find(|(family, shift)| fits(family, *shift));
    match family {
        Some(((name, _), 0)) => Some(format!("apart from 0, the losing heaps are {name}")),
        Some(((name, _), shift)) => Some(format!(
            "apart from 0, the losing heaps are {name}, each{}",
            plus(shift)
        )),
        None => (last < values.len() as i64 / 8).then(|| format!("no heap past {last} is losing")),
    }
}

#[cfg(test)]
mod tests {
    use super::suggest_formulas;

    /// The values when a heap of n may be reduced to any size that `allowed` accepts.
    fn values(allowed: fn(usize, usize) -> bool) -> Vec<u64> {
        (0..300).fold(Vec::new(), |mut values, n| {
            values.push(
                (0..)
                    .find(|value| (0..n).all(|left| !allowed(n, left) || values[left] != *value))
                    .unwrap(),
            );
            values
        })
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
