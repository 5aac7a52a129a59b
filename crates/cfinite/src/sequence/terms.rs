//! Terms of a sequence, before and after its offset.

use std::collections::VecDeque;

use cfinite_poly::kernel::{
    Budget, Reshape, Scaled, from_coprime, integer, integral_scale, rational,
};
use cfinite_poly::{BigInt, BigRational, Context, Limit, RationalFunction};
use num_traits::{One, Zero};

use super::ring::subtract_product;
use super::{CFinite, jump};
use crate::error::{Error, Result};

impl CFinite {
    /// The term a(`index`). Before the offset, the rule is run backwards.
    ///
    /// # Examples
    /// ```
    /// use cfinite::CFinite;
    ///
    /// let slow = CFinite::from_generating_function("1/((1-x)(1-x^15))".parse()?)?;
    /// assert_eq!(slow.term(10_i64.pow(18))?.to_string(), "66666666666666667");
    /// let fibonacci = CFinite::from_recurrence([1, 1], [0, 1])?;
    /// assert!(fibonacci.term(10_i64.pow(18)).is_err()); // No memory could hold it.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BeforeStart`] for an index before the offset, if the sequence has a transient
    /// (its complexity exceeds its order); a limit, if the term would be too long.
    ///
    /// # Complexity
    /// O(log n) products of polynomials of the order's degree, whose coefficients are at most half
    /// as long as the term (Fiduccia's algorithm).
    pub fn term(&self, index: i64) -> Result<BigRational> {
        self.term_with(index, &Context::new())
    }

    /// [`term`](Self::term) under a context.
    pub fn term_with(&self, index: i64, context: &Context) -> Result<BigRational> {
        let distance = index.abs_diff(self.offset);
        if index >= self.offset {
            return coefficient(&self.function, distance, context);
        }
        coefficient(&self.backwards(index)?, distance - 1, context)
    }

    /// The `count` terms from a(`from`) on.
    ///
    /// # Errors
    /// As [`term`](Self::term).
    ///
    /// # Complexity
    /// One far term, then O(`count`·min(d, log² d)) operations on terms, for order d.
    pub fn terms(&self, from: i64, count: usize) -> Result<Vec<BigRational>> {
        self.terms_with(from, count, &Context::new())
    }

    /// [`terms`](Self::terms) under a context.
    pub fn terms_with(
        &self,
        from: i64,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        context.check(Limit::Degree, count as f64)?;
        let distance = from.abs_diff(self.offset);
        if from >= self.offset || count == 0 {
            return coefficients(&self.function, distance, count, context);
        }
        let early = distance.min(count as u64);
        let mut terms =
            coefficients(&self.backwards(from)?, distance - early, early as usize, context)?;
        terms.reverse();
        terms.extend(coefficients(&self.function, 0, count - early as usize, context)?);
        Ok(terms)
    }

    /// The terms from the offset on, without end, each computed when it is asked for.
    ///
    /// # Examples
    /// ```
    /// let powers = cfinite::CFinite::geometric(1, 3);
    /// let long = powers.iter().position(|term| term.numer().bits() > 64);
    /// assert_eq!(long, Some(41));
    /// ```
    ///
    /// # Complexity
    /// A term costs one product for each nonzero entry of the signature. Only as many terms are
    /// kept as the order.
    pub fn iter(&self) -> impl Iterator<Item = BigRational> + Clone + Send + Sync + '_ {
        let (numerator, denominator) = self.function.integer_parts();
        let (constant, ratio) = (denominator.coefficient(0), integral_scale(denominator));
        let base = constant * &ratio;
        // The integers a(k)·constant·ratio^k obey a rule whose weights are found as they are met.
        let mut weights: Vec<(usize, BigInt)> = Vec::new();
        let mut recent: VecDeque<BigInt> = VecDeque::new();
        let mut power = BigInt::one();
        (0..).map(move |k| {
            if k > 0 && !denominator.coefficient(k).is_zero() {
                let scaled = integer::mul(denominator.coefficient(k), &power);
                weights.push((k, integer::div(&scaled, constant)));
            }
            let mut whole = integer::mul(numerator.coefficient(k), &power);
            for (lag, weight) in &weights {
                subtract_product(&mut whole, weight, &recent[lag - 1]);
            }
            recent.push_front(whole.clone());
            recent.truncate(self.order());
            let scale = integer::mul(constant, &power);
            power *= &ratio;
            rational::smooth_ratio(whole, scale, &base)
        })
    }

    /// The same sequence with the offset `start`: terms are dropped, or added by running the rule
    /// backwards. To renumber the terms instead, see [`with_offset`](Self::with_offset).
    ///
    /// # Errors
    /// As [`term`](Self::term), whose complexity it shares.
    pub fn starting_at(&self, start: i64) -> Result<Self> {
        self.starting_at_with(start, &Context::new())
    }

    /// [`starting_at`](Self::starting_at) under a context.
    pub fn starting_at_with(&self, start: i64, context: &Context) -> Result<Self> {
        let distance = start.abs_diff(self.offset);
        let function = if start >= self.offset {
            tail(&self.function, distance, context)?
        } else {
            reflected(&tail(&self.backwards(start)?, distance, context)?)
        };
        Ok(Self { offset: start, function })
    }

    /// The first `count` terms for callers that cannot fail: quickly where the default limits
    /// allow it, and otherwise one by one.
    pub(crate) fn first_terms(&self, count: usize) -> Vec<BigRational> {
        self.terms(self.offset, count).unwrap_or_else(|_| self.iter().take(count).collect())
    }

    /// Σ a(offset − 1 − k)·x^k, or the error for a caller who wants a(`index`).
    pub(super) fn backwards(&self, index: impl Into<BigInt>) -> Result<RationalFunction> {
        if self.transient() > 0 {
            return Err(Error::BeforeStart { index: index.into(), offset: self.offset });
        }
        Ok(reflected(&self.function))
    }
}

/// −f(1/x)/x, which for a proper f = Σ a(k)·x^k is Σ a(−1 − k)·x^k.
fn reflected(f: &RationalFunction) -> RationalFunction {
    let (numerator, denominator) = f.integer_parts();
    let length = denominator.length();
    from_coprime(-numerator.reversed(length - 1), denominator.reversed(length))
}

fn coefficient(f: &RationalFunction, index: u64, context: &Context) -> Result<BigRational> {
    let series = Scaled::new(f, context)?;
    let whole = jump::term(&series, index, context)?;
    Ok(series.unscale(index, vec![whole]).remove(0))
}

fn coefficients(
    f: &RationalFunction,
    first: u64,
    count: usize,
    context: &Context,
) -> Result<Vec<BigRational>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let series = Scaled::new(f, context)?;
    Ok(series.unscale(first, jump::run(&series, first, count, context)?))
}

/// The series of `f` without its first `skipped` terms.
pub(super) fn tail(
    f: &RationalFunction,
    skipped: u64,
    context: &Context,
) -> Result<RationalFunction> {
    if skipped == 0 {
        return Ok(f.clone());
    }
    // Dropping terms changes no pole, so the quotient stays in lowest terms.
    Ok(jump::tail(&Scaled::new(f, context)?, skipped, context)?.into_function())
}
