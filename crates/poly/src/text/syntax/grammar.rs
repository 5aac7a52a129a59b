//! Recursive descent over winnow's tokens.
//!
//! ```text
//! statements = equation { ("," | ";" | "with" | "and" | line break) equation }
//! equation   = sum { "=" sum } [ ".." sum ]
//! sum        = product { ("+" | "-") product }
//! product    = signed { ("*" | "/") signed | power }
//! signed     = { "+" | "-" } power
//! power      = atom [ ("^" | "**") signed ]
//! atom       = number | name | function "(" equation { "," equation } ")" | bracketed
//! ```

use winnow::Parser;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, not, opt, peek, terminated};
use winnow::error::EmptyError;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{any, one_of, take_while};

use super::{Kind, Node, Span, decimal_literal, fault};
use crate::base::context::{Budget, Context};
use crate::base::error::{Error, Limit, Result};

type Input<'a> = LocatingSlice<&'a str>;

/// Reads one expression. A name before a bracket is a call if `is_function`, else a factor.
pub fn parse<'a>(
    text: &'a str,
    is_function: &dyn Fn(&str) -> bool,
    context: &Context,
) -> Result<Node<'a>> {
    let mut grammar = Grammar::new(text, is_function, context)?;
    let node = grammar.sum()?;
    grammar.finish().map(|()| node)
}

/// Reads one or more equations or expressions.
pub fn parse_statements<'a>(
    text: &'a str,
    is_function: &dyn Fn(&str) -> bool,
    context: &Context,
) -> Result<Vec<Node<'a>>> {
    let mut grammar = Grammar::new(text, is_function, context)?;
    let mut statements = Vec::new();
    loop {
        statements.push(grammar.equation()?);
        let punctuated = grammar.take(one_of([',', ';'])).is_some();
        let joined = grammar.take(conjunction).is_some();
        if grammar.input.is_empty() || !(punctuated || joined || grammar.starts_equation()) {
            return grammar.finish().map(|()| statements);
        }
    }
}

fn name<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    let rest = take_while(0.., |c: char| c.is_ascii_alphanumeric() || c == '_');
    (one_of(|c: char| c.is_ascii_alphabetic()), rest).take().parse_next(input)
}

fn conjunction<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    name.verify(|word: &str| ["with", "and"].contains(&word)).parse_next(input)
}

fn number<'a>(input: &mut Input<'a>) -> Result<&'a str, EmptyError> {
    let mantissa = alt(((digit0, '.', digit1).void(), digit1.void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (mantissa, opt(exponent)).take().parse_next(input)
}

/// Whether the sign is a minus.
fn sign(input: &mut Input<'_>) -> Result<bool, EmptyError> {
    one_of(['+', '-', '\u{2212}']).map(|sign| sign != '+').parse_next(input)
}

struct Grammar<'a, 'b> {
    text: &'a str,
    input: Input<'a>,
    /// Where the last token ended; white space after it is already skipped.
    end: usize,
    depth: usize,
    is_function: &'b dyn Fn(&str) -> bool,
    context: &'b Context,
}

impl<'a, 'b> Grammar<'a, 'b> {
    fn new(
        text: &'a str,
        is_function: &'b dyn Fn(&str) -> bool,
        context: &'b Context,
    ) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        // A byte of text can become a node.
        context.check(Limit::Memory, text.len() as f64 * size_of::<Node>() as f64 / 4.0)?;
        let input = LocatingSlice::new(text);
        let mut grammar = Self { text, input, end: 0, depth: 0, is_function, context };
        grammar.take("");
        Ok(grammar)
    }

    /// Consumes a token and the white space after it, if the token is next.
    fn take<T>(&mut self, token: impl Parser<Input<'a>, T, EmptyError>) -> Option<T> {
        let space = take_while(0.., |c: char| c.is_whitespace() || c == '\u{feff}');
        let (value, span) =
            opt(terminated(token.with_span(), space)).parse_next(&mut self.input).ok()??;
        self.end = span.end;
        Some(value)
    }

    fn sees<T>(&mut self, token: impl Parser<Input<'a>, T, EmptyError>) -> bool {
        peek(token).parse_next(&mut self.input).is_ok()
    }

    fn position(&self) -> usize {
        self.input.current_token_start()
    }

    fn node(&self, kind: Kind<'a>, start: usize) -> Node<'a> {
        Node { kind, span: start..self.end }
    }

    fn expected(&mut self, what: &str) -> Error {
        let start = self.position();
        match self.take(any) {
            Some(found) => fault(&(start..self.end), format!("expected {what}, found {found:?}")),
            None => fault(&(self.end..self.end), format!("expected {what}, but the text ends")),
        }
    }

    fn finish(&mut self) -> Result<()> {
        self.take('.');
        if self.input.is_empty() { Ok(()) } else { Err(self.expected("an operator")) }
    }

    /// Whether a new line starts here and holds an equation of its own.
    fn starts_equation(&self) -> bool {
        self.text[self.end..self.position()].contains('\n')
            && self.input.lines().next().is_some_and(|line| line.contains('='))
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.context.check(Limit::Nesting, self.depth as f64)?;
        let value = inner(self)?;
        self.depth -= 1;
        Ok(value)
    }

    fn equation(&mut self) -> Result<Node<'a>> {
        let start = self.position();
        let mut sides = vec![self.sum()?];
        while self.take(alt(("==", "="))).is_some() {
            let mut side = self.sum()?;
            if self.take("..").is_some() {
                let start = side.span.start;
                let ends = Box::new([side, self.sum()?]);
                side = self.node(Kind::Range(ends), start);
            }
            sides.push(side);
        }
        Ok(if sides.len() == 1 { sides.remove(0) } else { self.node(Kind::Equation(sides), start) })
    }

    fn sum(&mut self) -> Result<Node<'a>> {
        let start = self.position();
        let mut terms = vec![(false, self.product()?)];
        while let Some(minus) = self.take(sign) {
            terms.push((minus, self.product()?));
        }
        Ok(if terms.len() == 1 { terms.remove(0).1 } else { self.node(Kind::Sum(terms), start) })
    }

    fn product(&mut self) -> Result<Node<'a>> {
        let start = self.position();
        let mut factors = vec![(false, self.signed()?)];
        loop {
            if let Some(operator) = self.take(one_of(['*', '·', '×', '/'])) {
                factors.push((operator == '/', self.signed()?));
            } else if self.sees_implied_factor() {
                let factor = self.power()?;
                if let Some((true, divisor)) = factors.last() {
                    return Err(ambiguous_product(divisor.span.start..factor.span.end));
                }
                factors.push((false, factor));
            } else if factors.len() == 1 {
                return Ok(factors.remove(0).1);
            } else {
                return Ok(self.node(Kind::Product(factors), start));
            }
        }
    }

    fn sees_implied_factor(&mut self) -> bool {
        let opens = one_of(|c: char| c.is_ascii_alphabetic() || c == '(' || c == '[');
        self.sees((not(conjunction), opens)) && !self.starts_equation()
    }

    fn signed(&mut self) -> Result<Node<'a>> {
        let start = self.position();
        let minus = std::iter::from_fn(|| self.take(sign)).fold(false, |a, b| a != b);
        let power = self.power()?;
        Ok(if minus { self.node(Kind::Sum(vec![(true, power)]), start) } else { power })
    }

    fn power(&mut self) -> Result<Node<'a>> {
        let start = self.position();
        let base = self.atom()?;
        if self.take(alt(("^", "**"))).is_none() {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.node(Kind::Power(Box::new([base, exponent])), start))
    }

    fn atom(&mut self) -> Result<Node<'a>> {
        let start = self.position();
        let kind = if let Some(literal) = self.take(number) {
            Kind::Number(decimal_literal(literal, self.context)?.expect("the token is a literal"))
        } else if let Some(name) = self.take(name) {
            match (self.is_function)(name).then(|| self.take(one_of(['(', '[']))).flatten() {
                Some(open) => Kind::Call(name, self.items(open)?),
                None => Kind::Name(name),
            }
        } else if self.take('{').is_some() {
            Kind::List(self.items('{')?)
        } else if let Some(open) = self.take(one_of(['(', '['])) {
            let inner = self.nested(Self::sum)?;
            self.close(open)?;
            inner.kind
        } else {
            return Err(self.expected("a number, a name or a bracket"));
        };
        Ok(self.node(kind, start))
    }

    fn items(&mut self, open: char) -> Result<Vec<Node<'a>>> {
        let mut items = Vec::new();
        if !self.sees(one_of([')', ']', '}'])) {
            items.push(self.nested(Self::equation)?);
            while self.take(',').is_some() {
                items.push(self.nested(Self::equation)?);
            }
        }
        self.close(open).map(|()| items)
    }

    fn close(&mut self, open: char) -> Result<()> {
        let close = match open {
            '(' => ')',
            '[' => ']',
            _ => '}',
        };
        self.take(close).map(drop).ok_or_else(|| self.expected(&format!("{close:?}")))
    }
}

fn ambiguous_product(span: Span) -> Error {
    fault(&span, "an implied product after '/' is ambiguous: write a/(b*c) or a/b*c")
}
