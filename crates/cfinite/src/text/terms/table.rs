//! Terms that stand in a column: b-files and spreadsheets.

use std::borrow::Cow;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Context, Limit};
use itertools::Itertools;

use super::cells::Splitter;
use super::line::{Line, quote};
use super::number::{self, REPORT_EVERY, ThousandsDots, has_inner_comma, is_grouped};
use crate::error::{Error, Result};

/// In order of precedence: a cell between tabs or semicolons may hold a comma.
const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// With fewer rows, first cells that count upwards may well be chance.
const PATTERN_MIN_ROWS: usize = 3;

/// Reads `12`, and `12.00` or `1.2E+01` as a spreadsheet may format it.
fn index(cell: &str) -> Option<i128> {
    let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() < 1e15;
    let formatted = || cell.parse().ok().filter(is_whole).map(|value| value as i128);
    cell.parse::<i64>().ok().map(i128::from).or_else(formatted)
}

/// The first mark of the first row that parts its cells, and does not only stand in a remark.
fn delimiter(above: Option<Line>, rows: &[Line]) -> Option<char> {
    let count = |line: &Line, mark| -> usize {
        line.text.split('"').step_by(2).map(|part| part.matches(mark).count()).sum()
    };
    let top = &rows[0];
    let marks = DELIMITERS.into_iter().filter(|&mark| count(top, mark) > 0);
    let parts_all =
        |&mark: &char| above.iter().chain(rows).all(|line| count(line, mark) == count(top, mark));
    let has_remark = top.text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'));
    marks.clone().find(|mark| has_remark && parts_all(mark)).or(marks.clone().next())
}

/// The shape of some lines, seen as rows of cells.
pub(super) struct Table<'a, 'b> {
    rows: &'b [Line<'a>],
    delimiter: Option<char>,
    /// The cells of the line above the rows.
    header: Vec<Cow<'a, str>>,
    /// The columns that are not empty throughout.
    used: Vec<usize>,
    /// Those of them in which some cell holds a digit.
    numeric: Vec<usize>,
    /// The cells of the first row.
    width: usize,
    /// Whether all rows are as wide as the first.
    is_even: bool,
    /// Whether a narrower row stands above one of the full width.
    has_hole: bool,
    /// Whether at least half of the rows count on by one from the row above.
    is_indexed: bool,
}

impl<'a, 'b> Table<'a, 'b> {
    pub(super) fn survey(
        above: Option<Line<'a>>,
        rows: &'b [Line<'a>],
        context: &Context,
    ) -> Result<Self> {
        let mut delimiter = delimiter(above, rows);
        // Tabs that only indent or align are spaces.
        let is_aligned = |row: &Line| !row.text.trim().contains('\t') || row.text.contains("\t\t");
        if delimiter == Some('\t') && above.is_none() && rows.iter().any(is_aligned) {
            let has_two = |row: &Line| row.text.split_whitespace().count() == 2;
            delimiter = delimiter.filter(|_| !rows.iter().all(has_two));
        }
        let mut splitter = Splitter::new(delimiter);
        let header = above.and_then(|line| splitter.cells(&line).ok()).unwrap_or_default();
        let (mut filled, mut width, mut is_even) = (Vec::new(), None, true);
        let (mut previous, mut steps, mut has_hole) = (None, 0, false);
        for (done, row) in rows.iter().enumerate() {
            if done % REPORT_EVERY == REPORT_EVERY - 1 {
                context.report("reading rows", done as u64, Some(rows.len() as u64))?;
            }
            if row.text.len() as u64 > context.allowed(Limit::Degree) {
                let cells = match delimiter {
                    Some(mark) => row.text.matches(mark).count(),
                    None => row.text.split_whitespace().count(),
                };
                context.check(Limit::Degree, cells as f64)?;
            }
            let cells = splitter.cells(row)?;
            has_hole |= !is_even && width == Some(cells.len());
            is_even &= *width.get_or_insert(cells.len()) == cells.len();
            filled.resize(filled.len().max(cells.len()), (false, false));
            for ((has_text, has_digit), cell) in filled.iter_mut().zip(&cells) {
                *has_text |= !cell.is_empty();
                *has_digit |= cell.contains(|c: char| c.is_ascii_digit());
            }
            let current = cells.iter().find(|cell| !cell.is_empty()).and_then(|cell| index(cell));
            steps += usize::from(current.is_some() && current == previous.map(|n| n + 1));
            previous = current;
        }
        let used = filled.iter().positions(|seen| seen.0).collect();
        let numeric = filled.iter().positions(|seen| seen.1).collect();
        let (width, is_indexed) = (width.unwrap_or(0), 2 * steps + 1 >= rows.len());
        has_hole &= filled.len() == width;
        Ok(Self { rows, delimiter, header, used, numeric, width, is_even, has_hole, is_indexed })
    }

    /// Whether the line above names the columns. Words between spaces are more often a title.
    pub(super) fn has_header(&self) -> bool {
        let names_index = self.header.first().is_some_and(|name| name == "n");
        self.header.len() > 1
            && (self.header.len() == self.width || names_index)
            && (self.delimiter.is_some() || names_index)
    }

    /// Whether the lines are one list, to be read across and then down.
    pub(super) fn is_wrapped_list(&self) -> bool {
        let (last, upper) = self.rows.split_last().expect("a table has a row");
        let shows_pattern = self.rows.len() >= PATTERN_MIN_ROWS;
        if self.has_header() {
            false
        } else if upper.iter().all(Line::continues) {
            // An empty last column also ends each row with a delimiter.
            let is_padded = last.continues() && self.is_even && self.used.len() > 1;
            !(is_padded && self.is_indexed && shows_pattern)
        } else {
            let is_narrow = self.width == 1 || self.width == 2 && self.has_hole;
            !(self.is_even || shows_pattern && (self.is_indexed || is_narrow))
        }
    }

    /// The values of the chosen or only column of values, and the first index.
    pub(super) fn read(
        &self,
        column: Option<&str>,
        context: &Context,
    ) -> Result<(Vec<BigRational>, Option<i64>)> {
        let width = if self.has_header() { self.header.len() } else { self.width };
        let mut splitter = Splitter::new(self.delimiter);
        // A stray cell is named before it can pass for another column.
        if self.used.last().is_some_and(|&last| last >= width) {
            for row in self.rows {
                if splitter.cells(row)?.iter().skip(width).any(|cell| !cell.is_empty()) {
                    return Err(row.fault(format!(
                        "{} has more cells than the first row: remove any thousands separator or \
                         decimal comma, or put the terms in brackets if they are one list",
                        quote(row.text)
                    )));
                }
            }
        }
        let (index_column, value_column) = self.choose(column)?;
        number::afford(self.rows, self.rows.len(), context)?;
        let (mut values, mut offset) = (Vec::with_capacity(self.rows.len()), None);
        let mut dots = ThousandsDots::default();
        for row in self.rows {
            let cells = splitter.cells(row)?;
            let cell = |column: usize| {
                cells.get(column).filter(|cell| !cell.is_empty()).ok_or_else(|| {
                    let column = column + 1;
                    row.fault(format!("the cell in column {column} is empty: fill it in"))
                })
            };
            if let Some(column) = index_column {
                let text = cell(column)?;
                let found = index(text).ok_or_else(|| {
                    row.fault(format!("{} is not an index, a whole number of 64 bits", quote(text)))
                })?;
                let due = *offset.get_or_insert(found) + values.len() as i128;
                if found != due {
                    return Err(self.gap(row, found, due));
                }
            }
            let text = cell(value_column)?;
            values.push(number::read(text, row, context)?);
            dots.see(text, row);
            if values.len() % REPORT_EVERY == 0 {
                context.report(
                    "reading terms",
                    values.len() as u64,
                    Some(self.rows.len() as u64),
                )?;
            }
        }
        dots.verdict()?;
        Ok((values, offset.and_then(|offset| offset.try_into().ok())))
    }

    fn gap(&self, row: &Line, found: i128, due: i128) -> Error {
        row.fault(if self.is_indexed {
            format!(
                "index {found} stands where {due} is due: give one row for each index, in order"
            )
        } else {
            format!(
                "the first column has {found} where an index would be {due}: fill the gap, choose \
                 a column (--column), or put the terms in brackets if they are one list"
            )
        })
    }

    /// The column of indices, if there is one, and the column of values.
    fn choose(&self, column: Option<&str>) -> Result<(Option<usize>, usize)> {
        let top = &self.rows[0];
        if let Some(name) = column {
            let chosen = self.find(name)?;
            let first = self.used[0];
            let named = self.numeric.iter().copied().find(|&column| self.is_index(column));
            let indices = named.or(self.is_indexed.then_some(first));
            return Ok((indices.filter(|&indices| indices != chosen), chosen));
        }
        let is_thousands = |row: &Line| is_grouped(row.text, |c| c == ',' || !c.is_ascii());
        // Columns of remarks are passed over, unless that would leave the indices as the values.
        let skips_remarks = self.has_header() && self.numeric.len() > usize::from(self.is_indexed);
        match (if skips_remarks { &self.numeric } else { &self.used })[..] {
            [] => Err(Error::NoTerms),
            [only] if self.is_index(only) && self.header.len() > only + 1 => {
                Ok((Some(only), only + 1))
            }
            [only] => Ok((None, only)),
            [_, _] if !self.has_header() && self.rows.iter().all(is_thousands) => {
                Err(top.fault(format!(
                    "{} may be an index and a value, or have a thousands separator: choose a \
                     column (--column 2), or remove the separators",
                    quote(top.text)
                )))
            }
            [_, _] if !self.has_header() && self.has_decimal_commas() => Err(top.fault(format!(
                "{} may be an index and a value, or have a decimal comma: choose a column \
                 (--column 2), or write decimal points",
                quote(top.text)
            ))),
            [values, indices] if self.is_index(indices) => Ok((Some(indices), values)),
            [indices, values] => Ok((Some(indices), values)),
            _ => Err(top.fault(format!(
                "there are several columns of values: choose one of {} (--column), or put the \
                 terms in brackets if they are one list",
                self.choices()
            ))),
        }
    }

    /// Whether every row could be one decimal, and some value would be padded as in `1,05`.
    fn has_decimal_commas(&self) -> bool {
        let is_padded = |row: &Line| row.text.split_once(",0").is_some_and(|(_, r)| !r.is_empty());
        self.rows.iter().all(|row| has_inner_comma(row.text)) && self.rows.iter().any(is_padded)
    }

    fn is_index(&self, column: usize) -> bool {
        let is_named = |name: &str| name == "n" || name.eq_ignore_ascii_case("index");
        self.has_header() && self.header.get(column).is_some_and(|name| is_named(name))
    }

    fn find(&self, name: &str) -> Result<usize> {
        let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let mut named: Vec<_> = self.header.iter().positions(|cell| cell == name).collect();
        if named.is_empty() {
            named.extend(self.header.iter().positions(|cell| cell.eq_ignore_ascii_case(name)));
        }
        let cause = match (numbered, &named[..]) {
            (Some(column), _) | (None, &[column]) if self.used.contains(&column) => {
                return Ok(column);
            }
            (None, [_, _, ..]) => "several columns are named",
            _ => "there are no terms in a column",
        };
        let (name, choices) = (quote(name), self.choices());
        Err(self.rows[0].fault(format!("{cause} {name}: choose one of {choices}")))
    }

    fn choices(&self) -> String {
        const SHOWN_COLUMNS: usize = 8;
        let describe = |&column: &usize| match self.header.get(column) {
            Some(name) if self.header.len() == self.width => {
                format!("{} {}", column + 1, quote(name))
            }
            _ => (column + 1).to_string(),
        };
        let more = (self.used.len() > SHOWN_COLUMNS).then(|| "…".to_owned());
        self.used.iter().take(SHOWN_COLUMNS).map(describe).chain(more).join(", ")
    }
}
