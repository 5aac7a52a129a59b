//! The pile game of Leung and Thanatipanonda.

mod check;
pub(crate) mod closed_form;
pub mod formula;
pub(crate) mod paths;
pub(crate) mod powering;
pub(crate) mod recurrences;
pub(crate) mod scaling;
pub(crate) mod symbolic;
pub(crate) mod two_step;

use cfinite_poly::Context;
use cfinite_poly::kernel::{Budget, integer};

use crate::chain::length::Length;
use crate::cost;
use crate::error::Result;
use crate::rules::board::Board;
use crate::rules::steps::Steps;

/// A game in which each turn draws a step r and moves the pile from s to max(0, s + r), until the
/// pile is at least the target.
///
/// # Examples
/// ```
/// use cfinite_games::{PileGame, Steps};
///
/// let game = PileGame::new(Steps::uniform([2, -1])?, 3)?;
/// assert_eq!(game.length(0)?.mean()?.to_string(), "14/3");
/// assert_eq!(game.length(3)?.shortest(), Some(0));
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PileGame(Board);

impl PileGame {
    /// The game with these steps and this target.
    ///
    /// # Errors
    /// None at present: every law and target make a game, even one that cannot end. Limits apply
    /// to what is asked of it.
    pub fn new(steps: Steps, target: u64) -> Result<Self> {
        Ok(Self(Board::new(steps, target)))
    }

    /// The law of a turn.
    pub fn steps(&self) -> &Steps {
        self.0.steps()
    }

    /// The least pile that ends the game.
    pub fn target(&self) -> u64 {
        self.0.target()
    }

    /// The length of the game from the pile `start`, with the errors and cost of
    /// [`Board::length`]. It is 0 at or past the target.
    pub fn length(&self, start: u64) -> Result<Length> {
        self.0.length(start)
    }

    /// [`length`](Self::length) under a context.
    pub fn length_with(&self, start: u64, context: &Context) -> Result<Length> {
        self.0.length_with(start, context)
    }
}

impl From<PileGame> for Board {
    fn from(game: PileGame) -> Self {
        game.0
    }
}

/// Refuses a game whose generating function could not be held, before its chain is built.
///
/// The least rise alone visits m piles, and a function of degree m has m coefficients of about m
/// turns' bits each. This is less than any method asks for, so nothing affordable is refused.
pub fn afford_whole_law(game: &PileGame, start: u64, context: &Context) -> Result<()> {
    let changes = game.steps().weights().iter().map(|(step, _)| step.change());
    let Some(rise) = changes.filter(|&change| change > 0).min() else { return Ok(()) };
    let piles = game.target().saturating_sub(start) as f64 / rise as f64;
    Ok(context.admit(cost::whole_law(piles, integer::log2(game.steps().total())))?)
}
