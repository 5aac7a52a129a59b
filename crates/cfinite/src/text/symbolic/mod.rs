//! Evaluating a formula as a whole C-finite sequence.

pub mod bound;
pub mod expression;
pub mod fitting;
mod functions;
pub mod piecewise;
mod summation;
#[cfg(test)]
mod tests;
pub mod value;
