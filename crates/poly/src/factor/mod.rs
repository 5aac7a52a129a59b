//! Factoring over the rationals.
//!
//! A polynomial is split by multiplicity, then its cyclotomic factors are taken out, and the rest
//! is factored modulo a prime, lifted, and recombined by lattice reduction.

mod columns;
mod cyclotomic;
pub(crate) mod factorization;
mod hensel;
mod irreducible;
mod knapsack;
pub(crate) mod partial_fractions;
mod pieces;
mod print;
mod recombine;
mod sieve;
mod square_free;
mod subsets;
#[cfg(test)]
mod tests;
mod tuning;

pub use cyclotomic::{cyclotomic, split_cyclotomic};
