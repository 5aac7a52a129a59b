//! Sequences as text: reading every form in which people give them, and writing.

pub mod formula;
pub mod holonomic;
mod interpret;
pub mod numeric;
pub mod print;
pub mod reader;
pub mod recurrence;
mod series;
pub mod symbolic;
pub mod terms;
#[cfg(test)]
pub mod tests;
