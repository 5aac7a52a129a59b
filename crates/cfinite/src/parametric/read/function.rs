//! Generating functions in a variable and a parameter.

use cfinite_poly::kernel::syntax::{Kind, Label, Line, Node};
use cfinite_poly::kernel::{Reshape, clamp_exponent};
use cfinite_poly::{RationalFunction, ZPoly};

use super::{Reader, letters};
use crate::error::Result;
use crate::parametric::Sequence;
use crate::parametric::evaluate::Evaluator;
use crate::parametric::fraction::Fraction;
use crate::text::symbolic::expression::{blame, fail};

/// The letters that may be the variable, the likeliest first.
const VARIABLES: [&str; 3] = ["x", "z", "t"];

/// A formula, and the letters that may be its variable.
pub struct Function<'n, 't> {
    node: &'n Node<'t>,
    variables: Vec<&'t str>,
}

impl<'n, 't> Function<'n, 't> {
    /// The generating function that a line states, if it does: `1/(1-x*y)` or `A(t) = 1/(1-x*t)`.
    pub fn new(line: &'n Line<'t>) -> Option<Self> {
        let [statement] = &line.statements[..] else { return None };
        let (node, stated) = match &statement.node.kind {
            Kind::Equation(sides) => match &sides[..] {
                [Node { kind: Kind::Call(_, at), .. }, node, ..] => {
                    (node, at.first()?.free_names())
                }
                _ => return None,
            },
            _ => (&statement.node, statement.node.free_names()),
        };
        let names = node.free_names();
        let has_index = names.iter().any(|name| *name == "n" || letters::is_index(name, node));
        let variables: Vec<_> =
            VARIABLES.into_iter().filter(|name| stated.contains(name)).collect();
        (!variables.is_empty() && (line.label.is_some() || !has_index))
            .then_some(Self { node, variables })
    }

    /// Of two readings, as with x and t, one whose terms are polynomials is preferred.
    pub fn read(&self, line: &Line, reader: &Reader) -> Result<Sequence> {
        if line.label == Some(Label::Exponential) {
            return fail(
                &self.node.span,
                "with a parameter, a generating function must be ordinary and rational",
            );
        }
        let mut readings: Vec<_> =
            self.variables.iter().map(|variable| self.read_in(variable, reader)).collect();
        let is_polynomial = |it: &Sequence| it.function.denominator.coefficient(0).length() == 1;
        let best = readings.iter().position(|it| it.as_ref().is_ok_and(is_polynomial));
        readings.swap_remove(best.unwrap_or(0))
    }

    fn read_in(&self, variable: &str, reader: &Reader) -> Result<Sequence> {
        let others = letters::free([self.node]).into_iter().filter(|(name, _)| *name != variable);
        let parameter = letters::parameter(others, None)?;
        let name = parameter.map(String::from).unwrap_or_default();
        let function = evaluate(self.node, variable, &reader.evaluator(&name))?;
        let (offset, pole) = (reader.numeric.start(), function.denominator.valuation() as i64);
        if -pole < offset.min(0) {
            let cause = format!(
                "a pole at {variable} = 0 gives a term at index -{pole}, so this is no power series"
            );
            return fail(&self.node.span, cause);
        }
        let (first, context) = (offset.min(0), reader.numeric.limits());
        let moved = function.spread(1, first.saturating_neg(), context)?;
        Sequence::new(parameter, first, moved).starting_at(offset, context)
    }
}

fn evaluate(node: &Node, variable: &str, constants: &Evaluator) -> Result<Fraction> {
    let (context, part) = (constants.context, |node| evaluate(node, variable, constants));
    let raised = |node: &Node, f: Fraction, exponent| blame(&node.span, f.pow(exponent, context));
    match &node.kind {
        _ if !node.mentions(variable) => {
            Ok(Fraction::constant(&constants.rational(node, &Vec::new())?))
        }
        Kind::Name(_) => Ok(Fraction::from(&RationalFunction::x())),
        Kind::Sum(terms) => terms.iter().try_fold(
            Fraction::from(&RationalFunction::zero()),
            |sum, (minus, term)| {
                sum.add(&if *minus { part(term)?.negated() } else { part(term)? }, context)
            },
        ),
        Kind::Product(factors) => factors.iter().try_fold(
            Fraction::from(&ZPoly::one().into()),
            |product, (divides, factor)| {
                product.mul(
                    &if *divides { raised(factor, part(factor)?, -1)? } else { part(factor)? },
                    context,
                )
            },
        ),
        Kind::Power(pair) if !pair[1].mentions(variable) => {
            let exponent = clamp_exponent(&constants.integer(&pair[1], &Vec::new())?);
            raised(&pair[0], part(&pair[0])?, exponent)
        }
        _ => fail(
            &node.span,
            format!("with a parameter, a generating function must be rational in {variable}"),
        ),
    }
}
