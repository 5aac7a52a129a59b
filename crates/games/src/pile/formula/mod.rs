//! Formulas in the target n for the moments of a pile game's length.
//!
//! | Steps | What a [`Finder`] gives |
//! |---|---|
//! | {1,−u}, or any law whose largest step is 1 | every moment as a C-finite sequence in n |
//! | fair {1,−1} | every moment as a polynomial in n and the start s |
//! | `1,2`, `d6`, or any law that never falls | every moment as a C-finite sequence in n |
//! | {u,−1}, or any law whose least step is −1 | the mean as a quotient of C-finite sequences |
//! | `1:p,-u:q` | the annihilators of every moment; for u = 1 the mean itself |
//!
//! Moments may be [central](Finder::central), and each formula may be [in n and s](Finder::any_start).
//!
//! For any steps, [`DenominatorRecurrence`] is the recurrence in n of det(I − xP), and
//! [`SymbolicDenominatorRecurrence`] gives it in p and q.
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
mod denominators_in_p;
mod fair;
mod finder;
mod found;
mod products;
mod rising;
mod separated;
#[cfg(test)]
mod tests;
mod unit_fall;
mod unit_rise;

pub use annihilator::Annihilator;
pub use denominators::DenominatorRecurrence;
pub use denominators_in_p::SymbolicDenominatorRecurrence;
pub use finder::Finder;
pub use found::Formula;
