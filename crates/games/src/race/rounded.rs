//! The law of a race in floating point.

use std::collections::HashMap;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Interval};
use itertools::Itertools;

use super::Race;
use crate::cost;
use crate::error::Result;

impl Race {
    /// For each seat, its chance to win in each of the first `count` rounds k = 0, 1, …, in
    /// floating point. It is for plots: errors are small beside 1, not beside each chance.
    ///
    /// # Errors
    /// A limit, if the rounds or the players are too many.
    ///
    /// # Complexity
    /// In each round, a few operations for each seat, and for each move of each distinct player.
    pub fn rounded_win_chances(&self, count: usize) -> Result<Vec<Vec<f64>>> {
        self.rounded_win_chances_with(count, &Context::new())
    }

    /// [`rounded_win_chances`](Self::rounded_win_chances) under a context.
    pub fn rounded_win_chances_with(
        &self,
        count: usize,
        context: &Context,
    ) -> Result<Vec<Vec<f64>>> {
        context.admit(cost::race_table(self.players.len() as f64, count as f64))?;
        let (mut known, mut wins) = (HashMap::new(), Vec::<Vec<f64>>::new());
        for (seat, player) in self.players.iter().enumerate() {
            let first = *known.entry(std::ptr::from_ref(player.live())).or_insert(seat);
            wins.push(match wins.get(first) {
                Some(same) => same.clone(),
                None => {
                    let chances =
                        player.certified_with(f64::DIGITS as usize, context).chances(count)?;
                    chances.iter().map(Interval::to_f64).collect()
                }
            });
        }
        // Each player's own chance of finishing becomes that of winning, turn by turn.
        let (mut playing, mut undecided) = (vec![1.0; wins.len()], 1.0);
        for (round, seat) in (0..count).cartesian_product(0..playing.len()) {
            let (chance, own) = (&mut wins[seat][round], &mut playing[seat]);
            let hazard = if *chance > 0.0 { *chance / chance.max(*own) } else { 0.0 };
            *own -= *chance;
            *chance = undecided * hazard;
            undecided -= *chance;
        }
        Ok(wins)
    }
}
