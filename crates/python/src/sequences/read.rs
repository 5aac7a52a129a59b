//! Sequences from text.

use cfinite::{Context, ErrorKind, Reader};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Sequence;
use super::class::Standing;
use super::formula::Stated;
use super::rule::Rule;
use crate::arguments::{Text, Whole, wrong_type};
use crate::fault::Fault;
use crate::job::{HEAVY, run};
use crate::results::{Object, ToPython, warn};

/// The sequences that a text may call by name.
#[derive(Default)]
pub struct Names(pub Vec<(String, Sequence)>);

impl Names {
    /// From keyword arguments, each a sequence or its text.
    pub fn new(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let entry = |(name, mut value): (Object<'_>, Object<'_>)| {
            if Text::is_text(&value)? {
                value = read(value.py(), value.extract()?, None, Self::default(), Kind::Any)?;
            }
            let wanted = || wrong_type(&value, &format!("a sequence or its text for `{name}`"));
            let sequence = value.cast::<Sequence>().map_err(|_| wanted())?;
            Ok((name.extract()?, sequence.get().clone()))
        };
        keywords.into_iter().flatten().map(entry).collect::<PyResult<_>>().map(Self)
    }

    pub fn reader(&self, offset: Option<i64>, context: &Context) -> Result<Reader, Fault> {
        let mut reader = offset.into_iter().fold(Reader::new().context(context), Reader::offset);
        for (name, sequence) in &self.0 {
            reader = match &sequence.rule {
                Rule::CFinite(sequence) => reader.define(name, (**sequence).clone())?,
                other => reader.define_holonomic(name, other.holonomic()?.into_owned())?,
            };
        }
        Ok(reader)
    }
}

/// The kinds of sequence that a text may give.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    CFinite,
    Holonomic,
    Any,
}

pub fn read(
    py: Python<'_>,
    text: Text,
    offset: Option<i64>,
    names: Names,
    kind: Kind,
) -> PyResult<Object<'_>> {
    let (sequence, notes) = run(py, HEAVY, move |context| {
        let reader = names.reader(offset, context)?;
        let mut standing = Standing::derived(names.0.iter().map(|(_, named)| named.standing));
        let (rule, notes) = match text.parse(context, |text| reader.sequence(text)) {
            Ok(reading) => {
                if let Some((given, spare)) = reading.term_count().zip(reading.spare_terms()) {
                    standing = Standing::Guessed { given, spare };
                }
                let notes = reading.notes().to_vec();
                (Rule::from(reading.into_sequence()), notes)
            }
            Err(fault) if kind != Kind::CFinite && fault.kind() == ErrorKind::Parse => {
                (text.parse(context, |text| reader.holonomic(text))?.into(), Vec::new())
            }
            Err(fault) => return Err(fault),
        };
        let rule =
            if kind == Kind::Holonomic { rule.holonomic()?.into_owned().into() } else { rule };
        Ok((Sequence { rule, standing }, notes))
    })?;
    warn(py, &notes)?;
    sequence.to_python(py)
}

/// Read a recurrence with its starting values, a formula in n or a generating function in x.
///
/// The result is a `CFinite` if it can be, and else a `Holonomic`. A formula starts at `offset`, by
/// default 0. It may call F (Fibonacci), L (Lucas) and the sequences that keywords name.
///
/// >>> sequence("a(n) = n*a(n-1) + (-1)^n, a(0) = 1")[:7]
/// [1, 0, 1, 2, 9, 44, 265]
/// >>> sequence("P(2n) + 1", P="x/(1-2x-x^2)")[:4]
/// [1, 3, 13, 71]
#[pyfunction]
#[pyo3(signature = (text, /, *, offset = None, **sequences))]
pub fn sequence<'py>(
    py: Python<'py>,
    text: Text,
    offset: Option<Whole<i64>>,
    sequences: Option<&Bound<'py, PyDict>>,
) -> PyResult<Object<'py>> {
    read(py, text, offset.map(|offset| offset.0), Names::new(sequences)?, Kind::Any)
}

/// List `count` terms of any formula that `check` reads, from index `start` or from its first.
///
/// Unlike `sequence`, this needs no linear recurrence. A series that ends in O(x^8) gives only the
/// terms that it states.
///
/// >>> terms("E.g.f.: exp(exp(x)-1)", 7)
/// [1, 1, 2, 5, 15, 52, 203]
#[pyfunction]
#[pyo3(signature = (formula, /, count, *, start = None))]
pub fn terms(
    py: Python<'_>,
    formula: Stated,
    count: Whole<usize>,
    start: Option<Whole<i64>>,
) -> PyResult<Object<'_>> {
    let terms = run(py, HEAVY, move |context| {
        let (reader, from) = (Reader::new().context(context), start.map(|start| start.0));
        formula.0.parse(context, |text| reader.terms(text, from, count.0.max(1)))
    })?;
    warn(py, terms.notes())?;
    let mut values = terms.into_values();
    values.truncate(count.0);
    values.to_python(py)
}
