//! The pile games whose generating function needs no chain.

use cfinite_poly::{BigInt, Context, RationalFunction};

use super::powering::Band;
use super::scaling::unscale;
use super::two_step::TwoStep;
use crate::error::Result;
use crate::rules::steps::Step;
use crate::tuning::powering_min_target;

/// A way to G from the steps alone.
#[derive(Clone, Debug)]
pub(crate) enum ClosedForm {
    TwoStep(TwoStep),
    Band(Band),
}

impl ClosedForm {
    /// For distinct steps with positive weights, where it beats counting paths.
    pub fn new(weights: &[(Step, BigInt)], target: usize) -> Option<Self> {
        let pays =
            |band: &Band| target as f64 >= powering_min_target(band.rise as f64, band.fall as f64);
        let band = || Band::new(weights, target).filter(pays).map(Self::Band);
        TwoStep::new(weights, target).map(Self::TwoStep).or_else(band)
    }

    pub fn target(&self) -> usize {
        match self {
            Self::TwoStep(game) => game.target,
            Self::Band(game) => game.target,
        }
    }

    /// G in lowest terms, for a start below the target and weights of this `total`.
    pub fn function(
        &self,
        start: usize,
        total: &BigInt,
        context: &Context,
    ) -> Result<RationalFunction> {
        match self {
            Self::TwoStep(game) => game.function(start, context),
            Self::Band(game) => {
                let (numerator, denominator) = game.quotient(start, context)?;
                unscale(&numerator, &denominator, total, context)
            }
        }
    }
}
