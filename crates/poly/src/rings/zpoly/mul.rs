//! Products and powers.

use std::ops::Mul;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Zero;

use super::ZPoly;
use super::reshape::Reshape;
pub use crate::arith::convolution::product_window;
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;

/// `a·b` modulo x^`length`.
pub fn mul_low(a: &ZPoly, b: &ZPoly, length: usize) -> ZPoly {
    product_window(&a.coefficients, &b.coefficients, 0..length.min(a.len() + b.len())).into()
}

/// `a·b`, if the context allows a product of that size.
pub fn checked_mul(a: &ZPoly, b: &ZPoly, context: &Context) -> Result<ZPoly> {
    let length = (a.len() + b.len()).saturating_sub(1);
    context.afford_integers(length as f64, (a.height() + b.height()) as f64)?;
    Ok(a * b)
}

impl Mul for &ZPoly {
    type Output = ZPoly;

    fn mul(self, other: Self) -> ZPoly {
        mul_low(self, other, usize::MAX)
    }
}

impl ZPoly {
    /// This polynomial to a power; 0^0 is 1.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the result would be too large.
    ///
    /// # Complexity
    /// Nearly linear in the size of the result.
    pub fn pow(&self, exponent: u64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: u64, context: &Context) -> Result<Self> {
        let Some(degree) = self.degree().filter(|_| exponent > 0) else {
            return Ok(Self::constant(u8::from(exponent == 0)));
        };
        let sum: BigInt = self.coefficients.iter().map(num_traits::Signed::abs).sum();
        let bits = integer::log2(&sum) * exponent as f64;
        let valuation = self.valuation();
        context.afford_integers(degree as f64 * exponent as f64 + 1.0, 0.0)?;
        // A polynomial in x^step is raised as one in x.
        let step = stride(&self.unshifted(valuation)).max(1);
        let base = self.decimated(valuation, step);
        context.afford_integers((base.len() - 1) as f64 * exponent as f64 + 1.0, bits)?;
        let mut power = base.clone();
        for bit in (0..exponent.ilog2()).rev() {
            power = &power * &power;
            if exponent >> bit & 1 == 1 {
                power = &power * &base;
            }
        }
        Ok(power.inflated(step).shifted(valuation * exponent as usize))
    }
}

/// The largest k such that `f` is a polynomial in x^k; 0 for a constant.
pub fn stride(f: &ZPoly) -> usize {
    let powers = f.coefficients.iter().positions(|c| !c.is_zero());
    powers.fold(0, num_integer::gcd)
}
