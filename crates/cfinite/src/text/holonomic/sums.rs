//! Sums and products up to a bound that moves with the index.

use cfinite_poly::kernel::syntax::{Kind, Node};
use cfinite_poly::kernel::{constant, evaluate};
use cfinite_poly::{BigInt, BigRational, ErrorKind};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::expression::{Evaluator, Linear, not_holonomic};
use super::hypergeometric::factorials;
use crate::error::Result;
use crate::holonomic::Holonomic;
use crate::text::symbolic::expression::{fail, narrow};

/// A factor, and whether it divides.
type Factor<'n, 't> = (bool, &'n Node<'t>);

/// `body`, for `index` from `low` through `high`.
#[derive(Clone, Copy)]
struct Iteration<'n, 't> {
    body: &'n Node<'t>,
    index: &'t str,
    low: &'n Node<'t>,
    high: &'n Node<'t>,
}

impl Evaluator<'_> {
    fn iteration<'n, 't>(&self, node: &'n Node<'t>) -> Result<Iteration<'n, 't>> {
        match node.binding() {
            Some((body, index, Node { kind: Kind::Range(ends), .. }))
                if index != self.scope.variable && !self.scope.pinned.contains(&index) =>
            {
                Ok(Iteration { body, index, low: &ends[0], high: &ends[1] })
            }
            _ => {
                not_holonomic(&node.span, "expected a range with an index of its own, as in k=0..n")
            }
        }
    }

    pub(super) fn summation(&self, node: &Node) -> Result<Holonomic> {
        let Iteration { body, index, low, high } = self.iteration(node)?;
        if body.mentions(self.scope.variable) {
            return self.convolution(&Iteration { body, index, low, high });
        }
        let (zero, context) = (BigRational::zero(), self.context());
        self.along(&[low, high], 1, &|evaluator, ends| {
            let (first, last) = (ends[0].first.ceil().to_integer(), ends[1].first.floor());
            let moves = !ends[0].step.is_zero();
            if ends[0].step.is_negative()
                || ends[1].step < ends[0].step
                || (moves && last < (&first - 1_u8).into())
            {
                return not_holonomic(
                    &node.span,
                    "the range must neither shrink nor begin ever lower",
                );
            }
            let terms = evaluator.running(index, first.clone()).evaluate(body)?;
            let sums = terms.partial_sums_with(context)?.renumbered(narrow(&first)?, context)?;
            let upto = |first, step: &BigInt| {
                evaluator.totals(&sums, &zero, Linear { first, step: step.clone() }, node)
            };
            let total = upto(last, &ends[1].step)?;
            if moves {
                total.sub_with(&upto((first - 1_u8).into(), &ends[0].step)?, context)
            } else {
                Ok(total)
            }
        })
    }

    /// The running `totals` at some `places`, with `empty` at those before their first.
    fn totals(
        &self,
        totals: &Holonomic,
        empty: &BigRational,
        places: Linear,
        node: &Node,
    ) -> Result<Holonomic> {
        let offset = narrow(places.first.numer())?.min(totals.offset());
        let rule = (totals.coefficients().to_vec(), totals.regular_from().into());
        let padded = Holonomic::from_rule(offset, rule, self.context(), |count| {
            let padding = totals.offset().abs_diff(offset) as usize;
            let own = totals.terms_with(totals.offset(), count - padding, self.context())?;
            Ok([vec![empty.clone(); padding], own].concat())
        });
        self.sampled(&padded?, &places, node)
    }

    pub(super) fn iterated_product(&self, node: &Node) -> Result<Holonomic> {
        let (Iteration { body, index, low, high }, context) =
            (self.iteration(node)?, self.context());
        let factor = match evaluate(body, Some(index), context) {
            Err(fault) if fault.kind() == ErrorKind::Parse => {
                return not_holonomic(
                    &body.span,
                    &format!("a factor must be a rational function of {index} alone"),
                );
            }
            factor => factor?,
        };
        let first = self.scope.integer(low, "the first index of a product")?;
        // This finds a division by zero, even one that cancels.
        self.running(index, first.clone()).evaluate(body)?;
        let ((numerator, denominator), one) = (factor.integer_parts(), BigRational::one());
        let products = Holonomic::from_recurrence(
            [denominator.clone(), -numerator],
            [(narrow(&(first - 1))?, 1)],
        )?;
        self.along(&[high], 1, &|evaluator, ends| {
            if ends[0].step.is_negative() {
                return not_holonomic(&node.span, "the range must not shrink");
            }
            evaluator.totals(
                &products,
                &one,
                Linear { first: ends[0].first.floor(), ..ends[0].clone() },
                node,
            )
        })
    }

    /// h(n)·Σ f(k)·g(n − k) for k = a..n − b, which is a Cauchy product. Where 0 ≤ k ≤ n, the
    /// binomial(n, k) is such a product of factorials.
    fn convolution(&self, sum: &Iteration) -> Result<Holonomic> {
        let (Iteration { body, index: k, low, high }, n, context) =
            (*sum, self.scope.variable, self.context());
        if let Kind::Sum(terms) = &body.kind {
            return self
                .sum(terms, |body| self.convolution(&Iteration { body, index: k, low, high }));
        }
        let a = self.scope.integer(low, "the first index of this sum")?;
        let b = match self.slopes(high, k).filter(|[of_n, of_k]| of_n.is_one() && of_k.is_zero()) {
            Some(_) => -self
                .running(n, BigInt::ZERO)
                .scope
                .evaluate(high)?
                .into_sequence(context)?
                .term(0)?
                .floor()
                .to_integer(),
            None => {
                return not_holonomic(
                    &high.span,
                    &format!(
                        "where its term holds {n}, a sum must end at {n} plus or minus an integer"
                    ),
                );
            }
        };
        let (mut of_n, mut of_k, mut of_difference, mut binomials) =
            (Vec::new(), Vec::new(), Vec::new(), 0_i64);
        for factor @ (divides, node) in factors(body, false) {
            if !node.mentions(k) {
                of_n.push(factor);
            } else if !node.mentions(n) {
                of_k.push(factor);
            } else if self.is_of_difference(node, k) {
                of_difference.push(factor);
            } else if let Some(power) =
                self.power_of_binomial(node, k).filter(|_| !a.is_negative() && !b.is_negative())
            {
                binomials += if divides { -power } else { power };
            } else {
                return not_holonomic(
                    &node.span,
                    &format!(
                        "a factor in a sum must depend on {k}, {n} or {n}-{k} alone, or be binomial({n},{k})"
                    ),
                );
            }
        }
        let mut on_difference = self.running(n, b.clone());
        on_difference.scope.pinned.push(k);
        let powers = self.raised(&factorials(), binomials.unsigned_abs())?;
        let Some(reciprocals) = powers.recip(context)? else {
            return fail(&body.span, "this power is too high");
        };
        let (outer, inner) =
            if binomials < 0 { (reciprocals, powers) } else { (powers, reciprocals) };
        let weighted = |part: Holonomic, first: &BigInt, weights: &Holonomic| {
            let part = part.renumbered(narrow(first)?, context)?;
            if binomials == 0 { Ok(part) } else { part.hadamard_with(weights, context) }
        };
        let f = weighted(self.running(k, a.clone()).product(of_k)?, &a, &inner)?;
        let g = weighted(on_difference.product(of_difference)?, &b, &inner)?;
        let total = f.cauchy_with(&g, context)?;
        let total = if binomials == 0 { total } else { total.hadamard_with(&outer, context)? };
        let places = Linear {
            first: self.scope.values.first.clone().into(),
            step: self.scope.values.step.clone(),
        };
        self.totals(&total, &BigRational::zero(), places, body)?
            .hadamard_with(&self.product(of_n)?, context)
    }

    /// The coefficients of the variable and of `k`, if `node` is linear in them.
    fn slopes(&self, node: &Node, k: &str) -> Option<[BigRational; 2]> {
        let (zero, one, n) = (BigRational::zero, BigRational::one, self.scope.variable);
        let varies = |node: &Node| node.mentions(n) || node.mentions(k);
        match &node.kind {
            _ if !varies(node) => Some([zero(), zero()]),
            Kind::Name(name) => Some(if *name == k { [zero(), one()] } else { [one(), zero()] }),
            Kind::Sum(terms) => terms.iter().try_fold([zero(), zero()], |[a, b], (minus, term)| {
                let [c, d] = self.slopes(term, k)?;
                Some(if *minus { [a - c, b - d] } else { [a + c, b + d] })
            }),
            Kind::Product(factors) => {
                let (varying, fixed): (Vec<_>, Vec<_>) =
                    factors.iter().partition(|factor| varies(&factor.1));
                let [(false, inner)] = varying[..] else { return None };
                let scale = self
                    .scope
                    .product(fixed.iter().map(|(divides, f)| (*divides, f)))
                    .ok()?
                    .as_constant()?;
                Some(self.slopes(inner, k)?.map(|slope| slope * &scale))
            }
            _ => None,
        }
    }

    /// Whether the variable and `k` occur only in their difference.
    fn is_of_difference(&self, node: &Node, k: &str) -> bool {
        match self.slopes(node, k) {
            Some([of_n, of_k]) => (of_n + of_k).is_zero(),
            None => node.children().into_iter().all(|child| self.is_of_difference(child, k)),
        }
    }

    /// The e of binomial(n, k)^e.
    fn power_of_binomial(&self, node: &Node, k: &str) -> Option<i64> {
        let is = |node: &Node, name: &str| matches!(node.kind, Kind::Name(own) if own == name);
        match &node.kind {
            Kind::Call("binomial", at)
                if at.len() == 2 && is(&at[0], self.scope.variable) && is(&at[1], k) =>
            {
                Some(1)
            }
            Kind::Power(pair) if self.power_of_binomial(&pair[0], k) == Some(1) => {
                let exponent =
                    constant(&pair[1], self.context()).ok().filter(BigRational::is_integer)?;
                exponent.numer().to_i32().map(i64::from)
            }
            _ => None,
        }
    }
}

/// The factors of nested products.
fn factors<'n, 't>(node: &'n Node<'t>, divides: bool) -> Vec<Factor<'n, 't>> {
    match &node.kind {
        Kind::Product(parts) => {
            parts.iter().flat_map(|(inverts, part)| factors(part, divides != *inverts)).collect()
        }
        _ => vec![(divides, node)],
    }
}
