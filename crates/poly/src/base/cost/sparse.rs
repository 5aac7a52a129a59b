//! Costs in `linear::sparse`.
