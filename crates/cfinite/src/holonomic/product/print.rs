//! Writing a product formula.

use std::fmt;

use cfinite_poly::kernel::{Math, Reshape, Typesetter, rational};
use cfinite_poly::{BigInt, Notation, ZPoly};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::{Factors, Part, ProductFormula};

/// The constant goes into the exponent, as in 2^(n-1), if it is one of these powers of the base.
const EXPONENT_SHIFTS: [i64; 7] = [0, 1, -1, 2, -2, 3, -3];

impl ProductFormula {
    /// The formula in n. [`Notation::Text`] is what `Display` writes.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let (mut constant, base) = (self.constant.0.clone(), &self.base.0);
        if constant.is_zero() {
            return "0".into();
        }
        let mut exponent = ZPoly::x() - if self.starts_early() { 0 } else { self.holds_from };
        if let Some(shift) =
            EXPONENT_SHIFTS.into_iter().find(|&j| rational::eq(&rational::pow(base, j), &constant))
        {
            (constant, exponent) = (One::one(), exponent + shift);
        }
        let side = |constant: &BigInt, base: &BigInt, sign: i64| {
            let power = set.power(Math::integer(base), set.descending(&exponent, "n"));
            let parts = self.parts.iter().map(|(part, e)| raised(set, part.written(set), e * sign));
            let front = [Math::integer(constant), self.polynomials.side(set, sign, "n"), power];
            set.product(front.into_iter().chain(parts))
        };
        let front = set.quotient(
            side(constant.numer(), base.numer(), 1),
            side(constant.denom(), base.denom(), -1),
        );
        set.product([front, self.product(set)]).to_string()
    }

    fn product(&self, set: Typesetter) -> Math {
        if self.rest.0.is_empty() {
            return Math::atom("1");
        }
        let k = match set.0 {
            Notation::Sage => "SR.var('k')",
            Notation::Sympy => "Symbol('k')",
            _ => "k",
        };
        let factor = set.quotient(self.rest.side(set, 1, k), self.rest.side(set, -1, k));
        let first = i128::from(self.holds_from) + 1;
        Math::atom(match set.0 {
            Notation::Latex if factor.is_sum() => {
                format!("\\prod_{{k={first}}}^{{n}} \\left({factor}\\right)")
            }
            Notation::Latex => format!("\\prod_{{k={first}}}^{{n}} {factor}"),
            Notation::Pari => format!("prod(k={first}, n, {factor})"),
            Notation::Mathematica => format!("Product[{factor}, {{k, {first}, n}}]"),
            Notation::Maple => format!("product({factor}, k={first}..n)"),
            Notation::Sage => format!("product({factor}, {k}, {first}, n)"),
            Notation::Sympy => format!("product({factor}, ({k}, {first}, n))"),
            _ if factor.is_sum() => format!("Product_{{k={first}..n}} ({factor})"),
            _ => format!("Product_{{k={first}..n}} {factor}"),
        })
    }
}

impl fmt::Display for ProductFormula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

/// The power, or 1 if it belongs on the other side of the fraction.
fn raised(set: Typesetter, base: Math, exponent: i64) -> Math {
    set.whole_power(base, exponent.max(0) as usize)
}

impl Factors {
    /// The product of those whose exponents have this sign.
    fn side(&self, set: Typesetter, sign: i64, variable: &str) -> Math {
        let place = |f: &ZPoly| {
            (f.valuation() == 0, f.length(), f.coefficients().iter().rev().cloned().collect_vec())
        };
        let sorted = self.0.iter().sorted_by_key(|(f, _)| place(f));
        set.product(sorted.map(|(f, e)| raised(set, set.descending(f, variable), e * sign)))
    }
}

impl Part {
    fn written(&self, set: Typesetter) -> Math {
        let linear = |q: i64, t: i64| set.descending(&ZPoly::from_iter([t, q]), "n");
        let (top, bottom) = match *self {
            Self::Choice(ref m) => (Math::integer(m), linear(1, 0)),
            Self::Binomial(q, r) => (linear(q, 0), linear(r, 0)),
            Self::Factorial(q, t) => return factorial(set, &linear(q, t)),
        };
        Math::atom(match set.0 {
            Notation::Latex => format!("\\binom{{{top}}}{{{bottom}}}"),
            Notation::Mathematica => format!("Binomial[{top}, {bottom}]"),
            _ => format!("binomial({top},{bottom})"),
        })
    }
}

/// The factorial of a formula in n.
fn factorial(set: Typesetter, argument: &Math) -> Math {
    Math::atom(match (set.0, argument.to_string()) {
        (Notation::Sage | Notation::Sympy, argument) => format!("factorial({argument})"),
        (_, n) if n == "n" => "n!".into(),
        (_, argument) => format!("({argument})!"),
    })
}
