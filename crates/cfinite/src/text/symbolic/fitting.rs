//! Sequences from exact values, for formulas that the closure operations cannot follow.
//!
//! If the syntax bounds order and transient by B, two sequences within that bound agree once they
//! agree on 2B terms. The shortest rule through those terms is then no guess.

use std::ops::Range;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Node, Relation};
use cfinite_poly::{BigInt, BigRational, ErrorKind, Limit};
use itertools::Itertools;
use num_traits::{One, Signed, Zero};

use super::bound::Analyser;
use super::expression::{Scope, fail};
use super::value::Value;
use crate::cost;
use crate::error::Result;
use crate::guess::Guesser;
use crate::prove::signs::{Real, examine};
use crate::sequence::CFinite;
use crate::text::numeric::{Evaluator, Surd};

/// A rounded sequence is guessed from this many terms more than its argument needs.
const ROUNDING_TERMS: usize = 120;

/// How deeply the sums in `node` nest.
pub fn depth_of_sums(node: &Node) -> usize {
    let below = node.children().into_iter().map(depth_of_sums).max().unwrap_or(0);
    below + usize::from(matches!(node.kind, Kind::Call("sum", _)))
}

impl Scope<'_> {
    /// How many values fix the recurrence of `node`, or why its syntax does not say.
    pub(super) fn values_needed(&self, node: &Node) -> Result<usize> {
        let analyser = Analyser::new(self.names, self.context, self.variable, &self.values);
        let analyser =
            self.pinned.iter().fold(analyser, |all, name| all.with_value(name, BigInt::ZERO));
        let cases = analyser.bound(node)?.cases();
        let count = 2.0 * cases as f64;
        self.context.check(Limit::Degree, 2.0 * count)?;
        self.context.admit(cost::evaluations(count, count, depth_of_sums(node)))?;
        Ok(count as usize)
    }

    /// The values of `node` at these places, each of which must pass `check`.
    fn exact_values<T>(
        &self,
        node: &Node,
        places: Range<usize>,
        check: impl Fn(Surd, &BigInt) -> Result<T>,
    ) -> Result<Vec<T>> {
        let evaluator = Evaluator::for_formula(self.names, &[], self.context);
        let pinned = self.pinned.iter().map(|&name| (name, BigInt::ZERO)).collect_vec();
        let value = |j: usize| {
            self.context.report("evaluating a formula", j as u64, Some(places.end as u64))?;
            let index = &self.values.first + &self.values.step * j;
            let point = [&pinned[..], &[(self.variable, index.clone())]].concat();
            check(evaluator.surd(node, &point)?, &index)
        };
        places.clone().map(value).collect()
    }

    fn through(&self, values: Vec<BigRational>) -> Result<CFinite> {
        Ok(Guesser::new().min_spare(0).context(self.context).guess(values)?.into_sequence())
    }

    /// The sequence of `node`, which `count` values fix. If those are rational, all are.
    pub(super) fn fitted(&self, node: &Node, count: usize) -> Result<CFinite> {
        let n = self.variable;
        self.through(self.exact_values(
            node,
            0..count,
            |value, index| match value.as_rational() {
                Some(value) => Ok(value.clone()),
                None if node.mentions(n) => fail(
                    &node.span,
                    format!("terms must be rational, but at {n} = {index} this is {value}"),
                ),
                None => fail(&node.span, "terms must be rational, and this is not"),
            },
        )?)
    }

    /// The values of `node`, which may hold one real square root.
    pub fn real(&self, node: &Node) -> Result<Real> {
        self.real_after(node, self.evaluate(node))
    }

    /// As [`real`](Self::real), given what evaluating `node` gave.
    pub(super) fn real_after(&self, node: &Node, value: Result<Value>) -> Result<Real> {
        let fault = match value {
            Err(fault) if fault.kind() == ErrorKind::Parse => fault,
            value => return Ok(value?.into_sequence(self.context)?.into()),
        };
        let Ok(count) = self.values_needed(node) else { return Err(fault) };
        // Each coordinate is half the sum or difference of the sequence and its conjugate.
        let values = self.exact_values(node, 0..2 * count, |value, _| Ok(value))?;
        let radicands = values.iter().flat_map(|value| value.parts().map(|(radicand, _)| radicand));
        let radicand = match radicands.filter(|d| !d.is_one()).unique().at_most_one() {
            Ok(None) => return Err(fault),
            Ok(Some(radicand)) if radicand.is_positive() => radicand.clone(),
            _ => return fail(&node.span, "the values must be real, with at most one square root"),
        };
        let coordinate = |wanted: &BigInt| {
            let of =
                |value: &Surd| value.parts().find(|(d, _)| *d == wanted).map(|(_, c)| c.clone());
            self.through(
                values.iter().map(|value| of(value).unwrap_or_else(BigRational::zero)).collect(),
            )
        };
        Ok(Real { plain: coordinate(&BigInt::one())?, surd: coordinate(&radicand)?, radicand })
    }

    /// The sequence of `call`, whose values are integers, if they suggest a rule and its distance
    /// from `exact` provably keeps the `margins`: exact − call stands so to each number.
    pub(super) fn rounded(
        &self,
        call: &Node,
        exact: &Real,
        margins: [(Relation, BigRational); 2],
    ) -> Result<CFinite> {
        let unproved =
            || fail(&call.span, "no recurrence could be proved for these rounded values");
        let count = 2 * exact.complexity() + ROUNDING_TERMS;
        let values =
            self.exact_values(call, 0..count, |value, _| Ok(value.as_rational().cloned()))?;
        let guesser = Guesser::new().min_spare(ROUNDING_TERMS / 8).context(self.context);
        let whole = match guesser.guess(values.into_iter().flatten()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return unproved(),
            guess => guess?.into_sequence(),
        };
        // By Fatou's lemma, this holds exactly if all terms are integers.
        if !whole.generating_function().integer_parts().1.coefficient(0).abs().is_one() {
            return unproved();
        }
        let excess = exact.minus(&whole, self.context)?;
        for (relation, margin) in margins {
            let difference = excess.minus(&CFinite::geometric(margin, 1), self.context)?;
            if !examine(&difference, relation, self.context)?.always_holds() {
                return unproved();
            }
        }
        Ok(whole)
    }
}
