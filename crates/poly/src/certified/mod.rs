//! Certified real numbers.
