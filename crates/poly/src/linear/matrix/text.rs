//! Matrices as text: a bracketed list of rows.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Entry, Matrix};
use crate::base::error::{Error, Result, fault};

/// Writes `[[1, 2], [3, 4]]`. With `{:#}`, each row has a line and the columns are aligned.
impl<T: Entry> fmt::Display for Matrix<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |i| (0..self.width).map(|j| self[(i, j)].to_text()).collect_vec();
        let rows = (0..self.size()).map(row).collect_vec();
        let aligned = f.alternate();
        let widest = |j: usize| rows.iter().filter(|_| aligned).map(|row| row[j].len()).max();
        let widths = (0..self.width).map(|j| widest(j).unwrap_or(0)).collect_vec();
        let line = |row: &Vec<String>| {
            let padded = |(text, width): (&String, &usize)| {
                " ".repeat(width.saturating_sub(text.len())) + text
            };
            format!("[{}]", row.iter().zip(&widths).map(padded).join(", "))
        };
        write!(f, "[{}]", rows.iter().map(line).join(if aligned { ",\n " } else { ", " }))
    }
}

impl<T: Entry> fmt::Debug for Matrix<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = (0..self.size()).map(|i| BTreeMap::from_iter(self.row(i))).collect_vec();
        let mut fields = f.debug_struct("Matrix");
        if self.width != self.size() {
            fields.field("columns", &self.width);
        }
        fields.field("rows", &rows).finish()
    }
}

/// Reads what `Display` writes. Each entry is a formula, such as `2^70`, `1/3` or `(1-x)^2`.
impl<T: Entry> FromStr for Matrix<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut reader, mut matrix) = (Reader { text, place: 0 }, Self::without_rows(0));
        reader.list(|reader| {
            let (start, mut row) = (reader.next_place(), Vec::new());
            reader.list(|reader| reader.entry().map(|entry| row.push(entry)))?;
            if matrix.size() > 0 && row.len() != matrix.width {
                let (length, width) = (row.len(), matrix.width);
                let message = format!("this row has length {length}, and the first has {width}");
                return Err(fault(&(start..reader.place), message));
            }
            matrix.width = row.len();
            matrix.push_row(row.into_iter().enumerate());
            Ok(())
        })?;
        match reader.next_place() {
            end if end == text.len() => Ok(matrix),
            end => Err(fault(&(end..text.len()), "there is more after the matrix")),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    place: usize,
}

impl Reader<'_> {
    /// Passes over white space.
    fn next_place(&mut self) -> usize {
        self.place = self.text.len() - self.text[self.place..].trim_start().len();
        self.place
    }

    fn take(&mut self, mark: char) -> bool {
        let found = self.text[self.next_place()..].starts_with(mark);
        self.place += usize::from(found);
        found
    }

    /// Reads `[item, item, …]`, which may end in a comma.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let expected = |place, marks| {
            fault(&(place..place), format!("expected {marks}; write a matrix as [[1, 2], [3, 4]]"))
        };
        if !self.take('[') {
            return Err(expected(self.place, "`[`"));
        }
        while !self.take(']') {
            item(self)?;
            if !self.take(',') && !self.text[self.place..].starts_with(']') {
                return Err(expected(self.place, "`,` or `]`"));
            }
        }
        Ok(())
    }

    fn entry<T: Entry>(&mut self) -> Result<T> {
        let start = self.next_place();
        let rest = &self.text[start..];
        let formula = &rest[..rest.find([',', ']']).unwrap_or(rest.len())];
        self.place += formula.len();
        T::from_text(formula).map_err(|error| match error {
            Error::Parse(own) => {
                fault(&(start + own.span().start..start + own.span().end), own.message())
            }
            other => other,
        })
    }
}
