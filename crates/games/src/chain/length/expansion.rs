//! The law of a length around x = 1, by linear solves.
//!
//! Let Y(x)·T generate the chance of standing in each state after k turns, so that
//! Y·T = start + x·Y·W. At x = 1 + τ, the coefficients of Y obey Y_j·(T − W) = Y_{j−1}·W, and
//! G = x·Y·exits has the coefficients Σ C(k, j)·P(X = k). One solve for each order thus serves all
//! ends, and nothing is subtracted. If play surely ends, the weights of a row and its exit sum to T,
//! so Y_{j+1}·exits = Y_j·W·1, which saves the last solve for all ends together.

use cfinite_poly::kernel::sparse::{Precision, Solver, Vector};
use cfinite_poly::kernel::{Budget, Cost, cost as algebra};
use cfinite_poly::{BigInt, Context, Interval};
use itertools::Itertools;
use num_traits::One;

use super::Live;
use crate::cost;
use crate::error::Result;

/// What the solves so far have left for later ones.
#[derive(Debug)]
pub(super) struct Workspace {
    pub solver: Solver,
    start: usize,
    exact: Option<Expansion>,
    rounded: Option<Expansion>,
}

/// The first coefficients of Y.
#[derive(Debug)]
pub(super) struct Expansion {
    /// It may be higher than what was asked for.
    pub precision: Precision,
    /// Y_0: the expected visits to each state, over its denominator.
    pub first: Vector,
    /// The last coefficient, if it is not the first.
    latest: Option<Vector>,
    /// For each j: Y_j·exits for each end, then for all ends together, and then Y_j·W·1.
    leaving: Vec<Vector>,
}

impl Workspace {
    /// For a game that begins on the live state `start`.
    pub fn new(live: &Live, start: usize) -> Self {
        Self { solver: Solver::new(live.system.clone(), start), start, exact: None, rounded: None }
    }

    /// Σ k^r·P(X = k) for r = 0..=`order`.
    pub fn sums(
        &mut self,
        live: &Live,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Interval>> {
        let (solved, all) = (order.saturating_sub(live.sure.into()), live.ends.len());
        let leaving = &self.expansion(live, solved, precision, context)?.leaving;
        let coefficient = |j: usize| match j <= solved {
            true => chosen(&leaving[j], &[all]),
            false => chosen(&leaving[solved], &[all + 1]),
        };
        Ok(power_sums(coefficient, 1, order, context)?.swap_remove(0))
    }

    /// The same for each of these ends, over the plays that end there.
    pub fn sums_by_end(
        &mut self,
        live: &Live,
        ends: &[usize],
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Vec<Interval>>> {
        let leaving = &self.expansion(live, order, precision, context)?.leaving;
        power_sums(|j| chosen(&leaving[j], ends), ends.len(), order, context)
    }

    /// The coefficients up to `order`.
    pub fn expansion(
        &mut self,
        live: &Live,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<&Expansion> {
        let (states, ends) = (live.system.moves.len(), live.ends.len());
        let leaving = |coefficient: &Vector| {
            let twice = |(state, end, weight)| [(state, end, weight), (state, ends, weight)];
            let going_on = live.system.totals.iter().zip(&live.exits).enumerate();
            let going_on = going_on.map(|(state, (total, exit))| (state, 0, total - exit));
            let mut leaving = coefficient.map(ends + 1, live.endings().flat_map(twice));
            leaving.append(coefficient.map(1, going_on));
            leaving
        };
        let slot = if precision == Precision::Exact { &mut self.exact } else { &mut self.rounded };
        let known = match slot.take().filter(|known| known.precision >= precision) {
            Some(known) => slot.insert(known),
            None => {
                let first =
                    self.solver.solve(Vector::unit(states, self.start, precision), context)?;
                let leaving = vec![leaving(&first)];
                slot.insert(Expansion { precision, first, latest: None, leaving })
            }
        };
        let missing = (order + 1).saturating_sub(known.leaving.len());
        context.admit(known.step_cost(live, order).repeated(missing as f64))?;
        for _ in 0..missing {
            let latest = known.latest.as_ref().unwrap_or(&known.first);
            let next = self.solver.solve(latest.map(states, live.system.transitions()), context)?;
            known.leaving.push(leaving(&next));
            known.latest = Some(next);
        }
        Ok(known)
    }
}

impl Expansion {
    /// The least that one of the solves up to `order` takes, on average.
    pub fn step_cost(&self, live: &Live, order: usize) -> Cost {
        let (states, entries) = (live.system.moves.len() as f64, live.system.entries());
        let bits = self.first.entry_bits();
        match self.precision {
            Precision::Exact => {
                algebra::exact_substitution(states, entries, bits * order as f64 / 2.0)
            }
            Precision::Bits(_) => algebra::rounded_substitution(states, entries, bits),
        }
    }
}

fn chosen(vector: &Vector, places: &[usize]) -> Vector {
    vector.map(places.len(), places.iter().zip(0..).map(|(&from, to)| (from, to, BigInt::one())))
}

/// For each of `width` kinds of exits, the sums up to `order`, from each `coefficient` Y_j·exits.
fn power_sums(
    coefficient: impl Fn(usize) -> Vector,
    width: usize,
    order: usize,
    context: &Context,
) -> Result<Vec<Vec<Interval>>> {
    // The highest order goes first, since its denominator mostly holds the others.
    let (mut table, count) = (coefficient(order), order + 1);
    context
        .admit(cost::shifting_moments(count as f64, table.entry_bits()).repeated(width as f64))?;
    (0..order).rev().for_each(|j| table.append(coefficient(j)));
    // k^r = Σ s_j·C(k, j), where s_j counts the maps from r things onto j.
    let (mut onto, mut sums) = (vec![BigInt::one(), BigInt::ZERO], vec![Vec::new(); width]);
    for r in 0..count {
        context.report("taking moments", r as u64, Some(count as u64))?;
        let weights = onto.windows(2).map(|pair| &pair[0] + &pair[1]).collect_vec();
        let terms = weights.iter().enumerate().cartesian_product(0..width);
        let terms =
            terms.map(|((j, weight), column)| ((order - j) * width + column, column, weight));
        let row = table.map(width, terms);
        context.admit(row.reading_cost().repeated(count as f64))?;
        sums.iter_mut().enumerate().for_each(|(column, sums)| sums.push(row.entry(column)));
        let next = weights.into_iter().zip(1_usize..).map(|(weight, j)| weight * j);
        onto = [BigInt::ZERO].into_iter().chain(next).chain([BigInt::ZERO]).collect();
    }
    Ok(sums)
}
