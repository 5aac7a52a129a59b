//! Sums, products and powers of matrices.

use std::ops::{Add, Mul, Neg, Sub};

use itertools::Itertools;

use super::cleared::Cleared;
use super::entry::Domain;
use super::product::product;
use super::ring::Ring;
use super::{Entry, Matrix};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Result};

impl<T: Entry> Matrix<T> {
    /// Each entry times `factor`.
    #[must_use]
    pub fn scale(&self, factor: &T) -> Self {
        let factor = factor.clone().canonical();
        self.map(|_, _, value| value.times(&factor))
    }

    /// The sum.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the shapes differ.
    pub fn try_add(&self, other: &Self) -> Result<Self> {
        if self.shape() != other.shape() {
            return Err(self.misfit(other, "added or subtracted: their shapes differ"));
        }
        let row = |i| {
            let pairs = self.row(i).merge_join_by(other.row(i), |a, b| a.0.cmp(&b.0));
            let owned = |(j, value): (usize, &T)| (j, value.clone());
            pairs
                .map(move |pair| pair.map_any(owned, owned).reduce(|(j, a), (_, b)| (j, a.plus(b))))
        };
        Ok(Self::from_sorted(self.width, (0..self.size()).map(row)))
    }

    /// The difference.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the shapes differ.
    pub fn try_sub(&self, other: &Self) -> Result<Self> {
        self.try_add(&-other)
    }

    /// The product.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless `other` has a row for each column of this matrix;
    /// [`Error::Limit`] if the product would be too large.
    ///
    /// # Complexity
    /// One product for each pair of nonzero entries that meet. For dense matrices of n rows, O(n³)
    /// word operations for each word of an entry of the result.
    pub fn try_mul(&self, other: &Self) -> Result<Self> {
        self.try_mul_with(other, &Context::new())
    }

    /// [`try_mul`](Self::try_mul) under a context.
    pub fn try_mul_with(&self, other: &Self, context: &Context) -> Result<Self> {
        if self.width != other.size() {
            let cause = "multiplied: the second needs a row for each column of the first";
            return Err(self.misfit(other, cause));
        }
        if let Some((a, b)) = T::as_whole(self).zip(T::as_whole(other)) {
            let Matrix { width, ends, columns, values, .. } = product(a, b, context)?;
            let values = values.into_iter().map(T::from_whole).collect();
            return Ok(Self { width, ends, columns, values, zero: T::default() });
        }
        let transposed = other.transpose();
        let (rows, columns) = (Cleared::of(self, context)?, Cleared::of(&transposed, context)?);
        let whole = product(&rows.matrix, &columns.matrix.transpose(), context)?;
        let scale = |i, j| rows.scale(i).times(&columns.scale(j));
        Ok(whole.map(|i, j, value| T::from_parts(value.clone(), &scale(i, j))))
    }

    /// The power; exponent 0 gives the identity.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the matrix is not square; [`Error::Limit`] if the power would
    /// be too large.
    ///
    /// # Complexity
    /// O(log `exponent`) products.
    pub fn pow(&self, exponent: u64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: u64, context: &Context) -> Result<Self> {
        self.require_square("powers")?;
        let Some(top) = exponent.checked_ilog2() else { return Ok(Self::identity(self.size())) };
        let (mut power, mut bytes) = (self.clone(), self.bytes());
        for bit in (0..top).rev() {
            power = power.try_mul_with(&power, context)?;
            if exponent >> bit & 1 == 1 {
                power = power.try_mul_with(self, context)?;
            }
            // Entries that have begun to grow with the exponent are refused before they fill memory.
            let before = std::mem::replace(&mut bytes, power.bytes());
            context.admit(cost::rest_of_matrix_power(before, bytes, power.values.len(), bit))?;
        }
        Ok(power)
    }

    /// The bytes of all the digits.
    pub(super) fn bytes(&self) -> f64 {
        let parts = self.values.iter().map(T::parts).flat_map(|(a, b)| [Some(a), b]).flatten();
        parts.flat_map(Ring::integers).map(|c| 8.0 * c.iter_u64_digits().len().max(1) as f64).sum()
    }

    fn misfit(&self, other: &Self, cause: &str) -> Error {
        let ((a, b), (c, d)) = (self.shape(), other.shape());
        Error::InvalidArgument(format!("matrices of {a} × {b} and {c} × {d} cannot be {cause}"))
    }
}

impl<T: Entry> Neg for &Matrix<T> {
    type Output = Matrix<T>;

    fn neg(self) -> Matrix<T> {
        self.map(|_, _, value| -value.clone())
    }
}

impl<T: Entry> Neg for Matrix<T> {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$a:ident, $b:ident| $checked:expr;)*) => {$(
        operators!(@ $operator $method Matrix<T>, Matrix<T>, |$a, $b| $checked);
        operators!(@ $operator $method Matrix<T>, &Matrix<T>, |$a, $b| $checked);
        operators!(@ $operator $method &Matrix<T>, Matrix<T>, |$a, $b| $checked);
        operators!(@ $operator $method &Matrix<T>, &Matrix<T>, |$a, $b| $checked);
    )*};
    (@ $operator:ident $method:ident $left:ty, $right:ty, |$a:ident, $b:ident| $checked:expr) => {
        /// # Panics
        /// If the shapes do not fit.
        impl<T: Entry> $operator<$right> for $left {
            type Output = Matrix<T>;

            fn $method(self, other: $right) -> Matrix<T> {
                let ($a, $b): (&Matrix<T>, &Matrix<T>) = (&self, &other);
                $checked.unwrap_or_else(|error| panic!("{error}"))
            }
        }
    };
}

operators! {
    Add add |a, b| a.try_add(b);
    Sub sub |a, b| a.try_sub(b);
    Mul mul |a, b| a.try_mul_with(b, &Context::unlimited());
}
