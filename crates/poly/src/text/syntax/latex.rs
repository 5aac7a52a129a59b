//! LaTeX's commands and groups.

use super::cursor::Cursor;
use super::{Kind, Node, decimal_literal};
use crate::base::error::Result;

/// Commands that stand between or after operands.
const CONNECTIVES: [&str; 31] = [
    "cdot", "times", "ast", "div", "bmod", "mod", "pmod", "le", "leq", "leqslant", "ge", "geq",
    "geqslant", "ne", "neq", "lt", "gt", "rfloor", "rceil", "rvert", "dots", "ldots", "cdots",
    "choose", "over", "mid", "forall", "in", "to", "end", "equiv",
];

impl<'a> Cursor<'a, '_> {
    /// The letters of the command that is next.
    fn command(&self) -> Option<&'a str> {
        let rest = self.rest().strip_prefix('\\')?;
        let length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
        (length > 0).then(|| &rest[..length])
    }

    pub fn sees_latex_atom(&self) -> bool {
        self.command().is_some_and(|command| !CONNECTIVES.contains(&command))
    }

    /// Whether braces are next that only LaTeX would write. Others are a list.
    pub fn sees_latex_group(&self) -> bool {
        let Some(inner) = self.rest().strip_prefix('{') else { return false };
        let inner = &inner[..inner.find(['{', '}', ',']).unwrap_or(inner.len())];
        !inner.contains('=') && inner.contains('\\') && !self.text[..self.end].ends_with([',', '['])
    }

    pub fn latex_atom(&mut self) -> Result<Kind<'a>> {
        let command = self.command().expect("a command is next");
        self.advance(command.len() + 1);
        Ok(match command {
            "frac" | "dfrac" | "tfrac" | "cfrac" => {
                Kind::Product(vec![(false, self.group()?), (true, self.group()?)])
            }
            "binom" | "dbinom" | "tbinom" => {
                Kind::Call("binomial", vec![self.group()?, self.group()?])
            }
            "sqrt" if self.sees(&["["]) => {
                let degree = self.nested(Self::atom)?;
                let exponent = Node {
                    span: degree.span.clone(),
                    kind: Kind::Product(vec![
                        (false, Node::integer(1, &degree.span)),
                        (true, degree),
                    ]),
                };
                Kind::Power(Box::new([self.group()?, exponent]))
            }
            "sqrt" => Kind::Call("sqrt", vec![self.group()?]),
            _ => self.after_name(command)?,
        })
    }

    /// An argument of a command: an expression in braces, or one character or command.
    pub fn group(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let kind = match self.next_char() {
            Some('{') => self.nested(Self::braced)?,
            Some('0'..='9') => {
                Kind::Number(decimal_literal(self.advance(1), self.context)?.expect("a digit"))
            }
            Some('a'..='z' | 'A'..='Z') => Kind::Name(self.advance(1)),
            _ => return self.nested(Self::atom),
        };
        Ok(self.node(kind, start))
    }

    fn braced(&mut self) -> Result<Kind<'a>> {
        self.advance(1);
        let first = self.sum()?;
        let kind = match self.take_one(&[r"\choose", r"\over"]) {
            Some(r"\over") => Kind::Product(vec![(false, first), (true, self.sum()?)]),
            Some(_) => Kind::Call("binomial", vec![first, self.sum()?]),
            None => first.kind,
        };
        self.require(&["}"]).map(|()| kind)
    }
}
