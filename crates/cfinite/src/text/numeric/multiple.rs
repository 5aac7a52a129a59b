//! Series that are rational but for a constant factor, such as sin(√3·x) = √3·(x − x³/2 + …).

use cfinite_poly::kernel::syntax::{Kind, Node, Span};
use cfinite_poly::kernel::{checked_pow, rational};
use cfinite_poly::{BigRational, Series};

use super::series::{Pass, is_analytic};
use super::{Bindings, Laurent, Outcome, Surd, refuse};

const EVEN: [&str; 4] = ["cos", "cosh", "sec", "sech"];
const ODD: [&str; 8] = ["sin", "sinh", "tan", "tanh", "asin", "asinh", "atan", "atanh"];

fn irrational<T>(span: &Span) -> Outcome<T> {
    refuse(span, "this part of the series has coefficients that are not rational")
}

fn scaled(series: Laurent, factor: &BigRational) -> Laurent {
    Laurent::new(series.shift, series.unit.scale(factor))
}

impl<'t> Pass<'_, 't> {
    /// A constant, a product or a function's value, in which the irrational factors must cancel.
    pub fn rational_multiple(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<Laurent> {
        let (factor, series) = self.multiple(node, at)?;
        factor
            .as_rational()
            .map_or_else(|| irrational(&node.span), |factor| Ok(scaled(series, factor)))
    }

    /// `node` as a constant times a rational series.
    fn multiple(&self, node: &Node<'t>, at: &mut Bindings<'t>) -> Outcome<(Surd, Laurent)> {
        let (evaluator, span) = (self.evaluator, &node.span);
        match &node.kind {
            _ if !self.varies(node) => Ok((evaluator.value(node, at)?, self.constant(1))),
            Kind::Sum(terms) if terms.len() == 1 && terms[0].0 => {
                self.multiple(&terms[0].1, at).map(|(factor, series)| (factor.neg(), series))
            }
            Kind::Product(parts) => {
                let (mut factor, mut series) = (Surd::integer(1), self.constant(1));
                for (divides, part) in parts {
                    let (mut constant, next) = self.multiple(part, at)?;
                    if *divides {
                        constant = evaluator.recip(&constant, &part.span)?;
                        series = self.quotient(&series, &next, &part.span)?;
                    } else {
                        series = self.mul(&series, &next)?;
                    }
                    factor = evaluator.mul(&factor, &constant, &part.span)?;
                }
                Ok((factor, series))
            }
            Kind::Call(name, arguments)
                if is_analytic(name) && arguments.len() == 1 && !evaluator.is_sequence(name) =>
            {
                let (factor, inner) = self.multiple(&arguments[0], at)?;
                match factor.as_rational() {
                    Some(factor) => {
                        Ok((Surd::integer(1), self.apply(name, &scaled(inner, factor), span)?))
                    }
                    None => self.at_root_multiple(name, factor, &inner, span),
                }
            }
            _ => Ok((Surd::integer(1), self.series(node, at)?)),
        }
    }

    /// g(c·f) where c² is rational. If g = Σ g_k·x^k is even that is Σ g_k·(c²)^⌊k/2⌋·f^k, and if g
    /// is odd it is c times that.
    fn at_root_multiple(
        &self,
        name: &str,
        factor: Surd,
        inner: &Laurent,
        span: &Span,
    ) -> Outcome<(Surd, Laurent)> {
        let square = self.evaluator.mul(&factor, &factor, span)?;
        let has_parity = EVEN.contains(&name) || ODD.contains(&name);
        let Some(square) = square.as_rational().filter(|_| has_parity && inner.shift > 0) else {
            return irrational(span);
        };
        let context = self.evaluator.context();
        let function = self.apply(name, &Laurent { shift: 1, ..self.constant(1) }, span)?;
        let term =
            |k| Ok(rational::mul(&function.coefficient(k), &checked_pow(square, k / 2, context)?));
        let outer = (0..function.end()).map(term).collect::<Outcome<Series>>()?;
        let series = Laurent::new(0, outer.compose_with(&self.regular(inner, span)?, context)?);
        Ok((if ODD.contains(&name) { factor } else { Surd::integer(1) }, series))
    }
}
