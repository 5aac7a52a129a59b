//! Evaluating a formula as a whole C-finite sequence.

pub mod expression;
mod functions;
mod summation;
pub mod value;
