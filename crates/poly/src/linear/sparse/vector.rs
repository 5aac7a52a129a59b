//! Nonnegative vectors, exact or with a bound on the relative error of every entry.

use std::borrow::Borrow;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::mass::Mass;
use crate::arith::{integer, rational};
use crate::base::cost::{self, Cost};
use crate::certified::Interval;

/// How a vector holds its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// In floating point with this many bits, at least twice [`GUARD_BITS`](super::GUARD_BITS).
    Bits(u64),
    /// As fractions.
    Exact,
}

/// A vector of nonnegative numbers. An entry is zero exactly if its true value is.
#[derive(Clone, Debug)]
pub enum Vector {
    /// At [`Precision::Exact`].
    Exact(Fractions),
    /// At [`Precision::Bits`].
    Rounded(Floats),
}

/// Integers over one denominator.
#[derive(Clone, Debug)]
pub struct Fractions {
    pub(super) numerators: Vec<BigInt>,
    pub(super) denominator: BigInt,
}

/// Masses of `bits` bits, each within so many `roundings` of its true value.
#[derive(Clone, Debug)]
pub struct Floats {
    pub(super) values: Vec<Mass>,
    pub(super) bits: u64,
    pub(super) roundings: f64,
}

impl Vector {
    /// The vector with a 1 in this place, and zeros elsewhere.
    pub fn unit(length: usize, place: usize, precision: Precision) -> Self {
        let one = match precision {
            Precision::Exact => Self::Exact(Fractions {
                numerators: vec![BigInt::one()],
                denominator: BigInt::one(),
            }),
            Precision::Bits(bits) => {
                Self::Rounded(Floats { values: vec![Mass::one(bits)], bits, roundings: 0.0 })
            }
        };
        one.map(length, [(0, place, BigInt::one())])
    }

    /// The vector of this length in which, for each term `(from, to, weight)`, entry `to` gains
    /// entry `from` of this one times the nonnegative weight.
    pub fn map(
        &self,
        length: usize,
        terms: impl IntoIterator<Item = (usize, usize, impl Borrow<BigInt>)>,
    ) -> Self {
        match self {
            Self::Exact(Fractions { numerators: source, denominator }) => {
                let mut numerators = vec![BigInt::ZERO; length];
                terms.into_iter().for_each(|(from, to, weight)| {
                    numerators[to] += integer::mul(&source[from], weight.borrow());
                });
                Self::Exact(Fractions { numerators, denominator: denominator.clone() })
            }
            Self::Rounded(Floats { values: source, bits, roundings }) => {
                let (mut values, mut roundings) = (vec![Mass::ZERO; length], roundings + 2.0);
                terms.into_iter().for_each(|(from, to, weight)| {
                    let term = source[from].times(&Mass::new(weight.borrow(), *bits));
                    values[to] = values[to].plus(&term);
                    roundings += 1.0;
                });
                Self::Rounded(Floats { values, bits: *bits, roundings })
            }
        }
    }

    /// Puts the entries of `other`, which must have the same precision, after these.
    pub fn append(&mut self, other: Self) {
        match (self, other) {
            (Self::Exact(own), Self::Exact(mut other)) => {
                let common = integer::lcm(&own.denominator, &other.denominator);
                for part in [&mut *own, &mut other] {
                    let factor = integer::div(&common, &part.denominator);
                    if !factor.is_one() {
                        part.numerators.iter_mut().for_each(|n| *n = integer::mul(n, &factor));
                    }
                }
                own.numerators.append(&mut other.numerators);
                own.denominator = common;
            }
            (Self::Rounded(own), Self::Rounded(mut other)) if own.bits == other.bits => {
                own.values.append(&mut other.values);
                own.roundings = own.roundings.max(other.roundings);
            }
            _ => panic!("vectors of unlike precisions"),
        }
    }

    /// Whether this entry is zero.
    pub fn is_zero(&self, place: usize) -> bool {
        match self {
            Self::Exact(vector) => vector.numerators[place].is_zero(),
            Self::Rounded(vector) => vector.values[place].is_zero(),
        }
    }

    /// An interval that holds this entry; a point, if the vector is exact.
    pub fn entry(&self, place: usize) -> Interval {
        match self {
            Self::Exact(vector) => point(&vector.numerators[place], &vector.denominator),
            Self::Rounded(vector) => vector.values[place].enclosure(vector.roundings, vector.bits),
        }
    }

    /// The same for one entry over another, which is not zero.
    pub fn quotient(&self, place: usize, divisor: usize) -> Interval {
        match self {
            Self::Exact(vector) => point(&vector.numerators[place], &vector.numerators[divisor]),
            Self::Rounded(Floats { values, bits, roundings }) => {
                values[place].over(&values[divisor]).enclosure(2.0 * roundings + 1.0, *bits)
            }
        }
    }

    /// The bits that an entry is computed with.
    pub fn entry_bits(&self) -> f64 {
        match self {
            Self::Exact(vector) => {
                vector.numerators.iter().map(BigInt::bits).max().unwrap_or(0) as f64
            }
            Self::Rounded(vector) => vector.bits as f64,
        }
    }

    /// What it takes to turn every entry into an interval.
    pub fn reading_cost(&self) -> Cost {
        match self {
            Self::Exact(Fractions { numerators, denominator }) => {
                let nonzero = numerators.iter().filter(|numerator| !numerator.is_zero()).count();
                cost::reduced_fraction(denominator.bits() as f64) * nonzero as f64
            }
            Self::Rounded(Floats { values, bits, .. }) => {
                let nonzero = values.iter().filter(|value| !value.is_zero());
                nonzero.map(|value| cost::enclosure(*bits as f64 + value.log2().abs())).sum()
            }
        }
    }
}

fn point(numerator: &BigInt, denominator: &BigInt) -> Interval {
    let value = rational::ratio(numerator.clone(), denominator.clone());
    Interval::between(value.clone(), value)
}
