//! The answers of a race as intervals.

use cfinite_poly::kernel::sparse::Precision;
use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigInt, BigRational, Context, Interval, Limit};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::stepping::Stepping;
use super::{Race, RaceMoments};
use crate::chain::enclosures::{Enclosures, between, certify, within};
use crate::chain::moments::{Moments, affine_image};
use crate::error::Result;
use crate::tuning::{RACE_FIRST_STEPPING_WORK, RACE_HOPELESS_SHARE};

/// The questions of a [`Race`], answered by intervals that are proved to hold the exact values.
///
/// Each player's own chain is stepped round by round, so the cost grows with the length of the race
/// and only linearly with the number of players. Each interval fixes at least the significant
/// digits that were asked for. The only error is a limit, for a race that is both long and large.
///
/// # Examples
/// ```
/// use cfinite_games::{PileGame, Race};
///
/// let player = PileGame::new("1,-1".parse()?, 1)?.length(0)?;
/// let chances = Race::new(vec![player; 100])?.certified(6).win_probabilities()?;
/// assert_eq!(chances[99].decimal(6)?, "7.88861e-31");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CertifiedRace {
    race: Race,
    digits: usize,
    context: Context,
}

impl Race {
    /// The same questions, to so many significant `digits`. Nothing is solved yet.
    pub fn certified(&self, digits: usize) -> CertifiedRace {
        self.certified_with(digits, &Context::new())
    }

    /// [`certified`](Self::certified), with every answer under a context.
    pub fn certified_with(&self, digits: usize, context: &Context) -> CertifiedRace {
        CertifiedRace { race: self.clone(), digits, context: context.clone() }
    }
}

impl CertifiedRace {
    /// See [`Race::win_probabilities`].
    pub fn win_probabilities(&self) -> Result<Vec<Interval>> {
        let exact = |context: &Context| {
            Ok(self.race.win_probabilities_with(context)?.into_iter().map_into().collect())
        };
        self.certify(0, exact, |sums, _| Ok(sums.concat()))
    }

    /// See [`Race::moments`].
    pub fn moments(&self, order: usize) -> Result<RaceMoments<Interval>> {
        let exact =
            |context: &Context| self.race.moments_with(order, context).map(RaceMoments::from_exact);
        self.certify(order, exact, RaceMoments::from_sums)
    }

    /// An answer `from_sums` that stepping gives, or the `exact` one if that comes sooner. Neither
    /// cost is known well, so the two take turns with growing budgets.
    fn certify<T: Enclosures>(
        &self,
        order: usize,
        exact: impl Fn(&Context) -> Result<T>,
        from_sums: impl Fn(&[Vec<Interval>], &Context) -> Result<T>,
    ) -> Result<T> {
        certify(self.digits, order, &self.context, |precision, context| {
            let (Precision::Bits(bits), None) = (precision, self.race.finished_seat()) else {
                return exact(context);
            };
            let mut stepping = Stepping::new(&self.race.players, order, bits, context)?;
            let allowed = context.allowed(Limit::Work) as f64;
            let mut budget = RACE_FIRST_STEPPING_WORK;
            loop {
                // A forecast past the limit may still fall, once the players' decay shows.
                let share =
                    if stepping.foreseen().work > allowed { RACE_HOPELESS_SHARE } else { 1.0 };
                let most = allowed * share;
                if let Some(sums) = stepping.run(budget.min(most), context)? {
                    return from_sums(&sums, context);
                } else if budget >= allowed
                    || (budget >= most && stepping.foreseen().work > allowed)
                {
                    break;
                } else if let Some(exact) = within(budget, context, &exact)? {
                    return Ok(exact);
                }
                budget *= 4.0;
            }
            match within(allowed, context, &exact)? {
                Some(exact) => Ok(exact),
                None => {
                    let needed = stepping.foreseen().work.max(2.0 * allowed + 1.0);
                    Err(context
                        .check(Limit::Work, needed)
                        .expect_err("it is past the limit")
                        .into())
                }
            }
        })
    }
}

impl RaceMoments<Interval> {
    /// From each seat's sums Σ j^r·P(it wins in round j + 1).
    fn from_sums(sums: &[Vec<Interval>], context: &Context) -> Result<Self> {
        let (seats, one) = (BigInt::from(sums.len()), BigInt::one());
        let mut turns = [(); 2].map(|()| vec![BigRational::zero(); sums[0].len()]);
        let enclose = |[low, high]: [Vec<BigRational>; 2]| {
            let sums = low.into_iter().zip(high).map(|(low, high)| between(low, high));
            Moments::from_enclosed_sums(&sums.collect_vec(), context)
        };
        let mut rounds = Vec::new();
        for (seat, sums) in sums.iter().enumerate() {
            // Both images have positive coefficients, so they take ends to ends.
            let [low, high] = [Interval::low, Interval::high]
                .map(|end| sums.iter().map(end).cloned().collect_vec());
            let image = |sums, slope, shift| affine_image(sums, slope, shift, &one, context);
            rounds.push(enclose([image(&low, &one, &one)?, image(&high, &one, &one)?])?);
            // This seat's move in round j + 1 is turn j·seats + seat + 1.
            let shift = BigInt::from(seat + 1);
            for (total, sums) in turns.iter_mut().zip([&low, &high]) {
                let parts = total.iter_mut().zip(image(sums, &seats, &shift)?);
                parts.for_each(|(sum, part)| *sum = rational::add(sum, &part));
            }
        }
        Ok(Self { rounds, turns: enclose(turns)? })
    }

    /// Intervals that are points.
    fn from_exact(moments: RaceMoments) -> Self {
        let rounds = moments.rounds.into_iter().map(|it| it.map(Moments::into_points)).collect();
        Self { rounds, turns: moments.turns.map(Moments::into_points) }
    }
}

impl Enclosures for RaceMoments<Interval> {
    fn is_within(&self, bits: f64) -> bool {
        self.rounds.is_within(bits) && self.turns.is_within(bits)
    }
}
