//! The moves of a game between numbered places.

use std::borrow::Cow;

use cfinite_poly::BigInt;
use itertools::Itertools;

/// For each state, distinct places in rising order, with positive weights. The denominator of a
/// row is the sum of its weights.
pub(crate) type Rows = Vec<Vec<(usize, BigInt)>>;

/// A Markov chain. Places number the states first and the ends after them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    pub states: Names,
    pub ends: Vec<String>,
    pub rows: Rows,
}

/// What the states are called.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Names {
    /// Distinct names.
    Given(Vec<String>),
    /// The squares of a board. Several states may stand on one, as when turns are lost there.
    Squares(Vec<u64>),
}

impl Graph {
    /// The chain of a board.
    pub fn of_squares(squares: Vec<u64>, ends: Vec<String>, rows: Rows) -> Self {
        Self { states: Names::Squares(squares), ends, rows }
    }

    /// The name of a state or an end.
    pub fn name(&self, place: usize) -> Cow<'_, str> {
        match (place.checked_sub(self.rows.len()), &self.states) {
            (Some(end), _) => self.ends[end].as_str().into(),
            (None, Names::Given(names)) => names[place].as_str().into(),
            (None, Names::Squares(squares)) => squares[place].to_string().into(),
        }
    }

    /// The denominator of a state's weights.
    pub fn total(&self, state: usize) -> BigInt {
        self.rows[state].iter().map(|(_, weight)| weight).sum()
    }
}

/// Sorts weighted moves by place, and adds up those to the same place.
pub(crate) fn merge_moves(mut moves: Vec<(usize, BigInt)>) -> Vec<(usize, BigInt)> {
    moves.sort_unstable_by_key(|(place, _)| *place);
    let merge = |a: (usize, BigInt), b: (usize, BigInt)| {
        if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
    };
    moves.into_iter().coalesce(merge).collect()
}
