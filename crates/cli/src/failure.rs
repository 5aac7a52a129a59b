//! Why a command gives no answer, and how that is shown.

use std::ops::Range;

use cfinite_games::Error;
use cfinite_poly::Limit;

use crate::report::printable;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The characters of a long line that are quoted on each side of a fault's start.
const QUOTED_REACH: usize = 36;

const HINT: &str = "hint: ";

/// Bad input, or a limit passed.
#[derive(Debug)]
pub struct Failure {
    message: String,
    /// The place of the fault in a text that has not been quoted yet.
    span: Option<Range<usize>>,
    /// Lines below the message: the quoted text, and hints.
    details: Vec<String>,
    cause: Cause,
    /// The library's error, if it is one.
    source: Option<Box<Error>>,
}

/// The causes that call for more than their message.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Limit(Limit),
    /// Terms confirm no rule. That is an honest no, and is reported as a result.
    Unconfirmed {
        complexity: usize,
        terms_needed: usize,
    },
    Other,
}

impl From<Option<Limit>> for Cause {
    fn from(limit: Option<Limit>) -> Self {
        limit.map_or(Self::Other, Self::Limit)
    }
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        let (message, details) = (message.into(), Vec::new());
        Self { message, span: None, details, cause: Cause::Other, source: None }
    }

    pub fn caused(cause: Cause, error: impl ToString) -> Self {
        Self { cause, ..Self::new(error.to_string()) }
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn cause(&self) -> Cause {
        self.cause
    }

    pub fn source(&self) -> Option<&Error> {
        self.source.as_deref()
    }

    /// The message and the quoted text, without the hints, which speak of options.
    pub fn without_hints(&self) -> String {
        let quoted = self.details.iter().filter(|line| !line.starts_with(HINT));
        itertools::join([&self.message].into_iter().chain(quoted), "\n")
    }

    /// Names the option or file at fault.
    pub fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    /// As [`about`](Self::about), but only if a limit was passed.
    pub fn about_limit(self, subject: &str) -> Self {
        if let Cause::Limit(_) = self.cause { self.about(subject) } else { self }
    }

    pub fn hint(mut self, hint: &str) -> Self {
        self.details.push(format!("{HINT}{hint}"));
        self
    }

    /// Shows the place of the fault, if it has one, in the `text` that was being read.
    pub fn quoting(mut self, text: &str) -> Self {
        let Some((before, rest)) = self.span.as_ref().and_then(|s| text.split_at_checked(s.start))
        else {
            return self;
        };
        let length = self.span.take().map_or(0, |span| span.len());
        if text.trim_end().contains('\n') {
            self = self.about(&format!("line {}", before.matches('\n').count() + 1));
        }
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let left = before.char_indices().rev().nth(QUOTED_REACH).map_or(0, |(at, _)| at);
        let right = rest.char_indices().nth(QUOTED_REACH).map_or(rest.len(), |(at, _)| at);
        let dots = |cut: bool| if cut { "..." } else { "" };
        let lead = [dots(left > 0), &before[left..]].concat();
        let carets = rest[..right].char_indices().take_while(|(at, _)| *at < length).count();
        self.details.extend([
            format!("  {lead}{}{}", &rest[..right], dots(right < rest.len())),
            format!("  {}{}", " ".repeat(lead.chars().count()), "^".repeat(carets.max(1))),
        ]);
        self
    }

    /// The text for standard error.
    pub fn explain(self, limits_are_lifted: bool) -> String {
        let failure = match self.cause {
            Cause::Limit(Limit::Nesting) => {
                self.hint("this limit guards the stack: --no-limits keeps it")
            }
            Cause::Limit(_) if limits_are_lifted => {
                self.hint("--no-limits still refuses what no machine could hold or finish")
            }
            Cause::Limit(_) => self.hint("--no-limits lifts this limit"),
            _ => self,
        };
        let message = format!("error: {}", failure.message);
        let lines = message.lines().chain(failure.details.iter().map(String::as_str));
        lines.map(printable).collect::<Vec<_>>().join("\n")
    }
}

impl From<cfinite_poly::Error> for Failure {
    fn from(error: cfinite_poly::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<cfinite::Error> for Failure {
    fn from(error: cfinite::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let failure = match error {
            Error::Algebra(cfinite_poly::Error::Parse(ref fault)) => {
                Self { span: Some(fault.span()), ..Self::new(fault.message()) }
            }
            Error::Sequence(cfinite::Error::Unconfirmed { complexity, terms_needed, .. }) => {
                Self::caused(Cause::Unconfirmed { complexity, terms_needed }, &error)
            }
            _ => Self::caused(error.limit().into(), &error),
        };
        Self { source: Some(Box::new(error)), ..failure }
    }
}

/// Turns a passed limit into `None`, for a part that a report can do without.
pub fn if_affordable<T>(result: Result<T, impl Into<Failure>>) -> Result<Option<T>> {
    match result.map_err(Into::into) {
        Ok(value) => Ok(Some(value)),
        Err(failure) if matches!(failure.cause, Cause::Limit(_)) => Ok(None),
        Err(failure) => Err(failure),
    }
}
