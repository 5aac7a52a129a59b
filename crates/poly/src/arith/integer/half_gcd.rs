//! Euclid's algorithm on long integers, by recursion on their leading bits (Schönhage, 1971).
//!
//! A matrix found from leading bits may be off by a step or two for the whole numbers. It is still
//! unimodular, so the gcd is kept, and where it gains nothing a plain step follows.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::linear::times_columns;
use super::{div_rem, modulo, mul};
use crate::arith::accumulator::Accumulator;
use crate::arith::small;
use crate::base::tuning::HALF_GCD_RECURSION_MIN_BITS;

/// Two remainders, and then their cofactors on as many of the inputs as are tracked.
type Columns = Vec<[BigInt; 2]>;

/// Leading bits kept beyond twice those to be removed.
const MARGIN: u64 = 4;

/// The most bits that one matrix of words removes.
const WORD_STEP: u64 = 56;

/// Makes the remainders a ≥ b ≥ 0.
fn arrange(columns: &mut Columns) {
    for side in 0..2 {
        if columns[0][side].is_negative() {
            columns.iter_mut().for_each(|pair| pair[side] = -std::mem::take(&mut pair[side]));
        }
    }
    if columns[0][0] < columns[0][1] {
        columns.iter_mut().for_each(|pair| pair.swap(0, 1));
    }
}

/// Takes Euclid's steps until the second, smaller remainder has at most `bits` bits.
fn reduce(mut columns: Columns, bits: u64) -> Columns {
    arrange(&mut columns);
    let most = match columns[0][0].bits() {
        ..HALF_GCD_RECURSION_MIN_BITS => WORD_STEP,
        length => length / 4 + WORD_STEP,
    };
    let (mut before, mut sum) = (u64::MAX, Accumulator::default());
    while columns[0][1].bits() > bits {
        let [a, b] = &columns[0];
        let length = a.bits();
        // Near the end only plain steps are sure to stop in the right place.
        let step = length.saturating_sub(bits + MARGIN).min(most).min(length / 2);
        if length >= std::mem::replace(&mut before, length) || b.bits() + step <= length + MARGIN {
            let quotient = div_rem(a, b).0;
            for pair in &mut columns {
                pair.swap(0, 1);
                let multiple = mul(&quotient, &pair[0]);
                pair[1] -= multiple;
            }
            continue;
        }
        if step <= WORD_STEP {
            let matrix = word_matrix(a, b, step as u32).map(|row| row.map(small::integer));
            for pair in &mut columns {
                *pair = matrix.each_ref().map(|row| {
                    sum.add_products(row.iter().zip(&*pair));
                    sum.take()
                });
            }
        } else {
            columns = after_leading_steps(columns, step);
        }
        arrange(&mut columns);
    }
    columns
}

/// Removes about `step` bits by the steps that the leading bits take.
fn after_leading_steps(mut columns: Columns, step: u64) -> Columns {
    let length = columns[0][0].bits();
    let cut = length.saturating_sub(2 * (step + MARGIN));
    let tops = columns[0].each_ref().map(|value| value >> cut);
    columns[0].iter_mut().zip(&tops).for_each(|(value, top)| *value -= top << cut);
    let identity = [[BigInt::one(), BigInt::ZERO], [BigInt::ZERO, BigInt::one()]];
    let reduced = reduce([tops].into_iter().chain(identity).collect(), length - cut - step);
    let [tops, [a, c], [b, d]] = reduced.try_into().expect("three columns");
    let mut columns = times_columns(&[[a, b], [c, d]], &columns);
    columns[0].iter_mut().zip(tops).for_each(|(value, top)| *value += top << cut);
    columns
}

/// A matrix of steps that removes about `step` bits from a ≥ b, in two rounds on single words.
fn word_matrix(a: &BigInt, b: &BigInt, step: u32) -> [[i64; 2]; 2] {
    let cut = a.bits().saturating_sub(126);
    let mut pair = [a, b].map(|value| leading(value, cut) as i128);
    let floor = (a.bits() - cut) as u32 - step;
    let mut matrix = [[1, 0], [0, 1]];
    for _ in 0..2 {
        let length = 128 - pair[0].leading_zeros();
        if pair[1] < 0 || pair[1] > pair[0] {
            break;
        }
        let cut = length.saturating_sub(63);
        let floor = floor.max(length.saturating_sub(30)).saturating_sub(cut);
        let [mut a, mut b] = [[(pair[0] >> cut) as i64, 1, 0], [(pair[1] >> cut) as i64, 0, 1]];
        while floor < 63 && b[0] >> floor != 0 {
            let quotient = (a[0] as u64 / b[0] as u64) as i64;
            (a, b) = (b, [0, 1, 2].map(|k| a[k] - quotient * b[k]));
        }
        // The sums are short, though their terms wrap.
        let combine = |u: i64, v: i64| {
            pair[0].wrapping_mul(u.into()).wrapping_add(pair[1].wrapping_mul(v.into()))
        };
        pair = [a, b].map(|[_, u, v]| combine(u, v));
        matrix = [a, b].map(|[_, u, v]| [0, 1].map(|k| u * matrix[0][k] + v * matrix[1][k]));
    }
    matrix
}

/// `value`/2^`cut`, which fits.
fn leading(value: &BigInt, cut: u64) -> u128 {
    let (mut limbs, shift) = (value.iter_u64_digits().skip((cut / 64) as usize), cut % 64);
    let [low, middle, high] = [(); 3].map(|()| u128::from(limbs.next().unwrap_or(0)));
    low >> shift | (high << 64 | middle) << (64 - shift)
}

/// Two non-negative numbers with the gcd of the given ones, the second of at most `bits` bits.
pub fn shrink(a: BigInt, b: BigInt, bits: u64) -> (BigInt, BigInt) {
    reduce(vec![[a, b]], bits).remove(0).into()
}

/// Two remainders r, the second of at most `bits` bits, and the t with r ≡ t·`value`.
fn multiples(value: &BigInt, modulus: &BigInt, bits: u64) -> [[BigInt; 2]; 2] {
    let columns = vec![[modulus.clone(), modulo(value, modulus)], [BigInt::ZERO, BigInt::one()]];
    reduce(columns, bits).try_into().expect("two columns")
}

/// The inverse in `0..modulus`, if `value` is coprime to the positive modulus.
pub fn inverse_mod(value: &BigInt, modulus: &BigInt) -> Option<BigInt> {
    if value.is_one() {
        return Some(modulo(value, modulus));
    }
    let [[gcd, _], [inverse, _]] = multiples(value, modulus, 0);
    gcd.is_one().then(|| modulo(&inverse, modulus))
}

/// A fraction congruent to `value`, its denominator positive. If there is one whose parts are both
/// well below the modulus's square root, this is it (Wang, 1981).
pub fn reconstruct(value: &BigInt, modulus: &BigInt) -> (BigInt, BigInt) {
    let [[_, numerator], [_, denominator]] = multiples(value, modulus, modulus.bits() / 2);
    let sign = if denominator.is_zero() { BigInt::one() } else { denominator.signum() };
    (numerator * &sign, denominator * sign)
}
