//! A report as comma-separated values: its tables, or else its values as one row.

use std::io::{self, Write};

use cfinite_poly::BigInt;
use cfinite_poly::kernel::integer::to_decimal;
use itertools::Itertools;

use super::{Item, Line, Style, Table, Value, printable, text};

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

pub fn write(items: &[Item], style: Style, out: &mut dyn Write) -> io::Result<()> {
    let tables = items.iter().filter(|item| matches!(item, Item::Table(_) | Item::Terms(..)));
    let tables = tables.collect_vec();
    if tables.is_empty() {
        let lines = items.iter().filter_map(|item| match item {
            Item::Line(line) => Some(line),
            _ => None,
        });
        let (headings, row) = lines.flat_map(columns).unzip();
        return write_table(&Table { name: "rows", headings, rows: vec![row] }, style, out);
    }
    for (position, item) in tables.into_iter().enumerate() {
        if position > 0 {
            writeln!(out)?;
        }
        match item {
            Item::Table(table) => write_table(table, style, out)?,
            Item::Terms(from, terms) => write_terms(from, terms, style, out)?,
            _ => unreachable!("only tables were kept"),
        }
    }
    Ok(())
}

/// The headings and cells of a line. A record has a column for each part: `heading.part`.
pub fn columns(line: &Line) -> Vec<(String, Value)> {
    fn spread(heading: &str, value: &Value) -> Vec<(String, Value)> {
        match value {
            Value::Record(parts) => parts
                .iter()
                .flat_map(|(key, part)| spread(&format!("{heading}.{key}"), part))
                .collect(),
            _ => vec![(heading.to_owned(), value.clone())],
        }
    }
    let label = if line.label.is_empty() { "value" } else { &line.label };
    spread(line.name.as_deref().unwrap_or(label), &line.value)
}

fn write_table(table: &Table, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", table.headings.iter().map(|heading| words(heading)).format(","))?;
    let mut rows = table.rows.iter();
    rows.try_for_each(|row| writeln!(out, "{}", row.iter().map(|it| cell(it, style)).format(",")))
}

fn write_terms(from: &BigInt, terms: &Value, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "n,a(n)")?;
    (0_u64..).zip(terms.items()).try_for_each(|(k, term)| {
        writeln!(out, "{},{}", to_decimal(&(from + k)), cell(&term, style))
    })
}

fn cell(value: &Value, style: Style) -> String {
    match value {
        Value::Missing => String::new(),
        Value::Flag(flag) => flag.to_string(),
        Value::Rough(number) => format!("{number:?}"),
        Value::Count(_) | Value::Exact(_) | Value::Measure(_) | Value::Decimal(_) => {
            text::show(value, style)
        }
        // In brackets it is text to a spreadsheet, and still reads back.
        Value::Formula(formula) if is_run(formula) => quoted(format!("({formula})")),
        _ => words(&text::show(value, style)),
    }
}

/// Whether a spreadsheet would compute `text`, not show it.
fn is_run(text: &str) -> bool {
    let is_negative_integer = text
        .strip_prefix('-')
        .is_some_and(|rest| rest.parse::<u64>().is_ok_and(|_| !rest.starts_with('+')));
    text.trim_start().starts_with(FORMULA_STARTS) && !is_negative_integer
}

/// A leading apostrophe is the spreadsheets' mark of text.
fn words(text: &str) -> String {
    let text = printable(text);
    quoted(if is_run(&text) { format!("'{text}") } else { text })
}

/// Quotes as in RFC 4180, and also around a semicolon, at which some spreadsheets split.
fn quoted(text: String) -> String {
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Format;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        for (value, written) in [
            (Value::from("=1+1"), "'=1+1"),
            (" @x".into(), "' @x"),
            ("\t-a".into(), "' -a"),
            ("-3".into(), "-3"),
            ("a;=b".into(), "\"a;=b\""),
            ("say \"no\",\nplease".into(), "\"say \"\"no\"\", please\""),
            (Value::Formula("-x/(1-x)".into()), "(-x/(1-x))"),
            (Value::Decimal("-1.50e-7".into()), "-1.50e-7"),
            (Value::Missing, ""),
        ] {
            assert_eq!(cell(&value, Style { format: Format::Csv, full: false }), written);
        }
    }
}
