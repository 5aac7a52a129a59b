//! Evaluating an expression in an index as a holonomic sequence.

use cfinite_poly::kernel::syntax::{Kind, Node, Span, is_built_in};
use cfinite_poly::kernel::{Budget, clamp_exponent};
use cfinite_poly::{BigInt, BigRational, Context, ErrorKind, QPoly, RationalFunction, ZPoly};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Names;
use super::hypergeometric::{is_gamma_quotient, well_known};
use crate::cost;
use crate::error::Result;
use crate::holonomic::{Holonomic, forms_size};
use crate::text::reader::Reader;
use crate::text::symbolic::expression::{Scope, blame, fail, narrow};
use crate::text::symbolic::value::{Progression, Value};

/// An argument is split into at most so many residue classes.
const LONGEST_PERIOD: usize = 12;

/// Gives the values of a node along the progression of a scope, numbered from 0.
#[derive(Clone)]
pub struct Evaluator<'a> {
    /// It evaluates the parts that are C-finite.
    pub(super) scope: Scope<'a>,
    names: &'a Names,
}

/// The numbers `first` + `step`·j.
#[derive(Clone)]
pub(super) struct Linear {
    pub first: BigRational,
    pub step: BigInt,
}

/// The arguments of a call.
enum Arguments {
    Linear(Vec<Linear>),
    /// They are linear in each of so many residue classes.
    Periodic(usize),
}

pub(super) fn not_holonomic<T>(span: &Span, cause: &str) -> Result<T> {
    fail(span, format!("neither C-finite nor holonomic as written: {cause}"))
}

impl<'a> Evaluator<'a> {
    /// For a `variable` that runs up from `start`.
    pub fn new(reader: &'a Reader, variable: &'a str, start: BigInt) -> Self {
        let scope = Scope::new(reader.names(), reader.limits(), variable, start);
        Self { scope, names: reader.holonomic_names() }
    }

    /// The same, with another variable that runs up from `start`.
    pub(super) fn running<'b>(&self, variable: &'b str, start: BigInt) -> Evaluator<'b>
    where
        'a: 'b,
    {
        let values = Progression { first: start, step: 1.into() };
        Evaluator { scope: Scope { variable, values, ..self.scope.clone() }, names: self.names }
    }

    pub(super) fn context(&self) -> &'a Context {
        self.scope.context
    }

    pub fn evaluate(&self, node: &Node) -> Result<Holonomic> {
        let fault = match self.scope.evaluate(node) {
            Ok(Value::Polynomial(f)) => return self.of_rational(&f.into()),
            Ok(Value::Sequence(a)) => return Holonomic::converted(&a)?.tidied(self.context()),
            Err(fault) if fault.kind() == ErrorKind::Parse => fault,
            Err(error) => return Err(error),
        };
        let value = match &node.kind {
            Kind::Sum(terms) => self.sum(terms, |term| self.evaluate(term)),
            Kind::Product(factors) => {
                self.product(factors.iter().map(|(divides, f)| (*divides, f)))
            }
            Kind::Power(pair) => self.power(&pair[0], &pair[1], &node.span),
            Kind::Call("sum", _) => self.summation(node),
            Kind::Call("product", _) => self.iterated_product(node),
            Kind::Call(name, arguments) if is_built_in(name) || self.names.contains_key(*name) => {
                self.call(node, name, arguments)
            }
            _ => Err(fault),
        };
        blame(&node.span, value)
    }

    /// A rational function of the variable times `node`.
    pub fn times_rational(&self, factor: &RationalFunction, node: &Node) -> Result<Holonomic> {
        let index = QPoly::from_iter([&self.scope.values.first, &self.scope.values.step]);
        let factor = self.of_rational(&factor.compose_with(&index.into(), self.context())?)?;
        self.evaluate(node)?.hadamard_with(&factor, self.context())
    }

    /// The values of a function at 0, 1, 2, …
    fn of_rational(&self, f: &RationalFunction) -> Result<Holonomic> {
        let (context, (numerator, denominator)) = (self.context(), f.integer_parts());
        let (degree, bits) = forms_size([numerator, denominator]);
        context.admit(cost::forms(1.0, 1.0, 2.0 * degree, 2.0 * (bits + degree)))?;
        let before = |p: &ZPoly| p.taylor_shift_with(-1, context);
        let rule = match f.is_zero() {
            true => vec![ZPoly::one()],
            false => vec![denominator * before(numerator)?, -(numerator * before(denominator)?)],
        };
        Holonomic::from_rule(0, (rule, 0), context, |count| {
            (0..count).map(|j| Ok(f.evaluate_with(j, context)?)).collect()
        })
    }

    pub(super) fn constant(&self, value: BigRational) -> Result<Holonomic> {
        self.of_rational(&RationalFunction::constant(value))
    }

    pub(super) fn sum(
        &self,
        terms: &[(bool, Node)],
        value: impl Fn(&Node) -> Result<Holonomic>,
    ) -> Result<Holonomic> {
        let signed =
            |(minus, term): &(bool, Node)| value(term).map(|a| if *minus { -&a } else { a });
        terms
            .iter()
            .map(signed)
            .reduce(|sum, a| sum?.add_with(&a?, self.context()))
            .expect("a sum has a term")
    }

    /// The product of nodes, each marked if it divides.
    pub(super) fn product<'n, 't: 'n>(
        &self,
        factors: impl IntoIterator<Item = (bool, &'n Node<'t>)>,
    ) -> Result<Holonomic> {
        let factor = |(divides, node)| if divides { self.recip(node) } else { self.evaluate(node) };
        let product =
            factors.into_iter().map(factor).reduce(|a, b| a?.hadamard_with(&b?, self.context()));
        product.unwrap_or_else(|| self.constant(BigRational::from_integer(1.into())))
    }

    fn recip(&self, node: &Node) -> Result<Holonomic> {
        match blame(&node.span, self.evaluate(node)?.recip(self.context()))? {
            Some(reciprocal) => Ok(reciprocal),
            None => not_holonomic(
                &node.span,
                "a divisor must be hypergeometric, as a product of factorials is",
            ),
        }
    }

    fn power(&self, base: &Node, exponent: &Node, span: &Span) -> Result<Holonomic> {
        let constant = match self.scope.evaluate(exponent) {
            Err(fault) if fault.kind() == ErrorKind::Parse => None,
            value => value?.as_constant().filter(BigRational::is_integer),
        };
        let Some(exponent) = constant else {
            let n = self.scope.variable;
            return not_holonomic(
                span,
                &format!("an exponent must be an integer, or under a constant base linear in {n}"),
            );
        };
        let base = if exponent.is_negative() { self.recip(base)? } else { self.evaluate(base)? };
        self.raised(&base, clamp_exponent(exponent.numer()).unsigned_abs())
    }

    pub(super) fn raised(&self, base: &Holonomic, exponent: u64) -> Result<Holonomic> {
        if exponent == 0 {
            return self.constant(BigRational::from_integer(1.into()));
        }
        let ((degree, bits), count) = (forms_size(base.coefficients()), exponent as f64);
        // A power of r solutions has at least so many.
        let order = 1.0 + count * (base.order().max(1) - 1) as f64;
        self.context().admit(cost::forms(
            order * order,
            order,
            count * degree * order,
            count * bits,
        ))?;
        (0..exponent.ilog2()).rev().try_fold(base.clone(), |power, bit| {
            let square = power.hadamard_with(&power, self.context())?;
            if exponent >> bit & 1 == 1 {
                square.hadamard_with(base, self.context())
            } else {
                Ok(square)
            }
        })
    }

    fn call(&self, node: &Node, name: &str, arguments: &[Node]) -> Result<Holonomic> {
        let named = self.names.get(name).filter(|_| arguments.len() == 1).cloned();
        let sequence =
            named.map_or_else(|| well_known(name, arguments, &self.scope), |it| Ok(Some(it)))?;
        if sequence.is_none() && !is_gamma_quotient(name, arguments.len()) {
            return not_holonomic(
                &node.span,
                &format!("this use of '{name}' has no known recurrence"),
            );
        }
        // The double factorial is hypergeometric in steps of 2.
        let unit = if name == "double_factorial" { 2 } else { 1 };
        self.along(
            &arguments.iter().collect::<Vec<_>>(),
            unit,
            &|evaluator, values| match &sequence {
                Some(sequence) => evaluator.sampled(sequence, &values[0], &arguments[0]),
                None => evaluator.gamma_quotient(node, name, values),
            },
        )
    }

    /// Takes `part` where the `arguments` are linear, with steps that `unit` divides. If that is
    /// only so in residue classes, the parts are interlaced.
    pub(super) fn along(
        &self,
        arguments: &[&Node],
        unit: u8,
        part: &dyn Fn(&Self, &[Linear]) -> Result<Holonomic>,
    ) -> Result<Holonomic> {
        let period = match self.arguments(arguments, unit)? {
            Arguments::Linear(values) => return part(self, &values),
            Arguments::Periodic(period) => period,
        };
        let Progression { first, step } = &self.scope.values;
        let class = |place: usize| {
            let mut class = self.clone();
            class.scope.values = Progression { first: first + step * place, step: step * period };
            class.along(arguments, unit, part)
        };
        Holonomic::interlace(&(0..period).map(class).collect::<Result<Vec<_>>>()?, self.context())
    }

    fn arguments(&self, nodes: &[&Node], unit: u8) -> Result<Arguments> {
        let (mut values, mut period) = (Vec::new(), 1);
        for node in nodes {
            let n = self.scope.variable;
            let nonlinear = || {
                not_holonomic(
                    &node.span,
                    &format!("an argument must be linear in {n}, or rounded from such"),
                )
            };
            let (first, step) = match self.scope.evaluate(node) {
                Ok(Value::Polynomial(f)) if f.degree() < Some(2) => {
                    (f.coefficient(0), f.coefficient(1))
                }
                Ok(value) => match value.progressions(self.context())?.as_deref() {
                    Some([only]) => (only.first.clone().into(), only.step.clone().into()),
                    Some(classes) if classes.len() <= LONGEST_PERIOD => {
                        return Ok(Arguments::Periodic(classes.len()));
                    }
                    _ => return nonlinear(),
                },
                Err(fault) if fault.kind() == ErrorKind::Parse && node.mentions(n) => {
                    return nonlinear();
                }
                Err(error) => return Err(error),
            };
            let classes = (&step / BigInt::from(unit)).denom().to_usize();
            let Some(classes) = classes.filter(|&classes| classes <= LONGEST_PERIOD) else {
                return nonlinear();
            };
            period = classes.lcm(&period);
            values.push(Linear { first, step: step.to_integer() });
        }
        Ok(if period == 1 { Arguments::Linear(values) } else { Arguments::Periodic(period) })
    }

    /// The terms of `sequence` at the indices `places`, which `node` spells.
    pub(super) fn sampled(
        &self,
        sequence: &Holonomic,
        places: &Linear,
        node: &Node,
    ) -> Result<Holonomic> {
        if !places.first.is_integer() {
            return fail(&node.span, "an index must be an integer");
        } else if places.step.is_negative() {
            return fail(&node.span, "this index falls below the first of its sequence");
        }
        let first = narrow(places.first.numer())?;
        if places.step.is_zero() {
            return self.constant(sequence.term_with(first, self.context())?);
        }
        sequence.sampled(first, narrow(&places.step)?, self.context())
    }
}
