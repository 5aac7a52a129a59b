//! The sums Σ k^r·P(X = k), in all and for each end: along a track, or from the expansion.

use std::sync::PoisonError;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::sparse::{Precision, Track};
use cfinite_poly::{BigRational, Context, Interval};
use itertools::Itertools;

use super::expansion::Workspace;
use super::{Length, Start};
use crate::chain::enclosures::{exactly, whole, within};
use crate::chain::moments::afford_order;
use crate::error::Result;
use crate::tuning::TRACK_MAX_ENDS;

impl Length {
    /// Runs a job on the workspace of a game that begins on the live state `start`.
    pub(super) fn in_workspace<T>(&self, start: usize, job: impl FnOnce(&mut Workspace) -> T) -> T {
        // No lock is held during the job, which may call an observer or wait for other threads.
        let slot = || self.0.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        let known = slot().take();
        let mut workspace = known.unwrap_or_else(|| Workspace::new(self.live(), start));
        let result = job(&mut workspace);
        *slot() = Some(workspace);
        result
    }

    /// The sums for r = 0..=`order`.
    pub(crate) fn sums(
        &self,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Interval>> {
        if precision == Precision::Exact {
            return Ok(self.exact_sums(order, context)?.into_iter().map_into().collect());
        }
        self.solve_for_sums(order, precision, context)
    }

    /// The same as fractions, of which the first few are remembered.
    pub(super) fn exact_sums(&self, order: usize, context: &Context) -> Result<Vec<BigRational>> {
        if let Some(known) = self.known_sums(order) {
            return Ok(known);
        }
        afford_order(order, context)?;
        let live = self.live();
        let sums = match self.on_track(order) {
            Some((track, start)) => {
                track.moments(&live.system, &live.exits, start, order, context)?
            }
            None => {
                self.solve_for_sums(order, Precision::Exact, context)?.iter().map(exactly).collect()
            }
        };
        for (slot, sum) in self.0.first_sums.iter().zip(&sums) {
            slot.get_or_init(|| sum.clone());
        }
        Ok(sums)
    }

    /// The exact sums, if they have been computed.
    pub(super) fn known_sums(&self, order: usize) -> Option<Vec<BigRational>> {
        self.0.first_sums.get(..=order)?.iter().map(|slot| slot.get().cloned()).collect()
    }

    fn solve_for_sums(
        &self,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Interval>> {
        afford_order(order, context)?;
        let live = self.live();
        let mut sums = match live.start {
            Start::Live(start) if order > 0 || !live.sure => self
                .in_workspace(start, |workspace| workspace.sums(live, order, precision, context))?,
            _ => vec![whole(0); order + 1],
        };
        if live.sure {
            sums[0] = whole(1);
        }
        Ok(sums)
    }

    /// For each end, the sums over the plays that end there.
    pub(super) fn sums_by_end(
        &self,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Vec<Interval>>> {
        afford_order(order, context)?;
        let live = self.live();
        context.afford_integers(live.ends.len() as f64 * (order as f64 + 1.0), 0.0)?;
        let mut all = vec![vec![whole(0); order + 1]; live.ends.len()];
        let reached = live.ends.iter().positions(|(_, exits)| !exits.is_empty()).collect_vec();
        match (live.start, &reached[..]) {
            (Start::Stuck, _) => {}
            (Start::Finished(end), _) => all[end][0] = whole(1),
            (_, &[end]) => all[end] = self.sums(order, precision, context)?,
            (Start::Live(start), _) => {
                let sums = self.sums_at_ends(start, &reached, order, precision, context)?;
                reached.into_iter().zip(sums).for_each(|(end, sums)| all[end] = sums);
            }
        }
        Ok(all)
    }

    /// On a track each end takes a pass of its own. One solve serves them all, in more memory.
    fn sums_at_ends(
        &self,
        start: usize,
        ends: &[usize],
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Vec<Interval>>> {
        let live = self.live();
        let solve = |context: &Context| {
            self.in_workspace(start, |work| work.sums_by_end(live, ends, order, precision, context))
        };
        let Some(track) = (precision == Precision::Exact).then(|| self.track()).flatten() else {
            return solve(context);
        };
        let passes = track.cost(&live.system, order).repeated(ends.len() as f64);
        if ends.len() > TRACK_MAX_ENDS
            && let Some(sums) = within(passes.work, context, solve)?
        {
            return Ok(sums);
        }
        context.admit(passes)?;
        let pass = |&end: &usize| {
            let sums = track.moments(&live.system, &live.exits_to(end), start, order, context)?;
            Ok(sums.into_iter().map_into().collect())
        };
        ends.iter().map(pass).collect()
    }

    fn track(&self) -> Option<&Track> {
        self.0.track.get_or_init(|| Track::find(&self.live().system)).as_ref()
    }

    /// The track and the start, if the sums up to this order need a solve and there is a track.
    fn on_track(&self, order: usize) -> Option<(&Track, usize)> {
        match self.live().start {
            Start::Live(start) if order > 0 || !self.surely_ends() => Some((self.track()?, start)),
            _ => None,
        }
    }
}
