//! Moving and weighting the coefficients of a polynomial.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::{QPoly, qpoly_coprime, qpoly_over};
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

impl ZPoly {
    /// The integral from 0, with the errors of [`QPoly::integral`].
    pub fn integral(&self) -> Result<QPoly> {
        self.integral_with(&Context::new())
    }

    /// [`integral`](Self::integral) under a context.
    pub fn integral_with(&self, context: &Context) -> Result<QPoly> {
        QPoly::from(self).integral_with(context)
    }
}

impl QPoly {
    /// The coefficients in the opposite order: x^n·f(1/x), for degree n.
    pub fn reverse(&self) -> Self {
        qpoly_coprime(self.numerator.reverse(), self.denominator.clone())
    }

    /// The terms below x^`length`.
    pub fn truncate(&self, length: usize) -> Self {
        self.window(0..length)
    }

    /// The integral from 0.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the result would be too large. For degree n, the
    /// common denominator can gain 1.5·n bits.
    pub fn integral(&self) -> Result<Self> {
        self.integral_with(&Context::new())
    }

    /// [`integral`](Self::integral) under a context.
    pub fn integral_with(&self, context: &Context) -> Result<Self> {
        Ok(self.divided_by_powers(1, context)?.shifted(1))
    }

    /// f(x + `shift`), with the errors and cost of [`compose`](Self::compose).
    pub fn taylor_shift(&self, shift: impl IntoRational) -> Result<Self> {
        self.taylor_shift_with(shift, &Context::new())
    }

    /// [`taylor_shift`](Self::taylor_shift) under a context.
    pub fn taylor_shift_with(&self, shift: impl IntoRational, context: &Context) -> Result<Self> {
        self.compose_with(&(Self::x() + shift.try_into_rational()?), context)
    }

    /// Divides coefficient k by `first` + k, which is positive.
    pub(crate) fn divided_by_powers(&self, first: usize, context: &Context) -> Result<Self> {
        let shared = |value: &BigInt, divisor: usize| {
            (value.magnitude() % divisor).to_usize().expect("below the divisor").gcd(&divisor)
        };
        let coefficients = self.numerator.coefficients();
        let cancelled: Vec<usize> =
            (first..).zip(coefficients).map(|(k, c)| shared(c, k)).collect();
        let (mut common, bits) = (BigInt::one(), self.bits());
        for divisor in (first..).zip(&cancelled).map(|(k, cancelled)| k / cancelled) {
            if divisor > 1 {
                common *= divisor / shared(&common, divisor);
                context.afford_integers(self.len() as f64, bits + common.bits() as f64)?;
            }
        }
        let scaled = self.numerator.map(|k, c| match c.bits() {
            0 => BigInt::ZERO,
            _ => integer::mul(&(c / cancelled[k]), &(&common / ((first + k) / cancelled[k]))),
        });
        // Each prime of `common` is absent from a coefficient whose divisor has its highest power.
        Ok(qpoly_coprime(scaled, integer::mul(&common, &self.denominator)))
    }

    /// f(`factor`·x), for a nonzero factor.
    pub(crate) fn scale_variable(&self, factor: &BigRational, context: &Context) -> Result<Self> {
        let degree = self.degree().unwrap_or(0);
        if factor.numer() == factor.denom() || degree == 0 {
            return Ok(self.clone());
        }
        let bits = self.bits() + degree as f64 * rational::size(factor);
        context.afford_integers(self.len() as f64, bits)?;
        let scaled = self.numerator.dilated(factor.numer()).contracted(factor.denom(), self.len());
        let power = integer::pow(factor.denom(), degree as u64);
        Ok(qpoly_over(scaled, integer::mul(&power, &self.denominator)))
    }

    /// The coefficients of the given powers, moved down to start at x^0.
    pub(crate) fn window(&self, powers: Range<usize>) -> Self {
        if powers.start == 0 && powers.end >= self.len() {
            return self.clone();
        }
        qpoly_over(self.numerator.window(powers), self.denominator.clone())
    }

    /// The product with x^`places`.
    pub(crate) fn shifted(&self, places: usize) -> Self {
        qpoly_coprime(self.numerator.shifted(places), self.denominator.clone())
    }
}
