//! Tests of piles, boards, chains and races against enumeration and published values.

mod api;
mod board_rules;
mod boards;
mod dice;
#[cfg(feature = "toml")]
mod files;
mod input;
#[cfg(feature = "toml")]
mod matrices;
mod piles;
mod plays;
mod races;
mod win_by;

use cfinite_poly::kernel::rational;
use cfinite_poly::{BigRational, RationalFunction};

use crate::{Length, PileGame};

fn game(law: &str, target: u64) -> PileGame {
    PileGame::new(law.parse().unwrap(), target).unwrap()
}

fn pile(law: &str, target: u64) -> Length {
    game(law, target).length(0).unwrap()
}

fn function(text: &str) -> RationalFunction {
    text.parse().unwrap()
}

fn texts(values: &[BigRational]) -> Vec<String> {
    values.iter().map(rational::to_text).collect()
}

/// The raw moments that θ gives on a generating function, given that the event happens at all.
fn moments_by_theta(function: &RationalFunction, order: usize) -> Vec<BigRational> {
    let sum = |r| function.theta_pow(r).unwrap().evaluate(1).unwrap();
    (0..=order).map(|r| rational::quotient(&sum(r), &sum(0))).collect()
}
