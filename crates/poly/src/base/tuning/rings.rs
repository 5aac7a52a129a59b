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

/// Terms of a reversion, times those of its operand, up to which Lagrange's formula beats many primes.
pub const SERIES_LAGRANGE_MAX_PAIRS: usize = 600;

/// Terms up to which a composition modulo a prime comes from a table of powers.
pub const COMPOSITION_BY_POWERS_MAX_LEN: usize = 1000;

/// Terms up to which a reversion does.
pub const REVERSION_BY_POWERS_MAX_LEN: usize = 3000;

/// Terms of a recurrence whose weights are words, up to which it is unrolled however far it reaches.
pub const WORD_RECURRENCE_MAX_LEN: usize = 400;

/// Bits of the coefficients of a dividend or an outer series up to which it goes into such sums.
pub const TABLE_INPUT_MAX_BITS: u64 = 8192;

/// Terms of a composition, times 18 more than those of the inner series, up to which sums in words
/// beat many primes. For a reversion it is twice as much.
pub const WORD_COMPOSITION_MAX_PAIRS: usize = 11_000;

/// Length times the bits of the shift up to which sums alone shift a polynomial faster than products.
pub const TAYLOR_PASCAL_MAX_BITS: u64 = 2000;

/// Terms of an exponential up to which its recurrence wins, if the operand's coefficients are words.
pub const SERIES_EXP_NEWTON_MIN_LEN: usize = 500;

/// Degree up to which trying each residue of a prime twice as large beats a search for roots.
pub const ROOTS_BY_TRIAL_MAX_DEGREE: usize = 4000;

/// Shorter of divisor and quotient up to which a division is first tried in words.
pub const WORD_DIVISION_MAX_LEN: usize = 256;

/// Length up to which a gcd is first tried in words.
pub const WORD_GCD_MAX_LEN: usize = 400;

/// Nonzero coefficients of a denominator of words up to which a series comes term by term (`series`).
pub const WORD_RECURRENCE_MAX_LAGS: usize = 100;

/// Limbs of a polynomial up to which its powers come from a recurrence.
pub const POWER_RECURRENCE_MAX_LIMBS: u64 = 64;

/// Length times the bits of the point up to which Horner's rule evaluates.
pub const HORNER_MAX_BITS: u64 = 1024;

/// Length of the outer polynomial up to which Horner's rule composes.
pub const COMPOSITION_HORNER_MAX_LEN: usize = 8;

/// The two degrees together up to which the subresultant sequence is tried in words, and up to which
/// it beats many primes on long integers.
pub const SUBRESULTANT_MAX_DEGREES: [usize; 2] = [16, 10];

/// Bits of a resultant from which cofactors are first sought with a few primes, as fractions.
pub const SHORT_COFACTORS_MIN_BITS: f64 = 1000.0;

/// Bits of a power of the leading term up to which dividing over Q scales by it and cancels afterwards.
pub const PSEUDO_DIVISION_MAX_BITS: u64 = 256;
