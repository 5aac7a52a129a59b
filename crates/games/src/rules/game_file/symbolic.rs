//! Game files whose chances are written in p and q.

use std::str::FromStr;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Context, IntoRational, Limit};
use toml::de::{DeTable, DeValue};

use super::reader::Value;
use super::{GameFile, parsing_cost};
use crate::error::{Error, Result};
use crate::symbolic::Game;
use crate::symbolic::template::{Template, chances_of_law, is_symbolic};

impl Game {
    /// Reads a [game file](GameFile), as `FromStr` does, under a context. A chance of a move, a step or
    /// a jump may be a polynomial in p and q.
    ///
    /// # Errors
    /// As [`GameFile::parse_with`]; [`Error::InvalidSteps`] if no p makes all chances positive.
    ///
    /// # Complexity
    /// That of reading a numeric file, once more for each degree of the chances.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        context.admit(parsing_cost(text))?;
        let text = text.trim_start_matches('\u{feff}');
        read(text, chances_of_toml(text), GameFile::parse_with, context)
    }

    /// Reads a [transition matrix](GameFile::from_csv) whose cells may be polynomials in p and q. So no
    /// state may be called p or q.
    ///
    /// # Errors
    /// As [`parse_with`](Self::parse_with).
    pub fn from_csv(text: &str) -> Result<Self> {
        Self::from_csv_with(text, &Context::new())
    }

    /// [`from_csv`](Self::from_csv) under a context.
    pub fn from_csv_with(text: &str, context: &Context) -> Result<Self> {
        read(text, chances_of_csv(text), GameFile::from_csv_with, context)
    }

    /// The rules at one value of p, with the errors of [`at`](Self::at).
    #[doc(hidden)]
    pub fn file_at(&self, p: impl IntoRational) -> Result<GameFile> {
        let game = self.rules_at(&p.try_into_rational()?, &Context::unlimited())?;
        Ok(GameFile { game, costs: self.costs.clone() })
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Context::new())
    }
}

/// Whether a game file, which may be a matrix, has a chance in p or q.
pub fn has_symbolic_chance(text: &str, is_matrix: bool) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    (if is_matrix { chances_of_csv(text) } else { chances_of_toml(text) })
        .into_iter()
        .any(is_symbolic)
}

fn read<'t>(
    text: &'t str,
    chances: Vec<&'t str>,
    parse: fn(&str, &Context) -> Result<GameFile>,
    context: &Context,
) -> Result<Game> {
    let blame = |offset: usize, error: Error| Error::GameFile {
        line: 1 + text[..offset].matches('\n').count(),
        cause: error.to_string(),
    };
    let template = Template::new(text, chances, blame, context)?;
    let rules =
        |p: &BigRational| parse(&template.at(p, context)?, context).map(|it| (it.game, it.costs));
    Game::from_samples(&template.chances, rules, context)
}

/// The chances that stand in quotes. A file that is no TOML has none.
fn chances_of_toml(text: &str) -> Vec<&str> {
    let Ok(table) = DeTable::parse(text) else { return Vec::new() };
    let entry = |key| table.get_ref().get(key).into_iter();
    let quoted = |value: &Value| {
        value.get_ref().is_str().then(|| text[value.span()].trim_matches(['"', '\'']))
    };
    let laws = entry("steps").flat_map(|steps| members(steps).into_iter().chain([steps]));
    let tables = entry("moves").chain(entry("jumps")).flat_map(members).flat_map(members);
    laws.filter_map(quoted).flat_map(chances_of_law).chain(tables.filter_map(quoted)).collect()
}

fn members<'v, 't>(value: &'v Value<'t>) -> Vec<&'v Value<'t>> {
    match value.get_ref() {
        DeValue::Table(table) => table.values().collect(),
        DeValue::Array(items) => items.iter().collect(),
        _ => Vec::new(),
    }
}

/// The cells that hold no letters but p and q.
fn chances_of_csv(text: &str) -> Vec<&str> {
    let separators: &[char] =
        if text.contains(['\t', ';', ',']) { &['\t', ';', ','] } else { &[' '] };
    let rows = text.split(['\n', '\r']).filter(|row| !row.trim_start().starts_with('#'));
    let cells =
        rows.flat_map(|row| row.split(separators)).map(|cell| cell.trim().trim_matches('"'));
    let is_numbered = |cell: &str| {
        cell.len() > 1
            && cell[..].trim_end_matches(char::is_numeric).len() == 1
            && cell.starts_with(['p', 'q'])
    };
    cells
        .filter(|cell| {
            cell.chars().all(|c| "pq".contains(c) || !c.is_alphabetic()) && !is_numbered(cell)
        })
        .collect()
}
