//! Every question about a chain, against a plain dense solve.

mod building;
mod certified;
mod dense;
mod questions;

use cfinite_poly::kernel::testing::Random;
use cfinite_poly::{BigInt, BigRational};
use itertools::Itertools;

use crate::{Chain, Costs, Length};

/// A chain whose places are named by their numbers, and its transition matrix.
pub struct Sample {
    pub chain: Chain,
    /// A row for each state, with a column for each state and end.
    pub matrix: Vec<Vec<BigRational>>,
    pub start: usize,
}

impl Sample {
    /// It may have traps, cycles of any period, states that are never reached, and no end at all.
    pub fn new(random: &mut Random, most_states: usize) -> Self {
        let (states, ends) = (1 + random.below(most_states), random.pick(&[0, 1, 1, 2, 3]));
        let (most_moves, heaviest) =
            (random.pick(&[1, 2, 3, 3, 12]), random.pick(&[1, 4, 4, 1_i64 << 40]));
        let mut row = |_| {
            let mut weights = vec![BigInt::ZERO; states + ends];
            for _ in 0..=random.below(most_moves) {
                weights[random.below(states + ends)] += random.pick(&[1, 2, heaviest]);
            }
            let total: BigInt = weights.iter().sum();
            weights.into_iter().map(|weight| BigRational::new(weight, total.clone())).collect_vec()
        };
        let matrix = (0..states).map(&mut row).collect_vec();
        let names = || (0..states + ends).map(|place| place.to_string());
        let moves = names().zip(&matrix).map(|(name, row)| (name, names().zip(row)));
        let chain = Chain::new(names().skip(states), moves).unwrap();
        let start = if random.below(10) == 0 { states + ends - 1 } else { random.below(states) };
        Self { chain, matrix, start }
    }

    pub fn length(&self) -> Length {
        self.chain.length(&self.start.to_string()).unwrap()
    }

    /// Costs of either sign, with what is paid at each place and for each move.
    pub fn costs(&self, random: &mut Random) -> (Costs, Vec<BigRational>, Vec<Vec<BigRational>>) {
        let mut amount =
            || BigRational::new(random.between(-2, 3).into(), random.between(1, 3).into());
        let at = self.matrix[0].iter().map(|_| amount()).collect_vec();
        let on_move = self.matrix.iter().map(|row| row.iter().map(|_| amount()).collect_vec());
        let on_move = on_move.collect_vec();
        let mut costs =
            at.iter().enumerate().fold(Costs::new(), |all, (place, c)| all.at(place, c));
        for (from, moves) in self.chain.moves().into_iter().enumerate() {
            for (to, _) in moves.1 {
                costs = costs.on_move(from, to, &on_move[from][to.parse::<usize>().unwrap()]);
            }
        }
        (costs, at, on_move)
    }
}
