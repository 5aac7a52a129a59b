//! Identities in one index between holonomic sequences.

use cfinite_poly::kernel::rational;
use cfinite_poly::kernel::syntax::{Kind, Node, Relation};
use cfinite_poly::{BigInt, ErrorKind, Notation};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Prover;
use super::claim::{Index, Link};
use super::outcome::{Outcome, cases};
use super::proof::Standing;
use crate::error::{Error, Result};
use crate::text::holonomic::Evaluator;
use crate::text::symbolic::expression::Scope;

/// A rule is spelt out in a reason if it has at most so many characters.
const SHORT_RULE: usize = 200;

impl Prover<'_> {
    /// Decides an identity that a search has left `open`, if both sides are holonomic as written.
    pub(super) fn by_holonomic_rules(
        &self,
        link: &Link,
        index: &Index,
        open: Outcome,
    ) -> Result<Outcome> {
        if link.relation != Relation::Equal || open.standing != Standing::Undecided {
            return Ok(open);
        }
        let cause = match self.holonomic_identity(link, index) {
            Err(Error::Algebra(cfinite_poly::Error::Parse(fault))) => fault.message().to_owned(),
            Err(error) if error.kind() == ErrorKind::Limit => error.to_string(),
            outcome => return outcome,
        };
        Ok(Outcome { reason: super::grid::no_proof(open.cases_checked, &cause), ..open })
    }

    fn holonomic_identity(&self, link: &Link, index: &Index) -> Result<Outcome> {
        let (context, name, first) = (self.reader.limits(), index.name, index.first);
        let evaluator = Evaluator::new(self.reader, name, first.into());
        let side = |node| evaluator.evaluate(node)?.renumbered(first, context);
        let (left, right) = (side(&link.sides[0])?, side(&link.sides[1])?);
        let common = left.by_common_rule(&right, rational::sub, context)?;
        let deciding = common.initial();
        let outcome = match deciding.iter().position(|difference| !difference.is_zero()) {
            Some(place) => {
                let n = first + place as i64;
                let sides =
                    [left.term_with(n, context)?.into(), right.term_with(n, context)?.into()];
                Outcome { cases_checked: place + 1, ..Outcome::refuted(vec![n], Some(sides), true) }
            }
            None => {
                // The rule was derived for the terms from the later side's starting values on.
                let derived = left.regular_from().max(right.regular_from()).abs_diff(first)
                    + common.order() as u64;
                let count = derived.max(deciding.len() as u64);
                let rule = Some(common.format_rule(Notation::Text))
                    .filter(|rule| rule.len() <= SHORT_RULE && name == "n");
                let reason = format!(
                    "Closure operations give both sides one recurrence of order {} with polynomial coefficients{}.\n\
                     It gives every later term from the first {}, in which the sides agree.",
                    common.order(),
                    rule.map_or(String::new(), |rule| format!(": {rule}")),
                    cases(count),
                );
                Outcome {
                    cases_checked: count as usize,
                    holds_from: Some(first),
                    ..Outcome::new(Standing::Proved, reason)
                }
            }
        };
        Ok(Outcome { order_bound: common.order(), ..outcome })
    }

    /// The least value of the index `name` at which `node` calls no holonomic sequence before its
    /// offset. Their rules do not run backwards.
    pub(super) fn first_defined(&self, node: &Node, name: &str) -> Option<i64> {
        let own = || {
            let Kind::Call(called, arguments) = &node.kind else { return None };
            let offset = self.reader.holonomic_names().get(*called)?.offset();
            let scope = Scope::new(self.reader.names(), self.reader.limits(), name, BigInt::ZERO);
            let linear =
                scope.evaluate(arguments.first()?).and_then(|it| it.progressions(scope.context));
            let least = match linear.ok().flatten().as_deref() {
                Some([at]) if at.step.is_positive() => {
                    (BigInt::from(offset) - &at.first).div_ceil(&at.step).to_i64()
                }
                _ => None,
            };
            least.max(Some(offset))
        };
        node.children()
            .into_iter()
            .map(|child| self.first_defined(child, name))
            .fold(own(), Option::max)
    }
}
