//! Power series of rational functions.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::RationalFunction;
use super::scaled::Scaled;
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Limit, Result};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::product_window;
use crate::rings::zpoly::reshape::Reshape;
use crate::rings::zpoly::series::Quotient;

impl RationalFunction {
    /// The first `count` coefficients of the power series at 0.
    ///
    /// # Errors
    /// [`Error::PoleAtZero`](crate::Error::PoleAtZero) if there is no such series;
    /// [`Error::Limit`](crate::Error::Limit) if the terms would be too large.
    ///
    /// # Complexity
    /// O(`count`·min(d, log² d)) operations on the terms, for a denominator of degree d.
    pub fn series(&self, count: usize) -> Result<Vec<BigRational>> {
        self.series_with(count, &Context::new())
    }

    /// [`series`](Self::series) under a context.
    pub fn series_with(&self, count: usize, context: &Context) -> Result<Vec<BigRational>> {
        let scaled = Scaled::new(self, context)?;
        Ok(scaled.unscale(0, scaled.series(count, context)?))
    }
}

impl Scaled {
    /// The count of first terms that do not obey the denominator's rule backwards.
    pub fn transient(&self) -> usize {
        (self.numerator.len() + 1).saturating_sub(self.denominator.len())
    }

    /// The first `count` terms, and the numerator of the series that gives the rest.
    pub(crate) fn split(&self, count: usize, context: &Context) -> Result<(Vec<BigInt>, ZPoly)> {
        let head = self.series(count, context)?;
        let spill = product_window(
            &head,
            self.denominator.coefficients(),
            count..count + self.denominator.len() - 1,
        );
        Ok((head, self.numerator.unshifted(count) - ZPoly::from(spill)))
    }

    /// The first `count` terms of the integer series.
    ///
    /// They come in doubling stages, and the growth seen in each is projected to the end: bounds
    /// from the coefficients alone would refuse long runs of terms that stay small.
    pub fn series(&self, count: usize, context: &Context) -> Result<Vec<BigInt>> {
        const FIRST_STAGE: usize = 256;
        context.check(Limit::Degree, count as f64)?;
        let lags = self.denominator.coefficients().iter().filter(|c| !c.is_zero()).count();
        let admit = |mean_bits: f64| {
            let bits = mean_bits + count as f64 * integer::log2(&self.ratio) / 2.0;
            context.admit(cost::expansion(count as f64, lags as f64, bits))
        };
        admit(0.0)?;
        let longest = |terms: &[BigInt]| terms.iter().map(BigInt::bits).max().unwrap_or(0) as f64;
        let mut series = Quotient::new(&self.numerator, &self.denominator, u64::MAX);
        let mut stage = FIRST_STAGE;
        loop {
            series.extend(stage.min(count)).expect("the denominator begins with 1");
            if stage >= count {
                return Ok(series.terms);
            }
            let (early, late) = series.terms.split_at(stage / 2);
            // Polynomial growth adds under a bit per root when the index doubles, and the
            // numerator may add anything while it lasts.
            let polynomial = (self.denominator.len() + 8) as f64;
            let gain = longest(late) - longest(early) - polynomial;
            let settled = self.numerator.len() <= early.len();
            let slope = if settled { gain.max(0.0) / late.len() as f64 } else { 0.0 };
            admit(longest(late) + slope * (count - stage) as f64 / 2.0)?;
            context.report("expanding a series", stage as u64, Some(count as u64))?;
            stage *= 2;
        }
    }
}
