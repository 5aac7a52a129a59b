//! The formula of a sequence of order 1, in binomials, factorials and products.
//!
//! The ratio a(n)/a(n−1) is factored, and each part of the formula takes its own ratio out of it.

mod print;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use cfinite_poly::kernel::Reshape;
use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::{BigInt, BigRational, Context, IntoRational, ZPoly};
use itertools::{Itertools, iproduct};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Holonomic;
use super::exact::value_at;
use crate::error::Result;

/// From a later start, factorials would bring a long constant, so all stays in one product.
const LATEST_START: i64 = 200;
/// The greatest q in (q·n)!.
const MAX_MULTIPLE: i64 = 64;
/// Factors that are further apart stay in the product, as their polynomial would be long.
const MAX_SHIFT: i64 = 24;

/// A formula for a sequence of order 1, such as `binomial(2*n,n)/(n+1)`.
///
/// `Display` writes it as [`check`](crate::check) reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProductFormula {
    holds_from: i64,
    constant: Reduced,
    /// Its nth power is a factor.
    base: Reduced,
    /// Each with its exponent.
    parts: Vec<(Part, i64)>,
    polynomials: Factors,
    /// Multiplied over k from after `holds_from` to n.
    rest: Factors,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    /// binomial(m, n), which ends the sequence.
    Choice(BigInt),
    /// binomial(q·n, r·n), as q and r.
    Binomial(i64, i64),
    /// (q·n + t)!, as q and t.
    Factorial(i64, i64),
}

/// Irreducible polynomials with positive leading coefficients, and their exponents, none of them 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Factors(Vec<(ZPoly, i64)>);

impl Factors {
    fn exponent(&self, f: &ZPoly) -> i64 {
        self.0.iter().find(|(known, _)| known == f).map_or(0, |(_, exponent)| *exponent)
    }

    fn multiply(&mut self, f: ZPoly, exponent: i64) {
        let exponent = exponent + self.exponent(&f);
        self.0.retain(|(known, _)| *known != f);
        self.0.extend((exponent != 0).then_some((f, exponent)));
    }

    /// The exponents of the factors q·n + b near n with this residue of b modulo q, together.
    fn in_class(&self, q: i64, residue: i64) -> i64 {
        let is_near =
            |b: i64| b.rem_euclid(q) == residue && (1 - MAX_SHIFT..MAX_SHIFT).contains(&(b / q));
        let belongs = |f: &ZPoly| match f.coefficients() {
            [b, a] => *a == q.into() && b.to_i64().is_some_and(is_near),
            _ => false,
        };
        self.0.iter().filter(|(f, _)| belongs(f)).map(|(_, exponent)| exponent).sum()
    }
}

/// q·n + t without its content.
fn linear(q: i64, t: i64) -> ZPoly {
    ZPoly::from_iter([t, q]).primitive_part()
}

/// The h with f(n) = g(n + h), if it is small.
fn shift_between(f: &ZPoly, g: &ZPoly) -> Option<i64> {
    let degree = f.degree().filter(|&degree| g.degree() == Some(degree))?;
    let h = (f.coefficient(degree - 1) - g.coefficient(degree - 1))
        / (g.leading_coefficient() * degree);
    h.to_i64().filter(|h| {
        (-MAX_SHIFT..=MAX_SHIFT).contains(h) && g.taylor_shift(h).is_ok_and(|g| g == *f)
    })
}

fn factorial(n: i64) -> Option<BigRational> {
    (n >= 0).then(|| (1..=n).product::<BigInt>().into())
}

impl Holonomic {
    /// A formula in binomials, factorials and products, if the rule has order 1.
    ///
    /// # Examples
    /// ```
    /// # use cfinite::holonomic;
    /// let catalan = holonomic::guess([1, 1, 2, 5, 14, 42, 132, 429])?.sequence()?;
    /// let formula = catalan.product_formula()?.unwrap();
    /// assert_eq!((formula.to_string().as_str(), formula.holds_from()), ("binomial(2*n,n)/(n+1)", 0));
    /// # Ok::<(), cfinite::Error>(())
    /// ```
    ///
    /// # Errors
    /// A limit, in factoring the rule's coefficients.
    pub fn product_formula(&self) -> Result<Option<ProductFormula>> {
        self.product_formula_with(&Context::new())
    }

    /// [`product_formula`](Self::product_formula) under a context.
    pub fn product_formula_with(&self, context: &Context) -> Result<Option<ProductFormula>> {
        let initial = self.initial();
        let ([below, above], Some(last)) = (self.coefficients(), initial.last()) else {
            return Ok(None);
        };
        let (above, below) = (above.factor_with(context)?, below.factor_with(context)?);
        let mut formula = ProductFormula {
            holds_from: self.offset() + (initial.len() - 1) as i64,
            constant: Reduced(last.clone()),
            base: Reduced(rational::quotient(&-above.constant(), &below.constant())),
            parts: Vec::new(),
            polynomials: Factors::default(),
            rest: Factors::default(),
        };
        for (side, sign) in [(above, 1), (below, -1)] {
            side.factors()
                .iter()
                .for_each(|(f, m)| formula.rest.multiply(f.clone(), sign * *m as i64));
        }
        if !formula.starts_early() || last.is_zero() {
            return Ok(Some(formula));
        }
        formula.take_choices();
        let factorials = formula.take_factorials();
        formula.take_polynomials()?;
        formula.group(factorials);
        formula.constant.0 = One::one();
        let value = formula.value(formula.holds_from).expect("each part is regular from the start");
        formula.constant.0 = rational::quotient(last, &value);
        for term in initial.iter().rev().skip(1) {
            let value = formula.value(formula.holds_from - 1).filter(|_| formula.rest.0.is_empty());
            if !value.is_some_and(|value| rational::eq(&value, term)) {
                break;
            }
            formula.holds_from -= 1;
        }
        Ok(Some(formula))
    }
}

impl ProductFormula {
    /// The first index at which the formula gives the sequence.
    pub fn holds_from(&self) -> i64 {
        self.holds_from
    }

    fn starts_early(&self) -> bool {
        (0..=LATEST_START).contains(&self.holds_from)
    }

    /// Divides the ratio by (q·n + t)^`exponent`.
    fn divide(&mut self, q: i64, t: i64, exponent: i64) {
        self.base.0 =
            rational::mul(&self.base.0, &rational::pow(&q.gcd(&t).into_rational(), -exponent));
        self.rest.multiply(linear(q, t), -exponent);
    }

    /// binomial(m, n) has the ratio −(n − m − 1)/n.
    fn take_choices(&mut self) {
        for (f, exponent) in self.rest.0.clone() {
            let m = -f.coefficient(0) - 1u8;
            if f.length() == 2 && f.leading_coefficient().is_one() && m >= self.holds_from.into() {
                self.rest.multiply(f, -exponent);
                self.divide(1, 0, -exponent);
                self.base.0 = if exponent % 2 == 0 { self.base.0.clone() } else { -&self.base.0 };
                self.parts.push((Part::Choice(m), exponent));
            }
        }
    }

    /// The ratio of (q·n)! has a factor in each class modulo q. Gives the exponent of each q.
    fn take_factorials(&mut self) -> BTreeMap<i64, i64> {
        let mut exponents = BTreeMap::new();
        for q in (1..=MAX_MULTIPLE).rev() {
            let classes = (0..q).filter(|b| b.gcd(&q) == 1).map(|b| self.rest.in_class(q, b));
            let (least, most) = classes.minmax().into_option().expect("1 is coprime to q");
            let exponent = 0.clamp(least, most);
            if exponent != 0 {
                (0..q).for_each(|j| self.divide(q, -j, exponent));
                exponents.insert(q, exponent);
            }
        }
        exponents
    }

    /// g(n + 1)···g(n + h) has the ratio g(n + h)/g(n), and so has 1/(g(n + h + 1)···g(n)) for h < 0.
    fn take_polynomials(&mut self) -> Result<()> {
        loop {
            let pairs = iproduct!(&self.rest.0, &self.rest.0).filter(|(f, g)| f.1 > 0 && g.1 < 0);
            let shifts =
                pairs.filter_map(|(f, g)| Some((shift_between(&f.0, &g.0)?, f.clone(), g.clone())));
            let Some((h, (f, up), (g, down))) = shifts.min_by_key(|(h, ..)| h.abs()) else {
                return Ok(());
            };
            let exponent = up.min(-down);
            for j in h.min(0) + 1..=h.max(0) {
                self.polynomials.multiply(g.taylor_shift(j)?, exponent * h.signum());
            }
            self.rest.multiply(f, -exponent);
            self.rest.multiply(g, exponent);
        }
    }

    /// Makes binomials of the `factorials`, and moves next factors into those that are left.
    fn group(&mut self, mut factorials: BTreeMap<i64, i64>) {
        while let Some((q, mut exponent)) = factorials.pop_last() {
            let sign = exponent.signum();
            for r in 1..=q / 2 {
                let opposite = |q: i64| -sign * factorials.get(&q).copied().unwrap_or(0);
                let available =
                    if 2 * r == q { opposite(r) / 2 } else { opposite(r).min(opposite(q - r)) };
                let taken = sign * available.clamp(0, exponent.abs());
                if taken != 0 {
                    exponent -= taken;
                    [r, q - r].into_iter().for_each(|q| *factorials.entry(q).or_default() += taken);
                    self.parts.push((Part::Binomial(q, r), taken));
                }
            }
            if exponent != 0 {
                let t = self.absorbed(q, exponent);
                self.parts.push((Part::Factorial(q, t), exponent));
            }
        }
    }

    /// The t for which (q·n + t)!^`exponent` takes up the most polynomials.
    fn absorbed(&mut self, q: i64, exponent: i64) -> i64 {
        let mut t = 0;
        for step in [1, -1] {
            loop {
                let next = linear(q, t + step.max(0));
                if self.polynomials.exponent(&next) / (step * exponent) < 1 {
                    break;
                }
                self.polynomials.multiply(next, -step * exponent);
                t += step;
            }
        }
        t
    }

    /// The value at an early index without the product, if it is defined.
    fn value(&self, n: i64) -> Option<BigRational> {
        let part = |(part, exponent): &(Part, i64)| {
            let value = match *part {
                Part::Choice(ref m) => rational::quotient(
                    &(0..n).map(|j| m - j).product::<BigInt>().into(),
                    &factorial(n)?,
                ),
                Part::Binomial(q, r) => rational::quotient(
                    &factorial(q * n)?,
                    &rational::mul(&factorial(r * n)?, &factorial((q - r) * n)?),
                ),
                Part::Factorial(q, t) => factorial(q * n + t)?,
            };
            Some((value, *exponent))
        };
        let polynomial =
            |(f, exponent): &(ZPoly, i64)| Some((value_at(f, n.into()).into(), *exponent));
        let power = [(n >= 0).then(|| (self.base.0.clone(), n))];
        let mut factors = self
            .parts
            .iter()
            .map(part)
            .chain(self.polynomials.0.iter().map(polynomial))
            .chain(power);
        factors.try_fold(self.constant.0.clone(), |product, factor| {
            let (value, exponent) =
                factor.filter(|(value, exponent)| *exponent >= 0 || !value.is_zero())?;
            Some(rational::mul(&product, &rational::pow(&value, exponent)))
        })
    }
}
