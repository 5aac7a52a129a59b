//! Guessing a rule over Q(y), from the rules at whole values of y.
//!
//! A rule of complexity l that N ≥ 2l terms have at one point shows that their l × l Hankel matrix is
//! regular, so no rule over Q(y) is shorter. Conversely, if there is one of complexity L, then it is
//! the rule at each point where that determinant of size L does not vanish.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cfinite_poly::kernel::{Budget, Sampler};
use cfinite_poly::{BigInt, Context, RationalFunction};

use super::bivariate::Bivariate;
use super::fraction::Fraction;
use super::{Sequence, check_parameter};
use crate::cost;
use crate::error::{Error, Result};
use crate::guess::{Guess, Guesser};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Rule {
        complexity: usize,
        order: usize,
    },
    /// No rule has a lesser complexity, and this one is too great.
    TooLong(usize),
}

impl Guesser {
    /// Guesses a rule whose coefficients, like the terms, are rational functions of a `parameter`.
    ///
    /// # Examples
    /// ```
    /// use cfinite::{Guesser, ZPoly};
    ///
    /// let rows: [&[u8]; 4] = [&[1], &[1, 1], &[1, 2, 1], &[1, 3, 3, 1]];
    /// let guess = Guesser::new().guess_parametric(rows.map(|row| ZPoly::new(row.to_vec())), 'y')?;
    /// assert_eq!(guess.sequence().to_string(), "a(n) = (y+1)*a(n-1), a(0) = 1");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`guess_cfinite`](crate::guess_cfinite); [`Error::InvalidArgument`] unless the
    /// parameter is a small letter other than n, e and i.
    ///
    /// # Complexity
    /// One guess over the rationals for each degree of the rule's coefficients, and one exact check.
    pub fn guess_parametric(
        &self,
        terms: impl IntoIterator<Item = impl Into<RationalFunction>>,
        parameter: char,
    ) -> Result<Guess<Sequence>> {
        check_parameter(parameter)?;
        let mut listed = Vec::new();
        for term in terms {
            self.context.afford_integers(listed.len() as f64, 0.0)?;
            listed.push(term.into());
        }
        let function = Fraction::fitting(&listed, self.min_spare, &self.context)?;
        let sequence = Sequence::new(Some(parameter), self.offset, function);
        Ok(Guess { spare_terms: listed.len() - 2 * sequence.complexity(), sequence })
    }
}

impl Fraction {
    /// The simplest series that begins with `terms`, of which `spare` must be left over.
    pub(super) fn fitting(
        terms: &[RationalFunction],
        spare: usize,
        context: &Context,
    ) -> Result<Self> {
        let (count, (whole, common)) = (terms.len(), Bivariate::cleared(terms));
        let longest = count.saturating_sub(spare) / 2;
        let (unlucky, failures) = (longest * whole.inner_degree(), AtomicUsize::new(0));
        let guesser = Guesser::new().min_spare(spare).context(context);
        let solve = |point: &BigInt| {
            let mut values = whole.at(point).into_coefficients();
            values.resize(count, BigInt::ZERO);
            match guesser.guess(values).map(Guess::into_sequence) {
                Ok(found) => {
                    let (degree, bits) = (whole.inner_degree() as f64, whole.height() as f64);
                    context.admit(cost::parametric_guess(
                        count as f64,
                        found.order() as f64,
                        degree,
                        bits,
                    ))?;
                    let rank = Rank::Rule { complexity: found.complexity(), order: found.order() };
                    Ok(Some((rank, found.signature())))
                }
                Err(Error::Unconfirmed { complexity, .. }) if 2 * complexity <= count + 1 => {
                    Ok(Some((Rank::TooLong(complexity), Vec::new())))
                }
                Err(Error::Unconfirmed { .. }) => {
                    let is_sure = failures.fetch_add(1, Relaxed) >= unlucky;
                    Ok(is_sure.then(|| (Rank::TooLong(longest + 1), Vec::new())))
                }
                Err(error) => Err(error),
            }
        };
        let check = |&rank: &Rank, signature: Vec<RationalFunction>, _| match rank {
            Rank::TooLong(complexity) => Err(Error::Unconfirmed {
                complexity,
                terms_needed: spare.saturating_add(2 * complexity),
            }),
            Rank::Rule { complexity, .. } => {
                let rule = rule_of(&signature);
                let numerator = whole.mul_window(&rule, 0..count, context)?;
                let fits = numerator.length() <= complexity;
                Ok(fits.then(|| Self::from_coprime(numerator, rule.map(|c| c * &common))))
            }
        };
        let found = Sampler::new("guessing", context).by_check(3..usize::MAX, solve, check)?;
        Ok(found.expect("only a limit ends the search"))
    }
}

/// A multiple of 1 − c1·x − … − cd·x^d.
pub(super) fn rule_of(signature: &[RationalFunction]) -> Bivariate {
    let (lower, common) = Bivariate::cleared(signature);
    Bivariate::from(common).add(&lower.map(|c| -c).shifted(1))
}
