//! The mean for laws whose least step is −1.
//!
//! Let h(d) be the mean from the pile n − 1 − d, and 0 for d < 0. Above the floor
//! h(d) = 1 + Σ p_j·h(d − j), which gives h(d + 1) from earlier values, so h = h(0)·α + β for
//! C-finite α and β that do not depend on n. On the floor the same equation holds with
//! h(n) = h(n − 1), and that fixes h(0) = −Δβ(n)/Δα(n).

use cfinite::CFinite;
use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, Context, QPoly, RationalFunction};
use num_traits::Zero;

use super::unit_rise::{delayed, step_kernel};
use crate::error::Result;
use crate::rules::steps::Steps;

/// α and β.
#[derive(Clone, Debug)]
pub(super) struct Descent {
    pub free: CFinite,
    pub forced: CFinite,
}

impl Descent {
    pub fn new(steps: &Steps, context: &Context) -> Result<Self> {
        // The numerator of the mean has a root for each pair of roots of the kernel, and
        // coefficients that grow as fast as their number.
        let length = (steps.weights()[0].0.change() as f64 + 2.0).powi(2);
        context.afford_integers(length, length * integer::log2(steps.total()) / 4.0)?;
        let kernel = step_kernel(steps, |change| change + 1, context)?;
        let free = RationalFunction::new(QPoly::constant(kernel.coefficient(0)), kernel.clone())?;
        let forced = RationalFunction::new(QPoly::x(), kernel * QPoly::from_iter([-1, 1]))?;
        Ok(Self {
            free: CFinite::from_generating_function(free)?,
            forced: CFinite::from_generating_function(forced)?,
        })
    }

    /// Whether α(0) = 1 and β(0) = 0, and both meet their equations at every depth.
    pub fn is_valid(&self, steps: &Steps, context: &Context) -> Result<bool> {
        for (h, turn) in [(&self.free, 0), (&self.forced, 1)] {
            let mut right = CFinite::geometric(turn, 1);
            for (step, chance) in steps.chances() {
                let next = match usize::try_from(step.change()) {
                    Ok(rise) => delayed(h, rise)?,
                    Err(_) => h.shift_with(1, context)?,
                };
                right = right.add_with(&next.scale(chance), context)?;
            }
            let first = rational::add(&h.term(0)?, &BigInt::from(turn - 1).into());
            if right != *h || !first.is_zero() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Δα and Δβ.
    pub fn slopes(&self, context: &Context) -> Result<[CFinite; 2]> {
        let slope = |h: &CFinite| -> Result<_> { Ok(h.sub_with(&delayed(h, 1)?, context)?) };
        Ok([slope(&self.free)?, slope(&self.forced)?])
    }

    /// The numerator and the denominator of the mean from the pile `first_target` − 1, as sequences
    /// in n from `first_target` on.
    pub fn mean(&self, first_target: i64, context: &Context) -> Result<[CFinite; 2]> {
        let [free_slope, forced_slope] = self.slopes(context)?;
        let product = |h: &CFinite, slope: &CFinite| {
            h.clone().with_offset(first_target).hadamard_with(slope, context)
        };
        let numerator = product(&self.forced, &free_slope)?
            .sub_with(&product(&self.free, &forced_slope)?, context)?;
        Ok([numerator, free_slope.starting_at_with(first_target, context)?])
    }
}
