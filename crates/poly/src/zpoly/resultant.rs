//! Resultants.
