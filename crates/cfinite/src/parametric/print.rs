//! Sequences with a parameter as formulas and as programs.

use std::fmt;

use cfinite_poly::kernel::{Math, Reshape, Typesetter, divide_known};
use cfinite_poly::{Context, Notation, RationalFunction, ZPoly};
use num_traits::Signed;

use super::bivariate::Bivariate;
use super::{Sequence, factor};
use crate::error::Result;
use crate::text::print::{Definition, RuleWriter};

/// Stands for the parameter in a program until the program's own names have made way for it.
const PLACEHOLDER: char = 'ψ';

/// Writes a term or a coefficient in falling powers of a `parameter`.
pub fn format_in(function: &RationalFunction, parameter: char, notation: Notation) -> String {
    in_parameter(Typesetter(notation), function, parameter).to_string()
}

pub(super) fn in_parameter(set: Typesetter, f: &RationalFunction, parameter: char) -> Math {
    match f.integer_parts() {
        (above, below) if *below == ZPoly::one() => falling(set, above, parameter),
        _ => signed(set, f, parameter),
    }
}

/// As a factor, with its sign in front.
fn signed(set: Typesetter, f: &RationalFunction, parameter: char) -> Math {
    let part = |f: &ZPoly| match f.leading_coefficient().is_negative() {
        true => falling(set, &-f, parameter).negated(),
        false => falling(set, f, parameter),
    };
    set.quotient(part(f.integer_parts().0), part(f.integer_parts().1))
}

/// Unlike `Typesetter::descending`, it never writes a loop, whose names the parameter could have.
fn falling(set: Typesetter, f: &ZPoly, parameter: char) -> Math {
    set.sum(set.monomials(f.coefficients(), &parameter.to_string()).rev())
}

/// A power that is 1, written out all the same where the text is to be read back.
pub(super) fn unit_power(set: Typesetter, base: Math, exponent: Math) -> Math {
    Math::atom(if set.0 == Notation::Text { format!("{base}^{exponent}") } else { "1".into() })
}

impl Sequence {
    /// The minimal recurrence with its starting values, or in code a function that computes a(n).
    ///
    /// [`Notation::Text`] is what `Display` writes, and it reads back as the same sequence. If the
    /// parameter is called a, the sequence is called b.
    pub fn format(&self, notation: Notation) -> String {
        self.format_with(notation, &Context::unlimited())
            .expect("a machine can hold the first terms")
    }

    /// [`format`](Self::format) under a context, whose limits the starting values may pass.
    pub fn format_with(&self, notation: Notation, context: &Context) -> Result<String> {
        let (set, letter) = (Typesetter(notation), self.letter());
        let first = self.terms_with(self.offset, self.complexity().max(1), context)?;
        let definition = Definition {
            offset: self.offset,
            signature: self.signature().iter().map(|c| signed(set, c, PLACEHOLDER)).collect(),
            values: first.iter().map(|term| in_parameter(set, term, PLACEHOLDER)).collect(),
        };
        let writer = RuleWriter::new(notation).named(self.name());
        let text = writer.define(&definition);
        let words = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric());
        let making_way = words.map(|word| match word.strip_prefix(letter) {
            Some(rest) if !rest.starts_with(char::is_alphanumeric) => format!("{letter}{word}"),
            _ => word.to_owned(),
        });
        let text: String = making_way.collect();
        // SymPy leaves products of sums as they are, which would double a term's size at each step.
        let text = match notation {
            Notation::Sympy => text
                .replace("v[1:] + [", "v[1:] + [cancel(")
                .replace("]\n    return", ")]\n    return"),
            _ => text,
        };
        Ok(text.replace(PLACEHOLDER, &letter.to_string()))
    }

    /// The letter by which [`format`](Self::format) calls the sequence.
    #[doc(hidden)]
    pub fn name(&self) -> &'static str {
        if self.parameter == Some('a') { "b" } else { "a" }
    }

    /// The variable of the generating function: x, or t if x is the parameter.
    #[doc(hidden)]
    pub fn variable(&self) -> char {
        if self.parameter == Some('x') { 't' } else { 'x' }
    }

    /// Σ a(n)·x^n over n from the offset on, with small factors apart, in the
    /// [`variable`](Self::variable) and the parameter.
    pub fn format_generating_function(&self, notation: Notation) -> String {
        let (set, variable) = (Typesetter(notation), || Math::atom(self.variable()));
        let letter = self.letter().to_string();
        let rising = |f: &ZPoly| set.sum(set.monomials(f.coefficients(), &letter));
        let coefficient = |c: &ZPoly| {
            let (zeros, mut content) = (c.valuation(), c.content());
            content *= c.coefficient(zeros).signum();
            if c.is_zero() {
                return Math::atom("0");
            }
            let rest = divide_known(&c.unshifted(zeros), &ZPoly::constant(&content));
            let power = set.whole_power(Math::atom(&letter), zeros);
            set.product([Math::integer(&content), power, rising(&rest)])
        };
        let sum = |f: &Bivariate| {
            let term = |(k, c)| match k {
                0 => rising(c),
                _ => set.product([coefficient(c), set.whole_power(variable(), k)]),
            };
            set.sum(f.coefficients().iter().enumerate().map(term))
        };
        let product = |f: &Bivariate, power: i128| {
            if f.is_zero() {
                return Math::atom("0");
            }
            let factors = factor::factors(&f.decimated(f.valuation(), 1).primitive_part());
            let front = [
                coefficient(&f.content(ZPoly::zero())),
                set.power(variable(), Math::integer(&power.max(0).into())),
            ];
            set.product(
                front.into_iter().chain(factors.iter().map(|(g, m)| set.whole_power(sum(g), *m))),
            )
        };
        let power = i128::from(self.offset) + self.function.numerator.valuation() as i128;
        let mut above = product(&self.function.numerator, power);
        if self.parameter.is_some() && (self.offset, self.complexity(), self.order()) == (0, 1, 0) {
            // Without the variable, the parameter would be taken for it.
            above = set.product([above, unit_power(set, variable(), Math::atom("0"))]);
        }
        set.quotient(above, product(&self.function.denominator, -power)).to_string()
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
