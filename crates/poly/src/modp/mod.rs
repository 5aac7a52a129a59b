//! Polynomials modulo a number.

pub mod fp;
