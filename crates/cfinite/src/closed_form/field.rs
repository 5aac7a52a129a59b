//! Arithmetic in Q(r), for a root r of an irreducible polynomial.

use cfinite_poly::kernel::{Budget, Reshape, integer, qpoly_over};
use cfinite_poly::{BigInt, Context, QPoly, ZPoly};
use num_traits::One;

use crate::error::Result;

/// Powers with longer coefficients than this are taken to grow in proportion to the exponent.
const STEADY_GROWTH_BITS: f64 = 256.0;

/// Its elements are polynomials in r, reduced when they are shorter than the modulus.
pub struct NumberField<'a> {
    modulus: QPoly,
    context: &'a Context,
}

/// The bits of a coefficient of `f`, denominator included.
pub fn bits(f: &QPoly) -> f64 {
    let (numerator, denominator) = f.integer_parts();
    (numerator.height() + denominator.bits()) as f64
}

/// The polynomials as integer ones over their least common denominator.
pub fn over_common<'a>(parts: impl Iterator<Item = &'a QPoly> + Clone) -> (Vec<ZPoly>, BigInt) {
    let parts = parts.map(QPoly::integer_parts);
    let common =
        parts.clone().fold(BigInt::one(), |all, (_, denominator)| integer::lcm(&all, denominator));
    (
        parts
            .map(|(numerator, denominator)| numerator.scale(integer::div(&common, denominator)))
            .collect(),
        common,
    )
}

impl<'a> NumberField<'a> {
    /// For an irreducible `modulus` other than x.
    pub fn new(modulus: &ZPoly, context: &'a Context) -> Self {
        Self { modulus: modulus.clone().into(), context }
    }

    pub fn degree(&self) -> usize {
        self.modulus.degree().unwrap_or(0)
    }

    pub fn reduce(&self, f: &QPoly) -> Result<QPoly> {
        let (numerator, denominator) = f.integer_parts();
        // Division keeps a quotient of quadratic size, so long polynomials are halved first.
        if numerator.length() <= 2 * self.degree() + 32 {
            return Ok(f.div_rem_with(&self.modulus, self.context)?.1);
        }
        let half = numerator.length() / 2;
        let part = |part| self.reduce(&qpoly_over(part, denominator.clone()));
        let (low, high) = (numerator.window(0..half), numerator.unshifted(half));
        let lifted = match part(high)? {
            high if high.is_zero() => high,
            high => self.mul(&high, &self.pow(&QPoly::x(), half as i128)?)?,
        };
        Ok(if low.is_zero() { lifted } else { part(low)? + lifted })
    }

    pub fn mul(&self, a: &QPoly, b: &QPoly) -> Result<QPoly> {
        self.context.afford_integers(2.0 * self.degree() as f64, bits(a) + bits(b))?;
        self.reduce(&(a * b))
    }

    /// The inverse of a nonzero reduced element.
    pub fn inverse(&self, a: &QPoly) -> Result<QPoly> {
        if a.degree() == Some(0) {
            return Ok(QPoly::constant(a.coefficient(0).recip()));
        }
        Ok(a.extended_gcd_with(&self.modulus, self.context)?.1)
    }

    /// A power of a nonzero element.
    pub fn pow(&self, base: &QPoly, exponent: i128) -> Result<QPoly> {
        let base = self.reduce(base)?;
        let base = if exponent < 0 { self.inverse(&base)? } else { base };
        let (exponent, mut power) = (exponent.unsigned_abs(), QPoly::one());
        for bit in (0..u128::BITS - exponent.leading_zeros()).rev() {
            if bits(&power) > STEADY_GROWTH_BITS {
                let projected = bits(&power) * f64::from(bit + 1).exp2();
                self.context.afford_integers(self.degree() as f64, projected)?;
                self.context.report("raising a root to a power", 0, None)?;
            }
            power = self.mul(&power, &power)?;
            if exponent >> bit & 1 == 1 {
                power = self.mul(&power, &base)?;
            }
        }
        Ok(power)
    }
}
