//! Polynomials, rational functions and series over the integers and rationals.

pub mod bipoly;
mod discriminant;
pub mod operators;
pub mod qpoly;
pub mod rational_function;
pub mod series;
#[cfg(feature = "serde")]
mod stored;
pub mod zpoly;
