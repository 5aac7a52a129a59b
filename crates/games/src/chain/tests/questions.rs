use cfinite_poly::BigRational;
use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;
use num_traits::Zero;

use super::Sample;
use crate::chain::graph::Graph;
use crate::{Chain, Context, Costs, Error, Length, Limit, Moments, PileGame};

/// The sums that these moments come from.
fn sums(moments: Option<Moments>) -> Vec<BigRational> {
    moments.map_or(vec![q("0"); 4], |m| m.raw().iter().map(|raw| raw * m.chance()).collect())
}

fn values<T>(named: Vec<(String, T)>) -> Vec<T> {
    named.into_iter().map(|(_, value)| value).collect()
}

#[test]
fn lengths_and_costs_match_a_dense_solve() {
    check(70, |random| {
        let most = random.pick(&[3, 6, 6, 6, 14]);
        let sample = Sample::new(random, most);
        let (length, ends) =
            (sample.length(), (sample.matrix.len()..sample.places()).collect_vec());
        let turns = |ends: &[usize]| sample.sums(ends, |_, _| q("1"), |_| q("0"));
        assert_eq!(sums(length.moments_given_end(3).ok()), turns(&ends));
        let by_end = values(length.outcome_moments(3).unwrap());
        for ((&end, moments), chance) in
            ends.iter().zip_eq(by_end).zip_eq(values(length.outcomes().unwrap()))
        {
            let expected = turns(&[end]);
            assert_eq!((chance, sums(moments)), (expected[0].clone(), expected));
        }
        let (costs, at, on_move) = sample.costs(random);
        let expected =
            sample.sums(&ends, |from, to| &at[from] + &on_move[from][to], |end| at[end].clone());
        let found = length.cost_moments(&costs, 3);
        assert_eq!(found == Err(Error::CannotEnd), expected[0].is_zero());
        assert_eq!(sums(found.ok()), expected);
    });
}

#[test]
fn visits_and_frequencies_match_a_dense_solve() {
    check(100, |random| {
        let sample = Sample::new(random, 7);
        let expected = (0..sample.matrix.len()).map(|state| sample.visits(state)).collect_vec();
        assert_eq!(values(sample.length().visits().unwrap()), expected);
        assert_eq!(values(sample.length().long_run().unwrap()), sample.long_run());
    });
}

#[test]
fn a_periodic_class_and_another_share_the_long_run() {
    let moves = [
        ("toss", vec![("tick", (1, 3)), ("sun", (1, 2)), ("out", (1, 6))]),
        ("tick", vec![("tock", (1, 1))]),
        ("tock", vec![("tick", (1, 1))]),
        ("sun", vec![("sun", (1, 2)), ("rain", (1, 2))]),
        ("rain", vec![("sun", (1, 1))]),
    ];
    let length = Chain::new(["out"], moves).unwrap().length("toss").unwrap();
    let shares =
        length.long_run().unwrap().into_iter().map(|(name, share)| format!("{name} {share}"));
    assert_eq!(
        shares.collect_vec(),
        ["toss 0", "tick 1/6", "tock 1/6", "sun 1/3", "rain 1/6", "out 1/6"]
    );
    assert_eq!(values(length.visits().unwrap()), [Some(q("1")), None, None, None, None]);
}

#[test]
fn states_on_one_square_count_together() {
    let rows = [vec![(1, 1), (3, 1)], vec![(2, 1)], vec![(0, 1)]];
    let rows = rows.map(|row| row.into_iter().map(|(to, weight)| (to, weight.into())).collect());
    let length = Length::from(crate::chain::length::Laid::of_board(
        Graph::of_squares(vec![0, 7, 7], vec!["9".into()], rows.into()),
        0,
    ));
    assert_eq!(length.visits().unwrap(), [("0".into(), Some(q("2"))), ("7".into(), Some(q("2")))]);
    let cost = length.cost_moments(&Costs::new().at(7, 1).at(9, 10).at(5, 100), 1).unwrap();
    assert_eq!(cost.mean(), Some(&q("12")));
    assert_eq!(
        length.cost_moments(&Costs::new().at("07", 1), 1),
        Err(Error::UnknownState("07".into()))
    );
}

#[test]
fn craps_has_its_published_chance_and_lengths() {
    let ways = |sum: i32| 6 - (sum - 7).abs();
    let craps = Chain::explore("come out".to_string(), |state| {
        let after = |sum: i32| match (state.parse::<i32>().ok(), sum) {
            (None, 7 | 11) => "win".into(),
            (None, 2 | 3 | 12) | (Some(_), 7) => "lose".into(),
            (None, _) => sum.to_string(),
            (Some(point), _) => {
                if sum == point {
                    "win".into()
                } else {
                    state.clone()
                }
            }
        };
        let is_over = state == "win" || state == "lose";
        (2..=12).filter(|_| !is_over).map(|sum| (after(sum), (ways(sum), 36))).collect_vec()
    });
    let craps = craps.unwrap();
    let win =
        craps.by_state(craps.length().outcome_moments(1).unwrap()).remove("win").flatten().unwrap();
    assert_eq!((win.chance(), win.mean()), (&q("244/495"), Some(&q("9858/3355"))));
    assert_eq!(craps.length().mean(), Ok(q("557/165")));
}

#[test]
fn the_ends_of_a_track_have_the_same_moments_by_either_method() {
    let length = || PileGame::new("d8".parse().unwrap(), 400).unwrap().length(0).unwrap();
    // The solve holds a long number for every pile.
    let small = Context::new().limit(Limit::Memory, 100_000);
    assert!(length().visits_with(&small).is_err());
    assert_eq!(
        length().outcome_moments_with(1, &small).unwrap(),
        length().outcome_moments(1).unwrap()
    );
}
