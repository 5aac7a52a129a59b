//! Costs in `lift`.

use super::Cost;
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
    g as f64 * (200.0 + 0.25 * (h + f + g) as f64)
}

/// The work of a Hadamard product modulo one prime: power sums for a denominator of this `degree`,
/// then a numerator for each of the `classes` of powers.
pub fn hadamard_image(degree: usize, classes: usize) -> f64 {
    (4.0 + 4.0 * classes as f64) * fp::mul_work(degree)
}
