//! Closed forms as text that each system can evaluate.

use std::fmt;

use cfinite_poly::kernel::{Math, Reshape, Typesetter, integer, rational};
use cfinite_poly::{BigInt, BigRational, Notation, QPoly, ZPoly};
use itertools::{Itertools, chain};
use num_traits::{One, Signed};

use super::field::over_common;
use super::form::ClosedForm;
use super::parts::{Geometric, Periodic, Quadratic};
use super::residues::RootSum;

impl ClosedForm {
    /// The formula in n. In the notation of a computer algebra system, it evaluates there once n
    /// is an integer; PARI/GP takes square roots numerically, and needs `x` to be free.
    pub fn format(&self, notation: Notation) -> String {
        Writer::new(Typesetter(notation), self.origin).form(self).to_string()
    }
}

/// The form in plain text, with its sums as OEIS writes them.
pub fn format_for_oeis(form: &ClosedForm) -> String {
    Writer { is_for_oeis: true, ..Writer::new(Typesetter(Notation::Text), form.origin) }
        .form(form)
        .to_string()
}

/// The form at another `argument` than n.
pub fn typeset_at(form: &ClosedForm, argument: &Math, set: Typesetter) -> Math {
    Writer::at(set, form.origin, argument.clone()).form(form)
}

impl fmt::Display for ClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

/// The greatest k for which `base`^k divides the nonzero `value`, and the quotient.
fn split_power(value: &BigInt, base: &BigInt) -> (i64, BigInt) {
    let exactly = |value: &BigInt| {
        Some(integer::div(value, base)).filter(|it| integer::mul(it, base) == *value)
    };
    if exactly(value).is_none() {
        return (0, value.clone());
    }
    let (squares, rest) = split_power(value, &integer::mul(base, base));
    exactly(&rest).map_or((2 * squares, rest), |rest| (2 * squares + 1, rest))
}

/// A part p(n)·b^n as q(n)·b^(n + shift), with no power of the integer b > 1 left in q.
fn shifted(Geometric { root, polynomial }: &Geometric) -> (i64, QPoly) {
    let (base, (numerator, denominator)) = (root.0.numer(), polynomial.integer_parts());
    if !root.0.is_integer() || *base <= BigInt::one() {
        return (0, polynomial.clone());
    }
    let shift = split_power(&numerator.content(), base).0 - split_power(denominator, base).0;
    (shift, polynomial.scale(rational::pow(&root.0, -shift)))
}

pub(super) struct Writer {
    set: Typesetter,
    origin: i64,
    /// What stands for n.
    argument: Math,
    /// n less the origin.
    index: Math,
    /// The index, in brackets if it is a sum.
    variable: String,
    is_for_oeis: bool,
}

impl Writer {
    pub fn new(set: Typesetter, origin: i64) -> Self {
        Self::at(set, origin, Math::atom("n"))
    }

    fn at(set: Typesetter, origin: i64, argument: Math) -> Self {
        let index = set.sum([argument.clone(), Math::integer(&-BigInt::from(origin))]);
        let variable = match (index.is_sum(), set.0) {
            (false, _) => index.to_string(),
            (_, Notation::Latex) => format!("\\left({index}\\right)"),
            _ => format!("({index})"),
        };
        Self { set, origin, argument, index, variable, is_for_oeis: false }
    }

    fn n_plus(&self, shift: BigInt) -> Math {
        self.set.sum([self.argument.clone(), Math::integer(&shift)])
    }

    pub fn form(&self, form: &ClosedForm) -> Math {
        self.set.spaced_sum(chain!(
            form.general.iter().map(|part| self.root_sum(part)),
            form.quadratic.iter().map(|part| self.quadratic(part)),
            [self.geometric(&form.geometric)],
            form.periodic.iter().map(|part| self.periodic(part)),
        ))
    }

    /// A form times a constant, which stands after the number in `3*C1*2^n`.
    pub fn multiple(&self, constant: Math, form: &ClosedForm) -> Math {
        let ([part], true) = (&form.geometric[..], form.periodic.is_empty()) else {
            return self.set.product([constant, self.form(form)]);
        };
        let (numerator, denominator) = part.polynomial.integer_parts();
        let content =
            Math::integer(&(numerator.content() * numerator.leading_coefficient().signum()));
        let rest = self.set.factored_descending(&numerator.primitive_part(), &self.variable);
        let weight = self.set.product([content, constant, rest]);
        self.set.quotient(self.times_power(weight, &part.root.0, 0), Math::integer(denominator))
    }

    /// Any solution of the rule whose characteristic polynomial is a power of an irreducible one.
    pub fn any_solution(
        &self,
        factor: &ZPoly,
        multiplicity: usize,
        constants: &mut impl Iterator<Item = Math>,
    ) -> Math {
        let set = self.set;
        let mut polynomial = |variable: &Math, length| {
            let term = |(power, constant)| {
                set.product([constant, set.whole_power(variable.clone(), power)])
            };
            set.spaced_sum((0..length).zip(&mut *constants).map(term))
        };
        let roots = RootSum { polynomial: factor.clone(), weights: Vec::new() };
        match factor.length() - 1 {
            1 => self.times_power(
                polynomial(&self.index, multiplicity),
                &Geometric::new(&roots).root.0,
                0,
            ),
            2 => set.spaced_sum([false, true].map(|conjugate| {
                let power = self.raised(self.surd_root(&Quadratic::new(&roots), conjugate));
                set.product([polynomial(&self.index, multiplicity), power])
            })),
            degree => {
                let r = Math::atom(self.root_name());
                let term = |power| set.product([polynomial(&r, degree), self.index_power(power)]);
                let weight = set.spaced_sum((0..multiplicity).map(term));
                self.over_roots(set.product([weight, self.raised(self.root(factor))]), factor)
            }
        }
    }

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

    /// `weight`·`root`^(n + `shift`), which is a quotient for a root such as 1/2.
    fn times_power(&self, weight: Math, root: &BigRational, shift: i64) -> Math {
        let exponent = self.n_plus(BigInt::from(shift) - self.origin);
        if root.numer().is_one() {
            return self
                .set
                .quotient(weight, self.set.power(Math::integer(root.denom()), exponent));
        }
        self.set.product([weight, self.set.power(self.set.number(root), exponent)])
    }

    /// All rational roots, over one denominator. Powers of the roots move into their exponents if
    /// that makes the other numbers smaller.
    fn geometric(&self, parts: &[Geometric]) -> Math {
        let plain = parts.iter().map(|part| (0, part.polynomial.clone())).collect_vec();
        let ways = [plain, parts.iter().map(shifted).collect()].map(|way| {
            let (polynomials, common) = over_common(way.iter().map(|(_, polynomial)| polynomial));
            (way.into_iter().map(|(shift, _)| shift).zip(polynomials).collect_vec(), common)
        });
        let size = |(terms, common): &(Vec<(i64, ZPoly)>, BigInt)| {
            terms.iter().map(|(_, f)| f.content().bits()).sum::<u64>() + common.bits()
        };
        let (terms, common) = ways.into_iter().min_by_key(size).expect("there are two ways");
        let summands = parts.iter().zip(&terms).map(|(Geometric { root, .. }, (shift, f))| {
            let weight = self.set.factored_descending(f, &self.variable);
            // Beside other roots, a polynomial with no repeated factor is plainer without brackets.
            let is_plain =
                || weight.is_sum() || parts.len() > 1 && f.gcd(&f.derivative()).degree() < Some(1);
            if root.0.numer() == root.0.denom() && is_plain() {
                return self
                    .set
                    .spaced_sum(self.set.monomials(f.coefficients(), &self.variable).rev());
            }
            self.times_power(weight, &root.0, *shift)
        });
        self.set.quotient(self.set.spaced_sum(summands), Math::integer(&common))
    }

    fn periodic(&self, Periodic { power, period, values }: &Periodic) -> Math {
        let (numerator, denominator) = values.integer_parts();
        let list = (0..*period).map(|n| integer::to_decimal(numerator.coefficient(n))).join(", ");
        let n = &self.variable;
        let entry = Math::atom(match self.set.0 {
            Notation::Latex => format!("\\left[{list}\\right]_{{{n} \\bmod {period}}}"),
            Notation::Pari => format!("[{list}][{n}%{period}+1]"),
            Notation::Mathematica => format!("{{{list}}}[[Mod[{n}, {period}]+1]]"),
            // Maple's mod would reduce a symbolic n at once.
            Notation::Maple => format!("[{list}][{n}-{period}*floor({n}/{period})+1]"),
            Notation::Sage => format!("[{list}][{n}%{period}]"),
            // Unlike a tuple, an array takes a symbol as its index.
            Notation::Sympy => format!("Array([{list}])[{n}%{period}]"),
            _ => format!("[{list}][{n} mod {period}]"),
        });
        self.set.quotient(
            self.set.product([self.index_power(*power), entry]),
            Math::integer(denominator),
        )
    }

    fn surd_root(&self, part: &Quadratic, conjugate: bool) -> Math {
        let (set, (numerator, denominator)) = (self.set, part.root.integer_parts());
        let [plain, surd] = [0, 1].map(|k| Math::integer(numerator.coefficient(k)));
        let surd = set.product([surd, set.sqrt(&Math::integer(&part.radicand))]);
        let surd = if conjugate { surd.negated() } else { surd };
        set.quotient(set.sum([plain, surd]), Math::integer(denominator))
    }

    fn quadratic(&self, part: &Quadratic) -> Math {
        let set = self.set;
        let radical = set.sqrt(&Math::integer(&part.radicand));
        let signed = |math: Math, conjugate| if conjugate { math.negated() } else { math };
        let power = |conjugate| self.raised(self.surd_root(part, conjugate));
        let (weights, common) = over_common([&part.plain, &part.surd].into_iter());
        let plain = set.factored_descending(&weights[0], &self.variable);
        let surd =
            set.product([set.factored_descending(&weights[1], &self.variable), radical.clone()]);
        let numerator = if part.surd.is_zero() {
            set.product([plain, set.spaced_sum([power(false), power(true)])])
        } else if part.plain.is_zero() {
            set.product([surd, set.spaced_sum([power(false), power(true).negated()])])
        } else {
            set.spaced_sum([false, true].map(|conjugate| {
                let weight = set.sum([plain.clone(), signed(surd.clone(), conjugate)]);
                set.product([weight, power(conjugate)])
            }))
        };
        set.quotient(numerator, Math::integer(&common))
    }

    fn root_sum(&self, sum: &RootSum) -> Math {
        let set = self.set;
        let (mut weights, common) = over_common(sum.weights.iter());
        let mut denominator = sum.polynomial.derivative();
        // Power sums of the roots need no denominator.
        let shared = denominator.primitive_part();
        if let Ok(constants) = weights.iter().map(|u| u.div_exact(&shared)).try_collect() {
            (weights, denominator) = (constants, ZPoly::constant(denominator.content()));
        }
        // Powers of r move into the exponent.
        let zeros =
            weights.iter().filter(|u| !u.is_zero()).map(ZPoly::valuation).min().unwrap_or(0);
        let exponent = self.n_plus(BigInt::from(zeros) - denominator.valuation() - self.origin);
        let weights = weights.iter().map(|u| u.unshifted(zeros)).collect_vec();
        let denominator = denominator.unshifted(denominator.valuation()).scale(common);
        let content =
            weights.iter().fold(denominator.content(), |all, u| integer::gcd(&all, &u.content()));
        let lowest = |f: &ZPoly| f.div_exact(&ZPoly::constant(&content)).expect("a common divisor");

        let r = self.root_name();
        let summand = |(j, u)| set.product([self.factor(&lowest(u), r), self.index_power(j)]);
        let weight = set.sum(weights.iter().enumerate().rev().map(summand));
        let denominator = self.factor(&lowest(&denominator), r);
        let power = set.power(self.root(&sum.polynomial), exponent);
        self.over_roots(set.quotient(set.product([weight, power]), denominator), &sum.polynomial)
    }

    fn root_name(&self) -> &'static str {
        if self.set.0 == Notation::Pari { "x" } else { "r" }
    }

    /// A root, as the base of a power.
    fn root(&self, polynomial: &ZPoly) -> Math {
        Math::atom(match self.set.0 {
            Notation::Pari => format!("Mod(x, {})", self.set.descending(polynomial, "x")),
            _ => self.root_name().into(),
        })
    }

    fn over_roots(&self, body: Math, polynomial: &ZPoly) -> Math {
        let set = self.set;
        let rule = |variable| set.descending(polynomial, variable);
        Math::atom(match set.0 {
            Notation::Latex => format!("\\sum_{{{}=0}} \\left({body}\\right)", rule("r")),
            Notation::Pari => format!("trace({body})"),
            Notation::Mathematica => {
                format!("RootSum[Function[r, {}], Function[r, {body}]]", rule("r"))
            }
            Notation::Maple => format!("sum({body}, r = RootOf({}))", rule("_Z")),
            Notation::Sage => {
                let rule = Typesetter(Notation::Text).descending(polynomial, "x");
                format!("sum({body} for r, _ in QQ['x']('{rule}').roots(QQbar))")
            }
            Notation::Sympy => {
                format!("(lambda r: RootSum({}, Lambda(r, {body}), r))(Dummy('r'))", rule("r"))
            }
            _ if self.is_for_oeis => format!("(Sum_{{r: {}=0}} ({body}))", rule("r")),
            _ => format!("sum({body} over the roots r of {})", rule("x")),
        })
    }
}
