//! Costs in `rings` and `certified`.

use super::{Cost, integers};

/// Writing a fraction as a decimal of so many `digits`.
pub fn decimal(digits: f64) -> Cost {
    integers(1.0, 4.0 * digits).repeated(10.0)
}

/// `count` terms of `bits` bits, each from `lags` earlier ones. Past 200 lags, fast products take
/// over.
pub fn expansion(count: f64, lags: f64, bits: f64) -> Cost {
    Cost { bytes: 100.0 + bits / 8.0, work: lags.min(200.0) * (30.0 + bits / 32.0) } * count
}

/// So many derivatives of a rational function that grows to `length` coefficients of `bits` bits.
pub fn derivatives(count: f64, length: f64, bits: f64) -> Cost {
    Cost::work(count * (length + 1.0) * (1000.0 + 4.0 * bits))
}

/// One product of balls of `precision` bits.
fn ball_product(precision: f64) -> Cost {
    let words = precision / 64.0;
    Cost::work(400.0 + words * (20.0 + words.min(500.0)))
}

/// A sum of so many `products` of balls, of which only some are large enough to be `computed`.
/// Their exponents have `exponent_bits` bits.
pub fn ball_sum(products: f64, computed: f64, exponent_bits: f64, precision: f64) -> Cost {
    Cost::work(products * (80.0 + exponent_bits / 32.0)) + ball_product(precision) * computed
}

/// Graeffe's squarings of `length` balls: about 12 pass before most products are negligible.
pub fn root_squarings(length: f64, precision: f64) -> Cost {
    let pairs = length * length / 4.0 + length;
    Cost::bytes(length * (400.0 + 2.0 * precision)) + ball_product(precision) * (12.0 * pairs)
}

/// So many square roots of both ends of an interval.
pub fn square_roots(count: f64, precision: f64) -> Cost {
    ball_product(precision) * (6.0 * count)
}

/// So many `products` modulo a polynomial of this `degree`, keeping a ladder of `levels` powers.
pub fn threshold_search(degree: f64, bits: f64, levels: f64, products: f64) -> Cost {
    Cost {
        bytes: degree * (levels + 60.0) * (32.0 + bits / 8.0),
        work: products * degree * (2000.0 + 7.0 * bits),
    }
}
