//! Linear algebra.

pub mod lattice;
pub mod matrix;
pub mod sparse;
