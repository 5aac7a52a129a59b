//! Costs in `asymptotics`.

use cfinite_poly::kernel::Cost;

use super::disc_operation;

/// So many Taylor coefficients of a polynomial with `length` coefficients, at a complex interval.
pub fn taylor_at_disc(count: usize, length: usize, precision: u64) -> Cost {
    disc_operation(precision).repeated(2.0 * count as f64 * length as f64)
}

/// So many formal `solutions` of a rule of some `order`, each to `length` terms.
pub fn formal_solutions(solutions: usize, order: usize, length: usize, precision: u64) -> Cost {
    let (order, length) = (order as f64, length as f64);
    let operations = length * length * (3.0 * (order + 1.0) + length / 6.0);
    disc_operation(precision).repeated(solutions as f64 * operations)
}

/// Fitting so many formal `solutions` of `length` terms to as many terms of a sequence.
pub fn solution_fit(solutions: usize, length: usize, precision: u64) -> Cost {
    let solutions = solutions as f64;
    let each = solutions + 2.0 * length as f64 + precision as f64 / 2.0;
    disc_operation(precision).repeated(solutions * solutions * each)
}

/// The terms at `index` of a rule whose coefficients take `factor_bits` there, by binary splitting.
pub fn far_window(index: f64, order: usize, factor_bits: f64) -> Cost {
    Cost::work((order as f64 + 1.0).powi(3) * index * factor_bits * index.log2())
}
