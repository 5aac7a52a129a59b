//! Costs in `rules`, `first_to` and `subtraction`.

use cfinite_poly::kernel::{Cost, cost};

/// The law of a sum of `pools` pools of dice, with `sums` values whose ways have `bits` bits.
pub fn throw(sums: f64, bits: f64, pools: f64) -> Cost {
    cost::integers(sums, bits).repeated(pools)
}

/// Counting the ways for the `kept` highest of some dice with so many `faces`, which fall in
/// 2^`bits` ways: for each face and kept die, a pass over the sums and two powers.
pub fn kept_dice(kept: f64, faces: f64, bits: f64) -> Cost {
    let pass = (kept + (kept - 1.0) * faces) * (100.0 + bits / 32.0);
    Cost::work(faces * kept * (pass + 200.0 + 30.0 * bits))
}

/// Laying out `squares` squares with `moves` moves in all, whose weights have `bits` bits.
pub fn board(squares: f64, moves: f64, bits: f64) -> Cost {
    Cost { bytes: 250.0 * squares + moves * (130.0 + bits / 4.0), work: 200.0 * moves }
}

/// Taking so many steps on a board, each with a few look-ups.
pub fn steps_taken(steps: f64) -> Cost {
    Cost::work(50.0 * steps)
}

/// Putting one turn's law into another's, which then has `terms` terms of `bits` bits, `added` of
/// them new, by a factor of `factor_bits` bits.
pub fn substitution(terms: f64, added: f64, bits: f64, factor_bits: f64) -> Cost {
    let product = (1.0 + bits / 64.0) * (4.0 + factor_bits / 16.0);
    Cost { bytes: board(0.0, added, bits).bytes, work: terms * (400.0 + product) }
}

/// Holding the cells of `bytes` bytes of a spreadsheet, and the chances in them.
#[cfg(feature = "toml")]
pub fn spreadsheet(bytes: f64) -> Cost {
    Cost::bytes(100.0 * bytes)
}

/// Parsing `bytes` bytes of TOML, with at most so many `tokens` and `tables`.
#[cfg(feature = "toml")]
pub fn toml(bytes: f64, tokens: f64, tables: f64) -> Cost {
    Cost::bytes(10.0 * bytes + 80.0 * tokens + 1200.0 * tables)
}

/// Holding a generating function of this `degree`, whose coefficients have on average half of
/// `degree` turns' bits each.
pub fn whole_law(degree: f64, bits_per_turn: f64) -> Cost {
    Cost::bytes(degree * degree * bits_per_turn / 16.0)
}

/// Binary splitting of `sums` sums of `unreduced` bits that reduce to `reduced` bits, whose terms'
/// values have `leaf_bits` bits in all.
pub fn match_sums(sums: f64, unreduced: f64, reduced: f64, leaf_bits: f64) -> Cost {
    let products = 30.0 * (unreduced + leaf_bits / 64.0) * unreduced.max(2.0).log2();
    let gcds = 4.0 * (unreduced / 64.0) * (reduced / 64.0);
    Cost { bytes: unreduced + 100.0, work: products + gcds } * (sums + 2.0)
}

/// Listing `count` chances of `bits` bits, each from the one before by a short fraction. Where
/// chances are `added` to each other, each takes a gcd.
pub fn match_law(count: f64, bits: f64, added: bool) -> Cost {
    let words = bits / 64.0 + 4.0;
    // A step's own fraction is as long as the chance of a round.
    let passes = if added { words } else { 50.0 + words / count };
    Cost { bytes: 16.0 * words, work: words * passes } * count
}

/// Listing `count` chances in floating point, from weights of `bits` bits.
pub fn rounded_match_law(count: f64, bits: f64) -> Cost {
    Cost { bytes: 32.0, work: 1000.0 + bits } * count
}

/// Summing the chances of `count` close scores, of `bits` bits each, and a few gcds.
pub fn close_matches(count: f64, bits: f64) -> Cost {
    cost::integers(count, bits).repeated(30.0) + Cost::work(60.0 * (bits / 64.0).powi(2))
}
