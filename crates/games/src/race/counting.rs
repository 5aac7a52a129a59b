//! Counting the plays of a race round by round, in integers.

use std::iter::repeat_n;
use std::rc::Rc;

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context};
use num_traits::{One, Zero};

use crate::chain::length::Length;
use crate::cost;
use crate::error::Result;

/// For each player, the denominator of the chances of one turn.
pub(super) fn turn_totals<'a>(players: &'a [Length], context: &Context) -> Result<Vec<&'a BigInt>> {
    players.iter().map(|player| player.live().total(context)).collect()
}

/// The denominator of the chances of one round.
pub(super) fn round_total(players: &[Length], context: &Context) -> Result<BigInt> {
    context.admit(cost::round_denominator(players.len() as f64, round_bits(players, context)?))?;
    Ok(turn_totals(players, context)?.into_iter().product())
}

/// The binary logarithm of [`round_total`].
pub(super) fn round_bits(players: &[Length], context: &Context) -> Result<f64> {
    Ok(turn_totals(players, context)?.into_iter().map(integer::log2).sum())
}

/// Calls `visit` with each round below `rounds`, each seat, and the chance that the seat wins in
/// that round times [`round_total`] to the power of the round.
pub(super) fn count_wins(
    players: &[Length],
    rounds: usize,
    context: &Context,
    mut visit: impl FnMut(usize, usize, BigInt),
) -> Result<()> {
    let (total, totals) = (round_total(players, context)?, turn_totals(players, context)?);
    let mut counts = Vec::new();
    for equals in players.chunk_by(|a, b| a == b) {
        counts.extend(repeat_n(Rc::new(equals[0].counts(rounds, context)?), equals.len()));
    }
    // The weight of each player's unfinished plays, and the product of them all.
    let (mut unfinished, mut undecided) = (vec![BigInt::one(); players.len()], BigInt::one());
    for round in 0..rounds {
        context.report("counting rounds", round as u64, Some(rounds as u64))?;
        for (seat, (own, counts)) in unfinished.iter_mut().zip(&counts).enumerate() {
            let mut wins = BigInt::ZERO;
            if !undecided.is_zero() && !counts[round].is_zero() {
                wins = integer::mul(&integer::div(&undecided, own), &counts[round]);
                undecided -= &wins;
            }
            *own = integer::mul(&(&*own - &counts[round]), totals[seat]);
            visit(round, seat, wins);
        }
        undecided = integer::mul(&undecided, &total);
    }
    Ok(())
}

/// For each seat, Σ k^r·P(it wins in round k) for r = 0..=`order`, if the race has a last possible
/// round, as when someone only moves forwards. These finite sums need no generating function.
pub(super) fn bounded_sums(
    players: &[Length],
    order: usize,
    context: &Context,
) -> Result<Option<Vec<Vec<BigRational>>>> {
    let sure = players.iter().filter(|player| player.surely_ends());
    let Some(last) = sure.filter_map(|player| player.live().longest).min() else { return Ok(None) };
    let (seats, orders, rounds) = (players.len() as f64, order as f64 + 1.0, last as f64 + 1.0);
    context.admit(cost::race_counting(seats, rounds, orders, round_bits(players, context)?))?;

    let total = round_total(players, context)?;
    let mut sums = vec![vec![BigInt::ZERO; order + 1]; players.len()];
    count_wins(players, last as usize + 1, context, |round, seat, mut wins| {
        for sum in &mut sums[seat] {
            *sum = integer::mul(sum, &total) + &wins;
            wins *= round;
        }
    })?;
    let denominator = integer::pow(&total, last);
    let divide = |sum| rational::smooth_ratio(sum, denominator.clone(), &total);
    Ok(Some(sums.into_iter().map(|sums| sums.into_iter().map(divide).collect()).collect()))
}
