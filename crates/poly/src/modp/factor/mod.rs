//! Factoring modulo a prime below 2^64: by multiplicity, then by degree, then at random.

mod blocks;

pub use blocks::DegreeBlocks;

use super::fp;
use super::quotient::Quotient;
use crate::arith::word::Field;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;

/// A monic polynomial and its multiplicity.
type Power = (Vec<u64>, usize);

/// The irreducible factors of the monic `f`, in no order.
pub fn factors(field: Field, f: &[u64], meter: &Meter) -> Result<Vec<Power>> {
    let mut factors = Vec::new();
    for (part, multiplicity) in square_free_parts(field, f, meter)? {
        let irreducible = DegreeBlocks::new(field, &part, meter)?.split(meter)?;
        factors.extend(irreducible.into_iter().map(|factor| (factor, multiplicity)));
    }
    Ok(factors)
}

/// The degrees of the distinct irreducible factors of the monic `f`, in no order.
pub fn degrees(field: Field, f: &[u64], meter: &Meter) -> Result<Vec<usize>> {
    let mut degrees = Vec::new();
    for (part, _) in square_free_parts(field, f, meter)? {
        degrees.extend(DegreeBlocks::new(field, &part, meter)?.degrees());
    }
    Ok(degrees)
}

/// The roots of the monic `f` with their multiplicities, in no order. Those of a square-free part
/// are the roots of its gcd with x^p − x.
pub fn roots(field: Field, f: &[u64], meter: &Meter) -> Result<Vec<(u64, usize)>> {
    let mut roots = Vec::new();
    for (mut part, multiplicity) in square_free_parts(field, f, meter)? {
        let frobenius = Quotient::new(field, &part, meter)?.frobenius()?;
        let product = take_common(field, &mut part, &fp::sub(field, &frobenius, &[0, 1]), meter)?;
        let factors = DegreeBlocks::linear(field, product).split(meter)?;
        roots.extend(factors.iter().map(|factor| (field.neg(factor[0]), multiplicity)));
    }
    Ok(roots)
}

/// Coprime square-free polynomials of positive degree, whose powers multiply to the monic `f`.
pub fn square_free_parts(field: Field, f: &[u64], meter: &Meter) -> Result<Vec<Power>> {
    if f.len() <= 1 {
        return Ok(Vec::new());
    }
    let (mut parts, mut rest) = (parts_modulo_p(field, f, meter)?, f.to_vec());
    let degree: usize = parts.iter().map(|(part, times)| (part.len() - 1) * times).sum();
    if degree + 1 == f.len() {
        return Ok(parts);
    }
    for (part, times) in &parts {
        meter.charge(cost::mod_product(rest.len()).repeated(4.0))?;
        rest = fp::div_rem(field, &rest, &fp::pow(field, part, *times as u64)).0;
    }
    // What is left is g(x)^p = g(x^p), so p is at most its degree.
    let p = field.modulus() as usize;
    let root: Vec<u64> = rest.into_iter().step_by(p).collect();
    let mut merged = Vec::new();
    for (mut high, multiples) in square_free_parts(field, &root, meter)? {
        for (low, times) in &mut parts {
            merged.push((take_common(field, &mut high, low, meter)?, p * multiples + *times));
            *low = fp::div_rem(field, low, &merged[merged.len() - 1].0).0;
        }
        merged.push((high, p * multiples));
    }
    Ok(parts.into_iter().chain(merged).filter(|(part, _)| part.len() > 1).collect())
}

/// Yun's algorithm (1976), which in characteristic p sees each multiplicity only modulo p.
///
/// If f'/f = Σ m·g'/g = `numerator`/`rest`, the g with m ≡ k divide `numerator` − k·`rest`'.
fn parts_modulo_p(field: Field, f: &[u64], meter: &Meter) -> Result<Vec<Power>> {
    let (mut rest, slope) = (f.to_vec(), fp::derivative(field, f));
    let common = take_common(field, &mut rest, &slope, meter)?;
    let (mut numerator, mut parts, mut times) = (fp::div_rem(field, &slope, &common).0, vec![], 0);
    while rest.len() > 1 {
        times += 1;
        numerator = fp::sub(field, &numerator, &fp::derivative(field, &rest));
        let part = take_common(field, &mut rest, &numerator, meter)?;
        if part.len() > 1 {
            numerator = fp::div_rem(field, &numerator, &part).0;
            parts.push((part, times));
        }
    }
    Ok(parts)
}

/// Divides `f` by its gcd with `g`, and returns that gcd.
fn take_common(field: Field, f: &mut Vec<u64>, g: &[u64], meter: &Meter) -> Result<Vec<u64>> {
    meter.charge(cost::mod_common_factor(f.len(), g.len()))?;
    let common = fp::gcd(field, f, g);
    if common.len() > 1 {
        *f = fp::div_rem(field, f, &common).0;
    }
    Ok(common)
}
