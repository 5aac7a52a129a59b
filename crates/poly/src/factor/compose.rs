//! Modular composition by Brent and Kung's method.

use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::meter::{Meter, modular_product_work};
use crate::modp::fp::{self, Modulus};

/// The ring F_p\[x\]/(f), with its work counted.
pub struct Ring<'a> {
    pub field: Field,
    pub degree: usize,
    pub meter: &'a Meter<'a>,
    modulus: Modulus,
}

impl<'a> Ring<'a> {
    pub fn new(field: Field, f: &[u64], meter: &'a Meter<'a>) -> Result<Self> {
        meter.spend(2.0 * modular_product_work(f.len()))?;
        Ok(Self { field, degree: f.len() - 1, meter, modulus: Modulus::new(field, f) })
    }

    pub fn reduce(&self, a: &[u64]) -> Result<Vec<u64>> {
        self.meter.spend(modular_product_work(a.len()))?;
        Ok(self.modulus.reduce(a))
    }

    pub fn mul(&self, a: &[u64], b: &[u64]) -> Result<Vec<u64>> {
        self.meter.spend(modular_product_work(self.degree))?;
        Ok(self.modulus.mul(a, b))
    }

    /// x^p, whose substitution for x raises any element to the power p.
    pub fn frobenius(&self) -> Result<Vec<u64>> {
        self.meter.spend(50.0 * modular_product_work(self.degree))?;
        Ok(self.modulus.pow_x(&self.field.modulus().into()))
    }

    /// a^((p − 1)/2).
    pub fn quadratic_character(&self, a: &[u64]) -> Result<Vec<u64>> {
        self.meter.spend(75.0 * modular_product_work(self.degree))?;
        Ok(self.modulus.pow(a, &(self.field.modulus() / 2).into()))
    }
}

/// The substitution of one element for x.
pub struct Substitution<'a> {
    ring: &'a Ring<'a>,
    /// Row i holds the coefficient of x^i in each of the element's first `block` powers.
    powers: Vec<u64>,
    block: usize,
    /// The element to the power `block`.
    leap: Vec<u64>,
}

impl<'a> Substitution<'a> {
    /// Prepares for about `uses` substitutions of `inner`.
    pub fn new(ring: &'a Ring<'a>, inner: &[u64], uses: usize) -> Result<Self> {
        let block = (ring.degree * uses).isqrt().clamp(1, ring.degree);
        let mut powers = vec![0; ring.degree * block];
        let mut power = vec![1];
        for exponent in 0..block {
            powers[exponent..].iter_mut().step_by(block).zip(&power).for_each(|(to, c)| *to = *c);
            power = ring.mul(&power, inner)?;
        }
        Ok(Self { ring, powers, block, leap: power })
    }

    /// `outer`(inner), by Horner's rule over blocks of coefficients.
    pub fn apply(&self, outer: &[u64]) -> Result<Vec<u64>> {
        let Ring { field, degree, meter, .. } = *self.ring;
        meter.spend(0.7 * (degree * outer.len()) as f64)?;
        // Each row of the table serves all blocks while it is in the cache.
        let mut values = vec![Vec::with_capacity(degree); outer.len().div_ceil(self.block)];
        for row in self.powers.chunks(self.block) {
            for (value, block) in values.iter_mut().zip(outer.chunks(self.block)) {
                value.push(field.dot(block, &row[..block.len()]));
            }
        }
        let mut values = values.into_iter().rev().map(fp::trimmed);
        let top = values.next().unwrap_or_default();
        values.try_fold(top, |sum, value| {
            Ok(fp::add(field, &self.ring.mul(&sum, &self.leap)?, &value))
        })
    }
}
