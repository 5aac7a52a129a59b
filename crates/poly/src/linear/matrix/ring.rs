//! Z and Z\[x\], as the algorithms see them: an integer is a polynomial of degree 0.

use std::borrow::Cow;
use std::hash::Hash;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::{Entry, Matrix};
use crate::arith::integer;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::divide::divide_known;

/// `BigInt` or `ZPoly`.
pub trait Ring: Entry<Whole = Self> + Eq + Hash {
    /// The coefficients, constant term first; zero has none.
    fn integers(&self) -> &[BigInt];
    /// The coefficients of all the `values`, one after another.
    fn all_integers(values: &[Self]) -> Cow<'_, [BigInt]>;
    /// From its coefficients, of which an integer has exactly one.
    fn from_integers(coefficients: impl Iterator<Item = BigInt>) -> Self;
    /// The matrix itself, if this is Z.
    fn as_integer_matrix(matrix: &Matrix<Self>) -> Option<&Matrix<BigInt>>;
    /// The exact quotient.
    fn over(&self, divisor: &Self) -> Self;
    /// The gcd whose leading coefficient is positive.
    fn gcd_with(&self, other: &Self) -> Self;

    fn from_integer(value: BigInt) -> Self {
        Self::from_integers(std::iter::once(value))
    }

    /// Whether this is 1.
    fn is_unity(&self) -> bool {
        matches!(self.integers(), [only] if only.is_one())
    }

    /// The degree, and the bits of the longest coefficient.
    fn extent(&self) -> (usize, u64) {
        let coefficients = self.integers();
        let bits = coefficients.iter().map(BigInt::bits).max();
        (coefficients.len().saturating_sub(1), bits.unwrap_or(0))
    }

    /// A least common multiple of two nonzero values.
    fn common_multiple(&self, other: &Self) -> Self {
        self.times(&other.over(&self.gcd_with(other)))
    }
}

impl Ring for BigInt {
    #[inline]
    fn integers(&self) -> &[BigInt] {
        if self.is_zero() { &[] } else { std::slice::from_ref(self) }
    }

    fn all_integers(values: &[Self]) -> Cow<'_, [BigInt]> {
        values.into()
    }

    #[inline]
    fn extent(&self) -> (usize, u64) {
        (0, self.bits())
    }

    fn from_integers(mut coefficients: impl Iterator<Item = BigInt>) -> Self {
        coefficients.next().unwrap_or_default()
    }

    fn as_integer_matrix(matrix: &Matrix<Self>) -> Option<&Matrix<BigInt>> {
        Some(matrix)
    }

    fn over(&self, divisor: &Self) -> Self {
        integer::div(self, divisor)
    }

    fn gcd_with(&self, other: &Self) -> Self {
        integer::gcd(self, other)
    }
}

impl Ring for ZPoly {
    #[inline]
    fn integers(&self) -> &[BigInt] {
        self.coefficients()
    }

    fn all_integers(values: &[Self]) -> Cow<'_, [BigInt]> {
        values.iter().flat_map(Self::coefficients).cloned().collect()
    }

    fn from_integers(coefficients: impl Iterator<Item = BigInt>) -> Self {
        Vec::from_iter(coefficients).into()
    }

    fn as_integer_matrix(_: &Matrix<Self>) -> Option<&Matrix<BigInt>> {
        None
    }

    fn over(&self, divisor: &Self) -> Self {
        divide_known(self, divisor)
    }

    fn gcd_with(&self, other: &Self) -> Self {
        self.gcd(other)
    }
}
