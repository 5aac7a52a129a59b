//! Cutoffs of `rings`.

/// Terms of a series that are found one by one rather than by halving (`series`).
pub const SERIES_BLOCK_LEN: usize = 32;

/// Terms of a series over Q up to which its recurrence beats Newton's iteration.
pub const SERIES_NEWTON_MIN_LEN: usize = 32;

/// Terms of an operand up to which it does at any length.
pub const SERIES_RECURRENCE_MAX_TERMS: usize = 32;

/// Whole exponents up to which a series is raised by squaring.
pub const SERIES_SQUARING_MAX_EXPONENT: u64 = 16;

/// Terms of the outer series up to which Horner's rule composes faster than many primes.
pub const SERIES_HORNER_MAX_TERMS: usize = 6;

/// Length times the bits of the shift up to which sums alone shift a polynomial faster than products.
pub const TAYLOR_PASCAL_MAX_BITS: u64 = 2000;

/// Terms of an exponential up to which its recurrence wins, if the operand's coefficients are words.
pub const SERIES_EXP_NEWTON_MIN_LEN: usize = 256;

/// Limbs of the shorter factor up to which a sum of products adds row by row.
pub const ACCUMULATOR_ROW_MAX_LIMBS: usize = 32;

/// Degree up to which trying each residue of a prime twice as large beats a search for roots.
pub const ROOTS_BY_TRIAL_MAX_DEGREE: usize = 4000;
