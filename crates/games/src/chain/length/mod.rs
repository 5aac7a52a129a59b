//! The number of turns that one player needs.

mod check;
mod distribution;
mod functions;
mod live;
mod moments;
mod quantiles;
mod stepper;
mod sums;

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use cfinite_poly::{BigRational, RationalFunction};

pub(crate) use live::{Live, Rules, Start, merge_moves};

use crate::pile::two_step::TwoStep;

/// The random number X of turns until a game ends; it is infinite if the game never does.
///
/// A length comes from [`PileGame::length`](crate::PileGame::length),
/// [`Board::length`](crate::Board::length) or [`Chain::length`](crate::Chain::length). Nothing is
/// solved until it is asked for. Clones are cheap and share the generating function once it is
/// known. Two lengths are equal when their starts and the rules that play can meet are.
///
/// Costs below are in n, the [`state_count`](Self::state_count).
///
/// # Examples
/// ```
/// use cfinite_games::PileGame;
///
/// let roulette = PileGame::new("35:1/37,-1:36/37".parse()?, 35)?.length(0)?;
/// assert_eq!(roulette.generating_function()?.to_string(), "x/(37-36*x)");
/// assert_eq!(roulette.mean()?.to_string(), "37");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Length(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    live: Live,
    /// A closed form whose piles are exactly the live states.
    closed_form: Option<TwoStep>,
    function: OnceLock<RationalFunction>,
    /// Σ k^r·P(X = k) for r = 0, 1, 2.
    first_sums: [OnceLock<BigRational>; 3],
}

impl Length {
    /// A closed form must be one of the same game.
    pub(crate) fn new(live: Live, closed_form: Option<TwoStep>) -> Self {
        let closed_form = closed_form.filter(|game| game.target == live.walk.moves.len());
        let (function, first_sums) = Default::default();
        Self(Arc::new(Shared { live, closed_form, function, first_sums }))
    }

    pub(crate) fn live(&self) -> &Live {
        &self.0.live
    }

    /// How many states play can reach and still end from.
    pub fn state_count(&self) -> usize {
        self.live().walk.moves.len()
    }

    /// Whether play ends with chance 1. Exactly then are the moments finite.
    pub fn surely_ends(&self) -> bool {
        self.live().sure
    }

    /// The turns of the shortest game; none if play cannot end.
    pub fn shortest(&self) -> Option<u64> {
        self.live().shortest
    }
}

impl PartialEq for Length {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.live(), other.live());
        a.start == b.start && a.same_walk(b) && a.ends == b.ends
    }
}

impl Eq for Length {}

impl Hash for Length {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let live = self.live();
        (live.start, &live.walk.moves, &live.walk.total, &live.ends).hash(state);
    }
}
