//! Cutoffs of `arith`.

use std::ops::RangeInclusive;

/// Shorter operand from which our own rows multiply integers, not num-bigint (`integer-product`).
pub const ROW_PRODUCT_MIN_BITS: u64 = 448;

/// Shorter operand from which integers are multiplied by the transform (`integer-product`).
pub const TRANSFORM_PRODUCT_MIN_BITS: u64 = 6400;

/// Divisor and quotient from which dashu or GMP divides (`integer-division`).
pub const BACKEND_DIVISION_MIN_BITS: u64 = 2048;

/// Divisor and quotient from which a reciprocal on the transform divides (`integer-division`).
pub const NEWTON_DIVISION_MIN_BITS: u64 = 40_000;

/// Divisor from which it does where many divisions share it (`decimal`).
pub const SHARED_RECIPROCAL_MIN_BITS: u64 = 10_000;

/// Length from which a reciprocal comes from one half as long (`integer-division`).
pub const RECIPROCAL_NEWTON_MIN_BITS: u64 = 12_000;

/// Limbs of the shorter of divisor and quotient up to which exact division goes limb by limb.
pub const EXACT_DIVISION_MAX_LIMBS: usize = 100;

/// Limbs from which an integer is reduced modulo a word four at a time.
pub const FOLDED_REDUCTION_MIN_LIMBS: usize = 8;

/// Digits up to which a number is read row by row (`decimal`).
pub const DECIMAL_READ_MAX_DIGITS: usize = 4000;

/// Digits up to which it is written so (`decimal`).
pub const DECIMAL_WRITE_MAX_DIGITS: usize = 600;

/// Length from which a gcd of integers recurses before dashu takes over (`integer-gcd`).
pub const HALF_GCD_MIN_BITS: u64 = 100_000;

/// Length from which its steps are gathered in matrices of more than a word (`integer-gcd`).
pub const HALF_GCD_RECURSION_MIN_BITS: u64 = 6000;

/// Entries from which such a matrix and its columns share their transforms (`integer-gcd`).
pub const SHARED_MATRIX_MIN_BITS: u64 = 2500;

/// Limbs of the shorter factor up to which a sum of products adds row by row.
pub const ACCUMULATOR_ROW_MAX_LIMBS: usize = 100;

/// Shorter operand up to which lists of words are multiplied pair by pair (`zpoly-product`).
pub const WORD_PRODUCT_MAX_LEN: usize = 64;

/// Shorter operand from which a transform beats doubles, where one prime holds the sums.
pub const WORD_TRANSFORM_MIN_LEN: usize = 128;

/// Pairs of coefficients from which doubles repay converting (`zpoly-product`).
pub const DOUBLES_PRODUCT_MIN_PAIRS: usize = 128;

/// Coefficients from which a square and a linear map share their transforms (`square`).
pub const SHARED_SQUARE_MIN_BITS: u64 = 6400;

/// The most coefficients for which they do (`far-term`). Their sums are exact up to 13.
pub const SHARED_SQUARE_MAX_LEN: usize = 13;

/// Nanoseconds per pair of coefficients in a schoolbook product (`zpoly-product`).
pub const SCHOOLBOOK_COST_PER_PAIR: f64 = 6.0;

/// Nanoseconds per pair of their limbs (`zpoly-product`).
pub const SCHOOLBOOK_COST_PER_LIMB_PAIR: f64 = 0.7;

/// Nanoseconds per prime of a Kronecker substitution (`zpoly-product`).
pub const KRONECKER_COST_PER_PRIME: f64 = 300.0;

/// Nanoseconds per limb of it, for each prime (`zpoly-product`).
pub const KRONECKER_COST_PER_LIMB: f64 = 7.0;

/// Limbs from which a lopsided Kronecker substitution is split into slabs (`slabs`).
pub const KRONECKER_SLAB_LEN: usize = 1 << 17;

/// Limbs of a product's coefficients for which many primes can beat it (`long-product`).
pub const MULTIMODULAR_LIMBS: RangeInclusive<usize> = 3..=64;

/// Limbs of the whole product from which they do (`long-product`).
pub const MULTIMODULAR_MIN_TOTAL_LIMBS: usize = 1 << 18;

/// Quads of a transform from which its halves go to two threads.
pub const SHARED_TRANSFORM_MIN_QUADS: usize = 1 << 15;

/// Residues from which a sum of rows is taken in lanes (`fp-gcd`). It fills the widest vector.
pub const LANES_COMBINATION_MIN_LEN: usize = 12;

/// Residues from which a dot product is taken on AVX-512.
#[cfg(x86_lanes)]
pub const LANES_DOT_MIN_LEN: usize = 24;

/// Tables of roots that each thread keeps.
pub const CACHED_TABLES: usize = 6;

/// Roots in the longest table that is kept.
pub const CACHED_ROOTS_MAX_LEN: usize = 1 << 18;

/// Quads in the longest spectrum whose memory is kept for the next: 4 MiB.
pub const SPARE_BUFFER_MAX_QUADS: usize = 1 << 17;

/// Quads in all that a thread keeps so: 16 MiB.
pub const SPARE_BUFFERS_MAX_QUADS: usize = 4 << 17;

/// Digits in the rows of a table from which a few of them are summed in lanes.
pub const TABLE_LANES_MIN_DIGITS: usize = 24;

/// Limbs that are carried in one go.
pub const CARRY_RUN_LIMBS: usize = 256;
