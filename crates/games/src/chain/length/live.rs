//! Cutting a chain down to the states that matter from one start.

use std::collections::VecDeque;

use cfinite_poly::BigInt;
use cfinite_poly::kernel::Walk;
use itertools::Itertools;

/// For each state, distinct places with positive weights.
pub(crate) type Rows = Vec<Vec<(usize, BigInt)>>;

/// An absorbing chain. Places number the states first and the ends after them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// The weights of each row sum to `total`.
    pub rows: Rows,
    pub total: BigInt,
    pub ends: Vec<String>,
}

/// Sorts weighted moves by place, and adds up those to the same place.
pub(crate) fn merge_moves(mut moves: Vec<(usize, BigInt)>) -> Vec<(usize, BigInt)> {
    moves.sort_unstable_by_key(|(place, _)| *place);
    let merge = |a: (usize, BigInt), b: (usize, BigInt)| {
        if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
    };
    moves.into_iter().coalesce(merge).collect()
}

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
/// order, and so the band of the matrix. Weight that is missing from a row is lost for ever.
#[derive(Debug)]
pub(crate) struct Live {
    pub walk: Walk,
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
}

impl Live {
    pub fn new(rules: Rules, start: usize) -> Self {
        let Rules { rows, total, ends } = rules;
        let count = rows.len();
        let distance = distances(&rows, ends.len(), start);
        let live = can_end(&rows, &distance);
        let mut kept = 0..;
        let renumbered: Vec<Option<usize>> =
            live.iter().map(|&live| if live { kept.next() } else { None }).collect();
        let mut walk = Walk { moves: Vec::new(), exits: Vec::new(), total };
        let mut ends: Vec<_> = ends.into_iter().map(|name| (name, Vec::new())).collect();
        for (row, _) in rows.into_iter().zip(&live).filter(|(_, live)| **live) {
            let (mut moves, mut exit) = (Vec::with_capacity(row.len()), BigInt::ZERO);
            for (place, weight) in row {
                if place >= count {
                    exit += &weight;
                    ends[place - count].1.push((walk.moves.len(), weight));
                } else if let Some(state) = renumbered[place] {
                    moves.push((state, weight));
                }
            }
            walk.moves.push(moves);
            walk.exits.push(exit);
        }
        let start = match renumbered.get(start) {
            None => Start::Finished(start - count),
            Some(state) => state.map_or(Start::Stuck, Start::Live),
        };
        let shortest = distance[count..].iter().flatten().min().copied();
        let (order_bound, depth) = peel(&walk.moves);
        Self {
            sure: live.iter().zip(&distance).all(|(live, distance)| *live || distance.is_none()),
            longest: (order_bound == 0 && shortest.is_some()).then_some(depth),
            walk,
            start,
            ends,
            shortest,
            order_bound,
        }
    }

    /// Word operations for one turn of a distribution over the states.
    pub fn turn_cost(&self) -> f64 {
        self.walk.moves.iter().map(|moves| moves.len() + 1).sum::<usize>() as f64
    }

    /// Whether both have the same transitions, whatever the starts and the ends' names.
    pub fn same_walk(&self, other: &Self) -> bool {
        let (a, b) = (&self.walk, &other.walk);
        std::ptr::eq(self, other)
            || (&a.total, &a.exits, &a.moves) == (&b.total, &b.exits, &b.moves)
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
fn peel(moves: &Rows) -> (usize, u64) {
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
