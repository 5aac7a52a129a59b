//! Whole laws, term by term.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Limit};
use num_traits::Zero;

use super::model::{FirstTo, Quantity};
use crate::cost;
use crate::error::Result;

/// Rounded chances between reports of progress.
const REPORT_EVERY: u64 = 1 << 14;

impl FirstTo {
    /// Each value that `quantity` can take, in rising order, with its chance.
    ///
    /// # Errors
    /// A limit: the law has up to 2n fractions of some n digits each.
    ///
    /// # Complexity
    /// O(n) products of such a fraction by a short one. Quantities other than the profit also
    /// take a gcd for each value.
    pub fn law(&self, quantity: Quantity) -> Result<Vec<(i64, BigRational)>> {
        self.law_with(quantity, &Context::new())
    }

    /// [`law`](Self::law) under a context.
    pub fn law_with(
        &self,
        quantity: Quantity,
        context: &Context,
    ) -> Result<Vec<(i64, BigRational)>> {
        let sides = self.sides();
        sides[0].admit(0, context)?;
        let count = sides[0].needs + sides[0].rival_needs;
        let is_added = quantity != Quantity::Profit;
        context.admit(cost::match_law(count as f64, sides[0].chance_bits(), is_added))?;
        let (mut law, mut done) = (BTreeMap::new(), 0);
        for side in sides.iter().filter(|side| side.is_possible()) {
            let mut chance = side.sweep(context)?;
            for losses in 0..side.rival_needs {
                context.report("listing chances", done, Some(count))?;
                done += 1;
                let (numerator, denominator) = side.loss_step(losses);
                let next = rational::mul(&chance, &rational::ratio(numerator, denominator));
                match law.entry(quantity.at(side.profit(losses), self.target())) {
                    Entry::Vacant(entry) => _ = entry.insert(chance),
                    Entry::Occupied(mut entry) => {
                        entry.insert(side.add(entry.get(), &chance));
                    }
                }
                if next.is_zero() {
                    break;
                }
                chance = next;
            }
        }
        Ok(law.into_iter().collect())
    }

    /// The law of the profit in floating point, for plots of matches too long to list exactly.
    ///
    /// Chances below the range of `f64` are 0.
    ///
    /// # Errors
    /// The degree limit, on n.
    ///
    /// # Complexity
    /// O(n) logarithms.
    pub fn rounded_profit_law(&self) -> Result<Vec<(i64, f64)>> {
        self.rounded_profit_law_with(&Context::new())
    }

    /// [`rounded_profit_law`](Self::rounded_profit_law) under a context.
    pub fn rounded_profit_law_with(&self, context: &Context) -> Result<Vec<(i64, f64)>> {
        let sides = self.sides();
        let count = sides[0].needs.max(sides[1].needs) as f64;
        context.check(Limit::Degree, count)?;
        context.admit(cost::rounded_match_law(count, sides[0].rival_weight.bits() as f64))?;
        let log2 = |done: u64, (numerator, denominator): (BigInt, BigInt)| -> Result<f64> {
            if done.is_multiple_of(REPORT_EVERY) {
                context.report("listing chances", done, None)?;
            }
            Ok(integer::log2(&numerator) - integer::log2(&denominator))
        };
        let mut law = Vec::new();
        for side in sides.iter().filter(|side| side.is_possible()) {
            let streak = (0..side.needs).map(|wins| log2(wins, side.streak_step(wins)));
            let mut logarithm = streak.sum::<Result<f64>>()?;
            for losses in 0..side.rival_needs {
                if logarithm.is_finite() {
                    law.push((side.profit(losses), logarithm.exp2()));
                }
                logarithm += log2(losses, side.loss_step(losses))?;
            }
        }
        law.sort_by_key(|&(profit, _)| profit);
        Ok(law)
    }
}
