//! Polynomials and rational functions as text.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::rings::qpoly::QPoly;
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;
use crate::text::typeset::{Math, Notation, Typesetter};

impl Typesetter {
    /// A polynomial from its highest power down.
    pub fn descending(self, f: &ZPoly, variable: &str) -> Math {
        self.listed(f, variable)
            .unwrap_or_else(|| self.sum(self.monomials(f.coefficients(), variable).rev()))
    }

    /// A polynomial from its constant term up, as in a generating function.
    pub fn ascending(self, f: &ZPoly, variable: &str) -> Math {
        self.listed(f, variable)
            .unwrap_or_else(|| self.sum(self.monomials(f.coefficients(), variable)))
    }

    /// A polynomial by its coefficients, if the system could not read it as a sum.
    fn listed(self, f: &ZPoly, variable: &str) -> Option<Math> {
        if !self.needs_list(f.coefficients().iter().filter(|c| !c.is_zero()).count()) {
            return None;
        }
        let list = f.coefficients().iter().map(Math::integer).join(", ");
        Some(Math::atom(match self.0 {
            Notation::Pari if variable == "x" => format!("Polrev([{list}])"),
            Notation::Pari => format!("subst(Polrev([{list}]), 'x, {variable})"),
            Notation::Sympy => format!("Add(*(c*{variable}**k for k, c in enumerate([{list}])))"),
            _ => format!("sum(c*{variable}^k for k, c in enumerate([{list}]))"),
        }))
    }

    /// A rational polynomial from its highest power down, over its denominator.
    pub fn qpoly(self, f: &QPoly, variable: &str) -> Math {
        let (numerator, denominator) = f.integer_parts();
        self.quotient(self.descending(numerator, variable), Math::integer(denominator))
    }

    /// A rational function in rising powers, with contents and powers of the variable taken out.
    pub fn function(self, f: &RationalFunction, variable: &str) -> Math {
        let (numerator, denominator) = f.integer_parts();
        if denominator.len() == 1 {
            return self.quotient(
                self.ascending(numerator, variable),
                self.ascending(denominator, variable),
            );
        }
        let part = |f: &ZPoly| {
            let zeros = f.valuation();
            let content: BigInt = f.content() * f.coefficient(zeros).signum();
            let rest = self.ascending(&f.unshifted(zeros).divided(&content), variable);
            let power = self.whole_power(Math::atom(variable), zeros);
            self.product([Math::integer(&content), power, rest])
        };
        self.quotient(part(numerator), part(denominator))
    }
}

/// Writes a rational number in full, in time nearly linear in its length.
///
/// `BigRational`'s own `Display` gives the same plain text, but slowly on long numbers.
pub fn format_number(value: &BigRational, notation: Notation) -> String {
    Typesetter(notation).number(value).to_string()
}

macro_rules! printable {
    ($($type:ty => $method:ident),*) => {$(
        impl $type {
            /// This value as a formula in x. [`Notation::Text`] is what `Display` writes and
            /// `FromStr` reads.
            pub fn format(&self, notation: Notation) -> String {
                Typesetter(notation).$method(self, "x").to_string()
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.format(Notation::Text))
            }
        }
    )*};
}

printable!(ZPoly => descending, QPoly => qpoly, RationalFunction => function);
