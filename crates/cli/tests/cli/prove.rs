//! `prove`.

use serde_json::json;

use crate::{Folder, answer, assert_has, assert_refused, honest_no, run, text};

#[test]
fn prove_decides() {
    let cassini = answer("prove 'F(n+1)F(n-1) - F(n)^2 = (-1)^n'");
    assert_eq!((&cassini["proved"], &cassini["cases_checked"]), (&json!(true), &json!(2)));
    let wrong = honest_no("prove 'F(n) = n'");
    assert_eq!((&wrong["proved"], &wrong["counterexample"]), (&json!(false), &json!(2)));
    assert_eq!(answer("prove 'F(n) = n' --let F=n")["proved"], true);
    assert_refused("prove 'F(n) = n' --let F", &["NAME=SEQ"]);
}

#[test]
fn a_claim_starts_at_the_offset_or_where_it_is_told() {
    let folder = Folder::new();
    let file = folder.file("even.txt", "1 1\n2 2\n3 4\n4 8\n5 16\n6 32\n");
    let even = format!("prove 'a(n) = sum(binomial(n,k)*(1+(-1)^k)/2, k=0..n)' --let a={file}");
    assert_has(&text(&even), &["Proved for all n >= 1, if the guess is right."]);
    assert_eq!(honest_no(&format!("{even} --from 0"))["decided"], false);
    assert_eq!(answer("prove 'F(n) >= n^2' --from 12")["from"], "12");
    assert_eq!(honest_no("prove 'F(n) >= n^2' --from 11")["counterexample"], 11);
    assert_eq!(answer("prove 'F(n+2) = F(n+1) + F(n)' --from -5")["from"], "-5");
    assert_refused("prove 'F(n) >= n^2 for n >= 12' --from 11", &["12", "11"]);
}

#[test]
fn a_guessed_continuation_refutes_nothing() {
    let circle = "prove 'a(n) = 1+binomial(n+1,2)+binomial(n+1,4)' --let a=1,2,4,8,16";
    assert_has(
        &run(circle).output(1),
        &["undecided", "All 5 given terms", "guessed continuation", "n = 5"],
    );
    assert_eq!(honest_no(circle)["decided"], false);
    assert_eq!(honest_no("prove 'a(n) = n+1' --let a=1,2,4,8,16")["decided"], true);
}

#[test]
fn indices_and_constants_are_named() {
    assert_eq!(honest_no("prove 'F(m*n) = F(m)F(n)'")["counterexample"], json!({"m": 2, "n": 2}));
    let solved = answer("prove 'F(3n) = A*F(n)^3 + B*(-1)^n*F(n)'");
    assert_eq!(solved["solution"], json!({"A": "5", "B": "3"}));
    assert_refused("prove 'G(n) = F(n)'", &["G"]);
}
