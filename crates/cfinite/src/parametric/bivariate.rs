//! Polynomials in x over Z\[y\].

use std::ops::Range;

use cfinite_poly::kernel::{Budget, Reshape, checked_mul, divide_known, integer};
use cfinite_poly::{BigInt, Context, RationalFunction, ZPoly};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use crate::cost;
use crate::error::Result;

/// From this many products of coefficients for each coefficient of the result, they are packed into one.
const KRONECKER_MIN_PRODUCTS: f64 = 4.0;

/// Up to so many integers in the base, a high power is built coefficient by coefficient.
const RECURRENCE_MAX_TERMS: u64 = 12;

/// The coefficients from x^0 up, of which the last is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bivariate(Vec<ZPoly>);

impl FromIterator<ZPoly> for Bivariate {
    fn from_iter<I: IntoIterator<Item = ZPoly>>(coefficients: I) -> Self {
        let mut coefficients: Vec<ZPoly> = coefficients.into_iter().collect();
        while coefficients.pop_if(|top| top.is_zero()).is_some() {}
        Self(coefficients)
    }
}

impl From<ZPoly> for Bivariate {
    /// A polynomial in y alone.
    fn from(constant: ZPoly) -> Self {
        Self::from_iter([constant])
    }
}

impl Bivariate {
    /// The polynomial with these coefficients, times their least common denominator; and that.
    pub fn cleared(coefficients: &[RationalFunction]) -> (Self, ZPoly) {
        let parts = || coefficients.iter().map(RationalFunction::integer_parts);
        let common = parts().fold(ZPoly::one(), |all, (_, below)| all.lcm(below));
        (parts().map(|(above, below)| above * divide_known(&common, below)).collect(), common)
    }

    pub fn coefficients(&self) -> &[ZPoly] {
        &self.0
    }

    /// The coefficients that are not zero, with their powers.
    pub fn terms(&self) -> impl Iterator<Item = (usize, &ZPoly)> {
        self.0.iter().enumerate().filter(|(_, c)| !c.is_zero())
    }

    pub fn coefficient(&self, power: usize) -> ZPoly {
        self.0.get(power).cloned().unwrap_or_default()
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The lowest power of x that occurs; 0 for zero.
    pub fn valuation(&self) -> usize {
        self.0.iter().position(|c| !c.is_zero()).unwrap_or(0)
    }

    /// The degree in y; 0 for zero.
    pub fn inner_degree(&self) -> usize {
        self.0.iter().filter_map(ZPoly::degree).max().unwrap_or(0)
    }

    /// The bits of the longest integer in it.
    pub fn height(&self) -> u64 {
        self.0.iter().map(ZPoly::height).max().unwrap_or(0)
    }

    /// The polynomial in x at a whole value of y.
    pub fn at(&self, point: &BigInt) -> ZPoly {
        self.0.iter().map(|c| value_at(c, point)).collect()
    }

    pub fn map(&self, f: impl FnMut(&ZPoly) -> ZPoly) -> Self {
        self.0.iter().map(f).collect()
    }

    /// The product with x^`places`.
    pub fn shifted(&self, places: usize) -> Self {
        std::iter::repeat_n(ZPoly::zero(), places).chain(self.0.iter().cloned()).collect()
    }

    /// The coefficients of x^`first`, x^(`first` + `step`), …
    pub fn decimated(&self, first: usize, step: usize) -> Self {
        self.0.iter().skip(first).step_by(step).cloned().collect()
    }

    /// f(x^`step`).
    pub fn inflated(&self, step: usize) -> Self {
        let coefficient = |k: usize| k.is_multiple_of(step).then(|| self.coefficient(k / step));
        (0..self.length() * step).map(|k| coefficient(k).unwrap_or_default()).collect()
    }

    /// x^(`length` − 1)·f(1/x).
    pub fn reversed(&self, length: usize) -> Self {
        (0..length).rev().map(|power| self.coefficient(power)).collect()
    }

    /// f(`factor`·x).
    pub fn dilated(&self, factor: &ZPoly) -> Self {
        let mut power = ZPoly::one();
        self.map(|c| {
            let next = &power * factor;
            c * std::mem::replace(&mut power, next)
        })
    }

    pub fn add(&self, other: &Self) -> Self {
        let length = self.length().max(other.length());
        (0..length).map(|k| self.coefficient(k) + other.coefficient(k)).collect()
    }

    pub fn mul(&self, other: &Self, context: &Context) -> Result<Self> {
        self.mul_window(other, 0..(self.length() + other.length()).saturating_sub(1), context)
    }

    /// The coefficients of these `powers` in the product, moved down to start at x^0.
    pub fn mul_window(
        &self,
        other: &Self,
        powers: Range<usize>,
        context: &Context,
    ) -> Result<Self> {
        context.afford_integers(powers.len() as f64, 0.0)?;
        let [left, right] =
            [self, other].map(|f| f.terms().take_while(|(k, _)| *k < powers.end).collect_vec());
        let stride = self.inner_degree() + other.inner_degree() + 1;
        let products = left.len() as f64 * right.len() as f64;
        if products > KRONECKER_MIN_PRODUCTS * (self.length() + other.length()) as f64 {
            // With x = y^stride, one long product does it all.
            context
                .afford_integers((self.length() + other.length()) as f64 * stride as f64, 0.0)?;
            let packed = |f: &Self| -> ZPoly {
                let rows = f.0.iter().take(powers.end);
                rows.flat_map(|c| (0..stride).map(|j| c.coefficient(j))).collect()
            };
            let product = checked_mul(&packed(self), &packed(other), context)?;
            return Ok(powers.map(|k| product.window(k * stride..(k + 1) * stride)).collect());
        }
        let (results, bits) =
            (products.min(powers.len() as f64), (self.height() + other.height()) as f64);
        context.admit(cost::polynomial_products(products, results, stride as f64, bits))?;
        let mut sums = vec![ZPoly::zero(); powers.len()];
        for (i, a) in left {
            context.report("multiplying", i as u64, Some(self.length() as u64))?;
            for (j, b) in right.iter().filter(|(j, _)| powers.contains(&(i + j))) {
                sums[i + j - powers.start] += a * *b;
            }
        }
        Ok(sums.into_iter().collect())
    }

    pub fn pow(&self, times: u64, context: &Context) -> Result<Self> {
        let [outer, inner] = [self.length().saturating_sub(1), self.inner_degree()]
            .map(|degree| degree as f64 * times as f64 + 1.0);
        let terms = self.0.iter().map(ZPoly::length).sum::<usize>().max(1);
        let bits = self.height().saturating_sub(1) as f64 + (terms as f64).log2();
        context.afford_integers(outer * inner, times as f64 * bits)?;
        match self.length() > self.valuation() + 1
            && terms as u64 <= times.min(RECURRENCE_MAX_TERMS)
        {
            true => self.pow_by_recurrence(times, context),
            false => self.pow_by_squaring(times, context),
        }
    }

    pub fn pow_by_squaring(&self, times: u64, context: &Context) -> Result<Self> {
        (0..u64::BITS - times.leading_zeros()).rev().try_fold(
            ZPoly::one().into(),
            |power: Self, bit| {
                let square = power.mul(&power, context)?;
                if times >> bit & 1 == 1 { square.mul(self, context) } else { Ok(square) }
            },
        )
    }

    /// For g = f^m, f·g′ = m·f′·g gives k·f_0·g_k = Σ ((m + 1)·j − k)·f_j·g_(k−j) over j ≥ 1
    /// (J. C. P. Miller). The polynomial is not zero.
    pub fn pow_by_recurrence(&self, times: u64, context: &Context) -> Result<Self> {
        let (f, m) = (self.decimated(self.valuation(), 1), times as usize);
        let (mut g, last) = (vec![f.0[0].pow_with(times, context)?], (f.length() - 1) * m);
        let higher = f.terms().skip(1).collect_vec();
        for k in 1..=last {
            context.report("raising to a power", k as u64, Some(last as u64))?;
            let mut sum = ZPoly::zero();
            for &(j, c) in higher.iter().take_while(|(j, _)| *j <= k) {
                sum += c.scale(((m + 1) * j) as i128 - k as i128) * &g[k - j];
            }
            g.push(divide_known(&sum, &f.0[0].scale(k)));
        }
        Ok(std::iter::repeat_n(ZPoly::zero(), self.valuation() * m).chain(g).collect())
    }

    /// The quotient by a `divisor` other than zero, if it leaves no remainder.
    pub fn div_exact(&self, divisor: &Self) -> Option<Self> {
        let (leading, lower) = divisor.0.split_last()?;
        let mut digits = self.0.clone();
        for top in (lower.len()..digits.len()).rev() {
            let digit = digits[top].div_exact(leading).ok()?;
            for (own, c) in digits[top - lower.len()..].iter_mut().zip(lower) {
                *own -= &digit * c;
            }
            digits[top] = digit;
        }
        let quotient = digits.split_off(lower.len().min(digits.len()));
        digits.iter().all(ZPoly::is_zero).then(|| quotient.into_iter().collect())
    }

    /// The greatest common divisor of `start` and the coefficients, with the sign of the first one
    /// that is not zero.
    pub fn content(&self, start: ZPoly) -> ZPoly {
        let lowest = |f: &ZPoly| f.coefficient(f.valuation()).signum();
        let sign = lowest(self.0.get(self.valuation()).unwrap_or(&start));
        let gcd = |all: ZPoly, c: &ZPoly| if all == ZPoly::one() { all } else { all.gcd(c) };
        let common = self.0.iter().fold(start, gcd);
        common.scale(lowest(&common) * sign)
    }

    pub fn primitive_part(&self) -> Self {
        let content = self.content(ZPoly::zero());
        self.map(|c| divide_known(c, &content))
    }
}

fn value_at(f: &ZPoly, point: &BigInt) -> BigInt {
    f.coefficients().iter().rev().fold(BigInt::zero(), |sum, c| integer::mul(&sum, point) + c)
}
