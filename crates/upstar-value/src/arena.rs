//! The nodes of canonical forms, in append-only memory that any thread reads without a lock.
//!
//! A node is two header words and then its options, Left's first, each side sorted by handle:
//!
//! | Word | Low half | High half |
//! |---|---|---|
//! | 0 | the Right stop | the number of Left options (16 bits), and of Right options (16) |
//! | 1 | the shape of the negative, once known | depth (16 bits), star width (8), flags (8) |
//!
//! A node without options is ups + star too large to be inline, and has those two words instead.
//! Words are written before the handle is published through a table, so relaxed loads suffice.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::value::Shape;
use crate::{Budget, ByPlayer, Lease, Limit, Num, Player, Result, UpStar, Value};

const SEGMENT: usize = 1 << 18;
const SEGMENTS: usize = 1 << 11;
const HEADER: usize = 2;

const _: () = assert!(HEADER + 2 * Limit::MAX_WIDTH <= SEGMENT && SEGMENT * SEGMENTS == 1 << 29);
const _: () = assert!(Limit::MAX_DEPTH < 1 << 16);

type Segment = [AtomicU64; SEGMENT];

pub(crate) struct Arena {
    segments: Box<[OnceLock<Box<Segment>>; SEGMENTS]>,
    next: AtomicUsize,
    lease: Lease,
}

/// What is known of a whole form without walking it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    /// The height, with number + ups + star as leaves.
    pub(crate) depth: u16,
    /// Every nimber in a leaf has at most this many binary digits.
    pub(crate) star_width: u8,
    /// Whether some leaf is a number other than the Left stop.
    pub(crate) has_other_stop: bool,
}

impl Arena {
    pub(crate) fn new(lease: Lease) -> Arena {
        let arena = Arena {
            segments: Box::new(std::array::from_fn(|_| OnceLock::new())),
            next: HEADER.into(),
            lease,
        };
        arena.segments[0].get_or_init(bytemuck::zeroed_box);
        arena
    }

    /// Appends a node and returns its address.
    pub(crate) fn push(
        &self,
        right_stop: Num,
        widths: ByPlayer<u16>,
        summary: Summary,
        body: &[u64],
        budget: &Budget,
    ) -> Result<u32> {
        let size = HEADER + body.len();
        let address = loop {
            let address = self.next.fetch_add(size, Relaxed);
            if address % SEGMENT + size <= SEGMENT {
                break address;
            }
        };
        let segment = self.segments.get(address / SEGMENT).ok_or(Limit::Store)?;
        if segment.get().is_none() {
            self.lease.grow(size_of::<Segment>(), budget)?;
        }
        let words = &segment.get_or_init(bytemuck::zeroed_box)[address % SEGMENT..];
        let header = [
            u64::from(right_stop.0 as u32)
                | u64::from(widths.0[0]) << 32
                | u64::from(widths.0[1]) << 48,
            u64::from(summary.depth) << 32
                | u64::from(summary.star_width) << 48
                | u64::from(summary.has_other_stop) << 56,
        ];
        for (word, &content) in words.iter().zip(header.iter().chain(body)) {
            word.store(content, Relaxed);
        }
        Ok(address as u32)
    }

    #[inline]
    pub(crate) fn node(&self, shape: Shape) -> Node<'_> {
        let address = shape.address() as usize;
        let segment = self.segments[address / SEGMENT]
            .get()
            .expect("a handle from this store");
        Node(&segment[address % SEGMENT..])
    }
}

/// A view of one node.
#[derive(Clone, Copy)]
pub(crate) struct Node<'s>(&'s [AtomicU64]);

impl<'s> Node<'s> {
    #[inline]
    pub(crate) fn prefetch(self) {
        crate::prefetch(self.0.as_ptr());
    }

    #[inline]
    pub(crate) fn right_stop(self) -> Num {
        Num(self.0[0].load(Relaxed) as i32)
    }

    #[inline]
    pub(crate) fn width(self, player: Player) -> usize {
        usize::from((self.0[0].load(Relaxed) >> player.pick(32, 48)) as u16)
    }

    /// The options of the shape, which a value's number must be added to.
    #[inline]
    pub(crate) fn options(
        self,
        player: Player,
    ) -> impl ExactSizeIterator<Item = Value> + Clone + 's {
        let start = HEADER + player.pick(0, self.width(Player::Left));
        self.0[start..start + self.width(player)]
            .iter()
            .map(|word| Value::from_bits(word.load(Relaxed)))
    }

    pub(crate) fn matches(self, widths: ByPlayer<u16>, body: &[u64]) -> bool {
        Player::BOTH
            .iter()
            .all(|&player| self.width(player) == usize::from(widths[player]))
            && self.0[HEADER..]
                .iter()
                .zip(body)
                .all(|(word, &content)| word.load(Relaxed) == content)
    }

    #[inline]
    pub(crate) fn as_up_star(self) -> Option<UpStar> {
        (self.width(Player::Left) == 0).then(|| UpStar {
            ups: self.0[HEADER].load(Relaxed) as i64,
            star: self.0[HEADER + 1].load(Relaxed),
        })
    }

    #[inline]
    pub(crate) fn summary(self) -> Summary {
        let word = self.0[1].load(Relaxed);
        Summary {
            depth: (word >> 32) as u16,
            star_width: (word >> 48) as u8,
            has_other_stop: word >> 56 == 1,
        }
    }

    #[inline]
    pub(crate) fn negative(self) -> Option<Shape> {
        let shape = self.0[1].load(std::sync::atomic::Ordering::Acquire) as u32;
        (shape != 0).then_some(Shape(shape))
    }

    pub(crate) fn set_negative(self, shape: Shape) {
        self.0[1].fetch_or(u64::from(shape.0), std::sync::atomic::Ordering::Release);
    }
}
