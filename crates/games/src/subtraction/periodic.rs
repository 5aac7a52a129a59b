//! Eventually periodic values, found by a window that repeats.

use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{BigInt, Context, Limit};

use crate::error::{Error, Result};

/// Operations between reports of progress.
const REPORT_EVERY: u64 = 1 << 20;
/// A value, and its share of the table that matches windows.
const BYTES_PER_PILE: u64 = 24;

/// A value for every pile, with the least preperiod and period.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Periodic<T> {
    /// The preperiod, and then one period.
    pub(super) values: Vec<T>,
    pub(super) preperiod: usize,
}

impl<T: Copy + Eq> Periodic<T> {
    /// Finds the pattern of the values that `next` makes, each from all before it, at `cost`
    /// operations a value.
    ///
    /// Past the first `window` values, `next` must be one fixed function of the last `window`.
    /// Once a window repeats, all that follows it repeats; and the nearest earlier copy of a window
    /// lies one least period back.
    pub(super) fn search(
        window: u64,
        cost: u64,
        mut next: impl FnMut(&[T]) -> T,
        context: &Context,
    ) -> Result<Self> {
        let per_pile = [(Limit::Degree, 1), (Limit::Memory, BYTES_PER_PILE), (Limit::Work, cost)];
        let piles = per_pile.map(|(limit, each)| (context.allowed(limit) / each, limit));
        let (most, limit) = piles.into_iter().min_by_key(|&(most, _)| most).expect("three limits");
        for (limit, each) in per_pile {
            context.check(limit, (window as f64 + 1.0) * each as f64)?;
        }
        let (mut values, mut goal) = (Vec::new(), window);
        let stride = REPORT_EVERY.div_ceil(cost);
        while goal < most {
            goal = goal.saturating_add(goal / 2 + 1).min(most);
            while (values.len() as u64) < goal {
                context.report("searching for the period", values.len() as u64, None)?;
                for _ in 0..stride.min(goal - values.len() as u64) {
                    values.push(next(&values));
                }
            }
            if let Some(period) = distance_to_copy(&values, window as usize) {
                return Ok(Self::with_period(values, period));
            }
        }
        Err(Error::PeriodNotFound { searched: most, limit })
    }

    /// The values that go on from `values` by repeating their last `period`.
    pub(super) fn with_period(mut values: Vec<T>, period: usize) -> Self {
        let last_change = (0..values.len() - period).rfind(|&n| values[n] != values[n + period]);
        let preperiod = last_change.map_or(0, |n| n + 1);
        values.truncate(preperiod + period);
        values.shrink_to_fit();
        Self { values, preperiod }
    }

    pub(super) fn period(&self) -> usize {
        self.values.len() - self.preperiod
    }

    pub(super) fn at(&self, pile: usize) -> T {
        match pile.checked_sub(self.preperiod) {
            Some(beyond) => self.values[self.preperiod + beyond % self.period()],
            None => self.values[pile],
        }
    }

    /// A small pile with the same value as `pile`, and the same values up to `window` below it.
    pub(super) fn shrink(&self, pile: &BigInt, window: u64) -> Result<usize> {
        if *pile < BigInt::ZERO {
            return Err(Error::NegativePile(pile.clone()));
        }
        let floor = BigInt::from(self.preperiod) + window;
        let small = match *pile > floor {
            true => integer::modulo(&(pile - &floor), &self.period().into()) + floor,
            false => pile.clone(),
        };
        Ok(small.try_into().expect("as many piles were searched"))
    }
}

/// How far back the last `window` values last occurred: Knuth, Morris and Pratt's search, run
/// from the end.
fn distance_to_copy<T: Eq>(values: &[T], window: usize) -> Option<usize> {
    let back = |steps: usize| &values[values.len() - 1 - steps];
    let (mut borders, mut matched) = (vec![0; window], 0);
    for steps in 1..values.len() {
        while matched > 0 && back(steps) != back(matched) {
            matched = borders[matched - 1];
        }
        matched += usize::from(back(steps) == back(matched));
        if matched == window {
            return Some(steps + 1 - window);
        }
        if steps < window {
            borders[steps] = matched;
        }
    }
    None
}
