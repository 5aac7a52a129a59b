//! A bound on the order of a formula's recurrence, from its syntax alone.
//!
//! A formula multiplies out into polynomials times powers of characteristic roots. Counting those
//! bounds its order in one index, whatever values the other indices take. If the count and the
//! transient make B, then B zeros in a row show that it vanishes, and 2B values fix its recurrence.
//!
//! Only *moving* variables count: the index in question, and those of sums whose bounds it moves.

mod form;
mod modes;
mod steering;
mod sums;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{Reshape, cofactors_with, rational};
use cfinite_poly::{BigInt, Context, ZPoly};
use num_traits::{One, Signed, ToPrimitive};

use self::form::{Form, Polynomial};
use self::modes::{Binomial, Mode, Modes, Power, Roots};
pub use self::sums::SumParts;
use super::expression::{Names, fail};
use super::value::Progression;
use crate::error::Result;
use crate::sequence::CFinite;
use crate::text::numeric::{Evaluator, Surd};

/// The nodes visited and modes multiplied before a formula counts as too involved.
const MOST_STEPS: u64 = 50_000;
/// A polynomial with more coefficients than this is not spelt out in a reason.
const NAMED_LENGTH: usize = 8;

/// What the syntax shows of a formula in one index.
#[derive(Clone, Debug)]
pub struct Bound {
    /// The first values, of which nothing is known.
    pub transient: u64,
    /// The orders that add up to a bound on the order from there on, each with its source in words.
    pub parts: Vec<(u64, String)>,
}

impl Bound {
    pub fn order(&self) -> u64 {
        self.parts.iter().map(|part| part.0).fold(0, u64::saturating_add)
    }

    /// How many values fix all the others.
    pub fn cases(&self) -> u64 {
        self.order().saturating_add(self.transient).max(1)
    }
}

/// What a name stands for.
#[derive(Clone)]
struct Binding<'a> {
    name: &'a str,
    value: Form,
}

/// A variable of the forms. Number 0 is the index in question, counted from 0.
#[derive(Clone)]
enum Variable {
    /// An index of the whole formula, counted from 0.
    Free,
    /// The index of a sum, with its least and greatest value where they are forms.
    Summed { bounds: Option<Box<[Form; 2]>>, moves: bool },
}

/// Finds bounds. A name of which it is not told is taken for a constant.
pub struct Analyser<'a> {
    names: &'a Names,
    context: &'a Context,
    evaluator: Evaluator<'a>,
    index: &'a str,
    bindings: Vec<Binding<'a>>,
    /// How many of the bindings are not those of sums.
    outer_bindings: usize,
    variables: Vec<Variable>,
    transient: Cell<u64>,
    /// Whether the last refusal was of a condition that may hold away from the ends of a sum.
    wants_peeling: Cell<bool>,
    steps: Cell<u64>,
}

impl<'a> Analyser<'a> {
    /// For formulas in an `index` that runs through `values`.
    pub fn new(
        names: &'a Names,
        context: &'a Context,
        index: &'a str,
        values: &Progression,
    ) -> Self {
        let value = Form::variable(0).scale(&values.step.clone().into()).plus(values.first.clone());
        Self {
            names,
            context,
            evaluator: Evaluator::new(names, context),
            index,
            bindings: vec![Binding { name: index, value }],
            outer_bindings: 0,
            variables: vec![Variable::Free],
            wants_peeling: Cell::new(false),
            transient: Cell::new(0),
            steps: Cell::new(0),
        }
    }

    /// Adds another index, for whose values from `first` on the bound is to hold.
    pub fn with_index(mut self, name: &'a str, first: i64) -> Self {
        let value = Form::variable(self.variables.len()).plus(first);
        self.variables.push(Variable::Free);
        self.bindings.push(Binding { name, value });
        self
    }

    /// Adds a name that stands for an integer.
    pub fn with_value(mut self, name: &'a str, value: BigInt) -> Self {
        self.bindings.push(Binding { name, value: Form::integer(value) });
        self
    }

    pub fn bound(mut self, node: &'a Node<'a>) -> Result<Bound> {
        self.outer_bindings = self.bindings.len();
        let modes = self.modes(node)?;
        let mut parts = Vec::new();
        for (mode, degree) in modes.0.into_iter().rev() {
            if let Some(binomial) = &mode.binomial {
                return self.refuse(&binomial.span(), sums::STRAY_BINOMIAL);
            }
            parts.push((mode.order(degree), mode.describe(degree)));
        }
        Ok(Bound { transient: self.transient.get(), parts })
    }

    fn refuse<T>(&self, span: &Span, cause: &str) -> Result<T> {
        fail(span, format!("not C-finite in {} as written: {cause}", self.index))
    }

    fn spend(&self, steps: usize, span: &Span) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
        if self.steps.get() > MOST_STEPS {
            return fail(span, "this multiplies out into too many terms to bound its order");
        }
        Ok(())
    }

    fn modes(&mut self, node: &'a Node<'a>) -> Result<Modes> {
        self.spend(1, &node.span)?;
        if !self.moves(node) {
            return Ok(Modes::constant());
        }
        // Terms are counted apart, since a reader cannot see what cancels between them.
        let is_sum = matches!(node.kind, Kind::Sum(_));
        if !is_sum && let Some(form) = self.form(node) {
            let mut modes = Modes::single(Mode::periodic(1), self.degree(&form.polynomial));
            modes.insert(Mode::periodic(form.period), 0);
            return Ok(modes);
        }
        match &node.kind {
            Kind::Sum(terms) => terms.iter().try_fold(Modes::default(), |mut sum, (_, term)| {
                sum.add(self.modes(term)?);
                Ok(sum)
            }),
            Kind::Product(factors) => self.product(factors, false),
            Kind::Power(pair) => self.power(node, pair, false),
            Kind::Call(name, arguments) => self.call(node, name, arguments),
            _ => fail(&node.span, "expected a formula, not a list, a range or an equation"),
        }
    }

    fn reciprocal(&mut self, node: &'a Node<'a>) -> Result<Modes> {
        match &node.kind {
            _ if !self.moves(node) => Ok(Modes::constant()),
            Kind::Sum(terms) if terms.len() == 1 => self.reciprocal(&terms[0].1),
            Kind::Product(factors) => self.product(factors, true),
            Kind::Power(pair) => self.power(node, pair, true),
            _ => self.refuse(&node.span, "a divisor must be a constant or a geometric sequence"),
        }
    }

    fn times(&self, a: &Modes, b: &Modes, span: &Span) -> Result<Modes> {
        self.spend(a.0.len().saturating_mul(b.0.len()), span)?;
        a.mul(b).or_else(|span| {
            self.refuse(&span, "each term of a sum may hold only one such binomial")
        })
    }

    fn product(&mut self, factors: &'a [(bool, Node<'a>)], inverted: bool) -> Result<Modes> {
        factors.iter().try_fold(Modes::constant(), |product, (divides, node)| {
            let factor =
                if *divides == inverted { self.modes(node) } else { self.reciprocal(node) };
            self.times(&product, &factor?, &node.span)
        })
    }

    fn raised(&self, base: &Modes, exponent: u64, span: &Span) -> Result<Modes> {
        (0..u64::BITS - exponent.leading_zeros()).rev().try_fold(Modes::constant(), |power, bit| {
            let square = self.times(&power, &power, span)?;
            if exponent >> bit & 1 == 1 { self.times(&square, base, span) } else { Ok(square) }
        })
    }

    fn power(&mut self, node: &Node, pair: &'a [Node<'a>; 2], inverted: bool) -> Result<Modes> {
        let [base, exponent] = pair;
        if !self.moves(base) {
            return self.exponential(base, exponent, inverted);
        }
        let Some(whole) = self.whole(exponent) else {
            return self.refuse(&node.span, "a base that varies needs a fixed integer exponent");
        };
        let base =
            if whole.is_negative() == inverted { self.modes(base) } else { self.reciprocal(base) };
        self.raised(&base?, whole.magnitude().to_u64().unwrap_or(u64::MAX), &node.span)
    }

    /// A base that may be 0 counts as an indeterminate b. With no negative exponent the values are
    /// polynomials in b, and so, by Fatou's lemma, are the coefficients of their recurrence.
    fn exponential(&self, base: &Node, exponent: &Node, inverted: bool) -> Result<Modes> {
        let fixed = self.form(base).and_then(|form| form.as_constant()).map(Surd::from);
        let closed = || self.is_fixed(base).then(|| self.evaluator.surd(base, &[]).ok());
        let value = fixed.or_else(|| closed().flatten());
        let is_minus_one =
            value.as_ref().and_then(Surd::as_rational).is_some_and(|b| (-b).is_one());
        if is_minus_one
            && let Some(form) = self.form(exponent)
            && self.degree(&form.polynomial) > 1
        {
            let period = form.scale(&rational::ratio(1.into(), 2.into())).floor().period;
            return Ok(Modes::single(Mode::periodic(period), 0));
        }
        let form = self.linear(exponent, "an exponent")?;
        let form = if inverted { form.negated() } else { form };
        if value.is_none() && self.is_summed_over(base) {
            return self.refuse(&base.span, "this base must not depend on the index of a sum");
        }
        let roots = match value.filter(|value| !value.is_zero()) {
            Some(value) => {
                Roots { key: value.to_string(), name: format!("powers of {value}"), count: 1 }
            }
            None => {
                self.require(&form, &exponent.span, "the base may be 0, and this may be negative")?;
                Roots { key: format!("{:?}", base.span), name: "a power".to_owned(), count: 1 }
            }
        };
        Ok(Modes::single(self.mode(roots, &form), 0))
    }

    /// The powers of `roots` with this linear exponent.
    fn mode(&self, roots: Roots, exponent: &Form) -> Mode {
        let power = Power { roots, exponent: self.moving_part(&exponent.polynomial) };
        Mode::periodic(exponent.period).with(power, 1)
    }

    fn call(&mut self, node: &'a Node<'a>, name: &str, arguments: &'a [Node<'a>]) -> Result<Modes> {
        match (name, arguments, self.names.get(name)) {
            (_, [index], Some(sequence)) => self.term(sequence, index),
            ("sum", ..) => self.sum(node, arguments),
            ("binomial", [top, bottom], _) => self.binomial(node, top, bottom),
            ("cos" | "sin", [angle], _) => {
                let (turns, key) = (self.multiple_of_pi(angle)?, "unit circle".to_owned());
                let roots = Roots { key, name: "a sine or cosine".to_owned(), count: 2 };
                Ok(Modes::single(self.mode(roots, &turns), 0))
            }
            _ => self.refuse(&node.span, &format!("no order is known for this use of '{name}'")),
        }
    }

    fn term(&self, sequence: &CFinite, index: &Node) -> Result<Modes> {
        let form = self.linear(index, "an index")?;
        if sequence.transient() > 0 {
            let regular = BigInt::from(sequence.offset()) + sequence.transient();
            let cause =
                "this index may be among the sequence's first, where its rule does not hold";
            self.require(&form.plus(-regular), &index.span, cause)?;
        }
        let denominator = sequence.generating_function().integer_parts().1;
        let characteristic = denominator.reversed(denominator.length());
        let mut modes = Modes::default();
        for (part, multiplicity) in characteristic.square_free_parts_with(self.context)? {
            let (one, rest, _) = cofactors_with(&part, &ZPoly::from_iter([-1, 1]), self.context)?;
            let degree = multiplicity as u64 - 1;
            if one.length() > 1 {
                modes.insert(Mode::periodic(form.period), degree);
            }
            if rest.length() > 1 {
                let (key, count) = (rest.to_string(), rest.length() as u64 - 1);
                let name = match rest.length() {
                    ..=NAMED_LENGTH => format!("the roots of {key}"),
                    _ => format!("{count} characteristic roots"),
                };
                modes.insert(self.mode(Roots { key, name, count }, &form), degree);
            }
        }
        Ok(modes)
    }

    fn binomial(&mut self, node: &Node, top: &'a Node<'a>, bottom: &Node) -> Result<Modes> {
        let mut degree = self.whole(bottom);
        if degree.is_none() {
            let (all, chosen) =
                (self.linear(top, "a binomial")?, self.linear(bottom, "a binomial")?);
            let left = all.sub(&chosen);
            let is_whole = |f: &Polynomial| f.terms().all(|(_, c)| c.is_integer());
            if left.period > 1 || !is_whole(&all.polynomial) || !is_whole(&chosen.polynomial) {
                return self.refuse(&node.span, "a binomial must have whole, unrounded arguments");
            }
            let Some(fixed) = left.as_constant() else {
                let place = (node.span.start, node.span.end);
                let binomial = Binomial { chosen: chosen.polynomial, left: left.polynomial, place };
                return Ok(Modes::single(
                    Mode { binomial: Some(binomial), ..Mode::periodic(1) },
                    0,
                ));
            };
            self.require(&all, &top.span, "this may be negative")?;
            degree = Some(fixed.to_integer());
        }
        let mut base = self.modes(top)?;
        base.add(Modes::constant());
        let degree =
            degree.filter(Signed::is_positive).map_or(0, |d| d.to_u64().unwrap_or(u64::MAX));
        self.raised(&base, degree, &node.span)
    }
}
