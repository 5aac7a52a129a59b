//! Factoring over the rationals.
pub mod public {}
