//! The costs of evaluating a formula.

use cfinite_poly::kernel::Cost;
use cfinite_poly::kernel::cost::integers;

/// Visiting one node of a tree, with small numbers.
pub fn node() -> Cost {
    Cost::work(200.0)
}

/// A product of two integers: by the schoolbook's method, or the transform where that is cheaper.
pub fn multiplying(bits: f64, other_bits: f64) -> Cost {
    let fast = integers(1.0, bits + other_bits);
    Cost { work: fast.work.min((1.0 + bits / 64.0) * (1.0 + other_bits / 64.0)), ..fast }
}

/// Adding fractions of so many bits in all, and the gcds with their denominators.
pub fn reducing(bits: f64, denominator_bits: f64) -> Cost {
    let gcds = multiplying(bits, denominator_bits);
    Cost { bytes: gcds.bytes, work: bits / 32.0 + gcds.work * (denominator_bits + 1.0).log2() }
}

/// An integer root, by Newton's method with long divisions.
pub fn root(bits: f64) -> Cost {
    Cost { bytes: integers(1.0, bits).bytes, work: 2e3 + (bits / 64.0).powi(2) * 8.0 }
}

/// A power or reciprocal, of `bits` bits, of a sum of square roots: it may have 2^`roots` parts.
pub fn surd_operation(roots: f64, bits: f64) -> Cost {
    integers(roots.exp2(), bits).repeated(roots.exp2())
}

/// A product of `count` numbers in arithmetic progression, the first of `bits` bits, by halving.
pub fn rising_product(count: f64, bits: f64) -> Cost {
    let levels = (count + 1.0).log2();
    integers(1.0, count * bits.max(levels)).repeated(levels / 8.0) + node().repeated(count)
}

/// Factoring a word, by Pollard's method at worst.
pub fn factoring_word(value: f64) -> Cost {
    Cost::work(500.0 + 20.0 * value.powf(0.25))
}

/// Listing the primes below `bound`.
pub fn sieve(bound: f64) -> Cost {
    Cost { bytes: 2.0 * bound, work: 10.0 * bound }
}

/// One term, of `bits` bits, far along a recurrence of this order.
pub fn distant_term(order: f64, bits: f64) -> Cost {
    integers(order, bits) + node().repeated(100.0)
}

/// One operation whose result is a series of `terms` terms of `bits` bits.
pub fn series_step(terms: f64, bits: f64) -> Cost {
    Cost::work(2e3 + terms * (50.0 + bits))
}

/// Keeping `count` terms of `bits` bits in all, and a copy to print.
pub fn kept_terms(count: f64, bits: f64) -> Cost {
    Cost::bytes(320.0 * count + bits / 2.0)
}
