//! Costs in `linear`.
