//! What the options give for one seat.

use cfinite_games::{Board, Costs, Floor, Length, Overshoot, PileGame};

/// One player's game.
pub struct Player {
    pub length: Length,
    /// The board and the start, unless the game is a chain.
    pub board: Option<(Board, u64)>,
    pub costs: Costs,
    /// The rules, in a few words.
    pub title: String,
}

impl Player {
    /// The game as a pile game, if it has no other rules.
    pub fn pile(&self) -> Option<PileGame> {
        let (board, _) = self.board.as_ref()?;
        let game = PileGame::new(board.steps().clone(), board.target()).ok()?;
        (Board::from(game.clone()) == *board).then_some(game)
    }

    /// The ends that a board has by name, whether or not play can reach them.
    pub fn fixed_ends(&self) -> &[&str] {
        match &self.board {
            Some((board, _)) if board.floor() == Floor::Ruin => &["win", "ruin"],
            _ => &[],
        }
    }

    /// Whether the ends have names, and are not just final totals.
    pub fn has_named_ends(&self) -> bool {
        self.board.is_none() || !self.fixed_ends().is_empty()
    }

    pub fn state_noun(&self) -> &'static str {
        if self.board.is_some() { "Square" } else { "State" }
    }

    /// A word on rules that are likely not meant for a question about the length.
    pub fn remark(&self) -> Option<&'static str> {
        let (board, start) = self.board.as_ref()?;
        if board.overshoot() == Overshoot::Wrap {
            return Some("A loop has no end; `cfinite long-run` tells where its turns are spent.");
        }
        (board.floor() == Floor::Ruin && *start == 0 && board.target() > 0)
            .then_some("A start at 0 is ruin already; --start sets another.")
    }
}
