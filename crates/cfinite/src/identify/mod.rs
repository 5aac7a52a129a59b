//! Finding what kind of sequence some terms come from. Each kind of rule has a file.

mod equation;
mod evidence;
mod holonomic;
mod linear;
mod multiplicative;
mod puzzle;
mod recurrence;
mod regular;
mod report;
mod solved;
mod somos;
#[cfg(test)]
mod tests;
mod transform;
mod triangle;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, IntoRational};
use puzzle::{Fit, Puzzle};
pub use report::{Candidate, CandidateKind, Identification};

use crate::error::{Error, Result};
use crate::guess::collect_terms;

type Search = fn(&Puzzle) -> Result<Option<Fit>>;

/// The searches after that for a linear rule, cheapest first.
const SEARCHES: [Search; 9] = [
    holonomic::fit,
    multiplicative::fit,
    transform::divisor_sum,
    transform::product,
    somos::fit,
    regular::fit,
    |puzzle| equation::fit(puzzle, false),
    |puzzle| equation::fit(puzzle, true),
    triangle::fit,
];

/// Tries every [`CandidateKind`] of rule on the terms, and ranks those that fit by their evidence.
///
/// Each candidate reproduces every term exactly. None is proved. [`Identifier`] has options.
///
/// # Examples
/// ```
/// let found = cfinite::identify([1, 8, 27, 64, 125, 216, 343])?;
/// let best = found.best().expect("cubes are a polynomial");
/// assert_eq!((best.formula(), best.spare_terms()), ("a(n) = (n+1)^3", 3));
/// # Ok::<(), cfinite::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoTerms`]; [`Error::IndexOverflow`]; a limit. Where nothing fits, there is no candidate.
pub fn identify(terms: impl IntoIterator<Item = impl IntoRational>) -> Result<Identification> {
    Identifier::new().identify(terms)
}

/// [`identify`] with options.
#[derive(Clone, Debug, Default)]
pub struct Identifier {
    offset: i64,
    context: Context,
}

impl Identifier {
    /// Offset 0, and the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the index of the first term. Divisor sums and regular sequences depend on it.
    #[must_use]
    pub fn offset(self, offset: i64) -> Self {
        Self { offset, ..self }
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// As [`identify`].
    pub fn identify(
        &self,
        terms: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Identification> {
        let terms = collect_terms(terms, &self.context)?;
        // Rules reach a few indices past either end.
        let reach = 2 * terms.len() as i64 + 100;
        self.offset
            .checked_add(reach)
            .and(self.offset.checked_sub(reach))
            .ok_or(Error::IndexOverflow)?;
        let puzzle = Puzzle::new(&terms, self.offset, &self.context);
        let rules = linear::rules(&puzzle)?;
        let mut fits: Vec<Fit> =
            rules.iter().map(|rule| rule.fit(&puzzle)).collect::<Result<_>>()?;
        if !rules.iter().any(linear::Linear::is_decisive) {
            for (done, search) in (0..).zip(SEARCHES) {
                self.context.report("identifying", done, Some(SEARCHES.len() as u64))?;
                fits.extend(search(&puzzle)?);
            }
        }
        if fits.is_empty() {
            fits.extend(holonomic::fit_little_data(&puzzle)?);
        }
        let implied = fits.iter().map(|fit| fits.iter().any(|other| other.implies(fit)));
        let mut implied = implied.collect::<Vec<_>>().into_iter();
        fits.retain(|_| implied.next() == Some(false));
        fits.sort_by(|a, b| b.evidence.bits.total_cmp(&a.evidence.bits));
        Ok(Identification::new(fits))
    }
}
