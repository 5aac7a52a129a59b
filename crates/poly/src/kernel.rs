//! What the sibling crates need. Nothing here is stable; they pin this crate's exact version.

pub use crate::__forward_operators as forward_operators;
pub use crate::bezout::{sum_of_products, sum_of_products_mod};
pub use crate::bipoly::BiPoly;
pub use crate::composed::{composed_product, hadamard, symmetric_square};
pub use crate::context::Budget;
pub use crate::convolution::{
    product_kronecker, product_multimodular, product_schoolbook, product_window,
};
pub use crate::interpolate::interpolate;
pub use crate::parse::{afford_written_power, checked_pow, clamp_exponent, constant, evaluate};
pub use crate::qpoly::qpoly_over;
pub use crate::rational_function::scaled::{Scaled, covering_root, integral_scale};
pub use crate::rational_function::{afford_combining, from_coprime, reduce};
pub use crate::typeset::{Math, Typesetter};
pub use crate::walk::Walk;
pub use crate::word::Field;
pub use crate::zpoly::divide::divide_known;
pub use crate::zpoly::evaluate::substitute;
pub use crate::zpoly::gcd::{cofactors, cofactors_with};
pub use crate::zpoly::mul::{checked_mul, mul_low, stride};
pub use crate::zpoly::reshape::Reshape;
pub use crate::zpoly::residue::{ResidueRing, reduce_coefficients, series_inverse_mod};
pub use crate::zpoly::series::integer_series;

macro_rules! expose {
    ($($(#[$condition:meta])* $module:ident),*) => {$(
        $(#[$condition])*
        pub mod $module {
            pub use crate::$module::*;
        }
    )*};
}

expose!(
    certified,
    factor,
    fp,
    integer,
    lift,
    rational,
    syntax,
    #[cfg(any(test, feature = "_testing"))]
    testing
);
