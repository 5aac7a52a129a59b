//! Power series: inverse, quotient, logarithm, exponential, and Newton's identities.

use super::mul::{Plan, mul_window, wants_transform};
use super::{UNITS, head, invert, not_a_unit, reciprocals, try_invert};
use crate::arith::transform::Shape;
use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::tuning::FP_NEWTON_MIN_LEN;

/// [`series_div`], term by term.
pub fn series_div_naive(field: Field, a: &[u64], b: &[u64], count: usize) -> Vec<u64> {
    let inverse = invert(field, b[0]);
    let mut terms: Vec<u64> = Vec::with_capacity(count);
    for index in 0..count {
        let term =
            field.sub(a.get(index).copied().unwrap_or(0), field.dot_reversed(&b[1..], &terms));
        terms.push(if inverse == 1 { term } else { field.mul_residues(term, inverse) });
    }
    terms
}

/// Extends an inverse of `f` to `count` terms, at most twice as many as it has.
fn refine_inverse(field: Field, f: &[u64], inverse: &mut Vec<u64>, count: usize) {
    let known = inverse.len();
    let plan = Plan::new(field, Shape::cyclic(count));
    let spectrum = plan.forward(inverse);
    let error = plan.product(plan.forward(head(f, count)), Some(&spectrum), known..count);
    let correction = plan.product(plan.forward(&error), Some(&spectrum), 0..count - known);
    inverse.extend(correction.into_iter().map(|c| field.neg(c)));
}

/// `count` terms of 1/`f`, by Newton's iteration.
pub fn series_inverse(field: Field, f: &[u64], count: usize) -> Vec<u64> {
    try_series_inverse(field, f, count).expect(UNITS)
}

/// [`series_inverse`] for any constant term.
pub fn try_series_inverse(field: Field, f: &[u64], count: usize) -> Result<Vec<u64>> {
    if !wants_transform(field, count.min(4 * f.len()) / 4) {
        // Once f begins with 1, no product by the inverse holds up the next term.
        let first = try_invert(field, f[0])?;
        let f: Vec<_> = head(f, count + 1).iter().map(|&c| field.mul_residues(c, first)).collect();
        return Ok(series_div_naive(field, &[first], &f, count));
    }
    let mut inverse = try_series_inverse(field, f, count.div_ceil(2))?;
    refine_inverse(field, f, &mut inverse, count);
    Ok(inverse)
}

/// `count` terms of a/b.
///
/// They come in blocks about as long as b, each from the one before by two products with stored
/// transforms, so a long series over a short denominator costs O(`count`·log deg b).
pub fn series_div(field: Field, a: &[u64], b: &[u64], count: usize) -> Vec<u64> {
    let b = head(b, count.max(1));
    if b.len() < FP_NEWTON_MIN_LEN / 2 || count < 4 * FP_NEWTON_MIN_LEN {
        return series_div_naive(field, a, b, count);
    }
    let (degree, size) = (b.len() - 1, (4 * b.len()).next_power_of_two());
    let block = (size - degree).min(count.div_ceil(2));
    let inverse = series_inverse(field, b, block);
    let reach = degree.min(block);
    let wide = Shape::truncated(block + reach);
    let narrow = Shape::for_window(reach + degree, &(reach..2 * reach));
    let (wide, narrow) = (Plan::new(field, wide), Plan::new(field, narrow));
    let (inverse_spectrum, b_spectrum) = (wide.forward(&inverse), narrow.forward(b));
    let over_b = |f: &[u64], length: usize| match f.len() <= reach {
        true => wide.product(wide.forward(f), Some(&inverse_spectrum), 0..length),
        false => mul_window(field, f, &inverse, 0..length),
    };
    let mut terms = over_b(head(a, block), block);
    while terms.len() < count {
        // When b outreaches a block there are just two blocks, so `reach` terms are all there are.
        let latest = narrow.forward(&terms[terms.len() - reach..]);
        let owed = narrow.product(latest, Some(&b_spectrum), reach..2 * reach);
        let rest = super::sub(field, head(a.get(terms.len()..).unwrap_or(&[]), block), &owed);
        terms.extend(over_b(&rest, block.min(count - terms.len())));
    }
    terms
}

/// The sums Σ α^k, for k = 1..=`count`, of the α with f = Π(1 − αx).
pub fn power_sums(field: Field, f: &[u64], count: usize) -> Vec<u64> {
    let slope: Vec<u64> = super::derivative(field, f).into_iter().map(|c| field.neg(c)).collect();
    series_div(field, &slope, f, count)
}

/// Inverts [`power_sums`]: one coefficient more than there are sums. The prime must exceed their
/// count.
pub fn from_power_sums(field: Field, sums: &[u64]) -> Vec<u64> {
    let slope: Vec<u64> = sums.iter().map(|&sum| field.neg(sum)).collect();
    exp_of_integral(field, &slope).expect(UNITS)
}

/// 1/k at each positive place k below `count`.
fn all_reciprocals(field: Field, count: usize) -> Result<Vec<u64>> {
    let known = reciprocals(field, count);
    if known.len() < count { Err(not_a_unit(field, known.len() as u64)) } else { Ok(known) }
}

/// `count` terms of log f = ∫ f'/f, for f(0) = 1.
pub fn series_log(field: Field, f: &[u64], count: usize) -> Result<Vec<u64>> {
    let mut terms = all_reciprocals(field, count)?;
    terms.truncate(count);
    let derivative = super::derivative(field, head(f, count));
    let slope = series_div(field, &derivative, f, count.saturating_sub(1));
    terms.iter_mut().skip(1).zip(slope).for_each(|(term, c)| *term = field.mul_residues(*term, c));
    Ok(terms)
}

/// `count` terms of exp f, for f(0) = 0.
pub fn series_exp(field: Field, f: &[u64], count: usize) -> Result<Vec<u64>> {
    let Some(length) = count.checked_sub(1) else { return Ok(Vec::new()) };
    let mut slope = super::derivative(field, head(f, count));
    slope.resize(length, 0);
    exp_of_integral(field, &slope)
}

/// The f with f' = `slope`·f and f(0) = 1, to one term more than the slope has. Newton's iteration
/// finds it, carrying 1/f along.
fn exp_of_integral(field: Field, slope: &[u64]) -> Result<Vec<u64>> {
    let factors = all_reciprocals(field, slope.len() + 1)?;
    let (mut lengths, mut first) = (Vec::new(), slope.len() + 1);
    while wants_transform(field, first / 6) {
        lengths.push(first);
        first = first.div_ceil(2);
    }
    let mut f = Vec::with_capacity(slope.len() + 1);
    f.push(1);
    for &factor in &factors[1..first] {
        f.push(field.mul_residues(field.dot_reversed(slope, &f), factor));
    }
    if lengths.is_empty() {
        return Ok(f);
    }
    let mut inverse = series_inverse(field, &f, f.len());
    while let Some(length) = lengths.pop() {
        let known = f.len();
        let plan = Plan::new(field, Shape::cyclic(length));
        let spectrum = plan.forward(&f);
        let defect = plan.product(
            plan.forward(&slope[..length - 1]),
            Some(&spectrum),
            known - 1..length - 1,
        );
        let missing = mul_window(field, &defect, &inverse, 0..length - known);
        let logarithm: Vec<u64> =
            missing.iter().zip(&factors[known..]).map(|(&c, &k)| field.mul(c, k)).collect();
        f.extend(plan.product(plan.forward(&logarithm), Some(&spectrum), 0..length - known));
        if !lengths.is_empty() {
            refine_inverse(field, &f, &mut inverse, length);
        }
    }
    Ok(f)
}
