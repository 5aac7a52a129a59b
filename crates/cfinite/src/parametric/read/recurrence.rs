//! One linear rule with coefficients in Q(y), and its first terms.

use std::collections::BTreeMap;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{Kind, Line, Node, Statement};
use cfinite_poly::{BigInt, RationalFunction, ZPoly};
use itertools::Itertools;

use super::{Reader, letters};
use crate::error::Result;
use crate::parametric::Sequence;
use crate::parametric::bivariate::Bivariate;
use crate::parametric::evaluate::Evaluator;
use crate::parametric::fraction::Fraction;
use crate::text::symbolic::expression::{blame, fail, narrow};

/// The statement of a line that is a rule, with the names of its sequence and of its index.
pub struct Rule<'n, 't> {
    statement: &'n Statement<'t>,
    name: &'t str,
    pub index: &'t str,
}

/// Σ coefficient·a(n + shift) + Σ known = 0.
#[derive(Default)]
struct LinearForm<'t> {
    coefficients: BTreeMap<i64, RationalFunction>,
    known: Vec<(bool, Node<'t>)>,
}

impl<'n, 't> Rule<'n, 't> {
    /// The first equation that holds a term, at an index with a letter, of a sequence that is given a
    /// value or is new.
    pub fn find(line: &'n Line<'t>, reader: &Reader) -> Option<Self> {
        let valued = line
            .statements
            .iter()
            .filter_map(|it| Some(given_term(it.node.children().first()?)?.0))
            .collect_vec();
        let is_unknown = |name| valued.contains(&name) || !reader.is_function(name);
        line.statements.iter().find_map(|statement| {
            let Kind::Equation(_) = statement.node.kind else { return None };
            let term = |node: &Node<'t>| match &node.kind {
                Kind::Call(name, at) if is_unknown(*name) => {
                    Some((*name, *at.first()?.free_names().first()?))
                }
                _ => None,
            };
            let (name, index) = term(statement.node.find(&|node| term(node).is_some())?)?;
            Some(Self { statement, name, index })
        })
    }

    /// The rule applies after the last given term, or from where its range says.
    pub fn solve(&self, line: &Line<'t>, reader: &Reader) -> Result<Sequence> {
        let others = letters::of_line(line).into_iter().filter(|(name, _)| *name != self.index);
        let parameter = letters::parameter(others, reader.parameter_of(line)?)?;
        let letter = parameter.map(String::from).unwrap_or_default();
        let (evaluator, span) = (reader.evaluator(&letter), &self.statement.node.span);
        let LinearForm { coefficients, known } = self.form(&evaluator)?;
        let Some((&oldest, &newest)) = coefficients.keys().minmax().into_option() else {
            return fail(
                span,
                format!("the terms in {} cancel, so this rule defines nothing", self.name),
            );
        };
        let (context, order) = (evaluator.context, newest.abs_diff(oldest));
        context.afford_integers(order as f64, 0.0)?;

        let (first, values) = self.values(line, &evaluator)?;
        let range = self.statement.range_of(self.index);
        if let Some(range) = range.filter(|range| range.last.is_some()) {
            return fail(&range.span, "a sequence goes on for ever, so its rule has no last index");
        }
        let stated =
            range.and_then(|range| range.first).map(|from| i128::from(from) + i128::from(newest));
        let first = first.map(i128::from).or(stated).unwrap_or(reader.numeric.start().into());
        let head = stated.map_or(values.len() as i128, |from| from - first).max(order.into());
        let Some(head) = usize::try_from(head).ok().and_then(|head| values.get(..head)) else {
            let cause = format!(
                "too few starting values: with a parameter, this rule needs its first {head}"
            );
            return fail(span, cause);
        };

        // With the rule's polynomial R and the known part K, R·A is its own head less x^m·K.
        let lags = (oldest..=newest)
            .rev()
            .map(|shift| coefficients.get(&shift).cloned().unwrap_or_default());
        let (rule, common) = Bivariate::cleared(&lags.collect_vec());
        let from = narrow(&(first + head.len() as i128 - i128::from(newest)).into())?;
        let forcing = evaluator.series(
            &Node { kind: Kind::Sum(known), span: span.clone() },
            self.index,
            from,
        )?;
        let divisor = Fraction::from_coprime(Bivariate::from(-common), rule.clone());
        let forced = forcing.spread(1, head.len() as i64, context)?.mul(&divisor, context)?;
        let function = Fraction::continuing(head, &rule, context)?.add(&forced, context)?;
        let sequence = Sequence::new(parameter, narrow(&first.into())?, function);
        if sequence.terms_with(sequence.offset, values.len(), context)? != values {
            return fail(span, "this rule contradicts a value that is given within its range");
        }
        Ok(sequence)
    }

    fn form(&self, evaluator: &Evaluator) -> Result<LinearForm<'t>> {
        let (node, mut form) = (&self.statement.node, LinearForm::default());
        let [left, right] = node.children()[..] else {
            return fail(&node.span, "a rule is an equation with one '='");
        };
        self.collect(left, false, &[], evaluator, &mut form)?;
        self.collect(right, true, &[], evaluator, &mut form)?;
        form.coefficients.retain(|_, coefficient| !coefficient.is_zero());
        Ok(form)
    }

    fn has_unknown(&self, node: &Node) -> bool {
        node.calls(self.name)
    }

    /// Adds `node` times the `factors` to the form, or subtracts it.
    fn collect(
        &self,
        node: &Node<'t>,
        minus: bool,
        factors: &[(bool, Node<'t>)],
        evaluator: &Evaluator,
        form: &mut LinearForm<'t>,
    ) -> Result<()> {
        let (name, index) = (self.name, self.index);
        let times = |last: Node<'t>| Node {
            kind: Kind::Product([factors, &[(false, last)]].concat()),
            span: node.span.clone(),
        };
        let nonlinear =
            || fail(&node.span, format!("with a parameter, the rule must be linear in {name}"));
        match &node.kind {
            _ if !self.has_unknown(node) => form.known.push((minus, times(node.clone()))),
            Kind::Sum(terms) => {
                for (own, term) in terms {
                    self.collect(term, minus != *own, factors, evaluator, form)?;
                }
            }
            Kind::Product(all) => {
                let (unknown, others): (Vec<_>, Vec<_>) =
                    all.iter().cloned().partition(|(_, f)| self.has_unknown(f));
                let [(false, inner)] = &unknown[..] else { return nonlinear() };
                if let Some((_, moving)) =
                    others.iter().find(|(_, f)| f.free_names().contains(&index))
                {
                    return fail(
                        &moving.span,
                        format!("with a parameter, a coefficient must not depend on {index}"),
                    );
                }
                self.collect(inner, minus, &[factors, &others].concat(), evaluator, form)?;
            }
            Kind::Call(called, at) if *called == name && at.len() == 1 => {
                let shift = self.shift(&at[0], evaluator)?;
                let one =
                    Node { kind: Kind::Number(BigInt::from(1).into()), span: node.span.clone() };
                let factor = evaluator.rational(&times(one), &Vec::new())?;
                *form.coefficients.entry(shift).or_default() +=
                    if minus { -factor } else { factor };
            }
            _ => return nonlinear(),
        }
        Ok(())
    }

    /// The k of an index n + k.
    fn shift(&self, node: &Node<'t>, evaluator: &Evaluator) -> Result<i64> {
        let value = cfinite_poly::kernel::evaluate(node, Some(self.index), evaluator.context);
        let shift = value.map(|value| value - RationalFunction::x());
        match shift.as_ref().map(RationalFunction::integer_parts) {
            Ok((above, below)) if above.degree() <= Some(0) && *below == ZPoly::one() => {
                blame(&node.span, narrow(above.coefficient(0)))
            }
            _ => fail(
                &node.span,
                format!(
                    "an index of {} in its rule must be {} plus or minus an integer",
                    self.name, self.index
                ),
            ),
        }
    }

    /// The least index that is given a value, and the values from there on.
    fn values(
        &self,
        line: &Line<'t>,
        evaluator: &Evaluator,
    ) -> Result<(Option<i64>, Vec<RationalFunction>)> {
        let mut given = BTreeMap::new();
        for Statement { node, .. } in
            line.statements.iter().filter(|it| !std::ptr::eq(*it, self.statement))
        {
            let sides = if let Kind::Equation(sides) = &node.kind { &sides[..] } else { &[] };
            let (terms, values): (Vec<_>, Vec<_>) =
                sides.iter().partition(|side| self.has_unknown(side));
            let indices = terms.iter().map(|term| given_term(term).filter(|it| it.0 == self.name));
            let (Some(indices), [value], false) =
                (indices.collect::<Option<Vec<_>>>(), &values[..], terms.is_empty())
            else {
                let a = self.name;
                return fail(
                    &node.span,
                    format!(
                        "with a parameter, a recurrence has one rule, and values such as {a}(0) = 1"
                    ),
                );
            };
            let value = evaluator.rational(value, &Vec::new())?;
            for (_, index) in indices {
                let index = blame(&index.span, narrow(&evaluator.integer(index, &Vec::new())?))?;
                if given.insert(index, value.clone()).is_some_and(|earlier| earlier != value) {
                    return fail(&node.span, format!("{}({index}) is given two values", self.name));
                }
            }
        }
        if let Some((gap, _)) = given.keys().tuple_windows().find(|&(a, b)| a + 1 != *b) {
            let missing = gap + 1;
            let cause = format!(
                "with a parameter, the starting values must follow each other, and {}({missing}) is missing",
                self.name
            );
            return fail(&self.statement.node.span, cause);
        }
        Ok((given.keys().next().copied(), given.into_values().collect()))
    }
}

/// The name and the index of a term at a fixed index.
fn given_term<'n, 't>(node: &'n Node<'t>) -> Option<(&'t str, &'n Node<'t>)> {
    let Kind::Call(name, at) = &node.kind else { return None };
    let [index] = &at[..] else { return None };
    index.free_names().is_empty().then_some((name, index))
}
