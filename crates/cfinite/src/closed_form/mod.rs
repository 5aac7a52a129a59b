//! Closed forms, growth and convergent sums.

mod field;
mod form;
mod growth;
mod parts;
mod print;
mod residues;
mod rule;
mod sums;
#[cfg(test)]
mod tests;

pub use form::ClosedForm;
pub use growth::Growth;
pub use rule::{Definition, RuleWriter};
