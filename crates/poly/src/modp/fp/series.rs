//! Power series: inverse, quotient, and Newton's identities.

use super::mul::{Plan, mul_window};
use super::{head, invert};
use crate::arith::transform::Shape;
use crate::arith::word::Field;
use crate::base::tuning::FP_NEWTON_MIN_LEN;

/// [`series_div`], term by term.
pub fn series_div_naive(field: Field, a: &[u64], b: &[u64], count: usize) -> Vec<u64> {
    let inverse = invert(field, b[0]);
    let mut terms: Vec<u64> = Vec::with_capacity(count);
    for index in 0..count {
        let earlier = b[1..].iter().copied().zip(terms.iter().rev().copied());
        let term =
            field.sub(a.get(index).copied().unwrap_or(0), field.sum_products(earlier, b.len()));
        terms.push(if inverse == 1 { term } else { field.mul(term, inverse) });
    }
    terms
}

/// Extends an inverse of `f` to `count` terms, at most twice as many as it has.
fn refine_inverse(field: Field, f: &[u64], inverse: &mut Vec<u64>, count: usize) {
    let known = inverse.len();
    let plan = Plan::new(field, Shape::cyclic(count));
    let spectrum = plan.forward(inverse);
    let error = plan.product(plan.forward(head(f, count)), Some(&spectrum), None, known..count);
    let correction = plan.product(plan.forward(&error), Some(&spectrum), None, 0..count - known);
    inverse.extend(correction.into_iter().map(|c| field.neg(c)));
}

/// `count` terms of 1/`f`, by Newton's iteration.
pub fn series_inverse(field: Field, f: &[u64], count: usize) -> Vec<u64> {
    if count < FP_NEWTON_MIN_LEN {
        return series_div_naive(field, &[1], f, count);
    }
    let mut inverse = series_inverse(field, f, count.div_ceil(2));
    refine_inverse(field, f, &mut inverse, count);
    inverse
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
    let (wide, narrow) = (Shape::truncated(block + reach), Shape::truncated(reach + degree + 1));
    let (wide, narrow) = (Plan::new(field, wide), Plan::new(field, narrow));
    let (inverse_spectrum, b_spectrum) = (wide.forward(&inverse), narrow.forward(b));
    let mut terms = mul_window(field, a, &inverse, 0..block);
    while terms.len() < count {
        // When b outreaches a block there are just two blocks, so `reach` terms are all there are.
        let latest = narrow.forward(&terms[terms.len() - reach..]);
        let owed = narrow.product(latest, Some(&b_spectrum), None, reach..2 * reach);
        let rest = super::sub(field, head(a.get(terms.len()..).unwrap_or(&[]), block), &owed);
        let wanted = 0..block.min(count - terms.len());
        terms.extend(match rest.len() <= reach {
            true => wide.product(wide.forward(&rest), Some(&inverse_spectrum), None, wanted),
            false => mul_window(field, &rest, &inverse, wanted),
        });
    }
    terms
}

/// The sums Σ α^k, for k = 1..=`count`, of the α with f = Π(1 − αx).
pub fn power_sums(field: Field, f: &[u64], count: usize) -> Vec<u64> {
    let slope: Vec<u64> = super::derivative(field, f).into_iter().map(|c| field.neg(c)).collect();
    series_div(field, &slope, f, count)
}

/// Inverts [`power_sums`]: one coefficient more than there are sums. The prime must exceed that.
///
/// It solves f' + s·f = 0 by Newton's iteration, carrying 1/f along.
pub fn from_power_sums(field: Field, sums: &[u64]) -> Vec<u64> {
    // Entry k is −1/k.
    let mut factors = vec![0, field.neg(1)];
    for k in 2..=sums.len() as u64 {
        factors.push(
            field.mul(field.neg(field.modulus() / k), factors[(field.modulus() % k) as usize]),
        );
    }
    let mut lengths = vec![sums.len() + 1];
    while let Some(&length) = lengths.last().filter(|&&length| length >= FP_NEWTON_MIN_LEN) {
        lengths.push(length.div_ceil(2));
    }
    let mut f = vec![1];
    for &factor in &factors[1..lengths.pop().expect("the full length is there")] {
        let sum = field.sum_products(sums.iter().copied().zip(f.iter().rev().copied()), f.len());
        f.push(field.mul(sum, factor));
    }
    let mut inverse = series_inverse(field, &f, f.len());
    while let Some(length) = lengths.pop() {
        let known = f.len();
        let plan = Plan::new(field, Shape::cyclic(length));
        let spectrum = plan.forward(&f);
        let defect = plan.product(
            plan.forward(&sums[..length - 1]),
            Some(&spectrum),
            None,
            known - 1..length - 1,
        );
        let slope = mul_window(field, &defect, &inverse, 0..length - known);
        let logarithm: Vec<u64> =
            slope.iter().zip(&factors[known..]).map(|(&c, &k)| field.mul(c, k)).collect();
        f.extend(plan.product(plan.forward(&logarithm), Some(&spectrum), None, 0..length - known));
        if !lengths.is_empty() {
            refine_inverse(field, &f, &mut inverse, length);
        }
    }
    f
}
