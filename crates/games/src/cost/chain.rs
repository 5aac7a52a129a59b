//! Costs in `chain` and `race`.
