//! Cutoffs between algorithms. They affect speed, never answers.
//!
//! Each names its group in the benchmark `cutoffs`. Measured on an AMD EPYC (Zen 5), 2026-12-25.

/// Nonzero entries in a signature from which Barrett's reduction serves (`far-term`).
pub const BARRETT_MIN_LAGS: usize = 48;

/// Terms are reached by a jump from this many times the order, plus [`JUMP_MIN_TERMS`] (`jump`).
pub const JUMP_MIN_ORDERS: usize = 2;

/// See [`JUMP_MIN_ORDERS`].
pub const JUMP_MIN_TERMS: usize = 22;

/// Step from which a subsequence jumps from term to term (`subsequence`).
pub const POWERING_MIN_STEP: u64 = 16;
