//! Claims in one index, decided on whole sequences.

use cfinite_poly::kernel::syntax::Relation;
use cfinite_poly::kernel::{Reshape, rational};
use cfinite_poly::{Context, ErrorKind, Limit};

use super::claim::{Index, Link};
use super::outcome::{Outcome, cases};
use super::proof::Standing;
use super::signs::{Findings, examine};
use super::{Prover, grid};
use crate::cost;
use crate::error::{Error, Result};
use crate::sequence::CFinite;
use crate::text::numeric::{Evaluator, Surd};
use crate::text::symbolic::expression::Scope;

/// A generating function is spelt out in a reason if its coefficients have at most so many bits.
const SHORT_FUNCTION_BITS: u64 = 400;

impl Prover<'_> {
    /// Fails with a fault in the text unless both sides are C-finite.
    pub(super) fn in_one_index(&self, link: &Link, index: &Index) -> Result<Outcome> {
        match link.relation {
            Relation::Equal => self.identity(link, index),
            _ => self.inequality(link, index),
        }
    }

    fn scope<'a>(&'a self, index: &'a Index, context: &'a Context) -> Scope<'a> {
        Scope::new(self.reader.names(), context, index.name, index.first.into())
    }

    fn identity(&self, link: &Link, index: &Index) -> Result<Outcome> {
        let context = self.reader.limits();
        let scope = self.scope(index, context);
        let (left, right) = (scope.sequence(&link.sides[0])?, scope.sequence(&link.sides[1])?);
        let order_bound = left.order() + right.order();
        let deciding = (order_bound + left.transient().max(right.transient())).max(1);
        let claimed = index.count().and_then(|count| usize::try_from(count).ok());
        let needed = claimed.map_or(deciding, |claimed| claimed.min(deciding));
        let mut checked = 0;
        // Doubling spares the long terms when the identity fails early.
        while checked < needed {
            let count = (checked + 1).min(needed - checked);
            let terms = |side: &CFinite| side.terms_with(checked as i64, count, context);
            for (a, b) in terms(&left)?.into_iter().zip(terms(&right)?) {
                if !rational::eq(&a, &b) {
                    let point = vec![value_at(index, checked as u64)?];
                    let holds_from = agreement(&left, &right, context)?;
                    return Ok(Outcome {
                        order_bound,
                        cases_checked: checked + 1,
                        holds_from: holds_from.and_then(|place| value_at(index, place).ok()),
                        ..Outcome::refuted(point, Some([a.into(), b.into()]), true)
                    });
                }
                checked += 1;
            }
        }
        let reason = match needed < deciding {
            true => grid::all_checked(needed as u64),
            false => self.why_equal(link, index, &left),
        };
        let outcome = Outcome::new(Standing::Proved, reason);
        Ok(Outcome {
            order_bound,
            cases_checked: checked,
            holds_from: Some(index.first),
            ..outcome
        })
    }

    /// What a reader can check: a bound known beforehand, or the common generating function.
    fn why_equal(&self, link: &Link, index: &Index, side: &CFinite) -> String {
        let indices = std::slice::from_ref(index);
        let by_bound = self.bound(&link.difference(), indices, 0).ok().map(|bound| {
            let deciding = grid::deciding_cases(indices, &[bound.cases()]);
            format!("{}\n{deciding}", grid::order_in_words(index.name, &bound))
        });
        let function = side.generating_function();
        let (numerator, denominator) = function.integer_parts();
        let length = (numerator.length() + denominator.length()) as u64;
        let is_short =
            length * (2 + numerator.height().max(denominator.height())) <= SHORT_FUNCTION_BITS;
        let Index { name, first, .. } = index;
        let origin =
            if *first == 0 { String::new() } else { format!(", with {name} = {first} at x^0") };
        match (by_bound, is_short) {
            (Some(bound), false) => bound,
            (Some(bound), true) => {
                format!("{bound}\nBoth sides have the generating function {function}{origin}.")
            }
            (None, _) => format!(
                "Each side was turned into its generating function, and both are {function}{origin}."
            ),
        }
    }

    fn inequality(&self, link: &Link, index: &Index) -> Result<Outcome> {
        let context = self.reader.limits();
        let difference = self.scope(index, context).real(&link.difference())?;
        let found = examine(&difference, link.relation, context)?;
        let is_claimed = |&place: &u64| index.count().is_none_or(|count| place < count);
        let (n, unseen) = (index.name, found.unseen.filter(is_claimed));
        let first_failure = found.failures.map(|(first, _)| first).filter(is_claimed);
        let outcome = match (first_failure, unseen) {
            (Some(place), _) => {
                let point = value_at(index, place)?;
                let is_least = unseen.is_none_or(|unseen| place < unseen);
                let mut outcome =
                    Outcome::refuted(vec![point], self.sides_at(link, index, point)?, is_least);
                if found.fails_for_ever && index.last.is_none() {
                    outcome.reason = format!("It fails for infinitely many {n}.");
                }
                outcome
            }
            (None, Some(unseen)) => {
                let seen =
                    format!("There is no counterexample below {n} = {}.", value_at(index, unseen)?);
                if found.fails_for_ever && index.last.is_none() {
                    let cause =
                        "the largest characteristic roots of the difference of the sides show";
                    Outcome::new(
                        Standing::Refuted,
                        format!("{seen} But {cause} that it fails for infinitely many {n}."),
                    )
                } else {
                    let cause = "no positive characteristic root could be shown to outweigh the others from there on";
                    Outcome::new(
                        Standing::Undecided,
                        format!("{seen} In the difference of the sides, {cause}."),
                    )
                }
            }
            (None, None) => Outcome::new(Standing::Proved, why_signs_hold(&found, index)?),
        };
        let cases_checked =
            first_failure.map(|place| place + 1).or(unseen).unwrap_or(found.settled);
        let cases_checked = index.count().map_or(cases_checked, |count| count.min(cases_checked));
        Ok(Outcome {
            order_bound: difference.plain.order() + difference.surd.order(),
            cases_checked: usize::try_from(cases_checked).unwrap_or(usize::MAX),
            holds_from: found.holds_from().and_then(|place| value_at(index, place).ok()),
            ..outcome
        })
    }

    /// The sides at a point that may be far off, unless they take long to compute.
    fn sides_at(&self, link: &Link, index: &Index, point: i64) -> Result<Option<[Surd; 2]>> {
        let context = self.reader.limits();
        let brief = context.clone().limit(Limit::Work, cost::search_allowance(context) as u64);
        let side = |node| match self.scope(index, context).sequence(node) {
            Err(fault) if fault.kind() == ErrorKind::Parse => {
                Evaluator::new(self.reader.names(), &brief)
                    .surd(node, &[(index.name, point.into())])
            }
            sequence => Ok(sequence?.with_offset(index.first).term_with(point, &brief)?.into()),
        };
        match side(&link.sides[0]).and_then(|left| Ok([left, side(&link.sides[1])?])) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            sides => sides.map(Some),
        }
    }
}

/// The value of `index` at a place counted from 0.
fn value_at(index: &Index, place: u64) -> Result<i64> {
    index.first.checked_add_unsigned(place).ok_or(Error::IndexOverflow)
}

/// The place from which two sequences agree, if they do in the end.
fn agreement(left: &CFinite, right: &CFinite, context: &Context) -> Result<Option<u64>> {
    let rule = |side: &CFinite| side.generating_function().integer_parts().1.primitive_part();
    if rule(left) != rule(right) {
        return Ok(None);
    }
    let difference = left.sub_with(right, context)?;
    Ok((difference.order() == 0).then(|| difference.complexity() as u64))
}

fn why_signs_hold(found: &Findings, index: &Index) -> Result<String> {
    if let Some(count) = index.count().filter(|_| !found.always_holds()) {
        return Ok(grid::all_checked(count));
    }
    let (n, settled) = (index.name, value_at(index, found.settled)?);
    let classes = match found.classes {
        1 => String::new(),
        count => format!(" in each of {count} residue classes,"),
    };
    let earlier = match found.settled {
        0 => String::new(),
        count => format!(
            " The {} before that had a sign checked, exactly or by intervals.",
            cases(count)
        ),
    };
    Ok(format!(
        "The difference of the sides is a sum of powers of its characteristic roots, times polynomials.\n\
         From {n} = {settled} on,{classes} certified intervals show that it keeps the sign of its leading term.{earlier}"
    ))
}
