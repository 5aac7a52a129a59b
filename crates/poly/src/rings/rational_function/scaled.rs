//! Rational series as integer ones, by scaling x.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::{RationalFunction, from_coprime};
use crate::arith::integer::{self, ExactDivisor};
use crate::arith::{primes, rational};
use crate::base::context::{Budget, Context};
use crate::base::error::{Error, Result};
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// A series whose k-th term is t_k / (`divisor`·`ratio`^k), where Σ t_k·x^k is
/// `numerator / denominator`. The denominator begins with 1, so that the t_k are integers.
#[derive(Clone, Debug)]
pub struct Scaled {
    /// The numerator of the integer series.
    pub numerator: ZPoly,
    /// Its denominator.
    pub denominator: ZPoly,
    /// The positive factor by which x was scaled.
    pub ratio: BigInt,
    /// The positive denominator that all terms share.
    pub divisor: BigInt,
}

impl Scaled {
    /// Scales `f`, which must have no pole at 0.
    pub fn new(f: &RationalFunction, context: &Context) -> Result<Self> {
        let (numerator, denominator) = f.integer_parts();
        Self::of(numerator, denominator, context)
    }

    /// Scales a quotient as it stands, reduced or not.
    pub fn of(numerator: &ZPoly, denominator: &ZPoly, context: &Context) -> Result<Self> {
        let constant = denominator.coefficient(0);
        if constant.is_zero() {
            return Err(Error::PoleAtZero);
        }
        if constant.is_one() {
            let (numerator, denominator) = (numerator.clone(), denominator.clone());
            return Ok(Self {
                numerator,
                denominator,
                ratio: BigInt::one(),
                divisor: BigInt::one(),
            });
        }
        let ratio = integral_scale(denominator);
        for part in [numerator, denominator] {
            let count = part.coefficients().iter().filter(|c| !c.is_zero()).count() as f64;
            context.afford_integers(count, part.len() as f64 * integer::log2(&ratio) / 2.0)?;
        }
        let numerator = numerator.dilated(&ratio);
        let common = numerator.common_divisor(constant.clone()) * constant.signum();
        Ok(Self {
            numerator: numerator.divided(&common),
            denominator: denominator.dilated(&ratio).divided(constant),
            divisor: integer::div(constant, &common),
            ratio,
        })
    }

    /// The function that this stands for, given that numerator and denominator are coprime.
    pub fn into_function(self) -> RationalFunction {
        let length = self.numerator.len().max(self.denominator.len());
        // Each part is dropped as soon as it is copied, and not copied for nothing.
        let [above, below] = [self.numerator, self.denominator]
            .map(|f| if self.ratio.is_one() { f } else { f.contracted(&self.ratio, length) });
        from_coprime(above, if self.divisor.is_one() { below } else { below.scale(&self.divisor) })
    }

    /// The terms of the rational series from index `first`, given those of the integer one.
    pub fn unscale(&self, first: u64, terms: Vec<BigInt>) -> Vec<BigRational> {
        let base = &self.ratio * &self.divisor;
        if base.is_one() {
            return terms.into_iter().map(BigRational::from_integer).collect();
        }
        let mut below = integer::mul(&integer::pow(&self.ratio, first), &self.divisor);
        // What cancels in one term mostly cancels in the next: `known` is that, and `below` the rest.
        let slack = integer::pow(&base, (30 / base.bits()).max(1));
        let (mut known, scratch) = (BigInt::one(), &mut Vec::new());
        let reduce = |term: BigInt| {
            let rest = (known.bits() > 64 && !term.is_zero())
                .then(|| ExactDivisor::new(&known).divide(&(&term * &slack), scratch));
            let (numerator, denominator, lent) = match rest.flatten() {
                Some(numerator) => (numerator, &below * &slack, true),
                None => (term, integer::mul(&below, &known), false),
            };
            if numerator.is_zero() {
                below *= &self.ratio;
                return BigRational::zero();
            }
            let (value, cancelled) =
                rational::smooth_ratio_and_factor(numerator, denominator, &base);
            known = if lent { integer::div(&(&known * cancelled), &slack) } else { cancelled };
            below = integer::mul(value.denom(), &self.ratio);
            value
        };
        terms.into_iter().map(reduce).collect()
    }
}

/// A small positive c such that f(cx)/f(0) has integer coefficients, for f(0) ≠ 0.
///
/// It is the least such c unless f(0) has large primes to uneven powers.
pub fn integral_scale(f: &ZPoly) -> BigInt {
    let constant = f.coefficient(0).abs();
    // `uncovered` is what remains of f(0) after dividing out its gcd with scale^k.
    let (mut scale, mut uncovered) = (BigInt::one(), constant.clone());
    for (k, coefficient) in (1..).zip(&f.coefficients()[1..]) {
        uncovered = integer::div(&uncovered, &integer::gcd(&uncovered, &scale));
        if uncovered.is_one() {
            break;
        }
        let missing = integer::div(&uncovered, &integer::gcd(&uncovered, coefficient));
        if !missing.is_one() {
            let root = covering_root(missing, k);
            uncovered =
                integer::div(&uncovered, &integer::gcd(&uncovered, &integer::pow(&root, k)));
            scale *= root;
        }
    }
    scale
}

/// A small r such that the positive `value` divides r^`k`.
pub fn covering_root(mut value: BigInt, k: u64) -> BigInt {
    if k == 1 {
        return value;
    }
    let mut root = BigInt::one();
    for prime in primes::below(256).into_iter().map(BigInt::from) {
        let power = integer::pow(&prime, k.min(value.bits()));
        while (&value % &prime).is_zero() {
            value = integer::div(&value, &integer::gcd(&value, &power));
            root *= &prime;
        }
    }
    // What is left has only large primes: take the highest exact root of index up to k.
    let mut indices = (2..=k.min(value.bits() / 8).min(64)).rev().map(|index| index as u32);
    let exact = |index| Some(value.nth_root(index)).filter(|r| r.pow(index) == value);
    indices.find_map(exact).unwrap_or(value) * root
}
