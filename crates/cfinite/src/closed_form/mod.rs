//! Closed forms, growth and convergent sums.

mod field;
mod form;
mod growth;
mod parts;
mod print;
pub mod read;
mod residues;
mod rule;
mod sums;
#[cfg(test)]
mod tests;

pub use form::ClosedForm;
pub use growth::Growth;
pub use print::format_for_oeis;
pub use rule::{Definition, RuleWriter};
