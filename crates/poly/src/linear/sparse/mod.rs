//! Sparse linear systems.
