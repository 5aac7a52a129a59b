//! Cutoffs of `lift`.

/// The most primes that one flat Chinese remaindering covers; more go into a tree (`lift`).
pub const CRT_LEAF_PRIMES: usize = 256;

/// Limbs from which inputs descend a remainder tree rather than meet each prime whole (`lift`).
pub const REMAINDER_TREE_MIN_LIMBS: usize = 1024;

/// Word operations from which work is shared among threads (`threads`).
pub const PARALLEL_MIN_WORK: f64 = 2e6;

/// The most primes that share one pass over long inputs.
pub const REDUCTION_MAX_PRIMES: usize = 16;

/// The most numbers that are lifted in one go, so that each image is read in long runs.
pub const CRT_RUN_LEN: usize = 256;

/// Shorter polynomial from which a sum of residues takes the half-gcd for each prime, and not
/// Euclid's steps for four at once (`residue-sum`).
pub const RESIDUE_SUM_HALVING_MIN_LEN: usize = 1400;

/// From this many values of a parameter, they are shared among threads. Not measured: a solution
/// takes some microseconds at least, about as long as waking a thread.
pub const PARALLEL_MIN_POINTS: usize = 24;
