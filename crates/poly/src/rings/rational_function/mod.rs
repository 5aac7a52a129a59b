//! Quotients of polynomials.

pub(crate) mod scaled;
mod series;
#[cfg(test)]
mod tests;

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::arith::rational;
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::evaluate::substitute;
use crate::rings::zpoly::gcd::{cofactors, cofactors_with, without_common_roots};
use crate::rings::zpoly::reshape::Reshape;

/// An element of Q(x), always in lowest terms.
///
/// `+`, `-`, `*` and `/` each cost a few products and gcds. `/` panics on a zero divisor;
/// [`recip`](Self::recip) returns an error instead.
///
/// # Examples
/// ```
/// use cfinite_poly::RationalFunction;
///
/// let geometric: RationalFunction = "x/(2-x)".parse()?;
/// assert_eq!(geometric.theta().to_string(), "2*x/(4-4*x+x^2)");
/// assert_eq!(geometric.theta_pow(2)?.evaluate(1)?.to_string(), "6");
/// assert_eq!(geometric.series(4)?[3].to_string(), "1/8");
/// # Ok::<(), cfinite_poly::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RationalFunction {
    numerator: ZPoly,
    /// Coprime to the numerator in Z[x]; its lowest nonzero coefficient is positive.
    denominator: ZPoly,
}

/// The quotient of two polynomials known to share at most a constant. The second is not zero.
pub fn from_coprime(numerator: ZPoly, denominator: ZPoly) -> RationalFunction {
    let sign = denominator.coefficient(denominator.valuation()).signum();
    let common = numerator.common_divisor(denominator.content()) * sign;
    if common.is_one() {
        return RationalFunction { numerator, denominator };
    }
    RationalFunction {
        numerator: numerator.into_divided(&common),
        denominator: denominator.into_divided(&common),
    }
}

/// The quotient of two integer polynomials, reduced under a context.
pub fn reduce(
    numerator: &ZPoly,
    denominator: &ZPoly,
    context: &Context,
) -> Result<RationalFunction> {
    if denominator.is_zero() {
        return Err(Error::DivisionByZero);
    }
    let (_, numerator, denominator) = cofactors_with(numerator, denominator, context)?;
    Ok(from_coprime(numerator, denominator))
}

impl RationalFunction {
    /// The quotient of two [`ZPoly`]s or [`QPoly`]s, at the cost of a gcd.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if the denominator is zero.
    pub fn new(numerator: impl Into<QPoly>, denominator: impl Into<QPoly>) -> Result<Self> {
        Ok(Self::from(numerator.into()) * Self::from(denominator.into()).recip()?)
    }

    /// The zero function.
    pub fn zero() -> Self {
        ZPoly::zero().into()
    }

    /// The constant 1.
    pub fn one() -> Self {
        ZPoly::one().into()
    }

    /// The function x.
    pub fn x() -> Self {
        ZPoly::x().into()
    }

    /// A constant function.
    pub fn constant(value: impl IntoRational) -> Self {
        QPoly::constant(value).into()
    }

    /// Whether this is the zero function.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The numerator that goes with [`denominator`](Self::denominator).
    pub fn numerator(&self) -> QPoly {
        self.normalised(&self.numerator)
    }

    /// The denominator, scaled so that its lowest nonzero coefficient is 1.
    pub fn denominator(&self) -> QPoly {
        self.normalised(&self.denominator)
    }

    fn normalised(&self, part: &ZPoly) -> QPoly {
        qpoly_over(part.clone(), self.denominator.coefficient(self.denominator.valuation()).clone())
    }

    /// Numerator and denominator as coprime elements of Z\[x\]. The denominator's lowest nonzero
    /// coefficient is positive.
    pub fn integer_parts(&self) -> (&ZPoly, &ZPoly) {
        (&self.numerator, &self.denominator)
    }

    /// This function times a constant.
    pub fn scale(&self, factor: impl IntoRational) -> Self {
        self * Self::constant(factor)
    }

    /// The reciprocal.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if this is zero.
    pub fn recip(&self) -> Result<Self> {
        if self.is_zero() {
            return Err(Error::DivisionByZero);
        }
        Ok(from_coprime(self.denominator.clone(), self.numerator.clone()))
    }

    /// The derivative, at the cost of a gcd.
    pub fn derivative(&self) -> Self {
        // With Q = g·s and Q' = g·t, the derivative (P's − Pt)/(Qs) is in lowest terms.
        let (_, simple, slope) = cofactors(&self.denominator, &self.denominator.derivative());
        let numerator = self.numerator.derivative() * &simple - &self.numerator * slope;
        from_coprime(numerator, &self.denominator * simple)
    }

    /// The operator θ = x·d/dx, which multiplies the series' coefficient of x^k by k.
    pub fn theta(&self) -> Self {
        self.derivative() * Self::x()
    }

    /// θ applied `times` times.
    ///
    /// # Errors
    /// [`Error::Limit`] if the result would be too large.
    ///
    /// # Complexity
    /// `times` gcds, of degree up to `times` + 1 times the denominator's.
    pub fn theta_pow(&self, times: usize) -> Result<Self> {
        self.theta_pow_with(times, &Context::new())
    }

    /// [`theta_pow`](Self::theta_pow) under a context.
    pub fn theta_pow_with(&self, times: usize, context: &Context) -> Result<Self> {
        let rounds = times as f64 + 1.0;
        let length = self.numerator.len() as f64 + rounds * (self.denominator.len() - 1) as f64;
        let bits = rounds * (self.denominator.height() as f64 + (length + 1.0).log2());
        context.afford_integers(length, bits)?;
        context.admit(cost::derivatives(rounds, length, bits))?;
        (0..times).try_fold(self.clone(), |f, done| {
            context.report("differentiating", done as u64, Some(times as u64))?;
            Ok(f.theta())
        })
    }

    /// This function to a power; 0^0 is 1.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] for a negative power of zero; otherwise as [`ZPoly::pow`].
    pub fn pow(&self, exponent: i64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: i64, context: &Context) -> Result<Self> {
        let base = if exponent < 0 { &self.recip()? } else { self };
        Ok(Self {
            numerator: base.numerator.pow_with(exponent.unsigned_abs(), context)?,
            denominator: base.denominator.pow_with(exponent.unsigned_abs(), context)?,
        })
    }

    /// The value at a point.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] at a pole; otherwise as [`ZPoly::evaluate`].
    pub fn evaluate(&self, point: impl IntoRational) -> Result<BigRational> {
        self.evaluate_with(point, &Context::new())
    }

    /// [`evaluate`](Self::evaluate) under a context.
    pub fn evaluate_with(
        &self,
        point: impl IntoRational,
        context: &Context,
    ) -> Result<BigRational> {
        let point = point.try_into_rational()?;
        let denominator = self.denominator.evaluate_with(&point, context)?;
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        Ok(rational::quotient(&self.numerator.evaluate_with(point, context)?, &denominator))
    }

    /// The composition `self(inner(x))`.
    ///
    /// # Errors
    /// [`Error::DivisionByZero`] if `inner` is a constant at which `self` has a pole; otherwise as
    /// [`ZPoly::compose`].
    pub fn compose(&self, inner: &Self) -> Result<Self> {
        self.compose_with(inner, &Context::new())
    }

    /// [`compose`](Self::compose) under a context.
    pub fn compose_with(&self, inner: &Self, context: &Context) -> Result<Self> {
        let length = self.numerator.len().max(self.denominator.len());
        let part = |f| substitute(f, &inner.numerator, &inner.denominator, length, context);
        let (numerator, denominator) = (part(&self.numerator)?, part(&self.denominator)?);
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        // Coprime forms in coprime arguments have no common root.
        Ok(from_coprime(numerator, denominator))
    }

    /// As [`integer_parts`](Self::integer_parts), without a copy.
    pub(crate) fn into_integer_parts(self) -> (ZPoly, ZPoly) {
        (self.numerator, self.denominator)
    }

    /// The product, which copies no part that it leaves as it is. At a degree of millions, a copy
    /// takes longer than a refusal should.
    pub(crate) fn times(self, other: Self) -> Self {
        let is_coprime_monomial = |a: &ZPoly, b: &ZPoly| {
            a.len() == a.valuation() + 1 && (!b[0].is_zero() || a.len() == 1 && !b.is_zero())
        };
        let cancel = |a: ZPoly, b: ZPoly| {
            if is_coprime_monomial(&a, &b) || is_coprime_monomial(&b, &a) {
                return (a, b);
            }
            without_common_roots(a, b, &Context::unlimited()).expect("no limit is set")
        };
        let product = |a: ZPoly, b: ZPoly| match (a.is_one(), b.is_one()) {
            (true, _) => b,
            (_, true) => a,
            _ => a * b,
        };
        let (a, d) = cancel(self.numerator, other.denominator);
        let (c, b) = cancel(other.numerator, self.denominator);
        from_coprime(product(a, c), product(b, d))
    }
}

/// Refuses a sum or product of `a` and `b` that the context does not allow.
pub fn afford_combining(
    a: &RationalFunction,
    b: &RationalFunction,
    context: &Context,
) -> Result<()> {
    let length = |f: &RationalFunction| f.numerator.len().max(f.denominator.len()) as f64;
    let bits = |f: &RationalFunction| f.numerator.height().max(f.denominator.height()) as f64;
    context.afford_integers(length(a) + length(b) - 1.0, bits(a) + bits(b))
}

impl Default for RationalFunction {
    fn default() -> Self {
        Self::zero()
    }
}

impl From<ZPoly> for RationalFunction {
    fn from(numerator: ZPoly) -> Self {
        Self { numerator, denominator: ZPoly::one() }
    }
}

impl From<QPoly> for RationalFunction {
    fn from(f: QPoly) -> Self {
        let (numerator, denominator) = f.into_integer_parts();
        Self { numerator, denominator: ZPoly::constant(denominator) }
    }
}

impl Add for &RationalFunction {
    type Output = RationalFunction;

    /// Henrici's rule: only the denominators' common factor can cancel.
    fn add(self, other: Self) -> RationalFunction {
        let (shared, left, right) = cofactors(&self.denominator, &other.denominator);
        let sum = &self.numerator * &right + &other.numerator * &left;
        if shared.is_one() {
            return RationalFunction { numerator: sum, denominator: left * right };
        }
        let (_, numerator, shared) = cofactors(&sum, &shared);
        from_coprime(numerator, shared * left * right)
    }
}

impl Sub for &RationalFunction {
    type Output = RationalFunction;

    fn sub(self, other: Self) -> RationalFunction {
        self + -other
    }
}

impl Mul for &RationalFunction {
    type Output = RationalFunction;

    fn mul(self, other: Self) -> RationalFunction {
        let (_, a, d) = cofactors(&self.numerator, &other.denominator);
        let (_, c, b) = cofactors(&other.numerator, &self.denominator);
        from_coprime(a * c, b * d)
    }
}

impl Div for &RationalFunction {
    type Output = RationalFunction;

    fn div(self, other: Self) -> RationalFunction {
        Mul::mul(self, other.recip().expect("division by the zero function"))
    }
}

impl Neg for &RationalFunction {
    type Output = RationalFunction;

    fn neg(self) -> RationalFunction {
        RationalFunction { numerator: -&self.numerator, denominator: self.denominator.clone() }
    }
}

crate::__forward_operators!(RationalFunction: Add add, Sub sub, Mul mul, Div div);
