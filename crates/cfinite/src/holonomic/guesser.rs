//! The entry points.

use cfinite_poly::kernel::{Budget, Field, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoInteger, IntoRational};

use super::evidence::{Evidence, weigh};
use super::exact::{lift, lift_image};
use super::rule::Guess;
use super::search::{descend, search};
use super::system::{Shape, System, random_images};
use crate::cost;
use crate::error::{Error, Result};
use crate::guess::collect_terms;
use crate::modular::{prime_field, residues};

/// Finds the confirmed rule Σ p_i(n)·a(n−i) = 0 with the fewest unknowns, and then the least order.
///
/// The p_i have no common factor, so the rule may hold only from a later term on. It is confirmed
/// when every term from there satisfies it exactly, and:
///
/// - It has 4 *spare equations*: those that count, less d + 1 for each nonzero p_i, plus 1, less one
///   for each earlier equation that fails. An equation does not count if its terms are all zero,
///   or, unless the rule is C-finite, if d + 1 others have the same terms up to scale.
/// - p_0 vanishes at no more than two indices of the terms.
/// - Terms that are all integers go on as integers, for the next 20.
///
/// A rule that fails these is unconfirmed, not ruled out. [`Guesser`] has options.
///
/// # Errors
/// [`Error::NoTerms`]; [`Error::NoHolonomicRule`], with the pairs that are [`excluded`] among those
/// searched; [`Limit`](cfinite_poly::Error::Limit) if the search would be too large.
///
/// # Complexity
/// O(U^2.5 + N·U) word operations to search up to U unknowns with N terms, or up to O(U³ log U)
/// where many rules fit that are not confirmed. Then O(r·U² + N·U) for
/// each word of the rule's coefficients, and one exact pass over the terms.
pub fn guess(terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Guess> {
    Guesser::new().guess(terms)
}

/// [`guess`] with options.
///
/// # Examples
/// ```
/// use cfinite::holonomic::Guesser;
///
/// let factorials = Guesser::new().offset(1).min_spare(2).guess([1, 2, 6, 24, 120, 720])?;
/// assert_eq!(factorials.to_string(), "a(n) - n*a(n-1) = 0");
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Guesser {
    offset: i64,
    min_spare: usize,
    max_unknowns: usize,
    context: Context,
}

impl Default for Guesser {
    fn default() -> Self {
        Self::new()
    }
}

impl Guesser {
    /// Offset 0, 4 spare equations, up to 1,500 unknowns, and the default limits.
    pub fn new() -> Self {
        Self { offset: 0, min_spare: 4, max_unknowns: 1500, context: Context::new() }
    }

    /// Sets the index of the first term.
    #[must_use]
    pub fn offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// Sets how many spare equations confirm a rule. Any terms have a rule with none, so 0 acts as 1.
    #[must_use]
    pub fn min_spare(self, min_spare: usize) -> Self {
        Self { min_spare: min_spare.max(1), ..self }
    }

    /// Searches only rules with (order + 1)·(degree + 1) up to this. Every term is still checked.
    #[must_use]
    pub fn max_unknowns(self, max_unknowns: usize) -> Self {
        Self { max_unknowns, ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// Guesses over the rationals, with the cost of [`guess`].
    ///
    /// # Errors
    /// [`Error::IndexOverflow`] if the indices pass `i64::MAX`, and those of [`guess`].
    pub fn guess(&self, terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Guess> {
        let terms = self.collect(terms)?;
        for (field, image) in random_images(&terms) {
            let system = System { field, offset: self.offset, terms: &image };
            if let Some(guess) =
                self.find(system, |evidence| self.lifted(field, evidence, &terms))?
            {
                return Ok(guess);
            }
        }
        unreachable!("the primes are endless")
    }

    /// The rule over the rationals, unless integer terms leave the integers by it. It is
    /// `Some(None)` where the prime misled, which ends the search with that prime.
    fn lifted(
        &self,
        field: Field,
        evidence: &Evidence,
        terms: &[BigRational],
    ) -> Result<Option<Option<Guess>>> {
        let Evidence { shape, rule: image, skipped, .. } = evidence;
        let same_zeros = |rule: &Vec<BigInt>| {
            rule.iter().map(|c| c.bits() == 0).eq(image.iter().map(|&c| c == 0))
        };
        let (start, tail) = (self.offset + *skipped as i64, &terms[*skipped..]);
        let rule = match lift_image(field, image, shape.order, start, tail, &self.context)? {
            None => lift(*shape, start, tail, &self.context)?,
            found => found,
        };
        let Some(rule) = rule.filter(same_zeros) else { return Ok(Some(None)) };
        let guess = Guess::new(evidence, &rule, None, self.offset, terms);
        let goes_on = !terms.iter().all(BigRational::is_integer)
            || guess.goes_on_in_integers(&self.context)?;
        Ok(goes_on.then_some(Some(guess)))
    }

    /// Guesses modulo a prime below 2^64, with degrees below the prime.
    ///
    /// Each spare equation holds by chance once in `prime` times, so small primes call for more.
    ///
    /// # Errors
    /// [`Error::NotPrime`]; [`Error::NoResidue`] if the prime divides a term's denominator; and
    /// those of [`guess`](Self::guess).
    pub fn guess_mod(
        &self,
        terms: impl IntoIterator<Item = impl IntoRational>,
        prime: impl IntoInteger,
    ) -> Result<Guess> {
        let field = prime_field(prime.into_integer())?;
        let terms = residues(field, &self.collect(terms)?)?;
        let values: Vec<BigRational> = terms.iter().map(IntoRational::into_rational).collect();
        self.find(System { field, offset: self.offset, terms: &terms }, |evidence| {
            let rule: Vec<BigInt> = evidence.rule.iter().map(|&c| c.into()).collect();
            let prime = Some(field.modulus().into());
            Ok(Some(Guess::new(evidence, &rule, prime, self.offset, &values)))
        })
    }

    fn collect(
        &self,
        terms: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Vec<BigRational>> {
        let terms = collect_terms(terms, &self.context)?;
        self.offset.checked_add(terms.len() as i64).ok_or(Error::IndexOverflow)?;
        self.context.admit(cost::copied_terms(
            terms.len() as f64,
            terms.iter().map(rational::size).sum(),
        ))?;
        Ok(terms)
    }

    /// The smallest rule with enough evidence that `accept` makes something of.
    fn find<T>(
        &self,
        system: System,
        accept: impl Fn(&Evidence) -> Result<Option<T>>,
    ) -> Result<T> {
        let confirm = |shape: Shape, rule: &[u64]| {
            // From degree p on, a polynomial can vanish at every index.
            let evidence = weigh(system, shape.order, rule)
                .filter(|_| (shape.degree as u64) < system.field.modulus())
                .filter(|evidence| evidence.spare_equations >= self.min_spare);
            let Some(evidence) = evidence else { return Ok(None) };
            // Past a failure a smaller rule may fit, and the search meets that at its own shape.
            let is_smallest = evidence.skipped == 0
                || system.after(evidence.skipped).solve(evidence.shape, &self.context)?.as_ref()
                    == Some(&evidence.rule);
            if is_smallest { accept(&evidence) } else { Ok(None) }
        };
        let outcome = search(system, self.max_unknowns, confirm, &self.context)?;
        outcome.found.ok_or(Error::NoHolonomicRule { excluded: outcome.excluded })
    }
}

/// The maximal pairs (order, degree) that terms modulo a prime rule out, by rising order from 1.
///
/// The pair (r, d) is ruled out when its system, with an equation for each term after the first r,
/// has full column rank; that needs at least as many equations as unknowns.
///
/// This is a proof over the rationals, for any sequence with these residues whose denominators the
/// prime does not divide. A rational rule scales to coprime integer coefficients, and these reduce
/// to a nonzero solution modulo the prime. So no nonzero rule of order ≤ r and degree ≤ d holds for
/// all n ≥ s + r, where s is the index of the first term given. To speak of rules that start
/// later, leave out the first terms.
///
/// # Examples
/// ```
/// let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// assert_eq!(cfinite::holonomic::excluded(primes, 1_000_003)?, [(1, 4), (2, 2), (3, 1), (5, 0)]);
/// # Ok::<(), cfinite::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoTerms`]; [`Error::NotPrime`] unless it is a prime below 2^64; [`Error::NoResidue`] if
/// it divides a term's denominator; [`Limit`](cfinite_poly::Error::Limit) for too many terms.
///
/// # Complexity
/// O(N^2.5) word operations for N terms that obey no rule, and at most O(N³ log N).
pub fn excluded(
    terms: impl IntoIterator<Item = impl IntoRational>,
    prime: impl IntoInteger,
) -> Result<Vec<(usize, usize)>> {
    excluded_with(terms, prime, &Context::new())
}

/// [`excluded`] under a context.
pub fn excluded_with(
    terms: impl IntoIterator<Item = impl IntoRational>,
    prime: impl IntoInteger,
    context: &Context,
) -> Result<Vec<(usize, usize)>> {
    let field = prime_field(prime.into_integer())?;
    let terms = residues(field, &collect_terms(terms, context)?)?;
    // A shift of n keeps every degree, so the offset does not matter.
    let system = System { field, offset: 0, terms: &terms };
    Ok(descend(system, terms.len(), |_, _| Ok(None::<()>), context)?.excluded)
}
