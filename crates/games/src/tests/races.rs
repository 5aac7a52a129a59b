use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;
use num_traits::{One, ToPrimitive, Zero};

use super::plays::{enumerate, random_player};
use super::{game, moments_by_theta, pile, texts};
use crate::{Chain, Error, Race};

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
        let rounded = race.rounded_win_chances(LAST_TURN + 1).unwrap();
        assert_eq!(race.win_generating_function(seats), Err(Error::NoSuchSeat(seats)));
        for (seat, wins) in race.win_generating_functions().unwrap().iter().enumerate() {
            let by_round = wins.series(LAST_TURN + 1).unwrap();
            for (round, turn) in (1..).zip((seat + 1..=LAST_TURN).step_by(seats)) {
                assert_eq!(by_round[round], expected[turn]);
            }
            for (exact, rounded) in by_round.iter().zip_eq(&rounded[seat]) {
                assert!((exact.to_f64().unwrap() - rounded).abs() < 1e-12, "{exact} {rounded}");
            }
            assert_eq!(race.win_generating_function(seat).as_ref(), Ok(wins));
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
