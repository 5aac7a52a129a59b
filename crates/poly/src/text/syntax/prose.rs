//! The words around a formula: an OEIS line's label, its signature, and remarks.

use super::cursor::Cursor;
use super::{Kind, Node};
use crate::base::error::Result;

/// What a label says that the formula is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    /// Σ a(n)·x^n.
    Ordinary,
    /// Σ a(n)·x^n/n!.
    Exponential,
}

/// Phrases that may precede a formula, in any case and number. A longer one precedes its prefix.
const LABELS: [(Option<Label>, &[&str]); 3] = [
    (Some(Label::Exponential), &["e.g.f.", "e.g.f", "egf", "exponential generating function"]),
    (
        Some(Label::Ordinary),
        &[
            "g.f.",
            "g.f",
            "gf",
            "o.g.f.",
            "o.g.f",
            "ogf",
            "ordinary generating function",
            "generating function",
            "expansion of",
        ],
    ),
    (
        None,
        &[
            "conjectured to be",
            "conjectured",
            "conjecturally",
            "conjectures",
            "conjecture",
            "empirically",
            "empirical",
            "it appears that",
            "apparently",
            "theorem",
            "d-finite",
            "p-recursive",
            "with recurrence",
            "linear recurrence",
            "recurrence relation",
            "recurrence",
            "closed form",
            "binet's formula",
            "explicit formula",
            "formula",
            "equivalently",
            "also",
            "the",
            "let",
        ],
    ),
];

/// A remark with one of these words may restrict the formula, or change what it means.
const CONDITIONS: [&str; 20] = [
    "if",
    "iff",
    "when",
    "whenever",
    "only",
    "except",
    "unless",
    "otherwise",
    "provided",
    "where",
    "odd",
    "even",
    "prime",
    "primes",
    "n",
    "mod",
    "modulo",
    "offset",
    "omitted",
    "unsigned",
];

impl<'a> Cursor<'a, '_> {
    /// Passes over labels. The last that names a kind of series counts: `Expansion of e.g.f.`.
    pub fn take_labels(&mut self) -> Option<Label> {
        let mut label = None;
        loop {
            let found = LABELS.iter().find(|(_, all)| all.iter().any(|p| self.take_phrase(p)));
            let Some((meaning, _)) = found else { return label };
            label = meaning.or(label);
            if label.is_some() {
                self.take_keyword(&["is"]);
                self.take_claim_of_equation();
            }
            self.take(&[":=", ":", ",", "="]);
        }
    }

    /// Passes over `A(x) satisfies`.
    fn take_claim_of_equation(&mut self) {
        let mut ahead = *self;
        if !ahead.sees_keyword(&["satisfies"]) {
            ahead.advance(ahead.word().len());
            ahead.take(&["(x)", "(z)", "(t)"]);
        }
        if ahead.take_keyword(&["satisfies"]) {
            *self = ahead;
        }
    }

    /// Reads words that stand apart from what follows, as the name of a sequence would not.
    pub fn take_phrase(&mut self, phrase: &str) -> bool {
        let Some((head, after)) = self.rest().split_at_checked(phrase.len()) else { return false };
        let is_apart = phrase.ends_with(['.', ')'])
            || !after.starts_with(|c: char| c.is_alphanumeric() || "_([".contains(c));
        let is_there = head.eq_ignore_ascii_case(phrase) && is_apart;
        is_there && !self.advance(phrase.len()).is_empty()
    }

    /// The OEIS's `Index entries for linear recurrences …, signature (1,1)`, as a rule.
    pub fn take_index_entry(&mut self) -> Result<Option<Node<'a>>> {
        const WORD: &str = "signature (";
        let (start, line) = (self.position, self.rest().lines().next().unwrap_or_default());
        let is_entry = line.contains("Index entries for linear recurrences");
        let Some(at) = line.find(WORD).filter(|_| is_entry) else { return Ok(None) };
        self.advance(at + WORD.len());
        let signature = self.items("(")?;
        let span = start..self.end;
        let node = |kind| Node { kind, span: span.clone() };
        let term = |lag: i64| node(Kind::Call("a", vec![node(Kind::Name("n")).plus(-lag)]));
        let product = |(lag, c)| (false, node(Kind::Product(vec![(false, c), (false, term(lag))])));
        let terms: Vec<_> = (1..).zip(signature).map(product).collect();
        let sum = if terms.is_empty() { Node::integer(0, &span) } else { node(Kind::Sum(terms)) };
        Ok(Some(node(Kind::Equation(vec![term(0), sum]))))
    }

    /// Whether a bracket is next that starts with two words, or is `(End)`.
    pub fn sees_remark(&self) -> bool {
        let Some(inner) = self.rest().strip_prefix(['(', '[']) else { return false };
        let is_word = |word: &str| {
            word.len() > 1
                && word.bytes().all(|b| b.is_ascii_alphabetic())
                && !(self.is_function)(word)
        };
        let head = &inner
            [..inner.find(|c: char| !c.is_ascii_alphabetic() && c != ' ').unwrap_or(inner.len())];
        let mut words = head.split(' ');
        let is_plain = |word| is_word(word) && super::vocabulary::function(word).is_none();
        !self.gap().is_empty()
            && (inner.starts_with("End)")
                || words.next().is_some_and(is_plain) && words.next().is_some_and(is_plain))
    }
}

/// The text up to its signature, `- _Name_, date` or `[From _Name_, date]`, and up to `(End)`.
pub fn without_signature(text: &str) -> &str {
    let last_line = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let marks = ["- _", "– _", "— _", "[From _", "[_", ". - ", "(End)"];
    let found = marks.iter().filter_map(|mark| text[last_line..].find(mark)).min();
    found.map_or(text, |at| &text[..last_line + at])
}

/// Whether words can be passed over, since they seem to hold no condition and no other formula.
pub fn is_harmless_remark(remark: &str) -> bool {
    let remark = remark.to_lowercase();
    let mut words = remark.split(|c: char| !c.is_alphanumeric() && c != '_');
    !remark.contains(['=', '<', '>', '\n'])
        && !remark.contains("g.f.:")
        && !words.any(|word| CONDITIONS.contains(&word))
}
