//! A sequence given by a rule with polynomial coefficients, and its starting values.

use std::collections::BTreeMap;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, divide_known};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Limit, ZPoly};
use num_traits::{Signed, ToPrimitive, Zero};

use super::exact::{combination, value_at};
use super::terms::next_term;
use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// A sequence a(offset), a(offset + 1), … of rationals that obeys Σ p_i(n)·a(n−i) = 0 from some
/// index on, with polynomials p_i.
///
/// # Examples
/// ```
/// use cfinite::{ZPoly, holonomic::Holonomic};
///
/// let n = ZPoly::x();
/// let catalan = Holonomic::from_recurrence([&n + 1, 2 - 4 * &n], [(0, 1)])?;
/// assert_eq!(catalan.term(10)?.to_string(), "16796");
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Holonomic {
    offset: i64,
    /// They have no common factor. The first has a positive leading coefficient, and the last is not 0.
    coefficients: Vec<ZPoly>,
    /// At least as many as the order, and at least one. After them the rule holds and p_0 has no
    /// root, and no shorter list would do.
    initial: Vec<Reduced>,
}

impl Holonomic {
    /// The sequence with Σ p_i(n)·a(n−i) = 0, for the `coefficients` p_0..p_r, and with the
    /// `values` given as pairs (index, term).
    ///
    /// It starts at the least index given, and the rule applies after the unbroken run of values
    /// from there. Each later index at which p_0 vanishes needs a value too.
    ///
    /// # Errors
    /// [`Error::ValueNeeded`] names the first term that neither the rule nor a value gives;
    /// [`Error::Contradiction`] one that has two values; [`Error::NoTerms`] if there are no values;
    /// [`Error::InvalidArgument`] if p_0 is 0; a limit.
    pub fn from_recurrence(
        coefficients: impl IntoIterator<Item = ZPoly>,
        values: impl IntoIterator<Item = (i64, impl IntoRational)>,
    ) -> Result<Self> {
        let (rule, context) = (checked_rule(coefficients)?, Context::new());
        let (offset, head) = unroll(&rule, None, &value_map(values)?, None, &context)?;
        Self::from_parts(offset, rule, head)
    }

    /// The index of the first term.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// The polynomials p_0..p_r in n. They have no common factor, p_r is not zero, and p_0 has a
    /// positive leading coefficient.
    pub fn coefficients(&self) -> &[ZPoly] {
        &self.coefficients
    }

    /// How far back the rule reaches: r.
    pub fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// The greatest degree of a coefficient.
    pub fn degree(&self) -> usize {
        self.coefficients.iter().filter_map(ZPoly::degree).max().unwrap_or(0)
    }

    /// The terms from the offset through the last that the rule does not give; at least one.
    pub fn initial(&self) -> Vec<BigRational> {
        self.initial.iter().map(|term| term.0.clone()).collect()
    }

    /// The first n from which the rule holds: offset + order, or later after a transient.
    pub fn holds_from(&self) -> i64 {
        let (terms, order) = (self.initial(), self.order());
        let fails = |&place: &usize| !obeys(&self.coefficients, self.offset, &terms[..=place]);
        self.offset + (order..terms.len()).rfind(fails).map_or(order, |place| place + 1) as i64
    }

    /// The indices from [`holds_from`](Self::holds_from) on at which p_0 vanishes, so that the
    /// rule does not determine the term.
    pub fn undetermined(&self) -> Vec<i64> {
        let is_root = |&n: &i64| value_at(&self.coefficients[0], n.into()).is_zero();
        (self.holds_from()..self.regular_from()).filter(is_root).collect()
    }

    /// Whether every term is zero.
    pub fn is_zero(&self) -> bool {
        self.initial.iter().all(|term| term.0.is_zero())
    }

    /// The index after the starting values. From here on the rule gives every term.
    pub(crate) fn regular_from(&self) -> i64 {
        self.offset + self.initial.len() as i64
    }

    /// After `head`, which has as many terms as the order and at least one, the rule must hold and
    /// its p_0 have no root.
    pub(crate) fn from_parts(
        offset: i64,
        rule: Vec<ZPoly>,
        mut head: Vec<BigRational>,
    ) -> Result<Self> {
        offset.checked_add(head.len() as i64).ok_or(Error::IndexOverflow)?;
        let coefficients = primitive(rule);
        while head.len() > (coefficients.len() - 1).max(1)
            && !value_at(&coefficients[0], i128::from(offset) + head.len() as i128 - 1).is_zero()
            && obeys(&coefficients, offset, &head)
        {
            head.pop();
        }
        Ok(Self { offset, coefficients, initial: head.into_iter().map(Reduced).collect() })
    }
}

impl From<&CFinite> for Holonomic {
    /// # Panics
    /// If the starting values reach past the index `i64::MAX`.
    fn from(sequence: &CFinite) -> Self {
        let denominator = sequence.generating_function().integer_parts().1;
        let rule = denominator.coefficients().iter().map(ZPoly::constant).collect();
        let head = sequence.first_terms(sequence.complexity().max(1));
        Self::from_parts(sequence.offset(), rule, head).expect("the indices fit in 64 bits")
    }
}

pub(super) fn checked_rule(coefficients: impl IntoIterator<Item = ZPoly>) -> Result<Vec<ZPoly>> {
    let rule = without_last_zeros(coefficients.into_iter().collect());
    match rule.first() {
        Some(leading) if !leading.is_zero() => Ok(rule),
        _ => Err(Error::InvalidArgument("the coefficient of a(n) must not be 0")),
    }
}

pub(super) fn value_map(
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

/// The offset, and the terms through the last that is given or at which p_0 vanishes.
///
/// The rule, with `forcing` on its right, applies from the index `start`, or else after the first
/// run of values.
pub(super) fn unroll(
    rule: &[ZPoly],
    forcing: Option<&Holonomic>,
    values: &BTreeMap<i64, BigRational>,
    start: Option<i64>,
    context: &Context,
) -> Result<(i64, Vec<BigRational>)> {
    let (&offset, &last) = values.keys().next().zip(values.keys().last()).ok_or(Error::NoTerms)?;
    let end = last.checked_add(1).ok_or(Error::IndexOverflow)?;
    let gap = (offset..end).find(|index| !values.contains_key(index)).unwrap_or(end);
    let order = rule.len() - 1;
    let start = start.unwrap_or(gap).max(offset.saturating_add(order as i64));
    if gap < start {
        return Err(Error::ValueNeeded { index: gap, is_singular: false });
    }
    for root in integer_roots(&rule[0], context)?.into_iter().filter(|root| *root >= start.into()) {
        let index = root.to_i64().ok_or(Error::IndexOverflow)?;
        if !values.contains_key(&index) {
            return Err(Error::ValueNeeded { index, is_singular: true });
        }
    }
    let count = end.abs_diff(start) as f64;
    context.check(Limit::Degree, count)?;
    context.admit(super::terms::listing_cost(rule, start, 0.0, count))?;
    let forced = forcing.map(|f| f.terms_with(start, count as usize, context)).transpose()?;
    let mut terms: Vec<BigRational> = values.range(..start).map(|(_, v)| v.clone()).collect();
    for (place, n) in (start..end).enumerate() {
        context.report("extending", place as u64, Some(count as u64))?;
        let right = forced.as_ref().map(|forced| &forced[place]);
        terms.push(match (next_term(rule, n.into(), &terms, right), values.get(&n)) {
            (Some(term), Some(given)) if !rational::eq(&term, given) => {
                return Err(Error::Contradiction { index: n });
            }
            (term, given) => term.or_else(|| given.cloned()).expect("each root has a value"),
        });
    }
    Ok((offset, terms))
}

/// Whether the last of `terms`, which start at `offset`, satisfies the rule.
fn obeys(rule: &[ZPoly], offset: i64, terms: &[BigRational]) -> bool {
    let n = i128::from(offset) + terms.len() as i128 - 1;
    combination(rule, n, &terms[terms.len() - rule.len()..]).0.is_zero()
}

/// The integer roots of a nonzero polynomial, in rising order.
pub(super) fn integer_roots(p: &ZPoly, context: &Context) -> Result<Vec<BigInt>> {
    let roots = p.rational_roots_with(context)?.into_iter().map(|(root, _)| root);
    let mut roots: Vec<_> = roots.filter(BigRational::is_integer).map(|r| r.into_raw().0).collect();
    roots.sort();
    Ok(roots)
}

fn without_last_zeros(mut rule: Vec<ZPoly>) -> Vec<ZPoly> {
    while rule.last().is_some_and(ZPoly::is_zero) {
        rule.pop();
    }
    rule
}

/// The polynomials without their common factor, and with the first one's leading coefficient positive.
pub(super) fn primitive(rule: Vec<ZPoly>) -> Vec<ZPoly> {
    let rule = without_last_zeros(rule);
    let common = rule.iter().fold(ZPoly::zero(), |common, p| common.gcd(p));
    let common = if rule[0].leading_coefficient().is_negative() { -common } else { common };
    rule.iter().map(|p| divide_known(p, &common)).collect()
}
