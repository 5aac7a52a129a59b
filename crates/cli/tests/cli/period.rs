//! `period`, and terms modulo a number.

use serde_json::json;

use crate::{answer, assert_has, text};

#[test]
fn period_has_its_keys() {
    assert_eq!(answer("period F(n) --mod 10"), json!({"preperiod": 0, "period": "60"}));
    assert_eq!(answer("period 2^n --mod 24"), json!({"preperiod": 3, "period": "2"}));
}

#[test]
fn a_period_that_rests_on_a_probable_prime_says_so() {
    let prime = "618970019642690137449562111";
    let expected = json!({"preperiod": 0, "period": "89", "probable_primes": [prime]});
    assert_eq!(answer("period 2^n --mod 2^89-1"), expected);
    assert_has(&text("period 2^n --mod 2^89-1"), &["probable prime", prime]);
}

#[test]
fn residues_that_fit_no_rule_over_the_rationals_are_guessed_modulo_a_prime() {
    let found = answer("period 1,0,0,1,1,1,1,1,0,0,0,1,1,0,1,1 --mod 2");
    assert_eq!((&found["period"], &found["guessed"]), (&json!("31"), &json!(true)));
}
