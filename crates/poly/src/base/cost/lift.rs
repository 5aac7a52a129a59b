//! Costs in `lift`.

use super::Cost;
use crate::base::tuning::RESIDUE_SUM_HALVING_MIN_LEN;
use crate::lift::leaf_primes;
use crate::modp::fp;

/// The work of reducing so many `values`, of so many `limbs` in all, modulo one prime.
pub fn reducing(values: usize, limbs: usize) -> f64 {
    limbs as f64 + 4.0 * values as f64
}

/// Chinese remaindering of so many `outputs` over so many `primes`. Each prime must be found, and
/// joins each output and the product tree's own numbers.
pub fn crt(outputs: usize, primes: f64) -> Cost {
    let (numbers, table) = (outputs as f64 + 10.0, 13.0 * leaf_primes(outputs) as f64);
    let joining = primes.min(128.0) + 200.0 * (primes / 128.0).log2().max(0.2);
    Cost { bytes: 20.0 * numbers + table, work: 8e3 + numbers * joining } * primes
}

/// The work of a sum of the residues of h/(f·g) modulo one of four primes, for these lengths.
pub fn residue_sum_image(h: usize, f: usize, g: usize) -> f64 {
    // The half-gcd grows about as the power 1.2 of the length.
    let share = (RESIDUE_SUM_HALVING_MIN_LEN as f64 / f.min(g) as f64).min(1.0);
    g as f64 * (200.0 + 0.25 * share.powf(0.8) * (h + f + g) as f64)
}

/// The work of a Hadamard product modulo one prime: power sums for a denominator of this `degree`,
/// then a numerator for each of the `classes` of powers.
pub fn hadamard_image(degree: usize, classes: usize) -> f64 {
    (4.0 + 4.0 * classes as f64) * fp::mul_work(degree)
}

/// A polynomial from its values, of `bits` bits, at so many consecutive `points`.
pub fn differences(points: f64, bits: f64) -> Cost {
    Cost { bytes: 64.0 + bits / 4.0, work: 500.0 + points * (20.0 + bits / 40.0) } * points
}

/// A rational function from its values at so many `points`, modulo one prime.
pub fn rational_interpolation(points: f64) -> Cost {
    Cost { bytes: 64.0, work: 1500.0 + 8.0 * points } * points
}

/// So many `functions` from their values at so many `points`, modulo about as many primes as
/// an eighth of the points.
pub fn rational_interpolations(functions: f64, points: f64) -> Cost {
    rational_interpolation(points) * (functions * (1.0 + points / 8.0))
}
