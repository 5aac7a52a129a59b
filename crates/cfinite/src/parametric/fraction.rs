//! Rational functions of x and y.

use std::cmp::Reverse;

use cfinite_poly::kernel::{
    Budget, Reshape, Sampler, cofactors_with, divide_known, rational, substitute,
};
use cfinite_poly::{BigInt, BigRational, Context, Error as Algebra, RationalFunction, ZPoly};

use super::bivariate::Bivariate;
use crate::error::{Error, Result};

/// An element of Q(y)(x). Its parts are coprime in Z\[y\]\[x\], and the lowest integer in the
/// denominator is positive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    pub(super) numerator: Bivariate,
    pub(super) denominator: Bivariate,
}

impl From<&RationalFunction> for Fraction {
    /// A function of x alone.
    fn from(f: &RationalFunction) -> Self {
        let part = |f: &ZPoly| f.coefficients().iter().map(ZPoly::constant).collect();
        Self { numerator: part(f.integer_parts().0), denominator: part(f.integer_parts().1) }
    }
}

impl Fraction {
    /// A function of y alone.
    pub(super) fn constant(value: &RationalFunction) -> Self {
        let (above, below) = value.integer_parts();
        Self { numerator: above.clone().into(), denominator: below.clone().into() }
    }

    /// The quotient of two polynomials that share at most a polynomial in y.
    pub(super) fn from_coprime(numerator: Bivariate, denominator: Bivariate) -> Self {
        let own = denominator.content(ZPoly::zero());
        let common = denominator.content(numerator.content(own));
        let [numerator, denominator] =
            [numerator, denominator].map(|part| match common == ZPoly::one() {
                true => part,
                false => part.map(|c| divide_known(c, &common)),
            });
        Self { numerator, denominator }
    }

    /// The quotient in lowest terms.
    ///
    /// Where the denominator keeps its degree, the gcd at a point has at least the degree of the
    /// true one. So a common divisor of that degree is the greatest.
    pub(super) fn new(above: Bivariate, below: Bivariate, context: &Context) -> Result<Self> {
        if below.is_zero() {
            return Err(Algebra::DivisionByZero.into());
        } else if above.is_zero() {
            return Ok(Self::from(&RationalFunction::zero()));
        } else if above.length().min(below.length()) == 1 {
            return Ok(Self::from_coprime(above, below));
        }
        let solve = |point: &BigInt| -> Result<_> {
            let denominator = below.at(point);
            if denominator.length() < below.length() {
                return Ok(None);
            }
            let (gcd, ..) = cofactors_with(&above.at(point), &denominator, context)?;
            Ok(Some((Reverse(gcd.length()), over(&gcd, gcd.leading_coefficient()))))
        };
        let check = |_: &_, gcd: Vec<RationalFunction>, _| {
            let gcd = Bivariate::cleared(&gcd).0.primitive_part();
            Ok(above.div_exact(&gcd).and_then(|above| Some((above, below.div_exact(&gcd)?))))
        };
        let found = Sampler::new("cancelling", context).by_check(2..usize::MAX, solve, check)?;
        let (above, below) = found.expect("only a limit ends the search");
        Ok(Self::from_coprime(above, below))
    }

    /// The function that `solve` gives at each whole y, with no pole at x = 0. It is proved to have
    /// parts of at most this `degree` in y.
    ///
    /// # Errors
    /// Those of `solve`; a limit.
    pub fn interpolate<E: From<Algebra> + Send>(
        degree: usize,
        solve: impl Fn(&BigInt) -> Result<RationalFunction, E> + Sync,
        context: &Context,
    ) -> Result<Self, E> {
        let sample = |point: &BigInt| {
            let function = solve(point)?;
            let (above, below) = function.integer_parts();
            let values = [below, above].map(|part| over(part, below.coefficient(0))).concat();
            Ok(Some(((below.length(), above.length()), values)))
        };
        // If a/b and c/d agree at more points than the degree in y of a·d − b·c, they are equal.
        let check = |&(length, _): &(usize, usize), found: Vec<RationalFunction>, points| {
            let (both, _) = Bivariate::cleared(&found);
            let below = both.coefficients()[..length].iter().cloned().collect();
            let is_proved = degree + both.inner_degree() < points;
            Ok::<_, E>(is_proved.then(|| Self::from_coprime(both.decimated(length, 1), below)))
        };
        let sampler = Sampler::new("solving at sample values", context);
        let found = sampler.by_check(degree.saturating_add(2)..usize::MAX, sample, check)?;
        Ok(found.expect("only a limit ends the search"))
    }

    /// The function with a nonconstant `inner` in place of y.
    ///
    /// # Errors
    /// A limit.
    pub fn with_parameter(&self, inner: &RationalFunction, context: &Context) -> Result<Self> {
        let ((top, bottom), length) = (inner.integer_parts(), self.inner_degree() + 1);
        let part = |f: &Bivariate| {
            let coefficient = |c| substitute(c, top, bottom, length, context);
            f.coefficients().iter().map(coefficient).collect::<Result<_, _>>()
        };
        Ok(Self::from_coprime(part(&self.numerator)?, part(&self.denominator)?))
    }

    pub(super) fn inner_degree(&self) -> usize {
        self.numerator.inner_degree().max(self.denominator.inner_degree())
    }

    /// f(x^`step`)·x^`places`.
    ///
    /// # Errors
    /// A limit.
    pub fn spread(&self, step: usize, places: i64, context: &Context) -> Result<Self> {
        let length = self.numerator.length().max(self.denominator.length()) as f64;
        context.afford_integers(length * step as f64 + (places as f64).abs(), 0.0)?;
        let above = self.numerator.inflated(step).shifted(places.max(0) as usize);
        let below = self.denominator.inflated(step).shifted(places.min(0).unsigned_abs() as usize);
        let common = if above.is_zero() { below.valuation() } else { above.valuation() };
        let common = common.min(below.valuation());
        Ok(Self { numerator: above.decimated(common, 1), denominator: below.decimated(common, 1) })
    }

    /// The negative.
    #[must_use]
    pub fn negated(&self) -> Self {
        Self { numerator: self.numerator.map(|c| -c), denominator: self.denominator.clone() }
    }

    /// The sum.
    ///
    /// # Errors
    /// A limit.
    pub fn add(&self, other: &Self, context: &Context) -> Result<Self> {
        let (a, b, c, d) =
            (&self.numerator, &self.denominator, &other.numerator, &other.denominator);
        if b == d {
            return Self::new(a.add(c), b.clone(), context);
        }
        // With b/d = r/s in lowest terms, b·s is the least common denominator.
        let Self { numerator: r, denominator: s } = Self::new(b.clone(), d.clone(), context)?;
        Self::new(a.mul(&s, context)?.add(&c.mul(&r, context)?), b.mul(&s, context)?, context)
    }

    /// The product.
    ///
    /// # Errors
    /// A limit.
    pub fn mul(&self, other: &Self, context: &Context) -> Result<Self> {
        let left = Self::new(self.numerator.clone(), other.denominator.clone(), context)?;
        let right = Self::new(other.numerator.clone(), self.denominator.clone(), context)?;
        let above = left.numerator.mul(&right.numerator, context)?;
        if above.is_zero() {
            return Self::new(above, right.denominator, context);
        }
        Ok(Self::from_coprime(above, left.denominator.mul(&right.denominator, context)?))
    }

    pub(super) fn pow(&self, exponent: i64, context: &Context) -> Result<Self> {
        if exponent < 0 && self.numerator.is_zero() {
            return Err(Error::from(Algebra::DivisionByZero));
        }
        let times = exponent.unsigned_abs();
        let (above, below) =
            (self.numerator.pow(times, context)?, self.denominator.pow(times, context)?);
        Ok(if exponent < 0 {
            Self::from_coprime(below, above)
        } else {
            Self::from_coprime(above, below)
        })
    }
}

/// The coefficients of `f`, each divided by `divisor`.
fn over(f: &ZPoly, divisor: &BigInt) -> Vec<BigRational> {
    f.coefficients().iter().map(|c| rational::ratio(c.clone(), divisor.clone())).collect()
}
