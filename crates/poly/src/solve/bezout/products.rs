//! The sum Σ a_k·b_k of two rational series, without their Hadamard product.
//!
//! It is the constant term of A(x)·B(1/x): the sum of the residues of A(x)·B(1/x)/x at the poles
//! that come from B.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::euclid::residue_sum_mod;
use super::residues::{lift_residue_sum, residue_value};
use crate::arith::word::Field;
use crate::arith::{integer, rational};
use crate::base::context::Context;
use crate::base::error::{Error, Result};
use crate::modp::fp;
use crate::rings::rational_function::RationalFunction;
use crate::rings::rational_function::scaled::Scaled;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::evaluate::substitute;
use crate::rings::zpoly::gcd::cofactors_with;
use crate::rings::zpoly::mul::checked_mul;
use crate::rings::zpoly::reshape::Reshape;

fn complexity(numerator: &ZPoly, denominator: &ZPoly) -> usize {
    numerator.len().max(denominator.len() - 1)
}

/// Σ a_k·b_k, where the caller knows that each pole of `a` times each pole of `b` has modulus above
/// 1. It is four times cheaper when the two are the same.
pub fn sum_of_products(
    a: &RationalFunction,
    b: &RationalFunction,
    context: &Context,
) -> Result<BigRational> {
    let has_long_transient = |f: &RationalFunction| {
        let (numerator, denominator) = f.integer_parts();
        numerator.len() > 2 * denominator.len()
    };
    if has_long_transient(a) && has_long_transient(b) {
        return sum_past_transients(a, b, context);
    }
    if a.is_zero() || b.is_zero() {
        return Ok(BigRational::default());
    }
    if a == b {
        return sum_of_squares(a, context);
    }
    let [a, b] = [a, b].map(RationalFunction::integer_parts);
    let (a, b) = if complexity(a.0, a.1) < complexity(b.0, b.1) { (b, a) } else { (a, b) };
    let length = complexity(b.0, b.1);
    let h = checked_mul(a.0, &b.0.reversed(length), context)?;
    residue_value(&h, a.1, &b.1.reversed(length + 1), context)
}

/// Takes the transients term by term, where the equation would count each term as a pole.
fn sum_past_transients(
    a: &RationalFunction,
    b: &RationalFunction,
    context: &Context,
) -> Result<BigRational> {
    let (a, b) = (Scaled::new(a, context)?, Scaled::new(b, context)?);
    let skipped = a.transient().min(b.transient());
    let (step, divisor) = (BigRational::from(&a.ratio * &b.ratio).recip(), &a.divisor * &b.divisor);
    let split = |f: Scaled| -> Result<_> {
        let (head, numerator) = f.split(skipped, context)?;
        Ok((head, Scaled { numerator, divisor: 1.into(), ..f }.into_function()))
    };
    let ((a_head, a_tail), (b_head, b_tail)) = (split(a)?, split(b)?);
    let head: ZPoly = a_head.iter().zip(&b_head).map(|(x, y)| integer::mul(x, y)).collect();
    let tail = rational::mul(
        &sum_of_products(&a_tail, &b_tail, context)?,
        &rational::pow(&step, skipped as i64),
    );
    Ok(rational::quotient(
        &rational::add(&head.evaluate_with(step, context)?, &tail),
        &divisor.into(),
    ))
}

/// Under x = (1 − s)/(1 + s) the function becomes (1 + s)·p/q, and the sum is twice the sum of the
/// residues of p(s)·p(−s)/(q(s)·q(−s)) at the roots of q. That splits into the even and odd parts of
/// q, as polynomials in s² of half the degree.
///
/// By Orlando's formula the denominator that this gives is ±2^(n(n−1)/2) times the determinant of
/// Jury's system, which has the same sum as an unknown. So the bound of [`crate::solve::composed`] holds
/// once that power of two is taken out.
fn sum_of_squares(a: &RationalFunction, context: &Context) -> Result<BigRational> {
    let (sum, determinant) = lift_sum_of_squares(a, sum_of_squares_bits(a), context)?;
    Ok(rational::ratio(sum, determinant))
}

/// A bound on both parts of [`lift_sum_of_squares`].
pub(super) fn sum_of_squares_bits(a: &RationalFunction) -> f64 {
    let (numerator, denominator) = a.integer_parts();
    let count = (numerator.len() - numerator.valuation()).max(denominator.len() - 1) as f64;
    (count + 1.0) * (denominator.log2_norm() + 0.5)
        + 2.0 * numerator.log2_norm()
        + count.log2()
        + 1.0
}

/// The sum of the squares times Jury's determinant, and that determinant, both of up to `bits` bits.
pub(super) fn lift_sum_of_squares(
    a: &RationalFunction,
    bits: f64,
    context: &Context,
) -> Result<(BigInt, BigInt)> {
    let (numerator, denominator) = a.integer_parts();
    let numerator = numerator.unshifted(numerator.valuation());
    let degree = complexity(&numerator, denominator);
    let (top, bottom) = (ZPoly::from_iter([1, -1]), ZPoly::from_iter([1, 1]));
    let p = substitute(&numerator, &top, &bottom, degree, context)?;
    let q = substitute(denominator, &top, &bottom, degree + 1, context)?;
    let h = checked_mul(&p, &p.dilated(&(-1).into()), context)?.decimated(0, 2);
    let (even, odd) = (q.decimated(0, 2), q.decimated(1, 2).shifted(1));
    let (f, g, h) = if degree % 2 == 1 { (even, odd, h) } else { (odd, even, -h) };
    if g.len() != degree.div_ceil(2) + 1 || cofactors_with(&f, &g, context)?.0.len() > 1 {
        return Err(Error::Singular);
    }
    let twos = degree as u64 * (degree as u64 - 1) / 2;
    lift_residue_sum([&h, &f, &g], degree / 2, twos, bits, context)
}

/// The same sum modulo a prime, for series given as numerator and denominator. If this is not
/// `None`, the prime does not divide the denominator of the sum over the rationals.
pub fn sum_of_products_mod(field: Field, a: (&[u64], &[u64]), b: (&[u64], &[u64])) -> Option<u64> {
    let length = b.0.len().max(b.1.len() - 1).max(1);
    let flipped = |f: &[u64], length: usize| {
        fp::trimmed((0..length).rev().map(|k| f.get(k).copied().unwrap_or(0)).collect())
    };
    let g = Some(flipped(b.1, length + 1)).filter(|g| g.len() > length)?;
    residue_sum_mod(
        field,
        &fp::mul(field, a.0, &flipped(b.0, length)),
        &fp::trimmed(a.1.to_vec()),
        &g,
    )
}
