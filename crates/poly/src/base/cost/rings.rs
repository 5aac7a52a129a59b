//! Costs in `rings` and `certified`.
