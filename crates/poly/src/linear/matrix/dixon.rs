//! Dense systems over Z, by lifting from one prime p (Dixon, 1982).
//!
//! Write A = Σ A_l·p^l, and likewise b and the solution v, with digits of magnitude below p/2. Then
//!
//! ```text
//! A_0·v_t + p·carry_(t+1) = carry_t + b_t − Σ_(l ≥ 1) A_l·v_(t−l)
//! ```
//!
//! gives one digit of v after another, all in machine words. A solution in integers shows itself
//! when nothing is left over. Otherwise fractions N/d are reconstructed modulo M = p^t. They satisfy
//! A·N ≡ d·b, so they are the solution if both sides are below M/2.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};
use rayon::prelude::*;

use super::Matrix;
use super::cramer::Solved;
use super::dot::dot_signed;
use super::lu::Lu;
use crate::arith::integer;
use crate::arith::word::Field;
use crate::base::context::{Budget, Context};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::tuning::PARALLEL_MIN_WORK;
use crate::lift::fractions::offer_fractions;
use crate::lift::{Lift, SPARE_BITS, height};

/// A sum of so many products of digits fits 127 bits.
pub const MAX_TERMS: f64 = (1u32 << 27) as f64;

/// Odd multipliers with no pattern, for a pseudo-random right side.
const SCRAMBLERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x61c8_8646_80b5_83eb];

/// A regular matrix, ready for lifting.
pub struct Dixon<'a> {
    matrix: &'a Matrix<BigInt>,
    lu: Lu,
    /// The dense matrices A_l.
    layers: Vec<Vec<i64>>,
    /// Bounds, in bits, on the sum of a row's magnitudes and on the minors.
    row_bits: f64,
    minor_bits: f64,
    context: &'a Context,
}

/// The solution of one system, digit by digit.
struct Expansion<'a> {
    dixon: &'a Dixon<'a>,
    /// The right side is a vector times a scale. These are the digits of both.
    right: Vec<Vec<i64>>,
    scale: &'a [i64],
    carries: Vec<i128>,
    digits: Vec<Vec<i64>>,
}

impl<'a> Dixon<'a> {
    /// The matrix is regular modulo the prime of `lu`, and its minors are at most 2^`minor_bits`.
    pub fn new(matrix: &'a Matrix<BigInt>, lu: Lu, minor_bits: f64, context: &'a Context) -> Self {
        let size = matrix.size();
        let layers =
            layers(matrix.entries().map(|(i, j, v)| (i * size + j, v)), size * size, lu.field);
        let row_bits = 50.0 * layers.len() as f64 + (size as f64).log2();
        Self { matrix, lu, layers, row_bits, minor_bits, context }
    }

    /// The solutions for each row of `rights`, over their least common denominator.
    ///
    /// Each right side is multiplied by the denominator so far. That mostly makes its solution
    /// whole, which takes half the digits.
    pub fn solve(&self, rights: &Matrix<BigInt>) -> Result<Solved<BigInt>> {
        let mut solved = Solved { numerators: Vec::new(), denominator: BigInt::one() };
        let (mut done, mut expected_bits) = (0, 0.0);
        let work =
            cost::dixon_column(self.matrix.size(), self.layers.len() as f64, self.minor_bits);
        while done < rights.size() {
            let batch = done..(2 * done).clamp(done + 1, rights.size());
            let solve = |k| self.solve_one(rights.row(k), &solved.denominator, expected_bits);
            let parts: Result<Vec<_>> = match (batch.len() - 1) as f64 * work > PARALLEL_MIN_WORK {
                true => batch.clone().into_par_iter().map(solve).collect(),
                false => batch.clone().map(solve).collect(),
            };
            let parts = parts?;
            let missing =
                parts.iter().fold(BigInt::one(), |all, p| integer::lcm(&all, &p.denominator));
            solved = solved.expanded(&missing);
            for part in parts {
                expected_bits = height(&part.numerators).max(expected_bits);
                let factor = integer::div(&missing, &part.denominator);
                solved.numerators.extend(part.expanded(&factor).numerators);
            }
            done = batch.end;
        }
        Ok(solved)
    }

    /// The determinant, given a `divisor` of it. The denominator of a random system is most of it,
    /// so few primes are needed for the rest (Abbott, Bronstein and Mulders, 1999).
    pub fn determinant(&self, mut divisor: BigInt) -> Result<BigInt> {
        let (matrix, size) = (self.matrix, self.matrix.size());
        let missing_bits = |divisor: &BigInt| (self.minor_bits - integer::log2(divisor)).max(0.0);
        // Hadamard's bound is about 0.72 bits a row too high for a random matrix.
        if missing_bits(&divisor) > size as f64 + 100.0 {
            let scrambled =
                |i: u64| (i.wrapping_mul(SCRAMBLERS[0]) >> 20).wrapping_mul(SCRAMBLERS[1]);
            let right: Vec<BigInt> =
                (1..=size as u64).map(|i| (scrambled(i) >> 54).into()).collect();
            let further = self.solve_one(right.iter().enumerate(), &divisor, 0.0)?.denominator;
            divisor = integer::mul(&divisor, &further);
        }
        let inputs = [&matrix.values[..], std::slice::from_ref(&divisor)];
        let image = |field: Field, residues: &[Vec<u64>]| {
            let inverse = field.inv(residues[1][0])?;
            let determinant = match field == self.lu.field {
                true => self.lu.determinant,
                false => {
                    Lu::new(field, matrix.shape(), matrix.scatter(residues[0].clone())).determinant
                }
            };
            Some(vec![field.mul(determinant, inverse)])
        };
        let work = cost::lu(size, size, 0).work;
        let job = Lift::new("eliminating", &inputs, work, self.context).unlucky(self.minor_bits);
        Ok(integer::mul(&job.by_bound(1, missing_bits(&divisor), image)?[0], &divisor))
    }

    /// Solves for `scale` times `right`, where the scale divides the determinant. Fractions are not
    /// tried before the modulus passes the `expected_bits` of a whole solution.
    fn solve_one<'b>(
        &self,
        right: impl Iterator<Item = (usize, &'b BigInt)>,
        scale: &BigInt,
        expected_bits: f64,
    ) -> Result<Solved<BigInt>> {
        let (field, size) = (self.lu.field, self.matrix.size());
        let digit_bits = (field.modulus() as f64).log2();
        let right: Vec<_> = right.collect();
        let right_bits = right.iter().map(|(_, value)| value.bits()).max().unwrap_or(0) as f64;
        let mut expansion = Expansion {
            dixon: self,
            right: layers(right.into_iter(), size, field),
            scale: &layers([(0, scale)].into_iter(), 1, field).concat(),
            carries: vec![0; size],
            digits: Vec::new(),
        };
        // Cramer's rule bounds the fractions. The modulus must determine them, and pass the check.
        let height_bound = self.minor_bits + right_bits + (size as f64).log2() / 2.0;
        let enough = height_bound + height_bound.max(self.row_bits) + SPARE_BITS;
        let last = (enough / digit_bits).ceil() as usize;
        let first = ((expected_bits / digit_bits) as usize + 3).min(last);
        for count in (0..=last.ilog2()).rev().map(|k| last >> k).filter(|&count| count >= first) {
            while expansion.digits.len() < count {
                self.context.report("lifting", expansion.digits.len() as u64, Some(last as u64))?;
                expansion.advance();
                if expansion.is_finished() {
                    let numerators = expansion.values().collect();
                    return Ok(Solved { numerators, denominator: BigInt::one() });
                }
            }
            let modulus = integer::pow(&field.modulus().into(), count as u64);
            let check = |numerators: Vec<BigInt>, denominator: BigInt| {
                let left = self.row_bits + height(&numerators);
                let right = (denominator.bits() + scale.bits()) as f64 + right_bits;
                let is_exact = left.max(right) + 2.0 <= modulus.bits() as f64;
                Ok(is_exact.then_some(Solved { numerators, denominator }))
            };
            if let Some(solved) = offer_fractions(|| expansion.values(), &modulus, check)? {
                return Ok(solved);
            }
        }
        unreachable!("a linear system was not solved within its proved bound")
    }
}

impl Expansion<'_> {
    /// Finds the next digit of each unknown.
    fn advance(&mut self) {
        let Dixon { lu, layers, .. } = self.dixon;
        let (field, size, step) = (lu.field, self.carries.len(), self.digits.len());
        for (l, layer) in self.right.iter().enumerate().take(step + 1) {
            let Some(&factor) = self.scale.get(step - l) else { continue };
            for (carry, &digit) in self.carries.iter_mut().zip(layer) {
                *carry += i128::from(digit) * i128::from(factor);
            }
        }
        for (layer, digits) in layers[1..].iter().zip(self.digits.iter().rev()) {
            for (carry, row) in self.carries.iter_mut().zip(layer.chunks_exact(size)) {
                *carry -= dot_signed(row, digits);
            }
        }
        let residues: Vec<u64> = self.carries.iter().map(|&carry| residue(field, carry)).collect();
        let digits: Vec<i64> = lu.solve(&residues).into_iter().map(|r| centred(field, r)).collect();
        // An exact quotient is a product with the inverse modulo 2^128, which Newton's method gives.
        let prime = i128::from(field.modulus());
        let refine = |x: i128, _| x.wrapping_mul(2i128.wrapping_sub(prime.wrapping_mul(x)));
        let inverse = (0..7).fold(1, refine);
        for (carry, row) in self.carries.iter_mut().zip(layers[0].chunks_exact(size)) {
            *carry = (*carry - dot_signed(row, &digits)).wrapping_mul(inverse);
        }
        self.digits.push(digits);
    }

    /// Whether every further digit is zero.
    fn is_finished(&self) -> bool {
        let recent = self.digits.iter().rev().take(self.dixon.layers.len() - 1);
        self.digits.len() + 1 >= self.right.len() + self.scale.len()
            && self.carries.iter().all(|&carry| carry == 0)
            && recent.flatten().all(|&digit| digit == 0)
    }

    /// Σ v_t·p^t for each unknown, by Horner's rule in two's complement.
    fn values(&self) -> impl Iterator<Item = BigInt> {
        let prime = i128::from(self.dixon.lu.field.modulus());
        let mut limbs: Vec<u64> = Vec::new();
        (0..self.carries.len()).map(move |i| {
            // The number is the limbs, and above them this signed word.
            let mut top = 0;
            limbs.clear();
            for digits in self.digits.iter().rev() {
                let mut carry = i128::from(digits[i]);
                for limb in &mut limbs {
                    carry = carry.wrapping_add(i128::from(*limb).wrapping_mul(prime));
                    (*limb, carry) = (carry as u64, carry >> 64);
                }
                top = top * prime + carry;
                if i64::try_from(top).is_err() {
                    limbs.push(top as u64);
                    top >>= 64;
                }
            }
            limbs.push(top as u64);
            let mut value = BigInt::ZERO;
            integer::assign_twos_complement(&mut value, &mut limbs);
            value
        })
    }
}

/// For each power of p, the `count` digits of the values at the given places.
fn layers<'a>(
    values: impl Iterator<Item = (usize, &'a BigInt)>,
    count: usize,
    field: Field,
) -> Vec<Vec<i64>> {
    let mut layers = vec![vec![0; count]];
    for (place, value) in values {
        if let Some(digit) = value.to_i64().filter(|v| v.unsigned_abs() <= field.modulus() / 2) {
            layers[0][place] = digit;
            continue;
        }
        let (mut rest, mut power) = (value.clone(), 0);
        while !rest.is_zero() {
            if power == layers.len() {
                layers.push(vec![0; count]);
            }
            layers[power][place] = centred(field, field.reduce(&rest));
            rest = (rest - layers[power][place]) / field.modulus();
            power += 1;
        }
    }
    layers
}

fn residue(field: Field, value: i128) -> u64 {
    // 2^77·p is above the magnitude of any carry.
    let positive = value.wrapping_add(i128::from(field.modulus()) << 77) as u128;
    let high = field.reduce_word((positive >> 64) as u64);
    field.reduce_wide(u128::from(high) << 64 | u128::from(positive as u64))
}

/// The digit with this residue.
fn centred(field: Field, residue: u64) -> i64 {
    residue as i64 - if residue > field.modulus() / 2 { field.modulus() as i64 } else { 0 }
}
