//! `guess`.

use serde_json::json;

use crate::{answer, assert_has, honest_no, run, text};

const CATALAN: &str = "1,1,2,5,14,42,132,429,1430,4862,16796,58786";

#[test]
fn guess_has_its_keys_by_either_method() {
    for method in ["berlekamp-massey", "pade"] {
        assert_eq!(
            answer(&format!("guess 1,1/2,1/4,1/8,1/16 --offset 2 --method {method}")),
            json!({
                "confirmed": true, "offset": 2, "order": 1, "signature": ["1/2"], "holds_from": 3,
                "generating_function": {"numerator": ["1"], "denominator": ["1", "-1/2"]},
                "spare_terms": 3, "next_terms": ["1/32", "1/64", "1/128", "1/256", "1/512"],
            })
        );
    }
}

#[test]
fn the_caller_sets_how_many_terms_confirm() {
    assert_eq!(honest_no("guess 1,2,4,8 --min-spare 3")["terms_needed"], 5);
    assert_eq!(answer("guess 1,2 --min-spare 0")["spare_terms"], 0);
}

#[test]
fn a_guess_is_never_called_proved() {
    for line in ["guess 1,2,4,8", "show 1,2,4,8", "terms 1,2,4,8", "hadamard n 1,2,4,8"] {
        let output = text(line).to_lowercase();
        assert!(output.contains("guess") && !output.contains("prove"), "{output}");
    }
    assert_eq!(answer("show 1,2,4,8")["guessed"], true);
    assert_has(&text("prove 'A(n) = 2^n' --let A=1,2,4,8"), &["if the guess is right"]);
    assert_eq!(honest_no("show 2,3,5,7,11")["confirmed"], false);
}

#[test]
fn guessing_modulo_a_prime_gives_residues() {
    let rule = answer("guess 1,-2,4,-8,16 --mod 7");
    assert_eq!(rule["signature"], json!(["5"]));
    assert_eq!(rule["generating_function"], json!({"numerator": ["1"], "denominator": ["1", "2"]}));
    assert_eq!(rule["next_terms"], json!(["3", "1", "5", "4", "6"]));
    assert_eq!(honest_no("guess 0,0,1 --mod 7")["complexity"], 3);
}

#[test]
fn a_failed_guess_tells_of_a_holonomic_rule() {
    assert_has(&run(&format!("guess {CATALAN}")).output(1), &["--holonomic"]);
    let primes = run("guess 2,3,5,7,11,13,17,19,23,29,31,37").output(1);
    assert!(!primes.contains("--holonomic"), "{primes}");
}

#[test]
fn a_holonomic_guess_has_its_keys() {
    let rule = answer(&format!("guess {CATALAN} --holonomic"));
    assert_eq!(
        (&rule["confirmed"], &rule["order"], &rule["degree"]),
        (&json!(true), &json!(1), &json!(1))
    );
    assert_eq!(rule["coefficients"], json!([["1", "1"], ["2", "-4"]]));
    assert_eq!((&rule["holds_from"], &rule["spare_equations"]), (&json!(1), &json!(8)));
    assert_eq!(rule["next_terms"][0], "208012");
    assert_eq!(answer(&format!("guess {CATALAN} --holonomic --mod 101"))["next_terms"][0], "53");

    let primes = honest_no("guess 2,3,5,7,11,13,17,19,23,29,31,37 --holonomic");
    assert_eq!(primes["confirmed"], false);
    assert!(primes["excluded"][0][1].is_u64(), "{primes}");
}

#[test]
fn a_tie_between_repairs_mends_nothing() {
    let tie = honest_no("guess 1,0,1,0,1,0,-1,0,1,0 --repair");
    assert_eq!(tie["repairs"], json!([]));
    assert_eq!(tie["tied_repairs"].as_array().unwrap().len(), 2);
}

#[test]
fn beside_a_confirmed_rule_a_repair_is_a_suggestion() {
    let line = "guess 5,1,1,2,3,5,8,13,21,34,55,89 --repair";
    let rule = answer(line);
    assert_eq!(rule["holds_from"], 3);
    assert_eq!(rule["repairs"], json!([{"index": 0, "given": "5", "expected": "0"}]));
    assert_has(&text(line), &["suggestion"]);
    assert_eq!(answer("guess 0,1,1,2,3,5,8,13 --repair")["repairs"], json!([]));
    assert_eq!(honest_no("guess 2,3,5,7,11,13,17,19,23,29,31,37 --repair")["repairs"], json!([]));
}

#[test]
fn a_failed_guess_names_a_quick_repair() {
    for flag in ["", "--holonomic"] {
        let line = format!("guess 0,1,1,2,3,5,8,13,21,34,55,89,144,234 {flag}");
        let output = run(&line).output(1);
        assert!(output.contains("--repair") && !output.contains("--holonomic"), "{output}");
        assert_eq!(honest_no(&line)["repairable"], true);
    }
    assert!(!run("guess 2,3,5,7,11,13,17,19,23,29,31,37").output(1).contains("--repair"));
}

#[test]
fn a_string_of_digits_is_a_stream_of_residues() {
    let stream = run("guess 100111110001101110101000 --mod 2");
    assert_has(&stream.stdout, &["a(n) = a(n-3) + a(n-5)", "0, 1, 0, 0, 1"]);
    assert_has(&stream.stderr, &["24 digits are read as a term each"]);
    assert_eq!(honest_no("guess 1001 --mod 2")["complexity"], 1);
    assert_eq!(honest_no("guess 1212121212 --mod 2")["complexity"], 0);
}

#[test]
fn rows_of_our_own_are_guessed_in_one_pipe() {
    for format in ["json", "csv"] {
        let rows = text(&format!("solo --steps 1,-1 --target 1..12 --format {format}"));
        let rule = crate::run_with_input("guess --column mean --format json", rows).json(0);
        assert_eq!((&rule["offset"], &rule["next_terms"][0]), (&json!(1), &json!("182")));
    }
}
