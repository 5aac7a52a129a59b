//! Writing a rule as an equation.

use std::fmt;

use cfinite_poly::Notation;
use cfinite_poly::kernel::{Math, Typesetter};

use super::rule::Guess;
use crate::closed_form::RuleWriter;

impl Guess {
    /// The rule as an equation in a(n). [`Notation::Text`] is what `Display` writes.
    pub fn format(&self, notation: Notation) -> String {
        let writer = RuleWriter::new(notation).modulo(self.modulus());
        let set = Typesetter(notation);
        let coefficient = |p| match self.modulus() {
            None => set.factored_descending(p, "n"),
            Some(_) => set.descending(p, "n"),
        };
        let sum = writer.combination(self.coefficients().iter().map(coefficient).enumerate());
        writer.equation(&sum, &Math::atom("0"))
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
