//! Closed forms as text that each system can evaluate.

use std::fmt;

use cfinite_poly::kernel::{Math, Reshape, Typesetter, integer};
use cfinite_poly::{BigInt, Notation, ZPoly};
use itertools::{Itertools, chain};
use num_traits::Signed;

use super::field::over_common;
use super::form::ClosedForm;
use super::parts::{Geometric, Periodic, Quadratic};
use super::residues::RootSum;

impl ClosedForm {
    /// The formula in n. In the notation of a computer algebra system, it evaluates there once n
    /// is an integer; PARI/GP takes square roots numerically, and needs `x` to be free.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let index = n_plus(set, -BigInt::from(self.origin));
        let variable = match (self.origin, notation) {
            (0, _) => index.to_string(),
            (_, Notation::Latex) => format!("\\left({index}\\right)"),
            _ => format!("({index})"),
        };
        let writer = Writer { set, origin: self.origin, index, variable };
        let summands = chain!(
            self.general.iter().map(|part| writer.root_sum(part)),
            self.quadratic.iter().map(|part| writer.quadratic(part)),
            [writer.geometric(&self.geometric)],
            self.periodic.iter().map(|part| writer.periodic(part)),
        );
        set.spaced_sum(summands).to_string()
    }
}

impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

fn n_plus(set: Typesetter, shift: BigInt) -> Math {
    set.sum([Math::atom("n"), Math::integer(&shift)])
}

struct Writer {
    set: Typesetter,
    origin: i64,
    /// n less the origin.
    index: Math,
    /// The index, in brackets if it is a sum.
    variable: String,
}

impl Writer {
    fn raised(&self, base: Math) -> Math {
        self.set.power(base, self.index.clone())
    }

    fn index_power(&self, power: usize) -> Math {
        self.set.whole_power(self.index.clone(), power)
    }

    /// A polynomial in `variable`, with its content, sign and lowest power in front.
    fn factor(&self, f: &ZPoly, variable: &str) -> Math {
        let content = Math::integer(&(f.content() * f.leading_coefficient().signum()));
        let power = self.set.whole_power(Math::atom(variable), f.valuation());
        let rest = self.set.descending(&f.unshifted(f.valuation()).primitive_part(), variable);
        self.set.product([content, power, rest])
    }

    /// All rational roots, over one denominator.
    fn geometric(&self, parts: &[Geometric]) -> Math {
        let (polynomials, common) = over_common(parts.iter().map(|part| &part.polynomial));
        let mut summands = Vec::new();
        for (Geometric { root, .. }, f) in parts.iter().zip(&polynomials) {
            if root.0.numer() == root.0.denom() {
                summands.extend(self.set.monomials(f.coefficients(), &self.variable).rev());
            } else {
                let power = self.raised(self.set.number(&root.0));
                summands.push(self.set.product([self.factor(f, &self.variable), power]));
            }
        }
        self.set.quotient(self.set.spaced_sum(summands), Math::integer(&common))
    }

    fn periodic(&self, Periodic { power, period, values }: &Periodic) -> Math {
        let (above, below) = values.integer_parts();
        let list = (0..*period).map(|n| integer::to_decimal(above.coefficient(n))).join(", ");
        let n = &self.variable;
        let entry = Math::atom(match self.set.0 {
            Notation::Latex => format!("\\left[{list}\\right]_{{{n} \\bmod {period}}}"),
            Notation::Pari => format!("[{list}][{n}%{period}+1]"),
            Notation::Mathematica => format!("{{{list}}}[[Mod[{n}, {period}]+1]]"),
            // Maple's mod would reduce a symbolic n at once.
            Notation::Maple => format!("[{list}][{n}-{period}*floor({n}/{period})+1]"),
            Notation::Sage => format!("[{list}][{n}%{period}]"),
            Notation::Sympy => format!("Tuple({list})[{n}%{period}]"),
            _ => format!("[{list}][{n} mod {period}]"),
        });
        self.set.quotient(self.set.product([self.index_power(*power), entry]), Math::integer(below))
    }

    fn quadratic(&self, part: &Quadratic) -> Math {
        let set = self.set;
        let radical = set.sqrt(&Math::integer(&part.radicand));
        let signed = |math: Math, conjugate| if conjugate { math.negated() } else { math };
        let power = |conjugate| {
            let (above, below) = part.root.integer_parts();
            let [plain, surd] = [0, 1].map(|k| Math::integer(above.coefficient(k)));
            let surd = signed(set.product([surd, radical.clone()]), conjugate);
            self.raised(set.quotient(set.sum([plain, surd]), Math::integer(below)))
        };
        let (weights, common) = over_common([&part.plain, &part.surd].into_iter());
        let plain = self.factor(&weights[0], &self.variable);
        let surd = set.product([self.factor(&weights[1], &self.variable), radical.clone()]);
        let above = if part.surd.is_zero() {
            set.product([plain, set.spaced_sum([power(false), power(true)])])
        } else if part.plain.is_zero() {
            set.product([surd, set.spaced_sum([power(false), power(true).negated()])])
        } else {
            set.spaced_sum([false, true].map(|conjugate| {
                let weight = set.sum([plain.clone(), signed(surd.clone(), conjugate)]);
                set.product([weight, power(conjugate)])
            }))
        };
        set.quotient(above, Math::integer(&common))
    }

    fn root_sum(&self, sum: &RootSum) -> Math {
        let set = self.set;
        let (mut weights, common) = over_common(sum.weights.iter());
        let mut below = sum.polynomial.derivative();
        // Power sums of the roots need no denominator.
        let shared = below.primitive_part();
        if let Ok(constants) = weights.iter().map(|u| u.div_exact(&shared)).try_collect() {
            (weights, below) = (constants, ZPoly::constant(below.content()));
        }
        // Powers of r move into the exponent.
        let zeros =
            weights.iter().filter(|u| !u.is_zero()).map(ZPoly::valuation).min().unwrap_or(0);
        let exponent = n_plus(set, BigInt::from(zeros) - below.valuation() - self.origin);
        let weights = weights.iter().map(|u| u.unshifted(zeros)).collect_vec();
        let below = below.unshifted(below.valuation()).scale(common);
        let content =
            weights.iter().fold(below.content(), |all, u| integer::gcd(&all, &u.content()));
        let lowest = |f: &ZPoly| f.div_exact(&ZPoly::constant(&content)).expect("a common divisor");

        let r = if set.0 == Notation::Pari { "x" } else { "r" };
        let summand = |(j, u)| set.product([self.factor(&lowest(u), r), self.index_power(j)]);
        let weight = set.sum(weights.iter().enumerate().rev().map(summand));
        let below = self.factor(&lowest(&below), r);
        let rule = |variable| set.descending(&sum.polynomial, variable);
        let root = match set.0 {
            Notation::Pari => format!("Mod(x, {})", rule("x")),
            _ => r.into(),
        };
        let body =
            set.quotient(set.product([weight, set.power(Math::atom(root), exponent)]), below);
        Math::atom(match set.0 {
            Notation::Latex => format!("\\sum_{{{}=0}} \\left({body}\\right)", rule("r")),
            Notation::Pari => format!("trace({body})"),
            Notation::Mathematica => {
                format!("RootSum[Function[r, {}], Function[r, {body}]]", rule("r"))
            }
            Notation::Maple => format!("sum({body}, r = RootOf({}))", rule("_Z")),
            Notation::Sage => {
                format!("sum({body} for r, _ in QQ['x']('{}').roots(QQbar))", rule("x"))
            }
            Notation::Sympy => {
                format!("(lambda r: RootSum({}, Lambda(r, {body}), r))(Dummy('r'))", rule("r"))
            }
            _ => format!("sum({body} over the roots r of {})", rule("x")),
        })
    }
}
