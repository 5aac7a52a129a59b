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

    /// Whether it is plain that play can reach every pile below the target, from any start.
    pub fn reaches_every_pile(&self) -> bool {
        matches!(self, Self::TwoStep(game) if game.fall > 0 && (1..game.target).contains(&game.rise))
    }

    /// G in lowest terms, for a start below the target.
    pub fn function(&self, start: usize, context: &Context) -> Result<RationalFunction> {
        match self {
            Self::TwoStep(game) => game.function(start, context),
            Self::Band(game) => {
                let (numerator, denominator) = game.quotient(start, context)?;
                unscale(&numerator, &denominator, &game.total(), context)
            }
        }
    }
}
