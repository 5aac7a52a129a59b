//! Cutoffs of the sparse solver. They follow from counts of operations, and have no benchmark.

/// A smaller component is solved exactly as a dense matrix, whose cost hardly depends on the length
/// of the right side.
pub const SPARSE_LIFTING_MIN_STATES: usize = 10;

/// A smaller component is not worth an attempt at sweeps.
pub const REFINEMENT_MIN_STATES: usize = 100;

/// An elimination with fewer products for each move and state is done at full precision at once.
pub const REFINEMENT_MIN_PRODUCTS_PER_ENTRY: f64 = 30.0;

/// Sweeps that would be more than this many give way to elimination.
pub const SWEEPS_MAX: usize = 600;

/// Their number is forecast from the progress that so many make.
pub const SWEEPS_PER_FORECAST: usize = 15;

/// A state with more neighbours than this many times the root of all states is eliminated last.
pub const HUB_MIN_DEGREE_PER_ROOT: usize = 10;

/// Shooting carries every parameter through every equation, so it stops paying beyond this many.
pub const TRACK_MAX_PARAMETERS: usize = 12;
