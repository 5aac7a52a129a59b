//! Costs in `pile` and `paper`.
