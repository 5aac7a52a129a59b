//! Costs in `sequence`.

use cfinite_poly::kernel::Cost;

/// So many Hadamard products, however small.
pub fn least_hadamard_products(count: u64) -> Cost {
    Cost::work(1e4 * count as f64)
}

/// A termwise power, one factor at a time, that ends at this `order` with coefficients of `bits`.
pub fn stepwise_power(exponent: u64, order: f64, bits: f64) -> Cost {
    Cost::work(exponent as f64 * order * bits)
}
