//! Terms modulo an integer.

use cfinite_poly::kernel::{AnyModPoly, Budget, Reshape};
use cfinite_poly::{BigInt, Context, IntoInteger, ZPoly};
use num_bigint::BigUint;
use num_traits::{Signed, ToPrimitive};

use super::CFiniteMod;
use crate::cost;
use crate::error::{Error, Result};

/// Bits of an index from which a rule modulo a prime is first made minimal. The gcd that this takes
/// costs about as much as a jump of a hundred bits.
const MINIMISING_MIN_INDEX_BITS: u64 = 256;

impl CFiniteMod {
    /// The term at any integer index, with the errors and cost of [`terms`](Self::terms).
    pub fn term(&self, index: impl IntoInteger) -> Result<BigInt> {
        self.term_with(index, &Context::new())
    }

    /// [`term`](Self::term) under a context.
    pub fn term_with(&self, index: impl IntoInteger, context: &Context) -> Result<BigInt> {
        Ok(self.terms_with(index, 1, context)?.remove(0))
    }

    /// The `count` terms from index `from` on. Before the offset, the rule runs backwards.
    ///
    /// # Errors
    /// [`Error::BeforeStart`] if the rule cannot run backwards, because there is a transient or its
    /// last coefficient is no unit; [`Limit`](cfinite_poly::Error::Limit) if the job is too large.
    ///
    /// # Complexity
    /// O(log `from`) products of degree d, for complexity d, then one of degree `count`.
    pub fn terms(&self, from: impl IntoInteger, count: usize) -> Result<Vec<BigInt>> {
        self.terms_with(from, count, &Context::new())
    }

    /// [`terms`](Self::terms) under a context.
    pub fn terms_with(
        &self,
        from: impl IntoInteger,
        count: usize,
        context: &Context,
    ) -> Result<Vec<BigInt>> {
        let index = from.into_integer();
        let distance = &index - self.offset;
        let far = distance.bits() >= MINIMISING_MIN_INDEX_BITS;
        let rule = if far || self.lowest.get().is_some() { self.lowest() } else { self };
        let bits = self.modulus.bits();
        context.afford_integers(count as f64, 2.0 * bits as f64)?;
        context.admit(cost::modular_jump(distance.bits(), rule.length() + 1, bits))?;
        if !distance.is_negative() {
            return rule.run(distance.magnitude(), count, context);
        }
        let before = distance.magnitude().to_usize().map_or(count, |before| before.min(count));
        let mirror = self.mirrored().ok_or(Error::BeforeStart { index, offset: self.offset })?;
        let mut terms = mirror.run(&(distance.magnitude() - before), before, context)?;
        terms.reverse();
        terms.extend(self.series(&self.numerator, count - before));
        Ok(terms)
    }

    /// The sequence a(offset − 1), a(offset − 2), …, whose generating function is −A(1/x)/x.
    fn mirrored(&self) -> Option<Self> {
        let order = Some(self.order()).filter(|&order| order == self.complexity())?;
        let (numerator, denominator) = self.generating_function();
        let (numerator, denominator) =
            (-numerator.reversed(order), denominator.reversed(order + 1));
        Self::new(0, self.modulus.clone(), &numerator, &denominator).ok()
    }

    /// The terms from `distance` past the offset.
    fn run(&self, distance: &BigUint, count: usize, context: &Context) -> Result<Vec<BigInt>> {
        if self.numerator.is_zero() {
            return Ok(vec![BigInt::ZERO; count]);
        }
        if let Some(near) = distance.to_usize().filter(|&near| near / 4 <= self.length()) {
            return Ok(self.series(&self.numerator, near + count).split_off(near));
        }
        let denominator = AnyModPoly::new(&self.denominator, &self.modulus);
        Ok(denominator.far_terms(&self.numerator, distance, count, context)?)
    }

    /// `count` terms of `numerator` over the denominator that this sequence was given.
    pub(super) fn series(&self, numerator: &ZPoly, count: usize) -> Vec<BigInt> {
        AnyModPoly::new(&self.denominator, &self.modulus).series(numerator, count)
    }
}
