//! Costs in `pile` and `paper`.

use cfinite_poly::kernel::{Cost, fp};

/// Counting the paths of so many `turns` by reflection: a running binomial of that many bits.
pub fn reflected_paths(turns: f64) -> Cost {
    Cost { bytes: turns, work: turns * (50.0 + turns / 16.0) }
}

/// The level method up to a `target`: each level multiplies so many polynomials of that degree.
pub fn levels(polynomials: f64, target: f64, bits: f64) -> Cost {
    Cost::work(target * (100.0 + 2.0 * bits)).repeated(polynomials * target)
}

/// G by powering, for steps from −`fall` to `rise` whose total weight has `step_bits`: a square in
/// each of the steps' powers, and two determinants.
pub fn band_power(rise: f64, fall: f64, target: f64, step_bits: f64) -> Cost {
    let (width, bits) = (rise + fall, target * (64.0 + target * step_bits));
    Cost {
        bytes: bits * (1.0 + width / rise) / 2.0,
        work: bits * (width * width / rise + rise * rise),
    }
}

/// G in p and x for a game of `size` piles: a solve at each of as many chances.
pub fn symbolic_function(size: f64, bits: f64) -> Cost {
    Cost::work(size * size * (300.0 + bits / 4.0)).repeated(size)
}

/// So many `moments` in p, from a denominator of this `length`.
pub fn symbolic_moments(moments: f64, length: f64, bits: f64) -> Cost {
    Cost::work(moments.powi(3) * length * (300.0 + 10.0 * bits))
}

/// An annihilator of this `length` in the shift and this `degree` in p.
pub fn symbolic_annihilator(length: f64, degree: f64) -> Cost {
    let bits = degree + length / 4.0;
    Cost { bytes: 64.0 + bits / 2.0, work: length * (10.0 + bits / 4.0) }
        * (length * (degree + 1.0))
}

/// The moment of an `order` as a sequence in the target, whose recurrence has this `length`.
pub fn moment_formula(order: f64, length: f64, bits: f64) -> Cost {
    Cost::work(300.0 * length * bits).repeated(order * order)
}

/// The leading minors of I − xP of this `size` and `band`, and their recurrence.
pub fn leading_minors(size: f64, band: f64, bits: f64) -> Cost {
    Cost::work(size * size * (band * band + size) * (100.0 + bits))
}

/// So many chances modulo a prime up to the target `last`, and the ranks of their systems.
pub fn conjecture(terms: f64, last: f64) -> Cost {
    let chances = terms * fp::gcd_work(last as usize) + last * last;
    Cost { bytes: 8.0 * terms * terms, work: chances + terms.powi(3) }
}

/// One product in fixed point, with its radius.
fn fixed_product(bits: f64) -> Cost {
    Cost { bytes: 8.0 * bits, work: 300.0 + bits * (bits / 4000.0).clamp(0.5, 4.0) }
}

/// So many `terms` of the sum for the fair race to a `target`, after π and a sine.
pub fn fair_race(terms: f64, target: f64, bits: f64) -> Cost {
    fixed_product(bits).repeated(bits / 4.0 + terms * (25.0 + 1.5 * target.log2()))
}

/// The coefficient of the first player's chance that has so many `rationals`.
pub fn expansion_coefficient(rationals: f64) -> Cost {
    let bits = rationals * (rationals + 1.0).log2() * 4.0;
    Cost { bytes: rationals * rationals * bits, work: rationals.powi(3) * (1000.0 + bits) }
}

/// The value of that coefficient, after π and K.
pub fn expansion_value(rationals: f64, bits: f64) -> Cost {
    fixed_product(bits).repeated(bits / 10.0 + 4.0 * rationals)
}

/// The polynomial of an orbit of so many products of so many `factors` each, modulo a prime.
pub fn orbit_image(size: usize, factors: usize) -> f64 {
    1e4 + (300.0 + 50.0 * factors as f64) * size as f64
}
