//! Fraction-free elimination on sparse rows.
//!
//! Bareiss's step k multiplies a row with a zero in column k by pivot k over pivot k − 1. Those
//! factors telescope, so a row is left alone until its first column comes up, and then divided by
//! the pivot of the step that last touched it. That keeps the cost within the band.

use std::collections::BTreeMap;

use super::Entry;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;

type Row<T> = BTreeMap<usize, T>;

/// An upper triangular system; column n, if present, is the right-hand side.
pub struct Triangular<T> {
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

/// Triangularises, or returns `None` for a singular matrix.
pub fn eliminate<T: Entry>(rows: Vec<Row<T>>, context: &Context) -> Result<Option<Triangular<T>>> {
    afford(&rows, context)?;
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
fn clear<T: Entry>(mut row: Row<T>, pivot: &T, pivot_row: &Row<T>, divisor: &T) -> Row<T> {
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
fn afford<T: Entry>(rows: &[Row<T>], context: &Context) -> Result<()> {
    let (mut degree, mut bits, mut below, mut above) = (0.0, 0.0, 0.0, 0.0);
    for (index, row) in rows.iter().enumerate() {
        let extents = row.values().map(T::extent);
        degree += extents.clone().map(|extent| extent.0).max().unwrap_or(0) as f64;
        bits += extents.map(|extent| extent.1).max().unwrap_or(0) as f64;
        below += row.keys().next().map_or(0, |&first| index.saturating_sub(first)) as f64;
        above +=
            row.range(..rows.len()).next_back().map_or(0, |e| e.0.saturating_sub(index)) as f64;
    }
    let size = rows.len().max(1) as f64;
    let minor_bytes = (degree + 1.0) * (32.0 + bits / 8.0) / 2.0;
    let operations = (size + below) * (2.0 + above / size);
    context.afford((2.0 * size + above) * minor_bytes, operations * 30.0 * minor_bytes)
}

impl<T: Entry> Triangular<T> {
    pub fn determinant(&self) -> T {
        let last = self.minors[self.rows.len()].clone();
        if self.odd_permutation { -last } else { last }
    }

    /// The solution times the determinant.
    pub fn back_substitute(&self, context: &Context) -> Result<Vec<T>> {
        let size = self.rows.len();
        let mut solution = vec![T::default(); size];
        solution.push(-self.determinant());
        for (index, row) in self.rows.iter().enumerate().rev() {
            context.report("substituting", (size - index) as u64, Some(size as u64))?;
            let known = row.iter().map(|(&column, value)| value.times(&solution[column]));
            solution[index] = known.fold(T::default(), T::sub).over(&self.minors[index + 1]);
        }
        solution.pop();
        Ok(solution)
    }
}
