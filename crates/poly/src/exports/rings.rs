//! What `rings` gives to users, and to the sibling crates.

pub mod public {
    pub use crate::rings::qpoly::QPoly;
    pub use crate::rings::rational_function::RationalFunction;
    pub use crate::rings::series::Series;
    pub use crate::rings::zpoly::ZPoly;
}

pub mod kernel {
    pub use crate::rings::bipoly::BiPoly;
    pub use crate::rings::qpoly::qpoly_over;
    pub use crate::rings::rational_function::scaled::{Scaled, covering_root, integral_scale};
    pub use crate::rings::rational_function::{afford_combining, from_coprime, reduce};
    pub use crate::rings::zpoly::divide::divide_known;
    pub use crate::rings::zpoly::evaluate::substitute;
    pub use crate::rings::zpoly::gcd::{cofactors, cofactors_with};
    pub use crate::rings::zpoly::mul::{checked_mul, mul_low, stride};
    pub use crate::rings::zpoly::reshape::Reshape;
    pub use crate::rings::zpoly::series::integer_series;
}
