//! Places on a page.

use std::ops::{Add, Mul, Sub};

/// A place, or the offset between two. `x` grows to the right, and `y` downward.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ORIGIN: Point = point(0.0, 0.0);

    pub(crate) fn distance(self, other: Point) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The bottom right corner of the least rectangle from the origin that holds some points.
    pub(crate) fn extent(points: &[Point]) -> Point {
        points.iter().fold(Point::ORIGIN, |corner, next| {
            point(corner.x.max(next.x), corner.y.max(next.y))
        })
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

/// A length to a hundredth of a point, as it is written in a file.
pub(crate) fn rounded(length: f64) -> f64 {
    // Adding 0 turns −0 into 0.
    (length * 100.0).round() / 100.0 + 0.0
}
