//! Pile games whose chances are the symbols p and q.
