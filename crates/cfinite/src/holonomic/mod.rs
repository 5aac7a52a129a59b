//! holonomic
