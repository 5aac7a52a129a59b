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
        pub use crate::modp::fp::{
            Profile, berlekamp_massey, berlekamp_massey_from, derivative, div_rem, div_rem_naive,
            gcd, gcd_work, head, monic, mul, mul_naive, mul_transform, mul_window, pade, reversed,
            scaled, series_div, series_div_naive, trimmed,
        };
    }
}
