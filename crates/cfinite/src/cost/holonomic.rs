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

/// So many `steps` modulo a number, one after another, with entries of `bits` bits.
pub fn modular_steps(steps: f64, order: f64, bits: f64) -> Cost {
    let work = steps * (order.powi(3) + 1.0) * (20.0 + bits / 2.0);
    Cost { bytes: order * order * 32.0 * bits, work }
}

/// A product of steps whose entries are polynomials of this `degree`, and its values at as many points.
pub fn giant_steps(degree: f64, order: f64) -> Cost {
    let levels = (degree + 2.0).log2();
    let work = degree * (order.powi(3) + 1.0) * 30.0 * levels * levels;
    Cost { bytes: degree * (32.0 * order * order + 16.0 * levels), work }
}

/// So many `count` combinations of `dimension` rational functions, of this degree and height.
pub fn forms(count: f64, dimension: f64, degree: f64, bits: f64) -> Cost {
    let size = (degree + 1.0) * (64.0 + bits);
    Cost { bytes: 128.0 + size / 2.0, work: 2000.0 + size * (20.0 + degree) } * (count * dimension)
}
