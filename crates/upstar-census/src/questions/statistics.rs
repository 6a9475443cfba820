//! Means, correlations and slopes. Each is `None` where it is not defined.

pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

pub(super) fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = numbers.len();
    (count > 0).then(|| numbers.sum::<f64>() / count as f64)
}

/// The sums of squares and of products about the means.
#[derive(Default)]
struct Scatter {
    xx: f64,
    yy: f64,
    xy: f64,
}

impl Scatter {
    fn of(points: &[Point]) -> Option<Scatter> {
        let mean_x = mean(points.iter().map(|point| point.x))?;
        let mean_y = mean(points.iter().map(|point| point.y))?;
        let mut scatter = Scatter::default();
        for point in points {
            let dx = point.x - mean_x;
            let dy = point.y - mean_y;
            scatter.xx += dx * dx;
            scatter.yy += dy * dy;
            scatter.xy += dx * dy;
        }
        Some(scatter)
    }
}

/// Pearson's r.
pub(super) fn correlation(points: &[Point]) -> Option<f64> {
    let Scatter { xx, yy, xy } = Scatter::of(points)?;
    (xx > 0.0 && yy > 0.0).then(|| xy / (xx * yy).sqrt())
}

/// The least-squares slope of y on x.
pub(super) fn slope(points: &[Point]) -> Option<f64> {
    let Scatter { xx, xy, .. } = Scatter::of(points)?;
    (xx > 0.0).then(|| xy / xx)
}

fn sum_of_squares(numbers: &[f64]) -> f64 {
    let Some(mean) = mean(numbers.iter().copied()) else {
        return 0.0;
    };
    numbers.iter().map(|number| (number - mean).powi(2)).sum()
}

/// The share of the variance that lies between the groups: η² in a one-way analysis of variance.
pub(super) fn explained_variance(groups: &[Vec<f64>]) -> Option<f64> {
    let total = sum_of_squares(&groups.concat());
    let within: f64 = groups.iter().map(|group| sum_of_squares(group)).sum();
    (total > 0.0).then(|| 1.0 - within / total)
}
