//! Polynomials with rational coefficients.

mod divide;
mod points;
mod reshape;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Index, Mul, Neg, Sub};
use std::sync::OnceLock;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::evaluate::substitute;
use crate::rings::zpoly::reshape::Reshape;

/// A polynomial in Q\[x\], held as a [`ZPoly`] over one denominator, and as costly.
///
/// Operators take values or references, and numbers or a [`ZPoly`] on either side. `/` and `%` give
/// the two parts of [`div_rem`](Self::div_rem), and panic where that returns an error. `f[k]` is
/// the [coefficient](Self::coefficient) of x^k; its first use stores all of them as fractions.
///
/// # Examples
/// ```
/// use cfinite_poly::QPoly;
///
/// let f: QPoly = "x^3 - 1".parse()?;
/// let (quotient, remainder) = f.div_rem(&"2x - 1".parse()?)?;
/// assert_eq!(quotient.to_string(), "(4*x^2+2*x+1)/8");
/// assert_eq!(remainder.to_string(), "-7/8");
///
/// let x = QPoly::x();
/// assert_eq!(&f / (&x - 1), QPoly::new([1, 1, 1]));
/// assert_eq!((f / 2 + x)[3].to_string(), "1/2");
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
pub struct QPoly {
    numerator: ZPoly,
    /// Positive, and coprime to the numerator's content.
    denominator: BigInt,
    /// What indexing lends: the coefficients, and a zero after them. No part of the value.
    fractions: OnceLock<Box<[BigRational]>>,
}

/// The polynomial `numerator / denominator`, for a nonzero denominator.
pub fn qpoly_over(numerator: ZPoly, denominator: BigInt) -> QPoly {
    let (numerator, common) = numerator.cancelled(&denominator);
    let reduced = if common.is_one() { denominator } else { integer::div(&denominator, &common) };
    qpoly_coprime(numerator, reduced)
}

/// The same, for a positive denominator that is coprime to the numerator's content.
pub(crate) fn qpoly_coprime(numerator: ZPoly, denominator: BigInt) -> QPoly {
    QPoly { numerator, denominator, fractions: OnceLock::new() }
}

impl QPoly {
    /// The polynomial with these coefficients, from the constant term up.
    pub fn new(coefficients: impl IntoIterator<Item = impl IntoRational>) -> Self {
        coefficients.into_iter().collect()
    }

    /// The zero polynomial.
    pub fn zero() -> Self {
        ZPoly::zero().into()
    }

    /// The constant 1.
    pub fn one() -> Self {
        ZPoly::one().into()
    }

    /// The polynomial x.
    pub fn x() -> Self {
        ZPoly::x().into()
    }

    /// A constant polynomial.
    pub fn constant(value: impl IntoRational) -> Self {
        let (numerator, denominator) = value.into_rational().into_raw();
        qpoly_coprime(ZPoly::constant(numerator), denominator)
    }

    /// Whether this is the zero polynomial.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The degree; zero has none.
    pub fn degree(&self) -> Option<usize> {
        self.numerator.degree()
    }

    /// This polynomial as an integer one over the least positive denominator.
    pub fn integer_parts(&self) -> (&ZPoly, &BigInt) {
        (&self.numerator, &self.denominator)
    }

    /// The coefficient of x^`power`, which is zero past the degree.
    pub fn coefficient(&self, power: usize) -> BigRational {
        rational::ratio(self.numerator.coefficient(power).clone(), self.denominator.clone())
    }

    /// The coefficients from the constant term to the last nonzero one.
    pub fn coefficients(&self) -> Vec<BigRational> {
        (0..self.numerator.len()).map(|power| self.coefficient(power)).collect()
    }

    /// The coefficient of the highest power; zero for the zero polynomial.
    pub fn leading_coefficient(&self) -> BigRational {
        self.coefficient(self.degree().unwrap_or(0))
    }

    /// This polynomial times a constant.
    pub fn scale(&self, factor: impl IntoRational) -> Self {
        let (numerator, denominator) = factor.into_rational().into_raw();
        if numerator.is_zero() {
            return Self::zero();
        }
        // Each side is in lowest terms, so only the cross pairs can cancel.
        let (own, common) = self.numerator.clone().cancelled(&denominator);
        let (factor, rest) = rational::ratio(numerator, self.denominator.clone()).into_raw();
        let scaled = if factor.is_one() { own } else { own.scale(factor) };
        qpoly_coprime(scaled, integer::mul(&rest, &integer::div(&denominator, &common)))
    }

    /// The multiple whose leading coefficient is 1; zero stays zero.
    pub fn monic(&self) -> Self {
        self.numerator.monic()
    }

    /// The derivative.
    pub fn derivative(&self) -> Self {
        qpoly_over(self.numerator.derivative(), self.denominator.clone())
    }

    /// The operator θ = x·d/dx, which multiplies the coefficient of x^k by k.
    pub fn theta(&self) -> Self {
        qpoly_over(self.numerator.theta(), self.denominator.clone())
    }

    /// This polynomial to a power, with the errors and cost of [`ZPoly::pow`].
    pub fn pow(&self, exponent: u64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: u64, context: &Context) -> Result<Self> {
        context.afford_integers(1.0, integer::log2(&self.denominator) * exponent as f64)?;
        let numerator = self.numerator.pow_with(exponent, context)?;
        Ok(qpoly_coprime(numerator, integer::pow(&self.denominator, exponent)))
    }

    /// The value at a point, with the errors and cost of [`ZPoly::evaluate`].
    pub fn evaluate(&self, point: impl IntoRational) -> Result<BigRational> {
        self.evaluate_with(point, &Context::new())
    }

    /// [`evaluate`](Self::evaluate) under a context.
    pub fn evaluate_with(
        &self,
        point: impl IntoRational,
        context: &Context,
    ) -> Result<BigRational> {
        let value = self.numerator.evaluate_with(point, context)?;
        Ok(rational::quotient(&value, &self.denominator.clone().into()))
    }

    /// The composition `self(inner(x))`, with the errors and cost of [`ZPoly::compose`].
    pub fn compose(&self, inner: &Self) -> Result<Self> {
        self.compose_with(inner, &Context::new())
    }

    /// [`compose`](Self::compose) under a context.
    pub fn compose_with(&self, inner: &Self, context: &Context) -> Result<Self> {
        let (bottom, length) = (ZPoly::constant(&inner.denominator), self.numerator.len());
        let scaled = substitute(&self.numerator, &inner.numerator, &bottom, length, context)?;
        let scale = integer::pow(&inner.denominator, self.degree().unwrap_or(0) as u64);
        Ok(qpoly_over(scaled, integer::mul(&scale, &self.denominator)))
    }

    /// The monic greatest common divisor, or zero if both are, at the cost of [`ZPoly::gcd`].
    pub fn gcd(&self, other: &Self) -> Self {
        self.numerator.gcd(&other.numerator).monic()
    }

    /// The monic least common multiple, or zero if either is, at the cost of [`ZPoly::gcd`].
    pub fn lcm(&self, other: &Self) -> Self {
        self.numerator.lcm(&other.numerator).monic()
    }

    /// As [`integer_parts`](Self::integer_parts), without a copy.
    pub(crate) fn into_integer_parts(self) -> (ZPoly, BigInt) {
        (self.numerator, self.denominator)
    }

    /// This polynomial plus an integer, in place.
    pub(crate) fn plus(self, constant: &BigInt) -> Self {
        qpoly_coprime(self.numerator.plus(&(constant * &self.denominator)), self.denominator)
    }

    pub(crate) fn len(&self) -> usize {
        self.numerator.len()
    }

    /// The bits of the longest integer that is stored.
    pub(crate) fn bits(&self) -> f64 {
        self.numerator.height().max(self.denominator.bits()) as f64
    }
}

impl ZPoly {
    /// The rational multiple whose leading coefficient is 1; zero stays zero.
    pub fn monic(&self) -> QPoly {
        let primitive = self.primitive_part();
        let leading = primitive.leading_coefficient().clone();
        if self.is_zero() { QPoly::zero() } else { qpoly_coprime(primitive, leading) }
    }
}

impl Clone for QPoly {
    fn clone(&self) -> Self {
        qpoly_coprime(self.numerator.clone(), self.denominator.clone())
    }
}

impl PartialEq for QPoly {
    fn eq(&self, other: &Self) -> bool {
        self.integer_parts() == other.integer_parts()
    }
}

impl Eq for QPoly {}

impl Hash for QPoly {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.integer_parts().hash(state);
    }
}

impl fmt::Debug for QPoly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("QPoly");
        fields.field("numerator", &self.numerator).field("denominator", &self.denominator).finish()
    }
}

impl Index<usize> for QPoly {
    type Output = BigRational;

    fn index(&self, power: usize) -> &BigRational {
        let list = || (0..=self.len()).map(|power| self.coefficient(power)).collect();
        &self.fractions.get_or_init(list)[power.min(self.len())]
    }
}

impl Default for QPoly {
    fn default() -> Self {
        Self::zero()
    }
}

impl From<ZPoly> for QPoly {
    fn from(numerator: ZPoly) -> Self {
        qpoly_coprime(numerator, BigInt::one())
    }
}

impl From<&ZPoly> for QPoly {
    fn from(numerator: &ZPoly) -> Self {
        numerator.clone().into()
    }
}

impl From<&Self> for QPoly {
    fn from(f: &Self) -> Self {
        f.clone()
    }
}

impl<T: IntoRational> FromIterator<T> for QPoly {
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        let coefficients: Vec<_> = coefficients.into_iter().map(T::into_rational).collect();
        let (numerators, denominator) = rational::over_common_denominator(&coefficients);
        qpoly_coprime(numerators.into(), denominator)
    }
}

impl Add for &QPoly {
    type Output = QPoly;

    fn add(self, other: Self) -> QPoly {
        if self.denominator == other.denominator {
            return qpoly_over(&self.numerator + &other.numerator, self.denominator.clone());
        }
        // Henrici's rule: only the denominators' common factor can cancel.
        let shared = integer::gcd(&self.denominator, &other.denominator);
        let [left, right] = [self, other].map(|f| integer::div(&f.denominator, &shared));
        let sum = self.numerator.scale(&right) + other.numerator.scale(&left);
        let (sum, common) = sum.cancelled(&shared);
        qpoly_coprime(sum, integer::mul(&left, &integer::div(&other.denominator, &common)))
    }
}

impl Sub for &QPoly {
    type Output = QPoly;

    fn sub(self, other: Self) -> QPoly {
        self + -other
    }
}

impl Mul for &QPoly {
    type Output = QPoly;

    fn mul(self, other: Self) -> QPoly {
        let denominator = integer::mul(&self.denominator, &other.denominator);
        qpoly_over(&self.numerator * &other.numerator, denominator)
    }
}

impl Neg for &QPoly {
    type Output = QPoly;

    fn neg(self) -> QPoly {
        qpoly_coprime(-&self.numerator, self.denominator.clone())
    }
}

crate::__forward_operators!(QPoly: Add add, Sub sub, Mul mul, Div div, Rem rem);
