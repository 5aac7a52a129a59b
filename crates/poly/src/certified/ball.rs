//! Floating-point balls with unbounded exponents.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::float::{Float, scaled};
use crate::arith::integer;

/// The reals within `radius`·2^`exponent` of `middle`·2^`exponent`.
#[derive(Clone, Debug, Default)]
pub struct Ball {
    middle: BigInt,
    radius: BigInt,
    exponent: BigInt,
    /// Every value is below 2^`ceiling` in magnitude.
    ceiling: BigInt,
}

/// The term `factor`·a·b of a sum, for a factor of magnitude at most 4.
pub type Product<'a> = (i8, &'a Ball, &'a Ball);

impl Ball {
    fn new(middle: BigInt, radius: BigInt, exponent: BigInt) -> Self {
        let ceiling = &exponent + (middle.bits().max(radius.bits()) + 1);
        Self { middle, radius, exponent, ceiling }
    }

    /// The quotient of two integers, to `precision` bits.
    pub fn quotient(numerator: &BigInt, denominator: &BigInt, precision: u64) -> Self {
        let places = BigInt::from(precision + denominator.bits()) - numerator.bits();
        let middle = integer::div(&scaled(numerator, &places), denominator);
        Self::new(middle, if numerator.is_zero() { 0 } else { 2 }.into(), -places)
    }

    /// Whether this is exactly zero.
    pub fn is_zero(&self) -> bool {
        self.middle.is_zero() && self.radius.is_zero()
    }

    /// An e such that every value is below 2^e in magnitude; none for an exact zero.
    pub fn ceiling(&self) -> Option<&BigInt> {
        (!self.is_zero()).then_some(&self.ceiling)
    }

    /// Whether every value is negative.
    pub fn is_negative(&self) -> bool {
        (&self.middle + &self.radius).is_negative()
    }

    /// The least and the greatest magnitude, unless the ball holds zero.
    pub fn magnitudes(&self) -> Option<[Float; 2]> {
        let ends = [self.middle.abs() - &self.radius, self.middle.abs() + &self.radius];
        let float = |mantissa| Float { mantissa, exponent: self.exponent.clone() };
        ends[0].is_positive().then(|| ends.map(float))
    }

    /// A sum of products, to `precision` bits of the largest, and how many were worth computing.
    pub fn sum(products: &[Product], precision: u64) -> (Self, usize) {
        let nonzero = products.iter().filter(|(_, a, b)| !a.is_zero() && !b.is_zero());
        let ceilings: Vec<_> = nonzero.map(|p| (p, &p.1.ceiling + &p.2.ceiling + 2)).collect();
        let Some(top): Option<&BigInt> = ceilings.iter().map(|(_, ceiling)| ceiling).max() else {
            return Default::default();
        };
        let exponent = top - precision;
        // A term that is left out, or rounded with its radius, errs by under two units.
        let (mut middle, mut radius) = (BigInt::ZERO, BigInt::from(2 * ceilings.len()));
        let mut computed = 0;
        for ((factor, a, b), _) in ceilings.iter().filter(|(_, ceiling)| *ceiling > exponent) {
            let places = &a.exponent + &b.exponent - &exponent;
            let spread = integer::mul(&(a.middle.abs() + &a.radius), &b.radius)
                + integer::mul(&a.radius, &b.middle.abs());
            middle += scaled(&(integer::mul(&a.middle, &b.middle) * factor), &places);
            radius += scaled(&(spread * factor.abs()), &places);
            computed += 1;
        }
        // Bits far below the radius say nothing, and would only slow later products.
        let noise = radius.bits().saturating_sub(u32::BITS.into());
        let radius = (radius >> noise) + 2;
        (Self::new(middle >> noise, radius, exponent + noise), computed)
    }
}
