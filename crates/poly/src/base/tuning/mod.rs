//! Cutoffs between algorithms. They affect speed, never answers.
//!
//! One that names a group can be checked by that in the benchmark `cutoffs`, and the rest by the cases
//! of benches/compare.py. They are set for AMD EPYC processors, Zen 3 and Zen 5.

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
