//! Games of chance.

mod board;
mod chain;
mod explore;
mod figures;
mod file;
mod first_to;
mod length;
mod race;
mod steps;

pub use board::{Board, PileGame};
pub use chain::Chain;
pub use file::GameFile;
pub use first_to::FirstTo;
pub use length::Length;
pub use race::Race;
