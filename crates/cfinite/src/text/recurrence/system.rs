//! Solving rules under any linear conditions, by generating functions.
//!
//! Let U_j be the generating function of sequence j by position. Rule i holds from its start s_i on
//! exactly if Σ_j M_ij·U_j = x^s_i·F_i + P_i, for its coefficients M_ij, its forcing F_i, and some
//! polynomial P_i of degree below s_i. So U = M⁻¹·(x^s·F + P), and each term is linear in the
//! coefficients of P, the *parameters*. They must meet the conditions, and leave U no pole at 0.

use cfinite_poly::kernel::{Budget, Reshape, afford_combining, from_coprime, rational};
use cfinite_poly::{BigRational, Context, Matrix, QPoly, RationalFunction};
use itertools::Itertools;
use num_traits::Zero;

use super::problem::{Condition, Problem};
use super::solve::length;
use crate::cost;
use crate::error::Result;
use crate::sequence::CFinite;
use crate::text::symbolic::expression::{blame, fail, narrow};

pub struct System<'a> {
    first: i64,
    /// M⁻¹, by rows.
    inverse: Vec<Vec<RationalFunction>>,
    /// How many parameters each rule has.
    starts: Vec<usize>,
    /// U where all parameters are 0.
    forced: Vec<RationalFunction>,
    context: &'a Context,
}

pub enum Outcome {
    /// One solution, and a basis of the changes in its parameters that give the others.
    Solved { solution: Vec<CFinite>, freedom: Vec<Vec<BigRational>> },
    /// The first condition that those before it contradict, and the value that they give it.
    Contradicted { condition: usize, value: BigRational },
}

/// `weights`·parameters + `constant`.
struct Affine {
    weights: Vec<BigRational>,
    constant: BigRational,
}

impl<'a> System<'a> {
    pub fn new(problem: &Problem, context: &'a Context) -> Result<Self> {
        let (rules, size) = (&problem.rules, problem.rules.len());
        let starts: Vec<_> = rules.iter().map(|rule| length(&rule.start, context)).try_collect()?;
        let parameters = starts.iter().map(|&start| start as f64).sum::<f64>();
        context.admit(cost::conditions(parameters + size as f64, parameters + size as f64))?;
        let row = |i: usize| {
            (0..size).map(move |j| Ok(RationalFunction::from(rules[i].polynomial(j, context)?)))
        };
        let rows: Vec<Vec<_>> = (0..size).map(|i| row(i).collect::<Result<_>>()).try_collect()?;
        let inverse = match Matrix::<RationalFunction>::new(rows)?.inverse_with(context) {
            Err(cfinite_poly::Error::Singular) => {
                return fail(
                    &rules[size - 1].span,
                    "the rules repeat or contradict one another, so they define no sequences",
                );
            }
            inverse => inverse?,
        };
        let inverse =
            (0..size).map(|j| (0..size).map(|i| inverse[(j, i)].clone()).collect()).collect();
        let forcing = rules.iter().zip(&starts).map(|(rule, &start)| {
            let (numerator, denominator) = rule.forcing.generating_function().integer_parts();
            from_coprime(numerator.shifted(start), denominator.clone())
        });
        let forcing = forcing.collect_vec();
        let system = Self { first: problem.first, inverse, starts, forced: Vec::new(), context };
        Ok(Self { forced: system.times_inverse(&forcing)?, ..system })
    }

    pub fn impose(&self, conditions: &[Condition]) -> Result<Outcome> {
        let mut equations = self.poles()?;
        let poles = equations.len();
        self.context
            .admit(cost::conditions((poles + conditions.len()) as f64, self.parameters() as f64))?;
        for condition in conditions {
            equations.push(blame(&condition.span, self.excess(condition))?);
        }
        let matrix = |count| {
            Matrix::from_fn(count, self.parameters(), |i, j| equations[i].weights[j].clone())
        };
        let solve = |count: usize| -> Result<Option<Vec<BigRational>>> {
            let right = equations[..count].iter().map(|it| -&it.constant).collect_vec();
            Ok(matrix(count).solution_with(&right, self.context)?)
        };
        if let Some(parameters) = solve(equations.len())? {
            let solution = self.free_part(&parameters)?.into_iter().zip(&self.forced);
            let solution = solution.map(|(free, forced)| {
                Ok(CFinite::from_parts(self.first, self.sum(&free, forced)?))
            });
            let freedom = matrix(equations.len()).kernel_with(self.context)?;
            return Ok(Outcome::Solved { solution: solution.collect::<Result<_>>()?, freedom });
        }
        // The first `met` equations have a solution, and the first `unmet` have none.
        let (mut met, mut unmet) = (poles, equations.len());
        while unmet - met > 1 {
            let middle = met.midpoint(unmet);
            *(if solve(middle)?.is_some() { &mut met } else { &mut unmet }) = middle;
        }
        let (parameters, condition) = (solve(met)?.expect("it was met"), met - poles);
        let Affine { weights, constant } = &equations[met];
        let products = weights.iter().zip(&parameters).map(|(a, b)| rational::mul(a, b));
        let value = products
            .fold(rational::add(constant, &conditions[condition].value), |sum, it| {
                rational::add(&sum, &it)
            });
        Ok(Outcome::Contradicted { condition, value })
    }

    /// The difference between two solutions whose parameters differ by these.
    pub fn difference(&self, parameters: &[BigRational]) -> Result<Vec<CFinite>> {
        Ok(self
            .free_part(parameters)?
            .into_iter()
            .map(|it| CFinite::from_parts(self.first, it))
            .collect())
    }

    fn parameters(&self) -> usize {
        self.starts.iter().sum()
    }

    /// M⁻¹·P.
    fn free_part(&self, parameters: &[BigRational]) -> Result<Vec<RationalFunction>> {
        let mut rest = parameters.iter();
        let polynomials =
            self.starts.iter().map(|&start| rest.by_ref().take(start).collect::<QPoly>().into());
        self.times_inverse(&polynomials.collect_vec())
    }

    fn times_inverse(&self, column: &[RationalFunction]) -> Result<Vec<RationalFunction>> {
        let entry = |row: &Vec<RationalFunction>| {
            row.iter().zip(column).filter(|it| !it.1.is_zero()).try_fold(
                RationalFunction::zero(),
                |sum, (a, b)| {
                    afford_combining(a, b, self.context)?;
                    self.sum(&sum, &(a * b))
                },
            )
        };
        self.inverse.iter().map(entry).collect()
    }

    fn sum(&self, a: &RationalFunction, b: &RationalFunction) -> Result<RationalFunction> {
        afford_combining(a, b, self.context)?;
        self.context.report("solving the rules", 0, None)?;
        Ok(a + b)
    }

    /// The terms at negative positions, which must vanish.
    fn poles(&self) -> Result<Vec<Affine>> {
        let positions = self.inverse.iter().enumerate().flat_map(|(sequence, row)| {
            let order = row.iter().map(|f| f.integer_parts().1.valuation()).max().unwrap_or(0);
            (-(order as i64)..0).map(move |position| (sequence, position))
        });
        let positions = positions.collect_vec();
        self.context.admit(cost::conditions(positions.len() as f64, self.parameters() as f64))?;
        positions.into_iter().map(|(sequence, position)| self.term(sequence, position)).collect()
    }

    /// The left side of a condition less its right side.
    fn excess(&self, condition: &Condition) -> Result<Affine> {
        let mut sum = Affine {
            weights: vec![BigRational::zero(); self.parameters()],
            constant: -&condition.value,
        };
        for (term, coefficient) in &condition.coefficients {
            let Affine { weights, constant } =
                self.term(term.sequence, narrow(&(&term.index - self.first))?)?;
            let totals = sum.weights.iter_mut().chain([&mut sum.constant]);
            for (total, part) in totals.zip(weights.iter().chain([&constant])) {
                *total = rational::add(total, &rational::mul(part, coefficient));
            }
        }
        Ok(sum)
    }

    fn term(&self, sequence: usize, position: i64) -> Result<Affine> {
        let mut weights = Vec::new();
        for (function, &start) in self.inverse[sequence].iter().zip(&self.starts) {
            weights.extend(self.coefficients(function, position, start)?);
        }
        Ok(Affine {
            weights,
            constant: self.coefficients(&self.forced[sequence], position, 1)?.remove(0),
        })
    }

    /// The `count` coefficients of a Laurent series from that of x^`last` downwards.
    fn coefficients(
        &self,
        function: &RationalFunction,
        last: i64,
        count: usize,
    ) -> Result<Vec<BigRational>> {
        let (numerator, denominator) = function.integer_parts();
        let pole = denominator.valuation();
        let series = CFinite::from_parts(
            -(pole as i64),
            from_coprime(numerator.clone(), denominator.unshifted(pole)),
        );
        let from = last.saturating_sub(count as i64 - 1).max(series.offset());
        let known = usize::try_from(last - from + 1).unwrap_or(0);
        let mut coefficients = series.terms_with(from, known, self.context)?;
        coefficients.reverse();
        coefficients.resize(count, BigRational::zero());
        Ok(coefficients)
    }
}
