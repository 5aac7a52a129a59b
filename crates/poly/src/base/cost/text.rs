//! Costs in `text`.
