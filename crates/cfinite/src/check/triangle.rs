//! Checking rules for a triangle that is read by rows.

use cfinite_poly::BigInt;
use cfinite_poly::kernel::syntax::{Kind, Line, Node, Statement};
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::Data;
use super::tally::{Findings, Tally};
use crate::error::Result;
use crate::text::numeric::{Bindings, Evaluator, Fault, Outcome};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

/// Says that the terms, whatever their offset, are the rows from T(0,0) on.
pub const LABEL: &str = "Triangle T(n,k), 0 <= k <= n, 0 outside";

/// Each equation is for the first entry that it names, wherever the inequalities after it hold.
pub fn examine(line: &Line, data: &Data, reader: &Reader) -> Result<Findings> {
    let evaluator = Evaluator::for_formula(reader.names(), &["T"], reader.limits());
    for (place, term) in (0..).zip(data.terms) {
        evaluator.set_term("T", place, Some(term.clone().into()));
    }
    let mut findings = Findings::default();
    let is_condition = |statement: &Statement| matches!(statement.node.kind, Kind::Comparison(..));
    for group in line.statements.chunk_by(|_, next| is_condition(next)) {
        let (rule, conditions) = (&group[0], &group[1..]);
        let is_entry = |node: &Node| matches!(&node.kind, Kind::Call("T", at) if at.len() == 2);
        let (Kind::Equation(sides), Some(entry)) = (&rule.node.kind, rule.node.find(&is_entry))
        else {
            return fail(&rule.node.span, "expected an equation in T(n,k)");
        };
        let (mut tally, has_column) = (Tally::new(!rule.ranges.is_empty()), entry.mentions("k"));
        let points = (0_i64..).flat_map(|n| (0..=n).map(move |k| (n, k))).take(data.terms.len());
        for (n, k) in points.filter(|&(_, k)| has_column || k == 0) {
            let is_stated =
                |(name, value)| rule.range_of(name).is_none_or(|range| range.contains(value));
            if ![("n", n), ("k", k)].into_iter().all(is_stated) {
                continue;
            }
            let at = &mut vec![("n", n.into()), ("k", k.into())];
            let mut compare = || -> Outcome<()> {
                let place = place_of(entry, conditions, &evaluator, at)?;
                let found = place
                    .and_then(|place| Some((place, data.get(data.offset.checked_add(place)?)?)));
                let Some((place, given)) = found else { return Ok(()) };
                let expected = if evaluator.is_true(&rule.node, at)? {
                    Some(given.clone())
                } else {
                    let kept = evaluator.set_term("T", place, None);
                    let solved =
                        evaluator.solve([&sides[0], &sides[sides.len() - 1]], "T", place, at);
                    evaluator.set_term("T", place, kept.clone());
                    solved
                        .ok()
                        .filter(|value| Some(value) != kept.as_ref())
                        .and_then(|value| value.into_rational().ok())
                };
                findings.record(&mut tally, data.offset + place, given, expected);
                Ok(())
            };
            match compare() {
                Ok(()) | Err(Fault::Missing { .. }) => {}
                Err(fault) => return Err(fault.into_error(&format!(" at n = {n}, k = {k}"))),
            }
        }
        findings.tallies.push(tally);
    }
    Ok(findings)
}

/// Where `entry` stands among the terms, if it is inside the triangle and the conditions hold.
fn place_of<'t>(
    entry: &Node<'t>,
    conditions: &[Statement<'t>],
    evaluator: &Evaluator,
    at: &mut Bindings<'t>,
) -> Outcome<Option<i64>> {
    for condition in conditions {
        if !evaluator.is_true(&condition.node, at)? {
            return Ok(None);
        }
    }
    let indices: Vec<_> =
        entry.children().into_iter().map(|index| evaluator.value(index, at)).try_collect()?;
    let small = |place: usize| indices[place].as_integer().and_then(BigInt::to_i32).map(i64::from);
    let inside = small(0).zip(small(1)).filter(|(row, column)| (0..=*row).contains(column));
    Ok(inside.map(|(row, column)| row * (row + 1) / 2 + column))
}
