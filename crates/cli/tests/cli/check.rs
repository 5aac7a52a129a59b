//! `check`, and formulas as people write them.
