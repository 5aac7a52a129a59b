//! Evaluating a tree in Q(y), at whole values of its indices; and bounding its order in an index.
//!
//! The parameter and the sequences over it may stand only in sums, products, bases of powers and
//! square roots. All else is left to the evaluator of numbers.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{Budget, Cost, Reshape, clamp_exponent, rational};
use cfinite_poly::{BigInt, BigRational, Context, ErrorKind, QPoly, RationalFunction, ZPoly};
use num_traits::Signed;

use super::Sequence;
use super::fraction::Fraction;
use super::radical::Radical;
use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;
use crate::text::numeric::{self, Bindings};
use crate::text::symbolic::bound::{Analyser, Bound};
use crate::text::symbolic::expression::{Names, blame, fail, narrow};
use crate::text::symbolic::value::Progression;

/// A product of sums has a term for each set of them.
const MOST_SQUARE_ROOTS: usize = 12;

/// The numbers that stand for functions of y in a bound are 1 over this and over its successors.
const STAND_IN: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Evaluator<'a> {
    pub parameter: &'a str,
    numeric_names: &'a Names,
    names: &'a BTreeMap<String, Sequence>,
    pub context: &'a Context,
    numbers: numeric::Evaluator<'a>,
    radicands: RefCell<Vec<RationalFunction>>,
    terms: RefCell<HashMap<(String, i64), RationalFunction>>,
    /// Polynomials at whose roots some value so far had a division by zero.
    pub divisors: RefCell<Vec<ZPoly>>,
    work: Cell<f64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        parameter: &'a str,
        numeric_names: &'a Names,
        names: &'a BTreeMap<String, Sequence>,
        context: &'a Context,
    ) -> Self {
        let (radicands, terms, divisors, work) = Default::default();
        let numbers = numeric::Evaluator::new(numeric_names, context);
        Self { parameter, numeric_names, names, context, numbers, radicands, terms, divisors, work }
    }

    /// The value of a node in which any square roots cancel.
    pub fn rational<'t>(&self, node: &Node<'t>, at: &Bindings<'t>) -> Result<RationalFunction> {
        match self.value(node, at)?.as_rational() {
            Some(value) => Ok(value),
            None => fail(
                &node.span,
                format!(
                    "the square roots here do not cancel, so this is no rational function of {}",
                    self.parameter
                ),
            ),
        }
    }

    pub fn integer<'t>(&self, node: &Node<'t>, at: &Bindings<'t>) -> Result<BigInt> {
        if self.has_parameter(node) {
            return fail(
                &node.span,
                format!("this must be an integer, so it cannot depend on {}", self.parameter),
            );
        }
        match self.numbers.rational(node, at)? {
            value if value.is_integer() => Ok(value.into_raw().0),
            _ => fail(&node.span, "this must be an integer, and is not"),
        }
    }

    fn has_parameter(&self, node: &Node) -> bool {
        node.any(&|kind| match kind {
            Kind::Name(name) => *name == self.parameter,
            Kind::Call(name, _) => self.names.contains_key(*name),
            _ => false,
        })
    }

    pub fn value<'t>(&self, node: &Node<'t>, at: &Bindings<'t>) -> Result<Radical> {
        self.spend(cost::parametric_nodes(1.0))?;
        if !self.has_parameter(node) {
            match self.numbers.rational(node, at) {
                Ok(number) => return Ok(RationalFunction::constant(number).into()),
                Err(error) if error.kind() == ErrorKind::Parse && is_ours(node) => {}
                Err(error) => return Err(error),
            }
        }
        match &node.kind {
            Kind::Name(_) => Ok(RationalFunction::x().into()),
            Kind::Sum(terms) => terms.iter().try_fold(Radical::default(), |sum, (minus, term)| {
                let term = self.value(term, at)?;
                sum.add(&if *minus { term.negated(None) } else { term }, self.context)
            }),
            Kind::Product(factors) => factors.iter().try_fold(
                RationalFunction::one().into(),
                |product, (divides, node)| {
                    let factor = self.value(node, at)?;
                    self.mul(
                        &product,
                        &if *divides { self.recip(&factor, &node.span)? } else { factor },
                    )
                },
            ),
            Kind::Power(pair) => self.power(pair, at),
            Kind::Call(name, arguments) => self.call(node, name, arguments, at),
            _ => fail(&node.span, "expected a formula, not a list, a range or an equation"),
        }
    }

    fn spend(&self, cost: Cost) -> Result<()> {
        self.work.set(self.work.get() + cost.work);
        self.context.admit(Cost::work(self.work.get()))?;
        Ok(self.context.report("evaluating", self.work.get() as u64, None)?)
    }

    fn mul(&self, a: &Radical, b: &Radical) -> Result<Radical> {
        a.mul(b, &self.radicands.borrow(), self.context)
    }

    fn recip(&self, value: &Radical, span: &Span) -> Result<Radical> {
        let (cofactor, norm) = value.rationalised(&self.radicands.borrow(), self.context)?;
        let reciprocal = blame(span, norm.recip().map_err(Into::into))?;
        self.note_poles(&reciprocal);
        self.mul(&cofactor, &reciprocal.into())
    }

    fn note_poles(&self, value: &RationalFunction) {
        let (divisor, mut known) = (value.integer_parts().1, self.divisors.borrow_mut());
        if divisor.length() > 1 && !known.contains(divisor) {
            known.push(divisor.clone());
        }
    }

    fn power<'t>(&self, [base, exponent]: &[Node<'t>; 2], at: &Bindings<'t>) -> Result<Radical> {
        let (value, exponent) = (self.value(base, at)?, self.integer(exponent, at)?);
        let value = if exponent.is_negative() { self.recip(&value, &base.span)? } else { value };
        let times = clamp_exponent(&exponent.abs());
        if let Some(rational) = value.as_rational() {
            return Ok(rational.pow_with(times, self.context)?.into());
        }
        self.context.afford_integers(times as f64, times as f64)?;
        (0..i64::BITS - times.leading_zeros()).rev().try_fold(
            RationalFunction::one().into(),
            |power, bit| {
                let square = self.mul(&power, &power)?;
                if times >> bit & 1 == 1 { self.mul(&square, &value) } else { Ok(square) }
            },
        )
    }

    fn call<'t>(
        &self,
        node: &Node<'t>,
        name: &str,
        arguments: &[Node<'t>],
        at: &Bindings<'t>,
    ) -> Result<Radical> {
        match (name, arguments, self.names.get(name), node.binding()) {
            (_, [index], Some(sequence), _) => {
                let key = (name.to_owned(), blame(&index.span, narrow(&self.integer(index, at)?))?);
                if !self.terms.borrow().contains_key(&key) {
                    let term =
                        blame(&index.span, sequence.terms_with(key.1, 1, self.context))?.remove(0);
                    self.note_poles(&term);
                    self.terms.borrow_mut().insert(key.clone(), term);
                }
                Ok(self.terms.borrow()[&key].clone().into())
            }
            ("sqrt", [radicand], ..) => {
                let (radicand, mut known) =
                    (self.rational(radicand, at)?, self.radicands.borrow_mut());
                let number = known.iter().position(|it| *it == radicand).unwrap_or(known.len());
                if radicand.is_zero() {
                    return Ok(Radical::default());
                } else if number == MOST_SQUARE_ROOTS {
                    return fail(&node.span, "there are too many different square roots");
                } else if number == known.len() {
                    known.push(radicand);
                }
                Ok(Radical::root(number))
            }
            ("sum", _, _, Some((body, index, Node { kind: Kind::Range(ends), .. }))) => {
                let (mut k, last) = (self.integer(&ends[0], at)?, self.integer(&ends[1], at)?);
                let count = clamp_exponent(&(&last - &k)) as f64;
                self.context.admit(cost::parametric_nodes(count))?;
                let mut sum = Radical::default();
                while k <= last {
                    let inside = [at.clone(), vec![(index, k.clone())]].concat();
                    (sum, k) = (sum.add(&self.value(body, &inside)?, self.context)?, k + 1);
                }
                Ok(sum)
            }
            _ => fail(
                &node.span,
                format!("'{name}' cannot take the parameter {} in this way", self.parameter),
            ),
        }
    }

    /// The series of the values of `node` as `index` rises from `first`.
    pub fn series<'t>(&self, node: &Node<'t>, index: &'t str, first: i64) -> Result<Fraction> {
        let count = self.bound(node, &[(index, first)], 0)?.cases().saturating_mul(2);
        self.context.admit(cost::parametric_nodes((count as f64).powi(2)))?;
        let value = |k| self.rational(node, &vec![(index, BigInt::from(first) + k)]);
        Fraction::fitting(&(0..count).map(value).collect::<Result<Vec<_>>>()?, 0, self.context)
    }

    /// What the syntax of `node` shows about the index at `place`, for indices from these values on.
    ///
    /// The count of roots is the same for all sequences of one order, and for all bases but 0 and ±1.
    /// So numbers may stand in for functions of y, if they are equal only where those are.
    pub fn bound(&self, node: &Node, indices: &[(&str, i64)], place: usize) -> Result<Bound> {
        let (mut names, mut rules) = (self.numeric_names.clone(), Vec::new());
        for (name, sequence) in self.names {
            let root = stand_in(sequence.function.denominator.primitive_part(), &mut rules);
            let power = |k: usize| QPoly::from(ZPoly::one().shifted(k));
            let rule = match sequence.order() {
                0 => QPoly::one(),
                order => QPoly::one() - power(order).scale(root),
            };
            let function = RationalFunction::new(power(sequence.complexity().max(1) - 1), rule)?;
            names.insert(name.clone(), CFinite::from_parts(sequence.offset, function));
        }
        let (node, (index, first)) = (self.with_stand_ins(node, &mut Vec::new())?, indices[place]);
        let values = Progression { first: first.into(), step: 1.into() };
        let analyser = Analyser::new(&names, self.context, index, &values);
        let others = indices.iter().filter(|other| other.0 != index);
        others.fold(analyser, |all, (name, first)| all.with_index(name, *first)).bound(&node)
    }

    /// The tree with a constant for each part that depends on the parameter and on no index: a number
    /// for the base of a power, so that equal bases are counted once, and else a name.
    fn with_stand_ins<'t>(&self, node: &Node<'t>, known: &mut Vec<Radical>) -> Result<Node<'t>> {
        if !self.has_parameter(node) {
            return Ok(node.clone());
        }
        let is_fixed = |node: &Node| node.free_names().iter().all(|name| *name == self.parameter);
        let mut parts = |parts: &[(bool, Node<'t>)]| -> Result<Vec<_>> {
            parts
                .iter()
                .map(|(mark, part)| Ok((*mark, self.with_stand_ins(part, known)?)))
                .collect()
        };
        let kind = match &node.kind {
            _ if is_fixed(node) => Kind::Name("parameter"),
            Kind::Power(pair) if self.has_parameter(&pair[0]) && is_fixed(&pair[0]) => {
                let number = match self.value(&pair[0], &Vec::new())? {
                    value if value == Radical::default() => BigRational::default(),
                    value => stand_in(value, known),
                };
                Kind::Power(
                    [
                        Node { kind: Kind::Number(number), span: pair[0].span.clone() },
                        pair[1].clone(),
                    ]
                    .into(),
                )
            }
            Kind::Sum(terms) => Kind::Sum(parts(terms)?),
            Kind::Product(factors) => Kind::Product(parts(factors)?),
            Kind::Power(pair) => {
                Kind::Power([self.with_stand_ins(&pair[0], known)?, pair[1].clone()].into())
            }
            Kind::Call("sum", arguments) if node.binding().is_some() => Kind::Call(
                "sum",
                vec![self.with_stand_ins(&arguments[0], known)?, arguments[1].clone()],
            ),
            other => other.clone(),
        };
        Ok(Node { kind, span: node.span.clone() })
    }
}

/// Whether a node that is no rational number may still have a value here.
fn is_ours(node: &Node) -> bool {
    matches!(node.kind, Kind::Sum(_) | Kind::Product(_) | Kind::Power(_) | Kind::Call("sqrt", _))
}

/// A number for `value`, which differs from those for all other `known` values.
fn stand_in<T: PartialEq>(value: T, known: &mut Vec<T>) -> BigRational {
    let number = known.iter().position(|it| *it == value).unwrap_or_else(|| {
        known.push(value);
        known.len() - 1
    });
    rational::ratio(1.into(), BigInt::from(STAND_IN) + number)
}
