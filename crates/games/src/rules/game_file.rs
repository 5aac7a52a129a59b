//! Boards and chains in TOML.

use std::ops::Range;
use std::str::FromStr;

use cfinite_poly::kernel::{Budget, integer};
use cfinite_poly::{BigRational, Context, Limit};
use itertools::Itertools;
use num_traits::ToPrimitive;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::chain::length::Length;
use crate::chain::{Chain, Marked};
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::board::Board;
use crate::rules::steps::Steps;
use crate::rules::steps::text::{read_chance, read_number};

/// A board or a chain with its start, as a game file gives it.
///
/// A board has the keys `steps` and `target`, and may have `overshoot`, `jumps` and `start`. A
/// chain has `start`, `ends` and the table `moves`. Chances are read exactly, from fractions in
/// quotes, decimals or integers.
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
pub struct GameFile(Game);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Game {
    Board(Board, u64),
    Chain(Chain, String),
}

impl GameFile {
    /// Reads the text of a file, as `FromStr` does, under a context.
    ///
    /// # Errors
    /// [`Error::GameFile`] names the line and the cause of a fault; a limit if the text, or a
    /// number in it, is too long.
    ///
    /// # Complexity
    /// Nearly linear in the text, with about 100 bytes of memory for each of its bytes.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        let tables = text.bytes().filter(|byte| b"{[.".contains(byte)).count();
        context.admit(cost::toml(text.len() as f64, tables as f64))?;
        let reader = Reader { text: text.trim_start_matches('\u{feff}'), context };
        let table = DeTable::parse(reader.text).map_err(|error| reader.syntax_fault(&error))?;
        let table = table.get_ref();
        let has = |key| table.contains_key(key);
        let is_chain =
            !has("steps") && (has("moves") || has("ends") || (has("start") && !has("target")));
        Ok(Self(if is_chain { reader.chain(table)? } else { reader.board(table)? }))
    }

    /// The board, if the file gives one.
    pub fn board(&self) -> Option<&Board> {
        if let Game::Board(board, _) = &self.0 { Some(board) } else { None }
    }

    /// The chain, if the file gives one.
    pub fn chain(&self) -> Option<&Chain> {
        if let Game::Chain(chain, _) = &self.0 { Some(chain) } else { None }
    }

    /// The name of the state, or the number of the square, on which play starts.
    pub fn start(&self) -> String {
        match &self.0 {
            Game::Board(_, start) => start.to_string(),
            Game::Chain(_, start) => start.clone(),
        }
    }

    /// The length of play from the start, with the errors and cost of [`Board::length`].
    pub fn length(&self) -> Result<Length> {
        self.length_with(&Context::new())
    }

    /// [`length`](Self::length) under a context.
    pub fn length_with(&self, context: &Context) -> Result<Length> {
        match &self.0 {
            Game::Board(board, start) => board.length_with(*start, context),
            Game::Chain(chain, start) => chain.length(start),
        }
    }
}

impl FromStr for GameFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Context::new())
    }
}

type Value<'a> = Spanned<DeValue<'a>>;
type Entry<'t, 'a> = (&'t Spanned<DeString<'a>>, &'t Value<'a>);

/// Turns TOML values into rules, and byte offsets into lines.
struct Reader<'a> {
    text: &'a str,
    context: &'a Context,
}

impl Reader<'_> {
    fn board(&self, table: &DeTable) -> Result<Game> {
        self.allow_keys(table, "board", &["steps", "target", "overshoot", "jumps", "start"])?;
        let steps = self.steps(self.required(table, "steps")?)?;
        let mut board = Board::new(steps, self.square(self.required(table, "target")?)?);
        if let Some(rule) = table.get("overshoot") {
            let read = self.word(rule, "a rule in quotes")?.parse();
            board = board.with_overshoot(self.at(rule.span(), read)?);
        }
        if let Some(jumps) = table.get("jumps") {
            for (from, to) in self.entries(jumps, "a table of jumps such as { 1 = 38 }")? {
                let jump = (self.read_square(from.get_ref(), from.span())?, self.square(to)?);
                board = self.at(from.span(), board.with_jumps([jump]))?;
            }
        }
        Ok(Game::Board(board, table.get("start").map_or(Ok(0), |start| self.square(start))?))
    }

    fn chain(&self, table: &DeTable) -> Result<Game> {
        self.allow_keys(table, "chain", &["start", "ends", "moves"])?;
        let ends = self.required(table, "ends")?;
        let DeValue::Array(ends) = ends.get_ref() else {
            return Err(self.expected("a list of names such as [\"won\", \"lost\"]", ends));
        };
        let ends = ends.iter().map(|end| self.name(end)).try_collect()?;
        let marked = |key: &Spanned<DeString>| (key.get_ref().to_string(), key.span().start);
        let mut rows = Vec::new();
        for (state, row) in self.entries(self.required(table, "moves")?, "a table of states")? {
            let row = self.entries(row, "a table of moves such as { won = \"3/5\" }")?;
            let row = row.into_iter().map(|(to, chance)| Ok((marked(to), self.chance(chance)?)));
            rows.push((marked(state), row.collect::<Result<_>>()?));
        }
        let blame = |offset, error: Error| self.fault(offset, error);
        let chain = Chain::from_marked(ends, rows, blame, self.context)?;
        let (start, offset) = self.name(self.required(table, "start")?)?;
        self.at(offset..offset, chain.place(&start))?;
        Ok(Game::Chain(chain, start))
    }

    fn steps(&self, value: &Value) -> Result<Steps> {
        let wanted = "a law in quotes such as \"d6\" or \"1,-1\"";
        let law = match value.get_ref() {
            DeValue::Array(steps) => {
                let steps = steps.iter().map(|step| self.word(step, wanted));
                steps.collect::<Result<Vec<_>>>()?.join(",")
            }
            _ => self.word(value, wanted)?,
        };
        self.at(value.span(), Steps::parse_with(&law, self.context))
    }

    fn name(&self, value: &Value) -> Result<Marked<usize>> {
        Ok((self.word(value, "a name in quotes")?, value.span().start))
    }

    fn chance(&self, value: &Value) -> Result<BigRational> {
        let text = self.word(value, "a chance such as \"3/5\" or 0.6")?;
        self.at(value.span(), read_chance(&text, self.context))
    }

    fn square(&self, value: &Value) -> Result<u64> {
        self.read_square(&self.word(value, "the number of a square")?, value.span())
    }

    fn read_square(&self, text: &str, span: Range<usize>) -> Result<u64> {
        let number = read_number(text, self.context).ok().flatten().filter(BigRational::is_integer);
        number.and_then(|number| number.numer().to_u64()).ok_or_else(|| {
            self.fault(span.start, format!("`{text}` is not a square: those are 0, 1, 2, …"))
        })
    }

    /// The text of a string or a number. A decimal keeps its digits and is never rounded.
    fn word(&self, value: &Value, wanted: &str) -> Result<String> {
        match value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
            DeValue::Integer(number) => u64::from_str_radix(number.as_str(), number.radix())
                .map(|number| integer::to_decimal(&number.into()))
                .map_err(|_| self.expected(wanted, value)),
            _ => Err(self.expected(wanted, value)),
        }
    }

    /// The entries of a table in the order of the file.
    fn entries<'t, 'a>(&self, value: &'t Value<'a>, wanted: &str) -> Result<Vec<Entry<'t, 'a>>> {
        match value.get_ref() {
            DeValue::Table(table) => {
                Ok(table.iter().sorted_by_key(|(key, _)| key.span().start).collect())
            }
            _ => Err(self.expected(wanted, value)),
        }
    }

    fn allow_keys(&self, table: &DeTable, kind: &str, allowed: &[&str]) -> Result<()> {
        let unknown = table.keys().filter(|key| !allowed.contains(&key.get_ref().as_ref()));
        unknown.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let (name, allowed) = (key.get_ref(), allowed.join("`, `"));
            let cause = format!("unknown key `{name}`: a {kind} has `{allowed}`");
            Err(self.fault(key.span().start, cause))
        })
    }

    fn required<'t, 'a>(&self, table: &'t DeTable<'a>, key: &str) -> Result<&'t Value<'a>> {
        table.get(key).ok_or_else(|| {
            let needs = "a board needs `steps` and `target`, a chain `start`, `ends` and `[moves]`";
            self.fault(0, format!("the key `{key}` is missing from the top of the file: {needs}"))
        })
    }

    fn expected(&self, wanted: &str, found: &Value) -> Error {
        let kind = found.get_ref().type_str();
        self.fault(found.span().start, format!("expected {wanted}, not this {kind}"))
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let is_fraction = self.text.get(span.clone()).is_some_and(|word| word.contains('/'));
        let hint = if is_fraction { "; write a fraction in quotes, as \"3/5\"" } else { "" };
        self.fault(span.start, format!("{}{hint}", error.message()))
    }

    /// Gives an error its line. Limits stay as they are, for callers to match.
    fn at<T>(&self, span: Range<usize>, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error {
            Error::Algebra(_) => error,
            _ => self.fault(span.start, error),
        })
    }

    fn fault(&self, offset: usize, cause: impl ToString) -> Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Error::GameFile { line, cause: cause.to_string() }
    }
}
