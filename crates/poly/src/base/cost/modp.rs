//! Costs of polynomials modulo a number, and of factoring. A length counts coefficients.

use super::Cost;
use crate::modp::fp;

/// A product modulo a word and a polynomial of this degree, by the cheaper method.
pub fn mod_product(degree: usize) -> Cost {
    let degree = degree as f64;
    Cost::work(200.0 + degree * (2.0 * degree).min(6.0 * (degree + 2.0).log2()))
}

/// A power modulo a word and a polynomial. About half the exponent's `bits` cost a second product.
pub fn mod_power(degree: usize, bits: u64) -> Cost {
    mod_product(degree).repeated(1.5 * bits as f64)
}

/// A result of this `length` modulo a word, by so many `products` on up to four primes.
pub fn mod_result(length: f64, products: f64) -> Cost {
    // The logarithm of the length is taken as 24, which spares small jobs from computing it.
    Cost { bytes: 200.0 * length, work: 6.0 * 24.0 * length * products }
}

/// The gcd of two polynomials modulo a word, and the first over it.
pub fn mod_common_factor(first: usize, second: usize) -> Cost {
    let euclid = first as f64 * (200.0 + first.min(2000) as f64);
    mod_product(first.max(second)) + Cost::work(euclid)
}

/// The inverses of two polynomials modulo each other and a word, and their product of `length`.
pub fn mod_cofactors(length: usize) -> Cost {
    mod_product(length).repeated(30.0)
}

/// A table of so many `powers` modulo a word and a polynomial.
pub fn mod_power_table(degree: usize, powers: usize) -> Cost {
    Cost::bytes(16.0 * degree as f64 * powers as f64) + mod_product(degree).repeated(powers as f64)
}

/// The dot products that substitute such a table into a polynomial of `length`.
pub fn mod_substitution(degree: usize, length: usize) -> Cost {
    Cost::work(0.7 * degree as f64 * length as f64)
}

/// The √(n/2) baby steps of factoring degree n modulo a prime, from a table of n^(3/4) powers.
pub fn mod_baby_steps(degree: usize) -> Cost {
    let (steps, powers) = ((degree as f64 / 2.0).sqrt(), (degree as f64).powf(0.75));
    mod_power_table(degree, powers as usize) + mod_substitution(degree, degree).repeated(steps)
}

/// The degrees of the factors modulo a long prime: a p-th power and a gcd for each up to half.
pub fn long_factor_degrees(length: usize, bits: u64) -> Cost {
    let (length, bits) = (length as f64, bits as f64);
    Cost::work(length * (length + bits) * (500.0 + 10.0 * bits)).repeated(length / 2.0)
}

/// A product of integer polynomials with `length` coefficients of `bits` bits.
pub fn factor_product(length: usize, bits: u64) -> Cost {
    Cost::work(length as f64 * (200.0 + 4.0 * bits as f64))
}

/// Reducing two integer polynomials of this `height` in bits, and one image of their gcd.
pub fn factor_gcd_image(shorter: usize, longer: usize, height: u64) -> Cost {
    let words = height as f64 / 64.0;
    let reducing = longer as f64 * (100.0 + words * (10.0 + words / 2.0));
    Cost::work(reducing + 3.0 * fp::gcd_work(shorter))
}

/// Choosing among the reversed and scaled forms of a polynomial: products, and a gcd a coefficient.
pub fn factor_best_form(length: usize, height: u64) -> Cost {
    let words = height as f64 / 64.0;
    factor_product(length, height).repeated(8.0) + Cost::work(2.0 * length as f64 * words * words)
}

/// Finding a prime, and testing whether a polynomial is square-free modulo it.
pub fn factor_image(length: usize, height: u64) -> Cost {
    Cost::work(length as f64 * (length as f64 + height as f64 / 16.0) + 1e4)
}

/// The degrees of a polynomial's factors modulo a small prime: a gcd for each up to half.
pub fn factor_degree_sieve(length: usize) -> Cost {
    Cost::work((length as f64).powi(3))
}

/// Testing so many subsets of modular factors by the sum of their roots.
pub fn factor_subsets(count: f64) -> Cost {
    Cost::work(100.0 * count)
}

/// Hensel's step from a modulus of `bits` bits, at one node of this `length`.
pub fn hensel_node(length: usize, bits: u64) -> Cost {
    factor_product(length, bits).repeated(12.0)
}

/// That step on a tree with so many `coefficients`, of which about half are in inner nodes.
pub fn hensel_tree(coefficients: usize, bits: u64) -> Cost {
    Cost::bytes(coefficients as f64 * (256.0 + 2.0 * bits as f64))
        + hensel_node(coefficients, bits).repeated(0.5)
}

/// The lattice that recombines so many modular `factors`.
pub fn recombination_lattice(factors: usize) -> Cost {
    Cost::bytes(64.0 * (factors as f64).powi(2))
}

/// One of its columns: `products` modulo a number of `bits` bits, and a bound over `length` terms.
pub fn recombination_column(products: usize, bits: u64, length: usize) -> Cost {
    let words = (bits / 64 + 1) as f64;
    Cost::work(products as f64 * (150.0 + 4.0 * words.powf(1.6)) + 60.0 * length as f64)
}

/// The product of this `degree` of so many modular `factors`, by a tree.
pub fn recombination_candidate(degree: usize, bits: u64, factors: usize) -> Cost {
    factor_product(degree, bits).repeated((factors as f64).log2().max(1.0))
}

/// Finding a prime, and a polynomial's values modulo it at roots of unity of so many `orders`.
pub fn cyclotomic_suspects(length: usize, height: u64, orders: usize) -> Cost {
    Cost::work(2e4 + length as f64 * (8.0 + height as f64 / 64.0 + orders as f64))
}

/// Trying every order of a root of unity on a polynomial.
pub fn cyclotomic_search(length: usize) -> Cost {
    Cost::work((length as f64).powi(2))
}

/// Multiplying a series by Φ_k, where k has so many `primes`: a pass for each square-free divisor.
pub fn cyclotomic_series(primes: usize, length: usize) -> Cost {
    Cost::work((20 << primes) as f64 * length as f64)
}
