//! Matrices of any shape over Z, Q, Z\[x\] and Q(x).
//!
//! Fractions are first cleared, row by row, so the algorithms see only Z and Z\[x\]. Each job then
//! takes the cheapest of these methods, by the estimates in `cost`:
//!
//! | Module | Method | Suits |
//! |---|---|---|
//! | `words` | Bareiss's elimination in machine words | tiny matrices |
//! | `bareiss` | the same on sparse rows | bands, and few long entries |
//! | `images` | many primes, and over Z\[x\] many points | dense matrices |
//! | `dixon` | one prime, lifted digit by digit | large dense matrices over Z |

mod arithmetic;
mod bareiss;
mod bound;
mod characteristic;
mod cleared;
mod cramer;
mod dixon;
mod dot;
mod echelon;
mod entry;
mod images;
mod lu;
mod product;
mod ring;
mod systems;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::{Index, Range};

use num_bigint::BigInt;
use num_rational::BigRational;

pub use bareiss::solve_by_bareiss;
pub use entry::{Entry, IntoEntry};

use crate::base::error::{Error, Result};
use crate::rings::zpoly::ZPoly;

/// A matrix of integers, fractions, [`ZPoly`]s or [`RationalFunction`](crate::RationalFunction)s.
/// It stores only its nonzero entries.
///
/// The operators `+`, `-` and `*` panic where [`try_add`](Self::try_add) and its kin give
/// an error.
///
/// # Examples
/// ```
/// use cfinite_poly::Matrix;
///
/// let wide = Matrix::new([[1, 2, 3], [4, 5, 6]])?;
/// assert_eq!((wide.shape(), wide.rank()?), ((2, 3), 2));
/// assert_eq!(wide.kernel()?, [[1, -2, 1].map(Into::into)]);
///
/// let square = &wide * wide.transpose();
/// assert_eq!(square.to_string(), "[[14, 32], [32, 77]]");
/// assert_eq!(square.inverse()?[(0, 1)].to_string(), "-16/27");
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone)]
pub struct Matrix<T: Entry> {
    width: usize,
    /// For each row, the place in `columns` and `values` at which it ends.
    ends: Vec<usize>,
    /// They rise within each row.
    columns: Vec<usize>,
    values: Vec<T>,
    /// What indexing lends for an entry that is not stored.
    zero: T,
}

impl<T: Entry> Matrix<T> {
    /// The matrix with these rows, of any one length. Primitive integers become `BigInt`s.
    ///
    /// # Errors
    /// [`Error::Shape`] if a row is not as long as the first.
    pub fn new(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl IntoEntry<Entry = T>>>,
    ) -> Result<Self> {
        let mut matrix = Self::without_rows(0);
        for row in rows {
            let mut length = 0;
            let row = row.into_iter().inspect(|_| length += 1);
            matrix.push_row(row.map(IntoEntry::into_entry).enumerate());
            if matrix.size() == 1 {
                matrix.width = length;
            } else if length != matrix.width {
                return Err(Error::Shape { expected: matrix.width, found: length });
            }
        }
        Ok(matrix)
    }

    /// The matrix with so many `rows` and `columns` that has `entry(i, j)` in row i and column j.
    pub fn from_fn<E: IntoEntry<Entry = T>>(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> E,
    ) -> Self {
        let mut matrix = Self::without_rows(columns);
        for i in 0..rows {
            matrix.push_row((0..columns).map(|j| (j, entry(i, j).into_entry())));
        }
        matrix
    }

    /// The identity matrix with so many rows.
    pub fn identity(size: usize) -> Self {
        Self::from_sorted(size, (0..size).map(|i| [(i, T::unit())]))
    }

    /// The square matrix with these rows. For other shapes, see [`new`](Self::new).
    ///
    /// # Errors
    /// [`Error::Shape`] if a row's length is not the number of rows.
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Result<Self> {
        let rows: Vec<Vec<T>> = rows.into_iter().map(Vec::from_iter).collect();
        if let Some(row) = rows.iter().find(|row| row.len() != rows.len()) {
            return Err(Error::Shape { expected: rows.len(), found: row.len() });
        }
        let canonical = |row: Vec<T>| row.into_iter().map(T::canonical).enumerate();
        Ok(Self::from_sorted(rows.len(), rows.into_iter().map(canonical)))
    }

    /// The square matrix whose rows list `(column, value)`; values in the same place add up.
    ///
    /// # Errors
    /// [`Error::Shape`] if a column is not below the number of rows.
    pub fn from_sparse_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (usize, T)>>,
    ) -> Result<Self> {
        let mut matrix = Self::without_rows(0);
        for entries in rows {
            let mut row = BTreeMap::<usize, T>::new();
            for (column, value) in entries {
                matrix.width = matrix.width.max(column.saturating_add(1));
                let entry = row.entry(column).or_default();
                *entry = std::mem::take(entry).plus(value.canonical());
            }
            matrix.push_row(row);
        }
        if matrix.width > matrix.size() {
            return Err(Error::Shape { expected: matrix.size(), found: matrix.width });
        }
        Ok(Self { width: matrix.size(), ..matrix })
    }

    /// The number of rows; for a square matrix, also that of columns.
    pub fn size(&self) -> usize {
        self.ends.len()
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.size(), self.width)
    }

    /// The nonzero entries as `(row, column, value)`, row by row.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, &T)> + Clone {
        (0..self.size()).flat_map(|i| self.row(i).map(move |(j, value)| (i, j, value)))
    }

    /// The rows, zeros included.
    pub fn to_rows(&self) -> Vec<Vec<T>> {
        let mut rows = vec![vec![T::default(); self.width]; self.size()];
        self.entries().for_each(|(i, j, value)| rows[i][j] = value.clone());
        rows
    }

    /// The matrix whose rows are the columns of this one.
    #[must_use]
    pub fn transpose(&self) -> Self {
        let mut columns = vec![Vec::new(); self.width];
        self.entries().for_each(|(i, j, value)| columns[j].push((i, value.clone())));
        Self::from_sorted(self.size(), columns)
    }

    fn without_rows(width: usize) -> Self {
        Self {
            width,
            ends: Vec::new(),
            columns: Vec::new(),
            values: Vec::new(),
            zero: T::default(),
        }
    }

    /// Each row lists canonical values at rising columns.
    fn from_sorted(
        width: usize,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (usize, T)>>,
    ) -> Self {
        let mut matrix = Self::without_rows(width);
        rows.into_iter().for_each(|row| matrix.push_row(row));
        matrix
    }

    /// The matrix of this shape with these canonical values, row by row.
    fn from_dense((height, width): (usize, usize), values: Vec<T>) -> Self {
        let (mut matrix, mut values) = (Self::without_rows(width), values.into_iter());
        (0..height).for_each(|_| matrix.push_row(values.by_ref().take(width).enumerate()));
        matrix
    }

    fn push_row(&mut self, entries: impl IntoIterator<Item = (usize, T)>) {
        let entries = entries.into_iter();
        self.columns.reserve(entries.size_hint().0);
        self.values.reserve(entries.size_hint().0);
        for (column, value) in entries.filter(|(_, value)| !value.vanishes()) {
            self.columns.push(column);
            self.values.push(value);
        }
        self.ends.push(self.values.len());
    }

    /// Where a row lies in `columns` and `values`.
    fn places(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]
    }

    fn row(&self, row: usize) -> impl Iterator<Item = (usize, &T)> + Clone {
        self.columns[self.places(row)].iter().copied().zip(&self.values[self.places(row)])
    }

    /// Replaces each nonzero entry by `change(row, column, value)`.
    fn map<U: Entry>(&self, change: impl Fn(usize, usize, &T) -> U) -> Matrix<U> {
        let change = &change;
        let row = |i| self.row(i).map(move |(j, value)| (j, change(i, j, value)));
        Matrix::from_sorted(self.width, (0..self.size()).map(row))
    }

    /// The given rows, and the given rising columns.
    fn submatrix(&self, rows: &[usize], columns: &[usize]) -> Self {
        let mut renamed = vec![None; self.width];
        columns.iter().enumerate().for_each(|(new, &old)| renamed[old] = Some(new));
        let row = |&i| self.row(i).filter_map(|(j, value)| Some((renamed[j]?, value.clone())));
        Self::from_sorted(columns.len(), rows.iter().map(row))
    }

    /// Lays out one word for each stored entry as a dense matrix, row by row.
    fn scatter(&self, words: Vec<u64>) -> Vec<u64> {
        if words.len() == self.size() * self.width {
            return words;
        }
        let mut dense = vec![0; self.size() * self.width];
        self.entries().zip(words).for_each(|((i, j, _), word)| dense[i * self.width + j] = word);
        dense
    }

    /// Refuses a matrix that is not square, for a job that gives `what`.
    fn require_square(&self, what: &str) -> Result<()> {
        match self.shape() {
            (rows, columns) if rows == columns => Ok(()),
            (rows, columns) => Err(Error::InvalidArgument(format!(
                "only a square matrix has {what}, and this one is {rows} × {columns}"
            ))),
        }
    }
}

/// `matrix[(i, j)]` is the entry in row i and column j, both counted from 0.
///
/// # Panics
/// If there is no such row or column.
impl<T: Entry> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    fn index(&self, (i, j): (usize, usize)) -> &T {
        let (rows, columns) = self.shape();
        assert!(i < rows && j < columns, "a {rows} × {columns} matrix has no entry ({i}, {j})");
        let places = self.places(i);
        let found = self.columns[places.clone()].binary_search(&j);
        found.map_or(&self.zero, |k| &self.values[places.start + k])
    }
}

// A derived comparison or hash would be `BigRational`'s own, which recurses.
impl<T: Entry> PartialEq for Matrix<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.width, &self.ends, &self.columns) == (other.width, &other.ends, &other.columns)
            && self.values.iter().map(T::parts).eq(other.values.iter().map(T::parts))
    }
}

impl<T: Entry> Eq for Matrix<T> {}

impl<T: Entry> Hash for Matrix<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width, &self.ends, &self.columns).hash(state);
        self.values.iter().for_each(|value| value.parts().hash(state));
    }
}

impl From<Matrix<BigInt>> for Matrix<BigRational> {
    fn from(matrix: Matrix<BigInt>) -> Self {
        matrix.map(|_, _, value| value.clone().into())
    }
}

impl From<Matrix<BigInt>> for Matrix<ZPoly> {
    fn from(matrix: Matrix<BigInt>) -> Self {
        matrix.map(|_, _, value| ZPoly::constant(value))
    }
}
