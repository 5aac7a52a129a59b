//! Division, and what Euclid's algorithm gives.

use super::ModPoly;
use crate::base::context::Context;
use crate::base::error::{Error, Result};
use crate::modp::fp;

impl ModPoly {
    /// The quotient and the remainder, whose degree is below the divisor's.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`]; [`Error::NotAUnit`] if the divisor's leading coefficient has no
    /// inverse.
    ///
    /// # Complexity
    /// A few products.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self)> {
        let (quotient, remainder) =
            fp::try_div_rem(self.field, &self.coefficients, self.divisor(divisor)?)?;
        Ok((self.sibling(quotient), self.sibling(remainder)))
    }

    /// The monic greatest common divisor; that of two zeros is zero.
    ///
    /// # Errors
    /// [`Error::NotAUnit`] if Euclid's algorithm meets a leading coefficient with no inverse. Its
    /// `value` is then a proper divisor of the modulus.
    ///
    /// # Complexity
    /// O(log n) products of degree n.
    pub fn gcd(&self, other: &Self) -> Result<Self> {
        Ok(self.sibling(fp::try_gcd(self.field, &self.coefficients, self.operand(other)?)?))
    }

    /// The monic least common multiple, with the errors and cost of [`gcd`](Self::gcd). It is zero
    /// if either polynomial is.
    pub fn lcm(&self, other: &Self) -> Result<Self> {
        if self.operand(other)?.is_empty() || self.is_zero() {
            return Ok(self.sibling(Vec::new()));
        }
        self.monic()?.div_rem(&self.gcd(other)?)?.0.try_mul(&other.monic()?)
    }

    /// The [`gcd`](Self::gcd) g, with the s and t of least degree for which g = s·self + t·other.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ModPoly;
    /// let (a, b) = (ModPoly::new([-1, 0, 1], 11)?, ModPoly::new([-1, 0, 0, 1], 11)?);
    /// let (g, s, t) = a.extended_gcd(&b)?;
    /// assert_eq!(g.to_string(), "x+10 (mod 11)");
    /// assert_eq!(s * a + t * b, g);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    pub fn extended_gcd(&self, other: &Self) -> Result<(Self, Self, Self)> {
        let parts = fp::extended_gcd(self.field, &self.coefficients, self.operand(other)?)?;
        Ok(parts.map(|part| self.sibling(part)).into())
    }

    /// The inverse modulo the polynomial `divisor`, at the cost of a [`gcd`](Self::gcd).
    ///
    /// # Errors
    /// [`Error::Undefined`] if the two have a common factor; those of [`div_rem`](Self::div_rem)
    /// and [`gcd`](Self::gcd).
    pub fn recip_mod(&self, divisor: &Self) -> Result<Self> {
        let (gcd, _, inverse) = divisor.extended_gcd(&self.div_rem(divisor)?.1)?;
        match gcd.degree() {
            Some(degree @ 1..) => Err(Error::Undefined(format!(
                "there is no inverse: the polynomials have a common factor of degree {degree}"
            ))),
            _ => Ok(inverse),
        }
    }

    /// The determinant of Sylvester's matrix; zero if either polynomial is. Modulo a prime, it is
    /// zero exactly if they have a common factor.
    ///
    /// # Errors
    /// [`Error::Limit`] if the integer resultant is needed and is too large.
    ///
    /// # Complexity
    /// That of a [`gcd`](Self::gcd). Where that would fail, that of [`ZPoly::resultant`].
    ///
    /// [`ZPoly::resultant`]: crate::ZPoly::resultant
    pub fn resultant(&self, other: &Self) -> Result<u64> {
        self.resultant_with(other, &Context::new())
    }

    /// [`resultant`](Self::resultant) under a context.
    pub fn resultant_with(&self, other: &Self, context: &Context) -> Result<u64> {
        fp::resultant(self.field, &self.coefficients, self.operand(other)?)
            .or_else(|_| Ok(self.residue(self.lift().resultant_with(&other.lift(), context)?)))
    }

    /// The discriminant, (−1)^(n(n−1)/2)·res(f, f')/l for degree n and leading coefficient l, where
    /// f' counts as of degree n − 1. Modulo a prime it is zero exactly if a factor is repeated.
    /// That of a constant is 0. The errors and cost are those of [`resultant`](Self::resultant).
    pub fn discriminant(&self) -> Result<u64> {
        self.discriminant_with(&Context::new())
    }

    /// [`discriminant`](Self::discriminant) under a context.
    pub fn discriminant_with(&self, context: &Context) -> Result<u64> {
        let Some(degree @ 1..) = self.degree() else { return Ok(0) };
        let (field, leading, slope) = (self.field, self.leading_coefficient(), self.derivative());
        let unsigned = match field.inv(leading) {
            Some(inverse) => {
                // Each degree that the derivative has lost takes a factor l from the resultant.
                let lost = field.pow(leading, (degree - slope.coefficients.len()) as u64);
                field.mul(self.resultant_with(&slope, context)?, field.mul(lost, inverse))
            }
            None => {
                let f = self.lift();
                self.residue(f.resultant_with(&f.derivative(), context)? / leading)
            }
        };
        Ok(if degree % 4 < 2 { unsigned } else { field.neg(unsigned) })
    }
}
