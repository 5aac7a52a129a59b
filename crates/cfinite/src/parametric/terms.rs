//! Terms, near and far.

use cfinite_poly::kernel::{Budget, reduce};
use cfinite_poly::{Context, RationalFunction, ZPoly};
use itertools::Itertools;

use super::Sequence;
use super::bivariate::Bivariate;
use super::fraction::Fraction;
use super::hadamard::Scaled;
use crate::cost;
use crate::error::{Error, Result};

impl Sequence {
    /// The term a(`index`), with the errors and cost of [`terms`](Self::terms).
    pub fn term(&self, index: i64) -> Result<RationalFunction> {
        Ok(self.terms(index, 1)?.swap_remove(0))
    }

    /// `count` terms from the index `from`, as functions of the parameter. Before the offset the rule
    /// runs backwards.
    ///
    /// # Errors
    /// [`Error::BeforeStart`] if it cannot, because of a transient; a limit.
    ///
    /// # Complexity
    /// For order d, d products of polynomials for each term, after O(d³·log `from`) to get there.
    pub fn terms(&self, from: i64, count: usize) -> Result<Vec<RationalFunction>> {
        self.terms_with(from, count, &Context::new())
    }

    /// [`terms`](Self::terms) under a context.
    pub fn terms_with(
        &self,
        from: i64,
        count: usize,
        context: &Context,
    ) -> Result<Vec<RationalFunction>> {
        let distance = from.abs_diff(self.offset);
        if from >= self.offset {
            return self.function.series(distance, count, context);
        } else if self.complexity() > self.order() {
            return Err(Error::BeforeStart { index: from.into(), offset: self.offset });
        }
        // Σ a(offset − k)·x^k over k ≥ 1 is −f(1/x).
        let (length, early) = (self.order() + 1, distance.min(count as u64) as usize);
        let Fraction { numerator, denominator } = self.function.negated();
        let backwards =
            Fraction::from_coprime(numerator.reversed(length), denominator.reversed(length));
        let mut terms = backwards.series(distance - early as u64 + 1, early, context)?;
        terms.reverse();
        terms.extend(self.function.series(0, count - early, context)?);
        Ok(terms)
    }

    /// The same sequence from another first index.
    pub(super) fn starting_at(&self, offset: i64, context: &Context) -> Result<Self> {
        if offset == self.offset {
            return Ok(self.clone());
        }
        let head = self.terms_with(offset, self.complexity(), context)?;
        let function = Fraction::continuing(&head, &self.function.denominator, context)?;
        Ok(Self::new(self.parameter, offset, function))
    }
}

impl Fraction {
    /// The series that begins with `head` and goes on by the rule of `denominator`.
    pub(super) fn continuing(
        head: &[RationalFunction],
        denominator: &Bivariate,
        context: &Context,
    ) -> Result<Self> {
        let (whole, common) = Bivariate::cleared(head);
        let numerator = whole.mul_window(denominator, 0..head.len(), context)?;
        Self::new(numerator, denominator.map(|c| c * &common), context)
    }

    /// `count` coefficients from that of x^`first`.
    fn series(&self, first: u64, count: usize, context: &Context) -> Result<Vec<RationalFunction>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let scaled = Scaled::new(self, context)?;
        let (order, rule) = (scaled.order(), scaled.denominator.terms().skip(1).collect_vec());
        let last = first as f64 + count as f64;
        let reach = if rule.is_empty() { last.min(scaled.numerator.length() as f64) } else { last };
        let length = scaled.lead + reach * scaled.slope + 1.0;
        let bits = scaled.numerator.height() as f64 + reach * scaled.growth();
        // A jump finds as many terms as the rule needs, each by some rounds of d² products.
        let jump =
            (order as u64 + 2).saturating_pow(2).saturating_mul(u64::from(first.max(1).ilog2()));
        let (start, seeds) = if first > jump { (first, order as u64) } else { (0, 0) };
        let held = count as f64 + (first - start).max(seeds) as f64;
        context.afford_integers(held, 0.0)?;
        context.admit(cost::polynomial_products(
            held * (rule.len() + 1) as f64,
            held,
            length,
            bits,
        ))?;
        let mut whole: Vec<ZPoly> = Vec::new();
        for power in start..first.checked_add(count as u64).ok_or(Error::IndexOverflow)? {
            context.report("listing terms", power - start, Some(first - start + count as u64))?;
            let own = usize::try_from(power).map(|k| scaled.numerator.coefficient(k));
            let earlier =
                rule.iter().map_while(|&(lag, c)| Some((c, &whole[whole.len().checked_sub(lag)?])));
            whole.push(match power - start < seeds {
                true => far_term(&scaled, power, context)?,
                false => earlier.fold(own.unwrap_or_default(), |sum, (c, term)| sum - c * term),
            });
        }
        let unscale = |(term, power): (&ZPoly, u64)| match term.is_zero() {
            true => Ok(RationalFunction::zero()),
            false => Ok(reduce(term, &scaled.scale.pow_with(power + 1, context)?, context)?),
        };
        whole[whole.len() - count..].iter().zip(first..).map(unscale).collect()
    }
}

/// The coefficient of x^`power`. P(x)/Q(x) is P(x)·Q(−x) over a polynomial in x², so that each round
/// halves the power (Bostan and Mori, 2021).
fn far_term(series: &Scaled, mut power: u64, context: &Context) -> Result<ZPoly> {
    let (mut above, mut below) = (series.numerator.clone(), series.denominator.clone());
    while power > 0 {
        let mirrored = below.dilated(&ZPoly::constant(-1));
        let needed = |f: &Bivariate| {
            let length = (f.length() + mirrored.length()) as u64;
            f.mul_window(&mirrored, 0..length.min(power.saturating_add(1)) as usize, context)
        };
        (above, below) =
            (needed(&above)?.decimated((power % 2) as usize, 2), needed(&below)?.decimated(0, 2));
        power /= 2;
    }
    Ok(above.coefficient(0))
}
