//! Exact Gram determinants.

use num_bigint::BigInt;

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::lift::{Lift, PRIME_BITS};

/// The Gram determinants of the first 0, 1, 2, … of the linearly independent `rows`.
///
/// They are positive, and at most the product of the squared lengths (Hadamard). An unlucky prime
/// divides one of them.
pub fn leading_minors(rows: &[Vec<i64>], meter: &Meter) -> Result<Vec<BigInt>> {
    let count = rows.len();
    meter.charge(cost::gram_matrix(count, rows.first().map_or(0, Vec::len)))?;
    let inner = |a: &[i64], b: &[i64]| {
        BigInt::from(a.iter().zip(b).map(|(&a, &b)| i128::from(a) * i128::from(b)).sum::<i128>())
    };
    let lower_row = |k: usize| rows[..=k].iter().map(|other| inner(&rows[k], other)).collect();
    let gram: Vec<Vec<BigInt>> = (0..rows.len()).map(lower_row).collect();
    let bits: f64 = gram.iter().enumerate().map(|(k, row)| integer::log2(&row[k])).sum();
    let (inputs, image) =
        (Vec::from_iter(gram.iter().map(Vec::as_slice)), cost::gram_minors(count));
    meter.charge(image.repeated((bits / PRIME_BITS).ceil()))?;
    let job = Lift::new("finding Gram determinants", &inputs, image.work, meter.context);
    job.unlucky(count as f64 * bits).by_bound(count + 1, bits, minors_modulo)
}

/// By the decomposition L·D·Lᵀ, which fails if the prime divides a minor.
fn minors_modulo(field: Field, gram: &[Vec<u64>]) -> Option<Vec<u64>> {
    let mut minors = vec![1];
    let mut lower: Vec<Vec<u64>> = Vec::new();
    let mut pivot_inverses = Vec::new();
    for (k, row) in gram.iter().enumerate() {
        // Row k of L·D.
        let mut scaled = Vec::with_capacity(k);
        for (&entry, earlier) in row.iter().zip(&lower) {
            scaled.push(field.sub(entry, field.dot(&scaled, earlier)));
        }
        lower.push(scaled.iter().zip(&pivot_inverses).map(|(&a, &b)| field.mul(a, b)).collect());
        let pivot = field.sub(row[k], field.dot(&scaled, &lower[k]));
        pivot_inverses.push(field.inv(pivot)?);
        minors.push(field.mul(minors[k], pivot));
    }
    Some(minors)
}
