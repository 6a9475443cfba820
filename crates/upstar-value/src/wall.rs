//! One side of a thermograph: a number as a piecewise linear function of temperature.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::{Num, Player, Store};

/// A straight piece, from its temperature up to that of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Segment {
    temperature: Num,
    value: Num,
    /// −1, 0 or 1.
    slope: i8,
}

impl Segment {
    fn starting_at(self, store: &Store, temperature: Num) -> Segment {
        let rise = store.num_sub(temperature, self.temperature);
        let value = match self.slope {
            0 => self.value,
            1 => store.num_add(self.value, rise),
            _ => store.num_sub(self.value, rise),
        };
        Segment {
            temperature,
            value,
            ..self
        }
    }

    /// Where this meets another that starts at the same temperature and is closing in on it.
    fn meeting(self, store: &Store, other: Segment) -> Option<Num> {
        let (gap, closing) = match store.num_cmp(self.value, other.value) {
            Ordering::Less => (
                store.num_sub(other.value, self.value),
                self.slope - other.slope,
            ),
            _ => (
                store.num_sub(self.value, other.value),
                other.slope - self.slope,
            ),
        };
        (closing > 0).then(|| {
            store.num_add(
                self.temperature,
                if closing == 2 {
                    store.num_half(gap)
                } else {
                    gap
                },
            )
        })
    }
}

/// Segments from the lowest temperature up. Neighbours differ in slope, so equal walls are equal lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wall(SmallVec<[Segment; 4]>);

impl Wall {
    pub(crate) fn upright(floor: Num, value: Num) -> Wall {
        Wall(SmallVec::from_slice(&[Segment {
            temperature: floor,
            value,
            slope: 0,
        }]))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The temperature and the value at the start of each segment.
    pub(crate) fn corners(&self) -> impl Iterator<Item = (Num, Num)> {
        self.0
            .iter()
            .map(|segment| (segment.temperature, segment.value))
    }

    pub(crate) fn at(&self, store: &Store, temperature: Num) -> Num {
        let started = self
            .0
            .partition_point(|segment| store.num_cmp(segment.temperature, temperature).is_le());
        self.0[started.saturating_sub(1)]
            .starting_at(store, temperature)
            .value
    }

    fn push(&mut self, segment: Segment) {
        if self
            .0
            .last()
            .is_some_and(|last| last.temperature == segment.temperature)
        {
            self.0.pop();
        }
        if self.0.last().is_none_or(|last| last.slope != segment.slope) {
            self.0.push(segment);
        }
    }

    pub(crate) fn shifted(&self, store: &Store, x: Num) -> Wall {
        Wall(
            self.0
                .iter()
                .map(|&segment| Segment {
                    value: store.num_add(segment.value, x),
                    ..segment
                })
                .collect(),
        )
    }

    /// After `player` has paid the temperature for a move.
    pub(crate) fn taxed(mut self, store: &Store, player: Player) -> Wall {
        for segment in &mut self.0 {
            segment.value =
                store.num_sub(segment.value, store.num_signed(player, segment.temperature));
            segment.slope -= player.signed(1);
        }
        self
    }

    /// Both walls, cut wherever either bends or they cross, so that within a pair neither overtakes.
    fn paired<'a>(
        &'a self,
        store: &'a Store,
        other: &'a Wall,
    ) -> impl Iterator<Item = [Segment; 2]> + 'a {
        let (mut indices, mut next) = ([0, 0], Some(self.0[0].temperature));
        std::iter::from_fn(move || {
            let (temperature, walls) = (next?, [self, other]);
            for (wall, index) in walls.iter().zip(&mut indices) {
                *index += usize::from(
                    wall.0
                        .get(*index + 1)
                        .is_some_and(|segment| segment.temperature == temperature),
                );
            }
            let [a, b] =
                [0, 1].map(|side| walls[side].0[indices[side]].starting_at(store, temperature));
            let bends = [0, 1].map(|side| {
                walls[side]
                    .0
                    .get(indices[side] + 1)
                    .map(|segment| segment.temperature)
            });
            let crossing = a
                .meeting(store, b)
                .filter(|&meeting| meeting != temperature);
            next = bends
                .into_iter()
                .chain([crossing])
                .flatten()
                .min_by(|x, y| store.num_cmp(*x, *y));
            Some([a, b])
        })
    }

    /// At each temperature, the better of the two for `player`.
    pub(crate) fn best(&self, store: &Store, other: &Wall, player: Player) -> Wall {
        let mut best = Wall::default();
        for [a, b] in self.paired(store, other) {
            let order = store.num_cmp(a.value, b.value).then(a.slope.cmp(&b.slope));
            best.push(if order.is_ge() == (player == Player::Left) {
                a
            } else {
                b
            });
        }
        best
    }

    /// The least temperature at which this Left scaffold is no longer above the Right one, and its
    /// value there. They always meet, since in the end each leans toward the other.
    pub(crate) fn meeting(&self, store: &Store, right: &Wall) -> (Num, Num) {
        let met = self
            .paired(store, right)
            .find(|[a, b]| store.num_cmp(a.value, b.value).is_le());
        met.map(|[a, _]| (a.temperature, a.value))
            .expect("scaffolds meet")
    }

    /// This up to `temperature`, and a mast from there on.
    pub(crate) fn with_mast(mut self, store: &Store, temperature: Num, value: Num) -> Wall {
        self.0
            .retain(|segment| store.num_cmp(segment.temperature, temperature).is_lt());
        self.push(Segment {
            temperature,
            value,
            slope: 0,
        });
        self
    }
}
