//! Subtraction games: two players take turns to remove sticks, in amounts from a fixed set.
//!
//! ```
//! use cfinite_games::BigInt;
//! use cfinite_games::subtraction::{Play, SubtractionGame};
//!
//! let solution = SubtractionGame::new([1, 2, 3, 4], Play::Misere)?.solve()?;
//! assert_eq!(
//!     solution.to_string(),
//!     "you lose when n mod 5 = 1; from any other n ≥ 2, take (n−1) mod 5",
//! );
//! assert_eq!(solution.winning_moves([BigInt::from(10).pow(100)])?[0].take(), 4);
//! # Ok::<(), cfinite_games::Error>(())
//! ```

mod game;
mod periodic;
mod solution;
#[cfg(test)]
mod tests;
mod words;

pub use game::{Play, SubtractionGame};
pub use solution::{Grundy, Move, Solution};
