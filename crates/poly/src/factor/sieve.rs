//! Proving a polynomial of low degree irreducible by its factors' degrees modulo small primes
//! (Musser, 1978). A true factor's degree is a sum of those for every prime.

use super::irreducible::square_free_image;
use super::tuning::{SIEVE_MAX_DEGREE, SIEVE_PATIENCE};
use crate::arith::word::Field;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::modp::fp;
use crate::rings::zpoly::ZPoly;

const PRIMES: [u64; 14] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43];

/// Whether small primes show `f`, of degree 2 or more, to be irreducible.
pub fn proves_irreducible(f: &ZPoly, meter: &Meter) -> Result<bool> {
    if f.len() > SIEVE_MAX_DEGREE + 1 {
        return Ok(false);
    }
    // Bit d is set while every prime allows the smaller of two factors to have degree d.
    let (mut possible, mut idle) = ((2_u128 << ((f.len() - 1) / 2)) - 2, 0);
    for field in PRIMES.into_iter().map(Field::new) {
        let Some(image) = square_free_image(field, f, meter)? else { continue };
        meter.charge(cost::factor_degree_sieve(f.len()))?;
        let highest = possible.ilog2() as usize;
        let narrowed = possible & degree_sums(field, image, highest);
        // Low degrees are the last to go, and cheap to try.
        idle = if narrowed == possible { idle + usize::from(8 * highest > f.len()) } else { 0 };
        possible = narrowed;
        if possible == 0 || idle == SIEVE_PATIENCE {
            break;
        }
    }
    Ok(possible == 0)
}

/// The degrees up to `highest` of the divisors of a monic square-free `f`, as bits. The irreducible
/// ones of degree d divide x^(p^d) − x, and the p-th power is linear (Berlekamp, 1967).
pub(super) fn degree_sums(field: Field, mut f: Vec<u64>, highest: usize) -> u128 {
    let (degree, prime) = (f.len() - 1, field.modulus() as usize);
    // Row k is x^(k·p) modulo f. The primes are so small that no sum comes near a word.
    let mut rows = vec![0; degree * degree];
    rows[0] = 1;
    let mut shifted = vec![0; degree + prime];
    for k in 1..degree {
        shifted[..prime].fill(0);
        shifted[prime..].copy_from_slice(&rows[(k - 1) * degree..][..degree]);
        for top in (degree..degree + prime).rev() {
            let factor = field.neg(field.reduce_word(shifted[top]));
            fp::add_narrow(&mut shifted[top - degree..top], &f, factor);
        }
        let row = rows[k * degree..][..degree].iter_mut();
        row.zip(&shifted).for_each(|(slot, &sum)| *slot = field.reduce_word(sum));
    }
    let (mut power, mut sums, mut reached) = (vec![0, 1], 1_u128, 0);
    while reached < highest && f.len() > 2 * (reached + 1) {
        reached += 1;
        let mut next = vec![0; degree];
        power
            .iter()
            .zip(rows.chunks(degree))
            .for_each(|(&c, row)| fp::add_narrow(&mut next, row, c));
        next.iter_mut().for_each(|sum| *sum = field.reduce_word(*sum));
        let common = fp::gcd_up_to_unit(field, fp::sub(field, &next, &[0, 1]), f.clone());
        if common.len() > 1 {
            f = fp::div_rem(field, &f, &common).0;
            (0..(common.len() - 1) / reached).for_each(|_| sums |= sums << reached);
        }
        power = next;
    }
    (sums | sums << (f.len() - 1)) & ((2 << highest) - 1)
}
