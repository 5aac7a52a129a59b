//! Costs in `lift` and `solve`.
