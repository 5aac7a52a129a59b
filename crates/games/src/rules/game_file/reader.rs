//! Values of TOML as words, lists and numbers, with faults that name their line.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use cfinite_poly::kernel::integer;
use cfinite_poly::{BigRational, Context};
use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::error::{Error, Result};
use crate::rules::steps::text::{read_chance, read_number};

pub(super) type Key<'a> = Spanned<DeString<'a>>;
pub(super) type Value<'a> = Spanned<DeValue<'a>>;
type Entry<'t, 'a> = (&'t Key<'a>, &'t Value<'a>);

/// Turns TOML values into rules, and byte offsets into lines.
pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub context: &'a Context,
    /// The chances read so far: a large chain repeats a few.
    pub chances: RefCell<HashMap<String, BigRational>>,
}

/// The two names in `ahead -> won`.
pub(super) fn split_move(key: &str) -> Option<(&str, &str)> {
    let (from, to) = key.split_once("->").or_else(|| key.split_once('→'))?;
    Some((from.trim(), to.trim()))
}

impl Reader<'_> {
    pub fn chance(&self, value: &Value) -> Result<BigRational> {
        let text = self.word(value, "a chance such as \"3/5\" or 0.6")?;
        if let Some(known) = self.chances.borrow().get(&text) {
            return Ok(known.clone());
        }
        let chance = self.at(value.span(), read_chance(&text, self.context))?;
        self.chances.borrow_mut().insert(text, chance.clone());
        Ok(chance)
    }

    /// The entries of the key `costs`, with their amounts.
    pub fn costs<'t, 'a>(&self, table: &'t DeTable<'a>) -> Result<Vec<(&'t Key<'a>, BigRational)>> {
        let amount = |value: &Value| {
            let text = self.word(value, "an amount such as 5 or \"-1/2\"")?;
            let cause =
                || format!("`{text}` is not an amount: write a number such as 5 or \"-1/2\"");
            read_number(&text, self.context)?.ok_or_else(|| self.fault(value.span().start, cause()))
        };
        let entries = self.table(table, "costs", "a table of costs such as { deuce = 1 }")?;
        entries.into_iter().map(|(key, value)| Ok((key, amount(value)?))).collect()
    }

    /// The entries of the table under a key that may be absent.
    pub fn table<'t, 'a>(
        &self,
        table: &'t DeTable<'a>,
        key: &str,
        wanted: &str,
    ) -> Result<Vec<Entry<'t, 'a>>> {
        table.get(key).map_or(Ok(Vec::new()), |value| self.entries(value, wanted))
    }

    /// The items under a key that may be absent. One item needs no brackets.
    pub fn list<'t, 'a>(&self, table: &'t DeTable<'a>, key: &str) -> Vec<&'t Value<'a>> {
        match table.get(key).map(|value| (value, value.get_ref())) {
            Some((_, DeValue::Array(items))) => items.iter().collect(),
            Some((item, _)) => vec![item],
            None => Vec::new(),
        }
    }

    /// A key of the whole file that TOML has put into the table above it.
    pub fn misplaced(&self, key: &Key) -> Error {
        let cause = format!(
            "`{}` stands below a heading in square brackets, and so in that table: move it above \
             the first heading",
            key.get_ref()
        );
        self.fault(key.span().start, cause)
    }

    /// The text of a string or a number. A decimal keeps its digits and is never rounded.
    pub fn word(&self, value: &Value, wanted: &str) -> Result<String> {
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
    pub fn entries<'t, 'a>(
        &self,
        value: &'t Value<'a>,
        wanted: &str,
    ) -> Result<Vec<Entry<'t, 'a>>> {
        match value.get_ref() {
            DeValue::Table(table) => {
                Ok(table.iter().sorted_by_key(|(key, _)| key.span().start).collect())
            }
            _ => Err(self.expected(wanted, value)),
        }
    }

    pub fn allow_keys(&self, table: &DeTable, kind: &str, allowed: &[&str]) -> Result<()> {
        let unknown = table.keys().filter(|key| !allowed.contains(&key.get_ref().as_ref()));
        unknown.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let (name, allowed) = (key.get_ref(), allowed.join("`, `"));
            let cause = format!("unknown key `{name}`: a {kind} has `{allowed}`");
            Err(self.fault(key.span().start, cause))
        })
    }

    pub fn required<'t, 'a>(&self, table: &'t DeTable<'a>, key: &str) -> Result<&'t Value<'a>> {
        table.get(key).ok_or_else(|| {
            let needs = "a board needs `steps` and `target`, a chain `start`, `ends` and `[moves]`";
            self.fault(0, format!("the key `{key}` is missing from the top of the file: {needs}"))
        })
    }

    pub fn expected(&self, wanted: &str, found: &Value) -> Error {
        let kind = found.get_ref().type_str();
        self.fault(found.span().start, format!("expected {wanted}, not this {kind}"))
    }

    pub fn syntax_fault(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let is_fraction = self.text.get(span.clone()).is_some_and(|word| word.contains('/'));
        let hint = if is_fraction { "; write a fraction in quotes, as \"3/5\"" } else { "" };
        self.fault(span.start, format!("{}{hint}", error.message()))
    }

    /// Gives an error its line. Limits stay as they are, for callers to match.
    pub fn at<T>(&self, span: Range<usize>, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error {
            Error::Algebra(_) => error,
            _ => self.fault(span.start, error),
        })
    }

    pub fn fault(&self, offset: usize, cause: impl ToString) -> Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Error::GameFile { line, cause: cause.to_string() }
    }
}
