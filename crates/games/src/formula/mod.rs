//! Formulas in the target for the moments of a pile game.
