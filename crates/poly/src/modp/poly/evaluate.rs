//! Values at points, and interpolation.

use itertools::Itertools;

use super::ModPoly;
use crate::base::convert::IntoInteger;
use crate::base::error::{Error, Result};
use crate::modp::fp;

impl ModPoly {
    /// The value at an integer.
    pub fn evaluate(&self, point: impl IntoInteger) -> u64 {
        fp::evaluate(self.field, &self.coefficients, self.residue(point))
    }

    /// The value at each of the points.
    ///
    /// # Complexity
    /// O(log n) products of degree n, for n points and degree n.
    pub fn evaluate_many(&self, points: impl IntoIterator<Item = impl IntoInteger>) -> Vec<u64> {
        let points = points.into_iter().map(|point| self.residue(point)).collect_vec();
        fp::evaluate_many(self.field, &self.coefficients, &points)
    }

    /// The polynomial of least degree through the points (x, y).
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::ModPoly;
    /// let f = ModPoly::interpolate([(0, 1), (1, 2), (2, 4)], 7)?;
    /// assert_eq!(f.to_string(), "4*x^2+4*x+1 (mod 7)");
    /// assert_eq!(f.evaluate_many(0..4), [1, 2, 4, 0]);
    /// assert!(ModPoly::interpolate([(1, 2), (8, 3)], 7).is_err());
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`new`](Self::new); [`Error::InvalidArgument`] if two points have the same x modulo
    /// the modulus; [`Error::NotAUnit`] if the difference of two has no inverse.
    ///
    /// # Complexity
    /// O(log n) products of degree n, for n points.
    pub fn interpolate(
        points: impl IntoIterator<Item = (impl IntoInteger, impl IntoInteger)>,
        modulus: impl IntoInteger,
    ) -> Result<Self> {
        let zero = Self::zero(modulus)?;
        let (points, values): (Vec<_>, Vec<_>) =
            points.into_iter().map(|(x, y)| (zero.residue(x), zero.residue(y))).unzip();
        match fp::interpolate(zero.field, &points, &values) {
            Ok(coefficients) => Ok(zero.sibling(coefficients)),
            Err(error) => Err(points.iter().duplicates().next().map_or(error, |x| {
                let modulus = zero.modulus();
                Error::InvalidArgument(format!("two of the points have x = {x} modulo {modulus}"))
            })),
        }
    }
}
