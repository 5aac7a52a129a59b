//! Polynomials with rational coefficients.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed};

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::Result;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::evaluate::substitute;

/// A polynomial in Q\[x\], held as a [`ZPoly`] over one denominator, and as costly.
///
/// # Examples
/// ```
/// use cfinite_poly::QPoly;
///
/// let f: QPoly = "x^3 - 1".parse()?;
/// let (quotient, remainder) = f.div_rem(&"2x - 1".parse()?)?;
/// assert_eq!(quotient.to_string(), "(4*x^2+2*x+1)/8");
/// assert_eq!(remainder.to_string(), "-7/8");
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct QPoly {
    numerator: ZPoly,
    /// Positive, and coprime to the numerator's content.
    denominator: BigInt,
}

/// The polynomial `numerator / denominator`, for a nonzero denominator.
pub fn qpoly_over(numerator: ZPoly, denominator: BigInt) -> QPoly {
    let common = numerator.common_divisor(denominator.clone()) * denominator.signum();
    if common.is_one() {
        return QPoly { numerator, denominator };
    }
    QPoly {
        numerator: numerator.divided(&common),
        denominator: integer::div(&denominator, &common),
    }
}

impl QPoly {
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
        Self::from_iter([value])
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
        self * Self::constant(factor)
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
        Ok(Self { numerator, denominator: integer::pow(&self.denominator, exponent) })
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

    /// The quotient and the remainder, whose degree is below the divisor's.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`](crate::Error::DivisionByZero) if `divisor` is zero;
    /// [`Error::Limit`](crate::Error::Limit) if the quotient would be too large.
    ///
    /// # Complexity
    /// That of [`ZPoly::pseudo_div_rem`].
    pub fn div_rem(&self, divisor: &Self) -> Result<(Self, Self)> {
        self.div_rem_with(divisor, &Context::new())
    }

    /// [`div_rem`](Self::div_rem) under a context.
    pub fn div_rem_with(&self, divisor: &Self, context: &Context) -> Result<(Self, Self)> {
        let (quotient, remainder, multiplier) =
            self.numerator.pseudo_div_rem_with(&divisor.numerator, context)?;
        let denominator = integer::mul(&multiplier, &self.denominator);
        let quotient = qpoly_over(quotient.scale(&divisor.denominator), denominator.clone());
        Ok((quotient, qpoly_over(remainder, denominator)))
    }

    /// The monic greatest common divisor, or zero if both are, at the cost of [`ZPoly::gcd`].
    pub fn gcd(&self, other: &Self) -> Self {
        let gcd = self.numerator.gcd(&other.numerator);
        let leading = gcd.leading_coefficient().clone();
        if gcd.is_zero() { Self::zero() } else { qpoly_over(gcd, leading) }
    }
}

impl Default for QPoly {
    fn default() -> Self {
        Self::zero()
    }
}

impl From<ZPoly> for QPoly {
    fn from(numerator: ZPoly) -> Self {
        Self { numerator, denominator: BigInt::one() }
    }
}

impl<T: IntoRational> FromIterator<T> for QPoly {
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        let coefficients: Vec<_> = coefficients.into_iter().map(T::into_rational).collect();
        let (numerators, denominator) = rational::over_common_denominator(&coefficients);
        Self { numerator: numerators.into(), denominator }
    }
}

impl Add for &QPoly {
    type Output = QPoly;

    fn add(self, other: Self) -> QPoly {
        let common = integer::lcm(&self.denominator, &other.denominator);
        let over_common = |f: &QPoly| f.numerator.scale(integer::div(&common, &f.denominator));
        qpoly_over(over_common(self) + over_common(other), common)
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
        QPoly { numerator: -&self.numerator, denominator: self.denominator.clone() }
    }
}

crate::__forward_operators!(QPoly: Add add, Sub sub, Mul mul);
