//! What `chain` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::chain::Chain;
    pub use crate::chain::cross_check::CrossCheck;
    pub use crate::chain::length::Length;
    pub use crate::chain::moments::Moments;
    pub use crate::race::{Race, RaceMoments};
}

pub mod kernel {}
