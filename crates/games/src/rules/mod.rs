//! The rules of a game, as players state them.

pub mod board;
#[cfg(feature = "toml")]
pub mod game_file;
pub mod steps;

use cfinite_poly::{BigRational, Context};

use self::board::Board;
use crate::chain::Chain;
use crate::chain::length::Length;
use crate::error::Result;

/// A board or a chain, with the place where play starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rules {
    Board(Board, u64),
    Chain(Chain, String),
}

impl Rules {
    pub fn length(&self, context: &Context) -> Result<Length> {
        match self {
            Self::Board(board, start) => board.length_with(*start, context),
            Self::Chain(chain, start) => chain.length(start),
        }
    }

    /// The chances of each state's moves; or those of the steps, and then of each jump that has any.
    pub fn laws(&self) -> Vec<Vec<BigRational>> {
        fn chances<T>(law: Vec<(T, BigRational)>) -> Vec<BigRational> {
            law.into_iter().map(|(_, chance)| chance).collect()
        }
        match self {
            Self::Board(board, _) => {
                let jumps = board.chance_jumps().into_iter().map(|(_, law)| chances(law));
                [chances(board.steps().chances())].into_iter().chain(jumps).collect()
            }
            Self::Chain(chain, _) => {
                chain.moves().into_iter().map(|(_, law)| chances(law)).collect()
            }
        }
    }

    /// The same rules with other positive [`laws`](Self::laws).
    pub fn with_laws(&self, laws: Vec<Vec<BigRational>>, context: &Context) -> Result<Self> {
        Ok(match self {
            Self::Board(board, start) => Self::Board(board.with_laws(laws)?, *start),
            Self::Chain(chain, start) => {
                Self::Chain(chain.with_laws(laws, context)?, start.clone())
            }
        })
    }
}
