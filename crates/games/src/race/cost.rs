//! Refusing a race from the sizes of its games, before anything is solved.

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};

use super::counting::round_bits;
use crate::chain::length::{Length, Live};
use crate::error::Result;

/// Word operations for one bit of one coefficient of a Hadamard product.
const PRODUCT_WORK: f64 = 5.0;

/// Word operations for one bit of the resultant and one step of Euclid's algorithm on one
/// coefficient: a prime gives 50 bits, and several primes share a vector.
const BEZOUT_WORK: f64 = 0.005;

/// Word operations that a seat costs however small its game.
const SEAT_WORK: f64 = 1e5;

pub(super) enum Goal {
    /// Σ k^r·P(a win in round k), up to this order.
    Sums { order: usize },
    /// The generating functions by round.
    Functions,
    /// Those, and then their sum by turn.
    Turns,
}

pub(super) fn afford(players: &[Length], goal: Goal, context: &Context) -> Result<()> {
    let seats = players.len() as f64;
    // The last seat's chance alone has as many bits as there are seats.
    context.afford(seats * (1000.0 + seats / 2.0), seats * SEAT_WORK)?;
    let bits = round_bits(players);
    // States outside cycles add terms before the recurrence takes over.
    let acyclic = |player: &Length| player.state_count() - player.live().order_bound;
    let transient = players.iter().map(acyclic).max().unwrap_or(0) as f64;
    let (earlier, later) = (product_orders(players.iter()), product_orders(players.iter().rev()));
    let (mut bytes, mut work) = (0.0, 0.0);
    for (seat, player) in players.iter().enumerate().filter(|(_, player)| player.state_count() > 0)
    {
        let (own, others) = (order(player.live()), earlier[seat] * later[players.len() - 1 - seat]);
        let degree = transient
            + match goal {
                Goal::Functions | Goal::Turns if players.len() == 2 => earlier[2],
                Goal::Functions | Goal::Turns => own * others,
                Goal::Sums { order } => {
                    let orders = order as f64 + 1.0;
                    let pairs = orders * own * others;
                    work += orders * pairs * bits * (pairs * BEZOUT_WORK + 1.0);
                    others.max(own * orders)
                }
            };
        context.check(Limit::Degree, degree)?;
        bytes += degree * degree * bits / 4.0;
        work += degree * degree * bits * PRODUCT_WORK;
        if matches!(goal, Goal::Turns) {
            // This seat's function is added to a sum whose degree is `seats` times as high.
            work += seats * degree * degree * bits;
        }
    }
    Ok(context.afford(bytes, work)?)
}

/// A bound on the order of a player's survival chances, and at least 1.
fn order(live: &Live) -> f64 {
    (live.order_bound + usize::from(!live.sure)).max(1) as f64
}

/// Bounds on the order of the product of the first 0, 1, … players' survival chances.
///
/// For m players on the same n states it is C(n + m − 1, m), the number of products of m roots.
fn product_orders<'a>(players: impl Iterator<Item = &'a Length>) -> Vec<f64> {
    let mut groups: Vec<(&Live, f64)> = Vec::new();
    let mut orders = vec![1.0];
    for live in players.map(Length::live) {
        let group = groups.iter().position(|(known, _)| known.same_walk(live));
        let group = group.unwrap_or_else(|| {
            groups.push((live, 0.0));
            groups.len() - 1
        });
        groups[group].1 += 1.0;
        let members = groups[group].1;
        orders.push(orders[orders.len() - 1] * (order(live) + members - 1.0) / members);
    }
    orders
}
