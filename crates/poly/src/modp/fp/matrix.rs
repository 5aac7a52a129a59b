//! The 2 × 2 polynomial matrices in which the recursive algorithms gather their steps.

use std::ops::Range;

use super::mul::{Plan, mul_naive, wants_transform};
use super::{head, trimmed};
use crate::arith::transform::Shape;
use crate::arith::word::Field;

/// Rows of polynomials.
#[derive(Clone, Debug)]
pub struct Steps(pub [[Vec<u64>; 2]; 2]);

impl Steps {
    pub fn identity() -> Self {
        Self([[vec![1], vec![]], [vec![], vec![1]]])
    }

    /// The longest entry's length.
    pub fn length(&self) -> usize {
        self.0.iter().flatten().map(Vec::len).max().unwrap_or(0)
    }

    /// The `window` of this matrix times each column.
    pub fn apply<const N: usize>(
        &self,
        field: Field,
        columns: [[&[u64]; 2]; N],
        window: Range<usize>,
    ) -> [[Vec<u64>; 2]; N] {
        let columns = columns.map(|column| column.map(|f| head(f, window.end)));
        let rows = self.0.each_ref().map(|row| row.each_ref().map(|f| head(f, window.end)));
        let lengths = (self.length(), columns.iter().flatten().map(|f| f.len()).max().unwrap_or(0));
        if !wants_transform(field, 2 * lengths.0.min(lengths.1)) {
            return columns.map(|column| {
                rows.map(|row| {
                    let [mut sum, other] =
                        [0, 1].map(|k| mul_naive(field, row[k], column[k], window.clone()));
                    sum.iter_mut().zip(other).for_each(|(a, b)| *a = field.add(*a, b));
                    sum
                })
            });
        }
        let shape = Shape::for_window(lengths.0 + lengths.1 - 1, &window);
        products(&Plan::new(field, shape), rows, columns, window)
    }

    /// The two remainders to which these steps of Euclid's algorithm lead from `a` and `b`.
    ///
    /// Their degrees have fallen by that of the matrix, so the products may wrap around past that.
    pub fn remainders(&self, field: Field, a: &[u64], b: &[u64]) -> [Vec<u64>; 2] {
        let window = 0..a.len() + 1 - self.length();
        let shape = Shape::cyclic(window.end);
        let shorter = self.length().min(window.end);
        let [pair] = if shape.size < window.end + shorter && wants_transform(field, 2 * shorter) {
            let rows = self.0.each_ref().map(|row| row.each_ref().map(Vec::as_slice));
            products(&Plan::new(field, shape), rows, [[a, b]], window)
        } else {
            self.apply(field, [[a, b]], window)
        };
        pair.map(trimmed)
    }

    /// The steps of `self`, then those of `later`.
    pub fn then(&self, field: Field, later: &Self) -> Self {
        let columns = [0, 1].map(|k| [&self.0[0][k][..], &self.0[1][k][..]]);
        let [[a, c], [b, d]] = later.apply(field, columns, 0..self.length() + later.length() - 1);
        Self([[a, b], [c, d]].map(|row| row.map(trimmed)))
    }
}

/// The `window` of the `rows` times each column; every entry is transformed once.
fn products<const N: usize>(
    plan: &Plan,
    rows: [[&[u64]; 2]; 2],
    columns: [[&[u64]; 2]; N],
    window: Range<usize>,
) -> [[Vec<u64>; 2]; N] {
    let rows = rows.map(|row| row.map(|f| plan.forward(f)));
    columns.map(|column| {
        let [u, v] = column.map(|f| plan.forward(f));
        rows.each_ref().map(|[a, b]| plan.sum_of_products([a, &u, b, &v], window.clone()))
    })
}
