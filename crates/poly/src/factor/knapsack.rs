//! Van Hoeij's lattice, which holds the 0–1 vector of every true factor and shrinks towards them.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::lattice::Lattice;
use super::meter::Meter;
use super::tuning::COLUMN_BITS;
use crate::error::Result;
use crate::integer;

/// A row is `weight` times a vector of exponents, one for each modular factor, and then one entry
/// for each column fed so far.
pub struct Knapsack {
    lattice: Lattice,
    factors: usize,
    /// A power of two that outweighs the columns' rounding errors.
    weight: i64,
    /// No true factor's vector has a greater squared length.
    bound: u128,
}

impl Knapsack {
    pub fn new(factors: usize) -> Self {
        let weight = factors.next_power_of_two() as i64;
        let unit = |k| (0..factors).map(|j| if j == k { weight } else { 0 }).collect();
        let lattice = Lattice { rows: (0..factors).map(unit).collect() };
        Self { lattice, factors, weight, bound: (weight as u128).pow(2) * factors as u128 }
    }

    /// The leading bits of a residue that one column reads.
    pub fn window_bits(&self) -> u32 {
        COLUMN_BITS + self.weight.ilog2()
    }

    /// Adds the condition that Σ 2^`skipped`·residue/`modulus`, over the modular factors of a true
    /// one, lies within 2^−[`window_bits`](Self::window_bits) of an integer.
    ///
    /// Returns false, and changes nothing, if all rows meet it already.
    pub fn feed(
        &mut self,
        residues: &[BigInt],
        modulus: &BigInt,
        skipped: u64,
        meter: &Meter,
    ) -> Result<bool> {
        let bits = self.window_bits();
        let words = (modulus.bits() / 64 + 1) as f64;
        let per_factor = 200.0 + words * (words.min(skipped as f64 / 64.0) + 4.0);
        meter.spend(self.factors as f64 * (per_factor + self.lattice.rows.len() as f64))?;
        let rounded = |residue: &BigInt| {
            let fraction = integer::modulo(&(residue << skipped), modulus);
            let doubled = integer::div(&(fraction << (bits + 1)), modulus);
            (doubled.to_i64().expect("a window fits a word") + 1) / 2
        };
        let column = residues.iter().map(rounded).collect_vec();
        let shift = self.weight.ilog2();
        let exponents = |row: &[i64]| row[..self.factors].iter().map(|e| e >> shift).collect_vec();
        let mut entries = Vec::new();
        let mut informative = false;
        for exponents in self.lattice.rows.iter().map(|row| exponents(row)) {
            let terms = exponents.iter().zip(&column).map(|(e, value)| e.wrapping_mul(*value));
            // The symmetric residue modulo 2^bits.
            let entry = terms.fold(0, i64::wrapping_add) << (64 - bits) >> (64 - bits);
            let noise = exponents.iter().fold(0, |sum: i64, e| sum.saturating_add(2 * e.abs()));
            informative |= entry.abs() > noise.min(self.bound.isqrt() as i64);
            entries.push(entry);
        }
        if !informative {
            return Ok(false);
        }
        let rows = &mut self.lattice.rows;
        let mut wrap = vec![0; rows[0].len()];
        wrap.push(1 << bits);
        rows.iter_mut().zip(entries).for_each(|(row, entry)| row.push(entry));
        rows.insert(0, wrap);
        // A true factor's entry is at most 1, plus a half for each rounding.
        self.bound += (self.factors.div_ceil(2) as u128 + 1).pow(2);
        self.lattice.reduce_and_prune(self.bound, meter)?;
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
