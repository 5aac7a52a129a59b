//! Pile games whose chances depend on a symbol p.

pub(crate) mod forms;
mod game;
mod moments;
mod steps;
#[cfg(test)]
mod tests;

pub use forms::format_in_p;
pub use game::{SymbolicLength, SymbolicPileGame};
pub use steps::SymbolicSteps;
