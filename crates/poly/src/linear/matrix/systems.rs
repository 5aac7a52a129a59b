//! Determinants, linear systems, and what the echelon form gives.

use super::cleared::Cleared;
use super::cramer::{self, Denominator, Solved};
use super::echelon::{self, Echelon, common_divisor};
use super::entry::Domain;
use super::ring::Ring;
use super::{Entry, Matrix};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Result};

impl<T: Entry> Matrix<T> {
    /// The determinant; that of the empty matrix is 1.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the matrix is not square; [`Error::Limit`] if the elimination
    /// would be too large.
    ///
    /// # Complexity
    /// That of [`solve`](Self::solve).
    pub fn determinant(&self) -> Result<T> {
        self.determinant_with(&Context::new())
    }

    /// [`determinant`](Self::determinant) under a context.
    pub fn determinant_with(&self, context: &Context) -> Result<T> {
        self.require_square("a determinant")?;
        let (cleared, none) = (Cleared::of(self, context)?, Matrix::without_rows(self.width));
        let whole = cramer::solve(&cleared.matrix, &none, Denominator::Determinant, context)?;
        Ok(match cleared.total_scale() {
            Some(scale) => T::from_parts(whole.denominator, &scale),
            None => T::from_whole(whole.denominator),
        })
    }

    /// Solves the square system `self · v = right` without leaving the entries' type.
    ///
    /// Returns Cramer's numerators and the determinant: `v[i]` is `numerators[i] / determinant`,
    /// not reduced. For v itself, and for other shapes, see [`solution`](Self::solution).
    ///
    /// # Examples
    /// ```
    /// use cfinite_poly::{BigInt, Matrix};
    ///
    /// let matrix = Matrix::new([[0, 2], [3, 1]])?;
    /// let (numerators, determinant) = matrix.solve(&[BigInt::from(1), BigInt::from(1)])?;
    /// assert_eq!(determinant, BigInt::from(-6));
    /// assert_eq!(numerators, [-1, -3].map(BigInt::from)); // the solution is 1/6, 1/2
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Singular`] if the determinant is zero; [`Error::Shape`] if `right` has the wrong
    /// length; [`Error::InvalidArgument`] if the matrix is not square; [`Error::Limit`] if the
    /// elimination would be too large.
    ///
    /// # Complexity
    /// For n rows with l diagonals below the main one and u above it, O(n·l·(l + u)) products and
    /// exact divisions of minors (Bareiss, 1968). For dense rows of short numbers, O(n³) word
    /// operations for each of a few primes (Dixon, 1982). Over Z\[x\], that for each word of the
    /// determinant.
    pub fn solve(&self, right: &[T]) -> Result<(Vec<T>, T)> {
        self.solve_with(right, &Context::new())
    }

    /// [`solve`](Self::solve) under a context.
    pub fn solve_with(&self, right: &[T], context: &Context) -> Result<(Vec<T>, T)> {
        self.require_square("a solution by Cramer's rule")?;
        let cleared = Cleared::of(self, context)?;
        let right = cleared.right_side(right)?;
        let right = Cleared::of(&right, context)?;
        let Solved { numerators, denominator } = regular(cramer::solve(
            &cleared.matrix,
            &right.matrix,
            Denominator::Determinant,
            context,
        )?)?;
        let Some(scale) = cleared.total_scale() else {
            let numerators = numerators.into_iter().map(T::from_whole).collect();
            return Ok((numerators, T::from_whole(denominator)));
        };
        let numerators = T::over_common(numerators, &scale.times(&right.scale(0)));
        Ok((numerators, T::from_parts(denominator, &scale)))
    }

    /// A vector v of fractions with `self · v = right`, or `None` if the equations contradict each
    /// other. The matrix may have any shape and rank.
    ///
    /// Where there are many solutions, this one is zero at each column that depends on earlier ones.
    /// The others differ from it by the [`kernel`](Self::kernel).
    ///
    /// # Examples
    /// ```
    /// use cfinite_poly::Matrix;
    ///
    /// let tall = Matrix::new([[2, 0], [0, 3], [2, 3]])?;
    /// let v = tall.solution(&[1, 1, 2].map(Into::into))?.expect("the third follows from the rest");
    /// assert_eq!(format!("{}, {}", v[0], v[1]), "1/2, 1/3");
    /// assert_eq!(tall.solution(&[1, 1, 1].map(Into::into))?, None);
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Shape`] unless `right` has one entry for each row; [`Error::Limit`].
    ///
    /// # Complexity
    /// That of [`solve`](Self::solve) for a regular matrix, and otherwise that of
    /// [`echelon_form`](Self::echelon_form).
    pub fn solution(&self, right: &[T]) -> Result<Option<Vec<T::Fraction>>> {
        self.solution_with(right, &Context::new())
    }

    /// [`solution`](Self::solution) under a context.
    pub fn solution_with(
        &self,
        right: &[T],
        context: &Context,
    ) -> Result<Option<Vec<T::Fraction>>> {
        let cleared = Cleared::of(self, context)?;
        let right = cleared.right_side(right)?;
        let right = Cleared::of(&right, context)?;
        let solved = any_solution(&cleared.matrix, &right.matrix, context)?;
        Ok(solved.map(|Solved { numerators, denominator }| {
            T::Fraction::over_common(numerators, &denominator.times(&right.scale(0)))
        }))
    }

    /// The inverse, as a matrix of fractions.
    ///
    /// # Errors
    /// [`Error::Singular`] if the determinant is zero; [`Error::InvalidArgument`] if the matrix is
    /// not square; [`Error::Limit`].
    ///
    /// # Complexity
    /// For n rows, O(n³) word operations for each word of an entry of the result.
    pub fn inverse(&self) -> Result<Matrix<T::Fraction>> {
        self.inverse_with(&Context::new())
    }

    /// [`inverse`](Self::inverse) under a context.
    pub fn inverse_with(&self, context: &Context) -> Result<Matrix<T::Fraction>> {
        self.require_square("an inverse")?;
        let (cleared, size) = (Cleared::of(self, context)?, self.size());
        let scales = Matrix::from_sorted(size, (0..size).map(|i| [(i, cleared.scale(i))]));
        let Solved { mut numerators, denominator } =
            regular(cramer::solve(&cleared.matrix, &scales, Denominator::Any, context)?)?;
        let mut inverse = Matrix::without_rows(size);
        for i in 0..size {
            context.report("reducing fractions", i as u64, Some(size as u64))?;
            let row = numerators[i..].iter_mut().step_by(size).map(std::mem::take).collect();
            inverse.push_row(T::Fraction::over_common(row, &denominator).into_iter().enumerate());
        }
        Ok(inverse)
    }

    /// The number of independent rows, which is also that of independent columns.
    ///
    /// # Errors
    /// [`Error::Limit`] if the elimination would be too large.
    ///
    /// # Complexity
    /// One elimination modulo a prime if the rank is full, and otherwise that of
    /// [`echelon_form`](Self::echelon_form).
    pub fn rank(&self) -> Result<usize> {
        self.rank_with(&Context::new())
    }

    /// [`rank`](Self::rank) under a context.
    pub fn rank_with(&self, context: &Context) -> Result<usize> {
        echelon::rank(&Cleared::of(self, context)?.matrix, context)
    }

    /// The reduced row echelon form, as a matrix and a denominator that each pivot equals.
    ///
    /// Over Z and Z\[x\] that denominator is the least that leaves no fractions, and its leading
    /// coefficient is positive. For a matrix of fractions it is 1.
    ///
    /// # Examples
    /// ```
    /// let (form, denominator) = cfinite_poly::Matrix::new([[2, 4, 1], [4, 8, 2]])?.echelon_form()?;
    /// assert_eq!(format!("{form} / {denominator}"), "[[2, 4, 1], [0, 0, 0]] / 2");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`] if the elimination would be too large.
    ///
    /// # Complexity
    /// For m rows, n columns and rank r: O(m·n·r) word operations, and O(m·(n − r)·r) for each word
    /// of an entry of the result.
    pub fn echelon_form(&self) -> Result<(Self, T)> {
        self.echelon_form_with(&Context::new())
    }

    /// [`echelon_form`](Self::echelon_form) under a context.
    pub fn echelon_form_with(&self, context: &Context) -> Result<(Self, T)> {
        let cleared = Cleared::of(self, context)?;
        let echelon = echelon::echelon(&cleared.matrix, context)?.in_lowest_terms();
        let denominator = &echelon.weights.denominator;
        let divisor = if cleared.scales.is_some() { denominator.clone() } else { Domain::unit() };
        let pivot = T::from_parts(denominator.clone(), &divisor);
        let mut form = Self::without_rows(self.width);
        for (i, &column) in echelon.pivots.iter().enumerate() {
            let weights = (0..echelon.free.len()).map(|k| echelon.weights_of(k)[i].clone());
            let rest =
                echelon.free.iter().copied().zip(T::over_common(weights.collect(), &divisor));
            // The weights before the pivot are zero, so the columns that are stored rise.
            form.push_row([(column, pivot.clone())].into_iter().chain(rest));
        }
        form.ends.resize(self.size(), form.values.len());
        Ok((form, pivot))
    }

    /// A basis, over the fractions, of the vectors v with `self · v = 0`.
    ///
    /// There is one vector for each column that depends on earlier ones. It ends there, and is zero
    /// at the other such columns. For a matrix of fractions it ends in 1. Over Z and Z\[x\] it has
    /// no common factor, and the leading coefficient of its end is positive.
    ///
    /// # Errors
    /// As [`echelon_form`](Self::echelon_form), whose complexity it shares.
    pub fn kernel(&self) -> Result<Vec<Vec<T>>> {
        self.kernel_with(&Context::new())
    }

    /// [`kernel`](Self::kernel) under a context.
    pub fn kernel_with(&self, context: &Context) -> Result<Vec<Vec<T>>> {
        let cleared = Cleared::of(self, context)?;
        let echelon = echelon::echelon(&cleared.matrix, context)?;
        context.admit(cost::zeros(echelon.free.len(), self.width))?;
        let denominator = &echelon.weights.denominator;
        let vector = |(k, &column): (usize, &usize)| {
            let divisor = match cleared.scales {
                Some(_) => denominator.clone(),
                None => common_divisor(denominator, echelon.weights_of(k)),
            };
            let mut vector = vec![T::default(); self.width];
            let weights = T::over_common(echelon.weights_of(k).to_vec(), &divisor);
            echelon.pivots.iter().zip(weights).for_each(|(&j, weight)| vector[j] = -weight);
            vector[column] = T::from_parts(denominator.clone(), &divisor);
            vector
        };
        Ok(echelon.free.iter().enumerate().map(vector).collect())
    }
}

impl<R: Ring> Cleared<'_, R> {
    /// A right side as one row, with each entry scaled as its equation was.
    fn right_side<T: Entry<Whole = R>>(&self, right: &[T]) -> Result<Matrix<T>> {
        if right.len() != self.matrix.size() {
            return Err(Error::Shape { expected: self.matrix.size(), found: right.len() });
        }
        let scaled = |(i, value): (usize, &T)| match &self.scales {
            Some(scales) => (i, value.clone().canonical().times(&T::from_whole(scales[i].clone()))),
            None => (i, value.clone()),
        };
        Ok(Matrix::from_sorted(right.len(), [right.iter().enumerate().map(scaled)]))
    }
}

fn regular<R: Ring>(solved: Solved<R>) -> Result<Solved<R>> {
    if solved.denominator.vanishes() { Err(Error::Singular) } else { Ok(solved) }
}

/// The solution for the one row of `right` whose free unknowns are zero, if there is any.
fn any_solution<R: Ring>(
    matrix: &Matrix<R>,
    right: &Matrix<R>,
    context: &Context,
) -> Result<Option<Solved<R>>> {
    let (height, width) = matrix.shape();
    if height == width
        && let Ok(solved) = regular(cramer::solve(matrix, right, Denominator::Any, context)?)
    {
        return Ok(Some(solved));
    }
    let row =
        |i| matrix.row(i).chain([(width, &right[(0, i)])]).map(|(j, value)| (j, value.clone()));
    let echelon = echelon::echelon(&Matrix::from_sorted(width + 1, (0..height).map(row)), context)?;
    let Echelon { pivots, free, weights } = &echelon;
    Ok((free.last() == Some(&width)).then(|| {
        let mut numerators = vec![R::default(); width];
        for (&column, weight) in pivots.iter().zip(echelon.weights_of(free.len() - 1)) {
            numerators[column] = weight.clone();
        }
        Solved { numerators, denominator: weights.denominator.clone() }
    }))
}
