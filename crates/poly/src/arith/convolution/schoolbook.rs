//! Products pair by pair.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::extent::Extent;
use crate::arith::integer::{self, assign_twos_complement};
use crate::arith::word::wide;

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
    let mut product = vec![BigInt::ZERO; powers.len()];
    for (power, value) in powers.zip(&mut product) {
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
        assign_twos_complement(value, &mut positive[..used]);
        positive[..used].fill(0);
    }
    product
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
