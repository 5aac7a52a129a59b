//! The workloads that criterion and the comparison with peers share.

pub mod answer;
pub mod inputs;
#[cfg(doctest)]
mod manual;
pub mod memory;
pub mod workloads;
