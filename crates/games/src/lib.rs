//! Exact solutions of games of chance.
//!
//! A [`PileGame`], a [`Board`] or a [`Chain`] gives the [`Length`] of one player's game from a
//! start, and a [`Race`] sets several lengths against each other.
//!
//! ```
//! use cfinite_games::{PileGame, Race, Steps};
//!
//! let game = PileGame::new(Steps::uniform([1, -1])?, 3)?;
//! assert!(game.cross_check()?.agrees());
//! assert_eq!(game.length(0)?.mean()?.to_string(), "12");
//!
//! let race = Race::new([game.length(0)?, game.length(0)?])?;
//! assert_eq!(race.win_probabilities()?[0].to_string(), "48/91");
//! # Ok::<(), cfinite_games::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Leave the chances open as p and q | [`symbolic`], [`SymbolicPileGame`] |
//! | Get a moment as a formula in the target | [`formula`] |
//! | Solve a match to n wins | [`first_to`] |
//! | Solve a game of taking sticks | [`subtraction`] |
//! | Recompute Leung and Thanatipanonda's results | [`paper`] |
//! | Limit, watch or cancel long work | [`Context`] |
//!
//! # Features
//! - `toml`: reads boards and chains from game files.
//! - `serde`: serialises rules, with numbers as decimal strings.
//! - `rug`: GMP for long gcds and divisions.

mod chain;
mod cost;
mod error;
pub mod first_to;
pub mod paper;
mod pile;
mod race;
mod rules;
#[cfg(feature = "serde")]
mod stored;
pub mod subtraction;
pub mod symbolic;
#[cfg(test)]
mod tests;
mod tuning;

pub use cfinite::{CFinite, Error as SequenceError};
pub use cfinite_poly::{
    BigInt, BigRational, Context, Error as AlgebraError, ErrorKind, Interval, IntoInteger,
    IntoRational, Limit, Notation, Observer, ParseError, Progress, QPoly, RationalFunction, ZPoly,
};
#[doc(no_inline)]
pub use num_traits::{One, ToPrimitive, Zero};

pub use chain::Chain;
pub use chain::costs::Costs;
pub use chain::cross_check::CrossCheck;
pub use chain::explore::Explored;
pub use chain::length::{CertifiedLength, Length};
pub use chain::moments::Moments;
pub use error::Error;
pub use pile::symbolic::{SymbolicLength, SymbolicPileGame, SymbolicSteps, format_in_p};
pub use pile::{PileGame, formula};
pub use race::{CertifiedRace, FairRace, Race, RaceMoments};
pub use rules::board::{Board, Floor, JumpsTaken, Overshoot};
#[cfg(feature = "toml")]
pub use rules::game_file::GameFile;
pub use rules::steps::{Step, Steps};

/// What the command line needs. Nothing here is stable; it pins this crate's exact version.
#[doc(hidden)]
pub mod kernel {
    pub use crate::chain::cross_check::cross_check_of;
    pub use crate::pile::afford_whole_law;
    #[cfg(feature = "toml")]
    pub use crate::rules::game_file::symbolic::has_symbolic_chance;
    pub use crate::rules::steps::text::read_chance;
}
