//! Cutoffs of `linear::sparse`.
