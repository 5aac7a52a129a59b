//! Writing a rule as an equation.

use std::fmt;

use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{Notation, ZPoly};
use num_traits::Signed;

use super::rule::Guess;
use crate::text::print::RuleWriter;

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
    pub fn format_factored(&self, notation: Notation) -> String {
        if self.modulus().is_some() {
            return self.format(notation);
        }
        self.equation(notation, |p| Typesetter(notation).factored_descending(p, "n"))
    }

    fn equation(&self, notation: Notation, coefficient: impl Fn(&ZPoly) -> Math) -> String {
        let writer = RuleWriter::new(notation).modulo(self.modulus());
        let sum = writer.combination(self.coefficients().iter().map(coefficient).enumerate());
        writer.equation(&sum, &Math::atom("0"))
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
