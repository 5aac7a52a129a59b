//! Sums, products and sections of holonomic sequences. Each rule is derived, and so proved.

use std::hash::{Hash, Hasher};
use std::ops;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, Reshape, mul_low};
use cfinite_poly::{BigRational, Context, IntoRational, ZPoly};
use num_traits::Zero;

use super::forms::{Form, Shifts, composed, rule_of, tensor, translated, twisted};
use super::function::Function;
use super::sequence::{Holonomic, integer_roots};
use crate::cost;
use crate::error::{Error, Result};

/// Equal sequences may differ in their rules, so a hash is of so many first terms.
const HASHED_TERMS: usize = 8;
/// A divisor is split into at most so many residue classes.
const LONGEST_PERIOD: usize = 8;

impl Holonomic {
    /// Each term times a number.
    #[must_use]
    pub fn scale(&self, factor: impl IntoRational) -> Self {
        let factor = factor.into_rational();
        let head = self.initial().iter().map(|term| rational::mul(term, &factor)).collect();
        Self::from_parts(self.offset(), self.coefficients().to_vec(), head)
            .expect("the indices stay")
    }

    /// The termwise sum, from the larger offset.
    ///
    /// # Errors
    /// A limit, if the rule would be too large.
    ///
    /// # Complexity
    /// The kernel of a matrix of polynomials, whose size is the sum of the orders.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.add_with(other, &Context::new())
    }

    /// [`add`](Self::add) under a context.
    pub fn add_with(&self, other: &Self, context: &Context) -> Result<Self> {
        self.by_common_rule(other, rational::add, context)?.tidied(context)
    }

    /// A linear combination of the terms, by a rule that both sequences obey from some index on.
    pub(crate) fn by_common_rule(
        &self,
        other: &Self,
        combine: fn(&BigRational, &BigRational) -> BigRational,
        context: &Context,
    ) -> Result<Self> {
        self.termwise(
            other,
            self.joint_rule(other, |a, b| Ok([a, b].concat()), context)?,
            combine,
            context,
        )
    }

    /// The termwise difference.
    ///
    /// # Errors
    /// As [`add`](Self::add), whose complexity it shares.
    pub fn sub(&self, other: &Self) -> Result<Self> {
        self.sub_with(other, &Context::new())
    }

    /// [`sub`](Self::sub) under a context.
    pub fn sub_with(&self, other: &Self, context: &Context) -> Result<Self> {
        self.add_with(&-other, context)
    }

    /// The termwise product, from the larger offset.
    ///
    /// # Errors
    /// A limit, if the rule would be too large.
    ///
    /// # Complexity
    /// The kernel of a matrix of polynomials, whose size is the product of the orders.
    pub fn hadamard(&self, other: &Self) -> Result<Self> {
        self.hadamard_with(other, &Context::new())
    }

    /// [`hadamard`](Self::hadamard) under a context.
    pub fn hadamard_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let (long, short) =
            if self.order() < other.order() { (other, self) } else { (self, other) };
        if let [q0, q1] = short.coefficients() {
            let rule = twisted(long.coefficients(), [q0, q1], context)?;
            let from = i128::from(short.regular_from()) + long.order() as i128 - 1;
            return self.termwise(
                other,
                (rule, from.max(long.regular_from().into())),
                rational::mul,
                context,
            );
        }
        let rule = self.joint_rule(other, |a, b| tensor(&a, &b, context), context)?;
        self.termwise(other, rule, rational::mul, context)?.tidied(context)
    }

    /// The rule of what `forms` makes of the two sequences, and the index from which it holds.
    fn joint_rule(
        &self,
        other: &Self,
        forms: impl Fn(Form, Form) -> Result<Form>,
        context: &Context,
    ) -> Result<(Vec<ZPoly>, i128)> {
        let mut left = Shifts::new(self.coefficients(), 0, 1, context)?;
        let mut right = Shifts::new(other.coefficients(), 0, 1, context)?;
        let from = self.regular_from().max(other.regular_from());
        rule_of(|| forms(left.take(1)?, right.take(1)?), from.into(), context)
    }

    fn termwise(
        &self,
        other: &Self,
        rule: (Vec<ZPoly>, i128),
        terms: fn(&BigRational, &BigRational) -> BigRational,
        context: &Context,
    ) -> Result<Self> {
        let offset = self.offset().max(other.offset());
        Self::from_rule(offset, rule, context, |count| {
            let (a, b) = (
                self.terms_with(offset, count, context)?,
                other.terms_with(offset, count, context)?,
            );
            Ok(a.iter().zip(&b).map(|(a, b)| terms(a, b)).collect())
        })
    }

    /// The Cauchy product, or convolution, Σ a(k)·b(n − k) over the k at which neither index is
    /// before its offset. It starts at the sum of the offsets.
    ///
    /// # Errors
    /// A limit; [`Error::IndexOverflow`] if the new offset does not fit.
    ///
    /// # Complexity
    /// The kernel of a matrix of polynomials, whose size is about the product of the degrees.
    pub fn cauchy(&self, other: &Self) -> Result<Self> {
        self.cauchy_with(other, &Context::new())
    }

    /// [`cauchy`](Self::cauchy) under a context.
    pub fn cauchy_with(&self, other: &Self, context: &Context) -> Result<Self> {
        let offset = self.offset().checked_add(other.offset()).ok_or(Error::IndexOverflow)?;
        let (a, b) = (self.renumbered(0, context)?, other.renumbered(0, context)?);
        let function =
            Function::generating(&a, context)?.mul(&Function::generating(&b, context)?, context)?;
        let product = Self::from_rule(0, function.rule(context)?, context, |count| {
            let whole = |factor: &Self| {
                factor
                    .terms_with(0, count, context)
                    .map(|terms| rational::over_common_denominator(&terms))
            };
            let ((f, c), (g, d)) = (whole(&a)?, whole(&b)?);
            let bits = f.iter().chain(&g).map(|term| term.bits()).max().unwrap_or(0);
            context.afford_integers(count as f64, 2.0 * bits as f64)?;
            let (product, denominator) = (mul_low(&f.into(), &g.into(), count), c * d);
            Ok((0..count)
                .map(|k| rational::ratio(product.coefficient(k).clone(), denominator.clone()))
                .collect())
        })?;
        product.tidied(context)?.renumbered(offset, context)
    }

    /// The sequence a(offset) + … + a(n).
    ///
    /// # Errors
    /// A limit, if the rule would be too large.
    pub fn partial_sums(&self) -> Result<Self> {
        self.partial_sums_with(&Context::new())
    }

    /// [`partial_sums`](Self::partial_sums) under a context.
    pub fn partial_sums_with(&self, context: &Context) -> Result<Self> {
        let rule = composed(self.coefficients(), &[ZPoly::one(), -ZPoly::one()], context)?;
        let from = i128::from(self.regular_from()) + 1;
        let sums = Self::from_rule(self.offset(), (rule, from), context, |count| {
            let running = |sum: &mut BigRational, term: &BigRational| {
                *sum = rational::add(sum, term);
                Some(sum.clone())
            };
            let terms = self.terms_with(self.offset(), count, context)?;
            Ok(terms.iter().scan(BigRational::zero(), running).collect())
        });
        sums?.tidied(context)
    }

    /// The same terms, numbered from `offset`.
    ///
    /// # Errors
    /// [`Error::IndexOverflow`] if the starting values' indices do not fit.
    pub fn with_offset(&self, offset: i64) -> Result<Self> {
        self.renumbered(offset, &Context::new())
    }

    pub(crate) fn renumbered(&self, offset: i64, context: &Context) -> Result<Self> {
        let places = i128::from(self.offset()) - i128::from(offset);
        Self::from_parts(offset, translated(self.coefficients(), places, context)?, self.initial())
    }

    /// The sequence a(n + `places`): [`subsequence`](Self::subsequence) with a step of 1.
    ///
    /// # Errors
    /// As [`subsequence`](Self::subsequence).
    pub fn shift(&self, places: i64) -> Result<Self> {
        self.subsequence(1, places)
    }

    /// The sequence a(`step`·n + `shift`). It keeps the offset, or starts at the first n after that
    /// which has a term.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the step is positive; [`Error::IndexOverflow`] if the first
    /// index does not fit; a limit.
    ///
    /// # Complexity
    /// The kernel of a matrix of the order's size, whose degree is step·order·degree.
    pub fn subsequence(&self, step: i64, shift: i64) -> Result<Self> {
        self.subsequence_with(step, shift, &Context::new())
    }

    /// [`subsequence`](Self::subsequence) under a context.
    pub fn subsequence_with(&self, step: i64, shift: i64, context: &Context) -> Result<Self> {
        if step <= 0 {
            return Err(Error::InvalidArgument(
                "the step of a holonomic subsequence must be positive",
            ));
        }
        let (offset, wide_step, shift) =
            (i128::from(self.offset()), i128::from(step), i128::from(shift));
        let start = offset.max(-(shift - offset).div_euclid(wide_step));
        let narrow = |index: i128| i64::try_from(index).map_err(|_| Error::IndexOverflow);
        self.sampled(narrow(wide_step * start + shift)?, step, context)?
            .renumbered(narrow(start)?, context)
    }

    /// The sequence a(`first` + `step`·k) from k = 0, for a positive step.
    pub(crate) fn sampled(&self, first: i64, step: i64, context: &Context) -> Result<Self> {
        self.check_range(first, 1, context)?;
        let irregular = (i128::from(self.regular_from()) - i128::from(first)).max(0);
        let rule = if step == 1 {
            (translated(self.coefficients(), first, context)?, irregular)
        } else {
            let mut forms = Shifts::new(self.coefficients(), first, step, context)?;
            let from = (irregular + i128::from(step) - 1) / i128::from(step);
            rule_of(|| forms.take(step.unsigned_abs()), from, context)?
        };
        let section = Self::from_rule(0, rule, context, |count| {
            let stride = usize::try_from(step).unwrap_or(usize::MAX);
            let terms = self.terms_with(
                first,
                (count - 1).saturating_mul(stride).saturating_add(1),
                context,
            )?;
            Ok(terms.into_iter().step_by(stride).collect())
        });
        section?.tidied(context)
    }

    /// The terms of m `parts` at offset 0 in turn: term m·k + j is term k of part j.
    pub(crate) fn interlace(parts: &[Self], context: &Context) -> Result<Self> {
        let period = parts.len();
        let spread = |(place, part): (usize, &Self)| {
            // Times m^d, each p((n − j)/m) has integer coefficients. The zeros between obey any rule.
            let mut rule = vec![ZPoly::zero(); part.order() * period + 1];
            for (spread, p) in rule.iter_mut().step_by(period).zip(part.coefficients()) {
                *spread = p.contracted(&period.into(), part.degree() + 1);
            }
            let rule = translated(&rule, -(place as i64), context)?;
            Self::from_rule(
                0,
                (rule, i128::from(part.regular_from()) * period as i128),
                context,
                |count| {
                    let mut terms = vec![BigRational::zero(); count];
                    let own = part.terms_with(0, count.div_ceil(period), context)?;
                    terms
                        .iter_mut()
                        .skip(place)
                        .step_by(period)
                        .zip(own)
                        .for_each(|(to, term)| *to = term);
                    Ok(terms)
                },
            )
        };
        let dimension: usize = parts.iter().map(|part| part.order() * period).sum();
        context.admit(cost::forms(
            dimension as f64,
            (dimension as f64).powi(2),
            dimension as f64,
            64.0,
        ))?;
        let parts = parts.iter().enumerate().map(spread);
        parts.reduce(|sum, part| sum?.add_with(&part?, context)).expect("there is a part")
    }

    /// The termwise reciprocal at offset 0, or `None` if the sequence is not seen to interlace
    /// hypergeometric ones. No other has a holonomic reciprocal (van der Put and Singer, 1997).
    pub(crate) fn recip(&self, context: &Context) -> Result<Option<Self>> {
        if self.order() <= 1 {
            let last = &self.coefficients()[self.order()];
            let roots = integer_roots(last, context)?;
            let vanishes = roots.last().is_some_and(|root| *root >= self.regular_from().into());
            if self.order() == 0 || vanishes || self.initial().iter().any(Zero::is_zero) {
                return Err(cfinite_poly::Error::DivisionByZero.into());
            }
            let rule = self.coefficients().iter().rev().cloned().collect();
            return Self::from_parts(
                0,
                rule,
                self.initial().iter().map(BigRational::recip).collect(),
            )
            .map(Some);
        }
        'periods: for period in 2..=self.order().min(LONGEST_PERIOD) as i64 {
            let mut parts = Vec::new();
            for first in 0..period {
                let part = self.sampled(first, period, context)?;
                if part.order() > 1 {
                    continue 'periods;
                }
                parts.extend(part.recip(context)?);
            }
            return Self::interlace(&parts, context).map(Some);
        }
        Ok(None)
    }
}

/// Exact: the offsets and all terms are equal, whatever the rules.
///
/// # Panics
/// Where the rule of the difference passes even [`Context::unlimited`]. To set limits, ask whether
/// [`sub_with`](Holonomic::sub_with) gives zero.
impl PartialEq for Holonomic {
    fn eq(&self, other: &Self) -> bool {
        let context = Context::unlimited();
        let agree = || {
            let (a, b) = (self.renumbered(0, &context)?, other.renumbered(0, &context)?);
            let count = (a.regular_from().max(b.regular_from()) as usize).max(HASHED_TERMS);
            let head = |it: &Self| {
                it.terms_with(0, count, &context).map(|terms| terms.into_iter().map(Reduced))
            };
            Result::<_>::Ok(
                head(&a)?.eq(head(&b)?)
                    && (a.coefficients() == b.coefficients()
                        || a.by_common_rule(&b, rational::sub, &context)?.is_zero()),
            )
        };
        self.offset() == other.offset() && agree().expect("the difference is within reach")
    }
}

impl Eq for Holonomic {}

impl Hash for Holonomic {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.offset().hash(state);
        let terms = self.terms_with(self.offset(), HASHED_TERMS, &Context::unlimited());
        terms.into_iter().flatten().for_each(|term| Reduced(term).hash(state));
    }
}

impl ops::Neg for &Holonomic {
    type Output = Holonomic;

    fn neg(self) -> Holonomic {
        self.scale(-1)
    }
}

macro_rules! termwise_operators {
    ($($operator:ident $name:ident $method:ident;)*) => {$(
        impl ops::$operator for &Holonomic {
            type Output = Holonomic;

            fn $name(self, other: Self) -> Holonomic {
                Holonomic::$method(self, other).expect("the result is within the default limits")
            }
        }
    )*};
}

termwise_operators! {
    Add add add;
    Sub sub sub;
    Mul mul hadamard;
}
