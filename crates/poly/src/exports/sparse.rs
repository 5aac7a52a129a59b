//! What `linear::sparse` gives to users, and to the sibling crates.

pub mod public {}

pub mod kernel {
    /// The linear systems of absorbing chains.
    pub mod sparse {
        pub use crate::linear::sparse::{
            GUARD_BITS, Mass, Precision, Solver, System, Track, Vector, components,
        };
    }
}
