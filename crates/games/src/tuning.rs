//! Cutoffs between algorithms. They affect speed, never answers.
//!
//! Each names its group in the benchmark `cutoffs`. Measured on an AMD EPYC (Zen 5), 2026-12-25.

/// Stepping a distribution may cost this much per squared state, which is about what a certified
/// search takes (`quantile`).
pub const QUANTILE_WORK_PER_SQUARED_STATE: f64 = 1000.0;

/// Up to this many turns per state, one chance comes from stepping and not from the generating
/// function (`chance`).
pub const STEPPING_MAX_TURNS_PER_STATE: u64 = 1;

/// On a track, each end takes a pass of its own. For more ends than this, one sparse solve serves
/// them all.
pub const TRACK_MAX_ENDS: usize = 3;

/// The target from which G of a pile game with steps from −`fall` to `rise` comes from powering,
/// and not from counting paths (`pile`).
pub fn powering_min_target(rise: f64, fall: f64) -> f64 {
    40.0 + 5.0 * (rise + fall).powi(2) + rise.powi(4)
}

// The rest cap wasted work, and have no benchmark.

/// Word operations spent on stepping a distribution before its moments are asked whether to go on.
pub const QUANTILE_FIRST_STAGE_WORK: f64 = 1e6;

/// Where a certified difference cancels, an exact answer of this much work is tried first.
pub const CERTIFIED_QUICK_EXACT_WORK: f64 = 1e8;

/// The precision is doubled this often before a difference is suspected of being zero.
pub const CERTIFIED_DOUBLINGS: u32 = 3;

/// Word operations spent on stepping a race before its exact answer is first tried.
pub const RACE_FIRST_STEPPING_WORK: f64 = 1e8;

/// The share of the limit on work that is spent on a race that seems too long to step through.
pub const RACE_HOPELESS_SHARE: f64 = 1e-3;

/// A board is laid out whole, without a search, if it has at most this many squares for each one
/// that play might reach.
pub const DENSE_MAX_SQUARES_PER_STATE: f64 = 2.0;

/// A pile game with a closed form is laid out only on demand, where nothing can cancel that, up to
/// this target. It then takes some milliseconds; past it, the law takes far longer than the layout.
pub const DEFERRED_LAYOUT_MAX_PILES: u64 = 10_000;
