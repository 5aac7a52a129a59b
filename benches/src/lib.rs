//! What the benchmarks share.

pub mod digest;
pub mod inputs;
#[cfg(doctest)]
mod manual;
pub mod memory;
