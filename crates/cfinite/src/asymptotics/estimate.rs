//! The leading term of a holonomic sequence: its formal solutions, fitted to far terms.

use cfinite_poly::kernel::{Budget, primes, rational};
use cfinite_poly::{Context, IntoRational};
use itertools::Itertools;

use super::formal::{Formal, InLogarithms, Shape, simplest};
use super::{Asymptotics, bits_for, decimal, fraction};
use crate::cost;
use crate::disc::Disc;
use crate::error::Result;
use crate::holonomic::{Holonomic, step_bits};
use crate::sequence::CFinite;

/// How far out the first fit is made, and with how many terms of each series.
const ROUNDS: [(i64, usize); 4] = [(256, 32), (1024, 48), (4096, 64), (65_536, 64)];
/// The terms of the first round may take so many times the work of a search.
const FIRST_ROUND_SHARE: f64 = 16.0;
/// The working precision for each term of a series. What cancels in a term grows with its place.
const BITS_PER_TERM: u64 = 16;
/// A solution takes part in a fit if it gains or loses at most this on the terms, for each term of its series.
const DRIFT_PER_TERM: f64 = 6.0;
/// The sequence holds a solution if two fits agree on so many bits of its constant.
const LEAST_AGREEMENT: i128 = 24;
/// A power is taken for a fraction if that has at most this share of its certain bits.
const FRACTION_SHARE: f64 = 0.25;

impl Holonomic {
    /// The term that leads the sequence, with up to `digits` significant digits.
    ///
    /// Its shape is that of a formal solution of the rule. Its constant is an *estimate*: the
    /// solutions are fitted to the terms at two far indices, and only the digits on which both fits
    /// agree are given, which may be fewer than were asked for. A rule with constant coefficients
    /// gets the certified answer of [`CFinite::asymptotics`].
    ///
    /// It is `None` if no such term is found: if several lead together, if the leader has another
    /// shape, as log n has, or if the terms settle too late for the fits to agree.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::holonomic;
    /// let motzkin = holonomic::guess([1, 1, 2, 4, 9, 21, 51, 127, 323, 835, 2188])?.sequence()?;
    /// let leading = motzkin.asymptotics(12)?.unwrap();
    /// assert_eq!(leading.to_string(), "1.46580753571*3^n*n^(-3/2)");
    /// assert!(!leading.is_certified());
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::Error::InvalidArgument) if `digits` is 0; a limit.
    pub fn asymptotics(&self, digits: usize) -> Result<Option<Asymptotics>> {
        self.asymptotics_with(digits, &Context::new())
    }

    /// [`asymptotics`](Self::asymptotics) under a context.
    pub fn asymptotics_with(
        &self,
        digits: usize,
        context: &Context,
    ) -> Result<Option<Asymptotics>> {
        let wanted = bits_for(digits)?;
        let (rule, initial) = (self.coefficients(), self.initial());
        if self.degree() == 0 {
            let signature = rule[1..].iter().map(|p| (-p.coefficient(0), rule[0].coefficient(0)));
            let sequence = CFinite::from_recurrence(signature, &initial)?;
            return sequence.with_offset(self.offset()).asymptotics_with(digits, context);
        }
        // Long starting values may hide a solution with a small constant for as long.
        let height = initial.iter().map(rational::size).fold(0.0, f64::max);
        let settled = self.regular_from().max(0).saturating_add(4 * height as i64);
        let mut best: Option<Leader> = None;
        for (round, (distance, terms)) in ROUNDS.into_iter().enumerate() {
            let near = settled.saturating_add(distance);
            let far = 2.0 * near as f64;
            let far_terms = cost::far_window(far, self.order(), step_bits(rule, 0, far));
            let allowance =
                cost::search_allowance(context) * if round == 0 { FIRST_ROUND_SHARE } else { 1.0 };
            if far_terms.work > allowance || round + 1 == ROUNDS.len() && best.is_some() {
                break;
            }
            let formal = Formal { rule, precision: BITS_PER_TERM * terms as u64, context };
            best = self.leader(&formal, near, terms)?;
            let is_final = |leader: &Leader| {
                leader.is_greatest
                    && (!leader.is_plain || leader.constant.accuracy() as f64 > wanted)
            };
            if best.as_ref().is_some_and(is_final) {
                break;
            }
        }
        best.filter(|leader| leader.is_plain).map(|leader| leader.written(digits)).transpose()
    }

    /// The largest solution on whose constant the fits at `near` and about twice as far agree.
    fn leader(&self, formal: &Formal, near: i64, terms: usize) -> Result<Option<Leader>> {
        // With a prime between the two, no short period can make them agree.
        let far = near + (near..).find(|&gap| primes::is_prime(gap as u64)).unwrap_or(near);
        let shapes = formal.shapes()?;
        let near = Window::new(self, near, formal)?;
        let far = Window::new(self, far, formal)?;
        let keeps_pace = |shape: &&Shape| {
            let lead = |window: &Window| window.points[0].first_term(shape).log2() - window.log2();
            (lead(&far) - lead(&near)).abs() <= DRIFT_PER_TERM * terms as f64
        };
        let basis = shapes.iter().filter(keeps_pace).collect_vec();
        let expanding = cost::formal_solutions(basis.len(), self.order(), terms, formal.precision);
        formal
            .context
            .admit(expanding + cost::solution_fit(basis.len(), terms, formal.precision))?;
        let solution = |shape| formal.series(shape, terms).map(|series| Solution { shape, series });
        let solutions: Vec<Solution> = basis.iter().copied().map(solution).try_collect()?;
        let Some((rough, fine)) = near.fit(&solutions).zip(far.fit(&solutions)) else {
            return Ok(None);
        };
        let constants = fine.iter().zip(&rough).map(|(fine, rough)| fine + &(fine - rough).spun());
        let is_held = |constant: &Disc| {
            !constant.is_zero() && i128::from(constant.accuracy()) >= LEAST_AGREEMENT
        };
        let (held, doubtful): (Vec<_>, Vec<_>) =
            basis.iter().copied().zip(constants).partition(|(_, constant)| is_held(constant));
        let leaders = held.iter().max_set_by(|a, b| a.0.cmp_growth(b.0));
        let Some(&(shape, constant)) = leaders.first() else { return Ok(None) };
        // A solution that is no smaller must be absent, as far as the terms can tell.
        let size = |shape: &Shape, constant: &Disc| {
            (constant * &far.points[0].first_term(shape)).ceiling()
        };
        let is_absent = |(other, share): &(&Shape, Disc)| {
            other.cmp_growth(shape).is_lt()
                || size(other, share).map(|top| top + 2 * LEAST_AGREEMENT) < size(shape, constant)
        };
        Ok(doubtful.iter().all(is_absent).then(|| Leader {
            shape: (*shape).clone(),
            constant: constant.clone(),
            is_plain: leaders.len() == 1 && shape.logarithms == 0,
            is_greatest: shapes.iter().all(|other| other.cmp_growth(shape).is_le()),
        }))
    }
}

/// The largest formal solution that a sequence holds.
struct Leader {
    shape: Shape,
    constant: Disc,
    /// Whether it leads alone, and so is real, and has no logarithm.
    is_plain: bool,
    /// Whether the rule has no larger solution, which later terms might yet show.
    is_greatest: bool,
}

impl Leader {
    fn written(&self, digits: usize) -> Result<Asymptotics> {
        let exponent = |value: &Disc| {
            let near = simplest(value);
            let is_plausible = value.may_be_zero()
                || rational::size(&near) <= FRACTION_SHARE * value.accuracy() as f64;
            if is_plausible { fraction(&near, digits) } else { decimal(value, digits) }
        };
        let Shape { half_factorials, base, sqrt_exponent, power, .. } = &self.shape;
        Ok(Asymptotics {
            constant: decimal(&self.constant, digits)?,
            factorial_power: fraction(&(*half_factorials, 2).into_rational(), digits)?,
            base: match &base.exact {
                Some(exact) => fraction(exact, digits)?,
                None => decimal(&base.value, digits)?,
            },
            power: exponent(power)?,
            sqrt_exponent: exponent(sqrt_exponent)?,
            is_certified: false,
        })
    }
}

struct Solution<'a> {
    shape: &'a Shape,
    series: Vec<InLogarithms>,
}

/// An index n, with what every solution needs of it.
struct Point {
    index: u64,
    root: Disc,
    logarithm: Disc,
    log_factorial: Disc,
    precision: u64,
}

impl Point {
    /// The shape, without its logarithms.
    fn first_term(&self, shape: &Shape) -> Disc {
        let k = Disc::fraction(&(shape.half_factorials, 2).into_rational(), self.precision);
        let mut exponent = &k * &self.log_factorial;
        exponent.add_product(&shape.sqrt_exponent, &self.root);
        exponent.add_product(&shape.power, &self.logarithm);
        &exponent.exp(self.precision) * &shape.base.value.pow(self.index)
    }

    fn value(&self, solution: &Solution) -> Option<Disc> {
        let in_logarithms = |term: &InLogarithms| {
            term.iter().enumerate().rev().fold(Disc::default(), |higher, (j, c)| {
                let step = Disc::fraction(&(1, j + 1).into_rational(), self.precision);
                c + &(&higher * &(&self.logarithm * &step))
            })
        };
        let coefficients = solution.series.iter().map(in_logarithms).collect_vec();
        Some(&self.first_term(solution.shape) * &self.root.recip()?.taylor(&coefficients, 1)[0])
    }
}

/// As many consecutive terms as the order.
struct Window {
    points: Vec<Point>,
    terms: Vec<Disc>,
}

impl Window {
    fn new(sequence: &Holonomic, start: i64, formal: &Formal) -> Result<Self> {
        let (precision, count) = (formal.precision, sequence.order().max(1));
        let terms = sequence.terms_with(start, count, formal.context)?;
        let integer = |n: u64| Disc::integer(n, precision);
        let mut factorial = (1..start as u64).fold(integer(1), |product, n| &product * &integer(n));
        let point = |index: u64| {
            factorial = &factorial * &integer(index);
            Point {
                index,
                root: Disc::sqrt(&index.into(), precision),
                logarithm: integer(index).ln(precision),
                log_factorial: factorial.ln(precision),
                precision,
            }
        };
        Ok(Self {
            points: (start as u64..).take(count).map(point).collect(),
            terms: terms.iter().map(|term| Disc::fraction(term, precision)).collect(),
        })
    }

    /// log2 of the largest term.
    fn log2(&self) -> f64 {
        self.terms.iter().map(Disc::log2).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The constants with which the solutions add up to the first terms, by Gauss and Jordan.
    fn fit(&self, solutions: &[Solution]) -> Option<Vec<Disc>> {
        let row = |(point, term): (&Point, &Disc)| -> Option<Vec<Disc>> {
            solutions
                .iter()
                .map(|solution| point.value(solution))
                .chain([Some(term.clone())])
                .collect()
        };
        let rows = self.points.iter().zip(&self.terms).take(solutions.len());
        let mut rows: Vec<Vec<Disc>> = rows.map(row).collect::<Option<_>>()?;
        for column in 0..solutions.len() {
            let best = (column..rows.len()).max_by_key(|&i| rows[i][column].ceiling())?;
            rows.swap(column, best);
            let inverse = rows[column][column].recip()?;
            let pivot = rows[column].iter().map(|entry| entry * &inverse).collect_vec();
            for row in &mut rows {
                let factor = -&row[column];
                row.iter_mut().zip(&pivot).for_each(|(entry, own)| entry.add_product(own, &factor));
            }
            rows[column] = pivot;
        }
        rows.iter_mut().map(Vec::pop).collect()
    }
}
