//! The straight pieces of a thermograph.

use upstar_value::Player;

use super::UNIT;

const INFINITE: i64 = i64::MAX / 4;

/// A value at the present temperature, and its slope just above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line(pub(super) i64, pub(super) i64);

impl Line {
    /// That of a wall with these corners.
    pub(super) fn on(wall: &[[i64; 2]], temperature: i64) -> Line {
        let index = wall
            .partition_point(|corner| corner[0] <= temperature)
            .max(1)
            - 1;
        let slope = wall.get(index + 1).map_or(0, |next| {
            (next[1] - wall[index][1]) / (next[0] - wall[index][0])
        });
        Line(wall[index][1], slope).raised(temperature - wall[index][0])
    }

    /// The same line where it is so much hotter.
    pub(super) fn raised(self, rise: i64) -> Line {
        Line(self.0 + self.1 * rise, self.1)
    }

    pub(super) fn is_finite(self) -> bool {
        self.0.abs() < INFINITE
    }

    pub(super) fn worst(player: Player) -> Line {
        Line(player.signed(-INFINITE), 0)
    }

    pub(super) fn better(self, other: Line, player: Player) -> Line {
        player.pick(self.max(other), self.min(other))
    }

    pub(super) fn after_move(self, player: Player, gain: i64, temperature: i64) -> Line {
        if self.is_finite() {
            Line(
                self.0 + gain * UNIT - player.signed(temperature),
                self.1 - player.signed(1),
            )
        } else {
            self
        }
    }

    /// How much hotter it must be for these to meet, rounded down, and whether that is exact.
    pub(super) fn meeting(self, other: Line) -> Option<(i64, bool)> {
        let (gap, closing) = (self.0 - other.0, other.1 - self.1);
        (self.is_finite() && other.is_finite() && gap.signum() * closing.signum() == 1)
            .then(|| (gap / closing, gap % closing == 0))
    }
}
