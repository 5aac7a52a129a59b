//! Chains whose rows all have one denominator, as a plain board gives them.

use cfinite_poly::BigInt;

use super::{Length, Live};
use crate::chain::graph::{Graph, Rows};
use crate::pile::two_step::TwoStep;

pub(crate) struct Rules {
    pub rows: Rows,
    pub total: BigInt,
    pub ends: Vec<String>,
}

pub(crate) struct Begun {
    graph: Graph,
    start: usize,
    pub ends: Vec<(String, Vec<usize>)>,
}

impl Live {
    pub fn new(Rules { rows, total, ends }: Rules, start: usize) -> Begun {
        let graph = Graph::of_squares((0..rows.len() as u64).collect(), ends, rows);
        assert!(graph.rows.is_empty() || graph.total(0) == total);
        Begun { graph, start, ends: Vec::new() }
    }
}

impl Length {
    pub(crate) fn new(begun: Begun, closed_form: Option<TwoStep>) -> Self {
        Self::of_graph(begun.graph, begun.start, closed_form)
    }
}
