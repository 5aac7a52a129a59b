//! What can go wrong with a sequence.

use std::ops::Range;

use cfinite_poly::{BigInt, ErrorKind, Limit};

/// The error of every fallible operation in this crate.
///
/// # Examples
/// ```
/// use cfinite::{AlgebraError, CFinite, Error, Limit};
///
/// let Err(Error::Algebra(AlgebraError::Parse(fault))) = "2^n + G(n)".parse::<CFinite>() else {
///     panic!("G is unknown")
/// };
/// assert_eq!(fault.span(), 6..7);
///
/// let far = CFinite::geometric(1, 3).term(i64::MAX);
/// assert!(matches!(far, Err(Error::Algebra(AlgebraError::Limit { limit: Limit::Memory, .. }))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit, a cancellation, a fault in a formula, or another error of the algebra below.
    #[error(transparent)]
    Algebra(#[from] cfinite_poly::Error),
    /// The list of terms is empty.
    #[error("there are no terms")]
    NoTerms,
    /// A list of terms is malformed or ambiguous.
    #[error("line {line}: {message}")]
    #[non_exhaustive]
    Terms {
        /// The line at fault, from 1.
        line: usize,
        /// The cause.
        message: String,
    },
    /// The terms confirm no linear recurrence with constant coefficients.
    #[error(
        "no recurrence is confirmed: none with fewer than {complexity} starting values fits, \
         and more terms are needed (at least {terms_needed} in all) to confirm a longer one"
    )]
    #[non_exhaustive]
    Unconfirmed {
        /// The least complexity of a sequence that begins with the terms.
        complexity: usize,
        /// The least number of terms that could confirm a rule.
        terms_needed: usize,
    },
    /// No rational function of the given degrees has these terms.
    #[error(
        "no numerator of degree {numerator} over a denominator of degree {denominator} fits the terms"
    )]
    #[non_exhaustive]
    NoFit {
        /// The bound on the numerator's degree.
        numerator: usize,
        /// The bound on the denominator's degree.
        denominator: usize,
    },
    /// Fewer terms or starting values were given than the job needs.
    #[error("{needed} terms are needed, but {given} are given")]
    #[non_exhaustive]
    TooFewTerms {
        /// How many are needed.
        needed: usize,
        /// How many were given.
        given: usize,
    },
    /// A term before the offset was asked of a sequence whose rule does not run backwards.
    #[error(
        "there is no term at index {index}: the sequence starts at {offset}, and its rule does not run backwards"
    )]
    #[non_exhaustive]
    BeforeStart {
        /// The index asked for.
        index: BigInt,
        /// The sequence's offset.
        offset: i64,
    },
    /// An index does not fit in an `i64`.
    #[error("an index does not fit in 64 bits")]
    IndexOverflow,
    /// An infinite sum does not converge.
    #[error("the sum diverges")]
    Diverges,
    /// A modulus is not positive.
    #[error("the modulus must be positive, not {0}")]
    BadModulus(BigInt),
    /// Guessing was asked modulo a number that is not a prime below 2^64.
    #[error("guessing needs a prime modulus below 2^64, and {0} is not one")]
    NotPrime(BigInt),
    /// A term's denominator shares a factor with the modulus.
    #[error("a term has no residue modulo {0}: its denominator shares a factor with the modulus")]
    NoResidue(BigInt),
    /// A period depends on the prime factors of a number that resists factoring.
    #[error(
        "the period depends on the factors of {name}, whose divisor {cofactor} resists factoring within the work limit"
    )]
    #[non_exhaustive]
    Unfactored {
        /// `the modulus`, or a value of a cyclotomic polynomial such as `Φ_7(1000003)`.
        name: String,
        /// The composite part that remains.
        cofactor: BigInt,
    },
    /// Two different parameters meet.
    #[error("there can be only one parameter, and here are two: {0} and {1}")]
    TwoParameters(char, char),
    /// An argument is outside the range that the operation accepts.
    #[error("{0}")]
    InvalidArgument(&'static str),
    /// The terms confirm no linear recurrence with polynomial coefficients.
    #[error("no holonomic rule is confirmed by the terms")]
    #[non_exhaustive]
    NoHolonomicRule {
        /// The maximal pairs (order, degree) that the terms rule out.
        excluded: Vec<(usize, usize)>,
    },
    /// A rule with polynomial coefficients does not give a term, and no value is stated for it.
    #[error("the term at index {index} must be given: {}", match is_singular {
        true => "the rule's leading coefficient vanishes there",
        false => "it is a starting value of the rule",
    })]
    #[non_exhaustive]
    ValueNeeded {
        /// The index of the term.
        index: i64,
        /// Whether the leading coefficient vanishes there. Otherwise it is a starting value.
        is_singular: bool,
    },
    /// A stated value differs from another, or from what the rule gives.
    #[error("the value given for index {index} contradicts the rule or another value")]
    #[non_exhaustive]
    Contradiction {
        /// The index of the term.
        index: i64,
    },
}

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Algebra(error) => error.kind(),
            Self::Terms { .. } => ErrorKind::Parse,
            Self::NoTerms
            | Self::TooFewTerms { .. }
            | Self::ValueNeeded { .. }
            | Self::Contradiction { .. }
            | Self::IndexOverflow
            | Self::BadModulus(_)
            | Self::NotPrime(_)
            | Self::TwoParameters(..)
            | Self::InvalidArgument(_) => ErrorKind::InvalidInput,
            Self::BeforeStart { .. } | Self::Diverges | Self::NoResidue(_) => ErrorKind::Undefined,
            Self::Unconfirmed { .. } | Self::NoFit { .. } | Self::NoHolonomicRule { .. } => {
                ErrorKind::NotFound
            }
            Self::Unfactored { .. } => ErrorKind::Limit,
        }
    }

    /// The limit that was passed, exactly if the kind is [`ErrorKind::Limit`].
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Algebra(error) => error.limit(),
            Self::Unfactored { .. } => Some(Limit::Work),
            _ => None,
        }
    }

    /// The bytes of a formula that are at fault, where the error has such a place.
    pub fn span(&self) -> Option<Range<usize>> {
        match self {
            Self::Algebra(error) => error.span(),
            _ => None,
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
