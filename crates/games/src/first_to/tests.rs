use std::collections::BTreeMap;
use std::f64::consts::{LN_2, PI};

use cfinite_poly::kernel::testing::{Random, check, q};
use cfinite_poly::{BigRational, Context, Limit};
use num_traits::{One, ToPrimitive, Zero};

use super::*;
use crate::Error;

fn whole(value: i64) -> BigRational {
    BigRational::from_integer(value.into())
}

fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap()
}

fn constant(n: u64, p: &str) -> FirstTo {
    FirstTo::constant(n, q(p)).unwrap()
}

/// The first player's chance in the next round, at a score.
type Rule = Box<dyn Fn(i64, i64) -> BigRational>;

fn random_match(random: &mut Random) -> (FirstTo, Rule) {
    let (n, a, b) = (random.between(1, 6), random.between(1, 5), random.between(1, 5));
    let (game, rule): (_, Rule) = match random.below(3) {
        0 => {
            let p = whole(random.between(0, a + b)) / whole(a + b);
            (FirstTo::constant(n as u64, &p), Box::new(move |_, _| p.clone()))
        }
        1 => (
            FirstTo::polya(n as u64, a as u64, b as u64),
            Box::new(move |x, y| whole(a + x) / whole(a + b + x + y)),
        ),
        _ => (
            FirstTo::anti_ok_corral(n as u64),
            Box::new(move |x, y| whole(n - x) / whole(2 * n - x - y)),
        ),
    };
    let (x, y) = (random.between(0, n) as u64, random.between(0, n - 1) as u64);
    let (x, y) = random.pick(&[(0, 0), (x, y), (y, x)]);
    (game.unwrap().with_score(x, y).unwrap(), rule)
}

/// Every play from a score, as its final score and its chance.
fn plays(n: i64, rule: &Rule, x: i64, y: i64) -> Vec<(i64, i64, BigRational)> {
    if x == n || y == n {
        return vec![(x, y, BigRational::one())];
    }
    let p = rule(x, y);
    let after = |x, y, p: BigRational| {
        plays(n, rule, x, y).into_iter().map(move |(x, y, chance)| (x, y, chance * &p))
    };
    let both = after(x + 1, y, p.clone()).chain(after(x, y + 1, whole(1) - p));
    both.filter(|play| !play.2.is_zero()).collect()
}

#[test]
fn laws_and_moments_match_the_enumeration_of_plays() {
    check(300, |random| {
        let (game, rule) = random_match(random);
        let (x, y) = game.score();
        let plays = plays(game.target() as i64, &rule, x as i64, y as i64);
        let mean = |f: &dyn Fn(i64, i64) -> i64| -> BigRational {
            plays.iter().map(|(x, y, chance)| whole(f(*x, *y)) * chance).sum()
        };
        for quantity in [Quantity::Profit, Quantity::Margin, Quantity::LoserWins, Quantity::Rounds]
        {
            let value = |x: i64, y: i64| match quantity {
                Quantity::Profit => x - y,
                Quantity::Margin => (x - y).abs(),
                Quantity::LoserWins => x.min(y),
                Quantity::Rounds => x + y,
            };
            let mut law = BTreeMap::<i64, BigRational>::new();
            for (x, y, chance) in &plays {
                *law.entry(value(*x, *y)).or_default() += chance;
            }
            assert_eq!(game.law(quantity).unwrap(), Vec::from_iter(law), "{game}");
            // Text also compares the reduction.
            let found = game.moments(quantity, 3).unwrap().raw().into_iter().map(|m| m.to_string());
            assert!(found.eq((0..4).map(|r| mean(&|x, y| value(x, y).pow(r)).to_string())));
        }
        let (summary, profit) = (game.summary().unwrap(), mean(&|x, y| x - y));
        assert_eq!(*summary.win_probability(), mean(&|x, y| (x > y).into()));
        assert_eq!(*summary.win_probability(), game.win_probability().unwrap());
        assert_eq!(*summary.mean_profit(), profit);
        assert_eq!(*summary.variance(), mean(&|x, y| (x - y).pow(2)) - &profit * &profit);
        assert_eq!(*summary.mean_margin(), mean(&|x, y| (x - y).abs()));
        assert_eq!(*summary.mean_rounds(), mean(&|x, y| x + y));

        let (exact, rounded) = (game.law(Quantity::Profit), game.rounded_profit_law());
        for (exact, rounded) in itertools::zip_eq(exact.unwrap(), rounded.unwrap()) {
            assert!(exact.0 == rounded.0 && (float(&exact.1) - rounded.1).abs() < 1e-12);
        }
        let limit = game.limit_law();
        let figures = [limit.mean_profit(), limit.variance(), limit.mean_margin()];
        let chances =
            (0..8).flat_map(|k| [limit.profit_chance(k - 4), limit.loser_wins_chance(k as u64)]);
        assert!(chances.chain(figures).all(f64::is_finite), "{game}");
        #[cfg(feature = "serde")]
        assert_eq!(game, serde_json::from_value(serde_json::json!(game)).unwrap());
    });
}

#[test]
fn the_catalan_formula_gives_the_mean_of_the_law() {
    let means = ["1/5", "62/125", "2541/3125", "17804/15625", "574519/390625", "88137402/48828125"];
    for (n, mean) in (1..).zip(means) {
        assert_eq!(constant(n, "3/5").catalan_mean_profit(), Ok(q(mean)));
    }
    for (n, p) in itertools::iproduct!([1, 2, 7, 300], ["0", "1/2", "3/5", "5/36", "1"]) {
        let game = constant(n, p);
        let (formula, summary) = (game.catalan_mean_profit().unwrap(), game.summary().unwrap());
        assert_eq!(formula.to_string(), summary.mean_profit().to_string());
    }
}

#[test]
fn known_values_hold() {
    let chance = |game: Result<FirstTo, Error>| game.unwrap().win_probability().unwrap();
    for (n, expected) in (1..).zip(["2/3", "7/10", "5/7", "13/18", "8/11", "19/26"]) {
        assert_eq!(chance(FirstTo::polya(n, 2, 1)), q(expected));
    }
    assert_eq!(chance(FirstTo::anti_ok_corral(2).unwrap().with_score(1, 0)), q("2/3"));
    let margin = |game: FirstTo| game.summary().unwrap().mean_margin().clone();
    assert_eq!(margin(FirstTo::anti_ok_corral(10_000).unwrap()), q("20000/10001"));
    assert_eq!(margin(constant(10, "1/2")), whole(20 * 184_756) / whole(1 << 20));
    assert_eq!(format!("{:.2}", float(&margin(FirstTo::polya(100, 1, 1).unwrap()))), "61.87");
}

#[test]
fn limit_laws_have_the_known_constants() {
    let near = |found: f64, expected: f64| {
        assert!((found / expected - 1.0).abs() < 1e-8, "{found} is not {expected}");
    };
    let polya = |a, b| FirstTo::polya(100, a, b).unwrap();
    let biased = constant(900, "3/5").limit_law();
    near(biased.mean_profit(), 300.0);
    near(biased.variance(), 1000.0);
    assert!(biased.to_string().ends_with("mean (1/3)·n and variance (10/9)·n"));
    near(constant(900, "2/5").limit_law().mean_profit(), -300.0);
    near(constant(100, "1/2").limit_law().mean_margin(), 20.0 / PI.sqrt());
    near(polya(1, 1).limit_law().mean_margin(), 200.0 * (1.0 - LN_2));
    near(polya(2, 1).limit_law().profit_chance(51), 0.02 / 1.495f64.powi(3));
    let words = polya(2, 1).limit_law().to_string();
    assert!(words.contains("1/(B(2, 1)·(2−z)^3) for z > 0, and (1+z)/(B(2, 1)·(2+z)^3) for z < 0"));
    let crowded = polya(10u64.pow(10), 10u64.pow(10)).limit_law().mean_margin();
    assert!((crowded / (200.0 / (PI * 1e10).sqrt()) - 1.0).abs() < 1e-4);
    near(polya(1, u64::MAX).limit_law().mean_profit(), -100.0);
    assert_eq!(polya(2, 1).limit_law().win_probability(), Ok(q("3/4")));
    assert_eq!(polya(1, 1).with_score(1, 0).unwrap().limit_law().win_probability(), Ok(q("3/4")));
    let geometric = FirstTo::anti_ok_corral(100).unwrap().limit_law();
    assert_eq!([99, 98, 97].map(|wins| geometric.loser_wins_chance(wins)), [0.5, 0.25, 0.125]);
}

#[test]
fn exact_laws_approach_their_limits() {
    let families: [fn(u64) -> FirstTo; 7] = [
        |n| constant(n, "3/5"),
        |n| constant(n, "1/3").with_score(2, 0).unwrap(),
        |n| constant(n, "1/2"),
        |n| FirstTo::polya(n, 1, 1).unwrap(),
        |n| FirstTo::polya(n, 2, 4).unwrap().with_score(0, 1).unwrap(),
        |n| FirstTo::polya(n, 3, 1).unwrap(),
        |n| FirstTo::anti_ok_corral(n).unwrap(),
    ];
    let errors = |game: FirstTo| {
        let (limit, exact) = (game.limit_law(), game.summary().unwrap());
        let law = game.law(Quantity::Profit).unwrap();
        let scale = limit.variance().sqrt();
        [
            law.iter().map(|(z, chance)| (float(chance) - limit.profit_chance(*z)).abs()).sum(),
            float(&(exact.win_probability() - limit.win_probability().unwrap())),
            (float(exact.mean_profit()) - limit.mean_profit()) / scale,
            (float(exact.mean_margin()) - limit.mean_margin()) / scale,
            float(exact.variance()) / limit.variance() - 1.0,
        ]
        .map(f64::abs)
    };
    for family in families {
        for (short, long) in errors(family(25)).into_iter().zip(errors(family(625))) {
            assert!(long < 0.04 && long <= short / 3.0 + 1e-9, "{}: {short} {long}", family(25));
        }
    }
}

#[test]
fn the_losers_wins_are_negative_binomial_but_for_upsets() {
    for game in [constant(30, "3/5"), constant(200, "3/5").with_score(3, 7).unwrap()] {
        let (limit, upset) = (game.limit_law(), 1.0 - float(&game.win_probability().unwrap()));
        let law = game.law(Quantity::LoserWins).unwrap();
        let excess =
            |(wins, chance): &(i64, _)| float(chance) - limit.loser_wins_chance(*wins as u64);
        assert!((law.iter().map(|term| excess(term).abs()).sum::<f64>() - upset).abs() < 1e-10);
    }
}

#[test]
fn bad_matches_and_absurd_sizes_are_refused() {
    assert_eq!(FirstTo::constant(3, q("6/5")), Err(Error::NotAChance("6/5".into())));
    let invalid = [
        FirstTo::anti_ok_corral(0),
        FirstTo::anti_ok_corral(u64::MAX),
        FirstTo::polya(3, 0, 1),
        constant(3, "1/2").with_score(3, 3),
        constant(3, "1/2").with_score(0, 4),
    ];
    assert!(invalid.iter().all(|game| matches!(game, Err(Error::InvalidMatch(_)))));
    let urn = FirstTo::polya(3, u64::MAX, 1 << 63).unwrap();
    assert!(matches!(urn.catalan_mean_profit(), Err(Error::InvalidMatch(_))));
    let huge = constant(10u64.pow(18), "3/5");
    let refusals = [
        huge.summary().err(),
        huge.rounded_profit_law().err(),
        huge.catalan_mean_profit().err(),
        constant(1_000_000, "3/5").law(Quantity::Profit).err(),
        urn.moments(Quantity::Rounds, 1_000_000).err(),
        urn.moments(Quantity::Rounds, usize::MAX).err(),
        urn.limit_law().win_probability().err(),
        urn.summary_with(&Context::new().limit(Limit::Work, 10)).err(),
    ];
    for error in refusals {
        assert!(matches!(error, Some(Error::Algebra(cfinite_poly::Error::Limit { .. }))));
    }
}

#[test]
fn from_a_score_the_limit_law_speaks_of_the_wins_still_needed() {
    let limit = |p, first, second| constant(30, p).with_score(first, second).unwrap().limit_law();
    let trailing = limit("2/5", 5, 3);
    let words = "player 2 almost always wins, the loser's further wins are near the negative \
                 binomial law NB(n − 3, 3/5), and the profit is near normal with mean \
                 (-1/3)·n + 3 and variance (10/9)·(n − 3)";
    assert_eq!(trailing.to_string(), words);
    assert!((trailing.mean_profit() + 7.0).abs() + (trailing.variance() - 30.0).abs() < 1e-9);
    assert!(limit("3/5", 0, 1).to_string().ends_with("(1/3)·n − 1 and variance (10/9)·n"));
    assert!(limit("1/2", 1, 4).to_string().contains("mean -3 and variance v = 2n − 5"));
}
