//! Writing a rule as an equation.

use std::fmt;

use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{Notation, ZPoly};
use itertools::Itertools;
use num_traits::Signed;

use super::rule::Guess;
use super::sequence::Holonomic;
use crate::text::print::{Definition, RuleWriter};

impl Guess {
    /// The rule as an equation in a(n). [`Notation::Text`] is what `Display` writes.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        self.equation(notation, |p| match p.leading_coefficient().is_negative() {
            true => set.descending(&-p, "n").negated(),
            false => set.descending(p, "n"),
        })
    }

    /// As [`format`](Self::format), with coefficients such as `2*(2*n-1)` and `(n-1)^3`. Modulo a
    /// prime they stay expanded.
    #[doc(hidden)]
    pub fn format_factored(&self, notation: Notation) -> String {
        if self.modulus().is_some() {
            return self.format(notation);
        }
        self.equation(notation, |p| Typesetter(notation).factored_descending(p, "n"))
    }

    fn equation(&self, notation: Notation, coefficient: impl Fn(&ZPoly) -> Math) -> String {
        equation(RuleWriter::new(notation).modulo(self.modulus()), self.coefficients(), coefficient)
    }
}

fn equation(writer: RuleWriter, rule: &[ZPoly], coefficient: impl Fn(&ZPoly) -> Math) -> String {
    writer.equation(&writer.combination(rule.iter().map(coefficient).enumerate()), &Math::atom("0"))
}

impl Holonomic {
    /// The rule alone, as an equation in a(n) with factored coefficients; in code, a test.
    #[doc(hidden)]
    pub fn format_rule(&self, notation: Notation) -> String {
        let coefficient = |p: &ZPoly| Typesetter(notation).factored_descending(p, "n");
        equation(RuleWriter::new(notation), self.coefficients(), coefficient)
    }

    /// The rule with its starting values, and those at which p_0 vanishes.
    ///
    /// [`Notation::Text`] is what `Display` writes, and it reads back as the same sequence, offset
    /// included. For a computer algebra system it is a function a(n) that loops.
    pub fn format(&self, notation: Notation) -> String {
        let (set, writer) = (Typesetter(notation), RuleWriter::new(notation));
        let values = self.initial().iter().map(|term| set.number(term)).collect_vec();
        let [after_rule, between] = match notation {
            Notation::Text => [", ", ", "],
            Notation::Latex => [",\\quad ", ",\\ "],
            _ => {
                let factor = |p: &ZPoly| set.factored_descending(p, "k");
                let signature =
                    self.coefficients()[1..].iter().map(|p| factor(p).negated()).collect();
                let definition = Definition { offset: self.offset(), signature, values };
                return writer.program(&definition, Some(factor(&self.coefficients()[0])));
            }
        };
        let (first, free) = (self.holds_from().max(self.offset() + 1), self.undetermined());
        let stated = (self.offset()..).zip(values).filter(|(n, _)| *n < first || free.contains(n));
        let mut stated = stated.map(|(n, value)| writer.equation(&writer.term(n), &value));
        format!("{}{after_rule}{}", self.format_rule(notation), stated.join(between))
    }
}

impl fmt::Display for Holonomic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
