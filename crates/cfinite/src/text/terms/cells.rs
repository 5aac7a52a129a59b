//! From a row to its cells.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use super::line::Line;
use super::number;
use crate::error::Result;

/// Splits rows into trimmed cells, at a delimiter or else at spaces.
pub(super) struct Splitter<'a> {
    delimiter: Option<char>,
    /// Slow to build, so built at the first quote and kept.
    quoted: Option<csv::Reader<Cursor<&'a str>>>,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(delimiter: Option<char>) -> Self {
        Self { delimiter, quoted: None }
    }

    pub(super) fn cells(&mut self, line: &Line<'a>) -> Result<Vec<Cow<'a, str>>> {
        if !line.text.contains('"') {
            return Ok(match self.delimiter {
                Some(mark) => line.text.split(mark).map(|cell| cell.trim().into()).collect(),
                None => line.text.split_whitespace().map(Cow::from).collect(),
            });
        }
        if line.text.matches('"').count() % 2 == 1 {
            return Err(line.fault("a quote is not closed on its line"));
        }
        let reader = self.quoted.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(self.delimiter.unwrap_or(' ') as u8);
            builder.has_headers(false).flexible(true).from_reader(Cursor::new(line.text))
        });
        *reader.get_mut() = Cursor::new(line.text);
        let mut record = csv::StringRecord::new();
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(&mut record))
            .map_err(|error| line.fault(error.to_string()))?;
        let cells = record.iter().filter(|cell| self.delimiter.is_some() || !cell.is_empty());
        Ok(cells.map(|cell| number::unquoted(cell.trim()).to_owned().into()).collect())
    }
}
