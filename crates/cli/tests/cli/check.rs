//! `check`.

use serde_json::{Value, json};

use crate::{Folder, answer, assert_has, assert_refused, honest_no, run, run_with_input};

#[test]
fn a_false_formula_fails_at_its_term() {
    let failure = json!({"index": 6, "given": "66", "expected": "65"});
    assert_eq!(
        honest_no("check 2,3,5,9,17,33,66,129,257 --formula 'a(n) = 2^n + 1'")["formulas"],
        json!([{"text": "a(n) = 2^n + 1", "verdict": "fails", "holds_from": 7, "failures": [failure]}])
    );
}

#[test]
fn the_status_is_2_only_if_nothing_is_read() {
    let words = "--formula 'a(n) = n if n is odd'";
    assert_eq!(
        answer(&format!("check 0,1,4,9 {words} --formula n^2"))["formulas"][0]["verdict"],
        "unread"
    );
    let unread = run(&format!("check 0,1,4,9 {words} --format json"));
    let report: Value = serde_json::from_str(&unread.stdout).unwrap();
    assert_eq!(unread.status, 2);
    assert_has(report["formulas"][0]["reason"].as_str().unwrap(), &["condition in words"]);
    assert_refused("check 0,1,4,9", &["no formula", "--formula"]);
    assert_refused("check 0,1,4,9 --formula '(10^9)!'", &["memory limit"]);
}

#[test]
fn the_one_wrong_term_of_a_b_file_is_found() {
    let rows =
        (1..=10_000_u64).map(|n| format!("{n} {}\r\n", n * (n + 1) / 2 + u64::from(n == 7777)));
    let folder = Folder::new();
    let terms = folder.file("b000217.txt", rows.collect::<String>());
    let formulas =
        folder.file("f.txt", "# Three ways\nC(n+1,2)\n\nSum_{k=1..n} k\nG.f.: x/(1-x)^3.\n");
    let report = honest_no(&format!("check {terms} --formula {formulas}"));
    let failure = json!([{"index": 7777, "given": "30244754", "expected": "30244753"}]);
    let failures: Vec<_> =
        report["formulas"].as_array().unwrap().iter().map(|f| &f["failures"]).collect();
    assert_eq!(failures, [&failure; 3]);
}

#[test]
fn an_entry_is_checked_against_its_own_terms() {
    let entry = "%S A000142 1,1,2,6,24,120\n%N A000142 Factorial numbers.\n\
        %F A000142 E.g.f.: 1/(1-x).\n%O A000142 0,3\n";
    let report = run_with_input("check -", entry).output(0);
    assert_has(&report, &["unread:", "Factorial numbers.", "holds:", "holds 1, fails 0, unread 1"]);
}
