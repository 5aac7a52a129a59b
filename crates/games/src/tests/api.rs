use std::fmt::Debug;
use std::hash::Hash;

use crate::*;

fn is_builder<T: Clone + Debug + Send + Sync + 'static>() {}

fn is_value<T: Clone + Debug + Eq + Hash + Send + Sync + 'static>() {}

macro_rules! values {
    ($($type:ty),* $(,)?) => { $(is_value::<$type>();)* };
}

/// It compiles only if every public type has the traits that are promised.
const _: fn() = || {
    values!(Board, Chain, CrossCheck, Error, Length, Moments, Overshoot, PileGame);
    values!(Race, RaceMoments, Step, Steps, SymbolicLength, SymbolicPileGame, SymbolicSteps);
    values!(CertifiedMoments, CertifiedRaceMoments, Costs, Explored<u8>, Floor, JumpsTaken);
    is_builder::<CertifiedLength>();
    is_builder::<CertifiedRace>();
    #[cfg(feature = "toml")]
    values!(GameFile);
    values!(first_to::FirstTo, first_to::LimitKind, first_to::LimitLaw);
    values!(first_to::Quantity, first_to::Summary, first_to::WinBy);
    values!(formula::Annihilator, formula::DenominatorRecurrence, formula::Formula);
    values!(
        FairRace,
        paper::Exclusion,
        paper::ExpansionCoefficient,
        paper::Statement,
        paper::Status
    );
    values!(formula::SymbolicDenominatorRecurrence);
    values!(subtraction::Grundy, subtraction::Move, subtraction::Play);
    values!(subtraction::Solution, subtraction::SubtractionGame);
    is_builder::<formula::Finder>();
    is_builder::<paper::Conjecture>();
};
