//! What `chain` gives to users, and to the sibling crates.

pub mod public {
    pub use cfinite_poly::Interval;

    pub use crate::chain::Chain;
    pub use crate::chain::certified_moments::CertifiedMoments;
    pub use crate::chain::costs::Costs;
    pub use crate::chain::cross_check::CrossCheck;
    pub use crate::chain::explore::Explored;
    pub use crate::chain::length::{CertifiedLength, Length};
    pub use crate::chain::moments::Moments;
    pub use crate::race::{CertifiedRace, CertifiedRaceMoments, Race, RaceMoments};
}

pub mod kernel {}
