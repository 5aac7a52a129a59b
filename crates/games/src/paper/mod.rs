//! The statements of *Game of Pure Chance with Restricted Boundary*, recomputed.
