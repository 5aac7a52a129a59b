//! Products as one long convolution of limbs.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::Signed;

use super::extent::Extent;
use crate::arith::integer::assign_twos_complement;
use crate::arith::transform::garner::{Limbs, convolve, primes_needed};
use crate::base::tuning::{KRONECKER_SLAB_LEN, PARALLEL_MIN_WORK};

/// Kronecker substitution on limbs: limb j of coefficient i goes, with the coefficient's sign, to
/// place i·stride + j of one long convolution.
pub fn product_kronecker(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    product_in_slabs(a, b, (Extent::of(a).bits, Extent::of(b).bits), powers)
}

/// The same, given the `bits` of the longest coefficient of each.
pub fn product_in_slabs(
    a: &[BigInt],
    b: &[BigInt],
    bits: (u64, u64),
    powers: Range<usize>,
) -> Vec<BigInt> {
    let (a, b, bits) = if bits.0 <= bits.1 { (a, b, bits) } else { (b, a, (bits.1, bits.0)) };
    slab_product(a, b, bits, 0..bits.1.div_ceil(64) as usize, powers)
}

/// The product of `a` with the given `limbs` of the coefficients of `b`. Where those are much
/// longer than the coefficients of `a`, halving them costs nothing and keeps the transforms small.
fn slab_product(
    a: &[BigInt],
    b: &[BigInt],
    bits: (u64, u64),
    limbs: Range<usize>,
    powers: Range<usize>,
) -> Vec<BigInt> {
    let a_limbs = bits.0.div_ceil(64) as usize;
    if limbs.len() >= 8 * a_limbs && limbs.len() * (a.len() + b.len()) > KRONECKER_SLAB_LEN {
        let middle = limbs.start + limbs.len() / 2;
        let parallel = (limbs.len() * (a.len() + b.len())) as f64 > PARALLEL_MIN_WORK;
        let low = || slab_product(a, b, bits, limbs.start..middle, powers.clone());
        let high = || slab_product(a, b, bits, middle..limbs.end, powers.clone());
        let (mut low, high) = if parallel { rayon::join(low, high) } else { (low(), high()) };
        for (low, high) in low.iter_mut().zip(high) {
            *low += high << (64 * (middle - limbs.start));
        }
        return low;
    }
    // Growing terms begin with many that do not reach this slab.
    let skipped = b.iter().position(|c| c.iter_u64_digits().len() > limbs.start).unwrap_or(b.len());
    let (start, end) = (powers.start.saturating_sub(skipped), powers.end.saturating_sub(skipped));
    let (a, b) = (&a[..a.len().min(end)], &b[skipped..b.len().min(skipped + end)]);
    let mut product = vec![BigInt::ZERO; powers.len()];
    let reached = &mut product[powers.len() - (end - start)..];
    let end = end.min((a.len() + b.len()).saturating_sub(1));
    if start < end && !a.is_empty() && !b.is_empty() {
        let stride = a_limbs + limbs.len() - 1;
        let terms = a.len().min(b.len()) * a_limbs.min(limbs.len());
        let primes = primes_needed(bits.0.min(64) + bits.1.min(64), terms);
        let digits = {
            let squaring = std::ptr::eq(a, b) && limbs == (0..a_limbs);
            let (left, right) =
                (spread(a, 0..a_limbs, stride), (!squaring).then(|| spread(b, limbs, stride)));
            let right = right.as_ref().map(|right| Limbs(&right.0, &right.1));
            convolve(Limbs(&left.0, &left.1), right, start * stride..end * stride, primes)
        };
        digits.carry(stride, |place, limbs| assign_twos_complement(&mut reached[place], limbs));
    }
    product
}

/// Lays out the given `limbs` of each value `stride` apart, with their signs.
fn spread(values: &[BigInt], limbs: Range<usize>, stride: usize) -> (Vec<u64>, Vec<i8>) {
    let length = (values.len() - 1) * stride + limbs.len();
    let (mut words, mut signs) = (vec![0; length], vec![1; length.next_multiple_of(4)]);
    for ((value, words), signs) in
        values.iter().zip(words.chunks_mut(stride)).zip(signs.chunks_mut(stride))
    {
        let sign = if value.is_negative() { -1 } else { 1 };
        let source = value.iter_u64_digits().skip(limbs.start).take(limbs.len());
        for ((word, slot), limb) in words.iter_mut().zip(signs).zip(source) {
            (*word, *slot) = (limb, sign);
        }
    }
    (words, signs)
}
