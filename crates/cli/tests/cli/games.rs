//! The JSON keys and statuses of the commands on games.

use serde_json::json;

use crate::{Folder, answer, assert_has, assert_refused, honest_no, run_with_input, text};

const DEUCE: &str = r#"
start = "deuce"
ends = ["won", "lost"]
[moves]
deuce = { ahead = "3/5", behind = "2/5" }
ahead = { won = "3/5", deuce = "2/5" }
behind = { deuce = "3/5", lost = "2/5" }
"#;

#[test]
fn solo_has_its_keys() {
    assert_eq!(
        answer("solo --steps 1,-1 --target 1 --gf --check --moments 3 --turns 2"),
        json!({
            "ends": "1", "mean": "2", "variance": "2", "shortest": 1,
            "quantiles": {"0.25": "1", "0.5": "1", "0.75": "2", "0.95": "5"},
            "outcomes": {"1": "1"}, "outcome_means": {"1": "2"},
            "moments": ["1", "2", "6", "26"], "central_moments": ["1", "0", "2", "6"],
            "generating_function": {"numerator": ["0", "1/2"], "denominator": ["1", "-1/2"]},
            "check": {"agrees": true, "methods": ["counting", "elimination", "recurrence", "default solver"]},
            "chances": ["0", "1/2", "1/4"], "cumulative": ["0", "1/2", "3/4"],
        })
    );
}

#[test]
fn a_chain_has_outcomes_from_any_start() {
    let folder = Folder::new();
    let solo = format!("solo --game {}", folder.file("deuce.toml", DEUCE));
    assert_eq!(answer(&solo)["outcomes"], json!({"won": "9/13", "lost": "4/13"}));
    assert_eq!(answer(&format!("{solo} --start behind"))["outcomes"]["won"], "27/65");
    let misspelt = folder.file("bad.toml", DEUCE.replace("lost = ", "lots = "));
    assert_refused(&format!("solo --game {misspelt}"), &["bad.toml", "line 7", "lots"]);
}

#[test]
fn play_that_may_not_end_is_an_answer() {
    let folder = Folder::new();
    let pit = "start='a'\nends=['out']\n[moves]\na={out='2/3',pit='1/3'}\npit={pit=1}";
    assert_eq!(
        answer(&format!("solo --game {}", folder.file("pit.toml", pit))),
        json!({
            "ends": "2/3", "mean": "infinity", "variance": "infinity", "shortest": 1,
            "mean_given_end": "1", "variance_given_end": "0",
            "quantiles": {"0.25": "1", "0.5": "1"}, "outcomes": {"out": "2/3"},
            "outcome_means": {"out": "1"},
        })
    );
    assert_eq!(
        answer("solo --steps -1 --target 3 --moments 1"),
        json!({
            "ends": "0", "mean": "infinity", "variance": "infinity", "shortest": null,
            "quantiles": {}, "outcomes": {}, "outcome_means": {}, "moments": ["1", "infinity"],
        })
    );
}

#[test]
fn costly_quantiles_are_left_out_and_huge_ones_are_strings() {
    let long = "solo --steps 1,-1 --target 10000";
    assert_eq!((&answer(long)["mean"], answer(long).get("quantiles")), (&json!("100010000"), None));
    assert_has(&text(long), &["--quantiles"]);
    let uphill = answer("solo --steps 1:1/3,-1:2/3 --target 60 --quantiles");
    assert_eq!(uphill["quantiles"]["0.5"], "4794865741950995795");
}

#[test]
fn a_range_of_targets_gives_an_array() {
    let rows = answer("race --steps 1,-1 --target 1..3");
    let chances: Vec<_> =
        rows.as_array().unwrap().iter().map(|row| &row["win_probabilities"][0]).collect();
    assert_eq!(chances, ["2/3", "14/25", "48/91"]);
    assert_eq!(answer("solo --steps 1,-1 --target 2..2")[0]["target"], 2);
    assert_refused("solo --steps 1,-1 --target 3..2", &["empty"]);
    assert_refused("race --steps 1,-1 --target 1..2 --plot a.svg", &["--plot", "one target"]);
}

#[test]
fn race_has_its_keys() {
    let denominator = json!(["1", "-1/4"]);
    assert_eq!(
        answer("race --steps 1,-1 --target 1 --gf --check --moments 1"),
        json!({
            "win_probabilities": ["2/3", "1/3"],
            "win_generating_functions": [
                {"numerator": ["0", "1/2"], "denominator": denominator},
                {"numerator": ["0", "1/4"], "denominator": denominator},
            ],
            "turns_generating_function": {"numerator": ["0", "1/2"], "denominator": ["1", "-1/2"]},
            "round_moments": [["1", "4/3"], ["1", "4/3"]], "turn_moments": ["1", "2"],
            "round_central_moments": [["1", "0"], ["1", "0"]], "turn_central_moments": ["1", "0"],
            "check": {"agrees": true, "methods": ["counting", "elimination", "hadamard"]},
        })
    );
}

#[test]
fn each_option_of_a_race_is_given_once_or_per_player() {
    let chances = |options: &str| answer(&format!("race {options}"))["win_probabilities"].clone();
    let three = json!(["4/7", "2/7", "1/7"]);
    assert_eq!(chances("--steps 1,-1 --target 1 --players 3"), three);
    assert_eq!(chances("--steps 1,-1 --target 1 --target 1 --target 1"), three);
    assert_eq!(chances("--steps 1,-1 --steps 1 --target 1"), json!(["1/2", "1/2"]));
    assert_eq!(chances("--steps 1 --target 3 --start 0 --start 1"), json!(["0", "1"]));
    assert_refused("race --steps 1 --steps 2 --target 1 --players 3", &["--players is 3"]);
    assert_refused(
        "race --steps 1 --steps 2 --target 1 --target 2 --target 3",
        &["once per player"],
    );
    assert_refused("solo --steps 1 --steps 2 --target 1", &["one player"]);
    assert_refused("race --steps 1:1/3,-1:1/3 --target 2", &["--steps", "2/3"]);
}

#[test]
fn a_law_is_read_from_a_file_or_from_standard_input() {
    let folder = Folder::new();
    let (fair, open) = (folder.file("fair.txt", "1,\r\n-1\r\n"), folder.file("law", "1:p,-1:q"));
    assert_eq!(answer(&format!("solo --steps {fair} --target 2"))["mean"], "6");
    assert_eq!(answer(&format!("formula --steps {open}")), answer("formula --steps 1:p,-1:q"));
    let piped = run_with_input("race --steps - --target 1..2 --format json", "1,-1\n");
    assert_eq!(piped.json(0), answer("race --steps 1,-1 --target 1..2"));
}

#[test]
fn long_fractions_are_whole_only_on_request() {
    let line = "race --steps 1,-1 --target 30";
    let exact = answer(line)["win_probabilities"][0].as_str().unwrap().to_owned();
    let (above, below) = exact.split_once('/').unwrap();
    assert_has(
        &text(line),
        &["≈ 0.500", &format!("({} digits over {})", above.len(), below.len())],
    );
    assert!(!text(line).contains(above));
    assert_has(&text(&format!("{line} --full")), &[&exact]);
}

#[test]
fn a_symbolic_law_gives_polynomials_in_p() {
    assert_eq!(
        answer("solo --steps 1:p,-1:q --target 1 --gf")["generating_function"],
        json!({"numerator": [[], ["0", "1"]], "denominator": [["1"], ["-1", "1"]]})
    );
    assert_refused("race --steps 1:p,-1:q --target 1 --check", &["symbolic"]);
    assert_refused("solo --steps 1,stop --target 1", &["`stop` is not a step:"]);
    let falling =
        |start| answer(&format!("solo --steps -1:p,0:q --target 1 --moments 1 --start {start}"));
    let one = json!({"numerator": ["1"], "denominator": ["1"]});
    assert_eq!(falling(0)["moments"], json!([one, "infinity"]));
    assert_eq!(falling(1)["moments"], json!([one, {"numerator": [], "denominator": ["1"]}]));
}

#[test]
fn formula_is_proved_or_an_honest_no() {
    let mean = answer("formula --steps 1,-1 --start 0");
    assert_eq!(mean["proved"], true);
    let identity = format!("prove '{} = n(n+1)'", mean["formula"].as_str().unwrap());
    assert_eq!(answer(&identity)["proved"], true);
    assert_eq!(mean["annihilator"], json!(["-1", "3", "-3", "1"]));
    assert_eq!(honest_no("formula --steps 3,2,-2 --moment 2")["proved"], false);
}

#[test]
fn first_to_has_its_keys() {
    assert_eq!(
        answer("first-to 2 --p 0.5 --law"),
        json!({
            "win_probability": "1/2", "mean_profit": "0", "variance": "5/2", "mean_margin": "3/2",
            "mean_rounds": "5/2", "profit_law": {"-2": "1/4", "-1": "1/4", "1": "1/4", "2": "1/4"},
        })
    );
    assert_eq!(answer("first-to 2 --polya 2,1")["win_probability"], "7/10");
    let limit = text("first-to 2 --polya 2,1");
    assert!(limit.lines().any(|line| line.contains("in the limit") && line.contains("3/4")));
    assert_eq!(answer("first-to 9 --anti-ok-corral")["mean_margin"], "9/5");
    assert_eq!(answer("first-to 3 --p 3/5 --score 0,2")["win_probability"], "27/125");
    assert_has(&text("first-to 11 --p 0.55 --win-by 2"), &["a lead of 2", "0.686813086233"]);
    let deuce = answer("first-to 4 --p 60% --win-by 2 --score 7,7 --law");
    assert_eq!(deuce["profit_law"], json!({"-2": "4/13", "2": "9/13"}));
    assert_refused("first-to 3 --polya 2,1 --win-by 2", &["--win-by", "constant chance"]);
    assert_refused("first-to 3 --p 3/2", &["between 0 and 1"]);
    assert_refused("first-to 3 --polya 2", &["--polya", "two numbers"]);
}

#[test]
fn nim_has_its_keys() {
    assert_eq!(
        answer("nim --take 1,3,4 5 8"),
        json!({
            "preperiod": 0, "period": 7, "losing": [0, 2],
            "grundy": {"preperiod": 0, "period": 7, "values": [0, 1, 0, 1, 2, 3, 2]},
            "mover_wins": true, "winning_moves": [{"pile": 0, "take": 4}, {"pile": 1, "take": 3}],
        })
    );
    assert_eq!(
        answer("nim --take 1,2,3,4 --misere 10^100+1"),
        json!({"preperiod": 0, "period": 5, "losing": [1], "mover_wins": false, "winning_moves": []})
    );
    assert_eq!(answer("nim --take 1,3,4,"), answer("nim --take {4,3,1}"));
    assert_refused("nim --take 1,2 --misere 3 4", &["one pile only"]);
}

#[test]
fn the_paper_is_confirmed_or_corrected() {
    let paper = answer("paper --conjecture 40");
    let statements = paper["statements"].as_array().unwrap();
    let with = |status: &str| statements.iter().filter(|line| line["status"] == status).count();
    assert!(with("confirmed") > 0 && with("corrected") > 0);
    assert_eq!(with("confirmed") + with("corrected"), statements.len());
    assert!(statements.iter().all(|line| line["name"].is_string()));
    assert!(paper["excluded"][0][1].is_u64(), "{paper}");
}
