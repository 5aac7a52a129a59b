//! The fair race with the steps {1,−1}, at any target.
//!
//! Let N = 2n + 1 and, for 1 ≤ m ≤ n, let c and s be the cosine and sine of mπ/2N, and
//! ε = (c − s)/(c + s). Residues at the poles of G (step 1 of docs/theorem.md) give the chance that
//! both players need equally many turns:
//!
//! ```text
//! Σ P(X = k)² = (8/N)·Σ ±c·s·ε^(n−1)/(c + s)³ · (c²/(1 + ε^N) for odd m, s²/(1 − ε^N) for even m),
//! ```
//!
//! with the signs +, +, −, − in turn.
//!
//! # The tail
//!
//! For t = mπ/N, log(1/ε) is the integral of the secant from 0 to t, which is at least t. So
//! ε^N < 1/2, and for n ≥ 13 also ε^(n−1) ≤ e^(−mπ·12/27) < 4^−m. As c·s ≤ (c + s)²/4 and
//! c + s ≥ 1, term m is then below 4^−m/2, and all the terms after the first M sum to less than 4^−M.

use cfinite_poly::kernel::Budget;
use cfinite_poly::kernel::sparse::Precision;
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use itertools::Itertools;

use super::Race;
use super::fixed::Fixed;
use crate::chain::enclosures::{certify, within};
use crate::cost;
use crate::error::Result;
use crate::pile::{PileGame, afford_whole_law};
use crate::rules::steps::Steps;

/// From this target on, term m of the sum is below 4^−m.
const FIRST_TARGET_WITH_TAIL: u64 = 13;

/// The race of two players from empty piles with the steps 1 and −1, equally likely.
///
/// A [`Race`] holds each player's chain. This one holds only the target, so that its chances come
/// as certified decimals at once, however large that is.
///
/// # Examples
/// ```
/// use cfinite_games::FairRace;
///
/// let chances = FairRace::new(1_000_000_000_000).win_probabilities(30)?;
/// assert_eq!(chances[0].decimal(30)?, "0.500000000000000000000000273555");
/// # Ok::<(), cfinite_games::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FairRace {
    target: u64,
}

impl FairRace {
    /// The race to this target.
    pub fn new(target: u64) -> Self {
        Self { target }
    }

    /// Both players' chances, as intervals that hold them and fix so many significant `digits`.
    ///
    /// # Errors
    /// A limit, for tens of thousands of digits.
    ///
    /// # Complexity
    /// For b bits and the target n, O(b log n) products of b + log n bits.
    pub fn win_probabilities(&self, digits: usize) -> Result<Vec<Interval>> {
        self.win_probabilities_with(digits, &Context::new())
    }

    /// [`win_probabilities`](Self::win_probabilities) under a context.
    pub fn win_probabilities_with(
        &self,
        digits: usize,
        context: &Context,
    ) -> Result<Vec<Interval>> {
        let exact = |context: &Context| {
            Ok(self.exact_win_probabilities(context)?.into_iter().map_into().collect())
        };
        certify(digits, 0, context, |precision, context| {
            let (Precision::Bits(bits), 1..) = (precision, self.target) else {
                return exact(context);
            };
            let cost = cost::fair_race(self.terms(bits) as f64, self.target as f64, bits as f64);
            if let Some(chances) = within(cost.work, context, exact)? {
                return Ok(chances);
            }
            context.admit(cost)?;
            // Raising to the power n loses the bits of n.
            let bits = bits + u64::from(self.target.ilog2());
            let (ties, one) = (self.ties(bits, context)?, Fixed::whole(1, bits));
            // The first player wins the ties, and half of the other games.
            Ok([&one + &ties, &one - &ties].map(|twice| twice.over(&2.into()).interval()).into())
        })
    }

    /// The chances as fractions, from the players' chains.
    pub(crate) fn exact_win_probabilities(&self, context: &Context) -> Result<Vec<BigRational>> {
        let game = PileGame::new(Steps::uniform([1, -1])?, self.target)?;
        afford_whole_law(&game, 0, context)?;
        Race::new(vec![game.length_with(0, context)?; 2])?.win_probabilities_with(context)
    }

    /// How many terms leave a tail below 2^−`bits`.
    fn terms(&self, bits: u64) -> u64 {
        self.target.min(bits.div_ceil(2).max(FIRST_TARGET_WITH_TAIL))
    }

    /// Σ P(X = k)² for a positive target, in units of 2^−`bits`, which are well below 1/n.
    pub(crate) fn ties(&self, bits: u64, context: &Context) -> Result<Fixed> {
        let (n, count) = (self.target, self.terms(bits));
        let period: BigInt = BigInt::from(n) * 2 + 1;
        let turn = Fixed::pi(bits, context)?.over(&(&period * 2)).cos_sin(context)?;
        let [one, mut c, mut s, mut sum] = [1, 1, 0, 0].map(|it| Fixed::whole(it, bits));
        for m in 1..=count {
            context.report("summing residues", m, Some(count))?;
            (c, s) = (&(&c * &turn[0]) - &(&s * &turn[1]), &(&s * &turn[0]) + &(&c * &turn[1]));
            let ratio = &(&c - &s) / &(&c + &s);
            let decay = ratio.pow(n - 1);
            let echo = &decay.pow(2) * &ratio.pow(3);
            let (side, below) = if m % 2 == 1 { (&c, &one + &echo) } else { (&s, &one - &echo) };
            let term = &(&(&(&c * &s) * &side.pow(2)) * &decay) / &(&(&c + &s).pow(3) * &below);
            sum = if matches!(m % 4, 1 | 2) { &sum + &term } else { &sum - &term };
        }
        let tail = BigInt::from(count < n);
        Ok(sum.widened(&tail).times(&BigRational::new_raw(8.into(), period)))
    }
}

#[cfg(test)]
mod tests {
    use cfinite_poly::kernel::rational;
    use cfinite_poly::kernel::testing::q;
    use cfinite_poly::{ErrorKind, Limit};

    use super::*;
    use crate::race::stepping::Stepping;

    #[test]
    fn the_sum_holds_the_exact_ties_with_and_without_a_tail() {
        let context = Context::new();
        for race in (1..=30).chain([47, 64]).map(FairRace::new) {
            let chances = race.exact_win_probabilities(&context).unwrap();
            for bits in [26, 40, 61, 300] {
                let ties = race.ties(bits, &context).unwrap().interval();
                assert!(ties.contains(rational::sub(&chances[0], &chances[1])), "{race:?}, {bits}");
                assert!(ties.width() < q("2").pow(12 - bits as i32), "{race:?}, {bits}");
            }
        }
    }

    #[test]
    fn the_sum_agrees_with_stepping() {
        let (context, race) = (Context::new(), FairRace::new(50));
        let player = PileGame::new("1,-1".parse().unwrap(), 50).unwrap().length(0).unwrap();
        let players = vec![player; 2];
        let mut stepping = Stepping::new(&players, 0, 120, &context).unwrap();
        let stepped = stepping.run(1e12, &context).unwrap().unwrap().concat();
        for (wide, narrow) in stepped.iter().zip(race.win_probabilities(40).unwrap()) {
            assert!(wide.digits() >= 20 && wide.contains(narrow.midpoint()), "{wide}, {narrow}");
        }
    }

    #[test]
    fn every_target_is_answered() {
        let first = |target, digits: usize| {
            FairRace::new(target).win_probabilities(digits).unwrap()[0].decimal(digits)
        };
        assert_eq!([first(0, 3), first(2, 1)], ["1.00", "0.6"].map(|it| Ok(it.into())));
        assert!(first(3, 65_535).unwrap().starts_with("0.527472527472"));
        // From four terms of the asymptotic series, in mpmath.
        let expected = "0.500000000000000000000000273554951903036024902693716257756922";
        assert_eq!(first(10_u64.pow(12), 60).unwrap(), expected);
        assert_eq!(first(u64::MAX, 41).unwrap(), format!("0.5{}80", "0".repeat(38)));

        let tight = Context::new().limit(Limit::Work, 1 << 30);
        let refused = FairRace::new(1 << 40).win_probabilities_with(65_535, &tight);
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
    }
}
