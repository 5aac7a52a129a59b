//! Cutoffs between algorithms. They affect speed, never answers.

/// Divisor and quotient from which dashu or GMP divides.
pub const BACKEND_DIVISION_MIN_BITS: u64 = 2048;

/// Length from which dashu or GMP reads and writes decimals.
pub const BACKEND_DECIMAL_MIN_DIGITS: usize = 400;

/// Terms of a series that are found one by one rather than by halving.
pub const SERIES_BLOCK_LEN: usize = 32;

/// Shorter operand from which integers are multiplied by the transform.
pub const TRANSFORM_PRODUCT_MIN_BITS: u64 = 6400;

/// Length from which a gcd of integers halves them by recursion before dashu takes over.
pub const HALF_GCD_MIN_BITS: u64 = 600_000;

/// Nanoseconds per limb of a Kronecker substitution, for each prime.
pub const KRONECKER_COST_PER_LIMB: f64 = 7.0;

/// Nanoseconds per pair of coefficients in a schoolbook product, beyond their limbs.
pub const SCHOOLBOOK_COST_PER_PAIR: f64 = 4.0;

/// Limbs from which a lopsided Kronecker substitution is split into slabs.
pub const KRONECKER_SLAB_LEN: usize = 1 << 17;

/// Shorter operand from which F_p\[x\] multiplies by the transform, for each prime that takes.
pub const FP_TRANSFORM_MIN_LEN: usize = 24;

/// Shorter of divisor and quotient from which F_p\[x\] divides by Newton's inverse.
pub const FP_NEWTON_MIN_LEN: usize = 48;

/// Drop in degree from which Euclid's algorithm in F_p\[x\] recurses.
pub const FP_HALF_GCD_MIN_LEN: usize = 48;

/// Terms from which Berlekamp–Massey recurses.
pub const BERLEKAMP_MASSEY_MIN_LEN: usize = 64;

/// Primes that one flat Chinese remaindering covers; more go into a product tree.
pub const CRT_LEAF_PRIMES: usize = 128;

/// Limbs from which inputs descend a remainder tree rather than meet each prime whole.
pub const REMAINDER_TREE_MIN_LIMBS: usize = 2048;

/// Word operations from which work is shared among threads.
pub const PARALLEL_MIN_WORK: f64 = 2e6;

/// Tables of roots that each thread keeps.
pub const CACHED_TABLES: usize = 6;

/// Roots in the longest table that is kept.
pub const CACHED_ROOTS_MAX_LEN: usize = 1 << 18;

/// Coefficients from which a square and a linear map share their transforms.
pub const SHARED_SQUARE_MIN_BITS: u64 = 4096;

/// The most coefficients for which they do. Its sums of products are exact up to 13.
pub const SHARED_SQUARE_MAX_LEN: usize = 13;
