//! What `linear` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::linear::matrix::{Entry, Matrix};
}

pub mod kernel {}
