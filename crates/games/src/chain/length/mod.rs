//! The number of turns that one player needs.

mod certified;
mod check;
mod costs;
mod distribution;
mod expansion;
mod functions;
mod live;
mod moments;
mod quantiles;
mod spread;
mod stepper;
mod sums;
mod visits;

use std::hash::{Hash, Hasher};
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use cfinite_poly::kernel::sparse::Track;
use cfinite_poly::{BigRational, RationalFunction};

pub use certified::CertifiedLength;
pub(crate) use live::{Live, Start};
pub(crate) use spread::Spread;

use crate::chain::graph::{Graph, Rows};
use crate::pile::closed_form::ClosedForm;
use expansion::Workspace;

/// The random number X of turns until a game ends; it is infinite if the game never does.
///
/// A length comes from [`PileGame::length`](crate::PileGame::length),
/// [`Board::length`](crate::Board::length) or [`Chain::length`](crate::Chain::length). Nothing is
/// solved until it is asked for. Clones are cheap and share what has been solved.
/// Two lengths are equal when their starts and the rules that play can meet are.
///
/// Answers are exact fractions; [`certified`](Self::certified) gives decimals of larger games.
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
    laid: LazyLock<Laid, Box<dyn FnOnce() -> Laid + Send + UnwindSafe>>,
    /// A closed form whose piles are exactly the live states, and the pile at the start.
    closed_form: Option<(ClosedForm, usize)>,
    function: OnceLock<RationalFunction>,
    /// Σ k^r·P(X = k) for r = 0, 1, 2.
    first_sums: [OnceLock<BigRational>; 3],
    track: OnceLock<Option<Track>>,
    workspace: Mutex<Option<Workspace>>,
}

/// A game, laid out as a chain.
#[derive(Debug)]
pub(crate) struct Laid {
    graph: Arc<Graph>,
    /// The place in the graph where play begins.
    start: usize,
    pub live: Live,
}

impl Laid {
    /// A board from the place `start`, without the ends that play cannot reach.
    pub fn of_board(graph: Graph, start: usize) -> Self {
        let mut live = Live::of_graph(&graph, start);
        if !matches!(live.start, Start::Finished(_)) {
            live.ends.retain(|(_, exits)| !exits.is_empty());
        }
        Self { graph: Arc::new(graph), start, live }
    }
}

impl From<Laid> for Length {
    fn from(laid: Laid) -> Self {
        Self::deferred(move || laid, None)
    }
}

impl Length {
    /// The length of a game that is laid out when an answer first needs more than the closed form.
    pub(crate) fn deferred(
        lay_out: impl FnOnce() -> Laid + Send + UnwindSafe + 'static,
        closed_form: Option<(ClosedForm, usize)>,
    ) -> Self {
        let (function, first_sums, track, workspace) = Default::default();
        let laid = LazyLock::new(Box::new(lay_out) as _);
        Self(Arc::new(Shared { laid, closed_form, function, first_sums, track, workspace }))
    }

    /// The length in a chain from the place `start`, with all its ends.
    pub(crate) fn of_shared(graph: Arc<Graph>, start: usize) -> Self {
        let live = Live::of_graph(&graph, start);
        Laid { graph, start, live }.into()
    }

    /// Whether every answer is the same, down to the names of the states.
    pub(crate) fn is_interchangeable(&self, other: &Self) -> bool {
        let (a, b) = (&self.0.laid, &other.0.laid);
        Arc::ptr_eq(&self.0, &other.0) || (a.start == b.start && a.graph == b.graph)
    }

    fn end_names(&self) -> impl Iterator<Item = String> {
        self.live().ends.iter().map(|(name, _)| name.clone())
    }

    /// The moves of all states, and the place where play begins.
    pub(crate) fn moves(&self) -> (&Rows, usize) {
        (&self.0.laid.graph.rows, self.0.laid.start)
    }

    pub(crate) fn live(&self) -> &Live {
        &self.0.laid.live
    }

    /// How many states play can reach and still end from.
    pub fn state_count(&self) -> usize {
        self.live().states.len()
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
        (live.start, &live.system, &live.ends).hash(state);
    }
}
