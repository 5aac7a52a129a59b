//! The verdict on a claim.

use std::fmt;

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational::{self, Reduced};

use crate::parametric::prove::InParameter;

/// Whether a claim is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Standing {
    Proved,
    Refuted,
    #[default]
    Undecided,
}

/// The verdict on a claim: proved, refuted or undecided, with its reason.
///
/// # Examples
/// ```
/// let proof = cfinite::prove("F(n) >= n^2")?;
/// assert_eq!(proof.summary(), "False: the least counterexample is n = 2.");
/// assert_eq!(proof.holds_from(), Some(12));
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proof {
    pub(crate) standing: Standing,
    /// Each index with its first value; at least one.
    pub(crate) starts: Vec<(String, i64)>,
    /// As in `for all n >= 0`.
    pub(crate) range: String,
    pub(crate) order_bound: usize,
    pub(crate) cases_checked: usize,
    pub(crate) failure: Vec<(String, i64)>,
    pub(crate) counterexample: Option<Counterexample>,
    pub(crate) holds_from: Option<i64>,
    pub(crate) solution: Vec<(String, String)>,
    pub(crate) summary: String,
    pub(crate) reason: String,
    pub(crate) in_parameter: Option<InParameter>,
}

impl Proof {
    /// Whether the claim holds for every value of its indices from their [`starts`](Self::starts).
    pub fn is_proved(&self) -> bool {
        self.standing == Standing::Proved
    }

    /// Whether the claim is proved or refuted.
    pub fn is_decided(&self) -> bool {
        self.standing != Standing::Undecided
    }

    /// The verdict in a sentence.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What the verdict rests on, in sentences; empty if a counterexample says all.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The first n of which the claim speaks; the first of [`starts`](Self::starts).
    pub fn start(&self) -> i64 {
        self.starts[0].1
    }

    /// Each index, in alphabetical order, with the first value of which the claim speaks.
    pub fn starts(&self) -> &[(String, i64)] {
        &self.starts
    }

    /// A bound on the order of the difference of the two sides, in whichever index it is largest.
    /// It is 0 where the verdict rests on none.
    pub fn order_bound(&self) -> usize {
        self.order_bound
    }

    /// How many values of the indices were compared, a counterexample included.
    pub fn cases_checked(&self) -> usize {
        self.cases_checked
    }

    /// Each index with its value at the least failure that was found; empty if none was.
    ///
    /// The claim stays undecided if that failure needs a term that was only guessed.
    pub fn failure(&self) -> &[(String, i64)] {
        &self.failure
    }

    /// The [`failure`](Self::failure) with the values of both sides, unless one of these is
    /// irrational or too long to compute, or the claim has a [`parameter`](Self::parameter).
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// For a claim in one index that is not proved, an n from which it is, if one was found.
    pub fn holds_from(&self) -> Option<i64> {
        self.holds_from
    }

    /// Each unknown constant with the value that makes the claim true, such as `-3/7` or
    /// `sqrt(5)/5`; empty unless it is proved.
    pub fn solution(&self) -> &[(String, String)] {
        &self.solution
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, order_bound, cases_checked, reason, .. } = self;
        match (self.standing, &self.counterexample) {
            (Standing::Proved, _) => {
                write!(f, "proved {range}")?;
                if !self.solution.is_empty() {
                    write!(f, " with {}", assignments(&self.solution))?;
                }
                let cases = if *cases_checked == 1 { "case" } else { "cases" };
                write!(f, ": order bound {order_bound}, {cases_checked} {cases} checked")
            }
            (Standing::Refuted, Some(case)) => write!(f, "false {case}"),
            (Standing::Refuted, None) if self.failure.is_empty() => write!(f, "false. {reason}"),
            (Standing::Refuted, None) => {
                write!(f, "false at {}", assignments(&self.failure))?;
                let sides = self.in_parameter.as_ref().and_then(InParameter::written_sides);
                sides.map_or(Ok(()), |[left, right]| {
                    write!(f, ": the left side is {left}, the right side {right}")
                })
            }
            (Standing::Undecided, _) => write!(f, "undecided. {reason}"),
        }
    }
}

/// `m = 1, n = 2`.
pub fn assignments(values: &[(impl fmt::Display, impl fmt::Display)]) -> String {
    let parts: Vec<_> = values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    parts.join(", ")
}

/// Values of the indices at which a claim fails, and its two sides there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counterexample {
    /// At least one.
    pub(crate) indices: Vec<(String, i64)>,
    pub(crate) left: Reduced,
    pub(crate) right: Reduced,
}

impl Counterexample {
    /// The value of n; with several indices, the first of [`Proof::failure`].
    pub fn index(&self) -> i64 {
        self.indices[0].1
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
        let place = assignments(&self.indices);
        write!(f, "at {place}: the left side is {left}, the right side {right}")
    }
}
