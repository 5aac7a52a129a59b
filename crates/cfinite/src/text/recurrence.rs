//! Reading a recurrence with its starting values.

use std::cell::Cell;
use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational, Context};
use itertools::Itertools;
use num_traits::{One, ToPrimitive, Zero};

use super::symbolic::expression::{BUILT_IN, Names, Scope, blame, fail, narrow};
use super::symbolic::value::Value;
use crate::error::Result;
use crate::sequence::CFinite;

/// The first answer that `pick` gives for `node` or a node below it.
fn find<'a, T: Copy>(node: &Node<'a>, pick: impl Fn(&Kind<'a>) -> Option<T>) -> Option<T> {
    let found = Cell::new(None);
    node.any(&|kind| pick(kind).inspect(|answer| found.set(Some(*answer))).is_some());
    found.get()
}

fn first_name<'a>(node: &Node<'a>) -> Option<&'a str> {
    find(node, |kind| if let Kind::Name(name) = kind { Some(*name) } else { None })
}

/// The name of the sequence that the statements define: the first that is given a starting value,
/// or else the first that is new, or else the first that is called.
pub fn unknown<'a>(statements: &[Node<'a>], names: &Names) -> Option<&'a str> {
    let called = |node: &Node<'a>, test: &dyn Fn(&str) -> bool| {
        find(node, |kind| match kind {
            Kind::Call(name, _) if !BUILT_IN.contains(name) && test(name) => Some(*name),
            _ => None,
        })
    };
    let starts = || statements.iter().filter(|statement| first_name(statement).is_none());
    let is_new = |name: &str| !names.contains_key(name);
    (starts().find_map(|s| called(s, &|_| true)))
        .or_else(|| statements.iter().find_map(|s| called(s, &is_new)))
        .or_else(|| statements.iter().find_map(|s| called(s, &|_| true)))
}

/// Reads the statements that define `unknown`. Without starting values it begins at `offset`.
pub fn read(
    statements: &[Node],
    unknown: &str,
    offset: i64,
    names: &Names,
    context: &Context,
) -> Result<CFinite> {
    let variable_of = |statement| {
        find(statement, |kind| match kind {
            Kind::Call(name, arguments) if *name == unknown => {
                arguments.iter().find_map(first_name)
            }
            _ => None,
        })
    };
    let (rules, starts): (Vec<_>, Vec<_>) =
        statements.iter().partition(|s| variable_of(s).is_some());
    let rule = match rules[..] {
        [rule] => rule,
        [] => {
            return fail(
                &statements[0].span,
                format!("there is no rule, such as {unknown}(n) = 2*{unknown}(n-1)"),
            );
        }
        [_, second, ..] => return fail(&second.span, "a recurrence has only one rule"),
    };
    let variable = variable_of(rule).expect("a rule has a variable");
    let scope = Scope::new(names, context, variable, BigInt::ZERO);
    let reader = Recurrence { scope, unknown };
    let (first, initial) = reader.starting_values(&starts)?;
    reader.solve(rule, first.unwrap_or(offset), initial)
}

struct Recurrence<'a> {
    /// The variable runs from 0.
    scope: Scope<'a>,
    unknown: &'a str,
}

/// Σ coefficient·a(n + shift) + Σ factor·node.
#[derive(Default)]
struct LinearForm<'a> {
    coefficients: BTreeMap<BigInt, BigRational>,
    known: Vec<(BigRational, &'a Node<'a>)>,
}

impl Recurrence<'_> {
    fn is_involved(&self, node: &Node) -> bool {
        node.any(&|kind| matches!(kind, Kind::Call(name, _) if *name == self.unknown))
    }

    fn argument<'n, 't>(&self, node: &'n Node<'t>) -> Option<&'n Node<'t>> {
        match &node.kind {
            Kind::Call(name, arguments) if *name == self.unknown => {
                arguments.iter().exactly_one().ok()
            }
            _ => None,
        }
    }

    /// The least given index, and the values from there on.
    fn starting_values(&self, statements: &[&Node]) -> Result<(Option<i64>, Vec<BigRational>)> {
        let a = self.unknown;
        let mut given: BTreeMap<BigInt, (BigRational, &Span)> = BTreeMap::new();
        for statement in statements {
            let sides = if let Kind::Equation(sides) = &statement.kind { &sides[..] } else { &[] };
            let (places, values): (Vec<_>, Vec<_>) =
                sides.iter().partition(|s| self.argument(s).is_some());
            let Some(value) =
                values.into_iter().exactly_one().ok().filter(|v| !self.is_involved(v))
            else {
                return fail(
                    &statement.span,
                    format!("expected a starting value, such as {a}(0) = 1"),
                );
            };
            let value = self.scope.constant(value, "a starting value")?;
            for index in places.into_iter().filter_map(|place| self.argument(place)) {
                let place = self.scope.integer(index, "an index")?;
                let earlier = given.insert(place, (value.clone(), &statement.span));
                if earlier.is_some_and(|(other, _)| !rational::eq(&other, &value)) {
                    return fail(&statement.span, "this term already has another value");
                }
            }
        }
        for ((before, _), (index, (_, span))) in given.iter().tuple_windows() {
            let next = before + 1;
            if next != *index {
                let missing = integer::to_decimal(&next);
                return fail(
                    span,
                    format!(
                        "the starting values must be consecutive, but {a}({missing}) is missing"
                    ),
                );
            }
        }
        let first = given.first_key_value().map(|(index, (_, span))| blame(span, narrow(index)));
        Ok((first.transpose()?, given.into_values().map(|(value, _)| value).collect()))
    }

    /// Adds `factor`·`node` to the form.
    fn collect<'n>(
        &self,
        node: &'n Node<'n>,
        factor: BigRational,
        form: &mut LinearForm<'n>,
    ) -> Result<()> {
        let (a, n) = (self.unknown, self.scope.variable);
        let nonlinear =
            || fail(&node.span, format!("not C-finite as written: the rule must be linear in {a}"));
        match &node.kind {
            _ if !self.is_involved(node) => form.known.push((factor, node)),
            Kind::Sum(terms) => {
                for (minus, term) in terms {
                    self.collect(term, if *minus { -&factor } else { factor.clone() }, form)?;
                }
            }
            Kind::Product(factors) => {
                let (involved, others): (Vec<_>, Vec<_>) = factors
                    .iter()
                    .map(|(divides, f)| (*divides, f))
                    .partition(|f| self.is_involved(f.1));
                let [(false, inner)] = involved[..] else { return nonlinear() };
                for (_, other) in &others {
                    self.scope.constant(other, "in a C-finite rule, a coefficient")?;
                }
                let factor = self.scope.product(others)?.scale(factor).as_constant();
                self.collect(inner, factor.expect("a product of constants"), form)?;
            }
            _ => {
                let Some(index) = self.argument(node).filter(|i| !self.is_involved(i)) else {
                    return nonlinear();
                };
                let shift = match self
                    .scope
                    .evaluate(index)?
                    .progressions(self.scope.context)?
                    .as_deref()
                {
                    Some([values]) if values.step.is_one() => values.first.clone(),
                    _ => {
                        return fail(
                            &index.span,
                            format!(
                                "an index of {a} in its rule must be {n} plus or minus an integer"
                            ),
                        );
                    }
                };
                let coefficient = form.coefficients.entry(shift).or_insert_with(BigRational::zero);
                *coefficient = rational::add(coefficient, &factor);
            }
        }
        Ok(())
    }

    fn solve(&self, rule: &Node, first: i64, initial: Vec<BigRational>) -> Result<CFinite> {
        let (a, context) = (self.unknown, self.scope.context);
        let sides = if let Kind::Equation(sides) = &rule.kind { &sides[..] } else { &[] };
        let [left, right] = sides else {
            return fail(&rule.span, "a rule is an equation with one '='");
        };
        let mut form = LinearForm::default();
        self.collect(left, BigRational::one(), &mut form)?;
        self.collect(right, -BigRational::one(), &mut form)?;
        form.coefficients.retain(|_, coefficient| !coefficient.is_zero());
        let (Some(lowest), Some(highest)) =
            (form.coefficients.keys().next(), form.coefficients.keys().next_back())
        else {
            return fail(
                &rule.span,
                format!("the terms in {a} cancel, so this rule defines nothing"),
            );
        };
        let (order, given) = (highest - lowest, initial.len());
        let Some(order) = order.to_usize().filter(|&order| order <= given) else {
            let order = integer::to_decimal(&order);
            return fail(
                &rule.span,
                format!("too few starting values: the rule needs {order} and has {given}"),
            );
        };
        let mut scope = self.scope.clone();
        scope.values.first = BigInt::from(first) + given - highest;
        let mut forcing = Value::constant(0);
        for (factor, node) in &form.known {
            forcing = forcing.add(scope.evaluate(node)?.scale(-factor), context)?;
        }
        let forcing = forcing.into_sequence(context)?.with_offset(given as i64);
        let coefficient = |lag| form.coefficients.get(&(highest - lag)).cloned();
        let coefficients =
            (0..=order).map(|lag| coefficient(lag).unwrap_or_else(BigRational::zero));
        Ok(CFinite::from_forced_recurrence_with(coefficients, &forcing, initial, context)?
            .with_offset(first))
    }
}

/// Reads `LinearRecurrence[signature, starting values]`. A count of terms after them is ignored.
pub fn read_lists(arguments: &[Node], span: &Span, scope: &Scope) -> Result<CFinite> {
    let ([signature, initial] | [signature, initial, _]) = arguments else {
        return fail(span, "expected LinearRecurrence[{signature}, {starting values}]");
    };
    let numbers = |list: &Node| match &list.kind {
        Kind::List(items) => items.iter().map(|item| scope.constant(item, "an entry")).collect(),
        _ => fail::<Vec<_>>(&list.span, "expected a list in braces, such as {1, 1}"),
    };
    let (signature, values) = (numbers(signature)?, numbers(initial)?);
    let (needed, given) = (signature.len(), values.len());
    if given < needed {
        return fail(
            &initial.span,
            format!("too few starting values: the rule needs {needed} and has {given}"),
        );
    }
    let rule = [BigRational::one()].into_iter().chain(signature.into_iter().map(|c| -c));
    CFinite::from_forced_recurrence_with(rule, &CFinite::default(), values, scope.context)
}
