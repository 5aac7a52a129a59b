//! Polynomials modulo a word, as lists of residues from the constant term up.
//!
//! Polynomials end in a nonzero residue; windows and series have the length asked for. Whatever
//! divides needs a unit to divide by: if it returns no `Result`, it panics otherwise.

mod berlekamp_massey;
mod compose;
mod divide;
mod euclid;
mod far_term;
mod matrix;
mod mul;
mod points;
mod series;

pub use berlekamp_massey::{Massey, Profile, berlekamp_massey, berlekamp_massey_from};
pub use compose::{compose, pow};
pub use divide::{Modulus, div_rem, div_rem_naive, try_div_rem};
pub use euclid::{
    extended_gcd, gcd, gcd_up_to_unit, gcd_work, inverse_mod, pade, resultant,
    resultant_with_cofactors, try_gcd,
};
pub use far_term::far_term;
pub use mul::{add_narrow, mul, mul_naive, mul_transform, mul_window, mul_work, multiplier};
pub use points::{evaluate, evaluate_many, interpolate};
pub use series::{
    from_power_sums, power_sums, series_div, series_div_naive, series_exp, series_log,
    try_series_inverse,
};

use crate::arith::vectors;
use crate::arith::word::Field;
use crate::base::error::{Error, Result};

/// What a function that returns no `Result` expects of its caller.
const UNITS: &str = "division by a unit";

/// Drops trailing zeros.
pub fn trimmed(mut f: Vec<u64>) -> Vec<u64> {
    f.truncate(f.iter().rposition(|&c| c != 0).map_or(0, |top| top + 1));
    f
}

/// The coefficients in the opposite order.
pub fn reversed(f: &[u64]) -> Vec<u64> {
    f.iter().rev().copied().collect()
}

/// The first `length` coefficients, or all if there are fewer.
pub fn head(f: &[u64], length: usize) -> &[u64] {
    &f[..f.len().min(length)]
}

fn combine(a: &[u64], b: &[u64], operation: impl Fn(u64, u64) -> u64) -> Vec<u64> {
    let mut result = a.to_vec();
    result.resize(a.len().max(b.len()), 0);
    result.iter_mut().zip(b).for_each(|(x, &y)| *x = operation(*x, y));
    trimmed(result)
}

/// a + b.
pub fn add(field: Field, a: &[u64], b: &[u64]) -> Vec<u64> {
    combine(a, b, |x, y| field.add(x, y))
}

/// a − b.
pub fn sub(field: Field, a: &[u64], b: &[u64]) -> Vec<u64> {
    combine(a, b, |x, y| field.sub(x, y))
}

/// Each coefficient times `factor`; the length is kept.
pub fn scaled(field: Field, f: &[u64], factor: u64) -> Vec<u64> {
    let mut result = vec![0; f.len()];
    field.add_scaled(&mut result, f, factor);
    result
}

/// Replaces each t of `target` by a·t + b·s, for the s at its place in `source`, which is as long.
/// An elimination by such steps takes no inverse.
pub fn combine_rows(field: Field, target: &mut [u64], source: &[u64], [a, b]: [u64; 2]) {
    assert_eq!(target.len(), source.len(), "the rows are equally long");
    if !vectors::combine(field.modulus(), (target, Some(a)), [source], [b]) {
        let pairs = target.iter_mut().zip(source);
        pairs.for_each(|(t, &s)| *t = field.sum_products([(a, *t), (b, s)].into_iter(), 2));
    }
}

/// The multiple with leading coefficient 1; zero stays zero.
pub fn monic(field: Field, f: &[u64]) -> Vec<u64> {
    f.last().map_or_else(Vec::new, |&leading| scaled(field, f, invert(field, leading)))
}

/// The derivative.
pub fn derivative(field: Field, f: &[u64]) -> Vec<u64> {
    trimmed((0..).zip(f).skip(1).map(|(power, &c)| field.mul(c, power)).collect())
}

/// The antiderivative that begins with 0.
pub fn integral(field: Field, f: &[u64]) -> Result<Vec<u64>> {
    let known = reciprocals(field, f.len() + 1);
    let term = |(power, &c): (usize, &u64)| match known.get(power) {
        Some(&reciprocal) => Ok(field.mul(c, reciprocal)),
        None if c == 0 => Ok(0),
        None => {
            let inverse = field.inv(field.reduce_word(power as u64));
            Ok(field.mul(c, inverse.ok_or_else(|| not_a_unit(field, power as u64))?))
        }
    };
    [Ok(0)].into_iter().chain((1..).zip(f).map(term)).collect()
}

/// 1/k at each positive place k below `count`; the list ends early at a prime of the modulus m.
///
/// If m = q·k + r, then 1/k = −q/r.
fn reciprocals(field: Field, count: usize) -> Vec<u64> {
    let mut reciprocals = Vec::with_capacity(count.max(2));
    reciprocals.extend([0, 1]);
    for k in 2..count as u64 {
        let (quotient, remainder) = (field.modulus() / k, field.modulus() % k);
        if remainder == 0 {
            break;
        }
        reciprocals
            .push(field.mul_residues(field.modulus() - quotient, reciprocals[remainder as usize]));
    }
    reciprocals
}

/// `f` modulo x^`size` − 1.
fn wrap(field: Field, f: &[u64], size: usize) -> Vec<u64> {
    let mut wrapped = head(f, size).to_vec();
    for turn in f.chunks(size).skip(1) {
        wrapped.iter_mut().zip(turn).for_each(|(sum, &c)| *sum = field.add(*sum, c));
    }
    wrapped
}

fn invert(field: Field, unit: u64) -> u64 {
    field.inv(unit).expect(UNITS)
}

/// 1/`residue`, or the error that says why there is none.
pub fn try_invert(field: Field, residue: u64) -> Result<u64> {
    field.inv(residue).ok_or_else(|| not_a_unit(field, residue))
}

fn not_a_unit(field: Field, value: u64) -> Error {
    Error::NotAUnit { value: value.into(), modulus: field.modulus().into() }
}

#[cfg(test)]
mod tests;
