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
#[cfg(feature = "serde")]
mod serialize;
mod steps;
pub mod subtraction;
mod symbolic;
#[cfg(test)]
mod tests;
mod tuning;
mod two_step;

pub use cfinite_poly::{BigInt, BigRational, Context, Limit, Notation, RationalFunction};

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
