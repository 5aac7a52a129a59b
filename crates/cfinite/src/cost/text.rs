//! Costs in `text` and `check`.
