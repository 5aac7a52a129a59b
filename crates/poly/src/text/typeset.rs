//! Writing formulas with as few brackets as each notation needs.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::arith::integer;

/// A way to write formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Plain text, as OEIS writes it and as this library reads it.
    #[default]
    Text,
    /// LaTeX, for math mode.
    Latex,
    /// PARI/GP.
    Pari,
    /// The Wolfram Language.
    Mathematica,
    /// Maple.
    Maple,
    /// SageMath.
    Sage,
    /// Python, after `from sympy import *`, where the variables hold SymPy's symbols or numbers.
    Sympy,
}

/// Python and gp nest a sum as deeply as it is long, and give up at some thousands of terms.
const LONGEST_WRITTEN_SUM: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Quotient,
    Product,
    Power,
    Atom,
}

/// A written formula that knows how tightly it binds; `to_string` gives its text.
#[derive(Clone, Debug)]
pub struct Math {
    /// Without the sign.
    text: String,
    binding: Binding,
    negative: bool,
}

impl Math {
    /// A name, or any text that needs no brackets.
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), binding: Binding::Atom, negative: false }
    }

    /// An integer.
    pub fn integer(value: &BigInt) -> Self {
        Self { negative: value.is_negative(), ..Self::atom(integer::to_decimal(&value.abs())) }
    }

    /// The formula with the opposite sign.
    #[must_use]
    pub fn negated(self) -> Self {
        Self { negative: !self.negative && !self.is("0"), ..self }
    }

    /// Whether it would need brackets as a factor.
    pub fn is_sum(&self) -> bool {
        self.binding == Binding::Sum
    }

    fn is(&self, magnitude: &str) -> bool {
        self.text == magnitude
    }

    /// Whether it names nothing, so that Python would compute it with its own integers.
    fn is_numeric(&self) -> bool {
        !self.text.contains(char::is_alphabetic)
    }
}

/// Builds [`Math`] in one notation. Zeros in sums, and ones in products, are left out.
#[derive(Clone, Copy, Debug)]
pub struct Typesetter(pub Notation);

impl Typesetter {
    fn latex(self) -> bool {
        self.0 == Notation::Latex
    }

    /// Whether a sum of this many terms has to be written as a list.
    pub(super) fn needs_list(self, terms: usize) -> bool {
        terms > LONGEST_WRITTEN_SUM
            && matches!(self.0, Notation::Pari | Notation::Sage | Notation::Sympy)
    }

    fn bracketed(self, text: &str) -> String {
        if self.latex() { format!("\\left({text}\\right)") } else { format!("({text})") }
    }

    /// The magnitude of `math`, in brackets unless it binds at least as tightly as `needed`.
    fn operand(self, math: &Math, needed: Binding) -> String {
        if math.binding < needed { self.bracketed(&math.text) } else { math.text.clone() }
    }

    /// As [`operand`](Self::operand), with the sign inside the brackets.
    fn signed_atom(self, math: &Math) -> String {
        if math.negative {
            self.bracketed(&math.to_string())
        } else {
            self.operand(math, Binding::Atom)
        }
    }

    /// A rational number.
    pub fn number(self, value: &BigRational) -> Math {
        self.quotient(Math::integer(value.numer()), Math::integer(value.denom()))
    }

    /// A sum written tightly, as polynomials are: `1-x-x^2`.
    pub fn sum(self, terms: impl IntoIterator<Item = Math>) -> Math {
        self.join_terms(terms, ["+", "-"])
    }

    /// A sum with spaces around its signs: `2^n - 1`.
    pub fn spaced_sum(self, terms: impl IntoIterator<Item = Math>) -> Math {
        self.join_terms(terms, [" + ", " - "])
    }

    fn join_terms(self, terms: impl IntoIterator<Item = Math>, signs: [&str; 2]) -> Math {
        let terms = terms.into_iter().filter(|term| !term.is("0")).collect_vec();
        if self.needs_list(terms.len()) {
            let terms = terms.iter().format(", ");
            return Math::atom(match self.0 {
                Notation::Pari => format!("vecsum([{terms}])"),
                Notation::Sympy => format!("Add({terms})"),
                _ => format!("sum([{terms}])"),
            });
        }
        let mut terms = terms.into_iter().peekable();
        let first = terms.next().unwrap_or_else(|| Math::atom("0"));
        if terms.peek().is_none() {
            return first;
        }
        let mut text = first.to_string();
        for term in terms {
            let term = term.to_string();
            text += signs[usize::from(term.starts_with('-'))];
            text += term.strip_prefix('-').unwrap_or(&term);
        }
        Math { text, binding: Binding::Sum, negative: false }
    }

    /// A product.
    pub fn product(self, factors: impl IntoIterator<Item = Math>) -> Math {
        let mut factors: Vec<Math> = factors.into_iter().collect();
        if factors.iter().any(|factor| factor.is("0")) {
            return Math::atom("0");
        }
        let negative = factors.iter().filter(|factor| factor.negative).count() % 2 == 1;
        factors.retain(|factor| !factor.is("1"));
        if factors.len() <= 1 {
            return Math { negative, ..factors.pop().unwrap_or_else(|| Math::atom("1")) };
        }
        let mut text = String::new();
        for factor in &factors {
            let operand = self.operand(factor, Binding::Quotient);
            let numeric =
                operand.starts_with(|c: char| c.is_ascii_digit()) || operand.starts_with("\\frac");
            text += match (text.is_empty(), self.latex()) {
                (true, _) => "",
                (false, true) if numeric => " \\cdot ",
                (false, true) => " ",
                (false, false) => "*",
            };
            text += &operand;
        }
        Math { text, binding: Binding::Product, negative }
    }

    /// A quotient.
    pub fn quotient(self, numerator: Math, denominator: Math) -> Math {
        let negative = numerator.negative != denominator.negative;
        if denominator.is("1") || numerator.is("0") {
            return Math { negative: negative && !numerator.is("0"), ..numerator };
        }
        let text = if self.latex() {
            format!("\\frac{{{}}}{{{}}}", numerator.text, denominator.text)
        } else if self.0 == Notation::Sympy && numerator.is_numeric() && denominator.is_numeric() {
            return Math {
                negative,
                ..Math::atom(format!("Rational({}, {})", numerator.text, denominator.text))
            };
        } else {
            self.operand(&numerator, Binding::Quotient)
                + "/"
                + &self.operand(&denominator, Binding::Power)
        };
        Math { text, binding: Binding::Quotient, negative }
    }

    /// A power.
    pub fn power(self, base: Math, exponent: Math) -> Math {
        if exponent.is("0") || (base.is("1") && !base.negative) {
            return Math::atom("1");
        }
        if exponent.is("1") && !exponent.negative {
            return base;
        }
        let (base, raised) = (self.signed_atom(&base), self.signed_atom(&exponent));
        let text = match self.0 {
            Notation::Latex => format!("{base}^{{{exponent}}}"),
            Notation::Sympy if exponent.negative && exponent.is_numeric() => {
                format!("Pow({base}, {exponent})")
            }
            Notation::Sympy => format!("{base}**{raised}"),
            _ => format!("{base}^{raised}"),
        };
        Math { text, binding: Binding::Power, negative: false }
    }

    /// A power with a whole exponent.
    pub fn whole_power(self, base: Math, exponent: usize) -> Math {
        self.power(base, Math::atom(exponent.to_string()))
    }

    /// A square root.
    pub fn sqrt(self, radicand: &Math) -> Math {
        Math::atom(match self.0 {
            Notation::Latex => format!("\\sqrt{{{radicand}}}"),
            Notation::Mathematica => format!("Sqrt[{radicand}]"),
            _ => format!("sqrt({radicand})"),
        })
    }

    /// The nonzero terms c_k·`variable`^k, from the constant term up.
    pub fn monomials<'a>(
        self,
        coefficients: &'a [BigInt],
        variable: &'a str,
    ) -> impl DoubleEndedIterator<Item = Math> + 'a {
        let nonzero = coefficients.iter().enumerate().filter(|(_, c)| !c.is_zero());
        nonzero.map(move |(power, coefficient)| {
            let power = self.whole_power(Math::atom(variable), power);
            if coefficient.is_one() {
                power
            } else {
                self.product([Math::integer(coefficient), power])
            }
        })
    }
}

impl std::fmt::Display for Math {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.negative, self.binding) {
            (false, _) => f.write_str(&self.text),
            (true, Binding::Sum) => write!(f, "-({})", self.text),
            (true, _) => write!(f, "-{}", self.text),
        }
    }
}
