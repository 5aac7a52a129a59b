//! The one expression grammar: text to a tree with spans. Each crate evaluates the tree itself.

mod grammar;
mod number;

use std::ops::Range;

use num_rational::BigRational;

use crate::arith::integer::log2;
pub use crate::base::error::fault;
pub use grammar::{parse, parse_statements};
pub use number::decimal_literal;

/// A range of bytes in the text.
pub type Span = Range<usize>;

/// A piece of an expression and its place.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// What it is.
    pub kind: Kind<'a>,
    /// Where it stands.
    pub span: Span,
}

/// The kinds of node. Sums and products are flat, so depth grows only with nesting.
#[derive(Clone, Debug)]
pub enum Kind<'a> {
    /// An unsigned integer or decimal.
    Number(BigRational),
    /// A variable.
    Name(&'a str),
    /// A function and its arguments.
    Call(&'a str, Vec<Node<'a>>),
    /// Terms, each marked if it is subtracted.
    Sum(Vec<(bool, Node<'a>)>),
    /// Factors, each marked if it divides.
    Product(Vec<(bool, Node<'a>)>),
    /// Base and exponent.
    Power(Box<[Node<'a>; 2]>),
    /// `{a, b, c}`.
    List(Vec<Node<'a>>),
    /// `a = b = c`, as a statement or an argument.
    Equation(Vec<Node<'a>>),
    /// `a..b`, after `=` in an argument.
    Range(Box<[Node<'a>; 2]>),
}

impl<'a> Node<'a> {
    /// Whether this node or one below it passes `test`.
    pub fn any(&self, test: &impl Fn(&Kind<'a>) -> bool) -> bool {
        test(&self.kind)
            || match &self.kind {
                Kind::Number(_) | Kind::Name(_) => false,
                Kind::Sum(parts) | Kind::Product(parts) => parts.iter().any(|p| p.1.any(test)),
                Kind::Power(pair) | Kind::Range(pair) => pair.iter().any(|node| node.any(test)),
                Kind::Call(_, nodes) | Kind::List(nodes) | Kind::Equation(nodes) => {
                    nodes.iter().any(|node| node.any(test))
                }
            }
    }

    /// Whether this is a constant beyond the range of doubles. As the exponent of anything but 0
    /// and ±1 it gives a power that no machine holds, so a tower is refused before it is computed.
    pub fn is_astronomical(&self) -> bool {
        self.estimate().is_infinite()
    }

    /// The value in floating point, or NaN.
    fn estimate(&self) -> f64 {
        match &self.kind {
            Kind::Number(value) => (log2(value.numer()) - log2(value.denom())).exp2(),
            Kind::Sum(terms) => terms
                .iter()
                .map(|(minus, t)| if *minus { -t.estimate() } else { t.estimate() })
                .sum(),
            Kind::Product(factors) => {
                let factor = |(divides, node): &(bool, Node)| match node.estimate() {
                    0.0 if *divides => f64::NAN,
                    value if *divides => value.recip(),
                    value => value,
                };
                factors.iter().map(factor).product()
            }
            Kind::Power(pair) => match pair[0].estimate() {
                0.0 => f64::NAN,
                base => base.powf(pair[1].estimate()),
            },
            _ => f64::NAN,
        }
    }

    /// Whether the variable occurs.
    pub fn mentions(&self, variable: &str) -> bool {
        self.any(&|kind| matches!(kind, Kind::Name(name) if *name == variable))
    }
}
