//! Proved bounds on determinants.
//!
//! On the unit circle a polynomial is at most the sum of its coefficients' magnitudes. Hadamard's
//! inequality bounds a determinant there, and no coefficient exceeds the greatest value there.

use std::iter::Sum;
use std::ops::Add;

use num_bigint::BigInt;

use super::Matrix;
use super::ring::Ring;
use crate::arith::integer;

/// A bound on a degree, and on log2 of the magnitude on the unit circle. It is never negative.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bound {
    pub degree: usize,
    pub bits: f64,
}

impl Bound {
    /// Covers both.
    pub fn max(self, other: Self) -> Self {
        Self { degree: self.degree.max(other.degree), bits: self.bits.max(other.bits) }
    }

    /// Covers what both do.
    fn min(self, other: Self) -> Self {
        Self { degree: self.degree.min(other.degree), bits: self.bits.min(other.bits) }
    }

    /// Covers a sum of something within this bound and something within the other.
    pub fn sum_with(self, other: Self) -> Self {
        let (larger, gap) = (self.max(other), (self.bits - other.bits).abs());
        Self { bits: larger.bits + (1.0 + (-gap).exp2()).log2(), ..larger }
    }
}

/// Covers a product.
impl Add for Bound {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { degree: self.degree.saturating_add(other.degree), bits: self.bits + other.bits }
    }
}

impl Sum for Bound {
    fn sum<I: Iterator<Item = Self>>(bounds: I) -> Self {
        bounds.fold(Self::default(), Add::add)
    }
}

/// A Euclidean norm as it is added up: √`squares`·2^`shift`.
#[derive(Clone, Copy, Default)]
struct Norm {
    degree: usize,
    shift: f64,
    squares: f64,
}

impl Norm {
    fn include(&mut self, value: &impl Ring) {
        let (degree, bits) = value.extent();
        let shift = self.shift.max(bits as f64 - 64.0);
        if shift > self.shift {
            (self.squares, self.shift) =
                (self.squares * (2.0 * (self.shift - shift)).exp2(), shift);
        }
        let scaled = |c: &BigInt| match shift == 0.0 {
            true => c.iter_u64_digits().next().unwrap_or(0) as f64,
            false => (integer::log2(c) - shift).exp2(),
        };
        let magnitude: f64 = value.integers().iter().map(scaled).sum();
        (self.squares, self.degree) =
            (self.squares + magnitude * magnitude, self.degree.max(degree));
    }

    fn bound(self) -> Bound {
        // The margin covers rounding, for any row that fits in memory.
        let bits = (self.shift + self.squares.log2() / 2.0).max(0.0) * (1.0 + 1e-12) + 1e-5;
        Bound { degree: self.degree, bits }
    }
}

impl<R: Ring> Matrix<R> {
    /// The Euclidean norm of each row, or 1 if that is more.
    pub(super) fn row_bounds(&self) -> impl Iterator<Item = Bound> {
        (0..self.size()).map(|i| {
            let mut norm = Norm::default();
            self.values[self.places(i)].iter().for_each(|value| norm.include(value));
            norm.bound()
        })
    }

    /// The same for each column.
    pub(super) fn column_bounds(&self) -> impl Iterator<Item = Bound> + use<R> {
        let mut norms = vec![Norm::default(); self.width];
        self.columns.iter().zip(&self.values).for_each(|(&j, value)| norms[j].include(value));
        norms.into_iter().map(Norm::bound)
    }

    /// Covers the norm of every row.
    pub(super) fn longest_row(&self) -> Bound {
        self.row_bounds().fold(Bound::default(), Bound::max)
    }

    /// Hadamard's bounds, by rows or by columns, whichever is less.
    pub(super) fn minor_bounds(&self) -> MinorBounds {
        let [rows, rows_but_one] = products(self.row_bounds());
        let [columns, columns_but_one] = products(self.column_bounds());
        // The norm of a column's cofactors is at most √n times the greatest of them. By the
        // Cauchy–Binet formula it is also the volume that the other columns span.
        let root = Bound { degree: 0, bits: (self.size().max(1) as f64).log2() / 2.0 };
        MinorBounds { all: rows.min(columns), cofactors: columns_but_one.min(rows_but_one + root) }
    }
}

/// Bounds on the minors of a matrix.
pub struct MinorBounds {
    /// Covers every minor.
    pub all: Bound,
    /// Covers the Euclidean norm of the cofactors of any one column.
    pub cofactors: Bound,
}

/// Bounds on the product of all these factors, and on that of all but any one.
fn products(factors: impl Iterator<Item = Bound>) -> [Bound; 2] {
    let (mut all, mut all_but_one) = (Bound::default(), Bound::default());
    for (index, factor) in factors.enumerate() {
        all_but_one = if index == 0 { all } else { all.max(all_but_one + factor) };
        all = all + factor;
    }
    [all, all_but_one]
}
