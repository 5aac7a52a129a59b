//! Square matrices over Z and Z[x].

mod bareiss;
mod entry;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use entry::Entry;

use crate::base::context::Context;
use crate::base::error::{Error, Result};

/// A square matrix of `BigInt`s or [`ZPoly`](crate::ZPoly)s that stores only its nonzero entries.
///
/// # Examples
/// ```
/// use cfinite_poly::{BigInt, Matrix};
///
/// let matrix = Matrix::from_rows([[0, 2], [3, 1]].map(|row| row.map(BigInt::from)))?;
/// let (numerators, determinant) = matrix.solve(&[BigInt::from(1), BigInt::from(1)])?;
/// assert_eq!(determinant, BigInt::from(-6));
/// assert_eq!(numerators, [-1, -3].map(BigInt::from)); // the solution is 1/6, 1/2
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix<T: Entry> {
    rows: Vec<BTreeMap<usize, T>>,
}

impl<T: Entry> Matrix<T> {
    /// The matrix with these rows.
    ///
    /// # Errors
    /// [`Error::Shape`] if a row's length is not the number of rows.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Result<Self> {
        let rows: Vec<Vec<T>> = rows.into_iter().map(Vec::from_iter).collect();
        if let Some(row) = rows.iter().find(|row| row.len() != rows.len()) {
            return Err(Error::Shape { expected: rows.len(), found: row.len() });
        }
        Self::from_sparse_rows(rows.into_iter().map(|row| row.into_iter().enumerate()))
    }

    /// The matrix whose rows list `(column, value)`; values in the same place add up.
    ///
    /// # Errors
    /// [`Error::Shape`] if a column is not below the number of rows.
    pub fn from_sparse_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (usize, T)>>,
    ) -> Result<Self> {
        let mut matrix = Self { rows: Vec::new() };
        let mut width = 0;
        for entries in rows {
            let mut row = BTreeMap::<usize, T>::new();
            for (column, value) in entries {
                width = width.max(column.saturating_add(1));
                let entry = row.entry(column).or_default();
                *entry = std::mem::take(entry) + value;
            }
            row.retain(|_, value| !value.vanishes());
            matrix.rows.push(row);
        }
        if width > matrix.size() {
            return Err(Error::Shape { expected: matrix.size(), found: width });
        }
        Ok(matrix)
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// The determinant; that of the empty matrix is 1.
    ///
    /// # Errors
    /// [`Error::Limit`] if the elimination would be too large.
    ///
    /// # Complexity
    /// That of [`solve`](Self::solve).
    pub fn determinant(&self) -> Result<T> {
        self.determinant_with(&Context::new())
    }

    /// [`determinant`](Self::determinant) under a context.
    pub fn determinant_with(&self, context: &Context) -> Result<T> {
        let triangular = bareiss::eliminate(self.rows.clone(), context)?;
        Ok(triangular.map_or_else(T::default, |t| t.determinant()))
    }

    /// Solves `self · v = right` by fraction-free elimination with pivoting (Bareiss, 1968).
    ///
    /// Returns Cramer's numerators and the determinant: `v[i]` is `numerators[i] / determinant`,
    /// not reduced.
    ///
    /// # Errors
    /// [`Error::Singular`] if the determinant is zero; [`Error::Shape`] if `right` has the wrong
    /// length; [`Error::Limit`] if the elimination would be too large.
    ///
    /// # Complexity
    /// O(n·l·(l + u)) products and exact divisions of minors, for n rows with l diagonals below the
    /// main one and u above it.
    pub fn solve(&self, right: &[T]) -> Result<(Vec<T>, T)> {
        self.solve_with(right, &Context::new())
    }

    /// [`solve`](Self::solve) under a context.
    pub fn solve_with(&self, right: &[T], context: &Context) -> Result<(Vec<T>, T)> {
        if right.len() != self.size() {
            return Err(Error::Shape { expected: self.size(), found: right.len() });
        }
        let mut rows = self.rows.clone();
        for (row, value) in rows.iter_mut().zip(right).filter(|(_, value)| !value.vanishes()) {
            row.insert(self.size(), value.clone());
        }
        let triangular = bareiss::eliminate(rows, context)?.ok_or(Error::Singular)?;
        Ok((triangular.back_substitute(context)?, triangular.determinant()))
    }
}
