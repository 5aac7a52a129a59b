//! Cutoffs of `linear`.

/// The most rows for which elimination is first tried in machine words.
pub const WORD_MATRIX_MAX_ROWS: usize = 16;

/// How many times too high the estimate for Bareiss's elimination is, beside those of its rivals:
/// for integers, and for polynomials.
pub const BAREISS_OVERESTIMATES: [f64; 2] = [6.0, 2.0];

/// The most rows for which a determinant modulo a prime scales its rows, to save inverses.
pub const SCALING_DETERMINANT_MAX_ROWS: usize = 10;

/// The rows and columns from which an echelon form is first found modulo a prime.
pub const ECHELON_MODULAR_MIN_RANK: usize = 4;

/// The unlucky primes after which an echelon form is left to fraction-free elimination.
pub const ECHELON_PRIMES: usize = 3;

/// The most rows for which a characteristic polynomial comes from the traces of products.
pub const LEVERRIER_MAX_ROWS: usize = 3;

/// The leading bits of long rows that one reduction in words sees.
pub const LATTICE_WINDOW_BITS: u64 = 36;
