//! Comparing methods that should agree.

use std::fmt;

use cfinite::Guesser;
use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::rational::Reduced;
use cfinite_poly::{BigInt, BigRational, Context, RationalFunction};
use itertools::Itertools;

use crate::error::Result;
use crate::pile::scaling::unscale_coprime;

/// A named way to compute a list of generating functions for a game of type `G`.
pub(crate) type Method<G> = (&'static str, fn(&G, &Context) -> Result<Vec<RationalFunction>>);

/// The name of the method that answers when no check is asked for.
pub(crate) const DEFAULT_SOLVER: &str = "default solver";

/// The generating functions that several methods found for one game, among them the one that the
/// game's own methods return.
///
/// Each method gives one function per *case*: a start of a pile game, a seat of a race, or the one
/// start of a length. For a race, the chances of winning are compared too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CrossCheck {
    results: Vec<(&'static str, Vec<RationalFunction>)>,
    chances: Vec<(&'static str, Vec<Reduced>)>,
}

impl CrossCheck {
    pub(crate) fn run<G>(game: &G, methods: &[Method<G>], context: &Context) -> Result<Self> {
        let run = |(name, method): &Method<G>| Ok((*name, method(game, context)?));
        Ok(cross_check_of(methods.iter().map(run).collect::<Result<_>>()?))
    }

    /// Adds the chances that one more method found, case by case.
    pub(crate) fn with_chances(mut self, method: &'static str, chances: Vec<BigRational>) -> Self {
        self.chances.push((method, chances.into_iter().map(Reduced).collect()));
        self
    }

    /// Whether all methods found the same in every case.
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

    /// For a race, each method that found the chances of winning, with those chances by seat.
    #[doc(hidden)]
    pub fn chances(&self) -> Vec<(&str, Vec<BigRational>)> {
        let plain = |found: &[Reduced]| found.iter().map(|chance| chance.0.clone()).collect();
        self.chances.iter().map(|(name, found)| (*name, plain(found))).collect()
    }

    /// The first case, counting from 0, in which two methods differ.
    pub fn first_disagreement(&self) -> Option<usize> {
        [first_difference(&self.results), first_difference(&self.chances)]
            .into_iter()
            .flatten()
            .min()
    }
}

fn first_difference<T: PartialEq>(results: &[(&str, Vec<T>)]) -> Option<usize> {
    let cases = results.iter().map(|(_, found)| found.len()).max().unwrap_or(0);
    (0..cases).find(|&case| !results.iter().map(|(_, found)| found.get(case)).all_equal())
}

/// The verdict in one line; after a disagreement, a line for what each method found in that case.
impl fmt::Display for CrossCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(case) = self.first_disagreement() else {
            return write!(f, "the methods agree: {}", self.methods().join(", "));
        };
        write!(f, "the methods disagree, first in case {case}")?;
        for (name, found) in &self.results {
            match found.get(case) {
                Some(function) => write!(f, "\n{name}: {function}")?,
                None => write!(f, "\n{name}: nothing")?,
            }
        }
        for (name, found) in &self.chances {
            if let Some(chance) = found.get(case) {
                write!(f, "\n{name}: the chance {}", chance.0)?;
            }
        }
        Ok(())
    }
}

/// A comparison of given results, by which a caller tests what it does when methods disagree.
pub fn cross_check_of(results: Vec<(&'static str, Vec<RationalFunction>)>) -> CrossCheck {
    CrossCheck { results, chances: Vec::new() }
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
