//! Generating functions of weighted walks: the sparse system v = x·(W·v + e)/d.

mod counting;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;

use crate::base::context::Context;
use crate::base::error::Result;
use crate::rings::rational_function::RationalFunction;

/// The system v_s = (x/`total`)·(Σ w·v_t + `exits[s]`), summed over the `(t, w)` of `moves[s]`.
///
/// With the weights of an absorbing chain, v_s generates the time to leave from state s.
#[derive(Clone, Debug)]
pub struct Walk {
    /// For each state, distinct states with nonzero weights.
    pub moves: Vec<Vec<(usize, BigInt)>>,
    /// For each state, the weight of leaving.
    pub exits: Vec<BigInt>,
    /// The positive denominator of all weights.
    pub total: BigInt,
}

impl Walk {
    /// v at `start`, in lowest terms.
    pub fn generating_function(&self, start: usize, context: &Context) -> Result<RationalFunction> {
        counting::generating_function(self, start, context)
    }
}
