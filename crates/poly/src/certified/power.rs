//! Fixed-point powers of x modulo a sequence's characteristic polynomial χ.
//!
//! The linear map x^k → a(k) vanishes on the multiples of χ, so a(k) can be read from x^k mod χ.
//! Errors are measured in the quotient norm: the least sum of absolute coefficients of any
//! polynomial in the class. It is submultiplicative, gives x^k a norm of at most 1 however large
//! its remainder is, and bounds the error of a term, since |a(j)| ≤ 1. So errors merely add in a
//! product, and reaching x^k loses about log k bits.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use crate::arith::integer;
use crate::base::context::Context;
use crate::base::error::Result;
use crate::rings::rational_function::{RationalFunction, from_coprime};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::mul_low;
use crate::rings::zpoly::reshape::Reshape;

/// `value`/2^`scale` lies within `error`/2^`scale` of x^`index`, in the quotient norm.
#[derive(Clone)]
pub struct Power {
    pub index: BigInt,
    value: ZPoly,
    error: BigInt,
    scale: u64,
}

impl Power {
    /// Exactly x^`index`.
    pub fn monomial(index: usize) -> Self {
        let value = ZPoly::one().shifted(index);
        Self { index: index.into(), value, error: BigInt::ZERO, scale: 0 }
    }

    /// The product, not reduced.
    pub fn times(&self, other: &Self) -> Self {
        let linear = (&self.error << other.scale) + (&other.error << self.scale);
        Self {
            index: &self.index + &other.index,
            value: &self.value * &other.value,
            error: linear + integer::mul(&self.error, &other.error),
            scale: self.scale + other.scale,
        }
    }

    /// A bound on log2 of the sum of the absolute coefficients.
    fn magnitude(&self) -> u64 {
        self.value.height().saturating_sub(self.scale) + bit_length(self.value.len())
    }
}

/// The numbers within `error`/2^`scale` of `value`/2^`scale`.
pub struct Estimate {
    pub value: BigInt,
    pub error: BigInt,
    pub scale: u64,
}

/// Rationals, and their most precise fixed-point values so far.
struct Rounded {
    exact: Vec<BigRational>,
    fixed: ZPoly,
    scale: u64,
}

impl Rounded {
    fn new(exact: Vec<BigRational>) -> Self {
        Self { exact, fixed: ZPoly::zero(), scale: 0 }
    }

    /// The values, each to within one unit, and their scale, which is at least the positive `scale`.
    fn at_least(&mut self, scale: u64) -> (&ZPoly, u64) {
        if scale > self.scale {
            self.scale = scale + scale / 8;
            let round = |c: &BigRational| integer::div(&(c.numer() << self.scale), c.denom());
            self.fixed = self.exact.iter().map(round).collect();
        }
        (&self.fixed, self.scale)
    }
}

/// The arithmetic of [`Power`]s for one sequence.
pub struct Reducer {
    /// Has a factor x for each term of the transient.
    characteristic: ZPoly,
    /// The series of 1/(χ reversed), for Barrett's quotients.
    reciprocal: Rounded,
    /// The first 2·deg χ terms.
    head: Rounded,
}

impl Reducer {
    /// For the nonzero series `f`, whose first 2·complexity terms are `head`.
    pub fn new(f: &RationalFunction, head: Vec<BigRational>, context: &Context) -> Result<Self> {
        let (denominator, degree) = (f.integer_parts().1, head.len() / 2);
        let reciprocal = from_coprime(ZPoly::one(), denominator.clone());
        Ok(Self {
            characteristic: denominator.reversed(degree + 1),
            reciprocal: Rounded::new(reciprocal.series_with(degree, context)?),
            head: Rounded::new(head),
        })
    }

    /// The degree of χ.
    pub fn degree(&self) -> usize {
        self.characteristic.len() - 1
    }

    /// The same power, of degree below that of χ and with `precision` fractional bits.
    ///
    /// The quotient need not be right: its multiple of χ is subtracted exactly, and whatever that
    /// leaves in the high coefficients is counted as error.
    pub fn reduce(&mut self, power: &Power, precision: u64) -> Power {
        let degree = self.degree();
        let scale = precision + self.characteristic.height() + 2 * bit_length(degree);
        let length = power.value.len().saturating_sub(degree);
        let top = power.value.unshifted(degree).reversed(length);
        let (reciprocal, fine) = self.reciprocal.at_least(scale + power.magnitude());
        let quotient = rescaled(&mul_low(&top, reciprocal, length), power.scale + fine, scale);
        let rest = rescaled(&power.value, power.scale, scale)
            - quotient.reversed(length) * &self.characteristic;
        let dropped: BigInt = rest.coefficients().iter().skip(degree).map(Signed::abs).sum();
        let inherited = (&power.error << precision) >> power.scale;
        // Each rounding, of a coefficient or of an error, costs under one unit.
        let roundings = power.value.len() + degree + 2;
        Power {
            index: power.index.clone(),
            value: rescaled(&rest.window(0..degree), scale, precision),
            error: inherited + (dropped >> (scale - precision)) + roundings,
            scale: precision,
        }
    }

    /// The term a(index + `ahead`), where the power's degree plus `ahead` is below 2·deg χ.
    pub fn term(&mut self, power: &Power, ahead: usize, precision: u64) -> Estimate {
        assert!(power.value.len() + ahead <= self.head.exact.len(), "the head is too short");
        let (head, fine) = self.head.at_least(precision + power.magnitude());
        let terms = head.coefficients().iter().skip(ahead);
        let pairs = power.value.coefficients().iter().zip(terms);
        let sum: BigInt = pairs.map(|(weight, term)| integer::mul(weight, term)).sum();
        Estimate {
            value: sum >> (power.scale + fine - precision),
            // One unit each for rounding the head, the sum and this error.
            error: ((&power.error << precision) >> power.scale) + 3,
            scale: precision,
        }
    }
}

fn rescaled(f: &ZPoly, from: u64, to: u64) -> ZPoly {
    f.map(|_, c| if to >= from { c << (to - from) } else { c >> (from - to) })
}

fn bit_length(count: usize) -> u64 {
    u64::from(usize::BITS - count.leading_zeros())
}
