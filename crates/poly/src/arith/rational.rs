//! Arithmetic on reduced rationals.
//!
//! `BigRational`'s own operators use a slow gcd, and its comparisons and hash recurse once per
//! term of a continued fraction, which overflows the stack on long fractions. Use these instead.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::arith::integer::{self, ExactDivisor, div, gcd};

/// `numerator / denominator` in lowest terms. Panics if the denominator is zero.
pub fn ratio(numerator: BigInt, denominator: BigInt) -> BigRational {
    assert!(!denominator.is_zero(), "a fraction with denominator zero");
    if denominator.is_one() {
        return BigRational::new_raw(numerator, denominator);
    }
    let common = gcd(&numerator, &denominator);
    if common.is_one() {
        return coprime(numerator, denominator);
    }
    coprime(div(&numerator, &common), div(&denominator, &common))
}

fn coprime(numerator: BigInt, denominator: BigInt) -> BigRational {
    if denominator.is_negative() {
        BigRational::new_raw(-numerator, -denominator)
    } else {
        BigRational::new_raw(numerator, denominator)
    }
}

/// As [`ratio`], without a long gcd, when every prime of the denominator divides `base`.
pub fn smooth_ratio(numerator: BigInt, denominator: BigInt, base: &BigInt) -> BigRational {
    smooth_ratio_and_factor(numerator, denominator, base).0
}

/// The same, and the positive factor that cancelled.
pub(crate) fn smooth_ratio_and_factor(
    mut numerator: BigInt,
    mut denominator: BigInt,
    base: &BigInt,
) -> (BigRational, BigInt) {
    let Some(twos) = numerator.trailing_zeros() else {
        return (BigRational::zero(), denominator.abs());
    };
    let twos = twos.min(denominator.trailing_zeros().unwrap_or(0));
    numerator >>= twos;
    denominator >>= twos;
    let (base, mut cancelled) = (base.abs() >> base.trailing_zeros().unwrap_or(0), BigInt::one());
    // A power of the base that fills a word costs no more than the base, and mostly suffices.
    let mut probe = match u64::try_from(&base) {
        Ok(word @ 2..) => word.pow((64 / (word.ilog2() + 1)).max(1)).into(),
        _ => base.clone(),
    };
    loop {
        let common = gcd(&gcd(&numerator, &probe), &denominator);
        if common.is_one() {
            break;
        }
        let (divisor, scratch) = (ExactDivisor::new(&common), &mut Vec::new());
        [numerator, denominator] = [numerator, denominator]
            .map(|part| divisor.divide(&part, scratch).expect("it divides"));
        cancelled *= &common;
        // Only a prime that has used up its power in the probe can divide both again.
        if integer::div_exact(&probe, &(&common * &base)).is_some() {
            break;
        }
        probe = integer::mul(&common, &common) * &base;
    }
    (coprime(numerator, denominator), cancelled << twos)
}

/// The sum `a + b`.
pub fn add(a: &BigRational, b: &BigRational) -> BigRational {
    if a.denom() == b.denom() {
        return ratio(a.numer() + b.numer(), a.denom().clone());
    }
    let shared = gcd(a.denom(), b.denom());
    let (only_a, only_b) = (div(a.denom(), &shared), div(b.denom(), &shared));
    let sum = integer::mul(a.numer(), &only_b) + integer::mul(b.numer(), &only_a);
    let common = gcd(&sum, &shared);
    coprime(div(&sum, &common), integer::mul(&only_a, &div(b.denom(), &common)))
}

/// The difference `a − b`.
pub fn sub(a: &BigRational, b: &BigRational) -> BigRational {
    add(a, &-b)
}

/// The product `a·b`.
pub fn mul(a: &BigRational, b: &BigRational) -> BigRational {
    let (left, right) = (gcd(a.numer(), b.denom()), gcd(b.numer(), a.denom()));
    coprime(
        integer::mul(&div(a.numer(), &left), &div(b.numer(), &right)),
        integer::mul(&div(a.denom(), &right), &div(b.denom(), &left)),
    )
}

/// The quotient `a / b`. Panics if `b` is zero.
pub fn quotient(a: &BigRational, b: &BigRational) -> BigRational {
    mul(a, &b.recip())
}

/// `base` to a power that the caller has checked to fit. Panics on a negative power of zero.
pub fn pow(base: &BigRational, exponent: i64) -> BigRational {
    let raise = |part| integer::pow(part, exponent.unsigned_abs());
    let power = BigRational::new_raw(raise(base.numer()), raise(base.denom()));
    if exponent < 0 { power.recip() } else { power }
}

/// Whether two reduced rationals are equal.
pub fn eq(a: &BigRational, b: &BigRational) -> bool {
    a.numer() == b.numer() && a.denom() == b.denom()
}

/// The order of two rationals with positive denominators.
pub fn cmp(a: &BigRational, b: &BigRational) -> Ordering {
    integer::mul(a.numer(), b.denom()).cmp(&integer::mul(b.numer(), a.denom()))
}

/// The bits of numerator and denominator together, as a measure of cost.
pub fn size(value: &BigRational) -> f64 {
    integer::log2(value.numer()).max(0.0) + integer::log2(value.denom())
}

/// The least common denominator, and the numerators over it.
pub fn over_common_denominator(values: &[BigRational]) -> (Vec<BigInt>, BigInt) {
    let common = values.iter().fold(BigInt::one(), |all, v| integer::lcm(&all, v.denom()));
    let scaled = values.iter().map(|v| integer::mul(v.numer(), &div(&common, v.denom())));
    (scaled.collect(), common)
}

/// `"-3/7"` or `"12"`.
pub fn to_text(value: &BigRational) -> String {
    let numerator = integer::to_decimal(value.numer());
    if value.is_integer() {
        numerator
    } else {
        numerator + "/" + &integer::to_decimal(value.denom())
    }
}

/// Reads what [`to_text`] writes, reduced or not.
pub fn from_text(text: &str) -> Option<BigRational> {
    let magnitude = text.strip_prefix('-').unwrap_or(text);
    let (numerator, denominator) = magnitude.split_once('/').unwrap_or((magnitude, "1"));
    let denominator = integer::from_digits(denominator).filter(|d| !d.is_zero())?;
    let value = ratio(integer::from_digits(numerator)?, denominator);
    Some(if text.starts_with('-') { -value } else { value })
}

/// A reduced rational whose `Eq` and `Hash` are safe to derive through.
#[derive(Clone, Debug)]
pub struct Reduced(pub BigRational);

impl PartialEq for Reduced {
    fn eq(&self, other: &Self) -> bool {
        eq(&self.0, &other.0)
    }
}

impl Eq for Reduced {}

impl std::hash::Hash for Reduced {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.0.numer(), self.0.denom()).hash(state);
    }
}
