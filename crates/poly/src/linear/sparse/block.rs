//! A system cut into its components.

use std::sync::Arc;

use num_bigint::BigInt;

use super::{System, components};
use crate::arith::integer;

/// The components of a system, in the order of play.
pub struct Layout {
    pub system: Arc<System>,
    pub parts: Vec<Part>,
    /// For each state, the number of its part.
    part_of: Vec<usize>,
}

/// One strongly connected component.
pub enum Part {
    Single(usize),
    Block(Box<Block>),
}

/// The system of a component of several states, which are numbered from 0 here.
pub struct Block {
    /// Their numbers in the whole system, in rising order.
    pub states: Vec<usize>,
    /// An order in which most moves lead forwards.
    pub flow: Vec<usize>,
    /// For each state, the other states that lead to it, with their weights.
    pub incoming: Vec<Vec<(usize, BigInt)>>,
    /// For each state, the weight of not staying put.
    pub diagonal: Vec<BigInt>,
    /// For each state, the weight of leaving the component.
    pub leaks: Vec<BigInt>,
}

impl Layout {
    pub fn new(system: Arc<System>, start: usize) -> Self {
        let count = system.moves.len();
        let components = components(&system.moves, [start].into_iter().chain(0..count));
        let mut part_of = vec![0; count];
        for (number, component) in components.iter().enumerate() {
            component.iter().for_each(|&state| part_of[state] = number);
        }
        let mut layout = Self { system, parts: Vec::new(), part_of };
        let mut local = vec![0; count];
        let part = |component: Vec<usize>| match component[..] {
            [state] => Part::Single(state),
            _ => Part::Block(Box::new(layout.block(&component, &mut local))),
        };
        layout.parts = components.into_iter().map(part).collect();
        layout
    }

    fn block(&self, component: &[usize], local: &mut [usize]) -> Block {
        let mut states = component.to_vec();
        states.sort_unstable();
        states.iter().enumerate().for_each(|(place, &state)| local[state] = place);
        let diagonal: Vec<BigInt> = states.iter().map(|&state| self.diagonal(state)).collect();
        let (mut incoming, mut leaks) = (vec![Vec::new(); states.len()], diagonal.clone());
        for (from, &state) in states.iter().enumerate() {
            for (to, weight) in &self.system.moves[state] {
                if *to != state && self.part_of[*to] == self.part_of[state] {
                    incoming[local[*to]].push((from, weight.clone()));
                    leaks[from] -= weight;
                }
            }
        }
        let flow = component.iter().map(|&state| local[state]).collect();
        Block { states, flow, incoming, diagonal, leaks }
    }

    /// The weight of not staying put.
    pub fn diagonal(&self, state: usize) -> BigInt {
        let total = &self.system.totals[state];
        let own = self.system.moves[state].iter().find(|step| step.0 == state);
        own.map_or_else(|| total.clone(), |(_, weight)| total - weight)
    }

    /// The moves from a state to later components.
    pub fn departures(&self, state: usize) -> impl Iterator<Item = &(usize, BigInt)> {
        let moves = self.system.moves[state].iter();
        moves.filter(move |(to, _)| self.part_of[*to] != self.part_of[state])
    }

    /// The most bits that the denominators on one path through the components have together.
    pub fn path_bits(&self) -> f64 {
        let mut bits = vec![0.0_f64; self.parts.len()];
        for (number, part) in self.parts.iter().enumerate() {
            let own = part.states().iter().map(|&state| integer::log2(&self.system.totals[state]));
            bits[number] += own.sum::<f64>();
            for (to, _) in part.states().iter().flat_map(|&state| self.departures(state)) {
                bits[self.part_of[*to]] = bits[self.part_of[*to]].max(bits[number]);
            }
        }
        bits.into_iter().fold(0.0, f64::max)
    }
}

impl Part {
    pub fn states(&self) -> &[usize] {
        match self {
            Self::Single(state) => std::slice::from_ref(state),
            Self::Block(block) => &block.states,
        }
    }
}

impl Block {
    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// The number of moves and states together.
    pub fn entries(&self) -> f64 {
        self.incoming.iter().map(|sources| sources.len() + 1).sum::<usize>() as f64
    }

    /// A bound on the bits of the determinant: that of such a matrix is at most the product of its
    /// diagonal.
    pub fn determinant_bits(&self) -> f64 {
        self.diagonal.iter().map(integer::log2).sum()
    }
}
