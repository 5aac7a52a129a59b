//! The reduced row echelon form over a ring, as numerators over one denominator.
//!
//! Modulo a prime, elimination finds a submatrix that is regular there, and so is regular. Solving
//! with it writes each other column in terms of its columns. If those relations hold in the other
//! rows too, and use only earlier columns, they are the echelon form. If not, the prime was unlucky.

use num_traits::Signed;

use super::Matrix;
use super::cramer::{self, Denominator, Solved};
use super::lu::Lu;
use super::product::product;
use super::ring::Ring;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::{ECHELON_MODULAR_MIN_RANK, ECHELON_PRIMES};
use crate::lift;

/// How the free columns depend on the pivot columns.
#[derive(Debug, PartialEq)]
pub struct Echelon<R> {
    /// Each column that is independent of those before it.
    pub pivots: Vec<usize>,
    pub free: Vec<usize>,
    /// For each free column, its weight on each pivot column.
    pub weights: Solved<R>,
}

impl<R: Ring> Echelon<R> {
    /// The numerators of the weights of free column number `k`.
    pub fn weights_of(&self, k: usize) -> &[R] {
        &self.weights.numerators[k * self.pivots.len()..][..self.pivots.len()]
    }

    /// With the least denominator, whose leading coefficient is positive.
    pub fn in_lowest_terms(self) -> Self {
        let Solved { numerators, denominator } = self.weights;
        let common = common_divisor(&denominator, &numerators);
        let (numerators, denominator) =
            (R::over_common(numerators, &common), denominator.over(&common));
        Self { weights: Solved { numerators, denominator }, ..self }
    }
}

/// The gcd of all these, with the sign of the nonzero `first`.
pub fn common_divisor<R: Ring>(first: &R, others: &[R]) -> R {
    let mut common = first.gcd_with(first);
    for other in others {
        if common.is_unity() {
            break;
        }
        common = common.gcd_with(other);
    }
    if first.integers().last().is_some_and(Signed::is_negative) { -common } else { common }
}

pub fn echelon<R: Ring>(matrix: &Matrix<R>, context: &Context) -> Result<Echelon<R>> {
    if matrix.size().min(matrix.width) >= ECHELON_MODULAR_MIN_RANK {
        for attempt in 0..ECHELON_PRIMES {
            let lu = decompose(matrix, attempt, context)?;
            if let Some(echelon) = lift_echelon(matrix, &lu, usize::MAX, context)? {
                return Ok(echelon);
            }
        }
    }
    gauss_jordan(matrix, context)
}

pub fn rank<R: Ring>(matrix: &Matrix<R>, context: &Context) -> Result<usize> {
    let lu = decompose(matrix, 0, context)?;
    if lu.pivots.len() == matrix.size().min(matrix.width) {
        return Ok(lu.pivots.len());
    }
    // The proof that the rank is no higher is one relation for each free column, so take the fewer.
    let echelon = if matrix.size() < matrix.width {
        echelon(&matrix.transpose(), context)?
    } else if let Some(echelon) = lift_echelon(matrix, &lu, usize::MAX, context)? {
        echelon
    } else {
        echelon(matrix, context)?
    };
    Ok(echelon.pivots.len())
}

/// Eliminates modulo one of our primes, at a point that is unlikely to be special.
fn decompose<R: Ring>(matrix: &Matrix<R>, attempt: usize, context: &Context) -> Result<Lu> {
    context.admit(cost::lu(matrix.size(), matrix.width, 0))?;
    context.report("eliminating", 0, None)?;
    let field = Field::new(lift::prime(attempt));
    Ok(Lu::new(field, matrix.shape(), matrix.image(field, field.pow(3, 1000))))
}

/// The echelon form that `lu` suggests, as far as the first `most` free columns, if it is right.
pub fn lift_echelon<R: Ring>(
    matrix: &Matrix<R>,
    lu: &Lu,
    most: usize,
    context: &Context,
) -> Result<Option<Echelon<R>>> {
    let (pivots, rank) = (lu.pivots.clone(), lu.pivots.len());
    let free: Vec<_> = free_columns(matrix, &pivots).take(most).collect();
    if free.is_empty() {
        let weights = Solved { numerators: Vec::new(), denominator: R::unit() };
        return Ok(Some(Echelon { pivots, free, weights }));
    }
    // In their own order the rows keep any band that they have.
    let (mut rows, others) = (lu.rows[..rank].to_vec(), &lu.rows[rank..]);
    rows.sort_unstable();
    let (regular, rights) = (matrix.submatrix(&rows, &pivots), matrix.submatrix(&rows, &free));
    let weights = cramer::solve(&regular, &rights.transpose(), Denominator::Any, context)?;
    let echelon = Echelon { pivots, free, weights };
    let Echelon { pivots, free, weights } = &echelon;
    let uses_earlier_columns = |(k, column): (usize, &usize)| {
        let earlier = pivots.partition_point(|pivot| pivot < column);
        echelon.weights_of(k)[earlier..].iter().all(R::vanishes)
    };
    if !free.iter().enumerate().all(uses_earlier_columns) {
        return Ok(None);
    }
    if !others.is_empty() {
        let row =
            |i: usize| (0..free.len()).map(move |k| (k, weights.numerators[k * rank + i].clone()));
        let numerators = Matrix::from_sorted(free.len(), (0..rank).map(row));
        let combined = product(&matrix.submatrix(others, pivots), &numerators, context)?;
        if combined != matrix.submatrix(others, free).scale(&weights.denominator) {
            return Ok(None);
        }
    }
    Ok(Some(echelon))
}

fn free_columns<R: Ring>(matrix: &Matrix<R>, pivots: &[usize]) -> impl Iterator<Item = usize> {
    (0..matrix.width).filter(|column| pivots.binary_search(column).is_err())
}

/// Fraction-free Gauss–Jordan elimination: every entry stays a minor (Bareiss, 1968).
pub fn gauss_jordan<R: Ring>(matrix: &Matrix<R>, context: &Context) -> Result<Echelon<R>> {
    let (bound, (height, width)) = (matrix.minor_bounds().all, matrix.shape());
    let entry = matrix.longest_row();
    let most = height.min(width);
    let degree = bound.degree.min(entry.degree.saturating_mul(most));
    context.admit(cost::gauss_jordan(
        height,
        width,
        degree,
        bound.bits.min(entry.bits * most as f64),
    ))?;
    let (mut rows, mut pivots, mut minor) = (matrix.to_rows(), Vec::new(), R::unit());
    for column in 0..width {
        let rank = pivots.len();
        let Some(found) = (rank..height).find(|&i| !rows[i][column].vanishes()) else { continue };
        context.report("eliminating", rank as u64, Some(most as u64))?;
        rows.swap(rank, found);
        let pivot_row = std::mem::take(&mut rows[rank]);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = row[column].clone();
            for (entry, other) in row.iter_mut().zip(&pivot_row) {
                *entry =
                    R::from_parts(entry.times(&pivot_row[column]) - factor.times(other), &minor);
            }
        }
        minor = pivot_row[column].clone();
        rows[rank] = pivot_row;
        pivots.push(column);
    }
    let free: Vec<_> = free_columns(matrix, &pivots).collect();
    let weights = |&j: &usize| rows[..pivots.len()].iter().map(move |row| row[j].clone());
    let numerators = free.iter().flat_map(weights).collect();
    Ok(Echelon { pivots, free, weights: Solved { numerators, denominator: minor } })
}
