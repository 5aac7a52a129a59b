//! Costs in `prove`.
