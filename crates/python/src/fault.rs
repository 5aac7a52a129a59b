//! Errors, and the exceptions that they become.

use std::ops::Range;

use cfinite_cli::kernel::{Cause, Failure};
use cfinite_games::{AlgebraError, Error, ErrorKind, Limit, SequenceError};
use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// An error, with what Python is told beyond its message.
pub struct Fault(Box<Parts>);

struct Parts {
    failure: Failure,
    kind: ErrorKind,
    /// The characters of the text that are at fault.
    span: Option<Range<usize>>,
    advice: Option<&'static str>,
}

impl<E: Into<Failure>> From<E> for Fault {
    fn from(error: E) -> Self {
        let failure: Failure = error.into();
        let kind = match (failure.source(), failure.cause()) {
            (Some(error), _) => error.kind(),
            (None, Cause::Limit(_)) => ErrorKind::Limit,
            (None, _) => ErrorKind::InvalidInput,
        };
        Self(Box::new(Parts { failure, kind, span: None, advice: None }))
    }
}

impl Fault {
    /// An argument that is not allowed.
    pub fn invalid(message: impl Into<String>) -> Self {
        Failure::new(message).into()
    }

    /// Text that cannot be read.
    pub fn unreadable(message: impl ToString) -> Self {
        let mut fault = Self::invalid(message.to_string());
        fault.0.kind = ErrorKind::Parse;
        fault
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn at(mut self, span: Option<Range<usize>>) -> Self {
        self.0.span = span;
        self
    }

    /// Adds a line on what to do, if it `applies`.
    pub fn advising(mut self, applies: bool, advice: &'static str) -> Self {
        self.0.advice = self.0.advice.or(applies.then_some(advice));
        self
    }

    pub fn raised(self, py: Python<'_>) -> PyErr {
        let is_lifted = matches!(self.0.failure.cause(), Cause::Limit(it) if it != Limit::Nesting);
        let Parts { failure, kind, span, advice } =
            *self.advising(is_lifted, "`with cfinite.no_limits():` lifts this limit").0;
        let class = match kind {
            _ if failure.source() == Some(&AlgebraError::DivisionByZero.into()) => "DivisionError",
            ErrorKind::Parse => "ParseError",
            ErrorKind::InvalidInput => "InvalidInputError",
            ErrorKind::Undefined => "UndefinedError",
            ErrorKind::NotFound => "NotFoundError",
            ErrorKind::Limit => "LimitError",
            _ => "Error",
        };
        let message = [&*failure.without_hints()].into_iter().chain(advice).join("\n");
        exception(py, class, &message, |facts| add_facts(facts, &failure, span))
    }
}

fn add_facts(
    facts: &Bound<'_, PyDict>,
    failure: &Failure,
    span: Option<Range<usize>>,
) -> PyResult<()> {
    if let Some(span) = span {
        facts.set_item("span", (span.start, span.end))?;
    }
    if let Cause::Limit(limit) = failure.cause() {
        facts.set_item("limit", limit.to_string())?;
    }
    match failure.source() {
        Some(Error::Algebra(AlgebraError::Limit { needed, allowed, .. })) => {
            facts.set_item("needed", needed)?;
            facts.set_item("allowed", allowed)
        }
        Some(Error::GameFile { line, .. } | Error::Sequence(SequenceError::Terms { line, .. })) => {
            facts.set_item("line", line)
        }
        Some(Error::Sequence(SequenceError::Unconfirmed { complexity, terms_needed, .. })) => {
            facts.set_item("complexity", complexity)?;
            facts.set_item("terms_needed", terms_needed)
        }
        Some(Error::Sequence(SequenceError::NoHolonomicRule { excluded, .. })) => {
            facts.set_item("excluded", excluded)
        }
        _ => Ok(()),
    }
}

/// The exception for a panic, or for threads that cannot be started.
pub fn internal(py: Python<'_>, cause: &str) -> PyErr {
    exception(py, "InternalError", &format!("cfinite failed within: {cause}"), |_| Ok(()))
}

fn exception(
    py: Python<'_>,
    class: &str,
    message: &str,
    add_facts: impl FnOnce(&Bound<'_, PyDict>) -> PyResult<()>,
) -> PyErr {
    let build = || {
        let exception = py.import("cfinite._errors")?.getattr(class)?.call1((message,))?;
        add_facts(exception.getattr("__dict__")?.cast::<PyDict>()?)?;
        Ok(PyErr::from_value(exception))
    };
    build().unwrap_or_else(|error: PyErr| error)
}

/// Raises the error of a call that was too quick to be a job.
pub trait OrRaise<T> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T>;
}

impl<T, E: Into<Fault>> OrRaise<T> for Result<T, E> {
    fn or_raise(self, py: Python<'_>) -> PyResult<T> {
        self.map_err(|error| error.into().raised(py))
    }
}
