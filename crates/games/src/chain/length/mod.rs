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
use std::sync::{Arc, Mutex, OnceLock};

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
    graph: Arc<Graph>,
    /// The place in the graph where play begins.
    start: usize,
    live: Live,
    /// A closed form whose piles are exactly the live states.
    closed_form: Option<ClosedForm>,
    function: OnceLock<RationalFunction>,
    /// Σ k^r·P(X = k) for r = 0, 1, 2.
    first_sums: [OnceLock<BigRational>; 3],
    track: OnceLock<Option<Track>>,
    workspace: Mutex<Option<Workspace>>,
}

impl Length {
    /// The length on a board from the place `start`, without the ends that play cannot reach. A
    /// closed form must be one of the same game.
    pub(crate) fn of_graph(graph: Graph, start: usize, closed_form: Option<ClosedForm>) -> Self {
        let mut live = Live::of_graph(&graph, start);
        if !matches!(live.start, Start::Finished(_)) {
            live.ends.retain(|(_, exits)| !exits.is_empty());
        }
        let closed_form = closed_form.filter(|game| game.target() == live.states.len());
        Self::of_parts(Arc::new(graph), start, live, closed_form)
    }

    /// The length in a chain from the place `start`, with all its ends.
    pub(crate) fn of_shared(graph: Arc<Graph>, start: usize) -> Self {
        let live = Live::of_graph(&graph, start);
        Self::of_parts(graph, start, live, None)
    }

    fn of_parts(
        graph: Arc<Graph>,
        start: usize,
        live: Live,
        closed_form: Option<ClosedForm>,
    ) -> Self {
        let (function, first_sums, track, workspace) = Default::default();
        Self(Arc::new(Shared {
            graph,
            start,
            live,
            closed_form,
            function,
            first_sums,
            track,
            workspace,
        }))
    }

    /// Whether every answer is the same, down to the names of the states.
    pub(crate) fn is_interchangeable(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.start == other.0.start && self.0.graph == other.0.graph)
    }

    fn end_names(&self) -> impl Iterator<Item = String> {
        self.live().ends.iter().map(|(name, _)| name.clone())
    }

    /// The moves of all states, and the place where play begins.
    pub(crate) fn moves(&self) -> (&Rows, usize) {
        (&self.0.graph.rows, self.0.start)
    }

    pub(crate) fn live(&self) -> &Live {
        &self.0.live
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
