//! Comparing methods that should agree.

use cfinite::Guesser;
use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigInt, Context, RationalFunction};
use itertools::Itertools;

use crate::error::Result;
use crate::pile::scaling::unscale_coprime;

/// A named way to compute a list of generating functions for a game of type `G`.
pub(crate) type Method<G> = (&'static str, fn(&G, &Context) -> Result<Vec<RationalFunction>>);

/// The generating functions that independent methods found for one game.
///
/// Each method gives one function per *case*: a start of a pile game, a seat of a race, or the one
/// start of a length.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CrossCheck {
    results: Vec<(&'static str, Vec<RationalFunction>)>,
}

impl CrossCheck {
    pub(crate) fn run<G>(game: &G, methods: &[Method<G>], context: &Context) -> Result<Self> {
        let run = |(name, method): &Method<G>| Ok((*name, method(game, context)?));
        Ok(Self { results: methods.iter().map(run).collect::<Result<_>>()? })
    }

    /// Whether all methods found the same function in every case.
    pub fn agrees(&self) -> bool {
        self.first_disagreement().is_none()
    }

    /// The names of the methods.
    pub fn methods(&self) -> Vec<&str> {
        self.results.iter().map(|(name, _)| *name).collect()
    }

    /// What the method of this name found, case by case.
    pub fn result(&self, method: &str) -> Option<&[RationalFunction]> {
        self.results.iter().find(|(name, _)| *name == method).map(|(_, found)| &found[..])
    }

    /// The first case, counting from 0, in which two methods differ.
    pub fn first_disagreement(&self) -> Option<usize> {
        let cases = self.results.iter().map(|(_, found)| found.len()).max().unwrap_or(0);
        (0..cases).find(|&case| !self.results.iter().map(|(_, found)| found.get(case)).all_equal())
    }
}

/// A comparison of given results, by which a caller tests what it does when methods disagree.
pub fn cross_check_of(results: Vec<(&'static str, Vec<RationalFunction>)>) -> CrossCheck {
    CrossCheck { results }
}

/// How many counts settle the generating function of a chain with this many states.
///
/// Its complexity is at most `states` + 1, so twice as many make the guess certain. Two more are
/// the spare terms that the guesser asks for.
pub(crate) fn counts_needed(states: usize) -> usize {
    2 * states + 4
}

/// The generating function whose coefficient k is `counts[k]` over `total`^k.
pub(crate) fn guess_from_counts(
    counts: &[BigInt],
    total: &BigInt,
    context: &Context,
) -> Result<RationalFunction> {
    context.report("guessing from path counts", 0, None)?;
    let guess = Guesser::new().context(context).guess(counts)?;
    let (numerator, denominator) = guess.sequence().generating_function().integer_parts();
    Ok(unscale_coprime(numerator.clone(), denominator.clone(), total))
}
