//! Values that were stored in format 1 open, mean the same, and are written back the same.
//!
//! format-1.json pairs each stored value with a result that release 0.1.0 computes from it.

use cfinite::{CFinite, CFiniteMod, QPoly, RationalFunction, Terms, ZPoly};
use cfinite_games::first_to::FirstTo;
use cfinite_games::subtraction::SubtractionGame;
use cfinite_games::{Board, Chain, Length, PileGame, Step, Steps, SymbolicPileGame, SymbolicSteps};
use serde_json::{Map, Value};

#[test]
fn format_1_opens_and_agrees() {
    let mut samples: Map<String, Value> =
        serde_json::from_str(include_str!("format-1.json")).unwrap();
    macro_rules! reopen {
        ($type:ident, $meaning:expr) => {
            for pair in samples.remove(stringify!($type)).unwrap().as_array().unwrap() {
                let value: $type = serde_json::from_value(pair[0].clone()).unwrap();
                assert_eq!(serde_json::to_value(&value).unwrap(), pair[0]);
                assert_eq!($meaning(value).to_string(), pair[1], "{}", pair[0]);
            }
        };
    }
    let mean = |length: Result<Length, _>| length.and_then(|length| length.mean()).unwrap();
    reopen!(ZPoly, |f: ZPoly| f.evaluate(1).unwrap());
    reopen!(QPoly, |f: QPoly| f.evaluate(1).unwrap());
    reopen!(RationalFunction, |f: RationalFunction| f.evaluate(1).unwrap());
    reopen!(CFinite, |a: CFinite| a.term(10).unwrap());
    reopen!(CFiniteMod, |a: CFiniteMod| a.term(10).unwrap());
    reopen!(Terms, std::convert::identity);
    reopen!(Step, std::convert::identity);
    reopen!(SymbolicSteps, std::convert::identity);
    reopen!(Steps, |steps| mean(PileGame::new(steps, 2).unwrap().length(0)));
    reopen!(PileGame, |game: PileGame| mean(game.length(0)));
    reopen!(SymbolicPileGame, |game: SymbolicPileGame| {
        game.length(0).unwrap().moments(1).unwrap().remove(1)
    });
    reopen!(Board, |board: Board| mean(board.length(0)));
    reopen!(Chain, |chain: Chain| mean(chain.length("a")));
    reopen!(FirstTo, |game: FirstTo| game.win_probability().unwrap());
    reopen!(SubtractionGame, |game: SubtractionGame| format!("{:?}", game.play()));
    assert!(samples.is_empty(), "unread samples: {samples:?}");
}
