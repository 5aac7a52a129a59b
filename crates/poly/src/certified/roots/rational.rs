//! Rational roots, by lifting the roots modulo a prime (Loos, 1983).
//!
//! If the prime spares the leading coefficient, each rational root has a residue. If every root
//! modulo the prime is simple, Newton's iteration leads from that residue back to it.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::Tally;
use crate::arith::word::Field;
use crate::arith::{integer, primes, rational};
use crate::base::convert::IntoRational;
use crate::base::cost::{self, Cost};
use crate::base::error::Result;
use crate::base::tuning::ROOTS_BY_TRIAL_MAX_DEGREE;
use crate::lift::prime;
use crate::modp::fp;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// Primes whose residues are tried one by one, before any that needs a real search.
const SMALL_PRIMES: [u64; 12] = [5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43];

/// A polynomial's rational roots, and what is left when they are divided out.
pub struct Split {
    pub roots: Vec<BigRational>,
    pub rest: ZPoly,
}

/// Splits a square-free polynomial.
pub fn split(f: ZPoly, tally: &mut Tally) -> Result<Split> {
    let mut split = match f.valuation() {
        0 => Split { roots: Vec::new(), rest: f },
        _ => Split { roots: vec![BigRational::zero()], rest: f.unshifted(1) },
    };
    if split.rest.len() > 2 {
        let (prime, residues) = simple_roots(&split.rest, tally)?;
        for residue in residues {
            if let Some((root, rest)) = lift(&split.rest, residue, prime, tally)? {
                split.roots.push(root);
                split.rest = rest;
            }
        }
    } else if let [constant, leading] = split.rest.coefficients() {
        split.roots.push(rational::ratio(-constant, leading.clone()));
        split.rest = ZPoly::one();
    }
    Ok(split)
}

/// A prime that spares the leading coefficient, modulo which all roots are simple, and those roots.
/// Only the divisors of that coefficient and of the discriminant can fail.
fn simple_roots(f: &ZPoly, tally: &mut Tally) -> Result<(u64, Vec<u64>)> {
    let mut best: Option<(u64, Vec<u64>)> = None;
    let reducing = cost::reduction(f.len() as f64, f.height() as f64);
    // Roots that are many and small stay apart modulo a prime above twice their count.
    let roomy = (2 * f.len() as u64..).find(|&candidate| primes::is_prime(candidate));
    let roomy = roomy.filter(|_| f.len() <= ROOTS_BY_TRIAL_MAX_DEGREE);
    for (place, prime) in SMALL_PRIMES.into_iter().chain(roomy).enumerate() {
        if best.is_some() && place == SMALL_PRIMES.len() {
            break;
        }
        tally.spend(reducing + cost::reduction(prime as f64, 0.0).repeated(prime as f64))?;
        match small_roots(f, Field::new(prime)) {
            Some(roots) if roots.is_empty() => return Ok((prime, roots)),
            Some(roots) if best.as_ref().is_none_or(|best| roots.len() <= best.1.len()) => {
                best = Some((prime, roots));
            }
            _ => {}
        }
    }
    let mut tried = 0;
    loop {
        if let Some(best) = best {
            return Ok(best);
        }
        let prime = prime(tried);
        tally.spend(reducing + Cost::work(fp::gcd_work(f.len())))?;
        let reduced = f.modulo(prime)?;
        if reduced.degree() == f.degree() {
            let roots = reduced.roots_with(tally.context)?;
            let are_simple = roots.iter().all(|&(_, multiplicity)| multiplicity == 1);
            best = are_simple.then(|| (prime, roots.into_iter().map(|root| root.0).collect()));
        }
        tried += 1;
    }
}

/// The roots modulo a small prime, if it spares the leading coefficient and they are simple.
fn small_roots(f: &ZPoly, field: Field) -> Option<Vec<u64>> {
    let (prime, residues) = (field.modulus(), field.reduce_all(f.coefficients()));
    if residues.last() == Some(&0) {
        return None;
    }
    // As functions, x^p and x are equal. These sums of small residues cannot overflow.
    let (mut value, mut slope) = (vec![0; prime as usize], vec![0; prime as usize]);
    let places = || [0].into_iter().chain((1..prime as usize).cycle());
    places().zip(&residues).for_each(|(place, c)| value[place] += c);
    let derivative = (0..prime).cycle().zip(&residues).skip(1);
    places().zip(derivative).for_each(|(place, (power, c))| slope[place] += power * c);
    let vanishes = |f: &[u64], x| f.iter().rfold(0, |sum, c| field.reduce_word(sum * x + c)) == 0;
    let length = f.len().min(value.len());
    let roots = (0..prime).filter(|&x| vanishes(&value[..length], x));
    roots.map(|x| (!vanishes(&slope[..length], x)).then_some(x)).collect()
}

/// The rational root with this simple `residue`, if there is one, and `f` without it.
fn lift(
    f: &ZPoly,
    residue: u64,
    prime: u64,
    tally: &mut Tally,
) -> Result<Option<(BigRational, ZPoly)>> {
    let (constant, leading) = (f.coefficient(0), f.leading_coefficient());
    let (mut root, mut modulus) = (BigInt::from(residue), BigInt::from(prime));
    // A root a/b has a | constant and b | leading; by Cauchy's bound, so is leading·a/b bounded.
    let bound = (constant.bits() + leading.bits()).min(f.height() + 1) + 2;
    loop {
        let is_last = modulus.bits() > bound;
        let fraction = || match is_last {
            true => {
                (integer::balanced_mod(&integer::mul(&root, leading), &modulus), leading.clone())
            }
            false => integer::reconstruct(&root, &modulus),
        };
        let confirmed = |(numerator, denominator): (BigInt, BigInt)| {
            let candidate = (numerator, denominator).try_into_rational().ok()?;
            // It must be this residue's own root, and not that of a later one.
            let gap = candidate.numer() - candidate.denom() * residue;
            let rest = (gap % prime).is_zero().then(|| without_root(f, &candidate))??;
            Some((candidate, rest))
        };
        let whole = (integer::balanced_mod(&root, &modulus), BigInt::one());
        if let Some(found) = confirmed(whole).or_else(|| confirmed(fraction())) {
            return Ok(Some(found));
        }
        if is_last {
            return Ok(None);
        }
        modulus = integer::mul(&modulus, &modulus);
        tally.spend(cost::lifting_a_root(
            f.len() as f64,
            f.height() as f64,
            modulus.bits() as f64,
        ))?;
        let (mut value, mut slope) = (BigInt::ZERO, BigInt::ZERO);
        for coefficient in f.coefficients().iter().rev() {
            slope = integer::modulo(&(integer::mul(&slope, &root) + &value), &modulus);
            value = integer::modulo(&(integer::mul(&value, &root) + coefficient), &modulus);
        }
        let inverse = integer::inverse_mod(&slope, &modulus).expect("the root is simple");
        root = integer::modulo(&(root - integer::mul(&value, &inverse)), &modulus);
    }
}

/// f/(b·x − a), if a/b is a root and f(0) ≠ 0.
fn without_root(f: &ZPoly, root: &BigRational) -> Option<ZPoly> {
    let (a, b) = (root.numer(), root.denom());
    integer::div_exact(f.coefficient(0), a)?;
    // Dividing from the end with the larger of a and b shows that no coefficient of the quotient
    // passes the sum of those of f. So a false root is given up before anything swells.
    let most_bits = f.height() + u64::from(f.len().ilog2()) + 1;
    let mut quotient: Vec<BigInt> = Vec::with_capacity(f.len());
    for c in f.coefficients().iter().rev() {
        let rest = quotient.last().map_or(BigInt::ZERO, |last| integer::mul(last, a)) + c;
        let next = if b.is_one() { rest } else { integer::div_exact(&rest, b)? };
        quotient.push(Some(next).filter(|next| next.bits() <= most_bits)?);
    }
    quotient.pop()?.is_zero().then(|| quotient.into_iter().rev().collect())
}
