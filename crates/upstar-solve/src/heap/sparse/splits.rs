//! Searching a heap's splits for given values, with vector instructions.

use crate::heap::table::Nimber;

/// The splits that one round of a search compares at once, and the work that this counts as.
const CHUNK: usize = 128;
const WORK_PER_CHUNK: usize = 8;

/// The values of the two heaps of each split, in slices of one length. The first of `small` goes
/// with the last of `large`, and so on inwards.
#[derive(Clone, Copy)]
pub(super) struct Splits<'a, T> {
    pub(super) small: &'a [T],
    pub(super) large: &'a [T],
}

impl<'a, T: Nimber> Splits<'a, T> {
    #[inline(always)]
    fn nim_sums(self) -> impl Iterator<Item = T> {
        let pairs = self.small.iter().zip(self.large.iter().rev());
        pairs.map(|(&a, &b)| a ^ b)
    }

    /// Marks the values of the first `count` splits, and says how many there were.
    #[inline(always)]
    pub(super) fn mark_first(self, count: usize, seen: &mut [u8]) -> usize {
        let count = count.min(self.small.len());
        let first = Splits {
            small: &self.small[..count],
            large: &self.large[self.large.len() - count..],
        };
        for value in first.nim_sums() {
            seen[value.index()] = 1;
        }
        count
    }

    /// The splits after the first `count`, if there are any.
    #[inline(always)]
    pub(super) fn skip(self, count: usize) -> Option<Self> {
        if self.small.len() <= count {
            return None;
        }
        Some(Splits {
            small: &self.small[count..],
            large: &self.large[..self.large.len() - count],
        })
    }

    /// Whether some split has this value.
    #[inline(always)]
    pub(super) fn contains(self, wanted: T, work: &mut usize) -> bool {
        let (fronts, front_rest) = self.small.as_chunks::<CHUNK>();
        let (back_rest, backs) = self.large.as_rchunks::<CHUNK>();
        for (front, back) in fronts.iter().zip(backs.iter().rev()) {
            *work += WORK_PER_CHUNK;
            if any_pair_has_sum(front, back, wanted) {
                return true;
            }
        }
        any_pair_has_sum(front_rest, back_rest, wanted)
    }

    /// The same splits, for a `T` of two bytes.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn cast(self) -> Splits<'a, u16> {
        Splits {
            small: bytemuck::cast_slice(self.small),
            large: bytemuck::cast_slice(self.large),
        }
    }
}

/// The loop has no exit, so that it compiles to vector instructions. It is a plain loop, since an
/// iterator's `fold` that is not inlined would be compiled without the wider ones.
#[inline(always)]
fn any_pair_has_sum<T: Nimber>(small: &[T], large: &[T], wanted: T) -> bool {
    let mut found = false;
    for (&a, &b) in small.iter().zip(large.iter().rev()) {
        found |= a ^ b == wanted;
    }
    found
}

#[cfg(target_arch = "x86_64")]
impl Splits<'_, u16> {
    /// Marks those values of the splits that `seen` has room for, and stops once it is full.
    /// Returns the work done.
    ///
    /// With AVX-512 one pass looks for all the missing values. Those values, modulo 1024, are the
    /// bits of two registers, and a permutation looks up 32 nim-sums in them at once.
    #[inline(always)]
    pub(super) fn sift(self, simd: pulp::x86::V4, seen: &mut [u8]) -> usize {
        use std::arch::x86_64::__m512i;

        use bytemuck::cast;

        const LANES: usize = 32;
        const FILTER_BITS: usize = 1024;
        const FILTER_WORDS: usize = FILTER_BITS / 64;
        const WORK_PER_VECTOR: usize = 3;
        const WORK_PER_HIT: usize = 8;

        let foundation = simd.avx512f;
        let bytes_and_words = simd.avx512bw;

        let mut missing = [0u64; FILTER_WORDS];
        let (blocks, last_block) = seen.as_chunks::<64>();
        for (index, &block) in blocks.iter().enumerate() {
            missing[index % FILTER_WORDS] |=
                bytes_and_words._mm512_testn_epi8_mask(cast(block), cast(block));
        }
        let last_marks = last_block.iter().rev();
        missing[blocks.len() % FILTER_WORDS] |=
            last_marks.fold(0, |word, &mark| word << 1 | u64::from(mark == 0));

        let reversal: [u16; LANES] = std::array::from_fn(|lane| (LANES - 1 - lane) as u16);
        let low_four_bits = foundation._mm512_set1_epi16(15);
        let one = foundation._mm512_set1_epi16(1);
        let (fronts, front_rest) = self.small.as_chunks::<LANES>();
        let (back_rest, backs) = self.large.as_rchunks::<LANES>();
        let mut chunks = fronts.iter().zip(backs.iter().rev());
        let mut work = 0;
        'reload: while missing != [0; FILTER_WORDS] {
            let [low, high]: [__m512i; 2] = cast(missing);
            for (front, back) in &mut chunks {
                work += WORK_PER_VECTOR;
                let partners =
                    bytes_and_words._mm512_permutexvar_epi16(cast(reversal), cast(*back));
                let sums = foundation._mm512_xor_si512(cast(*front), partners);
                // A sum's high bits choose 16 bits of the filter, and its low four choose one.
                let indices = bytes_and_words._mm512_srli_epi16::<4>(sums);
                let words = bytes_and_words._mm512_permutex2var_epi16(low, indices, high);
                let shifts = foundation._mm512_and_si512(sums, low_four_bits);
                let bits = bytes_and_words._mm512_sllv_epi16(one, shifts);
                let mut hits = bytes_and_words._mm512_test_epi16_mask(words, bits);
                if hits == 0 {
                    continue;
                }
                while hits != 0 {
                    let lane = hits.trailing_zeros() as usize;
                    let value = usize::from(front[lane] ^ back[LANES - 1 - lane]);
                    mark_if_in_range(seen, value);
                    let mut aliases = (value % FILTER_BITS..seen.len()).step_by(FILTER_BITS);
                    if aliases.all(|alias| seen[alias] != 0) {
                        missing[value / 64 % FILTER_WORDS] &= !(1 << (value % 64));
                    }
                    hits &= hits - 1;
                    work += WORK_PER_HIT;
                }
                continue 'reload;
            }
            let rest = Splits {
                small: front_rest,
                large: back_rest,
            };
            for value in rest.nim_sums() {
                mark_if_in_range(seen, value.into());
            }
            break;
        }
        work
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn mark_if_in_range(seen: &mut [u8], value: usize) {
    if let Some(mark) = seen.get_mut(value) {
        *mark = 1;
    }
}

#[cfg(test)]
#[cfg(target_arch = "x86_64")]
mod tests {
    use super::*;

    #[test]
    fn sifting_marks_what_a_plain_loop_marks() {
        let Some(simd) = pulp::x86::V4::try_new() else {
            return;
        };
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let length = rng.usize(..3000);
            let bound = 1 << rng.u32(1..13);
            let small: &Vec<u16> = &(0..length).map(|_| rng.u16(..bound)).collect();
            let large: &Vec<u16> = &(0..length).map(|_| rng.u16(..bound)).collect();
            let mut seen: Vec<u8> = (0..rng.u16(..=bound)).map(|_| rng.u8(..2)).collect();
            let mut plain = seen.clone();
            for (a, b) in small.iter().zip(large.iter().rev()) {
                if let Some(mark) = plain.get_mut(usize::from(a ^ b)) {
                    *mark = 1;
                }
            }
            Splits { small, large }.sift(simd, &mut seen);
            assert_eq!(seen, plain);
        }
    }
}
