//! Counting the sequences of steps that end a game.

use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{BigInt, BigRational, Context};
use num_traits::One;

use super::PileGame;
use crate::cost;
use crate::error::Result;
use crate::rules::steps::{Step, Steps};

impl PileGame {
    /// How many sequences of steps end the game from `start` exactly at `turn`. Chances play no
    /// part: each distinct step counts once.
    ///
    /// # Errors
    /// A limit, if the count is too long or the game too large.
    ///
    /// # Complexity
    /// That of [`Length::chance`](crate::Length::chance). For the steps {1,−1} and up to n² turns,
    /// `turn` word-by-integer operations, whatever the target n.
    pub fn path_count(&self, start: u64, turn: u64) -> Result<BigInt> {
        self.path_count_with(start, turn, &Context::new())
    }

    /// [`path_count`](Self::path_count) under a context.
    pub fn path_count_with(&self, start: u64, turn: u64, context: &Context) -> Result<BigInt> {
        let steps: Vec<Step> = self.steps().weights().iter().map(|(step, _)| *step).collect();
        let n = self.target();
        if steps == [Step::Move(1), Step::Move(-1)] && start < n && turn <= n.saturating_mul(n) {
            return count_by_reflection(n, start, turn, context);
        }
        let uniform = self.with_uniform_steps()?;
        let chance = uniform.length_with(start, context)?.chance_with(turn, context)?;
        Ok(uniform.paths_of(&chance, turn))
    }

    /// The [`path_count`](Self::path_count) of each of the first `count` turns, from turn 0.
    ///
    /// # Errors
    /// A limit, if the counts are too long or the game too large.
    ///
    /// # Complexity
    /// That of [`Length::chances`](crate::Length::chances).
    pub fn path_counts(&self, start: u64, count: usize) -> Result<Vec<BigInt>> {
        self.path_counts_with(start, count, &Context::new())
    }

    /// [`path_counts`](Self::path_counts) under a context.
    pub fn path_counts_with(
        &self,
        start: u64,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigInt>> {
        let uniform = self.with_uniform_steps()?;
        let chances = uniform.length_with(start, context)?.chances_with(count, context)?;
        Ok((0..).zip(&chances).map(|(turn, chance)| uniform.paths_of(chance, turn)).collect())
    }

    fn with_uniform_steps(&self) -> Result<Self> {
        Self::new(
            Steps::uniform(self.steps().weights().iter().map(|(step, _)| *step))?,
            self.target(),
        )
    }

    /// How many sequences of so many equally likely steps have this `chance` together.
    fn paths_of(&self, chance: &BigRational, turns: u64) -> BigInt {
        if chance.numer().bits() == 0 {
            return BigInt::ZERO;
        }
        let sequences = integer::pow(self.steps().total(), turns);
        integer::mul(chance.numer(), &integer::div(&sequences, chance.denom()))
    }
}

/// The path count for the steps {1,−1} from a start below the target n.
///
/// With f(d) = (d/k)·C(k, (k−d)/2) first passages over a distance d in k turns, it is the
/// alternating sum of f(n − s + j(2n+1)) + f(n + s + 1 + j(2n+1)) over j ≥ 0. Theorem 8 of the
/// paper is the range of k in which only j = 0 counts.
pub(crate) fn count_by_reflection(
    target: u64,
    start: u64,
    turn: u64,
    context: &Context,
) -> Result<BigInt> {
    if turn < target - start {
        return Ok(BigInt::ZERO);
    }
    context.admit(cost::reflected_paths(turn as f64))?;
    let (n, s) = (u128::from(target), u128::from(start));
    let (mut sum, mut binomial) = (BigInt::ZERO, BigInt::one());
    for falls in 0..turn.div_ceil(2) {
        context.report("reflecting paths", falls, Some(turn / 2))?;
        let distance = u128::from(turn - 2 * falls);
        let (images, rest) = (distance / (2 * n + 1), distance % (2 * n + 1));
        if rest == n - s || rest == n + s + 1 {
            let passages = &binomial * distance;
            sum += if images.is_multiple_of(2) { passages } else { -passages };
        }
        binomial = binomial * (turn - falls) / (falls + 1);
    }
    Ok(sum / turn)
}
