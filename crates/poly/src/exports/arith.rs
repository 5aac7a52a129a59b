//! What `arith` gives to users, and to the sibling crates.

pub mod public {}

#[allow(missing_docs)]
pub mod kernel {
    pub use crate::arith::convolution::{
        product_kronecker, product_multimodular, product_schoolbook, product_window,
    };
    pub use crate::arith::word::Field;
    pub mod integer {
        pub use crate::arith::integer::{
            div, div_exact, div_rem, from_digits, gcd, inverse_mod, lcm, log2, mapped_square,
            modulo, mul, mul_transform, pow, to_decimal,
        };
    }
    pub mod primes {
        pub use crate::arith::primes::{
            below, factorize, is_prime, is_probable_prime, rho_divisor,
        };
    }
    pub mod rational {
        pub use crate::arith::rational::{
            Reduced, add, cmp, eq, from_text, mul, over_common_denominator, pow, quotient, ratio,
            size, smooth_ratio, sub, to_text,
        };
    }
}
