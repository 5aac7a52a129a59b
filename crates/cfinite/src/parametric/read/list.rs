//! Lists of polynomials, written out or as the rows of a triangle.

use cfinite_poly::kernel::evaluate;
use cfinite_poly::kernel::syntax::{self, Span, fault};
use cfinite_poly::{Context, Error as Algebra, QPoly, RationalFunction};
use itertools::Itertools;

use super::letters;
use crate::error::{Error, Result};
use crate::text::terms::Terms;

/// The letter whose powers the entries of a row multiply.
const ROW_PARAMETER: char = 'y';

/// Fewer formulas than this, with only spaces between them, are a product and not a list.
const FEWEST_WORDS: usize = 4;

/// The items of a text that holds two or more, apart from comments and a closing ellipsis.
pub struct List<'t> {
    text: &'t str,
    items: Vec<&'t str>,
    /// The first index, if the items stand in a table with theirs.
    pub first: Option<i64>,
}

impl<'t> List<'t> {
    pub fn new(text: &'t str) -> Option<Self> {
        let is_prose = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let skipped: usize = text.split_inclusive('\n').take_while(is_prose).map(str::len).sum();
        let mut body = text[skipped..].trim().trim_start_matches('\u{feff}');
        if body.contains(['=', ':']) {
            return None;
        } else if let Some((first, items)) = indexed(body) {
            return Some(Self { text, items, first: Some(first) });
        }
        if split(body, |_| true).len() <= 1 {
            body = inside(body).unwrap_or(body);
        }
        // Numbers alone are rows, each to its line or semicolon, unless they have brackets.
        let has_rows = !body.contains(|c: char| c.is_alphabetic() || "[{(".contains(c));
        let mut items = split(body, |c| ";\n".contains(c) || c == ',' && !has_rows);
        let words = split(body, char::is_whitespace);
        let is_whole = |word: &&str| {
            !word.starts_with(['+', '*', '/']) && !word.ends_with(['+', '-', '*', '/'])
        };
        if items.len() == 1 && words.len() >= FEWEST_WORDS && words.iter().all(is_whole) {
            items = words;
        }
        items.pop_if(|last| ["...", "…"].contains(last));
        (items.len() > 1).then_some(Self { text, items, first: None })
    }

    /// Whether the items are rows of numbers, and not a table of indices and terms that has a fault.
    pub fn is_triangle(&self) -> bool {
        let entries = |item: &&str| {
            split(inside(item).unwrap_or(item), |c| c == ',' || c.is_whitespace()).len()
        };
        let is_row = |item: &&str| !item.contains(|c: char| c.is_alphabetic() || "^*".contains(c));
        let lengths = self.items.iter().map(entries).collect_vec();
        let has_shape = match self.items.iter().all(|item| inside(item).is_some()) {
            true => lengths.iter().filter(|&&length| length != 2).count() > 1,
            false => lengths.is_sorted() && lengths.iter().dedup().count() > 2,
        };
        has_shape && self.items.iter().all(is_row)
    }

    /// Whether several items are formulas with a letter. One alone is likelier a slip, and
    /// those of the first line alone are headings.
    pub fn has_letter(&self, context: &Context) -> bool {
        let has_letter = |item: &&&str| {
            let names = syntax::parse(item, &|_| false, context).map(|node| letters::free([node]));
            names.is_ok_and(|names| {
                !names.is_empty() && names.iter().all(|it| letters::is_small(it.0))
            })
        };
        let lettered =
            self.items.iter().filter(has_letter).map(|item| self.offset(item)).collect_vec();
        let start = self.offset(self.items[0]);
        let first_line = start + self.text[start..].trim_end().find('\n').unwrap_or(0);
        lettered.len() > 1 && lettered.last() > Some(&first_line)
    }

    fn offset(&self, item: &str) -> usize {
        item.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The terms and their parameter.
    pub fn read(&self, context: &Context) -> Result<(Vec<RationalFunction>, char)> {
        let (mut terms, mut parameter) = (Vec::new(), None);
        let is_triangle = self.is_triangle();
        for item in &self.items {
            let term = match is_triangle {
                true => row(item, context),
                false => formula(item, &mut parameter, context),
            };
            terms.push(term.map_err(|error| self.placed(error, item))?);
        }
        Ok((terms, parameter.unwrap_or(ROW_PARAMETER)))
    }

    /// Gives a fault in an item its place in the whole text.
    fn placed(&self, error: Error, item: &str) -> Error {
        let start = self.offset(item);
        let moved = |span: Span| start + span.start..start + span.end;
        match error {
            Error::Algebra(Algebra::Parse(own)) => fault(&moved(own.span()), own.message()).into(),
            Error::Terms { message, .. } => fault(&moved(0..item.len()), message).into(),
            _ => error,
        }
    }
}

/// The first index and the terms of a table of formulas, as in a b-file or under the header `n,a(n)`.
fn indexed(body: &str) -> Option<(i64, Vec<&str>)> {
    let has_header = body.starts_with(char::is_alphabetic);
    let (mut indices, mut terms) = (Vec::new(), Vec::new());
    for line in body.lines().skip(usize::from(has_header)) {
        let (index, term) = line.trim().split_once([',', ';', '\t', ' '])?;
        indices.push(index.parse::<i64>().ok()?);
        terms.push(term.trim());
    }
    let is_term = |term: &&str| {
        !term.starts_with(['+', '*', '/'])
            && !term.starts_with("- ")
            && !term.contains([',', ';', '\t'])
    };
    let is_table = indices.len() > 2
        && indices.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
        && terms.iter().all(is_term)
        && terms.iter().any(|term| term.contains(char::is_alphabetic));
    is_table.then(|| (indices[0], terms))
}

fn row(item: &str, context: &Context) -> Result<RationalFunction> {
    let entries = inside(item).unwrap_or(item).trim().trim_end_matches(',');
    if entries.is_empty() {
        return Ok(RationalFunction::zero());
    }
    Ok(QPoly::from_iter(Terms::parse_with(&format!("[{entries}]"), context)?.into_values()).into())
}

fn formula(
    item: &str,
    parameter: &mut Option<char>,
    context: &Context,
) -> Result<RationalFunction> {
    let node = syntax::parse(item, &|_| false, context)?;
    *parameter = letters::parameter(letters::free([&node]), *parameter)?;
    Ok(evaluate(&node, parameter.map(String::from).as_deref(), context)?)
}

/// What stands between a pair of brackets around the text.
fn inside(text: &str) -> Option<&str> {
    ["[]", "{}", "()"]
        .iter()
        .find_map(|pair| text.strip_prefix(&pair[..1])?.strip_suffix(&pair[1..]))
}

/// The parts between separators outside all brackets, without empty ones.
fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0_isize;
    let parts = text.split(|c| {
        depth += isize::from("([{".contains(c));
        let is_outside = depth == 0;
        depth -= isize::from(")]}".contains(c));
        is_outside && is_separator(c)
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}
