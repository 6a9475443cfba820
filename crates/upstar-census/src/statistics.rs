//! Means, correlations and slopes. Each is `None` where it is not defined.

pub(crate) fn mean(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| {
        (sum + number, count + 1.0)
    });
    (count > 0.0).then(|| sum / count)
}

/// The sums of squares of x and of y about their means, and of their products.
fn spreads(pairs: &[(f64, f64)]) -> Option<[f64; 3]> {
    let (x, y) = (
        mean(pairs.iter().map(|pair| pair.0))?,
        mean(pairs.iter().map(|pair| pair.1))?,
    );
    Some(pairs.iter().fold([0.0; 3], |[xx, yy, xy], (a, b)| {
        [
            xx + (a - x) * (a - x),
            yy + (b - y) * (b - y),
            xy + (a - x) * (b - y),
        ]
    }))
}

/// Pearson's r.
pub(crate) fn correlation(pairs: &[(f64, f64)]) -> Option<f64> {
    spreads(pairs)
        .filter(|[xx, yy, _]| *xx > 0.0 && *yy > 0.0)
        .map(|[xx, yy, xy]| xy / (xx * yy).sqrt())
}

/// The least-squares slope of y on x.
pub(crate) fn slope(pairs: &[(f64, f64)]) -> Option<f64> {
    spreads(pairs)
        .filter(|[xx, ..]| *xx > 0.0)
        .map(|[xx, _, xy]| xy / xx)
}

/// The share of the variance that lies between the groups.
pub(crate) fn explained(groups: &[Vec<f64>]) -> Option<f64> {
    let spread = |numbers: &[f64]| {
        mean(numbers.iter().copied()).map_or(0.0, |mean| {
            numbers.iter().map(|number| (number - mean).powi(2)).sum()
        })
    };
    Some(spread(&groups.concat()))
        .filter(|&total| total > 0.0)
        .map(|total| 1.0 - groups.iter().map(|group| spread(group)).sum::<f64>() / total)
}
