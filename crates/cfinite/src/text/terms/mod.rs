//! Lists of terms, read as people bring them.

mod cells;
mod json;
mod line;
mod list;
mod notes;
mod number;
mod oeis;
mod table;
#[cfg(test)]
mod tests;
mod title;

use std::fmt;
use std::str::FromStr;

use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigRational, Context, Limit};
use itertools::Itertools;

use crate::error::{Error, Result};
use table::Table;

/// The terms of a sequence, read exactly from text, and the index of the first if the text has one.
///
/// The text may be a list (bare, in brackets or as a JSON array), OEIS lines, a b-file, or a
/// spreadsheet column with or without titles, a header and an index column. Text with two readings
/// is refused, with the line and the way to settle it, unless one is much the usual; then it leaves
/// a [note](Self::notes).
///
/// # Examples
/// ```
/// use cfinite::{Terms, guess_cfinite};
///
/// let terms: Terms = "n,a(n)\n1,2\n2,4\n3,8\n4,16\n".parse()?;
/// assert_eq!(terms.offset(), Some(1));
/// assert_eq!(guess_cfinite(terms.values())?.sequence().order(), 1);
///
/// assert!("1, 10, 100, 1,000".parse::<Terms>().is_err());
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terms {
    /// Reduced, and never empty.
    values: Vec<BigRational>,
    offset: Option<i64>,
    notes: Vec<String>,
}

impl Terms {
    /// Reads `text` as [`FromStr`] does, under the limits of `context`.
    ///
    /// # Errors
    /// [`Error::NoTerms`] if the text is blank; [`Error::Terms`] if it is malformed or ambiguous;
    /// a limit, if it is too long or holds too many terms.
    ///
    /// # Complexity
    /// A few passes over the text, and a decimal conversion for each term.
    pub fn parse_with(text: &str, context: &Context) -> Result<Self> {
        Self::read(text, None, context)
    }

    /// Reads one column of a table, chosen by its header or by its number, counting from 1; or
    /// one key of JSON objects.
    ///
    /// A column headed `n` or `index`, or else a first column that counts upwards, gives the offset.
    ///
    /// # Errors
    /// Those of [`parse_with`](Self::parse_with), and [`Error::Terms`] if there is no such column.
    ///
    /// # Examples
    /// ```
    /// let terms = cfinite::Terms::parse_column("n;square;cube\n2;4;8\n3;9;27", "cube")?;
    /// assert_eq!(terms.to_string(), "n a(n)\n2 8\n3 27");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    pub fn parse_column(text: &str, column: &str) -> Result<Self> {
        Self::parse_column_with(text, column, &Context::new())
    }

    /// [`parse_column`](Self::parse_column) under the limits of `context`.
    pub fn parse_column_with(text: &str, column: &str, context: &Context) -> Result<Self> {
        Self::read(text, Some(column.trim()), context)
    }

    /// The terms, in lowest terms. There is at least one.
    pub fn values(&self) -> &[BigRational] {
        &self.values
    }

    /// The terms, by value.
    pub fn into_values(self) -> Vec<BigRational> {
        self.values
    }

    /// The index of the first term, if an index column or an OEIS `%O` line gives it.
    pub fn offset(&self) -> Option<i64> {
        self.offset
    }

    /// Sentences for people on where the text had a second, less usual reading. Their wording may
    /// change, and equality ignores them.
    ///
    /// # Examples
    /// ```
    /// let terms: cfinite::Terms = "one\n2\n4\n8".parse()?;
    /// assert_eq!(terms.notes(), ["line 1: `one` is read as a title, not as a term"]);
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The values must be reduced.
    #[doc(hidden)]
    pub fn new(values: Vec<BigRational>, offset: Option<i64>) -> Result<Self> {
        if values.is_empty() {
            return Err(Error::NoTerms);
        }
        Ok(Self { values, offset, notes: Vec::new() })
    }

    fn read(text: &str, column: Option<&str>, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        let text = line::normalize(text);
        if json::has_objects(&text) {
            let (values, offset) = json::read(&text, column, context)?;
            return Self::new(values, offset);
        }
        let lines = line::content(&text, context)?;
        let first = lines.first().ok_or(Error::NoTerms)?;
        if let Some((data, offset)) = oeis::data(&lines)? {
            if column.is_some() {
                return Err(first.fault("OEIS lines have no columns to choose from"));
            }
            return Self::new(list::delimited(&data, context)?, offset);
        }
        let (titles, body) = title::split(&lines)?;
        if list::is_bracketed(body) {
            if column.is_some() {
                return Err(body[0].fault("a list in brackets has no columns to choose from"));
            }
            return Self::new(list::bracketed(body, context)?, None);
        }
        let table = Table::survey(titles.last().copied(), body, context)?;
        let (values, offset) = if column.is_some() || !table.is_wrapped_list() {
            table.read(column, context)?
        } else {
            (list::bare(body, context)?, None)
        };
        let notes = if offset.is_none() {
            notes::without_indices(titles.last().filter(|_| column.is_none()), body, values.len())
        } else if column.is_none() && !table.has_header() {
            notes::with_unnamed_indices(body)
        } else {
            Vec::new()
        };
        Ok(Self { notes, ..Self::new(values, offset)? })
    }

    fn parts(&self) -> impl Iterator<Item = impl Eq + std::hash::Hash> {
        self.values.iter().map(|value| (value.numer(), value.denom()))
    }
}

impl FromStr for Terms {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &Context::new())
    }
}

/// A list in brackets or, with an offset, a table of indices and values. Both read back.
impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.values.iter().map(rational::to_text);
        let Some(offset) = self.offset else { return write!(f, "[{}]", texts.format(", ")) };
        f.write_str("n a(n)")?;
        texts.zip(i128::from(offset)..).try_for_each(|(text, n)| write!(f, "\n{n} {text}"))
    }
}

impl PartialEq for Terms {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset && self.parts().eq(other.parts())
    }
}

impl Eq for Terms {}

impl std::hash::Hash for Terms {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.offset, self.values.len()).hash(state);
        self.parts().for_each(|part| part.hash(state));
    }
}
