//! Cutoffs of `rings`.

/// Terms of a series that are found one by one rather than by halving (`series`).
pub const SERIES_BLOCK_LEN: usize = 32;
