//! What play pays on its way.

use std::collections::{BTreeMap, HashMap};

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::{BigRational, IntoRational};

use super::graph::{Graph, Names};
use crate::error::{Error, Result};

/// Amounts that are paid in states, at ends and for moves. A gain is a negative cost.
///
/// States are named as in their [`Chain`](crate::Chain), and squares by their numbers. On a board,
/// a move leads from where a turn begins to where it ends, after any jump.
///
/// # Examples
/// ```
/// use cfinite_games::{Costs, PileGame};
///
/// // Each turn begun on an empty pile costs 1, and falling back to it 1/2 more.
/// let costs = Costs::new().at(0, 1).on_move(1, 0, (1, 2));
/// let total = PileGame::new("1,-1".parse()?, 2)?.length(0)?.cost_moments(&costs, 2)?;
/// assert_eq!(total.mean().unwrap().to_string(), "9/2");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Costs {
    pub(super) places: BTreeMap<String, Reduced>,
    /// By where they begin, and then by where they end.
    pub(super) moves: BTreeMap<String, BTreeMap<String, Reduced>>,
    /// The first amount that was no number.
    fault: Option<cfinite_poly::Error>,
}

impl Costs {
    /// No costs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an amount that is paid for each turn begun in this state, or on reaching this end.
    #[must_use]
    pub fn at(mut self, name: impl ToString, amount: impl IntoRational) -> Self {
        let amount = self.read(amount);
        add(&mut self.places, name.to_string(), &amount);
        self
    }

    /// Adds an amount that is paid for each move from one state to another, or to an end.
    #[must_use]
    pub fn on_move(
        mut self,
        from: impl ToString,
        to: impl ToString,
        amount: impl IntoRational,
    ) -> Self {
        let amount = self.read(amount);
        add(self.moves.entry(from.to_string()).or_default(), to.to_string(), &amount);
        self
    }

    /// Whether no amount was given.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && self.moves.is_empty()
    }

    pub(super) fn amounts(&self) -> impl Iterator<Item = &BigRational> {
        let moves = self.moves.values().flat_map(BTreeMap::values);
        self.places.values().chain(moves).map(|amount| &amount.0)
    }

    /// A pair with the denominator 0 is reported when the costs are used.
    fn read(&mut self, amount: impl IntoRational) -> BigRational {
        amount.try_into_rational().unwrap_or_else(|error| {
            self.fault.get_or_insert(error);
            BigRational::default()
        })
    }

    /// Refuses a name or a move that a chain lacks. A board lays out only some of its squares, so
    /// any number may name one.
    pub(super) fn check(&self, graph: &Graph) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone().into());
        }
        let moves =
            self.moves.iter().flat_map(|(from, ends)| ends.keys().map(move |to| (from, to)));
        let mut names = self.places.keys().chain(moves.clone().flat_map(|(from, to)| [from, to]));
        let Names::Given(states) = &graph.states else {
            let is_square =
                |name: &String| name.parse::<u128>().is_ok_and(|n| n.to_string() == *name);
            let unknown = names.find(|name| !is_square(name) && !graph.ends.contains(name));
            return unknown.map_or(Ok(()), |name| Err(Error::UnknownState(name.clone())));
        };
        let places: HashMap<&String, usize> = states.iter().chain(&graph.ends).zip(0..).collect();
        if let Some(name) = names.find(|name| !places.contains_key(name)) {
            return Err(Error::UnknownState(name.clone()));
        }
        for (from, to) in moves {
            let row = graph.rows.get(places[from]);
            if row.is_none_or(|row| row.binary_search_by_key(&places[to], |step| step.0).is_err()) {
                let fault =
                    format!("the move `{from} -> {to}` has a cost, but there is no such move");
                return Err(Error::InvalidChain(fault));
            }
        }
        Ok(())
    }
}

fn add(amounts: &mut BTreeMap<String, Reduced>, name: String, amount: &BigRational) {
    let sum = amounts.entry(name).or_insert_with(|| Reduced(BigRational::default()));
    sum.0 = rational::add(&sum.0, amount);
}
