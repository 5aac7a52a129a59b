//! What `lift` gives to users, and to the sibling crates.

pub mod public {}

#[allow(missing_docs)]
pub mod kernel {
    pub use crate::lift::interpolate::interpolate;
    pub mod lift {
        pub use crate::lift::{Image, Lift, Lifted, PRIME_BITS, height, minor_bits, prime};
    }
}
