//! Values of a polynomial at dyadic points, to as many proved bits as are asked for.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Tally;
use crate::arith::integer;
use crate::base::cost;
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;

/// The number `mantissa`·2^`exponent`.
#[derive(Clone, Debug)]
pub struct Dyadic {
    pub mantissa: BigInt,
    pub exponent: i64,
}

/// `value`·2^`places`, rounded down.
pub fn shifted(value: BigInt, places: i64) -> BigInt {
    if places < 0 { value >> places.unsigned_abs() } else { value << places }
}

impl Dyadic {
    /// The mantissa for another exponent, rounded down.
    pub fn at(&self, exponent: i64) -> BigInt {
        shifted(self.mantissa.clone(), self.exponent - exponent)
    }

    /// The product, rounded down to `bits` bits.
    fn times(&self, other: &Self, bits: u64) -> Self {
        let product = integer::mul(&self.mantissa, &other.mantissa);
        let excess = product.bits().saturating_sub(bits);
        Self {
            mantissa: product >> excess,
            exponent: self.exponent + other.exponent + excess as i64,
        }
    }

    /// A positive power, with a relative error below 4·`exponent`·2^−`bits`.
    fn pow(&self, exponent: usize, bits: u64) -> Self {
        (0..exponent.ilog2()).rev().fold(self.clone(), |power, bit| {
            let square = power.times(&power, bits);
            if exponent >> bit & 1 == 1 { square.times(self, bits) } else { square }
        })
    }
}

/// Evaluates a polynomial that has a constant term and no rational root.
pub struct Evaluator<'a> {
    polynomial: &'a ZPoly,
    /// The nonzero terms, from the highest power down.
    terms: Vec<(usize, &'a BigInt)>,
    /// The bits that cancelled last time, beyond those of the point.
    cancelled: u64,
}

impl<'a> Evaluator<'a> {
    pub fn new(polynomial: &'a ZPoly) -> Self {
        let terms = polynomial.coefficients().iter().enumerate().rev();
        Self { polynomial, terms: terms.filter(|(_, c)| !c.is_zero()).collect(), cancelled: 0 }
    }

    /// The value at a positive point, with a relative error below 2^−`bits`. So its sign is right.
    pub fn value(&mut self, point: &Dyadic, bits: u64, tally: &mut Tally) -> Result<Dyadic> {
        const SPARE_BITS: u64 = 16;
        let length = point.mantissa.bits();
        // Each of n terms errs by under 4 units, and the powers by under 4·n·2^−precision in all,
        // relative to a sum of n terms that are each below 2^(precision + 1) units.
        let noise = 2 * u64::from(self.polynomial.len().ilog2() + 1) + 5;
        let wanted = noise + bits + 2;
        let mut precision = wanted + length + self.cancelled + SPARE_BITS;
        loop {
            let sizes = (self.terms.len() as f64, precision as f64, length as f64);
            tally.spend(cost::real_value(sizes.0, sizes.1, sizes.2))?;
            let value = self.horner(point, precision);
            if value.mantissa.bits() >= wanted {
                self.cancelled = precision.saturating_sub(value.mantissa.bits() + length);
                return Ok(value);
            }
            precision *= 2;
        }
    }

    /// Horner's rule, in units that are 2^−`precision` of the largest term once each partial sum
    /// has been multiplied by the powers of the point that it still lacks.
    fn horner(&self, point: &Dyadic, precision: u64) -> Dyadic {
        let slope = integer::log2(&point.mantissa) + point.exponent as f64;
        let weight = |power: usize| (power as f64 * slope).round() as i64;
        let largest = self.terms.iter().map(|&(power, c)| c.bits() as i64 + weight(power)).max();
        let unit = largest.unwrap_or(0) - precision as i64;
        let (mut sum, mut above) = (BigInt::ZERO, self.polynomial.len());
        let (mut gap, mut factor) = (1, point.clone());
        for &(power, coefficient) in &self.terms {
            if above - power != gap {
                gap = above - power;
                factor = point.pow(gap, precision);
            }
            let places = factor.exponent + weight(power) - weight(above);
            sum = shifted(integer::mul(&sum, &factor.mantissa), places);
            sum += match weight(power) - unit {
                up @ 0.. => coefficient << up,
                down => coefficient >> down.unsigned_abs(),
            };
            above = power;
        }
        Dyadic { mantissa: sum, exponent: unit }
    }
}
