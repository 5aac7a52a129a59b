//! Costs in `guess` and `holonomic`.

use cfinite_poly::kernel::{Cost, fp};

/// The shortest rule of so many residues, by halving.
pub fn modular_guess(terms: usize) -> Cost {
    Cost { bytes: 400.0 * terms as f64, work: fp::gcd_work(terms) }
}

/// Multiplying terms of so many `bits` in all by a rule of so many `limbs`: pair by pair, or by the
/// transform where that is cheaper.
pub fn checking_a_rule(bits: f64, limbs: f64) -> Cost {
    Cost { bytes: bits / 3.0, work: bits * (limbs / 64.0).min(2.0) }
}

/// The two copies that a search keeps of so many `terms`, of so many `bits` in all.
pub fn copied_terms(terms: f64, bits: f64) -> Cost {
    Cost::bytes(2.0 * (80.0 * terms + bits / 8.0))
}

/// Holding so many terms over a common denominator of `bits` bits.
pub fn cleared_terms(terms: f64, bits: f64) -> Cost {
    Cost::bytes(terms * bits / 8.0)
}

/// From each of the `starts`, finding the rules up to a `complexity` and running them over the terms.
pub fn repair_round(starts: f64, complexity: f64, terms: f64) -> Cost {
    Cost::work(complexity * (5.0 * complexity + terms)).repeated(starts)
}

/// Outlining the rules up to a `complexity` from every start among so many `terms`.
pub fn repair_sieve(terms: f64, complexity: f64) -> Cost {
    let rule = 100.0 + 2.0 * complexity.sqrt();
    Cost { bytes: complexity * 20.0 * rule, work: terms * complexity * rule }
}

/// Solving modulo a prime at each corner of the shapes with up to so many `unknowns`.
pub fn holonomic_search(unknowns: f64, terms: f64) -> Cost {
    let solving = unknowns.powi(3) * (unknowns + 1.0).ln() / 2.0;
    Cost { bytes: 8.0 * unknowns * unknowns, work: solving + 4.0 * unknowns * terms }
}

/// So many `terms` of `bits` bits on average, by a rule whose coefficients take `factor_bits`.
pub fn holonomic_terms(terms: f64, order: f64, bits: f64, factor_bits: f64) -> Cost {
    let work = (order + 1.0) * bits * (1.0 + factor_bits / 64.0) / 16.0;
    Cost { bytes: bits / 8.0, work } * terms
}
