//! Costs in `sequence`.
