//! Absurd sizes are refused by name.

use crate::{Folder, answer, assert_has, assert_refused, run, run_with_input};

#[test]
fn absurd_sizes_name_the_limit_and_the_flag() {
    for line in [
        "show 1/(1-x^(10^12))",
        "show 9^9^9^9",
        "factor x^(10^12)-1",
        "guess 1,2,1e999999999",
        "terms n --from 1e999999999",
        "terms F(n) --count 10^18",
        "terms F(n) --count 10^18 --mod 7",
        "terms F(n) --from 10^18",
        "terms Sum_{k=1..10^18}1/k",
        "terms Product_{k>=1}1/(1-x^k) --from 10^6",
        "solo --steps 1,-1 --target 10^12",
        "solo --steps 1,-1 --target 1..10^12",
        "solo --steps 1,-1 --target 5 --moments 10^9",
        "solo --steps 1,-1 --target 5 --turns 10^18",
        "solo --steps 1,-1 --target 5 --turns 150000 --full",
        "race --steps 1,-1 --target 100000 --full",
        "race --steps 1,-1 --target 1 --players 50000 --gf",
        "race --steps 1,-1 --target 10 --players 1000 --full",
        "race --steps 1,-1 --target 10 --players 10^18",
        "race --steps 1,-1 --target 5 --moments 10^9",
        "formula --steps 1,-1 --moment 10^9",
        "first-to 10^12 --p 2/3",
        "nim --take 1,10^18",
        "paper --conjecture 10^9",
    ] {
        let refusal = run(line);
        assert_eq!(refusal.status, 2, "{line}");
        assert_has(&refusal.refusal(), &[" limit", "--no-limits lifts"]);
    }
}

#[test]
fn a_whole_law_is_refused_before_its_chain_is_built() {
    // A chain this long would pass the limit on states, which is checked first.
    for command in ["race --full", "solo --gf", "solo --check"] {
        assert_refused(&format!("{command} --steps 1,-1 --target 2*10^7"), &["memory limit"]);
    }
    let lopsided = answer("race --steps 1,-1 --target 300000 --steps 1 --target 2");
    assert_eq!(lopsided["win_probabilities"][1], "1");
}

#[test]
fn deep_nesting_is_refused_even_without_limits() {
    for flag in ["", "--no-limits"] {
        let refusal =
            run_with_input(&format!("show - {flag}"), "(".repeat(100_000) + "x").refusal();
        assert_has(&refusal, &["nesting limit", "--no-limits"]);
    }
}

#[test]
fn a_huge_step_has_an_answer() {
    assert_eq!(answer("solo --steps 10^18,-1 --target 5")["mean"], "2");
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = Folder::new();
    let name = folder.file("huge.txt", "");
    let file = std::fs::File::options().write(true).open(name.trim_matches('\'')).unwrap();
    file.set_len(257 << 20).unwrap();
    assert_refused(&format!("guess {name}"), &["257 MiB", "input limit of 256 MiB"]);
}

#[test]
fn no_limits_lifts_a_limit_but_not_the_impossible() {
    assert_refused("factor x^(2*10^7)/x^(2*10^7-1)", &["degree limit"]);
    assert_eq!(
        answer("factor x^(2*10^7)/x^(2*10^7-1) --no-limits")["factors"][0]["multiplicity"],
        1
    );
    assert_refused("terms n --count 10^18 --no-limits", &["no machine"]);
}
