//! Euclid's algorithm by the half-gcd (von zur Gathen and Gerhard, Modern Computer Algebra, 11.1).
//!
//! An inverse costs as much as a hundred products, so the usual step, whose quotient is linear,
//! takes none: it finds a multiple of the remainder. That the divisors' leading coefficients are
//! units is confirmed afterwards, for many at once.

use num_integer::Integer;

use super::berlekamp_massey::Profile;
use super::divide::{div_rem, try_div_rem};
use super::matrix::Steps;
use super::mul::{mul, mul_work, transforms};
use super::{UNITS, monic, not_a_unit, reversed, scaled, sub, trimmed};
use crate::arith::montgomery::Montgomery;
use crate::arith::transform::lanes::MAX_PRIME;
use crate::arith::word::{Field, wide};
use crate::base::error::{Error, Result};
use crate::base::tuning::{FP_GCD_MIN_LEN, FP_HALF_GCD_MIN_LEN};

/// Coefficients that no longer matter are dropped so many at a time.
const HALF_GCD_CUT_LEN: usize = 8;

type Pair = [Vec<u64>; 2];

/// One step from (a, b) to (b, `scale`·a − q·b).
struct Division {
    quotient_degree: usize,
    /// The leading coefficient of b.
    leading: u64,
    scale: u64,
}

/// One run of the algorithm.
struct Euclid {
    field: Field,
    montgomery: Option<Montgomery>,
    /// The cutoffs grow with the transforms that a product takes, and where lanes hasten a step.
    scale: usize,
    divisions: Vec<Division>,
    /// The product of the leading coefficients that are not yet known to be units.
    unconfirmed: u64,
}

impl Euclid {
    /// For a divisor of this `length`.
    fn new(field: Field, length: usize) -> Self {
        let montgomery = Montgomery::new(field.modulus());
        let transforms = if length < FP_HALF_GCD_MIN_LEN { 1 } else { transforms(field, length) };
        let scale = transforms * if field.modulus() <= MAX_PRIME { 2 } else { 1 };
        Self { field, montgomery, scale, divisions: Vec::with_capacity(length), unconfirmed: 1 }
    }

    /// One division step on a pair with deg a ≥ deg b ≥ 0, recorded in `steps` if there are any.
    fn step(&mut self, pair: &mut Pair, steps: Option<&mut Steps>) -> Result<()> {
        let (field, [a, b]) = (self.field, &mut *pair);
        let (quotient_degree, leading) = (a.len() - b.len(), b[b.len() - 1]);
        let rows = steps.map(|steps| {
            steps.0.swap(0, 1);
            let [kept, changed] = &mut steps.0;
            changed.iter_mut().zip(&*kept)
        });
        let scale = if let Some(montgomery) = self.montgomery.filter(|_| quotient_degree <= 1) {
            let factors = cancelling_factors(field, montgomery, a, b);
            combine(montgomery, a, b, factors);
            rows.into_iter().flatten().for_each(|(a, b)| combine(montgomery, a, b, factors));
            self.unconfirmed = montgomery.reduce(wide(self.unconfirmed, leading));
            montgomery.reduce(factors[0].into())
        } else {
            let (quotient, remainder) =
                try_div_rem(field, a, b).map_err(|_| self.first_non_unit(leading))?;
            *a = remainder;
            for (a, b) in rows.into_iter().flatten() {
                *a = sub(field, a, &mul(field, &quotient, b));
            }
            1
        };
        pair.swap(0, 1);
        self.divisions.push(Division { quotient_degree, leading, scale });
        Ok(())
    }

    /// 1/`unit`. The same inversion confirms all the steps so far.
    fn invert(&mut self, unit: u64) -> Result<u64> {
        let others = std::mem::replace(&mut self.unconfirmed, 1);
        let inverse = self.field.inv(self.field.mul(others, unit));
        Ok(self.field.mul(inverse.ok_or_else(|| self.first_non_unit(unit))?, others))
    }

    /// Remainders are known only up to units, so the error names the factor of the modulus.
    fn first_non_unit(&self, latest: u64) -> Error {
        let leading = self.divisions.iter().map(|division| division.leading).chain([latest]);
        let mut factors = leading.map(|leading| leading.gcd(&self.field.modulus()));
        not_a_unit(self.field, factors.find(|&factor| factor > 1).unwrap_or(latest))
    }

    /// The steps from (a, b), deg a ≥ deg b, to the remainders with deg c ≥ deg a − `drop` > deg d.
    /// They depend only on the leading 2·`drop` + 1 coefficients.
    fn half_gcd(&mut self, a: &[u64], b: &[u64], drop: usize) -> Result<Steps> {
        if b.is_empty() || b.len() + drop < a.len() {
            return Ok(Steps::identity());
        }
        let cut = a.len().saturating_sub(2 * drop + 1);
        let (a, b) = (&a[cut..], &b[cut..]);
        let unfinished = |pair: &Pair| !pair[1].is_empty() && pair[1].len() + drop >= a.len();
        if drop < FP_HALF_GCD_MIN_LEN * self.scale {
            let (mut pair, mut steps, mut left) =
                ([a.to_vec(), b.to_vec()], Steps::identity(), drop);
            while !pair[1].is_empty() && pair[1].len() + left >= pair[0].len() {
                left -= pair[0].len() - pair[1].len();
                self.step(&mut pair, Some(&mut steps))?;
                if let cut @ HALF_GCD_CUT_LEN.. = pair[0].len().saturating_sub(2 * left + 1) {
                    pair.iter_mut().for_each(|f| _ = f.drain(..cut.min(f.len())));
                }
            }
            self.invert(1)?;
            return Ok(steps);
        }
        let mut steps = self.half_gcd(a, b, drop / 2)?;
        let mut pair = steps.remainders(self.field, a, b);
        if !unfinished(&pair) {
            return Ok(steps);
        }
        self.step(&mut pair, Some(&mut steps))?;
        self.invert(1)?;
        let later = self.half_gcd(&pair[0], &pair[1], drop + pair[0].len() - a.len())?;
        Ok(steps.then(self.field, &later))
    }

    /// The resultant as a fraction, once the steps from degree `m` have reached a constant.
    ///
    /// If s·a = q·b + r, where a, b and r have degrees m, n and k and b leads with l, then
    /// s^n·res(a, b) = (−1)^(mn)·l^(m−k)·res(b, r). A constant b has the resultant l^m.
    fn resultant(&self, mut m: usize) -> [u64; 2] {
        let (field, mut numerator, mut denominator, mut scales) = (self.field, 1, 1, 1);
        for (place, division) in self.divisions.iter().enumerate() {
            let n = m - division.quotient_degree;
            let k = self.divisions.get(place + 1).map_or(0, |next| n - next.quotient_degree);
            let power = field.pow(division.leading, (m - k) as u64);
            numerator = field.mul(signed(field, numerator, m, n), power);
            // Each s takes its power n as the degree falls from n to 0.
            scales = field.mul(scales, division.scale);
            denominator = field.mul(denominator, field.pow(scales, (n - k) as u64));
            m = n;
        }
        [numerator, denominator]
    }

    /// The last nonzero remainder, for deg a ≥ deg b. The latest steps are not yet confirmed.
    fn last_remainder(&mut self, mut pair: Pair) -> Result<Vec<u64>> {
        while !pair[1].is_empty() {
            self.step(&mut pair, None)?;
            let [a, b] = &pair;
            if b.len() >= FP_GCD_MIN_LEN * self.scale {
                // A longer drop would multiply out matrices only to apply them once.
                pair = self.half_gcd(a, b, a.len() / 4)?.remainders(self.field, a, b);
            }
        }
        Ok(std::mem::take(&mut pair[0]))
    }
}

/// The s, t and u for which s·a + (t + u·x)·b has lower degree than b, for deg a ≤ deg b + 1.
///
/// With b = l·x^n + k·x^(n−1) + … and a = c·x^(n+1) + d·x^n + …, they are as l², c·k − d·l, −c·l.
fn cancelling_factors(field: Field, montgomery: Montgomery, a: &[u64], b: &[u64]) -> [u64; 3] {
    let n = b.len() - 1;
    let (l, k) = (b[n], n.checked_sub(1).map_or(0, |power| b[power]));
    let (c, d, minus_l) = (a.get(n + 1).copied().unwrap_or(0), a[n], field.modulus() - l);
    [wide(l, l), wide(c, k) + wide(d, minus_l), wide(c, minus_l)].map(|sum| montgomery.reduce(sum))
}

/// Replaces a by (s·a + (t + u·x)·b)/2^64, and trims.
fn combine(montgomery: Montgomery, a: &mut Vec<u64>, b: &[u64], factors: [u64; 3]) {
    let [s, t, u] = factors;
    let value = |a, b, lower| {
        montgomery.reduce(wide(s, a).wrapping_add(wide(t, b)).wrapping_add(wide(u, lower)))
    };
    a.resize(a.len().max(b.len() + 1), 0);
    let done = match b.first() {
        Some(&first) => {
            a[0] = value(a[0], first, 0);
            let in_lanes = montgomery.combine_in_lanes(&mut a[1..b.len()], [&b[1..], b], factors);
            if in_lanes { b.len() } else { 1 }
        }
        None => 0,
    };
    let (low, high) = a.split_at_mut(b.len());
    let mut lower = done.checked_sub(1).map_or(0, |last| b[last]);
    for (a, &b) in low[done..].iter_mut().zip(&b[done..]) {
        *a = value(*a, b, std::mem::replace(&mut lower, b));
    }
    for a in high {
        *a = value(*a, 0, std::mem::take(&mut lower));
    }
    *a = trimmed(std::mem::take(a));
}

/// The monic gcd; that of two zeros is zero.
pub fn gcd(field: Field, a: &[u64], b: &[u64]) -> Vec<u64> {
    try_gcd(field, a, b).expect(UNITS)
}

/// [`gcd`] for any modulus.
pub fn try_gcd(field: Field, a: &[u64], b: &[u64]) -> Result<Vec<u64>> {
    let (a, b) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let mut euclid = Euclid::new(field, b.len());
    let mut gcd = euclid.last_remainder([a.to_vec(), b.to_vec()])?;
    let inverse = euclid.invert(gcd.last().copied().unwrap_or(1))?;
    gcd.iter_mut().for_each(|c| *c = field.mul(*c, inverse));
    Ok(gcd)
}

/// Some multiple of the gcd modulo a prime, which spares an inverse.
pub fn gcd_up_to_unit(field: Field, a: Vec<u64>, b: Vec<u64>) -> Vec<u64> {
    let pair = if a.len() < b.len() { [b, a] } else { [a, b] };
    Euclid::new(field, pair[1].len()).last_remainder(pair).expect(UNITS)
}

/// The word operations in a gcd of this degree, modulo a transform prime.
pub fn gcd_work(length: usize) -> f64 {
    4.0 * mul_work(length) * (length as f64 + 2.0).log2()
}

/// The monic gcd, and the s and t of least degree for which it is s·a + t·b.
pub fn extended_gcd(field: Field, a: &[u64], b: &[u64]) -> Result<[Vec<u64>; 3]> {
    if a.len() < b.len() {
        return extended_gcd(field, b, a).map(|[gcd, t, s]| [gcd, s, t]);
    }
    let Some(degree) = a.len().checked_sub(1) else { return Ok(Default::default()) };
    let mut euclid = Euclid::new(field, b.len());
    let steps = euclid.half_gcd(a, b, degree)?;
    let ([gcd, _], [s, t]) = (steps.remainders(field, a, b), &steps.0[0]);
    let inverse = euclid.invert(gcd[gcd.len() - 1])?;
    Ok([&gcd, s, t].map(|f| scaled(field, f, inverse)))
}

/// The inverse of `a` modulo a polynomial of positive degree, if they are coprime.
pub fn inverse_mod(field: Field, a: &[u64], modulus: &[u64]) -> Option<Vec<u64>> {
    let [gcd, _, inverse] =
        extended_gcd(field, modulus, &div_rem(field, a, modulus).1).expect(UNITS);
    (gcd.len() == 1).then_some(inverse)
}

/// `value`, times (−1)^(m·n).
fn signed(field: Field, value: u64, m: usize, n: usize) -> u64 {
    if m & n & 1 == 1 { field.neg(value) } else { value }
}

/// The resultant; it is zero if either polynomial is.
pub fn resultant(field: Field, a: &[u64], b: &[u64]) -> Result<u64> {
    if a.is_empty() || b.is_empty() {
        return Ok(0);
    }
    if a.len() < b.len() {
        return Ok(signed(field, resultant(field, b, a)?, a.len() - 1, b.len() - 1));
    }
    let mut euclid = Euclid::new(field, b.len());
    let coprime = euclid.last_remainder([a.to_vec(), b.to_vec()])?.len() == 1;
    let [numerator, denominator] = euclid.resultant(a.len() - 1);
    Ok(field.mul(field.mul(numerator, coprime.into()), euclid.invert(denominator)?))
}

/// Modulo a prime, for deg a ≥ deg b ≥ 0 and a of positive degree: the resultant r and the s and t
/// of least degree with s·a + t·b = r, unless r is zero.
pub fn resultant_with_cofactors(field: Field, a: &[u64], b: &[u64]) -> Option<(u64, Pair)> {
    let mut euclid = Euclid::new(field, b.len());
    let steps = euclid.half_gcd(a, b, a.len() - 1).expect(UNITS);
    // The cofactors' degrees add up to too little unless the last remainder is a constant.
    let ([s, t], [_, last]) = (&steps.0[0], &steps.0[1]);
    let low = |f: &[u64], g: &[u64]| field.mul(f.first().copied().unwrap_or(0), g[0]);
    let remainder = (last.len() == a.len()).then(|| field.add(low(s, a), low(t, b)))?;
    let [numerator, denominator] = euclid.resultant(a.len() - 1);
    let factor = field.mul(numerator, field.inv(field.mul(denominator, remainder))?);
    Some((field.mul(factor, remainder), [s, t].map(|f| scaled(field, f, factor))))
}

/// The same as `berlekamp_massey`, from the diagonal Padé approximant
/// at infinity: Euclid's algorithm on x^N and the reversed terms, stopped halfway.
pub fn pade(field: Field, terms: &[u64]) -> Profile {
    let count = terms.len();
    let mut power = vec![0; count + 1];
    power[count] = 1;
    let series = trimmed(reversed(terms));
    let steps = Euclid::new(field, count / 2).half_gcd(&power, &series, count / 2).expect(UNITS);
    let [_, remainder] = steps.remainders(field, &power, &series);
    let rule = reversed(&monic(field, &steps.0[1][1]));
    let failure = (remainder.len() >= rule.len()).then(|| count + rule.len() - 1 - remainder.len());
    Profile { rule, failure }
}
