//! Searching a heap's splits for one with a given value.

use super::table::Nimber;

/// The values that one step of a search compares at once.
const CHUNK: usize = 128;

/// Whether some value from the front of `small` and the matching one from the back of `large` have
/// this nim-sum. The inner loop has no exit, so that it compiles to vector instructions.
#[inline(always)]
pub(super) fn has_split<T: Nimber>(small: &[T], large: &[T], wanted: T, work: &mut usize) -> bool {
    let any = |small: &[T], large: &[T]| {
        small
            .iter()
            .zip(large.iter().rev())
            .fold(false, |found, (&a, &b)| found | (a ^ b == wanted))
    };
    let ((fronts, front_rest), (back_rest, backs)) =
        (small.as_chunks::<CHUNK>(), large.as_rchunks::<CHUNK>());
    for (front, back) in fronts.iter().zip(backs.iter().rev()) {
        *work += 8;
        if any(front, back) {
            return true;
        }
    }
    any(front_rest, back_rest)
}

/// Marks those values of the splits that `seen` has room for, and stops once it is full. Returns the
/// work done. The missing values, modulo 1024, are the bits of two registers, so that one pass looks
/// for all of them.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn sift(simd: pulp::x86::V4, small: &[u16], large: &[u16], seen: &mut [u8]) -> usize {
    use std::arch::x86_64::__m512i;

    use bytemuck::cast;

    let (whole, words) = (simd.avx512f, simd.avx512bw);
    let mut bits = [0u64; 16];
    let (blocks, rest) = seen.as_chunks::<64>();
    for (index, block) in blocks.iter().enumerate() {
        bits[index % 16] |= words._mm512_testn_epi8_mask(cast(*block), cast(*block));
    }
    bits[blocks.len() % 16] |= rest
        .iter()
        .rev()
        .fold(0, |word, &mark| word << 1 | u64::from(mark == 0));
    let reversal: __m512i = cast(std::array::from_fn::<u16, 32, _>(|index| 31 - index as u16));
    let (fifteen, one) = (whole._mm512_set1_epi16(15), whole._mm512_set1_epi16(1));
    let ((fronts, front_rest), (back_rest, backs)) =
        (small.as_chunks::<32>(), large.as_rchunks::<32>());
    let (mut chunks, mut work) = (fronts.iter().zip(backs.iter().rev()), 0);
    'missing: while bits != [0; 16] {
        let [low, high]: [__m512i; 2] = cast(bits);
        for (front, back) in &mut chunks {
            work += 3;
            let sums = whole._mm512_xor_si512(
                cast(*front),
                words._mm512_permutexvar_epi16(reversal, cast(*back)),
            );
            let found =
                words._mm512_permutex2var_epi16(low, words._mm512_srli_epi16::<4>(sums), high);
            let mut hits = words._mm512_test_epi16_mask(
                found,
                words._mm512_sllv_epi16(one, whole._mm512_and_si512(sums, fifteen)),
            );
            if hits != 0 {
                while hits != 0 {
                    let lane = hits.trailing_zeros() as usize;
                    let value = usize::from(front[lane] ^ back[31 - lane]);
                    seen.get_mut(value).into_iter().for_each(|mark| *mark = 1);
                    if (value % 1024..seen.len())
                        .step_by(1024)
                        .all(|alias| seen[alias] != 0)
                    {
                        bits[value / 64 % 16] &= !(1 << (value % 64));
                    }
                    (hits, work) = (hits & (hits - 1), work + 8);
                }
                continue 'missing;
            }
        }
        for (a, b) in front_rest.iter().zip(back_rest.iter().rev()) {
            seen.get_mut(usize::from(a ^ b))
                .into_iter()
                .for_each(|mark| *mark = 1);
        }
        break;
    }
    work
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn sifting_marks_what_a_plain_loop_marks() {
        let Some(simd) = pulp::x86::V4::try_new() else {
            return;
        };
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (length, bound) = (rng.usize(..3000), 1 << rng.u32(1..13));
            let [small, large] =
                [0; 2].map(|_| (0..length).map(|_| rng.u16(..bound)).collect::<Vec<_>>());
            let mut seen: Vec<u8> = (0..rng.u16(..=bound)).map(|_| rng.u8(..2)).collect();
            let mut plain = seen.clone();
            for (a, b) in small.iter().zip(large.iter().rev()) {
                plain
                    .get_mut(usize::from(a ^ b))
                    .into_iter()
                    .for_each(|mark| *mark = 1);
            }
            sift(simd, &small, &large, &mut seen);
            assert_eq!(seen, plain);
        }
    }
}
