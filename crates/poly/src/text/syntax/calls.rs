//! What starts with a name: a variable, a call, or a term with a subscript.

use super::cursor::{Cursor, SUBSCRIPTS, word};
use super::{Kind, Node, decimal_literal, fault, vocabulary};
use crate::base::error::Result;

impl<'a> Cursor<'a, '_> {
    pub fn named(&mut self) -> Result<Kind<'a>> {
        let name = self.advance(self.name_length());
        self.after_name(
            name.strip_suffix('_').filter(|_| !(self.is_function)(name)).unwrap_or(name),
        )
    }

    /// How much of the next word is one name: `a_n` holds a subscript and `na_n` also a factor,
    /// where `a` is a function, but `k_1` is a name as it stands.
    fn name_length(&self) -> usize {
        let whole = self.word();
        let stem = whole.split('_').next().unwrap_or(whole);
        let is_known = |name| (self.is_function)(name) || vocabulary::function(name).is_some();
        if whole.len() == 1 || !whole.is_ascii() || is_known(whole) {
            whole.len()
        } else if is_known(stem) {
            stem.len()
        } else if (self.is_function)(&stem[1..]) && self.is_applied(stem.len()) {
            1
        } else {
            whole.len()
        }
    }

    /// Whether a bracket or a subscript stands so many bytes ahead.
    fn is_applied(&self, ahead: usize) -> bool {
        self.rest()[ahead..].starts_with(['(', '[', '_'])
    }

    pub fn after_name(&mut self, name: &'a str) -> Result<Kind<'a>> {
        let (is_claimed, known) = ((self.is_function)(name), vocabulary::function(name));
        if let Some(operator @ ("sum" | "product")) = known
            && self.sees(&["_", "{"])
            && (!is_claimed || name == operator)
        {
            return self.iterated(operator);
        }
        if is_claimed && self.take(&["'"]) {
            let start = self.end - 1;
            let inner = self.nested(|cursor| cursor.after_name(name))?;
            return Ok(Kind::Call("derivative", vec![self.node(inner, start)]));
        }
        let has_several = self.sees_several_arguments();
        let known = known.filter(|_| has_several || !(is_claimed || self.shadowed.contains(&name)));
        if (is_claimed || known.is_some() || has_several)
            && let Some(open) = self.take_one(&["(", "["])
        {
            let arguments = self.items(open)?;
            return self.call(known.unwrap_or(name), arguments);
        }
        if (is_claimed || known.is_some())
            && let Some(subscript) = self.subscript()?
        {
            return Ok(match known {
                Some("log") => Kind::Call("log_base", vec![subscript, self.bare_argument()?]),
                Some("sigma") => Kind::Call("DivisorSigma", vec![subscript, self.bare_argument()?]),
                _ => self.call(known.unwrap_or(name), subscript_items(subscript))?,
            });
        }
        match known {
            _ if (is_claimed || known.is_some()) && self.sees_latex_group() => {
                Ok(Kind::Call(known.unwrap_or(name), vec![self.group()?]))
            }
            Some(function)
                if vocabulary::takes_bare_argument(function)
                    && (self.sees_implied_factor() || self.sees(&["{"])) =>
            {
                Ok(Kind::Call(function, vec![self.bare_argument()?]))
            }
            _ if is_claimed => Ok(Kind::Name(name)),
            _ => Ok(Kind::Name(vocabulary::constant(name))),
        }
    }

    /// Whether a bracket is next that holds a comma of its own.
    fn sees_several_arguments(&self) -> bool {
        if !self.sees(&["(", "["]) || self.sees_bracketed_range() {
            return false;
        }
        let mut depth = 0_usize;
        for byte in self.rest().bytes() {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 1 => break,
                b')' | b']' | b'}' => depth -= 1,
                b',' if depth == 1 => return true,
                _ => {}
            }
        }
        false
    }

    /// A call, in its canonical form.
    fn call(&self, name: &'a str, mut arguments: Vec<Node<'a>>) -> Result<Kind<'a>> {
        Ok(match (name, arguments.len()) {
            ("sum" | "product" | "sumdiv", 2..) => return self.iterated_call(name, arguments),
            ("sum", 1) if matches!(arguments[0].kind, Kind::Call("root_sum", _)) => {
                arguments.remove(0).kind
            }
            ("C", 2) => Kind::Call("binomial", arguments),
            ("Eq", 2) => Kind::Equation(arguments),
            ("Rational", 2) => Kind::Product([false, true].into_iter().zip(arguments).collect()),
            _ => Kind::Call(name, arguments),
        })
    }

    /// `_n`, `_12`, `_{n-1}`, `_(n-1)` or `ₙ₋₁`. Several indices come as a list.
    fn subscript(&mut self) -> Result<Option<Node<'a>>> {
        if !self.gap().is_empty() || !self.take(&["_"]) {
            return self.script(SUBSCRIPTS);
        }
        let start = self.position;
        if let Some(open) = self.take_one(&["{", "("]) {
            let mut items = self.items(open)?;
            let only = if items.len() == 1 { items.pop() } else { None };
            return Ok(only.or_else(|| Some(self.node(Kind::List(items), start))));
        }
        let rest = self.rest();
        let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        let kind = if digits > 0 {
            Kind::Number(decimal_literal(self.advance(digits), self.context)?.expect("digits"))
        } else if let Some(letter) = self.word().chars().next() {
            Kind::Name(self.advance(letter.len_utf8()))
        } else {
            return Err(self.expected("a subscript"));
        };
        let following = word(self.rest()).split('_').next().unwrap_or_default();
        let runs_on = self.rest().starts_with(|c: char| c.is_ascii_alphanumeric());
        if self.gap().is_empty() && runs_on && !self.is_applied(following.len()) {
            let message = "this subscript is ambiguous: write a_{2n} or a_2*n";
            return Err(fault(&(start..self.position + following.len()), message));
        }
        Ok(Some(self.node(kind, start)))
    }

    /// The argument of `sin x` or `√5`. Without brackets, nothing may follow that it could include.
    pub fn bare_argument(&mut self) -> Result<Node<'a>> {
        if self.sees(&["{"]) {
            return self.group();
        }
        let is_bracketed = self.sees(&["(", "["]);
        let argument = self.nested(Self::atom)?;
        if !is_bracketed && (self.sees_implied_factor() || self.sees(&["^", "**", "!"])) {
            let message = "the end of this argument is ambiguous: write f(a*b) or f(a)*b";
            return Err(fault(&argument.span, message));
        }
        Ok(argument)
    }
}

fn subscript_items(subscript: Node) -> Vec<Node> {
    match subscript.kind {
        Kind::List(items) => items,
        _ => vec![subscript],
    }
}
