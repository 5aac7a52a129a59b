//! Padé approximants of given degrees.

use cfinite_poly::kernel::{Budget, fp, mul_low, qpoly_over, rational};
use cfinite_poly::{BigRational, Context, IntoRational, Limit, RationalFunction};

use super::collect_terms;
use super::search::{Shortest, shortest_rule};
use crate::error::{Error, Result};
use crate::sequence::CFinite;

impl CFinite {
    /// The sequence at offset 0 that begins with all the `terms`, and whose generating function has
    /// at most the given degrees above and below. No spare terms are demanded.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::CFinite;
    /// let fit = CFinite::pade([1, 1, 2, 3], 0, 2)?;
    /// assert_eq!(fit.generating_function().to_string(), "1/(1-x-x^2)");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooFewTerms`] unless there are more terms than the two degrees together;
    /// [`Error::NoFit`] if there is no such sequence.
    ///
    /// # Complexity
    /// That of [`guess_cfinite`](crate::guess_cfinite).
    pub fn pade(
        terms: impl IntoIterator<Item = impl IntoRational>,
        numerator_degree: usize,
        denominator_degree: usize,
    ) -> Result<Self> {
        Self::pade_with(terms, numerator_degree, denominator_degree, &Context::new())
    }

    /// [`pade`](Self::pade) under a context.
    pub fn pade_with(
        terms: impl IntoIterator<Item = impl IntoRational>,
        numerator_degree: usize,
        denominator_degree: usize,
        context: &Context,
    ) -> Result<Self> {
        context.check(Limit::Degree, numerator_degree.max(denominator_degree) as f64)?;
        let (terms, head) = (collect_terms(terms, context)?, numerator_degree + 1);
        if terms.len() < head + denominator_degree {
            return Err(Error::TooFewTerms {
                needed: head + denominator_degree,
                given: terms.len(),
            });
        }
        // The rule must hold after the head. Dropping terms, or putting zeros first, makes that the
        // place where a rule of the denominator's degree begins to hold.
        let mut window = vec![BigRational::default(); denominator_degree.saturating_sub(head)];
        window.extend_from_slice(&terms[head.saturating_sub(denominator_degree)..]);
        let Shortest::Rule(tail) =
            shortest_rule(window, Some(denominator_degree), fp::pade, context)?
        else {
            return Err(Error::NoFit {
                numerator: numerator_degree,
                denominator: denominator_degree,
            });
        };
        let denominator = tail.integer_parts().1;
        let (first, below) = rational::over_common_denominator(&terms[..head]);
        let numerator = qpoly_over(mul_low(&first.into(), denominator, head), below);
        Self::from_generating_function(RationalFunction::new(numerator, denominator.clone())?)
    }
}
