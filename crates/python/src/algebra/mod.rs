//! Polynomials and rational functions in x, over the rationals.

mod function;
mod operators;
mod polynomial;

pub use function::{Quotient, RationalFunction};
pub use polynomial::Polynomial;
