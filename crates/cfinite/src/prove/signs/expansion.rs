//! A sequence as a certified sum of terms w·C(n + k, k)·λ^n, and the signs that this shows.

use std::cmp::Ordering;
use std::iter::successors;

use cfinite_poly::kernel::factor::split_cyclotomic;
use cfinite_poly::kernel::rational::{self, Reduced};
use cfinite_poly::kernel::{Budget, Reshape};
use cfinite_poly::{BigInt, Context, ZPoly};
use itertools::Itertools;
use num_integer::Integer;

use super::real::Quotient;
use crate::cost;
use crate::disc::{Disc, RootFinder};
use crate::error::Result;

/// Roots and weights are found to this many bits, and as many more as the coefficients have.
const LEAST_ACCURACY: u64 = 80;
const MOST_ACCURACY: u64 = 4096;
/// A root's argument is taken for p/q turns if q times it is this near an integer.
const TURN_TOLERANCE: f64 = 1e-10;
const LARGEST_TURN_ORDER: usize = 20_000;
/// Up to this many residue classes, one split deals with all the largest roots.
const ONE_SPLIT_CLASSES: usize = 720;

/// An irreducible factor of the characteristic polynomial.
pub struct Factor {
    polynomial: ZPoly,
    pub multiplicity: usize,
    /// The order of its roots, if they are roots of unity.
    pub order: Option<usize>,
    /// How often it divides the norm plain² − radicand·surd² of the numerator. At each of its roots,
    /// either the numerator or its conjugate vanishes that often, and the other not at all.
    cancelled: usize,
}

impl Factor {
    pub fn all_of(f: &Quotient, context: &Context) -> Result<Vec<Self>> {
        let Quotient { plain, surd, radicand, denominator } = f;
        let norm = (!surd.is_zero()).then(|| plain * plain - (surd * surd).scale(radicand));
        let factors = denominator.reversed(denominator.length()).factor_with(context)?;
        let describe = |(polynomial, multiplicity): &(ZPoly, usize)| {
            let order = split_cyclotomic(polynomial, context)?.0.pop();
            let divisor = polynomial.reversed(polynomial.length());
            let quotients = successors(norm.clone(), |rest| rest.div_exact(&divisor).ok());
            let cancelled = quotients.skip(1).take(*multiplicity).count();
            Ok(Self {
                polynomial: polynomial.clone(),
                multiplicity: *multiplicity,
                order,
                cancelled,
            })
        };
        factors.factors().iter().map(describe).collect()
    }

    /// The weights of one of its roots, less those that vanish, if the last has `accuracy` bits.
    fn weights(
        &self,
        f: &Quotient,
        root: &Disc,
        accuracy: u64,
        precision: u64,
    ) -> Option<Vec<Disc>> {
        let part = |numerator| {
            principal_part(numerator, &f.denominator, root, self.multiplicity, precision)
        };
        let mut weights = part(&f.plain)?;
        if !f.surd.is_zero() {
            let radical = Disc::sqrt(&f.radicand, precision);
            let surd = part(&f.surd)?.iter().map(|weight| weight * &radical).collect_vec();
            let conjugate_stays = !(weights.last()? - surd.last()?).may_be_zero();
            weights = weights.iter().zip(&surd).map(|(plain, surd)| plain + surd).collect();
            weights.truncate(self.multiplicity - if conjugate_stays { self.cancelled } else { 0 });
        }
        weights.last().is_none_or(|last| last.accuracy() >= accuracy).then_some(weights)
    }

    /// |λ|², where it is plainly the same rational for all roots λ.
    fn square_modulus(&self) -> Option<Reduced> {
        let square = match self.polynomial.coefficients() {
            _ if self.order.is_some() => rational::ratio(1.into(), 1.into()),
            [b, a] => rational::ratio(b * b, a * a),
            [c, b, a] if b * b < a * c * 4 => rational::ratio(c.clone(), a.clone()),
            _ => return None,
        };
        Some(Reduced(square))
    }
}

/// A real root λ, or a conjugate pair, of whose terms the sequence has the real parts.
struct Root {
    value: Disc,
    square_modulus: Option<Reduced>,
    /// The w of each w·C(n + k, k)·λ^n.
    weights: Vec<Disc>,
    /// |λ|/ρ for the leader ρ; none if that is exactly 1.
    ratio: Option<Disc>,
}

impl Root {
    fn is_positive(&self) -> bool {
        self.value.side().is_eq() && self.value.sign() == Some(Ordering::Greater)
    }
}

/// Terms are measured against the leader C(n + m, m)·ρ^n, the last term of the largest positive
/// root. Then their sizes are products of two monotone factors.
pub struct Expansion {
    roots: Vec<Root>,
    /// 1/ρ, or 1 if no root is positive.
    scale: Disc,
    /// m.
    degree: usize,
    precision: u64,
}

impl Expansion {
    /// Expands a proper quotient that is not zero, and has these factors.
    pub fn new(f: &Quotient, factors: &[Factor], context: &Context) -> Result<Self> {
        let height = f.plain.height().max(f.surd.height()) + f.denominator.height();
        let (accuracy, order) =
            (MOST_ACCURACY.min(LEAST_ACCURACY + height), f.denominator.length() - 1);
        let finder = |factor: &Factor| RootFinder::new(factor.polynomial.clone(), factor.order);
        let mut finders = factors.iter().map(finder).collect_vec();
        let mut precision = accuracy + 32 + order as u64;
        'attempts: loop {
            context.admit(cost::expansion(order, precision))?;
            let mut roots = Vec::new();
            for (factor, finder) in factors.iter().zip(&mut finders) {
                let values = finder.isolate(precision, context)?;
                let found = values.and_then(|values| {
                    let upper = values.into_iter().filter(|value| value.side().is_ge());
                    let root = |value: Disc| {
                        let weights = factor.weights(f, &value, accuracy, precision)?;
                        let sharp = value.accuracy() >= accuracy;
                        let square_modulus = factor.square_modulus();
                        sharp.then_some(Root { value, square_modulus, weights, ratio: None })
                    };
                    upper.map(root).collect::<Option<Vec<_>>>()
                });
                let Some(found) = found else {
                    precision *= 2;
                    continue 'attempts;
                };
                roots.extend(found.into_iter().filter(|root| !root.weights.is_empty()));
            }
            return Ok(Self::with_leader(roots, precision));
        }
    }

    fn with_leader(mut roots: Vec<Root>, precision: u64) -> Self {
        let positive = roots.iter().positions(Root::is_positive);
        let leader =
            positive.reduce(|i, j| if roots[i].value.is_below(&roots[j].value) { j } else { i });
        let scale = leader.and_then(|i| roots[i].value.recip());
        let scale = scale.unwrap_or_else(|| Disc::integer(1, precision));
        let degree = leader.map_or(0, |i| roots[i].weights.len() - 1);
        let square = leader.and_then(|i| roots[i].square_modulus.clone());
        for (i, root) in roots.iter_mut().enumerate() {
            let ties = Some(i) == leader || (square.is_some() && root.square_modulus == square);
            root.ratio = (!ties).then(|| &root.value.modulus() * &scale);
        }
        Self { roots, scale, degree, precision }
    }

    /// The work of one question about signs near `index`.
    pub fn work(&self, index: u64) -> f64 {
        let terms =
            self.roots.iter().map(|root| root.weights.len() * (root.weights.len() + 7) / 8).sum();
        let powers = self.roots.iter().filter(|root| root.ratio.is_some() || !root.is_positive());
        cost::sign_query(powers.count(), terms, index, self.precision).work
    }

    fn number(&self, value: impl Into<BigInt>) -> Disc {
        Disc::integer(value, self.precision)
    }

    /// C(n + k, k), for each k that occurs.
    fn binomials(&self, n: u64) -> Vec<Disc> {
        let count = self.roots.iter().map(|root| root.weights.len()).max().unwrap_or(0);
        let mut binomials = vec![BigInt::from(1)];
        for k in 1..count {
            binomials.push(&binomials[k - 1] * (BigInt::from(n) + k) / k);
        }
        binomials.into_iter().map(|binomial| self.number(binomial)).collect()
    }

    /// The sign of the sum, if `size` encloses each term's positive factor beside its weight.
    fn sign_with(&self, mut size: impl FnMut(usize, usize) -> Option<Disc>) -> Option<Ordering> {
        let mut total = Disc::default();
        for (i, root) in self.roots.iter().enumerate() {
            for (k, weight) in root.weights.iter().enumerate() {
                let term = weight * &size(i, k)?;
                total = &total + &if root.is_positive() { term } else { term.spun() };
            }
        }
        total.sign()
    }

    fn powers(&self, n: u64) -> Vec<Disc> {
        let power = |root: &Root| root.ratio.as_ref().map_or(self.number(1), |ratio| ratio.pow(n));
        self.roots.iter().map(power).collect()
    }

    /// The sign of the term at `n`, unless it is too near zero to tell.
    pub fn sign_at(&self, n: u64) -> Option<Ordering> {
        let binomials = self.binomials(n);
        let total = self.roots.iter().fold(Disc::default(), |total, root| {
            let weight = dot(&root.weights, &binomials);
            match root.ratio {
                None if root.is_positive() => &total + &weight,
                _ => &total + &(&weight * &(&root.value * &self.scale).pow(n)),
            }
        });
        total.sign()
    }

    /// The sign of all terms from `first` to a later `last`, if the roots' terms show one.
    ///
    /// Each root's polynomial is expanded anew at n = `first`, so that its terms do not cancel:
    /// C(n + t + k, k) = Σ C(t − 1 + j, j)·C(n + k − j, k − j), and C(t − 1 + j, j) rises with t.
    pub fn sign_between(&self, first: u64, last: u64) -> Option<Ordering> {
        let [early, late] = [first, last].map(|n| self.powers(n));
        let (at_first, reaches) = (self.binomials(first), self.binomials(last - first - 1));
        let mut total = Disc::default();
        for (i, root) in self.roots.iter().enumerate() {
            let coefficient = |j: usize| dot(&root.weights[j..], &at_first);
            let values = (1..root.weights.len()).fold(coefficient(0), |sum, j| {
                &sum + &(&coefficient(j) * &reaches[j].hull(&Disc::default()))
            });
            let values = if root.is_positive() { values } else { values.spun() };
            total = &total + &(&values * &early[i]).hull(&(&values * &late[i]));
        }
        total.sign()
    }

    /// The sign of all terms from `first` on, if the leader outweighs the rest from there.
    pub fn sign_from(&self, first: u64) -> Option<Ordering> {
        let (powers, binomials) = (self.powers(first), self.binomials(first));
        let scale = binomials[self.degree].recip()?;
        let grown = |k: usize| self.number(BigInt::from(first) + 1 + k.max(self.degree));
        self.sign_with(|i, k| {
            // A step multiplies the size by ratio·(n + 1 + k)/(n + 1 + m).
            let falls = match &self.roots[i].ratio {
                None if k == self.degree => return Some(self.number(1)),
                None => k < self.degree,
                Some(ratio) => (ratio * &grown(k)).is_below(&grown(0)),
            };
            falls.then(|| (&(&powers[i] * &binomials[k]) * &scale).hull(&Disc::default()))
        })
    }

    /// The sign of all terms from some index on, if the leader comes to outweigh the rest.
    pub fn final_sign(&self) -> Option<Ordering> {
        self.sign_with(|i, k| match &self.roots[i].ratio {
            None => (k <= self.degree).then(|| self.number(u8::from(k == self.degree))),
            Some(ratio) => ratio.is_below(&self.number(1)).then(Disc::default),
        })
    }

    /// Whether no root of the largest modulus is positive. Then both signs occur for ever.
    pub fn oscillates(&self) -> bool {
        let positive = || self.roots.iter().filter(|root| root.is_positive());
        let outgrows = |modulus: Disc| positive().all(|root| root.value.is_below(&modulus));
        self.roots.iter().any(|root| outgrows(root.value.modulus()))
    }

    /// A number of residue classes in which more of the largest roots seem to turn positive, or 1.
    /// Any split is sound, so the arguments need no certificate.
    pub fn period(&self) -> usize {
        let moduli = self.roots.iter().map(|root| root.value.modulus()).collect_vec();
        let rivals = self.roots.iter().zip(&moduli).filter(|(root, own)| {
            let is_outgrown = root.ratio.is_none() && root.weights.len() <= self.degree;
            !is_outgrown && !moduli.iter().any(|other| own.is_below(other))
        });
        let orders = rivals.filter_map(|(root, _)| {
            let turns = root.value.turns();
            let is_whole = |turns: f64| (turns - turns.round()).abs() < TURN_TOLERANCE;
            (1..=LARGEST_TURN_ORDER).find(|&order| is_whole(turns * order as f64))
        });
        orders.sorted().rev().fold(1, |period: usize, order| match period.lcm(&order) {
            both if period == 1 || both <= ONE_SPLIT_CLASSES => both,
            _ => period,
        })
    }
}

fn dot(a: &[Disc], b: &[Disc]) -> Disc {
    a.iter().zip(b).fold(Disc::default(), |sum, (a, b)| &sum + &(a * b))
}

/// The principal part of the generating function at x = (1 − t)/λ, as t^−(k+1) is the generating
/// function of C(n + k, k)·λ^n. It is doubled for a root that stands for its conjugate too.
fn principal_part(
    numerator: &ZPoly,
    denominator: &ZPoly,
    root: &Disc,
    multiplicity: usize,
    precision: u64,
) -> Option<Vec<Disc>> {
    let pole = root.recip()?;
    let taylor = |f: &ZPoly, count: usize| {
        let mut series = vec![Disc::default(); count];
        for c in f.coefficients().iter().rev() {
            for j in (1..count).rev() {
                series[j] = &(&series[j] - &series[j - 1]) * &pole;
            }
            series[0] = &(&series[0] * &pole) + &Disc::integer(c.clone(), precision);
        }
        series
    };
    let divisor = taylor(denominator, 2 * multiplicity).split_off(multiplicity);
    let inverse = divisor[0].recip()?;
    let mut quotient: Vec<Disc> = Vec::new();
    for c in taylor(numerator, multiplicity) {
        let known = quotient.iter().rev().zip(&divisor[1..]);
        quotient.push(&known.fold(c, |rest, (q, d)| &rest - &(q * d)) * &inverse);
    }
    let copies = Disc::integer(if root.side().is_eq() { 1 } else { 2 }, precision);
    Some(quotient.iter().rev().map(|weight| weight * &copies).collect())
}
