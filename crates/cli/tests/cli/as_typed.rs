//! Input from textbooks and tables, as people type it.

use serde_json::json;

use crate::{answer, assert_has, assert_refused, run, text};

#[test]
fn a_proof_in_a_letter_for_reals_says_that_it_speaks_of_integers() {
    assert_has(&text("prove 'x^2 >= x'"), &["Proved for all integers x >= 0."]);
    assert_has(&run("prove 't^2 >= 3t'").output(1), &["true for all integers t >= 3."]);
    assert_has(&text("prove 'k^2 >= k'"), &["Proved for all k >= 0."]);
}

#[test]
fn refusals_show_what_to_write() {
    assert_refused("prove '6 | n^3 - n'", &["n^3 - n = 0 (mod 6)"]);
    assert_refused("prove '7^n - 1 is divisible by 6'", &["7^n = 1 (mod 6)"]);
    assert_refused("prove '1 + 4 + ... + n^2 = n(n+1)(2n+1)/6'", &["sum(k^2, k=1..n)"]);
    assert_refused("show 'a(n+1) = 2a(n), a0 = 1'", &["a(0) or a_0"]);
    assert_refused(
        "show 'c(n) = n + (2/n)*sum(c(k), k=0..n-1), c(0) = 0'",
        &["sums over terms of c"],
    );
    assert_refused("terms fibonacci", &["fibonacci(n)"]);
    for line in ["prove 'n^3 - n = 0 (mod 6)'", "terms 'fibonacci(n)'"] {
        text(line);
    }
}

#[test]
fn a_formula_that_counts_from_one_gets_a_hint() {
    let has_hint = |line: &str| run(line).output(1).contains("--offset 1");
    assert!(has_hint("check 1,4,9,16,25 --formula n^2"));
    assert!(!has_hint("check 1,4,9,16,25 --formula n^2 --offset 0"));
    assert!(!has_hint("check 1,4,9,16,26 --formula n^2"));
}

#[test]
fn a_short_list_gets_its_unconfirmed_rule_in_text_only() {
    for (terms, rule) in
        [("1,2,6,24,120,720", "a(n) = (n+1)!"), ("1,3,7,15,31", "3*a(n-1) - 2*a(n-2)")]
    {
        assert_has(&run(&format!("identify {terms}")).output(1), &["cannot confirm it", rule]);
        let found = run(&format!("identify {terms} --format json")).json(1);
        assert_eq!(found, json!({"found": false, "candidates": []}));
    }
    assert!(!run("identify 2,3,5,7,11,13,17,19").output(1).contains("This fits"));
}

#[test]
fn the_counts_of_divisors_are_found_without_an_offset() {
    let line = "identify 1,2,2,3,2,4,2,4,3,4,2,6,2,4,4,5,2,6,2,6,4,4,2,8";
    assert_has(&run(line).output(1), &["--offset 1", "Sum_{d|n}"]);
    assert!(!run(&format!("{line} --offset 0")).output(1).contains("--offset 1"));
}

#[test]
fn only_the_last_terms_of_a_puzzle_may_be_blank() {
    assert_has(&text("identify '1, 1, 2, 3, 5, 8, 13, ?'"), &["21, 34"]);
    for terms in ["1, 2, ?, 8, 16", "1, 2, 4, 8, 16?"] {
        assert_refused(&format!("identify '{terms}'"), &["is not a number"]);
    }
}

#[test]
fn a_mortgage_is_listed_in_decimals() {
    let loan = "terms 'B(n+1) = 1.005*B(n) - 1199.10, B(0) = 200000' --digits 8";
    assert_eq!(text(&format!("{loan} --count 3")), "200000.00, 199800.90, 199600.80\n");
    assert_eq!(answer(&format!("{loan} --count 361"))["terms"][360], "1.0550477");
    assert_refused("terms n --digits 0", &["--digits", "at least one digit"]);
    assert_refused("terms 'y^n' --digits 3", &["--digits needs numbers"]);
}

#[test]
fn an_equation_has_roots() {
    assert_eq!(answer("factor 'x^3 + 11x = 6x^2 + 6' --roots")["roots"], json!(["1", "2", "3"]));
    assert_refused("factor 'x = 1 + y' --roots", &["\n          ^"]);
    assert_has(&run("factor 360").stderr, &["only polynomials"]);
}

#[test]
fn scores_and_ranges_are_read_as_players_write_them() {
    for score in ["3-1", "3:1"] {
        assert_eq!(
            answer(&format!("first-to 4 --p 50% --score {score}"))["win_probability"],
            "7/8"
        );
    }
    assert_eq!(answer("nim --take 1..3,7 21"), answer("nim --take 1,2,3,7 21"));
    assert_refused("nim --take 1-3", &["1..3"]);
    assert_refused("nim --take 1..10^18", &["limit"]);
    assert_refused("race --steps d6 --target 30 --start 0,3", &["once for each player"]);
    assert_refused("solo board.toml", &["cfinite solo --game <FILE>"]);
}
