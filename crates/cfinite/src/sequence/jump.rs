//! Far terms of an integer series, from x^n modulo its characteristic polynomial (Fiduccia).
//!
//! If x^n ≡ Σ r_i·x^i, then u(n + j) = Σ r_i·u(i + j). Unlike the Bostan–Mori iteration, whose
//! denominators swell on products of cyclotomic polynomials, the r_i grow only as the terms do.

use cfinite_poly::kernel::{
    Accumulator, Budget, Reshape, Scaled, integer, mul_low, product_window,
};
use cfinite_poly::{BigInt, Context, ZPoly};

use super::ring::Ring;
use super::tuning::{JUMP_MIN_ORDERS, JUMP_MIN_TERMS, POWERING_MIN_STEP};
use crate::cost;
use crate::error::Result;

/// Smyth: a monic integer polynomial that is not ± its own reverse has Mahler measure at least
/// 1.3247…, of which this is the binary logarithm, rounded down.
const LOG2_SMYTH: f64 = 0.405;

fn order(series: &Scaled) -> usize {
    series.denominator.length() - 1
}

/// Whether expanding the series up to `index` is cheaper than jumping there.
fn is_near(series: &Scaled, index: u64) -> bool {
    index < (series.transient() + JUMP_MIN_ORDERS * order(series) + JUMP_MIN_TERMS) as u64
}

/// Refuses an index at which the denominator alone shows that the terms are too long.
fn afford_index(series: &Scaled, index: f64, context: &Context) -> Result<()> {
    let (rule, order) = (&series.denominator, order(series));
    let pairs = || rule.coefficients().iter().zip(rule.coefficients().iter().rev());
    let is_reciprocal = pairs().all(|(a, b)| a == b) || pairs().all(|(a, b)| *a == -b);
    let measure = if is_reciprocal { 0.0 } else { LOG2_SMYTH };
    let measure = measure.max(integer::log2(rule.leading_coefficient()));
    context.afford_integers(1.0, index * integer::log2(&series.ratio))?;
    Ok(context.afford_integers(order as f64, index * measure / order as f64 / 2.0)?)
}

/// Σ r_i·u(i + j) for each j below `count`.
fn combine(r: &ZPoly, u: &[BigInt], count: usize) -> Vec<BigInt> {
    let Some(degree) = r.degree() else { return vec![BigInt::ZERO; count] };
    if count == 1 {
        return vec![dot(r, u)];
    }
    // Reversing the short operand and the result spares a copy of the long one.
    let window: Vec<_> = u[..degree + count].iter().rev().cloned().collect();
    let mut sums = product_window(r.coefficients(), &window, degree..degree + count);
    sums.reverse();
    sums
}

fn dot(r: &ZPoly, u: &[BigInt]) -> BigInt {
    let mut sum = Accumulator::default();
    sum.add_products(r.coefficients().iter().zip(u));
    sum.take()
}

/// One term. The last squaring gives way to a quadratic form: `order` products of half the size.
pub(super) fn term(series: &Scaled, index: u64, context: &Context) -> Result<BigInt> {
    let (order, transient) = (order(series), series.transient());
    if order <= 1 || is_near(series, index) {
        return Ok(run(series, index, 1, context)?.remove(0));
    }
    afford_index(series, index as f64, context)?;
    let distance = index - transient as u64;
    let first = transient + (distance % 2) as usize;
    let u = series.series(first + 2 * order, context)?.split_off(first);
    let half = distance / 2;
    let r = Ring::new(&series.denominator, context).power_of_x(half, half as f64)?;
    if let Some(mut form) = integer::mapped_square(r.coefficients(), || vec![u.clone()]) {
        return Ok(form.remove(0));
    }
    Ok(dot(&r, &combine(&r, &u, r.length())))
}

/// The `count` terms from index `first`.
pub(super) fn run(
    series: &Scaled,
    first: u64,
    count: usize,
    context: &Context,
) -> Result<Vec<BigInt>> {
    let (order, transient) = (order(series), series.transient());
    if is_near(series, first) {
        let end = count.saturating_add(first as usize);
        return Ok(series.series(end, context)?.split_off(first as usize));
    }
    context.afford_integers(count as f64, 0.0)?;
    if order == 0 {
        return Ok(vec![BigInt::ZERO; count]);
    }
    afford_index(series, first as f64, context)?;
    let u = series.series(transient + 2 * order, context)?.split_off(transient);
    // A long run is held in memory beside the remainder, which a further horizon stands for.
    let horizon = first as f64 * (count as f64 / order as f64 / 8.0).max(1.0);
    let r =
        Ring::new(&series.denominator, context).power_of_x(first - transient as u64, horizon)?;
    let bits = r.height() as f64 + first as f64 * integer::log2(&series.ratio);
    context.admit(cost::long_run_of_terms(count, bits))?;
    let head = combine(&r, &u, count.min(order));
    drop(r);
    if count <= order {
        return Ok(head);
    }
    let numerator = mul_low(&head.into(), &series.denominator, order);
    Ok(Scaled { numerator, ..series.clone() }.series(count, context)?)
}

/// The series without its first `skipped` terms.
pub(super) fn tail(series: &Scaled, skipped: u64, context: &Context) -> Result<Scaled> {
    let complexity = order(series) + (series.transient() as u64).saturating_sub(skipped) as usize;
    let head = run(series, skipped, complexity, context)?;
    Ok(Scaled {
        numerator: mul_low(&head.into(), &series.denominator, complexity),
        denominator: series.denominator.clone(),
        ratio: series.ratio.clone(),
        divisor: integer::mul(&series.divisor, &integer::pow(&series.ratio, skipped)),
    })
}

/// The first `count` terms whose index is a multiple of `step`, for a series of positive order.
pub(super) fn strided(
    series: &Scaled,
    step: u64,
    count: usize,
    context: &Context,
) -> Result<Vec<BigInt>> {
    let horizon = step as f64 * count as f64;
    afford_index(series, horizon, context)?;
    if step < POWERING_MIN_STEP {
        let terms = series.series(count.saturating_mul(step as usize), context)?;
        return Ok(terms.into_iter().step_by(step as usize).collect());
    }
    let (order, transient) = (order(series), series.transient());
    context.admit(cost::strided_terms(order))?;
    let known = series.series(transient + order, context)?;
    let (early, u) = known.split_at(transient);
    let mut terms: Vec<_> =
        early.iter().step_by(usize::try_from(step).unwrap_or(usize::MAX)).cloned().collect();
    let ring = Ring::new(&series.denominator, context);
    let stride = ring.power_of_x(step, horizon)?;
    let mut r = ring.power_of_x(terms.len() as u64 * step - transient as u64, horizon)?;
    loop {
        terms.push(dot(&r, u));
        if terms.len() >= count {
            return Ok(terms);
        }
        context.report("taking a subsequence", terms.len() as u64, Some(count as u64))?;
        context.afford_integers(order as f64, (r.height() + stride.height()) as f64)?;
        r = ring.reduce((&r * &stride).into_coefficients());
    }
}
