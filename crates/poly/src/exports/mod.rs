//! What each layer exports.

pub mod arith;
pub mod certified;
pub mod factor;
pub mod lift;
pub mod linear;
pub mod modp;
pub mod rings;
pub mod solve;
pub mod sparse;
pub mod text;
