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

/// The roots for two levels: of a block, and of its halves.
type Three<L> = [<L as Lanes>::Vector; 3];

/// Runs each step on each of `N` butterflies before the next step. One butterfly is a long chain of
/// results that wait for each other, and alone leaves the processor half idle.
macro_rules! interleaved {
    ($x:ident, $w:ident: $($step:expr;)*) => {$(
        let mut k = 0;
        while k < N {
            $x[k] = {
                #[allow(unused_variables)]
                let ($x, $w) = (&$x[k], &$w[k]);
                $step
            };
            k += 1;
        }
    )*};
}

/// Two levels down. From 3p, the first leaves 1.4p at even places and 3.9p at odd ones, so the
/// results are at most 2.4p.
#[inline(always)]
fn split_four<L: Lanes, const N: usize>(lanes: L, x: &mut [Four<L>; N], w: [Three<L>; N]) {
    interleaved! { x, w:
        [lanes.reduce(x[0]), x[1], lanes.mul(x[2], w[0]), lanes.mul(x[3], w[0])];
        [x[0] + x[2], lanes.mul(x[1] + x[3], w[1]), x[0] - x[2], lanes.mul(x[1] - x[3], w[2])];
        [x[0] + x[1], x[0] - x[1], x[2] + x[3], x[2] - x[3]];
    }
}

/// Two levels up, times 4. From p: the widest product is of 4p, which gives p again.
#[inline(always)]
fn merge_four<L: Lanes, const N: usize>(lanes: L, x: &mut [Four<L>; N], w: [Three<L>; N]) {
    interleaved! { x, w:
        [x[0] + x[1], lanes.mul(x[1] - x[0], w[1]), x[2] + x[3], lanes.mul(x[3] - x[2], w[2])];
        [lanes.reduce(x[0] + x[2]), x[1], lanes.mul(x[2] - x[0], w[0]), x[3]];
        [x[0], lanes.reduce(x[1] + x[3]), x[2], lanes.mul(x[3] - x[1], w[0])];
    }
}

#[inline(always)]
fn transposed<L: Lanes>(lanes: L, x: Four<L>) -> Four<L> {
    let (even, odd) = (lanes.swap_halves(x[0], x[2]), lanes.swap_halves(x[1], x[3]));
    let (low, high) =
        (lanes.swap_neighbours(even[0], odd[0]), lanes.swap_neighbours(even[1], odd[1]));
    [low[0], low[1], high[0], high[1]]
}

/// Two levels, forwards or backwards.
#[inline(always)]
fn butterflies<L: Lanes, const FORWARD: bool, const N: usize>(
    lanes: L,
    x: &mut [Four<L>; N],
    w: [Three<L>; N],
) {
    if FORWARD { split_four(lanes, x, w) } else { merge_four(lanes, x, w) }
}

/// Two levels of block `j`, which has several leaves.
#[inline(always)]
fn radix_four<L: Lanes, const FORWARD: bool>(
    lanes: L,
    roots: &Roots,
    block: &mut [Quad],
    j: usize,
) {
    let (w, quarter) = (roots.of_blocks::<L, FORWARD>(lanes, [j; 2]), block.len() / 4);
    let (low, high) = block.split_at_mut(2 * quarter);
    let ((a, b), (c, d)) = (low.split_at_mut(quarter), high.split_at_mut(quarter));
    let (next, step) = (L::QUADS, 2 * L::QUADS);
    let (a, b) = (a.chunks_exact_mut(step), b.chunks_exact_mut(step));
    for (((a, b), c), d) in a.zip(b).zip(c.chunks_exact_mut(step)).zip(d.chunks_exact_mut(step)) {
        let mut x = [
            [lanes.read(a), lanes.read(b), lanes.read(c), lanes.read(d)],
            [
                lanes.read(&a[next..]),
                lanes.read(&b[next..]),
                lanes.read(&c[next..]),
                lanes.read(&d[next..]),
            ],
        ];
        butterflies::<L, FORWARD, 2>(lanes, &mut x, [w; 2]);
        for (k, row) in [a, b, c, d].into_iter().enumerate() {
            lanes.write(x[0][k], row);
            lanes.write(x[1][k], &mut row[next..]);
        }
    }
}

/// Two levels of the `leaves` from number `first` on, in `N` vectors: the upper two, or the last two,
/// which run `ACROSS` the lanes and leave the spectra transposed. A lone leaf fills its vector.
#[inline(always)]
fn leaves<L: Lanes, const FORWARD: bool, const ACROSS: bool, const N: usize>(
    lanes: L,
    roots: &Roots,
    leaves: &mut [[Quad; LEAF]],
    first: usize,
) {
    let (zero, last) = (lanes.splat(0.0), leaves.len() - 1);
    let (mut x, mut w) = ([[zero; 4]; N], [[zero; 3]; N]);
    let places = |k: usize| [k * L::QUADS, (k * L::QUADS + 1).min(last)];
    for k in 0..N {
        let places = places(k);
        for (i, vector) in x[k].iter_mut().enumerate() {
            *vector = lanes.gather(|side| leaves[places[side]][i]);
        }
        if ACROSS && FORWARD {
            x[k] = transposed(lanes, x[k]);
        }
        let numbers = [first + places[0], first + places[1]];
        w[k] = match ACROSS {
            true => roots.of_quads::<L, FORWARD>(lanes, numbers),
            false => roots.of_blocks::<L, FORWARD>(lanes, numbers),
        };
    }
    butterflies::<L, FORWARD, N>(lanes, &mut x, w);
    for (k, x) in x.into_iter().enumerate() {
        let (places, x) = (places(k), if ACROSS && !FORWARD { transposed(lanes, x) } else { x });
        for (i, vector) in x.into_iter().enumerate() {
            lanes.scatter(vector, |side, quad| leaves[places[side]][i] = quad);
        }
    }
}

/// Two levels of all the leaves of block `j`, which are one or a multiple of four.
#[inline(always)]
fn all_leaves<L: Lanes, const FORWARD: bool, const ACROSS: bool>(
    lanes: L,
    roots: &Roots,
    block: &mut [Quad],
    j: usize,
) {
    let (all, step) = (block.as_chunks_mut::<LEAF>().0, 2 * L::QUADS);
    if all.len() == 1 {
        return leaves::<L, FORWARD, ACROSS, 1>(lanes, roots, all, j);
    }
    let first = j * all.len();
    for (k, group) in all.chunks_exact_mut(step).enumerate() {
        leaves::<L, FORWARD, ACROSS, 2>(lanes, roots, group, first + k * step);
    }
}

/// All the blocks that lie `level` levels below block `j`, two levels each.
#[inline(always)]
fn level_of<L: Lanes, const FORWARD: bool>(
    lanes: L,
    roots: &Roots,
    block: &mut [Quad],
    j: usize,
    level: u32,
) {
    let length = block.len() >> level;
    for k in 0..1 << level {
        radix_four::<L, FORWARD>(lanes, roots, &mut block[k * length..][..length], j << level | k);
    }
}

/// Replaces each pair from `$low` and `$high` by the value of `$body`.
macro_rules! pairwise {
    ($lanes:ident, $low:expr, $high:expr, |$a:ident, $b:ident| $body:expr) => {
        for (low, high) in $low.chunks_exact_mut(L::QUADS).zip($high.chunks_exact_mut(L::QUADS)) {
            let ($a, $b) = ($lanes.read(low), $lanes.read(high));
            let (a, b) = $body;
            $lanes.write(a, low);
            $lanes.write(b, high);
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

/// Transforms block `j`, whose quads past the first `filled` count as zero, as far as its first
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
            let is_halved = keep < length || half_empty || !is_power_of_four(length);
            if filled < length && (filled > half || !is_halved) {
                block[filled..].fill(Quad::default());
            }
            if is_halved {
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
                for step in 0..length.ilog2() / 2 - 1 {
                    level_of::<L, true>(lanes, roots, block, j, 2 * step);
                }
                all_leaves::<L, true, false>(lanes, roots, block, j);
                all_leaves::<L, true, true>(lanes, roots, block, j);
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
                all_leaves::<L, false, true>(lanes, roots, block, j);
                all_leaves::<L, false, false>(lanes, roots, block, j);
                for step in (0..length.ilog2() / 2 - 1).rev() {
                    level_of::<L, false>(lanes, roots, block, j, 2 * step);
                }
            }
        },
    );
}
