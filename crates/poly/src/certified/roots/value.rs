//! Values of a polynomial at dyadic points, to as many proved bits as are asked for.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Tally;
use crate::arith::accumulator::Accumulator;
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

    /// The same number, with an exponent that is a multiple of 64 and a mantissa of at least 8.
    fn in_limbs(&self) -> Self {
        let spare = if self.mantissa.bits() > 3 { 0 } else { 3 };
        let exponent = 64 * (self.exponent - spare).div_euclid(64);
        Self { mantissa: self.at(exponent), exponent }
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
    sum: Accumulator,
}

impl<'a> Evaluator<'a> {
    pub fn new(polynomial: &'a ZPoly) -> Self {
        let terms = polynomial.coefficients().iter().enumerate().rev();
        let terms = terms.filter(|(_, c)| !c.is_zero()).collect();
        Self { polynomial, terms, cancelled: 0, sum: Accumulator::default() }
    }

    /// The value at a positive point, with a relative error below 2^−`bits`. So its sign is right.
    pub fn value(&mut self, point: &Dyadic, bits: u64, tally: &mut Tally) -> Result<Dyadic> {
        const SPARE_BITS: u64 = 16;
        let length = point.mantissa.bits();
        // Each of n terms errs by under 4 units, and the powers by under 4·n·2^−precision in all,
        // relative to a sum of n terms that are each about 2^precision units at most.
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

    /// Horner's rule, to a unit of 2^−`precision` of the largest term.
    ///
    /// A partial sum that still lacks x^k is kept in that unit over x^k, or a finer one: all
    /// exponents are made whole limbs, so that no bits need shifting.
    fn horner(&mut self, point: &Dyadic, precision: u64) -> Dyadic {
        let slope = integer::log2(&point.mantissa) + point.exponent as f64;
        // An exponent above that of x^power, but for the rounding of `slope`.
        let weight = |power: usize| (power as f64 * slope) as i64 + 1;
        let largest = self.terms.iter().map(|&(power, c)| c.bits() as i64 + weight(power)).max();
        let exponent = largest.unwrap_or(0) - precision as i64;
        let limb = |power: usize| exponent.div_euclid(64) + (-weight(power)).div_euclid(64);
        let (mut previous, mut gap, mut factor) = (self.polynomial.len(), 1, point.in_limbs());
        // The sum's lowest limb, and the lowest that is to be kept.
        let (mut fine, mut kept) = (limb(previous), limb(previous));
        let dropped =
            |kept: i64, fine| usize::try_from(kept - fine).expect("the factor has spare bits");
        for &(power, coefficient) in &self.terms {
            if previous - power != gap {
                gap = previous - power;
                factor = point.pow(gap, precision).in_limbs();
            }
            self.sum.scale(dropped(kept, fine), &factor.mantissa);
            fine = kept + factor.exponent / 64;
            self.sum.add(coefficient, -fine);
            (previous, kept) = (power, limb(power));
        }
        let mut partial = BigInt::ZERO;
        self.sum.take_into(&mut partial, dropped(kept, fine));
        Dyadic { mantissa: shifted(partial, 64 * limb(0) - exponent), exponent }
    }
}
