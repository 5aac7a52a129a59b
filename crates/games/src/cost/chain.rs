//! The costs of chains, lengths and races.

use cfinite_poly::kernel::Cost;

/// Giving `transitions` weights a common denominator of `bits` bits.
pub fn common_denominator(transitions: f64, bits: f64) -> Cost {
    Cost { bytes: bits / 8.0, work: bits / 16.0 } * transitions
}

/// A state that exploring finds, of `size` bytes and with a name of `text` bytes, and its share of
/// the least that a solve takes. What a state holds on the heap shows in its name.
pub fn explored_state(size: f64, text: f64) -> Cost {
    Cost { bytes: 1500.0 + 4.0 * size + 16.0 * text, work: 1000.0 + 50.0 * text }
}

/// The same for a move whose chance has a denominator of `bits` bits.
pub fn explored_move(bits: f64) -> Cost {
    Cost { bytes: 250.0 + bits / 2.0, work: 400.0 + bits }
}

/// The powers up to `order` of costs of `bits` bits, on each of `entries` moves.
pub fn cost_powers(entries: f64, order: f64, bits: f64) -> Cost {
    let words = 1.0 + order * bits / 64.0;
    Cost { bytes: 100.0 + 8.0 * words, work: order * order * (150.0 + words * words.sqrt()) }
        * entries
}

/// Setting up one walk for each of `ends` ends.
pub fn walks_by_end(ends: f64, transitions: f64) -> Cost {
    Cost::work(100.0 * ends * transitions)
}

/// Counting the plays of `turns` turns, where the denominator of one turn has `bits` bits.
pub fn counting_plays(turns: f64, states: f64, transitions: f64, bits: f64) -> Cost {
    let words = 1.0 + turns * bits / 128.0;
    Cost {
        bytes: (turns + 2.0 * states) * (80.0 + turns * bits / 8.0),
        work: turns * transitions * (30.0 + 2.0 * words * (1.0 + bits / 64.0)),
    }
}

/// One turn of a distribution in hardware floating point.
pub fn rounded_turn(transitions: f64) -> Cost {
    Cost::work(1.5 * transitions)
}

/// The least that a search for a quantile takes, on a generating function of this order: each of
/// its products has coefficients with as many bits as the order.
pub fn quantile_search(order: f64) -> Cost {
    Cost::work(200.0 * order * order)
}

/// The triangle that shifts moments of `bits` bits, up to this order.
pub fn shifting_moments(order: f64, bits: f64) -> Cost {
    Cost::work(order * order * (30.0 + bits / 32.0))
}

/// The cross-check of a pile game from every start, where a turn's denominator has `bits` bits.
pub fn pile_check(target: f64, steps: f64, bits: f64) -> Cost {
    let (pairs, bits) = (target * target, target * bits);
    Cost { bytes: pairs * (400.0 + 2.0 * bits), work: pairs * (target + steps) * (100.0 + bits) }
}

/// Elimination on the `states` joint states of a race, in a band of this width, where the
/// denominator of a round has `bits` bits.
pub fn race_check(seats: f64, states: f64, band: f64, bits: f64) -> Cost {
    let minor = states * (32.0 + states * bits / 8.0);
    Cost { bytes: states * band * minor, work: 10.0 * seats * states * band * band * minor }
}

/// What the seats of a race need however small their games. The last seat's exact chance alone has
/// as many bits as there are seats.
pub fn race_seats(seats: f64) -> Cost {
    Cost { bytes: 1000.0 + seats / 2.0, work: 1e5 } * seats
}

/// The denominator of a round, of `bits` bits, as the product of those of the seats.
pub fn round_denominator(seats: f64, bits: f64) -> Cost {
    Cost::work(seats * bits)
}

/// A Hadamard product of this degree, whose terms grow by `bits` bits each.
pub fn race_product(degree: f64, bits: f64) -> Cost {
    Cost { bytes: 0.25, work: 5.0 } * (degree * degree * bits)
}

/// Adding one seat's function of this degree to a sum whose degree is `seats` times as high.
pub fn race_interlacing(seats: f64, degree: f64, bits: f64) -> Cost {
    Cost::work(seats * degree * degree * bits)
}

/// The Bézout equations for `orders` moments, between sequences whose orders multiply to `pairs`.
/// A prime gives 50 bits, and several primes share a vector.
pub fn race_bezout(orders: f64, pairs: f64, bits: f64) -> Cost {
    let pairs = orders * pairs;
    Cost::work(orders * pairs * bits * (0.005 * pairs + 1.0))
}

/// Counting `orders` moments over all the rounds of a race, each with a denominator of `bits` bits.
pub fn race_counting(seats: f64, rounds: f64, orders: f64, bits: f64) -> Cost {
    let own_bits = bits / seats * rounds;
    let words = 1.0 + (rounds * bits + orders * rounds.log2()) / 64.0;
    let per_win = 100.0 * orders + words * (orders * (1.0 + bits / 64.0) + own_bits / 64.0);
    let bytes = orders * (80.0 + 32.0 * words) + rounds * (40.0 + own_bits / 8.0);
    Cost { bytes, work: rounds * per_win } * seats
}

/// A table of floats, with one for each seat and round.
pub fn race_table(seats: f64, rounds: f64) -> Cost {
    Cost { bytes: 16.0, work: 10.0 } * (seats * rounds)
}
