//! Reading holonomic sequences: rules, expressions, generating functions and differential equations.

mod expression;
mod generating;
mod hypergeometric;
mod linear;
mod quadratic;
mod sums;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::str::FromStr;

use cfinite_poly::kernel::syntax::{Kind, Line, Node};
use cfinite_poly::{ErrorKind, Limit};

pub use expression::Evaluator;

use super::formula::{Formula, check_height};
use super::interpret::{Listing, Meaning, Request, stated_lines, whole};
use super::reader::Reader;
use super::terms::Terms;
use crate::cost;
use crate::error::{Error, Result};
use crate::holonomic::Holonomic;

/// The sequences that an expression may name, beyond the C-finite ones.
pub type Names = BTreeMap<String, Holonomic>;

/// Up to this index a formula is as quickly followed as its rule is derived.
const NEAR: i64 = 100;
/// Further lines are checked on so many terms past the starting values.
const CHECKED_TERMS: usize = 30;

impl Reader {
    /// Reads a holonomic sequence: any form of [`sequence`](Self::sequence), or one of these.
    ///
    /// | Form | Example |
    /// |---|---|
    /// | A linear rule with rational coefficients in n, and its values | `a(n) = n*a(n-1) + (-1)^n, a(0) = 1` |
    /// | An expression in n | `binomial(2n,n)/(n+1)`, `sum(binomial(n,k)^3, k=0..n)` |
    /// | A generating function, ordinary or exponential | `(1-sqrt(1-4x))/(2x)` |
    /// | Its linear differential equation, and the terms that this leaves free | `A'(x) = A(x), a(0) = 1` |
    ///
    /// The manual's page on holonomic sequences lists what an expression may hold. A list of terms
    /// gets only a C-finite guess; see [`holonomic::guess`](crate::holonomic::guess).
    ///
    /// # Errors
    /// Those of [`sequence`](Self::sequence) and of [`Holonomic::from_recurrence`].
    ///
    /// # Complexity
    /// That of the closure operations which the text spells.
    pub fn holonomic(&self, text: &str) -> Result<Holonomic> {
        let fault = match self.sequence(text) {
            Ok(reading) => return Holonomic::converted(reading.sequence()),
            Err(fault) if fault.kind() == ErrorKind::Parse => fault,
            Err(error) => return Err(error),
        };
        if let Some(sequence) = self.holonomic_lines(text)? {
            return Ok(sequence);
        }
        let Ok(line) = self.line(text) else { return Err(fault) };
        if !is_differential(&line) && !matches!(self.meaning(&line), Ok(Meaning::Beyond(_))) {
            return Err(fault);
        }
        self.beyond_c_finite(&line)?.ok_or(fault)
    }

    /// Reads lines such as `--format oeis` writes. The one that is called a recurrence defines the
    /// sequence, and the others must hold on its first terms.
    pub(super) fn holonomic_lines(&self, text: &str) -> Result<Option<Holonomic>> {
        let source = stated_lines(text).find(|line| line.contains("with recurrence"));
        let Some(Ok(sequence)) =
            source.filter(|line| *line != text.trim()).map(|line| self.holonomic(line))
        else {
            return Ok(None);
        };
        let (offset, count) = (sequence.offset(), sequence.initial().len() + CHECKED_TERMS);
        let terms = Terms::new(sequence.terms_with(offset, count, self.limits())?, Some(offset))?;
        self.check_other_lines(text, source, &terms, sequence.holds_from(), "recurrence")?;
        Ok(Some(sequence))
    }

    /// `None` if the line has none of the forms, as a system has not.
    fn beyond_c_finite(&self, line: &Line) -> Result<Option<Holonomic>> {
        if is_differential(line) {
            check_height(line, self)?;
            return linear::differential_equation(line, self).map(Some);
        }
        match Formula::read(line, self) {
            Ok(Formula::Generating(function)) => generating::read(&function, self).map(Some),
            Ok(Formula::Rules(rules)) => linear::recurrence(&rules, self),
            // A fault in an expression is the same for any kind of sequence.
            Err(fault) if fault.kind() == ErrorKind::Parse && is_statement(line) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn listing_of(&self, sequence: &Holonomic, request: Request) -> Result<Listing> {
        let (from, count) = (request.from.unwrap_or(sequence.offset()), request.count);
        let terms = match request.modulus {
            Some(modulus) => whole(sequence.terms_mod_with(from, count, modulus, self.limits())?),
            None => sequence.terms_with(from, count, self.limits())?,
        };
        Ok((from, terms))
    }

    /// The terms of a line that is not C-finite, by its holonomic rule where that is the better way.
    pub(super) fn listing(&self, line: &Line, request: Request) -> Result<Listing> {
        if is_differential(line) {
            let sequence = self.beyond_c_finite(line)?.expect("an equation is read or refused");
            return self.listing_of(&sequence, request);
        }
        let (formula, Request { from, count, modulus }) = (Formula::read(line, self)?, request);
        let is_far = from.unwrap_or(0).saturating_add(count.try_into().unwrap_or(i64::MAX)) > NEAR;
        if !is_far || (modulus.is_none() && is_closed(&formula, self)) {
            return self.unrolled(&formula, request);
        }
        let allowance = cost::search_allowance(self.limits()) as u64;
        let within = |work| self.clone().context(&self.limits().clone().limit(Limit::Work, work));
        // A stated rule is there for free, but one that must be derived may cost more than it saves.
        if !matches!(&formula, Formula::Rules(rules) if rules.rules.iter().any(|it| !rules.is_explicit(it)))
        {
            match within(allowance / 20).unrolled(&formula, request) {
                Err(error) if error.kind() == ErrorKind::Limit => {}
                listing => return listing,
            }
        }
        // Following the formula gives the terms before a fault, and may need less.
        let refusal = match within(allowance).beyond_c_finite(line) {
            Ok(Some(sequence)) => match self.listing_of(&sequence, request) {
                Err(error) if error.kind() == ErrorKind::Limit => Some(error),
                Err(Error::BeforeStart { .. }) => None,
                listing => return listing,
            },
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            _ => None,
        };
        self.unrolled(&formula, request)
            .map_err(|own| refusal.filter(|_| own.kind() == ErrorKind::Limit).unwrap_or(own))
    }
}

/// Whether the line has an equation.
fn is_statement(line: &Line) -> bool {
    line.statements.iter().any(|statement| matches!(statement.node.kind, Kind::Equation(_)))
}

fn is_differential(line: &Line) -> bool {
    line.statements[0].node.calls("derivative")
}

/// Whether this is a formula in the index that gives each term at once.
fn is_closed(formula: &Formula, reader: &Reader) -> bool {
    let is_long = |kind: &Kind| match kind {
        Kind::Call("sum" | "product" | "harmonic" | "subfactorial", _) => true,
        Kind::Call(name, _) => reader.holonomic_names().contains_key(*name),
        _ => false,
    };
    let is_plain = |node: &Node| !node.any(&is_long);
    matches!(formula, Formula::Rules(rules)
        if rules.rules.iter().all(|rule| rules.is_explicit(rule) && is_plain(&rule.claim)))
}

/// Reads any form that [`Reader::holonomic`] does.
impl FromStr for Holonomic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().holonomic(text)
    }
}
