//! Three places at which the proof in docs/theorem.md meets independent computation.

use cfinite_poly::kernel::{Budget, integer, rational};
use cfinite_poly::{BigInt, BigRational, Context, Interval};
use itertools::iproduct;

use super::claim::{Claim, number};
use super::expansion::{Constants, ExpansionCoefficient};
use crate::chain::enclosures::between;
use crate::error::Result;
use crate::race::FairRace;
use crate::race::fixed::Fixed;

const BITS: u64 = 256;

/// The targets of the finite sum.
const LAST_TARGET: u64 = 40;

/// The targets of the series, whose terms fall there as far as they are taken.
const FAR_TARGETS: [usize; 3] = [20, 30, 40];

const LAST_COEFFICIENT: usize = 8;

/// The lattice is summed out to this odd distance along each axis.
const LATTICE_REACH: i64 = 31;

/// What the proof gives, and the exact chances that it is set against.
#[derive(Clone)]
pub(super) struct Evidence {
    /// Σ P(X = k)² from target 1 on, by solving the race.
    pub ties: Vec<BigRational>,
    /// The same, by the finite sum.
    pub sums: Vec<Interval>,
    pub coefficients: Vec<ExpansionCoefficient>,
}

impl Evidence {
    pub fn new(context: &Context) -> Result<Self> {
        let (mut ties, mut sums) = (Vec::new(), Vec::new());
        for target in 1..=LAST_TARGET {
            context.report("checking the theorem", target, Some(LAST_TARGET))?;
            let chances = FairRace::new(target).exact_win_probabilities(context)?;
            ties.push(rational::sub(&chances[0], &chances[1]));
            sums.push(FairRace::new(target).ties(BITS, context)?.interval());
        }
        let rows = (0..=LAST_COEFFICIENT).map(|r| ExpansionCoefficient::new_with(r, context));
        Ok(Self { ties, sums, coefficients: rows.collect::<Result<_>>()? })
    }

    pub fn claims(&self, context: &Context) -> Result<[Claim; 3]> {
        let constants = Constants::new(BITS, context)?;
        Ok([self.finite_sum(), self.series(&constants), self.lattice(&constants)])
    }

    fn finite_sum(&self) -> Claim {
        let mut claim = Claim::new("The conjecture's proof, the finite sum");
        for (n, (sum, exact)) in (1..).zip(self.sums.iter().zip(&self.ties)) {
            expect_within(&mut claim, format!("n = {n}"), sum, exact);
        }
        claim
    }

    /// The series, cut off before any term, falls short by 1 to 3/2 times that term.
    fn series(&self, constants: &Constants) -> Claim {
        let mut claim = Claim::new("The conjecture's proof, the expansion");
        for n in FAR_TARGETS {
            let mut sum = Fixed::whole(0, BITS);
            for (r, coefficient) in (0..).zip(&self.coefficients) {
                let term =
                    coefficient.at(constants).over(&integer::pow(&(2 * n + 1).into(), 2 * r + 2));
                sum = &sum + &term;
                let (low, more) = (sum.interval(), (&sum + &term.over(&2.into())).interval());
                // A wrong coefficient may have any sign.
                let high = std::cmp::max_by(low.high(), more.low(), |a, b| rational::cmp(a, b));
                let range = between(low.high().clone(), high.clone());
                expect_within(&mut claim, format!("n = {n}, r = {r}"), &range, &self.ties[n - 1]);
            }
        }
        claim
    }

    /// b_(r,r) = (−1)^r·4·(3r + 1)!/(3^r·r!) · π^r/K^(4r+2) · the lattice sum.
    fn lattice(&self, Constants { pi, k }: &Constants) -> Claim {
        let mut claim = Claim::new("The conjecture's proof, the lattice sum");
        for (r, coefficient) in (0_u64..).zip(&self.coefficients).skip(1) {
            let falling: BigInt = (r + 1..=3 * r + 1).map(BigInt::from).product();
            let factor = rational::ratio(falling * 4, integer::pow(&(-3).into(), r));
            let stated = (&(&lattice_sum(r) * &pi.pow(r)) / &k.pow(4 * r + 2)).times(&factor);
            let last = &coefficient.rationals[coefficient.index()].0;
            expect_within(&mut claim, format!("r = {r}"), &stated.interval(), last);
        }
        claim
    }
}

/// i·Σ χ(c)χ(d)·conj(ω)^r/ω^(3r+2) over the ω = d + ic with odd c and d, for r ≥ 1.
///
/// Conjugates make it real: the sum of χ(c)χ(d)·Im ω^(4r+2)/|ω|^(6r+4), to which each quadrant adds
/// the same. The 4k points with max(|c|, |d|) = k add at most 4k^(−2r−1), so those past the reach L
/// add less than L^(−2r).
fn lattice_sum(r: u64) -> Fixed {
    let odd = (1..=LATTICE_REACH).step_by(2);
    let mut sum = Fixed::whole(0, BITS);
    for (c, d) in iproduct!(odd.clone(), odd) {
        let times_omega = |(x, y): (BigInt, BigInt), _| (&x * d - &y * c, x * c + y * d);
        let (_, imaginary) = (0..4 * r + 2).fold((4.into(), BigInt::ZERO), times_omega);
        let norm = integer::pow(&(c * c + d * d).into(), 3 * r + 2);
        let term = Fixed::whole(imaginary, BITS).over(&norm);
        sum = if (c - d) % 4 == 0 { &sum + &term } else { &sum - &term };
    }
    let tail = (BigInt::from(1) << BITS) / integer::pow(&LATTICE_REACH.into(), 2 * r);
    sum.widened(&(tail + 1))
}

/// Compares `computed` with the nearest number that is `stated`.
fn expect_within(claim: &mut Claim, place: String, stated: &Interval, computed: &BigRational) {
    let nearest = match rational::cmp(computed, stated.low()).is_lt() {
        true => stated.low(),
        false => std::cmp::min_by(computed, stated.high(), |a, b| rational::cmp(a, b)),
    };
    claim.compare(place, number(nearest), number(computed));
}
