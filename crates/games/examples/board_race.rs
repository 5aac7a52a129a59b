//! How much does moving first help on a small board with ladders and chutes?

use cfinite_games::{Board, Error, Overshoot, Race, Steps};

fn main() -> Result<(), Error> {
    let board = Board::new(Steps::dice(1, 6)?, 12)
        .with_overshoot(Overshoot::Bounce)
        .with_jumps([(2, 9), (11, 4)])?;
    let player = board.length(0)?;
    println!("one player needs {} turns on average", player.mean()?);

    let race = Race::new(vec![player; 2])?;
    for (seat, chance) in (1..).zip(race.win_probabilities()?) {
        println!("player {seat} wins with chance {chance}");
    }
    Ok(())
}
