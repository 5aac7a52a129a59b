//! Cutoffs between algorithms. They affect speed, never answers.

/// Divisor and quotient from which dashu or GMP divides.
pub const BACKEND_DIVISION_MIN_BITS: u64 = 2048;

/// Length from which dashu or GMP reads and writes decimals.
pub const BACKEND_DECIMAL_MIN_DIGITS: usize = 400;

/// Terms of a series that are found one by one rather than by halving.
pub const SERIES_BLOCK_LEN: usize = 32;
