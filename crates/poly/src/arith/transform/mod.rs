//! The number-theoretic transform, on slices.

mod buffer;
mod butterflies;
pub mod garner;
pub mod lanes;
#[cfg(narrow_lanes)]
mod narrow;
mod roots;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::rc::Rc;

pub use buffer::Buffer;
use butterflies::LEAF;
use lanes::{Lanes, Plain, Quad, to_double, with_lanes};
use roots::Roots;
pub use roots::balanced;

use crate::arith::word::Field;

/// The length of a transform, and how many of its values are computed.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// A power of two.
    pub size: usize,
    pub keep: usize,
}

impl Shape {
    /// For products modulo x^size − 1, with the least size of at least `length`.
    pub fn cyclic(length: usize) -> Self {
        let size = length.next_power_of_two().max(4 * LEAF);
        Self { size, keep: size }
    }

    /// For whole products of up to `length` coefficients.
    pub fn truncated(length: usize) -> Self {
        let size = Self::cyclic(length).size;
        // Truncating costs a few passes, which a nearly full transform does not repay.
        let keep = length.next_multiple_of((size / 16).max(4 * LEAF));
        Self { size, keep: if size <= 64 || keep > size / 8 * 7 { size } else { keep } }
    }

    /// For the `window` of a product of `length` coefficients, whose top may wrap around below it.
    pub fn for_window(length: usize, window: &Range<usize>) -> Self {
        let wrapped = Self::cyclic(window.end.max(length.saturating_sub(window.start)));
        if wrapped.size < length { wrapped } else { Self::truncated(length.max(window.end)) }
    }
}

/// Transforms of one shape modulo one prime.
pub struct Transform {
    roots: Rc<Roots>,
    moduli: Plain,
    shape: Shape,
    /// What takes over for a prime below 2^30, which is given only residues without signs.
    #[cfg(narrow_lanes)]
    narrow: Option<narrow::Narrow>,
}

impl Transform {
    /// `None` unless `modulus` is a prime that lanes can hold, with roots of unity for the shape.
    pub fn new(modulus: u64, shape: Shape) -> Option<Self> {
        let roots = Roots::get(modulus, shape.size)?;
        Some(Self {
            roots,
            moduli: Plain::new([modulus; 4]),
            shape,
            #[cfg(narrow_lanes)]
            narrow: narrow::Narrow::new(modulus, shape),
        })
    }

    pub fn field(&self) -> Field {
        self.roots.field
    }

    fn is_narrow(&self) -> bool {
        #[cfg(narrow_lanes)]
        return self.narrow.is_some();
        #[cfg(not(narrow_lanes))]
        false
    }

    /// Overwrites `spectrum` with that of the coefficients `words`, times `signs` if there are any.
    /// If `reduced`, the words are below the prime, or are signed and of a smaller magnitude.
    pub fn forward(&self, words: &[u64], signs: &[i8], reduced: bool, spectrum: &mut Buffer) {
        #[cfg(narrow_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.forward(&self.roots, words, spectrum);
        }
        let (whole, rest) = words.as_chunks::<4>();
        let last: [u64; 4] = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0));
        let two_32 = balanced(self.field(), self.field().reduce_word(1 << 32));
        let (size, keep, filled) =
            (self.shape.size / 4, self.shape.keep / 4, words.len().div_ceil(4));
        if spectrum.len() != size {
            *spectrum = Buffer::new(size);
        }
        let (roots, spectrum) = (&*self.roots, &mut spectrum[..]);
        with_lanes!(self.moduli, |lanes| {
            for (slot, quad) in spectrum.iter_mut().zip(whole) {
                *slot = loaded(lanes, quad, reduced, two_32);
            }
            if !rest.is_empty() {
                spectrum[filled - 1] = loaded(lanes, &last, reduced, two_32);
            }
            for (slot, signs) in spectrum.iter_mut().zip(signs.as_chunks::<4>().0) {
                *slot = *slot * Quad::from_fn(|lane| signs[lane].into());
            }
            butterflies::forward(lanes, roots, spectrum, 0, filled, keep);
        });
    }

    /// Multiplies `a` by `b`, or by itself, ready for [`residues`](Self::residues).
    pub fn multiply(&self, a: &mut [Quad], b: Option<&[Quad]>) {
        #[cfg(narrow_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.multiply(&self.roots, a, b);
        }
        let a = &mut a[..self.shape.keep / 4];
        with_lanes!(self.moduli, |lanes| {
            for (index, slot) in a.iter_mut().enumerate() {
                let other = lanes.load(b.map_or(*slot, |b| b[index]));
                *slot = lanes.store(lanes.mul(lanes.reduce(lanes.load(*slot)), other));
            }
        });
    }

    /// a·b + c·d, likewise.
    pub fn sum_of_products(&self, [a, b, c, d]: [&[Quad]; 4]) -> Buffer {
        #[cfg(narrow_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.sum_of_products(&self.roots, [a, b, c, d]);
        }
        let mut sum = Buffer::new(self.shape.size / 4);
        let slots = &mut sum[..self.shape.keep / 4];
        with_lanes!(self.moduli, |lanes| {
            for ((((slot, &a), &b), &c), &d) in slots.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                let first = lanes.mul(lanes.reduce(lanes.load(a)), lanes.load(b));
                let second = lanes.mul(lanes.reduce(lanes.load(c)), lanes.load(d));
                *slot = lanes.store(lanes.reduce(first + second));
            }
        });
        sum
    }

    /// Turns a product of spectra into its coefficients, times the size.
    fn backward(&self, spectrum: &mut [Quad]) {
        let (roots, keep) = (&*self.roots, self.shape.keep / 4);
        spectrum[keep..].fill(Quad::default());
        with_lanes!(self.moduli, |lanes| butterflies::backward(lanes, roots, spectrum, 0, keep));
    }

    /// The inverse of the size, which [`backward`](Self::backward) leaves in.
    fn unscaling(&self) -> u64 {
        let prime = self.field().modulus();
        prime - (prime - 1) / self.shape.size as u64
    }

    /// The `window` of the coefficients, in `0..p`, of a product of spectra, which is overwritten.
    pub fn residues(&self, product: &mut [Quad], window: Range<usize>) -> Vec<u64> {
        #[cfg(narrow_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.residues(&self.roots, product, window);
        }
        self.backward(product);
        residues_of_sum(self.field(), [product], [self.unscaling()], window)
    }
}

/// The `window` of Σ `weights`·`rows`, in `0..p`, for up to four rows of magnitudes up to 2^50.
fn residues_of_sum<const N: usize>(
    field: Field,
    rows: [&[Quad]; N],
    weights: [u64; N],
    window: Range<usize>,
) -> Vec<u64> {
    let quads = window.start / 4..window.end.div_ceil(4);
    let weights = weights.map(|weight| balanced(field, weight));
    let mut words = vec![0; 4 * quads.len()];
    let slots = words.as_chunks_mut::<4>().0;
    with_lanes!(Plain::new([field.modulus(); 4]), |lanes| {
        for (slot, place) in slots.iter_mut().zip(quads) {
            let mut sum = lanes.mul(lanes.load(rows[0][place]), lanes.splat(weights[0]));
            for k in 1..N {
                sum = sum + lanes.mul(lanes.load(rows[k][place]), lanes.splat(weights[k]));
            }
            *slot = lanes.words(sum);
        }
    });
    words.drain(..window.start % 4);
    words.truncate(window.len());
    words
}

/// Residues of at most p. Words that are not `reduced` need a prime above 2^33.
#[inline(always)]
fn loaded<L: Lanes>(lanes: L, words: &[u64; 4], reduced: bool, two_32: f64) -> Quad {
    if reduced {
        return Quad::of_words(words);
    }
    let high = lanes.load(Quad::from_fn(|lane| to_double((words[lane] >> 32) as i64)));
    let low = lanes.load(Quad::from_fn(|lane| to_double((words[lane] & 0xffff_ffff) as i64)));
    lanes.store(lanes.mul(high, lanes.splat(two_32)) + low)
}
