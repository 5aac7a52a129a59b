//! Products, and transforms that can be reused.

use std::ops::Range;

use super::{head, trimmed, wrap};
use crate::arith::transform::garner::{self, Digits};
use crate::arith::transform::lanes::MAX_PRIME;
use crate::arith::transform::{Buffer, Shape, Transform};
use crate::arith::word::{Field, narrow};
use crate::base::tuning::FP_TRANSFORM_MIN_LEN;

/// A transformed polynomial: a list of values for each prime of its plan.
pub struct Spectrum([Buffer; 4]);

/// Transforms of one shape: modulo the field's own prime if that has the roots, else modulo enough
/// fixed primes to hold a sum of two products over the integers.
pub struct Plan {
    field: Field,
    size: usize,
    transforms: Vec<Transform>,
}

fn fixed_primes(field: Field, length: usize) -> usize {
    garner::primes_needed(2 * u64::from(field.modulus().ilog2() + 1), 2 * length)
}

impl Plan {
    pub fn new(field: Field, shape: Shape) -> Self {
        let fixed = || garner::transforms_for(field.modulus(), shape);
        Self {
            field,
            size: shape.size,
            transforms: Transform::new(field.modulus(), shape).map_or_else(fixed, |own| vec![own]),
        }
    }

    /// The transform of `f` modulo x^size − 1.
    pub fn forward(&self, f: &[u64]) -> Spectrum {
        if f.len() > self.size {
            return self.forward(&wrap(self.field, f, self.size));
        }
        let mut spectrum = Spectrum(Default::default());
        for (transform, values) in self.transforms.iter().zip(&mut spectrum.0) {
            transform.forward(f, &[], self.field.modulus() <= transform.field().modulus(), values);
        }
        spectrum
    }

    /// The `window` of a·b, or of a².
    pub fn product(&self, mut a: Spectrum, b: Option<&Spectrum>, window: Range<usize>) -> Vec<u64> {
        self.backward(window, |prime, transform| {
            transform.multiply(&mut a.0[prime], b.map(|b| &*b.0[prime]));
            std::mem::take(&mut a.0[prime])
        })
    }

    /// The `window` of a·b + c·d.
    pub fn sum_of_products(&self, factors: [&Spectrum; 4], window: Range<usize>) -> Vec<u64> {
        self.backward(window, |prime, transform| {
            transform.sum_of_products(factors.map(|factor| &*factor.0[prime]))
        })
    }

    /// The `window` of the polynomial with these `values` modulo each prime.
    fn backward(
        &self,
        window: Range<usize>,
        mut values: impl FnMut(usize, &Transform) -> Buffer,
    ) -> Vec<u64> {
        if let [own] = &self.transforms[..]
            && own.field() == self.field
        {
            return own.residues(&mut values(0, own), window);
        }
        let mut digits = Digits::new(window, self.transforms.len());
        for (prime, transform) in self.transforms.iter().enumerate() {
            digits.push(transform, &mut values(prime, transform));
        }
        digits.residues(self.field)
    }
}

fn has_own_roots(field: Field) -> bool {
    field.modulus() <= MAX_PRIME && field.modulus() % 1024 == 1
}

/// Modulo about how many primes a product of this length is transformed.
pub fn transforms(field: Field, length: usize) -> usize {
    if has_own_roots(field) { 1 } else { fixed_primes(field, length) }
}

/// Whether a product whose shorter operand has this length is worth a transform.
pub fn wants_transform(field: Field, length: usize) -> bool {
    if length < FP_TRANSFORM_MIN_LEN {
        return false;
    }
    length
        >= FP_TRANSFORM_MIN_LEN
            * if has_own_roots(field) { 1 } else { 1 + transforms(field, length) }
}

/// The coefficients of the given `powers` in a·b.
pub fn mul_window(field: Field, a: &[u64], b: &[u64], powers: Range<usize>) -> Vec<u64> {
    let (a, b) = (head(a, powers.end), head(b, powers.end));
    if !wants_transform(field, a.len().min(b.len()).min(powers.len())) {
        return mul_naive(field, a, b, powers);
    }
    mul_transform(field, a, b, powers)
}

/// [`mul_window`] by the transform, for operands that are not empty and end within the window.
pub fn mul_transform(field: Field, a: &[u64], b: &[u64], powers: Range<usize>) -> Vec<u64> {
    let plan = Plan::new(field, Shape::for_window(a.len() + b.len() - 1, &powers));
    let other = (!std::ptr::eq(a, b)).then(|| plan.forward(b));
    plan.product(plan.forward(a), other.as_ref(), powers)
}

/// Multiplies series by `factor`, which is transformed only once. They are as long as it is.
pub fn multiplier(field: Field, factor: &[u64]) -> impl Fn(&[u64]) -> Vec<u64> + use<> {
    let length = factor.len();
    let plan = Plan::new(field, Shape::truncated(2 * length - 1));
    let spectrum = plan.forward(factor);
    move |f| plan.product(plan.forward(f), Some(&spectrum), 0..length)
}

/// [`mul_window`] pair by pair, with one reduction for each coefficient.
pub fn mul_naive(field: Field, a: &[u64], b: &[u64], powers: Range<usize>) -> Vec<u64> {
    if field.sums_in_a_word(a.len().min(b.len())) {
        return mul_in_words(field, a, b, powers);
    }
    let coefficient = |power: usize| {
        let first = (power + 1).saturating_sub(b.len());
        let (Some(a), Some(b)) = (a.get(first..), b.get(..power + 1 - first)) else { return 0 };
        field.sum_products(a.iter().copied().zip(b.iter().rev().copied()), b.len())
    };
    powers.map(coefficient).collect()
}

/// [`mul_naive`] row by row, where no sum passes a word.
fn mul_in_words(field: Field, a: &[u64], b: &[u64], powers: Range<usize>) -> Vec<u64> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    // Zeroed memory is slow to come by in small amounts.
    let mut sums: Vec<u64> = std::iter::repeat_n(0, powers.len()).collect();
    for (power, &factor) in short.iter().enumerate() {
        let sums = sums.get_mut(power.saturating_sub(powers.start)..).unwrap_or_default();
        let row = long.get(powers.start.saturating_sub(power)..).unwrap_or_default();
        add_narrow(sums, row, factor);
    }
    sums.iter_mut().for_each(|sum| *sum = field.reduce_word(*sum));
    sums
}

/// Adds `factor`·`row` to the `sums` without reducing, for factors below 2^32.
#[inline]
pub fn add_narrow(sums: &mut [u64], row: &[u64], factor: u64) {
    sums.iter_mut().zip(row).for_each(|(sum, &c)| *sum = sum.wrapping_add(narrow(factor, c)));
}

/// a·b.
pub fn mul(field: Field, a: &[u64], b: &[u64]) -> Vec<u64> {
    trimmed(mul_window(field, a, b, 0..(a.len() + b.len()).saturating_sub(1)))
}

/// The word operations in a product of this degree, modulo a transform prime.
pub fn mul_work(length: usize) -> f64 {
    1.5 * length as f64 * (length as f64 + 2.0).log2()
}
