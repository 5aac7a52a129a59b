//! Refusing a series early, from how its first terms grow.

use crate::base::context::{Budget, Context};
use crate::base::error::Result;
use crate::rings::qpoly::QPoly;

/// Watches one expansion. Bounds known ahead would refuse long runs of terms that stay small.
pub struct Growth<'a> {
    count: usize,
    /// The terms, their bits, and the bits gained per term, at the last look.
    known: usize,
    bits: f64,
    slope: f64,
    context: &'a Context,
}

impl<'a> Growth<'a> {
    /// Starts on an expansion to `count` terms.
    pub fn new(count: usize, context: &'a Context) -> Result<Self> {
        context.afford_integers(count as f64, 0.0)?;
        Ok(Self { count, known: 0, bits: 0.0, slope: 0.0, context })
    }

    /// Notes that the `known` terms, about twice as many as at the last look, have `bits` bits.
    pub fn observe(&mut self, known: usize, bits: f64) -> Result<()> {
        // Growth like k^d gains d bits when k doubles, and one large term is no trend: only what
        // two looks in a row have seen is carried on to the end.
        let gain = if bits - self.bits > self.bits / 2.0 { bits - self.bits } else { 0.0 };
        let slope = gain / (known - self.known).max(1) as f64;
        let projected = bits + slope.min(self.slope) * (self.count - known) as f64;
        (self.known, self.bits, self.slope) = (known, bits, slope);
        self.context.afford_integers(
            self.count as f64,
            if known < TREND_MIN_LEN { bits } else { projected },
        )?;
        self.context.report("expanding a series", known as u64, Some(self.count as u64))
    }
}

/// Fewer terms than this show no trend.
const TREND_MIN_LEN: usize = 256;

/// The precisions at which Newton's iteration works, rising to `count`: the first is at most
/// `base`, and each is at most twice the one before.
pub fn stages(count: usize, base: usize) -> (usize, Vec<usize>) {
    let (mut first, mut later) = (count, Vec::new());
    while first > base {
        later.insert(0, first);
        first = first.div_ceil(2);
    }
    (first, later)
}

/// `low` + x^`places`·`high`.
pub fn joined(low: &QPoly, places: usize, high: &QPoly) -> QPoly {
    low + high.shifted(places)
}
