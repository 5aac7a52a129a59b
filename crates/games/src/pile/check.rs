//! Three independent ways to a pile game's generating functions, beside the default one.
//!
//! Each of the three reads the steps for itself, so they share nothing above polynomial arithmetic.

use cfinite_poly::kernel::{Budget, integer, solve_by_bareiss};
use cfinite_poly::{BigInt, Context, Limit, Matrix, RationalFunction, ZPoly};

use super::{PileGame, recurrences};
use crate::chain::cross_check::{
    CrossCheck, DEFAULT_SOLVER, Method, counts_needed, guess_from_counts,
};
use crate::cost;
use crate::error::Result;
use crate::pile::scaling::unscale;
use crate::rules::steps::Step;

const METHODS: [Method<PileGame>; 4] = [
    ("counting", by_counting),
    ("elimination", by_elimination),
    ("recurrence", by_recurrence),
    (DEFAULT_SOLVER, by_default),
];

impl PileGame {
    /// Finds G for every start below the target by three independent methods, and as usual:
    ///
    /// - `counting` counts paths and guesses, which the degree bound n makes certain;
    /// - `elimination` solves the linear system without fractions;
    /// - `recurrence` raises the target one pile at a time;
    /// - `default solver` is [`Length::generating_function`](crate::Length::generating_function).
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// n guesses and gcds of degree n for the target n, and up to O(n²) products of that degree
    /// for a fixed law.
    pub fn cross_check(&self) -> Result<CrossCheck> {
        self.cross_check_with(&Context::new())
    }

    /// [`cross_check`](Self::cross_check) under a context.
    pub fn cross_check_with(&self, context: &Context) -> Result<CrossCheck> {
        let (target, steps) = (self.target() as f64, self.steps().weights().len() as f64);
        // The target now fits in a `usize`.
        context.check(Limit::Degree, target)?;
        context.admit(cost::pile_check(target, steps, integer::log2(self.steps().total())))?;
        CrossCheck::run(self, &METHODS, context)
    }
}

fn by_default(game: &PileGame, context: &Context) -> Result<Vec<RationalFunction>> {
    let from = |start| game.length_with(start, context)?.generating_function_with(context);
    (0..game.target()).map(from).collect()
}

fn by_counting(game: &PileGame, context: &Context) -> Result<Vec<RationalFunction>> {
    let n = game.target() as usize;
    // For each start, the weight of the plays that end at turn 0, 1, ….
    let mut counts = vec![vec![BigInt::ZERO]; n];
    for turn in 1..counts_needed(n) {
        context.report("counting paths", turn as u64, Some(counts_needed(n) as u64))?;
        for pile in 0..n {
            let through = |(step, weight): &(Step, BigInt)| match usize::try_from(
                (pile as i128 + step.change()).max(0),
            ) {
                Ok(next) if next < n => integer::mul(weight, &counts[next][turn - 1]),
                _ if turn == 1 => weight.clone(),
                _ => BigInt::ZERO,
            };
            let count = game.steps().weights().iter().map(through).sum();
            counts[pile].push(count);
        }
    }
    counts.iter().map(|counts| guess_from_counts(counts, game.steps().total(), context)).collect()
}

fn by_elimination(game: &PileGame, context: &Context) -> Result<Vec<RationalFunction>> {
    let n = game.target() as usize;
    let mut rows: Vec<_> = (0..n).map(|pile| vec![(pile, ZPoly::one())]).collect();
    let mut exits = vec![ZPoly::zero(); n];
    for (step, weight) in game.steps().weights() {
        let turn = ZPoly::x().scale(weight);
        for pile in 0..n {
            match (pile as i128 + step.change()).clamp(0, n as i128) as usize {
                next if next < n => rows[pile].push((next, -&turn)),
                _ => exits[pile] = &exits[pile] + &turn,
            }
        }
    }
    let (numerators, determinant) =
        solve_by_bareiss(&Matrix::from_sparse_rows(rows)?, &exits, context)?;
    numerators.iter().map(|f| unscale(f, &determinant, game.steps().total(), context)).collect()
}

fn by_recurrence(game: &PileGame, context: &Context) -> Result<Vec<RationalFunction>> {
    let (numerators, determinant) =
        recurrences::all_starts(game.steps().weights(), game.target() as usize, context)?;
    numerators.iter().map(|f| unscale(f, &determinant, game.steps().total(), context)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_function_that_a_length_gives_is_among_those_compared() {
        for law in ["1,-3", "2,-1", "3,1,-2"] {
            let game = PileGame::new(law.parse().unwrap(), 6).unwrap();
            let check = game.cross_check().unwrap();
            let printed = game.length(4).unwrap().generating_function().unwrap();
            assert!(check.agrees());
            assert_eq!(check.result(DEFAULT_SOLVER).unwrap()[4], printed);
        }
    }

    #[test]
    fn a_wrong_method_is_caught_at_its_first_wrong_start() {
        let late: Method<PileGame> = ("late", |game, context| {
            let mut functions = by_recurrence(game, context)?;
            functions[2..].iter_mut().for_each(|g| *g = &*g * RationalFunction::x());
            Ok(functions)
        });
        let silent: Method<PileGame> = ("silent", |_, _| Ok(Vec::new()));
        let game = PileGame::new("2,-1".parse().unwrap(), 5).unwrap();
        for (wrong, start) in [(late, 2), (silent, 0)] {
            let check = CrossCheck::run(&game, &[METHODS[0], METHODS[3], wrong], &Context::new());
            let check = check.unwrap();
            assert!(!check.agrees());
            assert_eq!(check.first_disagreement(), Some(start));
            assert_eq!(check.result("counting"), check.result(DEFAULT_SOLVER));
            assert_ne!(check.result("counting"), check.result(wrong.0));
        }
    }
}
