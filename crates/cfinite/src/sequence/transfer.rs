//! Sequences that count the walks of a transfer matrix.

use cfinite_poly::kernel::{Reshape, Walk, from_coprime, rational};
use cfinite_poly::{BigInt, BigRational, Context, Entry, IntoRational, Matrix};
use num_traits::Zero;

use super::CFinite;
use crate::error::{Error, Result};

impl CFinite {
    /// The sequence a(n) = `start`·`matrix`ⁿ·`end` at offset 0, for a row vector `start` and a
    /// column vector `end`.
    ///
    /// If entry (i, j) counts the steps from state i to state j, then a(n) counts the walks of n
    /// steps, each weighted by `start` at its first state and by `end` at its last.
    ///
    /// # Examples
    /// ```
    /// use cfinite::{CFinite, Matrix};
    ///
    /// // Binary words without 11. The state is the last digit.
    /// let steps = Matrix::new([[1, 1], [1, 0]])?;
    /// let words = CFinite::from_transfer_matrix(&steps, [1, 0], [1, 1])?;
    /// assert_eq!(words.generating_function().to_string(), "(1+x)/(1-x-x^2)");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the matrix is square and both vectors have one entry for
    /// each state; a limit.
    ///
    /// # Complexity
    /// For s states and m nonzero entries, O(s·m) word operations for each of O(s) primes.
    pub fn from_transfer_matrix<T: Entry + IntoRational>(
        matrix: &Matrix<T>,
        start: impl IntoIterator<Item = impl IntoRational>,
        end: impl IntoIterator<Item = impl IntoRational>,
    ) -> Result<Self> {
        Self::from_transfer_matrix_with(matrix, start, end, &Context::new())
    }

    /// [`from_transfer_matrix`](Self::from_transfer_matrix) under a context.
    pub fn from_transfer_matrix_with<T: Entry + IntoRational>(
        matrix: &Matrix<T>,
        start: impl IntoIterator<Item = impl IntoRational>,
        end: impl IntoIterator<Item = impl IntoRational>,
        context: &Context,
    ) -> Result<Self> {
        let (states, columns) = matrix.shape();
        if states != columns {
            return Err(Error::InvalidArgument("a transfer matrix must be square"));
        }
        let (start, start_scale) = whole_vector(start, states)?;
        let (mut exits, end_scale) = whole_vector(end, states)?;
        let weights: Vec<_> = matrix.entries().map(|entry| entry.2.into_rational()).collect();
        let (weights, total) = rational::over_common_denominator(&weights);
        let mut moves = vec![Vec::new(); states];
        matrix.entries().zip(weights).for_each(|((i, j, _), weight)| moves[i].push((j, weight)));
        // One more state steps to the start. Its function is (x/total)² times the one wanted.
        moves.push(start.into_iter().enumerate().filter(|step| !step.1.is_zero()).collect());
        exits.push(BigInt::ZERO);
        let scale = rational::ratio(&total * &total, start_scale * end_scale);
        let function = Walk { moves, exits, total }.generating_function(states, context)?;
        let (numerator, denominator) = function.integer_parts();
        Ok(Self::from_parts(
            0,
            from_coprime(numerator.unshifted(2), denominator.clone()).scale(scale),
        ))
    }
}

/// The numerators of a vector with one entry for each of the `states`, and their denominator.
fn whole_vector(
    vector: impl IntoIterator<Item = impl IntoRational>,
    states: usize,
) -> Result<(Vec<BigInt>, BigInt)> {
    let vector: Vec<BigRational> =
        vector.into_iter().map(IntoRational::try_into_rational).collect::<Result<_, _>>()?;
    if vector.len() != states {
        let cause = "the start and end vectors need one entry for each row of the transfer matrix";
        return Err(Error::InvalidArgument(cause));
    }
    Ok(rational::over_common_denominator(&vector))
}
