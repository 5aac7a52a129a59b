//! The general solution of a recurrence, or of a system, that has no starting values.

use std::fmt;

use cfinite_poly::kernel::{Budget, Math, Reshape, Typesetter, rational};
use cfinite_poly::{BigRational, Context, Matrix, Notation, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::form::{ClosedForm, origin_for};
use super::print::Writer;
use super::residues::{RootSum, root_sums};
use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;

/// Every solution of a recurrence or of a system, as formulas in n with constants C1, C2, ….
///
/// `Display` writes an equation for each sequence. It comes from
/// [`Reader::general_solution`](crate::Reader::general_solution).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GeneralSolution {
    names: Vec<String>,
    /// For each name, a solution in which no multiple of a free part is left.
    particular: Vec<ClosedForm>,
    free: Free,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Free {
    /// The irreducible factors of one rule's characteristic polynomial, with multiplicities.
    Roots(Vec<(ZPoly, usize)>),
    /// What each constant multiplies in each sequence of a system.
    Modes(Vec<Vec<ClosedForm>>),
}

impl GeneralSolution {
    /// For the rule Σ `rule`\[k\]·a(n − k) = f(n), with one of its solutions. That is found only
    /// after the rule is factored, which is the likelier step to be refused.
    pub(crate) fn of_rule(
        name: &str,
        rule: &ZPoly,
        solution: impl FnOnce() -> Result<CFinite>,
        context: &Context,
    ) -> Result<Self> {
        let mut factors = rule.reversed(rule.length()).factor_with(context)?.factors().to_vec();
        factors.sort_by(|a, b| by_size_of_root(&a.0, &b.0));
        let solution = solution()?;
        let holds_from = solution.end_of_transient()?;
        let mut sums = root_sums(&solution, origin_for(holds_from), context)?;
        for sum in &mut sums {
            let free = factors
                .iter()
                .find(|factor| factor.0 == sum.polynomial)
                .map_or(0, |factor| factor.1);
            sum.weights.iter_mut().take(free).for_each(|weight| *weight = QPoly::zero());
        }
        let particular = vec![ClosedForm::from_root_sums(sums, holds_from, context)?];
        Ok(Self { names: vec![name.to_owned()], particular, free: Free::Roots(factors) })
    }

    /// For a system with one `solution`, and `differences` that span those between all solutions.
    ///
    /// The part of a difference that belongs to one irreducible factor is again a difference, so
    /// the parts are brought to echelon form one factor at a time.
    pub(crate) fn of_system(
        names: Vec<String>,
        solution: &[CFinite],
        differences: &[Vec<CFinite>],
        context: &Context,
    ) -> Result<Self> {
        let ends = differences.iter().flatten().chain(solution).map(CFinite::end_of_transient);
        let holds_from = ends.process_results(|ends| ends.max())?.expect("a system has a sequence");
        let expand = |sequences: &[CFinite]| -> Result<Vec<_>> {
            sequences.iter().map(|it| root_sums(it, origin_for(holds_from), context)).collect()
        };
        let form = |sums| ClosedForm::from_root_sums(sums, holds_from, context);
        let mut solution = expand(solution)?;
        let differences: Vec<_> = differences.iter().map(|it| expand(it)).try_collect()?;
        let factors = differences.iter().flatten().flatten().map(|sum| &sum.polynomial).unique();
        let mut modes = Vec::new();
        for factor in factors.sorted_by(|a, b| by_size_of_root(a, b)) {
            let sums = differences.iter().flatten().chain(&solution).flatten();
            let powers =
                sums.filter(|sum| sum.polynomial == *factor).map(|sum| sum.weights.len()).max();
            let columns = Columns { factor, powers: powers.unwrap_or(0), sequences: names.len() };
            context.admit(cost::conditions(differences.len() as f64, columns.count() as f64))?;
            let rows = Matrix::<BigRational>::new(differences.iter().map(|it| columns.row(it)))?;
            let (echelon, _) = rows.echelon_form_with(context)?;
            let (mut rest, known) = (QPoly::from_iter(columns.row(&solution)), modes.len());
            for i in 0..differences.len() {
                let row: QPoly = (0..columns.count()).map(|j| &echelon[(i, j)]).collect();
                if row.is_zero() {
                    break;
                }
                let row = row.integer_parts().0.primitive_part();
                let (pivot, sign) = (row.valuation(), row.coefficient(row.valuation()).signum());
                let multiple = rational::quotient(
                    &rest.coefficient(pivot),
                    &row.coefficient(pivot).clone().into(),
                );
                rest -= QPoly::from(row.clone()).scale(multiple);
                // A weight is divided by χ′, whose content would show in the formula.
                let mode = columns.sums(&row.scale(sign * factor.derivative().content()).into());
                modes.insert(known, mode.map(|sum| form(vec![sum])).try_collect()?);
            }
            for (sums, rest) in solution.iter_mut().zip(columns.sums(&rest)) {
                sums.retain(|sum| sum.polynomial != *factor);
                sums.push(rest);
            }
        }
        Ok(Self {
            names,
            particular: solution.into_iter().map(form).try_collect()?,
            free: Free::Modes(modes),
        })
    }

    /// How many constants there are.
    pub fn free_constants(&self) -> usize {
        match &self.free {
            Free::Roots(factors) => factors.iter().map(|(f, times)| (f.length() - 1) * times).sum(),
            Free::Modes(modes) => modes.len(),
        }
    }

    /// The least index from which every solution has this form.
    pub fn holds_from(&self) -> i64 {
        self.particular[0].holds_from()
    }

    /// The name and the formula of each sequence, in the order in which they were named.
    pub fn formulas(&self, notation: Notation) -> Vec<(String, String)> {
        let set = Typesetter(notation);
        let formula = |(place, particular): (usize, &ClosedForm)| {
            let mut constants = (1..).map(|k| match notation {
                Notation::Latex => Math::atom(format!("C_{{{k}}}")),
                _ => Math::atom(format!("C{k}")),
            });
            let writer = Writer::new(set, particular.origin);
            let mut parts: Vec<Math> = match &self.free {
                Free::Roots(factors) => factors
                    .iter()
                    .map(|(f, times)| writer.any_solution(f, *times, &mut constants))
                    .collect(),
                Free::Modes(modes) => {
                    constants.zip(modes).map(|(c, mode)| writer.multiple(c, &mode[place])).collect()
                }
            };
            parts.push(writer.form(particular));
            set.spaced_sum(parts).to_string()
        };
        self.names.iter().cloned().zip(self.particular.iter().enumerate().map(formula)).collect()
    }
}

impl fmt::Display for GeneralSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equation = |(name, formula)| format!("{name}(n) = {formula}");
        f.write_str(&self.formulas(Notation::Text).into_iter().map(equation).join(", "))
    }
}

/// By degree, then by the modulus of the product of the roots, a positive root first.
fn by_size_of_root(a: &ZPoly, b: &ZPoly) -> std::cmp::Ordering {
    let size = |f: &ZPoly, g: &ZPoly| {
        (f.length(), f.coefficient(0).abs() * g.leading_coefficient(), f.coefficient(0).signum())
    };
    size(a, b).cmp(&size(b, a))
}

/// Lays out the weights that all sequences have at one factor as a row, the highest power of n first.
struct Columns<'a> {
    factor: &'a ZPoly,
    powers: usize,
    sequences: usize,
}

impl Columns<'_> {
    fn degree(&self) -> usize {
        self.factor.length() - 1
    }

    fn count(&self) -> usize {
        self.powers * self.sequences * self.degree()
    }

    fn of(&self, sequence: usize, power: usize) -> std::ops::Range<usize> {
        let first = ((self.powers - 1 - power) * self.sequences + sequence) * self.degree();
        first..first + self.degree()
    }

    fn row(&self, sequences: &[Vec<RootSum>]) -> Vec<BigRational> {
        let mut row = vec![BigRational::zero(); self.count()];
        for (sequence, sums) in sequences.iter().enumerate() {
            let own = sums.iter().filter(|sum| sum.polynomial == *self.factor);
            for (power, weight) in own.flat_map(|sum| &sum.weights).enumerate() {
                self.of(sequence, power).zip(weight.coefficients()).for_each(|(j, c)| row[j] = c);
            }
        }
        row
    }

    fn sums(&self, row: &QPoly) -> impl Iterator<Item = RootSum> + use<> {
        let sum = |sequence| {
            let weight = |power| self.of(sequence, power).map(|j| row.coefficient(j)).collect();
            RootSum {
                polynomial: self.factor.clone(),
                weights: (0..self.powers).map(weight).collect(),
            }
        };
        (0..self.sequences).map(sum).collect_vec().into_iter()
    }
}
