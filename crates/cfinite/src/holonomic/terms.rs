//! Terms of a holonomic sequence: one by one, after a jump to the first that is wanted.

use cfinite_poly::kernel::{Budget, Cost, Reshape, integer, rational};
use cfinite_poly::{BigRational, Context, Limit, ZPoly};
use num_traits::Zero;

use super::exact::{combination, value_at};
use super::sequence::Holonomic;
use super::splitting::jump;
use crate::cost;
use crate::error::{Error, Result};

/// Up to so many steps for each unit of the order, a jump saves nothing.
const STEPS_WITHOUT_JUMP: u64 = 32;

impl Holonomic {
    /// The term a(`index`).
    ///
    /// # Errors
    /// [`Error::BeforeStart`] for an index before the offset; a limit, if the term is too far.
    ///
    /// # Complexity
    /// O(r³·M(d·n·log n)·log n) bit operations for order r and degree d, by binary splitting.
    pub fn term(&self, index: i64) -> Result<BigRational> {
        self.term_with(index, &Context::new())
    }

    /// [`term`](Self::term) under a context.
    pub fn term_with(&self, index: i64, context: &Context) -> Result<BigRational> {
        Ok(self.terms_with(index, 1, context)?.remove(0))
    }

    /// The `count` terms from a(`from`) on.
    ///
    /// # Errors
    /// As [`term`](Self::term).
    ///
    /// # Complexity
    /// One far term, then for each term r products by a value of a coefficient, and one reduction.
    pub fn terms(&self, from: i64, count: usize) -> Result<Vec<BigRational>> {
        self.terms_with(from, count, &Context::new())
    }

    /// [`terms`](Self::terms) under a context.
    pub fn terms_with(
        &self,
        from: i64,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigRational>> {
        self.check_range(from, count, context)?;
        let (rule, order, regular) = (self.coefficients(), self.order(), self.regular_from());
        let (mut terms, mut first) = (self.initial(), self.offset());
        if count == 0 || terms[terms.len() - order..].iter().all(Zero::is_zero) {
            let known =
                terms.into_iter().skip(from.abs_diff(first).try_into().unwrap_or(usize::MAX));
            return Ok(known.chain(std::iter::repeat(BigRational::zero())).take(count).collect());
        }
        let distance = if from > regular { from.abs_diff(regular) } else { 0 };
        context.admit(listing_cost(rule, regular, distance as f64, count as f64))?;
        if distance > STEPS_WITHOUT_JUMP * order as u64 {
            terms = jump(rule, &terms[terms.len() - order..], regular, distance, context)?;
            first = from - order as i64;
        }
        let skipped = from.abs_diff(first) as usize;
        let mut bits = 0.0;
        while terms.len() < skipped + count {
            context.report("extending", terms.len() as u64, Some((skipped + count) as u64))?;
            let n = i128::from(first) + terms.len() as i128;
            let term = next_term(rule, n, &terms, None).expect("p_0 has no root this far");
            // Denominators may grow faster than the estimate allows for.
            bits += rational::size(&term);
            context.admit(Cost::bytes(bits / 8.0))?;
            terms.push(term);
        }
        terms.truncate(skipped + count);
        Ok(terms.split_off(skipped))
    }

    pub(crate) fn check_range(&self, from: i64, count: usize, context: &Context) -> Result<()> {
        context.check(Limit::Degree, count as f64)?;
        if from < self.offset() && count > 0 {
            return Err(Error::BeforeStart { index: from.into(), offset: self.offset() });
        }
        from.checked_add(count.saturating_sub(1) as i64).map(drop).ok_or(Error::IndexOverflow)
    }
}

/// a(n) from the terms before it and the rule's right side, unless p_0(n) = 0.
pub(super) fn next_term(
    rule: &[ZPoly],
    n: i128,
    earlier: &[BigRational],
    right: Option<&BigRational>,
) -> Option<BigRational> {
    let leading = Some(value_at(&rule[0], n)).filter(|value| !value.is_zero())?;
    let (sum, denominator) = combination(&rule[1..], n, &earlier[earlier.len() + 1 - rule.len()..]);
    let term = rational::ratio(-sum, integer::mul(&denominator, &leading));
    Some(match right {
        Some(right) => rational::add(&term, &rational::quotient(right, &leading.into())),
        None => term,
    })
}

/// The bits of the longest value of a coefficient within so many `steps` of the index `start`.
pub(crate) fn step_bits(rule: &[ZPoly], start: i64, steps: f64) -> f64 {
    let index_bits = (start.unsigned_abs() as f64 + steps + 2.0).log2();
    let bits = |p: &ZPoly| p.height() as f64 + p.degree().unwrap_or(0) as f64 * index_bits;
    rule.iter().map(bits).fold(1.0, f64::max)
}

/// An estimate of the bits that a term gains in a step: the most that any p_i/p_0 gives over i
/// steps at the far end. A sum of several terms is taken to grow even if their weights are alike.
pub(super) fn growth_bits(rule: &[ZPoly], start: i64, steps: f64) -> f64 {
    let far = (start.unsigned_abs() as f64 + steps) as i128;
    let bits = |p: &ZPoly| integer::log2(&value_at(p, far)).max(0.0);
    let gains = (1..).zip(&rule[1..]).filter(|(_, p)| !p.is_zero());
    let least = if gains.clone().count() > 1 { 0.5 } else { 0.0 };
    gains.map(|(lag, p)| (bits(p) - bits(&rule[0])).abs() / f64::from(lag)).fold(least, f64::max)
}

/// Listing `count` terms that begin at a `distance` from the index `start`.
pub(super) fn listing_cost(rule: &[ZPoly], start: i64, distance: f64, count: f64) -> Cost {
    let steps = distance + count;
    let mean_bits = 512.0 + (distance + count / 2.0) * growth_bits(rule, start, steps);
    cost::holonomic_terms(count, rule.len() as f64, mean_bits, step_bits(rule, start, steps))
}
