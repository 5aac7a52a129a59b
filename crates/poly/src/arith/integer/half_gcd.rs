//! Euclid's algorithm on long integers, by recursion on their leading bits (Schönhage, 1971).
//!
//! A matrix found from leading bits may be off by a step or two for the whole numbers. It is still
//! unimodular, so the gcd is kept, and the plain step after it makes progress in any case.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{div_rem, modulo, mul};

/// A remainder, then its cofactors on as many of the two inputs as are tracked.
type Row = Vec<BigInt>;

/// Leading bits kept beyond twice those to be removed.
const MARGIN: u64 = 8;

/// Takes Euclid's steps until the second, smaller remainder has at most `bits` bits.
fn reduce([mut a, mut b]: [Row; 2], bits: u64) -> [Row; 2] {
    loop {
        if a[0] < b[0] {
            std::mem::swap(&mut a, &mut b);
        }
        if b[0].bits() <= bits {
            return [a, b];
        }
        let quotient = div_rem(&a[0], &b[0]).0;
        let next = a.iter().zip(&b).map(|(x, y)| x - mul(&quotient, y)).collect();
        (a, b) = (b, next);
        let length = a[0].bits();
        let step = length.saturating_sub(bits + MARGIN).min((length / 4).max(55));
        let cut = length.saturating_sub(2 * (step + MARGIN));
        if b[0].bits() + step > length + MARGIN {
            let matrix = leading_matrix(&a[0] >> cut, &b[0] >> cut, length - cut - step);
            [a, b] = matrix.map(|[u, v]| {
                let row: Row = a.iter().zip(&b).map(|(x, y)| mul(&u, x) + mul(&v, y)).collect();
                if row[0].is_negative() {
                    row.into_iter().map(|entry| -entry).collect()
                } else {
                    row
                }
            });
        }
    }
}

/// The matrix of the steps that take `b` ≤ `a` down to `bits` bits.
fn leading_matrix(a: BigInt, b: BigInt, bits: u64) -> [[BigInt; 2]; 2] {
    if let (Some(a), Some(b)) = (a.to_i128(), b.to_i128()) {
        let (mut a, mut b) = ([a, 1, 0], [b, 0, 1]);
        while b[0] >> bits != 0 {
            let quotient = a[0] / b[0];
            (a, b) = (b, [0, 1, 2].map(|k| a[k] - quotient * b[k]));
        }
        return [a, b].map(|row| [row[1].into(), row[2].into()]);
    }
    let rows = [vec![a, BigInt::one(), BigInt::ZERO], vec![b, BigInt::ZERO, BigInt::one()]];
    reduce(rows, bits).map(|mut row| [row.swap_remove(1), row.swap_remove(1)])
}

/// Two non-negative numbers with the gcd of the given ones, the second of at most `bits` bits.
pub fn shrink(a: BigInt, b: BigInt, bits: u64) -> (BigInt, BigInt) {
    reduce([vec![a], vec![b]], bits).map(|mut row| row.remove(0)).into()
}

/// Rows `[r, t]` with r ≡ t·`value`, the second r of at most `bits` bits.
fn multiples(value: &BigInt, modulus: &BigInt, bits: u64) -> [Row; 2] {
    reduce([vec![modulus.clone(), BigInt::ZERO], vec![modulo(value, modulus), BigInt::one()]], bits)
}

/// The inverse in `0..modulus`, if `value` is coprime to the positive modulus.
pub fn inverse_mod(value: &BigInt, modulus: &BigInt) -> Option<BigInt> {
    let [gcd, _] = multiples(value, modulus, 0);
    gcd[0].is_one().then(|| modulo(&gcd[1], modulus))
}

/// A fraction congruent to `value`, its denominator positive. If there is one whose parts are both
/// well below the modulus's square root, this is it (Wang, 1981).
pub fn reconstruct(value: &BigInt, modulus: &BigInt) -> (BigInt, BigInt) {
    let [_, row] = multiples(value, modulus, modulus.bits() / 2);
    let sign = if row[1].is_zero() { BigInt::one() } else { row[1].signum() };
    (&row[0] * &sign, &row[1] * sign)
}
