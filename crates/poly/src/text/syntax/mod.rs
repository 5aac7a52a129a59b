//! The one grammar: text to a tree with spans. Each crate evaluates the tree itself.
//!
//! The notations of textbooks, LaTeX, the OEIS and computer algebra systems all end as the same few
//! kinds of node, and as calls of the canonical names in `vocabulary`.

mod calls;
mod cursor;
mod definitions;
mod grammar;
mod iterated;
mod latex;
mod line;
mod names;
mod number;
mod prose;
mod ranges;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use crate::arith::integer::log2;
pub use crate::base::error::fault;
pub use grammar::parse;
pub use line::{Line, Statement, parse_line};
pub use names::sequence_names;
pub use number::decimal_literal;
pub use prose::{Label, is_harmless_remark};
pub use ranges::StatedRange;
pub use vocabulary::{INFINITY, function, is_built_in};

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
    /// `a..b`, in an argument.
    Range(Box<[Node<'a>; 2]>),
    /// `a < b = c`: the sides, and the relations between them, of which one at least is not `=`.
    Comparison(Vec<Node<'a>>, Vec<Relation>),
}

/// How one side of a comparison stands to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `=`
    Equal,
    /// `!=`
    Unequal,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

impl Relation {
    /// Whether it holds between a left and a right side that are in this order.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        })
    }
}

impl<'a> Node<'a> {
    /// Whether this node or one below it passes `test`.
    pub fn any(&self, test: &impl Fn(&Kind<'a>) -> bool) -> bool {
        test(&self.kind)
            || match &self.kind {
                Kind::Number(_) | Kind::Name(_) => false,
                Kind::Sum(parts) | Kind::Product(parts) => parts.iter().any(|p| p.1.any(test)),
                Kind::Power(pair) | Kind::Range(pair) => pair.iter().any(|node| node.any(test)),
                Kind::Call(_, nodes)
                | Kind::List(nodes)
                | Kind::Equation(nodes)
                | Kind::Comparison(nodes, _) => nodes.iter().any(|node| node.any(test)),
            }
    }

    /// The first node, from the top and the left, that passes `test`.
    pub fn find(&self, test: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) {
            return Some(self);
        }
        self.children().into_iter().find_map(|child| child.find(test))
    }

    /// Whether it holds a call of `function`.
    pub fn calls(&self, function: &str) -> bool {
        self.any(&|kind| matches!(kind, Kind::Call(name, _) if *name == function))
    }

    /// The name, the arguments and the place of each call, from the top and the left.
    pub fn all_calls(&self) -> Vec<(&'a str, &[Self], &Span)> {
        let (mut found, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            if let Kind::Call(name, arguments) = &node.kind {
                found.push((*name, &arguments[..], &node.span));
            }
            waiting.extend(node.children().into_iter().rev());
        }
        found
    }

    /// The nodes just below this one, from left to right.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Number(_) | Kind::Name(_) => Vec::new(),
            Kind::Sum(parts) | Kind::Product(parts) => parts.iter().map(|part| &part.1).collect(),
            Kind::Power(pair) | Kind::Range(pair) => pair.iter().collect(),
            Kind::Call(_, nodes)
            | Kind::List(nodes)
            | Kind::Equation(nodes)
            | Kind::Comparison(nodes, _) => nodes.iter().collect(),
        }
    }

    fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Number(_) | Kind::Name(_) => Vec::new(),
            Kind::Sum(parts) | Kind::Product(parts) => parts.iter_mut().map(|p| &mut p.1).collect(),
            Kind::Power(pair) | Kind::Range(pair) => pair.iter_mut().collect(),
            Kind::Call(_, nodes)
            | Kind::List(nodes)
            | Kind::Equation(nodes)
            | Kind::Comparison(nodes, _) => nodes.iter_mut().collect(),
        }
    }

    /// If this node binds a name, as a sum does its index: the body, the name and its domain.
    ///
    /// The domain is a range or a call of `divisors`, or for `coefficient` the exponent.
    pub fn binding(&self) -> Option<(&Self, &'a str, &Self)> {
        let Kind::Call("sum" | "product" | "coefficient", arguments) = &self.kind else {
            return None;
        };
        let [body, Node { kind: Kind::Equation(sides), .. }] = &arguments[..] else { return None };
        let [Node { kind: Kind::Name(name), .. }, domain] = &sides[..] else { return None };
        Some((body, name, domain))
    }

    /// The first occurrence of each name that nothing binds, from left to right.
    pub fn free_occurrences(&self) -> Vec<(&'a str, Span)> {
        let (mut found, mut hidden) = (Vec::new(), HashSet::from([INFINITY]));
        self.gather_free(&mut hidden, &mut found);
        found
    }

    /// The names of [`free_occurrences`](Self::free_occurrences).
    pub fn free_names(&self) -> Vec<&'a str> {
        self.free_occurrences().into_iter().map(|(name, _)| name).collect()
    }

    fn gather_free(&self, hidden: &mut HashSet<&'a str>, found: &mut Vec<(&'a str, Span)>) {
        if let Some((body, index, domain)) = self.binding() {
            domain.gather_free(hidden, found);
            let is_new = hidden.insert(index);
            body.gather_free(hidden, found);
            if is_new {
                hidden.remove(index);
            }
        } else if let Kind::Call("root_sum", parts) = &self.kind
            && let [_, Node { kind: Kind::Name(root), .. }, _] = &parts[..]
            && hidden.insert(root)
        {
            parts.iter().for_each(|part| part.gather_free(hidden, found));
            hidden.remove(root);
        } else if let Kind::Name(name) = self.kind {
            if hidden.insert(name) {
                found.push((name, self.span.clone()));
            }
        } else {
            self.children().into_iter().for_each(|child| child.gather_free(hidden, found));
        }
    }

    fn integer(value: impl Into<BigInt>, span: &Span) -> Self {
        let value: BigInt = value.into();
        let (negative, span) = (value.is_negative(), span.clone());
        let size = Node { kind: Kind::Number(value.abs().into()), span: span.clone() };
        if negative { Node { kind: Kind::Sum(vec![(true, size)]), span } } else { size }
    }

    /// This node plus an integer.
    fn plus(self, amount: i64) -> Self {
        let span = self.span.clone();
        Node { kind: Kind::Sum(vec![(false, self), (false, Self::integer(amount, &span))]), span }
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
