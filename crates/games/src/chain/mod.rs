//! Markov chains given state by state.

pub mod certified_moments;
pub mod costs;
pub mod cross_check;
pub mod enclosures;
pub mod explore;
pub mod figure;
pub mod graph;
pub mod length;
mod matrix;
pub mod moments;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational};
use itertools::Itertools;
use num_traits::{One, Zero};

use crate::cost;
use crate::error::{Error, Result};
use crate::rules::steps::check_chance;
use graph::{Graph, Names, merge_moves};
use length::Length;

/// A finite Markov chain with rational chances, named states and named ends.
///
/// # Examples
/// ```
/// use cfinite_games::{BigRational, Chain};
///
/// let [p, q] = [3, 2].map(|n| BigRational::new(n.into(), 5.into()));
/// let deuce = Chain::new(
///     ["won", "lost"],
///     [
///         ("deuce", [("ahead", &p), ("behind", &q)]),
///         ("ahead", [("won", &p), ("deuce", &q)]),
///         ("behind", [("deuce", &p), ("lost", &q)]),
///     ],
/// )?;
/// let (end, chance) = &deuce.length("deuce")?.outcomes()?[0];
/// assert_eq!(format!("{end} {chance}"), "won 9/13");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chain(Arc<Graph>);

/// A name, and a mark that says where it was written.
pub(crate) type Marked<M> = (String, M);

/// A state and its moves.
pub(crate) type MarkedRow<M> = (Marked<M>, Vec<(Marked<M>, BigRational)>);

impl Chain {
    /// The chain with these ends, and for each state its moves `(to, chance)`. Moves to the same
    /// place add up. The order of the states does not matter for speed.
    ///
    /// # Errors
    /// [`Error::InvalidChain`] if a name is defined twice or the chances of a state do not sum to
    /// 1; [`Error::UnknownState`] for a move to an undefined name; [`Error::NotAChance`]; a
    /// limit, if the common denominator of one state's chances is too long.
    ///
    /// # Complexity
    /// A few operations on that denominator for each move.
    pub fn new<Row, To, Chance>(
        ends: impl IntoIterator<Item = impl Into<String>>,
        moves: impl IntoIterator<Item = (impl Into<String>, Row)>,
    ) -> Result<Self>
    where
        Row: IntoIterator<Item = (To, Chance)>,
        To: Into<String>,
        Chance: IntoRational,
    {
        let mark = |(to, chance): (To, Chance)| Ok(((to.into(), ()), chance.try_into_rational()?));
        let row = |(name, row): (_, Row)| -> Result<MarkedRow<()>> {
            Ok(((Into::into(name), ()), row.into_iter().map(mark).collect::<Result<_>>()?))
        };
        let rows = moves.into_iter().map(row).try_collect()?;
        let ends = ends.into_iter().map(|name| (name.into(), ())).collect();
        Self::from_marked(ends, rows, |(), error| error, &Context::new())
    }

    /// As [`new`](Self::new). `blame` ties an error to the mark of the name at fault.
    pub(crate) fn from_marked<M: Copy>(
        ends: Vec<Marked<M>>,
        moves: Vec<MarkedRow<M>>,
        blame: impl Fn(M, Error) -> Error,
        context: &Context,
    ) -> Result<Self> {
        let mut places = HashMap::with_capacity(moves.len() + ends.len());
        for (place, (name, mark)) in moves.iter().map(|row| &row.0).chain(&ends).enumerate() {
            if let Some(earlier) = places.insert(name, place) {
                let both = earlier < moves.len() && place >= moves.len();
                let fault =
                    if both { "is an end, so it cannot have moves" } else { "is given twice" };
                return Err(blame(*mark, Error::InvalidChain(format!("`{name}` {fault}"))));
            }
        }
        let mut rows = Vec::with_capacity(moves.len());
        for ((state, mark), row) in &moves {
            let numbered = |((name, mark), chance): &(Marked<M>, BigRational)| {
                check_chance(chance).map_err(|error| blame(*mark, error))?;
                let place = places.get(name).map(|&place| (place, chance.clone()));
                place.ok_or_else(|| blame(*mark, Error::UnknownState(name.clone())))
            };
            let row = row_of_chances(row.iter().map(numbered).try_collect()?, context);
            rows.push(row.map_err(|error| match error.limit() {
                Some(_) => error,
                None => blame(*mark, Error::InvalidChain(format!("from `{state}`, {error}"))),
            })?);
        }
        let ends = ends.into_iter().map(|(name, _)| name).collect();
        let states = Names::Given(moves.into_iter().map(|((name, _), _)| name).collect());
        Ok(Self(Arc::new(Graph { states, ends, rows })))
    }

    /// The names of the states that have moves, in the order given.
    pub fn states(&self) -> &[String] {
        match &self.0.states {
            Names::Given(names) => names,
            Names::Squares(_) => unreachable!("a chain names its states"),
        }
    }

    /// The names of the ends, in the order given.
    pub fn ends(&self) -> &[String] {
        &self.0.ends
    }

    /// Each state with its moves `(to, chance)`, as [`new`](Self::new) takes them.
    pub fn moves(&self) -> Vec<(&str, Vec<(&str, BigRational)>)> {
        let names = self.names().collect_vec();
        let row = |(state, row): (usize, &Vec<(usize, BigInt)>)| {
            let total = self.0.total(state);
            let named = |(to, weight): &(usize, BigInt)| {
                (names[*to], rational::ratio(weight.clone(), total.clone()))
            };
            (names[state], row.iter().map(named).collect())
        };
        self.0.rows.iter().enumerate().map(row).collect()
    }

    /// The length of play from the state or end of this name, in time linear in the chain.
    ///
    /// # Errors
    /// [`Error::UnknownState`] if there is none.
    pub fn length(&self, start: &str) -> Result<Length> {
        Ok(self.length_at(self.place(start)?))
    }

    /// The same chain with other positive chances for its [`moves`](Self::moves).
    pub(crate) fn with_laws(&self, laws: Vec<Vec<BigRational>>, context: &Context) -> Result<Self> {
        let row = |(row, law): (&Vec<(usize, BigInt)>, Vec<_>)| {
            row_of_chances(row.iter().map(|(to, _)| *to).zip(law).collect(), context)
        };
        let rows = self.0.rows.iter().zip(laws).map(row).try_collect()?;
        Ok(Self(Arc::new(Graph { states: self.0.states.clone(), ends: self.0.ends.clone(), rows })))
    }

    fn length_at(&self, place: usize) -> Length {
        Length::of_shared(self.0.clone(), place)
    }

    pub(crate) fn place(&self, name: &str) -> Result<usize> {
        self.names().position(|known| known == name).ok_or_else(|| Error::UnknownState(name.into()))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.states().iter().chain(self.ends()).map(String::as_str)
    }
}

/// The moves of one turn, as the least whole weights.
fn row_of_chances(
    chances: Vec<(usize, BigRational)>,
    context: &Context,
) -> Result<Vec<(usize, BigInt)>> {
    let mut total = BigInt::one();
    for (_, chance) in &chances {
        check_chance(chance)?;
        if *chance.denom() != total {
            total = integer::lcm(&total, chance.denom());
            context.admit(cost::common_denominator(chances.len() as f64, total.bits() as f64))?;
        }
    }
    let weight =
        |(to, chance): (usize, BigRational)| (to, chance.numer() * (&total / chance.denom()));
    let mut row = merge_moves(chances.into_iter().map(weight).collect());
    let sum: BigInt = row.iter().map(|(_, weight)| weight).sum();
    if sum != total {
        return Err(Error::ChanceSum(rational::to_text(&rational::ratio(sum, total))));
    }
    row.retain(|(_, weight)| !weight.is_zero());
    let common = row.iter().fold(total, |all, (_, weight)| integer::gcd(&all, weight));
    if !common.is_one() {
        row.iter_mut().for_each(|(_, weight)| *weight = integer::div(weight, &common));
    }
    Ok(row)
}
