//! What the sibling crates need. Nothing here is stable; they pin this crate's exact version.

pub use crate::arith::accumulator::Accumulator;
pub use crate::arith::convolution::{
    product_kronecker, product_multimodular, product_schoolbook, product_window,
};
pub use crate::arith::word::Field;
pub use crate::base::context::Budget;
pub use crate::base::cost::{self, Cost};
pub use crate::lift::interpolate::Sampler;
pub use crate::linear::lattice::long::short_kernel;
pub use crate::linear::matrix::solve_by_bareiss;
pub use crate::modp::poly::any::AnyModPoly;
pub use crate::rings::bipoly::BiPoly;
pub use crate::rings::qpoly::qpoly_over;
pub use crate::rings::rational_function::scaled::{Scaled, covering_root, integral_scale};
pub use crate::rings::rational_function::{afford_combining, from_coprime, reduce};
pub use crate::rings::zpoly::divide::divide_known;
pub use crate::rings::zpoly::evaluate::substitute;
pub use crate::rings::zpoly::gcd::{cofactors, cofactors_with, without_common_roots};
pub use crate::rings::zpoly::mul::{checked_mul, mul_low, stride};
pub use crate::rings::zpoly::reshape::Reshape;
pub use crate::rings::zpoly::residue::reduce_coefficients;
pub use crate::rings::zpoly::series::integer_series;
pub use crate::solve::bezout::{sum_of_products, sum_of_products_mod};
pub use crate::solve::composed::{composed_product, hadamard, symmetric_square};
pub use crate::solve::walk::Walk;
pub use crate::text::evaluate::{constant, evaluate};
pub use crate::text::power::{afford_written_power, checked_pow, clamp_exponent};
pub use crate::text::typeset::{Math, Typesetter};

pub mod integer {
    pub use crate::arith::integer::{
        ExactDivisor, div, div_exact, div_rem, from_digits, gcd, inverse_mod, lcm, log2,
        mapped_square, modulo, mul, mul_transform, pow, to_decimal,
    };
}

pub mod small {
    pub use crate::arith::small::{carry_bits, dot_reversed, height, integer, words};
}

pub mod primes {
    pub use crate::arith::primes::{below, factorize, is_prime, is_probable_prime, rho_divisor};
}

pub mod rational {
    pub use crate::arith::rational::{
        Reduced, add, cmp, eq, from_text, mul, over_common_denominator, pow, quotient, ratio, size,
        smooth_ratio, sub, to_text,
    };
}

pub mod certified {
    pub use crate::certified::{Roots, first_at_most};
}

pub mod factor {
    pub use crate::factor::{cyclotomic, split_cyclotomic};
}

pub mod lift {
    pub use crate::lift::fractions::offer_fractions;
    pub use crate::lift::{Image, Lift, Lifted, PRIME_BITS, height, minor_bits, prime};
}

pub mod fp {
    pub use crate::modp::fp::{
        Massey, Profile, berlekamp_massey, berlekamp_massey_from, combine_rows, derivative,
        div_rem, div_rem_naive, gcd, gcd_work, head, monic, mul, mul_naive, mul_transform,
        mul_window, pade, reversed, scaled, series_div, series_div_naive, trimmed,
    };
}

pub mod sparse {
    pub use crate::linear::sparse::{
        GUARD_BITS, Mass, Precision, Solver, System, Track, Vector, components,
    };
}

pub mod syntax {
    pub use crate::text::syntax::{
        INFINITY, Kind, Label, Line, Node, Relation, Span, StatedRange, Statement, decimal_literal,
        fault, function, is_built_in, is_harmless_remark, parse, parse_line, sequence_names,
    };
}

#[cfg(any(test, feature = "_testing"))]
pub mod testing {
    pub use crate::testing::{Random, check, check_all_paths, q};
}
