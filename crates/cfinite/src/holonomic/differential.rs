//! The differential equation of a generating function, and back.

use std::collections::BTreeMap;
use std::fmt;

use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, Math, Reshape, Typesetter, divide_known};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, Limit, Notation, QPoly, ZPoly};
use itertools::Itertools;
use num_traits::{Signed, ToPrimitive, Zero};

use super::exact::{combination, value_at};
use super::forms::size;
use super::sequence::{Holonomic, integer_roots};
use super::stated::{Stated, value_map};
use super::terms::listing_cost;
use crate::cost;
use crate::error::{Error, Result};
use crate::text::print::RuleWriter;

/// An equation Σ c_k(x)·A^(k)(x) = r(x) for A(x) = Σ a(n)·x^n, with the terms that it leaves free.
///
/// `Display` writes both, and that reads back as a [`Holonomic`].
///
/// # Examples
/// ```
/// use cfinite::holonomic::Holonomic;
///
/// let central: Holonomic = "binomial(2n, n)".parse()?;
/// let equation = central.differential_equation()?.to_string();
/// assert_eq!(equation, "(1-4*x)*A'(x) - 2*A(x) = 0, a(0) = 1");
/// assert_eq!(equation.parse::<Holonomic>()?, central);
/// # Ok::<(), cfinite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DifferentialEquation {
    coefficients: Vec<ZPoly>,
    right_side: ZPoly,
    values: Vec<(i64, Reduced)>,
}

impl DifferentialEquation {
    /// The polynomials c_0..c_d. With the right side they have no common factor, and the lowest
    /// coefficient of c_d is positive.
    pub fn coefficients(&self) -> &[ZPoly] {
        &self.coefficients
    }

    /// The polynomial r.
    pub fn right_side(&self) -> &ZPoly {
        &self.right_side
    }

    /// The terms that the equation leaves free, each with its index.
    pub fn values(&self) -> Vec<(i64, BigRational)> {
        self.values.iter().map(|(index, value)| (*index, value.0.clone())).collect()
    }

    /// The equation and the free terms, in LaTeX or else as `Display` writes them: no two systems of
    /// computer algebra share a form for it.
    pub fn format(&self, notation: Notation) -> String {
        let (notation, separator) = match notation {
            Notation::Latex => (notation, ",\\quad "),
            _ => (Notation::Text, ", "),
        };
        let (set, writer) = (Typesetter(notation), RuleWriter::new(notation));
        let polynomial = |c: &ZPoly| set.factored(&c.clone().into(), "x");
        let term =
            |(k, c)| set.product([polynomial(c), Math::atom(format!("A{}(x)", "'".repeat(k)))]);
        let left = set.spaced_sum(self.coefficients.iter().enumerate().rev().map(term));
        let values = self
            .values
            .iter()
            .map(|(n, value)| writer.equation(&writer.term(n), &set.number(&value.0)));
        [writer.equation(&left, &polynomial(&self.right_side))]
            .into_iter()
            .chain(values)
            .join(separator)
    }
}

impl fmt::Display for DifferentialEquation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Notation::Text))
    }
}

impl Holonomic {
    /// The equation of A(x) = Σ a(n)·x^n, summed from the offset, that the rule amounts to. Its
    /// order is the rule's degree, and need not be the least.
    ///
    /// # Errors
    /// A limit, if the offset is too far from 0 for x^offset to be written.
    pub fn differential_equation(&self) -> Result<DifferentialEquation> {
        self.differential_equation_with(&Context::new())
    }

    /// [`differential_equation`](Self::differential_equation) under a context.
    pub fn differential_equation_with(&self, context: &Context) -> Result<DifferentialEquation> {
        let (weights, right) = theta_equation(self, context)?;
        // θ^k = Σ_j S(k, j)·x^j·D^j, by Horner's rule: x^j·D^j·θ = x^(j+1)·D^(j+1) + j·x^j·D^j.
        let mut falling = vec![ZPoly::zero(); weights.len()];
        for weight in weights.iter().rev() {
            for j in (1..falling.len()).rev() {
                falling[j] = falling[j].scale(j) + &falling[j - 1];
            }
            falling[0] = weight.clone();
        }
        let places = self.offset().unsigned_abs();
        context.check(Limit::Degree, places as f64)?;
        let (left, own) =
            if self.offset() < 0 { (places as usize, 0) } else { (0, places as usize) };
        let mut parts = falling.iter().enumerate().map(|(j, c)| c.shifted(j + left)).collect_vec();
        parts.push(right.shifted(own));
        let common = parts.iter().fold(ZPoly::zero(), |common, c| common.gcd(c));
        let mut parts = parts.iter().map(|c| divide_known(c, &common)).collect_vec();
        let highest = &parts[parts.len() - 2];
        if highest.coefficient(highest.valuation()).is_negative() {
            parts.iter_mut().for_each(|c| *c = -&*c);
        }
        let (right_side, start) = (parts.pop().expect("it was pushed"), self.offset().min(0));
        let roots = integer_roots(&self.coefficients()[0], context)?;
        let value = |n: i64| {
            let term =
                if n < self.offset() { BigRational::zero() } else { self.term_with(n, context)? };
            Ok((n, Reduced(term)))
        };
        let free = roots.iter().filter_map(BigInt::to_i64).filter(|&n| n >= start);
        Ok(DifferentialEquation {
            coefficients: parts,
            right_side,
            values: free.map(value).collect::<Result<_>>()?,
        })
    }

    /// The coefficients of the series A(x) with Σ c_k(x)·A^(k)(x) = `right_side`, for the
    /// `coefficients` c_0..c_d. The `values` are pairs (n, a(n)), and the offset is 0 unless one of
    /// them lies before that.
    ///
    /// # Errors
    /// [`Error::ValueNeeded`] names the first term that the equation leaves free and no value gives;
    /// [`Error::Contradiction`] or [`Error::InvalidArgument`] if no such series solves it; a limit.
    pub fn from_differential_equation(
        coefficients: impl IntoIterator<Item = ZPoly>,
        right_side: &ZPoly,
        values: impl IntoIterator<Item = (i64, impl IntoRational)>,
    ) -> Result<Self> {
        let coefficients = coefficients.into_iter().collect_vec();
        Self::solving(&coefficients, right_side, value_map(values)?, 0, &Context::new())
    }

    /// The solution that starts at `offset`, or at an earlier value.
    pub(crate) fn solving(
        coefficients: &[ZPoly],
        right_side: &ZPoly,
        mut values: BTreeMap<i64, BigRational>,
        offset: i64,
        context: &Context,
    ) -> Result<Self> {
        let (rule, lowest) = rule_of_equation(coefficients, context)?;
        let offset = values.keys().next().map_or(offset, |&first| first.min(offset));
        let order = rule.len() - 1;
        // The solution keeps as many terms as its order.
        context.admit(listing_cost(&rule, offset, 0.0, order as f64))?;
        // The rule at n is the equation's coefficient of x^(n + lowest), with zeros before the offset.
        let before = offset.checked_sub(order.max(1) as i64).ok_or(Error::IndexOverflow)?;
        let first_power = i128::from(offset) + i128::from(lowest);
        let unsolvable =
            Error::InvalidArgument("no power series with these terms solves the equation");
        if !right_side.is_zero() && (right_side.valuation() as i128) < first_power {
            return Err(unsolvable);
        }
        let count = if right_side.is_zero() {
            1
        } else {
            (right_side.length() as i128 - first_power).max(1)
        };
        context.check(Limit::Degree, count as f64)?;
        let right_at = |place: i128| {
            let power = usize::try_from(first_power + place).unwrap_or(usize::MAX);
            BigRational::from(right_side.coefficient(power).clone())
        };
        let forcing =
            Self::from_parts(offset, vec![ZPoly::one()], (0..count).map(right_at).collect())?;
        values.extend((before..offset).map(|n| (n, BigRational::zero())));
        let stated = Stated {
            rule: rule.clone(),
            forcing: Some(forcing),
            values,
            offset: before,
            start: Some(offset),
        };
        let padded = stated.solve(context)?;
        // Where p_0 vanishes, the equation is a condition on the earlier terms.
        for n in integer_roots(&rule[0], context)?
            .iter()
            .filter_map(BigInt::to_i64)
            .filter(|&n| n >= offset)
        {
            let window = padded.terms_with(n - order as i64, order + 1, context)?;
            let (sum, denominator) = combination(&rule, n.into(), &window);
            if sum != right_at((n - offset).into()).numer() * denominator {
                return Err(unsolvable);
            }
        }
        padded.sampled(offset, 1, context)?.renumbered(offset, context)
    }
}

/// Polynomials c_k and r with Σ c_k·θ^k A = x^offset·r, for θ = x·d/dx. The last c_k is not 0.
pub(super) fn theta_equation(
    sequence: &Holonomic,
    context: &Context,
) -> Result<(Vec<ZPoly>, ZPoly)> {
    let (rule, head) = (sequence.coefficients(), sequence.initial());
    let (degree, bits) = size(rule);
    context.admit(cost::forms(rule.len() as f64, degree + 1.0, degree, bits))?;
    // Σ_n p(n)·a(n−i)·x^n = x^i·p(θ + i)·A. The sum over i is 0 but at the first powers.
    let moved: Vec<ZPoly> =
        rule.iter().enumerate().map(|(lag, p)| p.taylor_shift_with(lag, context)).try_collect()?;
    let present = rule.iter().enumerate().filter(|(_, p)| !p.is_zero()).collect_vec();
    context.admit(
        cost::forms(1.0, 1.0, degree, bits).repeated(head.len() as f64 * present.len() as f64),
    )?;
    let residual = |place: usize| {
        let n = i128::from(sequence.offset()) + place as i128;
        present.iter().take_while(|(lag, _)| *lag <= place).fold(
            BigRational::zero(),
            |sum, (lag, p)| {
                rational::add(&sum, &rational::mul(&value_at(p, n).into(), &head[place - lag]))
            },
        )
    };
    let right: QPoly = (0..head.len()).map(residual).collect();
    let (right, scale) = right.integer_parts();
    let weight = |k| moved.iter().map(|p| p.coefficient(k)).collect::<ZPoly>().scale(scale);
    Ok(((0..=sequence.degree()).map(weight).collect(), right.clone()))
}

/// The rule that gives the coefficient of x^(n + s) in Σ c_k·A^(k), and that s.
fn rule_of_equation(coefficients: &[ZPoly], context: &Context) -> Result<(Vec<ZPoly>, i64)> {
    let present = || (0_i64..).zip(coefficients).filter(|(_, c)| !c.is_zero());
    let lowest = present().map(|(k, c)| c.valuation() as i64 - k).min();
    let lowest =
        lowest.ok_or(Error::InvalidArgument("the equation has no term in the function"))?;
    let end = present().map(|(k, c)| c.length() as i64 - k).max().unwrap_or(lowest);
    let (count, bits) = (coefficients.len() as f64, size(coefficients).1);
    context.admit(cost::forms((end - lowest) as f64, count, count, bits + count * count.log2()))?;
    // x^j·D^k takes x^m to m·(m−1)·…·(m−k+1)·x^(m+j−k).
    let of_lag = |lag: i64| {
        let entry = |k: usize| {
            coefficients[k]
                .coefficient(usize::try_from(lowest + lag + k as i64).unwrap_or(usize::MAX))
        };
        let horner =
            |sum: ZPoly, k| sum * ZPoly::new([-lag - k as i64, 1]) + ZPoly::constant(entry(k));
        let highest = (0..coefficients.len()).rfind(|&k| !entry(k).is_zero());
        (0..highest.map_or(0, |k| k + 1)).rfold(ZPoly::zero(), horner)
    };
    Ok(((0..end - lowest).map(of_lag).collect(), lowest))
}
