//! Formulas against terms.
