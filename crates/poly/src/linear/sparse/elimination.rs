//! Multifrontal elimination without subtraction, in any arithmetic.
//!
//! Eliminating state k sends each move i → k on to the places j that k leads to: w_ij gains
//! w_ik·w_kj/d_k. The pivot d_k is the sum of k's remaining weights and its leak, and not a
//! difference (Grassmann, Taksar and Heyman, 1985), so nothing cancels however long the game is.

use std::mem::take;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::block::Block;
use super::mass::Mass;
use super::plan::{FRONTS_PER_REPORT, Front, Plan};
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::error::Result;

/// A front with this many states reports its progress row by row.
const REPORTING_FRONT: usize = 256;

/// What an elimination computes with. The default number is zero.
pub trait Arithmetic: Copy {
    type Number: Clone + Default;

    fn convert(self, weight: &BigInt) -> Self::Number;
    fn add(self, a: &Self::Number, b: &Self::Number) -> Self::Number;
    fn mul(self, a: &Self::Number, b: &Self::Number) -> Self::Number;
    /// Σ a_i·b_i, for slices of one length.
    fn dot(self, a: &[Self::Number], b: &[Self::Number]) -> Self::Number;
    fn inverse(self, a: &Self::Number) -> Option<Self::Number>;
}

/// The triangular factors of a block.
pub struct Factors<A: Arithmetic> {
    pub arithmetic: A,
    fronts: Vec<FrontFactors<A::Number>>,
}

/// For a front of k pivots among s states, three tables in one: the k numbers 1/d_j; for each state
/// and the leak, the k weights w_jc that lead to it; and for each pivot, the s multipliers w_ij/d_j.
struct FrontFactors<N>(Vec<N>);

impl<N> FrontFactors<N> {
    fn tables(&self, front: &Front) -> [&[N]; 3] {
        let (inverses, rest) = self.0.split_at(front.pivots);
        let (upper, lower) = rest.split_at(front.pivots * (front.states.len() + 1));
        [inverses, upper, lower]
    }
}

impl<A: Arithmetic> Factors<A> {
    /// None if a pivot has no inverse in this arithmetic.
    pub fn new(
        block: &Block,
        plan: &Plan,
        arithmetic: A,
        context: &Context,
    ) -> Result<Option<Self>> {
        let mut moves = vec![Vec::new(); plan.fronts.len()];
        for (to, sources) in block.incoming.iter().enumerate() {
            for (from, weight) in sources {
                moves[plan.front_of[to].min(plan.front_of[*from])].push((*from, to, weight));
            }
        }
        let mut remainders = vec![Vec::new(); plan.fronts.len()];
        let (mut fronts, mut local) =
            (Vec::with_capacity(plan.fronts.len()), vec![0; block.size()]);
        for (number, front) in plan.fronts.iter().enumerate() {
            let report = || context.report("eliminating", number as u64, Some(moves.len() as u64));
            if number.is_multiple_of(FRONTS_PER_REPORT) {
                report()?;
            }
            // The last column holds the leaks.
            let (size, width) = (front.states.len(), front.states.len() + 1);
            front.states.iter().enumerate().for_each(|(place, &state)| local[state] = place);
            let mut table = vec![A::Number::default(); size * width];
            for (row, &state) in front.states[..front.pivots].iter().enumerate() {
                table[row * width + size] = arithmetic.convert(&block.leaks[state]);
            }
            for &(from, to, weight) in &moves[number] {
                table[local[from] * width + local[to]] = arithmetic.convert(weight);
            }
            for &child in &front.children {
                let others = plan.fronts[child].others().iter();
                let columns: Vec<usize> = others.map(|&state| local[state]).chain([size]).collect();
                for (source, row) in
                    take(&mut remainders[child]).chunks(columns.len()).zip(&columns)
                {
                    let target = &mut table[row * width..][..width];
                    for (value, &column) in source.iter().zip(&columns) {
                        target[column] = arithmetic.add(&target[column], value);
                    }
                }
            }
            let watch = || if size < REPORTING_FRONT { Ok(()) } else { report() };
            let Some(factors) = eliminate(arithmetic, front, &mut table, watch)? else {
                return Ok(None);
            };
            remainders[number].reserve_exact((size - front.pivots) * (width - front.pivots));
            for row in table.chunks(width).skip(front.pivots) {
                remainders[number].extend_from_slice(&row[front.pivots..]);
            }
            fronts.push(factors);
        }
        Ok(Some(Self { arithmetic, fronts }))
    }

    /// Turns the right side b into the solution y.
    pub fn solve(&self, plan: &Plan, values: &mut [A::Number]) {
        let (arithmetic, mut near) = (self.arithmetic, Vec::new());
        for (front, factors) in plan.fronts.iter().zip(&self.fronts) {
            let [inverses, upper, _] = factors.tables(front);
            near.clear();
            for (&state, column) in front.states.iter().zip(upper.chunks(front.pivots)) {
                let arriving = arithmetic.dot(&near, &column[..near.len()]);
                values[state] = arithmetic.add(&values[state], &arriving);
                if let Some(inverse) = inverses.get(near.len()) {
                    values[state] = arithmetic.mul(&values[state], inverse);
                    near.push(values[state].clone());
                }
            }
        }
        for (front, factors) in plan.fronts.iter().zip(&self.fronts).rev() {
            let [.., lower] = factors.tables(front);
            near.clear();
            near.extend(front.states.iter().map(|&state| values[state].clone()));
            for (pivot, column) in lower.chunks(near.len()).enumerate().rev() {
                let returning = arithmetic.dot(&near[pivot + 1..], &column[pivot + 1..]);
                near[pivot] = arithmetic.add(&near[pivot], &returning);
                values[front.states[pivot]] = near[pivot].clone();
            }
        }
    }
}

/// Eliminates the pivots of a dense front row by row, as Doolittle did, and leaves the remainder in
/// the table. The diagonal is never read.
fn eliminate<A: Arithmetic>(
    arithmetic: A,
    front: &Front,
    table: &mut [A::Number],
    watch: impl Fn() -> Result<()>,
) -> Result<Option<FrontFactors<A::Number>>> {
    let (pivots, size) = (front.pivots, front.states.len());
    let mut factors = vec![A::Number::default(); 2 * pivots * (size + 1)];
    let (inverses, rest) = factors.split_at_mut(pivots);
    let (upper, lower) = rest.split_at_mut(pivots * (size + 1));
    for (place, row) in table.chunks_mut(size + 1).enumerate() {
        watch()?;
        let (multipliers, rest) = row.split_at_mut(place.min(pivots));
        let known = multipliers.len();
        for (pivot, column) in upper.chunks(pivots).take(known).enumerate() {
            let detours = arithmetic.dot(&multipliers[..pivot], &column[..pivot]);
            let weight = arithmetic.add(&multipliers[pivot], &detours);
            multipliers[pivot] = arithmetic.mul(&weight, &inverses[pivot]);
            lower[pivot * size + place] = multipliers[pivot].clone();
        }
        for (weight, column) in rest.iter_mut().zip(upper[known * pivots..].chunks(pivots)) {
            *weight = arithmetic.add(weight, &arithmetic.dot(multipliers, &column[..known]));
        }
        if place < pivots {
            let sum = rest[1..].iter().fold(Default::default(), |sum, w| arithmetic.add(&sum, w));
            let Some(inverse) = arithmetic.inverse(&sum) else { return Ok(None) };
            inverses[place] = inverse;
            for (weight, column) in
                rest.iter_mut().zip(upper.chunks_mut(pivots).skip(place)).skip(1)
            {
                column[place] = take(weight);
            }
        }
    }
    Ok(Some(FrontFactors(factors)))
}

impl Arithmetic for Field {
    type Number = u64;

    fn convert(self, weight: &BigInt) -> u64 {
        self.reduce(weight)
    }

    fn add(self, a: &u64, b: &u64) -> u64 {
        Field::add(self, *a, *b)
    }

    fn mul(self, a: &u64, b: &u64) -> u64 {
        Field::mul(self, *a, *b)
    }

    fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        Field::dot(self, a, b)
    }

    fn inverse(self, a: &u64) -> Option<u64> {
        self.inv(*a)
    }
}

/// Hardware floating point, which proves nothing by itself.
#[derive(Clone, Copy)]
pub struct Doubles;

impl Arithmetic for Doubles {
    type Number = f64;

    fn convert(self, weight: &BigInt) -> f64 {
        weight.to_f64().unwrap_or(f64::INFINITY)
    }

    fn add(self, a: &f64, b: &f64) -> f64 {
        a + b
    }

    fn mul(self, a: &f64, b: &f64) -> f64 {
        a * b
    }

    #[inline]
    fn dot(self, a: &[f64], b: &[f64]) -> f64 {
        // Separate sums fill the processor's vectors.
        const LANES: usize = 8;
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
        let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
        if a.is_empty() {
            return rest;
        }
        let mut sums = [0.0; LANES];
        for (a, b) in a.iter().zip(b) {
            (0..LANES).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        (0..LANES / 2).map(|lane| sums[lane] + sums[lane + LANES / 2]).sum::<f64>() + rest
    }

    fn inverse(self, a: &f64) -> Option<f64> {
        a.is_normal().then(|| a.recip())
    }
}

/// [`Mass`]es of this many bits.
#[derive(Clone, Copy, PartialEq)]
pub struct Masses(pub u64);

impl Arithmetic for Masses {
    type Number = Mass;

    fn convert(self, weight: &BigInt) -> Mass {
        Mass::new(weight, self.0)
    }

    fn add(self, a: &Mass, b: &Mass) -> Mass {
        a.plus(b)
    }

    fn mul(self, a: &Mass, b: &Mass) -> Mass {
        a.times(b)
    }

    fn dot(self, a: &[Mass], b: &[Mass]) -> Mass {
        a.iter().zip(b).fold(Mass::ZERO, |sum, (a, b)| sum.plus(&a.times(b)))
    }

    fn inverse(self, a: &Mass) -> Option<Mass> {
        (!a.is_zero()).then(|| Mass::one(self.0).over(a))
    }
}
