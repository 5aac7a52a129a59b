//! Whole and truncated transforms, depth first, with the output left permuted.
//!
//! By the bound in [`lanes`](super::lanes), a value up to A·p times a root is at most
//! (1/2 + A/8)·p, for A ≤ 4. Forward steps then keep values within 3p, and backward steps within p.

use super::lanes::{Lanes, Quad};
use super::roots::Roots;
use crate::base::tuning::SHARED_TRANSFORM_MIN_QUADS;

/// The quads of the smallest block, whose last two levels run across the lanes.
pub const LEAF: usize = 4;

/// Blocks up to this many quads fit the first-level cache, and go level by level.
const CACHED: usize = 256;

type Four<L> = [<L as Lanes>::Vector; 4];

/// Two levels down. From 3p: y0, y2 ≤ 1.4p and y1, y3 ≤ 3.9p, so the results are at most 2.4p.
#[inline(always)]
fn split_four<L: Lanes>(lanes: L, x: Four<L>, w: [L::Vector; 3]) -> Four<L> {
    let (x0, x2, x3) = (lanes.reduce(x[0]), lanes.mul(x[2], w[0]), lanes.mul(x[3], w[0]));
    let (y0, y2) = (x0 + x2, x0 - x2);
    let (y1, y3) = (lanes.mul(x[1] + x3, w[1]), lanes.mul(x[1] - x3, w[2]));
    [y0 + y1, y0 - y1, y2 + y3, y2 - y3]
}

/// Two levels up, times 4. From p: the widest product is of 4p, which gives p again.
#[inline(always)]
fn merge_four<L: Lanes>(lanes: L, x: Four<L>, w: [L::Vector; 3]) -> Four<L> {
    let (y0, y2) = (x[0] + x[1], x[2] + x[3]);
    let (y1, y3) = (lanes.mul(x[1] - x[0], w[1]), lanes.mul(x[3] - x[2], w[2]));
    [
        lanes.reduce(y0 + y2),
        lanes.reduce(y1 + y3),
        lanes.mul(y2 - y0, w[0]),
        lanes.mul(y3 - y1, w[0]),
    ]
}

#[inline(always)]
fn transposed<L: Lanes>(lanes: L, x: Four<L>) -> Four<L> {
    let rows = [lanes.store(x[0]), lanes.store(x[1]), lanes.store(x[2]), lanes.store(x[3])];
    let column = |k: usize| Quad([rows[0].0[k], rows[1].0[k], rows[2].0[k], rows[3].0[k]]);
    [lanes.load(column(0)), lanes.load(column(1)), lanes.load(column(2)), lanes.load(column(3))]
}

/// Two levels of block `j`, forwards or backwards.
#[inline(always)]
fn radix_four<L: Lanes, const FORWARD: bool>(
    lanes: L,
    roots: &Roots,
    block: &mut [Quad],
    j: usize,
) {
    let root = |j| if FORWARD { roots.forward(j) } else { roots.backward(j) };
    let w = [lanes.splat(root(j)), lanes.splat(root(j << 1)), lanes.splat(root(j << 1 | 1))];
    let quarter = block.len() / 4;
    let (low, high) = block.split_at_mut(2 * quarter);
    let ((a, b), (c, d)) = (low.split_at_mut(quarter), high.split_at_mut(quarter));
    for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
        let x = [lanes.load(*a), lanes.load(*b), lanes.load(*c), lanes.load(*d)];
        let y = if FORWARD { split_four(lanes, x, w) } else { merge_four(lanes, x, w) };
        (*a, *b, *c, *d) =
            (lanes.store(y[0]), lanes.store(y[1]), lanes.store(y[2]), lanes.store(y[3]));
    }
}

/// The last two levels of leaves `first`, `first + 1`, …, whose spectra stay transposed.
#[inline(always)]
fn across_lanes<L: Lanes, const FORWARD: bool>(
    lanes: L,
    roots: &Roots,
    block: &mut [Quad],
    first: usize,
) {
    for (j, leaf) in block.as_chunks_mut::<LEAF>().0.iter_mut().enumerate() {
        let j = first | j;
        let w = if FORWARD { roots.forward_quads(j) } else { roots.backward_quads(j) };
        let w = [lanes.load(w[0]), lanes.load(w[1]), lanes.load(w[2])];
        let x =
            [lanes.load(leaf[0]), lanes.load(leaf[1]), lanes.load(leaf[2]), lanes.load(leaf[3])];
        let y = match FORWARD {
            true => split_four(lanes, transposed(lanes, x), w),
            false => transposed(lanes, merge_four(lanes, x, w)),
        };
        *leaf = [lanes.store(y[0]), lanes.store(y[1]), lanes.store(y[2]), lanes.store(y[3])];
    }
}

/// Replaces each pair from `$low` and `$high` by the value of `$body`.
macro_rules! pairwise {
    ($lanes:ident, $low:expr, $high:expr, |$a:ident, $b:ident| $body:expr) => {
        for (low, high) in $low.iter_mut().zip($high.iter_mut()) {
            let ($a, $b) = ($lanes.load(*low), $lanes.load(*high));
            let (a, b) = $body;
            (*low, *high) = ($lanes.store(a), $lanes.store(b));
        }
    };
}

/// Runs the jobs for the two halves of a block, on two threads if it is long.
#[inline(always)]
fn halves(length: usize, low: impl FnOnce() + Send, high: impl FnOnce() + Send) {
    if length >= SHARED_TRANSFORM_MIN_QUADS && rayon::current_num_threads() > 1 {
        rayon::join(low, high);
    } else {
        low();
        high();
    }
}

/// Runs `job` on each quarter of block `j`, with its number.
#[inline(always)]
fn quarters(block: &mut [Quad], j: usize, job: impl Fn(&mut [Quad], usize) + Sync) {
    let length = block.len();
    let both = |half: &mut [Quad], first: usize| {
        half.chunks_exact_mut(length / 4).zip(first..).for_each(|(quarter, j)| job(quarter, j));
    };
    let (low, high) = block.split_at_mut(length / 2);
    halves(length, || both(low, 4 * j), || both(high, 4 * j + 2));
}

fn is_power_of_four(length: usize) -> bool {
    length.trailing_zeros().is_multiple_of(2)
}

/// Transforms block `j`, of which only the first `filled` quads are nonzero, as far as its first
/// `keep` quads of output need (van der Hoeven, 2004). `keep` is a positive multiple of [`LEAF`].
pub fn forward<L: Lanes>(
    lanes: L,
    roots: &Roots,
    block: &mut [Quad],
    j: usize,
    filled: usize,
    keep: usize,
) {
    lanes.run(
        #[inline(always)]
        move || {
            let (length, half) = (block.len(), block.len() / 2);
            let half_empty = filled <= half && length > CACHED;
            if keep < length || half_empty || !is_power_of_four(length) {
                let (low, high) = block.split_at_mut(half);
                if filled > half {
                    let w = lanes.splat(roots.forward(j));
                    pairwise!(lanes, low, high, |a, b| {
                        let (a, b) = (lanes.reduce(a), lanes.mul(b, w));
                        (a + b, a - b)
                    });
                } else if keep > half {
                    high[..filled].copy_from_slice(&low[..filled]);
                }
                let part = |block: &mut [Quad], j, keep| {
                    forward(lanes, roots, block, j, filled.min(half), keep)
                };
                if keep > half {
                    halves(
                        length,
                        || part(low, 2 * j, half),
                        || part(high, 2 * j + 1, keep - half),
                    );
                } else {
                    part(low, 2 * j, keep);
                }
            } else if length > CACHED {
                radix_four::<L, true>(lanes, roots, block, j);
                quarters(block, j, |part, j| {
                    forward(lanes, roots, part, j, length / 4, length / 4)
                });
            } else {
                for level in (0..length.ilog2()).step_by(2) {
                    for (k, part) in block.chunks_exact_mut(length >> level).enumerate() {
                        radix_four::<L, true>(lanes, roots, part, j << level | k);
                    }
                }
                across_lanes::<L, true>(lanes, roots, block, j * (length / LEAF));
            }
        },
    );
}

/// Inverts [`forward`], times the block's length. Past `keep`, the block must already hold its
/// coefficients times that length, and it holds them again at the end.
pub fn backward<L: Lanes>(lanes: L, roots: &Roots, block: &mut [Quad], j: usize, keep: usize) {
    lanes.run(
        #[inline(always)]
        move || {
            let (length, half) = (block.len(), block.len() / 2);
            if keep < length || !is_power_of_four(length) {
                let (low, high) = block.split_at_mut(half);
                let w = lanes.splat(roots.forward(j));
                if keep == length {
                    let part = |block: &mut [Quad], j| backward(lanes, roots, block, j, half);
                    halves(length, || part(low, 2 * j), || part(high, 2 * j + 1));
                    let w = lanes.splat(roots.backward(j));
                    pairwise!(lanes, low, high, |a, b| (lanes.reduce(a + b), lanes.mul(b - a, w)));
                } else if keep >= half {
                    backward(lanes, roots, low, 2 * j, half);
                    pairwise!(lanes, low[keep - half..], high[keep - half..], |sum, b| {
                        (sum, lanes.reduce(sum - lanes.mul(b, w)))
                    });
                    if keep > half {
                        backward(lanes, roots, high, 2 * j + 1, keep - half);
                    }
                    let w = lanes.splat(roots.backward(j));
                    pairwise!(lanes, low, high, |a, b| (lanes.reduce(a + b), lanes.mul(b - a, w)));
                } else {
                    let one_half = lanes.splat(-((roots.field.modulus() / 2) as f64));
                    pairwise!(lanes, low[keep..], high[keep..], |a, b| {
                        (lanes.mul(a + lanes.mul(b, w), one_half), b)
                    });
                    backward(lanes, roots, low, 2 * j, keep);
                    pairwise!(lanes, low, high, |sum, b| (
                        lanes.reduce(sum + sum - lanes.mul(b, w)),
                        b
                    ));
                }
            } else if length > CACHED {
                quarters(block, j, |part, j| backward(lanes, roots, part, j, length / 4));
                radix_four::<L, false>(lanes, roots, block, j);
            } else {
                across_lanes::<L, false>(lanes, roots, block, j * (length / LEAF));
                for level in (0..length.ilog2()).step_by(2).rev() {
                    for (k, part) in block.chunks_exact_mut(length >> level).enumerate() {
                        radix_four::<L, false>(lanes, roots, part, j << level | k);
                    }
                }
            }
        },
    );
}
