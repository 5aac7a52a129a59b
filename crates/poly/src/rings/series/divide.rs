//! Quotients of series.

use num_bigint::BigInt;
use num_traits::One;

use super::growth::{Growth, joined, stages};
use super::recurrence::{self, Lags, unroll};
use super::{Series, product, words};
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::error::{Error, Result};
use crate::base::tuning::{PSEUDO_DIVISION_MAX_BITS, SERIES_NEWTON_MIN_LEN};
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::series::Quotient;

impl Series {
    /// The reciprocal.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if every known coefficient is zero; [`Error::PoleAtZero`] if the
    /// constant term is.
    pub fn recip(&self) -> Result<Self> {
        self.recip_with(&Context::new())
    }

    /// [`recip`](Self::recip) under a context.
    pub fn recip_with(&self, context: &Context) -> Result<Self> {
        self.with_terms(QPoly::one()).try_div_with(self, context)
    }

    /// The quotient by `divisor`. If that begins with x^v, the power cancels, and so many
    /// coefficients fewer are known.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{QPoly, Series};
    /// let x = Series::new(QPoly::x(), 6);
    /// let bernoulli = x.try_div(&(x.exp()? - 1))?.to_ordinary()?;
    /// assert_eq!(bernoulli.to_string(), "1-x/2+x^2/6-x^4/30+O(x^5)");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if every known coefficient of `divisor` is zero;
    /// [`Error::PoleAtZero`] if the quotient would have a negative power.
    pub fn try_div(&self, divisor: &Self) -> Result<Self> {
        self.try_div_with(divisor, &Context::new())
    }

    /// [`try_div`](Self::try_div) under a context.
    pub fn try_div_with(&self, divisor: &Self, context: &Context) -> Result<Self> {
        let zeros = divisor.valuation().ok_or(Error::DivisionByZero)?;
        if self.valuation().unwrap_or(self.precision) < zeros {
            return Err(Error::PoleAtZero);
        }
        let end = self.precision.min(divisor.precision);
        if zeros == 0 && self.precision == divisor.precision {
            return Ok(self.with_terms(quotient(
                &self.polynomial,
                &divisor.polynomial,
                end,
                context,
            )?));
        }
        let [a, b] = [self, divisor].map(|f| f.polynomial.window(zeros..end));
        Ok(Self::new(quotient(&a, &b, end - zeros, context)?, end - zeros))
    }
}

/// `count` terms of a/b, for b(0) ≠ 0.
pub fn quotient(a: &QPoly, b: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    if a.is_zero() || count == 0 {
        Ok(QPoly::zero())
    } else if b.len() == 1 {
        Ok(a.truncate(count) / b.coefficient(0))
    } else if let Some(terms) = words::quotient(a, b, count, context) {
        terms
    } else if count <= SERIES_NEWTON_MIN_LEN
        && count as u64 * b.integer_parts().0[0].bits() <= PSEUDO_DIVISION_MAX_BITS
    {
        quotient_in_integers(a, b, count, context)
    } else if recurrence::suits(b, count) {
        quotient_recurrence(a, b, count, context)
    } else {
        quotient_newton(a, b, count, context)
    }
}

/// Over the denominator b_0^`count`, for so few terms that it is short and their growth needs no
/// watching.
fn quotient_in_integers(a: &QPoly, b: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    context.afford_integers(count as f64, a.bits() + count as f64 * b.bits())?;
    let ((a, a_denominator), (b, b_denominator)) = (a.integer_parts(), b.integer_parts());
    let common = integer::pow(&b[0], count as u64);
    let scaled = if common.is_one() { a } else { &a.scale(&common) };
    let mut series = Quotient::new(scaled, b, u64::MAX);
    series.extend(count).expect("the power clears every denominator");
    let terms = qpoly_over(series.terms.into(), common);
    Ok(if a_denominator == b_denominator { terms } else { terms * (b_denominator, a_denominator) })
}

/// By b_0·y_k = a_k − Σ b_j·y_(k−j), on the numerators of a and b.
pub fn quotient_recurrence(a: &QPoly, b: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let ((a, a_denominator), (b, b_denominator)) = (a.integer_parts(), b.integer_parts());
    let lags = Lags::of(b);
    let terms = unroll(count, b.len() - 1, BigInt::one(), context, |k, earlier, sum| {
        let known = lags.with_terms(k, earlier.numerators).map(|(_, c, term)| (-1, c, term));
        sum.add_weighted(known.chain((k < a.len()).then(|| (1, &a[k], earlier.denominator))));
        b.coefficient(0).clone()
    })?;
    Ok(if a_denominator == b_denominator { terms } else { terms * (b_denominator, a_denominator) })
}

/// Newton's iteration gives half the terms of 1/b, and its last step takes in a (Karp and
/// Markstein, 1997).
pub fn quotient_newton(a: &QPoly, b: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let mut growth = Growth::new(count, context)?;
    let half = count.div_ceil(2);
    let (mut known, later) = stages(half, SERIES_NEWTON_MIN_LEN);
    let mut recip = quotient_recurrence(&QPoly::one(), &b.truncate(known), known, context)?;
    for next in later {
        growth.observe(known, recip.bits())?;
        (recip, known) = (extend_recip(b, &recip, known, next, context)?, next);
    }
    let low = product(&a.truncate(half), &recip, 0..half, context)?;
    let error = a.window(half..count) - product(&b.truncate(count), &low, half..count, context)?;
    Ok(joined(&low, half, &product(&error, &recip, 0..count - half, context)?))
}

/// From the `known` terms y of 1/b to `count`, at most twice as many, by y + y·(1 − b·y).
pub fn extend_recip(
    b: &QPoly,
    recip: &QPoly,
    known: usize,
    count: usize,
    context: &Context,
) -> Result<QPoly> {
    let error = product(&b.truncate(count), recip, known..count, context)?;
    Ok(joined(recip, known, &product(&-error, recip, 0..count - known, context)?))
}
