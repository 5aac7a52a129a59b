//! Guessing the recurrence behind a list of terms.

#[cfg(test)]
mod naive;
mod pade;
pub mod repair;
mod search;
#[cfg(test)]
mod tests;

use std::fmt;

use cfinite_poly::kernel::fp::{self, Profile};
use cfinite_poly::kernel::{Budget, Field};
use cfinite_poly::{BigRational, Context, IntoInteger, IntoRational, Limit};
use search::{Shortest, shortest_rule};

use crate::cost;
use crate::error::{Error, Result};
use crate::modular::{CFiniteMod, prime_field, residue};
use crate::sequence::CFinite;

/// Room is made ahead for no more terms than this, whatever an iterator promises.
const RESERVED_TERMS: usize = 1 << 16;

/// Finds the shortest linear recurrence with constant coefficients behind `terms`.
///
/// N terms whose least [complexity](CFinite::complexity) is L leave N − 2L *spare terms*. A guess is
/// confirmed when it reproduces every term exactly with at least 2 to spare. [`Guesser`] has options.
///
/// # Examples
/// ```
/// use cfinite::{Error, guess_cfinite};
///
/// let guess = guess_cfinite([0, 1, 1, 2, 3, 5, 8, 13])?;
/// assert_eq!(guess.spare_terms(), 4);
/// assert_eq!(guess.sequence().generating_function().to_string(), "x/(1-x-x^2)");
///
/// let primes = guess_cfinite([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]);
/// assert!(matches!(primes, Err(Error::Unconfirmed { complexity: 6, terms_needed: 14, .. })));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// [`Error::NoTerms`]; [`Error::Unconfirmed`], which says what the terms rule out;
/// [`Limit`](cfinite_poly::Error::Limit) if the search would be too large.
///
/// # Complexity
/// O(N log² N) word operations and one pass over the terms for each word of the rule's coefficients,
/// then one product of the rule with the terms.
pub fn guess_cfinite(terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Guess> {
    Guesser::new().guess(terms)
}

/// How a rule is searched modulo a prime. The methods give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Berlekamp and Massey's algorithm, which is the faster.
    #[default]
    BerlekampMassey,
    /// The diagonal Padé approximant, by Euclid's algorithm. For other degrees see [`CFinite::pade`].
    Pade,
}

impl Method {
    fn search(self) -> fn(Field, &[u64]) -> Profile {
        match self {
            Self::BerlekampMassey => fp::berlekamp_massey,
            Self::Pade => fp::pade,
        }
    }
}

/// [`guess_cfinite`] with options.
///
/// # Examples
/// ```
/// use cfinite::Guesser;
///
/// let squares = Guesser::new().offset(1).min_spare(1).guess([1, 4, 9, 16, 25, 36, 49])?;
/// assert_eq!(squares.sequence().term(12)?.to_string(), "144");
///
/// let powers = Guesser::new().guess_mod([1, 3, 2, 6, 4, 5], 7)?;
/// assert_eq!(powers.sequence().signature(), [3.into()]);
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guesser {
    pub(crate) offset: i64,
    pub(crate) min_spare: usize,
    method: Method,
    pub(crate) context: Context,
}

impl Default for Guesser {
    fn default() -> Self {
        Self::new()
    }
}

impl Guesser {
    /// Offset 0, 2 spare terms, Berlekamp–Massey, and the default limits.
    pub fn new() -> Self {
        Self { offset: 0, min_spare: 2, method: Method::default(), context: Context::new() }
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

    /// Sets the method.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// Guesses over the rationals, with the errors and cost of [`guess_cfinite`].
    pub fn guess(&self, terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Guess> {
        // The search clears denominators, so a gcd for each term would be wasted.
        let terms =
            collect(terms.into_iter().map(|term| Ok(term.try_into_unreduced()?)), &self.context)?;
        let count = terms.len();
        let longest = count.checked_sub(self.min_spare).map(|usable| usable / 2);
        match shortest_rule(terms, longest, self.method.search(), &self.context)? {
            Shortest::TooLong(complexity) => Err(self.unconfirmed(complexity)),
            Shortest::Rule(function) => {
                let sequence = CFinite::from_parts(self.offset, function);
                Ok(Guess { spare_terms: count - 2 * sequence.complexity(), sequence })
            }
        }
    }

    /// Guesses modulo a prime below 2^64, in O(N log² N) word operations.
    ///
    /// Each spare term agrees by chance once in `prime` times, so small primes call for more.
    ///
    /// # Errors
    /// [`Error::NotPrime`]; [`Error::NoResidue`] if the prime divides a term's denominator; and
    /// those of [`guess_cfinite`].
    pub fn guess_mod(
        &self,
        terms: impl IntoIterator<Item = impl IntoRational>,
        prime: impl IntoInteger,
    ) -> Result<Guess<CFiniteMod>> {
        let field = prime_field(prime.into_integer())?;
        let terms = collect_residues(field, terms, &self.context)?;
        let profile = self.profile(field, &terms)?;
        let complexity = profile.complexity();
        let spare =
            terms.len().checked_sub(2 * complexity).filter(|&spare| spare >= self.min_spare);
        let spare_terms = spare.ok_or_else(|| self.unconfirmed(complexity))?;
        Ok(Guess { sequence: self.continued(field, &terms, &profile), spare_terms })
    }

    /// A sequence of least [complexity](CFiniteMod::complexity) that begins with the terms modulo a
    /// prime below 2^64, whether or not they confirm it: plain Berlekamp–Massey.
    ///
    /// No terms give the zero sequence. Past a complexity of half the terms, it is one of several.
    ///
    /// # Examples
    /// ```
    /// let shortest = cfinite::Guesser::new().shortest_mod([0, 0, 0, 1], 998_244_353)?;
    /// assert_eq!(shortest.complexity(), 4);
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotPrime`]; [`Error::NoResidue`] if the prime divides a term's denominator; a limit.
    pub fn shortest_mod(
        &self,
        terms: impl IntoIterator<Item = impl IntoRational>,
        prime: impl IntoInteger,
    ) -> Result<CFiniteMod> {
        let field = prime_field(prime.into_integer())?;
        let mut terms = match collect_residues(field, terms, &self.context) {
            Err(Error::NoTerms) => Vec::new(),
            terms => terms?,
        };
        let mut profile = self.profile(field, &terms)?;
        if profile.failure.is_some() {
            // A complexity L cannot jump before term 2L, so any further terms settle a rule.
            terms.resize(2 * profile.complexity(), 0);
            profile = self.profile(field, &terms)?;
        }
        Ok(self.continued(field, &terms, &profile))
    }

    fn profile(&self, field: Field, terms: &[u64]) -> Result<Profile> {
        self.context.admit(cost::modular_guess(terms.len()))?;
        self.context.report("guessing", 0, None)?;
        Ok(self.method.search()(field, terms))
    }

    /// The sequence that continues the terms by a rule that never fails on them.
    fn continued(&self, field: Field, terms: &[u64], profile: &Profile) -> CFiniteMod {
        let numerator = fp::mul_window(field, &profile.rule, terms, 0..profile.complexity());
        CFiniteMod::from_words(self.offset, field, &numerator, &profile.rule)
    }

    fn unconfirmed(&self, complexity: usize) -> Error {
        Error::Unconfirmed {
            complexity,
            terms_needed: self.min_spare.saturating_add(2 * complexity),
        }
    }
}

/// The terms in lowest terms, of which there must be some. An endless iterator meets the limit.
pub(crate) fn collect_terms(
    terms: impl IntoIterator<Item = impl IntoRational>,
    context: &Context,
) -> Result<Vec<BigRational>> {
    collect(terms.into_iter().map(|term| Ok(term.try_into_rational()?)), context)
}

/// As [`collect_terms`], keeping only their residues modulo a prime.
fn collect_residues(
    field: Field,
    terms: impl IntoIterator<Item = impl IntoRational>,
    context: &Context,
) -> Result<Vec<u64>> {
    collect(terms.into_iter().map(|term| residue(field, &term.try_into_rational()?)), context)
}

fn collect<T>(terms: impl Iterator<Item = Result<T>>, context: &Context) -> Result<Vec<T>> {
    let allowed = context.allowed(Limit::Degree);
    context.check(Limit::Degree, terms.size_hint().0 as f64)?;
    let most = usize::try_from(allowed).map_or(usize::MAX, |allowed| allowed.saturating_add(1));
    let mut kept = Vec::with_capacity(terms.size_hint().0.min(RESERVED_TERMS));
    for term in terms.take(most) {
        kept.push(term?);
    }
    context.check(Limit::Degree, kept.len() as f64)?;
    if kept.is_empty() { Err(Error::NoTerms) } else { Ok(kept) }
}

/// A rule that reproduces every given term with terms to spare. It is evidence, never a proof.
///
/// It holds a [`CFinite`], or a [`CFiniteMod`] when guessed modulo a prime.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guess<S = CFinite> {
    pub(crate) sequence: S,
    pub(crate) spare_terms: usize,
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

/// The rule, marked as a guess.
impl<S: fmt::Display> fmt::Display for Guess<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (guessed, with {} to spare)", self.sequence, self.spare_terms)
    }
}
