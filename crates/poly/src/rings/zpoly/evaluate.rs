//! Substituting a number or a polynomial for x.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::ZPoly;
use super::pascal::shift_by_one;
use super::reshape::Reshape;
use crate::arith::{integer, rational, small};
use crate::base::context::{Budget, Context};
use crate::base::convert::{IntoInteger, IntoRational};
use crate::base::error::Result;
use crate::base::tuning::{COMPOSITION_HORNER_MAX_LEN, HORNER_MAX_BITS, TAYLOR_PASCAL_MAX_BITS};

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
        if point.is_integer() {
            return Ok(value_at(&self.coefficients, point.numer()).into());
        }
        let (top, bottom) = (point.numer().clone(), point.denom().clone());
        let scaled = homogenise(self.coefficients.clone(), top, bottom, integer::mul);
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
    let degree = (length - 1) as f64;
    let bits = f.height() as f64 + degree * top.log2_sum().max(bottom.log2_sum());
    context.afford_integers(degree * (top.len().max(bottom.len()) - 1) as f64 + 1.0, bits)?;
    if let ([shift, slope], [divisor]) = (top.coefficients(), bottom.coefficients())
        && (shift.is_zero() || length as u64 * shift.bits() <= TAYLOR_PASCAL_MAX_BITS)
    {
        let shifted = match divisor.is_one() {
            true => taylor_shift(f, shift),
            false => taylor_shift(&f.contracted(divisor, length), shift),
        };
        return Ok(if slope.is_one() { shifted } else { shifted.dilated(slope) });
    }
    if bottom.is_one() && f.len() <= COMPOSITION_HORNER_MAX_LEN {
        if bits < 120.0
            && let (Some(f), Some(g)) =
                (small::words(&f.coefficients), small::words(&top.coefficients))
            && (1..=COMPOSITION_HORNER_MAX_LEN).contains(&g.len())
        {
            return Ok(compose_in_words(&f, &g));
        }
        return Ok(f.coefficients.iter().rfold(ZPoly::zero(), |sum, c| (&sum * top).plus(c)));
    }
    if let ([shift, _], true) = (top.coefficients(), bottom.is_one())
        && let most @ 4.. = (TAYLOR_PASCAL_MAX_BITS / 3 / shift.bits()) as usize
    {
        // Runs of equal length, two by two, keep the products balanced.
        let width = f.len().div_ceil(f.len().div_ceil(most).next_power_of_two());
        let run = |run: &[BigInt]| substitute(&ZPoly::new(run), top, bottom, run.len(), context);
        let runs = f.coefficients.chunks(width).map(run).collect::<Result<_>>()?;
        return Ok(homogenise(runs, top.pow_with(width as u64, context)?, bottom.clone(), product));
    }
    let padded = (0..length).map(|power| ZPoly::constant(f.coefficient(power))).collect();
    Ok(homogenise(padded, top.clone(), bottom.clone(), product))
}

fn product(a: &ZPoly, b: &ZPoly) -> ZPoly {
    if b.is_one() { a.clone() } else { a * b }
}

/// f(g) by Horner's rule, where neither is zero and every sum fits two words.
fn compose_in_words(f: &[i64], g: &[i64]) -> ZPoly {
    let degree = g.len() - 1;
    let mut sums: Vec<i128> = std::iter::repeat_n(0, f.len() * degree + 1).collect();
    sums[0] = f[f.len() - 1].into();
    for (done, &coefficient) in f.iter().rev().skip(1).enumerate() {
        for power in (0..=done * degree).rev() {
            let factor = std::mem::take(&mut sums[power]);
            for (sum, &c) in sums[power..].iter_mut().zip(g) {
                *sum = sum.wrapping_add(factor.wrapping_mul(c.into()));
            }
        }
        sums[0] += i128::from(coefficient);
    }
    Vec::from_iter(sums[..=(f.len() - 1) * degree].iter().map(|&sum| small::wide_integer(sum)))
        .into()
}

/// Horner's rule on runs of coefficients, whose values are then merged.
fn value_at(coefficients: &[BigInt], point: &BigInt) -> BigInt {
    if let Some(word) = small::word(point)
        && coefficients.len() as u64 * (point.bits() + 1) <= 64
        && let Some(value) = coefficients.iter().try_rfold(0_i128, |sum, c| {
            Some(sum.wrapping_mul(word.into()).wrapping_add(small::word(c)?.into()))
        })
    {
        return small::wide_integer(value);
    }
    let horner = |run: &[BigInt]| match small::word(point) {
        Some(word) => run.iter().rfold(BigInt::ZERO, |sum, c| sum * word + c),
        None => run.iter().rfold(BigInt::ZERO, |sum, c| integer::mul(&sum, point) + c),
    };
    let width = (HORNER_MAX_BITS / point.bits().max(1)).max(1);
    if coefficients.len() as u64 <= width {
        return horner(coefficients);
    }
    let values = coefficients.chunks(width as usize).map(horner).collect();
    homogenise(values, integer::pow(point, width), BigInt::one(), integer::mul)
}

/// f(x + c) is g(x/c + 1), for g(x) = f(c·x).
fn taylor_shift(f: &ZPoly, shift: &BigInt) -> ZPoly {
    if shift.is_zero() {
        return f.clone();
    }
    if shift.is_one() {
        return shift_by_one(f.coefficients()).into();
    }
    let mut shifted = shift_by_one(f.dilated(shift).coefficients());
    let mut power = BigInt::one();
    for coefficient in &mut shifted[1..] {
        power = integer::mul(&power, shift);
        *coefficient = integer::div(coefficient, &power);
    }
    shifted.into()
}

/// Σ c_k·top^k·bottom^(n−k) for the nonempty list c_0..c_n, merging neighbours level by level.
fn homogenise<T: Clone + std::ops::Add<Output = T>>(
    mut blocks: Vec<T>,
    mut top: T,
    mut bottom: T,
    mul: impl Fn(&T, &T) -> T,
) -> T {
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
