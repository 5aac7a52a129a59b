//! Games at their real size and with their real rules: decimals, visits, costs and the long run.

use serde_json::json;

use crate::{Folder, answer, assert_has, assert_refused, run_with_input, text};

const CHUTES: &str = include_str!("../released/chutes-and-ladders.toml");
const FOUR_PLAYERS: [&str; 4] =
    ["0.260078839221", "0.253224657009", "0.246574532540", "0.240121971231"];

#[test]
fn text_turns_to_decimals_by_itself_and_json_points_to_them() {
    let folder = Folder::new();
    let race = format!("race --game {} --players 4", folder.file("chutes.toml", CHUTES));
    assert_eq!(
        answer(&format!("{race} --digits 12")),
        json!({"win_probabilities": FOUR_PLAYERS, "digits": 12})
    );
    let automatic = text(&race);
    assert_has(&automatic, &FOUR_PLAYERS);
    assert_has(&automatic, &["certified to 12 digits", "--full"]);
    for exact in ["--format json", "--format pari", "--full"] {
        assert_refused(&format!("{race} {exact}"), &["limit", "--digits"]);
    }
    assert!(!text("race --steps 1,-1 --target 3").contains("certified"));
}

#[test]
fn a_hundred_players_share_the_chance() {
    let folder = Folder::new();
    let game = folder.file("chutes.toml", CHUTES);
    let race = answer(&format!("race --game {game} --players 100 --digits 12"));
    let chances = race["win_probabilities"].as_array().unwrap().iter();
    let chances: Vec<f64> = chances.map(|it| it.as_str().unwrap().parse().unwrap()).collect();
    assert!(chances.len() == 100 && chances.is_sorted_by(|a, b| a > b));
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-11);
}

#[test]
fn digits_reach_every_number_but_quantiles() {
    assert_eq!(
        answer("solo --steps 1,-1 --target 1 --digits 3 --moments 2 --turns 1 --visits"),
        json!({
            "ends": "1.00", "mean": "2.00", "variance": "2.00", "shortest": 1, "digits": 3,
            "quantiles": {"0.25": "1", "0.5": "1", "0.75": "2", "0.95": "5"},
            "outcomes": {"1": "1.00"}, "outcome_means": {"1": "2.00"},
            "moments": ["1.00", "2.00", "6.00"], "central_moments": ["1.00", "0", "2.00"],
            "chances": ["0", "0.500"], "cumulative": ["0", "0.500"],
            "visits": {"0": "2.00"}, "jumps_taken": {},
        })
    );
    let race = answer("race --steps 1,-1 --target 1 --digits 4 --moments 2");
    assert_eq!(race["round_central_moments"][1], json!(["1.000", "0", "0.4444"]));
    assert_refused("solo --steps 1 --target 1 --digits 0", &["--digits", "from 1"]);
    assert_refused("solo --steps 1:p,-1:q --target 1 --digits 5", &["--digits", "symbolic"]);
}

#[test]
fn an_uphill_game_has_its_digits() {
    // The mean is 6·2^n − 3n − 6.
    let uphill = "--steps 1:1/3,-1:2/3 --target 58 --digits 15";
    assert_eq!(answer(&format!("solo {uphill}"))["mean"], "1.72938225691027e18");
    assert_eq!(answer(&format!("race {uphill}"))["win_probabilities"][0], "0.500000000000000");
}

#[test]
fn chutes_and_ladders_has_visits_and_jumps() {
    let folder = Folder::new();
    let solo = format!("solo --game {} --visits", folder.file("chutes.toml", CHUTES));
    assert_has(&text(&format!("{solo} --digits 13")), &["1.551620770456", "4.220340901973"]);
    let found = answer(&format!("{solo} --digits 13"));
    assert_eq!(found["visits"]["99"], "1.551620770456");
    assert_eq!(found["jumps_taken"]["1"], "0.1666666666667");
    assert_has(
        &text(&format!("{solo} --format csv")),
        &["state,visits,jumps_taken\n0,1,0\n1,0,1/6\n"],
    );
}

#[test]
fn ends_have_chances_and_means() {
    let pile = answer("solo --steps d2 --target 2");
    assert_eq!(pile["outcomes"], json!({"2": "3/4", "3": "1/4"}));
    assert_eq!(pile["outcome_means"], json!({"2": "4/3", "3": "2"}));
    let ruin = |rest: &str| answer(&format!("solo --target 10 --floor ruin {rest}"));
    let fair = ruin("--steps 1,-1 --start 3");
    assert_eq!(
        (&fair["mean"], &fair["outcomes"]),
        (&json!("21"), &json!({"win": "3/10", "ruin": "7/10"}))
    );
    assert_eq!(ruin("--steps 1 --start 3")["outcome_means"], json!({"win": "7", "ruin": null}));
    assert_has(&text("solo --steps 1,-1 --target 10 --floor ruin"), &["--start"]);
    assert_eq!(answer("solo --steps d2 --target 2 --overshoot stay")["mean"], "2");
    assert_refused("solo --steps 1 --target 2 --overshoot back", &["--overshoot", "not `back`"]);
}

#[test]
fn any_quantile_can_be_asked_for() {
    let found = answer("solo --steps 1,-1 --target 1 --quantile 99% --quantile 1/3 --quantile 1");
    let levels = json!({"0.25": "1", "1/3": "1", "0.5": "1", "0.75": "2", "0.95": "5", "0.99": "7", "1": null});
    assert_eq!(found["quantiles"], levels);
    assert_refused("solo --steps 1 --target 1 --quantile 99", &["--quantile", "between 0 and 1"]);
}

#[test]
fn costs_have_a_mean_and_a_variance() {
    let game = "start = 'a'\nends = ['b']\ncosts = { a = 3 }\n[moves]\na = { a = 0.5, b = 0.5 }";
    let found = run_with_input("solo --game - --format json", game).json(0);
    assert_eq!((&found["mean_cost"], &found["cost_variance"]), (&json!("6"), &json!("18")));
    let misspelt = run_with_input("solo --game -", game.replace("a = 3", "c = 3"));
    assert_has(&misspelt.refusal(), &["line 3", "unknown state `c`"]);
}

#[test]
fn the_long_run_serves_loops_periods_and_several_classes() {
    let shares = |options: &str| answer(&format!("long-run {options}"))["frequencies"].clone();
    let folder = Folder::new();
    let split = folder.file("split.csv", "s,a,b,c\n0,1/3,0,2/3\n0,0,1,0\n0,1,0,0\n0,0,0,1\n");
    assert_eq!(
        shares(&format!("--game {split}")),
        json!({"s": "0", "a": "1/6", "b": "1/6", "c": "2/3"})
    );
    assert_eq!(shares(&format!("--game {split} --start b --digits 2"))["a"], "0.50");
    let even = "--steps 2 --target 4 --overshoot wrap";
    assert_eq!(shares(even), json!({"0": "1/2", "1": "0", "2": "1/2", "3": "0"}));
    assert_eq!(
        text(&format!("long-run {even} --format csv")),
        "state,frequencies\n0,1/2\n1,0\n2,1/2\n3,0\n"
    );
    assert_has(&text(&format!("solo {even}")), &["long-run"]);
    assert_refused(&format!("long-run --game {split} --floor ruin"), &["--floor", "a chain"]);
}

#[test]
fn tables_are_written_as_csv() {
    let csv = |line: &str| text(&format!("{line} --format csv"));
    assert_eq!(
        csv("solo --steps 1,-1 --target 1 --turns 1"),
        "k,chances,cumulative\n0,0,0\n1,1/2,1/2\n"
    );
    assert!(csv("solo --steps 1,-1 --target 1..2").starts_with("target,ends,mean,variance,"));
    assert_eq!(
        csv("race --steps 1,-1 --target 1..1"),
        "target,win_probabilities.1,win_probabilities.2\n1,2/3,1/3\n"
    );
    assert_eq!(csv("first-to 1 --p 1/2 --win-by 2 --law"), "profit,profit_law\n-2,1/2\n2,1/2\n");
}

#[test]
fn bad_rules_are_refused_with_their_place() {
    let folder = Folder::new();
    let solo = |name, content| format!("solo --game {}", folder.file(name, content));
    assert_refused(&solo("m.csv", "0.5,0.4\n0,1"), &["m.csv", "line 1", "sum to 9/10"]);
    assert_refused(
        &solo("s.toml", "steps = 'd6'\ntarget = 9\nskip = { 19 = 1 }"),
        &["line 3", "19"],
    );
    let endless = "steps = 2\ntarget = 5\novershoot = 'stay'\nagain = [2]";
    assert_refused(&solo("e.toml", endless), &["e.toml", "never end", "square 4"]);
    assert_refused(&solo("d.toml", "target = 9\nsteps = '1000000d6'"), &["line 2: steps", "limit"]);
    let paid = solo("c.toml", "steps = 'd2'\ntarget = 2\nstart = 1\ncosts = { 2 = 1 }");
    assert_refused(&format!("{paid} --floor ruin"), &["--floor", "costs"]);
    assert_refused("solo --steps d0 --target 9", &["--steps", "`d0`"]);
    assert_refused("solo --steps 1000000d6 --target 9", &["--steps", "limit"]);
}

#[test]
#[ignore = "needs the folder of games that CFINITE_CORPUS names"]
fn corpus_games_have_their_values() {
    let folder = std::env::var("CFINITE_CORPUS").unwrap();
    let solo = |name: &str, options: &str| {
        answer(&format!("solo --game '{folder}/games/{name}.toml' {options}"))
    };
    assert_eq!(solo("craps", "")["outcome_means"]["win"], "9858/3355");
    assert_eq!(solo("risk-100", "--digits 12")["outcomes"]["att"], "0.824362866125");
    assert_eq!(solo("risk-100", "--digits 14")["mean"], "91.562676574851");
    let goose = json!({"A": "0.39280997", "B": "0.37916519", "draw": "0.22802484"});
    assert_eq!(solo("goose-two-players", "--digits 8")["outcomes"], goose);
}
