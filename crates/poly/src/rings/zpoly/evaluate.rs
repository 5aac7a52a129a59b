//! Substituting a number or a polynomial for x.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::ZPoly;
use super::pascal::shift_by_one;
use super::reshape::Reshape;
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::convert::{IntoInteger, IntoRational};
use crate::base::error::Result;
use crate::base::tuning::TAYLOR_PASCAL_MAX_BITS;

impl ZPoly {
    /// The value at an integer or rational point.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the value would be too large.
    ///
    /// # Complexity
    /// O(log n) products of the size of the value, for degree n.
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
        context.afford_integers(1.0, self.len() as f64 * rational::size(&point))?;
        let Some(degree) = self.degree() else { return Ok(BigInt::ZERO.into()) };
        let (top, bottom) = (point.numer().clone(), point.denom().clone());
        let scaled = homogenise(&self.coefficients, BigInt::clone, top, bottom, integer::mul);
        let denominator = integer::pow(point.denom(), degree as u64);
        Ok(rational::smooth_ratio(scaled, denominator, point.denom()))
    }

    /// The composition `self(inner(x))`.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the result would be too large.
    ///
    /// # Complexity
    /// O(log n) products of the size of the result, for degree n.
    pub fn compose(&self, inner: &Self) -> Result<Self> {
        self.compose_with(inner, &Context::new())
    }

    /// [`compose`](Self::compose) under a context.
    pub fn compose_with(&self, inner: &Self, context: &Context) -> Result<Self> {
        substitute(self, inner, &Self::one(), self.len(), context)
    }

    /// f(x + `shift`), with the errors and cost of [`compose`](Self::compose).
    pub fn taylor_shift(&self, shift: impl IntoInteger) -> Result<Self> {
        self.taylor_shift_with(shift, &Context::new())
    }

    /// [`taylor_shift`](Self::taylor_shift) under a context.
    pub fn taylor_shift_with(&self, shift: impl IntoInteger, context: &Context) -> Result<Self> {
        self.compose_with(&(Self::x() + shift), context)
    }
}

/// `bottom`^(`length` − 1)·f(`top`/`bottom`), for a length of at least that of `f`.
pub fn substitute(
    f: &ZPoly,
    top: &ZPoly,
    bottom: &ZPoly,
    length: usize,
    context: &Context,
) -> Result<ZPoly> {
    if f.is_zero() {
        return Ok(ZPoly::zero());
    }
    let sum_bits = |g: &ZPoly| {
        let sum: BigInt = g.coefficients.iter().map(num_traits::Signed::abs).sum();
        integer::log2(&sum.max(BigInt::one()))
    };
    let degree = (length - 1) as f64;
    context.afford_integers(
        degree * (top.len().max(bottom.len()) - 1) as f64 + 1.0,
        f.height() as f64 + degree * sum_bits(top).max(sum_bits(bottom)),
    )?;
    if let ([shift, slope], [divisor]) = (top.coefficients(), bottom.coefficients())
        && (shift.is_zero() || length as u64 * shift.bits() <= TAYLOR_PASCAL_MAX_BITS)
    {
        return Ok(taylor_shift(f.contracted(divisor, length), shift).dilated(slope));
    }
    let padded: Vec<BigInt> = (0..length).map(|power| f.coefficient(power).clone()).collect();
    Ok(homogenise(&padded, |c| ZPoly::constant(c), top.clone(), bottom.clone(), |a, b| a * b))
}

/// f(x + c) is g(x/c + 1), for g(x) = f(c·x).
fn taylor_shift(f: ZPoly, shift: &BigInt) -> ZPoly {
    if shift.is_zero() {
        return f;
    }
    let mut shifted = shift_by_one(f.dilated(shift).coefficients());
    if !shift.is_one() {
        let mut power = BigInt::one();
        for coefficient in &mut shifted[1..] {
            power = integer::mul(&power, shift);
            *coefficient = integer::div(coefficient, &power);
        }
    }
    shifted.into()
}

/// Σ c_k·top^k·bottom^(n−k) for the nonempty list c_0..c_n, merging neighbours level by level.
fn homogenise<T: Clone + std::ops::Add<Output = T>>(
    coefficients: &[BigInt],
    embed: impl Fn(&BigInt) -> T,
    mut top: T,
    mut bottom: T,
    mul: impl Fn(&T, &T) -> T,
) -> T {
    let mut blocks: Vec<T> = coefficients.iter().map(embed).collect();
    // `bottom` to the width of the last block, which alone may be short.
    let mut last = bottom.clone();
    while blocks.len() > 1 {
        let count = blocks.len();
        let merge = |(index, pair): (usize, &[T])| match pair {
            [low, high] if 2 * index + 2 == count => mul(low, &last) + mul(high, &top),
            [low, high] => mul(low, &bottom) + mul(high, &top),
            _ => pair[0].clone(),
        };
        blocks = blocks.chunks(2).enumerate().map(merge).collect();
        if blocks.len() > 1 {
            if count.is_multiple_of(2) {
                last = mul(&last, &bottom);
            }
            (top, bottom) = (mul(&top, &top), mul(&bottom, &bottom));
        }
    }
    blocks.swap_remove(0)
}
