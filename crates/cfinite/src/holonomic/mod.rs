//! Recurrences with polynomial coefficients, Σ p_i(n)·a(n−i) = 0: guessing them, and computing with
//! the sequences that they define, each a [`Holonomic`].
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

mod closure;
mod differential;
mod evidence;
mod exact;
mod forms;
mod function;
mod guesser;
mod least_order;
pub(crate) mod little_data;
mod print;
mod product;
mod residues;
mod rule;
mod search;
mod sequence;
#[cfg(test)]
mod sequence_tests;
mod sieve;
mod splitting;
mod stated;
mod system;
mod terms;
#[cfg(test)]
mod tests;

pub use differential::DifferentialEquation;
pub(crate) use forms::{cleared, size as forms_size, translated};
pub(crate) use function::Function;
pub use guesser::{Guesser, excluded, excluded_with, guess};
pub use product::ProductFormula;
pub(crate) use residues::exact_residues;
pub use rule::Guess;
pub use sequence::Holonomic;
pub(crate) use stated::Stated;
pub(crate) use system::{System, random_image, random_images};
pub(crate) use terms::step_bits;
