//! Composed products and Hadamard products, by power sums modulo primes.
//!
//! If f = Π(1 − α_i·x) and g = Π(1 − β_j·x), then H = Π(1 − α_i·β_j·x) has as its power sums the
//! products of theirs, and is a denominator of the Hadamard product of any two proper fractions
//! over f and g. When f = g, the symmetric square Π_{i≤j}(1 − α_i·α_j·x) is one too.
//!
//! # The size bound
//!
//! The Hadamard product is the constant term in t of A(t)·B(x/t), which one linear system gives.
//! For H it is Sylvester's, with deg g columns of norm ‖f‖ and deg f of norm ‖g‖ when |x| = 1. For
//! the symmetric square it is Jury's, with deg f + 1 columns of norm at most √2·‖f‖. Denominator and
//! numerator are determinants of that system, the second with the right-hand side in one column, so
//! Hadamard's inequality bounds their values on the unit circle, and hence their coefficients.

use num_traits::One;

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::lift::Lift;
use crate::modp::fp;
use crate::rings::rational_function::RationalFunction;
use crate::rings::rational_function::scaled::Scaled;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::gcd::{cofactors_with, without_common_roots};
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;

/// A numerator of lower degree than its denominator, which begins with 1.
type Proper<'a> = [&'a ZPoly; 2];

/// The bound above, in bits, on the coefficients of what [`lift_product`] gives.
fn product_bits(a: Proper, b: Proper, step: usize, symmetric: bool) -> f64 {
    let (m, n) = (((a[1].len() - 1) / step) as f64, ((b[1].len() - 1) / step) as f64);
    let determinant = match symmetric {
        true => (m + 1.0) * (a[1].log2_norm() + 0.5),
        false => n * a[1].log2_norm() + m * b[1].log2_norm(),
    };
    determinant + a[0].log2_norm() + b[0].log2_norm() + (m + 1.0).log2() + 1.0
}

/// The degree in x^`step` of the denominator that these two give, if the limits allow it.
fn admitted_degree(
    denominators: [&ZPoly; 2],
    step: usize,
    symmetric: bool,
    context: &Context,
) -> Result<usize> {
    let [m, n] = denominators.map(|f| ((f.len() - 1) / step) as f64);
    let degree = if symmetric { m * (m + 1.0) / 2.0 } else { m * n };
    context.afford_integers(degree * step as f64 + 1.0, 0.0)?;
    Ok(degree as usize)
}

/// The Hadamard product's numerator and denominator, not reduced.
fn lift_product(
    a: Proper,
    b: Proper,
    step: usize,
    symmetric: bool,
    context: &Context,
) -> Result<(ZPoly, ZPoly)> {
    lift_product_within(product_bits(a, b, step, symmetric), a, b, step, symmetric, context)
}

/// [`lift_product`], for coefficients of up to so many `bits`.
///
/// Both denominators are polynomials in x^`step`. Each class of powers modulo `step` is then a
/// product of its own over the same two denominators, whose degrees are `step` times smaller.
fn lift_product_within(
    bits: f64,
    a: Proper,
    b: Proper,
    step: usize,
    symmetric: bool,
    context: &Context,
) -> Result<(ZPoly, ZPoly)> {
    let degree = admitted_degree([a[1], b[1]], step, symmetric, context)?;
    let inputs = [a[0], a[1], b[0], b[1]].map(ZPoly::coefficients);
    let image = |field: Field, inputs: &[Vec<u64>]| {
        let termwise = |a: &[u64], b: &[u64]| {
            a.iter().zip(b).map(|(&x, &y)| field.mul(x, y)).collect::<Vec<_>>()
        };
        let class = |list: usize, first: usize| -> Vec<u64> {
            inputs[list].iter().skip(first).step_by(step).copied().collect()
        };
        let (f, g) = (class(1, 0), class(3, 0));
        let sums = if symmetric {
            let sums = fp::power_sums(field, &f, 2 * degree);
            let halve = |v: u64| (v + (v & 1) * field.modulus()) / 2;
            (0..degree)
                .map(|k| halve(field.add(field.mul(sums[k], sums[k]), sums[2 * k + 1])))
                .collect()
        } else {
            termwise(&fp::power_sums(field, &f, degree), &fp::power_sums(field, &g, degree))
        };
        let denominator = fp::from_power_sums(field, &sums);
        let mut numerator = vec![0; if inputs[0].is_empty() { 0 } else { degree * step }];
        for first in 0..step.min(numerator.len()) {
            let a = fp::series_div(field, &class(0, first), &f, degree);
            let b = fp::series_div(field, &class(2, first), &g, degree);
            let part = fp::mul_window(field, &denominator, &termwise(&a, &b), 0..degree);
            numerator[first..].iter_mut().step_by(step).zip(part).for_each(|(to, c)| *to = c);
        }
        Some([denominator, numerator].concat())
    };
    let job =
        Lift::new("multiplying termwise", &inputs, cost::hadamard_image(degree, step), context);
    let mut denominator = job.by_bound((step + 1) * degree + 1, bits, image)?;
    let numerator = denominator.split_off(degree + 1).into();
    let denominator = ZPoly::from(denominator);
    Ok((numerator, if step > 1 { denominator.inflated(step) } else { denominator }))
}

fn compose_roots(f: &ZPoly, g: &ZPoly, symmetric: bool, context: &Context) -> Result<ZPoly> {
    let zero = ZPoly::zero();
    let (f, g) = (Scaled::of(&zero, f, context)?, Scaled::of(&zero, g, context)?);
    let (_, product) =
        lift_product([&zero, &f.denominator], [&zero, &g.denominator], 1, symmetric, context)?;
    Ok(product.contracted(&(f.ratio * g.ratio), product.len()).primitive_part())
}

/// The primitive polynomial whose roots are each root of `f` times each root of `g`. Neither may
/// vanish at 0.
pub fn composed_product(f: &ZPoly, g: &ZPoly, context: &Context) -> Result<ZPoly> {
    compose_roots(f, g, false, context)
}

/// The primitive polynomial whose roots are the r_i·r_j, i ≤ j, for the nonzero roots r_i of `f`.
pub fn symmetric_square(f: &ZPoly, context: &Context) -> Result<ZPoly> {
    compose_roots(f, f, true, context)
}

/// The series Σ a_k·b_k·x^k, in lowest terms.
pub fn hadamard(
    a: &RationalFunction,
    b: &RationalFunction,
    context: &Context,
) -> Result<RationalFunction> {
    let ((p, q), (r, s)) = (a.integer_parts(), b.integer_parts());
    if a.is_zero() || b.is_zero() {
        return Ok(RationalFunction::zero());
    }
    // Denominators that share most of their roots are best made equal.
    let (_, only_q, only_s) = cofactors_with(q, s, context)?;
    let shared = (q.len() + only_s.len() - 2) as f64;
    let symmetric = shared * (shared + 1.0) / 2.0 < (q.len() - 1) as f64 * (s.len() - 1) as f64;
    let common = symmetric.then(|| q * &only_s);
    let [q, s] = [q, s].map(|own| common.as_ref().unwrap_or(own));
    let step = num_integer::gcd(stride(q), stride(s)).max(1);
    // A refusal should not wait for the copies below.
    admitted_degree([q, s], step, symmetric, context)?;
    let (a, b) = if symmetric {
        (Scaled::of(&(p * only_s), q, context)?, Scaled::of(&(r * only_q), s, context)?)
    } else {
        (Scaled::new(a, context)?, Scaled::new(b, context)?)
    };
    let skipped = a.transient().max(b.transient());
    let ((a_head, a_tail), (b_head, b_tail)) =
        (a.split(skipped, context)?, b.split(skipped, context)?);
    let (numerator, denominator) = match a_tail.is_zero() || b_tail.is_zero() {
        true => (ZPoly::zero(), ZPoly::one()),
        false => {
            let (f, g) = (&a.denominator, &b.denominator);
            lift_product([&a_tail, f], [&b_tail, g], step, symmetric, context)?
        }
    };
    let (mut numerator, mut denominator) = without_common_roots(numerator, denominator, context)?;
    if !denominator.coefficient(0).is_one() {
        (numerator, denominator) = (-numerator, -denominator);
    }
    let (ratio, divisor) = (a.ratio * b.ratio, a.divisor * b.divisor);
    let length = (denominator.len() + skipped) as f64;
    context.afford_integers(length, length * integer::log2(&ratio) / 4.0)?;
    if skipped > 0 {
        let head: ZPoly = a_head.iter().zip(&b_head).map(|(x, y)| integer::mul(x, y)).collect();
        numerator = head * &denominator + numerator.shifted(skipped);
    }
    Ok(Scaled { numerator, denominator, ratio, divisor }.into_function())
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;
    use crate::testing::{Random, check};

    /// Binomials have the largest Mahler measure for their norm, and (1 + x)^n the largest height.
    fn denominator(random: &mut Random) -> ZPoly {
        let (degree, bits) = (1 + random.below(7), random.pick(&[1, 3, 70]));
        let leading = ZPoly::constant(random.nonzero(bits));
        match random.below(3) {
            0 => ZPoly::one() + leading.shifted(degree),
            1 => (ZPoly::one() + leading.shifted(1)).pow(degree as u64).unwrap(),
            _ => ZPoly::one() + random.zpoly(degree, bits).shifted(1),
        }
    }

    #[test]
    fn the_size_bound_covers_the_true_heights() {
        check(300, |random| {
            let (step, symmetric) = (random.pick(&[1, 1, 3]), random.pick(&[false, true]));
            let f = denominator(random).inflated(step);
            let g = if symmetric { f.clone() } else { denominator(random).inflated(step) };
            let bits = random.pick(&[1, 60]);
            let [p, q] = [&f, &g].map(|f| random.zpoly(f.len() - 1, bits));
            let (a, b, context) = ([&p, &f], [&q, &g], Context::new());
            let bound = product_bits(a, b, step, symmetric);
            let (numerator, denominator) =
                lift_product_within(3.0 * bound + 200.0, a, b, step, symmetric, &context).unwrap();

            // The generous lift is the true one, since it has the termwise product's series.
            let series = |p: &ZPoly, q: &ZPoly| -> Vec<BigInt> {
                let function = RationalFunction::new(p.clone(), q.clone()).unwrap();
                let terms = function.series(2 * f.len() * g.len() / step).unwrap();
                terms.into_iter().map(|term| term.into_raw().0).collect()
            };
            let termwise = series(&p, &f).into_iter().zip(series(&q, &g)).map(|(x, y)| x * y);
            assert!(termwise.eq(series(&numerator, &denominator)));
            let coefficients = numerator.coefficients().iter().chain(denominator.coefficients());
            assert!(coefficients.map(integer::log2).all(|bits| bits <= bound));
        });
    }
}
