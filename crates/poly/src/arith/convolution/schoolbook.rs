//! Products pair by pair.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::Zero;

use crate::arith::accumulator::Accumulator;
use crate::arith::integer;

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

/// The same pairs, summed on bare limbs with no allocation.
pub fn product_schoolbook(a: &[BigInt], b: &[BigInt], powers: Range<usize>) -> Vec<BigInt> {
    let count = |values: &[BigInt]| values.iter().filter(|value| !value.is_zero()).count();
    let (sparse, other) = if count(a) <= count(b) { (nonzero(a), b) } else { (nonzero(b), a) };
    let (mut product, mut sum) = (vec![BigInt::ZERO; powers.len()], Accumulator::default());
    // A square has each pair twice, and a doubled copy is cheaper than long products.
    let is_square = std::ptr::eq(a, b) && a.last().is_some_and(|top| top.bits() > 256);
    for (power, value) in powers.zip(&mut product) {
        let first = sparse.partition_point(|&(i, _)| i + other.len() <= power);
        let last = if is_square { power / 2 } else { power };
        let reaching = sparse[first..].iter().take_while(|&&(i, _)| i <= last);
        let times = |i: usize| 1 + i64::from(is_square && 2 * i < power);
        sum.add_weighted(reaching.map(|&(i, factor)| (times(i), factor, &other[power - i])));
        sum.take_into(value, 0);
    }
    product
}
