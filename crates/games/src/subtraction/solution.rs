//! Who wins from any piles, and how.

use cfinite::CFinite;
use cfinite_poly::kernel::{Reshape, reduce};
use cfinite_poly::{BigInt, Context, IntoInteger, ZPoly};
use itertools::Itertools;

use super::game::{Play, SubtractionGame};
use super::periodic::Periodic;
use crate::error::{Error, Result};

/// A solved game: the outcome of every pile, as a proved pattern. `Display` gives the pattern and
/// the strategy in words.
///
/// # Examples
/// ```
/// use cfinite_games::subtraction::{Play, SubtractionGame};
///
/// let solution = SubtractionGame::new([1, 3, 4], Play::Normal)?.solve()?;
/// assert_eq!((solution.period(), solution.losing()), (7, vec![0, 2]));
/// assert!(!solution.mover_wins([4, 6])?);
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    game: SubtractionGame,
    /// Whether the mover wins.
    pub(super) wins: Periodic<bool>,
    grundy: Option<Grundy>,
}

/// The Grundy values of normal play: g(n) is the least value that no move from n reaches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grundy(Periodic<usize>);

/// A move in a position of one or more piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pile: usize,
    take: u64,
}

impl Move {
    /// The place of the pile in the position, counting from 0.
    pub fn pile(&self) -> usize {
        self.pile
    }

    /// The sticks to remove.
    pub fn take(&self) -> u64 {
        self.take
    }
}

impl SubtractionGame {
    /// Finds the outcomes of all piles and, in normal play, their Grundy values.
    ///
    /// With M the largest take, any M values in a row fix the next. So the first such window to
    /// repeat proves the least preperiod and period.
    ///
    /// # Errors
    /// [`Error::PeriodNotFound`], with the count of piles searched, if a limit ends the search;
    /// a plain limit error if the largest take alone passes one.
    ///
    /// # Complexity
    /// O((M + preperiod + period)·k) operations for k takes.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_with(&Context::new())
    }

    /// [`solve`](Self::solve) under a context.
    pub fn solve_with(&self, context: &Context) -> Result<Solution> {
        let (window, cost) = (self.largest_take(), 2 * self.takes().len() as u64);
        let outcome = |wins: &[bool]| match wins.len() {
            pile if (pile as u64) < self.takes()[0] => self.play() == Play::Misere,
            pile => self.options(pile).any(|left| !wins[left]),
        };
        let wins = Periodic::search(window, cost, outcome, context)?;
        // For each value, the last pile that had a move to it.
        let mut reached_from = vec![usize::MAX; self.takes().len() + 1];
        let least_unreached = |values: &[usize]| {
            let pile = values.len();
            self.options(pile).for_each(|left| reached_from[values[left]] = pile);
            reached_from.iter().take_while(|&&from| from == pile).count()
        };
        let grundy = match self.play() {
            Play::Normal => Some(Grundy(Periodic::search(window, cost, least_unreached, context)?)),
            Play::Misere => None,
        };
        Ok(Solution { game: self.clone(), wins, grundy })
    }
}

impl Grundy {
    /// The least pile from which the values repeat.
    pub fn preperiod(&self) -> usize {
        self.0.preperiod
    }

    /// The least period of the values.
    pub fn period(&self) -> usize {
        self.0.period()
    }

    /// The values of the piles below preperiod + period.
    pub fn values(&self) -> &[usize] {
        &self.0.values
    }

    /// The value of a pile of any size.
    ///
    /// # Errors
    /// [`Error::NegativePile`].
    pub fn value(&self, pile: impl IntoInteger) -> Result<usize> {
        Ok(self.0.at(self.0.shrink(&pile.into_integer(), 0)?))
    }
}

impl Solution {
    /// The rules.
    pub fn game(&self) -> &SubtractionGame {
        &self.game
    }

    /// The least pile from which the outcomes repeat.
    pub fn preperiod(&self) -> usize {
        self.wins.preperiod
    }

    /// The least period of the outcomes.
    pub fn period(&self) -> usize {
        self.wins.period()
    }

    /// The piles below preperiod + period from which the mover loses, in rising order.
    pub fn losing(&self) -> Vec<usize> {
        self.wins.values.iter().positions(|wins| !wins).collect()
    }

    /// The Grundy values, in normal play.
    pub fn grundy(&self) -> Option<&Grundy> {
        self.grundy.as_ref()
    }

    /// Whether the player to move wins from `piles`, which may be of any size.
    ///
    /// # Errors
    /// [`Error::NegativePile`]; [`Error::MiserePiles`] for several piles in misère play.
    ///
    /// # Complexity
    /// One short division for each pile.
    pub fn mover_wins(&self, piles: impl IntoIterator<Item = impl IntoInteger>) -> Result<bool> {
        let piles = self.shrink(piles)?;
        Ok(piles.iter().fold(0, |sum, &pile| sum ^ self.value(pile)) != 0)
    }

    /// Every move from `piles` that leaves the opponent lost, by pile and then by take.
    ///
    /// There is none if the mover loses, nor if a misère player wins by having no move.
    ///
    /// # Errors
    /// Those of [`mover_wins`](Self::mover_wins).
    ///
    /// # Complexity
    /// For each pile, one short division and a look at each take.
    pub fn winning_moves(
        &self,
        piles: impl IntoIterator<Item = impl IntoInteger>,
    ) -> Result<Vec<Move>> {
        let piles = self.shrink(piles)?;
        let sum = piles.iter().fold(0, |sum, &pile| sum ^ self.value(pile));
        let moves = piles.iter().enumerate().flat_map(|(place, &pile)| {
            let wanted = sum ^ self.value(pile);
            let good = self.game.options(pile).filter(move |&left| self.value(left) == wanted);
            good.filter(move |_| sum != 0)
                .map(move |left| Move { pile: place, take: (pile - left) as u64 })
        });
        Ok(moves.collect())
    }

    /// The sequence whose term n is 1 if the mover wins from a pile of n, and 0 if not.
    ///
    /// # Errors
    /// A limit.
    ///
    /// # Complexity
    /// A gcd of polynomials of degree preperiod + period.
    pub fn outcomes(&self) -> Result<CFinite> {
        self.outcomes_with(&Context::new())
    }

    /// [`outcomes`](Self::outcomes) under a context.
    pub fn outcomes_with(&self, context: &Context) -> Result<CFinite> {
        let (wins, period) = (&self.wins.values, self.period());
        let change = |n: usize| i8::from(wins[n]) - i8::from(n >= period && wins[n - period]);
        let numerator: ZPoly = (0..wins.len()).map(change).collect();
        let denominator = ZPoly::one() - ZPoly::one().shifted(period);
        Ok(CFinite::from_generating_function(reduce(&numerator, &denominator, context)?)?)
    }

    /// A value that is 0 just for lost piles, and adds by xor where piles may be added.
    fn value(&self, pile: usize) -> usize {
        self.grundy.as_ref().map_or_else(|| self.wins.at(pile).into(), |grundy| grundy.0.at(pile))
    }

    /// Small piles that play as `piles` do.
    fn shrink(&self, piles: impl IntoIterator<Item = impl IntoInteger>) -> Result<Vec<usize>> {
        let piles: Vec<BigInt> = piles.into_iter().map(IntoInteger::into_integer).collect();
        let window = self.game.largest_take();
        match (&self.grundy, &piles[..]) {
            (Some(grundy), _) => piles.iter().map(|pile| grundy.0.shrink(pile, window)).collect(),
            (None, []) => Ok(vec![0]),
            (None, [pile]) => Ok(vec![self.wins.shrink(pile, window)?]),
            (None, _) => Err(Error::MiserePiles),
        }
    }
}
