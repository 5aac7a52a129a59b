//! The search over orders and degrees, modulo a prime.
//!
//! A rule of one order is also one of the next, so the least degree falls as the order rises. The
//! search walks down this staircase. Of the orders that allow the same degree it tries only the
//! greatest, and bisects for the corner where that has a solution.

use cfinite_poly::Context;
use cfinite_poly::kernel::Budget;

use super::system::{Shape, System};
use crate::error::Result;

/// The bound on the unknowns grows by this factor, so that a small rule is found at a small cost.
const GROWTH: usize = 4;

/// The bound on the unknowns starts at no more than this.
const FIRST_UNKNOWNS: usize = 64;

/// What a search finds.
#[derive(Default)]
pub struct Outcome {
    /// The confirmed shape with the fewest unknowns, and its rule.
    pub found: Option<(Shape, Vec<u64>)>,
    /// The maximal pairs (order, degree) of full rank, by rising order; complete if nothing is found.
    pub excluded: Vec<(usize, usize)>,
}

impl Outcome {
    /// Orders never fall from one call to the next.
    fn exclude(&mut self, order: usize, degree: usize) {
        self.excluded.retain(|&(_, earlier)| earlier > degree);
        self.excluded.push((order, degree));
    }
}

/// The spare equations of a rule, given which of its coefficients and of the terms are nonzero.
pub fn spare_equations(shape: Shape, rule: &[bool], terms: &[bool]) -> usize {
    let is_used = |&lag: &usize| rule.iter().skip(lag).step_by(shape.order + 1).any(|&c| c);
    let lags: Vec<usize> = (0..=shape.order).filter(is_used).collect();
    let equations = shape.order..terms.len();
    let plain = (equations.len() + 1).saturating_sub(shape.unknowns());
    let telling = equations.filter(|n| lags.iter().any(|lag| terms[n - lag])).count();
    plain.min((telling + 1).saturating_sub(lags.len() * (shape.degree + 1)))
}

/// Searches the shapes of up to `max_unknowns` for a rule with p_0 ≠ 0 and `min_spare` equations.
pub fn search(
    system: System,
    max_unknowns: usize,
    min_spare: usize,
    context: &Context,
) -> Result<Outcome> {
    let nonzero = |values: &[u64]| values.iter().map(|&value| value != 0).collect::<Vec<_>>();
    let terms = nonzero(system.terms);
    let confirms = |shape: Shape, rule: &[u64]| {
        // From degree p on, a polynomial can vanish at every index.
        (shape.degree as u64) < system.field.modulus()
            && rule.iter().step_by(shape.order + 1).any(|&c| c != 0)
            && spare_equations(shape, &nonzero(rule), &terms) >= min_spare
    };
    let smaller = |&bound: &usize| (bound > FIRST_UNKNOWNS).then_some(bound / GROWTH);
    let bounds: Vec<usize> =
        std::iter::successors(Some(max_unknowns.min(terms.len())), smaller).collect();
    let mut outcome = Outcome::default();
    for &bound in bounds.iter().rev() {
        outcome = descend(system, bound, confirms, context)?;
        if outcome.found.is_some() {
            break;
        }
    }
    Ok(outcome)
}

/// Visits the corners that have at most `bound` unknowns, and at least as many equations.
pub fn descend(
    system: System,
    mut bound: usize,
    confirms: impl Fn(Shape, &[u64]) -> bool,
    context: &Context,
) -> Result<Outcome> {
    let (count, size) = (system.terms.len(), bound as f64);
    context.afford(
        8.0 * size * size,
        size.powi(3) * (size + 1.0).ln() / 2.0 + 4.0 * size * count as f64,
    )?;
    let mut outcome = Outcome::default();
    let (mut order, mut solved_degree) = (1, usize::MAX);
    loop {
        let room = bound.min(count.saturating_sub(order)) / (order + 1);
        let Some(degree) = room.min(solved_degree).checked_sub(1) else { return Ok(outcome) };
        let mut high = (bound / (degree + 1)).min((count + 1) / (degree + 2)) - 1;
        context.report("guessing a holonomic rule", order as u64, None)?;
        if let Some(mut rule) = system.solve(Shape { order: high, degree }, context)? {
            while order < high {
                let middle = order.midpoint(high);
                match system.solve(Shape { order: middle, degree }, context)? {
                    Some(lower) => (high, rule) = (middle, lower),
                    None => {
                        outcome.exclude(middle, degree);
                        order = middle + 1;
                    }
                }
            }
            let shape = Shape::of(high, &rule);
            solved_degree = shape.degree;
            if shape.degree > 0 {
                outcome.exclude(high, shape.degree - 1);
            }
            if confirms(shape, &rule) {
                bound = shape.unknowns() - 1;
                outcome.found = Some((shape, rule));
            }
        } else {
            outcome.exclude(high, degree);
        }
        order = high + 1;
    }
}
