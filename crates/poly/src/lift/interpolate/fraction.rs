//! A rational function from its values, with degrees that are not known ahead.
//!
//! Let M vanish at the n points and let f take the values. Each remainder r of Euclid's algorithm on
//! M and f has a cofactor s with r ≡ s·f modulo M, and deg r + deg s is n less the degree of the next
//! quotient. The pair before the largest quotient is the simplest fit (Khodadad and Monagan, 2006).
//!
//! The pairs are minors of the system r(t) = f(t)·s(t) over the points t. A prime that divides no
//! leading coefficient among them gives the same steps as Q does, and any other gives fewer.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::Context;
use crate::base::cost;
use crate::base::error::Result;
use crate::lift::{self, Image, Lift};
use crate::modp::fp;
use crate::rings::rational_function::{RationalFunction, from_coprime};
use crate::rings::zpoly::ZPoly;

/// What Euclid's algorithm found modulo a prime.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    steps: usize,
    /// Whether the fit has fewer unknowns than there are points.
    is_confirmed: bool,
    numerator_length: usize,
}

/// The simplest function with these `values`, if it leaves a point to spare.
pub fn through(
    points: &[u64],
    values: &[&BigRational],
    context: &Context,
) -> Result<Option<RationalFunction>> {
    let [above, below] = parts(values);
    let count = points.len();
    let powers = count as f64 * (points[count - 1] as f64).log2();
    let height = lift::minor_bits(count, lift::height(&above).max(lift::height(&below)) + powers);
    let check = |fit: &Fit, lifted: &lift::Lifted| {
        if !fit.is_confirmed {
            return Ok(Some(None));
        }
        lifted.fractions(|mut coefficients, _| {
            let denominator = ZPoly::from(coefficients.split_off(fit.numerator_length));
            let (numerator, mut has_pole) = (ZPoly::from(coefficients), false);
            for ((&point, above), below) in points.iter().zip(&above).zip(&below) {
                let [r, s] = [&numerator, &denominator].map(|f| value_at(f, point));
                if integer::mul(&r, below) != integer::mul(&s, above) {
                    return Ok(None);
                }
                has_pole |= s.is_zero();
            }
            // A common factor of r and s would divide M.
            Ok(Some((!has_pole).then(|| from_coprime(numerator, denominator))))
        })
    };
    let work = cost::rational_interpolation(count as f64).work;
    Lift::new("interpolating", &[&above, &below], work, context)
        .unlucky(2.0 * (count + 1) as f64 * height)
        .by_check(height, |field, parts| image(field, points, &parts[0], &parts[1]), check)
}

/// Whether one prime shows that [`through`] will find nothing, which is far cheaper than lifting.
pub fn is_hopeless(points: &[u64], values: &[&BigRational]) -> bool {
    let field = Field::new(lift::prime(0));
    let [above, below] = parts(values).map(|part| field.reduce_all(&part));
    image(field, points, &above, &below).is_some_and(|(fit, _)| !fit.is_confirmed)
}

fn parts(values: &[&BigRational]) -> [Vec<BigInt>; 2] {
    [BigRational::numer, BigRational::denom]
        .map(|part| values.iter().map(|value| part(value).clone()).collect())
}

fn value_at(f: &ZPoly, point: u64) -> BigInt {
    f.coefficients().iter().rev().fold(BigInt::ZERO, |sum, c| sum * point + c)
}

/// The coefficients of the numerator, and then of the monic denominator.
fn image(field: Field, points: &[u64], above: &[u64], below: &[u64]) -> Image<Fit> {
    let value = |(&above, &below)| Some(field.mul(above, field.inv(below)?));
    let values = above.iter().zip(below).map(value).collect::<Option<Vec<_>>>()?;
    let vanishing = |f: Vec<u64>, &point| fp::mul(field, &f, &[field.neg(point), 1]);
    let mut earlier = [points.iter().fold(vec![1], vanishing), Vec::new()];
    let mut current = [fp::interpolate(field, points, &values).ok()?, vec![1]];
    let unknowns = |[r, s]: &[Vec<u64>; 2]| r.len() + s.len() - 1;
    let (mut best, mut steps) = (current.clone(), 0);
    while !current[0].is_empty() {
        if unknowns(&current) < unknowns(&best) {
            best.clone_from(&current);
        }
        let (quotient, remainder) = fp::div_rem(field, &earlier[0], &current[0]);
        let cofactor = fp::sub(field, &earlier[1], &fp::mul(field, &quotient, &current[1]));
        earlier = std::mem::replace(&mut current, [remainder, cofactor]);
        steps += 1;
    }
    let is_confirmed = unknowns(&best) < points.len();
    let fit = Fit { steps, is_confirmed, numerator_length: best[0].len() };
    let scale = field.inv(*best[1].last()?)?;
    Some((fit, fp::scaled(field, &best.concat(), scale)))
}
