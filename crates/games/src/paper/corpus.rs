//! Every value of the corpus's `published.json`, recomputed.

use cfinite_poly::kernel::rational;
use cfinite_poly::kernel::testing::q;
use cfinite_poly::{BigRational, Context, QPoly, RationalFunction};
use itertools::Itertools;
use num_traits::ToPrimitive;
use serde_json::Value as Json;

use super::claim::{number, order};
use super::moments::{THIRD_AS_PRINTED, stated};
use super::solved::{Coin, FAIR};
use crate::first_to::{FirstTo, Quantity};
use crate::pile::formula::Finder;
use crate::subtraction::{Play, SubtractionGame};
use crate::{Length, PileGame, Race, Steps, SymbolicPileGame};

fn rows(list: &Json) -> &[Json] {
    list.as_array().filter(|rows| !rows.is_empty()).expect("a list with entries")
}

fn exact(value: &Json) -> BigRational {
    q(value.as_str().unwrap())
}

fn list(values: &Json) -> Vec<BigRational> {
    rows(values).iter().map(exact).collect()
}

fn whole(value: &Json) -> u64 {
    value.as_u64().unwrap()
}

fn function(row: &Json) -> RationalFunction {
    let [above, below] = ["numerator", "denominator"].map(|key| QPoly::from_iter(list(&row[key])));
    RationalFunction::new(above, below).unwrap()
}

fn steps(row: &Json) -> Steps {
    let steps = rows(&row["steps"]).iter().map(|step| step.as_i64().unwrap());
    Steps::new(steps.zip(list(&row["probabilities"]))).unwrap()
}

fn length(steps: &Steps, n: u64, s: u64) -> Length {
    PileGame::new(steps.clone(), n).unwrap().length(s).unwrap()
}

fn race(p: &BigRational, n: u64) -> Race {
    let player = length(&Steps::new([(1, p.clone()), (-1, q("1") - p)]).unwrap(), n, 0);
    Race::new([player.clone(), player]).unwrap()
}

/// Compares a row's `values`, which begin at the index under the key `first`.
fn assert_values(row: &Json, first: &str, compute: impl Fn(u64) -> BigRational) {
    for (index, value) in (whole(&row[first])..).zip(list(&row["values"])) {
        assert_eq!(compute(index), value, "index {index} of {row}");
    }
}

fn one_function(row: &Json) {
    let (n, s) = (whole(&row["n"]), whole(&row["s"]));
    assert_eq!(length(&steps(row), n, s).generating_function(), Ok(function(row)), "{row}");
    let law = format!("{}:p,{}:q", row["steps"][0], row["steps"][1]).parse().unwrap();
    let symbolic = SymbolicPileGame::new(law, n).unwrap().length(s).unwrap();
    assert_eq!(symbolic.at(exact(&row["probabilities"][0])), Ok(function(row)), "{row}");
}

fn one_moment(row: &Json) {
    let (n, s) = (whole(&row["n"]), whole(&row["s"]));
    let moments = length(&"1,-1".parse().unwrap(), n, s).moments(3).unwrap();
    let computed = match row["what"].as_str().unwrap().split_once(": ").unwrap().1 {
        "mean" => &moments.raw()[1],
        "second moment" => &moments.raw()[2],
        "third moment" => &moments.raw()[3],
        "variance" => &moments.central()[2],
        "third central moment" => &moments.central()[3],
        other => panic!("no test for the {other}"),
    };
    assert_eq!(*computed, exact(&row["value"]), "{row}");
    if let Some(printed) = row.get("printed") {
        let context = Context::new();
        let ours =
            stated(&Coin::new(1, 1, FAIR, &context), THIRD_AS_PRINTED, n as usize, s as usize);
        assert_eq!(ours, Ok(number(exact(printed))), "{row}");
    }
}

fn one_match(row: &Json) {
    // A limit is compared with the exact value at this target.
    const FAR: u64 = 2000;
    let float = |value: &BigRational| value.to_f64().unwrap();
    let near = |found: f64, limit: f64| (found / limit - 1.0).abs() < 0.01;
    let assert_limit = |found: &BigRational, scale: u64, limit: &Json, printed: &Json| {
        let found = float(found) / scale as f64;
        assert!(near(found, float(&exact(limit))) && !near(found, float(&exact(printed))), "{row}");
    };
    let constant = |n| FirstTo::constant(n, exact(&row["p"])).unwrap().summary().unwrap();
    let polya = |n| FirstTo::polya(n, whole(&row["N1"]), whole(&row["N2"])).unwrap();
    match row["what"].as_str().unwrap() {
        "constant model, E[Z] by the Catalan formula" => {
            assert_values(row, "first_n", |n| constant(n).mean_profit().clone());
        }
        "constant model, limit of E[Z]/n" => {
            assert_limit(constant(FAR).mean_profit(), FAR, &row["value"], &row["printed"]);
        }
        "constant model, limit of Var[Z]/n" => {
            assert_limit(constant(FAR).variance(), FAR, &row["value"], &row["printed"]);
        }
        what if what.starts_with("Polya model, P(player 1 wins)") => {
            assert_values(row, "first_n", |n| polya(n).win_probability().unwrap());
            assert_eq!(polya(1).limit_law().win_probability(), Ok(exact(&row["printed"])));
        }
        "Polya model, asymptotic E|Z|" => {
            assert_eq!(row["value"], "2(1 - ln 2) n");
            let margin = float(polya(FAR).summary().unwrap().mean_margin());
            assert!(near(margin, 2.0 * (1.0 - 2f64.ln()) * FAR as f64));
        }
        "anti-OK-Corral, limit of P(|Z| = k)" => {
            let law = FirstTo::anti_ok_corral(FAR).unwrap().law(Quantity::Margin).unwrap();
            let pairs = rows(&row["values"]).iter().zip_eq(rows(&row["printed"]));
            for (k, (limit, printed)) in (whole(&row["first_k"]) as i64..).zip(pairs) {
                assert_limit(&law.iter().find(|entry| entry.0 == k).unwrap().1, 1, limit, printed);
            }
        }
        other => panic!("no test for {other}"),
    }
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_published_values_are_all_reproduced() {
    let path = std::env::var("CFINITE_CORPUS").unwrap() + "/published.json";
    let published: Json = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let fair = |n| race(&q("1/2"), n);
    let moments = fair(1).moments(10).unwrap();
    let (rounds, turns) = (moments.rounds(0).unwrap(), moments.turns().unwrap());
    for (key, entry) in published.as_object().unwrap() {
        let by_order = |all: Vec<BigRational>| {
            assert_values(entry, "first_order", |r| all[r as usize].clone())
        };
        match key.as_str() {
            "conventions" => assert!(entry.is_string()),
            "W" => {
                for row in rows(entry) {
                    let computed = fair(whole(&row["n"])).win_generating_function(0).unwrap();
                    assert_eq!(
                        [function(row), function(&row["as_printed"])],
                        [computed.clone(), computed]
                    );
                }
            }
            "wbar" => {
                assert_values(entry, "first_n", |n| fair(n).win_probabilities().unwrap().remove(0))
            }
            "Y1_raw" => by_order(rounds.raw()),
            "Y1_central" => by_order(rounds.central()),
            "Z1_raw" => by_order(turns.raw()),
            "Z1_central" => by_order(turns.central()),
            "G" => rows(entry).iter().for_each(one_function),
            "moments_steps_1_-1_fair" => rows(entry).iter().for_each(one_moment),
            "means" => {
                for row in rows(entry) {
                    let (steps, s) = (steps(row), whole(&row["s"]));
                    assert_values(row, "first_n", |n| length(&steps, n, s).mean().unwrap());
                    let formula = Finder::new().start(s).find(&steps).unwrap();
                    assert_values(row, "first_n", |n| {
                        formula.sequence().unwrap().term(n as i64).unwrap()
                    });
                }
            }
            "W_reduced_denominator_degree" => {
                for p in list(&entry["p"]) {
                    let degree = |n| order(&race(&p, n).win_generating_function(0).unwrap());
                    assert_values(entry, "first_n", |n| {
                        rational::ratio(degree(n).into(), 1.into())
                    });
                }
            }
            "first_to_n" => rows(entry).iter().for_each(one_match),
            "misere_1_2_3_4_P_positions" => {
                let solution = SubtractionGame::new(1..=4, Play::Misere).unwrap().solve().unwrap();
                let losing = (0..).filter(|&pile| !solution.mover_wins([pile]).unwrap());
                let expected = list(&entry["values"]);
                let losing = losing.take(expected.len()).map(|pile: u32| q(&pile.to_string()));
                assert_eq!(losing.collect_vec(), expected);
            }
            other => panic!("no test for the key {other}"),
        }
    }
}
