//! `show` and `hadamard`.

use serde_json::json;

use crate::{answer, assert_has, assert_refused, run, text};

const MIGRATION: &str = "u(n+1) = 0.8u(n) + 0.3v(n), v(n+1) = 0.2u(n) + 0.7v(n)";

#[test]
fn show_and_hadamard_have_their_keys() {
    assert_eq!(
        answer("show n*2^n"),
        json!({
            "offset": 0, "order": 2, "signature": ["4", "-4"], "holds_from": 2,
            "generating_function": {"numerator": ["0", "2"], "denominator": ["1", "-4", "4"]},
            "closed_form": "n*2^n", "closed_form_from": 0, "growth": {"modulus": "2", "power": 1},
            "asymptotics": {
                "constant": "1", "factorial_power": "0", "base": "2", "power": "1",
                "sqrt_exponent": "0", "certified": true,
            },
        })
    );
    assert_eq!(answer("show 2^n+(-2)^n").get("asymptotics"), Some(&json!(null)));
    assert_eq!(answer("show F(n) --digits 20")["growth"]["modulus"], "1.6180339887498948482");
    assert_eq!(
        answer("hadamard F(n) LinearRecurrence[{1,1},{0,1}]"),
        json!({
            "offset": 0, "order": 3, "signature": ["2", "2", "-1"], "holds_from": 3,
            "generating_function": {"numerator": ["0", "1", "-1"], "denominator": ["1", "-2", "-2", "1"]},
        })
    );
}

#[test]
fn show_gives_each_sequence_of_a_system_and_terms_the_first() {
    let system = format!("'{MIGRATION}, u(0) = 30, v(0) = 70'");
    assert_eq!(text(&format!("terms {system} --count 4")), "30, 45, 105/2, 225/4\n");
    assert_has(
        &text(&format!("show {system}")),
        &["u(n) = 60 - 30/2^n\n", "v(n) = 40 + 30/2^n\n", "v(1) = 55"],
    );
    let shown = answer(&format!("show {system}"));
    assert_eq!(shown["closed_form"], "60 - 30/2^n");
    assert_eq!(shown["sequences"]["u"]["closed_form"], shown["closed_form"]);
    assert_eq!(shown["sequences"]["v"]["closed_form"], "40 + 30/2^n");
}

#[test]
fn values_may_stand_anywhere_but_must_be_enough_and_agree() {
    let ruin = "p[n] = (3/5)*p[n+1] + (2/5)*p[n-1], p[0] = 0";
    assert_eq!(
        text(&format!("terms '{ruin}, p[5] = 1' --count 6")),
        "0, 81/211, 135/211, 171/211, 195/211, 1\n"
    );
    for command in ["show", "terms"] {
        assert_refused(&format!("{command} '{ruin}'"), &["too few"]);
        assert_refused(
            &format!("{command} '{ruin}, p[5] = 1, p[2] = 1'"),
            &["contradictory", "p(2) = 135/211"],
        );
    }
    let late = run("terms 'y(n) - y(n-1) - 2 = 0, y(0)=0, y(1)=1' --count 4");
    assert_eq!((late.status, &*late.stdout), (0, "0, 1, 3, 5\n"));
    assert_has(&late.stderr, &["note: the rule is not applied at n = 1"]);
}

#[test]
fn show_gives_the_general_solution_of_rules_with_no_values() {
    let rule = "'a(n) = 5a(n-1) - 6a(n-2)'";
    assert_has(
        &text(&format!("show {rule}")),
        &["General solution for n >= 0:  a(n) = C1*2^n + C2*3^n\n"],
    );
    assert_eq!(
        answer(&format!("show {rule}")),
        json!({"free_constants": ["C1", "C2"], "closed_form": "C1*2^n + C2*3^n", "closed_form_from": 0})
    );
    assert_eq!(
        answer(&format!("show '{MIGRATION}'"))["sequences"]["v"]["closed_form"],
        "-C1/2^n + 2*C2"
    );
    assert_refused(&format!("terms {rule}"), &["too few"]);
}
