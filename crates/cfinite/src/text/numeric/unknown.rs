//! Solving an equation for one term of a sequence.

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::{BigInt, BigRational};
use num_traits::ToPrimitive;

use super::{Bindings, Evaluator, Fault, Outcome, Surd, bound, refuse, undefined};

/// An equation is given up on when the unknown's degree passes this, though it might yet cancel.
const DEGREE_MAX: usize = 4;

/// Coefficients from the constant up, with no 0 at the end.
type Polynomial = Vec<Surd>;

/// A quotient of polynomials in the unknown term, not reduced. No denominator stands for 1.
struct Quotient {
    numerator: Polynomial,
    denominator: Option<Polynomial>,
}

impl Quotient {
    fn constant(value: Surd) -> Self {
        Self {
            numerator: if value.is_zero() { Vec::new() } else { vec![value] },
            denominator: None,
        }
    }

    fn neg(self) -> Self {
        Self { numerator: self.numerator.iter().map(Surd::neg).collect(), ..self }
    }
}

struct Solver<'e> {
    evaluator: &'e Evaluator<'e>,
    name: &'e str,
    index: BigInt,
    span: &'e Span,
}

impl Evaluator<'_> {
    /// The value of the term `name`(`index`), which must not be known, that makes the sides equal.
    pub fn solve<'t>(
        &self,
        [left, right]: [&Node<'t>; 2],
        name: &str,
        index: i64,
        at: &mut Bindings<'t>,
    ) -> Outcome<Surd> {
        let span = &(left.span.start.min(right.span.start)..left.span.end.max(right.span.end));
        let solver = Solver { evaluator: self, name, index: index.into(), span };
        let difference = solver.add(solver.split(left, at)?, solver.split(right, at)?.neg())?;
        let root = match &difference.numerator[..] {
            [constant, slope] => self.mul(&constant.neg(), &self.recip(slope, span)?, span)?,
            [] => {
                return undefined(
                    span,
                    format!("any {name}({index}) fits the rule, so it must be given"),
                );
            }
            [_] => {
                return undefined(
                    span,
                    format!("no {name}({index}) fits the rule, so it must be given"),
                );
            }
            _ => return solver.unsolvable(),
        };
        let horner = |value: Surd, coefficient: &Surd| value.mul(&root).add(coefficient);
        match difference.denominator {
            Some(f) if f.iter().rev().fold(Surd::integer(0), horner).is_zero() => {
                undefined(span, "division by zero")
            }
            _ => Ok(root),
        }
    }

    /// The greatest index at which `node` calls one of the text's own sequences, and the first
    /// sequence that it calls there. An index of a sum is tried at its two ends.
    pub fn newest_term<'t>(
        &self,
        node: &Node<'t>,
        at: &mut Bindings<'t>,
    ) -> Outcome<Option<(BigRational, &'t str)>> {
        let mut found = Vec::new();
        let tolerated = |fault| match fault {
            Fault::Refused(error) if error.span().is_none() => Err(Fault::Refused(error)),
            _ => Ok(()),
        };
        if !self.speaks_of_own(node) {
            return Ok(None);
        } else if let Some((body, index, domain)) = node.binding() {
            for end in domain.children() {
                match self.value(end, at).and_then(|value| self.floor(&value, &end.span)) {
                    Ok(value) => {
                        found.extend(bound(index, value, at, |at| self.newest_term(body, at))?)
                    }
                    Err(fault) => tolerated(fault)?,
                }
            }
        } else {
            if let Kind::Call(name, arguments) = &node.kind
                && let ([index], true) = (&arguments[..], self.is_own(name))
            {
                self.fraction(index, at)
                    .map(|index| found.push((index, *name)))
                    .or_else(tolerated)?;
            }
            for child in node.children() {
                found.extend(self.newest_term(child, at)?);
            }
        }
        Ok(found.into_iter().rev().max_by(|a, b| cfinite_poly::kernel::rational::cmp(&a.0, &b.0)))
    }

    pub fn speaks_of_own(&self, node: &Node) -> bool {
        node.any(&|kind| matches!(kind, Kind::Call(name, _) if self.is_own(name)))
    }
}

impl Solver<'_> {
    fn unsolvable<T>(&self) -> Outcome<T> {
        refuse(
            self.span,
            format!(
                "this cannot be solved for its newest term of {}: it must be linear in that",
                self.name
            ),
        )
    }

    fn split<'t>(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Quotient> {
        let evaluator = self.evaluator;
        match evaluator.value(node, at) {
            Err(Fault::Missing { name, index, .. }) if name == self.name && index == self.index => {
            }
            value => return value.map(Quotient::constant),
        }
        let (zero, one) =
            (Quotient::constant(Surd::integer(0)), Quotient::constant(Surd::integer(1)));
        match (&node.kind, node.binding()) {
            (Kind::Call(name, index), _) if *name == self.name => {
                match evaluator.value(&index[0], at) {
                    Ok(_) => Ok(Quotient {
                        numerator: vec![Surd::integer(0), Surd::integer(1)],
                        denominator: None,
                    }),
                    Err(_) => self.unsolvable(),
                }
            }
            (Kind::Sum(terms), _) => terms.iter().try_fold(zero, |total, (minus, term)| {
                let term = self.split(term, at)?;
                self.add(total, if *minus { term.neg() } else { term })
            }),
            (Kind::Product(factors), _) => {
                factors.iter().try_fold(one, |total, (divides, factor)| {
                    self.mul(total, &self.split(factor, at)?, *divides, &factor.span)
                })
            }
            (Kind::Power(pair), _) if !evaluator.speaks_of_own(&pair[1]) => {
                let exponent = evaluator.fraction(&pair[1], at)?;
                let small = exponent.numer().to_i8().filter(|_| exponent.is_integer());
                let (Some(exponent), base) = (small, self.split(&pair[0], at)?) else {
                    return self.unsolvable();
                };
                (0..exponent.unsigned_abs())
                    .try_fold(one, |total, _| self.mul(total, &base, exponent < 0, &node.span))
            }
            (Kind::Call(name @ ("sum" | "product"), _), Some((body, index, domain)))
                if !evaluator.speaks_of_own(domain) =>
            {
                let mut total = Some(if *name == "sum" { zero } else { one });
                evaluator.over(index, &evaluator.domain(domain, at)?, at, |at| {
                    let (so_far, next) =
                        (total.take().expect("it is put back"), self.split(body, at)?);
                    total = Some(if *name == "sum" {
                        self.add(so_far, next)?
                    } else {
                        self.mul(so_far, &next, false, &node.span)?
                    });
                    Ok(())
                })?;
                Ok(total.expect("it is put back"))
            }
            _ => self.unsolvable(),
        }
    }

    fn add(&self, a: Quotient, b: Quotient) -> Outcome<Quotient> {
        let mut numerator = self.times(a.numerator, b.denominator.as_ref())?;
        let other = self.times(b.numerator, a.denominator.as_ref())?;
        numerator.resize(numerator.len().max(other.len()), Surd::integer(0));
        for (total, term) in numerator.iter_mut().zip(&other) {
            *total = self.evaluator.add(total, term, self.span)?;
        }
        numerator.truncate(numerator.iter().rposition(|c| !c.is_zero()).map_or(0, |top| top + 1));
        Ok(Quotient {
            numerator,
            denominator: self.denominators(a.denominator, b.denominator.as_ref())?,
        })
    }

    fn mul(&self, a: Quotient, b: &Quotient, divides: bool, span: &Span) -> Outcome<Quotient> {
        if divides && b.numerator.is_empty() {
            return undefined(span, "division by zero");
        }
        let parts = (Some(&b.numerator), b.denominator.as_ref());
        let (above, below) = if divides { (parts.1, parts.0) } else { parts };
        Ok(Quotient {
            numerator: self.times(a.numerator, above)?,
            denominator: self.denominators(a.denominator, below)?,
        })
    }

    fn denominators(
        &self,
        f: Option<Polynomial>,
        g: Option<&Polynomial>,
    ) -> Outcome<Option<Polynomial>> {
        f.map_or_else(|| Ok(g.cloned()), |f| self.times(f, g).map(Some))
    }

    fn times(&self, f: Polynomial, g: Option<&Polynomial>) -> Outcome<Polynomial> {
        let Some(g) = g else { return Ok(f) };
        if f.is_empty() || g.is_empty() {
            return Ok(Vec::new());
        } else if f.len() + g.len() - 2 > DEGREE_MAX {
            return self.unsolvable();
        }
        let mut product = vec![Surd::integer(0); f.len() + g.len() - 1];
        for ((i, a), (j, b)) in itertools::iproduct!(f.iter().enumerate(), g.iter().enumerate()) {
            let term = self.evaluator.mul(a, b, self.span)?;
            product[i + j] = self.evaluator.add(&product[i + j], &term, self.span)?;
        }
        Ok(product)
    }
}
