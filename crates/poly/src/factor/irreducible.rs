//! Factoring a square-free polynomial: the choice of its form and of a prime.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use super::cyclotomic::{cyclotomic, split};
use super::hensel::Lifted;
use super::recombine::recombine;
use super::sieve::proves_irreducible;
use super::subsets::{self, Part, Split};
use super::tuning::{FEW_MODULAR_FACTORS, TRIAL_PRIMES};
use crate::arith::word::Field;
use crate::arith::{integer, primes, rational};
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::lift;
use crate::modp::factor::DegreeBlocks;
use crate::modp::fp;
use crate::rings::rational_function::scaled::integral_scale;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::mul::stride;
use crate::rings::zpoly::reshape::Reshape;

/// The irreducible factors of `f`, which is square-free, primitive and not constant, with
/// f(0) ≠ 0. All of these have positive leading coefficients.
pub fn irreducible_factors(f: &ZPoly, meter: &Meter) -> Result<Vec<ZPoly>> {
    let step = stride(f);
    if step == 1 {
        return factor_in_best_form(f, meter);
    }
    // The factors in x^step are cheaper to find, and leave smaller problems.
    let mut factors = Vec::new();
    for factor in factor_in_best_form(&f.decimated(0, step), meter)? {
        match stays_irreducible(&factor, step) {
            true => factors.push(factor.inflated(step)),
            false => factors.extend(factor_in_best_form(&factor.inflated(step), meter)?),
        }
    }
    Ok(factors)
}

/// Whether the ends of an irreducible `f` show that f(x^`step`) is irreducible too.
///
/// By Capelli's theorem it splits only if a root of f is a p-th power in its field, for a prime p of
/// the step, or −4 times a fourth power. The magnitude of the root's norm is then such a power, or a
/// square.
fn stays_irreducible(f: &ZPoly, step: usize) -> bool {
    let norm = rational::ratio(f[0].abs(), f.leading_coefficient().clone());
    let is_power = |value: &BigInt, prime: u64| {
        let index = prime.min(value.bits() + 1).try_into().unwrap_or(u32::MAX);
        integer::pow(&value.nth_root(index), index.into()) == *value
    };
    let mut primes = primes::factorize(step as u64).into_keys();
    !primes.any(|prime| is_power(norm.numer(), prime) && is_power(norm.denom(), prime))
}

/// The precision has to cover a factor times the leading coefficient, so that is made small.
fn factor_in_best_form(f: &ZPoly, meter: &Meter) -> Result<Vec<ZPoly>> {
    if f.len() == 2 || proves_irreducible(f, meter)? {
        return Ok(vec![f.clone()]);
    }
    if subsets::bits_needed(f) < lift::PRIME_BITS {
        return factor_by_lifting(f, meter);
    }
    meter.admit(cost::mod_baby_steps(f.len() - 1))?;
    meter.charge(cost::factor_best_form(f.len(), f.height()))?;
    let flip = |f: &ZPoly| f.reversed(f.len()).primitive_part();
    let flipped = flip(f);
    for (g, is_flipped) in [(f, false), (&flipped, true)] {
        let scale = integral_scale(g);
        // Scaling pays if it mostly cancels powers that the coefficients carry already.
        let end_bits = integer::log2(g.coefficient(0));
        if !scale.is_one() && integer::log2(&scale) * (f.len() - 1) as f64 <= 1.5 * end_bits {
            let restore = |factor: &ZPoly| {
                let factor = factor.dilated(&scale);
                if is_flipped { factor.primitive_part() } else { flip(&factor) }
            };
            // It can also reveal roots of unity, as in 1 − (2x)^n.
            let (orders, monic) = split(&flip(&g.dilated(&scale)), meter)?;
            let factors =
                orders.into_iter().map(cyclotomic).chain(factor_by_lifting(&monic, meter)?);
            return Ok(factors.map(|factor| restore(&factor)).collect());
        }
    }
    if flipped.leading_coefficient() < f.leading_coefficient() {
        return Ok(factor_by_lifting(&flipped, meter)?.iter().map(flip).collect());
    }
    factor_by_lifting(f, meter)
}

fn factor_by_lifting(f: &ZPoly, meter: &Meter) -> Result<Vec<ZPoly>> {
    let degree = f.len() - 1;
    if degree < 2 {
        return Ok(vec![f.clone(); degree]);
    }
    // Bit d is set while every prime allows a factor of degree d.
    let mut possible = (BigUint::one() << f.len()) - 1u8;
    let mut trials = Vec::new();
    for field in trial_primes(f).map(Field::new) {
        let Some(image) = square_free_image(field, f, meter)? else { continue };
        let blocks = DegreeBlocks::new(field, &image, meter)?;
        possible &= blocks.degrees().fold(BigUint::one(), |sums, d| (&sums << d) | sums);
        if possible.count_ones() == 2 {
            return Ok(vec![f.clone()]);
        }
        let count = blocks.degrees().count();
        // Two primes that give about as many factors show that most of them are true ones.
        let is_settled =
            trials.iter().any(|&(earlier, ..): &(usize, _, _)| 8 * count.abs_diff(earlier) < count);
        trials.push((count, field, blocks));
        if count <= FEW_MODULAR_FACTORS || is_settled || trials.len() == TRIAL_PRIMES {
            break;
        }
    }
    // A long prime is worth a few more factors.
    let best = trials
        .into_iter()
        .min_by_key(|(count, field, _)| count * if field.modulus() >> 32 > 0 { 3 } else { 4 });
    let (_, field, blocks) = best.expect("no polynomial in memory spoils all primes");
    combine((f.clone(), blocks.split(meter)?), field, meter)
}

/// Short primes that need no lifting, if they are shorter than a transform prime.
///
/// Otherwise the first is that, which shows the most factors without lifting. But its many roots of
/// unity split some polynomials to the ground, so the others are ordinary primes: short enough for
/// one transform, and long enough to keep the roots apart.
fn trial_primes(f: &ZPoly) -> impl Iterator<Item = u64> {
    let bits = subsets::bits_needed(f);
    let (first, least) = match bits < lift::PRIME_BITS {
        // Just past a power of two, a power by the prime is nearly all squarings.
        true => (None, bits.ceil().exp2() as u64 + 2),
        false => (Some(lift::prime(0)), ((f.len() as u64).pow(2) / 8).max(1 << 16)),
    };
    first.into_iter().chain((least | 1..).step_by(2).filter(|&n| primes::is_prime(n)))
}

/// The true factors from the modular ones: by subsets as far as that goes, and then by lifting.
fn combine((f, modular): Part, field: Field, meter: &Meter) -> Result<Vec<ZPoly>> {
    let Split { mut parts, is_complete } = subsets::search(f, field, modular, meter)?;
    if !is_complete
        && let [(f, modular)] = &mut parts[..]
        && modular.len() > 1
    {
        return recombine(f, Lifted::new(f, field, std::mem::take(modular), meter)?, meter);
    }
    let mut factors = Vec::new();
    for part in parts {
        match is_complete || part.1.len() == 1 {
            true => factors.push(part.0),
            false => factors.extend(combine(part, field, meter)?),
        }
    }
    Ok(factors)
}

/// The monic image of `f`, if that is square-free and keeps both end coefficients.
pub fn square_free_image(field: Field, f: &ZPoly, meter: &Meter) -> Result<Option<Vec<u64>>> {
    meter.charge(cost::factor_image(f.len(), f.height()))?;
    let image = field.reduce_all(f.coefficients());
    let usable = image[0] != 0
        && image[f.len() - 1] != 0
        && fp::gcd_up_to_unit(field, fp::derivative(field, &image), image.clone()).len() == 1;
    Ok(usable.then(|| fp::monic(field, &image)))
}
