//! Terms modulo an integer.

use cfinite_poly::kernel::{
    Budget, Field, Reshape, ResidueRing, fp, integer, mul_low, product_window, reduce_coefficients,
    series_inverse_mod,
};
use cfinite_poly::{BigInt, Context, IntoInteger, ZPoly};
use num_bigint::BigUint;
use num_traits::{Signed, ToPrimitive};

use super::CFiniteMod;
use crate::error::{Error, Result};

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
        let (length, bits) = (self.complexity() as f64 + 1.0, self.modulus.bits() as f64);
        context.afford_integers(count as f64, 2.0 * bits)?;
        context.afford(0.0, distance.bits() as f64 * length * (100.0 + 5.0 * bits))?;
        if !distance.is_negative() {
            return self.run(distance.magnitude(), count, context);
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
        let (above, below) =
            (-self.numerator.reversed(order), self.denominator.reversed(order + 1));
        Self::new(0, self.modulus.clone(), &above, &below).ok()
    }

    fn word(&self) -> Option<Field> {
        self.modulus.to_u64().filter(|&modulus| modulus > 1).map(Field::new)
    }

    /// The terms from `distance` past the offset.
    fn run(&self, distance: &BigUint, count: usize, context: &Context) -> Result<Vec<BigInt>> {
        let length = self.complexity();
        if let Some(near) = distance.to_usize().filter(|&near| near <= 4 * length) {
            return Ok(self.series(&self.numerator, near + count).split_off(near));
        }
        if let Some(field) = self.word().filter(|_| count == 1) {
            let [above, below] =
                [&self.numerator, &self.denominator].map(|f| field.reduce_all(f.coefficients()));
            return Ok(vec![fp::far_term(field, &above, &below, distance, context)?.into()]);
        }
        // If x^n ≡ Σ r_i·x^i modulo the characteristic polynomial, a(n + k) = Σ r_i·a(i + k).
        let weights = self.power_of_x(distance, context)?.reversed(length + 1);
        let window = product_window(
            weights.coefficients(),
            &self.series(&self.numerator, 2 * length),
            length..2 * length,
        );
        let numerator =
            mul_low(&reduce_coefficients(&window.into(), &self.modulus), &self.denominator, length);
        Ok(self.series(&reduce_coefficients(&numerator, &self.modulus), count))
    }

    fn power_of_x(&self, exponent: &BigUint, context: &Context) -> Result<ZPoly> {
        let characteristic = self.denominator.reversed(self.complexity() + 1);
        let report = |bit| context.report("powering", exponent.bits() - bit, Some(exponent.bits()));
        let mut bits = (0..exponent.bits())
            .rev()
            .map(|bit| report(bit).map(|()| usize::from(exponent.bit(bit))));
        if let Some(field) = self.word() {
            let ring = fp::Modulus::new(field, &field.reduce_all(characteristic.coefficients()));
            let step = |r: Vec<u64>, bit: Result<usize, cfinite_poly::Error>| {
                Ok::<_, Error>(
                    ring.reduce(&fp::trimmed([vec![0; bit?], fp::mul(field, &r, &r)].concat())),
                )
            };
            return bits.try_fold(vec![1], step).map(ZPoly::from_iter);
        }
        let ring = ResidueRing::new(&characteristic, &self.modulus);
        bits.try_fold(ZPoly::one(), |r, bit| Ok(ring.div_rem(&(&r * &r).shifted(bit?)).1))
    }

    /// `count` terms of `numerator` over this sequence's denominator.
    pub(super) fn series(&self, numerator: &ZPoly, count: usize) -> Vec<BigInt> {
        if let Some(field) = self.word() {
            let [above, below] =
                [numerator, &self.denominator].map(|f| field.reduce_all(f.coefficients()));
            return fp::series_div(field, &above, &below, count)
                .into_iter()
                .map(BigInt::from)
                .collect();
        }
        let inverse = series_inverse_mod(&self.denominator, count, &self.modulus);
        let terms = product_window(numerator.coefficients(), inverse.coefficients(), 0..count);
        terms.iter().map(|term| integer::modulo(term, &self.modulus)).collect()
    }
}
