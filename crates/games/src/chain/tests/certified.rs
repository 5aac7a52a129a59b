use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;

use super::Sample;
use crate::{
    BigRational, Chain, Context, Costs, ErrorKind, Interval, Length, Limit, Moments, PileGame, Race,
};

/// Asserts that certified answers hold exact ones, to so many digits.
struct Judge(usize);

impl Judge {
    fn numbers(
        &self,
        found: impl IntoIterator<Item = Interval>,
        exact: impl IntoIterator<Item = BigRational>,
    ) {
        for (interval, value) in found.into_iter().zip_eq(exact) {
            assert!(interval.contains(&value) && interval.digits() >= self.0, "{interval} {value}");
        }
    }

    fn named(&self, found: Vec<(String, Interval)>, exact: Vec<(String, BigRational)>) {
        assert!(found.iter().zip(&exact).all(|(a, b)| a.0 == b.0));
        self.numbers(found.into_iter().map(|pair| pair.1), exact.into_iter().map(|pair| pair.1));
    }

    fn moments(&self, found: Option<&Moments<Interval>>, exact: Option<&Moments>) {
        for (found, exact) in found.into_iter().zip_eq(exact) {
            self.numbers([found.chance().clone()], [exact.chance().clone()]);
            self.numbers(found.raw(), exact.raw());
            self.numbers(found.central(), exact.central());
        }
    }

    fn race(&self, race: &Race, order: usize) {
        let certified = race.certified(self.0);
        self.numbers(certified.win_probabilities().unwrap(), race.win_probabilities().unwrap());
        let (found, exact) = (certified.moments(order).unwrap(), race.moments(order).unwrap());
        self.moments(found.turns(), exact.turns());
        (0..race.players().len())
            .for_each(|seat| self.moments(found.rounds(seat), exact.rounds(seat)));
    }
}

fn pile(law: &str, target: u64) -> Length {
    PileGame::new(law.parse().unwrap(), target).unwrap().length(0).unwrap()
}

#[test]
fn every_interval_of_a_length_holds_the_exact_answer() {
    check(80, |random| {
        let (sample, judge) = (Sample::new(random, 12), Judge(random.pick(&[1, 12, 18, 40])));
        let (exact, found) = (sample.length(), sample.length().certified(judge.0));
        judge.numbers(found.end_probability(), exact.end_probability());
        judge.numbers(found.mean(), exact.mean());
        judge.numbers(found.variance(), exact.variance());
        judge.numbers(found.chances(9).unwrap(), exact.chances(9).unwrap());
        judge.numbers(found.cumulative(9).unwrap(), exact.cumulative(9).unwrap());
        judge.named(found.outcomes().unwrap(), exact.outcomes().unwrap());
        judge.named(found.long_run().unwrap(), exact.long_run().unwrap());
        judge.moments(
            found.moments_given_end(4).ok().as_ref(),
            exact.moments_given_end(4).ok().as_ref(),
        );
        for (found, exact) in found.visits().unwrap().into_iter().zip_eq(exact.visits().unwrap()) {
            judge.numbers(found.1, exact.1);
        }
        for (found, exact) in
            found.outcome_moments(2).unwrap().iter().zip_eq(exact.outcome_moments(2).unwrap())
        {
            judge.moments(found.1.as_ref(), exact.1.as_ref());
        }
        let costs = sample.costs(random).0;
        judge.moments(
            found.cost_moments(&costs, 2).ok().as_ref(),
            exact.cost_moments(&costs, 2).ok().as_ref(),
        );
    });
}

#[test]
fn every_interval_of_a_race_holds_the_exact_answer() {
    check(40, |random| {
        let mut players =
            (0..random.pick(&[1, 2, 2, 3])).map(|_| Sample::new(random, 3).length()).collect_vec();
        players.extend((random.below(3) == 0).then(|| players[0].clone()));
        Judge(random.pick(&[3, 12, 30])).race(&Race::new(players).unwrap(), 2);
    });
}

#[test]
fn a_race_too_long_to_step_through_is_settled_by_its_geometric_rest() {
    let race = Race::new([pile("1:1/1000,-1:999/1000", 6), pile("1:1/99,reset:98/99", 9)]).unwrap();
    let chances = race.certified(25).win_probabilities().unwrap();
    assert!(chances.iter().all(|chance| chance.exact().is_none()));
    Judge(25).race(&race, 3);

    let crowd = Race::new(vec![pile("1:1/1000,-1:999/1000", 6); 50]).unwrap();
    assert_eq!(crowd.win_probabilities().unwrap_err().kind(), ErrorKind::Limit);
    let chances = crowd.certified(20).win_probabilities().unwrap();
    assert!(chances.iter().tuple_windows().all(|(first, second)| first.low() > second.high()));
    let [low, high] =
        [Interval::low, Interval::high].map(|end| chances.iter().map(end).sum::<BigRational>());
    assert!(Interval::new(low, high).unwrap().contains(1));
}

#[test]
fn a_race_that_nothing_settles_is_refused() {
    let race = Race::new(vec![pile("1,-1", 3000); 3]).unwrap();
    let refused =
        race.certified_with(12, &Context::new().limit(Limit::Work, 1 << 28)).win_probabilities();
    assert_eq!(refused.unwrap_err().limit(), Some(Limit::Work));
}

#[test]
fn long_games_and_tiny_chances_keep_their_digits() {
    let uphill = pile("1:1/3,-1:2/3", 300);
    Judge(30)
        .moments(uphill.certified(30).moments(3).ok().as_ref(), uphill.moments(3).ok().as_ref());

    let moves =
        |&n: &u32| if n % 4000 == 0 { vec![] } else { vec![(n + 1, (2, 3)), (n - 1, (1, 3))] };
    let length = Chain::explore(2000, moves).unwrap().length();
    let outcomes = length.certified(8).outcomes().unwrap();
    assert_eq!(outcomes[1].1.decimal(8).unwrap(), "8.7098098e-603");
    Judge(8).named(outcomes, length.outcomes().unwrap());
}

#[test]
fn a_difference_that_cancels_gets_more_precision_or_is_found_to_be_zero() {
    let moves =
        |&n: &i32| if n.abs() == 5 { vec![] } else { vec![(n + 1, (1, 2)), (n - 1, (1, 2))] };
    let length = Chain::explore(0, moves).unwrap().length();
    let tight = Context::new().limit(Limit::Work, 1 << 20);
    let mean = |prize: BigRational| {
        let costs = Costs::new().at(-5, 1).at(5, -prize);
        length.certified_with(10, &tight).cost_moments(&costs, 1).unwrap().raw()[1]
            .decimal(10)
            .unwrap()
    };
    assert_eq!(mean(q("1")), "0");
    assert_eq!(mean(q("1") - q("1/10").pow(40)), "5.000000000e-41");
}

#[test]
fn a_tangle_whose_elimination_would_fill_in_is_swept() {
    const STATES: u64 = 5000;
    let moves = |&state: &u64| {
        let next = [state + 1, state * 7 + 3, state * state + 11].map(|to| (to % STATES, (1, 3)));
        next.into_iter().filter(move |_| state > 0)
    };
    let length = Chain::explore(1, moves).unwrap().length();
    let certified = length.certified_with(12, &Context::new().limit(Limit::Work, 50_000_000));
    // The mean comes from the visits, and the cost of the turns and the end from one more solve.
    let (mean, cost) = (certified.mean().unwrap(), Costs::new().at(0, 1));
    assert!(length.state_count() == 4999 && mean.digits() >= 12);
    let each_turn = (1..STATES).fold(cost, |costs, state| costs.at(state, 1));
    let paid = certified.cost_moments(&each_turn, 1).unwrap().raw().swap_remove(1);
    assert!(mean.low() + q("1") <= *paid.high() && *paid.low() <= mean.high() + q("1"));
}
