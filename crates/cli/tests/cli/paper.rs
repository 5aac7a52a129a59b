//! What the paper has, from the command line.

use serde_json::json;

use crate::{answer, assert_has, text};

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
