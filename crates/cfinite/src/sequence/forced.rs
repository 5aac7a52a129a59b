//! Recurrences with a forcing term.

use cfinite_poly::kernel::{Reshape, from_coprime, mul_low, qpoly_over, rational};
use cfinite_poly::{Context, IntoRational, QPoly, RationalFunction};
use num_traits::Zero;

use super::CFinite;
use super::closure::{product, sum};
use crate::error::{Error, Result};

impl CFinite {
    /// The sequence at offset 0 that begins with `initial` and goes on by
    /// c0·a(n) + c1·a(n−1) + … + cd·a(n−d) = `forcing`(n), for the `coefficients` c0..cd.
    ///
    /// Starting values beyond the first d are a transient: the rule applies only after them.
    ///
    /// # Examples
    /// ```
    /// use cfinite::CFinite;
    ///
    /// // The towers of Hanoi: a(n) − 2·a(n−1) = 1.
    /// let moves = CFinite::from_forced_recurrence([1, -2], &CFinite::geometric(1, 1), [0])?;
    /// assert_eq!(moves.term(10)?.to_string(), "1023");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if c0 is zero or missing; [`Error::TooFewTerms`] if there are
    /// fewer than d starting values; [`Error::BeforeStart`] if the forcing term starts too late; a
    /// limit.
    ///
    /// # Complexity
    /// A few products and gcds, of degree d plus the forcing term's order.
    pub fn from_forced_recurrence(
        coefficients: impl IntoIterator<Item = impl IntoRational>,
        forcing: &Self,
        initial: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Self> {
        Self::from_forced_recurrence_with(coefficients, forcing, initial, &Context::new())
    }

    /// [`from_forced_recurrence`](Self::from_forced_recurrence) under a context.
    pub fn from_forced_recurrence_with(
        coefficients: impl IntoIterator<Item = impl IntoRational>,
        forcing: &Self,
        initial: impl IntoIterator<Item = impl IntoRational>,
        context: &Context,
    ) -> Result<Self> {
        let coefficients: Vec<_> = coefficients
            .into_iter()
            .map(IntoRational::try_into_rational)
            .collect::<Result<_, _>>()?;
        let initial: Vec<_> =
            initial.into_iter().map(IntoRational::try_into_rational).collect::<Result<_, _>>()?;
        if coefficients.first().is_none_or(Zero::is_zero) {
            return Err(Error::InvalidArgument("the coefficient of a(n) must not be zero"));
        }
        let (needed, given) = (coefficients.len() - 1, initial.len());
        if given < needed {
            return Err(Error::TooFewTerms { needed, given });
        }
        let rule = QPoly::from_iter(coefficients);
        let (whole_rule, rule_scale) = rule.integer_parts();
        let (head, head_scale) = rational::over_common_denominator(&initial);
        // The rule times the sequence: first what the starting values give, then the forcing term.
        let early = qpoly_over(mul_low(&head.into(), whole_rule, given), head_scale * rule_scale);
        let forcing = forcing.starting_at_with(given as i64, context)?;
        let (numerator, denominator) = forcing.function.integer_parts();
        let late = from_coprime(numerator.shifted(given), denominator.clone());
        let right = sum(&early.into(), &late, context)?;
        Ok(Self::from_parts(0, product(&right, &RationalFunction::from(rule).recip()?, context)?))
    }
}
