//! Discriminants.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::rings::qpoly::QPoly;
use crate::rings::zpoly::ZPoly;

impl ZPoly {
    /// The discriminant c^(2n−2)·Π (α − β)² over the pairs of roots, for degree n and leading
    /// coefficient c. That of a constant is 0. It has the errors and cost of a
    /// [resultant](Self::resultant).
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ZPoly;
    /// assert_eq!(ZPoly::new([-1, -1, 1]).discriminant()?, 5.into());
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    pub fn discriminant(&self) -> Result<BigInt> {
        self.discriminant_with(&Context::new())
    }

    /// [`discriminant`](Self::discriminant) under a context.
    pub fn discriminant_with(&self, context: &Context) -> Result<BigInt> {
        let Some(degree @ 1..) = self.degree() else { return Ok(BigInt::ZERO) };
        // The resultant with the derivative is (−1)^(n(n−1)/2)·c times the discriminant.
        let resultant = self.resultant_with(&self.derivative(), context)?;
        let quotient = integer::div(&resultant, self.leading_coefficient());
        Ok(if degree % 4 < 2 { quotient } else { -quotient })
    }
}

impl QPoly {
    /// The discriminant, as [`ZPoly::discriminant`] defines it.
    pub fn discriminant(&self) -> Result<BigRational> {
        self.discriminant_with(&Context::new())
    }

    /// [`discriminant`](Self::discriminant) under a context.
    pub fn discriminant_with(&self, context: &Context) -> Result<BigRational> {
        let (numerator, denominator) = self.integer_parts();
        let exponent = 2 * self.len().saturating_sub(2) as u64;
        context.afford_integers(1.0, integer::log2(denominator) * exponent as f64)?;
        let whole = numerator.discriminant_with(context)?;
        Ok(rational::smooth_ratio(whole, integer::pow(denominator, exponent), denominator))
    }
}
