//! Telling apart the forms in which a sequence with a parameter can be written.

mod function;
pub(super) mod letters;
mod list;
mod recurrence;

use std::collections::BTreeMap;
use std::str::FromStr;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Line, Node, Statement, is_built_in};
use cfinite_poly::{ErrorKind, Limit};

use self::function::Function;
use self::list::List;
use self::recurrence::Rule;
use super::evaluate::Evaluator;
use super::fraction::Fraction;
use super::guess::rule_of;
use super::{Sequence, common_parameter};
use crate::error::{Error, Result};
use crate::guess::{Guess, Guesser};
use crate::sequence::CFinite;
use crate::text::formula::check_height;
use crate::text::reader::{self, LINEAR_RECURRENCE, Reading};
use crate::text::symbolic::expression::fail;

/// Reads sequences and identities that may have a parameter.
///
/// Text that [`cfinite::Reader`](crate::Reader) reads keeps its meaning. Beyond that:
///
/// | Form | Example |
/// |---|---|
/// | Terms, whose rule is guessed | `1, y, y^2+1, y^3+2*y, y^4+3*y^2+1, y^5+4*y^3+3*y` |
/// | Rows of a triangle, likewise, as polynomials in y | `[1], [1,1], [1,2,1], [1,3,3,1]` |
/// | A generating function | `1/(1-x-x*y)`, `A(t) = 1/(1-2*x*t+t^2)` |
/// | A recurrence | `T(n) = 2y*T(n-1) - T(n-2), T(0) = 1, T(1) = y` |
/// | Signature and starting values | `LinearRecurrence[{y,1},{0,1}]` |
/// | An expression | `sum(F(k)*y^k, k=0..n)` |
///
/// The parameter is the one small letter that is neither the index nor the variable.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// It knows the names of the other sequences too, so that they are parsed as calls.
    numeric: reader::Reader,
    /// The named sequences that have a parameter.
    names: BTreeMap<String, Sequence>,
    start: Option<i64>,
}

impl Reader {
    /// A reader with the names, the offset and the limits of `numeric`.
    pub fn new(numeric: reader::Reader) -> Self {
        Self { numeric, ..Self::default() }
    }

    /// Sets the first value of each index that has no range in a claim. It renumbers nothing.
    #[must_use]
    pub fn start(self, start: i64) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Lets expressions call `sequence` by `name`.
    ///
    /// # Errors
    /// As [`cfinite::Reader::define`](crate::Reader::define).
    pub fn define(mut self, name: &str, sequence: Sequence) -> Result<Self> {
        self.names.remove(name);
        let numbers = match sequence.parameter {
            None => sequence.at(0)?,
            Some(_) => {
                let stand_in = CFinite::default().with_offset(sequence.offset);
                self.names.insert(name.to_owned(), sequence);
                stand_in
            }
        };
        Ok(Self { numeric: self.numeric.define(name, numbers)?, ..self })
    }

    /// Whether the text of a sequence seems meant to have a parameter. If a reader of numbers has
    /// refused it, this tells whose reason is the better one.
    #[doc(hidden)]
    pub fn has_parameter(&self, text: &str) -> bool {
        if let Some(list) = List::new(text) {
            return list.is_triangle() || list.has_letter(self.numeric.limits());
        }
        let Ok(line) = self.line(text) else { return false };
        let mut names = letters::of_line(&line);
        // The variable or the index is one of them, unless the line has neither.
        let has_own = !is_listed(&line.statements[0].node);
        names.retain(|(name, _)| letters::is_small(name));
        self.called(&line).next().is_some() || names.len() > usize::from(has_own)
    }

    /// As [`has_parameter`](Self::has_parameter), for a claim.
    #[doc(hidden)]
    pub fn claim_has_parameter(&self, text: &str) -> bool {
        self.line(text).is_ok_and(|line| {
            let (others, _) = letters::split_claim(&line.statements[0], None);
            self.called(&line).next().is_some() || others.iter().any(|it| letters::is_small(it.0))
        })
    }

    /// Reads a sequence in any of the forms above.
    ///
    /// # Errors
    /// Those of [`cfinite::Reader::sequence`](crate::Reader::sequence). A second parameter is a
    /// fault at its place.
    ///
    /// # Complexity
    /// For terms and for an expression, that of [`Guesser::guess_parametric`].
    pub fn sequence(&self, text: &str) -> Result<Reading<Sequence>> {
        self.numeric.limits().check(Limit::Input, text.len() as f64)?;
        if !self.line(text).is_ok_and(|line| self.called(&line).next().is_some()) {
            match self.numeric.sequence(text) {
                Err(error) if error.kind() == ErrorKind::Parse && self.has_parameter(text) => {}
                reading => return Ok(reading?.map(|sequence| sequence.into())),
            }
        }
        if List::new(text).is_none() {
            return Ok(Reading::given(self.formula(&self.line(text)?)?));
        }
        let guess = self.guess(text, &Guesser::new())?;
        let spare_terms = guess.spare_terms();
        let term_count = 2 * guess.sequence().complexity() + spare_terms;
        Ok(Reading::guessed(guess.into_sequence(), term_count, spare_terms))
    }

    /// Guesses the rule of a list of functions, or of the rows of a triangle. The offset and the limits
    /// are this reader's, and not the `guesser`'s.
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse) unless the text lists two or more; those of
    /// [`Guesser::guess_parametric`].
    pub fn guess(&self, text: &str, guesser: &Guesser) -> Result<Guess<Sequence>> {
        let context = self.numeric.limits();
        context.check(Limit::Input, text.len() as f64)?;
        let Some(list) = List::new(text) else {
            return fail(&(0..text.len()), "expected a list of terms, such as 1, y, y^2+1");
        };
        let (terms, parameter) = list.read(context)?;
        let offset = self.numeric.stated_offset().or(list.first).unwrap_or(0);
        guesser.clone().offset(offset).context(context).guess_parametric(terms, parameter)
    }

    fn formula(&self, line: &Line) -> Result<Sequence> {
        let statement = &line.statements[0];
        if let Some(function) = Function::new(line) {
            return function.read(line, self);
        } else if let Some(rule) = Rule::find(line, self) {
            return rule.solve(line, self);
        } else if let Some(second) = line.statements.get(1) {
            return fail(&second.node.span, "there is no rule, such as a(n) = y*a(n-1)");
        }
        let names = letters::of_line(line);
        let found = names.iter().map(|it| it.0).find(|name| is_index(name, statement));
        let index = found.filter(|_| names.iter().all(|it| it.0 != "n")).unwrap_or("n");
        let others = names.into_iter().filter(|(name, _)| *name != index);
        let parameter = letters::parameter(others, self.parameter_of(line)?)?;
        let name = parameter.map(String::from).unwrap_or_default();
        let evaluator = self.evaluator(&name);
        if let Some(range) =
            statement.ranges.iter().find(|it| it.variable != index || it.last.is_some())
        {
            return fail(
                &range.span,
                format!("a sequence goes on for ever: expected a range such as {index} >= 1"),
            );
        }
        let stated = statement.range_of(index).and_then(|range| range.first);
        let offset = self.numeric.stated_offset().or(stated).unwrap_or(0);
        let function = match is_listed(&statement.node) {
            true => signature_and_values(&statement.node, &evaluator)?,
            false => evaluator.series(&statement.node, index, offset)?,
        };
        Ok(Sequence::new(parameter, offset, function))
    }

    pub(super) fn line<'t>(&self, text: &'t str) -> Result<Line<'t>> {
        let mut line = self.numeric.line(text)?;
        check_height(&line, &self.numeric)?;
        line.statements.iter_mut().for_each(|statement| letters::split_pairs(&mut statement.node));
        Ok(line)
    }

    fn is_function(&self, name: &str) -> bool {
        self.numeric.is_function(name) || is_built_in(name)
    }

    pub(super) fn evaluator<'a>(&'a self, parameter: &'a str) -> Evaluator<'a> {
        Evaluator::new(parameter, self.numeric.names(), &self.names, self.numeric.limits())
    }

    /// The sequences with a parameter that a line names.
    pub(super) fn called(&self, line: &Line) -> impl Iterator<Item = &Sequence> {
        let is_called = |name: &str| line.statements.iter().any(|it| it.node.calls(name));
        self.names.iter().filter(move |(name, _)| is_called(name)).map(|(_, sequence)| sequence)
    }

    pub(super) fn parameter_of(&self, line: &Line) -> Result<Option<char>> {
        self.called(line).try_fold(None, |known, it| common_parameter(known, it.parameter))
    }

    /// The first value of an `index` of a claim.
    pub(super) fn first_value(&self, claim: &Statement, index: &str) -> i64 {
        let called = self.numeric.names().iter().filter(|(name, _)| claim.node.calls(name));
        let stated = claim.range_of(index).and_then(|range| range.first);
        let largest = called.map(|(_, sequence)| sequence.offset()).max();
        stated.or(self.start).or(self.numeric.stated_offset()).or(largest).unwrap_or(0)
    }
}

fn is_listed(node: &Node) -> bool {
    matches!(node.kind, Kind::Call(LINEAR_RECURRENCE, _))
}

fn is_index(name: &str, statement: &Statement) -> bool {
    !is_listed(&statement.node) && letters::is_index(name, &statement.node)
}

fn signature_and_values(call: &Node, evaluator: &Evaluator) -> Result<Fraction> {
    let entries = |list: &Node| -> Result<Vec<_>> {
        let Kind::List(items) = &list.kind else {
            return fail(&list.span, "expected a list in braces, such as {y, 1}");
        };
        items.iter().map(|item| evaluator.rational(item, &Vec::new())).collect()
    };
    let ([signature, initial] | [signature, initial, _]) = call.children()[..] else {
        return fail(&call.span, "expected LinearRecurrence[{signature}, {starting values}]");
    };
    let (signature, values) = (entries(signature)?, entries(initial)?);
    if values.len() < signature.len() {
        let error = Error::TooFewTerms { needed: signature.len(), given: values.len() };
        return fail(&initial.span, error.to_string());
    }
    Fraction::continuing(&values, &rule_of(&signature), evaluator.context)
}

/// Reads any form that a new [`Reader`] does, and so guesses the rule of a list of terms.
impl FromStr for Sequence {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::default().sequence(text)?.into_sequence())
    }
}
