//! Dot products of words, where dense matrices spend nearly all their time.

use crate::arith::vectors;
use crate::arith::word::{Field, wide};

/// So many products of residues below 2^50 add up to less than the modulus times 2^64.
const ONE_REDUCTION_MAX_TERMS: usize = 1 << 14;

/// [`Field::dot`] for one of the multimodular loop's primes; `b` is at least as long as `a`.
#[inline(always)]
pub fn dot_mod(field: Field, a: &[u64], b: &[u64]) -> u64 {
    if a.len() > ONE_REDUCTION_MAX_TERMS {
        return field.dot(a, b);
    }
    let in_lanes = vectors::dot::<false>(field.modulus(), a, &b[..a.len()]);
    field.reduce_wide(in_lanes.unwrap_or_else(|| unrolled(a, b, wide)))
}

/// Σ a_i·b_i, which must fit; `b` is at least as long as `a`.
#[inline(always)]
pub fn dot_signed(a: &[i64], b: &[i64]) -> i128 {
    unrolled(a, b, |a, b| i128::from(a).wrapping_mul(b.into()) as u128) as i128
}

/// The sum of the products modulo 2^128, in two chains of additions.
#[inline(always)]
fn unrolled<W: Copy>(a: &[W], b: &[W], product: impl Fn(W, W) -> u128) -> u128 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) =
        (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut sums = [0u128; 2];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        for k in 0..8 {
            sums[k % 2] = sums[k % 2].wrapping_add(product(a[k], b[k]));
        }
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| product(a, b));
    rest.fold(sums[0].wrapping_add(sums[1]), u128::wrapping_add)
}
