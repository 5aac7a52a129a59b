//! What a finder gives.

use std::fmt;

use cfinite::kernel::typeset_at;
use cfinite::{CFinite, ClosedForm};
use cfinite_poly::kernel::rational::Reduced;
use cfinite_poly::kernel::{BiPoly, Math, Typesetter};
use cfinite_poly::{BigRational, Notation, QPoly};

use super::annihilator::Annihilator;
use super::biased::BiasedMean;
use super::fair;

/// A raw or central moment of a pile game's length, as a formula in the target n.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    pub(super) shape: Shape,
    pub(super) start: Option<u64>,
    pub(super) in_target: Option<Annihilator>,
    pub(super) in_start: Option<Annihilator>,
    pub(super) proved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Sequence(Solved),
    Quotient(Box<[Solved; 2]>),
    Polynomial(BiPoly),
    /// Σ a(s)·b(n) over these pairs. The flag negates a term.
    Separated(Vec<(bool, [ClosedForm; 2])>),
    /// A function of n − s.
    Distance(ClosedForm),
    /// a(n − s) − b(n − s)·c(n)/d(n).
    Descent(Box<[ClosedForm; 4]>),
    BiasedMean {
        mean: Box<BiasedMean>,
        excluded: Vec<Reduced>,
    },
    AnnihilatorOnly,
}

/// A sequence with its closed form, which may reach further back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Solved {
    pub sequence: CFinite,
    pub form: ClosedForm,
}

impl Solved {
    fn holds_from(&self) -> u64 {
        self.sequence.offset().max(self.form.holds_from()).unsigned_abs()
    }
}

impl Formula {
    /// Whether the formula passed the checks that [`Finder`](super::Finder) describes.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// The start, or `None` if the formula holds for every start s ≤ n.
    pub fn start(&self) -> Option<u64> {
        self.start
    }

    /// The least target for which the written formula holds.
    pub fn holds_from(&self) -> u64 {
        match &self.shape {
            Shape::Sequence(solved) => solved.holds_from(),
            Shape::Quotient(parts) => parts[0].holds_from().max(parts[1].holds_from()),
            _ => self.start.unwrap_or(0),
        }
    }

    /// The annihilator in n, for n from the start on. A quotient has none.
    pub fn annihilator(&self) -> Option<&Annihilator> {
        self.in_target.as_ref()
    }

    /// The annihilator in s, for s ≤ n, if the law is symbolic or the start is open. A quotient has
    /// none.
    pub fn start_annihilator(&self) -> Option<&Annihilator> {
        self.in_start.as_ref()
    }

    /// The moment as a sequence in n, from n = s on, if chances and start are numbers and it is
    /// C-finite by its derivation.
    pub fn sequence(&self) -> Option<&CFinite> {
        match &self.shape {
            Shape::Sequence(solved) => Some(&solved.sequence),
            _ => None,
        }
    }

    /// The numerator and denominator of a mean that is a quotient, from n = s + 1 on.
    pub fn quotient(&self) -> Option<(&CFinite, &CFinite)> {
        match &self.shape {
            Shape::Quotient(parts) => Some((&parts[0].sequence, &parts[1].sequence)),
            _ => None,
        }
    }

    /// The coefficients from n^0 up, each a polynomial in s, if the formula is a polynomial in both.
    pub fn polynomial(&self) -> Option<&[QPoly]> {
        match &self.shape {
            Shape::Polynomial(f) => Some(f.coefficients()),
            _ => None,
        }
    }

    /// The values of p strictly between 0 and 1 at which the written formula fails.
    pub fn excluded_p(&self) -> Vec<BigRational> {
        match &self.shape {
            Shape::BiasedMean { excluded, .. } => excluded.iter().map(|p| p.0.clone()).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether [`format`](Self::format) writes the moment itself, not just its annihilator.
    pub fn is_explicit(&self) -> bool {
        self.shape != Shape::AnnihilatorOnly
    }

    /// The moment in n, and in s, p and q where they are open.
    ///
    /// Where it is not [explicit](Self::is_explicit), text and LaTeX give the equation that the
    /// annihilator sets for E(n), and the other notations give the annihilator.
    pub fn format(&self, notation: Notation) -> String {
        let set = Typesetter(notation);
        let [n, s] = ["n", "s"].map(Math::atom);
        let distance = set.sum([n.clone(), s.clone().negated()]);
        match &self.shape {
            Shape::Sequence(solved) => solved.form.format(notation),
            Shape::Quotient(parts) => {
                let [above, below] = [0, 1].map(|k| parts[k].form.format(notation));
                match notation {
                    Notation::Latex => format!("\\frac{{{above}}}{{{below}}}"),
                    _ => format!("({above})/({below})"),
                }
            }
            Shape::Polynomial(f) => fair::typeset(f, set).to_string(),
            Shape::Separated(parts) => {
                let term = |(is_negated, [a, b]): &(bool, [ClosedForm; 2])| {
                    let term = set.product([typeset_at(a, &s, set), typeset_at(b, &n, set)]);
                    if *is_negated { term.negated() } else { term }
                };
                set.spaced_sum(parts.iter().map(term)).to_string()
            }
            Shape::Distance(form) => typeset_at(form, &distance, set).to_string(),
            Shape::Descent(parts) => {
                let [a, b] = [0, 1].map(|k| typeset_at(&parts[k], &distance, set));
                let [c, d] = [2, 3].map(|k| typeset_at(&parts[k], &n, set));
                set.spaced_sum([a, set.quotient(set.product([b, c]), d).negated()]).to_string()
            }
            Shape::BiasedMean { mean, .. } => {
                let start = Math::atom(self.start.map_or("s".into(), |start| start.to_string()));
                mean.typeset(&start, set).to_string()
            }
            Shape::AnnihilatorOnly => {
                let operator = self.in_target.iter().map(|annihilator| annihilator.typeset(set));
                match notation {
                    Notation::Text | Notation::Latex => {
                        format!("{} = 0", set.product(operator.chain([Math::atom("E(n)")])))
                    }
                    _ => set.product(operator).to_string(),
                }
            }
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}
