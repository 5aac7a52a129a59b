//! Races with open chances.
//!
//! A race is one chain on the tuples of the players' states, with a round as its turn. A player who may
//! never finish has one more state, for being stuck. Equal players keep the tuple's law symmetric, so
//! that multisets of states are enough. The bound on degrees in `length` then applies.

use cfinite::kernel::Fraction;
use cfinite::parametric::Sequence;
use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Context, Limit, RationalFunction, ZPoly};
use itertools::Itertools;

use super::domain::Domain;
use super::game::Game;
use super::length::Length;
use super::moments::sums;
use crate::chain::moments::{Moments, afford_order};
use crate::cost;
use crate::error::{Error, Result};
use crate::race::{Race as Numeric, RaceMoments};

/// A [`Race`](crate::Race) of players whose chances depend on the same p.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Race {
    games: Vec<Game>,
    /// Each seat's place in `games`.
    seats: Vec<usize>,
    domain: Domain,
}

impl Race {
    /// The race of these players, in the order in which they move.
    ///
    /// # Errors
    /// [`Error::NoPlayers`]; [`Error::InvalidSteps`] if their domains do not meet; a limit.
    pub fn new(players: impl IntoIterator<Item = Game>) -> Result<Self> {
        let (mut games, mut seats, context) = (Vec::new(), Vec::new(), Context::new());
        for player in players {
            let place = games.iter().position(|known| *known == player).unwrap_or(games.len());
            games.extend((place == games.len()).then_some(player));
            seats.push(place);
            context.check(Limit::Degree, seats.len() as f64)?;
        }
        let domain = Domain::common(games.iter().map(Game::domain), &context)?;
        (!seats.is_empty()).then_some(Self { games, seats, domain }).ok_or(Error::NoPlayers)
    }

    /// The values of p for which the race's figures hold.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// Each seat's chance of winning.
    ///
    /// # Errors
    /// A limit, if the games are too large or the players too many.
    ///
    /// # Complexity
    /// For two players of n states, O(n²) numeric races.
    pub fn win_probabilities(&self) -> Result<Vec<RationalFunction>> {
        self.win_probabilities_with(&Context::new())
    }

    /// [`win_probabilities`](Self::win_probabilities) under a context.
    pub fn win_probabilities_with(&self, context: &Context) -> Result<Vec<RationalFunction>> {
        self.figures(0, |race| race.win_probabilities_with(context), context)
    }

    /// The moments up to `order` of the rounds, given each seat's win; and of the turns, given an end.
    /// There are none given what cannot happen.
    ///
    /// # Errors
    /// A limit, if the games, the number of players or the order are too large.
    ///
    /// # Complexity
    /// `order` + 1 times as many numeric races as [`win_probabilities`](Self::win_probabilities).
    pub fn moments(&self, order: usize) -> Result<RaceMoments<RationalFunction>> {
        self.moments_with(order, &Context::new())
    }

    /// [`moments`](Self::moments) under a context.
    pub fn moments_with(
        &self,
        order: usize,
        context: &Context,
    ) -> Result<RaceMoments<RationalFunction>> {
        afford_order(order, context)?;
        let ask = |race: &Numeric| {
            let moments = race.moments_with(order, context)?;
            let all =
                (0..self.seats.len()).map(|seat| moments.rounds(seat)).chain([moments.turns()]);
            Ok(all.flat_map(|given| sums(given, order)).collect())
        };
        let found = self.figures(order, ask, context)?;
        let mut rounds: Vec<_> = found
            .chunks(order + 1)
            .map(|sums| Moments::from_sums_in_p(sums, context))
            .try_collect()?;
        let turns = rounds.pop().flatten();
        Ok(RaceMoments { rounds, turns })
    }

    /// For each seat, the sequence of its chances to win in round k; and the sequence of the chances
    /// that the race ends at turn k. For two players, their generating functions are W, L and T.
    ///
    /// # Errors
    /// A limit, if the games are too large or the players too many.
    ///
    /// # Complexity
    /// For two players of n states, O(n²) Hadamard products over the integers.
    pub fn generating_functions(&self) -> Result<(Vec<Sequence>, Sequence)> {
        self.generating_functions_with(&Context::new())
    }

    /// [`generating_functions`](Self::generating_functions) under a context.
    pub fn generating_functions_with(
        &self,
        context: &Context,
    ) -> Result<(Vec<Sequence>, Sequence)> {
        let (lengths, count) = (self.lengths(context)?, self.seats.len());
        let (states, degree) = self.size(&lengths);
        context.admit(cost::symbolic_race_laws(count as f64, states.min(degree), degree))?;
        let fraction = |f: RationalFunction| Fraction::from(&f);
        let (one, ones) = (
            fraction(RationalFunction::one()),
            fraction(RationalFunction::new(ZPoly::one(), ZPoly::from_iter([1, -1]))?),
        );
        // Term k of these is P(X = k), P(X > k) and P(X > k − 1).
        let mut series = Vec::new();
        for length in &lengths {
            let finishing = length.function()?;
            let earlier = finishing.negated().add(&one, context)?.mul(&ones, context)?;
            let later = earlier.spread(1, 1, context)?.add(&one, context)?;
            series.push([finishing, earlier, later]);
        }
        let (mut wins, mut turns) = (Vec::new(), fraction(RationalFunction::zero()));
        for (seat, &game) in self.seats.iter().enumerate() {
            let mut win = series[game][0].clone();
            for (other, &game) in self.seats.iter().enumerate().filter(|it| it.0 != seat) {
                win = win.hadamard(&series[game][if other < seat { 1 } else { 2 }], context)?;
            }
            // This seat's move in round k is turn k·seats − (seats − 1 − seat), but round 0 has none.
            let is_over = lengths[game].shortest() == Some(0);
            let places = if is_over { 0 } else { seat as i64 + 1 - count as i64 };
            turns = turns.add(&win.spread(count, places, context)?, context)?;
            wins.push(win.into_sequence('p'));
        }
        Ok((wins, turns.into_sequence('p')))
    }

    fn lengths(&self, context: &Context) -> Result<Vec<Length>> {
        self.games.iter().map(|game| game.length_with(context)).collect()
    }

    /// The states of the race's chain, and the bound D on degrees.
    fn size(&self, lengths: &[Length]) -> (f64, f64) {
        let (mut states, mut round_degree, mut rounds) = (1.0, 0.0, f64::INFINITY);
        let mut seated = vec![0.0; lengths.len()];
        for &game in &self.seats {
            let Length { example, turn_degree, .. } = &lengths[game];
            let own = (example.state_count() + usize::from(!example.surely_ends())).max(1) as f64;
            // From the multisets of so many states to those of one more.
            states *= (own + seated[game]) / (seated[game] + 1.0);
            seated[game] += 1.0;
            round_degree += turn_degree;
            let longest = example.live().longest.filter(|_| example.surely_ends());
            rounds = longest.map_or(rounds, |longest| rounds.min(longest as f64));
        }
        // A race with a last possible round has figures that are sums over so many rounds.
        let states = states.round().min(f64::MAX);
        (states, round_degree * if rounds.is_finite() { rounds } else { states })
    }

    /// Figures that are sums of powers of the rounds, up to `order`.
    fn figures(
        &self,
        order: usize,
        ask: impl Fn(&Numeric) -> Result<Vec<BigRational>> + Sync,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        let lengths = self.lengths(context)?;
        let (states, degree) = self.size(&lengths);
        let degree = degree * (order as f64 + 1.0);
        context
            .admit(cost::symbolic_solves(degree, states.min(degree) * self.seats.len() as f64))?;
        let solve = |p: &BigRational| {
            let numeric: Vec<_> = lengths.iter().map(|length| length.length_at(p)).try_collect()?;
            ask(&Numeric::new(self.seats.iter().map(|&game| numeric[game].clone()))?)
        };
        self.domain.fractions(degree, solve, context)
    }
}
