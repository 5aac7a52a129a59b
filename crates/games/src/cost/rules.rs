//! Costs in `rules`, `first_to` and `subtraction`.
