//! From statements to rules and conditions.

use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::{self, Kind, Line, Node, Span, Statement};
use cfinite_poly::{BigInt, BigRational, Context};
use itertools::Itertools;
use num_traits::Zero;

use super::linear::{Collector, LinearForm, Term};
use crate::error::Result;
use crate::sequence::CFinite;
use crate::text::symbolic::expression::{Names, Scope, blame, fail, narrow};

/// As many rules as there are unknown sequences, and conditions on their terms.
///
/// A *position* is an index less `first`.
pub struct Problem {
    pub(super) names: Vec<String>,
    /// The least index of any term.
    pub(super) first: i64,
    pub(super) rules: Vec<Rule>,
    pub(super) conditions: Vec<Condition>,
}

/// Σ coefficient·a(n + index) = forcing, wherever the newest term is at `start` or later.
pub(super) struct Rule {
    pub coefficients: BTreeMap<Term, BigRational>,
    /// The greatest `index` of a term, and how far it is from the least.
    pub newest: BigInt,
    pub order: BigInt,
    /// A position, and at least the order.
    pub start: BigInt,
    /// From `start` on, numbered from 0.
    pub forcing: CFinite,
    /// The same from the position `order`, if only surplus starting values put off the start.
    pub early_forcing: Option<CFinite>,
    pub variable: String,
    /// The last value of the variable for which the rule was stated.
    pub last: Option<i64>,
    pub span: Span,
}

/// Σ coefficient·a(index) = `value`.
pub(super) struct Condition {
    pub coefficients: BTreeMap<Term, BigRational>,
    pub value: BigRational,
    pub span: Span,
}

impl Condition {
    /// The term and its coefficient, if there is just one.
    pub fn lone_term(&self) -> Option<(&Term, &BigRational)> {
        self.coefficients.iter().exactly_one().ok()
    }
}

impl Problem {
    /// Reads the statements of a line. Given no values and no range, it begins at `offset`.
    ///
    /// A fault here means that they are not C-finite as written.
    pub fn read(line: &Line, offset: i64, names: &Names, context: &Context) -> Result<Self> {
        let statements = &line.statements[..];
        let unknowns = unknowns(statements, names)?;
        let (rules, conditions): (Vec<_>, Vec<_>) = statements.iter().partition_map(|statement| {
            match variable_of(&statement.node, &|name| unknowns.contains(&name)) {
                Some(variable) => itertools::Either::Left((statement, variable)),
                None => itertools::Either::Right(&statement.node),
            }
        });
        count_rules(&statements[0].node, &rules, &unknowns)?;
        let collector = |variable, is_rule| Collector {
            scope: Scope::new(names, context, variable, BigInt::ZERO),
            unknowns: &unknowns,
            is_rule,
        };
        let values = collector(rules[0].1, false);
        let conditions: Vec<_> = conditions
            .into_iter()
            .map(|node| read_conditions(node, &values))
            .flatten_ok()
            .try_collect()?;
        let rules = rules
            .into_iter()
            .map(|(statement, variable)| Stated::read(statement, collector(variable, true)));
        let rules: Vec<_> = rules.try_collect()?;

        let given = conditions
            .iter()
            .filter_map(|it| Some((it.coefficients.keys().next()?.index.clone(), &it.span)));
        let reached =
            rules.iter().filter_map(|it| Some((&it.oldest + it.from()?, &it.statement.node.span)));
        let least =
            given.min_by(|a, b| a.0.cmp(&b.0)).or_else(|| reached.min_by(|a, b| a.0.cmp(&b.0)));
        let first = least.map_or(Ok(offset), |(index, span)| blame(span, narrow(&index)))?;
        let run = if unknowns.len() == 1 { unbroken_run(&conditions).unwrap_or(0) } else { 0 };
        let rules = rules.into_iter().map(|rule| rule.placed(first, run)).try_collect()?;
        Ok(Self {
            names: unknowns.iter().map(ToString::to_string).collect(),
            first,
            rules,
            conditions,
        })
    }
}

/// How many terms are given, if the conditions on one sequence are just its first values.
pub(super) fn unbroken_run(conditions: &[Condition]) -> Option<usize> {
    let indices = conditions.iter().map(|condition| Some(&condition.lone_term()?.0.index));
    let indices = indices.collect::<Option<Vec<_>>>()?.into_iter().sorted().dedup().collect_vec();
    indices
        .iter()
        .tuple_windows()
        .all(|(&index, &next)| index + 1 == *next)
        .then_some(indices.len())
}

/// The first name in an index of a sequence that passes `test`, which makes `node` a rule.
fn variable_of<'t>(node: &Node<'t>, test: &dyn Fn(&str) -> bool) -> Option<&'t str> {
    let indices = node.all_calls().into_iter().filter(|call| test(call.0)).flat_map(|call| call.1);
    let names = indices.flat_map(Node::free_names).unique().collect_vec();
    let free = node.free_names();
    names.iter().find(|name| free.contains(name)).or(names.first()).copied()
}

/// The a of `a(0) = …`.
fn valued_name<'t>(node: &Node<'t>) -> Option<&'t str> {
    let Kind::Equation(sides) = &node.kind else { return None };
    match &sides[0].kind {
        Kind::Call(name, index) if matches!(index[..], [Node { kind: Kind::Number(_), .. }]) => {
            Some(name)
        }
        _ => None,
    }
}

/// The sequences that the statements define, in the order in which they are named.
///
/// The claim of a name that is given a value comes first, then that of a new name, then that of a
/// known one which leads a statement; and there are no more sequences than rules.
fn unknowns<'t>(statements: &[Statement<'t>], names: &Names) -> Result<Vec<&'t str>> {
    let nodes = || statements.iter().map(|statement| &statement.node);
    // Even `max` or `exp` names a sequence, if it is given a value.
    let valued = nodes().filter_map(valued_name).unique().collect_vec();
    let is_sequence = |name: &str| !syntax::is_built_in(name) || valued.contains(&name);
    let (rules, values): (Vec<_>, Vec<_>) =
        nodes().partition(|node| variable_of(node, &is_sequence).is_some());
    let sequences_in = |node: &Node<'t>| {
        node.all_calls()
            .into_iter()
            .map(|call| call.0)
            .filter(|name| is_sequence(name))
            .collect_vec()
    };
    let called = || nodes().flat_map(sequences_in);
    let leader = |node: &&Node<'t>| sequences_in(node).first().copied();
    let claims = (values.iter().filter_map(leader))
        .chain(called().filter(|name| !names.contains_key(*name)))
        .chain(rules.iter().filter_map(leader));
    let chosen = claims.unique().take(rules.len().max(1)).collect_vec();
    if chosen.is_empty() {
        return fail(
            &statements[0].node.span,
            "an equation must be a recurrence, such as a(n) = 2*a(n-1), a(0) = 1",
        );
    }
    Ok(called().unique().filter(|name| chosen.contains(name)).collect())
}

fn count_rules(top: &Node, rules: &[(&Statement, &str)], unknowns: &[&str]) -> Result<()> {
    let a = unknowns[0];
    match rules.get(unknowns.len()) {
        _ if rules.is_empty() => {
            fail(&top.span, format!("there is no rule, such as {a}(n) = 2*{a}(n-1)"))
        }
        Some((extra, _)) => {
            fail(&extra.node.span, "a recurrence has only one rule for each sequence")
        }
        None if rules.len() < unknowns.len() => {
            fail(&top.span, format!("each of {} needs a rule", unknowns.join(", ")))
        }
        None => Ok(()),
    }
}

/// One condition for each `=`. In `a(0) = a(1) = 1`, each term is set against the number.
fn read_conditions(node: &Node, collector: &Collector) -> Result<Vec<Condition>> {
    let (Kind::Equation(sides), true) = (&node.kind, collector.has_unknown(node)) else {
        let a = collector.unknowns[0];
        return fail(&node.span, format!("expected a starting value, such as {a}(0) = 1"));
    };
    let common = sides.iter().position(|side| !collector.has_unknown(side)).unwrap_or(0);
    let condition = |(_, side)| {
        let form = collector.equation(side, &sides[common])?;
        Ok(Condition {
            value: form.value(&collector.scope)?,
            coefficients: form.coefficients,
            span: node.span.clone(),
        })
    };
    sides.iter().enumerate().filter(|(place, _)| *place != common).map(condition).collect()
}

/// A rule, before it is known where the sequences begin.
struct Stated<'a> {
    statement: &'a Statement<'a>,
    scope: Scope<'a>,
    form: LinearForm<'a>,
    oldest: BigInt,
    newest: BigInt,
}

impl<'a> Stated<'a> {
    fn read(statement: &'a Statement<'a>, collector: Collector<'a>) -> Result<Self> {
        let node = &statement.node;
        let sides = if let Kind::Equation(sides) = &node.kind { &sides[..] } else { &[] };
        let [left, right] = sides else {
            return fail(&node.span, "a rule is an equation with one '='");
        };
        let form = collector.equation(left, right)?;
        let indices = form.coefficients.keys().map(|term| term.index.clone());
        let Some((oldest, newest)) = indices.minmax().into_option() else {
            let unknowns = collector.unknowns.join(" and ");
            return fail(
                &node.span,
                format!("the terms in {unknowns} cancel, so this rule defines nothing"),
            );
        };
        Ok(Self { statement, scope: collector.scope, form, oldest, newest })
    }

    fn from(&self) -> Option<i64> {
        self.statement.range_of(self.scope.variable)?.first
    }

    /// With no stated range, the rule applies only after a `run` of starting values.
    fn placed(self, first: i64, run: usize) -> Result<Rule> {
        let (order, range) =
            (&self.newest - &self.oldest, self.statement.range_of(self.scope.variable));
        let start = match range {
            None => run.into(),
            Some(_) => self.from().map_or_else(BigInt::zero, |from| &self.newest + from - first),
        };
        let start = start.max(order.clone());
        let forcing = |position: &BigInt| {
            let mut scope = self.scope.clone();
            scope.values.first = position + first - &self.newest;
            self.form.right_side(&scope)?.into_sequence(scope.context)
        };
        // It serves a note alone, and need not exist so early.
        let early_forcing =
            (range.is_none() && start > order).then(|| forcing(&order).ok()).flatten();
        Ok(Rule {
            forcing: forcing(&start)?,
            early_forcing,
            start,
            order,
            variable: self.scope.variable.to_owned(),
            last: range.and_then(|range| range.last),
            span: self.statement.node.span.clone(),
            coefficients: self.form.coefficients,
            newest: self.newest,
        })
    }
}
