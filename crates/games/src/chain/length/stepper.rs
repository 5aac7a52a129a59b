//! Stepping a distribution in floating point, under a proved bound on the error.

use std::ops::Range;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigInt, BigRational, Context};
use itertools::Itertools;
use num_traits::{ToPrimitive, Zero};

use super::live::Live;
use crate::error::Result;

/// Smaller masses are dropped, which keeps slow subnormal numbers out of the loop.
const NEGLIGIBLE: f64 = 1e-150;

/// The nearest double.
pub(super) fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::INFINITY)
}

/// The distribution over the states, turn by turn, in floating point.
pub(super) struct Stepper {
    /// From, to and chance; the place after the last state gathers the games that have ended.
    transitions: Vec<(usize, usize, f64)>,
    mass: Vec<f64>,
    turn: u64,
    /// A bound on the error that one turn adds to P(X ≤ k).
    error_per_turn: f64,
    levels: Vec<f64>,
    /// For the first levels, the first turn at which each may be reached.
    openings: Vec<u64>,
    /// For the first levels, the turns in doubt. At the end of the range it is surely reached.
    pub brackets: Vec<Range<u64>>,
}

impl Stepper {
    pub fn new(live: &Live, start: usize, levels: &[&BigRational]) -> Self {
        let ended = live.states.len();
        let mut transitions = vec![(ended, ended, 1.0)];
        for (from, (moves, exit)) in live.system.moves.iter().zip(&live.exits).enumerate() {
            let total = &live.system.totals[from];
            let chance =
                |weight: &BigInt| float(&BigRational::new_raw(weight.clone(), total.clone()));
            transitions.extend(moves.iter().map(|(to, weight)| (from, *to, chance(weight))));
            transitions.extend((!exit.is_zero()).then(|| (from, ended, chance(exit))));
        }
        // Nothing is subtracted, so each new mass is off by a factor within (1 ± ε/2)^(m + 1) for
        // m incoming transitions: a rounded chance, a product and m − 1 sums. Masses total at most
        // 1, and the chain does not enlarge earlier errors. Doubling covers the higher orders, the
        // dropped masses and the rounding of the levels and comparisons.
        let widest = transitions.iter().map(|t| t.1).counts().into_values().max().unwrap_or(0);
        let mut mass = vec![0.0; ended + 1];
        mass[start] = 1.0;
        Self {
            transitions,
            mass,
            turn: 0,
            error_per_turn: (widest + 3) as f64 * f64::EPSILON,
            levels: levels.iter().map(|level| float(level)).collect(),
            openings: Vec::new(),
            brackets: Vec::new(),
        }
    }

    /// Steps until every level is surely reached, or up to `last_turn`.
    pub fn run(&mut self, last_turn: u64, context: &Context) -> Result<()> {
        const TURNS_PER_REPORT: u64 = 256;
        // The bound above neglects the square of the error, so the error must stay small.
        let last_turn = last_turn.min((1e-3 / self.error_per_turn) as u64);
        let mut next = self.mass.clone();
        while self.turn < last_turn && self.brackets.len() < self.levels.len() {
            if self.turn.is_multiple_of(TURNS_PER_REPORT) {
                context.report("stepping the distribution", self.turn, None)?;
            }
            next.fill(0.0);
            for &(from, to, chance) in &self.transitions {
                if self.mass[from] > NEGLIGIBLE {
                    next[to] += self.mass[from] * chance;
                }
            }
            std::mem::swap(&mut self.mass, &mut next);
            self.turn += 1;
            let (ended, error) =
                (self.mass[next.len() - 1], self.turn as f64 * self.error_per_turn);
            while self.levels.get(self.openings.len()).is_some_and(|&q| ended + error >= q) {
                self.openings.push(self.turn);
            }
            while self.levels.get(self.brackets.len()).is_some_and(|&q| ended - error >= q) {
                self.brackets.push(self.openings[self.brackets.len()]..self.turn);
            }
        }
        Ok(())
    }
}
