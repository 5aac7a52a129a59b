//! Exact Gram determinants.

use num_bigint::BigInt;
use num_traits::One;

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::lift;

/// The Gram determinants of the first 0, 1, 2, … of the linearly independent `rows`.
///
/// They are positive, and at most the product of the squared lengths (Hadamard), so they are
/// known once the primes' product passes that.
pub fn leading_minors(rows: &[Vec<i64>], meter: &Meter) -> Result<Vec<BigInt>> {
    let count = rows.len() as f64;
    meter.spend(count * count * (20 + rows.first().map_or(0, Vec::len)) as f64)?;
    let inner = |a: &[i64], b: &[i64]| {
        BigInt::from(a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum::<i128>())
    };
    let lower_row = |k: usize| rows[..=k].iter().map(|other| inner(&rows[k], other)).collect();
    let gram: Vec<Vec<BigInt>> = (0..rows.len()).map(lower_row).collect();
    let bound = gram.iter().enumerate().fold(BigInt::one(), |bound, (k, row)| bound * &row[k]);

    let mut minors = vec![BigInt::ZERO; rows.len() + 1];
    let mut modulus = BigInt::one();
    for field in (0..).map(|index| Field::new(lift::prime(index))) {
        if modulus > bound {
            break;
        }
        meter.spend(count * (count * count / 6.0 + 20.0 * count + 1e3))?;
        let Some(images) = minors_modulo(field, &gram) else { continue };
        let inverse = field.inv(field.reduce(&modulus)).expect("distinct primes");
        for (minor, image) in minors.iter_mut().zip(images) {
            *minor += &modulus * field.mul(field.sub(image, field.reduce(minor)), inverse);
        }
        modulus = integer::mul(&modulus, &field.modulus().into());
    }
    Ok(minors)
}

/// By the decomposition L·D·Lᵀ, which fails if the prime divides a minor.
fn minors_modulo(field: Field, gram: &[Vec<BigInt>]) -> Option<Vec<u64>> {
    let mut minors = vec![1];
    let mut lower: Vec<Vec<u64>> = Vec::new();
    let mut pivot_inverses = Vec::new();
    for (k, row) in gram.iter().enumerate() {
        // Row k of L·D.
        let mut scaled = Vec::with_capacity(k);
        for (entry, earlier) in row.iter().zip(&lower) {
            scaled.push(field.sub(field.reduce(entry), field.dot(&scaled, earlier)));
        }
        lower.push(scaled.iter().zip(&pivot_inverses).map(|(&a, &b)| field.mul(a, b)).collect());
        let pivot = field.sub(field.reduce(&row[k]), field.dot(&scaled, &lower[k]));
        pivot_inverses.push(field.inv(pivot)?);
        minors.push(field.mul(minors[k], pivot));
    }
    Some(minors)
}
