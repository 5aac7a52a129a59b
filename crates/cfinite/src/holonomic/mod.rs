//! Guessing recurrences with polynomial coefficients, Σ p_i(n)·a(n−i) = 0.
//!
//! A rule of *order* r and *degree* d has (r+1)(d+1) unknown coefficients, and N terms give it
//! N − r equations. [`guess`] finds the confirmed rule with the fewest unknowns, and [`excluded`]
//! proves that there is none of a given size.
//!
//! ```
//! use cfinite::holonomic;
//!
//! let catalan = holonomic::guess([1, 1, 2, 5, 14, 42, 132, 429, 1430])?;
//! assert_eq!(catalan.to_string(), "(n+1)*a(n) - (4*n-2)*a(n-1) = 0");
//! assert_eq!(catalan.next_terms(1)?[0].to_string(), "4862");
//! # Ok::<(), cfinite::Error>(())
//! ```

mod evidence;
mod exact;
mod guesser;
pub(crate) mod little_data;
mod print;
mod rule;
mod search;
mod sequence;
mod splitting;
mod system;
mod terms;
#[cfg(test)]
mod tests;

pub use guesser::{Guesser, excluded, excluded_with, guess};
pub use rule::Guess;
pub use sequence::Holonomic;
pub(crate) use system::{System, random_image};
