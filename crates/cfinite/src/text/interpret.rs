//! From a parsed line to a C-finite sequence, or else to its terms.

use cfinite_poly::kernel::syntax::{Kind, Label, Line, Node, StatedRange};
use cfinite_poly::{BigInt, BigRational, ErrorKind, IntoInteger};
use num_traits::Signed;

use super::formula::{Formula, Generating, variable_of};
use super::reader::{LINEAR_RECURRENCE, Reader, Reading};
use super::symbolic::expression::{Scope, fail};
use super::terms::Terms;
use super::{recurrence, series};
use crate::check::{Data, Verdict};
use crate::error::{Error, Result};
use crate::holonomic::exact_residues;
use crate::sequence::CFinite;

/// What a line is, as far as C-finite sequences go.
pub(super) enum Meaning {
    Sequence(Reading),
    /// Why it is none. It may have terms all the same.
    Beyond(Error),
}

/// Which terms are asked for.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub from: Option<i64>,
    pub count: usize,
    /// It is positive.
    pub modulus: Option<&'a BigInt>,
}

/// The index of the first term, and the terms.
pub(super) type Listing = (i64, Vec<BigRational>);

pub(super) fn whole(residues: Vec<BigInt>) -> Vec<BigRational> {
    residues.into_iter().map(Into::into).collect()
}

impl Reader {
    /// The terms of a formula, which need not be C-finite: `count` of them from index `from`, or
    /// from its first. A series that ends in `O(x^8)` gives only those that it states.
    ///
    /// The formula may be explicit, with factorials, finite sums, products and square roots; a
    /// recurrence or a system that can be solved for its newest term; or an ordinary or exponential
    /// generating function. Other text is read as by [`sequence`](Self::sequence), which guesses the
    /// rule of a list. The [`offset`](Terms::offset) of the result is the first index listed.
    ///
    /// # Examples
    /// ```
    /// let reader = cfinite::Reader::new();
    /// for catalan in ["C(2n,n)/(n+1)", "(1-sqrt(1-4x))/(2x)", "c_0 = 1, (n+1)c_n = (4n-2)c_{n-1}"] {
    ///     assert_eq!(reader.terms(catalan, Some(4), 2)?.to_string(), "n a(n)\n4 14\n5 42");
    /// }
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse), with the place and the cause, also for a term that is
    /// undefined or irrational; [`Error::NoTerms`] if there are none to give; a limit.
    ///
    /// # Complexity
    /// For a C-finite formula, that of [`CFinite::terms`], and far terms of a
    /// [holonomic](Self::holonomic) one come by its rule. Other recurrences and series are followed
    /// from their start, and an explicit formula is evaluated once for each term.
    pub fn terms(&self, formula: &str, from: Option<i64>, count: usize) -> Result<Terms> {
        self.listed(formula, Request { from, count, modulus: None })
    }

    /// The residues of those [`terms`](Self::terms). Far ones come as from [`CFinite::terms_mod`] and
    /// [`Holonomic::terms_mod`](crate::holonomic::Holonomic::terms_mod), where the formula allows.
    ///
    /// # Errors
    /// Those of [`terms`](Self::terms); [`Error::BadModulus`]; [`Error::NoResidue`].
    pub fn terms_mod(
        &self,
        formula: &str,
        from: Option<i64>,
        count: usize,
        modulus: impl IntoInteger,
    ) -> Result<Terms> {
        let modulus = modulus.into_integer();
        if !modulus.is_positive() {
            return Err(Error::BadModulus(modulus));
        }
        self.listed(formula, Request { from, count, modulus: Some(&modulus) })
    }

    fn listed(&self, formula: &str, request: Request) -> Result<Terms> {
        if let Some(sequence) = self.holonomic_lines(formula)? {
            let (from, terms) = self.listing_of(&sequence, request)?;
            return Terms::new(terms, Some(from));
        }
        let is_truncated = |kind: &Kind| matches!(kind, Kind::Call("O", _));
        let reading = match self.line(formula) {
            Ok(line) if !matches!(line.statements[0].node.kind, Kind::List(_)) => {
                let is_whole = !line.statements[0].node.any(&is_truncated);
                match is_whole.then(|| self.meaning(&line)).transpose()? {
                    Some(Meaning::Sequence(reading)) => reading,
                    _ => {
                        let (from, terms) = self.listing(&line, request)?;
                        return Terms::new(terms, Some(from));
                    }
                }
            }
            _ => self.sequence(formula)?,
        };
        let (sequence, count, context) = (reading.sequence(), request.count, self.limits());
        let from = request.from.unwrap_or(sequence.offset());
        let terms = match request.modulus {
            Some(modulus) => whole(sequence.terms_mod_with(from, count, modulus, context)?),
            None => sequence.terms_with(from, count, context)?,
        };
        Terms::new(terms, Some(from))
    }

    /// Follows a formula from its start, or evaluates it at each index.
    pub(super) fn unrolled(&self, formula: &Formula, request: Request) -> Result<Listing> {
        let Request { from, count, modulus } = request;
        let start = match formula {
            Formula::Generating(function) => {
                self.start_within(function.range.as_ref().and_then(|r| r.first))
            }
            Formula::Rules(rules) => rules.start(self.stated_offset()),
        };
        let from = from.unwrap_or(start);
        let terms = match formula {
            Formula::Generating(function) => function.terms(start, from, count, self)?,
            Formula::Rules(rules) => rules.terms(rules.names[0], start, from, count, self)?,
        };
        let Some(modulus) = modulus else { return Ok((from, terms)) };
        Ok((from, whole(exact_residues(&terms, modulus)?)))
    }

    /// The offset, if one is set; else the first index of a stated range; else 0.
    fn start_within(&self, first: Option<i64>) -> i64 {
        self.stated_offset().or(first).unwrap_or(0)
    }

    /// Reads a C-finite formula.
    pub(super) fn formula(&self, text: &str) -> Result<Reading> {
        let reading = self.line(text).and_then(|line| match self.meaning(&line)? {
            Meaning::Sequence(reading) => Ok(reading),
            Meaning::Beyond(error) => Err(error),
        });
        match reading {
            Err(error) if error.kind() == ErrorKind::Parse => {
                self.formula_lines(text)?.ok_or(error)
            }
            reading => reading,
        }
    }

    pub(super) fn meaning(&self, line: &Line) -> Result<Meaning> {
        let statement = &line.statements[0];
        let is_equation = |node: &Node| matches!(node.kind, Kind::Equation(_));
        let reading = match (&statement.node.kind, Generating::read(line, self)?) {
            // Without a label, `2y(t) = t` is a sequence in t.
            (Kind::Equation(_), Some(function)) if line.label.is_none() => {
                match beyond_if_misread(self.recurrence(line))? {
                    Ok(Meaning::Sequence(reading)) => Ok(reading),
                    _ => self.rational_series(&function),
                }
            }
            (_, Some(function)) => self.rational_series(&function),
            _ if line.statements.iter().any(|statement| is_equation(&statement.node)) => {
                return self.recurrence(line);
            }
            (Kind::Call(LINEAR_RECURRENCE, lists), _) => {
                return self.signature_and_values(lists, &statement.node).map(Meaning::Sequence);
            }
            _ => self.expression(line).map(Reading::given),
        };
        beyond_if_misread(reading)
            .map(|reading| reading.map_or_else(Meaning::Beyond, Meaning::Sequence))
    }

    fn recurrence(&self, line: &Line) -> Result<Meaning> {
        let problem = recurrence::Problem::read(line, self.start(), self.names(), self.limits());
        Ok(match beyond_if_misread(problem)? {
            Ok(problem) => {
                let solved = problem.solve(self.limits())?;
                Meaning::Sequence(Reading::solved(solved.sequences, solved.notes))
            }
            Err(error) => Meaning::Beyond(error),
        })
    }

    fn signature_and_values(&self, lists: &[Node], call: &Node) -> Result<Reading> {
        let scope = self.scope();
        let sequence = recurrence::read_lists(lists, &call.span, &scope)?.with_offset(self.start());
        let is_range = matches!(lists, [_, _, Node { kind: Kind::List(_), .. }]);
        let note = "the range after the starting values is ignored: the sequence is read whole, from its first term";
        Ok(Reading::given(sequence).noting(is_range.then(|| note.into())))
    }

    fn expression(&self, line: &Line) -> Result<CFinite> {
        let statement = &line.statements[0];
        let variable = variable_of(&statement.node, &["n"]).ok().flatten().unwrap_or("n");
        let is_open = |range: &&StatedRange| range.variable == variable && range.last.is_none();
        if let Some(range) = statement.ranges.iter().find(|range| !is_open(range)) {
            return fail(
                &range.span,
                format!("a sequence goes on for ever: expected a range such as {variable} >= 1"),
            );
        }
        let start = self.start_within(statement.ranges.first().and_then(|range| range.first));
        let scope = Scope::new(self.names(), self.limits(), variable, start.into());
        Ok(scope.sequence(&statement.node)?.with_offset(start))
    }

    fn rational_series(&self, function: &Generating) -> Result<Reading> {
        let start = self.start_within(function.range.as_ref().and_then(|range| range.first));
        if function.is_truncated() {
            let terms = function.terms(start, start, usize::MAX, self)?;
            return self.guess(Terms::new(terms, Some(start))?);
        }
        let first = &function.sides[0];
        if function.is_exponential || function.itself.is_some() {
            return fail(
                &first.span,
                "not C-finite as written: that takes an ordinary generating function that is rational",
            );
        }
        let sequence = series::read(first, function.variable, start, self.limits())?;
        for side in &function.sides[1..] {
            if series::read(side, function.variable, start, self.limits())? != sequence {
                return fail(&side.span, "this side is not equal to those before it");
            }
        }
        Ok(Reading::given(sequence))
    }

    /// Reads lines such as `--format oeis` writes. One labelled `G.f.` defines the sequence, and the
    /// others must hold on its first terms.
    fn formula_lines(&self, text: &str) -> Result<Option<Reading>> {
        let lines = || stated_lines(text);
        let is_labelled =
            |line: &&str| self.line(line).is_ok_and(|line| line.label == Some(Label::Ordinary));
        let source = lines().find(is_labelled).or(lines().next().filter(|_| lines().count() == 1));
        let Some(Ok(reading)) =
            source.filter(|line| *line != text.trim()).map(|line| self.formula(line))
        else {
            return Ok(None);
        };
        let sequence = reading.sequence();
        let values = sequence.terms_with(
            sequence.offset(),
            3 * sequence.complexity() + 30,
            self.limits(),
        )?;
        let terms = Terms::new(values, Some(sequence.offset()))?;
        self.check_other_lines(text, source, &terms, sequence.holds_from(), "generating function")?;
        Ok(Some(reading))
    }

    /// Refuses a line of `text` that fails, from `holds_from` on, on the `terms` of the line `source`.
    pub(super) fn check_other_lines(
        &self,
        text: &str,
        source: Option<&str>,
        terms: &Terms,
        holds_from: i64,
        kind: &str,
    ) -> Result<()> {
        let data = Data::new(terms, self)?;
        for line in stated_lines(text).filter(|line| Some(*line) != source) {
            let check = self.check_doubting(&data, line, &|_| None)?;
            // A recurrence may start anywhere within the transient.
            let is_late = check.holds_from().is_some_and(|from| from <= holds_from);
            if check.verdict() != Verdict::Holds && !is_late {
                let at = line.as_ptr().addr() - text.as_ptr().addr();
                return fail(
                    &(at..at + line.len()),
                    format!(
                        "on the terms of the {kind}, this line {}",
                        check.to_string().replacen("unread", "is unread", 1)
                    ),
                );
            }
        }
        Ok(())
    }
}

/// The lines that are neither empty nor comments.
pub(super) fn stated_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Parts a fault in the text, which another evaluator may not find, from the errors that are final.
fn beyond_if_misread<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind() != ErrorKind::Parse => Err(error),
        result => Ok(result),
    }
}
