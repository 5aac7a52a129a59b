//! A 2 × 2 matrix of long integers times pairs, with each number transformed once.

use num_bigint::BigInt;

use super::{assign_twos_complement, mul, transform_limbs};
use crate::arith::transform::garner::{self, Digits, primes_needed};
use crate::arith::transform::{Buffer, Shape};
use crate::base::tuning::SHARED_MATRIX_MIN_BITS;

type Pair = [BigInt; 2];

fn limbs(pairs: &[Pair]) -> usize {
    pairs.iter().flatten().map(|value| value.iter_u64_digits().len()).max().unwrap_or(0)
}

/// The `matrix`, given by rows, times each column.
pub fn times_columns(matrix: &[Pair; 2], columns: &[Pair]) -> Vec<Pair> {
    let is_long = |pairs: &[Pair]| 64 * limbs(pairs) as u64 >= SHARED_MATRIX_MIN_BITS;
    let plain = |[x, y]: &Pair| matrix.each_ref().map(|[u, v]| mul(u, x) + mul(v, y));
    let mut products = Vec::with_capacity(columns.len());
    // Columns of like lengths share a size of transform.
    let alike = |a: &Pair, b: &Pair| {
        let [a, b] = [a, b].map(|column| limbs(std::slice::from_ref(column)));
        2 * a.max(b) <= 3 * a.min(b)
    };
    for group in columns.chunk_by(alike) {
        match is_long(matrix) && is_long(group) {
            true => products.extend(by_transforms(matrix, group)),
            false => products.extend(group.iter().map(plain)),
        }
    }
    products
}

fn by_transforms(matrix: &[Pair; 2], columns: &[Pair]) -> Vec<Pair> {
    let lengths = (limbs(matrix), limbs(columns));
    let length = lengths.0 + lengths.1 - 1;
    let primes = primes_needed(128, 2 * lengths.0.min(lengths.1));
    let mut digits: Vec<_> =
        columns.iter().map(|_| [(); 2].map(|()| Digits::new(0..length, primes))).collect();
    for prime in 0..primes {
        let transform = garner::transform(prime, Shape::truncated(length));
        let spectrum = |value: &BigInt| {
            let mut spectrum = Buffer::default();
            transform_limbs(value, &transform, &mut spectrum);
            spectrum
        };
        let spectra = |pair: &Pair| pair.each_ref().map(spectrum);
        let rows = matrix.each_ref().map(spectra);
        for ([x, y], digits) in columns.iter().map(spectra).zip(&mut digits) {
            for ([u, v], digits) in rows.iter().zip(digits) {
                digits.push(&transform, &mut transform.sum_of_products([u, &x, v, &y]));
            }
        }
    }
    let number = |digits: Digits| {
        let mut value = BigInt::ZERO;
        digits.carry(length, |_, limbs| assign_twos_complement(&mut value, limbs));
        value
    };
    digits.into_iter().map(|pair| pair.map(number)).collect()
}
