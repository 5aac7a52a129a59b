//! What the paper has, from the command line.

use serde_json::json;

use crate::{answer, assert_has, assert_refused, text};

#[test]
fn the_theorem_has_lines_and_coefficients() {
    let paper = answer("paper --expansion 1");
    let statuses: Vec<_> =
        paper["theorem"].as_array().unwrap().iter().map(|it| &it["status"]).collect();
    assert_eq!(statuses, [&json!("confirmed"); 3]);
    assert_eq!(paper["expansion"][1]["rationals"], json!(["2", "8/3"]));
}

#[test]
fn the_fair_race_has_the_same_decimals_by_every_method() {
    let chances = |rest: &str| {
        answer(&format!("race --steps 1,-1 --target 60 --digits 30 {rest}"))["win_probabilities"]
            .take()
    };
    // An option for each seat takes the way of all other races.
    assert_eq!(chances(""), chances("--start 0 --start 0"));
    assert_ne!(chances(""), chances("--start 1"));
    assert_ne!(chances(""), chances("--floor ruin"));
    assert_has(&text("race --steps 1,-1 --target 10^5"), &["0.500000000027", "certified"]);
    assert_has(&text("race --steps 1,-1 --target 3"), &["48/91"]);
}

#[test]
fn a_match_takes_a_range_and_moments() {
    let rows = answer("first-to 1..3 --p 3/5 --moments 2");
    assert_eq!(rows[2]["target"], 3);
    assert_eq!(rows[2]["win_probability"], "2133/3125");
    assert_eq!(rows[1]["profit_central_moments"], json!(["1", "0", "36156/15625"]));
    // From deuce, the rounds come in a geometric number of pairs.
    let deuce = answer("first-to 4 --p 1/2 --win-by 2 --score 3,3 --moments 2");
    assert_eq!(deuce["round_moments"], json!(["1", "10", "108"]));
}

#[test]
fn formulas_reach_central_moments_rising_steps_and_denominators() {
    assert_eq!(answer("formula --steps 1,2")["formula"], "(6*n + 2 - 2*(-1/2)^n)/9");
    assert_has(&text("formula --steps d6"), &["6*x/(6-7*x+x^7)"]);
    assert_eq!(answer("formula --steps 1,-1 --central --moment 1")["formula"], "0");
    assert_has(&text("formula --steps 1,-2"), &["start 0"]);
    assert_has(&text("formula --steps 1,-2 --start s"), &["start s", "0 <= s <= n"]);
    let rule = answer("formula --steps 1:p,-1:q --denominators");
    assert_eq!(rule["formula"], "D(n) = D(n-1) - p*q*x^2*D(n-2)");
    assert_eq!(rule["signature"][1][2], json!(["0", "-1", "1"]));
}

#[test]
fn a_game_is_split_by_its_end_and_has_path_counts() {
    // From 0 to 2 in the fair game, the paths are counted by Fibonacci's numbers.
    let counts = answer("solo --steps 1:1/3,-1:2/3 --target 2 --paths 7")["path_counts"].take();
    assert_eq!(counts, json!(["0", "0", "1", "1", "2", "3", "5", "8"]));
    let split = text("solo --steps 2,-1 --target 3 --split");
    assert_has(&split, &["ending on 3:  x^3/(8-4*x-x^3)", "ending on 4:  2*x^2/(8-4*x-x^3)"]);
    assert_refused("solo --steps 1,-1 --target 2 --floor ruin --paths 3", &["plain pile game"]);
}
