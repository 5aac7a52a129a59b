//! What `prove` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::prove::{Counterexample, Proof, prove};
}

pub mod kernel {}
