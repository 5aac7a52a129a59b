//! What `factor` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::factor::factorization::Factorization;
    pub use crate::factor::partial_fractions::{PartialFraction, PartialFractions};
}

#[allow(missing_docs)]
pub mod kernel {
    pub mod factor {
        pub use crate::factor::{cyclotomic, split_cyclotomic};
    }
}
