//! Rational expressions in a variable and one square root, which may then stand in a divisor.

use cfinite_poly::kernel::syntax::{Kind, Node};
use cfinite_poly::kernel::{afford_combining, constant, evaluate};
use cfinite_poly::{Context, RationalFunction};
use num_traits::ToPrimitive;

/// The a and b of a + b·√radicand.
type Value = [RationalFunction; 2];

/// Higher powers are left to the limits of the general way.
const LARGEST_EXPONENT: u32 = 64;

/// The rational functions with the square root of one of them.
pub struct Quadratic<'a> {
    pub radicand: RationalFunction,
    variable: &'a str,
    context: &'a Context,
}

impl<'a> Quadratic<'a> {
    /// For the first square root in `node`, if that is of a rational function.
    pub fn of(node: &Node, variable: &'a str, context: &'a Context) -> Option<Self> {
        let root =
            node.find(&|node| matches!(&node.kind, Kind::Call("sqrt", at) if at.len() == 1))?;
        let radicand = evaluate(root.children()[0], Some(variable), context).ok()?;
        Some(Self { radicand, variable, context })
    }

    /// `None` if the node holds anything else, or passes a limit.
    pub fn value(&self, node: &Node) -> Option<Value> {
        let (zero, one) = (RationalFunction::zero, RationalFunction::one);
        let rational = |node| evaluate(node, Some(self.variable), self.context).ok();
        match &node.kind {
            Kind::Sum(terms) => terms.iter().try_fold([zero(), zero()], |[a, b], (minus, term)| {
                let [c, d] = self.value(term)?;
                Some(if *minus { [a - c, b - d] } else { [a + c, b + d] })
            }),
            Kind::Product(factors) => {
                factors.iter().try_fold([one(), zero()], |product, (divides, factor)| {
                    self.mul(&product, &self.inverted_if(*divides, self.value(factor)?)?)
                })
            }
            Kind::Call("sqrt", at) if at.len() == 1 => {
                (rational(&at[0])? == self.radicand).then(|| [zero(), one()])
            }
            Kind::Power(pair) => rational(node).map(|f| [f, zero()]).or_else(|| {
                let exponent =
                    constant(&pair[1], self.context).ok().filter(|it| it.is_integer())?;
                let exponent =
                    exponent.numer().to_i32().filter(|it| it.unsigned_abs() <= LARGEST_EXPONENT)?;
                let base = self.inverted_if(exponent < 0, self.value(&pair[0])?)?;
                (0..exponent.abs()).try_fold([one(), zero()], |power, _| self.mul(&power, &base))
            }),
            _ => Some([rational(node)?, zero()]),
        }
    }

    fn mul(&self, [a, b]: &Value, [c, d]: &Value) -> Option<Value> {
        afford_combining(a, c, self.context).and(afford_combining(b, d, self.context)).ok()?;
        Some([a * c + b * d * &self.radicand, a * d + b * c])
    }

    /// A reciprocal is the conjugate over the norm.
    fn inverted_if(&self, inverts: bool, [a, b]: Value) -> Option<Value> {
        if !inverts {
            return Some([a, b]);
        }
        let inverse_norm = (&a * &a - &b * &b * &self.radicand).recip().ok()?;
        Some([a * &inverse_norm, -b * inverse_norm])
    }
}
