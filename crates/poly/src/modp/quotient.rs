//! Polynomials modulo a word and a polynomial: powers, and Brent and Kung's composition.

use num_bigint::BigUint;

use super::fp::{self, Modulus};
use crate::arith::word::Field;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;

/// The ring (Z/m)\[x\]/(f) for a word m, with its work counted. f leads with a unit.
pub struct Quotient<'a> {
    pub field: Field,
    pub degree: usize,
    meter: &'a Meter<'a>,
    modulus: Modulus,
    /// The cost of one product.
    product: cost::Cost,
}

impl<'a> Quotient<'a> {
    pub fn new(field: Field, f: &[u64], meter: &'a Meter<'a>) -> Result<Self> {
        let (degree, product) = (f.len() - 1, cost::mod_product(f.len() - 1));
        meter.charge(product.repeated(2.0))?;
        Ok(Self { field, degree, meter, modulus: Modulus::new(field, f), product })
    }

    /// The remainder of any polynomial.
    pub fn reduce(&self, a: &[u64]) -> Result<Vec<u64>> {
        self.meter.charge(cost::mod_product(a.len()))?;
        Ok(self.modulus.reduce(a))
    }

    /// The product of two remainders.
    pub fn mul(&self, a: &[u64], b: &[u64]) -> Result<Vec<u64>> {
        // A product with x, or another linear factor, is only a few passes.
        if a.len().min(b.len()) > 2 {
            self.meter.charge(self.product)?;
        }
        Ok(self.modulus.mul(a, b))
    }

    /// Multiplication of remainders by the remainder `b`, for many uses.
    fn times(&self, b: &[u64]) -> impl Fn(&[u64]) -> Result<Vec<u64>> + use<'_> {
        let times = self.modulus.times(b);
        move |a| self.meter.charge(self.product).map(|()| times(a))
    }

    /// A power of a remainder, or of x.
    pub fn pow(&self, a: &[u64], exponent: &BigUint) -> Result<Vec<u64>> {
        self.meter.admit(self.product.repeated(exponent.bits() as f64))?;
        (0..exponent.bits()).rev().try_fold(self.modulus.reduce(&[1]), |power, bit| {
            self.meter.charge(self.product)?;
            let square = self.modulus.mul(&power, &power);
            if exponent.bit(bit) { self.mul(&square, a) } else { Ok(square) }
        })
    }

    /// x^p, whose substitution for x raises any element to the power of a prime modulus p.
    pub fn frobenius(&self) -> Result<Vec<u64>> {
        self.pow(&[0, 1], &self.field.modulus().into())
    }
}

type Multiplier<'a> = dyn Fn(&[u64]) -> Result<Vec<u64>> + 'a;

/// The substitution of one element for x.
pub struct Substitution<'a> {
    ring: &'a Quotient<'a>,
    /// Row i holds the coefficient of x^i in each of the element's first `block` powers.
    powers: Vec<u64>,
    block: usize,
    /// Multiplies by the element to the power `block`.
    leap: Box<Multiplier<'a>>,
}

impl<'a> Substitution<'a> {
    /// Prepares to substitute the remainder `inner` into polynomials with about so many
    /// `coefficients` in all.
    pub fn new(ring: &'a Quotient<'a>, inner: &[u64], coefficients: usize) -> Result<Self> {
        let block = coefficients.isqrt().max(1);
        ring.meter.admit(cost::mod_power_table(ring.degree, block))?;
        let mut powers = vec![0; ring.degree * block];
        let (mut power, times_inner) = (vec![1], ring.times(inner));
        for exponent in 0..block {
            powers
                .iter_mut()
                .skip(exponent)
                .step_by(block)
                .zip(&power)
                .for_each(|(to, c)| *to = *c);
            power = times_inner(&power)?;
        }
        Ok(Self { ring, powers, block, leap: Box::new(ring.times(&power)) })
    }

    /// `outer`(inner), by Horner's rule over blocks of coefficients.
    pub fn apply(&self, outer: &[u64]) -> Result<Vec<u64>> {
        let Quotient { field, degree, meter, .. } = *self.ring;
        meter.charge(cost::mod_substitution(degree, outer.len()))?;
        // Each row of the table serves all blocks while it is in the cache.
        let mut values = vec![Vec::with_capacity(degree); outer.len().div_ceil(self.block)];
        for row in self.powers.chunks(self.block) {
            for (value, block) in values.iter_mut().zip(outer.chunks(self.block)) {
                value.push(field.dot(block, &row[..block.len()]));
            }
        }
        let mut values = values.into_iter().rev().map(fp::trimmed);
        let top = values.next().unwrap_or_default();
        values.try_fold(top, |sum, value| Ok(fp::add(field, &(self.leap)(&sum)?, &value)))
    }
}
