//! Several players, each on a game of their own.

mod certified;
mod check;
mod counting;
mod factors;
mod fair;
pub(crate) mod fixed;
mod moments;
mod rounded;
mod sizes;
mod stepping;

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use cfinite::kernel::dot_convergent;
use cfinite_poly::kernel::rational::Reduced;
use cfinite_poly::kernel::{Budget, Reshape, afford_combining, from_coprime, rational};
use cfinite_poly::{BigRational, Context, Limit, RationalFunction};
use num_traits::{One, Zero};

pub use certified::CertifiedRace;
pub use fair::FairRace;
pub use moments::RaceMoments;

use crate::chain::length::Length;
use crate::error::{Error, Result};
use factors::Factors;
use sizes::Goal;

/// Players who move in the order of their seats until one of them reaches an end.
///
/// A *turn* is one move, and a *round* one move by each player. If some players start at an end,
/// the first of them wins in round 0, after no turns.
///
/// Answers are exact fractions; [`certified`](Self::certified) gives decimals of larger races.
///
/// # Examples
/// ```
/// use cfinite_games::{PileGame, Race};
///
/// let player = PileGame::new("1,-1".parse()?, 1)?.length(0)?;
/// let race = Race::new(vec![player; 3])?;
/// let chances: Vec<_> = race.win_probabilities()?.iter().map(|p| p.to_string()).collect();
/// assert_eq!(chances, ["4/7", "2/7", "1/7"]);
/// assert_eq!(race.turns_generating_function()?.to_string(), "x/(2-x)");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Race {
    /// Equal players are clones of one length, and so share its generating function.
    players: Vec<Length>,
    win_functions: OnceLock<Vec<RationalFunction>>,
    win_chances: OnceLock<Vec<Reduced>>,
}

impl Race {
    /// The race of these players, in the order in which they move.
    ///
    /// # Errors
    /// [`Error::NoPlayers`] if there are none; a limit if there are over 10^7.
    pub fn new(players: impl IntoIterator<Item = Length>) -> Result<Self> {
        let (players, context) = (players.into_iter(), Context::new());
        context.check(Limit::Degree, players.size_hint().0 as f64)?;
        let (mut seated, mut distinct) = (Vec::new(), Vec::<Length>::new());
        for player in players {
            let known = distinct.iter().find(|known| known.is_interchangeable(&player)).cloned();
            distinct.extend(known.is_none().then(|| player.clone()));
            seated.push(known.unwrap_or(player));
            context.check(Limit::Degree, seated.len() as f64)?;
        }
        if seated.is_empty() {
            return Err(Error::NoPlayers);
        }
        Ok(Self { players: seated, win_functions: OnceLock::new(), win_chances: OnceLock::new() })
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Length] {
        &self.players
    }

    /// Whether someone wins with chance 1.
    pub fn surely_ends(&self) -> bool {
        self.players.iter().any(Length::surely_ends)
    }

    /// Each seat's chance of winning. The sum is below 1 if the race may never end.
    ///
    /// # Errors
    /// A limit, if the games are too large or the players too many.
    ///
    /// # Complexity
    /// For two players of n states, one Bézout equation of degree n modulo each of O(n²) primes.
    /// With more players, one side of it is the Hadamard product of all the others. A race with a
    /// last possible round is counted round by round instead.
    pub fn win_probabilities(&self) -> Result<Vec<BigRational>> {
        self.win_probabilities_with(&Context::new())
    }

    /// [`win_probabilities`](Self::win_probabilities) under a context.
    pub fn win_probabilities_with(&self, context: &Context) -> Result<Vec<BigRational>> {
        let known = match self.win_chances.get() {
            Some(known) => known,
            None => {
                let chances = self.solve_for_chances(context)?;
                self.win_chances.get_or_init(|| chances.into_iter().map(Reduced).collect())
            }
        };
        Ok(known.iter().map(|chance| chance.0.clone()).collect())
    }

    fn solve_for_chances(&self, context: &Context) -> Result<Vec<BigRational>> {
        if let Some(chances) = self.decided_at_once(BigRational::zero(), BigRational::one()) {
            return Ok(chances);
        }
        if let Some(sums) = counting::bounded_sums(&self.players, 0, context)? {
            return Ok(sums.into_iter().flatten().collect());
        }
        sizes::admit(&self.players, Goal::Sums { order: 0 }, context)?;
        let mut factors = Factors::new(&self.players, context)?;
        let (mut chances, mut rest) = (Vec::new(), BigRational::one());
        for seat in 0..self.players.len() {
            let chance = if seat + 1 == self.players.len() && self.surely_ends() {
                rest.clone()
            } else if matches!(&self.players[..], [a, b] if a == b && a.surely_ends()) {
                // The first player wins the ties, and half of the other games.
                let ties = dot_convergent(factors.finishing(0), factors.finishing(0), context)?;
                rational::ratio(ties.numer() + ties.denom(), ties.denom() * 2)
            } else {
                let waiting = factors.others_waiting(seat)?;
                dot_convergent(factors.finishing(seat), &waiting, context)?
            };
            rest = rational::sub(&rest, &chance);
            chances.push(chance);
        }
        Ok(chances)
    }

    /// For each seat, Σ P(it wins in round k)·x^k. For two players these are W and L.
    ///
    /// # Errors
    /// A limit, if the games are too large or the players too many.
    ///
    /// # Complexity
    /// O(m) Hadamard products for m players. The degree is up to the product of their numbers of
    /// states, and n(n + 1)/2 for two players on the same n states.
    pub fn win_generating_functions(&self) -> Result<Vec<RationalFunction>> {
        self.win_generating_functions_with(&Context::new())
    }

    /// [`win_generating_functions`](Self::win_generating_functions) under a context.
    pub fn win_generating_functions_with(
        &self,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        if let Some(known) = self.win_functions.get() {
            return Ok(known.clone());
        }
        let functions = self.win_functions(0..self.players.len(), context)?;
        Ok(self.win_functions.get_or_init(|| functions).clone())
    }

    /// One of the [`win_generating_functions`](Self::win_generating_functions), at a share of
    /// their cost. Seats count from 0.
    ///
    /// # Errors
    /// [`Error::NoSuchSeat`]; a limit, if the games are too large or the players too many.
    pub fn win_generating_function(&self, seat: usize) -> Result<RationalFunction> {
        self.win_generating_function_with(seat, &Context::new())
    }

    /// [`win_generating_function`](Self::win_generating_function) under a context.
    pub fn win_generating_function_with(
        &self,
        seat: usize,
        context: &Context,
    ) -> Result<RationalFunction> {
        if seat >= self.players.len() {
            return Err(Error::NoSuchSeat(seat));
        }
        Ok(self.win_functions(seat..seat + 1, context)?.swap_remove(0))
    }

    fn win_functions(
        &self,
        seats: std::ops::Range<usize>,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        if let Some(all) = self.decided_at_once(RationalFunction::zero(), RationalFunction::one()) {
            return Ok(all[seats].to_vec());
        }
        sizes::admit(&self.players, Goal::Functions, context)?;
        let mut factors = Factors::new(&self.players, context)?;
        let by_round = |seat| {
            let waiting = factors.others_waiting(seat)?;
            let wins = factors.finishing(seat).hadamard_with(&waiting, context)?;
            let (numerator, denominator) = wins.generating_function().integer_parts();
            Ok(from_coprime(numerator.shifted(1), denominator.clone()))
        };
        seats.map(by_round).collect()
    }

    /// T(x) = Σ P(the race ends at turn k)·x^k, with the errors and cost of
    /// [`win_generating_functions`](Self::win_generating_functions).
    pub fn turns_generating_function(&self) -> Result<RationalFunction> {
        self.turns_generating_function_with(&Context::new())
    }

    /// [`turns_generating_function`](Self::turns_generating_function) under a context.
    pub fn turns_generating_function_with(&self, context: &Context) -> Result<RationalFunction> {
        if self.finished_seat().is_some() {
            return Ok(RationalFunction::one());
        }
        sizes::admit(&self.players, Goal::Turns, context)?;
        let seats = self.players.len();
        let mut sum = RationalFunction::zero();
        for (seat, wins) in self.win_generating_functions_with(context)?.iter().enumerate() {
            let (numerator, denominator) = wins.integer_parts();
            context.afford_integers(
                seats as f64 * numerator.length().max(denominator.length()) as f64,
                0.0,
            )?;
            context.report("interlacing rounds", seat as u64, Some(seats as u64))?;
            // This seat's move in round k is turn k·seats − (seats − 1 − seat).
            let turns = numerator.inflated(seats).unshifted(seats - 1 - seat);
            let turns = from_coprime(turns, denominator.inflated(seats));
            afford_combining(&sum, &turns, context)?;
            sum += turns;
        }
        Ok(sum)
    }

    /// The first seat that starts at an end.
    fn finished_seat(&self) -> Option<usize> {
        self.players.iter().position(|player| player.shortest() == Some(0))
    }

    /// A value for each seat, if someone wins before any move.
    fn decided_at_once<T: Clone>(&self, loser: T, winner: T) -> Option<Vec<T>> {
        let seat = self.finished_seat()?;
        let mut values = vec![loser; self.players.len()];
        values[seat] = winner;
        Some(values)
    }
}

impl PartialEq for Race {
    fn eq(&self, other: &Self) -> bool {
        self.players == other.players
    }
}

impl Eq for Race {}

impl Hash for Race {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.players.hash(state);
    }
}
