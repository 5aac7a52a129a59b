//! Cutoffs of factoring. They affect speed, and how far printing factors, but never a value.
//!
//! The benchmark `cutoffs` has the groups `sieve` and `recombination` for them.

/// The work that printing spends on factoring a numerator or a denominator.
pub const PRINTING_MAX_WORK: u64 = 200_000_000;

/// The most primes whose factorisations are compared.
pub const TRIAL_PRIMES: usize = 3;

/// Up to this many modular factors, recombining costs less than trying another prime.
pub const FEW_MODULAR_FACTORS: usize = 48;

/// Up to this degree, small primes are tried in the hope of proving a polynomial irreducible.
pub const SIEVE_MAX_DEGREE: usize = 100;

/// So many of them in a row may tell nothing new before that is given up.
pub const SIEVE_PATIENCE: usize = 4;

/// The subsets of modular factors that are tried before any lifting, for each degree.
pub const SUBSETS_PER_DEGREE: usize = 200;

/// The precision at which recombination is first tried.
pub const FIRST_PRECISION_BITS: u64 = 190;

/// The bits of a column that the lattice is fed at a time. Doubles must hold them with room to spare.
pub const COLUMN_BITS: u32 = 30;
