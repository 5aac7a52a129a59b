//! From a rule as people state it, with its values, to a sequence.

use std::collections::BTreeMap;

use cfinite_poly::kernel::{Budget, rational};
use cfinite_poly::{BigRational, Context, IntoRational, Limit, ZPoly};
use num_traits::ToPrimitive;

use super::forms::composed;
use super::sequence::{Holonomic, integer_roots, without_last_zeros};
use super::terms::{listing_cost, next_term};
use crate::error::{Error, Result};

impl Holonomic {
    /// The sequence with Σ p_i(n)·a(n−i) = 0, for the `coefficients` p_0..p_r, and with the
    /// `values` given as pairs (index, term).
    ///
    /// It starts at the least index given, and the rule applies after the unbroken run of values
    /// from there. Each later index at which p_0 vanishes needs a value too.
    ///
    /// # Errors
    /// [`Error::ValueNeeded`] names the first term that neither the rule nor a value gives, and
    /// [`Error::Contradiction`] one that has two values; [`Error::NoTerms`] if there are no values;
    /// [`Error::InvalidArgument`] if p_0 is 0; a limit.
    pub fn from_recurrence(
        coefficients: impl IntoIterator<Item = ZPoly>,
        values: impl IntoIterator<Item = (i64, impl IntoRational)>,
    ) -> Result<Self> {
        Stated::new(coefficients, None, value_map(values)?)?.solve(&Context::new())
    }

    /// As [`from_recurrence`](Self::from_recurrence), for Σ p_i(n)·a(n−i) = `forcing`(n). The
    /// result has a rule without a right side, whose order is at most the sum of the two.
    ///
    /// # Errors
    /// Those of [`from_recurrence`](Self::from_recurrence), and [`Error::BeforeStart`] if the rule
    /// applies before the forcing terms begin.
    pub fn from_forced_recurrence(
        coefficients: impl IntoIterator<Item = ZPoly>,
        forcing: &Self,
        values: impl IntoIterator<Item = (i64, impl IntoRational)>,
    ) -> Result<Self> {
        Stated::new(coefficients, Some(forcing.clone()), value_map(values)?)?.solve(&Context::new())
    }
}

pub fn value_map(
    values: impl IntoIterator<Item = (i64, impl IntoRational)>,
) -> Result<BTreeMap<i64, BigRational>> {
    let mut map = BTreeMap::new();
    for (index, value) in values {
        let value = value.try_into_rational()?;
        if map.insert(index, value.clone()).is_some_and(|other| !rational::eq(&other, &value)) {
            return Err(Error::Contradiction { index });
        }
    }
    Ok(map)
}

/// Σ p_i(n)·a(n−i) = forcing(n), and some terms.
pub struct Stated {
    pub rule: Vec<ZPoly>,
    pub forcing: Option<Holonomic>,
    /// None lies before the offset.
    pub values: BTreeMap<i64, BigRational>,
    pub offset: i64,
    /// The first n of the rule, if that is not just after the first run of values.
    pub start: Option<i64>,
}

impl Stated {
    fn new(
        coefficients: impl IntoIterator<Item = ZPoly>,
        forcing: Option<Holonomic>,
        values: BTreeMap<i64, BigRational>,
    ) -> Result<Self> {
        let rule = without_last_zeros(coefficients.into_iter().collect());
        if rule.first().is_none_or(ZPoly::is_zero) {
            return Err(Error::InvalidArgument("the coefficient of a(n) must not be 0"));
        }
        let offset = *values.keys().next().ok_or(Error::NoTerms)?;
        Ok(Self { rule, forcing, values, offset, start: None })
    }

    /// The first n at which the rule applies. All terms before it are given.
    pub fn first_applied(&self) -> Result<i64> {
        let gap = (self.offset..i64::MAX).find(|index| !self.values.contains_key(index));
        let gap = gap.ok_or(Error::IndexOverflow)?;
        let start =
            self.start.unwrap_or(gap).max(self.offset.saturating_add(self.rule.len() as i64 - 1));
        if gap < start {
            Err(Error::ValueNeeded { index: gap, is_singular: false })
        } else {
            Ok(start)
        }
    }

    pub fn solve(&self, context: &Context) -> Result<Holonomic> {
        let start = self.first_applied()?;
        for root in
            integer_roots(&self.rule[0], context)?.iter().filter(|root| **root >= start.into())
        {
            let index = root.to_i64().ok_or(Error::IndexOverflow)?;
            if !self.values.contains_key(&index) {
                return Err(Error::ValueNeeded { index, is_singular: true });
            }
        }
        let from =
            self.values.keys().last().map_or(0, |&last| i128::from(last) + 1 - i128::from(start));
        let from = i128::from(start) + from.max(0);
        let head = |count| self.unrolled(start, count, context);
        let Some(forcing) = &self.forcing else {
            return Holonomic::from_rule(self.offset, (self.rule.clone(), from), context, head);
        };
        // The rule of the right side, applied to the left, gives 0.
        let rule = composed(forcing.coefficients(), &self.rule, context)?;
        let from = (from + forcing.order() as i128).max(forcing.regular_from().into());
        Holonomic::from_rule(self.offset, (rule, from), context, head)?.tidied(context)
    }

    /// The first `count` terms, which include all that are given.
    fn unrolled(&self, start: i64, count: usize, context: &Context) -> Result<Vec<BigRational>> {
        let mut terms: Vec<_> =
            self.values.range(..start).map(|(_, value)| value.clone()).collect();
        let steps = count - terms.len();
        context.check(Limit::Degree, steps as f64)?;
        context.admit(listing_cost(&self.rule, start, 0.0, steps as f64))?;
        let forced =
            self.forcing.as_ref().map(|f| f.terms_with(start, steps, context)).transpose()?;
        for (place, n) in (0..steps).zip(start..) {
            context.report("extending", place as u64, Some(steps as u64))?;
            let right = forced.as_ref().map(|forced| &forced[place]);
            terms.push(
                match (next_term(&self.rule, n.into(), &terms, right), self.values.get(&n)) {
                    (Some(term), Some(given)) if !rational::eq(&term, given) => {
                        return Err(Error::Contradiction { index: n });
                    }
                    (term, given) => {
                        term.or_else(|| given.cloned()).expect("each root has a value")
                    }
                },
            );
        }
        Ok(terms)
    }
}
