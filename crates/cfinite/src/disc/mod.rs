//! Complex floating-point numbers that carry a bound on their error.

mod functions;
mod roots;

use std::cmp::Ordering;
use std::f64::consts::TAU;
use std::ops::{Add, Mul, Neg, Sub};

use cfinite_poly::BigInt;
use cfinite_poly::kernel::integer;
use num_traits::{Signed, ToPrimitive, Zero};
pub use roots::RootFinder;

/// Cutting off two coordinates and the radius moves the edge by less than √2 + 1 units.
const ROUNDING_UNITS: u8 = 3;
/// The bits of a double's mantissa that are used.
const DOUBLE_BITS: u64 = 52;

/// The numbers within `radius` of `real` + i·`imaginary`, all in units of 2^`exponent`.
///
/// The result of an operation holds its value for all numbers in the operands.
#[derive(Clone, Debug, Default)]
pub struct Disc {
    real: BigInt,
    imaginary: BigInt,
    radius: BigInt,
    exponent: i128,
    /// The bits that results keep.
    precision: u64,
}

impl Disc {
    pub fn integer(value: impl Into<BigInt>, precision: u64) -> Self {
        Self { real: value.into(), precision, ..Self::default() }.rounded()
    }

    /// The square root of an integer that is not negative.
    pub fn sqrt(value: &BigInt, precision: u64) -> Self {
        let (real, exponent) = ((value << (2 * precision)).sqrt(), -i128::from(precision));
        Self { real, radius: 1.into(), exponent, precision, ..Self::default() }.rounded()
    }

    /// A point near 2^`log_modulus`·e^(2πi·`turns`).
    pub fn polar(log_modulus: f64, turns: f64, precision: u64) -> Self {
        let length = (log_modulus - log_modulus.floor() + DOUBLE_BITS as f64).exp2();
        let (sine, cosine) = (TAU * turns).sin_cos();
        let [real, imaginary] = [cosine, sine].map(|part| BigInt::from((part * length) as i64));
        let exponent = log_modulus.floor() as i128 - i128::from(DOUBLE_BITS);
        Self { real, imaginary, radius: BigInt::ZERO, exponent, precision }
    }

    fn bits(&self) -> u64 {
        self.real.bits().max(self.imaginary.bits()).max(self.radius.bits())
    }

    /// How many leading bits are certain.
    pub fn accuracy(&self) -> u64 {
        if self.radius.is_zero() { u64::MAX } else { self.bits() - self.radius.bits() }
    }

    /// Its coordinates are below 2 to this power; none for an exact zero.
    pub fn ceiling(&self) -> Option<i128> {
        (self.bits() > 0).then(|| self.exponent + i128::from(self.bits()))
    }

    /// The same disc, or a slightly larger one, in other units.
    fn in_units(&self, exponent: i128) -> Self {
        let places = self.exponent - exponent;
        let down = u64::try_from(-places).unwrap_or(u64::MAX).min(self.bits());
        let scaled = |part: &BigInt| if places >= 0 { part << places } else { part >> down };
        let rounding = if places < 0 { ROUNDING_UNITS } else { 0 };
        Self {
            real: scaled(&self.real),
            imaginary: scaled(&self.imaginary),
            radius: scaled(&self.radius) + rounding,
            exponent,
            precision: self.precision,
        }
    }

    fn rounded(self) -> Self {
        match self.bits().saturating_sub(self.precision) {
            0 => self,
            excess => self.in_units(self.exponent + i128::from(excess)),
        }
    }

    /// Both discs in the same units, which suit the larger.
    fn aligned(&self, other: &Self) -> [Self; 2] {
        let precision = self.precision.max(other.precision);
        let top = self.ceiling().max(other.ceiling()).unwrap_or(0);
        let exponent = top - i128::from(precision);
        [self, other].map(|disc| match disc.ceiling() {
            Some(_) => Self { precision, ..disc.in_units(exponent) },
            None => Self { exponent, precision, ..Self::default() },
        })
    }

    /// The centre, for work with `precision` bits.
    pub fn centre(&self, precision: u64) -> Self {
        Self { radius: BigInt::ZERO, precision, ..self.clone() }
    }

    /// An upper bound on the modulus of the centre.
    fn reach(&self) -> BigInt {
        self.real.abs() + self.imaginary.abs()
    }

    fn norm(&self) -> BigInt {
        &self.real * &self.real + &self.imaginary * &self.imaginary
    }

    /// A disc round 0 that holds this one, however it is rotated.
    pub fn spun(&self) -> Self {
        let Self { real, radius, exponent, precision, .. } = self.modulus();
        Self { radius: real + radius, exponent, precision, ..Self::default() }
    }

    pub fn modulus(&self) -> Self {
        if self.imaginary.is_zero() {
            return Self { real: self.real.abs(), ..self.clone() };
        }
        let [wide, _] = self.aligned(&Self::default());
        Self { real: wide.norm().sqrt(), imaginary: BigInt::ZERO, radius: wide.radius + 1, ..wide }
    }

    /// A disc centred on the real axis that holds this one, if this one meets the axis.
    pub fn on_real_axis(&self) -> Option<Self> {
        let height = self.imaginary.abs();
        (height <= self.radius).then(|| Self {
            imaginary: BigInt::ZERO,
            radius: &self.radius + height,
            ..self.clone()
        })
    }

    /// The side of the real axis on which the centre lies.
    pub fn side(&self) -> Ordering {
        self.imaginary.cmp(&BigInt::ZERO)
    }

    /// The sign of every real part, if they share one that is not zero.
    pub fn sign(&self) -> Option<Ordering> {
        (self.real.magnitude() > self.radius.magnitude()).then(|| self.real.cmp(&BigInt::ZERO))
    }

    /// Whether every real part is below every one of `other`.
    pub fn is_below(&self, other: &Self) -> bool {
        (self - other).sign() == Some(Ordering::Less)
    }

    pub fn may_be_zero(&self) -> bool {
        self.norm() <= &self.radius * &self.radius
    }

    /// The argument of the centre, roughly, as a fraction of a full turn.
    pub fn turns(&self) -> f64 {
        let excess = self.bits().saturating_sub(DOUBLE_BITS);
        let double = |part: &BigInt| (part >> excess).to_f64().unwrap_or(0.0);
        double(&self.imaginary).atan2(double(&self.real)) / TAU
    }

    /// A real interval that holds the real parts of both discs.
    pub fn hull(&self, other: &Self) -> Self {
        let [a, b] = self.aligned(other);
        let low = (&a.real - &a.radius).min(&b.real - &b.radius);
        let high = (&a.real + &a.radius).max(&b.real + &b.radius);
        let (real, radius) = (&high + &low, high - low);
        Self { real, imaginary: BigInt::ZERO, radius, exponent: a.exponent - 1, ..a }
    }

    /// The reciprocal, unless the disc may hold zero. It errs by at most r/(|z|·(|z| − r)).
    pub fn recip(&self) -> Option<Self> {
        let norm = self.norm();
        let least = norm.sqrt();
        if least <= self.radius {
            return None;
        }
        let places = self.precision + least.bits();
        let margin = &least * (&least - &self.radius);
        let reciprocal = Self {
            real: integer::div(&(&self.real << places), &norm),
            imaginary: -integer::div(&(&self.imaginary << places), &norm),
            radius: integer::div(&(&self.radius << places), &margin) + ROUNDING_UNITS,
            exponent: -self.exponent - i128::from(places),
            precision: self.precision,
        };
        Some(reciprocal.rounded())
    }

    pub fn pow(&self, exponent: u64) -> Self {
        let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
        bits.fold(Self::integer(1, self.precision), |power, bit| {
            let square = &power * &power;
            if exponent >> bit & 1 == 1 { &square * self } else { square }
        })
    }
}

impl Add for &Disc {
    type Output = Disc;

    fn add(self, other: Self) -> Disc {
        let [mut sum, other] = self.aligned(other);
        sum.real += other.real;
        sum.imaginary += other.imaginary;
        sum.radius += other.radius;
        sum
    }
}

impl Neg for &Disc {
    type Output = Disc;

    fn neg(self) -> Disc {
        Disc {
            real: -&self.real,
            imaginary: -&self.imaginary,
            radius: self.radius.clone(),
            ..*self
        }
    }
}

impl Sub for &Disc {
    type Output = Disc;

    fn sub(self, other: Self) -> Disc {
        self + &-other
    }
}

impl Mul for &Disc {
    type Output = Disc;

    fn mul(self, other: Self) -> Disc {
        let product = Disc {
            real: &self.real * &other.real - &self.imaginary * &other.imaginary,
            imaginary: &self.real * &other.imaginary + &self.imaginary * &other.real,
            radius: (self.reach() + &self.radius) * &other.radius + other.reach() * &self.radius,
            exponent: self.exponent + other.exponent,
            precision: self.precision.max(other.precision),
        };
        product.rounded()
    }
}

#[cfg(test)]
mod tests {
    use cfinite_poly::kernel::testing::check;

    use super::*;

    /// Whether the centre of `fine` lies in `rough`.
    fn holds(rough: &Disc, fine: &Disc) -> bool {
        let exponent = rough.exponent.min(fine.exponent);
        let (rough, fine) = (rough.in_units(exponent), fine.in_units(exponent));
        let (across, up) = (rough.real - fine.real, rough.imaginary - fine.imaginary);
        across.pow(2) + up.pow(2) <= rough.radius.pow(2)
    }

    #[test]
    fn rough_results_hold_fine_ones() {
        check(300, |r| {
            let points =
                [(); 3].map(|()| (r.between(-90, 90) as f64 / 7.0, r.between(0, 11) as f64));
            let (rough, exponent) = (r.pick(&[8, 12, 30]), r.below(9) as u64);
            let results = |precision| {
                let [a, b, c] = points.map(|(log, hour)| Disc::polar(log, hour / 12.0, precision));
                let mixed = &(&a * &b) - &c.pow(exponent);
                [(&mixed + &a).recip(), Some(mixed.modulus()), Some(mixed)]
            };
            for (rough, fine) in results(rough).into_iter().zip(results(2000)) {
                let Some(rough) = rough else { continue };
                let fine = fine.unwrap();
                assert!(holds(&rough, &fine) && holds(&rough.spun(), &-&fine));
            }
        });
    }
}
