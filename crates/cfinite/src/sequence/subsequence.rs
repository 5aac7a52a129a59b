//! Shifts and subsequences along an arithmetic progression.

use std::ops::Range;

use cfinite_poly::kernel::{
    Reshape, Scaled, cofactors_with, from_coprime, integer, mul_low, product_window,
};
use cfinite_poly::{BigInt, Context, RationalFunction, ZPoly};
use num_traits::One;

use super::{CFinite, jump};
use crate::error::{Error, Result};

impl CFinite {
    /// The sequence a(n + `places`): [`subsequence`](Self::subsequence) with a step of 1.
    ///
    /// # Errors
    /// As [`subsequence`](Self::subsequence).
    pub fn shift(&self, places: i64) -> Result<Self> {
        self.shift_with(places, &Context::new())
    }

    /// [`shift`](Self::shift) under a context.
    pub fn shift_with(&self, places: i64, context: &Context) -> Result<Self> {
        self.subsequence_with(1, places, context)
    }

    /// The sequence a(`step`·n + `shift`), for a step of either sign or zero.
    ///
    /// It keeps the offset, running the rule backwards for terms before it. Where a transient
    /// forbids that and the step is positive, it starts at the first n that has a term.
    ///
    /// # Examples
    /// ```
    /// use cfinite::CFinite;
    ///
    /// let fibonacci = CFinite::from_recurrence([1, 1], [0, 1])?;
    /// assert_eq!(fibonacci.subsequence(2, 1)?, CFinite::from_recurrence([3, -1], [1, 2])?);
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BeforeStart`] if terms are needed from before a transient;
    /// [`Error::IndexOverflow`] if the first index does not fit; a limit.
    ///
    /// # Complexity
    /// For order d, 2d terms at the step's multiples, Newton's identities and a gcd.
    pub fn subsequence(&self, step: i64, shift: i64) -> Result<Self> {
        self.subsequence_with(step, shift, &Context::new())
    }

    /// [`subsequence`](Self::subsequence) under a context.
    pub fn subsequence_with(&self, step: i64, shift: i64, context: &Context) -> Result<Self> {
        let (wide_step, wide_shift) = (i128::from(step), i128::from(shift));
        let mut start = i128::from(self.offset);
        if step > 0 && self.transient() > 0 {
            start = start.max(-(wide_shift - start).div_euclid(wide_step));
        }
        let narrow = |index: i128| i64::try_from(index).map_err(|_| Error::IndexOverflow);
        let sampled = self.sampled(narrow(wide_step * start + wide_shift)?, step, context)?;
        Ok(sampled.with_offset(narrow(start)?))
    }

    /// The sequence a(`first` + `step`·k), from k = 0.
    pub(crate) fn sampled(&self, first: i64, step: i64, context: &Context) -> Result<Self> {
        let function = match step {
            0 => return Ok(Self::geometric(self.term_with(first, context)?, 1)),
            1.. => self.starting_at_with(first, context)?.function,
            _ => {
                self.backwards(BigInt::from(self.offset) - 1)?;
                let after = first.checked_add(1).ok_or(Error::IndexOverflow)?;
                self.starting_at_with(after, context)?.backwards(first)?
            }
        };
        Ok(Self::from_parts(0, decimated(function, step.unsigned_abs(), context)?))
    }
}

/// The series of every `step`-th coefficient of `f`, whose poles are those of `f` to that power.
fn decimated(f: RationalFunction, step: u64, context: &Context) -> Result<RationalFunction> {
    let (numerator, denominator) = f.integer_parts();
    let order = denominator.length() - 1;
    if step == 1 {
        return Ok(f);
    }
    if order == 0 {
        let step = usize::try_from(step).unwrap_or(usize::MAX);
        return Ok(from_coprime(numerator.decimated(0, step), denominator.clone()));
    }
    let series = Scaled::new(&f, context)?;
    let complexity = order + (series.transient() as u64).div_ceil(step) as usize;
    let head = jump::strided(&series, step, complexity, context)?;
    // The power sums of the characteristic roots are the series of d − θQ/Q.
    let rule = &series.denominator;
    let traces = Scaled { numerator: rule.scale(order) - rule.theta(), ..series.clone() };
    let rule = from_power_sums(&jump::strided(&traces, step, order + 1, context)?);
    let (_, numerator, denominator) =
        cofactors_with(&mul_low(&head.into(), &rule, complexity), &rule, context)?;
    let ratio = integer::pow(&series.ratio, step);
    Ok(Scaled { numerator, denominator, ratio, divisor: series.divisor }.into_function())
}

/// Π(1 − r·x) over d algebraic integers r, from their power sums s_0..s_d.
///
/// Newton's identities k·q_k = −Σ s_j·q_(k−j) are solved by halves, each of which passes its effect
/// on in one product.
fn from_power_sums(sums: &[BigInt]) -> ZPoly {
    fn solve(rule: &mut [BigInt], sums: &[BigInt], powers: Range<usize>) {
        let Range { start, end } = powers;
        if end - start == 1 {
            rule[start] = if start == 0 { BigInt::one() } else { -&rule[start] / start };
            return;
        }
        let middle = start.midpoint(end);
        solve(rule, sums, start..middle);
        let effect =
            product_window(&rule[start..middle], &sums[..end - start], middle - start..end - start);
        rule[middle..end].iter_mut().zip(effect).for_each(|(slot, effect)| *slot += effect);
        solve(rule, sums, middle..end);
    }
    let mut rule = vec![BigInt::ZERO; sums.len()];
    solve(&mut rule, sums, 0..sums.len());
    rule.into()
}
