//! What `prove` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::prove::{Counterexample, Proof, Prover, prove};
}

pub mod kernel {}
