//! What `modp` gives to users, and to the sibling crates.

pub mod public {}

#[allow(missing_docs)]
pub mod kernel {
    pub use crate::rings::zpoly::residue::{ResidueRing, reduce_coefficients, series_inverse_mod};
    pub mod fp {
        pub use crate::modp::fp::*;
    }
}
