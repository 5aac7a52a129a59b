//! The number-theoretic transform, on slices.

mod buffer;
mod butterflies;
pub mod garner;
pub mod lanes;
#[cfg(x86_lanes)]
mod narrow;
mod roots;
#[cfg(test)]
mod tests;
#[cfg(x86_lanes)]
pub mod wide;

use std::ops::Range;
use std::rc::Rc;

pub use buffer::Buffer;
use butterflies::LEAF;
use lanes::{Doubles, Lanes, Plain, Quad, with_wide_lanes};
use roots::Roots;
pub use roots::balanced;

use crate::arith::word::Field;

/// The residues in the widest vector.
const RUN: usize = 8;

/// The whole runs that hold a `window` of coefficients, in quads.
fn quads_around(window: &Range<usize>) -> Range<usize> {
    window.start / RUN * 2..window.end.div_ceil(RUN) * 2
}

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
    #[cfg(x86_lanes)]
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
            #[cfg(x86_lanes)]
            narrow: narrow::Narrow::new(modulus, shape),
        })
    }

    pub fn field(&self) -> Field {
        self.roots.field
    }

    fn is_narrow(&self) -> bool {
        #[cfg(x86_lanes)]
        return self.narrow.is_some();
        #[cfg(not(x86_lanes))]
        false
    }

    /// Overwrites `spectrum` with that of the coefficients `words`, times `signs` if there are any.
    /// If `reduced`, the words are below the prime, or are signed and of a smaller magnitude.
    pub fn forward(&self, words: &[u64], signs: &[i8], reduced: bool, spectrum: &mut Buffer) {
        #[cfg(x86_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.forward(&self.roots, words, spectrum);
        }
        let two_32 = balanced(self.field(), self.field().reduce_word(1 << 32));
        let (size, keep) = (self.shape.size / 4, self.shape.keep / 4);
        if spectrum.len() != size {
            *spectrum = Buffer::new(size);
        }
        let (roots, spectrum) = (&*self.roots, &mut spectrum[..]);
        let (whole, rest) = words.as_chunks::<RUN>();
        let last: [u64; RUN] = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0));
        let filled = 2 * words.len().div_ceil(RUN);
        with_wide_lanes!(self.moduli, |lanes| {
            let slots = spectrum.as_chunks_mut().0;
            for (slot, words) in slots.iter_mut().zip(whole) {
                load(lanes, words, reduced, two_32, slot);
            }
            if !rest.is_empty() {
                load(lanes, &last, reduced, two_32, &mut slots[whole.len()]);
            }
            for (slot, signs) in spectrum.iter_mut().zip(signs.as_chunks::<4>().0) {
                *slot = *slot * Quad::from_fn(|lane| signs[lane].into());
            }
            butterflies::forward(lanes, roots, spectrum, 0, filled, keep);
        });
    }

    /// Multiplies `a` by `b`, or by itself, ready for [`residues`](Self::residues).
    pub fn multiply(&self, a: &mut [Quad], b: Option<&[Quad]>) {
        #[cfg(x86_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.multiply(&self.roots, a, b);
        }
        let a = &mut a[..self.shape.keep / 4];
        with_wide_lanes!(self.moduli, |lanes| {
            for (place, slot) in lanes.slots(a) {
                let other = lanes.read(b.map_or(slot, |b| &b[place..]));
                lanes.write(lanes.mul(lanes.reduce(lanes.read(slot)), other), slot);
            }
        });
    }

    /// a·b + c·d, likewise.
    pub fn sum_of_products(&self, [a, b, c, d]: [&[Quad]; 4]) -> Buffer {
        #[cfg(x86_lanes)]
        if let Some(narrow) = self.narrow {
            return narrow.sum_of_products(&self.roots, [a, b, c, d]);
        }
        let mut sum = Buffer::new(self.shape.size / 4);
        let slots = &mut sum[..self.shape.keep / 4];
        with_wide_lanes!(self.moduli, |lanes| {
            for (k, slot) in lanes.slots(slots) {
                let first = lanes.mul(lanes.reduce(lanes.read(&a[k..])), lanes.read(&b[k..]));
                let second = lanes.mul(lanes.reduce(lanes.read(&c[k..])), lanes.read(&d[k..]));
                lanes.write(lanes.reduce(first + second), slot);
            }
        });
        sum
    }

    /// Turns a product of spectra into its coefficients, times the size.
    fn backward(&self, spectrum: &mut [Quad]) {
        let (roots, keep) = (&*self.roots, self.shape.keep / 4);
        spectrum[keep..].fill(Quad::default());
        with_wide_lanes!(self.moduli, |lanes| butterflies::backward(
            lanes, roots, spectrum, 0, keep
        ));
    }

    /// The inverse of the size, which [`backward`](Self::backward) leaves in.
    fn unscaling(&self) -> u64 {
        let prime = self.field().modulus();
        prime - (prime - 1) / self.shape.size as u64
    }

    /// The `window` of the coefficients, in `0..p`, of a product of spectra, which is overwritten.
    pub fn residues(&self, product: &mut [Quad], window: Range<usize>) -> Vec<u64> {
        #[cfg(x86_lanes)]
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
    let quads = quads_around(&window);
    let weights = weights.map(|weight| balanced(field, weight));
    let rows = rows.map(|row| &row[quads.clone()]);
    let mut words = vec![0; 4 * quads.len()];
    let slots = words.as_chunks_mut::<4>().0;
    with_wide_lanes!(Plain::new([field.modulus(); 4]), |lanes| {
        for (place, slot) in lanes.slots(slots) {
            let mut sum = lanes.mul(lanes.read(&rows[0][place..]), lanes.splat(weights[0]));
            for k in 1..N {
                sum = sum + lanes.mul(lanes.read(&rows[k][place..]), lanes.splat(weights[k]));
            }
            lanes.write_words(sum, slot);
        }
    });
    words.drain(..window.start % RUN);
    words.truncate(window.len());
    words
}

/// Writes residues of at most p. Words that are not `reduced` need a prime above 2^33.
#[inline(always)]
fn load<L: Doubles>(lanes: L, words: &[u64; RUN], reduced: bool, two_32: f64, to: &mut [Quad; 2]) {
    for (place, slot) in lanes.slots(to) {
        let words = &words[4 * place..];
        let residues = if reduced {
            lanes.read_words(words, |word| word)
        } else {
            let high = lanes.read_words(words, |word| word >> 32);
            lanes.mul(high, lanes.splat(two_32))
                + lanes.read_words(words, |word| word & 0xffff_ffff)
        };
        lanes.write(residues, slot);
    }
}
