use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::block::Part;
use super::elimination::{Doubles, Factors};
use super::plan::Plan;
use super::refinement::refine;
use super::sweeps::Sweeps;
use super::*;
use crate::arith::rational;
use crate::base::cost;
use crate::solve::walk::Walk;
use crate::testing::{Random, check};
use crate::{Error, Limit, Matrix};

/// Each state leaks or leads to the one before it, and to `others` more at most `span` away.
fn random_system(
    random: &mut Random,
    size: usize,
    others: usize,
    span: usize,
    bits: u64,
) -> System {
    let mut system = System::default();
    for state in 0..size {
        let leaks = state == 0 || random.below(8) == 0;
        let near = state.saturating_sub(span)..size.min(state + span + 1);
        let mut places = (0..others).map(|_| near.start + random.below(near.len())).collect_vec();
        places.extend((!leaks).then(|| state - 1));
        let places = places.into_iter().sorted().dedup();
        let moves = places.map(|to| (to, random.nonzero(bits).abs())).collect_vec();
        let leak = if leaks { random.nonzero(bits).abs() } else { BigInt::ZERO };
        system.totals.push(moves.iter().map(|step| &step.1).sum::<BigInt>() + leak);
        system.moves.push(moves);
    }
    system
}

fn any_system(random: &mut Random, most: usize) -> System {
    let (size, others) = (1 + random.below(most), random.pick(&[0, 1, 2, 4, 30]));
    let (span, bits) = (random.pick(&[2, 6, most]), random.pick(&[1, 4, 4, 70]));
    random_system(random, size, others, span, bits)
}

/// A walk on a square that leaks at its edges, with these weights in the four directions.
fn grid(side: usize, weights: [u64; 4]) -> System {
    let moves = (0..side * side).map(|state| {
        let (x, y) = (state % side, state / side);
        let places = [(x, y.wrapping_sub(1)), (x.wrapping_sub(1), y), (x + 1, y), (x, y + 1)];
        let inside = places.into_iter().zip(weights).filter(|((x, y), _)| *x < side && *y < side);
        inside.map(|((x, y), weight)| (y * side + x, weight.into())).collect()
    });
    System { moves: moves.collect(), totals: vec![weights.iter().sum::<u64>().into(); side * side] }
}

fn by_dense_solve(system: &System, right: &[BigInt]) -> Vec<BigRational> {
    let mut columns = system.totals.iter().cloned().enumerate().map(|own| vec![own]).collect_vec();
    system.transitions().for_each(|(from, to, weight)| columns[to].push((from, -weight)));
    let (numerators, determinant) =
        Matrix::from_sparse_rows(columns).unwrap().solve(right).unwrap();
    numerators
        .into_iter()
        .map(|numerator| rational::ratio(numerator, determinant.clone()))
        .collect()
}

fn vector(entries: &[BigInt], precision: Precision) -> Vector {
    let terms = entries.iter().enumerate().map(|(place, entry)| (0, place, entry));
    Vector::unit(1, 0, precision).map(entries.len(), terms)
}

/// Solves exactly and at two precisions, with one solver, and returns the exact solution.
fn solve_all_ways(solver: &mut Solver, right: &[BigInt]) -> Vec<BigRational> {
    let mut solve = |precision| solver.solve(vector(right, precision), &Context::new()).unwrap();
    let exact = solve(Precision::Exact);
    let exact =
        (0..right.len()).map(|place| exact.entry(place).exact().unwrap().clone()).collect_vec();
    for (bits, digits) in [(100, 14), (200, 44)] {
        let rounded = solve(Precision::Bits(bits));
        for (place, value) in exact.iter().enumerate() {
            let interval = rounded.entry(place);
            assert!(interval.contains(value) && interval.digits() >= digits, "{interval} {value}");
        }
    }
    exact
}

#[test]
fn solutions_match_a_dense_solve() {
    check(60, |random| {
        let system = Arc::new(any_system(random, 24));
        let mut solver = Solver::new(system.clone(), random.below(system.moves.len()));
        for bits in [1, 200] {
            let right = system.moves.iter().map(|_| random.integer(bits).abs()).collect_vec();
            let found = solve_all_ways(&mut solver, &right);
            let expected = by_dense_solve(&system, &right);
            assert!(found.iter().zip_eq(&expected).all(|(a, b)| rational::eq(a, b)));
        }
    });
}

#[test]
fn refined_solutions_hold_the_lifted_ones() {
    let from = |system: System, start: usize| {
        let right = (0..system.moves.len()).map(|state| u8::from(state == start).into());
        let right = right.collect_vec();
        solve_all_ways(&mut Solver::new(Arc::new(system), start), &right)
    };
    check(4, |random| {
        from(random_system(random, 150, 4, 150, 3), 149);
    });
    from(grid(17, [1; 4]), 144);
    // The far corner is visited about 10^-380 times, which no hardware float can hold.
    from(grid(17, [1 << 40, 1 << 40, 1, 1]), 0);
}

#[test]
fn refinement_accepts_sound_solvers_and_no_others() {
    check(3, |random| {
        let system = Arc::new(random_system(random, 80, 6, 80, 3));
        let (layout, context) = (Layout::new(system, 0), Context::new());
        let largest = layout.parts.iter().max_by_key(|part| part.states().len());
        let Some(Part::Block(block)) = largest else { panic!("most states are connected") };
        let right = vec![Mass::one(100); block.size()];
        let plan = Plan::new(block, cost::word_elimination, &context).unwrap();
        let factors = Factors::new(block, &plan, Doubles, &context).unwrap().unwrap();
        let off_by = |factor: f64| {
            let solve = |values: &mut [f64]| {
                factors.solve(&plan, values);
                values.iter_mut().for_each(|value| *value *= factor);
                Ok(())
            };
            refine(block, &right, 100, solve, &context).unwrap()
        };
        let sweeps = Sweeps::if_quick(block, &right, &context).unwrap().unwrap();
        let swept = refine(block, &right, 100, |b| sweeps.solve(block, b, &context), &context);
        let best = off_by(1.0).unwrap();
        for other in [swept.unwrap().unwrap(), off_by(1.001).unwrap()] {
            assert!(best.iter().zip(other).all(|(a, b)| a.distance(&b).log2() < a.log2() - 59.0));
        }
        assert!([2.0, -1.0, 0.0, f64::NAN].into_iter().all(|factor| off_by(factor).is_none()));
    });
}

#[test]
fn pivots_that_the_first_primes_divide_are_no_obstacle() {
    let total: BigInt = (0..3).map(crate::lift::prime).map(BigInt::from).product();
    let moves = (0..20).map(|state| vec![((state + 1) % 20, &total - 1)]).collect();
    let system = System { moves, totals: vec![total; 20] };
    let right = (0..20).map(BigInt::from).collect_vec();
    let found = solve_all_ways(&mut Solver::new(Arc::new(system.clone()), 0), &right);
    assert!(found.iter().zip_eq(&by_dense_solve(&system, &right)).all(|(a, b)| rational::eq(a, b)));
}

/// The same system with its states in a random order.
fn shuffled(system: &System, random: &mut Random) -> System {
    let order = (0..system.moves.len()).sorted_by_cached_key(|_| random.word()).collect_vec();
    let place = (0..order.len()).sorted_by_key(|&place| order[place]).collect_vec();
    let row =
        |&old: &usize| system.moves[old].iter().map(|(to, w)| (place[*to], w.clone())).collect();
    let totals = order.iter().map(|&old| system.totals[old].clone()).collect();
    System { moves: order.iter().map(row).collect(), totals }
}

#[test]
fn the_order_of_the_states_does_not_decide_the_work() {
    check(2, |random| {
        let products = |system: System| {
            let layout = Layout::new(Arc::new(system), 0);
            let [Part::Block(block)] = &layout.parts[..] else { panic!("a grid is connected") };
            Plan::new(block, cost::word_elimination, &Context::new()).unwrap().products
        };
        // Row by row, it would take 60^4.
        assert!(products(shuffled(&grid(60, [1; 4]), random)) < 60_f64.powi(4) / 3.0);
        assert!(Track::find(&grid(60, [1; 4])).is_none());

        let steps = |state: usize| [state.saturating_sub(1), state + 2].into_iter();
        let row = |state| steps(state).filter(|&to| to < 500).map(|to| (to, 1.into())).collect();
        let track = System { moves: (0..500).map(row).collect(), totals: vec![2.into(); 500] };
        assert!(Track::find(&shuffled(&track, random)).unwrap().parameters() <= 3);
    });
}

#[test]
fn shooting_in_any_order_matches_the_generating_function() {
    check(60, |random| {
        let (system, context) = (any_system(random, 9), Context::new());
        let size = system.moves.len();
        let exits = (0..size).map(|_| random.integer(4).abs()).collect_vec();
        let total: BigInt = system.totals.iter().product();
        let scaled = |state: usize, weight: &BigInt| weight * &total / &system.totals[state];
        let row = |s: usize| system.moves[s].iter().map(|(to, w)| (*to, scaled(s, w))).collect();
        let walk = Walk {
            moves: (0..size).map(row).collect(),
            exits: exits.iter().enumerate().map(|(state, exit)| scaled(state, exit)).collect(),
            total: total.clone(),
        };
        let start = random.below(size);
        let function = walk.generating_function(start, &context).unwrap();
        let track = Track::new(&system, (0..size).sorted_by_cached_key(|_| random.word()));
        let moments = track.moments(&system, &exits, start, 2, &context).unwrap();
        for (order, moment) in moments.iter().enumerate() {
            assert!(rational::eq(moment, &function.theta_pow(order).unwrap().evaluate(1).unwrap()));
        }
    });
}

#[test]
fn components_are_the_classes_that_reach_each_other_in_the_order_of_play() {
    check(100, |random| {
        let system = any_system(random, 12);
        let size = system.moves.len();
        let reached = |from: usize| {
            let unit = (0..size).map(|state| u8::from(state == from).into()).collect_vec();
            by_dense_solve(&system, &unit).iter().map(|visits| !visits.is_zero()).collect_vec()
        };
        let reaches = (0..size).map(reached).collect_vec();
        let found = components(&system.moves, 0..size);
        let number = |state| found.iter().position(|part| part.contains(&state)).unwrap();
        for (a, b) in (0..size).cartesian_product(0..size) {
            assert_eq!(number(a) == number(b), reaches[a][b] && reaches[b][a]);
            assert!(!reaches[a][b] || number(a) <= number(b));
        }
    });
}

#[test]
fn a_large_exact_solve_is_refused_where_a_rounded_one_is_not() {
    let mut solver = Solver::new(Arc::new(grid(60, [1; 4])), 0);
    let context = Context::new().limit(Limit::Work, 100_000_000);
    let mut solve = |precision| solver.solve(Vector::unit(3600, 0, precision), &context);
    assert!(matches!(solve(Precision::Exact), Err(Error::Limit { limit: Limit::Work, .. })));
    assert!(solve(Precision::Bits(100)).is_ok());
}
