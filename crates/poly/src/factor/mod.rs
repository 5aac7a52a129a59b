//! Factoring over the rationals.
//!
//! A polynomial is split by multiplicity, then its cyclotomic factors are taken out, and the rest
//! is factored modulo a prime, lifted, and recombined by lattice reduction.

mod cyclotomic;
mod meter;
mod square_free;
#[cfg(test)]
mod tests;

pub use cyclotomic::{cyclotomic, split_cyclotomic};

/// What the crate's root exports.
pub mod public {}
