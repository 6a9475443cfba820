//! The straight pieces of a thermograph, in fixed point.

use dashu_ratio::RBig;
use upstar_value::Player;

/// A point is so many units, so that the halves of gote and the usual fractions of ko are exact.
pub(super) const UNIT: i64 = (1 << 18) * 81 * 25 * 7 * 11 * 13;
/// Every thermograph starts at temperature −1.
pub(super) const LOWEST_TEMPERATURE: i64 = -UNIT;
/// It is small enough that the difference of two values cannot overflow.
const INFINITE: i64 = i64::MAX / 4;

pub(super) fn rational(units: i64) -> RBig {
    RBig::from(units) / RBig::from(UNIT)
}

/// A number in units, unless its fraction is too fine.
pub(super) fn units(number: RBig) -> Option<i64> {
    let scaled = number * RBig::from(UNIT);
    if !scaled.is_int() {
        return None;
    }
    i64::try_from(scaled.numerator()).ok()
}

/// A corner of a wall, in units.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Corner {
    pub(super) temperature: i64,
    pub(super) value: i64,
}

/// A value at the present temperature, and its slope just above. The order is that of the values
/// just above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub(super) value: i64,
    pub(super) slope: i64,
}

/// Something that changes at a higher temperature.
#[derive(Clone, Copy)]
pub(super) struct Event {
    /// How much higher, rounded down.
    pub(super) rise: i64,
    /// Whether that needed no rounding.
    pub(super) is_exact: bool,
}

impl Event {
    /// The event that comes first, if there is any.
    pub(super) fn sooner(first: Option<Event>, second: Option<Event>) -> Option<Event> {
        // One that was rounded down comes a little after an exact one with the same rise.
        let events = first.into_iter().chain(second);
        events.min_by_key(|event| (event.rise, !event.is_exact))
    }
}

impl Line {
    pub(super) fn vertical(value: i64) -> Line {
        Line { value, slope: 0 }
    }

    /// The result of having no move, which any other is better than.
    pub(super) fn worst(player: Player) -> Line {
        Line::vertical(player.signed(-INFINITE))
    }

    /// The line of a wall at a temperature. Above its last corner a wall is vertical.
    pub(super) fn on(wall: &[Corner], temperature: i64) -> Line {
        let corners_below = wall.partition_point(|corner| corner.temperature <= temperature);
        let index = corners_below.saturating_sub(1);
        let corner = wall[index];
        let slope = match wall.get(index + 1) {
            Some(next) => (next.value - corner.value) / (next.temperature - corner.temperature),
            None => 0,
        };
        let value = corner.value;
        Line { value, slope }.raised(temperature - corner.temperature)
    }

    /// The same line where it is so much hotter.
    pub(super) fn raised(self, rise: i64) -> Line {
        Line {
            value: self.value + self.slope * rise,
            slope: self.slope,
        }
    }

    pub(super) fn is_finite(self) -> bool {
        self.value.abs() < INFINITE
    }

    pub(super) fn better(self, other: Line, player: Player) -> Line {
        player.pick(self.max(other), self.min(other))
    }

    /// The result of a move that leads to this line, gains so many points for Black, and is taxed.
    pub(super) fn after_move(self, player: Player, gain: i64, temperature: i64) -> Line {
        if !self.is_finite() {
            return self;
        }
        Line {
            value: self.value + gain * UNIT - player.signed(temperature),
            slope: self.slope - player.signed(1),
        }
    }

    /// Where two lines meet, if they do so at a higher temperature.
    pub(super) fn crossing(self, other: Line) -> Option<Event> {
        let gap = self.value - other.value;
        let closing_speed = other.slope - self.slope;
        let is_closing = gap.signum() * closing_speed.signum() == 1;
        (self.is_finite() && other.is_finite() && is_closing).then(|| Event {
            rise: gap / closing_speed,
            is_exact: gap % closing_speed == 0,
        })
    }
}
