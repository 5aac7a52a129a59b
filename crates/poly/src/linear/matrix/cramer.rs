//! Square systems over a ring: the choice of method.

use num_bigint::BigInt;
use num_traits::One;

use super::bound::{Bound, MinorBounds};
use super::dixon::{Dixon, MAX_TERMS};
use super::images::Images;
use super::lu::{Lu, determinant_by_scaling};
use super::ring::Ring;
use super::{Matrix, bareiss, echelon, words};
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::base::tuning::{
    BAREISS_OVERESTIMATES, SCALING_DETERMINANT_MAX_ROWS, WORD_MATRIX_MAX_ROWS,
};
use crate::lift::{self, PRIME_BITS};
use crate::modp::fp;

/// The solutions of several systems, one after another, over one denominator.
#[derive(Debug, PartialEq)]
pub struct Solved<R> {
    pub numerators: Vec<R>,
    /// Zero, with no numerators, if the matrix is singular.
    pub denominator: R,
}

impl<R: Ring> Solved<R> {
    pub fn singular() -> Self {
        Self { numerators: Vec::new(), denominator: R::default() }
    }

    /// The same fractions, with every part multiplied by `factor`.
    pub fn expanded(mut self, factor: &R) -> Self {
        if !factor.is_unity() {
            let parts = self.numerators.iter_mut().chain([&mut self.denominator]);
            parts.for_each(|part| *part = part.times(factor));
        }
        self
    }

    fn from_integers(solved: Solved<BigInt>) -> Self {
        let numerators = solved.numerators.into_iter().map(R::from_integer).collect();
        Self { numerators, denominator: R::from_integer(solved.denominator) }
    }
}

/// The denominator that a caller needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Denominator {
    Determinant,
    Any,
}

/// A square matrix, and the right sides as the rows of another.
pub struct Systems<'a, R: Ring> {
    matrix: &'a Matrix<R>,
    rights: &'a Matrix<R>,
    minors: Bound,
    /// Covers the determinant and Cramer's numerators.
    pub bound: Bound,
}

/// Solves `matrix`·v = b for each row b of `rights`, by the cheapest method within the limits.
pub fn solve<R: Ring>(
    matrix: &Matrix<R>,
    rights: &Matrix<R>,
    wanted: Denominator,
    context: &Context,
) -> Result<Solved<R>> {
    let (size, integers) = (matrix.size(), R::as_integer_matrix);
    if let Some((matrix, rights)) = integers(matrix).zip(integers(rights))
        && size <= WORD_MATRIX_MAX_ROWS
        && context.admit(cost::lu(size, size, rights.size())).is_ok()
        && let Some(solved) = words::solve(matrix, rights)
    {
        (0..size)
            .try_for_each(|step| context.report("eliminating", step as u64, Some(size as u64)))?;
        return Ok(Solved::from_integers(solved));
    }
    let systems = Systems::new(matrix, rights);
    let overestimate = BAREISS_OVERESTIMATES[usize::from(systems.bound.degree > 0)];
    // A method that the limits allow comes before any that they refuse.
    let ranked = |cost: Cost, share: f64| (context.admit(cost).is_err(), cost.work / share);
    let sparse = ranked(bareiss::cost(matrix, rights), overestimate);
    let images = ranked(systems.images().cost(), 1.0);
    if let Some(cost) = systems.dixon_cost(wanted)
        && ranked(cost, 1.0) < sparse
        && ranked(cost, 1.0) < images
    {
        context.admit(cost)?;
        if let Some(solved) = systems.by_dixon(wanted, context)? {
            return Ok(solved);
        }
    }
    if images < sparse {
        systems.by_images(context)
    } else {
        bareiss::solve(matrix, rights, context)
    }
}

impl<'a, R: Ring> Systems<'a, R> {
    pub fn new(matrix: &'a Matrix<R>, rights: &'a Matrix<R>) -> Self {
        let MinorBounds { all, cofactors } = matrix.minor_bounds();
        // A numerator is the inner product of a right side with the cofactors of a column.
        let numerators = rights.row_bounds().map(|right| right + cofactors);
        Self { matrix, rights, minors: all, bound: numerators.fold(all, Bound::max) }
    }

    fn images(&self) -> Images<'a, R> {
        let (size, count) = (self.matrix.size(), self.rights.size());
        Images {
            task: "eliminating",
            operands: [self.matrix, self.rights],
            outputs: size.saturating_mul(count).saturating_add(1),
            bound: self.bound,
            image: cost::lu(size, size, count),
        }
    }

    /// Cramer's numerators and the determinant, from many primes.
    pub fn by_images(&self, context: &Context) -> Result<Solved<R>> {
        let size = self.matrix.size();
        let image = |field, [matrix, rights]: [Vec<u64>; 2]| {
            if rights.is_empty() && size <= SCALING_DETERMINANT_MAX_ROWS {
                return Some(vec![determinant_by_scaling(field, size, matrix)]);
            }
            let lu = Lu::new(field, (size, size), matrix);
            let mut outputs = Vec::with_capacity(rights.len() + 1);
            for right in rights.chunks(size.max(1)) {
                let regular = Some(&lu).filter(|lu| lu.determinant != 0)?;
                outputs.extend(fp::scaled(field, &regular.solve(right), lu.determinant));
            }
            outputs.push(lu.determinant);
            Some(outputs)
        };
        let mut numerators = self.images().run(image, context)?.unwrap_or_default();
        let denominator = numerators.pop().unwrap_or_default();
        Ok(Solved { numerators, denominator })
    }

    fn dixon_cost(&self, wanted: Denominator) -> Option<Cost> {
        let matrix = R::as_integer_matrix(self.matrix).filter(|matrix| matrix.size() > 0)?;
        let (size, count) = (matrix.size(), self.rights.size());
        let layers = ((lift::height(&matrix.values) + 1.0) / PRIME_BITS).ceil();
        let rest = (wanted == Denominator::Determinant).then(|| cost::rest_of_determinant(size));
        (size as f64 * layers + self.bound.bits / PRIME_BITS < MAX_TERMS)
            .then(|| cost::dixon(size, layers, self.bound.bits, count) + rest.unwrap_or_default())
    }

    /// `None` unless the ring is Z, or if the prime is unlucky.
    pub fn by_dixon(&self, wanted: Denominator, context: &Context) -> Result<Option<Solved<R>>> {
        let integers = R::as_integer_matrix;
        let Some((matrix, rights)) = integers(self.matrix).zip(integers(self.rights)) else {
            return Ok(None);
        };
        let field = Field::new(lift::prime(0));
        let lu = Lu::new(field, matrix.shape(), matrix.image(field, 0));
        if lu.determinant == 0 {
            return Ok(echelon::lift_echelon(matrix, &lu, 1, context)?.map(|_| Solved::singular()));
        }
        let dixon = Dixon::new(matrix, lu, self.minors.bits, context);
        let solved = dixon.solve(rights)?;
        let factor = match wanted {
            Denominator::Any => BigInt::one(),
            Denominator::Determinant => {
                integer::div(&dixon.determinant(solved.denominator.clone())?, &solved.denominator)
            }
        };
        Ok(Some(Solved::from_integers(solved.expanded(&factor))))
    }
}
