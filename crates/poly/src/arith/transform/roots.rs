//! Tables of roots of unity.
//!
//! Block j of a transform, at any level, stands for a residue modulo x^m − w_j², and splits into
//! blocks 2j and 2j + 1 modulo x^(m/2) ∓ w_j. So w_0 = 1, w_2j² = w_j and w_(2j+1) = w_1·w_2j, and
//! one table serves every length.

use std::cell::RefCell;
use std::rc::Rc;

use super::lanes::{Lanes, MAX_PRIME, Plain, Quad, with_lanes};
use crate::arith::word::Field;
use crate::base::tuning::{CACHED_ROOTS_MAX_LEN, CACHED_TABLES};

pub struct Roots {
    pub field: Field,
    /// The w_j, each of least magnitude.
    quads: Vec<Quad>,
    /// The backward roots of the first eight blocks, reversed. They have no common mirror.
    first_backward: [Quad; 2],
}

thread_local! {
    /// The latest tables, newest last.
    static RECENT: RefCell<Vec<Rc<Roots>>> = const { RefCell::new(Vec::new()) };
}

/// The residue of least magnitude.
pub fn balanced(field: Field, residue: u64) -> f64 {
    residue as f64 - if residue > field.modulus() / 2 { field.modulus() as f64 } else { 0.0 }
}

/// For j ≥ 1, w_j·w_mirror(j) = −1: the mirror reverses each range from one power of two to the next.
#[inline(always)]
fn mirror(j: usize) -> usize {
    j ^ ((1usize << j.ilog2()).wrapping_sub(1))
}

impl Roots {
    /// The table for transforms of `size`, if the modulus is a prime that has such roots.
    pub fn get(modulus: u64, size: usize) -> Option<Rc<Self>> {
        if modulus > MAX_PRIME || !(modulus - 1).is_multiple_of(size as u64) {
            return None;
        }
        RECENT.with_borrow_mut(|recent| {
            let known = recent.iter().position(|roots| roots.field.modulus() == modulus);
            if let Some(place) = known.filter(|&place| 8 * recent[place].quads.len() >= size) {
                recent[place..].rotate_left(1);
                return recent.last().cloned();
            }
            if known.is_none() && !crate::arith::primes::is_prime(modulus) {
                return None;
            }
            // A table that is kept is made ample, so that growing lengths seldom rebuild it.
            let ample = size.max(1 << (modulus - 1).trailing_zeros().min(10));
            let roots = Rc::new(Self::new(Field::new(modulus), ample));
            if size / 2 <= CACHED_ROOTS_MAX_LEN {
                if let Some(stale) = known.or((recent.len() == CACHED_TABLES).then_some(0)) {
                    recent.remove(stale);
                }
                recent.push(roots.clone());
            }
            Some(roots)
        })
    }

    fn new(field: Field, size: usize) -> Self {
        let order = field.modulus() - 1;
        let non_square =
            (2..).find(|&g| field.pow(g, order / 2) != 1).expect("half are non-squares");
        let primitive = field.pow(non_square, order / size as u64);
        let of_order = |n: usize| field.pow(primitive, (size / n) as u64);
        let first = [1, of_order(4), of_order(8), field.mul(of_order(4), of_order(8))];
        let mut quads = vec![Quad::from_fn(|j| balanced(field, first[j])); size / 8];
        for filled in (0..(size / 8).ilog2()).map(|level| 1 << level) {
            let step = balanced(field, of_order(16 * filled));
            let (done, fresh) = quads.split_at_mut(filled);
            with_lanes!(Plain::new([field.modulus(); 4]), |lanes| {
                for (new, &old) in fresh.iter_mut().zip(&*done) {
                    *new = lanes.store(lanes.reduce(lanes.mul(lanes.load(old), lanes.splat(step))));
                }
            });
        }
        let mut roots = Self { field, quads, first_backward: Default::default() };
        roots.first_backward = [7, 3].map(|top| Quad::from_fn(|k| roots.backward(top - k)));
        roots
    }

    /// w_j.
    #[inline(always)]
    pub fn forward(&self, j: usize) -> f64 {
        self.quads[j >> 2].0[j & 3]
    }

    /// −1/w_j.
    #[inline(always)]
    pub fn backward(&self, j: usize) -> f64 {
        if j == 0 { -1.0 } else { self.forward(mirror(j)) }
    }

    /// w_j, w_2j and w_(2j+1); or −1 over them, unless `FORWARD`.
    #[inline(always)]
    fn of_block<const FORWARD: bool>(&self, j: usize) -> [f64; 3] {
        let k = if FORWARD || j == 0 { j } else { mirror(j) };
        let (own, halves) = (self.forward(k), self.quads[k >> 1].0.as_chunks::<2>().0[k & 1]);
        match (FORWARD, j) {
            (true, _) => [own, halves[0], halves[1]],
            (false, 0) => [-1.0, -1.0, halves[1]],
            (false, _) => [own, halves[1], halves[0]],
        }
    }

    /// Those three for the j of each quad of a vector, in all its lanes.
    #[inline(always)]
    pub fn of_blocks<L: Lanes, const FORWARD: bool>(
        &self,
        lanes: L,
        j: [usize; 2],
    ) -> [L::Vector; 3] {
        let w = [self.of_block::<FORWARD>(j[0]), self.of_block::<FORWARD>(j[L::QUADS - 1])];
        [
            lanes.factors(lanes.gather(|side| Quad([w[side][0]; 4]))),
            lanes.factors(lanes.gather(|side| Quad([w[side][1]; 4]))),
            lanes.factors(lanes.gather(|side| Quad([w[side][2]; 4]))),
        ]
    }

    /// The roots of the blocks 4j..4j + 4, and of their halves. Backward roots are reversed.
    #[inline(always)]
    fn of_leaf<const FORWARD: bool>(&self, j: usize) -> (&Quad, &[Quad; 2]) {
        if !FORWARD && j == 0 {
            return (&self.first_backward[1], &self.first_backward);
        }
        let k = if FORWARD { j } else { mirror(j) };
        (&self.quads[k], &self.quads.as_chunks::<2>().0[k])
    }

    /// As [`of_blocks`](Self::of_blocks), for the blocks 4j..4j + 4, one in each lane.
    #[inline(always)]
    pub fn of_quads<L: Lanes, const FORWARD: bool>(
        &self,
        lanes: L,
        j: [usize; 2],
    ) -> [L::Vector; 3] {
        let w = [self.of_leaf::<FORWARD>(j[0]), self.of_leaf::<FORWARD>(j[L::QUADS - 1])];
        let (a, b) = (lanes.gather(|side| w[side].1[0]), lanes.gather(|side| w[side].1[1]));
        let [a, b] = lanes.swap_halves(a, b);
        let (own, [even, odd]) = (lanes.gather(|side| *w[side].0), lanes.swap_neighbours(a, b));
        let [own, even, odd] = match FORWARD {
            true => [own, even, odd],
            false => [lanes.reversed(own), lanes.reversed(odd), lanes.reversed(even)],
        };
        [lanes.factors(own), lanes.factors(even), lanes.factors(odd)]
    }
}
