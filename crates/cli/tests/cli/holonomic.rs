//! Holonomic sequences in `show`, `terms`, `hadamard`, `prove` and `guess`.

use serde_json::{Value, json};

use crate::{answer, assert_has, assert_refused, run_with_input, text};

const MOTZKIN: &str = "'(n+2)*a(n) - (2*n+1)*a(n-1) - (3*n-3)*a(n-2) = 0, a(0)=1, a(1)=1'";

fn rule(report: &Value) -> [&Value; 3] {
    ["offset", "coefficients", "initial"].map(|key| &report[key])
}

#[test]
fn show_gives_the_keys_of_a_guess() {
    let (shown, guessed) =
        (answer("show 'C(2n,n)/(n+1)'"), answer("guess 1,1,2,5,14,42,132,429,1430 --holonomic"));
    assert_eq!(rule(&shown), [&json!(0), &json!([["1", "1"], ["2", "-4"]]), &json!(["1"])]);
    for key in ["order", "degree", "holds_from", "coefficients", "offset", "initial"] {
        assert_eq!(shown[key], guessed[key], "{key}");
    }
}

#[test]
fn terms_come_near_far_and_as_residues() {
    assert_eq!(
        text("terms 'a(n) = n*a(n-1) + (-1)^n, a(0)=1' --count 7"),
        "1, 0, 1, 2, 9, 44, 265\n"
    );
    assert_eq!(text(&format!("terms {MOTZKIN} --from 1000 --count 1 --mod 10^9+7")), "898068982\n");
    assert_eq!(text(&format!("terms {MOTZKIN} --from 5 --count 2 --format oeis")), "5 21\n6 51\n");
    // By Wilson's theorem.
    assert_eq!(text("terms n! --from 10^7+18 --count 1 --mod 10^7+19"), "10000018\n");
    assert_eq!(text("terms '1/(n+1)' --from 10^15 --count 1"), "1/1000000000000001\n");
    assert_eq!(text("terms \"A'(x) = 2A(x), A(0) = 3\" --count 4"), "3, 6, 6, 4\n");
    assert_refused(&format!("terms {MOTZKIN} --from 10^15"), &["limit"]);
}

#[test]
fn a_missing_value_is_named() {
    for command in ["show", "terms"] {
        assert_refused(
            &format!("{command} '(n-3)a(n) = a(n-1), a(0) = 1'"),
            &["3", "must be given"],
        );
    }
}

#[test]
fn each_line_reads_back() {
    for (sequence, offset) in [(MOTZKIN, 0), ("'harmonic(n)/n'", 1), ("'binomial(n,4)*n!'", 0)] {
        let line = format!("show {sequence} --offset {offset}");
        let (shown, terms) =
            (text(&line), text(&format!("terms {sequence} --offset {offset} --count 30")));
        let value = |label| {
            shown.lines().find(|it| it.starts_with(label)).unwrap().split_once(':').unwrap().1
        };
        let entry = text(&format!("{line} --format oeis"));
        for form in [value("Recurrence"), value("Generating"), &entry] {
            let again =
                run_with_input(&format!("show - --offset {offset} --format json"), form).json(0);
            assert_eq!(rule(&again), rule(&answer(&line)), "{form}");
        }
        for formula in entry.lines() {
            let check = format!("check - --offset {offset} --formula \"{formula}\" --format json");
            assert_eq!(run_with_input(&check, &terms).json(0)["formulas"][0]["verdict"], "holds");
        }
    }
    let guessed = text("guess 1,1,2,5,14,42,132,429,1430 --holonomic --format oeis");
    assert_eq!(run_with_input("terms - --from 9 --count 1", guessed).output(0), "4862\n");
}

#[test]
fn products_and_proofs_take_either_kind() {
    assert_eq!(rule(&answer("hadamard n! 1,2,4,8,16")), rule(&answer("show 2^n*n!")));
    let proof =
        answer(&format!("prove 'sum(C(n,k)*M(k), k=0..n) = Catalan(n+1)' --let M={MOTZKIN}"));
    assert_eq!((&proof["proved"], &proof["order_bound"]), (&json!(true), &json!(1)));
}

#[test]
fn the_least_order_may_have_a_higher_degree() {
    let terms = text("terms '(n^5+n+7)*n!' --count 30");
    let guess = |flag: &str| run_with_input(&format!("guess {flag} --format json"), &terms).json(0);
    let (fewest_unknowns, least) = (guess("--holonomic"), guess("--least-order"));
    assert_eq!((&least["order"], &least["degree"]), (&json!(1), &json!(6)));
    assert_eq!(least["next_terms"], fewest_unknowns["next_terms"]);
    let terms = text("terms '(n^6+n+7)*2^n' --count 20");
    assert_has(
        &run_with_input("guess --least-order", terms).output(0),
        &["has order 7", "Order:                  1"],
    );
}

#[test]
fn show_has_the_leading_term_and_for_order_one_a_formula() {
    let motzkin = answer(&format!("show {MOTZKIN}"));
    let leading = json!({
        "constant": "1.46580753571", "factorial_power": "0", "base": "3", "power": "-3/2",
        "sqrt_exponent": "0", "certified": false,
    });
    assert_eq!((&motzkin["asymptotics"], motzkin.get("closed_form")), (&leading, None));
    assert_eq!(answer("show (2n)!/(n!*(n+1)!)")["closed_form"], "binomial(2*n,n)/(n+1)");
}
