//! A sequence given by a rule with polynomial coefficients, and its starting values.

use cfinite_poly::kernel::rational::Reduced;
use cfinite_poly::kernel::{Budget, divide_known};
use cfinite_poly::{BigInt, BigRational, Context, Limit, ZPoly};
use num_traits::{Signed, ToPrimitive, Zero};

use super::exact::{combination, value_at};
use crate::error::{Error, Result};
use crate::sequence::CFinite;

/// A sequence a(offset), a(offset + 1), … of rationals that obeys Σ p_i(n)·a(n−i) = 0 from some
/// index on, with polynomials p_i.
///
/// It is held as one such rule, with the first terms through the last that the rule does not give.
/// The rule need not be the least, but `==` is exact, and includes the offset. Indices count
/// absolutely, as for a [`CFinite`]. `Display` writes the rule and its values, and that reads back;
/// [`Reader::holonomic`](crate::Reader::holonomic) lists what else does.
///
/// Each operation derives its rule, and then briefly looks for one of
/// [lower order](Self::least_order). On references, `+`, `-` and `*` work termwise, and panic where
/// [`add`](Self::add), [`sub`](Self::sub) and [`hadamard`](Self::hadamard) would pass a limit.
///
/// # Examples
/// ```
/// use cfinite::{ZPoly, holonomic::Holonomic};
///
/// let n = ZPoly::x();
/// let catalan = Holonomic::from_recurrence([&n + 1, 2 - 4 * &n], [(0, 1)])?;
/// assert_eq!(catalan.term(10)?.to_string(), "16796");
/// assert_eq!(catalan, "binomial(2n, n) - binomial(2n, n+1)".parse()?);
/// assert_eq!(catalan.cauchy(&catalan)?, catalan.shift(1)?);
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

    pub(crate) fn converted(sequence: &CFinite) -> Result<Self> {
        let denominator = sequence.generating_function().integer_parts().1;
        let rule = denominator.coefficients().iter().map(ZPoly::constant).collect();
        Self::from_parts(
            sequence.offset(),
            rule,
            sequence.first_terms(sequence.complexity().max(1)),
        )
    }

    /// The sequence that obeys `rule` from the index `from` on. `head` gives so many first terms:
    /// those before that index, and through the last root of p_0.
    pub(crate) fn from_rule(
        offset: i64,
        (rule, from): (Vec<ZPoly>, i128),
        context: &Context,
        head: impl FnOnce(usize) -> Result<Vec<BigRational>>,
    ) -> Result<Self> {
        let past_roots = integer_roots(&rule[0], context)?.pop().map(|root| root + 1 - offset);
        let least = (from - i128::from(offset)).max(rule.len() as i128 - 1).max(1);
        let count = past_roots.into_iter().fold(BigInt::from(least), BigInt::max);
        let count = count.to_f64().unwrap_or(f64::INFINITY);
        context.check(Limit::Degree, count)?;
        Self::from_parts(offset, rule, head(count as usize)?)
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

/// # Panics
/// If the starting values reach the index `i64::MAX`.
impl From<&CFinite> for Holonomic {
    fn from(sequence: &CFinite) -> Self {
        Self::converted(sequence).expect("the indices fit in 64 bits")
    }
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

pub(super) fn without_last_zeros(mut rule: Vec<ZPoly>) -> Vec<ZPoly> {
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
