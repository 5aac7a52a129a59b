//! Functions that depend on signs: `abs`, `sign`, `min`, `max` and Iverson's bracket.
//!
//! They are C-finite wherever the signs are periodic in the end.

use std::cmp::Ordering;

use cfinite_poly::ZPoly;
use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Node, Relation, Span};
use itertools::Itertools;

use super::expression::{Scope, fail};
use super::value::Value;
use crate::cost;
use crate::error::Result;
use crate::prove::signs::{Real, sign_cycle};

/// `left` − `right`.
pub fn difference<'a>(left: &Node<'a>, right: &Node<'a>) -> Node<'a> {
    let span = left.span.start.min(right.span.start)..left.span.end.max(right.span.end);
    Node { kind: Kind::Sum(vec![(false, left.clone()), (true, right.clone())]), span }
}

impl Scope<'_> {
    /// The sequence that has `value` of the sign of each term of `x`, which stands at `span`.
    pub fn of_signs(&self, x: &Real, span: &Span, value: impl Fn(Ordering) -> i8) -> Result<Value> {
        let Some((signs, period)) = sign_cycle(x, self.context)? else {
            return fail(span, "not C-finite as written: these signs could not be shown to repeat");
        };
        let preperiod = signs.len() - period;
        let values: ZPoly = signs.into_iter().map(value).collect();
        Value::cyclic(&values, preperiod, period, &1.into(), self.context)
    }

    /// `positive` where `x` is not negative, and `negative` elsewhere.
    pub fn by_sign(
        &self,
        x: Value,
        span: &Span,
        positive: Value,
        negative: Value,
    ) -> Result<Value> {
        let chosen = self
            .of_signs(&x.into_sequence(self.context)?.into(), span, |sign| sign.is_ge().into())?;
        let gain = positive.add(negative.scale(-1), self.context)?;
        negative.add(gain.mul(chosen, self.context)?, self.context)
    }

    /// The termwise maximum of `a` and `b`.
    pub fn larger(&self, a: Value, b: Value, span: &Span) -> Result<Value> {
        self.by_sign(a.clone().add(b.scale(-1), self.context)?, span, a, b)
    }

    /// 1 where `claim` is true, and 0 elsewhere.
    pub fn bracket(&self, claim: &Node) -> Result<Value> {
        let (sides, relations) = match &claim.kind {
            Kind::Equation(sides) => (sides, vec![Relation::Equal; sides.len() - 1]),
            Kind::Comparison(sides, relations) => (sides, relations.clone()),
            _ => return fail(&claim.span, "expected an equation or an inequality"),
        };
        // The inner sides of a chain are evaluated twice.
        let scope = Scope { repeats: self.repeats * relations.len().min(2) as f64, ..self.clone() };
        self.context.admit(cost::summed_terms(scope.repeats))?;
        let mut links = sides.iter().tuple_windows().zip(relations);
        links.try_fold(Value::constant(1), |all, ((left, right), relation)| {
            let excess = scope.real(&difference(left, right))?;
            let holds = self.of_signs(&excess, &claim.span, |sign| relation.holds(sign).into())?;
            all.mul(holds, self.context)
        })
    }
}
