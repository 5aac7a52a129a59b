//! Guessing the recurrence behind a list of terms.

mod naive;

use cfinite_poly::{Context, IntoRational};

use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// Finds the shortest recurrence behind `terms`.
pub fn guess_cfinite(terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Guess> {
    Guesser::new().guess(terms)
}

/// The options of a guess.
#[derive(Clone, Debug)]
pub struct Guesser {
    offset: i64,
    min_spare: usize,
    context: Context,
}

impl Default for Guesser {
    fn default() -> Self {
        Self::new()
    }
}

impl Guesser {
    /// Offset 0, 2 spare terms.
    pub fn new() -> Self {
        Self { offset: 0, min_spare: 2, context: Context::new() }
    }

    /// Sets the index of the first term.
    #[must_use]
    pub fn offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// Sets how many spare terms confirm a rule.
    #[must_use]
    pub fn min_spare(self, min_spare: usize) -> Self {
        Self { min_spare, ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// Guesses over the rationals.
    pub fn guess(&self, terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Guess> {
        let terms: Vec<_> = terms.into_iter().map(IntoRational::into_rational).collect();
        if terms.is_empty() {
            return Err(Error::NoTerms);
        }
        cfinite_poly::kernel::Budget::check(
            &self.context,
            cfinite_poly::Limit::Degree,
            terms.len() as f64,
        )?;
        let signature = naive::shortest_rule(&terms);
        let complexity = signature.len();
        let terms_needed = self.min_spare.saturating_add(2 * complexity);
        if terms.len() < terms_needed {
            return Err(Error::Unconfirmed { complexity, terms_needed });
        }
        let sequence = CFinite::from_recurrence(signature, &terms[..complexity])?;
        Ok(Guess {
            sequence: sequence.with_offset(self.offset),
            spare_terms: terms.len() - 2 * complexity,
        })
    }
}

/// A rule that reproduces every given term with terms to spare. It is evidence, never a proof.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guess<S = CFinite> {
    sequence: S,
    spare_terms: usize,
}

impl<S> Guess<S> {
    /// The sequence that continues the terms.
    pub fn sequence(&self) -> &S {
        &self.sequence
    }

    /// As [`sequence`](Self::sequence), without a copy.
    pub fn into_sequence(self) -> S {
        self.sequence
    }

    /// How many terms the rule explains beyond those that determine it.
    pub fn spare_terms(&self) -> usize {
        self.spare_terms
    }
}
