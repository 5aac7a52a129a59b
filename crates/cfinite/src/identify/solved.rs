//! Closed forms for the equations that are plainly solvable: linear and quadratic ones, roots, and
//! A′ = f·A where f has an elementary integral without new constants.

use cfinite_poly::kernel::{Math, Reshape, Typesetter, rational};
use cfinite_poly::{BigRational, Context, IntoRational, Notation, QPoly, RationalFunction};
use cfinite_poly::{Series, ZPoly};
use itertools::Itertools;
use num_traits::{Signed, Zero};

use super::equation::{Equation, exponential, lowest};
use crate::error::Result;

const SET: Typesetter = Typesetter(Notation::Text);

/// The solution that begins with the `series`.
pub fn closed_form(
    equation: &Equation,
    series: &Series,
    context: &Context,
) -> Result<Option<Math>> {
    let products =
        equation.0.iter().map(|(_, monomial)| &monomial.derivatives[..]).dedup().collect_vec();
    // The factor of a product of derivatives: a polynomial in x for each power of exp(x).
    let factor = |product: &[usize]| {
        let own = equation.0.iter().filter(|(_, monomial)| monomial.derivatives == product);
        own.map(|(p, monomial)| (p.clone(), monomial.exponential)).collect_vec()
    };
    let plain = |product: &[usize]| match &factor(product)[..] {
        [] => Some(ZPoly::zero()),
        [(p, 0)] => Some(p.clone()),
        _ => None,
    };
    let first = series.coefficient(0).unwrap_or_default();
    Ok(match products[..] {
        [[0], []] => {
            let side = |product: &[usize], sign: i8| {
                let summand = |(p, multiple): &(ZPoly, usize)| {
                    SET.product([SET.ascending(&p.scale(sign), "x"), exponential(*multiple)])
                };
                SET.spaced_sum(factor(product).iter().rev().map(summand))
            };
            let is_negative = factor(&[0]).last().is_some_and(|(p, _)| lowest(p).is_negative());
            let sign = if is_negative { -1 } else { 1 };
            Some(SET.quotient(side(&[], -sign), side(&[0], sign)))
        }
        [[1], [0]] if !first.is_zero() => match plain(&[1]) {
            Some(leading) => exponential_of_integral(&leading, &factor(&[0]), &first, context)?,
            None => None,
        },
        [power, []] if power.iter().all(Zero::is_zero) && !first.is_zero() => {
            let Some((leading, constant)) = plain(power).zip(plain(&[])) else { return Ok(None) };
            let root = |p: &ZPoly| {
                let radicand = rising(&unit(p));
                match power.len() {
                    2 if p.degree() > Some(0) => SET.sqrt(&radicand),
                    index => SET.power(radicand, SET.number(&(1, index).into_rational())),
                }
            };
            Some(SET.quotient(SET.product([SET.number(&first), root(&constant)]), root(&leading)))
        }
        [[0, 0], ..] if products.iter().all(|product| product.iter().all(Zero::is_zero)) => {
            let [Some(a), Some(b), Some(c)] = [&[0, 0][..], &[0], &[]].map(plain) else {
                return Ok(None);
            };
            quadratic(&a, &b, &c, series, context)?
        }
        _ => None,
    })
}

/// (−b ± √(b² − 4ac))/(2a). The root is 2a·A + b, whose first term tells its sign and scale.
fn quadratic(
    a: &ZPoly,
    b: &ZPoly,
    c: &ZPoly,
    series: &Series,
    context: &Context,
) -> Result<Option<Math>> {
    let [twice_a, b_series] = [a.scale(2), b.clone()].map(|p| Series::new(p, series.precision()));
    let root = twice_a * series + b_series;
    let Some(valuation) = root.valuation() else { return Ok(None) };
    let first = root.coefficient(valuation).expect("the series is known there");
    let (mut outside, mut inside) = (Vec::new(), ZPoly::one());
    for (part, power) in
        (b * b - (a * c).scale(4)).unshifted(2 * valuation).square_free_parts_with(context)?
    {
        outside.push(SET.whole_power(rising(&unit(&part)), power / 2));
        inside *= part.pow(power as u64 % 2)?;
    }
    outside.extend((inside.degree() > Some(0)).then(|| SET.sqrt(&rising(&unit(&inside)))));
    // Of the two ways to write the quotient, this one begins without a minus sign.
    let sign: i8 = if lowest(b).is_positive() { -1 } else { 1 };
    let scale = SET.number(&rational::mul(&first, &sign.into_rational()));
    let front = [scale, SET.whole_power(Math::atom("x"), valuation)];
    let root = SET.product(front.into_iter().chain(outside));
    let numerator = SET.spaced_sum([SET.ascending(&b.scale(-sign), "x"), root]);
    Ok(Some(SET.quotient(numerator, SET.factored(&a.scale(2 * sign).into(), "x"))))
}

/// `first`·exp(∫f) from 0, for f = −Σ p·exp(m·x)/`leading` over the `parts` (p, m).
fn exponential_of_integral(
    leading: &ZPoly,
    parts: &[(ZPoly, usize)],
    first: &BigRational,
    context: &Context,
) -> Result<Option<Math>> {
    let (mut factors, mut exponent) = (vec![SET.number(first)], Vec::new());
    let (mut rational_part, mut constant) = (RationalFunction::zero(), BigRational::zero());
    for (p, multiple) in parts {
        let f = RationalFunction::new(-p, leading.clone())?.partial_fractions_with(context)?;
        if *multiple > 0 {
            if !f.fractions().is_empty() {
                return Ok(None);
            }
            // ∫ q·exp(m·x) = (q/m − q′/m² + …)·exp(m·x).
            let step = (1, *multiple).into_rational();
            let (mut term, mut sum) = (f.polynomial().scale(&step), QPoly::zero());
            while !term.is_zero() {
                (sum, term) = (sum + &term, -term.derivative().scale(&step));
            }
            constant = rational::sub(&constant, &sum.coefficient(0));
            exponent.push(SET.product([rising(&sum), exponential(*multiple)]));
            continue;
        }
        rational_part = f.polynomial().integral_with(context)?.into();
        for fraction in f.fractions() {
            // Only c·base′/base^power is integrated: to a power of the base, or its logarithm.
            let (base, at_zero) = (fraction.base(), fraction.base().coefficient(0));
            let (c, rest) = fraction.numerator().div_rem(&base.derivative().into())?;
            if at_zero.is_zero() || !rest.is_zero() || c.degree() != Some(0) {
                return Ok(None);
            }
            let (c, power) = (c.coefficient(0), 1 - fraction.power() as i64);
            if power == 0 {
                factors.push(SET.power(rising(&unit(base)), SET.number(&c)));
            } else {
                let scale =
                    RationalFunction::constant(rational::quotient(&c, &power.into_rational()));
                rational_part += RationalFunction::from(base.clone()).pow(power)? * scale;
            }
        }
    }
    let rational_part = &rational_part - RationalFunction::constant(rational_part.evaluate(0)?);
    exponent.extend([SET.factored(&rational_part, "x"), SET.number(&constant)]);
    let exponent = SET.sum(exponent).to_string();
    factors.extend((exponent != "0").then(|| Math::atom(format!("exp({exponent})"))));
    Ok(Some(SET.product(factors)))
}

/// `p` over its lowest coefficient.
fn unit(p: &ZPoly) -> QPoly {
    QPoly::from(p.clone()).scale((1, lowest(p)))
}

/// A polynomial from its constant term up, as generating functions are written.
fn rising(f: &QPoly) -> Math {
    SET.function(&f.clone().into(), "x")
}
