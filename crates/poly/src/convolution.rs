//! Products of lists of integers: the choice of algorithm, and each of them.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::integer::{self, from_twos_complement};
use crate::transform::garner::{Limbs, convolve, primes_needed};
use crate::tuning::{
    KRONECKER_COST_PER_LIMB, KRONECKER_SLAB_LEN, SCHOOLBOOK_COST_PER_PAIR,
    TRANSFORM_PRODUCT_MIN_BITS,
};
use crate::word::wide;

/// How large an operand is.
struct Extent {
    nonzero: usize,
    total_limbs: usize,
    bits: u64,
}

impl Extent {
    fn of(values: &[BigInt]) -> Self {
        let mut extent = Self { nonzero: 0, total_limbs: 0, bits: 0 };
        for bits in values.iter().map(BigInt::bits).filter(|&bits| bits > 0) {
            extent.nonzero += 1;
            extent.total_limbs += bits.div_ceil(64) as usize;
            extent.bits = extent.bits.max(bits);
        }
        extent
    }

    fn limbs(&self) -> usize {
        self.bits.div_ceil(64) as usize
    }
}

/// The coefficients of the given `powers` in the product of `a` and `b`.
pub fn product_window(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let (a, b) = (&a[..a.len().min(powers.end)], &b[..b.len().min(powers.end)]);
    let (left, right) = (Extent::of(a), Extent::of(b));
    if left.nonzero == 0 || right.nonzero == 0 || powers.is_empty() {
        return vec![BigInt::ZERO; powers.len()];
    }
    // Costs are in nanoseconds.
    let share = (powers.len() as f64 / a.len().max(b.len()) as f64).min(1.0);
    let pairs = share * left.nonzero as f64 * right.nonzero as f64;
    let limb_pairs = share * left.total_limbs as f64 * right.total_limbs as f64;
    let schoolbook = SCHOOLBOOK_COST_PER_PAIR * pairs + 0.6 * limb_pairs;
    let stride = (left.limbs() + right.limbs() - 1) as f64;
    let primes = primes_needed(left.bits.min(64) + right.bits.min(64), a.len().min(b.len())) as f64;
    let kronecker =
        primes * (500.0 + KRONECKER_COST_PER_LIMB * stride * (a.len() + b.len()) as f64);
    let long = left.bits.min(right.bits) >= TRANSFORM_PRODUCT_MIN_BITS;
    if long && pairs * 3.0 * KRONECKER_COST_PER_LIMB * stride < schoolbook.min(kronecker) {
        product_naive(a, b, powers)
    } else if schoolbook < kronecker {
        product_schoolbook(a, b, powers)
    } else {
        product_kronecker(a, b, powers)
    }
}

fn nonzero(values: &[BigInt]) -> Vec<(usize, &BigInt)> {
    values.iter().enumerate().filter(|(_, value)| !value.is_zero()).collect()
}

/// One integer product for each pair of nonzero coefficients.
pub fn product_naive(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let (mut product, b) = (vec![BigInt::ZERO; powers.len()], nonzero(b));
    for (i, x) in nonzero(a) {
        for &(j, y) in b.iter().filter(|(j, _)| powers.contains(&(i + j))) {
            product[i + j - powers.start] += integer::mul(x, y);
        }
    }
    product
}

/// The limbs of all the values in one list, and for each value its range there and its sign.
fn flatten(values: &[BigInt]) -> (Vec<u64>, Vec<(Range<usize>, bool)>) {
    let mut limbs = Vec::with_capacity(values.iter().map(|v| v.iter_u64_digits().len()).sum());
    let place = |value: &BigInt| {
        let start = limbs.len();
        limbs.extend(value.iter_u64_digits());
        (start..limbs.len(), value.is_negative())
    };
    let places = values.iter().map(place).collect();
    (limbs, places)
}

/// The same pairs, summed on bare limbs with no allocation.
pub fn product_schoolbook(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let (left, right) = (Extent::of(a), Extent::of(b));
    let (a, b) = if left.nonzero <= right.nonzero { (a, b) } else { (b, a) };
    let ((a_limbs, a_places), (b_limbs, b_places)) = (flatten(a), flatten(b));
    let support: Vec<usize> = (0..a.len()).filter(|&i| !a_places[i].0.is_empty()).collect();
    // The positive and the negative products are summed apart.
    let mut sums = [(); 2].map(|()| vec![0u64; left.limbs() + right.limbs() + 2]);
    let coefficient = |power: usize| {
        let first = support.partition_point(|&i| i + b.len() <= power);
        let mut used = 0;
        for &i in support[first..].iter().take_while(|&&i| i <= power) {
            let (x, y) = (&a_places[i], &b_places[power - i]);
            let sum = &mut sums[usize::from(x.1 != y.1)];
            let (x, y) = (&a_limbs[x.0.clone()], &b_limbs[y.0.clone()]);
            used = used.max(x.len() + y.len() + 2);
            if x.len() <= y.len() { add_product(sum, x, y) } else { add_product(sum, y, x) }
        }
        let [positive, negative] = &mut sums;
        let mut borrow = false;
        for (limb, minus) in positive[..used].iter_mut().zip(negative) {
            let difference =
                i128::from(*limb) - i128::from(std::mem::take(minus)) - i128::from(borrow);
            (*limb, borrow) = (difference as u64, difference < 0);
        }
        let value = from_twos_complement(&mut positive[..used]);
        positive[..used].fill(0);
        value
    };
    powers.map(coefficient).collect()
}

#[inline(always)]
fn add_product(sum: &mut [u64], short: &[u64], long: &[u64]) {
    for (place, &factor) in short.iter().enumerate() {
        let (body, top) = sum[place..].split_at_mut(long.len());
        let mut carry = 0;
        for (limb, &other) in body.iter_mut().zip(long) {
            let total = wide(factor, other) + u128::from(*limb) + u128::from(carry);
            (*limb, carry) = (total as u64, (total >> 64) as u64);
        }
        for limb in top {
            let overflowed;
            (*limb, overflowed) = limb.overflowing_add(carry);
            if !overflowed {
                break;
            }
            carry = 1;
        }
    }
}

/// Kronecker substitution on limbs: limb j of coefficient i goes, with the coefficient's sign, to
/// place i·stride + j of one long convolution.
pub fn product_kronecker(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let (left, right) = (Extent::of(a).bits, Extent::of(b).bits);
    let (a, b, bits) = if left <= right { (a, b, (left, right)) } else { (b, a, (right, left)) };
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
        let mut low = slab_product(a, b, bits, limbs.start..middle, powers.clone());
        for (low, high) in low.iter_mut().zip(slab_product(a, b, bits, middle..limbs.end, powers)) {
            *low += high << (64 * (middle - limbs.start));
        }
        return low;
    }
    // Growing terms begin with many that do not reach this slab.
    let skipped = b.iter().position(|c| c.iter_u64_digits().len() > limbs.start).unwrap_or(b.len());
    let (start, end) = (powers.start.saturating_sub(skipped), powers.end.saturating_sub(skipped));
    let (a, b) = (&a[..a.len().min(end)], &b[skipped..b.len().min(skipped + end)]);
    let mut product = Vec::with_capacity(powers.len());
    product.resize(powers.len() - (end - start), BigInt::ZERO);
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
        digits.carry(stride, |limbs| product.push(from_twos_complement(limbs)));
    }
    product.resize(powers.len(), BigInt::ZERO);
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
