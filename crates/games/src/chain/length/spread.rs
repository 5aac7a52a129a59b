//! The distribution over the states, turn by turn, in floating point of any precision.

use cfinite_poly::BigInt;
use cfinite_poly::kernel::sparse::Mass;
use cfinite_poly::kernel::{Cost, cost};
use num_traits::Zero;

use super::{Live, Start};

/// Where one player stands after some turns. Nothing is subtracted, so every chance has a small
/// relative error however small it is.
pub(crate) struct Spread {
    /// For each state, its moves with their chances. Two places follow the states: ending, and
    /// getting lost where no end can be reached.
    moves: Vec<Vec<(usize, Mass)>>,
    /// The chance of each place, where that of ending counts only the last turn.
    now: Vec<Mass>,
    before: Vec<Mass>,
    /// The chance of standing on a live state.
    pub playing: Mass,
}

impl Spread {
    pub fn new(live: &Live, bits: u64) -> Self {
        let (ended, lost) = (live.exits.len(), live.exits.len() + 1);
        let row = |state: usize| {
            let (moves, total) = (&live.system.moves[state], &live.system.totals[state]);
            let loss =
                total - &live.exits[state] - moves.iter().map(|step| &step.1).sum::<BigInt>();
            let unit = Mass::one(bits).over(&Mass::new(total, bits));
            let weights = moves.iter().map(|(to, weight)| (*to, weight));
            let weights = weights.chain([(ended, &live.exits[state]), (lost, &loss)]);
            let chance = |(to, weight)| (to, Mass::new(weight, bits).times(&unit));
            weights.filter(|(_, weight)| !weight.is_zero()).map(chance).collect()
        };
        let before = vec![Mass::ZERO; lost + 1];
        let (mut now, mut playing) = (before.clone(), Mass::ZERO);
        match live.start {
            Start::Finished(_) => now[ended] = Mass::one(bits),
            Start::Stuck => now[lost] = Mass::one(bits),
            Start::Live(state) => (now[state], playing) = (Mass::one(bits), Mass::one(bits)),
        }
        Self { moves: (0..ended).map(row).collect(), now, before, playing }
    }

    /// What one turn takes.
    pub fn turn_cost(live: &Live, bits: u64) -> Cost {
        cost::mass(bits as f64) * (live.system.entries() + 2.0 * live.exits.len() as f64 + 4.0)
    }

    /// A bound on the roundings that one turn adds to any chance: four for that of a move, one for
    /// the product, and one for each term of a sum.
    pub fn turn_roundings(&self) -> f64 {
        2.0 * self.now.len() as f64 + 5.0
    }

    pub fn step(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        let lost = self.moves.len() + 1;
        self.now.fill(Mass::ZERO);
        self.now[lost] = self.before[lost].clone();
        for (mass, moves) in self.before.iter().zip(&self.moves).filter(|(mass, _)| !mass.is_zero())
        {
            for (to, chance) in moves {
                self.now[*to] = self.now[*to].plus(&mass.times(chance));
            }
        }
        self.playing =
            self.now[..self.moves.len()].iter().fold(Mass::ZERO, |sum, mass| sum.plus(mass));
    }

    /// The chance that the game ended in the last turn.
    pub fn finishing(&self) -> &Mass {
        &self.now[self.moves.len()]
    }

    /// The chance that the game has not ended.
    pub fn surviving(&self) -> Mass {
        self.playing.plus(&self.now[self.moves.len() + 1])
    }

    /// The least and the greatest factor by which the last turn changed the chance of a place other
    /// than the end; none if it first reached one. No later turn has factors outside these
    /// (Collatz and Wielandt).
    pub fn decay(&self) -> Option<[Mass; 2]> {
        let places = self.now.iter().zip(&self.before).enumerate();
        let mut range: Option<[Mass; 2]> = None;
        for (_, (now, before)) in places.filter(|(place, _)| *place != self.moves.len()) {
            if !before.is_zero() {
                let factor = now.over(before);
                let [least, greatest] = range.unwrap_or_else(|| [factor.clone(), factor.clone()]);
                range = Some([least.min(factor.clone()), greatest.max(factor)]);
            } else if !now.is_zero() {
                return None;
            }
        }
        range
    }
}
