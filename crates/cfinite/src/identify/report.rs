//! What `identify` finds.

use std::fmt;

use cfinite_poly::BigRational;
use cfinite_poly::kernel::rational::{self, Reduced};
use itertools::Itertools;

use super::puzzle::Fit;

/// A kind of rule. `Display` writes its name, such as `quasi-polynomial`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CandidateKind {
    /// A polynomial in n.
    Polynomial,
    /// A polynomial in n whose coefficients repeat.
    QuasiPolynomial,
    /// A linear recurrence with constant coefficients.
    CFinite,
    /// a(n)/a(n−1) is a rational function of n.
    Hypergeometric,
    /// A linear recurrence with polynomial coefficients.
    Holonomic,
    /// A triangle read by rows, with a recurrence in T(n,k).
    Triangle,
    /// A rule for each of a(2n) and a(2n+1), or the like in base 3.
    Regular,
    /// The generating function is an infinite product.
    Product,
    /// A sum over the divisors of n.
    DivisorSum,
    /// a(m·n) = a(m)·a(n) for coprime m and n.
    Multiplicative,
    /// An algebraic equation of the ordinary or exponential generating function.
    Algebraic,
    /// A differential equation of it, or an equation with exp(x).
    Differential,
    /// A polynomial recurrence, such as Somos's.
    Somos,
}

impl fmt::Display for CandidateKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Polynomial => "polynomial",
            Self::QuasiPolynomial => "quasi-polynomial",
            Self::CFinite => "c-finite",
            Self::Hypergeometric => "hypergeometric",
            Self::Holonomic => "holonomic",
            Self::Triangle => "triangle",
            Self::Regular => "regular",
            Self::Product => "product",
            Self::DivisorSum => "divisor-sum",
            Self::Multiplicative => "multiplicative",
            Self::Algebraic => "algebraic",
            Self::Differential => "differential",
            Self::Somos => "somos",
        })
    }
}

/// A rule that reproduces every given term. It is evidence, never a proof.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    kind: CandidateKind,
    formula: String,
    spare_terms: usize,
    next_terms: Vec<Reduced>,
}

impl Candidate {
    /// The kind of the rule.
    pub fn kind(&self) -> CandidateKind {
        self.kind
    }

    /// The rule as a line of text, which `check` reads.
    pub fn formula(&self) -> &str {
        &self.formula
    }

    /// How many terms the rule explains beyond those that determine it.
    pub fn spare_terms(&self) -> usize {
        self.spare_terms
    }

    /// The next five terms, or as many as the rule determines. There is at least one.
    pub fn next_terms(&self) -> Vec<BigRational> {
        self.next_terms.iter().map(|term| term.0.clone()).collect()
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let next = self.next_terms.iter().map(|term| rational::to_text(&term.0)).format(", ");
        let Self { formula, kind, spare_terms, .. } = self;
        write!(f, "{formula}\n  A guess ({kind}) with {spare_terms} terms to spare. Next: {next}")
    }
}

/// The rules that fit some terms. `Display` lists them, or says what was tried.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identification(Vec<Candidate>);

impl Identification {
    pub(super) fn new(fits: Vec<Fit>) -> Self {
        let candidate = |Fit { kind, formula, evidence, next_terms }| {
            let next_terms = next_terms.into_iter().map(Reduced).collect();
            Candidate { kind, formula, spare_terms: evidence.spare, next_terms }
        };
        Self(fits.into_iter().map(candidate).collect())
    }

    /// The candidates, from the most evidence down.
    pub fn candidates(&self) -> &[Candidate] {
        &self.0
    }

    /// The candidate with the most evidence, if any rule fits.
    pub fn best(&self) -> Option<&Candidate> {
        self.0.first()
    }
}

impl fmt::Display for Identification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.is_empty() {
            return self.0.iter().format("\n").fmt(f);
        }
        f.write_str(
            "No rule fits with enough to spare; more terms may help.\n\
             Tried: polynomials and quasi-polynomials; recurrences with constant or polynomial \
             coefficients, or of Somos's kind; triangles; rules for a(2n+r) and a(3n+r); infinite \
             products, divisor sums and multiplicative functions; algebraic and differential \
             equations of the generating functions.",
        )
    }
}
