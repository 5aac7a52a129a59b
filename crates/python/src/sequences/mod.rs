//! Sequences, and the functions that find, check and prove their rules.

mod class;
mod find;
mod formula;
mod indexing;
mod kinds;
mod operators;
mod read;
mod rule;
mod verify;

pub use class::Sequence;
pub use find::{guess, identify};
pub use kinds::{CFinite, CFiniteMod, Holonomic};
pub use read::{sequence, terms};
pub use verify::{check, prove};
