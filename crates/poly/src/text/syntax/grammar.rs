//! Expressions, by recursive descent.
//!
//! ```text
//! relation = interval { ("=" | "<" | "<=" | ">" | ">=" | "!=") interval }
//! interval = sum [ ".." sum ]
//! sum      = product { ("+" | "-") product } | product "mod" power
//! product  = signed { ("*" | "/" | "%") signed | power }
//! signed   = { "+" | "-" } power
//! power    = atom [ "!" | "!!" ] [ ("^" | "**") signed | superscript ]
//! atom     = number | name | call | iterated | bracketed | LaTeX command
//! ```

use super::cursor::{Cursor, SUPERSCRIPTS};
use super::names::shadowed_words;
use super::vocabulary::{INFINITY, KEYWORDS, is_built_in};
use super::{Kind, Node, Relation, Span, decimal_literal, fault};
use crate::arith::integer;
use crate::base::context::Context;
use crate::base::error::{Error, Result};

const TIMES: [&str; 8] = ["*", "·", "×", "⋅", "∗", r"\cdot", r"\times", r"\ast"];
const OVER: [&str; 4] = ["/", "÷", "∕", r"\div"];
pub const DOTS: [&str; 6] = ["...", "..", "…", r"\dots", r"\ldots", r"\cdots"];

/// Brackets that stand for a function: the function, and the spellings of each side.
const FENCES: [(&str, &[&str], &[&str]); 3] = [
    ("floor", &["⌊", r"\lfloor"], &["⌋", r"\rfloor"]),
    ("ceil", &["⌈", r"\lceil"], &["⌉", r"\rceil"]),
    ("abs", &["|", r"\lvert"], &["|", r"\rvert"]),
];

/// Reads one expression. A name before a bracket is a call if `is_function`, if it is a well-known
/// function, or if the bracket holds several arguments; else it is a factor.
pub fn parse<'a>(
    text: &'a str,
    is_function: &dyn Fn(&str) -> bool,
    context: &Context,
) -> Result<Node<'a>> {
    let shadowed = shadowed_words(text);
    let mut cursor = Cursor::new(text, is_function, &shadowed, context)?;
    let node = cursor.sum()?;
    cursor.take(&["."]);
    if cursor.rest().is_empty() { Ok(node) } else { Err(cursor.expected("an operator")) }
}

impl<'a> Cursor<'a, '_> {
    pub fn relation(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let (mut sides, mut relations) = (vec![self.interval()?], Vec::new());
        if self.take_phrase("over the roots") {
            return self.over_roots(sides.remove(0));
        }
        while let Some(relation) = self.take_relation() {
            relations.push(relation);
            sides.push(self.interval()?);
        }
        if !relations.is_empty()
            && let Some(modulus) = self.take_modulus()?
        {
            let reduced = |side: Node<'a>| Node {
                span: side.span.clone(),
                kind: Kind::Call("mod", vec![side, modulus.clone()]),
            };
            sides = sides.into_iter().map(reduced).collect();
        }
        Ok(if relations.is_empty() {
            sides.remove(0)
        } else if relations.iter().all(|&relation| relation == Relation::Equal) {
            self.node(Kind::Equation(sides), start)
        } else {
            self.node(Kind::Comparison(sides, relations), start)
        })
    }

    /// The `(mod 7)` of a congruence, which is an equation between remainders.
    fn take_modulus(&mut self) -> Result<Option<Node<'a>>> {
        if !self.take(&["(mod"]) {
            return self.take(&[r"\pmod"]).then(|| self.group()).transpose();
        }
        let modulus = self.nested(Self::sum)?;
        // It is copied for each side.
        if !modulus.children().iter().all(|child| child.children().is_empty()) {
            return Err(fault(&modulus.span, "this modulus is too involved: write mod(a, m)"));
        }
        self.require(&[")"]).map(|()| Some(modulus))
    }

    fn interval(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let first = self.sum()?;
        if !self.take(&DOTS) {
            return Ok(first);
        }
        let ends = Box::new([first, self.sum()?]);
        Ok(self.node(Kind::Range(ends), start))
    }

    pub fn sum(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let mut terms = vec![(false, self.product()?)];
        while let Some(minus) = self.take_sign() {
            terms.push((minus, self.product()?));
        }
        if self.take_keyword(&["mod"]) || self.take(&[r"\bmod", r"\mod"]) {
            return self.remainder(terms, start);
        }
        Ok(if terms.len() == 1 { terms.remove(0).1 } else { self.node(Kind::Sum(terms), start) })
    }

    /// What follows `mod`. Writers differ on how tightly it binds, so that must make no difference.
    fn remainder(&mut self, mut terms: Vec<(bool, Node<'a>)>, start: usize) -> Result<Node<'a>> {
        let modulus = self.nested(Self::power)?;
        let span = start..self.end;
        if terms.len() > 1 {
            return Err(fault(&span, "this is ambiguous: write (a + b) mod m or a + (b mod m)"));
        }
        let goes_on = { *self }.take_sign().is_some() || self.sees(&TIMES) || self.sees(&OVER);
        if goes_on || self.sees_implied_factor() {
            let message = "what follows is ambiguous: write (a mod m) + b or a mod (m + b)";
            return Err(fault(&span, message));
        }
        Ok(Node { kind: Kind::Call("mod", vec![terms.remove(0).1, modulus]), span })
    }

    pub fn product(&mut self) -> Result<Node<'a>> {
        let first = self.signed()?;
        self.product_from(first)
    }

    fn product_from(&mut self, first: Node<'a>) -> Result<Node<'a>> {
        let start = first.span.start;
        let mut factors = vec![(false, first)];
        loop {
            if self.take(&TIMES) {
                factors.push((false, self.signed()?));
            } else if self.take(&OVER) {
                factors.push((true, self.signed()?));
            } else if self.sees_implied_factor() {
                let factor = self.power()?;
                if let Some((true, divisor)) = factors.last() {
                    return Err(ambiguous_product(divisor.span.start..factor.span.end));
                }
                factors.push((false, factor));
            } else {
                break;
            }
        }
        let product = match factors.len() {
            1 => factors.remove(0).1,
            _ => self.node(Kind::Product(factors), start),
        };
        if !self.take(&["%"]) {
            return Ok(product);
        }
        let arguments = vec![product, self.signed()?];
        let remainder = self.node(Kind::Call("mod", arguments), start);
        self.nested(|cursor| cursor.product_from(remainder))
    }

    pub fn sees_implied_factor(&self) -> bool {
        let opens = match self.next_char() {
            // `n 2^n` is a product, but `2 3` is a list.
            Some('0'..='9') => {
                let is_closed = |c: char| c.is_ascii_alphabetic() || ")]}!".contains(c);
                self.text[..self.end].ends_with(is_closed) && !self.gap().contains('\n')
            }
            Some('(') if self.sees(&["(mod"]) && !(self.is_function)("mod") => {
                self.rest()[4..].starts_with('(')
            }
            Some('(') => !self.sees_bracketed_range() && !self.sees_remark(),
            Some('[') => !self.sees_remark(),
            Some('⌊' | '⌈' | '√' | '∑' | '∏') => true,
            Some('{') => self.sees_latex_group(),
            Some('\\') => self.sees_latex_atom(),
            _ => !self.word().is_empty() && !self.sees_keyword(&KEYWORDS),
        };
        opens && !self.starts_equation()
    }

    /// Whether a new line starts here and holds an equation of its own.
    pub fn starts_equation(&self) -> bool {
        self.gap().contains('\n') && self.rest().lines().next().is_some_and(|l| l.contains('='))
    }

    fn signed(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let minus = std::iter::from_fn(|| self.take_sign()).fold(false, |a, b| a != b);
        let power = self.power()?;
        Ok(if minus { self.node(Kind::Sum(vec![(true, power)]), start) } else { power })
    }

    pub fn power(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let atom = self.atom()?;
        let base = self.factorial(atom)?;
        let exponent = if !self.take(&["^", "**"]) {
            self.script(SUPERSCRIPTS)?
        } else if self.sees(&["{"]) {
            Some(self.group()?)
        } else {
            Some(self.nested(Self::signed)?)
        };
        let Some(exponent) = exponent else { return Ok(base) };
        Ok(self.node(Kind::Power(Box::new([base, exponent])), start))
    }

    fn factorial(&mut self, operand: Node<'a>) -> Result<Node<'a>> {
        let start = operand.span.start;
        if self.sees(&["!="]) && !self.sees(&["!=="]) {
            let is_term = matches!(operand.kind, Kind::Call(name, _) if !is_built_in(name));
            if is_term || !self.gap().is_empty() {
                return Ok(operand);
            }
            let span = self.position..self.position + 2;
            return Err(fault(&span, "'!=' is ambiguous here: write 'a! = b' or 'a != b'"));
        }
        let name = match self.take_one(&["!!", "!"]) {
            Some("!") => "factorial",
            Some(_) => "double_factorial",
            None => return Ok(operand),
        };
        Ok(self.node(Kind::Call(name, vec![operand]), start))
    }

    pub fn atom(&mut self) -> Result<Node<'a>> {
        let start = self.position;
        let kind = if let Some(literal) = self.take_literal() {
            Kind::Number(decimal_literal(literal, self.context)?.expect("the token is a literal"))
        } else if !self.word().is_empty() {
            self.named()?
        } else if let Some(open) = self.take_one(&["(", "["]) {
            self.bracketed(open)?
        } else if self.sees_latex_group() {
            self.group()?.kind
        } else if self.take(&["{", r"\{"]) {
            Kind::List(self.items("{")?)
        } else {
            self.symbol()?
        };
        Ok(self.node(kind, start))
    }

    /// An atom that starts with a sign of its own.
    fn symbol(&mut self) -> Result<Kind<'a>> {
        if let Some((name, _, close)) = FENCES.iter().find(|(_, open, _)| self.take(open)) {
            let inner = self.nested(Self::sum)?;
            self.require(close).map(|()| Kind::Call(name, vec![inner]))
        } else if self.take(&["√"]) {
            Ok(Kind::Call("sqrt", vec![self.bare_argument()?]))
        } else if let Some(sign) = self.take_one(&["∑", "∏"]) {
            self.iterated(if sign == "∑" { "sum" } else { "product" })
        } else if self.take(&["∞"]) {
            Ok(Kind::Name(INFINITY))
        } else if self.sees_latex_atom() {
            self.latex_atom()
        } else if let Some(dots) = self.take_one(&DOTS) {
            let message = "dots leave terms to be guessed: write a sum such as sum(k^2, k=1..n), \
                           or end a series with O(x^8)";
            Err(fault(&(self.end - dots.len()..self.end), message))
        } else {
            Err(self.expected("a number, a name or a bracket"))
        }
    }

    /// A group; a tuple; `[1, -1][n mod 2]`, an entry; Iverson's `[n = 0]`; or `[x^n] f`, a coefficient.
    fn bracketed(&mut self, open: &str) -> Result<Kind<'a>> {
        if self.sees(&[")", "]"]) {
            return Err(self.expected("a number, a name or a bracket"));
        }
        let mut items = self.items(open)?;
        if items.len() > 1 && open == "[" && self.sees(&["["]) {
            let list = Node { span: items[0].span.start..self.end, kind: Kind::List(items) };
            return Ok(Kind::Call("entry", vec![list, self.nested(Self::atom)?]));
        }
        if items.len() > 1 {
            return Ok(Kind::List(items));
        }
        let inner = items.remove(0);
        match inner.kind {
            Kind::Equation(_) | Kind::Comparison(..) if open == "[" => {
                Ok(Kind::Call("iverson", vec![inner]))
            }
            Kind::Power(pair) if open == "[" && is_extraction(&pair) => {
                let place = Node { kind: Kind::Equation(Vec::from(*pair)), span: inner.span };
                Ok(Kind::Call("coefficient", vec![self.nested(Self::product)?, place]))
            }
            kind => Ok(kind),
        }
    }

    /// What stands between `open`, which is already read, and its partner.
    pub fn items(&mut self, open: &str) -> Result<Vec<Node<'a>>> {
        let close: &[_] = match open {
            "(" => &[")"],
            "[" => &["]"],
            _ => &["}", r"\}"],
        };
        let mut items = Vec::new();
        if !self.sees(close) {
            items.push(self.nested(Self::relation)?);
            while self.take(&[","]) {
                items.push(self.nested(Self::relation)?);
            }
        }
        self.require(close).map(|()| items)
    }

    /// A run of raised or lowered characters, such as ²ⁿ⁻¹: a signed sum of multiples of letters.
    pub fn script(&mut self, (small, plain): (&str, &'static str)) -> Result<Option<Node<'a>>> {
        let rest = self.rest();
        let length = rest.find(|c: char| c.is_ascii() || !small.contains(c)).unwrap_or(rest.len());
        if length == 0 {
            return Ok(None);
        }
        let span = self.position..self.position + length;
        let place = |c| small.chars().position(|other| other == c);
        let spelled: String =
            self.advance(length).chars().filter_map(|c| plain.chars().nth(place(c)?)).collect();
        let node = |kind| Node { kind, span: span.clone() };
        let term = |text: &str| {
            let letters = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = integer::from_digits(&text[..text.len() - letters.len()]);
            let letter = match letters {
                "" => None,
                _ => Some(plain.matches(letters).next().filter(|name| name.len() == 1)?),
            };
            match (number.map(|n| node(Kind::Number(n.into()))), letter.map(Kind::Name).map(node)) {
                (Some(a), Some(b)) => Some(node(Kind::Product(vec![(false, a), (false, b)]))),
                (number, letter) => number.or(letter),
            }
        };
        let spelled = spelled.replace('-', "+-");
        let signed =
            |text: &str| Some((text.starts_with('-'), term(text.trim_start_matches('-'))?));
        let terms = spelled.strip_prefix('+').unwrap_or(&spelled).split('+').map(signed);
        match terms.collect::<Option<Vec<_>>>() {
            Some(mut terms) if matches!(terms[..], [(false, _)]) => Ok(Some(terms.remove(0).1)),
            Some(terms) => Ok(Some(node(Kind::Sum(terms)))),
            None => Err(fault(&span, "these small characters do not make an index or an exponent")),
        }
    }
}

/// Whether `[base^exponent]` takes a coefficient: it does if the exponent is in another variable.
fn is_extraction([base, exponent]: &[Node; 2]) -> bool {
    matches!(base.kind, Kind::Name(name @ ("x" | "z" | "t" | "q")) if !exponent.mentions(name))
        && exponent.any(&|kind| matches!(kind, Kind::Name(_)))
}

fn ambiguous_product(span: Span) -> Error {
    fault(&span, "an implied product after '/' is ambiguous: write a/(b*c) or a/b*c")
}
