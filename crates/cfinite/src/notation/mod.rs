//! Sequences as text: reading every form in which people give them, proving, and writing.

mod expression;
mod functions;
mod print;
mod proof;
mod reader;
mod recurrence;
mod series;
mod summation;
#[cfg(test)]
mod tests;
mod value;

pub use proof::{Counterexample, Proof, prove};
pub use reader::{Reader, Reading};
