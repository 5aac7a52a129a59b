//! Refusing a race from the sizes of its games, before anything is solved.

use cfinite_poly::kernel::{Budget, Cost};
use cfinite_poly::{Context, Limit};

use super::counting::round_bits;
use crate::chain::length::{Length, Live};
use crate::cost;
use crate::error::Result;

pub(super) enum Goal {
    /// Σ k^r·P(a win in round k), up to this order.
    Sums { order: usize },
    /// The generating functions by round.
    Functions,
    /// Those, and then their sum by turn.
    Turns,
}

pub(super) fn admit(players: &[Length], goal: Goal, context: &Context) -> Result<()> {
    let seats = players.len() as f64;
    context.admit(cost::race_seats(seats))?;
    let bits = round_bits(players, context)?;
    // States outside cycles add terms before the recurrence takes over.
    let acyclic = |player: &Length| player.state_count() - player.live().order_bound;
    let transient = players.iter().map(acyclic).max().unwrap_or(0) as f64;
    let (earlier, later) = (product_orders(players.iter()), product_orders(players.iter().rev()));
    let mut total = Cost::default();
    for (seat, player) in players.iter().enumerate().filter(|(_, player)| player.state_count() > 0)
    {
        let (own, others) = (order(player.live()), earlier[seat] * later[players.len() - 1 - seat]);
        let degree = transient
            + match goal {
                Goal::Functions | Goal::Turns if players.len() == 2 => earlier[2],
                Goal::Functions | Goal::Turns => own * others,
                Goal::Sums { order } => {
                    let orders = order as f64 + 1.0;
                    total = total + cost::race_bezout(orders, own * others, bits);
                    others.max(own * orders)
                }
            };
        context.check(Limit::Degree, degree)?;
        total = total + cost::race_product(degree, bits);
        if matches!(goal, Goal::Turns) {
            total = total + cost::race_interlacing(seats, degree, bits);
        }
    }
    Ok(context.admit(total)?)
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
