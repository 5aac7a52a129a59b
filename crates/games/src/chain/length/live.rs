//! Cutting a chain down to the states that matter from one start.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use cfinite_poly::kernel::sparse::System;
use cfinite_poly::kernel::{Budget, Walk, integer};
use cfinite_poly::{BigInt, Context};
use num_traits::One;

use crate::chain::graph::{Graph, Rows};
use crate::cost;
use crate::error::Result;

/// Where play begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Start {
    /// On this end.
    Finished(usize),
    /// Where no end can be reached.
    Stuck,
    /// On this live state.
    Live(usize),
}

/// The *live* states: those that play can reach and from which it can still end. They keep their
/// order. Weight that is missing from a row is lost for ever.
#[derive(Debug)]
pub(crate) struct Live {
    pub system: Arc<System>,
    /// For each live state, the weight of ending.
    pub exits: Vec<BigInt>,
    /// For each live state, its number in the whole chain.
    pub states: Vec<usize>,
    pub start: Start,
    /// For each end, its name and the states that lead to it, with their weights.
    pub ends: Vec<(String, Vec<(usize, BigInt)>)>,
    /// Whether play ends with chance 1.
    pub sure: bool,
    pub shortest: Option<u64>,
    /// The longest game that ends, if there is one.
    pub longest: Option<u64>,
    /// An upper bound on the degree of the generating function's denominator.
    pub order_bound: usize,
    total: OnceLock<BigInt>,
    walk: OnceLock<Walk>,
}

impl Live {
    pub fn of_graph(graph: &Graph, start: usize) -> Self {
        let (rows, count) = (&graph.rows, graph.rows.len());
        let distance = distances(rows, graph.ends.len(), start);
        let live = can_end(rows, &distance);
        let mut kept = 0..;
        let renumbered: Vec<Option<usize>> =
            live.iter().map(|&live| if live { kept.next() } else { None }).collect();
        let states: Vec<usize> = (0..count).filter(|&state| live[state]).collect();
        let (mut system, mut exits) = (System::default(), Vec::with_capacity(states.len()));
        let mut ends: Vec<_> = graph.ends.iter().map(|name| (name.clone(), Vec::new())).collect();
        for (number, &state) in states.iter().enumerate() {
            let (mut moves, mut exit) = (Vec::with_capacity(rows[state].len()), BigInt::ZERO);
            for (place, weight) in &rows[state] {
                if *place >= count {
                    exit += weight;
                    ends[place - count].1.push((number, weight.clone()));
                } else if let Some(to) = renumbered[*place] {
                    moves.push((to, weight.clone()));
                }
            }
            system.moves.push(moves);
            system.totals.push(graph.total(state));
            exits.push(exit);
        }
        let start = match renumbered.get(start) {
            None => Start::Finished(start - count),
            Some(state) => state.map_or(Start::Stuck, Start::Live),
        };
        let shortest = distance[count..].iter().flatten().min().copied();
        let (order_bound, depth) = topological_layers(&system.moves);
        Self {
            sure: live.iter().zip(&distance).all(|(live, distance)| *live || distance.is_none()),
            longest: (order_bound == 0 && shortest.is_some()).then_some(depth),
            system: Arc::new(system),
            exits,
            states,
            start,
            ends,
            shortest,
            order_bound,
            total: OnceLock::new(),
            walk: OnceLock::new(),
        }
    }

    /// Every move to an end, as the state, the end and the weight.
    pub fn endings(&self) -> impl Iterator<Item = (usize, usize, &BigInt)> {
        let ends = self.ends.iter().enumerate();
        ends.flat_map(|(end, (_, exits))| {
            exits.iter().map(move |(state, weight)| (*state, end, weight))
        })
    }

    /// For each live state, the weight of moving to this end.
    pub fn exits_to(&self, end: usize) -> Vec<BigInt> {
        let mut exits = vec![BigInt::ZERO; self.exits.len()];
        self.ends[end].1.iter().for_each(|(state, weight)| exits[*state].clone_from(weight));
        exits
    }

    /// The common denominator of all weights. Counting plays needs one, and solving does not.
    pub fn total(&self, context: &Context) -> Result<&BigInt> {
        if let Some(known) = self.total.get() {
            return Ok(known);
        }
        let (mut common, entries) = (BigInt::one(), self.system.entries());
        for total in &self.system.totals {
            if *total != common {
                common = integer::lcm(&common, total);
                context.admit(cost::common_denominator(entries, common.bits() as f64))?;
            }
        }
        Ok(self.total.get_or_init(|| common))
    }

    /// The live states with their weights over the common denominator.
    pub fn walk(&self, context: &Context) -> Result<&Walk> {
        let total = self.total(context)?;
        Ok(self.walk.get_or_init(|| {
            let row = |(moves, own): (&Vec<(usize, BigInt)>, &BigInt)| {
                let factor = integer::div(total, own);
                moves.iter().map(|(to, weight)| (*to, integer::mul(weight, &factor))).collect()
            };
            let moves = self.system.moves.iter().zip(&self.system.totals).map(row).collect();
            Walk { moves, exits: self.over_total(&self.exits, total), total: total.clone() }
        }))
    }

    /// One weight for each live state, taken from its own denominator to `total`.
    pub fn over_total(&self, weights: &[BigInt], total: &BigInt) -> Vec<BigInt> {
        let scale = |(weight, own)| integer::div(&integer::mul(weight, total), own);
        weights.iter().zip(&self.system.totals).map(scale).collect()
    }

    /// Whether both have the same transitions, whatever the starts and the names.
    pub fn same_walk(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (&self.exits, &self.system) == (&other.exits, &other.system)
    }
}

/// The least number of turns from `start` to each place.
fn distances(rows: &Rows, ends: usize, start: usize) -> Vec<Option<u64>> {
    let mut distance = vec![None; rows.len() + ends];
    distance[start] = Some(0);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((place, turns)) = queue.pop_front() {
        for (next, _) in rows.get(place).into_iter().flatten() {
            if distance[*next].is_none() {
                distance[*next] = Some(turns + 1);
                queue.push_back((*next, turns + 1));
            }
        }
    }
    distance
}

/// For each state, whether it is reached and leads to an end.
fn can_end(rows: &Rows, distance: &[Option<u64>]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); distance.len()];
    for (state, row) in rows.iter().enumerate().filter(|(state, _)| distance[*state].is_some()) {
        row.iter().for_each(|(place, _)| sources[*place].push(state));
    }
    let mut live = vec![false; rows.len()];
    let mut pending: Vec<usize> = (rows.len()..distance.len()).collect();
    while let Some(place) = pending.pop() {
        let unseen = |state: &&usize| !std::mem::replace(&mut live[**state], true);
        pending.extend(sources[place].iter().filter(unseen));
    }
    live
}

/// Removes layer after layer of states that nothing leads to. Returns how many states are left,
/// which is 0 exactly if there is no cycle, and the number of layers.
fn topological_layers(moves: &Rows) -> (usize, u64) {
    let mut incoming = vec![0usize; moves.len()];
    moves.iter().flatten().for_each(|(state, _)| incoming[*state] += 1);
    let mut layer: Vec<usize> = (0..moves.len()).filter(|&state| incoming[state] == 0).collect();
    let (mut left, mut layers) = (moves.len(), 0);
    while !layer.is_empty() {
        (left, layers) = (left - layer.len(), layers + 1);
        let successors = layer.iter().flat_map(|&state| &moves[state]).map(|(next, _)| *next);
        layer = successors
            .filter(|&next| {
                incoming[next] -= 1;
                incoming[next] == 0
            })
            .collect();
    }
    (left, layers)
}
