//! An equation as a linear form in the terms of the unknown sequences.

use std::collections::BTreeMap;

use cfinite_poly::kernel::rational;
use cfinite_poly::kernel::syntax::{Kind, Node};
use cfinite_poly::{BigInt, BigRational};
use num_traits::{One, Signed, Zero};

use crate::error::Result;
use crate::text::symbolic::expression::{Scope, fail};
use crate::text::symbolic::value::Value;

/// A term of an unknown sequence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    /// In a rule, what is added to n.
    pub index: BigInt,
    /// The place of the sequence among the unknown ones.
    pub sequence: usize,
}

/// Σ coefficient·term + Σ factor·node = 0, where no node holds an unknown.
#[derive(Default)]
pub struct LinearForm<'a> {
    /// None of them is zero.
    pub coefficients: BTreeMap<Term, BigRational>,
    known: Vec<(BigRational, &'a Node<'a>)>,
}

impl<'a> LinearForm<'a> {
    /// What the terms add up to.
    pub fn right_side(&self, scope: &Scope) -> Result<Value> {
        let (first, last) = match &self.known[..] {
            [] => return Ok(Value::constant(0)),
            [(factor, node)] => return Ok(scope.evaluate(node)?.scale(-factor)),
            [first, .., last] => (first.1, last.1),
        };
        // They are evaluated as one sum, in which conjugate surds may cancel.
        let term = |(factor, node): &(BigRational, &Node<'a>)| {
            let number = Node { kind: Kind::Number(factor.abs()), span: node.span.clone() };
            let kind = Kind::Product(vec![(false, number), (false, (*node).clone())]);
            (factor.is_positive(), Node { kind, span: node.span.clone() })
        };
        let kind = Kind::Sum(self.known.iter().map(term).collect());
        scope.evaluate(&Node { kind, span: first.span.start..last.span.end.max(first.span.end) })
    }

    /// As [`right_side`](Self::right_side), where it must be a number.
    pub fn value(&self, scope: &Scope) -> Result<BigRational> {
        self.known.iter().try_fold(BigRational::zero(), |sum, (factor, node)| {
            Ok(rational::sub(
                &sum,
                &rational::mul(factor, &scope.constant(node, "a starting value")?),
            ))
        })
    }
}

/// Reads the two sides of an equation into a [`LinearForm`].
pub struct Collector<'a> {
    /// Its variable runs from 0.
    pub scope: Scope<'a>,
    pub unknowns: &'a [&'a str],
    /// Whether an index is the variable plus an integer, and not an integer alone.
    pub is_rule: bool,
}

impl Collector<'_> {
    pub fn has_unknown(&self, node: &Node) -> bool {
        node.any(&|kind| matches!(kind, Kind::Call(name, _) if self.unknowns.contains(name)))
    }

    pub fn equation<'n>(&self, left: &'n Node<'n>, right: &'n Node<'n>) -> Result<LinearForm<'n>> {
        let mut form = LinearForm::default();
        self.collect(left, BigRational::one(), &mut form)?;
        self.collect(right, -BigRational::one(), &mut form)?;
        form.coefficients.retain(|_, coefficient| !coefficient.is_zero());
        Ok(form)
    }

    /// Adds `factor`·`node` to the form.
    fn collect<'n>(
        &self,
        node: &'n Node<'n>,
        factor: BigRational,
        form: &mut LinearForm<'n>,
    ) -> Result<()> {
        let nonlinear = || {
            let unknowns = self.unknowns.join(" and ");
            fail(
                &node.span,
                format!("not C-finite as written: the rule must be linear in {unknowns}"),
            )
        };
        match &node.kind {
            _ if !self.has_unknown(node) => form.known.push((factor, node)),
            Kind::Sum(terms) => {
                for (minus, term) in terms {
                    self.collect(term, if *minus { -&factor } else { factor.clone() }, form)?;
                }
            }
            Kind::Product(factors) => {
                let (unknown, others): (Vec<_>, Vec<_>) = factors
                    .iter()
                    .map(|(divides, f)| (*divides, f))
                    .partition(|f| self.has_unknown(f.1));
                let [(false, inner)] = unknown[..] else { return nonlinear() };
                for (_, other) in &others {
                    self.scope.constant(other, "in a C-finite rule, a coefficient")?;
                }
                let factor = self.scope.product(others)?.scale(factor).as_constant();
                self.collect(inner, factor.expect("a product of constants"), form)?;
            }
            Kind::Call(name, arguments) => {
                let sequence = self.unknowns.iter().position(|unknown| unknown == name);
                let (Some(sequence), [index]) = (sequence, &arguments[..]) else {
                    return nonlinear();
                };
                if self.has_unknown(index) {
                    return nonlinear();
                }
                let term = Term { index: self.index(name, index)?, sequence };
                let coefficient = form.coefficients.entry(term).or_insert_with(BigRational::zero);
                *coefficient = rational::add(coefficient, &factor);
            }
            _ => return nonlinear(),
        }
        Ok(())
    }

    fn index(&self, name: &str, index: &Node) -> Result<BigInt> {
        if !self.is_rule {
            return self.scope.integer(index, "an index");
        }
        match self.scope.evaluate(index)?.progressions(self.scope.context)?.as_deref() {
            Some([values]) if values.step.is_one() => Ok(values.first.clone()),
            _ => {
                let n = self.scope.variable;
                fail(
                    &index.span,
                    format!("an index of {name} in its rule must be {n} plus or minus an integer"),
                )
            }
        }
    }
}
