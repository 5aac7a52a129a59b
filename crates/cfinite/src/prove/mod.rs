//! Deciding identities between C-finite expressions.

#[cfg(test)]
mod tests;

use std::fmt;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::syntax::Kind;
use cfinite_poly::{BigRational, Context};

use crate::error::{Error, Result};
use crate::sequence::CFinite;
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

/// Decides whether an identity in n holds for all n ≥ 0. See [`Reader`] for what it may contain.
///
/// # Examples
/// ```
/// assert!(cfinite::prove("F(n+1)F(n-1) - F(n)^2 = (-1)^n")?.is_proved());
///
/// let wrong = cfinite::prove("2^n = 1 + n + binomial(n, 2)")?;
/// assert_eq!(wrong.counterexample().map(|case| case.index()), Some(3));
/// # Ok::<(), cfinite::Error>(())
/// ```
///
/// # Errors
/// As [`Reader::prove`]. A false identity is no error.
pub fn prove(identity: &str) -> Result<Proof> {
    Reader::new().prove(identity)
}

impl Reader {
    /// Decides whether `left = right` holds for every n from the offset on.
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse), with the place and the cause, unless the text is one
    /// equation between C-finite expressions; a limit. A false identity is no error.
    ///
    /// # Complexity
    /// That of reading both sides, and of as many terms as the sum of their orders.
    pub fn prove(&self, identity: &str) -> Result<Proof> {
        let statements = self.statements(identity, &|name| self.is_function(name))?;
        let last = statements.last().expect("there is a statement");
        let (left, right) = match &last.kind {
            Kind::Equation(sides) if sides.len() == 2 && statements.len() == 1 => {
                (&sides[0], &sides[1])
            }
            _ => return fail(&last.span, "an identity is a single equation, with one '='"),
        };
        let scope = self.scope();
        decide(&scope.sequence(left)?, &scope.sequence(right)?, self.start(), scope.context)
    }
}

/// Compares two sequences at offset 0, whose terms stand for the indices from `start`.
fn decide(left: &CFinite, right: &CFinite, start: i64, context: &Context) -> Result<Proof> {
    let order_bound = left.order() + right.order();
    let needed = (order_bound + left.transient().max(right.transient())).max(1);
    let mut checked = 0;
    // Doubling spares the long terms when the identity fails early.
    while checked < needed {
        let count = (checked + 1).min(needed - checked);
        let terms = |side: &CFinite| side.terms_with(checked as i64, count, context);
        for (left, right) in terms(left)?.into_iter().zip(terms(right)?) {
            if !rational::eq(&left, &right) {
                let index = start.checked_add(checked as i64).ok_or(Error::IndexOverflow)?;
                let case = Counterexample { index, left: Reduced(left), right: Reduced(right) };
                return Ok(Proof {
                    start,
                    order_bound,
                    cases_checked: checked + 1,
                    counterexample: Some(case),
                });
            }
            checked += 1;
        }
    }
    Ok(Proof { start, order_bound, cases_checked: checked, counterexample: None })
}

/// The verdict on an identity: a proof, or its least counterexample.
///
/// The difference of the two sides obeys a recurrence whose order is at most the sum of theirs. If
/// it is zero throughout the transient and for that many terms more, it is zero for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proof {
    start: i64,
    order_bound: usize,
    cases_checked: usize,
    counterexample: Option<Counterexample>,
}

impl Proof {
    /// Whether the identity holds for every n from [`start`](Self::start) on.
    pub fn is_proved(&self) -> bool {
        self.counterexample.is_none()
    }

    /// The first n of which the identity speaks.
    pub fn start(&self) -> i64 {
        self.start
    }

    /// A bound on the order of the difference of the two sides.
    pub fn order_bound(&self) -> usize {
        self.order_bound
    }

    /// How many consecutive values of n were compared, a counterexample included.
    pub fn cases_checked(&self) -> usize {
        self.cases_checked
    }

    /// The least n at which the identity fails, if there is one.
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, order_bound, cases_checked, counterexample } = self;
        let cases = if *cases_checked == 1 { "case" } else { "cases" };
        match counterexample {
            Some(case) => write!(f, "false {case}"),
            None => write!(
                f,
                "proved for all n >= {start}: order bound {order_bound}, {cases_checked} {cases} checked"
            ),
        }
    }
}

/// An index at which the two sides of an identity differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counterexample {
    index: i64,
    left: Reduced,
    right: Reduced,
}

impl Counterexample {
    /// The value of n.
    pub fn index(&self) -> i64 {
        self.index
    }

    /// The value of the left side.
    pub fn left(&self) -> &BigRational {
        &self.left.0
    }

    /// The value of the right side.
    pub fn right(&self) -> &BigRational {
        &self.right.0
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = (rational::to_text(self.left()), rational::to_text(self.right()));
        write!(f, "at n = {}: the left side is {left}, the right side {right}", self.index)
    }
}
