//! Exact quantiles of a length.

use std::cmp::Ordering;
use std::ops::Range;

use cfinite_poly::kernel::{Budget, certified, rational};
use cfinite_poly::{BigInt, BigRational, Context, Interval, IntoRational, Limit};
use itertools::Itertools;
use num_traits::Zero;

use super::functions::deficit;
use super::stepper::{Stepper, float};
use super::{Length, Start};
use crate::chain::enclosures::{ROUGH, within};
use crate::cost;
use crate::error::Result;
use crate::rules::steps::check_chance;
use crate::tuning::{QUANTILE_FIRST_STAGE_WORK, QUANTILE_WORK_PER_SQUARED_STATE};

impl Length {
    /// For each level q, the least k with P(X ≤ k) ≥ q; none if there is no such k.
    ///
    /// Every answer is exact, ties included. Short games are stepped in floating point with a
    /// proved error bound, and long ones searched by certified intervals on the generating
    /// function.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::{BigRational, PileGame};
    ///
    /// let cherries = PileGame::new("1,2,3,4,-2,-2,reset".parse()?, 10)?.length(0)?;
    /// let half = BigRational::new(1.into(), 2.into());
    /// assert_eq!(cherries.quantiles([half])?, [Some(12.into())]);
    /// assert_eq!(cherries.quantiles([1])?, [None]);
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NotAChance`](crate::Error::NotAChance) for a level outside 0 to 1; a limit if the
    /// game is too large.
    ///
    /// # Complexity
    /// The lesser of k word operations per transition, and O(log k) products of degree n after the
    /// generating function.
    pub fn quantiles(
        &self,
        levels: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Vec<Option<BigInt>>> {
        self.quantiles_with(levels, &Context::new())
    }

    /// [`quantiles`](Self::quantiles) under a context.
    pub fn quantiles_with(
        &self,
        levels: impl IntoIterator<Item = impl IntoRational>,
        context: &Context,
    ) -> Result<Vec<Option<BigInt>>> {
        let levels: Vec<_> =
            levels.into_iter().map(IntoRational::try_into_rational).try_collect()?;
        levels.iter().try_for_each(check_chance)?;
        // The exact chance of an end is needed only for a level that is very near it.
        let rough = self.rough_sums(0, context)?.swap_remove(0);
        let ends = match levels.iter().any(|level| rough.contains(level)) {
            true => self.end_probability_with(context)?,
            false => rough.low().clone(),
        };
        let (mut found, mut open) = (vec![None; levels.len()], Vec::new());
        for (index, level) in levels.iter().enumerate() {
            match rational::cmp(level, &ends) {
                Ordering::Greater => {}
                _ if level.is_zero() || self.shortest() == Some(0) => {
                    found[index] = Some(BigInt::ZERO);
                }
                Ordering::Equal => found[index] = self.live().longest.map(BigInt::from),
                Ordering::Less => open.push(index),
            }
        }
        open.sort_by(|&a, &b| rational::cmp(&levels[a], &levels[b]));
        let rising = open.iter().map(|&index| &levels[index]).collect_vec();
        for (index, turn) in open.iter().zip(self.quantiles_by_stepping(&rising, context)?) {
            found[*index] = turn.map(BigInt::from);
        }
        open.retain(|&index| found[index].is_none());
        if open.is_empty() {
            return Ok(found);
        }
        let ends = self.end_probability_with(context)?;
        let rest = open.iter().map(|&index| &levels[index]).collect_vec();
        for (index, turn) in open.iter().zip(self.quantiles_by_search(&rest, &ends, context)?) {
            found[*index] = Some(turn);
        }
        Ok(found)
    }

    /// The quantiles at levels strictly between 0 and the chance `ends`, however far they are.
    pub(crate) fn quantiles_by_search(
        &self,
        levels: &[&BigRational],
        ends: &BigRational,
        context: &Context,
    ) -> Result<Vec<BigInt>> {
        // Refuse a hopeless search before spending time on the generating function.
        context.admit(cost::quantile_search(self.live().order_bound as f64))?;
        let tail = deficit(self.function(context)?, ends);
        let thresholds = levels.iter().map(|level| rational::sub(ends, level)).collect_vec();
        Ok(certified::first_at_most(&tail, &thresholds, context)?)
    }

    /// Those quantiles, at rising levels, that stepping settles cheaply.
    fn quantiles_by_stepping(
        &self,
        levels: &[&BigRational],
        context: &Context,
    ) -> Result<Vec<Option<u64>>> {
        let (Start::Live(start), Some(highest)) = (self.live().start, levels.last()) else {
            return Ok(Vec::new());
        };
        let allowed = context.allowed(Limit::Work) as f64;
        let search_work = QUANTILE_WORK_PER_SQUARED_STATE * (self.state_count() as f64).powi(2);
        let budget = allowed.min(QUANTILE_FIRST_STAGE_WORK + search_work);
        let turns_for = |work: f64| work / cost::rounded_turn(self.live().system.entries()).work;
        let mut stepper = Stepper::new(self.live(), start, levels);
        stepper.run(turns_for(budget.min(QUANTILE_FIRST_STAGE_WORK)) as u64, context)?;
        if stepper.brackets.len() < levels.len()
            && self.rough_quantile(highest, context)? < turns_for(budget)
        {
            stepper.run(turns_for(budget) as u64, context)?;
        }
        let doubtful = stepper.brackets.iter().filter(|bracket| !bracket.is_empty());
        let mut doubtful = doubtful.map(|bracket| bracket.end).sorted_unstable().rev();
        let counted = |end: u64| {
            let count = usize::try_from(end).ok()?;
            within(budget, context, |quick| self.cumulative_with(count, quick)).transpose()
        };
        let exact = doubtful.find_map(counted).transpose()?.unwrap_or_default();
        let settle = |(bracket, level): (&Range<u64>, &&BigRational)| {
            let reaches = |turn: &u64| rational::cmp(&exact[*turn as usize], level).is_ge();
            let known = bracket.is_empty() || bracket.end <= exact.len() as u64;
            known.then(|| bracket.clone().find(reaches).unwrap_or(bracket.end))
        };
        Ok(stepper.brackets.iter().zip(levels).map(settle).collect())
    }

    /// The quantile of a shifted exponential law with the same mean and variance. It only chooses
    /// the method.
    fn rough_quantile(&self, level: &BigRational, context: &Context) -> Result<f64> {
        let sums = self.rough_sums(2, context)?;
        let [ends, first, square] = [0, 1, 2].map(|order| float(sums[order].high()));
        let mean = first / ends;
        let deviation = (square / ends - mean * mean).max(0.0).sqrt();
        Ok(mean - deviation * (1.0 + (1.0 - float(level) / ends).ln()))
    }

    /// The sums Σ k^r·P(X = k) to a few digits, or exactly if they are known.
    fn rough_sums(&self, order: usize, context: &Context) -> Result<Vec<Interval>> {
        match self.known_sums(order) {
            Some(known) => Ok(known.into_iter().map_into().collect()),
            None => self.sums(order, ROUGH, context),
        }
    }
}
