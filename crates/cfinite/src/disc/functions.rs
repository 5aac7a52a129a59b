//! Conversions of discs, and their elementary functions.

use cfinite_poly::kernel::{integer, rational};
use cfinite_poly::{BigInt, BigRational, Interval, ZPoly};
use num_traits::{One, Signed, Zero};

use super::{DOUBLE_BITS, Disc};

/// The exponential series is summed below 2 to minus this power.
const REDUCTION_BITS: i128 = 16;

impl Disc {
    pub fn fraction(value: &BigRational, precision: u64) -> Self {
        let numerator = Self::integer(value.numer().clone(), precision);
        if value.is_integer() || value.is_zero() {
            return numerator;
        }
        let denominator = Self::integer(value.denom().clone(), precision);
        numerator.over(&denominator).expect("a rounded denominator keeps its leading bits")
    }

    pub fn coefficients(f: &ZPoly, precision: u64) -> Vec<Self> {
        f.coefficients().iter().map(|c| Self::integer(c.clone(), precision)).collect()
    }

    /// Whether this is exactly zero.
    pub fn is_zero(&self) -> bool {
        self.ceiling().is_none()
    }

    pub fn may_be_real(&self) -> bool {
        self.imaginary.abs() <= self.radius
    }

    /// The real parts. The caller has checked that the exponent is small enough to write out.
    pub fn real_parts(&self) -> Interval {
        let unit = rational::pow(&BigInt::from(2).into(), self.exponent as i64);
        let end = |mantissa: BigInt| rational::mul(&mantissa.into(), &unit);
        Interval::new(end(&self.real - &self.radius), end(&self.real + &self.radius))
            .expect("a radius is not negative")
    }

    /// log2 of the modulus of the centre, roughly.
    pub fn log2(&self) -> f64 {
        integer::log2(&self.norm()) / 2.0 + self.exponent as f64
    }

    /// The quotient, unless the divisor may be zero.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        Some(self * &divisor.recip()?)
    }

    /// Adds a·b. An exact zero costs nothing.
    pub fn add_product(&mut self, a: &Self, b: &Self) {
        if !a.is_zero() && !b.is_zero() {
            *self = &*self + &(a * b);
        }
    }

    /// The first `count` Taylor coefficients here of the polynomial with these `coefficients`.
    pub fn taylor(&self, coefficients: &[Self], count: usize) -> Vec<Self> {
        let mut series = vec![Self::default(); count];
        for c in coefficients.iter().rev() {
            for j in (0..count).rev() {
                let mut next = if j == 0 { c.clone() } else { series[j - 1].clone() };
                next.add_product(&series[j], self);
                series[j] = next;
            }
        }
        series
    }

    /// By the series at a small fraction 2^−k of the argument, and k squarings.
    pub fn exp(&self, precision: u64) -> Self {
        let mut sum = Self::integer(BigInt::one(), precision);
        let Some(top) = self.ceiling() else { return sum };
        let halvings = (top + 1 + REDUCTION_BITS).max(0);
        let small = Self { exponent: self.exponent - halvings, ..self.clone() };
        let mut term = sum.clone();
        for k in 1..=precision / REDUCTION_BITS as u64 + 1 {
            term = (&term * &small).over(&Self::integer(k, precision)).expect("k is not zero");
            sum = &sum + &term;
        }
        // All later terms together are smaller than the last.
        (0..halvings).fold(&sum + &term.spun(), |power, _| &power * &power)
    }

    /// The logarithm of a positive number x, by Newton's iteration y ← y + x·exp(−y) − 1.
    pub fn ln(&self, precision: u64) -> Self {
        let rough = BigRational::from_float(self.log2() * std::f64::consts::LN_2);
        let mut y = Self::fraction(&rough.expect("the number is positive"), precision);
        let one = Self::integer(1, precision);
        for _ in 0..=(4 * precision / DOUBLE_BITS).max(1).ilog2() {
            let centre = y.centre(precision);
            let step = &(self * &(-&centre).exp(precision)) - &one;
            // |ln(1 + s) − s| ≤ s² for |s| ≤ 1/2.
            y = &(&centre + &step) + &(&step * &step).spun();
        }
        y
    }
}

#[cfg(test)]
mod tests {
    use cfinite_poly::kernel::testing::{check, q};

    use super::*;

    #[test]
    fn known_values() {
        let digits = |disc: Disc| disc.real_parts().decimal(30).unwrap();
        assert_eq!(digits(Disc::integer(1, 200).exp(200)), "2.71828182845904523536028747135");
        assert_eq!(digits(Disc::integer(2, 200).ln(200)), "0.693147180559945309417232121458");
        let values =
            Disc::integer(2, 64).taylor(&Disc::coefficients(&"x^3-1".parse().unwrap(), 64), 3);
        assert!(values.iter().zip(["7", "12", "6"]).all(|(d, v)| d.real_parts().contains(q(v))));
    }

    #[test]
    fn the_exponential_undoes_the_logarithm() {
        check(20, |random| {
            let (x, precision) = (random.rational(90).abs() + q("1/1000"), random.pick(&[90, 300]));
            let back = Disc::fraction(&x, precision).ln(precision).exp(precision);
            assert!(back.real_parts().contains(&x) && back.accuracy() + 70 > precision);
        });
    }
}
