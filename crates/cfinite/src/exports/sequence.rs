//! What `sequence` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::sequence::CFinite;
}

pub mod kernel {}
