//! A transition matrix, as spreadsheets save it.

use std::collections::HashMap;

use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigRational, Context, Limit};
use itertools::Itertools;
use num_traits::{One, Zero};

use crate::chain::Chain;
use crate::cost;
use crate::error::{Error, Result};
use crate::rules::steps::text::read_chance;

/// A row with something in it.
struct Row {
    line: usize,
    /// Its cells up to the last that is not empty.
    cells: csv::StringRecord,
    /// How many cells it has, with the empty ones at its end.
    written: usize,
}

/// A table without its titles and its empty rows and columns.
struct Sheet<'a> {
    rows: Vec<Row>,
    context: &'a Context,
}

/// The chain, and the name of the first row's state.
pub(super) fn read(text: &str, context: &Context) -> Result<(Chain, String)> {
    context.check(Limit::Input, text.len() as f64)?;
    context.admit(cost::spreadsheet(text.len() as f64))?;
    let mut rows = split(text.trim_start_matches('\u{feff}'));
    let states = rows.iter().filter(|row| row.cells.iter().any(is_chance)).count();
    rows.drain(..rows.iter().take_while(|row| row.is_title(states)).count());
    if rows.is_empty() {
        return Err(fault(1, "there is no matrix here: it needs a row of chances for each state"));
    }
    let mut sheet = Sheet { rows, context };
    sheet.drop_empty_columns();
    sheet.chain()
}

/// Splits at the first separator that the last rows all hold. Commas may be decimal marks.
fn split(text: &str) -> Vec<Row> {
    // The reader counts only the lines that end in a line feed, and none that it passes over.
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let text = lines.map(|line| if line.is_empty() { " " } else { line }).join("\n");
    let rows = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
        let records = reader.from_reader(text.as_bytes()).into_records().flatten();
        records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).collect_vec()
    };
    let separates =
        |rows: &Vec<csv::StringRecord>| rows.iter().rev().take(2).all(|it| it.len() > 1);
    let present = b"\t;, ".iter().filter(|separator| text.as_bytes().contains(separator));
    let found = present.map(|separator| rows(*separator)).find(separates);
    let trim = |mut cells: csv::StringRecord| {
        let line = cells.position().map_or(1, |position| position.line() as usize);
        let written = cells.len();
        cells.truncate(written - cells.iter().rev().take_while(|it| it.is_empty()).count());
        Row { line, cells, written }
    };
    found.unwrap_or_else(|| rows(b',')).into_iter().map(trim).collect()
}

/// Whether a cell is empty or written as one number. A score such as `15-0` is a name.
fn is_number(cell: &str) -> bool {
    let is_score = |(a, b): (char, char)| a.is_ascii_digit() && b == '-';
    cell.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "./,%eE+-−".contains(c))
        && (cell.is_empty() || cell.contains(|c: char| c.is_ascii_digit()))
        && !cell.starts_with(['e', 'E'])
        && !cell.chars().tuple_windows().any(is_score)
}

/// Whether a cell holds a number other than a whole one above 1, such as a year.
fn is_chance(cell: &str) -> bool {
    !cell.is_empty() && is_number(cell) && !cell.parse::<u64>().is_ok_and(|number| number > 1)
}

fn fault(line: usize, cause: impl ToString) -> Error {
    Error::GameFile { line, cause: cause.to_string() }
}

impl Row {
    /// Whether it is a comment, or has words that are too few to name so many `states`.
    fn is_title(&self, states: usize) -> bool {
        let cells = || self.cells.iter().filter(|cell| !cell.is_empty());
        let is_prose = !cells().all(is_number) && !cells().any(is_chance);
        self.cells[0].starts_with('#') || is_prose && cells().count() < states.max(2)
    }
}

impl Sheet<'_> {
    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Drops the margin, and under a header also gaps. Elsewhere they may be columns of zeros.
    fn drop_empty_columns(&mut self) {
        let mut is_used = vec![false; self.width()];
        for row in &self.rows {
            row.cells.iter().positions(|cell| !cell.is_empty()).for_each(|at| is_used[at] = true);
        }
        let mut margin = is_used.iter().take_while(|is_used| !**is_used).count();
        if self.rows.iter().flat_map(|row| &row.cells).all(is_number) {
            margin = margin.min(self.width().saturating_sub(self.rows.len()));
        }
        let has_header = !self.rows[0].cells.iter().skip(margin + 1).all(is_number);
        let is_kept = |column: usize| if has_header { is_used[column] } else { column >= margin };
        for row in &mut self.rows {
            let kept = row.cells.iter().enumerate().filter(|(column, _)| is_kept(*column));
            row.cells = kept.map(|(_, cell)| cell).collect();
            row.written -= margin;
        }
    }

    /// Whether the first row holds names, and whether the first column does.
    fn names(&self) -> Result<(bool, bool)> {
        let (height, width, top) = (self.rows.len(), self.width(), &self.rows[0]);
        let are_labels = |cells: &[&str]| {
            let is_label = |cell: &&str| !is_number(cell) || cell.parse::<i64>().is_ok();
            cells.iter().all(is_label) && cells.iter().all_unique()
        };
        let across = top.cells.iter().collect_vec();
        let down = self.rows.iter().map(|row| &row.cells[0]).collect_vec();
        let has_words = |cells: &[&str]| !cells.iter().all(|cell| is_number(cell));
        // Numbered states over an empty corner could be chances, but then every row sums to 1.
        let is_numbered = across[1..].iter().sorted().eq(down[1..].iter().sorted())
            && are_labels(&down[1..])
            && !self.rows.iter().all(|row| self.sums_to_one(row));
        let counts_across = are_labels(&across) && (across == ["0", "1"] || !self.sums_to_one(top));
        let has_header = has_words(&across[1..]) || counts_across;
        // Empty columns at the end are zeros, which the rows' sums will confirm.
        let written = self.rows.iter().map(|row| row.written).max().unwrap_or(0);
        let is_padded_to = |full: usize| (width..=written).contains(&full);
        if height == width && height > 1 && (has_words(&across[1..]) || is_numbered) {
            Ok((true, true))
        } else if height == width + 1 && has_header && !has_words(&down[1..2]) {
            Ok((true, false))
        } else if has_words(&across[1..]) {
            Err(self.not_square())
        } else if is_padded_to(height + 1)
            && (has_words(&down) || width > height && are_labels(&down))
        {
            Ok((false, true))
        } else if is_padded_to(height) {
            Ok((false, false))
        } else {
            Err(self.not_square())
        }
    }

    fn not_square(&self) -> Error {
        let (height, width) = (self.rows.len(), self.width());
        let cause = format!(
            "the table is {height} high and {width} wide, but a transition matrix is square, with \
             names at most in its first row and column"
        );
        fault(self.rows[0].line, cause)
    }

    fn sums_to_one(&self, row: &Row) -> bool {
        let chances: Result<Vec<_>> = row.cells.iter().map(|cell| self.chance(cell)).collect();
        chances.is_ok_and(|chances| sum(chances.iter()).is_one())
    }

    fn chance(&self, cell: &str) -> Result<BigRational> {
        match cell {
            "" | "0" | "-" => Ok(BigRational::zero()),
            _ if is_number(cell) => read_chance(&cell.replace(',', "."), self.context),
            _ => Err(Error::InvalidSteps(format!(
                "`{cell}` is not a chance: write a fraction, a decimal or a percentage"
            ))),
        }
    }

    fn chain(&self) -> Result<(Chain, String)> {
        let (has_header, has_labels) = self.names()?;
        let (top, body) = (&self.rows[0], &self.rows[usize::from(has_header)..]);
        // A header may leave out the corner.
        let corner = top.cells.len().saturating_sub(body.len());
        let mut columns: Vec<String> = match (has_header, has_labels) {
            (true, _) => top.cells.iter().skip(corner).map(str::to_owned).collect(),
            (false, true) => body.iter().map(|row| row.cells[0].to_owned()).collect(),
            (false, false) => (1..=body.len()).map(|number| number.to_string()).collect(),
        };
        let states: Vec<String> = match has_labels {
            true => body.iter().map(|row| row.cells[0].to_owned()).collect(),
            false => columns.clone(),
        };
        // A heading may differ from its row's name in case, where that leaves no doubt.
        let by_case = states.iter().into_group_map_by(|state| state.to_lowercase());
        for column in &mut columns {
            if let Some([state]) = by_case.get(&column.to_lowercase()).map(Vec::as_slice) {
                column.clone_from(state);
            }
        }
        let counts: HashMap<&String, usize> = columns.iter().counts();
        if let Some((row, state)) = body.iter().zip(&states).find(|it| counts.get(it.1) != Some(&1))
        {
            return Err(fault(
                row.line,
                format!("the state `{state}` needs exactly one column with its name at the top"),
            ));
        } else if states.len() != body.len() {
            return Err(fault(top.line, format!("{} rows need as many names", body.len())));
        }
        let (mut ends, mut moves) = (Vec::new(), Vec::new());
        for (row, state) in body.iter().zip(&states) {
            let cells = row.cells.iter().skip(usize::from(has_labels));
            let chances = self.chances(row.line, state, cells.zip(&columns))?;
            match &chances[..] {
                [(to, _)] if *to == state => ends.push((state.clone(), row.line)),
                _ => {
                    let marked = chances.into_iter().map(|(to, it)| ((to.clone(), row.line), it));
                    moves.push(((state.clone(), row.line), marked.collect()));
                }
            }
        }
        Ok((Chain::from_marked(ends, moves, fault, self.context)?, states[0].clone()))
    }

    /// The chances other than 0 in the row of `state`, by column. They must sum to 1.
    fn chances<'c>(
        &self,
        line: usize,
        state: &str,
        cells: impl Iterator<Item = (&'c str, &'c String)>,
    ) -> Result<Vec<(&'c String, BigRational)>> {
        let mut chances = Vec::new();
        for (cell, column) in cells {
            let chance = self.chance(cell).map_err(|error| match error {
                Error::Algebra(_) => error,
                _ => fault(line, format!("from `{state}` to `{column}`, {error}")),
            })?;
            chances.extend((!chance.is_zero()).then_some((column, chance)));
        }
        let sum = sum(chances.iter().map(|(_, chance)| chance));
        if sum.is_one() {
            return Ok(chances);
        }
        let is_near = (sum.numer() - sum.denom()).magnitude() * 50_u8 < *sum.denom().magnitude();
        let hint =
            if is_near { "; decimals are read exactly, so write 1/3 as a fraction" } else { "" };
        let error = Error::ChanceSum(rational::to_text(&sum));
        Err(fault(line, format!("in the row of `{state}`, {error}{hint}")))
    }
}

fn sum<'a>(chances: impl Iterator<Item = &'a BigRational>) -> BigRational {
    chances.fold(BigRational::zero(), |sum, chance| rational::add(&sum, chance))
}
