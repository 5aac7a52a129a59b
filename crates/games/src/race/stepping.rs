//! The sums of a race in floating point, by stepping each player's own chain.
//!
//! Seat i wins in round k with chance P(X_i = k)·Π_{j<i} P(X_j > k)·Π_{j>i} P(X_j > k − 1). The
//! rounds that are left out are bounded in one of two ways:
//!
//! - A later win needs this player to be still playing, and nobody to have finished. Its moments
//!   follow from that chance and the player's own moments, by the Cauchy–Schwarz inequality.
//! - Once every player's distribution merely shrinks, the later wins lie between two geometric
//!   series. This settles a race of 10^18 rounds after a few thousand.

use std::collections::HashMap;

use cfinite_poly::kernel::sparse::{GUARD_BITS, Mass};
use cfinite_poly::kernel::{Budget, Cost, cost, integer};
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use itertools::{Itertools, izip};
use num_integer::IterBinomial;

use crate::chain::enclosures::ROUGH;
use crate::chain::length::{Length, Spread};
use crate::error::Result;

/// The players who share one game.
struct Group {
    spread: Spread,
    /// The logarithms of bounds on Σ k^(2r)·P(X = k), for each r.
    even_moments: Vec<f64>,
    /// P(X > k − 1) and P(X > k) after round k.
    survival: [Mass; 2],
}

/// A race after some rounds. Nobody starts at an end.
pub(super) struct Stepping {
    groups: Vec<Group>,
    /// For each seat, the number of its group.
    seats: Vec<usize>,
    /// The relative error that may be left, as a negative power of two.
    goal: f64,
    bits: u64,
    round: u64,
    /// For each seat, its chance to win in the last round.
    wins: Vec<Mass>,
    /// For each seat and each r, Σ (k − 1)^r·P(it wins in round k) over the rounds so far.
    sums: Vec<Vec<Mass>>,
    round_cost: Cost,
    /// About how many rounds it takes until the rest is negligible.
    forecast: f64,
    /// The last two rounds at which the decay was bounded, each with the bits that it still lacked.
    shortfalls: [Option<(f64, f64)>; 2],
}

impl Stepping {
    pub fn new(players: &[Length], order: usize, bits: u64, context: &Context) -> Result<Self> {
        let (mut numbers, mut distinct) = (HashMap::new(), Vec::new());
        let number = |player| {
            *numbers.entry(std::ptr::from_ref(Length::live(player))).or_insert_with(|| {
                distinct.push(player);
                distinct.len() - 1
            })
        };
        let seats = players.iter().map(number).collect_vec();
        let goal = (bits - GUARD_BITS) as f64;
        let logarithms = |player: &&Length| -> Result<Vec<f64>> {
            let sums = player.sums(2 * order.max(1), ROUGH, context)?;
            Ok(sums.iter().map(|sum| log2(sum.high())).collect())
        };
        let moments: Vec<_> = distinct.iter().map(logarithms).try_collect()?;
        let members = seats.iter().counts();
        let is_sure = players.iter().any(Length::surely_ends);
        let timed = (0..distinct.len())
            .filter(|&n| distinct[n].shortest().is_some() && distinct[n].surely_ends() == is_sure);
        let spans = timed
            .map(|n| span(&moments[n], if is_sure { goal / members[&n] as f64 } else { goal }));
        let span = spans.reduce(if is_sure { f64::min } else { f64::max }).unwrap_or(0.0);
        // A decay of 1 − 1/k a round must be known to the goal in its distance from 1.
        let bits = bits + span.max(0.0) as u64;

        let per_seat = cost::mass(bits as f64) * (2.0 * order as f64 + 6.0);
        let turns: Cost =
            distinct.iter().map(|player| Spread::turn_cost(player.live(), bits)).sum();
        let round_cost = turns + per_seat * seats.len() as f64;
        context.admit(
            round_cost + cost::enclosure(bits as f64) * (seats.len() * (order + 1)) as f64,
        )?;
        let group = |(player, moments): (&Length, Vec<f64>)| Group {
            spread: Spread::new(player.live(), bits),
            even_moments: moments.into_iter().step_by(2).collect(),
            survival: [Mass::one(bits), Mass::one(bits)],
        };
        Ok(Self {
            groups: distinct.into_iter().zip(moments).map(group).collect(),
            wins: vec![Mass::ZERO; seats.len()],
            sums: vec![vec![Mass::ZERO; order + 1]; seats.len()],
            round: 0,
            forecast: span.exp2() * if order > 0 { 2.0 } else { 1.0 },
            shortfalls: [None; 2],
            seats,
            goal,
            bits,
            round_cost,
        })
    }

    /// About what it takes in all until either bound on the rest is good enough.
    pub fn foreseen(&self) -> Cost {
        let geometric = match self.shortfalls {
            [Some((then, more)), Some((now, less))] if less < more => {
                now + less.max(0.0) * (now - then) / (more - less)
            }
            _ => f64::INFINITY,
        };
        self.round_cost.repeated(self.forecast.min(geometric))
    }

    /// Steps until the sums are known, or until that would take more than `work` in all.
    pub fn run(&mut self, work: f64, context: &Context) -> Result<Option<Vec<Vec<Interval>>>> {
        let last = (work / self.round_cost.work) as u64;
        while self.round < last {
            for _ in 0..(8 + self.round / 8).min(last - self.round) {
                context.report("stepping the race", self.round, None)?;
                self.step();
            }
            let sums = match self.rest_is_negligible() {
                true => Some(self.sums.clone()),
                false => self.with_geometric_rest(),
            };
            if let Some(sums) = sums {
                let roundings = self.roundings() + (self.bits as f64 - self.goal).exp2();
                let bits = self.bits as f64;
                let nonzero = sums.iter().flatten().filter(|sum| !sum.is_zero());
                context.admit(nonzero.map(|sum| cost::enclosure(bits + sum.log2().abs())).sum())?;
                let enclose = |sum: &Mass| sum.enclosure(roundings, self.bits);
                return Ok(Some(
                    sums.iter().map(|sums| sums.iter().map(enclose).collect()).collect(),
                ));
            }
        }
        Ok(None)
    }

    fn step(&mut self) {
        for group in &mut self.groups {
            group.spread.step();
            group.survival.swap(0, 1);
            group.survival[1] = group.spread.surviving();
        }
        let earlier_rounds = Mass::new(&self.round.into(), self.bits);
        self.wins = self.with_others(Spread::finishing, 0);
        for (sums, win) in self.sums.iter_mut().zip(&self.wins) {
            let mut term = win.clone();
            for sum in sums {
                *sum = sum.plus(&term);
                term = term.times(&earlier_rounds);
            }
        }
        self.round += 1;
    }

    /// For each seat, its `own` chance times the survival of the seats before it in this round, and
    /// of those after it in the last round (`later` = 0) or in this one (1).
    fn with_others(&self, own: impl Fn(&Spread) -> &Mass, later: usize) -> Vec<Mass> {
        let (mut waiting, mut products) =
            (Mass::one(self.bits), Vec::with_capacity(self.seats.len()));
        for group in self.seats.iter().map(|&number| &self.groups[number]) {
            products.push(waiting.times(own(&group.spread)));
            waiting = waiting.times(&group.survival[1]);
        }
        waiting = Mass::one(self.bits);
        for (product, &number) in products.iter_mut().zip(&self.seats).rev() {
            *product = product.times(&waiting);
            waiting = waiting.times(&self.groups[number].survival[later]);
        }
        products
    }

    /// A bound on the roundings that one round adds to a product over all seats.
    fn round_roundings(&self) -> f64 {
        self.seats.iter().map(|&number| self.groups[number].spread.turn_roundings() + 4.0).sum()
    }

    /// A bound on the roundings of any sum, with those of a geometric rest.
    fn roundings(&self) -> f64 {
        (self.round as f64 + 1.0) * self.round_roundings()
            + 8.0 * (self.sums[0].len() as f64 + 1.0).powi(2)
    }

    fn rest_is_negligible(&self) -> bool {
        let rests = self.with_others(|spread| &spread.playing, 1);
        izip!(rests, &self.seats, &self.sums).all(|(rest, &number, sums)| {
            // One bit covers the errors of both sides.
            let is_small = |(r, sum): (usize, &Mass)| {
                let weighted = (rest.log2() + self.groups[number].even_moments[r]) / 2.0;
                (if r == 0 { rest.log2() } else { weighted }) + self.goal + 1.0 < sum.log2()
            };
            rest.is_zero() || sums.iter().enumerate().all(is_small)
        })
    }

    /// The sums with all later rounds, if these shrink by a factor Λ that is known well enough.
    fn with_geometric_rest(&mut self) -> Option<Vec<Vec<Mass>>> {
        let decays: Vec<[Mass; 2]> =
            self.groups.iter().map(|group| group.spread.decay()).collect::<Option<_>>()?;
        let one = Mass::one(self.bits);
        let product =
            |end: usize| self.seats.iter().fold(one.clone(), |all, &n| all.times(&decays[n][end]));
        let (least, factor) = (product(0), product(1));
        // Changing Λ by a share δ of 1 − Λ changes the rest of order r by a share of about
        // (r + 1)·δ. Its own factor Λ is left to the least value being over 1/2.
        let (gap, count) = (one.distance(&factor), self.sums[0].len());
        let noise = self.round_roundings().log2() + 2.0 - self.bits as f64;
        let doubt = factor.distance(&least).log2().max(noise) + 1.0;
        let shortfall = doubt + (self.bits - GUARD_BITS) as f64;
        self.shortfalls = [self.shortfalls[1], Some((self.round as f64, shortfall))];
        let is_known = doubt + (count as f64).log2() + self.goal + 3.0 < gap.log2();
        if !is_known || factor >= one || least.log2() < -1.0 {
            return None;
        }
        // T_r = Σ (k + j)^r·Λ^j over j ≥ 0 obeys (1 − Λ)·T_r = k^r + Λ·Σ C(r, i)·T_i over i < r.
        let mut series: Vec<Mass> = Vec::new();
        for r in 0..count {
            let lower = series.iter().zip(IterBinomial::new(BigInt::from(r)));
            let lower = lower.fold(Mass::ZERO, |sum, (t, ways)| {
                sum.plus(&t.times(&Mass::new(&ways, self.bits)))
            });
            let first = Mass::new(&integer::pow(&self.round.into(), r as u64), self.bits);
            series.push(first.plus(&factor.times(&lower)).over(&gap));
        }
        let complete = |(sums, win): (&Vec<Mass>, &Mass)| {
            let next = win.times(&factor);
            sums.iter().zip(&series).map(|(sum, t)| sum.plus(&next.times(t))).collect()
        };
        Some(self.sums.iter().zip(&self.wins).map(complete).collect())
    }
}

fn log2(value: &BigRational) -> f64 {
    integer::log2(value.numer()) - integer::log2(value.denom())
}

/// The logarithm of the turn by which all but 2^−`bits` of the games have ended, if their law is a
/// shifted exponential one with these logarithms of sums.
fn span(sums: &[f64], bits: f64) -> f64 {
    let mean = sums[1] - sums[0];
    let deviation = ((sums[2] - sums[0] - 2.0 * mean).min(100.0).exp2() - 1.0).max(0.0).sqrt();
    mean + (1.0 + std::f64::consts::LN_2 * bits * deviation).log2()
}
