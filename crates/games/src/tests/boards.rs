use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{BigInt, BigRational, Context, RationalFunction};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::plays::{enumerate, random_player};
use super::{function, moments_by_theta, texts};
use crate::{Board, Chain, Error, Overshoot};

#[test]
fn random_boards_agree_with_enumeration() {
    const LAST_TURN: usize = 6;
    check(200, |random| {
        let player = random_player(random, 3, 8);
        let length = player.0.length(player.1).unwrap();
        let expected = enumerate(&[player], LAST_TURN);
        assert_eq!(length.chances(LAST_TURN + 1).unwrap(), expected);
        assert_eq!(length.generating_function().unwrap().series(LAST_TURN + 1).unwrap(), expected);
        let cumulative = length.cumulative(LAST_TURN + 1).unwrap();
        let survival = length.survival_function().unwrap().series(LAST_TURN + 1).unwrap();
        for turn in 0..=LAST_TURN {
            assert_eq!(length.chance(turn as u64).unwrap(), expected[turn]);
            assert_eq!(cumulative[turn], expected[..=turn].iter().sum());
            assert!((&cumulative[turn] + &survival[turn]).is_one());
        }
        let first = expected.iter().position(|chance| !chance.is_zero()).map(|turn| turn as u64);
        assert_eq!(length.shortest().filter(|&turn| turn <= LAST_TURN as u64), first);
        assert!(length.cross_check().unwrap().agrees());
    });
}

#[test]
fn moments_and_outcomes_agree_with_the_generating_function() {
    check(150, |random| {
        let (board, start) = random_player(random, 4, 9);
        let length = board.length(start).unwrap();
        let g = length.generating_function().unwrap();
        let ends = g.evaluate(1).unwrap();
        assert_eq!(
            (length.end_probability().unwrap(), length.surely_ends()),
            (ends.clone(), ends.is_one())
        );
        let parts = length.outcome_generating_functions().unwrap();
        assert_eq!(parts.iter().fold(RationalFunction::zero(), |sum, part| sum + &part.1), g);
        let chances = parts.into_iter().map(|(end, part)| (end, part.evaluate(1).unwrap()));
        assert_eq!(length.outcomes().unwrap(), chances.collect_vec());
        if !ends.is_zero() {
            assert_eq!(length.moments_given_end(4).unwrap().raw(), moments_by_theta(&g, 4));
        }
    });
}

#[test]
fn quantiles_by_stepping_and_by_search_agree_with_the_exact_distribution() {
    check(80, |random| {
        let (board, start) = random_player(random, 4, 7);
        let length = board.length(start).unwrap();
        let (cumulative, ends) =
            (length.cumulative(40).unwrap(), length.end_probability().unwrap());
        let tie = random.pick(&cumulative);
        let levels = [&tie * q("2/3"), &tie * (q("1") - q("1/10").pow(30)), tie];
        for level in levels {
            let expected = BigInt::from(cumulative.iter().position(|c| *c >= level).unwrap());
            assert_eq!(length.quantiles([&level]).unwrap(), [Some(expected.clone())]);
            if !level.is_zero() && level < ends {
                let searched = length.quantiles_by_search(&[&level], &ends, &Context::new());
                assert_eq!(searched.unwrap(), [expected]);
            }
        }
    });
}

fn chain(ends: &[&str], moves: &[(&str, &[(&str, &str)])]) -> Result<Chain, Error> {
    let row = |row: &[(&str, &str)]| row.iter().map(|(to, p)| (to.to_string(), q(p))).collect_vec();
    Chain::new(ends.iter().copied(), moves.iter().map(|(state, moves)| (*state, row(moves))))
}

#[test]
fn play_that_may_never_end_is_an_answer() {
    let moves = [("play", "1/2"), ("won", "1/3"), ("trap", "1/6"), ("lost", "0")];
    let chain = chain(&["won", "lost"], &[("play", &moves), ("trap", &[("trap", "1")])]).unwrap();
    let length = chain.length("play").unwrap();
    assert_eq!(length.generating_function().unwrap(), function("2x/(6-3x)"));
    assert_eq!(length.mean(), Err(Error::MayNotEnd));
    let given = length.moments_given_end(2).unwrap();
    assert_eq!(
        (given.chance(), given.mean(), given.variance()),
        (&q("2/3"), Some(&q("2")), Some(&q("2")))
    );
    assert_eq!(length.outcomes().unwrap(), [("won".into(), q("2/3")), ("lost".into(), q("0"))]);
    let quantiles = length.quantiles(["1/2", "2/3", "3/4"].map(q)).unwrap();
    assert_eq!(quantiles, [Some(2.into()), None, None]);

    assert_eq!(chain.length("trap").unwrap().mean(), Err(Error::CannotEnd));
    let (_, chances): (Vec<_>, Vec<BigRational>) =
        chain.length("lost").unwrap().outcomes().unwrap().into_iter().unzip();
    assert_eq!(texts(&chances), ["0", "1"]);
    assert_eq!(Chain::new(chain.ends(), chain.moves()), Ok(chain.clone()));
}

#[test]
fn a_bad_chain_or_board_names_the_cause() {
    let cause = |moves| chain(&["end"], moves).unwrap_err().to_string();
    assert!(cause(&[("a", &[("b", "1")])]).starts_with("unknown state `b`"));
    assert_eq!(cause(&[("a", &[("end", "5/6")])]), "from `a`, the chances sum to 5/6, not 1");
    assert_eq!(cause(&[("a", &[]), ("a", &[])]), "`a` is given twice");
    assert_eq!(cause(&[("end", &[("end", "1")])]), "`end` is an end, so it cannot have moves");
    assert!(cause(&[("a", &[("a", "-1"), ("end", "2")])]).ends_with("-1 does not"));
    assert_eq!(chain(&["end"], &[]).unwrap().length("a"), Err(Error::UnknownState("a".into())));

    let board = Board::new("d6".parse().unwrap(), 10).with_overshoot(Overshoot::Stay);
    let cause =
        |jumps: &[(u64, u64)]| board.clone().with_jumps(jumps.to_vec()).unwrap_err().to_string();
    assert!(cause(&[(3, 11)]).contains("off the board"));
    assert!(cause(&[(10, 3)]).contains("where the game ends"));
    assert_eq!(cause(&[(3, 4), (3, 5)]), "two jumps leave from 3");
}

#[test]
fn a_sparse_board_is_searched_and_gives_the_same_length() {
    check(60, |random| {
        const SCALE: u64 = 1_000_000_007;
        let changes = [random.between(1, 3), random.between(-3, 3), random.between(-3, 3)];
        let (target, overshoot) =
            (4 + random.below(6) as u64, random.pick(&[Overshoot::Win, Overshoot::Stay]));
        let (start, from, to) =
            (random.below(4) as u64, random.below(4) as u64, random.below(5) as u64);
        let solve = |scale: u64| {
            let steps = crate::Steps::uniform(changes.map(|change| change * scale as i64)).unwrap();
            let board = Board::new(steps, target * scale).with_overshoot(overshoot);
            let length =
                board.with_jumps([(from * scale, to * scale)]).unwrap().length(start * scale);
            length.unwrap().generating_function().unwrap()
        };
        assert_eq!(solve(SCALE), solve(1));
    });
}
