//! Polynomials with integer coefficients.

mod content;
pub(crate) mod divide;
pub(crate) mod evaluate;
pub(crate) mod gcd;
pub(crate) mod mul;
pub(crate) mod pascal;
mod power;
pub(crate) mod reshape;
pub(crate) mod residue;
pub(crate) mod series;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use std::ops::{Add, Index, Neg, Sub};

use itertools::{EitherOrBoth, Itertools};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

use crate::arith::integer;
use crate::base::convert::IntoInteger;

/// A polynomial in Z\[x\].
///
/// Coefficients are listed from the constant term up. `+`, `-` and `*` take values or references,
/// and numbers on either side; a product takes time nearly linear in the size of its result. `f[k]`
/// is the [coefficient](Self::coefficient) of x^k.
///
/// # Examples
/// ```
/// use cfinite_poly::ZPoly;
///
/// let f = ZPoly::new([-1, 0, 1]);
/// assert_eq!(f.to_string(), "x^2-1");
/// assert_eq!(f, "(x-1)(x+1)".parse()?);
/// assert_eq!((&f * &f).gcd(&f), f);
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ZPoly {
    /// Never ends in zero.
    coefficients: Vec<BigInt>,
}

static ZERO: BigInt = BigInt::ZERO;

impl ZPoly {
    /// The polynomial with these coefficients, from the constant term up.
    pub fn new(coefficients: impl IntoIterator<Item = impl IntoInteger>) -> Self {
        coefficients.into_iter().collect()
    }

    /// The zero polynomial.
    pub fn zero() -> Self {
        Self::default()
    }

    /// The constant 1.
    pub fn one() -> Self {
        Self::constant(1)
    }

    /// The polynomial x.
    pub fn x() -> Self {
        Self::from_iter([0, 1])
    }

    /// A constant polynomial.
    pub fn constant(value: impl IntoInteger) -> Self {
        Self::from(vec![value.into_integer()])
    }

    /// Whether this is the zero polynomial.
    pub fn is_zero(&self) -> bool {
        self.coefficients.is_empty()
    }

    /// The degree; zero has none.
    pub fn degree(&self) -> Option<usize> {
        self.len().checked_sub(1)
    }

    /// The coefficients from the constant term to the last nonzero one.
    pub fn coefficients(&self) -> &[BigInt] {
        &self.coefficients
    }

    /// As [`coefficients`](Self::coefficients), without a copy.
    pub fn into_coefficients(self) -> Vec<BigInt> {
        self.coefficients
    }

    /// The coefficient of x^`power`, which is zero past the degree.
    pub fn coefficient(&self, power: usize) -> &BigInt {
        self.coefficients.get(power).unwrap_or(&ZERO)
    }

    /// The coefficient of the highest power; zero for the zero polynomial.
    pub fn leading_coefficient(&self) -> &BigInt {
        self.coefficients.last().unwrap_or(&ZERO)
    }

    /// This polynomial times a constant.
    pub fn scale(&self, factor: impl IntoInteger) -> Self {
        let factor = factor.into_integer();
        if factor.is_one() { self.clone() } else { self.map(|_, c| integer::mul(c, &factor)) }
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        self.coefficients.iter().enumerate().skip(1).map(|(power, c)| c * power).collect()
    }

    /// The operator θ = x·d/dx, which multiplies the coefficient of x^k by k.
    pub fn theta(&self) -> Self {
        self.map(|power, c| c * power)
    }

    /// The coefficients in the opposite order: x^n·f(1/x), for degree n.
    pub fn reverse(&self) -> Self {
        self.coefficients.iter().rev().collect()
    }

    /// The terms below x^`length`.
    pub fn truncate(&self, length: usize) -> Self {
        self.coefficients.iter().take(length).collect()
    }

    pub(crate) fn len(&self) -> usize {
        self.coefficients.len()
    }

    pub(crate) fn is_one(&self) -> bool {
        self.len() == 1 && self.coefficients[0].is_one()
    }

    pub(crate) fn map(&self, mut f: impl FnMut(usize, &BigInt) -> BigInt) -> Self {
        self.coefficients.iter().enumerate().map(|(power, c)| f(power, c)).collect_vec().into()
    }

    /// This polynomial plus a constant, in place.
    pub(crate) fn plus(mut self, constant: &BigInt) -> Self {
        self.coefficients.resize(self.len().max(1), BigInt::ZERO);
        self.coefficients[0] += constant;
        self.coefficients.into()
    }

    /// Adds `short`·`long` modulo x^`length`, in place; `short` has few terms.
    pub(crate) fn add_product(&mut self, short: &Self, long: &Self, length: usize) {
        let mut sum = std::mem::take(&mut self.coefficients);
        sum.resize(sum.len().max(length.min(short.len() + long.len())), BigInt::ZERO);
        for (power, factor) in short.coefficients.iter().enumerate() {
            for (slot, value) in sum.iter_mut().skip(power).zip(&long.coefficients) {
                match factor.to_i8() {
                    Some(0) => {}
                    Some(1) => *slot += value,
                    Some(-1) => *slot -= value,
                    _ if slot.is_zero() => *slot = integer::mul(factor, value),
                    _ => *slot += integer::mul(factor, value),
                }
            }
        }
        *self = sum.into();
    }
}

impl From<Vec<BigInt>> for ZPoly {
    fn from(mut coefficients: Vec<BigInt>) -> Self {
        coefficients.truncate(coefficients.iter().rposition(|c| !c.is_zero()).map_or(0, |k| k + 1));
        Self { coefficients }
    }
}

impl<T: IntoInteger> FromIterator<T> for ZPoly {
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        Self::from(coefficients.into_iter().map(T::into_integer).collect_vec())
    }
}

impl Index<usize> for ZPoly {
    type Output = BigInt;

    fn index(&self, power: usize) -> &BigInt {
        self.coefficient(power)
    }
}

impl Add for &ZPoly {
    type Output = ZPoly;

    fn add(self, other: Self) -> ZPoly {
        let pairs = self.coefficients.iter().zip_longest(&other.coefficients);
        pairs
            .map(|pair| match pair {
                EitherOrBoth::Both(a, b) => a + b,
                EitherOrBoth::Left(c) | EitherOrBoth::Right(c) => c.clone(),
            })
            .collect()
    }
}

impl Sub for &ZPoly {
    type Output = ZPoly;

    fn sub(self, other: Self) -> ZPoly {
        let powers = 0..self.len().max(other.len());
        powers.map(|power| self.coefficient(power) - other.coefficient(power)).collect()
    }
}

impl Neg for &ZPoly {
    type Output = ZPoly;

    fn neg(self) -> ZPoly {
        self.map(|_, c| -c)
    }
}

crate::__forward_operators!(ZPoly: Add add, Sub sub, Mul mul);
