//! Equations for the terms of a sequence: explicit formulas, recurrences and starting values.

use cfinite_poly::BigInt;
use cfinite_poly::kernel::rational;
use cfinite_poly::kernel::syntax::{Kind, Line, Node, Span, StatedRange, Statement, is_built_in};
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::{is_another_entry, range_for, refuse_unknown_calls, variable_of};
use crate::error::Result;
use crate::text::numeric::{Evaluator, Outcome, Surd};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::fail;

/// What messages call a sequence that the text gives no name.
const UNNAMED: &str = "the sequence";

/// Which term of a rule is the newest is told at this index, the next, and twice the next. It is a
/// multiple of the usual divisors, and beyond the usual shifts.
const PROBE: i64 = 5040;

pub struct Rules<'t> {
    /// The sequences that the statements define, in their order.
    pub names: Vec<&'t str>,
    pub values: Vec<Given<'t>>,
    pub rules: Vec<Rule<'t>>,
}

/// A term that is stated outright.
pub struct Given<'t> {
    pub name: &'t str,
    pub index: i64,
    pub value: Surd,
    pub span: Span,
}

/// A statement in `variable`, whose newest term is `name`(`step`·variable + `shift`).
pub struct Rule<'t> {
    pub claim: Node<'t>,
    pub variable: &'t str,
    pub range: Option<StatedRange<'t>>,
    pub name: &'t str,
    pub step: i64,
    pub shift: i64,
}

impl<'t> Rule<'t> {
    /// The value of the variable at which the term at `index` is the newest.
    pub fn reaching(&self, index: i64) -> Option<i64> {
        index.checked_sub(self.shift).filter(|n| n % self.step == 0).map(|n| n / self.step)
    }

    /// Whether a stated range makes this the rule for the term at `index`.
    pub fn is_stated_for(&self, index: i64) -> bool {
        self.range.as_ref().zip(self.reaching(index)).is_some_and(|(range, n)| range.contains(n))
    }

    /// What each side, set equal to the first that speaks of a sequence, makes of the newest term.
    pub fn solutions(&self, index: i64, evaluator: &Evaluator) -> Outcome<Vec<Surd>> {
        let (Kind::Equation(sides), Some(n)) = (&self.claim.kind, self.reaching(index)) else {
            return Ok(Vec::new());
        };
        let main = sides.iter().position(|side| evaluator.speaks_of_own(side)).unwrap_or(0);
        let others = sides.iter().enumerate().filter(|(place, _)| *place != main);
        let at = &mut vec![(self.variable, BigInt::from(n))];
        others
            .map(|(_, side)| evaluator.solve([&sides[main], side], self.name, index, at))
            .collect()
    }

    fn read(
        claim: Node<'t>,
        variable: &'t str,
        range: Option<StatedRange<'t>>,
        evaluator: &Evaluator,
    ) -> Result<Self> {
        let newest = |n: i64| {
            let found = evaluator.newest_term(&claim, &mut vec![(variable, n.into())]);
            found.map_err(|fault| fault.into_error(""))
        };
        let (Some((first, name)), Some((second, _)), Some((far, _))) =
            (newest(PROBE)?, newest(PROBE + 1)?, newest(2 * PROBE + 2)?)
        else {
            return fail(&claim.span, format!("this says nothing of a term such as a({variable})"));
        };
        let line = || {
            let whole = |value: &cfinite_poly::BigRational| {
                value.numer().to_i64().filter(|_| value.is_integer())
            };
            let step = whole(&rational::sub(&second, &first)).filter(|&step| step > 0)?;
            let shift = whole(&first)?.checked_sub(step.checked_mul(PROBE)?)?;
            (whole(&far)? == step.checked_mul(2 * PROBE + 2)?.checked_add(shift)?)
                .then_some((step, shift))
        };
        let Some((step, shift)) = line() else {
            let message = format!(
                "the newest term must have an index such as {variable}, {variable}+2 or 2*{variable}+1"
            );
            return fail(&claim.span, message);
        };
        Ok(Self { claim, variable, range, name, step, shift })
    }
}

impl<'t> Rules<'t> {
    pub fn read(line: &Line<'t>, reader: &Reader) -> Result<Self> {
        let is_claim =
            matches!(line.statements[0].node.kind, Kind::Equation(_) | Kind::Comparison(..));
        let names = if is_claim { own_names(&line.statements, reader) } else { vec![UNNAMED] };
        let evaluator = reader.evaluator(&names, reader.limits());
        let mut read = Self { names, values: Vec::new(), rules: Vec::new() };
        for statement in &line.statements {
            let node = &statement.node;
            refuse_unknown_calls(node, &read.names, reader)?;
            let indices = node.all_calls().into_iter().filter(|call| read.names.contains(&call.0));
            let usual =
                indices.take(1).flat_map(|call| call.1[0].free_names()).chain(["n"]).collect_vec();
            let variable = variable_of(node, &usual)?;
            let range = range_for(statement, variable)?;
            if !matches!(node.kind, Kind::Equation(_) | Kind::Comparison(..)) {
                let (variable, leaf) =
                    (variable.unwrap_or("n"), |kind| Node { kind, span: node.span.clone() });
                let term = leaf(Kind::Call(UNNAMED, vec![leaf(Kind::Name(variable))]));
                let claim = leaf(Kind::Equation(vec![term, node.clone()]));
                read.rules.push(Rule { claim, variable, range, name: UNNAMED, step: 1, shift: 0 });
            } else if let Some(variable) = variable {
                read.rules.push(Rule::read(node.clone(), variable, range, &evaluator)?);
            } else {
                read.add_values(node, &evaluator)?;
            }
        }
        Ok(read)
    }

    /// Whether the text names its sequence at all.
    pub fn is_named(&self) -> bool {
        self.names != [UNNAMED]
    }

    fn add_values(&mut self, node: &Node<'t>, evaluator: &Evaluator) -> Result<()> {
        let sides = if let Kind::Equation(sides) = &node.kind { &sides[..] } else { &[] };
        let (terms, values): (Vec<_>, Vec<_>) =
            sides.iter().partition(|side| evaluator.speaks_of_own(side));
        let misfit = || fail(&node.span, "expected a starting value, such as a(0) = 1");
        let ([value], false) = (&values[..], terms.is_empty()) else { return misfit() };
        let value = evaluator.surd(value, &[])?;
        for term in terms {
            let Kind::Call(name, index) = &term.kind else { return misfit() };
            if !self.names.contains(name) || evaluator.speaks_of_own(&index[0]) {
                return misfit();
            }
            let Some(index) = evaluator.surd(&index[0], &[])?.as_integer().and_then(BigInt::to_i64)
            else {
                return fail(&index[0].span, "an index must be an integer that fits in 64 bits");
            };
            if evaluator
                .set_term(name, index, Some(value.clone()))
                .is_some_and(|other| other != value)
            {
                return fail(&node.span, "this term already has another value");
            }
            self.values.push(Given { name, index, value: value.clone(), span: node.span.clone() });
        }
        Ok(())
    }
}

/// The sequences that are new or are given a value; if there are none, the first that is called.
fn own_names<'t>(statements: &[Statement<'t>], reader: &Reader) -> Vec<&'t str> {
    let called =
        || statements.iter().flat_map(|statement| statement.node.all_calls()).map(|call| call.0);
    let given = statements.iter().filter(|statement| statement.node.free_names().is_empty());
    let given = given.filter_map(|statement| match statement.node.children().first()?.kind {
        Kind::Call(name, ref index) if index.len() == 1 => Some(name),
        _ => None,
    });
    let given = given.unique().collect_vec();
    let is_known = |name: &str| is_built_in(name) || reader.is_defined(name);
    let is_own = |name: &&str| given.contains(name) || !(is_known(name) || is_another_entry(name));
    let own = called().filter(is_own).unique().collect_vec();
    if !own.is_empty() {
        return own;
    }
    called()
        .find(|name| reader.names().contains_key(*name) || is_another_entry(name))
        .into_iter()
        .collect()
}
