//! Terms that follow each other, on one line or wrapped over several.

use cfinite_poly::kernel::Budget;
use cfinite_poly::{BigRational, Context};

use super::line::{Line, quote, without_dots};
use super::number::{self, REPORT_EVERY, has_inner_comma, is_grouped, tokens};
use crate::error::Result;

const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];

fn opening<'a>(line: &Line<'a>) -> Option<(&'a str, char)> {
    let text = line.text.trim_start();
    BRACKETS.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))
}

pub(super) fn is_bracketed(lines: &[Line]) -> bool {
    lines.first().and_then(opening).is_some()
}

/// Reads a list in brackets, where every comma and space separates.
pub(super) fn bracketed(lines: &[Line], context: &Context) -> Result<Vec<BigRational>> {
    let mut lines = lines.to_vec();
    let (rest, close) = opening(&lines[0]).expect("the caller has seen the bracket");
    lines[0].text = rest;
    let last = lines.last_mut().expect("the first line exists");
    let Some(inside) = last.text.trim_end_matches(number::is_separator).strip_suffix(close) else {
        return Err(
            last.fault(format!("the list opens with a bracket, so must end with `{close}`"))
        );
    };
    last.text = inside;
    if let Some(last) = lines.iter_mut().rfind(|line| !line.text.trim().is_empty()) {
        last.text = without_dots(last.text);
    }
    delimited(&lines, context)
}

/// Reads a list without brackets, unless a comma or a space might lie inside a number.
pub(super) fn bare(lines: &[Line], context: &Context) -> Result<Vec<BigRational>> {
    match comma_in_doubt(lines).or_else(|| space_in_doubt(lines)) {
        Some((line, text)) => Err(line.fault(format!(
            "{} may be one number or several: write numbers without thousands separators or \
             decimal commas, or put the list in brackets to split it here",
            quote(text)
        ))),
        None => delimited(lines, context),
    }
}

/// The first piece with a mark inside, if other pieces exist and every such piece is a number.
fn in_doubt<'a>(
    lines: &[Line<'a>],
    is_boundary: fn(char) -> bool,
    is_mark: fn(char) -> bool,
    is_number: impl Fn(&str) -> bool,
) -> Option<(Line<'a>, &'a str)> {
    let (mut first, mut pieces) = (None, 0);
    for line in lines {
        for piece in line.text.split(is_boundary) {
            let piece = number::unquoted(piece.trim_matches(number::is_separator));
            pieces += usize::from(!piece.is_empty());
            if piece.contains(is_mark) {
                is_number(piece).then_some(())?;
                first = first.or(Some((*line, piece)));
            }
        }
    }
    first.filter(|_| pieces > 1)
}

fn comma_in_doubt<'a>(lines: &[Line<'a>]) -> Option<(Line<'a>, &'a str)> {
    // Only a group of thousands is padded with zeros.
    let padded = lines.iter().find_map(|line| {
        let (at, _) = line.text.match_indices(",0").find(|&(at, _)| {
            let group = line.text[at + 1..].bytes().take_while(u8::is_ascii_digit);
            group.count() == 3 && line.text[..at].ends_with(|c: char| c.is_ascii_digit())
        })?;
        let start = line.text[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        Some((*line, &line.text[start..at + 4]))
    });
    let is_boundary = |c: char| c == ';' || c.is_whitespace();
    let commas_alone = lines.iter().rev().skip(1).all(Line::continues)
        && !lines.iter().any(|line| line.text.contains(is_boundary));
    if padded.is_some() || commas_alone {
        return padded;
    }
    in_doubt(lines, is_boundary, |c| c == ',', has_inner_comma)
}

fn space_in_doubt<'a>(lines: &[Line<'a>]) -> Option<(Line<'a>, &'a str)> {
    let is_number = |piece: &str| is_grouped(piece, char::is_whitespace);
    let is_unbreakable = |c| matches!(c, '\u{a0}' | '\u{2009}' | '\u{202f}');
    in_doubt(lines, |c| matches!(c, ',' | ';' | '\t'), char::is_whitespace, is_number)
        .or_else(|| in_doubt(lines, |c| " ,;\t".contains(c), is_unbreakable, is_number))
}

/// Reads terms split by commas, semicolons, spaces or line ends.
pub(super) fn delimited(lines: &[Line], context: &Context) -> Result<Vec<BigRational>> {
    let count = lines.iter().map(|line| tokens(line.text).count()).sum();
    number::afford(lines, count, context)?;
    let mut values = Vec::with_capacity(count);
    let mut term_is_due = true;
    for line in lines {
        for (place, item) in line.text.split([',', ';']).enumerate() {
            if place > 0 && std::mem::replace(&mut term_is_due, true) {
                let missing = values.len() + 1;
                return Err(line.fault(format!(
                    "term {missing} of the list is empty: fill it in, or remove the separator"
                )));
            }
            for token in item.split_whitespace() {
                values.push(number::read(token, line, context)?);
                term_is_due = false;
                if values.len() % REPORT_EVERY == 0 {
                    context.report("reading terms", values.len() as u64, Some(count as u64))?;
                }
            }
        }
    }
    Ok(values)
}
