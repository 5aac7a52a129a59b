//! Cutoffs between algorithms. They affect speed, never answers.

/// Barrett's reduction replaces the schoolbook one from this many nonzero entries in a signature.
pub const BARRETT_MIN_LAGS: usize = 48;

/// Terms are reached by a jump from this many times the order, plus [`JUMP_MIN_TERMS`].
pub const JUMP_MIN_ORDERS: usize = 4;

/// See [`JUMP_MIN_ORDERS`].
pub const JUMP_MIN_TERMS: usize = 32;

/// From this step on, a subsequence jumps from term to term instead of expanding the series.
pub const POWERING_MIN_STEP: u64 = 64;
