//! The bounds that keep floating-point residues exact, at their extremes.

use super::garner::PRIMES;
use super::lanes::MAX_PRIME;
use super::*;
use crate::testing::{Random, check_all_paths};

/// Four integers of magnitude at most `bound`, mostly right at it.
fn extreme(random: &mut Random, bound: u64) -> Quad {
    Quad([(); 4].map(|()| {
        let slack = random.pick(&[1, 16, 1 << 20, bound]).min(bound);
        random.pick(&[-1.0, 1.0]) * (bound - random.word() % slack) as f64
    }))
}

fn assert_residue(found: f64, exact: i128, modulus: u64, bound: f64) {
    assert_eq!(found.fract(), 0.0);
    assert_eq!((found as i128 - exact) % i128::from(modulus), 0);
    assert!(found.abs() <= bound, "{found} is past {bound}");
}

#[test]
fn lanes_are_exact_up_to_their_bounds() {
    check_all_paths(20_000, |random| {
        let p = random.pick(&[MAX_PRIME - 1, PRIMES[0], crate::lift::prime(0), 998_244_353]);
        // Each pair of bounds multiplies to 2p².
        let (left, right) = random.pick(&[(4 * p, p / 2), (2 * p, p)]);
        let (a, b, sum) = (extreme(random, left), extreme(random, right), extreme(random, 8 * p));
        let (product, least) = with_wide_lanes!(Plain::new([p; 4]), |lanes| {
            let product = lanes.mul(lanes.load(a), lanes.load(b));
            (lanes.store(product), lanes.store(lanes.reduce(lanes.load(sum))))
        });
        for lane in 0..4 {
            assert_residue(product.0[lane], a.0[lane] as i128 * b.0[lane] as i128, p, p as f64);
            assert_residue(least.0[lane], sum.0[lane] as i128, p, p as f64 / 2.0 + 2.0);
        }
    });
}

#[test]
fn butterflies_keep_their_bounds_and_invert() {
    check_all_paths(60, |random| {
        let (p, length) = (PRIMES[0], LEAF << random.below(10));
        let (roots, moduli) = (&*Roots::get(p, 4 * length).unwrap(), Plain::new([p; 4]));
        let given: Vec<Quad> = (0..length).map(|_| extreme(random, 3 * p)).collect();
        let block = &mut given.clone()[..];
        let whole = &mut *block;
        with_wide_lanes!(moduli, |lanes| butterflies::forward(
            lanes, roots, whole, 0, length, length
        ));
        for value in block.iter_mut().flat_map(|quad| &mut quad.0) {
            assert!(value.abs() <= 3.0 * p as f64);
            *value %= p as f64;
        }
        let whole = &mut *block;
        with_wide_lanes!(moduli, |lanes| butterflies::backward(lanes, roots, whole, 0, length));
        for (found, given) in block.iter().flat_map(|q| q.0).zip(given.iter().flat_map(|q| q.0)) {
            assert_residue(found, 4 * length as i128 * given as i128, p, p as f64);
        }
    });
}
