//! Boards and chains in files: TOML, or a spreadsheet's transition matrix.

mod board;
mod chain;
mod matrix;
mod reader;
pub mod symbolic;

use std::str::FromStr;

use cfinite_poly::kernel::{Budget, Cost};
use cfinite_poly::{Context, Limit};
use toml::de::DeTable;

use self::reader::Reader;
use crate::chain::Chain;
use crate::chain::length::Length;
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::rules::board::Board;
use crate::{Costs, cost};

/// A board or a chain with its start and its costs, as a game file gives it.
///
/// A board has the keys `steps` and `target`, and may have `overshoot`, `floor`, `jumps`, `again`,
/// `repeat`, `skip` and `start`. A chain has `start`, `ends` and the table `moves`. Both may have
/// `costs`. Chances are read exactly, from fractions in quotes, decimals or percentages.
///
/// # Examples
/// ```
/// use cfinite_games::GameFile;
///
/// let game: GameFile = "steps = 'd2'\ntarget = 3\njumps = { 1 = 3 }".parse()?;
/// assert_eq!(game.length()?.mean()?.to_string(), "3/2");
///
/// let fault = "steps = 'd6'\ntarget = 9\njumps = { 1 = 38 }".parse::<GameFile>().unwrap_err();
/// assert!(fault.to_string().starts_with("line 3: the jump from 1 to 38 is off the board"));
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameFile {
    game: Rules,
    costs: Costs,
}

impl GameFile {
    /// Reads the text of a file, as `FromStr` does, under a context.
    ///
    /// # Errors
    /// [`Error::GameFile`] names the line and the cause of a fault; a limit if the text, or a
    /// number in it, is too long.
    ///
    /// # Complexity
    /// Nearly linear in the text, with about 30 bytes of memory for each of its bytes.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        context.admit(parsing_cost(text))?;
        let text = text.trim_start_matches('\u{feff}');
        let reader = Reader { text, context, chances: Default::default() };
        let table = DeTable::parse(reader.text).map_err(|error| reader.syntax_fault(&error))?;
        let table = table.get_ref();
        let has = |key| table.contains_key(key);
        let is_chain =
            !has("steps") && (has("moves") || has("ends") || (has("start") && !has("target")));
        if is_chain { reader.chain(table) } else { reader.board(table) }
    }

    /// Reads a square transition matrix, as spreadsheets save it.
    ///
    /// The states' names may stand in the first row, the first column or both; without any, they
    /// are 1, 2, …. An empty cell is 0. A state that stays put for sure is an end, and play starts
    /// in the first row's state.
    ///
    /// # Examples
    /// ```
    /// use cfinite_games::GameFile;
    ///
    /// let game = GameFile::from_csv(";dry;wet\ndry;0,75;25%\nwet;;1")?;
    /// assert_eq!(game.length()?.mean()?.to_string(), "4");
    /// # Ok::<(), cfinite_games::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`parse_with`](Self::parse_with).
    pub fn from_csv(text: &str) -> Result<Self> {
        Self::from_csv_with(text, &Context::new())
    }

    /// [`from_csv`](Self::from_csv) under a context.
    pub fn from_csv_with(text: &str, context: &Context) -> Result<Self> {
        let (chain, start) = matrix::read(text, context)?;
        Ok(Self { game: Rules::Chain(chain, start), costs: Costs::new() })
    }

    /// The board, if the file gives one.
    pub fn board(&self) -> Option<&Board> {
        if let Rules::Board(board, _) = &self.game { Some(board) } else { None }
    }

    /// The chain, if the file gives one.
    pub fn chain(&self) -> Option<&Chain> {
        if let Rules::Chain(chain, _) = &self.game { Some(chain) } else { None }
    }

    /// The name of the state, or the number of the square, on which play starts.
    pub fn start(&self) -> String {
        match &self.game {
            Rules::Board(_, start) => start.to_string(),
            Rules::Chain(_, start) => start.clone(),
        }
    }

    /// What is paid in play, for [`Length::cost_moments`]. It is empty if the file names no costs.
    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    /// The length of play from the start, with the errors and cost of [`Board::length`].
    pub fn length(&self) -> Result<Length> {
        self.length_with(&Context::new())
    }

    /// [`length`](Self::length) under a context.
    pub fn length_with(&self, context: &Context) -> Result<Length> {
        self.game.length(context)
    }
}

/// A bound on what the TOML parser holds, from a count of what may be its tokens and tables.
fn parsing_cost(text: &str) -> Cost {
    let (mut tokens, mut tables, mut is_in_word, mut is_in_number) = (0.0, 0.0, false, false);
    for byte in text.bytes() {
        let is_word = byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-/()".contains(&byte);
        tokens += f64::from(!(is_word && is_in_word));
        // A dot opens a table, unless it is the point in `= 0.25`.
        tables += f64::from(matches!(byte, b'{' | b'[') || byte == b'.' && !is_in_number);
        is_in_number = byte == b'=' || is_in_number && matches!(byte, b' ' | b'"' | b'0'..=b'9');
        is_in_word = is_word;
    }
    cost::toml(text.len() as f64, tokens, tables)
}

impl FromStr for GameFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Context::new())
    }
}
