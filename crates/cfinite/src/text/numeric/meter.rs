//! Holding a whole evaluation to the limits, though its size shows only as it runs.

use std::cell::Cell;

use cfinite_poly::kernel::{Budget, Cost};
use cfinite_poly::{Context, Error, Limit};

use super::Outcome;
use crate::cost;

/// The observer hears of progress after about so many operations.
const REPORT_INTERVAL: f64 = 1e7;

pub struct Meter {
    pub context: Context,
    spent: Cell<f64>,
    reported: Cell<f64>,
    /// How many more rounds the enclosing loops will make, multiplied together.
    repeats: Cell<f64>,
}

impl Meter {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            spent: 0.0.into(),
            reported: 0.0.into(),
            repeats: 1.0.into(),
        }
    }

    /// Counts a step that is about to be made.
    pub fn spend(&self, step: Cost) -> Result<(), Error> {
        let spent = self.spent.get() + step.work;
        self.context.admit(Cost { work: spent, ..step })?;
        self.spent.set(spent);
        if spent >= self.reported.get() + REPORT_INTERVAL {
            self.reported.set(spent);
            self.context.report("evaluating a formula", (spent / REPORT_INTERVAL) as u64, None)?;
        }
        Ok(())
    }

    /// Runs one round of a loop that has so many to go.
    pub fn one_of<T>(&self, left: u64, round: impl FnOnce() -> T) -> T {
        // Inner loops are as often shrinking as growing, so they expect half the rounds.
        let outer = self.repeats.replace(self.repeats.get() * (left as f64 / 2.0).max(1.0));
        let result = round();
        self.repeats.set(outer);
        result
    }

    /// Runs `round` so many times. The loop is refused as soon as its rounds so far show that it
    /// cannot end within the limit, with the loops around it.
    pub fn each(&self, count: u64, mut round: impl FnMut(u64) -> Outcome<()>) -> Outcome<()> {
        let (outer, before) = (self.repeats.get(), self.spent.get());
        (0..count).try_for_each(|done| {
            let left = (count - done) as f64;
            if done == 0 || done.is_power_of_two() {
                let mean = (self.spent.get() - before) / (done as f64 + 1.0) + cost::node().work;
                self.context.check(Limit::Work, self.spent.get() + mean * left * outer)?;
            }
            self.spend(cost::node())?;
            self.one_of(count - done, || round(done))
        })
    }
}
