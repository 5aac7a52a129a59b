//! Closed forms, growth and convergent sums.

mod field;
mod form;
mod general;
mod growth;
mod parts;
mod print;
pub mod read;
mod residues;
mod shares;
mod sums;
#[cfg(test)]
mod tests;

pub use form::ClosedForm;
pub use general::GeneralSolution;
pub use growth::Growth;
pub use print::{format_for_oeis, typeset_at};
