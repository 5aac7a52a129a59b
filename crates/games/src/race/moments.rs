//! Moments of the rounds and turns of a race.

use cfinite::CFinite;
use cfinite::kernel::dot_convergent;
use cfinite_poly::kernel::{Reshape, from_coprime, rational};
use cfinite_poly::{BigInt, BigRational, Context};
use num_traits::{One, Zero};

use super::Race;
use super::counting::bounded_sums;
use super::factors::{Factors, without_first_term};
use super::sizes::{self, Goal};
use crate::chain::figure::made_of_figures;
use crate::chain::moments::{Moments, affine_image, afford_order};
use crate::error::Result;

/// The moments of a race's length, from [`Race::moments`]. Their numbers are those of [`Moments`].
#[derive(Clone, Debug)]
pub struct RaceMoments<Number = BigRational> {
    pub(crate) rounds: Vec<Option<Moments<Number>>>,
    pub(crate) turns: Option<Moments<Number>>,
}

made_of_figures!(RaceMoments { rounds, turns });

impl<Number> RaceMoments<Number> {
    /// The moments of the number Y of rounds, given that this seat wins; none if it cannot. Seats
    /// count from 0, and [`Moments::chance`] is the chance of the win.
    pub fn rounds(&self, seat: usize) -> Option<&Moments<Number>> {
        self.rounds.get(seat)?.as_ref()
    }

    /// The moments of the number Z of turns, given that the race ends; none if it cannot.
    /// [`Moments::chance`] is the chance that it does.
    pub fn turns(&self) -> Option<&Moments<Number>> {
        self.turns.as_ref()
    }
}

impl Race {
    /// The moments of rounds and of turns, up to `order`.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::{PileGame, Race};
    ///
    /// let player = PileGame::new("1,-1".parse()?, 1)?.length(0)?;
    /// let moments = Race::new(vec![player; 2])?.moments(2)?;
    /// assert_eq!(moments.rounds(0).unwrap().raw()[1].to_string(), "4/3");
    /// assert_eq!(moments.turns().unwrap().raw()[2].to_string(), "6");
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit, if the games, the number of players or the order are too large.
    ///
    /// # Complexity
    /// For each seat and each order r, a Bézout equation as in
    /// [`win_probabilities`](Self::win_probabilities), with one degree r + 1 times as high.
    pub fn moments(&self, order: usize) -> Result<RaceMoments> {
        self.moments_with(order, &Context::new())
    }

    /// [`moments`](Self::moments) under a context.
    pub fn moments_with(&self, order: usize, context: &Context) -> Result<RaceMoments> {
        afford_order(order, context)?;
        let given = |sums: &[BigRational]| {
            (!sums[0].is_zero()).then(|| Moments::from_sums(sums, context)).transpose()
        };
        let mut turn_sums = vec![BigRational::zero(); order + 1];
        if self.finished_seat().is_some() {
            turn_sums[0] = BigRational::one();
            let turns = given(&turn_sums)?;
            let rounds = self.decided_at_once(None, turns.clone()).unwrap_or_default();
            return Ok(RaceMoments { rounds, turns });
        }
        let (seats, mut rounds) = (BigInt::from(self.players.len()), Vec::new());
        for (seat, sums) in self.sums_by_seat(order, context)?.into_iter().enumerate() {
            // This seat's move in round k is turn k·seats − (seats − 1 − seat).
            let turns = affine_image(&sums, &seats, &(seat + 1 - &seats), &BigInt::one(), context)?;
            turn_sums
                .iter_mut()
                .zip(turns)
                .for_each(|(sum, part)| *sum = rational::add(sum, &part));
            rounds.push(given(&sums)?);
        }
        Ok(RaceMoments { rounds, turns: given(&turn_sums)? })
    }

    /// For each seat, Σ k^r·P(it wins in round k) for r = 0..=`order`.
    fn sums_by_seat(&self, order: usize, context: &Context) -> Result<Vec<Vec<BigRational>>> {
        if let Some(sums) = bounded_sums(&self.players, order, context)? {
            return Ok(sums);
        }
        sizes::admit(&self.players, Goal::Sums { order }, context)?;
        let mut factors = Factors::new(&self.players, context)?;
        let of_seat = |seat| {
            let waiting = factors.others_waiting(seat)?;
            round_sums(factors.finishing(seat), &waiting, order, context)
        };
        (0..self.players.len()).map(of_seat).collect()
    }
}

/// Σ (k + 1)^r·a(k)·b(k) for r = 0..=`order`. The powers go to the factor of lower order.
fn round_sums(
    a: &CFinite,
    b: &CFinite,
    order: usize,
    context: &Context,
) -> Result<Vec<BigRational>> {
    let (low, high) = if a.order() <= b.order() { (a, b) } else { (b, a) };
    let (numerator, denominator) = low.generating_function().integer_parts();
    let mut weighted = from_coprime(numerator.shifted(1), denominator.clone());
    let mut sums = vec![dot_convergent(low, high, context)?];
    for _ in 0..order {
        weighted = weighted.theta_pow_with(1, context)?;
        sums.push(dot_convergent(&without_first_term(&weighted)?, high, context)?);
    }
    Ok(sums)
}
