//! The linear systems of absorbing chains, solved exactly or with certified accuracy.
//!
//! A system is y·(T − W) = b, for the weights W of the moves and the diagonal T of each state's own
//! denominator. If b says where play begins, y·T counts the expected visits. The strongly connected
//! components are solved one after the other, each in an order that keeps its elimination sparse:
//! by p-adic lifting in `exact`, and in floating point with a proved error in `rounded`. A narrow
//! [`Track`] has its moments in less memory than one such solution takes.

mod block;
mod components;
mod elimination;
mod exact;
mod lifting;
mod mass;
mod ordering;
mod plan;
mod refinement;
mod rounded;
mod shooting;
mod sweeps;
#[cfg(test)]
mod tests;
mod track;
mod vector;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;

pub use components::components;
pub use mass::{GUARD_BITS, Mass};
pub use track::Track;
pub use vector::{Precision, Vector};

use crate::base::context::Context;
use crate::base::error::Result;
use block::Layout;
use exact::ExactSolver;
use rounded::RoundedSolver;

/// The matrix T − W. From every state, some path leads to a row whose weights fall short of its
/// total; this makes the matrix regular, and its inverse nonnegative.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct System {
    /// For each state, distinct states with positive weights.
    pub moves: Vec<Vec<(usize, BigInt)>>,
    /// For each state, the denominator of its weights, which is at least their sum.
    pub totals: Vec<BigInt>,
}

impl System {
    /// Every move, as from, to and weight.
    pub fn transitions(&self) -> impl Iterator<Item = (usize, usize, &BigInt)> {
        let rows = self.moves.iter().enumerate();
        rows.flat_map(|(from, moves)| moves.iter().map(move |(to, weight)| (from, *to, weight)))
    }

    /// The number of moves and states together, as a measure of cost.
    pub fn entries(&self) -> f64 {
        self.moves.iter().map(|moves| moves.len() + 1).sum::<usize>() as f64
    }
}

/// Solves one system for any number of right sides, and keeps its factors between them.
pub struct Solver {
    layout: Layout,
    exact: ExactSolver,
    rounded: RoundedSolver,
}

impl Solver {
    /// A solver for right sides that mostly flow from the state `start`.
    pub fn new(system: Arc<System>, start: usize) -> Self {
        let (exact, rounded) = Default::default();
        Self { layout: Layout::new(system, start), exact, rounded }
    }

    /// The y with y·(T − W) = `right`, at the precision of `right`.
    pub fn solve(&mut self, right: Vector, context: &Context) -> Result<Vector> {
        Ok(match right {
            Vector::Exact(right) => {
                Vector::Exact(self.exact.solve(&self.layout, right, context)?)
            }
            Vector::Rounded(right) => {
                Vector::Rounded(self.rounded.solve(&self.layout, right, context)?)
            }
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
