//! Termwise powers.

use cfinite_poly::kernel::{Budget, Reshape, checked_pow, rational};
use cfinite_poly::{BigRational, Context};

use super::CFinite;
use crate::cost;
use crate::error::Result;

/// An order that has risen with each of this many factors is taken to go on rising.
const TREND_MIN_FACTORS: u64 = 8;

impl CFinite {
    /// The Hadamard power a(n)^`exponent`; 0^0 is 1.
    ///
    /// # Errors
    /// A limit, if the result is too large.
    ///
    /// # Complexity
    /// Up to `exponent` − 1 [Hadamard products](Self::hadamard) with this sequence. For order d the
    /// result has order at most binomial(d + `exponent` − 1, `exponent`).
    pub fn pow(&self, exponent: u64) -> Result<Self> {
        self.pow_with(exponent, &Context::new())
    }

    /// [`pow`](Self::pow) under a context.
    pub fn pow_with(&self, exponent: u64, context: &Context) -> Result<Self> {
        match exponent {
            0 => return Ok(Self::geometric(1, 1).with_offset(self.offset)),
            1 => return Ok(self.clone()),
            _ if self.order() <= 1 => return self.pow_geometric(exponent, context),
            _ => {}
        }
        let sample = self.terms_with(self.offset, self.complexity() + 2, context)?;
        let longest = sample.iter().map(rational::size).fold(0.0, f64::max);
        context.afford_integers(1.0, longest * exponent as f64)?;
        let square = self.hadamard_with(self, context)?;
        if square.order() > self.order() {
            return self.pow_stepwise(square, exponent, context);
        }
        // Squaring is safe while it does not raise the order, as for periodic sequences.
        let even = square.pow_with(exponent / 2, context)?;
        if exponent % 2 == 1 { even.hadamard_with(self, context) } else { Ok(even) }
    }

    /// For a sequence that is geometric or zero after its transient.
    fn pow_geometric(&self, exponent: u64, context: &Context) -> Result<Self> {
        let initial = self.terms_with(self.offset, self.complexity(), context)?;
        let bits: f64 = initial.iter().map(rational::size).sum();
        context.afford_integers(1.0, bits * exponent as f64)?;
        // Only 0 and ±1 can be raised beyond `i64`, and for those the parity is enough.
        let exponent = i64::try_from(exponent).unwrap_or(i64::MAX - 1 + (exponent % 2) as i64);
        let raise = |values: Vec<BigRational>| -> Result<Vec<_>> {
            values.into_iter().map(|value| Ok(checked_pow(value, exponent, context)?)).collect()
        };
        Ok(Self::from_recurrence(raise(self.signature())?, raise(initial)?)?
            .with_offset(self.offset))
    }

    /// Squaring order e gives a bound of e²/2 to reduce from; a factor of order d gives only e·d.
    fn pow_stepwise(&self, square: Self, exponent: u64, context: &Context) -> Result<Self> {
        context.admit(cost::least_hadamard_products(exponent))?;
        let (mut power, mut rising) = (square, true);
        for done in 2..exponent {
            context.report("raising to a power", done, Some(exponent))?;
            if rising && done >= TREND_MIN_FACTORS {
                let ahead = exponent as f64 / done as f64;
                let order = power.order() as f64 * ahead;
                let bits = power.size() * ahead;
                context.afford_integers(order, bits)?;
                context.admit(cost::stepwise_power(exponent, order, bits))?;
            }
            let next = power.hadamard_with(self, context)?;
            rising &= next.order() > power.order();
            power = next;
        }
        Ok(power)
    }

    /// The bits of the longest coefficient of the generating function.
    fn size(&self) -> f64 {
        let (numerator, denominator) = self.function.integer_parts();
        numerator.height().max(denominator.height()) as f64
    }
}
