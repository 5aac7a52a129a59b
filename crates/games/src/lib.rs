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
//! | Leave the chances open as p and q | [`SymbolicPileGame`] |
//! | Get a moment as a formula in the target | [`formula`] |
//! | Solve a match to n wins | [`first_to`] |
//! | Solve a game of taking sticks | [`subtraction`] |
//! | Recompute Leung and Thanatipanonda's results | [`paper`] |
//! | Limit, watch or cancel long work | [`Context`] |
//!
//! # Features
//! - `toml`: reads boards and chains from game files.
//! - `serde`: serialises rules, with numbers as decimal strings.
//! - `rug`: GMP for long gcds, divisions and decimal conversion.

mod board;
mod chain;
mod cross_check;
mod error;
pub mod first_to;
pub mod formula;
#[cfg(feature = "toml")]
mod game_file;
mod length;
mod moments;
pub mod paper;
mod pile;
mod race;
mod scaling;
mod steps;
#[cfg(feature = "serde")]
mod stored;
pub mod subtraction;
mod symbolic;
#[cfg(test)]
mod tests;
mod tuning;
mod two_step;

pub use cfinite::{CFinite, Error as SequenceError};
pub use cfinite_poly::{
    BigInt, BigRational, Context, Error as AlgebraError, IntoInteger, IntoRational, Limit,
    Notation, Observer, ParseError, Progress, QPoly, RationalFunction, ZPoly,
};

pub use board::{Board, Overshoot};
pub use chain::Chain;
pub use cross_check::CrossCheck;
pub use error::Error;
#[cfg(feature = "toml")]
pub use game_file::GameFile;
pub use length::Length;
pub use moments::Moments;
pub use pile::PileGame;
pub use race::{Race, RaceMoments};
pub use steps::{Step, Steps};
pub use symbolic::{SymbolicLength, SymbolicPileGame, SymbolicSteps, format_in_p};

/// What the command line needs. Nothing here is stable; it pins this crate's exact version.
#[doc(hidden)]
pub mod kernel {
    pub use crate::cross_check::cross_check_of;
    pub use crate::pile::afford_whole_law;
}
