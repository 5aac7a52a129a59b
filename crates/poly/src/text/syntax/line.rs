//! A whole formula: its label, its statements and their ranges.

use std::collections::HashSet;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::cursor::Cursor;
use super::definitions::put_in_definitions;
use super::names::shadowed_words;
use super::prose::{Label, is_harmless_remark, without_signature};
use super::ranges::{RANGE_WORDS, StatedRange};
use super::vocabulary::KEYWORDS;
use super::{Kind, Node, Span, fault};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Limit, Result};
use crate::text::evaluate::constant;

const JOINING_WORDS: [&str; 6] = ["and", "with", "where", "then", "thereafter", "starting"];

const DIVIDES: [&str; 3] = ["|", "∣", r"\mid"];

/// Calls whose first argument is the statements.
const SOLVERS: [&str; 3] = ["RSolve", "RSolveValue", "rsolve"];

/// A formula as people write it.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// The kind of generating function that it is said to be.
    pub label: Option<Label>,
    /// One or more. Definitions such as `where r = sqrt(5)` are already put in.
    pub statements: Vec<Statement<'a>>,
    /// Words after the formula that were passed over. They seem to be no condition, but may be.
    pub remark: Option<Span>,
}

/// An expression, an equation or a comparison, and for which values it is made.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    /// What is said.
    pub node: Node<'a>,
    /// At most one for each variable.
    pub ranges: Vec<StatedRange<'a>>,
}

impl<'a> Statement<'a> {
    /// The range that is stated for `variable`.
    pub fn range_of(&self, variable: &str) -> Option<&StatedRange<'a>> {
        self.ranges.iter().find(|range| range.variable == variable)
    }
}

/// A range, and where it stands among the statements.
struct Placed<'a> {
    range: StatedRange<'a>,
    /// How many statements precede it.
    place: usize,
    /// Whether its punctuation ties it to what follows.
    leads: bool,
}

/// Reads one or more statements with the words around them.
pub fn parse_line<'a>(
    text: &'a str,
    is_function: &dyn Fn(&str) -> bool,
    context: &Context,
) -> Result<Line<'a>> {
    context.check(Limit::Input, text.len() as f64)?;
    let shadowed = shadowed_words(text);
    let mut cursor = Cursor::new(without_signature(text), is_function, &shadowed, context)?;
    let mut label = cursor.take_labels();
    if let Some(node) = cursor.take_index_entry()? {
        let statements = vec![Statement { node, ranges: Vec::new() }];
        return Ok(Line { label, statements, remark: None });
    }
    let (mut nodes, mut ranges, mut after_stop) = (Vec::new(), Vec::new(), true);
    let remark = loop {
        let mut ahead = cursor;
        match ahead.take_ranges().filter(|_| !nodes.is_empty() || ahead.sees_more()) {
            Some(stated) => {
                cursor = ahead;
                let (place, leads) = (nodes.len(), after_stop || cursor.sees(&[":"]));
                ranges.extend(stated.into_iter().map(|range| Placed { range, place, leads }));
                after_stop = cursor.take_separator().unwrap_or(false);
                if nodes.is_empty() {
                    label = cursor.take_labels().or(label);
                }
            }
            None if cursor.sees_keyword(&RANGE_WORDS) => return Err(cursor.condition_in_words()),
            None => {
                nodes.extend(cursor.statement(nodes.is_empty())?);
                if label.is_some() && cursor.take_phrase("in powers of") {
                    cursor.advance(cursor.word().len());
                }
                let runs_on =
                    cursor.sees_keyword(&RANGE_WORDS) || cursor.sees(&["(", "[", "∀", r"\forall"]);
                after_stop = match cursor.take_separator() {
                    Some(is_stop) => is_stop,
                    None if runs_on || cursor.rest().is_empty() => false,
                    None if cursor.sees(&DIVIDES) => return Err(cursor.divisibility()),
                    None => return Err(cursor.expected("an operator")),
                };
            }
        }
        if !nodes.is_empty() && cursor.rest().is_empty() {
            break None;
        }
        let words = cursor.position..cursor.text.trim_end().len().max(cursor.position);
        let may_be_remark = cursor.sees_remark() || cursor.text[..cursor.end].ends_with('.');
        if !nodes.is_empty() && may_be_remark && is_harmless_remark(&text[words.clone()]) {
            break Some(words);
        }
    };
    for dropped in put_in_definitions(&mut nodes, context)? {
        ranges.iter_mut().for_each(|range| range.place -= usize::from(range.place > dropped));
    }
    Ok(Line { label, statements: with_ranges(nodes, ranges), remark })
}

impl<'a> Cursor<'a, '_> {
    pub fn sees_end_of_statement(&self) -> bool {
        self.rest().is_empty()
            || self.sees(&[",", ";", ":", ".", ")", r"\\"])
            || self.sees_keyword(&KEYWORDS)
            || self.sees_remark()
            || self.gap().contains('\n')
    }

    /// Whether another statement follows, not just a range or a full stop.
    fn sees_more(&self) -> bool {
        let mut ahead = *self;
        ahead.take_separator();
        !ahead.rest().is_empty() && (ahead.take_ranges().is_none() || !ahead.rest().is_empty())
    }

    /// Reads what stands between statements, and tells whether it is as strong as a full stop.
    fn take_separator(&mut self) -> Option<bool> {
        let breaks = self.gap().contains('\n') && !self.rest().is_empty();
        let mark = self.take_one(&[",", ";", ":", ".", r"\\"]);
        let joined = std::iter::from_fn(|| self.take_keyword(&JOINING_WORDS).then_some(())).count();
        (breaks || mark.is_some() || joined > 0).then_some(matches!(mark, Some(";" | ".")))
    }

    fn divisibility(&self) -> Error {
        let span = self.position..self.text.trim_end().len();
        fault(&span, "divisibility is written as a congruence, such as n^3 - n = 0 (mod 6)")
    }

    fn condition_in_words(&self) -> Error {
        let span = self.position..self.text.trim_end().len();
        fault(&span, "a condition in words is not read: only ranges are, such as 'for n >= 2'")
    }

    /// One statement, or the several that stand in braces.
    fn statement(&mut self, is_first: bool) -> Result<Vec<Node<'a>>> {
        let node = match self.take_arrow_function()? {
            Some(node) => node,
            None => self.relation()?,
        };
        let nodes = match node.kind {
            Kind::Call(name, mut arguments) if SOLVERS.contains(&name) && arguments.len() > 1 => {
                listed(arguments.swap_remove(0))
            }
            _ => listed(node),
        };
        let is_claim = |node: &&Node| matches!(node.kind, Kind::Equation(_) | Kind::Comparison(..));
        if let Some(stray) = nodes.iter().skip(usize::from(is_first)).find(|node| !is_claim(node)) {
            let message = "expected an equation such as a(0) = 1, or a range such as n >= 2";
            return Err(fault(&stray.span, message));
        }
        nodes.into_iter().map(|node| self.plain_equation(node)).collect()
    }

    /// Maple's `a := n -> body`, as `a(n) = body`.
    fn take_arrow_function(&mut self) -> Result<Option<Node<'a>>> {
        let (mut ahead, start) = (*self, self.position);
        let name = ahead.advance(ahead.word().len());
        let (is_assigned, at) = (ahead.take(&[":="]), ahead.position);
        let variable = Kind::Name(ahead.advance(ahead.word().len()));
        let variable = ahead.node(variable, at);
        if name.is_empty() || !is_assigned || variable.span.is_empty() || !ahead.take(&["->"]) {
            return Ok(None);
        }
        *self = ahead;
        let sides = vec![self.node(Kind::Call(name, vec![variable]), start), self.sum()?];
        Ok(Some(self.node(Kind::Equation(sides), start)))
    }

    /// Drops the repeated side of Mathematica's `a[n_] := a[n] = …`, and spells out `a(1..5) = 1`.
    fn plain_equation(&self, mut node: Node<'a>) -> Result<Node<'a>> {
        let Kind::Equation(sides) = &mut node.kind else { return Ok(node) };
        let spelling = |side: &Node| self.text[side.span.clone()].replace('_', "");
        if sides.len() > 2 && spelling(&sides[0]) == spelling(&sides[1]) {
            sides.remove(0);
        }
        if let Node { kind: Kind::Call(name, arguments), span } = &sides[0]
            && let [Node { kind: Kind::Range(ends), .. }] = &arguments[..]
        {
            let integer = |end: BigRational| end.numer().to_i64().filter(|_| end.is_integer());
            let end = |node| constant(node, self.context).map(integer);
            let (Some(first), Some(last)) = (end(&ends[0])?, end(&ends[1])?) else {
                return Err(fault(span, "the ends of this range must be integers"));
            };
            if last < first {
                return Err(fault(span, "this range is empty"));
            }
            self.context.check(Limit::Degree, last as f64 - first as f64)?;
            self.context.admit(cost::tree(8.0 * (last as f64 - first as f64)))?;
            let call = |index| Kind::Call(name, vec![Node::integer(index, span)]);
            let terms: Vec<_> =
                (first..=last).map(|i| Node { kind: call(i), span: span.clone() }).collect();
            sides.splice(..1, terms);
        }
        Ok(node)
    }
}

fn listed(node: Node) -> Vec<Node> {
    match node.kind {
        Kind::List(items) if items.iter().any(|item| matches!(item.kind, Kind::Equation(_))) => {
            items
        }
        _ => vec![node],
    }
}

/// Gives each range to the neighbouring statements that mention its variable and have none yet.
fn with_ranges<'a>(nodes: Vec<Node<'a>>, placed: Vec<Placed<'a>>) -> Vec<Statement<'a>> {
    let names: Vec<HashSet<_>> = nodes.iter().map(|n| HashSet::from_iter(n.free_names())).collect();
    let mut statements: Vec<_> =
        nodes.into_iter().map(|node| Statement { node, ranges: Vec::new() }).collect();
    for same in placed.into_iter().into_group_map_by(|p| p.range.variable).into_values() {
        let (mut same, mut settled) = (same.into_iter().peekable(), 0);
        while let Some(Placed { mut range, place, leads }) = same.next() {
            // `n > 0 and n < 4` is one range.
            while let Some(also) = same.next_if(|p| p.place == place && (leads || !p.leads)) {
                range.narrow(&also.range);
            }
            let next = same.peek().map_or(statements.len(), |next| next.place);
            let has_variable = |i: &usize| names[*i].contains(range.variable);
            let before = (settled..place).filter(has_variable).collect_vec();
            let after = (place..next).filter(has_variable).collect_vec();
            let goes_forward = !after.is_empty() && (leads || before.is_empty());
            settled = if goes_forward { next } else { place };
            let mut chosen = if goes_forward { after } else { before };
            if chosen.is_empty() {
                chosen.push(place.saturating_sub(1));
            }
            for i in chosen {
                let ranges = &mut statements[i].ranges;
                match ranges.iter_mut().find(|own| own.variable == range.variable) {
                    Some(own) => own.narrow(&range),
                    None => ranges.push(range.clone()),
                }
            }
        }
    }
    statements.iter_mut().for_each(|s| s.ranges.sort_by_key(|r| (r.span.start, r.variable)));
    statements
}
