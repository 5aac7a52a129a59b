//! From text to the numbered lines that hold something.

use std::borrow::Cow;

use cfinite_poly::kernel::Budget;
use cfinite_poly::{Context, Limit};

use crate::error::{Error, Result};

/// How a file of one column marks an empty cell, unlike a blank row.
pub(super) const EMPTY_CELL: &str = "\"\"";

/// A line without its comment and outer spaces. Tabs stay, since they mark empty cells.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl Line<'_> {
    pub(super) fn fault(&self, message: impl Into<String>) -> Error {
        Error::Terms { line: self.number, message: message.into() }
    }

    pub(super) fn note(&self, message: &str) -> String {
        format!("line {}: {message}", self.number)
    }

    /// Whether the line ends as one of a wrapped list does.
    pub(super) fn continues(&self) -> bool {
        self.text.trim_end().ends_with([',', ';'])
    }
}

/// A piece of the input, cut to a length that suits a message.
pub(super) fn quote(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    let shown = text.chars().take(SHOWN_CHARACTERS);
    let shown: String = shown.map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    let cut = text.chars().nth(SHOWN_CHARACTERS).is_some();
    format!("`{shown}{}`", if cut { "…" } else { "" })
}

/// Gives line ends, minus signs, ellipses and quotes one spelling, and drops invisible marks.
pub(super) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\r') {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{2212}' => plain.push('-'),
            '…' => plain.push_str("..."),
            '“' | '”' => plain.push('"'),
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => {}
            other => plain.push(other),
        }
    }
    plain.into()
}

/// The lines that are neither blank nor comments, without a final `...` or full stop.
pub(super) fn content<'a>(text: &'a str, context: &Context) -> Result<Vec<Line<'a>>> {
    let mut lines = Vec::new();
    for (text, number) in text.lines().zip(1..) {
        let text = without_comment(text).trim_matches(|c: char| c != '\t' && c.is_whitespace());
        let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
        if text == EMPTY_CELL || !(text.chars().all(is_filler) || text.starts_with("```")) {
            context.check(Limit::Degree, lines.len() as f64)?;
            lines.push(Line { number, text });
        }
    }
    if let [only] = &mut lines[..] {
        only.text = without_blanks(only.text);
    }
    while let Some(last) = lines.last_mut() {
        last.text = without_dots(without_links(last.text));
        if !matches!(last.text, "" | EMPTY_CELL) {
            break;
        }
        lines.pop();
    }
    Ok(lines)
}

/// Drops the `?` or `_` with which a puzzle asks for the next terms.
fn without_blanks(text: &str) -> &str {
    let rest = text.trim_end_matches(['?', '_', ',', ' ']);
    let asks =
        text[rest.len()..].starts_with([',', ' ']) && text[rest.len()..].contains(['?', '_']);
    if asks { rest } else { text }
}

/// Drops the `(list; graph; refs; …)` that follows the terms on a page of the OEIS.
fn without_links(text: &str) -> &str {
    match text.split_once("(list; ") {
        Some((terms, links)) if links.ends_with(')') => terms.trim_end(),
        _ => text,
    }
}

/// Drops a final `...` or full stop, and the comma before it.
pub(super) fn without_dots(text: &str) -> &str {
    if !text.trim_end().ends_with('.') {
        return text;
    }
    let rest = text.trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    rest.strip_suffix([',', ';']).unwrap_or(rest)
}

/// What spreadsheets show in place of a value. Dropped as a comment, it would lose a term.
const FAILED_CELLS: [&str; 7] =
    ["#N/A", "#NUM!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NULL!"];

fn without_comment(line: &str) -> &str {
    let Some((before, _)) = line.split_once('#') else { return line };
    let failed = FAILED_CELLS.iter().any(|cell| line[before.len()..].starts_with(cell));
    let quoted_comment = before.trim() == "\"";
    if quoted_comment && !failed {
        ""
    } else if !failed && before.chars().next_back().is_none_or(char::is_whitespace) {
        before.trim_end()
    } else {
        line
    }
}
