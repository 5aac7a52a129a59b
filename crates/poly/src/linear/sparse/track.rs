//! Recognising a chain that is long and narrow, in whatever order its states are listed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::replace;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{System, shooting};
use crate::arith::integer;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::base::tuning::TRACK_MAX_PARAMETERS;

/// What the equation of `state` does: it makes its `free` unknowns parameters, and gives `solved`.
#[derive(Debug)]
pub(super) struct Stage {
    pub state: usize,
    pub free: Vec<usize>,
    pub solved: Option<usize>,
}

/// An order of the equations in which nearly each brings in just one new unknown, and few unknowns
/// are in use at a time.
#[derive(Debug)]
pub struct Track {
    pub(super) stages: Vec<Stage>,
}

impl Track {
    /// Such an order, if one is found.
    pub fn find(system: &System) -> Option<Self> {
        let count = system.moves.len();
        let narrow = |track: Self| track.is_narrow(system).then_some(track);
        let listed = [Self::new(system, (0..count).rev()), Self::new(system, 0..count)];
        let listed = listed.into_iter().filter_map(narrow).min_by_key(Self::parameters);
        listed.or_else(|| narrow(Self::new(system, fewest_unknowns_first(system))))
    }

    /// Σ k^r·P(play from `start` leaves by the weights `exits` at turn k), for r = 0..=`order`.
    pub fn moments(
        &self,
        system: &System,
        exits: &[BigInt],
        start: usize,
        order: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        context.admit(self.cost(system, order))?;
        shooting::moments(self, system, exits, start, order.saturating_add(1), context)
    }

    /// What [`moments`](Self::moments) takes.
    pub fn cost(&self, system: &System, order: usize) -> Cost {
        let bits = system.totals.iter().map(|total| integer::log2(total) + 1.0).sum();
        cost::shooting(system.entries(), self.parameters() as f64 + 1.0, order as f64 + 1.0, bits)
    }

    /// The stages for any order of the equations.
    pub(super) fn new(system: &System, order: impl IntoIterator<Item = usize>) -> Self {
        let mut known = vec![false; system.moves.len()];
        let stage = |state: usize| {
            let is_new = |&unknown: &usize| !replace(&mut known[unknown], true);
            let mut free: Vec<usize> = unknowns(system, state).filter(is_new).collect();
            free.sort_unstable_by_key(|unknown| unknown.abs_diff(state));
            let solved = free.pop();
            free.shrink_to_fit();
            Stage { state, solved, free }
        };
        Self { stages: order.into_iter().map(stage).collect() }
    }

    pub(super) fn parameters(&self) -> usize {
        self.stages.iter().map(|stage| stage.free.len()).sum()
    }

    /// A lattice in two dimensions has at least the root of its states in use at some time.
    fn is_narrow(&self, system: &System) -> bool {
        if self.parameters() > TRACK_MAX_PARAMETERS {
            return false;
        }
        let longest = system.moves.iter().map(Vec::len).max().unwrap_or(0);
        let widest = (system.moves.len().isqrt() / 2).max(longest + TRACK_MAX_PARAMETERS);
        let (mut uses, mut in_use) = (uses(system), 0);
        self.stages.iter().all(|stage| {
            in_use += stage.free.len() + usize::from(stage.solved.is_some());
            for unknown in unknowns(system, stage.state) {
                uses[unknown] -= 1;
                in_use -= usize::from(uses[unknown] == 0);
            }
            in_use <= widest
        })
    }
}

/// The distinct unknowns in the equation of a state.
fn unknowns(system: &System, state: usize) -> impl Iterator<Item = usize> {
    let others = system.moves[state].iter().map(|step| step.0);
    others.filter(move |&to| to != state).chain([state])
}

/// For each unknown, the number of equations that hold it.
pub(super) fn uses(system: &System) -> Vec<usize> {
    let mut uses = vec![0; system.moves.len()];
    (0..uses.len())
        .flat_map(|state| unknowns(system, state))
        .for_each(|unknown| uses[unknown] += 1);
    uses
}

/// The order that always takes an equation with the fewest new unknowns.
fn fewest_unknowns_first(system: &System) -> Vec<usize> {
    let count = system.moves.len();
    let (mut equations, mut new) = (vec![Vec::new(); count], vec![0_usize; count]);
    for (state, new) in new.iter_mut().enumerate() {
        for unknown in unknowns(system, state) {
            equations[unknown].push(state);
            *new += 1;
        }
    }
    let mut queue: BinaryHeap<_> = (0..count).map(|state| (Reverse(new[state]), state)).collect();
    let (mut order, mut taken, mut parameters) = (Vec::new(), vec![false; count], 0);
    while let Some((Reverse(fresh), state)) = queue.pop() {
        if replace(&mut taken[state], true) {
            continue;
        }
        order.push(state);
        parameters += fresh.saturating_sub(1);
        if parameters > TRACK_MAX_PARAMETERS {
            // It is no track, whatever follows.
            order.extend((0..count).filter(|&state| !taken[state]));
            break;
        }
        for unknown in unknowns(system, state) {
            for other in std::mem::take(&mut equations[unknown]) {
                new[other] -= 1;
                queue.push((Reverse(new[other]), other));
            }
        }
    }
    order
}
