//! Costs of evaluating formulas as sequences, and of proofs.

use cfinite_poly::kernel::{Cost, cost};
use cfinite_poly::{Context, Limit};

/// So many terms of a multiplied-out sum, each with its Hadamard products and gcds.
pub fn summed_terms(count: f64) -> Cost {
    Cost::work(count * 1e7)
}

/// The values at 0..`count` of a polynomial with `length` coefficients of `height` bits.
pub fn tabulation(count: f64, length: f64, height: f64) -> Cost {
    let bits = height + length * (count + 1.0).log2();
    Cost::work(count * length * (30.0 + bits / 32.0))
}

/// The generating function of a polynomial with `length` coefficients of `height` bits.
pub fn polynomial_sequence(length: f64, height: f64) -> Cost {
    cost::integers(length, height + length * (length + 1.0).log2())
}

/// The product of so many `factors` of this degree and height, as in a binomial coefficient.
pub fn falling_factorial(factors: f64, degree: f64, height: f64) -> Cost {
    cost::integers(factors * degree + 1.0, factors * (height + factors.log2()))
}

/// A formula at so many `points`, whose indices reach `extent` and whose sums nest `depth` deep.
pub fn evaluations(points: f64, extent: f64, depth: usize) -> Cost {
    let terms: f64 = (1..=depth).map(|level| 1.0 + extent / (level + 1) as f64).product();
    Cost::work(points * terms * (2000.0 + extent))
}

/// A sum or product of complex intervals of `precision` bits.
pub fn disc_operation(precision: u64) -> Cost {
    let words = precision as f64 / 64.0;
    Cost::work(700.0 + words * (30.0 + 4.0 * words))
}

/// One step of Weierstrass's iteration for so many `points` among the roots of this degree.
pub fn root_sweep(points: usize, degree: usize, precision: u64) -> Cost {
    disc_operation(precision).repeated(4.0 * points as f64 * degree as f64)
}

/// The weights of all characteristic roots of a sequence of this order.
pub fn expansion(order: usize, precision: u64) -> Cost {
    let order = order as f64;
    let storage = Cost::bytes(order * (600.0 + 2.0 * precision as f64));
    storage + disc_operation(precision).repeated(6.0 * order * order)
}

/// The sign of so many `terms`, with so many `powers` at `index`.
pub fn sign_query(powers: usize, terms: usize, index: u64, precision: u64) -> Cost {
    let squarings = (index as f64 + 2.0).log2();
    disc_operation(precision).repeated(2.0 * powers as f64 * squarings + 6.0 * terms as f64)
}

/// The work that a search may take when nothing promises that it ends: about a second under the
/// default limit, and up to a hundred times that without.
pub fn search_allowance(context: &Context) -> f64 {
    let allowed = context.allowed(Limit::Work) as f64;
    (allowed / 4000.0).clamp(1e9, 1e11).min(allowed)
}
