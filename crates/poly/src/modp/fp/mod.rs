//! Polynomials modulo a word, as lists of residues from the constant term up.
//!
//! Polynomials end in a nonzero residue; windows and series have the length asked for. Whatever
//! divides needs a unit to divide by, and panics otherwise.

mod berlekamp_massey;
mod divide;
mod euclid;
mod far_term;
mod matrix;
mod mul;
mod series;

pub use berlekamp_massey::{Profile, berlekamp_massey, berlekamp_massey_from};
pub use divide::{Modulus, div_rem, div_rem_naive};
pub use euclid::{gcd, gcd_work, inverse_mod, pade};
pub use far_term::far_term;
pub use mul::{mul, mul_naive, mul_transform, mul_window, mul_work};
pub use series::{from_power_sums, power_sums, series_div, series_div_naive};

use crate::arith::word::Field;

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

/// The multiple with leading coefficient 1; zero stays zero.
pub fn monic(field: Field, f: &[u64]) -> Vec<u64> {
    f.last().map_or_else(Vec::new, |&leading| scaled(field, f, invert(field, leading)))
}

/// The derivative.
pub fn derivative(field: Field, f: &[u64]) -> Vec<u64> {
    trimmed((0..).zip(f).skip(1).map(|(power, &c)| field.mul(c, power)).collect())
}

fn invert(field: Field, unit: u64) -> u64 {
    field.inv(unit).expect("division by a unit")
}

#[cfg(test)]
mod tests;
