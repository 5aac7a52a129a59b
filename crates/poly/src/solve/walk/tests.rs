use super::*;
use crate::testing::{Random, check_all_paths};
use crate::{Matrix, ZPoly};

fn by_elimination(walk: &Walk, start: usize) -> RationalFunction {
    let rows = walk.moves.iter().enumerate().map(|(state, moves)| {
        let moves = moves.iter().map(|(to, weight)| (*to, ZPoly::x().scale(-weight)));
        moves.chain([(state, ZPoly::constant(&walk.total))])
    });
    let exits: Vec<ZPoly> = walk.exits.iter().map(|weight| ZPoly::x().scale(weight)).collect();
    let (numerators, determinant) = Matrix::from_sparse_rows(rows).unwrap().solve(&exits).unwrap();
    RationalFunction::new(numerators[start].clone(), determinant).unwrap()
}

/// Every row leaks, so the system is regular at x = 1.
fn leaky_walk(random: &mut Random) -> Walk {
    let (size, bits, one_in) =
        (1 + random.below(15), random.pick(&[1, 3, 70]), random.pick(&[1, 3, 8]));
    let mut row = |_| {
        let states: Vec<usize> = (0..size).filter(|_| random.below(one_in) == 0).collect();
        states.into_iter().map(|to| (to, random.nonzero(bits))).collect()
    };
    let moves = (0..size).map(&mut row).collect();
    let exits = (0..size).map(|_| random.integer(bits) * random.below(2)).collect();
    Walk { moves, exits, total: BigInt::from(size + 1) << bits }
}

#[test]
fn counting_matches_elimination() {
    check_all_paths(80, |random| {
        let (walk, context) = (leaky_walk(random), Context::new());
        let start = random.below(walk.moves.len());
        let f = by_elimination(&walk, start);
        assert_eq!(walk.generating_function(start, &context).unwrap(), f);
    });
}

#[test]
fn a_weight_that_vanishes_modulo_the_first_primes_is_not_lost() {
    let weight: BigInt = (0..8).map(crate::lift::prime).map(BigInt::from).product();
    let moves = vec![vec![(1, weight)], vec![(1, 1.into())]];
    let walk = Walk { moves, exits: vec![1.into(), 1.into()], total: 2.into() };
    assert_eq!(walk.generating_function(0, &Context::new()).unwrap(), by_elimination(&walk, 0));
}
