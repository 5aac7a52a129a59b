use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;
use num_traits::{One, Zero};

use super::plays::{enumerate, random_player};
use super::{function, game, moments_by_theta, pile, texts};
use crate::{Chain, Error, Race};

fn fair(target: u64) -> Race {
    Race::new([pile("1,-1", target), pile("1,-1", target)]).unwrap()
}

#[test]
fn the_published_generating_functions_hold() {
    let published = [
        "2x/(4-x)",
        "2x^2(8-x)/((x+4)(x^2-12x+16))",
        "-16x^3(x^2+10x-32)/((x^3-24x^2+80x-64)(x^3+4x^2-32x-64))",
    ];
    for (target, expected) in (1..).zip(published) {
        assert_eq!(fair(target).win_generating_function(0).unwrap(), function(expected));
        assert_eq!(fair(target).win_generating_function(2), Err(crate::Error::NoSuchSeat(2)));
    }
}

#[test]
fn the_fifteen_published_chances_hold() {
    let published = [
        "2/3",
        "14/25",
        "48/91",
        "8752/16983",
        "54402/106711",
        "31234254/61625005",
        "13536472628672/26801524306425",
        "22605208036288/44860083149401",
        "604879643045690/1202291036053231",
        "20845854034408931883490/41481744738197592962679",
        "10267708004766652604842480/20449419753638432679768691",
        "140038998291791920344242305648/279087176779522234199477629375",
        "161633807302263156492382071431905658/322288621844885789730727320061228179",
        "2354603411248560275753127681958620368325422/4696859311668431636549510834091264555161333",
        "389133153474651298255081635215667799647913216/776482226164826584565197354645471592297050103",
    ];
    for (target, expected) in (1..).zip(published) {
        assert_eq!(fair(target).win_probabilities().unwrap(), [q(expected), q("1") - q(expected)]);
    }
}

#[test]
fn the_published_moments_of_rounds_and_turns_hold() {
    let moments = fair(1).moments(10).unwrap();
    let (rounds, turns) = (moments.rounds(0).unwrap(), moments.turns().unwrap());
    let joined = |values: Vec<_>| texts(&values).join(" ");
    assert_eq!(
        joined(rounds.raw()),
        "1 4/3 20/9 44/9 380/27 4108/81 17780/81 269348/243 4663060/729 10091044/243 \
         218374420/729"
    );
    assert_eq!(
        joined(rounds.central()),
        "1 0 4/9 20/27 20/9 1940/243 25204/729 14140/81 6609460/6561 128728340/19683 \
         103175452/2187"
    );
    assert_eq!(joined(turns.raw()), "1 2 6 26 150 1082 9366 94586 1091670 14174522 204495126");
    assert_eq!(joined(turns.central()), "1 0 2 6 38 270 2342 23646 272918 3543630 51123782");
}

#[test]
fn random_races_agree_with_enumeration() {
    const LAST_TURN: usize = 7;
    check(120, |random| {
        let seats = random.pick(&[1, 2, 2, 2, 3]);
        let mut players = (0..seats).map(|_| random_player(random, 3, 6 - seats)).collect_vec();
        if random.below(4) == 0 {
            players[seats - 1] = players[0].clone();
        }
        let race =
            Race::new(players.iter().map(|(board, start)| board.length(*start).unwrap())).unwrap();
        let (expected, turns) =
            (enumerate(&players, LAST_TURN), race.turns_generating_function().unwrap());
        assert_eq!(turns.series(LAST_TURN + 1).unwrap(), expected);
        assert!(race.cross_check().unwrap().agrees());

        let (chances, moments) = (race.win_probabilities().unwrap(), race.moments(2).unwrap());
        for (seat, wins) in race.win_generating_functions().unwrap().iter().enumerate() {
            let by_round = wins.series(LAST_TURN + 1).unwrap();
            for (round, turn) in (1..).zip((seat + 1..=LAST_TURN).step_by(seats)) {
                assert_eq!(by_round[round], expected[turn]);
            }
            assert_eq!(chances[seat], wins.evaluate(1).unwrap());
            let expected = (!chances[seat].is_zero()).then(|| moments_by_theta(wins, 2));
            assert_eq!(moments.rounds(seat).map(|rounds| rounds.raw()), expected);
        }
        let expected = (!turns.is_zero()).then(|| moments_by_theta(&turns, 2));
        assert_eq!(moments.turns().map(|turns| turns.raw()), expected);
        assert_eq!(race.surely_ends(), turns.evaluate(1).unwrap().is_one());
    });
}

#[test]
fn players_who_never_finish_or_start_finished_are_handled() {
    let (stuck, coin, done) = (pile("-1", 2), pile("1,-1", 1), game("1,-1", 2).length(2).unwrap());
    let chances = |players: &[&crate::Length]| {
        texts(&Race::new(players.iter().copied().cloned()).unwrap().win_probabilities().unwrap())
    };
    assert_eq!(chances(&[&stuck, &coin]), ["0", "1"]);
    assert_eq!(chances(&[&coin, &stuck, &coin]), ["2/3", "0", "1/3"]);
    assert_eq!(chances(&[&stuck, &stuck]), ["0", "0"]);
    assert_eq!(chances(&[&coin, &done, &done]), ["0", "1", "0"]);
    assert_eq!(Race::new([]), Err(Error::NoPlayers));

    let moves =
        [("toss", vec![("end", q("1/2")), ("trap", q("1/2"))]), ("trap", vec![("trap", q("1"))])];
    let once = Chain::new(["end"], moves).unwrap().length("toss").unwrap();
    assert_eq!(chances(&[&once, &once]), ["1/2", "1/4"]);
    let race = Race::new([once.clone(), once]).unwrap();
    assert!(race.cross_check().unwrap().agrees());
    let moments = race.moments(1).unwrap();
    let turns = moments.turns().unwrap();
    assert_eq!((turns.chance(), turns.mean()), (&q("3/4"), Some(&q("4/3"))));
}

#[test]
fn a_race_with_a_last_round_agrees_with_its_generating_functions() {
    let race = Race::new([pile("2,-1", 6), pile("d6", 30), pile("2d3", 35)]).unwrap();
    let (chances, moments) = (race.win_probabilities().unwrap(), race.moments(3).unwrap());
    for (seat, wins) in race.win_generating_functions().unwrap().iter().enumerate() {
        assert_eq!(chances[seat], wins.evaluate(1).unwrap());
        assert_eq!(moments.rounds(seat).unwrap().raw(), moments_by_theta(wins, 3));
    }
}

#[test]
fn many_players_of_a_tiny_game_have_an_answer() {
    let chances = Race::new(vec![pile("1,-1", 1); 60]).unwrap().win_probabilities().unwrap();
    let sum = (1u64 << 60) - 1;
    assert_eq!(
        (&chances[0], &chances[59]),
        (&q(&format!("{}/{sum}", 1u64 << 59)), &q(&format!("1/{sum}")))
    );
}
