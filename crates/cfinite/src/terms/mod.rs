//! Lists of terms, read as people bring them.

mod cells;
mod line;
mod list;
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
/// is refused, with the line and the way to settle it.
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

    /// Reads one column of a table, chosen by its header or by its number, counting from 1.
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

    fn read(text: &str, column: Option<&str>, context: &Context) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        let text = line::normalize(text);
        let lines = line::content(&text, context)?;
        let first = lines.first().ok_or(Error::NoTerms)?;
        let (values, offset) = if let Some((data, offset)) = oeis::data(&lines)? {
            if column.is_some() {
                return Err(first.fault("OEIS lines have no columns to choose from"));
            }
            (list::delimited(&data, context)?, offset)
        } else {
            let (titles, body) = title::split(&lines)?;
            if list::is_bracketed(body) {
                if column.is_some() {
                    return Err(body[0].fault("a list in brackets has no columns to choose from"));
                }
                (list::bracketed(body, context)?, None)
            } else {
                let table = Table::survey(titles.last().copied(), body, context)?;
                if column.is_some() || !table.is_wrapped_list() {
                    table.read(column, context)?
                } else {
                    (list::bare(body, context)?, None)
                }
            }
        };
        if values.is_empty() { Err(Error::NoTerms) } else { Ok(Self { values, offset }) }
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

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Terms, rational};

    #[derive(Serialize, Deserialize)]
    struct Stored {
        offset: Option<i64>,
        values: Vec<String>,
    }

    impl Serialize for Terms {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let values = self.values.iter().map(rational::to_text).collect();
            Stored { offset: self.offset, values }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Terms {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored { offset, values } = Stored::deserialize(deserializer)?;
            let values: Option<Vec<_>> = values.iter().map(|v| rational::from_text(v)).collect();
            let values = values.filter(|values| !values.is_empty());
            let values =
                values.ok_or_else(|| D::Error::custom("expected one or more fractions"))?;
            Ok(Self { values, offset })
        }
    }
}
