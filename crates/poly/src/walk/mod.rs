//! Generating functions of weighted walks: the sparse system v = x·(W·v + e)/d.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::context::Context;
use crate::error::Result;
use crate::matrix::Matrix;
use crate::rational_function::{RationalFunction, reduce};
use crate::zpoly::ZPoly;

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
        self.generating_function_naive(start, context)
    }

    /// θ^r v at `start` and x = 1, for r = 0..=`order`: the raw moments, counting only walks that
    /// leave. Fails as singular if the system is so at x = 1, as when a set of states is closed.
    pub fn moments(
        &self,
        start: usize,
        order: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        let f = self.generating_function_naive(start, context)?;
        (0..=order).map(|r| f.theta_pow_with(r, context)?.evaluate(1)).collect()
    }

    fn generating_function_naive(
        &self,
        start: usize,
        context: &Context,
    ) -> Result<RationalFunction> {
        let rows = self.moves.iter().enumerate().map(|(state, moves)| {
            let moves = moves.iter().map(|(to, weight)| (*to, ZPoly::x().scale(-weight)));
            moves.chain([(state, ZPoly::constant(&self.total))])
        });
        let exits: Vec<ZPoly> = self.exits.iter().map(|weight| ZPoly::x().scale(weight)).collect();
        let (numerators, determinant) =
            Matrix::from_sparse_rows(rows)?.solve_with(&exits, context)?;
        reduce(&numerators[start], &determinant, context)
    }
}
