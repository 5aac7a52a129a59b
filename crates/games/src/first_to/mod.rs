//! Matches in which the first to n wins takes all.
