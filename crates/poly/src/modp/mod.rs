//! Polynomials modulo a word: the public type in `poly`, over the algorithms on slices in the rest.

pub mod factor;
pub mod fp;
pub mod poly;
pub mod quotient;
