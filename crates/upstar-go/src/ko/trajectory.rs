//! The walls of one position, as the temperature rises.

use upstar_value::{ByPlayer, Player};

use super::line::{Corner, Event, LOWEST_TEMPERATURE, Line};
use super::thermograph::Walls;

/// A stretch of temperatures in which neither wall bends or jumps.
#[derive(Clone, Copy)]
struct Segment {
    since: i64,
    walls: ByPlayer<Line>,
}

/// The segments so far, from the lowest temperature up. The last goes on for ever.
#[derive(Default)]
pub(super) struct Trajectory(Vec<Segment>);

/// Whether two walls are one vertical mast.
pub(super) fn is_vertical_mast(ByPlayer([black, white]): ByPlayer<Line>) -> bool {
    black == white && black.slope == 0
}

impl Trajectory {
    pub(super) fn from_walls(walls: &Walls) -> Trajectory {
        let mut bends = vec![LOWEST_TEMPERATURE];
        for corner in walls.0.iter().flatten() {
            bends.push(corner.temperature.max(LOWEST_TEMPERATURE));
        }
        bends.sort_unstable();
        bends.dedup();
        let segment = |since: i64| Segment {
            since,
            walls: ByPlayer::from_fn(|player| Line::on(&walls[player], since)),
        };
        Trajectory(bends.into_iter().map(segment).collect())
    }

    /// The walls at a temperature, and their next bend.
    pub(super) fn at(&self, temperature: i64) -> (ByPlayer<Line>, Option<Event>) {
        let next = self
            .0
            .partition_point(|segment| segment.since <= temperature);
        let Segment { since, walls } = self.0[next - 1];
        let walls = ByPlayer::from_fn(|player| walls[player].raised(temperature - since));
        let bend = self.0.get(next).map(|segment| Event {
            rise: segment.since - temperature,
            is_exact: true,
        });
        (walls, bend)
    }

    /// Goes on with these walls from a higher temperature.
    pub(super) fn extend(&mut self, since: i64, walls: ByPlayer<Line>) {
        if self.0.is_empty() || self.at(since).0 != walls {
            self.0.push(Segment { since, walls });
        }
    }

    /// The walls up to the foot of the mast, if they are finite and end in a vertical one.
    pub(super) fn to_walls(&self) -> Option<Walls> {
        let mut lines = self.0.iter().flat_map(|segment| segment.walls.0);
        if !lines.all(Line::is_finite) {
            return None;
        }
        let from_top = self.0.iter().rev();
        let mast = from_top.take_while(|segment| is_vertical_mast(segment.walls));
        let foot = Corner {
            temperature: mast.last()?.since,
            value: self.0.last()?.walls[Player::Left].value,
        };
        Some(ByPlayer::from_fn(|player| self.wall_up_to(foot, player)))
    }

    fn wall_up_to(&self, foot: Corner, player: Player) -> Vec<Corner> {
        let mut corners = Vec::new();
        let mut before: Option<&Segment> = None;
        for segment in self
            .0
            .iter()
            .take_while(|segment| segment.since < foot.temperature)
        {
            // It may be only the other wall that bends here.
            let line = segment.walls[player];
            let goes_straight_on = before.is_some_and(|before| {
                before.walls[player].raised(segment.since - before.since) == line
            });
            if !goes_straight_on {
                corners.push(Corner {
                    temperature: segment.since,
                    value: line.value,
                });
            }
            before = Some(segment);
        }
        corners.push(foot);
        corners
    }
}
