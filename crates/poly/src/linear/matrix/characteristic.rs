//! Characteristic polynomials.

use num_bigint::BigInt;

use super::bound::Bound;
use super::cleared::Cleared;
use super::dot::dot_mod;
use super::entry::Domain;
use super::images::Images;
use super::ring::Ring;
use super::{Entry, Matrix};
use crate::arith::word::Field;
use crate::base::context::Context;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::LEVERRIER_MAX_ROWS;
use crate::modp::fp;

impl<T: Entry> Matrix<T> {
    /// The monic polynomial det(t·I − `self`) in t.
    ///
    /// It is a [`ZPoly`](crate::ZPoly) or a [`QPoly`](crate::QPoly) for a matrix of numbers. Where
    /// the entries depend on x, it is the list of the coefficients of 1, t, t², ….
    ///
    /// # Examples
    /// ```
    /// let fibonacci = cfinite_poly::Matrix::new([[1, 1], [1, 0]])?;
    /// assert_eq!(fibonacci.characteristic_polynomial()?.to_string(), "x^2-x-1");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`](crate::Error::InvalidArgument) if the matrix is not square;
    /// [`Error::Limit`](crate::Error::Limit) if the job would be too large.
    ///
    /// # Complexity
    /// For n rows, O(n³) word operations for each word of a coefficient of the result.
    pub fn characteristic_polynomial(&self) -> Result<T::Polynomial> {
        self.characteristic_polynomial_with(&Context::new())
    }

    /// [`characteristic_polynomial`](Self::characteristic_polynomial) under a context.
    pub fn characteristic_polynomial_with(&self, context: &Context) -> Result<T::Polynomial> {
        self.require_square("a characteristic polynomial")?;
        let method = if self.size() <= LEVERRIER_MAX_ROWS { by_leverrier } else { by_images };
        Ok(method(self, context)?.into_iter().collect())
    }
}

/// The Faddeev–LeVerrier recurrence: from M = I on, c_(n−k) = −tr(A·M)/k and M ← A·M + c_(n−k)·I.
pub fn by_leverrier<T: Entry>(matrix: &Matrix<T>, context: &Context) -> Result<Vec<T>> {
    let (size, identity) = (matrix.size(), Matrix::identity(matrix.size()));
    let (mut coefficients, mut product) = (vec![T::unit()], matrix.clone());
    for k in 1..=size {
        let trace = (0..size).fold(T::default(), |sum, i| sum.plus(product[(i, i)].clone()));
        let (numerator, denominator) = trace.parts();
        let count = T::Whole::from_integer(BigInt::from(k));
        let divisor = denominator.map_or(count.clone(), |denominator| denominator.times(&count));
        let coefficient = -T::from_parts(numerator.clone(), &divisor);
        if k < size {
            product = matrix.try_mul_with(&(product + identity.scale(&coefficient)), context)?;
        }
        coefficients.push(coefficient);
    }
    coefficients.reverse();
    Ok(coefficients)
}

/// Lifts det(t·D − B), where the diagonal D holds the rows' denominators and B = D·A. On the unit
/// circle, row i of t·D − B has a norm of at most |D_i| + ‖B_i‖.
pub fn by_images<T: Entry>(matrix: &Matrix<T>, context: &Context) -> Result<Vec<T>> {
    let (cleared, size) = (Cleared::of(matrix, context)?, matrix.size());
    let scales = Matrix::from_sorted(1, (0..size).map(|i| [(0, cleared.scale(i))]));
    let rows = cleared.matrix.row_bounds().zip(scales.row_bounds());
    let images = Images {
        task: "finding a characteristic polynomial",
        operands: [&cleared.matrix, &scales],
        outputs: size + 1,
        bound: rows.map(|(row, scale)| row.sum_with(scale)).sum::<Bound>(),
        image: cost::hessenberg(size),
    };
    let image = |field: Field, [whole, scales]: [Vec<u64>; 2]| {
        let divide = |(row, &scale)| Some(fp::scaled(field, row, field.inv(scale)?));
        let rows = whole.chunks(size.max(1)).zip(&scales).map(divide).collect::<Option<_>>()?;
        let leading = scales.iter().fold(1, |product, &scale| field.mul(product, scale));
        Some(fp::scaled(field, &of_hessenberg(field, &hessenberg(field, rows)), leading))
    };
    let coefficients = images.run(image, context)?.expect("no denominator is zero");
    let leading = coefficients[size].clone();
    Ok(T::over_common(coefficients, &leading))
}

/// A similar matrix with only zeros below its subdiagonal.
fn hessenberg(field: Field, mut rows: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    let size = rows.len();
    for k in 1..size {
        let Some(found) = (k..size).find(|&i| rows[i][k - 1] != 0) else { continue };
        rows.swap(k, found);
        rows.iter_mut().for_each(|row| row.swap(k, found));
        let inverse = field.inv(rows[k][k - 1]).expect("the modulus is prime");
        let factors: Vec<u64> =
            rows[k + 1..].iter().map(|row| field.mul(row[k - 1], inverse)).collect();
        if factors.iter().all(|&factor| factor == 0) {
            continue;
        }
        let (earlier, later) = rows.split_at_mut(k + 1);
        for (row, &factor) in later.iter_mut().zip(&factors).filter(|(_, factor)| **factor != 0) {
            field.add_scaled(&mut row[k - 1..], &earlier[k][k - 1..], field.neg(factor));
        }
        // The inverse step, on the columns.
        for row in &mut rows {
            row[k] = field.add(row[k], dot_mod(field, &row[k + 1..], &factors));
        }
    }
    rows
}

/// The leading blocks of a Hessenberg matrix h have the characteristic polynomials
/// p_(k+1) = t·p_k − Σ_(i ≤ k) h_(i,k)·h_(i+1,i)·…·h_(k,k−1)·p_i.
fn of_hessenberg(field: Field, h: &[Vec<u64>]) -> Vec<u64> {
    let mut blocks = vec![vec![1]];
    for k in 0..h.len() {
        let (mut next, mut chain) = ([&[0], &blocks[k][..]].concat(), 1);
        for i in (0..=k).rev() {
            field.add_scaled(&mut next, &blocks[i], field.neg(field.mul(h[i][k], chain)));
            chain = if i > 0 { field.mul(chain, h[i][i - 1]) } else { 0 };
        }
        blocks.push(next);
    }
    blocks.swap_remove(h.len())
}
