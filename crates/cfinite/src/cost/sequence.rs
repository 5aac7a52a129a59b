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

/// Squaring a remainder of this `order` until its coefficients have so many `bits`. Their transforms
/// take most of the memory.
pub fn far_power(order: f64, bits: f64) -> Cost {
    Cost { bytes: 64.0 + 1.75 * bits, work: 100.0 + 5.0 * bits } * order
}
