//! Cutoffs of `modp`.

/// Shorter operand from which F_p\[x\] multiplies by the transform, for each prime that takes
/// (`fp-product`).
pub const FP_TRANSFORM_MIN_LEN: usize = 16;

/// Shorter of divisor and quotient from which F_p\[x\] divides by Newton's inverse (`fp-division`,
/// `fp-series`).
pub const FP_NEWTON_MIN_LEN: usize = 48;

/// Length from which a gcd in F_p\[x\] uses the half-gcd, for each prime that a product takes,
/// and twice over where lanes hold the modulus (`fp-gcd`).
pub const FP_GCD_MIN_LEN: usize = 160;

/// Drop in degree from which the half-gcd recurses, likewise (`fp-gcd`).
pub const FP_HALF_GCD_MIN_LEN: usize = 32;

/// Terms from which Berlekamp–Massey recurses (`berlekamp-massey`).
pub const BERLEKAMP_MASSEY_MIN_LEN: usize = 64;

/// Length of a rule from which an inverse costs Berlekamp–Massey less than scaling the rule does.
pub const MASSEY_INVERSE_MIN_LENGTH: usize = 48;

/// Length of a rule up to which Berlekamp–Massey goes term by term. Finding it longer wastes that.
pub const MASSEY_MAX_LENGTH: usize = 160;

/// Shorter of divisor and quotient from which a long division goes by dot products, not by rows
/// (`fp-division`).
pub const FP_DOT_DIVISION_MIN_LEN: usize = 4;

/// Fewer of points and coefficients from which values come from a tree of products.
pub const FP_POINT_TREE_MIN_LEN: usize = 128;
