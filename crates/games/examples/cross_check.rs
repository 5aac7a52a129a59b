//! Solves a pile game by three independent methods and compares them.

use cfinite_games::{Error, PileGame, Steps};

fn main() -> Result<(), Error> {
    let game = PileGame::new(Steps::uniform([2, -1])?, 10)?;
    let check = game.cross_check()?;
    match check.first_disagreement() {
        None => println!("{} agree at every start", check.methods().join(", ")),
        Some(start) => println!("the methods differ from start {start}"),
    }

    let length = game.length(0)?;
    println!("G(x) = {}", length.generating_function()?);
    println!("mean {}, variance {}", length.mean()?, length.variance()?);
    Ok(())
}
