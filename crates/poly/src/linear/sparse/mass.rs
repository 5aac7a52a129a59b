//! Nonnegative floating-point numbers of any precision, which neither overflow nor underflow.
//!
//! At a precision of p bits, every operation errs by a factor within 1 ± 2^−p: one *rounding*.
//! Without subtraction these factors only multiply, so a count of roundings bounds the error.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use crate::arith::word::wide;
use crate::arith::{integer, rational};
use crate::certified::Interval;

/// An approximation that is not made of single roundings may count as 2^`GUARD_BITS` of them.
pub const GUARD_BITS: u64 = 40;

/// A mantissa has this many bits more than the precision, since an operation may lose six units.
const SPARE_BITS: u64 = 4;

const SHORT_BITS: u64 = 128;

/// A nonnegative number. A result has the precision of the more precise operand.
#[derive(Clone, Debug)]
pub struct Mass(Form);

/// The number mantissa·2^exponent. The mantissa's top bit is set, unless it is a short zero.
#[derive(Clone, Debug)]
enum Form {
    Short { high: u64, low: u64, exponent: i64 },
    Long(Box<(BigInt, i64)>),
}

impl Default for Mass {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Mass {
    /// Zero, which is exact at every precision.
    pub const ZERO: Self = Self(Form::Short { high: 0, low: 0, exponent: 0 });

    /// A nonnegative integer, at a precision of `bits`.
    #[inline]
    pub fn new(value: &BigInt, bits: u64) -> Self {
        match value.to_u64() {
            Some(word) => Self::from_word(word, 0, bits),
            None => Self::rounded(value.clone(), 0, SHORT_BITS.max(bits + SPARE_BITS)),
        }
    }

    /// One, at a precision of `bits`.
    pub fn one(bits: u64) -> Self {
        Self::from_word(1, 0, bits)
    }

    /// The magnitude of a finite `value`, times 2^`scale`.
    pub(super) fn from_f64(value: f64, scale: i64, bits: u64) -> Self {
        let (mantissa, exponent, _) = num_traits::Float::integer_decode(value);
        Self::from_word(mantissa, scale + i64::from(exponent), bits)
    }

    #[inline]
    fn from_word(word: u64, exponent: i64, bits: u64) -> Self {
        match bits + SPARE_BITS {
            ..=SHORT_BITS => Self::normalized(word.into(), exponent),
            length => Self::rounded(word.into(), exponent, length),
        }
    }

    #[inline]
    fn short(mantissa: u128, exponent: i64) -> Self {
        Self(Form::Short { high: (mantissa >> 64) as u64, low: mantissa as u64, exponent })
    }

    #[inline]
    fn normalized(mantissa: u128, exponent: i64) -> Self {
        let zeros = mantissa.leading_zeros();
        mantissa
            .checked_shl(zeros)
            .map_or(Self::ZERO, |m| Self::short(m, exponent - i64::from(zeros)))
    }

    /// With a mantissa of exactly `length` bits.
    fn rounded(mantissa: BigInt, exponent: i64, length: u64) -> Self {
        if mantissa.is_zero() {
            return Self::ZERO;
        }
        let excess = mantissa.bits() as i64 - length as i64;
        let mantissa = if excess < 0 { mantissa << -excess } else { mantissa >> excess };
        match mantissa.to_u128() {
            Some(short) => Self::short(short, exponent + excess),
            None => Self(Form::Long(Box::new((mantissa, exponent + excess)))),
        }
    }

    #[inline]
    fn as_short(&self) -> Option<(u128, i64)> {
        match self.0 {
            Form::Short { high, low, exponent } => {
                Some((u128::from(high) << 64 | u128::from(low), exponent))
            }
            Form::Long(_) => None,
        }
    }

    fn parts(&self) -> (BigInt, i64) {
        match &self.0 {
            Form::Short { high, low, exponent } => ((BigInt::from(*high) << 64) + low, *exponent),
            Form::Long(parts) => (**parts).clone(),
        }
    }

    /// The leading 64 bits, and the exponent that goes with them.
    #[inline]
    fn leading(&self) -> (u64, i64) {
        match &self.0 {
            Form::Short { high, exponent, .. } => (*high, exponent + 64),
            Form::Long(parts) => {
                let dropped = parts.0.bits() - 64;
                ((&parts.0 >> dropped).to_u64().expect("64 bits"), parts.1 + dropped as i64)
            }
        }
    }

    /// Whether this is exactly zero.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Form::Short { high: 0, .. })
    }

    /// The sum.
    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other.clone() } else { self.clone() };
        }
        let (Some(a), Some(b)) = (self.as_short(), other.as_short()) else {
            return self.combine(other, |a, b| a + b);
        };
        let (large, small) = if a.1 >= b.1 { (a, b) } else { (b, a) };
        match large.0.overflowing_add(aligned(small, large.1)) {
            (sum, false) => Self::short(sum, large.1),
            (sum, true) => Self::short(sum >> 1 | 1 << 127, large.1 + 1),
        }
    }

    /// |self − other|, wrong by at most one rounding of the greater of the two.
    pub fn distance(&self, other: &Self) -> Self {
        let (large, small) = if self >= other { (self, other) } else { (other, self) };
        match (large.as_short(), small.as_short()) {
            _ if small.is_zero() => large.clone(),
            (Some(large), Some(small)) => {
                Self::normalized(large.0 - aligned(small, large.1), large.1)
            }
            _ => large.combine(small, |a, b| a - b),
        }
    }

    /// An operation on the mantissas of two nonzero numbers, at the greater exponent.
    fn combine(&self, other: &Self, operation: impl Fn(BigInt, BigInt) -> BigInt) -> Self {
        let (a, b) = (self.parts(), other.parts());
        let length = a.0.bits().max(b.0.bits());
        let exponent = (a.1 + a.0.bits() as i64).max(b.1 + b.0.bits() as i64) - length as i64;
        let align = |(mantissa, own): (BigInt, i64)| match exponent - own {
            gap @ ..0 => mantissa << -gap,
            gap => mantissa >> gap.min(length as i64),
        };
        Self::rounded(operation(align(a), align(b)), exponent, length)
    }

    /// The product.
    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        match (&self.0, &other.0) {
            _ if self.is_zero() || other.is_zero() => Self::ZERO,
            (
                &Form::Short { high, low, exponent },
                &Form::Short { high: other_high, low: other_low, exponent: other_exponent },
            ) => {
                // The top half of the product, too low by less than 3.
                let middle = (wide(high, other_low) >> 64) + (wide(low, other_high) >> 64);
                let top = wide(high, other_high) + middle;
                let shift = u8::from(top >> 127 == 0);
                Self::short(top << shift, exponent + other_exponent + 128 - i64::from(shift))
            }
            _ => self.long_product(other),
        }
    }

    fn long_product(&self, other: &Self) -> Self {
        let (a, b) = (self.parts(), other.parts());
        Self::rounded(integer::mul(&a.0, &b.0), a.1 + b.1, a.0.bits().max(b.0.bits()))
    }

    /// The quotient. Panics if `divisor` is zero.
    pub fn over(&self, divisor: &Self) -> Self {
        let (a, b) = (self.parts(), divisor.parts());
        let length = a.0.bits().max(b.0.bits());
        let shift = length + b.0.bits() - a.0.bits();
        Self::rounded(integer::div(&(a.0 << shift), &b.0), a.1 - b.1 - shift as i64, length)
    }

    /// The binary logarithm, to double precision; minus infinity for zero.
    pub fn log2(&self) -> f64 {
        let (word, exponent) = self.leading();
        (word as f64).log2() + exponent as f64
    }

    /// This number over 2^`scale`, which is at least about as great; 0 if that is too small.
    pub(super) fn to_f64(&self, scale: i64) -> f64 {
        let (word, exponent) = self.leading();
        word as f64 * 2f64.powi((exponent - scale).clamp(-1100, 900) as i32)
    }

    /// An interval that holds every number from which so many `roundings` lead to this one.
    pub fn enclosure(&self, roundings: f64, bits: u64) -> Interval {
        // (1 ± u)^∓e lies within 1 ± 2·e·u, as long as e·u is at most 1/4.
        let lost = (roundings + 1.0).log2().ceil() as u64 + 1;
        let kept = bits.checked_sub(lost).filter(|&kept| kept > 0).expect("the error is small");
        let (mantissa, exponent) = self.parts();
        let error = (&mantissa >> kept) + u8::from(!self.is_zero());
        let end = |mantissa: BigInt| match mantissa.trailing_zeros() {
            None => BigRational::zero(),
            Some(_) if exponent >= 0 => BigRational::from_integer(mantissa << exponent),
            Some(_) => rational::smooth_ratio(mantissa, BigInt::one() << -exponent, &2.into()),
        };
        Interval::between(end(&mantissa - &error), end(mantissa + error))
    }
}

/// A short mantissa at an `exponent` that is no less than its own.
#[inline]
fn aligned((mantissa, own): (u128, i64), exponent: i64) -> u128 {
    if exponent - own < 128 { mantissa >> (exponent - own) } else { 0 }
}

impl Ord for Mass {
    fn cmp(&self, other: &Self) -> Ordering {
        let key =
            |mass: &Self| (!mass.is_zero()).then(|| mass.leading()).map(|(word, e)| (e, word));
        key(self).cmp(&key(other)).then_with(|| match (self.as_short(), other.as_short()) {
            (Some(a), Some(b)) => a.0.cmp(&b.0),
            _ => {
                let (a, b) = (self.parts().0, other.parts().0);
                (&a << b.bits()).cmp(&(&b << a.bits()))
            }
        })
    }
}

impl PartialOrd for Mass {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Mass {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Mass {}

#[cfg(test)]
mod tests {
    use num_traits::Signed;

    use super::*;
    use crate::testing::check;

    fn value(mass: &Mass) -> BigRational {
        let (mantissa, exponent) = mass.parts();
        rational::pow(&BigInt::from(2).into(), exponent) * mantissa
    }

    #[test]
    fn every_operation_is_one_rounding() {
        check(600, |random| {
            let bits = random.pick(&[64, 124, 125, 300]);
            let [a, b] = [(); 2].map(|()| {
                let length = random.pick(&[3, 64, 128, 129, 500]);
                Mass::new(&random.integer(length).abs(), bits)
            });
            let (x, y) = (value(&a), value(&b));
            let is_near = |found: Mass, exact: BigRational, size: &BigRational| {
                (value(&found) - exact).abs() * (BigInt::one() << bits) <= *size
            };
            assert_eq!(a.cmp(&b), x.cmp(&y));
            assert!(is_near(a.plus(&b), &x + &y, &(&x + &y)));
            assert!(is_near(a.times(&b), &x * &y, &(&x * &y)));
            assert!(is_near(a.distance(&b), (&x - &y).abs(), (&x).max(&y)));
            assert!(b.is_zero() || is_near(a.over(&b), &x / &y, &(&x / &y)));
            assert!(a.times(&b).enclosure(1.0, bits).contains(x * y));
        });
    }
}
