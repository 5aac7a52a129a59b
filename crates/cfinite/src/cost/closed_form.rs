//! Costs in `closed_form`.
