//! `prove`.

use serde_json::json;

use crate::{answer, assert_refused, honest_no};

#[test]
fn prove_decides() {
    let cassini = answer("prove 'F(n+1)F(n-1) - F(n)^2 = (-1)^n'");
    assert_eq!((&cassini["proved"], &cassini["cases_checked"]), (&json!(true), &json!(2)));
    let wrong = honest_no("prove 'F(n) = n'");
    assert_eq!((&wrong["proved"], &wrong["counterexample"]), (&json!(false), &json!(2)));
    assert_eq!(answer("prove 'F(n) = n' --let F=n")["proved"], true);
    assert_refused("prove 'F(n) = n' --let F", &["NAME=SEQ"]);
}
