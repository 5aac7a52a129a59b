//! Writing a rule as an equation.

use std::fmt;

use cfinite_poly::kernel::{Math, Typesetter};
use cfinite_poly::{Notation, ZPoly};
use num_traits::Signed;

use super::rule::Guess;

impl Guess {
    /// The rule as an equation in a(n). [`Notation::Text`] is what `Display` writes.
    pub fn format(&self, notation: Notation) -> String {
        let typesetter = Typesetter(notation);
        let summand = |(lag, p): (usize, &ZPoly)| {
            let index = if lag == 0 { "n".to_owned() } else { format!("n-{lag}") };
            let term = Math::atom(match notation {
                Notation::Latex => format!("a_{{{index}}}"),
                Notation::Mathematica => format!("a[{index}]"),
                _ => format!("a({index})"),
            });
            let factor = if p.leading_coefficient().is_negative() {
                typesetter.descending(&-p, "n").negated()
            } else {
                typesetter.descending(p, "n")
            };
            typesetter.product([factor, term])
        };
        let sum = typesetter.spaced_sum(self.coefficients().iter().enumerate().map(summand));
        match (notation, self.modulus()) {
            (Notation::Pari | Notation::Sage | Notation::Mathematica, None) => {
                format!("{sum} == 0")
            }
            (_, None) => format!("{sum} = 0"),
            (Notation::Pari | Notation::Sage, Some(prime)) => format!("({sum}) % {prime} == 0"),
            (Notation::Mathematica, Some(prime)) => format!("Mod[{sum}, {prime}] == 0"),
            (Notation::Maple, Some(prime)) => format!("modp({sum}, {prime}) = 0"),
            (Notation::Latex, Some(prime)) => format!("{sum} \\equiv 0 \\pmod{{{prime}}}"),
            (_, Some(prime)) => format!("{sum} = 0 (mod {prime})"),
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
