//! Evaluating a tree exactly, at integer values of its variables or as a power series.

mod combinatorial;
mod functions;
mod infinite;
mod laurent;
mod meter;
mod multiple;
mod named;
mod series;
mod surd;
#[cfg(test)]
mod tests;
mod unknown;

use std::cell::RefCell;
use std::collections::HashMap;

use cfinite_poly::kernel::syntax::{INFINITY, Kind, Node, Span, fault};
use cfinite_poly::kernel::{clamp_exponent, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context};
use num_traits::{One, Signed, ToPrimitive};

pub use laurent::Laurent;
pub use series::Expansion;
pub use surd::Surd;

use super::holonomic;
use super::symbolic::expression::Names;
use crate::cost;
use crate::error::{Error, Result};
use meter::Meter;

/// Names that stand for a number unless they are bound.
pub const CONSTANTS: [&str; 5] = ["e", "E", "I", "Pi", "phi"];

/// The variables with their values. A later entry hides an earlier one.
pub type Bindings<'t> = Vec<(&'t str, BigInt)>;

/// Why a node has no value.
#[derive(Debug)]
pub enum Fault {
    /// It has none at this point, as with a division by zero.
    Undefined(Span, String),
    /// It needs a term, of a sequence that the text itself speaks of, that is not known.
    Missing { span: Span, name: String, index: BigInt },
    /// A series here seems to be 0, and more of its terms must tell.
    Imprecise(Span),
    /// It cannot be evaluated exactly, or a limit is passed.
    Refused(Error),
}

pub type Outcome<T> = Result<T, Fault>;

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

impl Fault {
    /// The error, with `when` after the cause if that holds only at some points.
    pub fn into_error(self, when: &str) -> Error {
        match self {
            Self::Undefined(span, cause) => fault(&span, cause + when).into(),
            Self::Missing { span, name, index } => {
                let index = integer::to_decimal(&index);
                fault(&span, format!("too few starting values: {name}({index}) is needed{when}"))
                    .into()
            }
            Self::Imprecise(span) => {
                fault(&span, "this series is 0 as far as it can be told, and must not be").into()
            }
            Self::Refused(error) => error,
        }
    }
}

pub fn undefined<T>(span: &Span, cause: impl Into<String>) -> Outcome<T> {
    Err(Fault::Undefined(span.clone(), cause.into()))
}

pub fn refuse<T>(span: &Span, cause: impl Into<String>) -> Outcome<T> {
    Err(fault(span, cause).into())
}

/// Evaluates trees, and counts all its work against one limit.
pub struct Evaluator<'a> {
    names: &'a Names,
    holonomic_names: Option<&'a holonomic::Names>,
    pub meter: Meter,
    /// The known terms of the sequences that the text itself speaks of.
    own: RefCell<HashMap<String, HashMap<i64, Surd>>>,
    memory: RefCell<named::Memory>,
    /// Whether every tree outlives this evaluator, so that a node's address identifies it.
    has_fixed_trees: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(names: &'a Names, context: &Context) -> Self {
        let (own, memory) = Default::default();
        let meter = Meter::new(context);
        Self { names, holonomic_names: None, meter, own, memory, has_fixed_trees: false }
    }

    /// The same, with further sequences.
    pub fn knowing(self, names: &'a holonomic::Names) -> Self {
        Self { holonomic_names: Some(names), ..self }
    }

    /// An evaluator for trees that outlive it, in which `own` are sequences with no terms yet.
    pub fn for_formula(names: &'a Names, own: &[&str], context: &Context) -> Self {
        let own = RefCell::new(own.iter().map(|name| (name.to_string(), HashMap::new())).collect());
        Self { own, has_fixed_trees: true, ..Self::new(names, context) }
    }

    /// The value of `node` at a point.
    pub fn surd<'t>(&self, node: &Node<'t>, point: &[(&'t str, BigInt)]) -> Result<Surd> {
        self.value(node, &mut point.to_vec()).map_err(|fault| fault.into_error(""))
    }

    /// As [`surd`](Self::surd), for a value that must be rational.
    pub fn rational<'t>(
        &self,
        node: &Node<'t>,
        point: &[(&'t str, BigInt)],
    ) -> Result<BigRational> {
        let irrational =
            |value| fault(&node.span, format!("this is {value}, not a rational number"));
        Ok(self.surd(node, point)?.into_rational().map_err(irrational)?)
    }

    fn context(&self) -> &Context {
        &self.meter.context
    }

    pub fn value<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Surd> {
        self.meter.spend(cost::node())?;
        match &node.kind {
            Kind::Number(value) => Ok(value.clone().into()),
            Kind::Name(name)
                if at.iter().all(|(known, _)| known != name) && self.is_sequence(name) =>
            {
                refuse(&node.span, format!("'{name}' needs an argument in brackets"))
            }
            Kind::Name(name) => name_value(name, &node.span, at),
            Kind::Sum(terms) => terms.iter().try_fold(Surd::integer(0), |total, (minus, term)| {
                let value = self.value(term, at)?;
                self.add(&total, &if *minus { value.neg() } else { value }, &term.span)
            }),
            Kind::Product(factors) => self.product(factors, at),
            Kind::Power(pair) => self.power(pair, &node.span, at),
            Kind::Call(name, arguments) => self.call(node, name, arguments, at),
            _ => refuse(&node.span, "expected a formula, not a list, a range or an equation"),
        }
    }

    fn integer<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<BigInt> {
        match self.value(node, at)?.into_rational() {
            Ok(value) if value.is_integer() => Ok(value.into_raw().0),
            _ => undefined(&node.span, "this must be an integer, and is not"),
        }
    }

    fn fraction<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<BigRational> {
        self.value(node, at)?
            .into_rational()
            .or_else(|_| refuse(&node.span, "this must be rational"))
    }

    fn combinable(&self, a: &Surd, b: &Surd, span: &Span) -> Outcome<()> {
        if a.clashes_with(b) {
            return refuse(
                span,
                "a square root of so long a number cannot be combined with others",
            );
        }
        let (bits, denominators) =
            (a.bits() + b.bits(), a.denominator_bits() + b.denominator_bits());
        Ok(self.meter.spend(cost::reducing(bits, denominators))?)
    }

    pub fn add(&self, a: &Surd, b: &Surd, span: &Span) -> Outcome<Surd> {
        self.combinable(a, b, span)?;
        Ok(a.add(b))
    }

    fn mul(&self, a: &Surd, b: &Surd, span: &Span) -> Outcome<Surd> {
        self.combinable(a, b, span)?;
        let pairs = (a.root_count() + 1) as f64 * (b.root_count() + 1) as f64;
        self.meter.spend(cost::multiplying(a.bits(), b.bits()) * pairs)?;
        Ok(a.mul(b))
    }

    fn recip(&self, value: &Surd, span: &Span) -> Outcome<Surd> {
        if value.root_count() > 0 {
            self.meter.spend(cost::surd_operation(value.root_count() as f64, value.bits()))?;
        }
        value.recip().map_or_else(|| undefined(span, "division by zero"), Ok)
    }

    fn product<'t>(&self, factors: &[(bool, Node<'t>)], at: &mut Bindings<'t>) -> Outcome<Surd> {
        // A false bracket gives 0 whatever it multiplies (Knuth, Two notes on notation).
        for (divides, factor) in factors {
            let is_bracket = !divides && matches!(factor.kind, Kind::Call("iverson", _));
            if is_bracket && self.value(factor, at)?.is_zero() {
                return Ok(Surd::integer(0));
            }
        }
        factors.iter().try_fold(Surd::integer(1), |total, (divides, factor)| {
            let value = self.value(factor, at)?;
            let value = if *divides { self.recip(&value, &factor.span)? } else { value };
            self.mul(&total, &value, &factor.span)
        })
    }

    fn power<'t>(
        &self,
        [base, exponent]: &[Node<'t>; 2],
        span: &Span,
        at: &mut Bindings<'t>,
    ) -> Outcome<Surd> {
        let base = self.value(base, at)?;
        if exponent.is_astronomical() && base.bits() > 1.0 {
            self.meter.spend(cost::multiplying(f64::INFINITY, f64::INFINITY))?;
        }
        let exponent = self.fraction(exponent, at)?;
        let base =
            if exponent.is_integer() { base } else { self.root(&base, exponent.denom(), span)? };
        if base.is_zero() && exponent.is_negative() {
            return undefined(span, "division by zero");
        }
        let exponent = clamp_exponent(exponent.numer());
        let bits =
            base.as_rational().map_or(base.bits(), rational::size) * exponent.unsigned_abs() as f64;
        self.meter.spend(cost::multiplying(bits / 2.0, bits / 2.0))?;
        Ok(base.pow(exponent, self.context())?)
    }

    /// The root of this degree, where that is a surd.
    fn root(&self, value: &Surd, degree: &BigInt, span: &Span) -> Outcome<Surd> {
        let inexact = || {
            refuse(
                span,
                "this root is irrational, and of those only square roots of rationals are exact",
            )
        };
        let (Some(value), Some(degree)) = (value.as_rational(), degree.to_u32()) else {
            return inexact();
        };
        self.meter.spend(cost::root(rational::size(value)))?;
        if degree == 2 {
            return Ok(Surd::sqrt(value));
        }
        let odd_part = if degree % 2 == 0 { degree / 2 } else { degree };
        let exact = |n: &BigInt| {
            let root = (!n.is_negative()).then(|| n.nth_root(odd_part))?;
            (integer::pow(&root, odd_part.into()) == *n).then_some(root)
        };
        let Some((numerator, denominator)) = exact(value.numer()).zip(exact(value.denom())) else {
            return inexact();
        };
        let root = BigRational::new_raw(numerator, denominator);
        Ok(if odd_part == degree { root.into() } else { Surd::sqrt(&root) })
    }

    /// Runs `round` with `index` bound to each value of `domain`.
    fn over<'t>(
        &self,
        index: &'t str,
        domain: &Domain,
        at: &mut Bindings<'t>,
        mut round: impl FnMut(&mut Bindings<'t>) -> Outcome<()>,
    ) -> Outcome<()> {
        self.meter.each(domain.count(), |place| bound(index, domain.get(place), at, &mut round))
    }

    fn domain<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Domain> {
        match &node.kind {
            Kind::Range(ends) if is_infinite(node) => {
                refuse(&ends[1].span, "only a power series can be a sum or product without end")
            }
            Kind::Range(ends) => {
                let first = -self.floor(&self.value(&ends[0], at)?.neg(), &ends[0].span)?;
                let last = self.floor(&self.value(&ends[1], at)?, &ends[1].span)?;
                let count = (last - &first + 1_u8).max(BigInt::ZERO).to_u64().unwrap_or(u64::MAX);
                Ok(Domain::Run { first, count })
            }
            Kind::Call(_, whole) if whole.len() == 1 => {
                Ok(Domain::Listed(self.divisors(&whole[0], at)?))
            }
            _ => refuse(&node.span, "expected a range, as in k=0..n"),
        }
    }

    /// A sum or a product. One whose body has no variable but the index goes on from where it was.
    fn iterated<'t>(&self, node: &Node<'t>, is_sum: bool, at: &mut Bindings<'t>) -> Outcome<Surd> {
        let Some((body, index, domain)) = node.binding() else {
            return refuse(
                &node.span,
                "expected a term and an index, as in sum(term, k=first..last)",
            );
        };
        let mut domain = self.domain(domain, at)?;
        let whole = domain.clone();
        let is_prefix = self.has_fixed_trees && body.free_names().iter().all(|name| *name == index);
        let earlier =
            is_prefix.then(|| self.memory.borrow_mut().prefixes.remove(&site(node))).flatten();
        let mut total = match (earlier, &mut domain) {
            (
                Some((Domain::Run { first: from, count: done }, total)),
                Domain::Run { first, count },
            ) if from == *first && done <= *count => {
                (*first, *count) = (from + done, *count - done);
                total
            }
            _ => Surd::integer(u8::from(!is_sum)),
        };
        self.over(index, &domain, at, |at| {
            let value = self.value(body, at)?;
            total = if is_sum {
                self.add(&total, &value, &node.span)?
            } else {
                self.mul(&total, &value, &node.span)?
            };
            Ok(())
        })?;
        if is_prefix {
            self.memory.borrow_mut().prefixes.insert(site(node), (whole, total.clone()));
        }
        Ok(total)
    }
}

/// The values of an index.
#[derive(Clone)]
enum Domain {
    Run { first: BigInt, count: u64 },
    Listed(Vec<u64>),
}

impl Domain {
    fn count(&self) -> u64 {
        match self {
            Self::Run { count, .. } => *count,
            Self::Listed(values) => values.len() as u64,
        }
    }

    fn get(&self, place: u64) -> BigInt {
        match self {
            Self::Run { first, .. } => first + place,
            Self::Listed(values) => {
                values[usize::try_from(place).expect("it is in the list")].into()
            }
        }
    }
}

fn is_infinite(domain: &Node) -> bool {
    matches!(&domain.kind, Kind::Range(ends) if matches!(ends[1].kind, Kind::Name(INFINITY)))
}

/// What identifies a node while its tree lives.
fn site(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

/// Runs `inner` with one more variable.
fn bound<'t, T>(
    name: &'t str,
    value: BigInt,
    at: &mut Bindings<'t>,
    inner: impl FnOnce(&mut Bindings<'t>) -> T,
) -> T {
    at.push((name, value));
    let result = inner(at);
    at.pop();
    result
}

fn name_value(name: &str, span: &Span, at: &Bindings) -> Outcome<Surd> {
    let half = || Surd::from(BigRational::new_raw(BigInt::one(), 2.into()));
    match (at.iter().rfind(|(variable, _)| *variable == name), name) {
        (Some((_, value)), _) => Ok(Surd::integer(value.clone())),
        (None, "I") => Ok(Surd::sqrt(&-BigRational::one())),
        (None, "phi") => {
            Ok(Surd::sqrt(&BigInt::from(5).into()).add(&Surd::integer(1)).mul(&half()))
        }
        (None, "e" | "E" | "Pi" | INFINITY) => {
            refuse(span, format!("{name} has no exact value here"))
        }
        _ => refuse(span, format!("unknown name '{name}'")),
    }
}
