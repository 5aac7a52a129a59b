//! Where a falling sequence crosses a threshold.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::power::{Estimate, Power, Reducer};
use crate::arith::{integer, rational};
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::{Error, Result};
use crate::rings::rational_function::RationalFunction;
use crate::rings::rational_function::scaled::integral_scale;
use crate::rings::zpoly::reshape::Reshape;

/// Precision beyond what the index and the threshold call for, so that one pass nearly always does.
const GUARD_BITS: u64 = 40;

/// For each positive threshold, the least index at which the coefficient of `f` is at most that.
///
/// The coefficients must lie in \[0, 1\], never rise, and tend to 0. Ties are settled exactly.
///
/// # Errors
/// [`Error::Limit`] if the search would be too long; [`Error::DivisionByZero`] if a threshold is
/// not positive or the coefficients have a positive limit.
///
/// # Complexity
/// For each threshold, O(log k) products of degree d with O(d + log k) bits, where k is the answer
/// and d the complexity. A tie needs as many bits as the exact coefficient has.
pub fn first_at_most(
    f: &RationalFunction,
    thresholds: &[BigRational],
    context: &Context,
) -> Result<Vec<BigInt>> {
    if !thresholds.iter().all(Signed::is_positive) {
        return Err(Error::DivisionByZero);
    }
    let (numerator, denominator) = f.integer_parts();
    let complexity = numerator.len().max(denominator.len() - 1);
    let head = f.series_with(2 * complexity, context)?;
    let early = |t| head.partition_point(|term| rational::cmp(term, t).is_gt());
    let early: Vec<usize> = thresholds.iter().map(early).collect();
    let is_late = |index: usize| index > 0 && index == head.len();
    let late: Vec<bool> = early.iter().map(|&index| is_late(index)).collect();
    let mut answers: Vec<BigInt> = early.into_iter().map(BigInt::from).collect();
    let pending: Vec<usize> = (0..late.len()).filter(|&i| late[i]).collect();
    let Some(rarity) = pending.iter().map(|&i| -log2(&thresholds[i])).reduce(f64::max) else {
        return Ok(answers);
    };

    // The answer is about total·ln(1/threshold), where neighbours differ by threshold/total.
    let total = log2(&f.evaluate_with(1, context)?).max(0.0);
    let index_bits = total + rarity.max(1.0).log2();
    let precision = (2.0 * index_bits + rarity.max(0.0)) as u64 + GUARD_BITS;
    let levels = (index_bits - (complexity as f64).log2()).max(0.0) + 2.0;
    let size = SearchSize {
        degree: complexity as f64,
        height: denominator.height() as f64,
        levels,
        products: levels * (1.0 + pending.len() as f64),
    };
    size.admit(precision, context)?;
    let mut search = Search {
        reducer: Reducer::new(f, head, context)?,
        ladder: Vec::new(),
        precision,
        divisor_bits: denominator.coefficient(0).bits() as f64,
        ratio_bits: integer::log2(&integral_scale(denominator)) * (1.0 + 1e-9),
        products: 0,
        size,
        context,
    };
    for i in pending {
        answers[i] = search.crossing(&thresholds[i])?;
    }
    Ok(answers)
}

fn log2(value: &BigRational) -> f64 {
    integer::log2(value.numer()) - integer::log2(value.denom())
}

/// The expected size of a search.
struct SearchSize {
    degree: f64,
    height: f64,
    levels: f64,
    products: f64,
}

impl SearchSize {
    fn admit(&self, precision: u64, context: &Context) -> Result<()> {
        // Remainders have about as many bits before the point as χ has in all.
        let bits = precision as f64 + 2.0 * self.height;
        context.admit(cost::threshold_search(self.degree, bits, self.levels, self.products))
    }
}

/// Why a pass ended without an answer.
enum Halt {
    Imprecise,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Search<'a> {
    reducer: Reducer,
    /// x^(d·2^i), for the degree d of χ.
    ladder: Vec<Power>,
    precision: u64,
    /// The denominator of a(k) has at most `divisor_bits` + k·`ratio_bits` bits.
    divisor_bits: f64,
    ratio_bits: f64,
    products: u64,
    size: SearchSize,
    context: &'a Context,
}

impl Search<'_> {
    fn crossing(&mut self, threshold: &BigRational) -> Result<BigInt> {
        loop {
            match self.pass(threshold) {
                Ok(index) => return Ok(index),
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Imprecise) => {
                    self.precision *= 2;
                    self.ladder.clear();
                    self.size.admit(self.precision, self.context)?;
                }
            }
        }
    }

    /// Climbs the ladder past the threshold, then fixes the index from its highest bit down.
    fn pass(&mut self, threshold: &BigRational) -> Result<BigInt, Halt> {
        let degree = self.reducer.degree();
        let mut height = 0;
        loop {
            if height == self.ladder.len() {
                let next = self.ladder.last().map_or(Power::monomial(degree), |top| top.times(top));
                self.ladder.push(self.reducer.reduce(&next, self.precision));
                self.count_product()?;
            }
            if !self.exceeds(&self.ladder[height].clone(), 0, threshold)? {
                break;
            }
            height += 1;
        }
        let mut last_above = Power::monomial(0);
        for rung in (0..height).rev() {
            let trial = last_above.times(&self.ladder[rung]);
            if self.exceeds(&trial, 0, threshold)? {
                last_above = self.reducer.reduce(&trial, self.precision);
            }
            self.count_product()?;
        }
        let (mut above, mut below) = (0, degree);
        while below - above > 1 {
            let middle = above.midpoint(below);
            let exceeds = self.exceeds(&last_above, middle, threshold)?;
            *(if exceeds { &mut above } else { &mut below }) = middle;
        }
        Ok(last_above.index + below)
    }

    fn count_product(&mut self) -> Result<()> {
        self.products += 1;
        let total = Some(self.size.products as u64).filter(|&total| total >= self.products);
        self.context.report("locating a quantile", self.products, total)
    }

    /// Whether a(index + `ahead`) is above the threshold.
    fn exceeds(&mut self, power: &Power, ahead: usize, bound: &BigRational) -> Result<bool, Halt> {
        let Estimate { value, error, scale } = self.reducer.term(power, ahead, self.precision);
        let excess = integer::mul(&value, bound.denom()) - (bound.numer() << scale);
        let doubt = integer::mul(&error, bound.denom());
        if excess.abs() > doubt {
            return Ok(excess.is_positive());
        }
        // Fractions that are closer than 1 over the product of their denominators are equal.
        let index = (&power.index + ahead).to_f64().unwrap_or(f64::MAX);
        let separation = self.divisor_bits + index * self.ratio_bits;
        let tied = doubt.bits() as f64 + 2.0 + separation < scale as f64;
        if tied { Ok(false) } else { Err(Halt::Imprecise) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Limit;
    use crate::rings::zpoly::ZPoly;
    use crate::testing::{check, q};

    /// Σ P(length > k)·x^k, for a length with generating function `g`.
    fn survival(g: &RationalFunction) -> RationalFunction {
        (RationalFunction::one() - g) / RationalFunction::from(ZPoly::from_iter([1, -1]))
    }

    /// Steps +1 and −1 with weights 1 and `down`, from a floor at 0 to the target.
    fn climb(down: i64, target: usize) -> RationalFunction {
        let mut pair = (ZPoly::one(), ZPoly::from_iter([down + 1, -down]));
        for _ in 1..target {
            let next = pair.1.scale(down + 1) - pair.0.scale(down).shifted(2);
            pair = (pair.1, next);
        }
        survival(&RationalFunction::new(ZPoly::one().shifted(target), pair.1).unwrap())
    }

    #[test]
    fn agrees_with_the_exact_series_at_ties_and_beside_them() {
        check(60, |random| {
            let mut g = RationalFunction::one();
            for _ in 0..random.between(1, 4) {
                let (stay, step) = (random.between(0, 9), random.between(1, 3) as usize);
                let below = ZPoly::constant(stay + 1) - ZPoly::constant(stay).shifted(step);
                g *= RationalFunction::new(ZPoly::one().shifted(random.below(3)), below).unwrap();
            }
            let f = survival(&g);
            let terms = f.series(300).unwrap();
            let mut thresholds = vec![q("1"), q("1/2"), q("1/20")];
            for nudge in ["0", "1", "-1"] {
                let nudge = rational::mul(&q(nudge), &rational::pow(&q("2"), -700));
                thresholds.push(rational::add(&terms[random.below(280)], &nudge));
            }
            thresholds.retain(Signed::is_positive);
            let stepped = |t| terms.iter().position(|term| rational::cmp(term, t).is_le());
            let expected: Vec<BigInt> =
                thresholds.iter().map(|t| stepped(t).unwrap().into()).collect();
            assert_eq!(first_at_most(&f, &thresholds, &Context::new()), Ok(expected));
        });
    }

    #[test]
    fn clustered_roots_agree_with_the_exact_series() {
        let (f, half) = (climb(1, 40), q("1/2"));
        let terms = f.series(2000).unwrap();
        let median = terms.partition_point(|term| rational::cmp(term, &half).is_gt());
        assert_eq!(first_at_most(&f, &[half], &Context::new()), Ok(vec![median.into()]));
    }

    #[test]
    fn a_very_long_game_needs_little_work() {
        let thresholds = ["3/4", "1/2", "1/4", "1/20"].map(q);
        let within = |work| Context::new().limit(Limit::Work, work);
        let found = first_at_most(&climb(2, 60), &thresholds, &within(300_000_000)).unwrap();
        assert_eq!(found[1].to_string(), "4794865741950995795");
        assert!(found[3].bits() > 64);
        let refused = first_at_most(&climb(2, 60), &thresholds, &within(10_000_000));
        assert!(matches!(refused, Err(Error::Limit { limit: Limit::Work, .. })));
    }

    #[test]
    fn thresholds_that_are_never_reached_are_errors() {
        for (f, threshold) in [("1/(2-x)", "0"), ("1/(1-x)", "1/2")] {
            let found = first_at_most(&f.parse().unwrap(), &[q(threshold)], &Context::new());
            assert_eq!(found, Err(Error::DivisionByZero));
        }
    }
}
