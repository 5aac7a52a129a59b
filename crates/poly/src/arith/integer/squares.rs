//! Linear images of the square of a short polynomial with long coefficients.
//!
//! Both the square and the linear map are taken between the transforms, so each coefficient is
//! transformed once and each image once.

use num_bigint::BigInt;
use num_traits::Signed;

use super::{assign_twos_complement, log2, transform_limbs};
use crate::arith::transform::garner::{self, Digits, primes_needed};
use crate::arith::transform::lanes::{Lanes, Plain, Quad, with_wide_lanes};
use crate::arith::transform::{Buffer, Shape, Transform, balanced};
use crate::base::tuning::{SHARED_SQUARE_MAX_LEN, SHARED_SQUARE_MIN_BITS};

/// For each row, Σ `row[i + j]`·v_i·v_j over all pairs of `values`; there are no more rows than
/// values. `None` where this way does not pay, or the rows are too large for it.
pub fn mapped_square(
    values: &[BigInt],
    rows: impl FnOnce() -> Vec<Vec<BigInt>>,
) -> Option<Vec<BigInt>> {
    let bits = values.iter().map(BigInt::bits).max()?;
    if bits < SHARED_SQUARE_MIN_BITS || values.len() > SHARED_SQUARE_MAX_LEN {
        return None;
    }
    let (rows, count, limbs) = (&rows(), values.len(), bits.div_ceil(64) as usize);
    let pairs = |power: usize| (power + 1).min(2 * count - 1 - power);
    let weight =
        |row: &Vec<BigInt>| (0..2 * count - 1).map(|k| row[k].abs() * pairs(k)).sum::<BigInt>();
    let terms = log2(&rows.iter().map(weight).max()?).exp2() * limbs as f64;
    // The carries of a sum have 192 bits.
    let primes = (terms < 2f64.powi(60)).then(|| primes_needed(128, terms as usize))?;
    let length = 2 * limbs - 1;
    let mut digits: Vec<Digits> = rows.iter().map(|_| Digits::new(0..length, primes)).collect();
    let mut spectra: Vec<Buffer> = values.iter().map(|_| Buffer::default()).collect();
    for transform in (0..primes).map(|prime| garner::transform(prime, Shape::truncated(length))) {
        for (value, spectrum) in values.iter().zip(&mut spectra) {
            transform_limbs(value, &transform, spectrum);
        }
        square_and_map(&transform, &mut spectra, rows, Shape::truncated(length).keep / 4);
        for (digits, spectrum) in digits.iter_mut().zip(&mut spectra) {
            digits.push(&transform, spectrum);
        }
    }
    drop(spectra);
    let mut images = vec![BigInt::ZERO; digits.len()];
    for (image, digits) in images.iter_mut().zip(digits) {
        digits.carry(length, |_, limbs| assign_twos_complement(image, limbs));
    }
    Some(images)
}

/// Replaces the first spectra by those of the images, in their first `quads` places.
fn square_and_map(
    transform: &Transform,
    spectra: &mut [Buffer],
    rows: &[Vec<BigInt>],
    quads: usize,
) {
    let (field, count) = (transform.field(), spectra.len());
    let nonzero = |row: &Vec<BigInt>| {
        let weights =
            row[..2 * count - 1].iter().map(|weight| balanced(field, field.reduce(weight)));
        weights.enumerate().filter(|entry| entry.1 != 0.0).collect()
    };
    let rows: Vec<Vec<(usize, f64)>> = rows.iter().map(nonzero).collect();
    let mut spectra: Vec<&mut [Quad]> = spectra.iter_mut().map(|it| &mut it[..]).collect();
    with_wide_lanes!(Plain::new([field.modulus(); 4]), |lanes| {
        let zero = lanes.splat(0.0);
        let (mut values, mut square) = (vec![zero; count], vec![zero; 2 * count - 1]);
        for place in (0..quads).step_by(lanes.quads()) {
            for (value, spectrum) in values.iter_mut().zip(&spectra) {
                *value = lanes.reduce(lanes.read(&spectrum[place..]));
            }
            // Products are at most 0.6p, so twelve of them and a reduced sum stay below 8p.
            for (power, slot) in square.iter_mut().enumerate() {
                let mut sum = zero;
                for i in (power + 1).saturating_sub(count)..power.div_ceil(2) {
                    sum = sum + lanes.mul(values[i], values[power - i]);
                }
                let middle = if power % 2 == 0 {
                    lanes.mul(values[power / 2], values[power / 2])
                } else {
                    zero
                };
                *slot = lanes.reduce(sum + sum + middle);
            }
            for (row, spectrum) in rows.iter().zip(spectra.iter_mut()) {
                let mut sum = zero;
                for entries in row.chunks(12) {
                    for &(power, weight) in entries {
                        sum = sum + lanes.mul(square[power], lanes.splat(weight));
                    }
                    sum = lanes.reduce(sum);
                }
                lanes.write(sum, &mut spectrum[place..]);
            }
        }
    });
}
