//! Telling apart the forms in which a sequence can be written.

use std::str::FromStr;

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::syntax::{self, Line};
use cfinite_poly::{Context, ErrorKind, Limit};

use super::holonomic;
use super::numeric::Evaluator;
use super::symbolic::expression::{BUILT_IN, Names, Scope, fail};
use crate::error::{Error, Result};
use crate::guess::Guesser;
use crate::holonomic::Holonomic;
use crate::sequence::CFinite;
use crate::text::terms::Terms;

pub const LINEAR_RECURRENCE: &str = "LinearRecurrence";

/// The sequences that every reader knows: name, signature and starting values.
const WELL_KNOWN: [(&str, [u8; 2], [u8; 2]); 6] = [
    ("F", [1, 1], [0, 1]),
    ("L", [1, 1], [2, 1]),
    ("Fibonacci", [1, 1], [0, 1]),
    ("Lucas", [1, 1], [2, 1]),
    ("Pell", [2, 1], [0, 1]),
    ("Jacobsthal", [1, 2], [0, 1]),
];

/// Reads sequences and identities from text.
///
/// A sequence is the first of these that applies:
///
/// | Form | Example |
/// |---|---|
/// | Signature and starting values | `LinearRecurrence[{1,1},{0,1}]` |
/// | A recurrence, if there is `=` outside `sum` | `2a(n+1) = 3a(n) + n^2, a(0) = 2` |
/// | A generating function, if it is labelled or there is x, z or t | `x(1+2x)/((1-x)^2(1-x^3))` |
/// | An expression, if there is n or another letter | `2^n + F(2n+1)^2 + sum(F(k), k=0..n)` |
/// | [`Terms`], if there are two or more; their rule is guessed | `0, 1, 1, 2, 3, 5, 8` |
/// | A constant | `-3/7` |
///
/// A table of terms is read as terms, whatever its header holds, and so is a series that ends in
/// `O(x^8)`. The notations of LaTeX, the OEIS, Maple, Mathematica and SymPy are read too. For a
/// formula that is not C-finite, see [`terms`](Self::terms) and [`check`](Self::check).
///
/// A recurrence starts at its least given index, and applies after its last. The other formulas
/// start at the offset, and the coefficient of x^n in a generating function is a(n). Terms before
/// the offset come from running the rule backwards, not from the formula.
///
/// An expression is C-finite as written if it is built by sums, products and integer powers from
/// `F` (Fibonacci), `L` (Lucas), [defined](Self::define) sequences and powers of constants, at
/// indices that are linear in n; and from `binomial`, `floor` and `sum(body, k=a..b)`, within the
/// bounds that the manual's page on proofs lists.
///
/// # Examples
/// ```
/// use cfinite::Reader;
///
/// let pell = Reader::new().sequence("0, 1, 2, 5, 12, 29, 70")?;
/// assert_eq!(pell.spare_terms(), Some(3));
/// let reader = Reader::new().define("P", pell.into_sequence())?;
/// let squares = reader.sequence("P(n)^2 + P(n+1)^2")?.into_sequence();
/// assert_eq!(squares.to_string(), "a(n) = 6*a(n-1) - a(n-2), a(0) = 1, a(1) = 5");
/// assert!(reader.sequence("P(n^2)").is_err());
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    offset: Option<i64>,
    names: Names,
    holonomic_names: holonomic::Names,
    context: Context,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that knows `F` and `L`, under the default limits.
    pub fn new() -> Self {
        let named = |(name, signature, initial): (&str, [u8; 2], [u8; 2])| {
            let sequence = CFinite::from_recurrence(signature, initial);
            (name.to_owned(), sequence.expect("two starting values suit order 2"))
        };
        let names = Names::from(WELL_KNOWN.map(named));
        Self {
            offset: None,
            names,
            holonomic_names: holonomic::Names::new(),
            context: Context::new(),
        }
    }

    /// Sets the index at which terms, formulas and identities start. The default is 0, or the first
    /// index of terms that come with indices.
    #[must_use]
    pub fn offset(self, offset: i64) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// Lets expressions call `sequence` by `name`, in place of any sequence of that name.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the name is a letter followed by letters, digits and
    /// underscores, and has no other meaning, as n, x and `sum` have.
    pub fn define(mut self, name: &str, sequence: CFinite) -> Result<Self> {
        self.free_name(name)?;
        self.names.insert(name.to_owned(), sequence);
        Ok(self)
    }

    /// As [`define`](Self::define), for [`holonomic`](Self::holonomic) expressions and for claims.
    ///
    /// # Errors
    /// As [`define`](Self::define).
    pub fn define_holonomic(mut self, name: &str, sequence: Holonomic) -> Result<Self> {
        self.free_name(name)?;
        self.holonomic_names.insert(name.to_owned(), sequence);
        Ok(self)
    }

    /// Makes a valid name stand for nothing.
    fn free_name(&mut self, name: &str) -> Result<()> {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        if !name.starts_with(is_letter) || !name.chars().all(is_in_word) {
            return Err(Error::InvalidArgument(
                "a name is a letter followed by letters, digits and underscores",
            ));
        }
        if BUILT_IN.contains(&name) || ["n", "x", "with", "and", LINEAR_RECURRENCE].contains(&name)
        {
            return Err(Error::InvalidArgument(
                "this name has a meaning of its own, so it cannot name a sequence",
            ));
        }
        self.names.remove(name);
        self.holonomic_names.remove(name);
        Ok(())
    }

    /// Sets the limits and the observer.
    #[must_use]
    pub fn context(self, context: &Context) -> Self {
        Self { context: context.clone(), ..self }
    }

    /// Reads a sequence in any of the forms above.
    ///
    /// # Errors
    /// [`Parse`](cfinite_poly::Error::Parse), with the place and the cause, for a fault in a
    /// formula; [`Error::Terms`] for one in a list of terms; [`Error::Unconfirmed`] if the terms
    /// confirm no rule; a limit.
    ///
    /// # Complexity
    /// That of the closure operations which the text spells.
    pub fn sequence(&self, text: &str) -> Result<Reading> {
        self.context.check(Limit::Input, text.len() as f64)?;
        let terms = || Terms::parse_with(text, &self.context);
        let is_list = |terms: &Terms| terms.values().len() >= 2;
        // The header or the comments of a table may well hold x, n or `=`.
        let is_table = ends_in_row(text);
        if is_table || !looks_like_formula(text) {
            match terms() {
                Ok(terms) if is_list(&terms) => return self.guess(terms),
                Err(fault) if is_table || looks_like_list(text) => {
                    return match self.formula(text) {
                        Err(Error::Algebra(cfinite_poly::Error::Parse(_))) => Err(fault),
                        reading => reading,
                    };
                }
                _ => {}
            }
        }
        let is_misread = |error: &Error| {
            error.kind() == ErrorKind::Parse || error.limit() == Some(Limit::Nesting)
        };
        match self.formula(text) {
            Err(error) if is_misread(&error) => {
                let table = text.trim().contains('\n').then(terms).and_then(Result::ok);
                self.guess(table.filter(is_list).ok_or(error)?)
            }
            reading => reading,
        }
    }

    /// Guesses the rule of terms, as [`sequence`](Self::sequence) does for a list.
    ///
    /// # Errors
    /// [`Error::Unconfirmed`] if the terms confirm no rule; a limit.
    pub fn guess(&self, terms: Terms) -> Result<Reading> {
        let offset = self.offset.or(terms.offset()).unwrap_or(0);
        let (notes, term_count) = (terms.notes().to_vec(), terms.values().len());
        let guess =
            Guesser::new().offset(offset).context(&self.context).guess(terms.into_values())?;
        let spare_terms = guess.spare_terms();
        Ok(Reading { notes, ..Reading::guessed(guess.into_sequence(), term_count, spare_terms) })
    }

    pub(crate) fn is_function(&self, name: &str) -> bool {
        self.is_defined(name) || BUILT_IN.contains(&name) || name == LINEAR_RECURRENCE
    }

    pub(crate) fn is_defined(&self, name: &str) -> bool {
        self.names.contains_key(name) || self.holonomic_names.contains_key(name)
    }

    pub(crate) fn holonomic_names(&self) -> &holonomic::Names {
        &self.holonomic_names
    }

    /// An evaluator of trees that outlive it, which knows every defined sequence.
    pub(crate) fn evaluator(&self, own: &[&str], context: &Context) -> Evaluator<'_> {
        Evaluator::for_formula(&self.names, own, context).knowing(&self.holonomic_names)
    }

    /// Parses a formula with the words around it. Equations may name sequences of their own.
    pub(crate) fn line<'a>(&self, text: &'a str) -> Result<Line<'a>> {
        let line = self.line_with_remark(text)?;
        match &line.remark {
            Some(words) => fail(words, "these words are not read, and may be a condition"),
            None => Ok(line),
        }
    }

    /// As [`line`](Self::line), but it may end in a remark.
    pub(crate) fn line_with_remark<'a>(&self, text: &'a str) -> Result<Line<'a>> {
        self.context.check(Limit::Input, text.len() as f64)?;
        let is_known = |name: &str| self.is_function(name);
        let has_equation =
            text.contains(['=', '<', '>', '≡', '≤', '≥', '≠', '\\']) || text.contains("Eq(");
        let own = if has_equation { syntax::sequence_names(text, &is_known) } else { [].into() };
        Ok(syntax::parse_line(text, &|name| is_known(name) || own.contains(name), &self.context)?)
    }

    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    pub(crate) fn limits(&self) -> &Context {
        &self.context
    }

    pub(crate) fn stated_offset(&self) -> Option<i64> {
        self.offset
    }

    pub(crate) fn start(&self) -> i64 {
        self.offset.unwrap_or(0)
    }

    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope::new(&self.names, &self.context, "n", self.start().into())
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn looks_like_formula(text: &str) -> bool {
    let mut names = text
        .split(|c| !is_in_word(c))
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    text.contains('=') || names.any(|name| ["x", "n", LINEAR_RECURRENCE].contains(&name))
}

/// Whether there are several lines, and the last that is no comment holds nothing but numbers.
fn ends_in_row(text: &str) -> bool {
    let lines = text.rsplit(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_row = |line: &str| !line.contains(|c: char| c.is_alphabetic() || "()^*=}".contains(c));
    lines.next().is_some_and(is_row) && lines.next().is_some()
}

/// Whether a fault in text that is neither terms nor a constant is better told as one in terms.
fn looks_like_list(text: &str) -> bool {
    let has_operator = text.contains(['^', '*']) || (text.contains('(') && !text.starts_with('('));
    text.trim().contains('\n') || !has_operator
}

/// A sequence that was read, and whether its rule was given or guessed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reading<S = CFinite> {
    sequence: S,
    spare_terms: Option<usize>,
    term_count: Option<usize>,
    notes: Vec<String>,
    system: Vec<(String, S)>,
}

impl<S: Clone> Reading<S> {
    pub(crate) fn given(sequence: S) -> Self {
        Self {
            sequence,
            spare_terms: None,
            term_count: None,
            notes: Vec::new(),
            system: Vec::new(),
        }
    }

    /// The rule of a guess, with its evidence.
    pub(crate) fn guessed(sequence: S, term_count: usize, spare_terms: usize) -> Self {
        Self {
            spare_terms: Some(spare_terms),
            term_count: Some(term_count),
            ..Self::given(sequence)
        }
    }

    pub(crate) fn map<T>(self, convert: impl Fn(&S) -> T) -> Reading<T> {
        let Self { sequence, spare_terms, term_count, notes, system } = self;
        let system = system.into_iter().map(|(name, it)| (name, convert(&it))).collect();
        Reading { sequence: convert(&sequence), spare_terms, term_count, notes, system }
    }

    /// The first of `sequences`, which a recurrence or a system defines.
    pub(super) fn solved(mut sequences: Vec<(String, S)>, notes: Vec<String>) -> Self {
        let first =
            if sequences.len() == 1 { sequences.remove(0).1 } else { sequences[0].1.clone() };
        Self { notes, system: sequences, ..Self::given(first) }
    }

    pub(super) fn noting(mut self, note: Option<String>) -> Self {
        self.notes.extend(note);
        self
    }

    /// The sequence.
    pub fn sequence(&self) -> &S {
        &self.sequence
    }

    /// As [`sequence`](Self::sequence), without a copy.
    pub fn into_sequence(self) -> S {
        self.sequence
    }

    /// If the rule was guessed from terms, how many of them are spare; `None` for a formula.
    pub fn spare_terms(&self) -> Option<usize> {
        self.spare_terms
    }

    /// If the rule was guessed from terms, how many there were; `None` for a formula.
    pub fn term_count(&self) -> Option<usize> {
        self.term_count
    }

    /// Each sequence of a coupled system, with its name; nothing if the text defines only one.
    pub fn system(&self) -> &[(String, S)] {
        &self.system
    }

    /// Sentences for people on a doubtful reading, or on a part of the text that had no effect.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Reads any form that a new [`Reader`] does, and so guesses the rule of a list of terms.
impl FromStr for CFinite {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::new().sequence(text)?.sequence)
    }
}
