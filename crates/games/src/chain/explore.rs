//! Chains from rules over the caller's own states.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cfinite_poly::kernel::{Budget, Cost};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Limit};
use itertools::Itertools;
use num_traits::Zero;

use super::graph::{Graph, Names, Rows};
use super::length::Length;
use super::{Chain, row_of_chances};
use crate::cost;
use crate::error::{Error, Result};

/// States between two reports of progress.
const STATES_PER_REPORT: usize = 1024;

/// A message quotes this many characters of a state.
const QUOTED_CHARACTERS: usize = 80;

/// The chain that [`Chain::explore`] found, with its states as the caller knows them.
///
/// In the [`chain`](Self::chain), a state is named by its `Debug` text. The commonest results are
/// offered here by state, and [`by_state`](Self::by_state) turns any other into that form.
///
/// # Examples
/// ```
/// use cfinite_games::Chain;
///
/// // A gambler with 2 coins stops at 0 or 5.
/// let ruin = Chain::explore(2_u8, |&coins| match coins {
///     0 | 5 => vec![],
///     _ => vec![(coins - 1, (1, 2)), (coins + 1, (1, 2))],
/// })?;
/// assert_eq!(ruin.length().mean()?.to_string(), "6");
/// assert_eq!(ruin.outcomes()?[&5].to_string(), "2/5");
/// assert_eq!(ruin.length_from(&4)?.mean()?.to_string(), "4");
///
/// let rounded = ruin.by_state(ruin.length().certified(6).outcomes()?);
/// assert_eq!(rounded[&0].decimal(6)?, "0.600000");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explored<S> {
    chain: Chain,
    length: Length,
    /// The states and ends, by their places in the chain.
    states: Vec<S>,
    places: HashMap<S, usize>,
}

impl Chain {
    /// The chain of all states that play can reach from `start`, where `moves` lists the pairs of a
    /// next state and its chance. A state without moves is an end. Moves to the same state add up,
    /// and one with chance 0 is not followed.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::Chain;
    ///
    /// let coupons = Chain::explore(0_u32, |&have| match have {
    ///     6 => vec![],
    ///     _ => vec![(have, (have, 6)), (have + 1, (6 - have, 6))],
    /// })?;
    /// assert_eq!(coupons.length().mean()?.to_string(), "147/10");
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidChain`], naming the state, if its chances are not those of one turn;
    /// [`Error::TooManyStates`] if the states or moves pass a limit, as when they never run out.
    ///
    /// # Complexity
    /// One call of `moves` for each state, and one look-up for each move.
    pub fn explore<S, Moves, Chance>(
        start: S,
        moves: impl FnMut(&S) -> Moves,
    ) -> Result<Explored<S>>
    where
        S: Clone + Eq + Hash + Debug,
        Moves: IntoIterator<Item = (S, Chance)>,
        Chance: IntoRational,
    {
        Self::explore_with(start, moves, &Context::new())
    }

    /// [`explore`](Self::explore) under a context.
    pub fn explore_with<S, Moves, Chance>(
        start: S,
        mut moves: impl FnMut(&S) -> Moves,
        context: &Context,
    ) -> Result<Explored<S>>
    where
        S: Clone + Eq + Hash + Debug,
        Moves: IntoIterator<Item = (S, Chance)>,
        Chance: IntoRational,
    {
        let mut search = Search::default();
        search.number(start);
        let mut rows = Vec::new();
        while let Some(state) = search.states.get(rows.len()) {
            if rows.len().is_multiple_of(STATES_PER_REPORT) {
                context.report("exploring", rows.len() as u64, None)?;
            }
            let row = search.row(moves(state), context).map_err(|error| {
                let state = quoted(&search.names[rows.len()]);
                match error.limit() {
                    Some(limit) => {
                        Error::TooManyStates { found: search.states.len(), state, limit }
                    }
                    None => Error::InvalidChain(format!("from `{state}`, {error}")),
                }
            })?;
            rows.push(row);
        }
        Ok(search.finish(rows))
    }
}

/// The states so far, in the order in which they were found.
struct Search<S> {
    states: Vec<S>,
    names: Vec<String>,
    numbers: HashMap<S, usize>,
    spent: Cost,
}

impl<S> Default for Search<S> {
    fn default() -> Self {
        Self {
            states: Vec::new(),
            names: Vec::new(),
            numbers: HashMap::new(),
            spent: Cost::default(),
        }
    }
}

impl<S: Clone + Eq + Hash + Debug> Search<S> {
    fn number(&mut self, state: S) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            let name = format!("{state:?}");
            self.spent =
                self.spent + cost::explored_state(size_of::<S>() as f64, name.len() as f64);
            self.names.push(name);
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    /// The weighted moves of one state; an end has none.
    fn row(
        &mut self,
        moves: impl IntoIterator<Item = (S, impl IntoRational)>,
        context: &Context,
    ) -> Result<Vec<(usize, BigInt)>> {
        let (mut chances, mut is_end) = (Vec::new(), true);
        for (to, chance) in moves {
            let chance = chance.try_into_rational()?;
            self.spent = self.spent + cost::explored_move(chance.denom().bits() as f64);
            is_end = false;
            if !chance.is_zero() {
                chances.push((self.number(to), chance));
            }
            context.check(Limit::Degree, self.states.len() as f64)?;
            context.admit(self.spent)?;
        }
        if is_end { Ok(Vec::new()) } else { row_of_chances(chances, context) }
    }

    /// Moves the ends behind the states.
    fn finish(mut self, mut rows: Rows) -> Explored<S> {
        let count = rows.iter().filter(|row| !row.is_empty()).count();
        let (mut next_state, mut next_end) = (0..count, count..rows.len());
        let place = |row: &Vec<_>| if row.is_empty() { next_end.next() } else { next_state.next() };
        let places: Vec<usize> = rows.iter().filter_map(place).collect();
        rows.retain(|row| !row.is_empty());
        for row in &mut rows {
            row.iter_mut().for_each(|(to, _)| *to = places[*to]);
            row.sort_unstable_by_key(|(to, _)| *to);
        }
        self.numbers.values_mut().for_each(|number| *number = places[*number]);
        make_distinct(&mut self.names);
        let found = self.states.into_iter().zip(self.names).zip(&places);
        let (states, mut names): (Vec<S>, Vec<String>) =
            found.sorted_by_key(|(_, place)| **place).map(|(state, _)| state).unzip();
        let ends = names.split_off(count);
        let chain = Chain(Arc::new(Graph { states: Names::Given(names), ends, rows }));
        Explored { length: chain.length_at(places[0]), chain, states, places: self.numbers }
    }
}

/// Numbers the later ones of states that print alike.
fn make_distinct(names: &mut [String]) {
    let mut seen = HashSet::with_capacity(names.len());
    let repeats = names.iter().positions(|name| !seen.insert(name.as_str()));
    let mut changed = Vec::new();
    let mut numbers = 2_u64..;
    for repeat in repeats.collect_vec() {
        let numbered = |number| format!("{} #{number}", names[repeat]);
        changed.extend(
            numbers
                .by_ref()
                .map(numbered)
                .find(|name| !seen.contains(&name[..]))
                .map(|name| (repeat, name)),
        );
    }
    changed.into_iter().for_each(|(repeat, name)| names[repeat] = name);
}

fn quoted(name: &str) -> String {
    match name.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.into(),
    }
}

impl<S: Clone + Eq + Hash + Debug> Explored<S> {
    /// The chain, with names for states.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// The states that have moves, in the order in which they were found.
    pub fn states(&self) -> &[S] {
        &self.states[..self.chain.states().len()]
    }

    /// The states without moves, in the order in which they were found.
    pub fn ends(&self) -> &[S] {
        &self.states[self.chain.states().len()..]
    }

    /// The name of a state or an end in the chain, as [`Costs`](crate::Costs) takes it.
    ///
    /// # Errors
    /// [`Error::NotExplored`] if play cannot reach it.
    pub fn name(&self, state: &S) -> Result<&str> {
        let (place, states) = (self.place(state)?, self.chain.states());
        Ok(states.get(place).unwrap_or_else(|| &self.chain.ends()[place - states.len()]))
    }

    /// The length of play from the start.
    pub fn length(&self) -> Length {
        self.length.clone()
    }

    /// The length of play from another state.
    ///
    /// # Errors
    /// [`Error::NotExplored`] if play cannot reach it from the start.
    pub fn length_from(&self, state: &S) -> Result<Length> {
        Ok(self.chain.length_at(self.place(state)?))
    }

    /// [`Length::outcomes`] from the start, by state, with its errors and cost.
    pub fn outcomes(&self) -> Result<HashMap<S, BigRational>> {
        Ok(self.by_state(self.length.outcomes()?))
    }

    /// [`Length::visits`] from the start, by state, with its errors and cost.
    pub fn visits(&self) -> Result<HashMap<S, Option<BigRational>>> {
        Ok(self.by_state(self.length.visits()?))
    }

    /// [`Length::long_run`] from the start, by state, with its errors and cost.
    pub fn long_run(&self) -> Result<HashMap<S, BigRational>> {
        Ok(self.by_state(self.length.long_run()?))
    }

    /// Any result that is listed by the names of this chain, to be looked up by state. Names that
    /// the chain does not have are left out.
    pub fn by_state<T>(&self, named: impl IntoIterator<Item = (String, T)>) -> HashMap<S, T> {
        let states: HashMap<&str, &S> = self.chain.names().zip(&self.states).collect();
        let look_up = |(name, value): (String, T)| Some((S::clone(states.get(&name[..])?), value));
        named.into_iter().filter_map(look_up).collect()
    }

    fn place(&self, state: &S) -> Result<usize> {
        let place = self.places.get(state).copied();
        place.ok_or_else(|| Error::NotExplored(quoted(&format!("{state:?}"))))
    }
}

impl<S: PartialEq> PartialEq for Explored<S> {
    fn eq(&self, other: &Self) -> bool {
        // The start is the first state, or else the only end.
        self.states == other.states && self.chain == other.chain
    }
}

impl<S: Eq> Eq for Explored<S> {}

impl<S: Hash> Hash for Explored<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.states, &self.chain).hash(state);
    }
}
