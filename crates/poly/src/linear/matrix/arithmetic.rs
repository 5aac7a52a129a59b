//! Sums, products and powers of matrices.

use std::ops::{Add, Mul, Neg, Sub};

use itertools::Itertools;

use super::bound::Bound;
use super::cleared::Cleared;
use super::entry::Domain;
use super::images::Images;
use super::ring::Ring;
use super::{Entry, Matrix};
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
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
    pub fn checked_add(&self, other: &Self) -> Result<Self> {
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
    pub fn checked_sub(&self, other: &Self) -> Result<Self> {
        self.checked_add(&-other)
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
    pub fn checked_mul(&self, other: &Self) -> Result<Self> {
        self.checked_mul_with(other, &Context::new())
    }

    /// [`checked_mul`](Self::checked_mul) under a context.
    pub fn checked_mul_with(&self, other: &Self, context: &Context) -> Result<Self> {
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
            power = power.checked_mul_with(&power, context)?;
            if exponent >> bit & 1 == 1 {
                power = power.checked_mul_with(self, context)?;
            }
            // Entries that have begun to grow with the exponent are refused before they fill memory.
            let before = std::mem::replace(&mut bytes, power.bytes());
            context.admit(cost::rest_of_matrix_power(before, bytes, power.values.len(), bit))?;
        }
        Ok(power)
    }

    /// The bytes of all the digits.
    fn bytes(&self) -> f64 {
        let parts = self.values.iter().map(T::parts).flat_map(|(a, b)| [Some(a), b]).flatten();
        parts.flat_map(Ring::integers).map(|c| 8.0 * c.iter_u64_digits().len().max(1) as f64).sum()
    }

    fn misfit(&self, other: &Self, cause: &str) -> Error {
        let ((a, b), (c, d)) = (self.shape(), other.shape());
        Error::InvalidArgument(format!("matrices of {a} × {b} and {c} × {d} cannot be {cause}"))
    }
}

/// The product of two matrices whose shapes fit.
pub fn product<R: Ring>(a: &Matrix<R>, b: &Matrix<R>, context: &Context) -> Result<Matrix<R>> {
    let (images, sparse) = (product_images(a, b), schoolbook_cost(a, b));
    let dense = images.cost();
    if dense.work < sparse.work && context.admit(dense).is_ok() {
        return product_by_images(&images, context);
    }
    context.admit(sparse)?;
    product_schoolbook(a, b, context)
}

fn schoolbook_cost<R: Ring>(a: &Matrix<R>, b: &Matrix<R>) -> Cost {
    let pairs: f64 = a.columns.iter().map(|&k| b.places(k).len() as f64).sum();
    let [left, right] = [a, b].map(|matrix| matrix.bytes() / matrix.values.len().max(1) as f64);
    cost::sparse_matrix_product(pairs, a.size() as f64 * b.width as f64, left, right)
}

/// Adds up multiples of the rows of `b`.
pub fn product_schoolbook<R: Ring>(
    a: &Matrix<R>,
    b: &Matrix<R>,
    context: &Context,
) -> Result<Matrix<R>> {
    let mut product = Matrix::without_rows(b.width);
    let (mut sums, mut touched) = (vec![None::<R>; b.width], Vec::new());
    for i in 0..a.size() {
        context.report("multiplying matrices", i as u64, Some(a.size() as u64))?;
        for (k, factor) in a.row(i) {
            for (j, value) in b.row(k) {
                let sum = sums[j].take().unwrap_or_else(|| {
                    touched.push(j);
                    R::default()
                });
                sums[j] = Some(sum + factor.times(value));
            }
        }
        touched.sort_unstable();
        product.push_row(touched.drain(..).map(|j| (j, sums[j].take().unwrap_or_default())));
    }
    Ok(product)
}

/// The job of a dense product, whose entries the Cauchy–Schwarz inequality bounds.
pub fn product_images<'a, R: Ring>(a: &'a Matrix<R>, b: &'a Matrix<R>) -> Images<'a, R> {
    Images {
        task: "multiplying matrices",
        operands: [a, b],
        outputs: a.size().saturating_mul(b.width),
        bound: a.longest_row() + b.column_bounds().fold(Bound::default(), Bound::max),
        image: cost::dense_matrix_product(a.size(), a.width, b.width),
    }
}

/// Runs [`product_images`].
pub fn product_by_images<R: Ring>(images: &Images<R>, context: &Context) -> Result<Matrix<R>> {
    let [(height, inner), (_, width)] = images.operands.map(Matrix::shape);
    let image = |field: Field, [a, b]: [Vec<u64>; 2]| {
        let column = |j| (0..inner).map(|k| b[k * width + j]).collect_vec();
        let columns = (0..width).map(column).collect_vec();
        let rows = (0..height).map(|i| &a[i * inner..][..inner]);
        Some(
            rows.flat_map(|row| columns.iter().map(move |column| field.dot(row, column))).collect(),
        )
    };
    let values = images.run(image, context)?.expect("every prime gives an image");
    Ok(Matrix::from_dense((height, width), values))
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
    Add add |a, b| a.checked_add(b);
    Sub sub |a, b| a.checked_sub(b);
    Mul mul |a, b| a.checked_mul_with(b, &Context::unlimited());
}
