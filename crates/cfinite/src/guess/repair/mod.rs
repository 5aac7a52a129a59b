//! Finding the one or two wrong terms in a list that otherwise follows a rule.

mod search;
mod sieve;
#[cfg(test)]
mod tests;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::{BigRational, IntoRational};
use search::{Candidate, SIEVE_MIN_COMPLEXITY, best_candidates};

use crate::error::{Error, Result};
use crate::guess::{Guess, Guesser, collect_terms};
use crate::holonomic::random_images;

/// A term that breaks a rule, and the value that would keep it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Correction {
    index: i64,
    given: Reduced,
    expected: Reduced,
}

impl Correction {
    /// The index of the term, offset included.
    pub fn index(&self) -> i64 {
        self.index
    }

    /// The term as it was given.
    pub fn given(&self) -> &BigRational {
        &self.given.0
    }

    /// The term that the rule expects.
    pub fn expected(&self) -> &BigRational {
        &self.expected.0
    }
}

/// One or two corrections after which the terms confirm a rule. See [`Guesser::repair`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Repair {
    corrections: Vec<Correction>,
    guess: Guess,
}

impl Repair {
    /// The corrections, by rising index.
    pub fn corrections(&self) -> &[Correction] {
        &self.corrections
    }

    /// The guess for the mended terms. Its spare terms include the 2 that each correction needs.
    pub fn guess(&self) -> &Guess {
        &self.guess
    }

    /// As [`guess`](Self::guess), without a copy.
    pub fn into_guess(self) -> Guess {
        self.guess
    }
}

impl Guesser {
    /// The best ways to make the terms confirm a rule by changing one or two of them.
    ///
    /// Each correction needs 2 more spare terms. The best repairs have the least sum of complexity
    /// and corrections, and no more than the complexity of the terms as they stand. Several are a
    /// tie, in the order of their indices; a repair that only adds to another is left out. A rule of
    /// complexity L is found whenever 2L consecutive terms are right.
    ///
    /// Where [`guess`](Self::guess) confirms a rule as well, a repair is only a suggestion: the terms
    /// that it changes may be a true transient.
    ///
    /// # Examples
    /// ```
    /// let repairs = cfinite::Guesser::new().repair([0, 1, 1, 2, 3, 5, 8, 31, 21, 34, 55, 89])?;
    /// let [typo] = repairs[0].corrections() else { panic!("one term is wrong") };
    /// assert_eq!((typo.index(), typo.expected().to_string()), (7, "13".into()));
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoTerms`]; [`Error::IndexOverflow`]; [`Limit`](cfinite_poly::Error::Limit) if the
    /// search would be too large. Where there is no repair, the list is empty.
    ///
    /// # Complexity
    /// O(N·L) word operations and a few guesses, if N terms have a rule of complexity L < N/12.
    /// Otherwise O(N^2.5) word operations, since every stretch of terms is tried, and O(N²) for
    /// each long stretch whose rule nearly fits the terms beside it.
    pub fn repair(
        &self,
        terms: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Vec<Repair>> {
        let terms = collect_terms(terms, &self.context)?;
        self.offset.checked_add(terms.len() as i64).ok_or(Error::IndexOverflow)?;
        let max_score = match self.guess(&terms) {
            Ok(guess) => guess.sequence().complexity(),
            Err(Error::Unconfirmed { .. }) => terms.len().saturating_sub(self.min_spare) / 2,
            Err(error) => return Err(error),
        };
        for (field, image) in random_images(&terms) {
            let candidates =
                best_candidates(field, &image, max_score, SIEVE_MIN_COMPLEXITY, &self.context)?;
            let repairs = candidates.iter().map(|candidate| self.confirm(&terms, candidate));
            // A candidate fails only if the prime misled.
            if let Some(repairs) = repairs.collect::<Result<_>>()? {
                return Ok(repairs);
            }
        }
        unreachable!("the primes are endless")
    }

    /// The repair over the rationals, if it is what its image promised.
    fn confirm(&self, terms: &[BigRational], candidate: &Candidate) -> Result<Option<Repair>> {
        let confirmed = |result| match result {
            Err(Error::Unconfirmed { .. }) => Ok(None),
            other => other.map(Some),
        };
        // The rule of order 0 rests on no terms, and continues a single zero.
        let zero = [0.into_rational()];
        let clean =
            if candidate.clean.is_empty() { &zero } else { &terms[candidate.clean.clone()] };
        let local = self.clone().offset(candidate.clean.start as i64).min_spare(0);
        let Some(rule) = confirmed(local.guess(clean))?.map(Guess::into_sequence) else {
            return Ok(None);
        };
        let (mut mended, mut corrections) = (terms.to_vec(), Vec::new());
        for &position in &candidate.positions {
            let expected = rule.term_with(position as i64, &self.context)?;
            if rational::eq(&expected, &terms[position]) {
                return Ok(None);
            }
            let given = Reduced(std::mem::replace(&mut mended[position], expected.clone()));
            let index = self.offset + position as i64;
            corrections.push(Correction { index, given, expected: Reduced(expected) });
        }
        let strict = self.clone().min_spare(self.min_spare + 2 * corrections.len());
        Ok(confirmed(strict.guess(mended))?.map(|guess| Repair { corrections, guess }))
    }
}
