//! The search over orders and degrees, modulo a prime.
//!
//! A rule of one order is also one of the next, so the least degree falls as the order rises. The
//! search walks down this staircase. A [`Sieve`] rules out most shapes. Of the orders that it leaves
//! for a degree the search tries the least, then the greatest, and bisects between them.

use cfinite_poly::Context;
use cfinite_poly::kernel::Budget;

use super::sieve::Sieve;
use super::system::{Shape, System};
use crate::cost;
use crate::error::Result;

/// The bound on the unknowns grows by this factor, so that a small rule is found at a small cost.
const GROWTH: usize = 2;

/// The bound on the unknowns starts at no more than this.
const FIRST_UNKNOWNS: usize = 16;

/// What a search finds.
pub struct Outcome<T> {
    /// What `confirm` made of the confirmed rule with the fewest unknowns.
    pub found: Option<T>,
    /// The maximal pairs (order, degree) of full rank, by rising order; complete if nothing is found.
    pub excluded: Vec<(usize, usize)>,
}

impl<T> Outcome<T> {
    const EMPTY: Self = Self { found: None, excluded: Vec::new() };

    /// Orders never fall from one call to the next.
    fn exclude(&mut self, order: usize, degree: usize) {
        self.excluded.retain(|&(_, earlier)| earlier > degree);
        self.excluded.push((order, degree));
    }
}

/// Searches the shapes of up to `max_unknowns` for a rule that `confirm` accepts.
pub fn search<T>(
    system: System,
    max_unknowns: usize,
    confirm: impl Fn(Shape, &[u64]) -> Result<Option<T>>,
    context: &Context,
) -> Result<Outcome<T>> {
    let smaller = |&bound: &usize| (bound > FIRST_UNKNOWNS).then_some(bound / GROWTH);
    let bounds: Vec<usize> =
        std::iter::successors(Some(max_unknowns.min(system.terms.len())), smaller).collect();
    let mut outcome = Outcome::EMPTY;
    for &bound in bounds.iter().rev() {
        outcome = descend(system, bound, &confirm, context)?;
        if outcome.found.is_some() {
            break;
        }
    }
    Ok(outcome)
}

/// Visits the corners that have at most `bound` unknowns, and at least as many equations.
pub fn descend<T>(
    system: System,
    mut bound: usize,
    confirm: impl Fn(Shape, &[u64]) -> Result<Option<T>>,
    context: &Context,
) -> Result<Outcome<T>> {
    let count = system.terms.len();
    context.admit(cost::holonomic_search(bound as f64, count as f64))?;
    let mut outcome = Outcome::EMPTY;
    let mut sieve = Sieve::new(system, bound, context);
    let (mut order, mut solved_degree) = (1, usize::MAX);
    loop {
        let room = bound.min(count.saturating_sub(order)) / (order + 1);
        let Some(degree) = room.min(solved_degree).checked_sub(1) else { return Ok(outcome) };
        let mut high = (bound / (degree + 1)).min((count + 1) / (degree + 2)) - 1;
        context.report("guessing a holonomic rule", order as u64, None)?;
        let first = sieve.first_open(order..=high, degree)?;
        if first > order {
            outcome.exclude(first - 1, degree);
        }
        // The least order with a solution is from `low` to `high`, or there is none.
        let (mut low, mut rule) = (first, None);
        while low + usize::from(rule.is_some()) <= high {
            let tried = match rule {
                Some(_) => low.midpoint(high),
                None if low == first => low,
                None => high,
            };
            if let Some(found) = system.solve(Shape { order: tried, degree }, context)? {
                (high, rule) = (tried, Some(found));
            } else {
                outcome.exclude(tried, degree);
                low = tried + 1;
            }
        }
        if let Some(rule) = rule {
            let shape = Shape::of(high, &rule);
            solved_degree = shape.degree;
            if shape.degree > 0 {
                outcome.exclude(high, shape.degree - 1);
            }
            if let Some(found) = confirm(shape, &rule)? {
                bound = shape.unknowns() - 1;
                outcome.found = Some(found);
                // Fewer terms rule out what is left.
                sieve.narrow(bound);
            }
        }
        order = high + 1;
    }
}
