//! Cutoffs of `linear`.
