//! `sum(body, k=a..b)`: partial sums, convolutions and binomial transforms.
//!
//! The body is multiplied out into terms f(n)·g(k)·h(n − k). A sum with b < a is 0. Sums of other
//! shapes are left to [`fitting`](super::fitting), which is slower.

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{Budget, Reshape, from_coprime, rational};
use cfinite_poly::{BigInt, BigRational, Limit, QPoly};
use itertools::Itertools;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::bound::SumParts;
use super::expression::{Scope, fail, narrow};
use super::value::{Progression, Value};
use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;

/// What a factor of the body depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Outer,
    Index,
    Difference,
    /// binomial(n, k).
    Binomial,
}

#[derive(Clone, Default)]
struct Term<'a> {
    negative: bool,
    /// Each is marked if it divides.
    factors: Vec<(Role, bool, &'a Node<'a>)>,
}

impl Term<'_> {
    fn with_role(&self, role: Role) -> impl Iterator<Item = (bool, &Node<'_>)> {
        self.factors.iter().filter(move |f| f.0 == role).map(|&(_, divides, node)| (divides, node))
    }
}

/// A sum that is not empty at the first value of its scope.
struct Summation<'a> {
    scope: Scope<'a>,
    index: &'a str,
    low: Progression,
    /// One past the upper bound.
    end: Progression,
}

impl Progression {
    fn skip(&self, count: &BigInt) -> Self {
        Self { first: &self.first + &self.step * count, step: self.step.clone() }
    }
}

impl Scope<'_> {
    pub fn summation(&self, arguments: &[Node], span: &Span) -> Result<Value> {
        let SumParts { body, index, index_span, bounds } = SumParts::of(arguments, span)?;
        if index == self.variable || self.pinned.contains(&index) {
            return fail(index_span, format!("'{index}' is in use: give the sum another index"));
        }
        let (low, mut end) = (self.bound(&bounds[0])?, self.bound(&bounds[1])?);
        end.first += 1;
        let (length, growth) = (&end.first - &low.first, &end.step - &low.step);
        if !length.is_positive() && !growth.is_positive() {
            return Ok(Value::constant(0));
        }
        let empty = if length.is_positive() { BigInt::ZERO } else { -&length / &growth + 1 };
        let scope = Scope { values: self.values.skip(&empty), ..self.clone() };
        let sum = Summation { scope, index, low: low.skip(&empty), end: end.skip(&empty) };
        let mut total = sum.total(body)?;
        if growth.is_negative() {
            total = self.truncated(&total, &length.div_ceil(&-growth))?;
        }
        Ok(self.delayed(&total, &empty)?.into())
    }

    fn bound(&self, node: &Node) -> Result<Progression> {
        match self.evaluate(node)?.progressions(self.context)?.as_deref() {
            Some([bound]) => Ok(bound.clone()),
            _ => fail(
                &node.span,
                format!(
                    "a bound of a sum must be linear in {}, with integer values",
                    self.variable
                ),
            ),
        }
    }

    fn count(&self, count: &BigInt) -> Result<usize> {
        let count = count.to_usize().unwrap_or(usize::MAX);
        self.context.check(Limit::Degree, count as f64)?;
        Ok(count)
    }

    /// The first `count` terms of `a`, then zeros.
    fn truncated(&self, a: &CFinite, count: &BigInt) -> Result<CFinite> {
        let terms = a.terms_with(0, self.count(count)?, self.context)?;
        Ok(CFinite::from_parts(0, QPoly::from_iter(terms).into()))
    }

    /// `count` zeros, then the terms of `a`.
    fn delayed(&self, a: &CFinite, count: &BigInt) -> Result<CFinite> {
        let (numerator, denominator) = a.generating_function().integer_parts();
        let numerator = numerator.shifted(self.count(count)?);
        Ok(CFinite::from_parts(0, from_coprime(numerator, denominator.clone())))
    }

    /// The terms of `a` at `places`, taken as 0 before its first.
    pub(super) fn zero_before_start(&self, a: &CFinite, places: &Progression) -> Result<CFinite> {
        let Progression { first, step } = places;
        if step.is_negative() && !first.is_negative() {
            let terms = a.terms_with(0, self.count(&(first + 1))?, self.context)?;
            let stride = step.magnitude().to_usize().unwrap_or(usize::MAX);
            let reached = QPoly::from_iter(terms.into_iter().rev().step_by(stride));
            return Ok(CFinite::from_parts(0, reached.into()));
        }
        if first.is_negative() && !step.is_positive() {
            return Ok(CFinite::default());
        }
        let skipped = if first.is_negative() { (-first).div_ceil(step) } else { BigInt::ZERO };
        let rest = a.sampled(narrow(&places.skip(&skipped).first)?, narrow(step)?, self.context)?;
        self.delayed(&rest, &skipped)
    }
}

impl<'a> Summation<'a> {
    fn total(mut self, body: &'a Node<'a>) -> Result<CFinite> {
        let context = self.scope.context;
        let mut total = Value::constant(0);
        // Finding the roles evaluates constant factors, and a falling bound needs g once more.
        let is_mixed = body.mentions(self.index) && body.mentions(self.scope.variable);
        let falling = [&self.low, &self.end].into_iter().filter(|edge| edge.step.is_negative());
        self.scope.repeats *= (1 + usize::from(is_mixed) + falling.count()) as f64;
        context.admit(cost::summed_terms(self.scope.repeats))?;
        let terms = self.expand(body, false)?;
        self.scope.repeats *= terms.len() as f64;
        for term in terms {
            let outer = self.scope.product(term.with_role(Role::Outer))?;
            let outer = if term.negative { outer.scale(-1) } else { outer };
            total = total.add(outer.mul(Value::Sequence(self.inner(&term)?), context)?, context)?;
        }
        total.into_sequence(context)
    }

    /// Multiplies out `node` until every factor has a role.
    fn expand(&self, node: &'a Node<'a>, divides: bool) -> Result<Vec<Term<'a>>> {
        if let Some(role) = self.role(node)?.filter(|&role| role != Role::Binomial || !divides) {
            return Ok(vec![Term { negative: false, factors: vec![(role, divides, node)] }]);
        }
        let mut terms = Vec::new();
        match &node.kind {
            Kind::Sum(parts) if !divides => {
                for (minus, part) in parts {
                    let signed = |t: Term<'a>| Term { negative: t.negative != *minus, ..t };
                    terms.extend(self.expand(part, false)?.into_iter().map(signed));
                    self.scope.context.admit(cost::summed_terms(terms.len() as f64))?;
                }
            }
            Kind::Product(parts) => {
                terms.push(Term::default());
                for (inverts, part) in parts {
                    let choices = self.expand(part, divides != *inverts)?;
                    let count = terms.len() as f64 * choices.len() as f64;
                    self.scope.context.admit(cost::summed_terms(count * parts.len() as f64))?;
                    let join = |(a, b): (&Term<'a>, &Term<'a>)| Term {
                        negative: a.negative != b.negative,
                        factors: [&a.factors[..], &b.factors].concat(),
                    };
                    terms = terms.iter().cartesian_product(&choices).map(join).collect();
                }
            }
            _ => {
                let (n, k) = (self.scope.variable, self.index);
                let message = if self.convolves() {
                    format!(
                        "each factor of a sum must depend on {k} alone, {n} alone or {n}-{k} alone"
                    )
                } else {
                    format!(
                        "with these bounds, each factor of a sum must depend on {k} alone or {n} alone"
                    )
                };
                return fail(&node.span, message);
            }
        }
        Ok(terms)
    }

    fn role(&self, node: &Node) -> Result<Option<Role>> {
        let (n, k) = (self.scope.variable, self.index);
        let is_named = |node: &Node, name| matches!(node.kind, Kind::Name(own) if own == name);
        let are_n_and_k = |nodes: &[Node]| match nodes {
            [top, bottom] => is_named(top, n) && is_named(bottom, k),
            _ => false,
        };
        Ok(match &node.kind {
            _ if !node.mentions(k) => Some(Role::Outer),
            _ if !node.mentions(n) => Some(Role::Index),
            Kind::Call("binomial", arguments) if are_n_and_k(arguments) => Some(Role::Binomial),
            _ if self.convolves() && self.is_steady(node)? => Some(Role::Difference),
            _ => None,
        })
    }

    /// Whether n rises by 1 and each bound is fixed or keeps pace with it.
    fn convolves(&self) -> bool {
        let steps = [&self.scope.values.step, &self.low.step, &self.end.step].map(BigInt::to_i8);
        matches!(steps, [Some(1), Some(0), Some(0 | 1)] | [Some(1), Some(1), Some(1)])
    }

    /// Whether `node` depends on n and k only through n − k.
    fn is_steady(&self, node: &Node) -> Result<bool> {
        Ok(self.drift(node)?.is_some_and(|drift| drift.is_zero()))
    }

    fn varies(&self, node: &Node) -> bool {
        node.mentions(self.index) || node.mentions(self.scope.variable)
    }

    /// How much `node` gains when n and k both gain 1, if its form shows that to be a constant.
    fn drift(&self, node: &Node) -> Result<Option<BigRational>> {
        let parts: Vec<&Node> = match &node.kind {
            _ if !self.varies(node) => Vec::new(),
            Kind::Number(_) | Kind::Name(_) => return Ok(Some(BigRational::one())),
            Kind::Sum(terms) => {
                let mut total = BigRational::zero();
                for (minus, term) in terms {
                    let Some(drift) = self.drift(term)? else { return Ok(None) };
                    total = rational::add(&total, &if *minus { -drift } else { drift });
                }
                return Ok(Some(total));
            }
            Kind::Product(factors) => {
                let (varying, fixed): (Vec<_>, Vec<_>) = factors
                    .iter()
                    .map(|(divides, f)| (*divides, f))
                    .partition(|f| self.varies(f.1));
                let is_number = |(_, factor): &(bool, &Node)| {
                    factor.free_names().iter().all(|name| self.scope.pinned.contains(name))
                };
                if let [(false, factor)] = varying[..] {
                    return Ok(match self.drift(factor)? {
                        // The other factors may hold the index of an inner sum.
                        Some(drift) if !drift.is_zero() && !fixed.iter().all(is_number) => None,
                        Some(drift) if !drift.is_zero() => {
                            self.scope.product(fixed)?.scale(drift).as_constant()
                        }
                        other => other,
                    });
                }
                varying.into_iter().map(|(_, factor)| factor).collect()
            }
            _ => node.children(),
        };
        for part in parts {
            if !self.is_steady(part)? {
                return Ok(None);
            }
        }
        Ok(Some(BigRational::zero()))
    }

    /// g(`first`), g(`first` + `step`), …
    fn summands(&self, term: &Term, first: BigInt, step: BigInt) -> Result<CFinite> {
        let values = Progression { first, step };
        let scope = Scope { variable: self.index, values, ..self.scope.clone() };
        scope.product(term.with_role(Role::Index))?.into_sequence(scope.context)
    }

    /// The sum of a term without its factors in n alone.
    fn inner(&self, term: &Term) -> Result<CFinite> {
        let context = self.scope.context;
        let g = self.summands(term, self.low.first.clone(), BigInt::one())?;
        let length = &self.end.first - &self.low.first;
        if let Some((_, binomial)) = term.with_role(Role::Binomial).next() {
            return self.binomial_sum(term, &g, binomial);
        }
        if term.with_role(Role::Difference).next().is_some() {
            return self.convolution(term, g, &length);
        }
        let first = g.partial_sums_with(context)?.sampled(narrow(&(length - 1))?, 0, context)?;
        let gained = first.add_with(&self.swept(term, &g, &self.end)?, context)?;
        gained.sub_with(&self.swept(term, &g, &self.low)?, context)
    }

    /// The sum of the g(k) that `edge` has passed since its first value, negated if it falls.
    fn swept(&self, term: &Term, g: &CFinite, edge: &Progression) -> Result<CFinite> {
        let context = self.scope.context;
        let passed = match narrow(&edge.step)? {
            0 => return Ok(CFinite::default()),
            1.. => g.sampled(narrow(&(&edge.first - &self.low.first))?, 1, context)?,
            _ => -self.summands(term, &edge.first - 1, -BigInt::one())?,
        };
        let sums = self.scope.delayed(&passed, &BigInt::one())?.partial_sums_with(context)?;
        sums.sampled(0, narrow(&edge.step.abs())?, context)
    }

    fn convolution(&self, term: &Term, mut g: CFinite, length: &BigInt) -> Result<CFinite> {
        // h starts at the least n − k. A fixed length cuts off whichever factor does not move.
        let mut scope = self.scope.clone();
        scope.values.first -= &self.end.first - 1;
        scope.pinned.push(self.index);
        let context = scope.context;
        let mut h = scope.product(term.with_role(Role::Difference))?.into_sequence(context)?;
        if self.end.step.is_zero() {
            g = scope.truncated(&g, length)?;
        } else if self.low.step.is_one() {
            h = scope.truncated(&h, length)?;
        }
        g.cauchy_with(&h, context)?.sampled(narrow(&(length - 1))?, 1, context)
    }

    fn binomial_sum(&self, term: &Term, g: &CFinite, binomial: &Node) -> Result<CFinite> {
        let Scope { context, values, variable: n, .. } = &self.scope;
        let alone =
            term.factors.iter().filter(|f| !matches!(f.0, Role::Outer | Role::Index)).count() == 1;
        let up_to_n = self.end.first == &values.first + 1 && self.end.step == values.step;
        if !(alone && up_to_n && values.step.is_one() && self.low.step.is_zero())
            || self.low.first.is_negative()
        {
            let k = self.index;
            let message = format!(
                "binomial({n}, {k}) can be summed only from a fixed {k} >= 0 up to {n}, times factors in {k} alone or {n} alone"
            );
            return fail(&binomial.span, message);
        }
        let transform = self.scope.delayed(g, &self.low.first)?.binomial_transform_with(context)?;
        transform.sampled(narrow(&values.first)?, 1, context)
    }
}
