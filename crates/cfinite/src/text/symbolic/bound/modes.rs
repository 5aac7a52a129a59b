//! The shapes of the terms into which a formula multiplies out, and how many they are.

use std::collections::BTreeMap;

use cfinite_poly::kernel::syntax::Span;
use itertools::Itertools;

use super::form::{Polynomial, common_period};

/// Numbers whose powers occur, such as the characteristic roots of a named sequence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roots {
    /// What tells them from other roots.
    pub key: String,
    /// What they are called in a reason.
    pub name: String,
    pub count: u64,
}

/// r^`exponent`, for any r among `roots`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Power {
    pub roots: Roots,
    pub exponent: Polynomial,
}

/// A factor binomial(`chosen` + `left`, `chosen`) that a sum has yet to absorb.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Binomial {
    pub chosen: Polynomial,
    pub left: Polynomial,
    pub place: (usize, usize),
}

impl Binomial {
    pub fn span(&self) -> Span {
        self.place.0..self.place.1
    }
}

/// A product of powers, each taken so many times, and of a function with a period in each variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mode {
    pub powers: BTreeMap<Power, u64>,
    pub period: u64,
    pub binomial: Option<Binomial>,
}

impl Mode {
    pub fn periodic(period: u64) -> Self {
        Self { powers: BTreeMap::new(), period, binomial: None }
    }

    /// Multiplies by a power, so many times.
    pub fn with(mut self, power: Power, times: u64) -> Self {
        if !power.exponent.is_zero() {
            let known = self.powers.entry(power).or_default();
            *known = known.saturating_add(times);
        }
        self
    }

    /// The mode with each exponent changed.
    pub fn map(&self, change: impl Fn(&Polynomial) -> Polynomial) -> Self {
        let bare = Self { powers: BTreeMap::new(), ..self.clone() };
        self.powers.iter().fold(bare, |mode, (power, &times)| {
            mode.with(
                Power { roots: power.roots.clone(), exponent: change(&power.exponent) },
                times,
            )
        })
    }

    /// How many products of powers there are: t of d roots can be chosen in C(t + d − 1, t) ways.
    pub fn products(&self) -> u64 {
        let choices = |(power, &times): (&Power, &u64)| {
            let spare = power.roots.count - 1;
            let (few, many) = (u128::from(times.min(spare)), u128::from(times.max(spare)));
            let step =
                |ways: u64, i| u64::try_from(u128::from(ways).checked_mul(many + i)? / i).ok();
            (1..=few).try_fold(1, step).unwrap_or(u64::MAX)
        };
        self.powers.iter().map(choices).fold(1, u64::saturating_mul)
    }

    /// The order of a recurrence for this mode in one variable, times polynomials of `degree`.
    pub fn order(&self, degree: u64) -> u64 {
        self.products().saturating_mul(self.period).saturating_mul(degree.saturating_add(1))
    }

    /// In words, with a polynomial of `degree`.
    pub fn describe(&self, degree: u64) -> String {
        let powers = self.powers.iter().map(|(Power { roots, .. }, times)| match times {
            2.. if roots.count > 1 => format!("products of {times} of {}", roots.name),
            _ => roots.name.clone(),
        });
        let period = (self.period > 1).then(|| format!("a period of {}", self.period));
        let polynomial = (degree > 0).then(|| format!("a polynomial of degree {degree}"));
        let factors = powers.chain(period).chain(polynomial).join(" times ");
        if factors.is_empty() { "a constant".to_owned() } else { factors }
    }
}

/// A sum of modes, each times a polynomial of at most its degree in all variables together.
#[derive(Clone, Debug, Default)]
pub struct Modes(pub BTreeMap<Mode, u64>);

impl Modes {
    pub fn single(mode: Mode, degree: u64) -> Self {
        Self(BTreeMap::from([(mode, degree)]))
    }

    pub fn constant() -> Self {
        Self::single(Mode::periodic(1), 0)
    }

    pub fn insert(&mut self, mode: Mode, degree: u64) {
        let known = self.0.entry(mode).or_default();
        *known = degree.max(*known);
    }

    pub fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(mode, degree)| self.insert(mode, degree));
    }

    /// The product, or else the second of two binomials that meet in it.
    pub fn mul(&self, other: &Self) -> Result<Self, Span> {
        let mut product = Self::default();
        for ((a, &d), (b, &e)) in self.0.iter().cartesian_product(&other.0) {
            if let (Some(_), Some(second)) = (&a.binomial, &b.binomial) {
                return Err(second.span());
            }
            let mode = Mode {
                powers: a.powers.clone(),
                period: common_period(a.period, b.period),
                binomial: a.binomial.clone().or_else(|| b.binomial.clone()),
            };
            let mode =
                b.powers.iter().fold(mode, |all, (power, &times)| all.with(power.clone(), times));
            product.insert(mode, d.saturating_add(e));
        }
        Ok(product)
    }
}
