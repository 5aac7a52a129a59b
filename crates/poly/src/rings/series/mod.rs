//! Power series over the rationals, to a known precision.
//!
//! The algorithms in this folder take a [`QPoly`] and a count of terms. Each has a recurrence, which
//! is best for few terms or a short operand, and a fast method by Newton's iteration or many primes.

mod circular;
mod compose;
mod denominators;
pub(crate) mod divide;
mod exponential;
mod growth;
mod pade;
mod recurrence;
mod residues;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::ops::{Add, Div, Mul, Neg, Range, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::{Error, Result};
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::product_window;
use crate::rings::zpoly::reshape::Reshape;

/// A power series over Q whose first [`precision`](Self::precision) coefficients are known.
///
/// Every coefficient of a result is exact. A result has the precision of its operand, or the
/// smaller of two, unless its method says otherwise. Numbers and polynomials mix with series, and
/// count as known in full. `/` panics where [`try_div`](Self::try_div) returns an error.
///
/// # Examples
/// ```
/// use cfinite_poly::{QPoly, Series};
///
/// let x = Series::new(QPoly::x(), 6);
/// assert_eq!(x.sin()?.to_string(), "x-x^3/6+x^5/120+O(x^6)");
///
/// let bell = (x.exp()? - 1).exp()?.to_ordinary()?;
/// assert_eq!(bell.to_string(), "1+x+2*x^2+5*x^3+15*x^4+52*x^5+O(x^6)");
/// assert!(x.log().is_err());
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
///
/// # Errors
/// Each method that returns a `Result` gives [`Error::Limit`] if the result would be too large.
///
/// # Complexity
/// Unless its method says otherwise, an operation takes a few products of the size of its result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Series {
    /// Of a degree below the precision.
    polynomial: QPoly,
    precision: usize,
}

impl Series {
    /// The series `polynomial` + O(x^`precision`), for a [`QPoly`] or a [`ZPoly`].
    pub fn new(polynomial: impl Into<QPoly>, precision: usize) -> Self {
        let polynomial: QPoly = polynomial.into();
        let fits = polynomial.len() <= precision;
        Self {
            polynomial: if fits { polynomial } else { polynomial.truncate(precision) },
            precision,
        }
    }

    /// The expansion of a rational function at 0.
    ///
    /// # Errors
    /// [`Error::PoleAtZero`] if there is none.
    pub fn from_function(function: &RationalFunction, precision: usize) -> Result<Self> {
        Self::from_function_with(function, precision, &Context::new())
    }

    /// [`from_function`](Self::from_function) under a context.
    pub fn from_function_with(
        function: &RationalFunction,
        precision: usize,
        context: &Context,
    ) -> Result<Self> {
        let (numerator, denominator) = function.integer_parts();
        if denominator.valuation() > 0 {
            return Err(Error::PoleAtZero);
        }
        let [numerator, denominator] =
            [numerator, denominator].map(|f| f.truncate(precision).into());
        Ok(Self::new(divide::quotient(&numerator, &denominator, precision, context)?, precision))
    }

    /// The count of known coefficients.
    pub fn precision(&self) -> usize {
        self.precision
    }

    /// The lowest power that occurs; none if every known coefficient is zero.
    pub fn valuation(&self) -> Option<usize> {
        (!self.polynomial.is_zero()).then(|| self.polynomial.integer_parts().0.valuation())
    }

    /// The known terms.
    pub fn polynomial(&self) -> &QPoly {
        &self.polynomial
    }

    /// The coefficient of x^`power`, if it is known.
    pub fn coefficient(&self, power: usize) -> Option<BigRational> {
        (power < self.precision).then(|| self.polynomial.coefficient(power))
    }

    /// All known coefficients from the constant term up, zeros included.
    pub fn coefficients(&self) -> Vec<BigRational> {
        (0..self.precision).map(|power| self.polynomial.coefficient(power)).collect()
    }

    /// The same series to a precision of at most `length`.
    pub fn truncate(&self, length: usize) -> Self {
        Self::new(self.polynomial.truncate(length), self.precision.min(length))
    }

    /// This series times a constant.
    pub fn scale(&self, factor: impl IntoRational) -> Self {
        self.with_terms(self.polynomial.scale(factor))
    }

    /// The product, as by `*`, under a context.
    pub fn try_mul_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let precision = self.precision.min(other.precision);
        Ok(Self::new(
            product(&self.polynomial, &other.polynomial, 0..precision, context)?,
            precision,
        ))
    }

    /// The derivative, which has one known coefficient fewer.
    pub fn derivative(&self) -> Self {
        Self::new(self.polynomial.derivative(), self.precision.saturating_sub(1))
    }

    /// The integral from 0, which has one known coefficient more.
    pub fn integral(&self) -> Result<Self> {
        self.integral_with(&Context::new())
    }

    /// [`integral`](Self::integral) under a context.
    pub fn integral_with(&self, context: &Context) -> Result<Self> {
        Ok(Self::new(self.polynomial.integral_with(context)?, self.precision.saturating_add(1)))
    }

    /// The operator θ = x·d/dx, which multiplies the coefficient of x^k by k.
    pub fn theta(&self) -> Self {
        self.with_terms(self.polynomial.theta())
    }

    /// Σ a_k·x^k/k! from Σ a_k·x^k: the exponential generating function of the same terms.
    pub fn to_exponential(&self) -> Result<Self> {
        self.to_exponential_with(&Context::new())
    }

    /// [`to_exponential`](Self::to_exponential) under a context.
    pub fn to_exponential_with(&self, context: &Context) -> Result<Self> {
        let (numerator, denominator) = self.parts_for_factorials(context)?;
        let (mut scaled, mut falling) = (numerator.coefficients().to_vec(), BigInt::one());
        for (power, coefficient) in scaled.iter_mut().enumerate().rev() {
            *coefficient = integer::mul(coefficient, &falling);
            falling *= power.max(1);
        }
        Ok(self.with_terms(qpoly_over(scaled.into(), integer::mul(denominator, &falling))))
    }

    /// Σ a_k·x^k from Σ a_k·x^k/k!: the ordinary generating function of the same terms.
    pub fn to_ordinary(&self) -> Result<Self> {
        self.to_ordinary_with(&Context::new())
    }

    /// [`to_ordinary`](Self::to_ordinary) under a context.
    pub fn to_ordinary_with(&self, context: &Context) -> Result<Self> {
        let (numerator, denominator) = self.parts_for_factorials(context)?;
        let mut factorial = BigInt::one();
        let scaled = numerator.map(|power, coefficient| {
            factorial *= power.max(1);
            integer::mul(coefficient, &factorial)
        });
        Ok(self.with_terms(qpoly_over(scaled, denominator.clone())))
    }

    /// The integer parts, if the context allows each coefficient to gain a factorial.
    fn parts_for_factorials(&self, context: &Context) -> Result<(&ZPoly, &BigInt)> {
        let length = self.polynomial.len() as f64;
        context
            .afford_integers(length, self.polynomial.bits() + length * length.max(1.0).log2())?;
        Ok(self.polynomial.integer_parts())
    }

    /// Another series of this precision.
    pub(crate) fn with_terms(&self, polynomial: impl Into<QPoly>) -> Self {
        Self::new(polynomial, self.precision)
    }

    /// Refuses a series whose constant term is unknown, or is not the one at which `function` has
    /// a rational value.
    fn require_constant(&self, wanted: u8, function: &str) -> Result<()> {
        let found = match self.coefficient(0) {
            Some(c) if rational::eq(&c, &wanted.into_rational()) => return Ok(()),
            Some(c) => rational::to_text(&c),
            None => "unknown".into(),
        };
        Err(Error::Undefined(format!(
            "{function} of a series over the rationals needs a constant term of {wanted}, \
             and here it is {found}"
        )))
    }
}

/// The coefficients of the given `powers` in a·b, moved down to start at x^0.
fn product(a: &QPoly, b: &QPoly, powers: Range<usize>, context: &Context) -> Result<QPoly> {
    let end = powers.end.min((a.len() + b.len()).saturating_sub(1)).max(powers.start);
    context.afford_integers(end as f64, a.bits() + b.bits())?;
    let ((a, a_denominator), (b, b_denominator)) = (a.integer_parts(), b.integer_parts());
    let window = product_window(a.coefficients(), b.coefficients(), powers.start..end);
    Ok(qpoly_over(window.into(), integer::mul(a_denominator, b_denominator)))
}

impl<T: IntoRational> FromIterator<T> for Series {
    /// The series with these coefficients, and no more known.
    fn from_iter<I: IntoIterator<Item = T>>(coefficients: I) -> Self {
        let mut precision = 0;
        let polynomial = QPoly::new(coefficients.into_iter().inspect(|_| precision += 1));
        Self { polynomial, precision }
    }
}

impl Add for &Series {
    type Output = Series;

    fn add(self, other: Self) -> Series {
        Series::new(&self.polynomial + &other.polynomial, self.precision.min(other.precision))
    }
}

impl Sub for &Series {
    type Output = Series;

    fn sub(self, other: Self) -> Series {
        Series::new(&self.polynomial - &other.polynomial, self.precision.min(other.precision))
    }
}

impl Mul for &Series {
    type Output = Series;

    fn mul(self, other: Self) -> Series {
        self.try_mul_with(other, &Context::unlimited()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Div for &Series {
    type Output = Series;

    fn div(self, other: Self) -> Series {
        self.try_div_with(other, &Context::unlimited()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Neg for &Series {
    type Output = Series;

    fn neg(self) -> Series {
        self.with_terms(-&self.polynomial)
    }
}

crate::__forward_operators!(Series: Add add, Sub sub, Mul mul, Div div);
