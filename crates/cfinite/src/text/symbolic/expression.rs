//! Evaluating an expression in an index as a sequence.

use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::{Kind, Node, Span, fault, is_built_in};
use cfinite_poly::kernel::{Budget, afford_written_power, checked_pow, clamp_exponent, rational};
use cfinite_poly::{BigInt, BigRational, Context, ErrorKind, Limit, QPoly};
use itertools::Itertools;
use num_traits::{One, Signed, ToPrimitive};

use super::functions::Rounding;
use super::value::{Progression, Value};
use crate::closed_form::read;
use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// The functions that every expression may call.
pub const BUILT_IN: [&str; 4] = ["sum", "binomial", "floor", "ceil"];

/// The sequences that an expression may name.
pub type Names = BTreeMap<String, CFinite>;

/// What the names of an expression stand for.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    pub names: &'a Names,
    pub context: &'a Context,
    /// The name that runs through `values`.
    pub variable: &'a str,
    pub values: Progression,
    /// Names that stand for 0: the k of each enclosing factor in n − k.
    pub pinned: Vec<&'a str>,
    /// How often the enclosing sums may evaluate one node, which nesting multiplies.
    pub repeats: f64,
}

/// An error that points at `span`.
pub fn fail<T>(span: &Span, message: impl Into<String>) -> Result<T> {
    Err(fault(span, message).into())
}

/// Gives a place to the errors that the text at `span` is to blame for.
pub fn blame<T>(span: &Span, result: Result<T>) -> Result<T> {
    match result {
        Err(
            error @ (Error::BeforeStart { .. }
            | Error::IndexOverflow
            | Error::Algebra(cfinite_poly::Error::DivisionByZero)),
        ) => fail(span, error.to_string()),
        other => other,
    }
}

pub fn narrow(index: &BigInt) -> Result<i64> {
    index.to_i64().ok_or(Error::IndexOverflow)
}

impl<'a> Scope<'a> {
    /// The scope in which `variable` runs up from `start`.
    pub fn new(names: &'a Names, context: &'a Context, variable: &'a str, start: BigInt) -> Self {
        let values = Progression { first: start, step: 1.into() };
        Self { names, context, variable, values, pinned: Vec::new(), repeats: 1.0 }
    }

    /// The values of `node`, numbered from 0.
    pub fn sequence(&self, node: &Node) -> Result<CFinite> {
        self.evaluate(node)?.into_sequence(self.context)
    }

    /// The value of a node that must be constant; `role` says what it is.
    pub fn constant(&self, node: &Node, role: &str) -> Result<BigRational> {
        match self.evaluate(node)?.as_constant() {
            Some(value) => Ok(value),
            None => fail(&node.span, format!("{role} must not depend on {}", self.variable)),
        }
    }

    /// As [`constant`](Self::constant), for an integer.
    pub fn integer(&self, node: &Node, role: &str) -> Result<BigInt> {
        let value = self.constant(node, role)?;
        if !value.is_integer() {
            return fail(&node.span, format!("{role} must be an integer"));
        }
        Ok(value.into_raw().0)
    }

    /// By closure operations, or else from an order bound and exact values.
    pub fn evaluate(&self, node: &Node) -> Result<Value> {
        let fault = match self.by_closure(node) {
            Err(fault) if fault.kind() == ErrorKind::Parse => fault,
            value => return value,
        };
        let lacks_argument = matches!(node.kind, Kind::Name(name)
            if self.names.contains_key(name) || BUILT_IN.contains(&name));
        if lacks_argument || node.binding().is_some_and(|(_, index, _)| index == self.variable) {
            return Err(fault);
        }
        let is_sum = matches!(node.kind, Kind::Call("sum", _));
        let count = match self.values_needed(node) {
            Err(own) if own.kind() == ErrorKind::Parse && !is_sum => return Err(fault),
            count => count?,
        };
        match self.fitted(node, count) {
            // A fault in a part has been told already, in the terms of this scope.
            Err(own) if own.span().is_some_and(|span| span != node.span) && !is_sum => Err(fault),
            sequence => sequence.map(Value::from),
        }
    }

    fn by_closure(&self, node: &Node) -> Result<Value> {
        let value = match &node.kind {
            Kind::Number(value) => Ok(Value::constant(value)),
            Kind::Name(name) => self.name(name, &node.span),
            Kind::Call(name, arguments) => self.call(node, name, arguments),
            Kind::Sum(terms) => self.sum(terms, &node.span),
            Kind::Product(factors) => {
                self.product(factors.iter().map(|(divides, f)| (*divides, f)))
            }
            Kind::Power(pair) => self.power(&pair[0], &pair[1], &node.span),
            _ => fail(&node.span, "expected a formula, not a list, a range or an equation"),
        };
        blame(&node.span, value)
    }

    fn name(&self, name: &str, span: &Span) -> Result<Value> {
        let variable = self.variable;
        if name == variable {
            Ok(Value::Polynomial(QPoly::from_iter([&self.values.first, &self.values.step])))
        } else if self.pinned.contains(&name) {
            Ok(Value::constant(0))
        } else if self.names.contains_key(name) || BUILT_IN.contains(&name) {
            fail(span, format!("'{name}' needs an argument in brackets"))
        } else {
            let known: Vec<_> = self.names.keys().map(String::as_str).chain(BUILT_IN).collect();
            let known = known.join(", ");
            fail(
                span,
                format!(
                    "unknown name '{name}': the variable is {variable}, and the functions are {known}"
                ),
            )
        }
    }

    fn call(&self, node: &Node, name: &str, arguments: &[Node]) -> Result<Value> {
        let span = &node.span;
        if let Some(sequence) = self.names.get(name) {
            let [index] = arguments else {
                return fail(span, format!("'{name}' takes one argument"));
            };
            return self.along(self.evaluate(index)?, index, "an index", |places| {
                sequence.sampled(narrow(&places.first)?, narrow(&places.step)?, self.context)
            });
        }
        match (name, arguments) {
            ("sum", _) => self.summation(arguments, span),
            ("binomial", [top, bottom]) => self.binomial(top, bottom),
            ("binomial", _) => fail(span, "'binomial' takes two arguments"),
            ("floor", [x]) => self.round(node, x, Rounding::Down),
            ("ceil", [x]) => self.round(node, x, Rounding::Up),
            ("round", [x]) => self.round(node, x, Rounding::Nearest),
            ("abs", [x]) => {
                self.evaluate(x).and_then(|value| self.larger(value.scale(-1), value, span))
            }
            ("sign", [x]) => self.of_signs(&self.real(x)?, span, |sign| sign as i8),
            ("max", [x, y]) => self.larger(self.evaluate(x)?, self.evaluate(y)?, span),
            ("min", [x, y]) => Ok(self
                .larger(self.evaluate(x)?.scale(-1), self.evaluate(y)?.scale(-1), span)?
                .scale(-1)),
            ("iverson", [claim]) => self.bracket(claim),
            ("floor" | "ceil" | "round" | "abs", _) => {
                fail(span, format!("'{name}' takes one argument"))
            }
            ("entry", _) => Ok(read::entry(self, arguments, span)?.into()),
            ("root_sum", _) => Ok(read::root_sum(self, arguments, span)?.into()),
            ("mod", [x, modulus]) => self.remainder(x, modulus),
            _ if is_built_in(name) => fail(
                span,
                format!(
                    "not C-finite as written: this use of '{name}' has no known recurrence with constant coefficients"
                ),
            ),
            _ => self.name(name, span),
        }
    }

    /// Takes `part` along each progression of `argument`, the value of `node`, and interlaces them.
    pub(super) fn along(
        &self,
        argument: Value,
        node: &Node,
        role: &str,
        part: impl Fn(&Progression) -> Result<CFinite>,
    ) -> Result<Value> {
        let Some(progressions) = argument.progressions(self.context)? else {
            let n = self.variable;
            return match argument.as_constant() {
                Some(_) => fail(&node.span, format!("{role} must be an integer")),
                None => fail(
                    &node.span,
                    format!(
                        "not C-finite as written: {role} must be linear in {n}, with integer values"
                    ),
                ),
            };
        };
        let mut parts = progressions.iter().map(part).collect::<Result<Vec<_>>>()?;
        Ok(Value::from(match parts.len() {
            1 => parts.remove(0),
            _ => CFinite::interlace_with(&parts, self.context)?,
        }))
    }

    /// Terms that are no sequences alone, such as conjugate powers, may be one together.
    fn sum(&self, terms: &[(bool, Node)], span: &Span) -> Result<Value> {
        let (mut values, mut others, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for term @ (minus, node) in terms {
            match self.evaluate(node) {
                Err(fault) if fault.kind() == ErrorKind::Parse => {
                    others.push(term);
                    faults.push(fault);
                }
                value => values.push(if *minus { value?.scale(-1) } else { value? }),
            }
        }
        if let Some(fault) = faults.into_iter().next() {
            if others.len() == 1 || values.is_empty() {
                return Err(fault);
            }
            let rest =
                Node { kind: Kind::Sum(others.into_iter().cloned().collect()), span: span.clone() };
            let count = self.values_needed(&rest).map_err(|_| fault)?;
            values.push(self.fitted(&rest, count)?.into());
        }
        // A tree keeps the operands of a long sum balanced.
        let total =
            values.into_iter().map(Ok).tree_reduce(|a: Result<Value>, b| a?.add(b?, self.context));
        total.unwrap_or(Ok(Value::constant(0)))
    }

    /// The product of nodes, each marked if it divides.
    pub fn product<'n, 't: 'n>(
        &self,
        factors: impl IntoIterator<Item = (bool, &'n Node<'t>)>,
    ) -> Result<Value> {
        let (mut polynomial, mut rest) = (Value::constant(1), Value::constant(1));
        for (divides, node) in factors {
            let value = self.evaluate(node)?;
            match if divides { self.recip(&value, node)? } else { value } {
                factor @ Value::Polynomial(_) => {
                    polynomial = polynomial.mul(factor, self.context)?
                }
                factor => rest = rest.mul(factor, self.context)?,
            }
        }
        polynomial.mul(rest, self.context)
    }

    fn recip(&self, value: &Value, node: &Node) -> Result<Value> {
        match (value.recip(), value.as_constant()) {
            (Some(reciprocal), _) => Ok(reciprocal),
            (None, Some(_)) => fail(&node.span, "division by zero"),
            (None, None) => fail(
                &node.span,
                "not C-finite as written: a divisor must be a constant or a geometric sequence",
            ),
        }
    }

    fn power(&self, base_node: &Node, exponent_node: &Node, span: &Span) -> Result<Value> {
        let base = self.evaluate(base_node)?;
        let stays_small = base.as_constant().is_some_and(|base| rational::size(&base) == 0.0);
        if exponent_node.is_astronomical() && !stays_small {
            self.context.check(Limit::Memory, f64::INFINITY)?;
        }
        let exponent = self.evaluate(exponent_node)?;
        if let Some(exponent) = exponent.as_constant() {
            if !exponent.is_integer() {
                return fail(&exponent_node.span, "an exponent must be an integer");
            }
            let base = if exponent.is_negative() { self.recip(&base, base_node)? } else { base };
            let exponent = clamp_exponent(exponent.numer());
            if let Some(number) = base.as_constant() {
                afford_written_power(&number, exponent, self.context)?;
            }
            return base.pow(exponent.unsigned_abs(), self.context);
        }
        let Some(base) = base.as_constant() else {
            let n = self.variable;
            return fail(
                span,
                format!("not C-finite as written: base and exponent both depend on {n}"),
            );
        };
        if (-&base).is_one()
            && exponent.progressions(self.context)?.is_none()
            && let Some(signs) = self.parity_sign(&exponent)?
        {
            return Ok(signs);
        }
        let raise = |exponent: &BigInt| checked_pow(&base, clamp_exponent(exponent), self.context);
        self.along(exponent, exponent_node, "an exponent", |Progression { first, step }| {
            Ok(CFinite::geometric(raise(first)?, raise(step)?))
        })
    }
}
