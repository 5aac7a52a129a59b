//! The rules of a subtraction game.

use std::fmt;

use itertools::Itertools;

use crate::error::{Error, Result};

/// What becomes of a player who has no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Play {
    /// That player loses.
    #[default]
    Normal,
    /// That player wins. If a move may take 1, this is to say that taking the last stick loses.
    Misere,
}

/// A game in which a move takes one of a set of amounts from one pile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SubtractionGame {
    /// Positive, rising and not empty.
    takes: Vec<u64>,
    play: Play,
}

impl SubtractionGame {
    /// The game whose moves take any of `takes`; their order and repeats do not matter.
    ///
    /// # Errors
    /// [`Error::InvalidSubtractionSet`] if there are none, or one is 0.
    pub fn new(takes: impl IntoIterator<Item = u64>, play: Play) -> Result<Self> {
        let takes: Vec<u64> = takes.into_iter().sorted_unstable().dedup().collect();
        match takes.first() {
            None | Some(0) => Err(Error::InvalidSubtractionSet),
            Some(_) => Ok(Self { takes, play }),
        }
    }

    /// The amounts that a move may take, in rising order.
    pub fn takes(&self) -> &[u64] {
        &self.takes
    }

    /// Whether play is normal or misère.
    pub fn play(&self) -> Play {
        self.play
    }

    pub(super) fn largest_take(&self) -> u64 {
        self.takes[self.takes.len() - 1]
    }

    /// The piles that one move leaves of `pile`, from the largest down.
    pub(super) fn options(&self, pile: usize) -> impl Iterator<Item = usize> {
        self.takes.iter().map_while(move |&take| pile.checked_sub(take.try_into().ok()?))
    }
}

/// The rules in words, such as `take {1, 3, 4}, normal play`.
impl fmt::Display for SubtractionGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let play = match self.play {
            Play::Normal => "normal",
            Play::Misere => "misère",
        };
        write!(f, "take {{{}}}, {play} play", self.takes.iter().format(", "))
    }
}
