//! Costs in `modular`.

use cfinite_poly::kernel::Cost;

/// Reaching an index of `index_bits` bits modulo a number of `bits` bits: for each bit, a few
/// products of `length` coefficients.
pub fn modular_jump(index_bits: u64, length: usize, bits: u64) -> Cost {
    let each = Cost { bytes: 100.0 + 6.0 * bits as f64, work: 100.0 + 5.0 * bits as f64 };
    (each * length as f64).repeated(index_bits as f64)
}

/// Dividing a number of `bits` bits by the primes below 2^16, and taking out their powers.
pub fn trial_division(bits: u64) -> Cost {
    Cost::work(bits as f64 * (bits as f64 / 8.0 + 1e3))
}

/// One step of Pollard's method: two products modulo a number of `bits` bits.
pub fn rho_step(bits: u64) -> Cost {
    let bits = bits as f64;
    Cost::work(500.0 + bits + bits * bits / 800.0)
}

/// The Baillie–PSW test, and a search for exact roots: four such steps for each bit.
pub fn primality_test(bits: u64) -> Cost {
    rho_step(bits).repeated(4.0 * bits as f64)
}

/// Holding and writing `count` exact terms of `bits` bits.
pub fn long_run_of_terms(count: usize, bits: f64) -> Cost {
    Cost { bytes: bits / 8.0, work: bits / 32.0 } * count as f64
}

/// Setting up the powers of x for a subsequence of a rule of this `order`.
pub fn strided_terms(order: usize) -> Cost {
    Cost::work(200.0 * order as f64 * order as f64)
}
