//! The sums Σ k^r·P(X = k), in all and for each end, by linear solves.
//!
//! Let Y(x)·T generate the chance of standing in each state after k turns, so that
//! Y·T = start + x·Y·W. At x = 1 + τ, the coefficients of Y obey Y_j·(T − W) = Y_{j−1}·W, and
//! G = x·Y·exits has the coefficients Σ C(k, j)·P(X = k). One solve for each order thus serves all
//! ends, and nothing is subtracted.

use std::sync::PoisonError;

use cfinite_poly::kernel::sparse::{Precision, Solver, Track, Vector};
use cfinite_poly::kernel::{Budget, Cost, cost as algebra};
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use itertools::Itertools;
use num_traits::One;

use super::{Length, Live, Start};
use crate::chain::enclosures::{exactly, whole};
use crate::chain::moments::afford_order;
use crate::cost;
use crate::error::Result;
use crate::tuning::TRACK_MAX_ENDS;

/// What the solves so far have left for later ones.
#[derive(Debug)]
pub(super) struct Workspace {
    pub solver: Solver,
    start: usize,
    exact: Option<Expansion>,
    rounded: Option<Expansion>,
}

/// The first coefficients of Y.
#[derive(Debug)]
pub(super) struct Expansion {
    /// It may be higher than what was asked for.
    pub precision: Precision,
    /// Y_0: the expected visits to each state, over its denominator.
    pub first: Vector,
    /// The last coefficient, if it is not the first.
    latest: Option<Vector>,
    /// Y_j·exits for each end, and then for all together.
    leaving: Vec<Vector>,
}

impl Workspace {
    /// The coefficients up to `order`.
    pub fn expansion(
        &mut self,
        live: &Live,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<&Expansion> {
        let (states, ends) = (live.system.moves.len(), live.ends.len());
        let leaving = |coefficient: &Vector| {
            let twice = |(state, end, weight)| [(state, end, weight), (state, ends, weight)];
            coefficient.map(ends + 1, live.endings().flat_map(twice))
        };
        let slot = if precision == Precision::Exact { &mut self.exact } else { &mut self.rounded };
        let known = match slot.take().filter(|known| known.precision >= precision) {
            Some(known) => slot.insert(known),
            None => {
                let first =
                    self.solver.solve(Vector::unit(states, self.start, precision), context)?;
                let leaving = vec![leaving(&first)];
                slot.insert(Expansion { precision, first, latest: None, leaving })
            }
        };
        let missing = (order + 1).saturating_sub(known.leaving.len());
        context.admit(known.step_cost(live, order).repeated(missing as f64))?;
        for _ in 0..missing {
            let latest = known.latest.as_ref().unwrap_or(&known.first);
            let next = self.solver.solve(latest.map(states, live.system.transitions()), context)?;
            known.leaving.push(leaving(&next));
            known.latest = Some(next);
        }
        Ok(known)
    }
}

impl Expansion {
    /// The least that one of the solves up to `order` takes, on average.
    pub fn step_cost(&self, live: &Live, order: usize) -> Cost {
        let (states, entries) = (live.system.moves.len() as f64, live.system.entries());
        let bits = self.first.entry_bits();
        match self.precision {
            Precision::Exact => {
                algebra::exact_substitution(states, entries, bits * order as f64 / 2.0)
            }
            Precision::Bits(_) => algebra::rounded_substitution(states, entries, bits),
        }
    }

    /// For each of the `columns` of `leaving`, the sums up to `order`.
    fn sums(
        &self,
        columns: &[usize],
        order: usize,
        context: &Context,
    ) -> Result<Vec<Vec<Interval>>> {
        let (width, count) = (columns.len(), order + 1);
        let bits = self.leaving[order].entry_bits();
        context.admit(cost::shifting_moments(count as f64, bits).repeated(width as f64))?;
        let chosen = |leaving: &Vector| {
            leaving.map(width, columns.iter().zip(0..).map(|(&from, to)| (from, to, BigInt::one())))
        };
        // The highest order goes first, since its denominator mostly holds the others.
        let mut table = chosen(&self.leaving[order]);
        self.leaving[..order].iter().rev().for_each(|leaving| table.append(chosen(leaving)));
        // k^r = Σ s_j·C(k, j), where s_j counts the maps from r things onto j.
        let (mut onto, mut sums) = (vec![BigInt::one(), BigInt::ZERO], vec![Vec::new(); width]);
        for r in 0..count {
            context.report("taking moments", r as u64, Some(count as u64))?;
            let weights = onto.windows(2).map(|pair| &pair[0] + &pair[1]).collect_vec();
            let terms = weights.iter().enumerate().cartesian_product(0..width);
            let terms =
                terms.map(|((j, weight), column)| ((order - j) * width + column, column, weight));
            let row = table.map(width, terms);
            context.admit(row.reading_cost().repeated(count as f64))?;
            sums.iter_mut().enumerate().for_each(|(column, sums)| sums.push(row.entry(column)));
            let next = weights.into_iter().zip(1_usize..).map(|(weight, j)| weight * j);
            onto = [BigInt::ZERO].into_iter().chain(next).chain([BigInt::ZERO]).collect();
        }
        Ok(sums)
    }
}

impl Length {
    /// Runs a job on the workspace of a game that begins on the live state `start`.
    pub(super) fn in_workspace<T>(&self, start: usize, job: impl FnOnce(&mut Workspace) -> T) -> T {
        // No lock is held during the job, which may call an observer or wait for other threads.
        let slot = || self.0.workspace.lock().unwrap_or_else(PoisonError::into_inner);
        let known = slot().take();
        let mut workspace = known.unwrap_or_else(|| {
            let solver = Solver::new(self.live().system.clone(), start);
            Workspace { solver, start, exact: None, rounded: None }
        });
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
            Start::Live(start) if order > 0 || !live.sure => {
                self.sums_at(start, &[live.ends.len()], order, precision, context)?.swap_remove(0)
            }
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
        let few = precision == Precision::Exact && reached.len() <= TRACK_MAX_ENDS;
        match (live.start, &reached[..]) {
            (Start::Stuck, _) => {}
            (Start::Finished(end), _) => all[end][0] = whole(1),
            (_, &[end]) => all[end] = self.sums(order, precision, context)?,
            (Start::Live(start), _) => match few.then(|| self.track()).flatten() {
                Some(track) => {
                    for end in reached {
                        let sums = track.moments(
                            &live.system,
                            &live.exits_to(end),
                            start,
                            order,
                            context,
                        )?;
                        all[end] = sums.into_iter().map_into().collect();
                    }
                }
                None => {
                    let sums = self.sums_at(start, &reached, order, precision, context)?;
                    reached.into_iter().zip(sums).for_each(|(end, sums)| all[end] = sums);
                }
            },
        }
        Ok(all)
    }

    fn sums_at(
        &self,
        start: usize,
        columns: &[usize],
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Vec<Interval>>> {
        self.in_workspace(start, |workspace| {
            workspace
                .expansion(self.live(), order, precision, context)?
                .sums(columns, order, context)
        })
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
