//! Sums and products over an index. Each becomes `sum(body, k = domain)` or `product(…)`.

use super::cursor::Cursor;
use super::vocabulary::INFINITY;
use super::{Kind, Node, Relation, Span, fault};
use crate::base::context::Budget;
use crate::base::error::{Limit, Result};

impl<'a> Cursor<'a, '_> {
    /// `_{k=0..n} body` or `_{k=0}^n body`. As in print, the body ends at the next `+` or `-`.
    pub fn iterated(&mut self, operator: &'static str) -> Result<Kind<'a>> {
        self.take(&["_"]);
        let open = self.take_one(&["{", "("]).ok_or_else(|| self.expected("'{'"))?;
        self.nested(|cursor| cursor.indices_and_body(operator, if open == "{" { "}" } else { ")" }))
    }

    fn indices_and_body(
        &mut self,
        operator: &'static str,
        close: &'static str,
    ) -> Result<Kind<'a>> {
        let start = self.position;
        let mut index = self.relation()?;
        if operator == "sum" && self.take(&[":"]) {
            let polynomial = self.sum()?;
            self.require(&["="]).and_then(|()| self.require(&["0"]))?;
            self.require(&[close])?;
            return Ok(Kind::Call("root_sum", vec![self.product()?, index, polynomial]));
        } else if self.take(&["|", "∣", r"\mid"]) || self.take_keyword(&["divides"]) {
            let divisors = Kind::Call("divisors", vec![self.sum()?]);
            let sides = vec![index, self.node(divisors, start)];
            index = self.node(Kind::Equation(sides), start);
        } else if self.take_keyword(&["to"]) {
            index = up_to(index, self.sum()?);
        }
        let body = if self.take(&[",", ";"]) {
            let kind = self.nested(|cursor| cursor.indices_and_body(operator, close))?;
            self.node(kind, start)
        } else {
            self.require(&[close])?;
            if self.take(&["^"]) {
                index = up_to(index, self.group()?);
            }
            self.product()?
        };
        let index = domain(index)?;
        if operator == "product" {
            refuse_doubtful_end(&body, &index)?;
        }
        Ok(Kind::Call(operator, vec![body, index]))
    }

    /// The end of `sum(body over the roots r of x^5-x-1)`, as `root_sum(body, r, r^5-r-1)`.
    pub fn over_roots(&mut self, body: Node<'a>) -> Result<Node<'a>> {
        let (start, at) = (body.span.start, self.position);
        let root = Kind::Name(self.advance(self.word().len()));
        let root = self.node(root, at);
        self.require(&["of"])?;
        let polynomial = self.sum()?.substituted("x", &root);
        Ok(self.node(Kind::Call("root_sum", vec![body, root, polynomial]), start))
    }

    /// The calls by which computer algebra systems spell a sum or a product.
    pub fn iterated_call(&self, name: &'a str, arguments: Vec<Node<'a>>) -> Result<Kind<'a>> {
        let span = arguments[0].span.start..self.end;
        let usage = || fault(&span, format!("a {name} is written {name}(term, k=first..last)"));
        let arguments = match <[_; 3]>::try_from(arguments) {
            // PARI's sumdiv(n, d, body) and sum(k = a, b, body).
            Ok([whole, index, body]) if name == "sumdiv" => {
                let divisors =
                    Node { kind: Kind::Call("divisors", vec![whole]), span: span.clone() };
                let index = Node { kind: Kind::Equation(vec![index, divisors]), span };
                return Ok(Kind::Call("sum", vec![body, domain(index)?]));
            }
            Ok([index, last, body]) if matches!(index.kind, Kind::Equation(_)) => {
                vec![body, up_to(index, last)]
            }
            Ok(three) => three.into(),
            Err(_) if name == "sumdiv" => return Err(fault(&span, "expected sumdiv(n, d, term)")),
            Err(others) => others,
        };
        let mut arguments = arguments.into_iter();
        let mut body = arguments.next().expect("there are two arguments at least");
        let mut indices: Vec<_> = arguments.collect();
        match &mut indices[..] {
            // Sage's sum(body, k, a, b).
            [Node { kind: Kind::Name(_), .. }, _, _] => {
                indices = vec![Node { kind: Kind::List(indices), span: span.clone() }];
            }
            [only] if matches!(body.kind, Kind::Equation(_)) => std::mem::swap(&mut body, only),
            [_] => {}
            // Mathematica runs the first of several indices outermost, and SymPy the last.
            _ if self.text[..self.end].ends_with(']') => indices.reverse(),
            _ => {}
        }
        self.check_depth(indices.len())?;
        for index in indices {
            let index = domain(index).map_err(|_| usage())?;
            body = Node { kind: Kind::Call(name, vec![body, index]), span: span.clone() };
        }
        Ok(body.kind)
    }

    /// Refuses a call whose indices would nest sums too deeply, even if such calls nest in turn.
    fn check_depth(&self, indices: usize) -> Result<()> {
        let levels = if indices > 1 { indices * (self.depth + 1) } else { 1 };
        self.context.check(Limit::Nesting, levels as f64)
    }
}

/// `k = first` becomes `k = first..last`.
fn up_to<'a>(mut index: Node<'a>, last: Node<'a>) -> Node<'a> {
    index.span.end = last.span.end;
    match &mut index.kind {
        Kind::Equation(sides) if !matches!(sides[1].kind, Kind::Range(_)) => {
            let first = sides.remove(1);
            sides.push(range(first, last));
            index
        }
        _ => Node { kind: Kind::List(Vec::new()), span: index.span },
    }
}

fn range<'a>(first: Node<'a>, last: Node<'a>) -> Node<'a> {
    Node {
        span: first.span.start..last.span.end.max(first.span.end),
        kind: Kind::Range(Box::new([first, last])),
    }
}

/// Any spelling of an index with its values, as `k = a..b` or `d = divisors(n)`.
fn domain(index: Node) -> Result<Node> {
    let span = index.span;
    match name_and_values(index.kind, &span) {
        Some((name @ Node { kind: Kind::Name(_), .. }, values)) => {
            Ok(Node { kind: Kind::Equation(vec![name, values]), span })
        }
        _ => Err(fault(&span, "expected an index and its values, as in k=0..n, k>=1 or d|n")),
    }
}

fn name_and_values<'a>(kind: Kind<'a>, span: &Span) -> Option<(Node<'a>, Node<'a>)> {
    use Relation::{AtLeast, AtMost, Greater, Less};
    let is_domain = |node: &Node| matches!(node.kind, Kind::Range(_) | Kind::Call("divisors", _));
    // The integer next beyond a bound, which need not be an integer itself.
    let beyond = |bound: Node<'a>, rounding, step| {
        Node { span: bound.span.clone(), kind: Kind::Call(rounding, vec![bound]) }.plus(step)
    };
    let lower = |bound, is_strict| if is_strict { beyond(bound, "floor", 1) } else { bound };
    Some(match kind {
        Kind::Equation(parts) | Kind::List(parts) if parts.len() == 2 && is_domain(&parts[1]) => {
            <[_; 2]>::try_from(parts).ok()?.into()
        }
        Kind::List(parts) if parts.len() == 2 => {
            let [name, last] = parts.try_into().ok()?;
            (name, range(Node::integer(1, span), last))
        }
        Kind::List(parts) => {
            let [name, first, last] = parts.try_into().ok()?;
            (name, range(first, last))
        }
        Kind::Comparison(sides, relations) => match relations[..] {
            [from @ (AtLeast | Greater)] => {
                let [name, first] = sides.try_into().ok()?;
                let infinity = Node { kind: Kind::Name(INFINITY), span: span.clone() };
                (name, range(lower(first, from == Greater), infinity))
            }
            [from @ (AtMost | Less), to @ (AtMost | Less)] => {
                let [first, name, last] = sides.try_into().ok()?;
                let is_strict = to == Less && !matches!(last.kind, Kind::Name(INFINITY));
                let last = if is_strict { beyond(last, "ceil", -1) } else { last };
                (name, range(lower(first, from == Less), last))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// A last factor without the index counts once if it is outside the product, and else many times.
fn refuse_doubtful_end(body: &Node, index: &Node) -> Result<()> {
    let (Kind::Product(factors), [name, ..]) = (&body.kind, &index.free_names()[..]) else {
        return Ok(());
    };
    let has_index = |(_, factor): &(bool, Node)| factor.free_names().contains(name);
    match factors.last() {
        Some(last) if last.1.span.end == body.span.end && !has_index(last) => {
            let message = "it is ambiguous whether this factor is inside the product: \
                write Product_{..} (a*b) or (Product_{..} a)*b";
            if factors.iter().any(has_index) { Err(fault(&last.1.span, message)) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}
