//! Linear equations with rational functions as coefficients: recurrences and differential equations.

use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::{Kind, Label, Line, Node, Span};
use cfinite_poly::kernel::{Budget, afford_combining, constant, evaluate, rational};
use cfinite_poly::{BigInt, BigRational, Context, ErrorKind, Limit, RationalFunction, ZPoly};
use num_traits::{One, ToPrimitive, Zero};

use super::expression::Evaluator;
use super::hypergeometric::factorials;
use crate::error::{Error, Result};
use crate::holonomic::{Holonomic, Stated, cleared, translated};
use crate::text::formula::{Rules, variable_of};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::{blame, fail, narrow};

/// Σ coefficient·unknown + Σ factor·node = 0, where no node holds an unknown.
struct Equation<'n, 't> {
    name: &'t str,
    variable: &'t str,
    context: &'n Context,
    /// Under the shift of the index, or the order of the derivative. None is zero in the end.
    coefficients: BTreeMap<i64, RationalFunction>,
    known: Vec<(RationalFunction, &'n Node<'t>)>,
}

/// Tells the key of a call of the unknown, or of a derivative.
type Key<'a> = &'a dyn Fn(&Node) -> Result<i64>;

impl<'n, 't> Equation<'n, 't> {
    fn read(
        claim: &'n Node<'t>,
        name: &'t str,
        variable: &'t str,
        key: Key,
        context: &'n Context,
    ) -> Result<Self> {
        let sides = if let Kind::Equation(sides) = &claim.kind { &sides[..] } else { &[] };
        let [left, right] = sides else {
            return fail(&claim.span, "a rule is an equation with one '='");
        };
        let mut equation =
            Self { name, variable, context, coefficients: BTreeMap::new(), known: Vec::new() };
        equation.collect(left, RationalFunction::one(), key)?;
        equation.collect(right, -RationalFunction::one(), key)?;
        equation.coefficients.retain(|_, coefficient| !coefficient.is_zero());
        if equation.coefficients.is_empty() {
            return fail(
                &claim.span,
                format!("the terms in {name} cancel, so this rule defines nothing"),
            );
        }
        Ok(equation)
    }

    fn has_unknown(&self, node: &Node) -> bool {
        node.calls(self.name)
    }

    /// Adds `factor`·`node`.
    fn collect(
        &mut self,
        node: &'n Node<'t>,
        mut factor: RationalFunction,
        key: Key,
    ) -> Result<()> {
        let name = self.name;
        let nonlinear = || {
            fail(
                &node.span,
                format!(
                    "neither C-finite nor holonomic as written: the rule must be linear in {name}"
                ),
            )
        };
        match &node.kind {
            _ if !self.has_unknown(node) => self.known.push((factor, node)),
            Kind::Sum(terms) => {
                for (minus, term) in terms {
                    self.collect(term, if *minus { -&factor } else { factor.clone() }, key)?;
                }
            }
            Kind::Product(factors) => {
                let (unknown, others): (Vec<_>, Vec<_>) =
                    factors.iter().partition(|f| self.has_unknown(&f.1));
                let [(false, inner)] = unknown[..] else { return nonlinear() };
                for (divides, other) in others {
                    let value = self.rational(other, "a coefficient")?;
                    let value = if *divides {
                        blame(&other.span, value.recip().map_err(Into::into))?
                    } else {
                        value
                    };
                    afford_combining(&factor, &value, self.context)?;
                    factor *= value;
                }
                self.collect(inner, factor, key)?;
            }
            Kind::Call(called, at) if at.len() == 1 && [name, "derivative"].contains(called) => {
                let coefficient = self.coefficients.entry(key(node)?).or_default();
                afford_combining(coefficient, &factor, self.context)?;
                *coefficient = &*coefficient + &factor;
            }
            Kind::Call("sum", _) => {
                let cause = format!("a rule that sums over terms of {name} is not solved");
                return fail(
                    &node.span,
                    format!("neither C-finite nor holonomic as written: {cause}"),
                );
            }
            _ => return nonlinear(),
        }
        Ok(())
    }

    fn rational(&self, node: &Node, role: &str) -> Result<RationalFunction> {
        match evaluate(node, Some(self.variable), self.context) {
            Err(fault) if fault.kind() == ErrorKind::Parse => fail(
                &node.span,
                format!(
                    "neither C-finite nor holonomic as written: {role} must be a rational function of {}",
                    self.variable
                ),
            ),
            value => Ok(value?),
        }
    }

    /// The coefficients from one key through another, in rising order.
    fn dense(&self, least: i64, most: i64) -> Result<Vec<RationalFunction>> {
        self.context.check(Limit::Degree, most.abs_diff(least) as f64)?;
        Ok((least..=most)
            .map(|key| self.coefficients.get(&key).cloned().unwrap_or_default())
            .collect())
    }

    fn keys(&self) -> (i64, i64) {
        let mut keys = self.coefficients.keys().copied();
        let least = keys.next().expect("there is a coefficient");
        (least, keys.next_back().unwrap_or(least))
    }
}

/// One rule for one sequence, or an expression. `None` for other statements.
pub fn recurrence(rules: &Rules, reader: &Reader) -> Result<Option<Holonomic>> {
    let ([name], [stated]) = (&rules.names[..], &rules.rules[..]) else { return Ok(None) };
    let (context, n) = (reader.limits(), stated.variable);
    let shift = |call: &Node| {
        let index = call.children()[0];
        let shift = match evaluate(index, Some(n), context) {
            Err(fault) if fault.kind() == ErrorKind::Parse => None,
            value => integer_value(&(value? - RationalFunction::x())),
        };
        match shift {
            Some(shift) => blame(&index.span, narrow(&shift)),
            None => fail(
                &index.span,
                format!("an index of {name} in its rule must be {n} plus or minus an integer"),
            ),
        }
    };
    let equation = Equation::read(&stated.claim, name, n, &shift, context)?;
    if let Some(range) = stated.range.as_ref().filter(|range| range.last.is_some()) {
        return fail(
            &range.span,
            format!("a sequence goes on for ever: expected a range such as {n} >= 1"),
        );
    }
    let mut values = BTreeMap::new();
    for given in &rules.values {
        let Some(value) = given.value.as_rational() else {
            return fail(&given.span, "a term must be rational");
        };
        values.insert(given.index, value.clone());
    }
    // From here on, n is the index of the newest term.
    let (oldest, newest) = equation.keys();
    let (mut rule, denominator) = cleared(&equation.dense(oldest, newest)?);
    rule.reverse();
    let rule = translated(&rule, -i128::from(newest), context)?;
    let first = stated.range.as_ref().and_then(|range| range.first);
    let start =
        first.map(|first| first.checked_add(newest).ok_or(Error::IndexOverflow)).transpose()?;
    let mut problem =
        Stated { rule, forcing: None, values, offset: rules.start(reader.stated_offset()), start };
    let start = problem.first_applied()?;
    // Where a coefficient has a pole the rule says nothing, though its cleared form might.
    for (pole, _) in
        denominator.rational_roots_with(context)?.iter().filter(|root| root.0.is_integer())
    {
        let index = pole.numer() + newest;
        let is_given = index.to_i64().is_some_and(|index| problem.values.contains_key(&index));
        if index >= start.into() && !is_given && !problem.rule[0].evaluate(&index)?.is_zero() {
            return fail(&stated.claim.span, format!("division by zero at {n} = {pole}"));
        }
    }
    let evaluator = Evaluator::new(reader, n, BigInt::from(start) - newest);
    let mut forcing: Option<Holonomic> = None;
    for (factor, node) in &equation.known {
        let factor = -(factor * &RationalFunction::from(denominator.clone()));
        let term = blame(&node.span, evaluator.times_rational(&factor, node))?;
        forcing = Some(match forcing {
            Some(sum) => sum.add_with(&term, context)?,
            None => term,
        });
    }
    problem.forcing =
        forcing.filter(|f| !f.is_zero()).map(|f| f.renumbered(start, context)).transpose()?;
    problem.solve(context).map(Some)
}

fn integer_value(f: &RationalFunction) -> Option<BigInt> {
    let (numerator, denominator) = f.integer_parts();
    (numerator.degree() < Some(1) && *denominator == ZPoly::one())
        .then(|| numerator.coefficient(0).clone())
}

/// An equation in A(x) and its derivatives, and then values such as `a(2) = 1` or `A''(0) = 2`.
pub fn differential_equation(line: &Line, reader: &Reader) -> Result<Holonomic> {
    let (context, claim) = (reader.limits(), &line.statements[0].node);
    if let Some(range) = line.statements.iter().find_map(|statement| statement.ranges.first()) {
        return fail(&range.span, "a differential equation has no range");
    }
    let derivative = claim.find(&|node| matches!(node.kind, Kind::Call("derivative", _)));
    let Some((name, ..)) = derivative.and_then(derived) else {
        return fail(&claim.span, "expected a derivative such as A'(x)");
    };
    let x = variable_of(claim, &["x"])?.unwrap_or("x");
    let order = |call: &Node| match derived(call) {
        Some((_, order, Node { kind: Kind::Name(_), .. })) => Ok(order),
        _ => fail(
            &call.span,
            format!("neither C-finite nor holonomic as written: {name} must be taken at {x}"),
        ),
    };
    let equation = Equation::read(claim, name, x, &order, context)?;
    let mut parts = equation.dense(0, equation.keys().1)?;
    let mut right = RationalFunction::zero();
    for (factor, node) in &equation.known {
        right -= factor * &equation.rational(node, &format!("a term without {name}"))?;
    }
    parts.push(right);
    let mut parts = cleared(&parts).0;
    let right = parts.pop().expect("it was pushed");
    let is_exponential = line.label == Some(Label::Exponential);
    let mut values = BTreeMap::new();
    for statement in &line.statements[1..] {
        let (index, value) = coefficient_value(&statement.node, name, is_exponential, context)?;
        if values.insert(index, value.clone()).is_some_and(|other| !rational::eq(&other, &value)) {
            return fail(&statement.node.span, "this term already has another value");
        }
    }
    let series = match Holonomic::solving(&parts, &right, values, reader.start().min(0), context) {
        Err(Error::ValueNeeded { index, .. }) => {
            return fail(
                &claim.span,
                format!("the equation leaves a({index}) free, so it must be given"),
            );
        }
        series => series?,
    };
    let start = reader.stated_offset().unwrap_or(series.offset());
    let series = series.sampled(start, 1, context)?.renumbered(start, context)?;
    if is_exponential { blame(&claim.span, times_factorial(&series, context)) } else { Ok(series) }
}

/// The function, the count of primes and the argument of `A''(x)`.
fn derived<'n, 't>(node: &'n Node<'t>) -> Option<(&'t str, i64, &'n Node<'t>)> {
    match &node.kind {
        Kind::Call("derivative", inner) => {
            derived(&inner[0]).map(|(name, order, at)| (name, order + 1, at))
        }
        Kind::Call(name, at) if at.len() == 1 => Some((name, 0, &at[0])),
        _ => None,
    }
}

/// The power of x and its coefficient, from a derivative of the `function` at 0 or from a term.
fn coefficient_value(
    node: &Node,
    function: &str,
    is_exponential: bool,
    context: &Context,
) -> Result<(i64, BigRational)> {
    let misfit = |span: &Span| {
        fail(span, format!("expected a value such as a(1) = 2 or {function}'(0) = 2"))
    };
    let sides = if let Kind::Equation(sides) = &node.kind { &sides[..] } else { &[] };
    let [term, value] = sides else { return misfit(&node.span) };
    let Some((name, order, at)) = derived(term) else { return misfit(&term.span) };
    let (at, value) = (constant(at, context)?, constant(value, context)?);
    let (index, is_derivative) = match at.numer().to_i64().filter(|_| at.is_integer()) {
        Some(0) if name == function => (order, true),
        Some(index) if name != function && order == 0 && (index >= 0 || !is_exponential) => {
            (index, is_exponential)
        }
        _ => return misfit(&term.span),
    };
    let factorial = match is_derivative {
        true => factorials().term_with(index, context)?,
        false => BigRational::one(),
    };
    Ok((index, rational::quotient(&value, &factorial)))
}

fn times_factorial(series: &Holonomic, context: &Context) -> Result<Holonomic> {
    factorials().check_range(series.offset(), 1, context)?;
    series.hadamard_with(&factorials(), context)
}
