//! What `sequence` gives to users, and to the sibling crates.

pub mod public {
    pub use cfinite_poly::Matrix;

    pub use crate::sequence::CFinite;
}

pub mod kernel {}
