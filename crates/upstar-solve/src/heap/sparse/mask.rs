//! The division of nim values into rare and common.

/// Says which values are common: those with an odd number of the mask's bits. So the nim-sum of two
/// common values is rare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mask {
    bits: usize,
    /// If all takes that split have one parity, the heap's own parity may count as one more bit.
    /// This is then the parity of those takes.
    take_parity: Option<usize>,
}

/// How often one value occurs at even heaps, and at odd ones.
pub(super) type Occurrences = [i64; 2];

/// A mask is of use only if less than one heap in this many is rare.
const LEAST_HEAPS_PER_RARE: i64 = 6;

impl Mask {
    /// Every value is rare. There are then no guesses, and the check alone finds the mex.
    pub(super) const NONE: Mask = Mask {
        bits: 0,
        take_parity: None,
    };

    #[inline(always)]
    pub(super) fn is_common(self, heap: usize, value: usize) -> bool {
        let parity = self.take_parity.map_or(0, |parity| heap + parity);
        ((value & self.bits).count_ones() as usize + parity) % 2 == 1
    }

    /// The mask under which the fewest of so many heaps are rare, if those are few enough.
    ///
    /// `by_value` has a power of two for its length. `take_parity` is that of all takes that split,
    /// if they have one.
    pub(super) fn best(by_value: &[Occurrences], heaps: usize, take_parity: Option<usize>) -> Mask {
        let mut best = Mask::best_with(by_value, None);
        if take_parity.is_some() {
            let with_parity = Mask::best_with(by_value, take_parity);
            if with_parity.excess < best.excess {
                best = with_parity;
            }
        }
        let rare = (heaps as i64 + best.excess) / 2;
        if rare * LEAST_HEAPS_PER_RARE < heaps as i64 {
            best.mask
        } else {
            Mask::NONE
        }
    }

    fn best_with(by_value: &[Occurrences], take_parity: Option<usize>) -> ScoredMask {
        let signed_count = |&[even, odd]: &Occurrences| match take_parity {
            None => even + odd,
            Some(0) => even - odd,
            Some(_) => odd - even,
        };
        // The transform of the counts scores all masks at once.
        let mut excesses: Vec<i64> = by_value.iter().map(signed_count).collect();
        walsh_hadamard(&mut excesses);
        let scored = excesses.into_iter().enumerate();
        let (bits, excess) = scored.min_by_key(|&(_, excess)| excess).expect("a mask");
        ScoredMask {
            mask: Mask { bits, take_parity },
            excess,
        }
    }
}

struct ScoredMask {
    mask: Mask,
    /// How many more heaps are rare than common.
    excess: i64,
}

/// The fast Walsh–Hadamard transform, in place.
fn walsh_hadamard(terms: &mut [i64]) {
    for bit in 0..terms.len().ilog2() {
        let half = 1 << bit;
        for index in (0..terms.len()).filter(|index| index & half == 0) {
            let (low, high) = (terms[index], terms[index + half]);
            terms[index] = low + high;
            terms[index + half] = low - high;
        }
    }
}
