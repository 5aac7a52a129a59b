//! Costs in `closed_form`, and in solving the recurrences that are read.

use cfinite_poly::kernel::Cost;

/// The work of a product and a sum in a number field, for each coefficient and each bit of one.
const FIELD_WORK_PER_COEFFICIENT: f64 = 2000.0;
const FIELD_WORK_PER_BIT: f64 = 20.0;

/// The residue at a root of some `multiplicity` and `degree`: a series division by `lags` terms,
/// and the change from binomials to powers of n, on numbers of `bits` bits.
pub fn residue_at_root(multiplicity: f64, degree: f64, lags: f64, bits: f64) -> Cost {
    let dividing = lags * (FIELD_WORK_PER_COEFFICIENT + FIELD_WORK_PER_BIT * bits);
    let converting = multiplicity * (200.0 + bits / 16.0);
    Cost { bytes: bits, work: dividing + converting } * (multiplicity * degree)
}

/// The first `terms` of the expansion of a polynomial of some `length` at a root.
pub fn expansion_at_root(terms: f64, length: f64, bits: f64) -> Cost {
    Cost { bytes: 64.0 + bits / 4.0, work: terms * (200.0 + bits / 8.0) } * length
}

/// The values of a sum over the roots of a polynomial of some `degree`, at `count` indices.
pub fn root_sum_values(count: f64, degree: f64) -> Cost {
    let product = degree * degree * (200.0 + count / 8.0);
    Cost::work(product * (count + 2.0).log2()).repeated(count)
}

/// Setting up a matrix of fractions.
pub fn conditions(rows: f64, columns: f64) -> Cost {
    Cost { bytes: 128.0, work: 200.0 } * (rows * columns)
}

/// The partial fractions of a function of this `length` over so many `factors`, modulo a prime.
pub fn shares_image(length: usize, factors: usize) -> f64 {
    200.0 * length as f64 * (factors as f64 + 10.0)
}
