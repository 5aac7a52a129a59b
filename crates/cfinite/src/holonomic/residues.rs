//! Terms modulo a number.
//!
//! While p_0(n) is a unit, the steps can be multiplied modulo m. They repeat after m steps, and the
//! product of s steps is a matrix of polynomials in the index, whose values at all multiples of s
//! come at once (Strassen, 1976; Chudnovsky and Chudnovsky, 1988).

use std::ops::Range;

use cfinite_poly::kernel::{AnyModPoly, Budget, Field, integer};
use cfinite_poly::{BigInt, BigRational, Context, IntoInteger, ModPoly, ZPoly};
use num_traits::{Signed, ToPrimitive};

use super::exact::value_at;
use super::sequence::Holonomic;
use super::splitting::{Splitter, Steps};
use super::terms::step_bits;
use crate::cost;
use crate::error::{Error, Result};

/// From so many steps on, polynomials in the index are quicker than the steps themselves.
const GIANT_STEPS_MIN: i128 = 1 << 14;
/// So many steps are multiplied over the integers, between two reductions.
const BLOCK_STEPS: usize = 64;

impl Holonomic {
    /// The residues of the `count` terms from a(`from`) on.
    ///
    /// # Examples
    /// ```
    /// let factorials: cfinite::holonomic::Holonomic = "n!".parse()?;
    /// assert_eq!(factorials.terms_mod(1_000_002, 2, 1_000_003)?, [1_000_002.into(), 0.into()]);
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadModulus`]; [`Error::NoResidue`] if one of these terms has a denominator that
    /// shares a factor with the modulus; those of [`term`](Self::term).
    ///
    /// # Complexity
    /// For a modulus m that fits a word, O(r³·M(√(d·k))·log k) word operations, where k is the less
    /// of m and the index; for a longer one, O(r³) products for each step. If p_0(n) shares a factor
    /// with m on the way, that of the exact terms.
    pub fn terms_mod(
        &self,
        from: i64,
        count: usize,
        modulus: impl IntoInteger,
    ) -> Result<Vec<BigInt>> {
        self.terms_mod_with(from, count, modulus, &Context::new())
    }

    /// [`terms_mod`](Self::terms_mod) under a context.
    pub fn terms_mod_with(
        &self,
        from: i64,
        count: usize,
        modulus: impl IntoInteger,
        context: &Context,
    ) -> Result<Vec<BigInt>> {
        let modulus = modulus.into_integer();
        if !modulus.is_positive() {
            return Err(Error::BadModulus(modulus));
        }
        self.check_range(from, count, context)?;
        context.afford_integers(count as f64, modulus.bits() as f64)?;
        if let Some(residues) = self.by_units(from, count, &modulus, context)? {
            return Ok(residues);
        }
        exact_residues(&self.terms_with(from, count, context)?, &modulus)
    }

    /// The residues, unless a step or a starting value divides by something that is no unit.
    fn by_units(
        &self,
        from: i64,
        count: usize,
        modulus: &BigInt,
        context: &Context,
    ) -> Result<Option<Vec<BigInt>>> {
        let (rule, order) = (self.coefficients(), self.order());
        let head = exact_residues(&self.initial(), modulus).ok();
        let (Some(mut terms), true) = (head, order > 0 && count > 0) else { return Ok(None) };
        let mut first = self.offset();
        if from > self.regular_from() {
            let all = i128::from(self.regular_from())..from.into();
            let steps = Ring::new(rule, modulus, all.clone(), context).product(all)?;
            let Some(inverse) = integer::inverse_mod(&steps.divisor, modulus) else {
                return Ok(None);
            };
            let window = steps.applied(&terms[terms.len() - order..]);
            terms =
                window.iter().map(|term| integer::modulo(&(term * &inverse), modulus)).collect();
            first = from - order as i64;
        }
        let skipped = from.abs_diff(first) as usize;
        while terms.len() < skipped + count {
            context.report("extending", terms.len() as u64, Some((skipped + count) as u64))?;
            let n = i128::from(first) + terms.len() as i128;
            let leading = integer::modulo(&-value_at(&rule[0], n), modulus);
            let Some(inverse) = integer::inverse_mod(&leading, modulus) else { return Ok(None) };
            let sum: BigInt = rule[1..]
                .iter()
                .zip(terms.iter().rev())
                .map(|(p, term)| value_at(p, n) * term)
                .sum();
            terms.push(integer::modulo(&(sum * inverse), modulus));
        }
        terms.truncate(skipped + count);
        Ok(Some(terms.split_off(skipped)))
    }
}

/// The residues of fractions, modulo a positive number.
pub fn exact_residues(terms: &[BigRational], modulus: &BigInt) -> Result<Vec<BigInt>> {
    let residue = |term: &BigRational| {
        let inverse =
            term.denom().modinv(modulus).ok_or_else(|| Error::NoResidue(modulus.clone()))?;
        Ok(integer::modulo(&(integer::modulo(term.numer(), modulus) * inverse), modulus))
    };
    terms.iter().map(residue).collect()
}

/// Modulo a prime, the `count` terms from the index `start` that follow a `window`, unless p_0 vanishes.
pub(super) fn following(
    rule: &[ZPoly],
    field: Field,
    mut window: Vec<u64>,
    start: i64,
    count: usize,
) -> Option<Vec<u64>> {
    let rule: Vec<_> = rule.iter().map(|p| field.reduce_all(p.coefficients())).collect();
    let mut n = field.reduce(&start.into());
    for _ in 0..count {
        let value = |p: &Vec<u64>| p.iter().rfold(0, |value, &c| field.add(field.mul(value, n), c));
        let products = rule[1..].iter().zip(window.iter().rev());
        let sum = products.fold(0, |sum, (p, &term)| field.sub(sum, field.mul(value(p), term)));
        window.push(field.mul(sum, field.inv(value(&rule[0]))?));
        n = field.add(n, 1);
    }
    Some(window.split_off(rule.len() - 1))
}

/// Multiplies the steps of a rule modulo a number.
pub(super) struct Ring<'a> {
    rule: &'a [ZPoly],
    modulus: &'a BigInt,
    /// The modulus, if polynomials can have it.
    word: Option<u64>,
    splitter: Splitter<'a>,
    context: &'a Context,
}

impl<'a> Ring<'a> {
    /// For products within `all`.
    pub fn new(
        rule: &'a [ZPoly],
        modulus: &'a BigInt,
        all: Range<i128>,
        context: &'a Context,
    ) -> Self {
        let is_word = matches!(AnyModPoly::new(&ZPoly::zero(), modulus), AnyModPoly::Word(_));
        let bits = step_bits(rule, all.start as i64, (all.end - all.start) as f64);
        let splitter = Splitter::new(rule, all, bits, context);
        Self { rule, modulus, word: modulus.to_u64().filter(|_| is_word), splitter, context }
    }

    fn product(&self, indices: Range<i128>) -> Result<Steps<BigInt>> {
        let count = indices.end - indices.start;
        match self.modulus.to_i128().filter(|&period| period < count) {
            Some(period) => {
                let (periods, rest) = (count / period, count % period);
                let one_period = self.product(indices.start..indices.start + period)?;
                let mut power = one_period.clone();
                for bit in (0..periods.ilog2()).rev() {
                    power = self.reduced(power.then(&power));
                    if periods >> bit & 1 == 1 {
                        power = self.reduced(power.then(&one_period));
                    }
                }
                Ok(self.reduced(power.then(&self.product(indices.start..indices.start + rest)?)))
            }
            None if count >= GIANT_STEPS_MIN && self.word.is_some() => self.by_giant_steps(indices),
            None => self.by_blocks(indices),
        }
    }

    pub fn by_blocks(&self, indices: Range<i128>) -> Result<Steps<BigInt>> {
        let (count, order) = (indices.end - indices.start, self.rule.len() - 1);
        let bits = step_bits(self.rule, indices.start as i64, count as f64);
        self.context.admit(cost::modular_steps(
            count as f64,
            order as f64,
            bits + self.modulus.bits() as f64,
        ))?;
        let mut product = Steps::identity(order);
        for first in indices.clone().step_by(BLOCK_STEPS) {
            self.context.report(
                "jumping to a far term",
                (first - indices.start) as u64,
                Some(count as u64),
            )?;
            let block =
                self.splitter.product(first..indices.end.min(first + BLOCK_STEPS as i128))?;
            product = self.reduced(product.then(&block));
        }
        Ok(product)
    }

    /// For a modulus that fits a word, and at least one step.
    pub fn by_giant_steps(&self, indices: Range<i128>) -> Result<Steps<BigInt>> {
        let (count, order) = (indices.end - indices.start, self.rule.len() - 1);
        let degree = self.rule.iter().filter_map(ZPoly::degree).max().unwrap_or(0).max(1) as i128;
        let stride = (count / degree).isqrt().max(1);
        self.context.admit(cost::giant_steps((stride * degree) as f64, order as f64))?;
        let Steps { matrix, divisor } = self.in_the_index(0..stride, stride)?;
        let points = || (0..count / stride).map(|giant| indices.start + giant * stride);
        let values = |p: &ModPoly| {
            self.context
                .report("jumping to a far term", 0, None)
                .map(|()| p.evaluate_many(points()))
        };
        let (matrices, divisors) =
            (matrix.iter().map(values).collect::<Result<Vec<_>, _>>()?, values(&divisor)?);
        let mut product = Steps::identity(order);
        for (giant, &divisor) in divisors.iter().enumerate() {
            let matrix = matrices.iter().map(|entries| entries[giant].into()).collect();
            product = self.reduced(product.then(&Steps { matrix, divisor: divisor.into() }));
        }
        Ok(self.reduced(product.then(&self.by_blocks(indices.end - count % stride..indices.end)?)))
    }

    /// The product of the steps at x + k, for each k in `shifts`.
    fn in_the_index(&self, shifts: Range<i128>, all: i128) -> Result<Steps<ModPoly>> {
        if shifts.end - shifts.start > 1 {
            let middle = shifts.start.midpoint(shifts.end);
            return Ok(self
                .in_the_index(shifts.start..middle, all)?
                .then(&self.in_the_index(middle..shifts.end, all)?));
        }
        self.context.report("multiplying steps", shifts.start as u64, Some(all as u64))?;
        let modulus = self.word.expect("the modulus fits a word");
        let value = |p: &ZPoly| p.taylor_shift_with(shifts.start, self.context)?.modulo(modulus);
        let values = self.rule.iter().map(value).collect::<Result<_, _>>()?;
        Ok(Steps::single(values, ZPoly::zero().modulo(modulus)?))
    }

    fn reduced(&self, mut steps: Steps<BigInt>) -> Steps<BigInt> {
        let entries = steps.matrix.iter_mut().chain([&mut steps.divisor]);
        entries.for_each(|entry| *entry = integer::modulo(entry, self.modulus));
        steps
    }
}
