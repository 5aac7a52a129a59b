//! Looking for a rule of lower order: guess one from terms, then prove it.
//!
//! Let the guess define a sequence b. If the guess divides the known rule, then b obeys that too,
//! and enough equal first terms show that the sequences are equal.

use cfinite_poly::kernel::{Budget, cofactors_with, rational};
use cfinite_poly::{Context, ErrorKind, Limit, ZPoly};
use num_traits::Zero;

use super::exact::{lift, polynomials};
use super::forms::translated;
use super::residues::following;
use super::sequence::Holonomic;
use super::system::{Shape, System, random_images};
use crate::error::Result;

/// The most unknown coefficients of a rule that is looked for on request, and after each operation.
const THOROUGH_UNKNOWNS: usize = 1500;
const BRIEF_UNKNOWNS: usize = 400;
/// The work that a search after an operation may take.
const BRIEF_WORK: u64 = 1_000_000_000;
/// Equations beyond the unknowns, so that a rule by luck is rare. It would only cost time.
const SPARE_EQUATIONS: usize = 8;
/// Enough terms are taken for a sequence of which one term in so many is not 0.
const LONGEST_GAP: usize = 8;

impl Holonomic {
    /// The same sequence, by the rule of least order among those with up to 1,500 coefficients in all.
    ///
    /// That rule is proved to hold, but not to be the least there is. Its degree is often higher.
    ///
    /// # Examples
    /// ```
    /// let factorials: cfinite::holonomic::Holonomic =
    ///     "a(n) = (n+1)a(n-1) - (n-1)a(n-2), a(0) = 1, a(1) = 1".parse()?;
    /// assert_eq!(factorials.least_order()?.to_string(), "a(n) - n*a(n-1) = 0, a(0) = 1");
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit, if the order is very high.
    ///
    /// # Complexity
    /// About r²·10⁶ word operations for order r, and the lifting of the rule that is found.
    pub fn least_order(&self) -> Result<Self> {
        self.least_order_with(&Context::new())
    }

    /// [`least_order`](Self::least_order) under a context.
    pub fn least_order_with(&self, context: &Context) -> Result<Self> {
        Ok(self.lower(THOROUGH_UNKNOWNS, context)?.unwrap_or_else(|| self.clone()))
    }

    /// By a rule of lower order, if one that is not much larger is quickly found.
    pub(crate) fn tidied(self, context: &Context) -> Result<Self> {
        let brief =
            context.clone().limit(Limit::Work, context.allowed(Limit::Work).min(BRIEF_WORK));
        let unknowns = Shape { order: self.order() + 1, degree: self.degree() + 1 }.unknowns();
        match self.lower((2 * unknowns).min(BRIEF_UNKNOWNS), &brief) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            lower => Ok(lower.ok().flatten().unwrap_or(self)),
        }
    }

    fn lower(&self, unknowns: usize, context: &Context) -> Result<Option<Self>> {
        let (head, start) = (self.initial(), self.regular_from());
        let window = &head[head.len() - self.order()..];
        if window.iter().all(Zero::is_zero) {
            return Self::from_parts(self.offset(), vec![ZPoly::one()], head).map(Some);
        } else if self.order() == 1 {
            return Ok(None);
        }
        let shape = |order| Shape { order, degree: unknowns / (order + 1) - 1 };
        let shapes = (1..self.order().min(unknowns)).map(shape);
        // As few as one term in r is not 0, and an equation between zeros says nothing.
        let most = (unknowns + SPARE_EQUATIONS) * self.order().min(LONGEST_GAP) + self.order();
        context.check(Limit::Work, shapes.clone().map(|shape| shape.work(most)).sum())?;
        let continued = |(field, image)| {
            Some((field, following(self.coefficients(), field, image, start, most)?))
        };
        let (field, terms) = random_images(window).find_map(continued).expect("primes abound");
        for shape in shapes {
            let first = |count| System { field, offset: start, terms: &terms[..count] };
            let Some(image) = first(most).solve(shape, context)? else { continue };
            // Exact terms are dear, so only as many are lifted from as single the rule out.
            let shape = Shape::of(shape.order, &image);
            let mut count = (shape.unknowns() + shape.order + SPARE_EQUATIONS).min(most);
            while count < most && first(count).solve(shape, context)?.as_ref() != Some(&image) {
                count = (2 * count).min(most);
            }
            if let Some(rule) =
                lift(shape, start, &self.terms_with(start, count, context)?, context)?
                && let Some(lower) = self.by_rule(polynomials(shape.order, &rule), context)?
            {
                return Ok(Some(lower));
            }
        }
        Ok(None)
    }

    /// This sequence by another `rule`, if that is proved to give it from just after the starting values.
    fn by_rule(&self, rule: Vec<ZPoly>, context: &Context) -> Result<Option<Self>> {
        if rule[0].is_zero() {
            return Ok(None);
        }
        let (offset, from) = (self.offset(), i128::from(self.regular_from()) + rule.len() as i128);
        let other = Self::from_rule(offset, (rule, from), context, |count| {
            self.terms_with(offset, count, context)
        })?;
        if !divides(other.coefficients(), self.coefficients(), context)? {
            return Ok(None);
        }
        let count =
            self.regular_from().max(other.regular_from()).abs_diff(offset) as usize + self.order();
        let (own, others) =
            (self.terms_with(offset, count, context)?, other.terms_with(offset, count, context)?);
        let agree = own.iter().zip(&others).all(|(a, b)| rational::eq(a, b));
        Ok(agree.then_some(other))
    }
}

/// Whether `rule` follows from shifts of `divisor`, wherever their leading coefficients are not 0.
fn divides(divisor: &[ZPoly], rule: &[ZPoly], context: &Context) -> Result<bool> {
    let mut rest = rule.to_vec();
    for lag in 0..=rule.len() - divisor.len() {
        context.report("dividing rules", lag as u64, Some(rule.len() as u64))?;
        if rest[lag].is_zero() {
            continue;
        }
        let shifted = translated(divisor, -(lag as i64), context)?;
        let (_, own, others) = cofactors_with(&rest[lag], &shifted[0], context)?;
        rest[lag..].iter_mut().for_each(|p| *p *= &others);
        rest[lag..].iter_mut().zip(&shifted).for_each(|(p, q)| *p -= &own * q);
    }
    Ok(rest.iter().all(ZPoly::is_zero))
}
