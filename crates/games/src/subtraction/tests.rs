use std::collections::HashMap;

use cfinite_poly::kernel::testing::{Random, check};
use cfinite_poly::{BigInt, Context, Limit};
use itertools::Itertools;

use super::*;
use crate::Error;

fn solve(takes: &[u64], play: Play) -> Solution {
    SubtractionGame::new(takes.iter().copied(), play).unwrap().solve().unwrap()
}

fn random_solution(random: &mut Random) -> Solution {
    let takes = (0..=random.below(4)).map(|_| random.between(1, 12) as u64).collect_vec();
    solve(&takes, random.pick(&[Play::Normal, Play::Misere]))
}

/// Searches the game tree of whole positions, knowing nothing of periods or Grundy values.
struct Tree<'a>(&'a SubtractionGame, HashMap<Vec<u64>, bool>);

impl Tree<'_> {
    /// Each move, and whether it wins.
    fn moves(&mut self, piles: &[u64]) -> Vec<(usize, u64, bool)> {
        let moves = (0..piles.len()).cartesian_product(self.0.takes().to_vec());
        let play = |(place, take): (usize, u64)| {
            let mut left = piles.to_vec();
            left[place] = left[place].checked_sub(take)?;
            Some((place, take, !self.wins(&left)))
        };
        moves.filter_map(play).collect()
    }

    fn wins(&mut self, piles: &[u64]) -> bool {
        if !self.1.contains_key(piles) {
            let moves = self.moves(piles);
            let is_stuck_winner = moves.is_empty() && self.0.play() == Play::Misere;
            self.1.insert(piles.to_vec(), is_stuck_winner || moves.iter().any(|play| play.2));
        }
        self.1[piles]
    }
}

/// The least preperiod and period that a long run of values shows.
fn least_pattern<T: Eq>(values: &[T]) -> (usize, usize) {
    let repeats = |from: usize, period| {
        values[from..].iter().zip(&values[from + period..]).all(|(a, b)| a == b)
    };
    let period = (1..).find(|&period| repeats(values.len() / 2, period)).unwrap();
    ((0..).find(|&from| repeats(from, period)).unwrap(), period)
}

#[test]
fn outcomes_and_moves_match_the_game_tree() {
    check(300, |random| {
        let solution = random_solution(random);
        let mut tree = Tree(solution.game(), HashMap::new());
        let wins = (0..600).map(|n| tree.wins(&[n])).collect_vec();
        assert_eq!((solution.preperiod(), solution.period()), least_pattern(&wins));
        let head = &wins[..solution.preperiod() + solution.period()];
        assert_eq!(solution.losing(), head.iter().positions(|wins| !wins).collect_vec());
        let series = solution.outcomes().unwrap().generating_function().series(200).unwrap();
        assert!(series.iter().zip(&wins).all(|(term, &wins)| *term == BigInt::from(wins).into()));

        let mut positions = (0..150).map(|n| vec![n]).chain([vec![]]).collect_vec();
        if let Some(grundy) = solution.grundy() {
            let mut values: Vec<usize> = Vec::new();
            for n in 0..600 {
                let takes = solution.game().takes().iter().filter(|&&take| take <= n);
                let reached = takes.map(|take| values[(n - take) as usize]).collect_vec();
                values.push((0..).find(|value| !reached.contains(value)).unwrap());
                assert_eq!(grundy.value(n), Ok(values[n as usize]));
            }
            assert_eq!((grundy.preperiod(), grundy.period()), least_pattern(&values));
            for (count, most) in [(2, 40), (2, 40), (3, 12)] {
                positions.push((0..count).map(|_| random.below(most) as u64).collect());
            }
        }
        for piles in positions {
            assert_eq!(solution.mover_wins(&piles), Ok(tree.wins(&piles)));
            let found = solution.winning_moves(&piles).unwrap();
            let found = found.iter().map(|play| (play.pile(), play.take(), true));
            assert!(found.eq(tree.moves(&piles).into_iter().filter(|play| play.2)));
        }
        #[cfg(feature = "serde")]
        assert_eq!(*tree.0, serde_json::from_value(serde_json::json!(tree.0)).unwrap());
    });
}

#[test]
fn known_patterns_hold() {
    let rows: [(&[u64], _, _); 4] = [
        (&[1, 3, 4], "0101232", [(0, 7), (0, 7), (0, 7)]),
        (&[2, 4, 7], "00112203102", [(8, 3), (4, 3), (6, 3)]),
        (&[2, 5, 7], "0011021322031001122332", [(0, 22), (0, 22), (0, 22)]),
        (&[4, 9, 12], "000011110222133302001011010210130102101", [(18, 21), (14, 21), (18, 21)]),
    ];
    for (takes, values, patterns) in rows {
        let (normal, misere) = (solve(takes, Play::Normal), solve(takes, Play::Misere));
        let grundy = normal.grundy().unwrap();
        assert_eq!(grundy.values().iter().join(""), values);
        assert_eq!((grundy.preperiod(), grundy.period()), patterns[0]);
        assert_eq!([normal, misere].map(|s| (s.preperiod(), s.period())), patterns[1..]);
    }
    let long = solve(&[1, 8, 31, 38, 39], Play::Normal);
    assert_eq!(long.grundy().map(|g| (g.preperiod(), g.period())), Some((57, 11757)));
    let exercise = solve(&[1, 2, 3, 4], Play::Misere);
    let losing = (0..35).filter(|n| !exercise.mover_wins([n]).unwrap());
    assert_eq!(losing.collect_vec(), [1, 6, 11, 16, 21, 26, 31]);
    assert_eq!(exercise.mover_wins([BigInt::from(10).pow(100) + 1]), Ok(false));
}

#[test]
fn words_state_the_pattern_and_the_strategy() {
    let words = |takes: &[u64], play| solve(takes, play).to_string();
    assert_eq!(
        words(&[1, 2, 3, 4], Play::Misere),
        "you lose when n mod 5 = 1; from any other n ≥ 2, take (n−1) mod 5"
    );
    assert_eq!(
        words(&[1, 2], Play::Normal),
        "you lose when n mod 3 = 0; from any other n, take n mod 3"
    );
    assert_eq!(
        words(&[1, 3, 4], Play::Normal),
        "you lose when n mod 7 = 0 or 2; from any other n, take 1 when n mod 7 = 1 or 3; \
         take 3 when n mod 7 = 5; take 4 when n mod 7 = 4 or 6"
    );
    assert_eq!(
        words(&[5], Play::Misere),
        "you lose when n mod 10 = 5 to 9; from any other n ≥ 10, take 5"
    );
    assert_eq!(
        solve(&[2, 4, 7], Play::Normal).pattern(),
        "you lose when n = 0 or 1, or when n ≥ 6 and n mod 3 = 0"
    );
    assert!(words(&[1, 8, 31, 38, 39], Play::Normal).len() < 400);
}

/// Whether `n` meets a condition as the words spell it.
fn meets(n: u64, condition: &str) -> bool {
    let number = |text: &str| text.parse::<u64>().unwrap();
    let holds = |clause: &str| {
        if let Some(least) = clause.strip_prefix("n ≥ ") {
            return n >= number(least);
        }
        let (left, list) = clause.split_once(" = ").unwrap();
        let value = left.strip_prefix("n mod ").map_or(n, |period| n % number(period));
        list.replace(" or ", ", ").split(", ").any(|item| {
            let (low, high) = item.split_once(" to ").unwrap_or((item, item));
            (number(low)..=number(high)).contains(&value)
        })
    };
    condition.split(", or when ").any(|case| case.split(" and ").all(holds))
}

#[test]
fn following_the_words_wins() {
    check(500, |random| {
        let solution = random_solution(random);
        let (pattern, strategy) = (solution.pattern(), solution.strategy());
        let rules = strategy.split_once(", ").unwrap().1.split("; ");
        let rules = rules.filter_map(|rule| rule.strip_prefix("take ")?.split_once(" when "));
        let rules = rules.collect_vec();
        for n in 0..200 {
            let loses = meets(n, pattern.strip_prefix("you lose when ").unwrap());
            assert_eq!(solution.mover_wins([n]), Ok(!loses), "{pattern}");
            let advised = rules.iter().filter(|rule| meets(n, rule.1)).map(|rule| rule.0);
            let least = solution.winning_moves([n]).unwrap().first().map(|m| m.take().to_string());
            assert!(rules.is_empty() || advised.eq(least.as_deref()), "{strategy}");
        }
    });
}

#[test]
fn bad_input_and_long_searches_are_refused() {
    assert_eq!(SubtractionGame::new([], Play::Normal), Err(Error::InvalidSubtractionSet));
    assert_eq!(SubtractionGame::new([2, 0], Play::Normal), Err(Error::InvalidSubtractionSet));
    assert_eq!(solve(&[1], Play::Misere).mover_wins([1, 2]), Err(Error::MiserePiles));
    assert_eq!(solve(&[1], Play::Normal).mover_wins([-1]), Err(Error::NegativePile((-1).into())));
    let game = |takes: &[u64]| SubtractionGame::new(takes.to_vec(), Play::Normal).unwrap();
    let stopped = |searched| Err(Error::PeriodNotFound { searched, limit: Limit::Degree });
    let tight = Context::new().limit(Limit::Degree, 5000);
    assert_eq!(game(&[1, 8, 31, 38, 39]).solve_with(&tight), stopped(5000));
    let refused = game(&[1, u64::MAX]).solve();
    assert!(matches!(refused, Err(Error::Algebra(crate::AlgebraError::Limit { .. }))));
}
