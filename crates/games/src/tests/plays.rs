//! The oracle: every play of a game, one by one, and random games to try it on.

use std::collections::BTreeMap;

use cfinite_poly::BigRational;
use cfinite_poly::kernel::testing::Random;
use num_traits::{One, Zero};

use crate::{Board, Overshoot, Step, Steps};

/// A board and a square on it.
pub type Player = (Board, u64);

pub fn random_steps(random: &mut Random, most: usize) -> Steps {
    let count = 1 + random.below(most);
    let mut step = |index| {
        let step = match random.below(12) {
            0 => Step::Reset,
            1 => Step::Move(random.pick(&[i64::MIN, i64::MAX])),
            _ if index == 0 => Step::Move(random.between(1, 3)),
            _ => Step::Move(random.between(-3, 3)),
        };
        (step, random.between(1, 4).into())
    };
    Steps::from_weights((0..count).map(&mut step)).unwrap()
}

pub fn random_player(random: &mut Random, most_steps: usize, highest_target: usize) -> Player {
    let target = 1 + random.below(highest_target);
    let mut jumps = BTreeMap::new();
    for _ in 0..random.pick(&[0, 0, 1, 3]) {
        jumps.insert(random.below(target) as u64, random.below(target + 1) as u64);
    }
    let overshoot = random.pick(&[Overshoot::Win, Overshoot::Stay, Overshoot::Bounce]);
    let board = Board::new(random_steps(random, most_steps), target as u64);
    let start = if random.below(12) == 0 { target + random.below(2) } else { random.below(target) };
    (board.with_overshoot(overshoot).with_jumps(jumps).unwrap(), start as u64)
}

fn play(board: &Board, square: u64, step: Step) -> u64 {
    let target = board.target();
    let aim = match step {
        Step::Reset => 0,
        Step::Move(change) => square.saturating_add_signed(change),
    };
    let landing = match board.overshoot() {
        Overshoot::Stay if aim > target => return square,
        Overshoot::Bounce if aim > target => target.saturating_sub(aim - target),
        _ => aim,
    };
    board.jumps().into_iter().find(|jump| jump.0 == landing).map_or(landing, |jump| jump.1)
}

/// For turns 0 to `last_turn`, the chance that the race, or the game of one player, ends just then.
pub fn enumerate(players: &[Player], last_turn: usize) -> Vec<BigRational> {
    let mut ends = vec![BigRational::zero(); last_turn + 1];
    let squares: Vec<u64> = players.iter().map(|player| player.1).collect();
    let mut plays = vec![(squares, 0, BigRational::one())];
    while let Some((squares, turn, chance)) = plays.pop() {
        if players.iter().zip(&squares).any(|(player, square)| *square >= player.0.target()) {
            ends[turn] += chance;
        } else if turn < last_turn {
            let mover = turn % players.len();
            for (step, factor) in players[mover].0.steps().chances() {
                let mut next = squares.clone();
                next[mover] = play(&players[mover].0, squares[mover], step);
                plays.push((next, turn + 1, &chance * factor));
            }
        }
    }
    ends
}
