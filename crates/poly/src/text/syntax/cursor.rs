//! A place in the text, and the tokens that start there.

use winnow::Parser;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::token::one_of;

use super::{Kind, Node, Relation, fault};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Limit, Result};

/// LaTeX that only spaces or sizes what follows.
const LAYOUT: [&str; 21] = [
    r"\left",
    r"\right",
    r"\quad",
    r"\qquad",
    r"\displaystyle",
    r"\limits",
    r"\big",
    r"\bigl",
    r"\bigr",
    r"\Big",
    r"\Bigl",
    r"\Bigr",
    r"\,",
    r"\;",
    r"\:",
    r"\!",
    r"\ ",
    r"\(",
    r"\)",
    r"\[",
    r"\]",
];

/// LaTeX that only changes the font, up to its closing brace.
const FONTS: [&str; 6] =
    [r"\text{", r"\textrm{", r"\mathrm{", r"\mathbb{", r"\mbox{", r"\operatorname{"];

const RELATIONS: [(Relation, &[&str]); 6] = [
    (Relation::AtMost, &["<=", "≤", "⩽", r"\le", r"\leq", r"\leqslant"]),
    (Relation::AtLeast, &[">=", "≥", "⩾", r"\ge", r"\geq", r"\geqslant"]),
    (Relation::Unequal, &["!=", "<>", "≠", r"\ne", r"\neq"]),
    (Relation::Less, &["<", r"\lt"]),
    (Relation::Greater, &[">", r"\gt"]),
    (Relation::Equal, &["==", "=", ":=", "≡", r"\equiv"]),
];

pub const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏᵐⁱʲ", "0123456789+-nkmij");
pub const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ₙₖₘᵢⱼ", "0123456789+-nkmij");

/// Copying a cursor marks a place to go back to.
#[derive(Clone, Copy)]
pub struct Cursor<'a, 'b> {
    pub text: &'a str,
    /// Where the next token starts.
    pub position: usize,
    /// Where the last token ended.
    pub end: usize,
    pub depth: usize,
    /// Whether the next `}` ends a change of font.
    in_font: bool,
    pub is_function: &'b dyn Fn(&str) -> bool,
    /// Reserved words that are variables in this text.
    pub shadowed: &'b [&'a str],
    pub context: &'b Context,
}

impl<'a, 'b> Cursor<'a, 'b> {
    pub fn new(
        text: &'a str,
        is_function: &'b dyn Fn(&str) -> bool,
        shadowed: &'b [&'a str],
        context: &'b Context,
    ) -> Result<Self> {
        context.check(Limit::Input, text.len() as f64)?;
        context.admit(cost::parsing(text.len() as f64))?;
        let mut cursor = Self {
            text,
            position: 0,
            end: 0,
            depth: 0,
            in_font: false,
            is_function,
            shadowed,
            context,
        };
        cursor.advance(0);
        Ok(cursor)
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn next_char(&self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Consumes a token of so many bytes, and the space after it.
    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let token = &self.rest()[..bytes];
        self.position += bytes;
        self.end = self.position;
        while let Some(next) = self.next_char() {
            self.position += match next {
                '}' if std::mem::take(&mut self.in_font) => 1,
                '\\' => {
                    let font = self.token(&FONTS);
                    self.in_font |= font.is_some();
                    let Some(skipped) = font.or(self.token(&LAYOUT)) else { break };
                    skipped.len()
                }
                '\u{feff}' | '\u{200b}' | '$' | '&' => next.len_utf8(),
                _ if next.is_whitespace() => next.len_utf8(),
                _ => break,
            };
        }
        token
    }

    /// The first of `tokens` that is next. One that ends in a letter must end a word.
    fn token(&self, tokens: &[&'static str]) -> Option<&'static str> {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_next = |token: &&str| {
            let after = self.rest().strip_prefix(*token);
            after.is_some_and(|after| !(token.ends_with(is_letter) && after.starts_with(is_letter)))
        };
        tokens.iter().copied().find(is_next)
    }

    pub fn sees(&self, tokens: &[&'static str]) -> bool {
        self.token(tokens).is_some()
    }

    pub fn take_one(&mut self, tokens: &[&'static str]) -> Option<&'static str> {
        self.token(tokens).inspect(|token| {
            self.advance(token.len());
        })
    }

    pub fn take(&mut self, tokens: &[&'static str]) -> bool {
        self.take_one(tokens).is_some()
    }

    pub fn require(&mut self, tokens: &[&'static str]) -> Result<()> {
        if self.take(tokens) { Ok(()) } else { Err(self.expected(&format!("'{}'", tokens[0]))) }
    }

    /// The word that is next, or nothing.
    pub fn word(&self) -> &'a str {
        word(self.rest())
    }

    /// Whether one of these words is next, in any case, and is not the name of a sequence.
    pub fn sees_keyword(&self, keywords: &[&str]) -> bool {
        let word = self.word();
        keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
            && !(self.is_function)(word)
            && !self.shadowed.contains(&word)
    }

    pub fn take_keyword(&mut self, keywords: &[&str]) -> bool {
        self.sees_keyword(keywords) && !self.advance(self.word().len()).is_empty()
    }

    pub fn take_literal(&mut self) -> Option<&'a str> {
        let (_, literal) = literal.parse_peek(self.rest()).ok()?;
        Some(self.advance(literal.len()))
    }

    /// Whether the sign is a minus.
    pub fn take_sign(&mut self) -> Option<bool> {
        self.take_one(&["+", "-", "\u{2212}", "\u{2013}"]).map(|sign| sign != "+")
    }

    pub fn take_relation(&mut self) -> Option<Relation> {
        RELATIONS.iter().find(|(_, tokens)| self.take(tokens)).map(|(relation, _)| *relation)
    }

    /// What stands between the last token and the next.
    pub fn gap(&self) -> &'a str {
        &self.text[self.end..self.position]
    }

    pub fn node(&self, kind: Kind<'a>, start: usize) -> Node<'a> {
        Node { kind, span: start..self.end }
    }

    pub fn expected(&self, what: &str) -> Error {
        let Some(found) = self.next_char() else {
            return fault(&(self.end..self.end), format!("expected {what}, but the text ends"));
        };
        let (length, found) = match self.word() {
            "" => (found.len_utf8(), format!("{found:?}")),
            word => (word.len(), format!("'{word:.40}'")),
        };
        fault(&(self.position..self.position + length), format!("expected {what}, found {found}"))
    }

    /// Reads something one level deeper in the tree.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.context.check(Limit::Nesting, self.depth as f64)?;
        let value = inner(self)?;
        self.depth -= 1;
        Ok(value)
    }
}

/// A letter, then letters, digits and underscores; or one Greek letter.
pub fn word(text: &str) -> &str {
    let length = match text.chars().next() {
        Some('a'..='z' | 'A'..='Z') => {
            text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len())
        }
        Some(greek @ ('Α'..='ω' | 'ϕ' | 'ℓ')) => greek.len_utf8(),
        _ => 0,
    };
    &text[..length]
}

fn literal<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let mantissa = alt(((digit0, '.', digit1).void(), digit1.void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    (mantissa, opt(exponent)).take().parse_next(input)
}
