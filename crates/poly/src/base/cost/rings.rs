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

/// The `count` coefficients of a power, of `bits` bits, from a polynomial of so many `limbs`. The
/// memory has room for what callers mostly do next, which is to copy or print it.
pub fn power_by_recurrence(count: f64, limbs: f64, bits: f64) -> Cost {
    Cost { bytes: 64.0 + bits / 2.0, work: 100.0 + bits * (limbs + 12.0) / 64.0 } * count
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

/// The value, of `bits` bits, of a polynomial with `length` coefficients.
pub fn evaluation(length: f64, bits: f64) -> Cost {
    integers(1.0, bits) + Cost::work(100.0 * length)
}

/// The differences of so many `points`, which have `bits` bits together, and their products.
pub fn interpolation(points: f64, bits: f64) -> Cost {
    integers(points, bits) + Cost::work(150.0 * points * points)
}

/// `count` terms of a composition modulo one prime: four products for each halving.
pub fn modular_composition(count: f64) -> Cost {
    Cost::work(2000.0 + 12.0 * count * (count + 2.0).log2().powi(2))
}

/// A Padé approximant to `count` terms, with a denominator of this `degree`, modulo one prime.
pub fn modular_pade(count: f64, degree: f64) -> Cost {
    Cost::work((degree + 1.0) * (300.0 + 4.0 * count))
}

/// The length²/2 sums of Pascal's triangle on numbers of `bits` bits.
pub fn pascal(length: f64, bits: f64) -> Cost {
    let digits = bits / 48.0 + 2.0;
    Cost {
        bytes: length * (100.0 + 24.0 * digits),
        work: length * (300.0 + digits * (10.0 + length / 4.0)),
    }
}

/// Horner's rule on so many `terms` at a `precision` in bits, for a point of `point_bits` bits.
pub fn real_value(terms: f64, precision: f64, point_bits: f64) -> Cost {
    let product = precision / 64.0 * (2.0 + point_bits / 64.0).min(150.0);
    Cost { bytes: 4.0 * precision, work: terms * (120.0 + product) }
}

/// The residues of `length` integers of `bits` bits modulo one word.
pub fn reduction(length: f64, bits: f64) -> Cost {
    Cost::work(length * (10.0 + bits / 32.0))
}

/// One of Newton's steps for a root modulo a number of `modulus_bits` bits.
pub fn lifting_a_root(length: f64, bits: f64, modulus_bits: f64) -> Cost {
    real_value(length, bits + 6.0 * modulus_bits, modulus_bits).repeated(2.0)
}

/// Keeping `count` integers of `bits` bits.
pub fn stored(count: f64, bits: f64) -> Cost {
    Cost::bytes(count * (64.0 + bits / 8.0))
}
