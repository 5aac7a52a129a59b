//! Fractions over one denominator, from their residues modulo a long number.

use num_bigint::BigInt;
use num_traits::One;

use crate::arith::integer;
use crate::base::error::Result;

/// Bits by which a lifted number must stay below the modulus to be worth a check.
pub const SETTLED_MARGIN: u64 = 16;

/// Offers `check` small fractions with the given `residues`, as numerators over one positive
/// denominator. If the true ones have parts of at most 2^H, and the modulus passes 2^(2H + 64),
/// they are among those offered.
///
/// An integer needs only half the bits that a fraction does, so any residue well below the modulus
/// is first taken for one. That can be wrong: if M ≡ 1 modulo d, as products of our primes are for
/// d = 2^22, then 1/d ≡ −(M − 1)/d for every M. So when the check refuses such a reading, it is
/// offered the plain one too, which is unique (Wang, 1981).
pub fn offer_fractions<I: Iterator<Item = BigInt>, T>(
    residues: impl Fn() -> I,
    modulus: &BigInt,
    mut check: impl FnMut(Vec<BigInt>, BigInt) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let settled_bits = modulus.bits().saturating_sub(SETTLED_MARGIN);
    let unique_bits = settled_bits / 2;
    let Some((numerators, denominator)) = reconstruct(residues(), modulus, settled_bits) else {
        return Ok(None);
    };
    let is_unique = numerators.iter().all(|numerator| numerator.bits() <= unique_bits);
    let accepted = check(numerators, denominator)?;
    if accepted.is_some() || is_unique {
        return Ok(accepted);
    }
    let plain = reconstruct(residues(), modulus, unique_bits);
    plain.map_or(Ok(None), |(numerators, denominator)| check(numerators, denominator))
}

/// Keeps the denominator so far for each residue that it takes to at most `whole_bits` bits.
fn reconstruct(
    residues: impl Iterator<Item = BigInt>,
    modulus: &BigInt,
    whole_bits: u64,
) -> Option<(Vec<BigInt>, BigInt)> {
    let (mut numerators, mut denominator) = (Vec::<BigInt>::new(), BigInt::one());
    for mut value in residues {
        if !denominator.is_one() {
            value = integer::balanced_mod(&integer::mul(&value, &denominator), modulus);
        }
        if value.bits() > whole_bits {
            let (numerator, missing) = integer::reconstruct(&value, modulus);
            denominator = integer::mul(&denominator, &missing);
            let bits = (numerator.bits() + missing.bits()).max(denominator.bits());
            if missing.bits() == 0 || bits + SETTLED_MARGIN > modulus.bits() {
                return None;
            }
            numerators.iter_mut().for_each(|earlier| *earlier = integer::mul(earlier, &missing));
            value = numerator;
        }
        numerators.push(value);
    }
    Some((numerators, denominator))
}
