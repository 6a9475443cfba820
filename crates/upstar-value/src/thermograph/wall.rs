//! One side of a thermograph: a number as a piecewise linear function of temperature.

use smallvec::SmallVec;

use crate::{Num, Player, Store};

/// The bytes that are counted for a segment, with a margin for its list's spare room.
const BYTES_PER_SEGMENT: usize = 16;

/// A point of a thermograph.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) temperature: Num,
    pub(super) value: Num,
}

/// A straight piece, from its temperature up to that of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Segment {
    temperature: Num,
    value: Num,
    /// The value's rise for each degree: −1, 0 or 1.
    slope: i8,
}

const _: () = assert!(size_of::<Segment>() <= BYTES_PER_SEGMENT);

impl Segment {
    fn upright(Point { temperature, value }: Point) -> Segment {
        Segment {
            temperature,
            value,
            slope: 0,
        }
    }

    fn start(self) -> Point {
        Point {
            temperature: self.temperature,
            value: self.value,
        }
    }

    /// The same line, from another temperature up.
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

    /// Where this meets another that starts at the same temperature, if the two are closing in.
    fn meeting(self, store: &Store, other: Segment) -> Option<Num> {
        let (low, high) = if store.num_cmp(self.value, other.value).is_lt() {
            (self, other)
        } else {
            (other, self)
        };
        let gap = store.num_sub(high.value, low.value);
        let rise = match low.slope - high.slope {
            1 => gap,
            2 => store.num_half(gap),
            _ => return None,
        };
        Some(store.num_add(self.temperature, rise))
    }
}

/// Segments from the lowest temperature up. Neighbours differ in slope, so equal walls are equal
/// lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Wall(SmallVec<[Segment; 4]>);

impl Wall {
    pub(super) fn upright(floor: Num, value: Num) -> Wall {
        let foot = Point {
            temperature: floor,
            value,
        };
        Wall(SmallVec::from_slice(&[Segment::upright(foot)]))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn footprint(&self) -> usize {
        BYTES_PER_SEGMENT * self.len()
    }

    /// The start of each segment.
    pub(super) fn corners(&self) -> impl Iterator<Item = Point> {
        self.0.iter().map(|segment| segment.start())
    }

    pub(super) fn at(&self, store: &Store, temperature: Num) -> Num {
        let has_started =
            |segment: &Segment| store.num_cmp(segment.temperature, temperature).is_le();
        let current = self.0[self.0.partition_point(has_started).saturating_sub(1)];
        current.starting_at(store, temperature).value
    }

    /// Adds a segment at the top, and leaves none that is empty or that continues its neighbour.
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

    pub(super) fn shifted(&self, store: &Store, x: Num) -> Wall {
        let shifted = |&segment: &Segment| Segment {
            value: store.num_add(segment.value, x),
            ..segment
        };
        Wall(self.0.iter().map(shifted).collect())
    }

    /// After `player` has paid the temperature for a move.
    pub(super) fn taxed(mut self, store: &Store, player: Player) -> Wall {
        for segment in &mut self.0 {
            let tax = store.num_signed(player, segment.temperature);
            segment.value = store.num_sub(segment.value, tax);
            segment.slope -= player.signed(1);
        }
        self
    }

    /// Both walls, cut wherever either bends or they cross, so that within a pair neither
    /// overtakes. It is a sweep from the lowest temperature up.
    fn paired<'a>(
        &'a self,
        store: &'a Store,
        other: &'a Wall,
    ) -> impl Iterator<Item = [Segment; 2]> + 'a {
        // Of each wall, the current segment and those above it.
        let mut rests = [&self.0[..], &other.0[..]];
        let mut next_cut = Some(self.0[0].temperature);
        std::iter::from_fn(move || {
            let temperature = next_cut?;
            let next_bend = |rest: &[Segment]| rest.get(1).map(|segment| segment.temperature);
            for rest in &mut rests {
                if next_bend(rest) == Some(temperature) {
                    *rest = &rest[1..];
                }
            }
            let [a, b] = rests.map(|rest| rest[0].starting_at(store, temperature));
            let crossing = a
                .meeting(store, b)
                .filter(|&meeting| meeting != temperature);
            next_cut = [next_bend(rests[0]), next_bend(rests[1]), crossing]
                .into_iter()
                .flatten()
                .min_by(|&x, &y| store.num_cmp(x, y));
            Some([a, b])
        })
    }

    /// At each temperature, the better of the two for `player`.
    pub(super) fn best(&self, store: &Store, other: &Wall, player: Player) -> Wall {
        let mut best = Wall::default();
        for [a, b] in self.paired(store, other) {
            // Where they touch, the slopes tell which is higher just above.
            let order = store.num_cmp(a.value, b.value).then(a.slope.cmp(&b.slope));
            let (high, low) = if order.is_ge() { (a, b) } else { (b, a) };
            best.push(player.pick(high, low));
        }
        best
    }

    /// The first point at which this Left scaffold is no longer above the Right one. They always
    /// meet, since in the end each leans toward the other.
    pub(super) fn meeting(&self, store: &Store, right: &Wall) -> Point {
        let [left, _] = self
            .paired(store, right)
            .find(|[left, right]| store.num_cmp(left.value, right.value).is_le())
            .expect("scaffolds meet");
        left.start()
    }

    /// This up to `foot`, and a mast from there on.
    pub(super) fn with_mast(mut self, store: &Store, foot: Point) -> Wall {
        self.0
            .retain(|segment| store.num_cmp(segment.temperature, foot.temperature).is_lt());
        self.push(Segment::upright(foot));
        self
    }
}
