//! A running total of work, for searches whose cost is not known in advance.

use std::cell::Cell;

use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::gcd::cofactors_with;
use crate::rings::zpoly::reshape::Reshape;

/// Holds all the steps of one job, together, to the context's work limit.
pub struct Meter<'a> {
    pub context: &'a Context,
    task: &'static str,
    spent: Cell<f64>,
}

impl<'a> Meter<'a> {
    /// The meter of a factorisation.
    pub fn new(context: &'a Context) -> Self {
        Self::for_task("factoring", context)
    }

    /// The meter of a job that the observer hears of as `task`.
    pub fn for_task(task: &'static str, context: &'a Context) -> Self {
        Self { context, task, spent: Cell::new(0.0) }
    }

    /// Refuses to start on what cannot be finished, without counting it.
    pub fn admit(&self, cost: Cost) -> Result<()> {
        self.context.admit(cost + Cost::work(self.spent.get()))
    }

    /// Counts a step and gives the observer a chance to cancel.
    pub fn charge(&self, cost: Cost) -> Result<()> {
        self.admit(cost)?;
        self.spent.set(self.spent.get() + cost.work);
        self.context.report(self.task, (self.spent.get() / 1e6) as u64, None)
    }

    /// The gcd and its cofactors. Reducing the input and one modular image are counted; the gcd
    /// checks the rest itself.
    pub fn cofactors(&self, a: &ZPoly, b: &ZPoly) -> Result<(ZPoly, ZPoly, ZPoly)> {
        let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
        self.charge(cost::factor_gcd_image(shorter, longer, a.height().max(b.height())))?;
        cofactors_with(a, b, self.context)
    }
}
