//! Exact division and pseudo-division.

use num_bigint::BigInt;
use num_traits::One;

use super::ZPoly;
use super::mul::{mul_low, product_window};
use super::reshape::Reshape;
use super::series::Quotient;
use super::words;
use crate::arith::accumulator::Accumulator;
use crate::arith::integer::{self, ExactDivisor};
use crate::arith::small;
use crate::base::context::{Budget, Context};
use crate::base::error::{Error, Result};
use crate::base::tuning::{SERIES_BLOCK_LEN, WORD_DIVISION_MAX_LEN};

const CLEARED: &str = "the multiplier clears every denominator";

impl ZPoly {
    /// The `q` in Z\[x\] with `q * divisor == self`. For a remainder, see
    /// [`QPoly::div_rem`](crate::QPoly::div_rem).
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{Error, ZPoly};
    /// let f = ZPoly::from_iter([-1, 0, 1]);
    /// assert_eq!(f.div_exact(&ZPoly::from_iter([1, 1])), Ok(ZPoly::from_iter([-1, 1])));
    /// assert_eq!(f.div_exact(&ZPoly::constant(2)), Err(Error::Inexact));
    /// ```
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if `divisor` is zero; [`Error::Inexact`] if there is no such `q`.
    ///
    /// # Complexity
    /// O(log n) products of degree n.
    pub fn div_exact(&self, divisor: &Self) -> Result<Self> {
        if divisor.is_zero() {
            return Err(Error::DivisionByZero);
        }
        if self.is_zero() || divisor.is_one() {
            return Ok(self.clone());
        }
        let zeros = divisor.valuation();
        if self.len() < divisor.len() || self.valuation() < zeros {
            return Err(Error::Inexact);
        }
        if zeros > 0 {
            return self.unshifted(zeros).div_exact(&divisor.unshifted(zeros));
        }
        let length = self.len() + 1 - divisor.len();
        if length.min(divisor.len()) <= WORD_DIVISION_MAX_LEN
            && let Some(a) = small::words(&self.coefficients)
            && let Some(b) = small::words(&divisor.coefficients)
            && let Some(quotient) = words::quotient(&a, &b)
        {
            return Ok(words::polynomial(&quotient));
        }
        // Mignotte's bound on a factor ends a hopeless division before its terms swell.
        let mut series = Quotient::new(self, divisor, self.height() + length as u64 + 32);
        series.extend(length).ok_or(Error::Inexact)?;
        let top = product_window(&series.terms, &divisor.coefficients, length..self.len());
        if top == self.coefficients[length..] {
            Ok(series.terms.into())
        } else {
            Err(Error::Inexact)
        }
    }

    /// Pseudo-division: `(q, r, m)` with `m·self = q·divisor + r` and deg r < deg divisor, where
    /// `m` is the divisor's leading coefficient to the power max(0, deg self − deg divisor + 1).
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if `divisor` is zero; [`Error::Limit`] if `q` would be too large.
    ///
    /// # Complexity
    /// O(log n) products of degree n, with coefficients as long as those of `q`.
    pub fn pseudo_div_rem(&self, divisor: &Self) -> Result<(Self, Self, BigInt)> {
        self.pseudo_div_rem_with(divisor, &Context::new())
    }

    /// [`pseudo_div_rem`](Self::pseudo_div_rem) under a context.
    pub fn pseudo_div_rem_with(
        &self,
        divisor: &Self,
        context: &Context,
    ) -> Result<(Self, Self, BigInt)> {
        let degree = divisor.degree().ok_or(Error::DivisionByZero)?;
        if self.len() <= degree {
            return Ok((Self::zero(), self.clone(), BigInt::one()));
        }
        let length = self.len() - degree;
        let bits = length as f64 * integer::log2(divisor.leading_coefficient());
        context.afford_integers(self.len() as f64, bits)?;
        let multiplier = integer::pow(divisor.leading_coefficient(), length as u64);
        if length <= SERIES_BLOCK_LEN {
            let (quotient, remainder) = self.long_division(&multiplier, divisor);
            return Ok((quotient, remainder, multiplier));
        }
        let scaled = self.scale(&multiplier);
        let top = scaled.unshifted(degree).reversed(length);
        let flipped = divisor.reversed(degree + 1);
        let terms = top.integer_quotient(&flipped, length, context)?;
        let quotient = terms.expect(CLEARED).reversed(length);
        let remainder = scaled.window(0..degree) - mul_low(&quotient, divisor, degree);
        Ok((quotient, remainder, multiplier))
    }

    /// The quotient and remainder of this polynomial times a `multiplier` that leaves no fractions.
    fn long_division(&self, multiplier: &BigInt, divisor: &Self) -> (Self, Self) {
        let (degree, leading) =
            (divisor.len() - 1, ExactDivisor::new(divisor.leading_coefficient()));
        // The remainder, and above it the quotient.
        let (mut parts, mut sum) = (vec![BigInt::ZERO; self.len()], Accumulator::default());
        for power in (0..self.len()).rev() {
            let found = (power + 1).max(degree)..self.len().min(power + degree + 1);
            let multiples =
                found.map(|place| (-1, &divisor[power + degree - place], &parts[place]));
            sum.add_weighted(multiples.chain([(1, &self[power], multiplier)]));
            parts[power] = match power < degree {
                true => sum.take(),
                false => sum.take_quotient(&leading).expect(CLEARED),
            };
        }
        (parts.split_off(degree).into(), parts.into())
    }

    /// `count` terms of the series `self / divisor`, if they are integers.
    pub(crate) fn integer_quotient(
        &self,
        divisor: &Self,
        count: usize,
        context: &Context,
    ) -> Result<Option<Self>> {
        let mut series = Quotient::new(self, divisor, u64::MAX);
        // The terms come in doubling stages: a bound known ahead would refuse many small ones.
        while series.terms.len() < count {
            let bits = series.terms.iter().map(BigInt::bits).max().unwrap_or(0);
            context.afford_integers((count + divisor.len() - 1) as f64, bits as f64)?;
            if series.extend(count.min((2 * series.terms.len()).max(SERIES_BLOCK_LEN))).is_none() {
                return Ok(None);
            }
        }
        Ok(Some(series.terms.into()))
    }
}

/// `a / b`, where a theorem says that `b` divides `a`. Panics otherwise.
pub fn divide_known(a: &ZPoly, b: &ZPoly) -> ZPoly {
    a.div_exact(b).expect("the division is known to be exact")
}
