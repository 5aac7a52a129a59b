//! Cutoffs between algorithms. They affect speed, never answers.
//!
//! Each names its group in the benchmark `cutoffs`. Measured on an AMD EPYC (Zen 5), 2026-12-25.

mod arith;
mod lift;
mod linear;
mod modp;
mod rings;
mod sparse;

pub use arith::*;
pub use lift::*;
pub use linear::*;
pub use modp::*;
pub use rings::*;
pub use sparse::*;
