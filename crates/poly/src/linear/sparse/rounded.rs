//! The solution in floating point, with a proved relative error in every entry.
//!
//! A large component is solved in hardware floats and then [refined](super::refinement). Any other,
//! and any that is too ill-conditioned for that, is eliminated in [`Mass`]es without subtraction.

use std::collections::HashMap;
use std::mem::take;

use super::block::{Block, Layout, Part};
use super::elimination::{Doubles, Factors, Masses};
use super::exact::PARTS_PER_REPORT;
use super::mass::{GUARD_BITS, Mass};
use super::plan::Plan;
use super::refinement::refine;
use super::sweeps::Sweeps;
use super::vector::Floats;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::{REFINEMENT_MIN_PRODUCTS_PER_ENTRY, REFINEMENT_MIN_STATES};

/// The method that each component has come to, by its number.
#[derive(Default)]
pub struct RoundedSolver {
    methods: HashMap<usize, Method>,
}

/// The ways to solve a block, from the cheapest to the one that cannot fail.
enum Method {
    Sweeps(Sweeps),
    Doubles(Plan, Factors<Doubles>),
    Masses(Plan, Factors<Masses>),
}

impl RoundedSolver {
    pub fn solve(&mut self, layout: &Layout, right: Floats, context: &Context) -> Result<Floats> {
        let Floats { mut values, bits, mut roundings } = right;
        let entries = layout.system.entries();
        context.admit(cost::rounded_substitution(values.len() as f64, entries, bits as f64))?;
        // Each move between components takes three roundings, and each single state two.
        roundings += 3.0 * entries;
        for (number, part) in layout.parts.iter().enumerate() {
            if number.is_multiple_of(PARTS_PER_REPORT) {
                context.report("solving", number as u64, Some(layout.parts.len() as u64))?;
            }
            match part {
                _ if part.states().iter().all(|&state| values[state].is_zero()) => continue,
                Part::Single(state) => {
                    values[*state] =
                        values[*state].over(&Mass::new(&layout.diagonal(*state), bits));
                }
                Part::Block(block) => {
                    let mut own: Vec<_> =
                        block.states.iter().map(|&s| take(&mut values[s])).collect();
                    roundings += self.solve_block(number, block, &mut own, bits, context)?;
                    block.states.iter().zip(own).for_each(|(&state, value)| values[state] = value);
                }
            }
            for &state in part.states() {
                for (to, weight) in layout.departures(state) {
                    values[*to] = values[*to].plus(&values[state].times(&Mass::new(weight, bits)));
                }
            }
        }
        Ok(Floats { values, bits, roundings })
    }

    /// Turns a right side into the solution, and returns the roundings that this adds.
    fn solve_block(
        &mut self,
        number: usize,
        block: &Block,
        values: &mut Vec<Mass>,
        bits: u64,
        context: &Context,
    ) -> Result<f64> {
        let mut method = match self.methods.remove(&number) {
            Some(method) => method,
            None => Method::first(block, values, bits, context)?,
        };
        let roundings = loop {
            let refined = match &method {
                Method::Sweeps(sweeps) => refine(
                    block,
                    values,
                    bits,
                    |right| sweeps.solve(block, right, context),
                    context,
                )?,
                Method::Doubles(plan, factors) => {
                    let solve = |right: &mut [f64]| {
                        factors.solve(plan, right);
                        Ok(())
                    };
                    refine(block, values, bits, solve, context)?
                }
                Method::Masses(plan, factors) if factors.arithmetic == Masses(bits) => {
                    factors.solve(plan, values);
                    break elimination_roundings(plan);
                }
                Method::Masses(..) => None,
            };
            if let Some(solution) = refined {
                *values = solution;
                break (GUARD_BITS as f64).exp2();
            }
            method = match method {
                Method::Sweeps(_) => Method::by_elimination(block, bits, context)?,
                Method::Doubles(plan, _) | Method::Masses(plan, _) => {
                    Method::in_masses(block, plan, bits, context)?
                }
            };
        };
        self.methods.insert(number, method);
        Ok(roundings)
    }
}

impl Method {
    fn first(block: &Block, right: &[Mass], bits: u64, context: &Context) -> Result<Self> {
        if block.size() >= REFINEMENT_MIN_STATES
            && let Some(sweeps) = Sweeps::if_quick(block, right, context)?
        {
            return Ok(Self::Sweeps(sweeps));
        }
        Self::by_elimination(block, bits, context)
    }

    fn by_elimination(block: &Block, bits: u64, context: &Context) -> Result<Self> {
        let plan = Plan::new(block, cost::word_elimination, context)?;
        if plan.products > REFINEMENT_MIN_PRODUCTS_PER_ENTRY * block.entries()
            && let Some(factors) = Factors::new(block, &plan, Doubles, context)?
        {
            return Ok(Self::Doubles(plan, factors));
        }
        Self::in_masses(block, plan, bits, context)
    }

    fn in_masses(block: &Block, plan: Plan, bits: u64, context: &Context) -> Result<Self> {
        context.admit(cost::mass_elimination(plan.products, plan.entries, bits as f64))?;
        let factors = Factors::new(block, &plan, Masses(bits), context)?;
        Ok(Self::Masses(plan, factors.expect("every state leads to a leak")))
    }
}

/// A bound on the error of an elimination and its solve, after O'Cinneide (1993).
///
/// By the matrix-forest theorem, each entry of the inverse is a quotient of two sums of products
/// with at most one weight from each row. So an error of e roundings in the weights of m rows moves
/// the solution by at most 2·m·e. One pivot of a front of s states changes at most s rows, by at
/// most 2s + 4 roundings each, and one child's remainder by one. Converting the weights and the two
/// substitutions add less than as much again.
fn elimination_roundings(plan: &Plan) -> f64 {
    let per_front = plan.fronts.iter().map(|front| {
        8.0 * (front.pivots + front.children.len()) as f64
            * (front.states.len() as f64 + 4.0).powi(2)
    });
    per_front.sum()
}
