//! Real numbers in fixed point, with proved errors.

use std::ops::{Add, Div, Mul, Sub};

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use num_traits::{One, Signed, Zero};

use crate::chain::enclosures::between;
use crate::error::Result;

/// The reals within `radius` units of `middle` units, where a unit is 2^−`bits`. Both operands of
/// an operation have the same unit.
#[derive(Clone, Debug)]
pub(crate) struct Fixed {
    middle: BigInt,
    radius: BigInt,
    bits: u64,
}

impl Fixed {
    pub fn whole(value: impl Into<BigInt>, bits: u64) -> Self {
        Self { middle: value.into() << bits, radius: BigInt::ZERO, bits }
    }

    /// π = 16·arctan(1/5) − 4·arctan(1/239), by Machin.
    pub fn pi(bits: u64, context: &Context) -> Result<Self> {
        let arctan = |factor: u8, inverse: u32| -> Result<Self> {
            let mut power = (BigInt::from(factor) << bits) / inverse;
            let (mut middle, mut terms) = (BigInt::ZERO, 0_u64);
            while !power.is_zero() {
                context.report("computing pi", terms, None)?;
                let term = &power / (2 * terms + 1);
                middle += if terms.is_multiple_of(2) { term } else { -term };
                (power, terms) = (power / (inverse * inverse), terms + 1);
            }
            // Each term errs by under a unit, and so does the rest of the alternating series.
            Ok(Self { middle, radius: (terms + 1).into(), bits })
        };
        Ok(&arctan(16, 5)? - &arctan(4, 239)?)
    }

    /// The cosine and the sine of a number from 0 to 1.
    pub fn cos_sin(&self, context: &Context) -> Result<[Self; 2]> {
        let mut sums = [0, 0].map(|zero| Self::whole(zero, self.bits));
        let (mut term, mut power) = (Self::whole(1, self.bits), 0);
        while !term.middle.is_zero() {
            context.report("computing a sine", power as u64, None)?;
            let sum = &mut sums[power % 2];
            *sum = if power % 4 < 2 { &*sum + &term } else { &*sum - &term };
            power += 1;
            term = (&term * self).over(&power.into());
        }
        // Lagrange's remainder is at most the first term that is left out.
        Ok(sums.map(|sum| sum.widened(&term.radius)))
    }

    /// The arithmetic-geometric mean with a smaller positive number. It lies between the two means
    /// of every step.
    pub fn agm(&self, smaller: &Self) -> Self {
        let (mut high, mut low) = (self.clone(), smaller.clone());
        loop {
            let gap = &high - &low;
            if gap.middle <= gap.radius {
                return low.widened(&(gap.middle.abs() + gap.radius));
            }
            (high, low) = ((&high + &low).over(&2.into()), (&high * &low).sqrt());
        }
    }

    /// For a number that is positive throughout.
    pub fn sqrt(&self) -> Self {
        let root = |end: BigInt| (end << self.bits).sqrt();
        let (low, high) = (root(&self.middle - &self.radius), root(&self.middle + &self.radius));
        Self { radius: high + 1 - &low, middle: low, bits: self.bits }
    }

    pub fn pow(&self, exponent: u64) -> Self {
        let places = (0..u64::BITS - exponent.leading_zeros()).rev();
        places.fold(Self::whole(1, self.bits), |power, place| {
            let square = &power * &power;
            if exponent >> place & 1 == 1 { &square * self } else { square }
        })
    }

    /// The quotient by a positive integer.
    pub fn over(&self, divisor: &BigInt) -> Self {
        let [middle, radius] = [&self.middle, &self.radius].map(|it| integer::div(it, divisor));
        Self { middle, radius: radius + 2, bits: self.bits }
    }

    pub fn times(&self, factor: &BigRational) -> Self {
        let middle = integer::mul(&self.middle, factor.numer());
        let radius = integer::mul(&self.radius, &factor.numer().abs());
        Self { middle, radius, bits: self.bits }.over(factor.denom())
    }

    /// With so many more `units` of error.
    pub fn widened(self, units: &BigInt) -> Self {
        Self { radius: self.radius + units, ..self }
    }

    pub fn interval(&self) -> Interval {
        let end = |units| rational::smooth_ratio(units, BigInt::one() << self.bits, &2.into());
        between(end(&self.middle - &self.radius), end(&self.middle + &self.radius))
    }
}

impl Add for &Fixed {
    type Output = Fixed;

    fn add(self, other: Self) -> Fixed {
        Fixed {
            middle: &self.middle + &other.middle,
            radius: &self.radius + &other.radius,
            ..*self
        }
    }
}

impl Sub for &Fixed {
    type Output = Fixed;

    fn sub(self, other: Self) -> Fixed {
        Fixed {
            middle: &self.middle - &other.middle,
            radius: &self.radius + &other.radius,
            ..*self
        }
    }
}

impl Mul for &Fixed {
    type Output = Fixed;

    fn mul(self, other: Self) -> Fixed {
        let spread = integer::mul(&(self.middle.abs() + &self.radius), &other.radius)
            + integer::mul(&self.radius, &other.middle.abs());
        // Rounding the middle and the radius costs a unit each.
        let middle = integer::mul(&self.middle, &other.middle) >> self.bits;
        Fixed { middle, radius: (spread >> self.bits) + 2, ..*self }
    }
}

impl Div for &Fixed {
    type Output = Fixed;

    /// (a + δ)/(b + ε) − a/b = (δ − ε·a/b)/(b + ε).
    fn div(self, divisor: Self) -> Fixed {
        let least = &divisor.middle - &divisor.radius;
        assert!(least.is_positive(), "the divisor is positive");
        let middle = integer::div(&(&self.middle << self.bits), &divisor.middle);
        let spread =
            (&self.radius << self.bits) + integer::mul(&(middle.abs() + 1), &divisor.radius);
        Fixed { middle, radius: integer::div(&spread, &least) + 2, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use cfinite_poly::kernel::testing::{check, q};

    use super::*;

    #[test]
    fn operations_hold_the_images_of_the_ends() {
        check(200, |random| {
            let bits = random.pick(&[0, 3, 70]);
            let mut ball =
                || Fixed { middle: random.nonzero(bits + 9), radius: random.below(9).into(), bits };
            let (a, b) = (ball(), ball());
            let ends = |it: &Fixed| [it.interval().low().clone(), it.interval().high().clone()];
            let positive = Fixed { middle: b.middle.abs() + 9, ..b.clone() };
            for (x, side) in itertools::iproduct!(ends(&a), 0..2) {
                let (y, z) = (&ends(&b)[side], &ends(&positive)[side]);
                assert!((&a * &b).interval().contains(&x * y));
                assert!((&a - &b).interval().contains(&x - y));
                assert!((&a / &positive).interval().contains(&x / z));
                assert!(a.times(y).interval().contains(&x * y));
                assert!(a.pow(5).interval().contains(x.pow(5)));
                let [low, high] = ends(&positive.sqrt());
                assert!((low.is_negative() || low.pow(2) <= *z) && *z <= high.pow(2));
            }
        });
    }

    #[test]
    fn known_values_are_enclosed_at_every_precision() {
        let context = Context::new();
        let decimal = |digits: &str| q(digits) / q("10").pow(39);
        for bits in 16..110 {
            let (pi, one) = (Fixed::pi(bits, &context).unwrap(), Fixed::whole(1, bits));
            assert!(pi.interval().contains(decimal("3141592653589793238462643383279502884197")));
            let [cos, sin] = pi.over(&6.into()).cos_sin(&context).unwrap();
            assert!(sin.interval().contains((1, 2)) && cos.pow(2).interval().contains((3, 4)));
            let mean = Fixed::whole(2, bits).sqrt().agm(&one);
            assert!(mean.interval().contains(decimal("1198140234735592207439922492280323878227")));
            assert!([pi, cos, mean].iter().all(|it| it.radius.bits() < 12));
        }
    }
}
