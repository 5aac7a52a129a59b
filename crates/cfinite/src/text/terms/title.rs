//! Telling the titles above the terms from the terms.

use super::line::{EMPTY_CELL, Line, quote};
use super::number::{tokens, unquoted};
use crate::error::Result;

/// The letters that make a word rather than a slip of the finger.
const WORD_MIN_LETTERS: usize = 3;
/// Mistyped digits and missing values, which hold the place of a term.
const NOT_TITLES: [&str; 11] =
    ["o", "l", "na", "n/a", "n.a.", "nan", "null", "none", "inf", "infinity", "missing"];

/// The titles, of which the last may be a header, and the lines from the first term on.
pub(super) fn split<'a, 'b>(lines: &'b [Line<'a>]) -> Result<(&'b [Line<'a>], &'b [Line<'a>])> {
    let Some(mut start) =
        lines.iter().position(|line| line.text != EMPTY_CELL && !is_title(line.text))
    else {
        let text = quote(lines[0].text);
        return Err(lines[0].fault(format!("{text} is not a number, and no terms follow it")));
    };
    // Between a header and its terms, a line such as `about 5`, or an empty cell, is the first term.
    while let [.., above, last] = &lines[..start]
        && above.text != EMPTY_CELL
        && above.number + 2 == lines[start].number
        && (last.text == EMPTY_CELL || tokens(last.text).last().is_some_and(looks_numeric))
    {
        start -= 1;
    }
    let (mut titles, body) = lines.split_at(start);
    while let [above @ .., last] = titles
        && is_ruler(last.text)
    {
        titles = above;
    }
    Ok((titles, body))
}

fn is_ruler(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|c| c.is_whitespace() || "-=_+".contains(c))
}

/// Whether `token` is a number, or a number with a slip in it such as `1O` or `l2`.
fn looks_numeric(token: &str) -> bool {
    let token = unquoted(token).trim_start_matches(['[', '{', '(', '"']);
    let digits = token.chars().filter(|c| c.is_numeric()).count();
    let letters = token.chars().filter(|c| c.is_alphabetic()).count();
    // Names such as `F1`, `A000045` and `2^n` head columns.
    let is_name = token.starts_with(|c: char| c.is_alphabetic() && !"OolI".contains(c))
        || token.contains('n') && token.contains(['^', '(', '+']);
    token == "I"
        || NOT_TITLES.iter().any(|word| word.eq_ignore_ascii_case(token))
        || token.starts_with('#') && letters > 0
        || digits > 0 && letters < WORD_MIN_LETTERS && !is_name
}

fn is_title(line: &str) -> bool {
    if is_ruler(line) {
        return true;
    }
    let is_word = |token: &&str| {
        token.chars().filter(|c| c.is_alphabetic()).count() >= WORD_MIN_LETTERS
            && !looks_numeric(token)
    };
    let Some(first) = tokens(line).next().filter(|_| line.contains(char::is_alphabetic)) else {
        return false;
    };
    let numbers = tokens(line).filter(|token| looks_numeric(token)).count();
    let words = tokens(line).filter(is_word).count();
    // A cell that is a number makes a row, whatever stands beside it; a date does not.
    let is_value = |cell: &str| {
        let cell = unquoted(cell.trim()).trim_start_matches(['-', '[', '{', '(']);
        !cell.contains([' ', '-', ':'])
            && cell.matches(['/', '.']).count() < 2
            && looks_numeric(cell)
    };
    let is_plain = |token: &&str| token.chars().all(|c| c.is_ascii_digit() || c == '/');
    let from_the_end = line.split_whitespace().rev().map(|token| token.trim_start_matches('-'));
    let ends_in_terms =
        from_the_end.filter(|token| !token.is_empty()).take_while(is_plain).count() >= 2;
    if numbers == 0 {
        true
    } else if ends_in_terms || line.split([',', ';', '\t']).any(is_value) {
        false
    } else if looks_numeric(first) {
        numbers == 1 && words >= 2
    } else {
        words >= 1 && 2 * numbers <= tokens(line).count() + 1 - usize::from(words == 1)
    }
}
