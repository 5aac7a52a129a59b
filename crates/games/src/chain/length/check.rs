//! Three ways to the generating function of any chain.

use cfinite_poly::kernel::solve_by_bareiss;
use cfinite_poly::{Context, Matrix, RationalFunction, ZPoly};

use super::{Length, Start};
use crate::chain::cross_check::{
    CrossCheck, DEFAULT_SOLVER, Method, counts_needed, guess_from_counts,
};
use crate::error::Result;
use crate::pile::scaling::unscale;

impl Length {
    /// Finds G by counting paths and guessing, by fraction-free elimination, and as
    /// [`generating_function`](Self::generating_function) does.
    ///
    /// All three read the same table of moves, and the last two both count paths, so they are not
    /// independent. [`PileGame::cross_check`](crate::PileGame::cross_check) has methods that are.
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// Up to O(n³) products of degree n, for the elimination.
    pub fn cross_check(&self) -> Result<CrossCheck> {
        self.cross_check_with(&Context::new())
    }

    /// [`cross_check`](Self::cross_check) under a context.
    pub fn cross_check_with(&self, context: &Context) -> Result<CrossCheck> {
        let methods: [Method<Self>; 3] = [
            ("elimination", by_elimination),
            ("counting", by_counting),
            (DEFAULT_SOLVER, |length, context| Ok(vec![length.function(context)?.clone()])),
        ];
        CrossCheck::run(self, &methods, context)
    }
}

fn by_counting(length: &Length, context: &Context) -> Result<Vec<RationalFunction>> {
    let counts = length.counts(counts_needed(length.state_count()), context)?;
    Ok(vec![guess_from_counts(&counts, length.live().total(context)?, context)?])
}

fn by_elimination(length: &Length, context: &Context) -> Result<Vec<RationalFunction>> {
    let walk = length.live().walk(context)?;
    let start = match length.live().start {
        Start::Finished(_) => return Ok(vec![RationalFunction::one()]),
        Start::Stuck => return Ok(vec![RationalFunction::zero()]),
        Start::Live(start) => start,
    };
    let rows = walk.moves.iter().enumerate().map(|(state, moves)| {
        let moves = moves.iter().map(|(to, weight)| (*to, ZPoly::x().scale(-weight)));
        moves.chain([(state, ZPoly::one())])
    });
    let exits: Vec<ZPoly> = walk.exits.iter().map(|weight| ZPoly::x().scale(weight)).collect();
    let (numerators, determinant) =
        solve_by_bareiss(&Matrix::from_sparse_rows(rows)?, &exits, context)?;
    Ok(vec![unscale(&numerators[start], &determinant, &walk.total, context)?])
}

#[cfg(test)]
mod tests {
    use crate::PileGame;

    #[test]
    fn a_wrong_answer_of_the_default_solver_is_caught() {
        let length = || PileGame::new("1,-1".parse().unwrap(), 1).unwrap().length(0).unwrap();
        assert_eq!(
            length().cross_check().unwrap().to_string(),
            "the methods agree: elimination, counting, default solver"
        );
        let wrong = length();
        wrong.0.function.set("x/(3-2*x)".parse().unwrap()).unwrap();
        assert_eq!(
            wrong.cross_check().unwrap().to_string(),
            "the methods disagree, first in case 0\n\
             elimination: x/(2-x)\ncounting: x/(2-x)\ndefault solver: x/(3-2*x)"
        );
    }
}
