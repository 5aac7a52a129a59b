//! The costs of sparse systems. Their `entries` count moves and states, or the numbers in factors.

use super::{Cost, integers};

/// A product of two integers of `bits` bits.
fn long_product(bits: f64) -> f64 {
    let words = 1.0 + bits / 64.0;
    20.0 + words * words.min(4.0 * words.sqrt()).min(250.0)
}

/// Reducing a fraction whose parts have `bits` bits.
pub fn reduced_fraction(bits: f64) -> Cost {
    Cost { bytes: 200.0 + bits / 2.0, work: 3.0 * bits + 6.0 * long_product(bits) }
}

/// Writing a float as an interval whose ends have `bits` bits.
pub fn enclosure(bits: f64) -> Cost {
    Cost { bytes: 300.0 + bits / 4.0, work: 1000.0 + bits / 8.0 }
}

/// One number of `bits` bits in software floating point, and a product and a sum on it.
pub fn mass(bits: f64) -> Cost {
    match bits <= 124.0 {
        true => Cost { bytes: 32.0, work: 12.0 },
        false => Cost { bytes: 120.0 + bits / 8.0, work: 250.0 + long_product(bits) },
    }
}

/// Finding an order of elimination.
pub fn sparse_ordering(entries: f64) -> Cost {
    Cost { bytes: 100.0, work: 100.0 } * entries
}

/// An elimination in hardware floats, or modulo a word.
pub fn word_elimination(products: f64, entries: f64) -> Cost {
    Cost { bytes: 24.0 * entries, work: 0.6 * products + 10.0 * entries }
}

/// An elimination in software floats of `bits` bits.
pub fn mass_elimination(products: f64, entries: f64, bits: f64) -> Cost {
    Cost::work(products * mass(bits).work) + mass(bits) * (2.0 * entries)
}

/// So many Gauss–Seidel sweeps.
pub fn sweeps(entries: f64, count: f64) -> Cost {
    Cost { bytes: 16.0 * entries, work: 2.0 * entries * count }
}

/// The residuals that refine a solution to `bits` bits, at some 30 bits each.
pub fn refinement(states: f64, entries: f64, bits: f64) -> Cost {
    mass(bits) * (5.0 * states) + Cost::work(2.0 * entries * mass(bits).work * bits / 30.0)
}

/// Passing floats of `bits` bits from component to component.
pub fn rounded_substitution(states: f64, entries: f64, bits: f64) -> Cost {
    (mass(bits) + Cost::work(300.0)) * states + Cost::work(entries * mass(bits).work)
}

/// Passing integers of `bits` bits from component to component.
pub fn exact_substitution(states: f64, entries: f64, bits: f64) -> Cost {
    let per_state = Cost { bytes: 100.0 + bits / 4.0, work: 200.0 + long_product(bits) / 2.0 };
    per_state * states + Cost::work(entries * (60.0 + bits / 32.0))
}

/// So many steps of p-adic lifting, and turning their digits into fractions.
pub fn sparse_lifting(states: f64, entries: f64, steps: f64) -> Cost {
    let per_digit = Cost { bytes: 12.0, work: 200.0 + steps };
    per_digit * (states * steps) + Cost::work(entries * steps)
}

/// Shooting along a track with `width` series of `length` terms of `bits` bits, and reading off
/// that many moments. Each is reduced on its own, and the r-th is r times as long as the first.
pub fn shooting(entries: f64, width: f64, length: f64, bits: f64) -> Cost {
    let longest = length * (bits + length.log2());
    let passing = Cost {
        bytes: width * width * length * (32.0 + bits / 8.0),
        work: entries * width * length * (40.0 + bits / 32.0),
    };
    passing
        + integers(length, longest)
        + Cost::work(length * longest * (length + longest / 16.0) / 64.0)
}

/// The first `count` path counts of a walk, modulo one prime.
pub fn path_counts(count: f64, entries: f64) -> Cost {
    Cost::work(0.3 * count * entries)
}
