//! Reading back the two shapes that only closed forms have: periodic lists and sums over roots.

use std::cell::RefCell;
use std::collections::HashMap;

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{Budget, evaluate, rational};
use cfinite_poly::{BigInt, BigRational, Context, Limit, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{One, ToPrimitive};

use super::field::NumberField;
use crate::cost;
use crate::error::Result;
use crate::guess::Guesser;
use crate::sequence::CFinite;
use crate::text::symbolic::expression::{Scope, fail};

/// The values of `[list][index mod period]`, whose `arguments` are the list and what follows it.
pub fn entry(scope: &Scope, arguments: &[Node], span: &Span) -> Result<CFinite> {
    let [Node { kind: Kind::List(items), .. }, place] = arguments else {
        return fail(span, "expected a list and a place in it, such as [1, -1, 0][n mod 3]");
    };
    let values = items.iter().map(|item| scope.constant(item, "an entry"));
    let values = values.collect::<Result<Vec<_>>>()?;
    let (n, period) = (scope.variable, values.len());
    let misfit =
        || fail(&place.span, format!("the place in this list must be like {n} mod {period}"));
    let Kind::Call("mod", operands) = &place.kind else { return misfit() };
    let [index, modulus] = &operands[..] else { return misfit() };
    let progressions = scope.evaluate(index)?.progressions(scope.context)?;
    let Some([index]) = progressions.as_deref() else { return misfit() };
    if period == 0 || scope.integer(modulus, "a modulus")? != period.into() {
        return misfit();
    }
    let value = |j: usize| {
        let place = ((&index.first + &index.step * j) % period + period) % period;
        &values[place.to_usize().expect("a residue of the length")]
    };
    CFinite::from_recurrence(
        (1..=period).map(|lag| u8::from(lag == period)),
        (0..period).map(value),
    )
}

/// The values of a sum over roots, whose `arguments` are its body, the root and the polynomial.
///
/// The body's shape bounds the order of the sum, so twice that many values determine it.
pub fn root_sum(scope: &Scope, arguments: &[Node], span: &Span) -> Result<CFinite> {
    let sum = OverRoots::new(arguments, span, scope.context)?;
    let Spread { degree, bases } = Spread::of(sum.body, scope)?;
    let roots = sum.field.degree() as f64;
    let count = 2.0 * roots * (degree + 1.0) * bases.max(1.0) + 2.0;
    scope.context.check(Limit::Degree, count)?;
    scope.context.admit(cost::root_sum_values(count, roots))?;
    let value = |j: u64| {
        scope.context.report("summing over roots", j, Some(count as u64))?;
        sum.at(&[(scope.variable, &scope.values.first + &scope.values.step * j)])
    };
    let values = (0..count as u64).map(value).collect::<Result<Vec<_>>>()?;
    Ok(Guesser::new().context(scope.context).guess(values)?.into_sequence())
}

/// As [`root_sum`], where each index has a value.
pub fn root_sum_at(
    arguments: &[Node],
    indices: &[(&str, BigInt)],
    context: &Context,
) -> Result<BigRational> {
    OverRoots::new(arguments, &arguments.first().map_or(0..0, |body| body.span.clone()), context)?
        .at(indices)
}

/// An expression is Σ p(n)·b^n over at most `bases` values of b, each p of at most this `degree`.
/// A polynomial has no bases.
#[derive(Clone, Copy, Default)]
struct Spread {
    degree: f64,
    bases: f64,
}

impl Spread {
    fn of(node: &Node, scope: &Scope) -> Result<Self> {
        let n = scope.variable;
        let misfit = |node: &Node| {
            fail(
                &node.span,
                format!("not C-finite as written: expected powers of {n}, and powers to the {n}"),
            )
        };
        let is_geometric = |it: Self| it.degree == 0.0 && it.bases <= 1.0;
        match &node.kind {
            _ if !node.mentions(n) => Ok(Self::default()),
            Kind::Name(_) => Ok(Self { degree: 1.0, bases: 0.0 }),
            Kind::Sum(terms) => {
                let parts: Vec<Self> =
                    terms.iter().map(|term| Self::of(&term.1, scope)).try_collect()?;
                let has_polynomial = parts.iter().any(|part| part.bases == 0.0);
                let bases: f64 = parts.iter().map(|part| part.bases).sum();
                Ok(Self {
                    degree: parts.iter().map(|part| part.degree).fold(0.0, f64::max),
                    bases: bases + f64::from(has_polynomial && bases > 0.0),
                })
            }
            Kind::Product(factors) => {
                factors.iter().try_fold(Self::default(), |all, (divides, factor)| {
                    let part = Self::of(factor, scope)?;
                    if *divides && !is_geometric(part) {
                        return misfit(factor);
                    }
                    let bases = (all.bases * part.bases).max(all.bases).max(part.bases);
                    Ok(Self { degree: all.degree + part.degree, bases })
                })
            }
            Kind::Power(pair) if pair[0].mentions(n) => {
                let (base, exponent) =
                    (Self::of(&pair[0], scope)?, scope.integer(&pair[1], "this exponent")?);
                match exponent.to_u32().map(f64::from) {
                    _ if is_geometric(base) => Ok(base),
                    Some(k) => Ok(Self { degree: base.degree * k, bases: base.bases.powf(k) }),
                    None => misfit(node),
                }
            }
            Kind::Power(pair) => match Self::of(&pair[1], scope)? {
                Self { degree: ..=1.0, bases: 0.0 } => Ok(Self { degree: 0.0, bases: 1.0 }),
                _ => misfit(&pair[1]),
            },
            _ => misfit(node),
        }
    }
}

/// Computes with all roots at once, as polynomials in the root modulo its own polynomial χ.
struct OverRoots<'a> {
    body: &'a Node<'a>,
    root: &'a str,
    polynomial: ZPoly,
    field: NumberField<'a>,
    /// A divisor is the same at every index, and far dearer to invert than to multiply.
    inverses: RefCell<HashMap<QPoly, QPoly>>,
}

impl<'a> OverRoots<'a> {
    fn new(arguments: &'a [Node<'a>], span: &Span, context: &'a Context) -> Result<Self> {
        let [body, Node { kind: Kind::Name(root), .. }, node] = arguments else {
            return fail(span, "expected a sum such as sum(r^n over the roots r of x^3-x-1)");
        };
        let function = evaluate(node, Some(root), context)?;
        let (polynomial, denominator) =
            (function.integer_parts().0.clone(), function.integer_parts().1);
        if polynomial.degree() < Some(1) || denominator.degree() > Some(0) {
            return fail(&node.span, "expected a polynomial that has roots to sum over");
        }
        let field = NumberField::new(&polynomial, context);
        Ok(Self { body, root, polynomial, field, inverses: RefCell::default() })
    }

    /// Σ_r g(r) is the leading term of (g·χ′ mod χ)/χ at infinity.
    fn at(&self, indices: &[(&str, BigInt)]) -> Result<BigRational> {
        let product = self
            .field
            .mul(&self.value(self.body, indices)?, &self.polynomial.derivative().into())?;
        let leading = self.polynomial.leading_coefficient().clone().into();
        Ok(rational::quotient(&product.coefficient(self.field.degree() - 1), &leading))
    }

    fn value(&self, node: &Node, indices: &[(&str, BigInt)]) -> Result<QPoly> {
        let value = |node| self.value(node, indices);
        match &node.kind {
            Kind::Number(number) => Ok(QPoly::constant(number)),
            Kind::Name(name) if *name == self.root => self.field.reduce(&QPoly::x()),
            Kind::Name(name) => match indices.iter().rfind(|index| index.0 == *name) {
                Some((_, index)) => Ok(QPoly::constant(index)),
                None => fail(&node.span, format!("unknown name '{name}'")),
            },
            Kind::Sum(terms) => terms.iter().try_fold(QPoly::zero(), |sum, (minus, term)| {
                Ok(if *minus { sum - value(term)? } else { sum + value(term)? })
            }),
            Kind::Product(factors) => {
                factors.iter().try_fold(QPoly::one(), |all, (divides, node)| {
                    let factor =
                        if *divides { self.inverse(value(node)?, node)? } else { value(node)? };
                    self.field.mul(&all, &factor)
                })
            }
            Kind::Power(pair) => {
                let (base, exponent) = (value(&pair[0])?, value(&pair[1])?);
                let (numerator, denominator) = exponent.integer_parts();
                let whole = numerator
                    .coefficient(0)
                    .to_i64()
                    .filter(|_| denominator.is_one() && numerator.degree() < Some(1));
                let Some(exponent) = whole else {
                    return fail(&pair[1].span, "an exponent must be an integer of 64 bits");
                };
                let base = if exponent < 0 { self.inverse(base, &pair[0])? } else { base };
                self.field.pow(&base, exponent.unsigned_abs().into())
            }
            _ => {
                fail(&node.span, "a sum over roots takes only sums, products, quotients and powers")
            }
        }
    }

    fn inverse(&self, value: QPoly, node: &Node) -> Result<QPoly> {
        if let Some(known) = self.inverses.borrow().get(&value) {
            return Ok(known.clone());
        }
        if !value.is_zero() {
            let inverse = self.field.inverse(&value)?;
            // χ may be reducible, and then share a factor with a nonzero value.
            if self.field.mul(&value, &inverse)? == QPoly::one() {
                self.inverses.borrow_mut().insert(value, inverse.clone());
                return Ok(inverse);
            }
        }
        fail(&node.span, "division by zero at one of the roots")
    }
}
