//! Moving and measuring the coefficients of a polynomial.

use std::iter::repeat_n;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::ZPoly;
use crate::arith::integer;

/// What algorithms need of a [`ZPoly`] beyond its public methods. None of these checks a limit.
pub trait Reshape {
    /// The count of coefficients: degree + 1, or 0.
    fn length(&self) -> usize;
    /// The lowest power that occurs; 0 for the zero polynomial.
    fn valuation(&self) -> usize;
    /// The bits of the longest coefficient.
    fn height(&self) -> u64;
    /// An upper bound on log2 of the Euclidean norm; 0 for the zero polynomial.
    fn log2_norm(&self) -> f64;
    /// The product with x^`places`.
    fn shifted(&self, places: usize) -> ZPoly;
    /// The coefficients of the given powers, moved down to start at x^0.
    fn window(&self, powers: Range<usize>) -> ZPoly;
    /// The quotient by x^`places`, dropping lower terms.
    fn unshifted(&self, places: usize) -> ZPoly {
        self.window(places..usize::MAX)
    }
    /// x^(`length` − 1)·f(1/x), for a length of at least the polynomial's own.
    fn reversed(&self, length: usize) -> ZPoly;
    /// f(x^`step`), for a positive step.
    fn inflated(&self, step: usize) -> ZPoly;
    /// The polynomial whose coefficient k is coefficient `first + k·step` of this one.
    fn decimated(&self, first: usize, step: usize) -> ZPoly;
    /// f(`factor`·x).
    fn dilated(&self, factor: &BigInt) -> ZPoly;
    /// `factor`^(`length` − 1)·f(x/`factor`), for a length of at least the polynomial's own.
    fn contracted(&self, factor: &BigInt, length: usize) -> ZPoly;
}

impl Reshape for ZPoly {
    fn length(&self) -> usize {
        self.len()
    }

    fn valuation(&self) -> usize {
        self.coefficients.iter().position(|c| !c.is_zero()).unwrap_or(0)
    }

    fn height(&self) -> u64 {
        self.coefficients.iter().map(BigInt::bits).max().unwrap_or(0)
    }

    fn log2_norm(&self) -> f64 {
        let top = self.height() as f64;
        let square = |c| (2.0 * (integer::log2(c) - top)).exp2();
        let squares: f64 = self.coefficients.iter().map(square).sum();
        // The margin covers rounding, for any polynomial that fits in memory.
        (top + squares.log2() / 2.0).max(0.0) * (1.0 + 1e-12) + 1e-5
    }

    fn shifted(&self, places: usize) -> ZPoly {
        repeat_n(&super::ZERO, places).chain(&self.coefficients).collect()
    }

    fn window(&self, powers: Range<usize>) -> ZPoly {
        self.coefficients.iter().take(powers.end).skip(powers.start).collect()
    }

    fn reversed(&self, length: usize) -> ZPoly {
        assert!(length >= self.len(), "reversing would drop coefficients");
        (0..length).rev().map(|power| self.coefficient(power)).collect()
    }

    fn inflated(&self, step: usize) -> ZPoly {
        let mut spread = vec![BigInt::ZERO; self.degree().map_or(0, |degree| degree * step + 1)];
        for (slot, coefficient) in spread.iter_mut().step_by(step).zip(&self.coefficients) {
            slot.clone_from(coefficient);
        }
        spread.into()
    }

    fn decimated(&self, first: usize, step: usize) -> ZPoly {
        self.coefficients.iter().skip(first).step_by(step).collect()
    }

    fn dilated(&self, factor: &BigInt) -> ZPoly {
        if factor.is_one() {
            return self.clone();
        }
        times_powers(self.coefficients.iter(), factor).collect()
    }

    fn contracted(&self, factor: &BigInt, length: usize) -> ZPoly {
        if factor.is_one() {
            return self.clone();
        }
        let from_the_top = (0..length).rev().map(|power| self.coefficient(power));
        let mut scaled: Vec<BigInt> = times_powers(from_the_top, factor).collect();
        scaled.reverse();
        scaled.into()
    }
}

/// Multiplies the k-th value by `base`^k. Runs of zeros cost one power, and twos are shifts.
fn times_powers<'a>(
    values: impl Iterator<Item = &'a BigInt>,
    base: &BigInt,
) -> impl Iterator<Item = BigInt> {
    let twos = base.trailing_zeros().unwrap_or(0);
    let odd = base >> twos;
    let (mut power, mut exponent) = (BigInt::one(), 0);
    (0..).zip(values).map(move |(k, value)| {
        if value.is_zero() {
            return BigInt::ZERO;
        }
        match k - exponent {
            _ if odd.is_one() => return value << (twos * k),
            1 => power = integer::mul(&power, &odd),
            gap => power = integer::mul(&power, &integer::pow(&odd, gap)),
        }
        exponent = k;
        integer::mul(value, &power) << (twos * k)
    })
}
