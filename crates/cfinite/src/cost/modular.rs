//! Costs in `modular`.
