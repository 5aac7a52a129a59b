//! Van Hoeij's lattice, which holds the 0–1 vector of every true factor and shrinks towards them.

use std::iter::repeat_n;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::tuning::COLUMN_BITS;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::linear::lattice::Lattice;

/// Further bits of a column are fed only as far as keeps the entries about this long.
const ENTRY_BITS: u32 = 44;
/// Fewer bits than this would drown in the entries' rounding errors.
const MIN_STEP: u32 = 6;

/// A fraction for each modular factor. Over those of a true factor, they add up to within
/// 2^−`bits` of an integer.
#[derive(Clone)]
pub struct Column<'a> {
    /// The numerators of what the bits read so far leave over, scaled by 2^`read`.
    rests: Vec<BigInt>,
    modulus: &'a BigInt,
    bits: u64,
    read: u64,
}

impl<'a> Column<'a> {
    /// The fractions `residues`/`modulus`.
    pub fn new(residues: &[BigInt], modulus: &'a BigInt, bits: u64) -> Self {
        Self { rests: residues.to_vec(), modulus, bits, read: 0 }
    }

    /// The next digits in base 2^`bits`, rounded to the nearest and so of either sign.
    fn next_digits(&mut self, bits: u32) -> Vec<i64> {
        self.read += u64::from(bits);
        let half: BigInt = self.modulus >> 1;
        let next = |rest: &mut BigInt| {
            let (digit, remainder) = ((&*rest << bits) + &half).div_mod_floor(self.modulus);
            *rest = remainder - &half;
            digit.to_i64().expect("a digit fits a word")
        };
        self.rests.iter_mut().map(next).collect()
    }
}

/// A row is `weight` times a vector of exponents, one for each modular factor, and then one entry
/// for each column fed so far.
#[derive(Clone)]
pub struct Knapsack {
    lattice: Lattice,
    factors: usize,
    /// A power of two that outweighs the columns' rounding errors.
    weight: i64,
    /// No true factor's vector has a greater squared length.
    bound: u128,
    /// The most bits that are fed at a time.
    step: u32,
}

impl Knapsack {
    pub fn new(factors: usize) -> Self {
        let weight = factors.next_power_of_two() as i64;
        let unit = |k| (0..factors).map(|j| if j == k { weight } else { 0 }).collect();
        let lattice = Lattice { rows: (0..factors).map(unit).collect() };
        let bound = (weight as u128).pow(2) * factors as u128;
        Self { lattice, factors, weight, bound, step: COLUMN_BITS }
    }

    /// The fewest bits for which a new column is worth the dimension that it adds.
    pub fn least_bits(&self) -> u64 {
        u64::from(self.opening_bits()) + self.lattice.rows.len() as u64 / 2
    }

    fn opening_bits(&self) -> u32 {
        self.step + self.weight.ilog2()
    }

    /// Feeds the lattice the next bits of `column`, in a new coordinate if they are its first.
    ///
    /// Returns false, and leaves the lattice as it is, once the column has no more to tell.
    pub fn feed(&mut self, column: &mut Column, meter: &Meter) -> Result<bool> {
        let is_new = column.read == 0;
        let room = ENTRY_BITS.saturating_sub(self.lattice.height());
        let bits = if is_new { self.opening_bits() } else { room.min(self.step) };
        let bits = u64::from(bits).min(column.bits - column.read) as u32;
        if bits == 0 {
            return Ok(false);
        }
        meter.charge(cost::knapsack_column(
            self.factors,
            self.lattice.rows.len(),
            column.modulus.bits(),
        ))?;
        let saved = (self.clone(), column.clone());
        let digits = column.next_digits(bits);
        let mut entries = Vec::new();
        let mut informative = false;
        for row in &self.lattice.rows {
            let exponents = row[..self.factors].iter().map(|e| e >> self.weight.ilog2());
            let terms = exponents.clone().zip(&digits).map(|(e, digit)| e.wrapping_mul(*digit));
            let sum = terms.fold(0, i64::wrapping_add);
            // A new entry is a symmetric residue modulo 2^bits, so wrapping does no harm. In an old
            // one nothing wraps, since the weight is at least the number of terms.
            let entry = if is_new {
                sum << (64 - bits) >> (64 - bits)
            } else {
                (row[row.len() - 1] << bits) + sum
            };
            let noise = exponents.map(|e| 2 * e.abs()).sum::<i64>();
            informative |= entry.abs() > noise.min(self.bound.isqrt() as i64);
            entries.push(entry);
        }
        if !informative {
            return Ok(false);
        }
        let rows = &mut self.lattice.rows;
        let kept = rows[0].len() - usize::from(!is_new);
        for (row, entry) in rows.iter_mut().zip(entries) {
            row.truncate(kept);
            row.push(entry);
        }
        if is_new {
            rows.insert(0, repeat_n(0, kept).chain([1 << bits]).collect());
            // A true factor's entry is at most 1, plus a half for each rounding.
            self.bound += (self.factors.div_ceil(2) as u128 + 1).pow(2);
        }
        if !self.lattice.reduce_and_prune(self.bound, meter)? {
            // Rounding errors grow exponentially with the rank, so large lattices need small steps.
            // If even those fail, the column is given up, and the work limit ends the search.
            (*self, *column) = saved;
            let failed = self.step;
            self.step = (failed.min(bits) * 2 / 3).max(MIN_STEP);
            return Ok(self.step < failed);
        }
        Ok(true)
    }

    /// The classes of modular factors that no row tells apart, if they are no more than the rows.
    ///
    /// Every true factor is a union of classes, so a class that gives a factor gives an
    /// irreducible one.
    pub fn classes(&self) -> Option<Vec<Vec<usize>>> {
        let rows = &self.lattice.rows;
        let column = |&j: &usize| rows.iter().map(|row| row[j]).collect_vec();
        let classes = (0..self.factors).into_group_map_by(column);
        (classes.len() <= rows.len()).then(|| classes.into_values().sorted().collect())
    }
}
