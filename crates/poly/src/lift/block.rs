//! Dot products for a block of numbers at once, by SIMD products of 32 bits.
//!
//! Both reducing and lifting are matrix products. One factor is cut into digits of 32 bits and the
//! other, a residue, into two halves of 25, so that 128 of their products fit a word.

use crate::arith::transform::lanes::Doubles;

/// The numbers in a block.
pub const BLOCK: usize = 16;

/// The bits in half a residue.
pub const HALF: u32 = 25;

const DIGIT: u64 = u32::MAX as u64;

/// One digit or half of each number in a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Slice(pub [u64; BLOCK]);

/// For each number in a block, `low` + 2^32·`high`.
#[derive(Default)]
pub struct Sums {
    pub low: [u64; BLOCK],
    pub high: [u64; BLOCK],
}

/// Adds `lower` + 2^32·`upper` to `carry`, and takes away the lowest limb of each sum.
#[inline(always)]
pub fn next_limbs(carry: &mut [u64; BLOCK], [lower, upper]: [Sums; 2]) -> [u64; BLOCK] {
    let mut limbs = [0; BLOCK];
    for (lane, limb) in limbs.iter_mut().enumerate() {
        let first = carry[lane] + lower.low[lane];
        let second = (first >> 32) + lower.high[lane] + upper.low[lane];
        (*limb, carry[lane]) = (second << 32 | first & DIGIT, (second >> 32) + upper.high[lane]);
    }
    limbs
}

/// Σ `row[k][side]`·`slices[k]` for each side, as far as the shorter goes.
#[inline(always)]
pub fn dots(lanes: impl Doubles, row: &[[u32; 2]], slices: &[Slice]) -> [Sums; 2] {
    let mut totals = [Sums::default(), Sums::default()];
    for (row, slices) in row.chunks(128).zip(slices.chunks(128)) {
        let mut sums = [[[0; 8]; BLOCK / 8]; 2];
        for (factors, slice) in row.iter().zip(slices) {
            for (sums, &factor) in sums.iter_mut().zip(factors) {
                for (sums, &entries) in sums.iter_mut().zip(slice.0.as_chunks().0) {
                    *sums = lanes.add_digit_products(*sums, entries, factor);
                }
            }
        }
        for (Sums { low, high }, sums) in totals.iter_mut().zip(&sums) {
            for ((low, high), sum) in low.iter_mut().zip(high).zip(sums.as_flattened()) {
                (*low, *high) = (low.wrapping_add(sum & DIGIT), high.wrapping_add(sum >> 32));
            }
        }
    }
    totals
}

/// The digits of a limb, the lower first.
#[inline(always)]
pub fn digits(limb: u64) -> [u32; 2] {
    [limb as u32, (limb >> 32) as u32]
}

/// The halves of a word below 2^50, the lower first.
#[inline(always)]
pub fn halves(word: u64) -> [u64; 2] {
    [word & ((1 << HALF) - 1), word >> HALF]
}
