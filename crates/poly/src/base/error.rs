//! What can go wrong in exact algebra.

use std::fmt;
use std::ops::Range;

use num_bigint::BigInt;

/// The error of every fallible operation in this crate.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A divisor, or a denominator at the point of evaluation, is zero.
    #[error("division by zero")]
    DivisionByZero,
    /// An exact division leaves a remainder.
    #[error("the division is not exact")]
    Inexact,
    /// A linear system has no unique solution.
    #[error("the matrix is singular")]
    Singular,
    /// A row or a right-hand side does not fit its square matrix.
    #[error("expected {expected} entries, found {found}")]
    #[non_exhaustive]
    Shape {
        /// The size of the matrix.
        expected: usize,
        /// The number of entries given.
        found: usize,
    },
    /// A power series was asked of a function with a pole at 0.
    #[error("the function has a pole at x = 0, so it has no power series")]
    PoleAtZero,
    /// A residue that must be inverted shares a factor with its modulus.
    #[error("{value} has no inverse modulo {modulus}: they share a factor")]
    #[non_exhaustive]
    NotAUnit {
        /// The residue.
        value: BigInt,
        /// Its modulus.
        modulus: BigInt,
    },
    /// Two operands have different moduli.
    #[error("the moduli differ: {left} and {right}")]
    #[non_exhaustive]
    UnlikeModuli {
        /// The first operand's modulus.
        left: BigInt,
        /// The second operand's modulus.
        right: BigInt,
    },
    /// The operation needs a prime modulus.
    #[error("this needs a prime modulus, and {0} is not prime")]
    NotPrime(BigInt),
    /// The result does not exist, as the logarithm of a series that begins with 0 does not. The
    /// text gives the cause.
    #[error("{0}")]
    Undefined(String),
    /// An argument is outside the range that the operation accepts. The text gives the cause.
    #[error("{0}")]
    InvalidArgument(String),
    /// Text could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The job passes a limit of its [`Context`](crate::Context).
    #[error("this needs about {}, past the {limit} limit of {}", limit.amount(*needed), limit.amount(*allowed))]
    #[non_exhaustive]
    Limit {
        /// The limit that was passed.
        limit: Limit,
        /// An estimate of what the job needs; `u64::MAX` stands for anything larger.
        needed: u64,
        /// What the context allows.
        allowed: u64,
    },
    /// The [`Observer`](crate::Observer) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::DivisionByZero
            | Self::Inexact
            | Self::Singular
            | Self::PoleAtZero
            | Self::NotAUnit { .. }
            | Self::Undefined(_) => ErrorKind::Undefined,
            Self::Shape { .. }
            | Self::UnlikeModuli { .. }
            | Self::NotPrime(_)
            | Self::InvalidArgument(_) => ErrorKind::InvalidInput,
            Self::Parse(_) => ErrorKind::Parse,
            Self::Limit { .. } => ErrorKind::Limit,
            Self::Cancelled => ErrorKind::Cancelled,
        }
    }

    /// The limit that was passed, exactly if the kind is [`ErrorKind::Limit`].
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Limit { limit, .. } => Some(*limit),
            _ => None,
        }
    }

    /// The bytes of a formula that are at fault, where the error has such a place.
    pub fn span(&self) -> Option<Range<usize>> {
        match self {
            Self::Parse(fault) => Some(fault.span()),
            _ => None,
        }
    }
}

/// The class of an error of any of the three libraries, for callers that do not need its details.
///
/// # Examples
/// ```
/// use cfinite_poly::{ErrorKind, Limit, ZPoly};
///
/// let typo = "1 + * x".parse::<ZPoly>().unwrap_err();
/// assert_eq!((typo.kind(), typo.span().map(|span| span.start)), (ErrorKind::Parse, Some(4)));
///
/// let huge = ZPoly::x().pow(1 << 30).unwrap_err();
/// assert_eq!((huge.kind(), huge.limit()), (ErrorKind::Limit, Some(Limit::Degree)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A formula, a list of terms or a game file could not be read.
    Parse,
    /// An argument, or the rules of a game, are not allowed.
    InvalidInput,
    /// What was asked for does not exist: a quotient by zero, a divergent sum, an infinite mean.
    Undefined,
    /// The input is sound, but a search for a rule or a formula found none.
    NotFound,
    /// The job passes a limit of its [`Context`](crate::Context).
    Limit,
    /// The [`Observer`](crate::Observer) asked to stop.
    Cancelled,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A resource that a [`Context`](crate::Context) limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Bytes of text to read, where `1e99` and `10^99` count as their digits: 256 MiB by default.
    Input,
    /// Depth of brackets and exponents in an expression: 200 by default.
    Nesting,
    /// Degree of a polynomial, or count of terms or states: 10^7 by default.
    Degree,
    /// Estimated working set in bytes: 4 GiB by default.
    Memory,
    /// Estimated word operations: 4·10^12 by default, which is about an hour.
    Work,
}

impl Limit {
    fn amount(self, value: u64) -> String {
        let number = |value: u64| match value {
            0..100_000_000 => value.to_string(),
            _ => format!("{:.1e}", value as f64),
        };
        let amount = match self {
            Self::Input | Self::Memory if value >= 1 << 30 => {
                number(value.div_ceil(1 << 30)) + " GiB"
            }
            Self::Input | Self::Memory if value >= 1 << 20 => {
                number(value.div_ceil(1 << 20)) + " MiB"
            }
            Self::Input | Self::Memory => number(value) + " bytes",
            Self::Nesting => number(value) + " levels",
            Self::Degree => number(value) + " terms or states",
            Self::Work => number(value) + " operations",
        };
        if value == u64::MAX { amount + " or more" } else { amount }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Input => "input",
            Self::Nesting => "nesting",
            Self::Degree => "degree",
            Self::Memory => "memory",
            Self::Work => "work",
        })
    }
}

/// A fault in an expression, and its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{message} (at byte {})", span.start)]
pub struct ParseError {
    span: Range<usize>,
    message: String,
}

impl ParseError {
    /// The bytes of the text that are at fault; empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// An error that points at `span` of the text being read.
pub fn fault(span: &Range<usize>, message: impl Into<String>) -> Error {
    Error::Parse(ParseError { span: span.clone(), message: message.into() })
}
