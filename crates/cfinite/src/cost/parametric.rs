//! Costs in `parametric`.

use cfinite_poly::kernel::{Cost, cost};

/// So many `products` of polynomials, summed into so many `results` of this `length` and `bits`.
pub fn polynomial_products(products: f64, results: f64, length: f64, bits: f64) -> Cost {
    let one = cost::integers(length, bits);
    Cost { bytes: results * one.bytes / 4.0, work: products * one.work }
}

/// A Hadamard product of this `length` and `bits` at each of so many `points`, and its interpolation.
pub fn termwise_products(points: f64, length: f64, bits: f64) -> Cost {
    (cost::integers(length, bits) * points + cost::differences(points, bits) * length) * 2.0
}

/// The values in Q(y) of so many nodes of a formula, however small.
pub fn parametric_nodes(count: f64) -> Cost {
    Cost::work(2e4 * count)
}

/// A rule of this `order` for so many `terms` of this `degree` and `bits`, if the degrees rise steadily.
pub fn parametric_guess(terms: f64, order: f64, degree: f64, bits: f64) -> Cost {
    let points = 3.0 + order * degree / terms;
    let bits = bits + degree * points.log2();
    Cost::work(terms * bits * (20.0 + degree / 30.0)).repeated(points)
}
