//! The answers of a length as intervals.

use cfinite_poly::kernel::sparse::{Mass, Precision};
use cfinite_poly::kernel::{Budget, cost};
use cfinite_poly::{Context, Interval, Limit};
use itertools::Itertools;

use super::{Length, Spread};
use crate::chain::costs::Costs;
use crate::chain::enclosures::{Enclosures, certify};
use crate::chain::moments::Moments;
use crate::error::{Error, Result};

/// The questions of a [`Length`], answered by intervals that are proved to hold the exact values.
///
/// This is much cheaper than fractions for a large game. Each interval fixes at least the
/// significant digits that were asked for, however small or large its value. The methods mean the
/// same as those of [`Length`], and have the same errors.
///
/// The working precision rises where a difference cancels. One that is exactly zero, such as the
/// mean cost of a fair game, has no significant digits to certify; it is solved exactly.
///
/// # Examples
/// ```
/// use cfinite_games::PileGame;
///
/// let uphill = PileGame::new("1:1/3,-1:2/3".parse()?, 58)?.length(0)?;
/// let mean = uphill.certified(12).mean()?;
/// assert_eq!(mean.decimal(12)?, "1.72938225691e18");
/// assert!(mean.contains(uphill.mean()?));
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CertifiedLength {
    length: Length,
    digits: usize,
    context: Context,
}

impl Length {
    /// The same questions, to so many significant `digits`. Nothing is solved yet.
    pub fn certified(&self, digits: usize) -> CertifiedLength {
        self.certified_with(digits, &Context::new())
    }

    /// [`certified`](Self::certified), with every answer under a context.
    pub fn certified_with(&self, digits: usize, context: &Context) -> CertifiedLength {
        CertifiedLength { length: self.clone(), digits, context: context.clone() }
    }
}

impl CertifiedLength {
    fn certify<T: Enclosures>(
        &self,
        order: usize,
        attempt: impl Fn(&Length, Precision, &Context) -> Result<T>,
    ) -> Result<T> {
        certify(self.digits, order, &self.context, |precision, context| {
            attempt(&self.length, precision, context)
        })
    }

    /// See [`Length::end_probability`].
    pub fn end_probability(&self) -> Result<Interval> {
        self.certify(0, |length, precision, context| {
            Ok(length.sums(0, precision, context)?.swap_remove(0))
        })
    }

    /// See [`Length::mean`].
    pub fn mean(&self) -> Result<Interval> {
        Ok(self.moments(1)?.raw().swap_remove(1))
    }

    /// See [`Length::variance`].
    pub fn variance(&self) -> Result<Interval> {
        Ok(self.moments(2)?.central().swap_remove(2))
    }

    /// See [`Length::moments`].
    pub fn moments(&self, order: usize) -> Result<Moments<Interval>> {
        self.length.require_finite()?;
        self.moments_given_end(order)
    }

    /// See [`Length::moments_given_end`].
    pub fn moments_given_end(&self, order: usize) -> Result<Moments<Interval>> {
        let moments = self.certify(order, |length, precision, context| {
            Moments::from_enclosed_sums(&length.sums(order, precision, context)?, context)
        });
        moments?.ok_or(Error::CannotEnd)
    }

    /// See [`Length::outcomes`].
    pub fn outcomes(&self) -> Result<Vec<(String, Interval)>> {
        self.certify(0, |length, precision, context| {
            Ok(length
                .end_names()
                .zip(length.sums_by_end(0, precision, context)?.concat())
                .collect_vec())
        })
    }

    /// See [`Length::outcome_moments`].
    pub fn outcome_moments(
        &self,
        order: usize,
    ) -> Result<Vec<(String, Option<Moments<Interval>>)>> {
        self.certify(order, |length, precision, context| {
            let ends = length.end_names().zip(length.sums_by_end(order, precision, context)?);
            ends.map(|(end, sums)| Ok((end, Moments::from_enclosed_sums(&sums, context)?)))
                .collect()
        })
    }

    /// See [`Length::cost_moments`].
    pub fn cost_moments(&self, costs: &Costs, order: usize) -> Result<Moments<Interval>> {
        let moments = self.certify(order, |length, precision, context| {
            Moments::from_enclosed_sums(
                &length.cost_sums(costs, order, precision, context)?,
                context,
            )
        });
        moments?.ok_or(Error::CannotEnd)
    }

    /// See [`Length::visits`].
    pub fn visits(&self) -> Result<Vec<(String, Option<Interval>)>> {
        self.certify(0, Length::visits_at)
    }

    /// See [`Length::long_run`].
    pub fn long_run(&self) -> Result<Vec<(String, Interval)>> {
        self.certify(0, Length::long_run_at)
    }

    /// See [`Length::chances`]. It takes `count` operations for each move.
    pub fn chances(&self, count: usize) -> Result<Vec<Interval>> {
        self.certify(0, |length, precision, context| match precision {
            Precision::Exact => {
                Ok(length.chances_with(count, context)?.into_iter().map_into().collect())
            }
            Precision::Bits(bits) => step(length, count, bits, |_, now| now.clone(), context),
        })
    }

    /// See [`Length::cumulative`]. It takes `count` operations for each move.
    pub fn cumulative(&self, count: usize) -> Result<Vec<Interval>> {
        self.certify(0, |length, precision, context| match precision {
            Precision::Exact => {
                Ok(length.cumulative_with(count, context)?.into_iter().map_into().collect())
            }
            Precision::Bits(bits) => step(length, count, bits, Mass::plus, context),
        })
    }
}

/// For the first `count` turns, what `gather` makes of its last value and the chance of ending.
fn step(
    length: &Length,
    count: usize,
    bits: u64,
    gather: impl Fn(&Mass, &Mass) -> Mass,
    context: &Context,
) -> Result<Vec<Interval>> {
    context.check(Limit::Degree, count as f64)?;
    let stepping = Spread::turn_cost(length.live(), bits).repeated(count as f64);
    context.admit(stepping + cost::enclosure(bits as f64) * count as f64)?;
    let (mut spread, mut values) = (Spread::new(length.live(), bits), Vec::<Mass>::new());
    for turn in 0..count {
        context.report("stepping the distribution", turn as u64, Some(count as u64))?;
        values.push(gather(values.last().unwrap_or(&Mass::ZERO), spread.finishing()));
        spread.step();
    }
    // The ends of an interval round a tiny chance are long fractions.
    let nonzero = values.iter().filter(|value| !value.is_zero());
    context.admit(nonzero.map(|value| cost::enclosure(bits as f64 - value.log2())).sum())?;
    let roundings = count as f64 * (spread.turn_roundings() + 1.0);
    Ok(values.iter().map(|value| value.enclosure(roundings, bits)).collect())
}
