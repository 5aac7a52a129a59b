//! Polynomials, rational functions and series over the integers and rationals.

pub mod bipoly;
pub mod qpoly;
pub mod rational_function;
#[cfg(feature = "serde")]
mod stored;
pub mod zpoly;
