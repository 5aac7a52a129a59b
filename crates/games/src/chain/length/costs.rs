//! The moments of what a game costs.
//!
//! Let M_r·T be the expected sum, over the turns begun in each state, of the r-th power of the cost
//! so far. A move of cost c turns C^r into Σ C(r, i)·c^(r−i)·C^i, so M_r·(T − W) is the sum over
//! i < r of C(r, i)·M_i·(W∘c^(r−i)). The solver takes no signs, so each M_r is kept as a positive
//! and a negative part.

use cfinite_poly::kernel::rational::Reduced;
use cfinite_poly::kernel::sparse::Precision;
use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use itertools::Itertools;
use num_integer::IterBinomial;
use num_traits::{One, Signed, Zero};

use super::{Length, Start};
use crate::chain::costs::Costs;
use crate::chain::enclosures::{difference, exactly, quotient, whole};
use crate::chain::moments::{Moments, afford_order};
use crate::cost;
use crate::error::{Error, Result};

/// A move with its weight, and all that is paid for it times the common denominator of the costs.
struct Payment<'a> {
    from: usize,
    /// A live state, or the number of live states for any end.
    to: usize,
    weight: &'a BigInt,
    amount: BigInt,
}

impl Length {
    /// The raw and central moments of the total cost up to `order`, given that play ends.
    /// [`Costs`] has an example.
    ///
    /// # Errors
    /// [`Error::UnknownState`] or [`Error::InvalidChain`] for the cost of a state or a move that
    /// does not exist; [`Error::CannotEnd`]; a limit if the game or the order is too large.
    ///
    /// # Complexity
    /// One sparse linear solve for each order, or two if there are gains as well as costs.
    pub fn cost_moments(&self, costs: &Costs, order: usize) -> Result<Moments> {
        self.cost_moments_with(costs, order, &Context::new())
    }

    /// [`cost_moments`](Self::cost_moments) under a context.
    pub fn cost_moments_with(
        &self,
        costs: &Costs,
        order: usize,
        context: &Context,
    ) -> Result<Moments> {
        let sums = self.cost_sums(costs, order, Precision::Exact, context)?;
        Moments::from_sums(&sums.iter().map(exactly).collect_vec(), context)
    }

    /// Σ c^r·P(play ends, at the total cost c) for r = 0..=`order`.
    pub(super) fn cost_sums(
        &self,
        costs: &Costs,
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Interval>> {
        costs.check(&self.0.laid.graph)?;
        afford_order(order, context)?;
        let (live, scale) = (self.live(), common_denominator(costs, context)?);
        let bits =
            scale.bits() + costs.amounts().map(|amount| amount.numer().bits()).max().unwrap_or(0);
        context.admit(cost::cost_powers(live.system.entries() + 1.0, order as f64, bits as f64))?;
        let scaled = match live.start {
            Start::Stuck => return Err(Error::CannotEnd),
            Start::Finished(_) => {
                let amount =
                    scaled(costs.places.get(&*self.0.laid.graph.name(self.0.laid.start)), &scale);
                (0..=order as u64).map(|r| whole(integer::pow(&amount, r))).collect()
            }
            Start::Live(start) => {
                self.payment_sums(start, &self.payments(costs, &scale), order, precision, context)?
            }
        };
        let unscale = |(sum, r)| quotient(sum, &whole(integer::pow(&scale, r)));
        Ok(scaled.iter().zip(0..).map(unscale).collect())
    }

    fn payments(&self, costs: &Costs, scale: &BigInt) -> Vec<Payment<'_>> {
        let (live, count) = (self.live(), self.state_count());
        let names = live.states.iter().map(|&state| self.0.laid.graph.name(state));
        let names = names.chain(live.ends.iter().map(|(name, _)| name.into())).collect_vec();
        let at = names.iter().map(|name| scaled(costs.places.get(&**name), scale)).collect_vec();
        let endings = live.endings().map(|(from, end, weight)| (from, count + end, weight));
        let payment = |(from, to, weight): (usize, usize, _)| {
            let on_move = costs.moves.get(&*names[from]).and_then(|moves| moves.get(&*names[to]));
            let on_arrival = if to < count { &BigInt::ZERO } else { &at[to] };
            let amount = scaled(on_move, scale) + &at[from] + on_arrival;
            Payment { from, to: to.min(count), weight, amount }
        };
        live.system.transitions().chain(endings).map(payment).collect()
    }

    fn payment_sums(
        &self,
        start: usize,
        payments: &[Payment],
        order: usize,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<Interval>> {
        let (live, count) = (self.live(), self.state_count());
        let mut sums = vec![if live.sure {
            whole(1)
        } else {
            self.sums(0, precision, context)?.swap_remove(0)
        }];
        self.in_workspace(start, |workspace| {
            let expansion = workspace.expansion(live, 0, precision, context)?;
            context.admit(expansion.step_cost(live, order).repeated((order as f64).powi(2)))?;
            // The positive and the negative part of M_0, then those of M_1, and so on.
            let mut parts = expansion.first.clone();
            parts.append(parts.map(count, [(0, 0, BigInt::ZERO)]));
            for r in 1..=order {
                let arriving = [false, true].map(|negative| {
                    let inside = payments.iter().filter(|payment| payment.to < count);
                    parts.map(count, flows(inside, count, r, r, negative))
                });
                for right in arriving {
                    parts.append(workspace.solver.solve(right, context)?);
                }
                let [paid, gained] = [false, true].map(|negative| {
                    let endings = payments.iter().filter(|payment| payment.to == count);
                    let terms = flows(endings, count, r, r + 1, negative);
                    parts.map(1, terms.map(|(from, _, weight)| (from, 0, weight))).entry(0)
                });
                sums.push(difference(&paid, &gained));
            }
            Ok(sums)
        })
    }
}

/// The terms of one sign that these moves give to the power `r`, from the first `known` of the M_i.
fn flows<'a>(
    payments: impl Iterator<Item = &'a Payment<'a>> + Clone,
    states: usize,
    r: usize,
    known: usize,
    negative: bool,
) -> impl Iterator<Item = (usize, usize, BigInt)> {
    (0..known).zip(IterBinomial::new(BigInt::from(r))).flat_map(move |(i, ways)| {
        payments.clone().filter_map(move |payment| {
            let factor = integer::pow(&payment.amount, (r - i) as u64) * payment.weight * &ways;
            let part = 2 * i + usize::from(factor.is_negative() != negative);
            (!factor.is_zero()).then(|| (part * states + payment.from, payment.to, factor.abs()))
        })
    })
}

fn common_denominator(costs: &Costs, context: &Context) -> Result<BigInt> {
    let (count, mut common) = (costs.amounts().count() as f64, BigInt::one());
    for amount in costs.amounts() {
        common = integer::lcm(&common, amount.denom());
        context.admit(cost::common_denominator(count, common.bits() as f64))?;
    }
    Ok(common)
}

fn scaled(amount: Option<&Reduced>, scale: &BigInt) -> BigInt {
    let whole = |amount: &BigRational| amount.numer() * integer::div(scale, amount.denom());
    amount.map_or(BigInt::ZERO, |amount| whole(&amount.0))
}
