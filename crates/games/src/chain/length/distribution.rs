//! The chance of each length, by stepping the chain in integers.

use cfinite::CFinite;
use cfinite_poly::kernel::{Budget, Cost, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Limit};
use num_traits::{One, Zero};

use super::{Length, Start};
use crate::cost;
use crate::error::Result;
use crate::tuning::STEPPING_MAX_TURNS_PER_STATE;

impl Length {
    /// P(X = k) for the first `count` turns k = 0, 1, ….
    ///
    /// # Errors
    /// A limit, if the chances are too many or too long.
    ///
    /// # Complexity
    /// `count` operations per transition, on numbers of O(`count`) bits.
    pub fn chances(&self, count: usize) -> Result<Vec<BigRational>> {
        self.chances_with(count, &Context::new())
    }

    /// [`chances`](Self::chances) under a context.
    pub fn chances_with(&self, count: usize, context: &Context) -> Result<Vec<BigRational>> {
        Ok(over_powers(self.counts(count, context)?, self.live().total(context)?))
    }

    /// P(X ≤ k) for the first `count` turns, with the errors and cost of
    /// [`chances`](Self::chances).
    pub fn cumulative(&self, count: usize) -> Result<Vec<BigRational>> {
        self.cumulative_with(count, &Context::new())
    }

    /// [`cumulative`](Self::cumulative) under a context.
    pub fn cumulative_with(&self, count: usize, context: &Context) -> Result<Vec<BigRational>> {
        let (mut counts, total) = (self.counts(count, context)?, self.live().total(context)?);
        for turn in 1..count {
            let earlier = integer::mul(&counts[turn - 1], total);
            counts[turn] += earlier;
        }
        Ok(over_powers(counts, total))
    }

    /// P(X = `turn`).
    ///
    /// # Errors
    /// A limit, if the chance is too long.
    ///
    /// # Complexity
    /// That of [`chances`](Self::chances) up to turn n. Later turns take the generating function
    /// and O(log `turn`) products of degree n.
    pub fn chance(&self, turn: u64) -> Result<BigRational> {
        self.chance_with(turn, &Context::new())
    }

    /// [`chance`](Self::chance) under a context.
    pub fn chance_with(&self, turn: u64, context: &Context) -> Result<BigRational> {
        let live = self.live();
        if live.shortest.is_none_or(|k| turn < k) || live.longest.is_some_and(|k| turn > k) {
            return Ok(BigRational::zero());
        }
        let total = live.total(context)?;
        context.afford_integers(1.0, turn as f64 * integer::log2(total))?;
        if turn <= STEPPING_MAX_TURNS_PER_STATE * self.state_count() as u64 {
            let count = self.counts(turn as usize + 1, context)?.swap_remove(turn as usize);
            return Ok(rational::smooth_ratio(count, integer::pow(total, turn), total));
        }
        let sequence = CFinite::from_generating_function(self.generating_function_with(context)?)?;
        // A chain with a cycle and an exit has a total of at least 2, so the turn was bounded.
        Ok(sequence.term_with(turn as i64, context)?)
    }

    /// The cost of [`counts`](Self::counts), where all weights have the denominator `total`.
    fn counting_cost(&self, count: f64, total: &BigInt) -> Cost {
        let (states, entries) = (self.state_count() as f64, self.live().system.entries());
        cost::counting_plays(count, states, entries, integer::log2(total))
    }

    /// P(X = k)·total^k for the first `count` turns.
    pub(crate) fn counts(&self, count: usize, context: &Context) -> Result<Vec<BigInt>> {
        let live = self.live();
        context.check(Limit::Degree, count as f64)?;
        context.admit(self.counting_cost(count as f64, live.total(context)?))?;
        let walk = live.walk(context)?;
        let mut counts = vec![BigInt::ZERO; count];
        // Only the states that hold paths are visited, each once a turn.
        let (mut here, mut next) = (Vec::new(), vec![BigInt::ZERO; self.state_count()]);
        match live.start {
            Start::Live(start) => here.push((start, BigInt::one())),
            Start::Finished(_) if count > 0 => counts[0] = BigInt::one(),
            _ => {}
        }
        for (turn, ended) in counts.iter_mut().enumerate().skip(1) {
            context.report("counting paths", turn as u64, Some(count as u64))?;
            let mut reached = Vec::new();
            for (state, paths) in here {
                *ended += integer::mul(&paths, &walk.exits[state]);
                for (to, weight) in &walk.moves[state] {
                    reached.extend(next[*to].is_zero().then_some(*to));
                    next[*to] += integer::mul(&paths, weight);
                }
            }
            here = reached.into_iter().map(|to| (to, std::mem::take(&mut next[to]))).collect();
        }
        Ok(counts)
    }
}

/// Divides entry k by total^k.
fn over_powers(counts: Vec<BigInt>, total: &BigInt) -> Vec<BigRational> {
    let powers = std::iter::successors(Some(BigInt::one()), |p| Some(integer::mul(p, total)));
    let divide = |(count, power)| rational::smooth_ratio(count, power, total);
    counts.into_iter().zip(powers).map(divide).collect()
}
