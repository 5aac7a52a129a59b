//! A report as plain text, and as OEIS takes it.

use std::io::{self, Write};

use cfinite_poly::kernel::integer::to_decimal;
use cfinite_poly::{BigInt, Notation, format_number};
use itertools::Itertools;

use super::{Format, Item, Style, Table, Value, decimal, note};

/// A cell wider than this does not widen its column.
const WIDEST_COLUMN: usize = 84;
const B_FILE_MAX_DIGITS: usize = 1000;

/// `text` without control characters, which could end a comment or steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

pub fn write(items: &[Item], style: Style, out: &mut dyn Write) -> io::Result<()> {
    let labels = items.iter().filter_map(|item| match item {
        Item::Line(line) => Some(line.label.chars().count()),
        _ => None,
    });
    let width = labels.max().unwrap_or(0) + 1;
    // Beside what is meant to be read back, prose is a comment.
    let is_data = items.iter().any(|item| matches!(item, Item::Terms(..) | Item::Oeis(_)));
    for item in items {
        match item {
            Item::Prose(prose) if is_data => writeln!(out, "# {}", printable(prose))?,
            Item::Prose(prose) => writeln!(out, "{}", printable(prose))?,
            Item::Line(line) if line.label.is_empty() => {
                writeln!(out, "{}", show(&line.value, style))?
            }
            Item::Line(line) => {
                let label = printable(&line.label) + ":";
                let gap = if line.remark.is_empty() { "" } else { " " };
                writeln!(out, "{label:width$}  {}{gap}{}", show(&line.value, style), line.remark)?;
            }
            Item::Oeis(line) => writeln!(out, "{line}")?,
            Item::Statement(_) => unreachable!("only code holds statements"),
            Item::Table(table) => write_table(table, style, out)?,
            Item::Terms(from, terms) => write_terms(from, terms, style, out)?,
        }
    }
    Ok(())
}

pub fn show(value: &Value, style: Style) -> String {
    match value {
        Value::Missing => "none".into(),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Count(count) => count.to_string(),
        Value::Exact(number) => format_number(number, Notation::Text),
        Value::Measure(number) if style.format == Format::Csv => {
            format_number(number, Notation::Text)
        }
        Value::Decimal(decimal) => decimal.clone(),
        Value::Measure(number) => decimal::measure(number, style),
        Value::Rough(number) => format!("{number:.6}"),
        Value::Infinity => "infinity".into(),
        Value::Words(words) => printable(words),
        Value::Formula(formula) => formula.clone(),
        Value::List(items) if items.is_empty() => "none".into(),
        Value::Record(entries) if entries.is_empty() => "none".into(),
        Value::List(items) => items
            .iter()
            .map(|item| match item {
                Value::List(_) => format!("({})", show(item, style)),
                _ => show(item, style),
            })
            .join(", "),
        Value::Stream(stream) => stream.values().map(|item| show(&item, style)).join(", "),
        Value::Record(entries) => entries
            .iter()
            .map(|(key, value)| format!("{}: {}", printable(key), show(value, style)))
            .join(", "),
    }
}

fn write_table(table: &Table, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = vec![table.headings.iter().map(|heading| printable(heading)).collect_vec()];
    rows.extend(table.rows.iter().map(|row| row.iter().map(|cell| show(cell, style)).collect()));
    let width = |column: usize| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    };
    let widths = (0..table.headings.len()).map(width).collect_vec();
    for row in &rows {
        let line = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).join("  ");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A list on one line, or a b-file.
fn write_terms(from: &BigInt, terms: &Value, style: Style, out: &mut dyn Write) -> io::Result<()> {
    let shown = terms.items().map(|term| show(&term, style));
    if style.format != Format::Oeis {
        return writeln!(out, "{}", shown.format(", "));
    }
    let mut has_warned = false;
    for (k, term) in (0_u64..).zip(shown) {
        let (index, digits) = (to_decimal(&(from + k)), term.trim_start_matches('-').len());
        if digits > B_FILE_MAX_DIGITS && !std::mem::replace(&mut has_warned, true) {
            note(&format!(
                "a({index}) has {digits} digits, and OEIS asks that a b-file stop before any term of \
                 more than {B_FILE_MAX_DIGITS} digits"
            ));
        }
        writeln!(out, "{index} {term}")?;
    }
    Ok(())
}
