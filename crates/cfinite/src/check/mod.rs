//! Checking formulas against terms, with no guessing.

mod entry;
mod generating;
mod multiplicative;
mod rules;
mod tally;
#[cfg(test)]
mod tests;
mod triangle;

use std::fmt;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::syntax::{Kind, Line, Node};
use cfinite_poly::{BigRational, IntoRational};

use crate::error::{Error, Result};
use crate::guess::collect_terms;
use crate::text::formula::{Formula, check_height};
use crate::text::reader::{LINEAR_RECURRENCE, Reader};
use crate::text::terms::Terms;
use tally::{Findings, Tally};

/// Checks a formula against terms that start at index 0. See [`Reader::check`].
///
/// # Examples
/// ```
/// use cfinite::{Verdict, check};
///
/// let catalan = [1, 1, 2, 5, 14, 42, 132];
/// assert_eq!(check(catalan, "G.f.: (1-sqrt(1-4x))/(2x).")?.verdict(), Verdict::Holds);
///
/// let wrong = check(catalan, "a(n) = 3*a(n-1) - 1 for n >= 2")?;
/// assert_eq!(wrong.to_string(), "fails at index 5: given 42, expected 41");
/// assert_eq!(check(catalan, "a(n) is odd for some n")?.verdict(), Verdict::Unread);
/// # Ok::<(), cfinite::Error>(())
/// ```
///
/// # Errors
/// [`Error::NoTerms`], and those of [`Reader::check`].
pub fn check(terms: impl IntoIterator<Item = impl IntoRational>, formula: &str) -> Result<Check> {
    let reader = Reader::new();
    reader.check(&Terms::new(collect_terms(terms, reader.limits())?, None)?, formula)
}

impl Reader {
    /// Checks whether a formula gives these terms: an explicit formula, a recurrence of any kind,
    /// a generating function, a congruence or an inequality, with or without an OEIS line's words.
    ///
    /// The terms start at this reader's offset, else at their own, else at 0. A recurrence is
    /// applied to the given terms, wherever they hold all that it needs.
    ///
    /// # Errors
    /// A limit, or a cancellation. A formula that is false or cannot be read is no error.
    ///
    /// # Complexity
    /// One evaluation of the formula for each term.
    pub fn check(&self, terms: &Terms, formula: &str) -> Result<Check> {
        self.check_doubting(&Data::new(terms, self)?, formula, &|_| None)
    }

    /// As [`check`](Self::check). Given the name of the sequence that a false formula speaks of,
    /// `doubt` may give a reason not to call it false.
    pub(crate) fn check_doubting(
        &self,
        data: &Data,
        text: &str,
        doubt: &dyn Fn(Option<&str>) -> Option<String>,
    ) -> Result<Check> {
        let after =
            |label| text.trim_start().strip_prefix(label).map(|rest| rest.trim_start_matches(':'));
        let (triangle, multiplicative) = (after(triangle::LABEL), after(multiplicative::LABEL));
        let formula = triangle.or(multiplicative).unwrap_or(text);
        let judged = self.line_with_remark(formula).and_then(|line| {
            check_height(&line, self)?;
            let findings = match (triangle, multiplicative) {
                (Some(_), _) => triangle::examine(&line, data, self)?,
                (_, Some(_)) => multiplicative::examine(&line, data, self)?,
                _ => self.examine(data, formula, &line)?,
            };
            let doubt = findings
                .fails()
                .then(|| own_doubt(formula, &line).or_else(|| doubt(findings.subject.as_deref())));
            Ok(match doubt.flatten() {
                Some(doubt) => Check::unread(
                    text,
                    format!("as it stands it does not give the terms, but {doubt}"),
                ),
                None => findings.into_check(text),
            })
        });
        match judged {
            Err(Error::Algebra(cfinite_poly::Error::Parse(fault))) => {
                Ok(Check::unread(text, fault.message().into()))
            }
            Err(error @ Error::BeforeStart { .. }) => Ok(Check::unread(text, error.to_string())),
            judged => judged,
        }
    }

    fn examine(&self, data: &Data, text: &str, line: &Line) -> Result<Findings> {
        if matches!(line.statements[0].node.kind, Kind::Call(LINEAR_RECURRENCE, _)) {
            let sequence = self.sequence(text)?.into_sequence();
            let terms = sequence.terms_with(sequence.offset(), data.terms.len(), self.limits())?;
            let mut findings = Findings::default();
            findings.compare(data, &terms, Tally::new(true), None);
            return Ok(findings);
        }
        match Formula::read(line, self)? {
            Formula::Generating(function) => generating::examine(&function, data, self),
            Formula::Rules(rules) => rules::examine(&rules, data, self),
        }
    }
}

/// Why the writer of a formula that fails may have meant something else.
fn own_doubt(text: &str, line: &Line) -> Option<String> {
    let is_floor = |node: &Node| {
        let is_quotient =
            matches!(&node.kind, Kind::Product(factors) if factors.iter().any(|f| f.0));
        let spelled = &text[node.span.clone()];
        is_quotient && spelled.starts_with('[') && spelled.ends_with(']')
    };
    if line.remark.is_some() {
        Some("the words after it may be a condition".into())
    } else if line.statements.iter().any(|statement| statement.node.find(&is_floor).is_some()) {
        Some("[a/b] may be either a/b or floor(a/b)".into())
    } else if text.contains("==") && text.contains(" mod ") {
        Some("'a == b mod m' may be either an equation or the congruence a == b (mod m)".into())
    } else {
        None
    }
}

/// The terms that formulas are checked against.
pub(crate) struct Data<'a> {
    terms: &'a [BigRational],
    offset: i64,
    /// One past the last index.
    end: i64,
}

impl<'a> Data<'a> {
    pub(crate) fn new(terms: &'a Terms, reader: &Reader) -> Result<Self> {
        let (offset, terms) =
            (reader.stated_offset().or(terms.offset()).unwrap_or(0), terms.values());
        let end = offset.checked_add(terms.len() as i64).ok_or(Error::IndexOverflow)?;
        Ok(Self { terms, offset, end })
    }

    fn get(&self, index: i64) -> Option<&'a BigRational> {
        self.terms.get(usize::try_from(index.checked_sub(self.offset)?).ok()?)
    }

    fn indexed(&self) -> impl Iterator<Item = (i64, &'a BigRational)> + use<'a> {
        (self.offset..self.end).zip(self.terms)
    }
}

/// Whether a formula gives the terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It gives every term in its stated range. One that states no range may fail at first: within
    /// both the first 20 terms that are checked and their first third.
    Holds,
    /// It does not.
    Fails,
    /// It cannot be read or evaluated exactly, or it has a condition in words.
    Unread,
}

/// `holds`, `fails` or `unread`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Holds => "holds",
            Self::Fails => "fails",
            Self::Unread => "unread",
        })
    }
}

/// What checking one formula found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    text: String,
    verdict: Verdict,
    reason: Option<String>,
    holds_from: Option<i64>,
    checked: usize,
    failures: Vec<Mismatch>,
}

impl Check {
    fn unread(text: &str, reason: String) -> Self {
        let (text, reason) = (text.trim().into(), Some(reason));
        Self {
            text,
            verdict: Verdict::Unread,
            reason,
            holds_from: None,
            checked: 0,
            failures: Vec::new(),
        }
    }

    /// The formula as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it gives the terms.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Why it is unread, exactly if it is. The wording may change.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The least index from which it holds through the last term, whatever range it states.
    ///
    /// For one rule such as a(n+2) = a(n+1) + a(n) that is the least n, not n + 2.
    pub fn holds_from(&self) -> Option<i64> {
        self.holds_from
    }

    /// How many terms it was checked at.
    pub fn terms_checked(&self) -> usize {
        self.checked
    }

    /// The first ten terms, at most, that it does not give. One that holds may have early ones.
    pub fn failures(&self) -> &[Mismatch] {
        &self.failures
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.verdict, &self.reason, self.failures.first(), self.holds_from) {
            (_, Some(reason), ..) => write!(f, "unread: {reason}"),
            (Verdict::Fails, _, Some(first), _) => write!(f, "fails {first}"),
            (Verdict::Holds, .., Some(from)) => write!(f, "holds from n = {from}"),
            (verdict, ..) => verdict.fmt(f),
        }
    }
}

/// A term that a formula does not give.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mismatch {
    index: i64,
    given: Reduced,
    expected: Option<Reduced>,
}

impl Mismatch {
    /// The index of the term: for a recurrence, of its newest.
    pub fn index(&self) -> i64 {
        self.index
    }

    /// The term as it was given.
    pub fn given(&self) -> &BigRational {
        &self.given.0
    }

    /// The term that the formula asks for, if that is one rational number.
    pub fn expected(&self) -> Option<&BigRational> {
        self.expected.as_ref().map(|value| &value.0)
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at index {}: given {}", self.index, rational::to_text(self.given()))?;
        self.expected().map_or(Ok(()), |value| write!(f, ", expected {}", rational::to_text(value)))
    }
}
