//! Costs of holonomic sequences.

use cfinite_poly::kernel::Cost;

/// So many `steps` of a rule whose coefficients take `factor_bits`, to terms of `bits` bits.
pub fn binary_splitting(steps: f64, order: f64, factor_bits: f64, bits: f64) -> Cost {
    let (products, levels) = (order.powi(3) + 1.0, (bits + 4096.0).log2() - 6.0);
    Cost {
        bytes: (order * order + 8.0) * bits,
        work: steps * factor_bits * products * levels / 2.0,
    }
}
