//! What can go wrong with a game.

use cfinite_poly::BigInt;

/// The error of every fallible operation in this crate.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit, a cancellation, a fault in a formula, or another error of the algebra below.
    #[error(transparent)]
    Algebra(#[from] cfinite_poly::Error),
    /// An error of a sequence, other than one of the algebra.
    #[error(transparent)]
    Sequence(cfinite::Error),
    /// A chance, given here as text, is below 0 or above 1.
    #[error("a chance must lie between 0 and 1, and {0} does not")]
    NotAChance(String),
    /// A match has no such length, urn or score.
    #[error("{0}")]
    InvalidMatch(String),
    /// A subtraction set is empty or holds 0.
    #[error("a subtraction set needs at least one move, and every move takes at least 1")]
    InvalidSubtractionSet,
    /// A pile has a negative size.
    #[error("a pile cannot hold {0} sticks")]
    NegativePile(BigInt),
    /// Several piles were given in misère play.
    #[error(
        "misère play is solved for one pile only: Grundy values and their xor do not decide several"
    )]
    MiserePiles,
    /// The search for a period passed a limit.
    #[error(
        "no period shows in the first {searched} piles, and searching on passes the {limit} limit"
    )]
    #[non_exhaustive]
    PeriodNotFound {
        /// How many piles were computed.
        searched: u64,
        /// The limit that ended the search.
        limit: cfinite_poly::Limit,
    },
}

impl From<cfinite::Error> for Error {
    /// Errors of the algebra stay in one variant, whichever crate met them.
    fn from(error: cfinite::Error) -> Self {
        match error {
            cfinite::Error::Algebra(error) => Self::Algebra(error),
            error => Self::Sequence(error),
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
