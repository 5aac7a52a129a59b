//! A report as the body of a LaTeX document. It needs no package.

use std::io::{self, Write};

use cfinite_poly::{Notation, format_number};
use itertools::Itertools;

use super::{Item, Style, Table, Value, decimal, printable};

/// The signs in our own prose that LaTeX does not take as they are.
const SYMBOLS: [(char, &str); 12] = [
    ('≥', "\\ge"),
    ('≤', "\\le"),
    ('≠', "\\ne"),
    ('≈', "\\approx"),
    ('−', "-"),
    ('·', "\\cdot"),
    ('→', "\\to"),
    ('√', "\\surd"),
    ('Σ', "\\Sigma"),
    ('μ', "\\mu"),
    ('ξ', "\\xi"),
    ('π', "\\pi"),
];

pub fn write(items: &[Item], style: Style, out: &mut dyn Write) -> io::Result<()> {
    for item in items {
        match item {
            Item::Prose(prose) => writeln!(out, "{}", escape(prose))?,
            Item::Line(line) => {
                let value = match &line.value {
                    Value::Formula(formula) => format!("\\[ {formula} \\]"),
                    value => show(value, style),
                };
                let label =
                    if line.label.is_empty() { "".into() } else { escape(&line.label) + ":" };
                writeln!(out, "{}", format!("{label} {value} {}", escape(&line.remark)).trim())?;
            }
            Item::Statement(_) | Item::Oeis(_) => unreachable!("these belong to other formats"),
            Item::Table(table) => write_table(table, style, out)?,
            Item::Terms(_, terms) => {
                writeln!(out, "{}", terms.items().map(|term| show(&term, style)).format(", "))?;
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A value for text mode.
fn show(value: &Value, style: Style) -> String {
    match value {
        Value::Count(count) => format!("${count}$"),
        Value::Exact(number) => format!("${}$", format_number(number, Notation::Latex)),
        Value::Measure(number) => format!("${}$", decimal::measure(number, style)),
        Value::Decimal(decimal) => format!("${}$", decimal::in_latex(decimal)),
        Value::Infinity => "$\\infty$".into(),
        Value::Formula(formula) => format!("${formula}$"),
        Value::List(items) if !items.is_empty() => items
            .iter()
            .map(|item| match item {
                Value::List(_) => format!("({})", show(item, style)),
                _ => show(item, style),
            })
            .join(", "),
        Value::Record(entries) if !entries.is_empty() => entries
            .iter()
            .map(|(key, value)| format!("{}: {}", escape(key), show(value, style)))
            .join(", "),
        _ => escape(&super::text::show(value, style)),
    }
}

fn write_table(table: &Table, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\\begin{{tabular}}{{{}}}", "l".repeat(table.headings.len()))?;
    writeln!(out, "{} \\\\ \\hline", table.headings.iter().map(|text| escape(text)).format(" & "))?;
    for row in &table.rows {
        // Without the extra space, the fractions of two rows touch.
        writeln!(out, "{} \\\\[3pt]", row.iter().map(|cell| show(cell, style)).format(" & "))?;
    }
    writeln!(out, "\\end{{tabular}}")
}

/// `text` such that LaTeX prints it, and obeys none of it.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).replace(">=", "≥").replace("<=", "≤").chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', character]),
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            // At the start of a row, these would be arguments of the `\\` before it.
            '[' | '*' => escaped.extend(['{', character, '}']),
            '<' | '>' | '|' => escaped.extend(['$', character, '$']),
            _ => match SYMBOLS.iter().find(|(symbol, _)| *symbol == character) {
                Some((_, command)) => escaped += &format!("${command}$"),
                None => escaped.push(character),
            },
        }
    }
    escaped
}
