//! The exponential, the logarithm and powers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::divide::{extend_recip, quotient};
use super::growth::{Growth, joined, stages};
use super::recurrence::{self, Lags, factorial_start, integral_start, unroll};
use super::{Series, product, words};
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::error::{Error, Result};
use crate::base::tuning::{
    SERIES_EXP_NEWTON_MIN_LEN, SERIES_NEWTON_MIN_LEN, SERIES_RECURRENCE_MAX_TERMS,
    SERIES_SQUARING_MAX_EXPONENT,
};
use crate::lift;
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::series::Quotient;

impl Series {
    /// The exponential.
    ///
    /// # Errors
    /// [`Error::Undefined`] unless the constant term is 0.
    pub fn exp(&self) -> Result<Self> {
        self.exp_with(&Context::new())
    }

    /// [`exp`](Self::exp) under a context.
    pub fn exp_with(&self, context: &Context) -> Result<Self> {
        self.require_constant(0, "the exponential")?;
        Ok(self.with_terms(exp(&self.polynomial, self.precision, context)?))
    }

    /// The natural logarithm.
    ///
    /// # Errors
    /// [`Error::Undefined`] unless the constant term is 1.
    pub fn log(&self) -> Result<Self> {
        self.log_with(&Context::new())
    }

    /// [`log`](Self::log) under a context.
    pub fn log_with(&self, context: &Context) -> Result<Self> {
        self.require_constant(1, "the logarithm")?;
        Ok(self.with_terms(log(&self.polynomial, self.precision, context)?))
    }

    /// The square root whose first coefficient is positive, as by [`pow`](Self::pow).
    pub fn sqrt(&self) -> Result<Self> {
        self.pow((1, 2))
    }

    /// [`sqrt`](Self::sqrt) under a context.
    pub fn sqrt_with(&self, context: &Context) -> Result<Self> {
        self.pow_with((1, 2), context)
    }

    /// This series to an integer or rational power; any series to the power 0 is 1.
    ///
    /// The first term c·x^v becomes c^e·x^(v·e), with the real root of c, positive if there are
    /// two. For e < 1, v·(1 − e) coefficients fewer are known.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{QPoly, Series};
    /// let f = Series::new(QPoly::new([1, -4]), 5);
    /// assert_eq!(f.pow((-1, 2))?.to_string(), "1+2*x+6*x^2+20*x^3+70*x^4+O(x^5)");
    /// assert!((f + 1).sqrt().is_err());
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Undefined`] if c^e is not rational, v·e is not whole, or a root is asked of a series
    /// with no known first term. For a negative power, the errors of [`recip`](Self::recip).
    pub fn pow(&self, exponent: impl IntoRational) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: impl IntoRational, context: &Context) -> Result<Self> {
        let exponent = exponent.try_into_rational()?;
        let (times, index) = (exponent.numer(), exponent.denom());
        let no_power = |cause: String| {
            let exponent = rational::to_text(&exponent);
            Error::Undefined(format!(
                "this series has no power {exponent} over the rationals: {cause}"
            ))
        };
        let zeros = match self.valuation() {
            _ if times.is_zero() => return Ok(self.with_terms(QPoly::one())),
            None if times.is_negative() => return Err(Error::DivisionByZero),
            None if index.is_one() => return Ok(self.clone()),
            None => return Err(no_power("every known coefficient is 0".into())),
            Some(1..) if times.is_negative() => return Err(Error::PoleAtZero),
            Some(zeros) => zeros,
        };
        let places = integer::div_exact(&(times * zeros), index)
            .ok_or_else(|| no_power(format!("it begins with x^{zeros}, which has none")))?;
        let first = self.polynomial.coefficient(zeros);
        let root = exact_root(&first, index).ok_or_else(|| {
            no_power(format!("its first coefficient, {}, has none", rational::to_text(&first)))
        })?;
        let Some(places) = places.to_usize().filter(|&places| places < self.precision) else {
            return Ok(self.with_terms(QPoly::zero()));
        };
        let count = self.precision - zeros.max(places);
        let factor = whole_power(&root, times, context)?;
        let unit = self.polynomial.window(zeros..zeros + count) / first;
        let power = pow(&unit, &exponent, count, context)?;
        let length = (places + power.len()) as f64;
        context.afford_integers(length, 0.0)?;
        context.afford_integers(power.len() as f64, power.bits() + rational::size(&factor))?;
        Ok(Self::new((power * factor).shifted(places), places + count))
    }
}

/// The real root of a nonzero `value`, if it is rational.
fn exact_root(value: &BigRational, index: &BigInt) -> Option<BigRational> {
    if value.is_negative() && index.is_even() {
        return None;
    }
    let root = |part: &BigInt| {
        if part.magnitude().is_one() {
            return Some(part.clone());
        }
        let index = index.to_u32().filter(|&index| u64::from(index) < part.bits())?;
        Some(part.nth_root(index)).filter(|root| integer::pow(root, index.into()) == *part)
    };
    Some(BigRational::new_raw(root(value.numer())?, root(value.denom())?))
}

/// A nonzero `base` to a power of any size, if the context allows.
fn whole_power(base: &BigRational, exponent: &BigInt, context: &Context) -> Result<BigRational> {
    if base.numer().magnitude().is_one() && base.denom().is_one() {
        return Ok(rational::pow(base, exponent.is_odd().into()));
    }
    let exponent = exponent.to_i64().unwrap_or(i64::MAX);
    context.afford_integers(1.0, rational::size(base) * exponent.unsigned_abs() as f64)?;
    Ok(rational::pow(base, exponent))
}

/// `count` terms of log f = ∫ f'/f, for f(0) = 1.
fn log(f: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    if let Some(terms) = words::log(f, count, context) {
        return terms;
    }
    // Each term costs a row for each coefficient, where the quotient would cost one long product.
    if f.len() > 1 && f.len() <= SERIES_RECURRENCE_MAX_TERMS && f.integer_parts().0[1].bits() > 0 {
        return log_recurrence(f, count, context);
    }
    quotient(&f.derivative(), f, count - 1, context)?.integral_with(context)
}

/// By f·y' = f', that is k·f_0·y_k = k·f_k − Σ (k − j)·f_j·y_(k−j).
pub fn log_recurrence(f: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let f = f.integer_parts().0;
    let lags = Lags::of(f);
    unroll(count, f.len() - 1, integral_start(count, context)?, context, |k, earlier, sum| {
        let known =
            lags.with_terms(k, earlier.numerators).map(|(j, c, term)| (-((k - j) as i64), c, term));
        sum.add_weighted(
            known.chain((k < f.len()).then(|| (k as i64, &f[k], earlier.denominator))),
        );
        &f[0] * k.max(1)
    })
}

/// `count` terms of exp f, for f(0) = 0.
pub fn exp(f: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    if f.is_zero() {
        Ok(QPoly::one())
    } else if let Some(terms) = words::exp(f, count, context) {
        terms
    } else if recurrence::suits(f, count) || count <= SERIES_EXP_NEWTON_MIN_LEN && f.bits() < 56.0 {
        exp_recurrence(f, count, context)
    } else if f.bits() < 56.0 && f.integer_parts().1.is_one() && !f.integer_parts().0[1].is_zero() {
        exp_relaxed(f.integer_parts().0, count, context)
    } else {
        exp_newton(f, count, context)
    }
}

/// By y' = f'·y, that is k·y_k = Σ j·f_j·y_(k−j).
pub fn exp_recurrence(f: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let slope = f.theta();
    let (slope, denominator) = slope.integer_parts();
    let lags = Lags::of(slope);
    let (reach, start) = (slope.len().saturating_sub(1), factorial_start(f, count, context)?);
    unroll(count, reach, start, context, |k, earlier, sum| {
        if k == 0 {
            sum.add(earlier.denominator, 0);
            return BigInt::one();
        }
        sum.add_products(lags.with_terms(k, earlier.numerators).map(|(_, c, term)| (c, term)));
        denominator * k
    })
}

/// The same recurrence by relaxed products, which have one short operand. Over (`count` − 1)! every
/// term is an integer; f has a term in x.
pub fn exp_relaxed(f: &ZPoly, count: usize, context: &Context) -> Result<QPoly> {
    let mut growth = Growth::new(count, context)?;
    let (start, weights) =
        (ZPoly::constant(factorial_start(&f.into(), count, context)?), -f.theta());
    let mut series = Quotient::integral(&start, &weights);
    let (first, later) = stages(count, SERIES_NEWTON_MIN_LEN);
    for known in [first].into_iter().chain(later) {
        series.extend(known).expect("the factorial clears every denominator");
        growth.observe(known, lift::height(&series.terms))?;
    }
    Ok(qpoly_over(series.terms.into(), start[0].clone()))
}

/// By the step y + y·∫ (f'·y − y')/y, carrying 1/y along (Brent, 1976).
pub fn exp_newton(f: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let mut growth = Growth::new(count, context)?;
    let (mut known, later) = stages(count, SERIES_NEWTON_MIN_LEN);
    let mut y = exp_recurrence(&f.truncate(known), known, context)?;
    let mut recip = exp_recurrence(&-f.truncate(known), known, context)?;
    let slope = f.derivative();
    for next in later {
        growth.observe(known, y.bits())?;
        // y' ends before these powers, and cancels all of f'·y that comes before them.
        let defect = product(&slope.truncate(next - 1), &y, known - 1..next - 1, context)?;
        let ratio = product(&defect, &recip, 0..next - known, context)?;
        let logarithm = ratio.divided_by_powers(known, context)?;
        y = joined(&y, known, &product(&y, &logarithm, 0..next - known, context)?);
        if next < count {
            recip = extend_recip(&y, &recip, known, next, context)?;
        }
        known = next;
    }
    Ok(y)
}

/// `count` terms of f^`exponent`, for f(0) = 1.
pub fn pow(f: &QPoly, exponent: &BigRational, count: usize, context: &Context) -> Result<QPoly> {
    let whole = exponent.numer().to_i64().filter(|_| exponent.is_integer());
    match whole.map(i64::unsigned_abs) {
        _ if f.len() == 1 => Ok(QPoly::one()),
        Some(times @ 1..=SERIES_SQUARING_MAX_EXPONENT) => {
            let power = pow_squaring(f, times, count, context)?;
            if exponent.is_positive() {
                Ok(power)
            } else {
                quotient(&QPoly::one(), &power, count, context)
            }
        }
        _ if recurrence::suits(f, count) => pow_recurrence(f, exponent, count, context),
        _ => exp(&(log(f, count, context)? * exponent), count, context),
    }
}

fn pow_squaring(f: &QPoly, exponent: u64, count: usize, context: &Context) -> Result<QPoly> {
    (0..exponent.ilog2()).rev().try_fold(f.clone(), |power, bit| {
        let square = product(&power, &power, 0..count, context)?;
        if exponent >> bit & 1 == 1 { product(&square, f, 0..count, context) } else { Ok(square) }
    })
}

/// By f·y' = e·f'·y, that is k·f_0·y_k = Σ (e·j − k + j)·f_j·y_(k−j) (J. C. P. Miller).
pub fn pow_recurrence(
    f: &QPoly,
    exponent: &BigRational,
    count: usize,
    context: &Context,
) -> Result<QPoly> {
    let (f, p, q) = (f.integer_parts().0, exponent.numer(), exponent.denom());
    let lags = Lags::of(f);
    // A whole power of a polynomial ends.
    let degree = p.to_usize().filter(|_| q.is_one()).and_then(|p| p.checked_mul(f.len() - 1));
    let count = degree.map_or(count, |degree| count.min(degree.saturating_add(1)));
    unroll(count, f.len() - 1, BigInt::one(), context, |k, earlier, sum| {
        if k == 0 {
            sum.add(earlier.denominator, 0);
            return BigInt::one();
        }
        let terms = lags.with_terms(k, earlier.numerators);
        match (p.to_i32(), q.to_i32(), i32::try_from(k)) {
            (Some(p), Some(q), Ok(_)) => {
                let weight = |j: usize| i64::from(p) * j as i64 - i64::from(q) * (k - j) as i64;
                sum.add_weighted(terms.map(|(j, c, term)| (weight(j), c, term)));
            }
            _ => terms
                .for_each(|(j, c, term)| sum.add_products([(&((p * j - q * (k - j)) * c), term)])),
        }
        f.coefficient(0) * q * k
    })
}
