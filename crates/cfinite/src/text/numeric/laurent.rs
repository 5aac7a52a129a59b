//! Series that may start at any power.

use cfinite_poly::kernel::{Reshape, qpoly_over};
use cfinite_poly::{BigRational, QPoly, Series};
use num_traits::Zero;

/// x^`shift`·`unit`. The unit starts with a term that is not 0, or else has no known term at all.
#[derive(Clone, Debug)]
pub struct Laurent {
    pub shift: i64,
    pub unit: Series,
}

impl Laurent {
    /// x^`shift`·`series`.
    pub fn new(shift: i64, series: Series) -> Self {
        let zeros = series.valuation().unwrap_or(series.precision());
        if zeros == 0 {
            return Self { shift, unit: series };
        }
        let (whole, denominator) = series.polynomial().integer_parts();
        let unit = qpoly_over(whole.unshifted(zeros), denominator.clone());
        Self {
            shift: shift.saturating_add(zeros as i64),
            unit: Series::new(unit, series.precision() - zeros),
        }
    }

    pub fn constant(value: BigRational, precision: usize) -> Self {
        Self::new(0, Series::new(QPoly::constant(value), precision))
    }

    /// O(x^`power`).
    pub fn unknown_from(power: i64) -> Self {
        Self { shift: power, unit: Series::new(QPoly::zero(), 0) }
    }

    /// Whether every known term is 0.
    pub fn seems_zero(&self) -> bool {
        self.unit.precision() == 0
    }

    /// The first power whose coefficient is not known.
    pub fn end(&self) -> i64 {
        self.shift.saturating_add(self.unit.precision() as i64)
    }

    /// The coefficient of a power before the [`end`](Self::end).
    pub fn coefficient(&self, power: i64) -> BigRational {
        let place = power.checked_sub(self.shift).and_then(|place| usize::try_from(place).ok());
        place.and_then(|place| self.unit.coefficient(place)).unwrap_or_else(BigRational::zero)
    }

    /// This over x^`shift`, which must leave no pole, to at most `most` terms.
    pub fn series_from(&self, shift: i64, most: usize) -> Series {
        let capped = |to: i64| usize::try_from(to.abs_diff(shift)).map_or(most, |n| n.min(most));
        let (zeros, precision) = (capped(self.shift), capped(self.end()));
        let unit = self.unit.truncate(precision - zeros);
        let (whole, denominator) = unit.polynomial().integer_parts();
        Series::new(qpoly_over(whole.shifted(zeros), denominator.clone()), precision)
    }

    pub fn neg(&self) -> Self {
        Self { shift: self.shift, unit: -&self.unit }
    }

    pub fn add(&self, other: &Self) -> Self {
        let (low, high) = if self.shift <= other.shift { (self, other) } else { (other, self) };
        Self::new(low.shift, &low.unit + &high.series_from(low.shift, low.unit.precision()))
    }

    /// The number of terms that are stored, and the bits of the longest.
    pub fn size(&self) -> (f64, f64) {
        let (whole, denominator) = self.unit.polynomial().integer_parts();
        (whole.length() as f64, (whole.height() + denominator.bits()) as f64)
    }
}
