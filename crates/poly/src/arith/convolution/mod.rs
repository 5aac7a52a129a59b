//! Products of lists of integers: the choice of algorithm.

mod extent;
mod kronecker;
mod multimodular;
mod schoolbook;
mod words;

use std::ops::Range;

use extent::Extent;
use kronecker::product_in_slabs;
pub use kronecker::product_kronecker;
pub use multimodular::product_multimodular;
use num_bigint::BigInt;
pub use schoolbook::{product_naive, product_schoolbook};
use words::{DOUBLE_BITS, product_bits, product_words};

use crate::arith::small;
use crate::arith::transform::garner::primes_needed;
use crate::base::tuning::{
    KRONECKER_COST_PER_LIMB, KRONECKER_COST_PER_PRIME, MULTIMODULAR_LIMBS,
    MULTIMODULAR_MIN_TOTAL_LIMBS, SCHOOLBOOK_COST_PER_LIMB_PAIR, SCHOOLBOOK_COST_PER_PAIR,
    TRANSFORM_PRODUCT_MIN_BITS, WORD_PRODUCT_MAX_LEN,
};
use crate::lift::MAX_TRANSFORM_LEN;

/// The coefficients of the given `powers` in the product of `a` and `b`.
pub fn product_window(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let (a, b) = (&a[..a.len().min(powers.end)], &b[..b.len().min(powers.end)]);
    let shorter = a.len().min(b.len()).min(powers.len());
    // Long operands are converted only if their ends promise short coefficients.
    let end_bits =
        |f: &[BigInt]| f.last().map_or(0, BigInt::bits).max(f.first().map_or(0, BigInt::bits));
    if (shorter <= WORD_PRODUCT_MAX_LEN || end_bits(a) + end_bits(b) < u64::from(DOUBLE_BITS))
        && let Some(a) = small::words(a)
        && let Some(b) = small::words(b)
        && let bits = product_bits(&a, &b)
        && (shorter <= WORD_PRODUCT_MAX_LEN || bits <= DOUBLE_BITS)
    {
        return product_words(&a, &b, bits, powers);
    }
    let (left, right) = (Extent::of(a), Extent::of(b));
    if left.nonzero == 0 || right.nonzero == 0 || powers.is_empty() {
        return vec![BigInt::ZERO; powers.len()];
    }
    // Costs are in nanoseconds.
    let share = (powers.len() as f64 / a.len().max(b.len()) as f64).min(1.0);
    let pairs = share * left.nonzero as f64 * right.nonzero as f64;
    let limb_pairs = share * left.total_limbs as f64 * right.total_limbs as f64;
    let schoolbook = SCHOOLBOOK_COST_PER_PAIR * pairs + SCHOOLBOOK_COST_PER_LIMB_PAIR * limb_pairs;
    let stride = (left.limbs() + right.limbs() - 1) as f64;
    let primes = primes_needed(left.bits.min(64) + right.bits.min(64), a.len().min(b.len())) as f64;
    let kronecker = primes
        * (KRONECKER_COST_PER_PRIME
            + KRONECKER_COST_PER_LIMB * stride * (a.len() + b.len()) as f64);
    let long = left.bits.min(right.bits) >= TRANSFORM_PRODUCT_MIN_BITS;
    if long && pairs * 3.0 * KRONECKER_COST_PER_LIMB * stride < schoolbook.min(kronecker) {
        product_naive(a, b, powers)
    } else if schoolbook < kronecker {
        product_schoolbook(a, b, powers)
    } else if suits_many_primes(a.len() + b.len(), stride as usize) {
        product_multimodular(a, b, powers)
    } else {
        product_in_slabs(a, b, (left.bits, right.bits), powers)
    }
}

fn suits_many_primes(length: usize, limbs: usize) -> bool {
    MULTIMODULAR_LIMBS.contains(&limbs)
        && length * limbs >= MULTIMODULAR_MIN_TOTAL_LIMBS
        && length <= MAX_TRANSFORM_LEN
}
