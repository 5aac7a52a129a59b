//! Composition and reversion, modulo many primes.
//!
//! Each result is multiplied by a proved [common denominator](super::denominators), and its size is
//! bounded by Cauchy's method of majorants: write |f| for f with the magnitudes of its coefficients.
//! For any ρ ≤ 1, coefficient k of f(g) is at most |f|(|g|(ρ))/ρ^k.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::exponential::pow_recurrence;
use super::residues::{compose_mod, revert_mod};
use super::{Series, denominators, product, words};
use crate::arith::word::Field;
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::IntoRational;
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::base::tuning::{
    SERIES_HORNER_MAX_TERMS, SERIES_LAGRANGE_MAX_PAIRS, SERIES_NEWTON_MIN_LEN,
};
use crate::lift::Lift;
use crate::modp::fp;
use crate::rings::qpoly::{QPoly, qpoly_over};
use crate::rings::zpoly::reshape::Reshape;

impl Series {
    /// The composition `self(inner(x))`.
    ///
    /// If `inner` begins with x^v, the precision is the smaller of its own and v times this one's.
    ///
    /// # Errors
    /// [`Error::Undefined`] unless the constant term of `inner` is 0.
    ///
    /// # Complexity
    /// O(n log² n) word operations for each 50 bits of the coefficients, for n terms.
    pub fn compose(&self, inner: &Self) -> Result<Self> {
        self.compose_with(inner, &Context::new())
    }

    /// [`compose`](Self::compose) under a context.
    pub fn compose_with(&self, inner: &Self, context: &Context) -> Result<Self> {
        inner.require_constant(0, "the substitution")?;
        let valuation = inner.valuation().unwrap_or(inner.precision);
        let count = inner.precision.min(self.precision.saturating_mul(valuation));
        let (f, g) =
            (self.polynomial.truncate(count.div_ceil(valuation)), inner.polynomial.truncate(count));
        let composed = if g.len() == valuation + 1 {
            context.afford_integers((f.len() as f64 - 1.0) * valuation as f64 + 1.0, 0.0)?;
            let scaled = f.scale_variable(&g.leading_coefficient(), context)?;
            let (numerator, denominator) = scaled.integer_parts();
            qpoly_over(numerator.inflated(valuation), denominator.clone())
        } else if let Some(terms) = words::compose(&f, &g, count, context) {
            terms?
        } else if f.len() <= SERIES_HORNER_MAX_TERMS || count <= SERIES_NEWTON_MIN_LEN {
            compose_horner(&f, &g, count, context)?
        } else {
            compose_modular(&f, &g, count, context)?
        };
        Ok(Self::new(composed, count))
    }

    /// The inverse under composition: the series r with `self(r(x))` = x.
    ///
    /// # Examples
    /// ```
    /// # use cfinite_poly::{QPoly, Series};
    /// let catalan = Series::new(QPoly::new([0, 1, -1]), 6).revert()?;
    /// assert_eq!(catalan.to_string(), "x+x^2+2*x^3+5*x^4+14*x^5+O(x^6)");
    /// # Ok::<(), cfinite_poly::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Undefined`] unless the series begins with a nonzero multiple of x.
    ///
    /// # Complexity
    /// That of two [compositions](Self::compose).
    pub fn revert(&self) -> Result<Self> {
        self.revert_with(&Context::new())
    }

    /// [`revert`](Self::revert) under a context.
    pub fn revert_with(&self, context: &Context) -> Result<Self> {
        if self.valuation() != Some(1) {
            let cause = "only a series that begins with a nonzero multiple of x can be reverted";
            return Err(Error::Undefined(cause.into()));
        }
        if let Some(terms) = words::revert(&self.polynomial, self.precision, context) {
            return Ok(self.with_terms(terms?));
        }
        // The reversion of c·g is that of g, at x/c.
        let slope = self.polynomial.coefficient(1);
        let g = &self.polynomial / &slope;
        let reverted = match g.len() - 2 {
            0 => g,
            lags if lags.saturating_mul(self.precision) <= SERIES_LAGRANGE_MAX_PAIRS => {
                revert_lagrange(&g, self.precision, context)?
            }
            _ => revert_modular(&g, self.precision, context)?,
        };
        Ok(self.with_terms(reverted.scale_variable(&slope.recip(), context)?))
    }
}

/// `count` terms of f(g), by Horner's rule.
pub fn compose_horner(f: &QPoly, g: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let (f, denominator) = f.integer_parts();
    let sum = (0..f.len()).rev().try_fold(QPoly::zero(), |sum, power| {
        Result::<_>::Ok(product(&sum, g, 0..count.saturating_sub(power), context)?.plus(&f[power]))
    })?;
    Ok(if denominator.is_one() { sum } else { sum / denominator })
}

/// `count` terms of the reversion of g = x·h, for h(0) = 1. By Lagrange's formula, coefficient k is
/// that of x^(k−1) in h^−k, over k.
pub fn revert_lagrange(g: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let h = g.window(1..count);
    let coefficient = |k: usize| {
        let power = pow_recurrence(&h, &(-(k as i64)).into_rational(), k, context)?;
        let (numerators, denominator) = power.integer_parts();
        Ok(rational::ratio(numerators[k - 1].clone(), denominator * k))
    };
    [Ok(BigRational::zero())].into_iter().chain((1..count).map(coefficient)).collect()
}

/// `count` terms of f(g), for a nonzero g with g(0) = 0, and no term of f that is not needed.
pub fn compose_modular(f: &QPoly, g: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    let count = count.min(f.len().saturating_mul(g.len()));
    context.afford_integers(count as f64, 0.0)?;
    let valuation = g.integer_parts().0.valuation();
    // f(g) is also f(x/d) at d·g, which begins with an integer.
    let d = g.coefficient(valuation).denom().clone();
    let h = g.window(valuation..count) * &d;
    let outer = f.scale_variable(&BigRational::new_raw(BigInt::one(), d), context)?;
    let ratios = denominators::ratios(&h, count, context)?;
    let denominator = denominators::of_composition(&outer, valuation, &ratios);
    let (outer, inner) = (Majorant::of(f), Majorant::of(g));
    let bits = least_value(inner.reach(), count, |radius| {
        outer.at(inner.at(radius)) - radius * (count - 1) as f64
    });
    let image = |field, parts: &[Vec<u64>]| compose_mod(field, &parts[0], &parts[1], count);
    lift(&[f, g], denominator, bits, count, image, context)
}

/// `count` terms of the reversion of g = x·(1 + s), for s(0) = 0.
///
/// By Lagrange's formula, coefficient k + 1 is at most that of x^k in (1 − |s|)^−(k+1). It is an
/// integer polynomial in the s_j, of weight k.
pub fn revert_modular(g: &QPoly, count: usize, context: &Context) -> Result<QPoly> {
    context.afford_integers(count as f64, 0.0)?;
    let h = g.window(1..count);
    let denominator = denominators::ratios(&h, count - 1, context)?.iter().product();
    let s = Majorant::of(&(h - 1_u8));
    let bits = least_value(s.reach(), count, |radius| match 1.0 - s.at(radius).exp2() {
        gap if gap > 1e-3 => -(gap.log2() + radius) * count as f64,
        _ => f64::INFINITY,
    });
    let image = |field, parts: &[Vec<u64>]| revert_mod(field, &parts[0], count);
    lift(&[g], denominator, bits, count, image, context)
}

/// The `count` coefficients whose residues `image` gives from those of the `operands`. They are at
/// most 2^`bits` in magnitude, and integers when multiplied by `denominator`.
fn lift(
    operands: &[&QPoly],
    denominator: BigInt,
    bits: f64,
    count: usize,
    image: impl Fn(Field, &[Vec<u64>]) -> Vec<u64> + Sync,
    context: &Context,
) -> Result<QPoly> {
    let mut scalars: Vec<BigInt> = operands.iter().map(|f| f.integer_parts().1.clone()).collect();
    let unlucky_bits = scalars.iter().map(|d| d.bits() as f64).sum();
    scalars.push(denominator.clone());
    let numerators = operands.iter().map(|f| f.integer_parts().0.coefficients());
    let inputs: Vec<&[BigInt]> = numerators.chain([scalars.as_slice()]).collect();
    let scaled_image = |field: Field, inputs: &[Vec<u64>]| {
        let (scalars, numerators) = inputs.split_last()?;
        let divided = |(f, &d): (&Vec<u64>, &u64)| Some(fp::scaled(field, f, field.inv(d)?));
        let parts: Vec<_> = numerators.iter().zip(scalars).map(divided).collect::<Option<_>>()?;
        Some(fp::scaled(field, &image(field, &parts), *scalars.last()?))
    };
    // The margin covers the rounding in `bits`.
    let bits = (bits + integer::log2(&denominator)).max(0.0) + 1e-6 * bits.abs() + 4.0;
    let work = cost::modular_composition(count as f64).work;
    let job = Lift::new("composing series", &inputs, work, context).unlucky(unlucky_bits);
    Ok(qpoly_over(job.by_bound(count, bits, scaled_image)?.into(), denominator))
}

/// The powers that occur in a polynomial, with the binary logarithms of their coefficients.
struct Majorant(Vec<(f64, f64)>);

impl Majorant {
    fn of(f: &QPoly) -> Self {
        let (numerator, denominator) = f.integer_parts();
        let terms = numerator.coefficients().iter().enumerate().filter(|(_, c)| !c.is_zero());
        let scale = integer::log2(denominator);
        Self(terms.map(|(power, c)| (power as f64, integer::log2(c) - scale)).collect())
    }

    /// log2 |f|(2^`point`).
    fn at(&self, point: f64) -> f64 {
        let terms = || self.0.iter().map(|(power, size)| size + power * point);
        let top = terms().fold(f64::NEG_INFINITY, f64::max);
        top + terms().map(|size| (size - top).exp2()).sum::<f64>().log2()
    }

    /// A negative point at which |f| is below 1/2, if f(0) = 0.
    fn reach(&self) -> f64 {
        self.0.iter().map(|(power, size)| -size / power).fold(0.0, f64::min) - 2.0
    }
}

/// Nearly the least value of a convex function on the negative numbers, and always one of its
/// values. The function is finite up to `start`, which is negative; its slope is about `count`.
fn least_value(start: f64, count: usize, function: impl Fn(f64) -> f64) -> f64 {
    let mut low = start;
    while low > -1e12 && function(2.0 * low) < function(low) {
        low *= 2.0;
    }
    let (mut low, mut high) = (2.0 * low, 0.0);
    while high - low > (16.0 / count as f64).max(0.01) {
        let third = (high - low) / 3.0;
        if function(low + third) <= function(high - third) { high -= third } else { low += third }
    }
    function(low)
}
