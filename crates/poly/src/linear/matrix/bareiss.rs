//! Fraction-free elimination on sparse rows.
//!
//! Bareiss's step k multiplies a row with a zero in column k by pivot k over pivot k − 1. Those
//! factors telescope, so a row is left alone until its first column comes up, and then divided by
//! the pivot of the step that last touched it. That keeps the cost within the band.

use std::collections::BTreeMap;

use super::Matrix;
use super::cramer::Solved;
use super::ring::Ring;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::{Error, Result};

type Row<T> = BTreeMap<usize, T>;

/// An upper triangular system; columns from n on are the right sides.
struct Triangular<T> {
    rows: Vec<Row<T>>,
    /// 1, then the pivots: the leading minors of the permuted matrix.
    minors: Vec<T>,
    odd_permutation: bool,
}

struct Waiting<T> {
    row: Row<T>,
    index: usize,
    /// The count of steps whose scaling the row has had.
    level: usize,
}

/// [`Matrix::solve_with`] by this method alone, for checks that must not rest on lifting. The
/// matrix is square, and `right` has one entry for each row.
pub fn solve_by_bareiss<R: Ring>(
    matrix: &Matrix<R>,
    right: &[R],
    context: &Context,
) -> Result<(Vec<R>, R)> {
    assert_eq!(matrix.shape(), (right.len(), right.len()), "the system is square");
    let Solved { numerators, denominator } =
        solve(matrix, &Matrix::from_dense((1, right.len()), right.to_vec()), context)?;
    if denominator.vanishes() { Err(Error::Singular) } else { Ok((numerators, denominator)) }
}

/// Cramer's numerators for each row of `rights`, and the determinant.
pub fn solve<R: Ring>(
    matrix: &Matrix<R>,
    rights: &Matrix<R>,
    context: &Context,
) -> Result<Solved<R>> {
    context.admit(cost(matrix, rights))?;
    let size = matrix.size();
    let row = |i| matrix.row(i).map(|(j, value)| (j, value.clone())).collect();
    let mut rows: Vec<Row<R>> = (0..size).map(row).collect();
    for (k, i, value) in rights.entries() {
        rows[i].insert(size + k, value.clone());
    }
    let Some(triangular) = eliminate(rows, context)? else { return Ok(Solved::singular()) };
    let mut numerators = Vec::new();
    for k in 0..rights.size() {
        numerators.extend(triangular.back_substitute(size + k, context)?);
    }
    Ok(Solved { numerators, denominator: triangular.determinant() })
}

/// Triangularises, or returns `None` for a singular matrix.
fn eliminate<T: Ring>(rows: Vec<Row<T>>, context: &Context) -> Result<Option<Triangular<T>>> {
    let size = rows.len();
    let mut by_first_column: Vec<Vec<Waiting<T>>> = (0..size).map(|_| Vec::new()).collect();
    let file = |queues: &mut Vec<Vec<Waiting<T>>>, waiting: Waiting<T>| {
        if let Some(queue) = waiting.row.keys().next().and_then(|&first| queues.get_mut(first)) {
            queue.push(waiting);
        }
    };
    for (index, row) in rows.into_iter().enumerate() {
        file(&mut by_first_column, Waiting { row, index, level: 0 });
    }
    let (mut rows, mut minors, mut order) = (Vec::new(), vec![T::unit()], Vec::new());
    for step in 0..size {
        context.report("eliminating", step as u64, Some(size as u64))?;
        let mut queue = std::mem::take(&mut by_first_column[step]);
        // The row that ends soonest causes the least fill.
        let reach = |w: &Waiting<T>| (w.row.range(..size).next_back().map(|e| *e.0), w.index);
        let Some(best) = (0..queue.len()).min_by_key(|&i| reach(&queue[i])) else {
            return Ok(None);
        };
        let Waiting { row: mut pivot_row, index, level } = queue.swap_remove(best);
        if level < step {
            pivot_row.values_mut().for_each(|v| *v = v.times(&minors[step]).over(&minors[level]));
        }
        let pivot = pivot_row.remove(&step).expect("the row is filed under this column");
        for mut waiting in queue {
            waiting.row = clear(waiting.row, &pivot, &pivot_row, &minors[waiting.level]);
            file(&mut by_first_column, Waiting { level: step + 1, ..waiting });
        }
        rows.push(pivot_row);
        minors.push(pivot);
        order.push(index);
    }
    Ok(Some(Triangular { rows, minors, odd_permutation: is_odd(order) }))
}

/// Removes the first entry of `row` with the pivot's row, whose own first entry is split off.
fn clear<T: Ring>(mut row: Row<T>, pivot: &T, pivot_row: &Row<T>, divisor: &T) -> Row<T> {
    let (_, first) = row.pop_first().expect("a waiting row is not empty");
    row.values_mut().for_each(|value| *value = value.times(pivot));
    for (&column, value) in pivot_row {
        let entry = row.entry(column).or_default();
        *entry = std::mem::take(entry) - first.times(value);
    }
    row.retain(|_, value| !value.vanishes());
    row.values_mut().for_each(|value| *value = value.over(divisor));
    row
}

fn is_odd(mut permutation: Vec<usize>) -> bool {
    let mut odd = false;
    for place in 0..permutation.len() {
        while permutation[place] != place {
            let home = permutation[place];
            permutation.swap(place, home);
            odd = !odd;
        }
    }
    odd
}

/// Estimates from the envelope of the rows and the sum of their sizes, which bounds a minor.
pub fn cost<R: Ring>(matrix: &Matrix<R>, rights: &Matrix<R>) -> Cost {
    let mut extents = vec![(0, 0); matrix.size()];
    let own = matrix.entries().map(|(i, _, value)| (i, value));
    own.chain(rights.entries().map(|(_, i, value)| (i, value))).for_each(|(i, value)| {
        let (degree, bits) = value.extent();
        extents[i] = (degree.max(extents[i].0), bits.max(extents[i].1));
    });
    let (mut degree, mut bits, mut lower, mut upper) = (0.0, 0.0, 0.0, 0.0);
    for (i, extent) in extents.into_iter().enumerate() {
        let columns = &matrix.columns[matrix.places(i)];
        (degree, bits) = (degree + extent.0 as f64, bits + extent.1 as f64);
        lower += columns.first().map_or(0, |&first| i.saturating_sub(first)) as f64;
        upper += columns.last().map_or(0, |&last| last.saturating_sub(i)) as f64;
    }
    cost::bareiss(matrix.size(), rights.size(), [lower, upper], degree, bits)
}

impl<T: Ring> Triangular<T> {
    fn determinant(&self) -> T {
        let last = self.minors[self.rows.len()].clone();
        if self.odd_permutation { -last } else { last }
    }

    /// The solution for the right side in this `column`, times the determinant.
    fn back_substitute(&self, column: usize, context: &Context) -> Result<Vec<T>> {
        let (size, determinant) = (self.rows.len(), self.determinant());
        let mut solution = vec![T::default(); size];
        for (index, row) in self.rows.iter().enumerate().rev() {
            context.report("substituting", (size - index) as u64, Some(size as u64))?;
            let right = row.get(&column).map_or_else(T::default, |value| value.times(&determinant));
            let known = row.range(..size).map(|(&j, value)| value.times(&solution[j]));
            solution[index] = known.fold(right, T::sub).over(&self.minors[index + 1]);
        }
        Ok(solution)
    }
}
