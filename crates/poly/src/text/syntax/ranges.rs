//! Stated ranges, such as `for n >= 2`.

use super::cursor::Cursor;
use super::grammar::DOTS;
use super::{Relation, Span, decimal_literal};
use crate::text::power::{checked_pow, clamp_exponent};

/// The words that announce a range.
pub const RANGE_WORDS: [&str; 3] = ["for", "if", "when"];

/// The values of a variable for which a statement is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatedRange<'a> {
    /// The variable.
    pub variable: &'a str,
    /// Its least value, if there is one.
    pub first: Option<i64>,
    /// Its greatest value, if there is one.
    pub last: Option<i64>,
    /// Where the range stands.
    pub span: Span,
}

impl StatedRange<'_> {
    /// Whether the statement is made for this value.
    pub fn contains(&self, value: i64) -> bool {
        self.first.is_none_or(|first| first <= value) && self.last.is_none_or(|last| value <= last)
    }

    /// Keeps only the values that are in `other` too.
    pub(super) fn narrow(&mut self, other: &Self) {
        self.first = self.first.max(other.first);
        self.last = self.last.into_iter().chain(other.last).min();
    }
}

/// The least and the greatest value.
type Bounds = (Option<i64>, Option<i64>);

impl<'a> Cursor<'a, '_> {
    pub fn sees_bracketed_range(&self) -> bool {
        self.sees(&["("]) && { *self }.take_ranges().is_some()
    }

    /// Reads a range, once for each of its variables, if one is next.
    pub fn take_ranges(&mut self) -> Option<Vec<StatedRange<'a>>> {
        let (mut ahead, start) = (*self, self.position);
        let is_bracketed = ahead.take(&["("]);
        let is_announced = ahead.take_keyword(&RANGE_WORDS) || ahead.take(&["∀", r"\forall"]);
        let (variables, (first, last)) = ahead.condition(is_announced)?;
        let is_closed = if is_bracketed {
            ahead.take(&[")"])
        } else {
            is_announced || ahead.sees_end_of_statement()
        };
        is_closed.then(|| {
            *self = ahead;
            let range = |variable| StatedRange { variable, first, last, span: start..self.end };
            variables.into_iter().map(range).collect()
        })
    }

    fn condition(&mut self, is_announced: bool) -> Option<(Vec<&'a str>, Bounds)> {
        let is_universal = is_announced && self.take_keyword(&["all", "every", "each", "any"]);
        let mut first = [("positive", 1), ("nonnegative", 0)]
            .into_iter()
            .find_map(|(word, least)| self.take_keyword(&[word]).then_some(least));
        self.take_keyword(&["integer", "integers"]);
        if let Some(bound) = self.take_integer() {
            first = match self.take_relation()? {
                Relation::AtMost => Some(bound),
                Relation::Less => Some(bound.checked_add(1)?),
                _ => return None,
            };
        }
        let mut variables = vec![self.take_letter()?];
        let mut ahead = *self;
        while let Some(variable) = ahead.take(&[","]).then(|| ahead.take_letter()).flatten() {
            if ahead.sees(&["(", "[", "_"]) || (ahead.is_function)(variable) {
                break;
            }
            variables.push(variable);
            *self = ahead;
        }
        if self.take_keyword(&["in"]) || self.take(&["∈", r"\in"]) {
            return self.take(&["Z", "ℤ"]).then_some((variables, (first, None)));
        }
        let Some(relation) = self.take_relation() else {
            let is_whole = (is_universal || first.is_some()) && self.sees_end_of_statement();
            return (is_whole && is_announced).then_some((variables, (first, None)));
        };
        let bound = self.take_integer()?;
        let bounds = match relation {
            Relation::AtLeast => (first.max(Some(bound)), None),
            Relation::Greater => (first.max(Some(bound.checked_add(1)?)), None),
            Relation::AtMost => (first, Some(bound)),
            Relation::Less => (first, Some(bound.checked_sub(1)?)),
            Relation::Equal => {
                let last = self.last_of_list(bound)?;
                // Unannounced, `r = 5` is a definition.
                (is_announced || last != Some(bound)).then_some((Some(bound), last))?
            }
            Relation::Unequal => return None,
        };
        Some((variables, bounds))
    }

    /// The end of `0..5`, `0, 1, 2` or `0, 1, 2, ...`, whose first entry is read.
    fn last_of_list(&mut self, first: i64) -> Option<Option<i64>> {
        let mut last = first;
        loop {
            let mut ahead = *self;
            let has_comma = ahead.take(&[","]);
            if ahead.take(&DOTS) {
                *self = ahead;
                ahead.take(&[","]);
                let end = ahead.take_integer().inspect(|_| *self = ahead);
                self.take_keyword(&["oo", "inf", "infinity"]);
                return Some(end);
            }
            match ahead.take_integer().filter(|_| has_comma && ahead.sees_end_of_statement()) {
                Some(next) if Some(next) == last.checked_add(1) => (last, *self) = (next, ahead),
                Some(_) => return None,
                None => return Some(Some(last)),
            }
        }
    }

    fn take_letter(&mut self) -> Option<&'a str> {
        (self.word().chars().count() == 1).then(|| self.advance(self.word().len()))
    }

    /// An integer such as `-3`, `1e6` or `10^6`.
    fn take_integer(&mut self) -> Option<i64> {
        let mut ahead = *self;
        let minus = ahead.take_sign().unwrap_or(false);
        let literal = |ahead: &mut Self| {
            let value = decimal_literal(ahead.take_literal()?, self.context).ok()??;
            value.is_integer().then(|| value.to_integer()).filter(|value| value.bits() <= 64)
        };
        let mut value = literal(&mut ahead)?;
        if ahead.take(&["^", "**"]) {
            let exponent = clamp_exponent(&literal(&mut ahead)?).min(64);
            value = checked_pow(value, exponent, self.context).ok()?.to_integer();
        }
        let value = i64::try_from(if minus { -value } else { value }).ok()?;
        *self = ahead;
        Some(value)
    }
}
