//! A factorisation in progress.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::Signed;

use super::irreducible::irreducible_factors;
use super::{cyclotomic, square_free};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// The product `constant`·x^`zeros`·∏ Φ_k^m·∏ g^m, which every step leaves unchanged.
pub struct Pieces {
    pub constant: BigInt,
    pub zeros: usize,
    /// The multiplicity of Φ_k, by k.
    pub orders: BTreeMap<usize, usize>,
    /// Primitive and not constant, with positive leading coefficients and nonzero constant terms.
    pub others: Vec<(ZPoly, usize)>,
}

impl Pieces {
    /// Takes out the content and the power of x.
    pub fn new(f: &ZPoly) -> Self {
        let zeros = f.valuation();
        let constant = f.content() * f.leading_coefficient().signum();
        let rest = (f.len() > zeros + 1).then(|| (f.unshifted(zeros).divided(&constant), 1));
        Self { constant, zeros, orders: BTreeMap::new(), others: rest.into_iter().collect() }
    }

    /// Makes all pieces irreducible, cheap steps first. After an error the product still holds.
    pub fn refine(&mut self, meter: &Meter) -> Result<()> {
        replace_each(&mut self.others, |f, _| square_free::yun(f, meter))?;
        replace_each(&mut self.others, |f, multiplicity| {
            let (orders, rest) = cyclotomic::split(f, meter)?;
            self.orders.extend(orders.into_iter().map(|k| (k, multiplicity)));
            Ok((rest.len() > 1).then_some((rest, multiplicity)))
        })?;
        replace_each(&mut self.others, |f, multiplicity| {
            Ok(irreducible_factors(f, meter)?.into_iter().map(move |g| (g, multiplicity)))
        })
    }
}

/// Replaces each power by those it splits into, from the lowest degree up.
fn replace_each<I: IntoIterator<Item = (ZPoly, usize)>>(
    powers: &mut Vec<(ZPoly, usize)>,
    mut split: impl FnMut(&ZPoly, usize) -> Result<I>,
) -> Result<()> {
    powers.sort_by_key(|(f, _)| f.len());
    for _ in 0..powers.len() {
        let parts = split(&powers[0].0, powers[0].1)?;
        powers.remove(0);
        powers.extend(parts);
    }
    Ok(())
}

/// By degree, then by coefficients from the leading one down.
pub fn listing_order(a: &ZPoly, b: &ZPoly) -> Ordering {
    let from_the_top = || a.coefficients().iter().rev().cmp(b.coefficients().iter().rev());
    a.len().cmp(&b.len()).then_with(from_the_top)
}
