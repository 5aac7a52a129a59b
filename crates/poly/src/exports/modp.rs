//! What `modp` gives to users, and to the sibling crates.

pub mod public {}

#[allow(missing_docs)]
pub mod kernel {
    pub mod fp {
        pub use crate::modp::fp::*;
    }
}
