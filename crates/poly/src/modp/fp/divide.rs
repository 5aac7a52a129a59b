//! Division with remainder, and arithmetic modulo a polynomial.

use num_bigint::BigUint;

use super::mul::{Plan, Spectrum, mul, mul_window};
use super::series::{series_div, series_inverse};
use super::{add, invert, reversed, sub, trimmed};
use crate::arith::transform::Shape;
use crate::arith::word::Field;
use crate::base::tuning::FP_NEWTON_MIN_LEN;

/// [`div_rem`] by long division.
pub fn div_rem_naive(field: Field, a: &[u64], b: &[u64]) -> (Vec<u64>, Vec<u64>) {
    let degree = b.len() - 1;
    let inverse = invert(field, b[degree]);
    let mut remainder = a.to_vec();
    let mut quotient = vec![0; a.len().saturating_sub(degree)];
    for (power, digit) in quotient.iter_mut().enumerate().rev() {
        *digit = field.mul(remainder[power + degree], inverse);
        field.add_scaled(&mut remainder[power..], &b[..degree], field.neg(*digit));
    }
    remainder.truncate(degree);
    (quotient, trimmed(remainder))
}

/// The quotient and remainder of `a` by the nonzero `b`.
pub fn div_rem(field: Field, a: &[u64], b: &[u64]) -> (Vec<u64>, Vec<u64>) {
    let (degree, length) = (b.len() - 1, (a.len() + 1).saturating_sub(b.len()));
    if length.min(degree) < FP_NEWTON_MIN_LEN {
        return div_rem_naive(field, a, b);
    }
    let quotient = reversed(&series_div(field, &reversed(&a[degree..]), &reversed(b), length));
    let remainder = sub(field, &a[..degree], &mul_window(field, &quotient, b, 0..degree));
    (quotient, remainder)
}

/// The ring of polynomials modulo a fixed one, whose leading coefficient is a unit.
pub struct Modulus {
    field: Field,
    f: Vec<u64>,
    barrett: Option<Barrett>,
}

/// Stored transforms: of ⌊x^2d / f⌋ for the quotient, and of f wrapped around for the remainder.
struct Barrett {
    whole: Plan,
    reciprocal: Spectrum,
    wrapped: Plan,
    f: Spectrum,
    size: usize,
}

/// `f` modulo x^`size` − 1.
fn wrap(field: Field, f: &[u64], size: usize) -> Vec<u64> {
    let (low, high) = f.split_at(size.min(f.len()));
    add(field, low, high)
}

impl Modulus {
    /// The ring modulo the nonzero `f`.
    pub fn new(field: Field, f: &[u64]) -> Self {
        let degree = f.len() - 1;
        let barrett = (degree >= FP_NEWTON_MIN_LEN).then(|| {
            let (whole, shape) =
                (Plan::new(field, Shape::truncated(2 * degree)), Shape::cyclic(degree));
            let reciprocal =
                whole.forward(&reversed(&series_inverse(field, &reversed(f), degree + 1)));
            let wrapped = Plan::new(field, shape);
            Barrett {
                f: wrapped.forward(&wrap(field, f, shape.size)),
                whole,
                reciprocal,
                wrapped,
                size: shape.size,
            }
        });
        Self { field, f: f.to_vec(), barrett }
    }

    /// The remainder of any polynomial.
    pub fn reduce(&self, a: &[u64]) -> Vec<u64> {
        let (field, degree) = (self.field, self.f.len() - 1);
        let fits = (degree + 8..=2 * degree).contains(&a.len());
        let Some(Barrett { whole, reciprocal, wrapped, f, size }) =
            self.barrett.as_ref().filter(|_| fits)
        else {
            return div_rem(field, a, &self.f).1;
        };
        let quotient =
            whole.product(whole.forward(&a[degree..]), Some(reciprocal), None, degree..a.len());
        let multiple = wrapped.product(wrapped.forward(&quotient), Some(f), None, 0..degree);
        sub(field, super::head(&wrap(field, a, *size), degree), &multiple)
    }

    /// The product of two remainders.
    pub fn mul(&self, a: &[u64], b: &[u64]) -> Vec<u64> {
        self.reduce(&mul(self.field, a, b))
    }

    /// A power of a remainder.
    pub fn pow(&self, a: &[u64], exponent: &BigUint) -> Vec<u64> {
        (0..exponent.bits()).rev().fold(self.reduce(&[1]), |power, bit| {
            let square = self.mul(&power, &power);
            if exponent.bit(bit) { self.mul(&square, a) } else { square }
        })
    }

    /// A power of x.
    pub fn pow_x(&self, exponent: &BigUint) -> Vec<u64> {
        self.pow(&[0, 1], exponent)
    }
}
