//! A rough solution by Gauss–Seidel sweeps, for a component that soon forgets where play began.
//!
//! Such components are often those whose elimination would fill in. After each sweep, the solution
//! is shifted so that as much leaves the component as enters it; this removes the slow decay of a
//! game that mixes quickly but seldom ends.

use super::block::Block;
use super::elimination::{Arithmetic, Doubles};
use super::mass::Mass;
use super::refinement::to_doubles;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::{SWEEPS_MAX, SWEEPS_PER_FORECAST};

/// Sweeping stops when no value changes by more than this share.
const TOLERANCE: f64 = 1e-13;

/// A block in hardware floats.
pub struct Sweeps {
    /// The moves into each state, one state after the other in the order of the flow.
    moves: Vec<(usize, f64)>,
    inverses: Vec<f64>,
    leaks: Vec<f64>,
    /// A positive solution through whose leaks 1 passes: the direction of the shifts.
    shape: Vec<f64>,
}

impl Sweeps {
    /// None if the sweeps do not settle soon on this right side.
    pub fn if_quick(block: &Block, right: &[Mass], context: &Context) -> Result<Option<Self>> {
        let moves = block.flow.iter().flat_map(|&state| &block.incoming[state]);
        let mut sweeps = Self {
            moves: moves.map(|(from, weight)| (*from, Doubles.convert(weight))).collect(),
            inverses: block.diagonal.iter().map(|total| Doubles.convert(total).recip()).collect(),
            leaks: block.leaks.iter().map(|leak| Doubles.convert(leak)).collect(),
            shape: Vec::new(),
        };
        let mut right = to_doubles(right.iter()).0;
        let entering: f64 = right.iter().sum();
        right.iter_mut().for_each(|value| *value /= entering);
        // From zero, the first sweep would underflow along a long path.
        let (mut values, mut earlier_change) = (sweeps.inverses.clone(), f64::INFINITY);
        for sweep in 1..=SWEEPS_MAX {
            context.admit(cost::sweeps(block.entries(), sweep as f64))?;
            context.report("sweeping", sweep as u64, None)?;
            let before = values.clone();
            sweeps.sweep(block, &right, &mut values);
            let leaving = Doubles.dot(&values, &sweeps.leaks);
            values.iter_mut().for_each(|value| *value /= leaving);
            if !values.iter().all(|value| value.is_normal()) {
                break;
            }
            let changes = values.iter().zip(&before).map(|(new, old)| (new - old).abs() / new);
            let change = changes.fold(0.0, f64::max);
            if change < TOLERANCE {
                sweeps.shape = values;
                return Ok(Some(sweeps));
            } else if sweep.is_multiple_of(SWEEPS_PER_FORECAST) {
                let periods = ((SWEEPS_MAX - sweep) / SWEEPS_PER_FORECAST) as f64;
                if change * (change / earlier_change).powf(periods) > TOLERANCE {
                    break;
                }
                earlier_change = change;
            }
        }
        Ok(None)
    }

    /// Turns a right side of any signs into a rough solution.
    pub fn solve(&self, block: &Block, right: &mut [f64], context: &Context) -> Result<()> {
        let entering: f64 = right.iter().sum();
        let (mut values, mut before) = (vec![0.0; right.len()], vec![0.0; right.len()]);
        for sweep in 0..SWEEPS_MAX {
            context.report("sweeping", sweep as u64, None)?;
            self.sweep(block, right, &mut values);
            let missing = entering - Doubles.dot(&values, &self.leaks);
            let (mut change, mut size) = (0.0_f64, 0.0_f64);
            for ((value, old), shape) in values.iter_mut().zip(&mut before).zip(&self.shape) {
                *value += missing * shape;
                change = change.max((*value - *old).abs() / shape);
                size = size.max(value.abs() / shape);
                *old = *value;
            }
            if change <= TOLERANCE * size {
                break;
            }
        }
        right.copy_from_slice(&values);
        Ok(())
    }

    fn sweep(&self, block: &Block, right: &[f64], values: &mut [f64]) {
        let mut rest = &self.moves[..];
        for &state in &block.flow {
            let moves =
                rest.split_off(..block.incoming[state].len()).expect("a list for each state");
            let inflow: f64 = moves.iter().map(|&(from, weight)| values[from] * weight).sum();
            values[state] = (right[state] + inflow) * self.inverses[state];
        }
    }
}
