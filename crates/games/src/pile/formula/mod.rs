//! Formulas in the target n for the moments of a pile game's length.
//!
//! | Steps | What a [`Finder`] gives |
//! |---|---|
//! | {1,−u}, or any law whose largest step is 1 | every moment as a C-finite sequence in n |
//! | fair {1,−1} | every moment as a polynomial in n and the start s |
//! | {u,−1}, or any law whose least step is −1 | the mean as a quotient of C-finite sequences |
//! | `1:p,-u:q` | the annihilators of the first two moments; for u = 1 the mean itself |
//!
//! For any steps, [`DenominatorRecurrence`] is the recurrence in n of det(I − xP).
//!
//! ```
//! use cfinite_games::formula::Finder;
//!
//! let mean = Finder::new().find(&"1,-1".parse()?)?;
//! assert_eq!(mean.to_string(), "(n-s)*(n+s+1)");
//! assert!(mean.is_proved());
//!
//! let mean = Finder::new().find_symbolic(&"1:p,-2:q".parse()?)?;
//! assert_eq!(mean.annihilator().unwrap().to_string(), "(T-1)^2*(p*T^2-q*T-q)");
//! # Ok::<(), cfinite_games::Error>(())
//! ```

mod annihilator;
mod biased;
mod coin;
mod denominators;
mod fair;
mod finder;
mod found;
#[cfg(test)]
mod tests;
mod unit_fall;
mod unit_rise;

pub use annihilator::Annihilator;
pub use denominators::DenominatorRecurrence;
pub use finder::Finder;
pub use found::Formula;
