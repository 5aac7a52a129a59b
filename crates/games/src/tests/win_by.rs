//! Matches with a lead, against the chain of their scores.

use cfinite_poly::format_decimal;
use cfinite_poly::kernel::testing::{check, q};
use itertools::Itertools;
use num_traits::Zero;

use crate::first_to::{FirstTo, Quantity, WinBy};
use crate::{BigRational, Chain, ErrorKind};

#[test]
fn matches_agree_with_the_chain_of_scores() {
    check(150, |random| {
        let (n, lead) = (random.between(1, 5), random.between(1, 4));
        let p = q(&format!("{}/6", random.between(0, 6)));
        let is_over = |(a, b): (i64, i64)| a.max(b) >= n && (a - b).abs() >= lead;
        let name = |(a, b): (i64, i64)| match is_over((a, b)) {
            true => (a - b).to_string(),
            // Once both have n wins, only the difference matters.
            false => format!("{}:{}", a.min(n + (a - b).max(0)), b.min(n + (b - a).max(0))),
        };
        let open = (0..n + lead).cartesian_product(0..n + lead).filter(|&it| !is_over(it));
        let row = |(a, b)| [(name((a + 1, b)), p.clone()), (name((a, b + 1)), q("1") - &p)];
        let rows = open.unique_by(|&it| name(it)).map(|it| (name(it), row(it)));
        let chain = Chain::new((-n - lead..=n + lead).map(|z| z.to_string()), rows).unwrap();
        let mut score = (0, 0);
        for _ in 0..random.below(14) {
            if !is_over(score) {
                score = random.pick(&[(score.0 + 1, score.1), (score.0, score.1 + 1)]);
            }
        }
        let length = chain.length(&name(score)).unwrap();
        let ends = length.outcomes().unwrap().into_iter().filter(|(_, chance)| !chance.is_zero());
        let law = ends.map(|(end, chance)| (end.parse::<i64>().unwrap(), chance)).collect_vec();
        let mean = |f: fn(i64) -> i64| -> BigRational {
            law.iter().map(|(z, chance)| chance * q(&f(*z).to_string())).sum()
        };

        let game = WinBy::new(n as u64, lead as u64, &p).unwrap();
        let game = game.with_score(score.0 as u64, score.1 as u64).unwrap();
        let summary = game.summary().unwrap();
        assert_eq!(game.profit_law().unwrap(), law, "{game}");
        assert_eq!(*summary.win_probability(), mean(|z| z.is_positive().into()), "{game}");
        assert_eq!(*summary.mean_profit(), mean(|z| z), "{game}");
        assert_eq!(*summary.variance(), mean(|z| z * z) - mean(|z| z).pow(2), "{game}");
        assert_eq!(*summary.mean_margin(), mean(i64::abs), "{game}");
        let played = q(&(score.0 + score.1).to_string());
        assert_eq!(*summary.mean_rounds(), length.mean().unwrap() + played, "{game}");

        let moments = |quantity| game.moments(quantity, 3).unwrap();
        assert_eq!(moments(Quantity::Profit).raw()[3], mean(|z| z.pow(3)), "{game}");
        assert_eq!(moments(Quantity::Margin).raw()[3], mean(|z| z.abs().pow(3)), "{game}");
        assert_eq!(moments(Quantity::Rounds).central(), length.moments(3).unwrap().central());
        let loser = (summary.mean_rounds() - summary.mean_margin()) / q("2");
        assert_eq!(moments(Quantity::Rounds).raw()[1], *summary.mean_rounds(), "{game}");
        assert_eq!(moments(Quantity::LoserWins).raw()[1], loser, "{game}");
    });
}

#[test]
fn table_tennis_and_a_lead_of_one() {
    let summary = |n, lead| WinBy::new(n, lead, (11, 20)).unwrap().summary().unwrap();
    assert_eq!(format_decimal(summary(11, 2).win_probability(), 12), "0.686813086233");
    assert_eq!(summary(300, 1), FirstTo::constant(300, (11, 20)).unwrap().summary().unwrap());
}

#[test]
fn impossible_matches_are_refused() {
    let game = |lead| WinBy::new(11, lead, (1, 2));
    assert!(game(0).unwrap_err().to_string().contains("not by 0"));
    for (lead, first, second) in [(2, 13, 10), (2, 12, 9), (1, 11, 11), (1, 12, 11)] {
        let error = game(lead).unwrap().with_score(first, second).unwrap_err();
        assert!(error.to_string().contains("never stands"));
    }
    assert_eq!(game(1 << 60).unwrap().summary().unwrap_err().kind(), ErrorKind::Limit);
}
