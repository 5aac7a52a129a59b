//! Costs in `guess` and `holonomic`.
