//! Three ways to the generating functions of a race, and two to its chances.

use cfinite_poly::kernel::{Budget, Walk, solve_by_bareiss};
use cfinite_poly::{BigInt, Context, Limit, Matrix, RationalFunction, ZPoly};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::Race;
use super::counting::{count_wins, round_bits, round_total};
use crate::chain::cross_check::{
    CrossCheck, DEFAULT_SOLVER, Method, counts_needed, guess_from_counts,
};
use crate::chain::length::{Length, Start};
use crate::cost;
use crate::error::Result;
use crate::pile::scaling::unscale;

impl Race {
    /// Finds each seat's generating function by round in three ways:
    ///
    /// - `counting` counts each player's paths, multiplies the counts and guesses;
    /// - `elimination` solves the linear system on all players' states at once;
    /// - `hadamard` multiplies the players' generating functions termwise, as
    ///   [`win_generating_functions`](Self::win_generating_functions) does.
    ///
    /// All three read the same tables of moves. The values at 1 of the counted functions are then
    /// compared with [`win_probabilities`](Self::win_probabilities), which builds no such function.
    ///
    /// # Errors
    /// A limit, unless the race is small.
    ///
    /// # Complexity
    /// For two players on n piles, O(n⁴) products of degree n².
    pub fn cross_check(&self) -> Result<CrossCheck> {
        self.cross_check_with(&Context::new())
    }

    /// [`cross_check`](Self::cross_check) under a context.
    pub fn cross_check_with(&self, context: &Context) -> Result<CrossCheck> {
        let states: f64 = self.players.iter().map(|player| places(player) as f64).product();
        let bits = round_bits(&self.players, context)?;
        let largest = self.players.iter().map(places).max().unwrap_or(1) as f64;
        let (band, seats) = (states / largest, self.players.len() as f64);
        context.check(Limit::Degree, states)?;
        context.admit(cost::race_check(seats, states, band, bits))?;
        let methods: [Method<Self>; 3] = [
            ("counting", by_counting),
            ("elimination", by_elimination),
            ("hadamard", Self::win_generating_functions_with),
        ];
        let check = CrossCheck::run(self, &methods, context)?;
        let counted = check.result("counting").into_iter().flatten();
        let counted = counted.map(|wins| wins.evaluate(1)).try_collect()?;
        let check = check.with_chances("counting", counted);
        Ok(check.with_chances(DEFAULT_SOLVER, self.win_probabilities_with(context)?))
    }
}

/// The live states, and one more for all others if play can fall among them.
fn places(player: &Length) -> usize {
    (player.state_count() + usize::from(!player.surely_ends())).max(1)
}

fn by_counting(race: &Race, context: &Context) -> Result<Vec<RationalFunction>> {
    let rounds = counts_needed(race.players.iter().map(places).product());
    let mut wins = vec![Vec::new(); race.players.len()];
    count_wins(&race.players, rounds, context, |_, seat, count| wins[seat].push(count))?;
    let total = round_total(&race.players, context)?;
    wins.iter().map(|wins| guess_from_counts(wins, &total, context)).collect()
}

/// One player's moves that do not finish, from one of the [`places`], and the weight of finishing.
fn turn(walk: &Walk, place: usize) -> (Vec<(usize, BigInt)>, BigInt) {
    let mut moves = walk.moves.get(place).cloned().unwrap_or_default();
    let exit = walk.exits.get(place).cloned().unwrap_or_default();
    let lost = &walk.total - &exit - moves.iter().map(|(_, weight)| weight).sum::<BigInt>();
    moves.extend((!lost.is_zero()).then_some((walk.moves.len(), lost)));
    (moves, exit)
}

fn by_elimination(race: &Race, context: &Context) -> Result<Vec<RationalFunction>> {
    if let Some(all) = race.decided_at_once(RationalFunction::zero(), RationalFunction::one()) {
        return Ok(all);
    }
    let players = &race.players;
    let walks: Vec<_> = players.iter().map(|player| player.live().walk(context)).try_collect()?;
    let (mut rows, mut exits) = (Vec::new(), vec![Vec::new(); players.len()]);
    let positions = players.iter().map(|player| 0..places(player)).multi_cartesian_product();
    for (index, position) in positions.enumerate() {
        // The ways for the seats so far to move without finishing, numbered in mixed radix.
        let mut ways = vec![(0, BigInt::one())];
        for (seat, (player, place)) in players.iter().zip(position).enumerate() {
            let (moves, exit) = turn(walks[seat], place);
            let unplayed: BigInt = walks[seat + 1..].iter().map(|walk| &walk.total).product();
            let reached: BigInt = ways.iter().map(|(_, weight)| weight).sum();
            exits[seat].push(ZPoly::x().scale(reached * exit * unplayed));
            let pairs = ways.iter().cartesian_product(&moves);
            ways = pairs.map(|((i, v), (j, w))| (i * places(player) + j, v * w)).collect();
        }
        let ways = ways.into_iter().map(|(to, weight)| (to, ZPoly::x().scale(-weight)));
        rows.push(ways.chain([(index, ZPoly::one())]));
    }
    let start = players.iter().fold(0, |index, player| match player.live().start {
        Start::Live(state) => index * places(player) + state,
        _ => index,
    });
    let (matrix, total) = (Matrix::from_sparse_rows(rows)?, round_total(&race.players, context)?);
    let solve = |exits: &Vec<ZPoly>| {
        let (numerators, determinant) = solve_by_bareiss(&matrix, exits, context)?;
        unscale(&numerators[start], &determinant, &total, context)
    };
    exits.iter().map(solve).collect()
}

#[cfg(test)]
mod tests {
    use cfinite_poly::kernel::rational::Reduced;
    use cfinite_poly::kernel::testing::q;

    use crate::{PileGame, Race};

    fn race() -> Race {
        let player = PileGame::new("1,-1".parse().unwrap(), 1).unwrap().length(0).unwrap();
        Race::new(vec![player; 2]).unwrap()
    }

    #[test]
    fn wrong_chances_are_caught_although_the_functions_agree() {
        assert!(race().cross_check().unwrap().agrees());
        let wrong = race();
        wrong.win_chances.set(vec![Reduced(q("2/3")), Reduced(q("1/4"))]).unwrap();
        assert_eq!(wrong.win_probabilities().unwrap()[1], q("1/4"));
        let check = wrong.cross_check().unwrap();
        assert_eq!(check.result("counting"), check.result("hadamard"));
        assert_eq!(check.first_disagreement(), Some(1));
        assert_eq!(check.chances()[0], ("counting", vec![q("2/3"), q("1/3")]));
        assert!(check.to_string().ends_with("default solver: the chance 1/4"));
    }

    #[test]
    fn wrong_functions_are_caught() {
        let (wrong, mut functions) = (race(), race().win_generating_functions().unwrap());
        functions.reverse();
        wrong.win_functions.set(functions).unwrap();
        assert_eq!(wrong.cross_check().unwrap().first_disagreement(), Some(0));
    }
}
