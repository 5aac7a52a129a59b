//! Lists of residues in the lanes of the processor. Each function declines where words are faster.

use crate::arith::transform::lanes::{
    Doubles, Lanes, MAX_PRIME, Plain, has_vectors, with_wide_lanes,
};
use crate::base::tuning::LANES_COMBINATION_MIN_LEN;

/// Replaces `target` by itself, times `own` if there is one, plus Σ `factors`·`sources`, for up to
/// three sources that are no shorter. Returns whether it did.
#[inline]
pub fn combine<const N: usize>(
    modulus: u64,
    (target, own): (&mut [u64], Option<u64>),
    sources: [&[u64]; N],
    factors: [u64; N],
) -> bool {
    let pays = target.len() >= LANES_COMBINATION_MIN_LEN && modulus <= MAX_PRIME && has_vectors();
    if pays {
        combine_in_lanes(modulus, (target, own), sources, factors);
    }
    pays
}

#[inline(never)]
fn combine_in_lanes<const N: usize>(
    modulus: u64,
    (target, own): (&mut [u64], Option<u64>),
    sources: [&[u64]; N],
    factors: [u64; N],
) {
    with_wide_lanes!(Plain::new([modulus; 4]), |lanes| {
        let (step, end) = (4 * lanes.quads(), target.len());
        // The last vector may overlap the one before, so it is found first and written last.
        let last = combination(lanes, (target, own), sources, factors, end - step);
        for place in (0..end - step).step_by(step) {
            let sum = combination(lanes, (target, own), sources, factors, place);
            lanes.write_words(sum, target[place..][..step].as_chunks_mut().0);
        }
        lanes.write_words(last, target[end - step..].as_chunks_mut().0);
    });
}

/// The vector of the combination that begins at `place`.
#[inline(always)]
fn combination<L: Doubles, const N: usize>(
    lanes: L,
    (target, own): (&[u64], Option<u64>),
    sources: [&[u64]; N],
    factors: [u64; N],
    place: usize,
) -> L::Vector {
    let mut sum = lanes.read_words(&target[place..][..4 * L::QUADS], |word| word);
    if let Some(own) = own {
        sum = lanes.mul(sum, lanes.splat(own as i64 as f64));
    }
    for k in 0..N {
        let source = lanes.read_words(&sources[k][place..][..4 * L::QUADS], |word| word);
        sum = sum + lanes.mul(source, lanes.splat(factors[k] as i64 as f64));
    }
    sum
}

/// Σ a_i·b_i over the integers, for equally long lists of residues; b may be `REVERSED`.
#[inline]
#[cfg_attr(not(x86_lanes), expect(unused_variables))]
pub fn dot<const REVERSED: bool>(modulus: u64, a: &[u64], b: &[u64]) -> Option<u128> {
    #[cfg(x86_lanes)]
    {
        use crate::arith::transform::wide;
        use crate::base::tuning::LANES_DOT_MIN_LEN;
        // The sum has at most 100 + 28 bits.
        let suits = (LANES_DOT_MIN_LEN..1 << 28).contains(&a.len()) && modulus <= MAX_PRIME;
        if suits && wide::is_available() {
            return Some(wide::dot::<REVERSED>(a, b));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::word::Field;
    use crate::modp::fp::combine_rows;
    use crate::testing::check_all_paths;

    #[test]
    fn lists_combine_and_multiply_as_their_entries_do() {
        check_all_paths(300, |random| {
            let field = Field::new(random.pick(&[2, 101, MAX_PRIME, MAX_PRIME + 1, u64::MAX]));
            let (length, top) = (random.pick(&[0, 0, 20, 4090]) + random.below(20), field.neg(1));
            let share = random.pick(&[1, 5]);
            let mut residue = || {
                let any = field.reduce_word(random.word());
                random.pick(&[top, any, any, 0, top / 2][..share])
            };
            let [a, b] = [residue(), residue()];
            let (left, right): (Vec<_>, Vec<_>) =
                (0..length).map(|_| (residue(), residue())).unzip();
            let entries = |a| {
                let entry = |(&t, &s)| field.add(field.mul(a, t), field.mul(b, s));
                left.iter().zip(&right).map(entry).collect::<Vec<_>>()
            };
            let [mut combined, mut added] = [left.clone(), left.clone()];
            combine_rows(field, &mut combined, &right, [a, b]);
            field.add_scaled(&mut added, &right, b);
            assert_eq!([combined, added], [entries(a), entries(1)]);

            let sum =
                left.iter().zip(&right).fold(0, |sum, (&t, &s)| field.add(sum, field.mul(t, s)));
            let reversed: Vec<u64> = right.iter().copied().chain([top]).rev().collect();
            assert_eq!([field.dot(&left, &right), field.dot_reversed(&left, &reversed)], [sum; 2]);
        });
    }
}
