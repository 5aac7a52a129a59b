//! The rules of boards, against a chain that knows only single throws.

use std::collections::{BTreeMap, BTreeSet};

use cfinite_poly::Interval;
use cfinite_poly::kernel::testing::{Random, check, q};
use itertools::Itertools;
use num_traits::{One, Zero};

use crate::{BigRational, Board, Chain, Costs, Error, ErrorKind, Floor, Overshoot, Step, Steps};

fn random_board(random: &mut Random) -> (Board, u64) {
    let target = 2 + random.below(7);
    let mut step =
        |_| if random.below(15) == 0 { Step::Reset } else { random.between(-2, 4).into() };
    let steps = (0..3).map(&mut step).collect_vec();
    let overshoot =
        random.pick(&[Overshoot::Win, Overshoot::Stay, Overshoot::Bounce, Overshoot::Wrap]);
    let is_loop = overshoot == Overshoot::Wrap;
    let floor = if is_loop { Floor::Stay } else { random.pick(&[Floor::Stay, Floor::Ruin]) };
    let again = steps.iter().copied().filter(|_| random.below(4) == 0).collect_vec();
    let board = Board::new(Steps::uniform(steps).unwrap(), target as u64).with_floor(floor);
    let mut board = board.with_overshoot(overshoot).with_again(again).unwrap();
    for square in 0..target as u64 {
        let [a, b] = [(); 2].map(|()| random.below(target + usize::from(!is_loop)) as u64);
        board = match random.below(8) {
            0 => board.with_jumps([(square, a)]).unwrap(),
            1 => board
                .with_chance_jump(square, [(a, (1, 3)), (b, (1, 6)), (square, (1, 2))])
                .unwrap(),
            2 => board.with_repeats([square]).unwrap(),
            _ => board,
        };
        board = board.with_skips([(square, random.pick(&[0, 0, 0, 1, 2]))]).unwrap();
    }
    (board, random.below(target) as u64)
}

/// Where a step and its repeats lead, whether that is a landing, and whether the player has moved;
/// none if they never stop.
fn travel(board: &Board, from: i64, step: Step) -> Option<(i64, bool, bool)> {
    let (target, mut square) = (board.target() as i64, from);
    let mut change = if let Step::Move(change) = step { change } else { 0 };
    for repeats in 0..100 {
        let aim = if step == Step::Reset { 0 } else { square + change };
        square = match board.overshoot() {
            Overshoot::Wrap => aim.rem_euclid(target),
            Overshoot::Stay if aim > target => return Some((square, false, repeats > 0)),
            Overshoot::Bounce if aim > target => {
                change = -change;
                (target - (aim - target)).max(0)
            }
            _ => aim.max(0),
        };
        if end(board, square).is_some() {
            return Some((square, false, true));
        } else if !board.repeats().contains(&(square as u64)) {
            return Some((square, true, true));
        }
    }
    None
}

fn end(board: &Board, square: i64) -> Option<String> {
    match (board.floor(), square >= board.target() as i64) {
        (Floor::Ruin, true) => Some("win".into()),
        (Floor::Ruin, false) => (square == 0).then(|| "ruin".into()),
        (_, is_over) => is_over.then(|| square.to_string()),
    }
}

/// What comes next in the chain of throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    /// A turn begins on a square, with so many to lose first.
    Turn(i64, u64),
    /// A throw from a square, and whether the turn has moved.
    Throw(i64, bool),
    /// A jump from a square to another, and whether the turn then goes on.
    Jump(i64, i64, bool),
}

/// The moves of each state that play can reach; none if a step is repeated for ever.
fn throws(board: &Board, start: u64) -> Option<BTreeMap<State, Vec<(State, BigRational)>>> {
    let skips: BTreeMap<_, _> = board.skips().into_iter().collect();
    let sure = board.jumps().into_iter().map(|(from, to)| (from, vec![(to, q("1"))]));
    let jumps: BTreeMap<_, _> = sure.chain(board.chance_jumps()).collect();
    let settle = |square: i64, has_moved: bool, goes_on: bool| match skips.get(&(square as u64)) {
        _ if end(board, square).is_some() => State::Turn(square, 0),
        _ if goes_on => State::Throw(square, has_moved),
        lost => State::Turn(square, lost.filter(|_| has_moved).map_or(0, |lost| *lost)),
    };
    let (mut rows, mut pending) = (BTreeMap::new(), vec![State::Turn(start as i64, 0)]);
    while let Some(state) = pending.pop() {
        let mut row = Vec::new();
        match state {
            _ if rows.contains_key(&state) => continue,
            State::Turn(square, _) if end(board, square).is_some() => {}
            State::Turn(square, 0) => row.push((State::Throw(square, false), q("1"))),
            State::Turn(square, lost) => row.push((State::Turn(square, lost - 1), q("1"))),
            State::Jump(_, to, goes_on) => row.push((settle(to, true, goes_on), q("1"))),
            State::Throw(from, had_moved) => {
                for (step, chance) in board.steps().chances() {
                    let (square, has_landed, has_moved) = travel(board, from, step)?;
                    let goes_on = board.again().contains(&step);
                    match jumps.get(&(square as u64)).filter(|_| has_landed) {
                        Some(jump) => row.extend(jump.iter().map(|(to, share)| {
                            (State::Jump(square, *to as i64, goes_on), &chance * share)
                        })),
                        None => row.push((settle(square, had_moved || has_moved, goes_on), chance)),
                    }
                }
            }
        }
        pending.extend(row.iter().map(|(next, _)| *next));
        rows.insert(state, row);
    }
    Some(rows)
}

/// Whether every state leads to the start of a turn.
fn turns_end(rows: &BTreeMap<State, Vec<(State, BigRational)>>) -> bool {
    let mut good: BTreeSet<_> = rows.keys().filter(|it| matches!(it, State::Turn(..))).collect();
    for _ in 0..rows.len() {
        let leading = rows.iter().filter(|(_, row)| row.iter().any(|it| good.contains(&it.0)));
        good.extend(leading.map(|(state, _)| state).collect_vec());
    }
    good.len() == rows.len()
}

#[test]
fn random_boards_agree_with_the_chain_of_their_throws() {
    check(400, |random| {
        let (board, start) = random_board(random);
        let Some(rows) = throws(&board, start).filter(turns_end) else {
            let error = board.length(start).unwrap_err().to_string();
            return assert!(error.contains("can never end"), "{error}");
        };
        let length = board.length(start).unwrap();
        let name = |state: &State| match *state {
            State::Turn(square, _) => end(&board, square).unwrap_or(format!("{state:?}")),
            _ => format!("{state:?}"),
        };
        let (ends, states): (Vec<_>, Vec<_>) = rows.iter().partition(|(_, row)| row.is_empty());
        let moves = states
            .iter()
            .map(|(state, row)| (name(state), row.iter().map(|it| (name(&it.0), &it.1))));
        let chain = Chain::new(ends.iter().map(|it| name(it.0)).unique(), moves).unwrap();
        let throws = chain.length(&name(&State::Turn(start as i64, 0))).unwrap();
        let sorted = |list: Vec<_>| list.into_iter().sorted().collect_vec();
        assert_eq!(sorted(length.outcomes().unwrap()), sorted(throws.outcomes().unwrap()));

        let visits: BTreeMap<_, _> = throws.visits().unwrap().into_iter().collect();
        let count = |is_counted: &dyn Fn(State) -> bool| -> Option<BigRational> {
            states.iter().filter(|it| is_counted(*it.0)).map(|it| visits[&name(it.0)].clone()).sum()
        };
        for (square, turns) in length.visits().unwrap() {
            let is_there = |state| matches!(state, State::Turn(on, _) if on.to_string() == square);
            assert_eq!(turns, count(&is_there), "{board:?}");
        }
        let (taken, certified) =
            (board.jumps_taken(start).unwrap(), board.certified_jumps_taken(start, 9).unwrap());
        for ((square, times), (_, interval)) in taken.by_square().iter().zip(certified.by_square())
        {
            let from_there =
                |state| matches!(state, State::Jump(a, b, _) if a == *square as i64 && a != b);
            assert_eq!(*times, count(&from_there), "{board:?}");
            let holds = |(times, interval): (&BigRational, &Interval)| {
                interval.contains(times) && interval.digits() >= 9
            };
            assert_eq!(times.as_ref().zip(interval.as_ref()).is_some_and(holds), times.is_some());
        }
        assert_eq!(taken.back().cloned(), count(&|it| matches!(it, State::Jump(a, b, _) if b < a)));
        assert_eq!(
            taken.forward().cloned(),
            count(&|it| matches!(it, State::Jump(a, b, _) if b > a))
        );

        if length.shortest().is_some() {
            let turns = states.iter().filter(|it| matches!(it.0, State::Turn(..)));
            let costs = turns.fold(Costs::new(), |costs, it| costs.at(name(it.0), 1));
            assert_eq!(
                length.moments_given_end(3).unwrap(),
                throws.cost_moments(&costs, 3).unwrap()
            );
        } else {
            let total: BigRational = length.long_run().unwrap().into_iter().map(|it| it.1).sum();
            assert!(total.is_one() && throws.end_probability().unwrap().is_zero());
        }
    });
}

#[test]
fn a_turn_that_never_ends_is_an_error_only_where_play_can_meet_it() {
    let board = |law: &str, rule| Board::new(law.parse().unwrap(), 5).with_overshoot(rule);
    let stuck = board("2", Overshoot::Stay).with_again([2]).unwrap();
    let cause = "a turn from square 0 can never end: from square 4 on, every throw earns another";
    assert_eq!(stuck.length(0), Err(Error::InvalidBoard(cause.into())));
    assert_eq!(stuck.length(1).unwrap().mean(), Ok(q("1")));

    let falling = board("1,-1", Overshoot::Win).with_repeats([0]).unwrap();
    let error = falling.length(3).unwrap_err().to_string();
    assert!(error.contains("square 0 repeats the step -1 for ever"), "{error}");
    assert!(falling.with_floor(Floor::Ruin).length(3).unwrap().surely_ends());
}

#[test]
fn boards_that_are_too_large_are_refused() {
    let board = |target| Board::new("d6".parse().unwrap(), target);
    for board in [
        board(100).with_skips([(3, u64::MAX)]).unwrap(),
        board(30_000).with_again([6]).unwrap(),
        board(u64::MAX).with_overshoot(Overshoot::Wrap),
    ] {
        assert_eq!(board.length(0).unwrap_err().kind(), ErrorKind::Limit);
    }
}
