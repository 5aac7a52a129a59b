//! Expected visits, and frequencies in the long run.
//!
//! A *closed class* is a set of states that all lead to each other and nowhere else. With each of
//! them made an end, play surely ends. Within one, the frequencies are proportional to the visits
//! between two returns to any of its states, whatever its period.

use std::collections::HashMap;
use std::sync::Arc;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::sparse::{Precision, Vector, components};
use cfinite_poly::{BigRational, Context, Interval};
use itertools::Itertools;

use super::{Length, Start};
use crate::chain::enclosures::{exactly, product, sum, whole};
use crate::chain::graph::{Graph, Names, merge_moves};
use crate::error::Result;

impl Length {
    /// Each state's name, with the expected number of turns that begin there. It is none where that
    /// is infinite: in a state that play may reach and then returns to for ever.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::PileGame;
    ///
    /// let visits = PileGame::new("1,-1".parse()?, 3)?.length(0)?.visits()?;
    /// let (pile, turns) = &visits[1];
    /// assert_eq!((pile.as_str(), turns.as_ref().unwrap().to_string().as_str()), ("1", "4"));
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// One sparse linear solve, and a gcd for each state.
    pub fn visits(&self) -> Result<Vec<(String, Option<BigRational>)>> {
        self.visits_with(&Context::new())
    }

    /// [`visits`](Self::visits) under a context.
    pub fn visits_with(&self, context: &Context) -> Result<Vec<(String, Option<BigRational>)>> {
        let visits = self.visits_at(Precision::Exact, context)?.into_iter();
        Ok(visits.map(|(name, turns)| (name, turns.as_ref().map(exactly))).collect())
    }

    /// The name of each state and then of each end, with the share of all turns that play spends
    /// there in the long run: the limit of the average chance of being there over the first k turns.
    ///
    /// The limit exists for every chain, periodic or not. An end holds play for ever, so its share
    /// is its chance. Where play can be caught in several parts of the chain, each part counts by
    /// the chance of being caught there.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::Chain;
    ///
    /// let weather = Chain::from_matrix(["sun", "rain"], [[(9, 10), (1, 10)], [(1, 2), (1, 2)]])?;
    /// let (state, share) = &weather.length("rain")?.long_run()?[0];
    /// assert_eq!(format!("{state} {share}"), "sun 5/6");
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit, if the game is too large.
    ///
    /// # Complexity
    /// That of [`visits`](Self::visits).
    pub fn long_run(&self) -> Result<Vec<(String, BigRational)>> {
        self.long_run_with(&Context::new())
    }

    /// [`long_run`](Self::long_run) under a context.
    pub fn long_run_with(&self, context: &Context) -> Result<Vec<(String, BigRational)>> {
        let shares = self.long_run_at(Precision::Exact, context)?.into_iter();
        Ok(shares.map(|(name, share)| (name, exactly(&share))).collect())
    }

    pub(super) fn visits_at(
        &self,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<(String, Option<Interval>)>> {
        let (passing, classes) = self.until_caught();
        let mut visits = vec![Some(whole(0)); self.0.laid.graph.rows.len()];
        classes.iter().flatten().for_each(|&state| visits[state] = None);
        if let Some(turns) = passing.turns_by_state(precision, context)? {
            for (live, &state) in passing.live().states.iter().enumerate() {
                visits[state] = Some(turns.entry(live));
            }
        }
        Ok(self.by_name(visits, |a, b| Some(sum(a.as_ref()?, b.as_ref()?))))
    }

    pub(super) fn long_run_at(
        &self,
        precision: Precision,
        context: &Context,
    ) -> Result<Vec<(String, Interval)>> {
        let (passing, classes) = self.until_caught();
        let chances = passing.sums_by_end(0, precision, context)?.into_iter().flatten();
        let mut ends = passing.end_names().zip(chances).collect_vec();
        let caught = ends.split_off(ends.len() - classes.len());
        let mut shares = vec![whole(0); self.0.laid.graph.rows.len()];
        for (class, (_, chance)) in classes.iter().zip(caught) {
            let turns = self.round_trip(class).turns_by_state(precision, context)?;
            let (turns, is_sure) = (turns.expect("play returns"), chance == whole(1));
            for (member, &state) in class.iter().enumerate() {
                let share = turns.quotient(member, class.len());
                shares[state] = if is_sure { share } else { product(&share, &chance) };
            }
        }
        Ok(self.by_name(shares, sum).into_iter().chain(ends).collect())
    }

    /// The expected turns begun in each live state, and then in all; none if there is no such state.
    fn turns_by_state(&self, precision: Precision, context: &Context) -> Result<Option<Vector>> {
        let live = self.live();
        let Start::Live(start) = live.start else { return Ok(None) };
        let count = self.state_count();
        self.in_workspace(start, |workspace| {
            let totals = live.system.totals.iter().enumerate();
            let terms =
                totals.flat_map(|(state, total)| [(state, state, total), (state, count, total)]);
            let turns =
                workspace.expansion(live, 0, precision, context)?.first.map(count + 1, terms);
            context.admit(turns.reading_cost())?;
            Ok(Some(turns))
        })
    }

    /// The game in which each closed class that play can reach is one more end, and those classes.
    fn until_caught(&self) -> (Self, Vec<Vec<usize>>) {
        if self.surely_ends() {
            return (self.clone(), Vec::new());
        }
        let graph = &*self.0.laid.graph;
        let mut places = (0..graph.rows.len() + graph.ends.len()).collect_vec();
        let (mut classes, mut ends) = (Vec::new(), graph.ends.clone());
        for mut component in components(&graph.rows, [self.0.laid.start]) {
            component.sort_unstable();
            let mut moves = component.iter().flat_map(|&state| &graph.rows[state]);
            if moves.all(|(to, _)| component.binary_search(to).is_ok()) {
                component.iter().for_each(|&state| places[state] = graph.rows.len() + ends.len());
                ends.push(String::new());
                classes.push(component);
            }
        }
        let redirect = |row: &Vec<(usize, _)>| {
            merge_moves(row.iter().cloned().map(|(to, weight)| (places[to], weight)).collect())
        };
        let rows = graph.rows.iter().map(redirect).collect();
        let graph = Graph { states: graph.states.clone(), ends, rows };
        (Self::of_shared(Arc::new(graph), places[self.0.laid.start]), classes)
    }

    /// The game on a sorted closed class from its first state until play is back there.
    fn round_trip(&self, class: &[usize]) -> Self {
        let place = |to: usize| match class.binary_search(&to).expect("the class is closed") {
            0 => class.len(),
            member => member,
        };
        let row = |&state: &usize| {
            merge_moves(
                self.0.laid.graph.rows[state]
                    .iter()
                    .map(|(to, w)| (place(*to), w.clone()))
                    .collect(),
            )
        };
        let (squares, rows) = ((0..class.len() as u64).collect(), class.iter().map(row).collect());
        Self::of_shared(Arc::new(Graph::of_squares(squares, vec![String::new()], rows)), 0)
    }

    /// Names a value for each state, and adds up those of states that stand on one square.
    fn by_name<T>(&self, values: Vec<T>, add: impl Fn(&T, &T) -> T) -> Vec<(String, T)> {
        let squares = match &self.0.laid.graph.states {
            Names::Given(names) => return names.iter().cloned().zip(values).collect(),
            Names::Squares(squares) => squares,
        };
        let (mut named, mut places) = (Vec::<(String, T)>::new(), HashMap::new());
        for (square, value) in squares.iter().zip(values) {
            let place = *places.entry(square).or_insert(named.len());
            match named.get_mut(place) {
                Some((_, known)) => *known = add(known, &value),
                None => named.push((square.to_string(), value)),
            }
        }
        named
    }
}
