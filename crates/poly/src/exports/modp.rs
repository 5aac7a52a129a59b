//! What `modp` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::modp::poly::ModPoly;
    pub use crate::modp::poly::factorization::ModFactorization;
}

#[allow(missing_docs)]
pub mod kernel {
    pub use crate::modp::poly::any::AnyModPoly;
    pub use crate::rings::zpoly::residue::reduce_coefficients;
    pub mod fp {
        pub use crate::modp::fp::*;
    }
}
