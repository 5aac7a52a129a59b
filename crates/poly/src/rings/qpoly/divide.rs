//! Division with remainder.

use std::ops::{Div, Rem};

use num_traits::One;

use super::{QPoly, qpoly_over};
use crate::arith::integer;
use crate::base::context::Context;
use crate::base::error::{Error, Result};
use crate::base::tuning::PSEUDO_DIVISION_MAX_BITS;
use crate::rings::series::divide::quotient;
use crate::rings::zpoly::mul::mul_low;
use crate::rings::zpoly::reshape::Reshape;

impl QPoly {
    /// The quotient and the remainder, whose degree is below the divisor's.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if `divisor` is zero; [`Error::Limit`] if the quotient would be
    /// too large.
    ///
    /// # Complexity
    /// O(log n) products of degree n, with coefficients as long as those of the quotient.
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self)> {
        self.div_rem_with(divisor, &Context::new())
    }

    /// [`div_rem`](Self::div_rem) under a context.
    pub fn div_rem_with(&self, divisor: &Self, context: &Context) -> Result<(Self, Self)> {
        let degree = divisor.degree().ok_or(Error::DivisionByZero)?;
        if self.len() <= degree {
            return Ok((Self::zero(), self.clone()));
        }
        if degree == 0 {
            return Ok((self.scale(divisor.coefficient(0).recip()), Self::zero()));
        }
        let length = self.len() - degree;
        if length as u64 * divisor.numerator.leading_coefficient().bits()
            <= PSEUDO_DIVISION_MAX_BITS
        {
            let (quotient, remainder, multiplier) =
                self.numerator.pseudo_div_rem_with(&divisor.numerator, context)?;
            let denominator = integer::mul(&multiplier, &self.denominator);
            let quotient = if divisor.denominator.is_one() {
                quotient
            } else {
                quotient.scale(&divisor.denominator)
            };
            return Ok((
                qpoly_over(quotient, denominator.clone()),
                qpoly_over(remainder, denominator),
            ));
        }
        let content = divisor.numerator.content();
        let primitive = divisor.numerator.divided(&content);
        // Read from the top, the quotient is one of series. By Gauss's lemma an exact one has
        // integer coefficients, and the first that is not ends that attempt.
        let top = self.numerator.unshifted(degree).reversed(length);
        let flipped = primitive.reversed(degree + 1).truncate(length);
        let terms: Self = match top.integer_quotient(&flipped, length, context)? {
            Some(terms) => terms.into(),
            None => quotient(&top.into(), &flipped.into(), length, context)?,
        };
        let whole = terms.numerator.reversed(length);
        let low = self.numerator.truncate(degree).scale(&terms.denominator);
        let remainder = low - mul_low(&whole, &primitive, degree);
        let remainder = qpoly_over(remainder, integer::mul(&terms.denominator, &self.denominator));
        let factor = (&divisor.denominator, content * &self.denominator);
        Ok((super::qpoly_coprime(whole, terms.denominator).scale(factor), remainder))
    }

    fn div_rem_or_panic(&self, divisor: &Self) -> (Self, Self) {
        self.div_rem_with(divisor, &Context::unlimited()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Div for &QPoly {
    type Output = QPoly;

    fn div(self, divisor: Self) -> QPoly {
        self.div_rem_or_panic(divisor).0
    }
}

impl Rem for &QPoly {
    type Output = QPoly;

    fn rem(self, divisor: Self) -> QPoly {
        self.div_rem_or_panic(divisor).1
    }
}
