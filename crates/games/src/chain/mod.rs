//! Absorbing chains given state by state.

pub mod cross_check;
pub mod length;
pub mod moments;

use std::collections::HashMap;

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational};
use itertools::Itertools;
use num_traits::{One, Zero};

use crate::chain::length::{Length, Live, Rules, merge_moves};
use crate::error::{Error, Result};
use crate::rules::steps::{check_chance, weights_of_turn};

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
pub struct Chain {
    states: Vec<String>,
    rules: Rules,
}

/// A name, and a mark that says where it was written.
pub(crate) type Marked<M> = (String, M);

/// A state and its moves.
pub(crate) type MarkedRow<M> = (Marked<M>, Vec<(Marked<M>, BigRational)>);

impl Chain {
    /// The chain with these ends, and for each state its moves `(to, chance)`. Moves to the same
    /// place add up. Solving is fastest if neighbours in play are neighbours in the list.
    ///
    /// # Errors
    /// [`Error::InvalidChain`] if a name is defined twice or the chances of a state do not sum to
    /// 1; [`Error::UnknownState`] for a move to an undefined name; [`Error::NotAChance`]; a
    /// limit, if the common denominator of the chances is too long.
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
        let mark = |(to, chance): (To, Chance)| ((to.into(), ()), chance.into_rational());
        let rows =
            moves.into_iter().map(|(name, row)| ((name.into(), ()), row.into_iter().map(mark)));
        let rows = rows.map(|(name, row)| (name, row.collect())).collect();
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
        let mut places = HashMap::new();
        for (place, (name, mark)) in moves.iter().map(|row| &row.0).chain(&ends).enumerate() {
            if let Some(earlier) = places.insert(name, place) {
                let both = earlier < moves.len() && place >= moves.len();
                let fault =
                    if both { "is an end, so it cannot have moves" } else { "is given twice" };
                return Err(blame(*mark, Error::InvalidChain(format!("`{name}` {fault}"))));
            }
        }
        let transitions = moves.iter().map(|(_, row)| row.len()).sum::<usize>() as f64;
        let (mut rows, mut total) = (Vec::new(), BigInt::one());
        for ((state, mark), row) in &moves {
            let place = |((name, mark), chance): &(Marked<M>, BigRational)| {
                check_chance(chance).map_err(|error| blame(*mark, error))?;
                let place = places.get(name).copied();
                place.ok_or_else(|| blame(*mark, Error::UnknownState(name.clone())))
            };
            let targets: Vec<usize> = row.iter().map(place).try_collect()?;
            let chances = row.iter().map(|(_, chance)| chance.clone()).collect_vec();
            let (weights, sum) = weights_of_turn(&chances).map_err(|error| {
                blame(*mark, Error::InvalidChain(format!("from `{state}`, {error}")))
            })?;
            let row = merge_moves(targets.into_iter().zip(weights).collect());
            let common =
                row.iter().fold(sum.clone(), |all, (_, weight)| integer::gcd(&all, weight));
            total = integer::lcm(&total, &integer::div(&sum, &common));
            context.afford(transitions * total.bits() as f64 / 8.0, 0.0)?;
            rows.push((row, sum));
        }
        let rescale = |(row, sum): (Vec<(usize, BigInt)>, BigInt)| {
            let row = row.into_iter().filter(|(_, weight)| !weight.is_zero());
            row.map(|(to, weight)| (to, integer::div(&integer::mul(&weight, &total), &sum)))
                .collect()
        };
        let rows = rows.into_iter().map(rescale).collect();
        let ends = ends.into_iter().map(|(name, _)| name).collect();
        let states = moves.into_iter().map(|((name, _), _)| name).collect();
        Ok(Self { states, rules: Rules { rows, total, ends } })
    }

    /// The names of the states that have moves, in the order given.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The names of the ends, in the order given.
    pub fn ends(&self) -> &[String] {
        &self.rules.ends
    }

    /// Each state with its moves `(to, chance)`, as [`new`](Self::new) takes them.
    pub fn moves(&self) -> Vec<(&str, Vec<(&str, BigRational)>)> {
        let names = self.names().collect_vec();
        let named = |(to, weight): &(usize, BigInt)| {
            (names[*to], rational::ratio(weight.clone(), self.rules.total.clone()))
        };
        self.names()
            .zip(self.rules.rows.iter().map(|row| row.iter().map(named).collect()))
            .collect()
    }

    /// The length of play from the state or end of this name, in time linear in the chain.
    ///
    /// # Errors
    /// [`Error::UnknownState`] if there is none.
    pub fn length(&self, start: &str) -> Result<Length> {
        Ok(Length::new(Live::new(self.rules.clone(), self.place(start)?), None))
    }

    pub(crate) fn place(&self, name: &str) -> Result<usize> {
        self.names().position(|known| known == name).ok_or_else(|| Error::UnknownState(name.into()))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.states.iter().chain(self.ends()).map(String::as_str)
    }
}
