//! Cutoffs of `arith`.

use std::ops::RangeInclusive;

/// Shorter operand from which integers are multiplied by the transform (`integer-product`).
pub const TRANSFORM_PRODUCT_MIN_BITS: u64 = 6400;

/// Divisor and quotient from which dashu or GMP divides (`integer-division`).
pub const BACKEND_DIVISION_MIN_BITS: u64 = 2048;

/// Length from which dashu or GMP reads and writes decimals (`decimal`).
pub const BACKEND_DECIMAL_MIN_DIGITS: usize = 400;

/// Length from which a gcd of integers recurses before dashu takes over (`integer-gcd`).
pub const HALF_GCD_MIN_BITS: u64 = 600_000;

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

/// Tables of roots that each thread keeps.
pub const CACHED_TABLES: usize = 6;

/// Roots in the longest table that is kept.
pub const CACHED_ROOTS_MAX_LEN: usize = 1 << 18;

/// Limbs that are carried in one go.
pub const CARRY_RUN_LIMBS: usize = 256;
