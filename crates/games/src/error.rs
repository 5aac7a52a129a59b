//! What can go wrong with a game.

use std::ops::Range;

use cfinite_poly::{BigInt, ErrorKind, Limit};

/// The error of every fallible operation in this crate.
///
/// # Examples
/// ```
/// use cfinite_games::{AlgebraError, Error, Limit, PileGame, Steps};
///
/// assert!(matches!("1,up".parse::<Steps>(), Err(Error::InvalidSteps(_))));
///
/// let refused = PileGame::new("1,-1".parse()?, 1 << 40)?.length(0).unwrap_err();
/// assert!(matches!(refused, Error::Algebra(AlgebraError::Limit { limit: Limit::Degree, .. })));
/// # Ok::<(), Error>(())
/// ```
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
    /// The chances of a turn have this sum, given as text, instead of 1.
    #[error("the chances sum to {0}, not 1")]
    ChanceSum(String),
    /// A law of steps is empty, cannot be read, or has symbolic chances that are not allowed.
    #[error("{0}")]
    InvalidSteps(String),
    /// A jump does not fit its board.
    #[error("{0}")]
    InvalidBoard(String),
    /// A chain defines a name twice, the chances of a state do not sum to 1, its matrix is not
    /// square, or a move that it lacks has a cost.
    #[error("{0}")]
    InvalidChain(String),
    /// A name is neither a state with moves nor an end.
    #[error("unknown state `{0}`: it has no moves and is not an end")]
    UnknownState(String),
    /// A state, given here as text, is not among those that were explored.
    #[error("play cannot reach the state `{0}` from the start, so it was not explored")]
    NotExplored(String),
    /// Exploring a chain passed a limit.
    #[error(
        "exploring passed the {limit} limit in the moves from `{state}`, with {found} states found: \
         the rules may lead to ever new states"
    )]
    #[non_exhaustive]
    TooManyStates {
        /// How many states were found.
        found: usize,
        /// The state that was being explored, as text.
        state: String,
        /// The limit that ended the search.
        limit: Limit,
    },
    /// A game file has a fault.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    GameFile {
        /// The line of the fault, counting from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A moment was asked of a game that may go on for ever.
    #[error("play may never end, so the mean length is infinite")]
    MayNotEnd,
    /// A moment was asked of a game that cannot end.
    #[error("the game cannot end: no sequence of turns leads from the start to an end")]
    CannotEnd,
    /// A race has no players.
    #[error("a race needs at least one player")]
    NoPlayers,
    /// A race has no player in this seat, counted from 0.
    #[error("nobody has seat {0}")]
    NoSuchSeat(usize),
    /// No formula is known for what was asked.
    #[error("{0}")]
    NoFormula(String),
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
        limit: Limit,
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

impl Error {
    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Algebra(error) => error.kind(),
            Self::Sequence(error) => error.kind(),
            Self::GameFile { .. } => ErrorKind::Parse,
            Self::NotAChance(_)
            | Self::ChanceSum(_)
            | Self::InvalidSteps(_)
            | Self::InvalidBoard(_)
            | Self::InvalidChain(_)
            | Self::UnknownState(_)
            | Self::NotExplored(_)
            | Self::NoPlayers
            | Self::NoSuchSeat(_)
            | Self::InvalidMatch(_)
            | Self::InvalidSubtractionSet
            | Self::NegativePile(_)
            | Self::MiserePiles => ErrorKind::InvalidInput,
            Self::MayNotEnd | Self::CannotEnd => ErrorKind::Undefined,
            Self::NoFormula(_) => ErrorKind::NotFound,
            Self::PeriodNotFound { .. } | Self::TooManyStates { .. } => ErrorKind::Limit,
        }
    }

    /// The limit that was passed, exactly if the kind is [`ErrorKind::Limit`].
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Algebra(error) => error.limit(),
            Self::Sequence(error) => error.limit(),
            Self::PeriodNotFound { limit, .. } | Self::TooManyStates { limit, .. } => Some(*limit),
            _ => None,
        }
    }

    /// The bytes of a formula that are at fault, where the error has such a place.
    pub fn span(&self) -> Option<Range<usize>> {
        match self {
            Self::Algebra(error) => error.span(),
            Self::Sequence(error) => error.span(),
            _ => None,
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
