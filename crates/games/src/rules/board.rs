//! Tracks with dice, jumps and a rule for overshooting.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};
use num_integer::Integer;

use crate::chain::length::{Length, Live, Rules, merge_moves};
use crate::cost;
use crate::error::{Error, Result};
use crate::pile::two_step::TwoStep;
use crate::rules::steps::{Step, Steps};
use crate::tuning::DENSE_MAX_SQUARES_PER_STATE;

/// What a step past the target does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overshoot {
    /// It ends the game.
    #[default]
    Win,
    /// It is lost, and the player stays.
    Stay,
    /// It goes back from the target by the excess.
    Bounce,
}

/// A track of squares from 0 to a target. No step leads below 0.
///
/// # Examples
/// ```
/// use cfinite_games::{Board, Overshoot, Steps};
///
/// let board = Board::new(Steps::dice(1, 2)?, 4).with_overshoot(Overshoot::Stay);
/// let length = board.with_jumps([(1, 3), (2, 0)])?.length(0)?;
/// assert_eq!(length.mean()?.to_string(), "4");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    steps: Steps,
    target: u64,
    overshoot: Overshoot,
    jumps: BTreeMap<u64, u64>,
}

impl Board {
    /// A track without jumps, on which overshooting wins.
    pub fn new(steps: Steps, target: u64) -> Self {
        Self { steps, target, overshoot: Overshoot::Win, jumps: BTreeMap::new() }
    }

    /// Sets what a step past the target does.
    #[must_use]
    pub fn with_overshoot(self, overshoot: Overshoot) -> Self {
        Self { overshoot, ..self }
    }

    /// Adds jumps `(from, to)`. A jump is taken on landing, and only once in a turn: starting on a
    /// square, staying on it or jumping to it is not landing.
    ///
    /// # Errors
    /// [`Error::InvalidBoard`] if a jump leaves from the target or beyond, leads past the target,
    /// or leaves from the same square as another.
    pub fn with_jumps(mut self, jumps: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        for (from, to) in jumps {
            let target = self.target;
            let fault = if from.max(to) > target {
                format!("the jump from {from} to {to} is off the board, which ends at {target}")
            } else if from == target {
                format!("no jump can leave from {from}, where the game ends")
            } else if self.jumps.insert(from, to).is_some() {
                format!("two jumps leave from {from}")
            } else {
                continue;
            };
            return Err(Error::InvalidBoard(fault));
        }
        Ok(self)
    }

    /// The law of a turn.
    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// The last square.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// What a step past the target does.
    pub fn overshoot(&self) -> Overshoot {
        self.overshoot
    }

    /// The jumps `(from, to)`, in rising order.
    pub fn jumps(&self) -> Vec<(u64, u64)> {
        self.jumps.iter().map(|(from, to)| (*from, *to)).collect()
    }

    /// The length of the game from the square `start`; it is 0 at or past the target.
    ///
    /// # Errors
    /// A limit, if play may reach too many squares.
    ///
    /// # Complexity
    /// Nearly linear in squares times steps.
    pub fn length(&self, start: u64) -> Result<Length> {
        self.length_with(start, &Context::new())
    }

    /// [`length`](Self::length) under a context.
    pub fn length_with(&self, start: u64, context: &Context) -> Result<Length> {
        let (weights, total) = (self.steps.weights(), self.steps.total().clone());
        if start >= self.target {
            let rules = Rules { rows: Vec::new(), total, ends: vec![start.to_string()] };
            return Ok(Length::new(Live::new(rules, 0), None));
        }
        let mut places = self.squares(start, context)?;
        let count = places.len();
        let successors = |square| weights.iter().map(move |(step, _)| self.after(square, *step));
        let finals = places.iter().flat_map(|&square| successors(square));
        let finals: BTreeSet<i128> =
            finals.filter(|&place| place >= i128::from(self.target)).collect();
        places.extend(&finals);
        let index = |place: i128| match usize::try_from(place) {
            Ok(index) if places.get(index) == Some(&place) => index,
            _ => places.binary_search(&place).expect("the squares are closed under turns"),
        };
        let row = |&square: &i128| {
            let moves = successors(square).zip(weights).map(|(to, (_, w))| (index(to), w.clone()));
            merge_moves(moves.collect())
        };
        let rows = places[..count].iter().map(row).collect();
        let rules = Rules { rows, total, ends: finals.iter().map(i128::to_string).collect() };
        let is_pile = self.jumps.is_empty() && self.overshoot == Overshoot::Win;
        let closed_form = usize::try_from(self.target).ok().filter(|_| is_pile);
        let closed_form = closed_form.and_then(|target| TwoStep::new(weights, target));
        let mut live = Live::new(rules, index(start.into()));
        live.ends.retain(|(_, exits)| !exits.is_empty());
        Ok(Length::new(live, closed_form))
    }

    /// Where a step from `square` leads.
    fn after(&self, square: i128, step: Step) -> i128 {
        let (target, aim) = (i128::from(self.target), square + step.change());
        let landing = match self.overshoot {
            _ if aim <= target => aim,
            Overshoot::Win => return aim,
            Overshoot::Stay => return square,
            Overshoot::Bounce => 2 * target - aim,
        };
        let landing = landing.max(0) as u64;
        self.jumps.get(&landing).copied().unwrap_or(landing).into()
    }

    /// Squares below the target, in rising order, that include all that play can reach.
    fn squares(&self, start: u64, context: &Context) -> Result<Vec<i128>> {
        let bound = self.reach_bound(start);
        let transitions = bound * self.steps.weights().len() as f64;
        context.check(Limit::Degree, bound)?;
        context.admit(cost::board(bound, transitions, self.steps.total().bits() as f64))?;
        if self.target as f64 <= DENSE_MAX_SQUARES_PER_STATE * bound {
            return Ok((0..self.target.into()).collect());
        }
        let mut pending = vec![i128::from(start)];
        let mut seen = BTreeSet::from([pending[0]]);
        while let Some(square) = pending.pop() {
            let next = self.steps.weights().iter().map(|(step, _)| self.after(square, *step));
            pending
                .extend(next.filter(|&next| next < i128::from(self.target) && seen.insert(next)));
        }
        Ok(seen.into_iter().collect())
    }

    /// An upper bound on the number of squares that play can reach.
    fn reach_bound(&self, start: u64) -> f64 {
        let target = i128::from(self.target);
        let changes = || self.steps.weights().iter().map(|(step, _)| step.change());
        // A step as long as the board ends the game, stays, or leads to 0.
        let stride = changes().filter(|c| c.abs() < target).fold(0, |all, c| c.gcd(&all));
        let along = |span: i128| if stride == 0 { 1.0 } else { (span / stride + 1) as f64 };
        let (plain, start) = (self.jumps.is_empty(), i128::from(start));
        let bound = match self.overshoot {
            Overshoot::Bounce => target as f64,
            _ if plain && changes().all(|change| change >= 0) => along(target - 1 - start),
            _ if plain && changes().all(|c| c <= 0 || c >= target) => along(start) + 1.0,
            // One residue class for the floor, the start, and each jump.
            _ => along(target - 1) * (1 + usize::from(start > 0) + self.jumps.len()) as f64,
        };
        bound.min(target as f64)
    }
}

impl fmt::Display for Overshoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Stay => "stay",
            Self::Bounce => "bounce",
        })
    }
}

impl FromStr for Overshoot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |rule: &Self| rule.to_string().eq_ignore_ascii_case(text.trim());
        [Self::Win, Self::Stay, Self::Bounce].into_iter().find(named).ok_or_else(|| {
            Error::InvalidBoard(format!("overshoot is `win`, `stay` or `bounce`, not `{text}`"))
        })
    }
}
