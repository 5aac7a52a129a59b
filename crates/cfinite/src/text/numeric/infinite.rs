//! Sums and products without end, as formal power series.
//!
//! No finite look can prove that the later terms are negligible. They are taken to be once several
//! in a row are, and every exponent that grows with the index has passed the precision.

use cfinite_poly::BigInt;
use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Node};

use super::series::Pass;
use super::{Bindings, Laurent, Outcome, bound, refuse};
use crate::cost;

/// So many terms in a row must be negligible.
const QUIET_RUN: u64 = 8;
/// It does not converge if so many terms in a row, not negligible, start no later than one before.
const STALL: u64 = 256;

impl<'t> Pass<'_, 't> {
    pub fn without_end(
        &self,
        is_sum: bool,
        body: &Node<'t>,
        index: &'t str,
        domain: &Node<'t>,
        at: &mut Bindings<'t>,
    ) -> Outcome<Laurent> {
        let first = self.evaluator.integer(domain.children()[0], at)?;
        let exponents = self.exponents(body, index);
        let (precision, neutral) = (self.precision as i64, self.constant(u8::from(!is_sum)));
        let (mut total, mut last_exponents) = (neutral.clone(), Vec::new());
        let (mut quiet, mut stalled, mut latest_start) = (0, 0, i64::MIN);
        // An exponent that goes up and down never rises for long, but is not on its way to 0 either.
        let (mut negligible, mut has_risen) = (0, vec![false; exponents.len()]);
        for taken in 0_u64.. {
            let (value, now) = bound(index, &first + taken, at, |at| {
                let now: Vec<_> =
                    exponents.iter().filter_map(|e| self.evaluator.integer(e, at).ok()).collect();
                self.series(body, at).map(|value| (value, now))
            })?;
            let change = value.add(&neutral.neg());
            let is_negligible = change.seems_zero() || change.shift >= precision;
            let mut are_rising = true;
            for ((now, last), has_risen) in now.iter().zip(&last_exponents).zip(&mut has_risen) {
                let rises = now.magnitude() >= BigInt::magnitude(last);
                are_rising &= rises;
                *has_risen = is_negligible && (rises || *has_risen);
            }
            quiet = if is_negligible && are_rising { quiet + 1 } else { 0 };
            negligible = if is_negligible { negligible + 1 } else { 0 };
            let is_wavering = negligible > STALL && !has_risen[..now.len()].contains(&false);
            let are_past = match now.iter().min() {
                Some(least) => *least >= precision.into() || taken / 4 > precision as u64 + STALL,
                None => taken > precision as u64,
            };
            if !is_negligible {
                stalled = if change.shift > latest_start { 0 } else { stalled + 1 };
                latest_start = latest_start.max(change.shift);
            }
            total = if is_sum { total.add(&value) } else { self.mul(&total, &value)? };
            // Terms that start at about their own index will go on until that is the precision.
            if !is_negligible && taken >= QUIET_RUN && change.shift.unsigned_abs() <= 2 * taken {
                let (terms, bits) = total.size();
                let rest = cost::series_step(terms, bits).repeated(precision as f64 / 2.0);
                self.evaluator.context().admit(rest)?;
            }
            if (quiet >= QUIET_RUN || is_wavering) && are_past {
                break;
            } else if stalled > STALL {
                return refuse(
                    &body.span,
                    "these terms do not start at ever higher powers, so they give no power series",
                );
            }
            last_exponents = now;
        }
        // What was left out is only known to be this small.
        Ok(total.add(&Laurent::unknown_from(if is_sum {
            precision
        } else {
            total.shift.saturating_add(precision)
        })))
    }

    /// The exponents that hold the index, of bases that hold the variable.
    fn exponents<'n>(&self, node: &'n Node<'t>, index: &str) -> Vec<&'n Node<'t>> {
        let mut found: Vec<_> =
            node.children().into_iter().flat_map(|child| self.exponents(child, index)).collect();
        if let Kind::Power(pair) = &node.kind
            && self.varies(&pair[0])
            && pair[1].mentions(index)
        {
            found.push(&pair[1]);
        }
        found
    }
}
