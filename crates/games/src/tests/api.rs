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
    values!(Moments<Interval>, RaceMoments<Interval>, Costs, Explored<u8>, Floor, JumpsTaken);
    is_builder::<CertifiedLength>();
    is_builder::<CertifiedRace>();
    values!(symbolic::Domain, symbolic::Game, symbolic::Match, symbolic::Race);
    values!(Moments<RationalFunction>, first_to::Summary<RationalFunction>);
    is_builder::<symbolic::Length>();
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

#[test]
fn results_with_long_fractions_compare_and_hash() {
    let taken = |target| {
        let board = Board::new("1:1/3,2:2/3".parse().unwrap(), target);
        board.with_jumps([(target - 1, 0)]).unwrap().jumps_taken(0).unwrap()
    };
    let distinct: std::collections::HashSet<_> = [500, 501, 500].map(taken).into();
    assert_eq!(distinct.len(), 2);
}

#[test]
fn digits_past_the_limits_are_refused() {
    let length = PileGame::new("1,-1".parse().unwrap(), 3).unwrap().length(0).unwrap();
    assert_eq!(length.certified(usize::MAX).mean().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(
        FairRace::new(9).win_probabilities(usize::MAX).unwrap_err().kind(),
        ErrorKind::Limit
    );
}
