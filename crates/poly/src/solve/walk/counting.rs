//! A walk's generating function, by counting its paths modulo primes (Wiedemann, 1986).
//!
//! In z = x/total the function is N/D with D = det(I − zW), both of degree at most n. Hadamard's
//! inequality bounds their values on the unit circle, and so their coefficients. A lifted P/Q that
//! has the first 2n + 2 counts modulo M has Q·N ≡ P·D; once M exceeds both sides, they are equal.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::Walk;
use crate::arith::transform::balanced;
use crate::arith::transform::lanes::{Lanes, Plain, Quad, with_lanes};
use crate::base::context::Context;
use crate::base::cost;
use crate::base::error::Result;
use crate::lift::{Lift, Reduction, minor_bits};
use crate::modp::fp;
use crate::rings::rational_function::RationalFunction;
use crate::rings::rational_function::scaled::Scaled;
use crate::rings::zpoly::ZPoly;
use crate::rings::zpoly::reshape::Reshape;

/// For each state, its moves as the next state and the place of the weight in a table.
type Graph = Vec<Vec<(usize, usize)>>;

pub fn generating_function(
    walk: &Walk,
    start: usize,
    context: &Context,
) -> Result<RationalFunction> {
    let (mut weights, mut places) = (Vec::new(), HashMap::new());
    let mut place = |weight| {
        *places.entry(weight).or_insert_with(|| {
            weights.push(BigInt::clone(weight));
            weights.len() - 1
        })
    };
    let graph: Graph = walk
        .moves
        .iter()
        .map(|moves| moves.iter().map(|(to, w)| (*to, place(w))).collect())
        .collect();
    let row_bits = |(state, moves): (usize, &Vec<(usize, BigInt)>)| {
        let own =
            moves.iter().find(|step| step.0 == state).map_or(BigInt::ZERO, |step| step.1.abs());
        let others = moves.iter().filter(|step| step.0 != state).map(|step| &step.1);
        others.chain([&(own + BigInt::one()), &walk.exits[state]]).collect::<ZPoly>().log2_norm()
    };
    let bound: f64 = walk.moves.iter().enumerate().map(row_bits).sum();
    let (states, count) = (graph.len(), 2 * graph.len() + 2);
    let edges: usize = graph.iter().map(Vec::len).sum();
    let image = |group: &[Reduction; 4]| {
        let counts = count_paths(&graph, group, start, count);
        [0, 1, 2, 3].map(|lane| {
            let (field, terms) =
                (group[lane].0, counts.iter().map(|c| c[lane]).collect::<Vec<_>>());
            let mut residues = fp::berlekamp_massey(field, &terms).rule;
            let (complexity, full) =
                (residues.len() - 1, residues.get(states).is_some_and(|&c| c != 0));
            residues.extend(fp::mul_window(field, &residues, &terms, 0..complexity));
            // With a part of degree n nothing has cancelled, and the image is that of N and D.
            Some(((complexity, complexity > states || full), residues))
        })
    };
    let inputs = [&weights[..], &walk.exits];
    let work = cost::path_counts(count as f64, (edges + states) as f64).work + fp::gcd_work(count);
    // An unlucky prime divides a Hankel determinant of the counts, or Q's leading coefficient.
    // Mignotte's bound covers P and Q.
    let unlucky = minor_bits(states + 2, count as f64 * (bound + count as f64));
    let job = Lift::new("counting paths", &inputs, work, context).unlucky(unlucky);
    job.expecting(count, bound).by_check_in_lanes(
        bound + count as f64,
        image,
        |&(complexity, unreduced), lifted| {
            let mut denominator = lifted.integers();
            let (numerator, denominator) =
                (ZPoly::from(denominator.split_off(complexity + 1)), ZPoly::from(denominator));
            let needed = numerator.height().max(denominator.height()) as f64
                + bound
                + (count as f64).log2()
                + 2.0;
            let scaled = Scaled {
                numerator,
                denominator,
                ratio: walk.total.clone(),
                divisor: BigInt::one(),
            };
            Ok((unreduced || lifted.bits() as f64 > needed).then(|| scaled.into_function()))
        },
    )
}

/// The weights of the paths from `start` that leave after 0, 1, … steps, modulo four primes.
fn count_paths(graph: &Graph, group: &[Reduction; 4], start: usize, count: usize) -> Vec<[u64; 4]> {
    let interleave = |input: usize| -> Vec<Quad> {
        let lane = |lane: usize, k: usize| balanced(group[lane].0, group[lane].1[input][k]);
        (0..group[0].1[input].len()).map(|k| Quad::from_fn(|l| lane(l, k))).collect()
    };
    let (weights, mut current) = (interleave(0), interleave(1));
    let mut next = current.clone();
    with_lanes!(Plain::new(group.each_ref().map(|(field, _)| field.modulus())), |lanes| {
        let mut counts = vec![[0; 4]];
        while counts.len() < count {
            counts.push(lanes.words(lanes.load(current[start])));
            for (slot, moves) in next.iter_mut().zip(graph) {
                let mut sum = lanes.splat(0.0);
                // Twelve products of 0.6p and the sum so far stay below 8p.
                for moves in moves.chunks(12) {
                    for &(to, weight) in moves {
                        sum = sum + lanes.mul(lanes.load(current[to]), lanes.load(weights[weight]));
                    }
                    sum = lanes.reduce(sum);
                }
                *slot = lanes.store(sum);
            }
            std::mem::swap(&mut current, &mut next);
        }
        counts
    })
}
