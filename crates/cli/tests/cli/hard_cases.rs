//! Small inputs of the kinds on which other systems fail.

use serde_json::json;

use crate::{answer, assert_has, assert_refused, honest_no, run, run_with_input, text};

#[test]
fn leading_zeros_count_towards_the_complexity() {
    let short = honest_no("guess 0,0,0,0,1,0,1");
    let found = json!([short["confirmed"], short["complexity"], short["terms_needed"]]);
    assert_eq!(found, json!([false, 5, 12]));

    let line = "guess 0,0,0,0,0,0,1,4,6,14,26,54,106,214,426,854,1706,3414";
    let long = answer(line);
    assert_eq!(long["signature"], json!(["1", "2"]));
    assert_eq!((&long["holds_from"], &long["spare_terms"]), (&json!(8), &json!(2)));
    assert_has(&text(line), &["x^6*(1+3*x)/(1-x-2*x^2)", "for n >= 8"]);
}

#[test]
fn the_zero_sequence_is_an_answer_and_never_a_failure() {
    assert_eq!(honest_no("guess 0,0,7")["complexity"], 3);
    let zero = answer("guess 0,0,0");
    assert_eq!((&zero["confirmed"], &zero["order"]), (&json!(true), &json!(0)));
    assert_eq!(zero["generating_function"], json!({"numerator": [], "denominator": ["1"]}));
}

#[test]
fn primes_are_not_overfitted() {
    let primes = honest_no("guess 2,3,5,7,11,13,17,19,23,29,31,37");
    assert_eq!(primes, json!({"confirmed": false, "complexity": 6, "terms_needed": 14}));
}

#[test]
fn a_wrong_last_term_is_named_on_request() {
    let line = "guess 0,1,1,2,3,5,8,13,21,34,55,89,144,234";
    assert_eq!(honest_no(line)["confirmed"], false);
    let mended = answer(&format!("{line} --repair"));
    assert_eq!(mended["repairs"], json!([{"index": 13, "given": "234", "expected": "233"}]));
    assert_eq!((&mended["confirmed"], &mended["signature"]), (&json!(true), &json!(["1", "1"])));
}

#[test]
fn too_few_terms_ask_for_more() {
    assert_has(&run("guess 0,1,1,2,4,4,5,9,10,10").output(1), &["more terms are needed"]);
}

#[test]
fn a_transient_alone_has_order_zero() {
    let line = "guess 1,2,3,0,0,0,0,0,0,0";
    let rule = answer(line);
    assert_eq!((&rule["order"], &rule["holds_from"]), (&json!(0), &json!(3)));
    assert_has(&text(line), &["1+2*x+3*x^2"]);
}

#[test]
fn a_far_term_that_stays_small_is_given() {
    assert_eq!(text("terms 1/((1-x)*(1-x^1500)) --from 10^18 --count 1"), "666666666666667\n");
}

#[test]
fn nothing_has_a_fixed_width() {
    assert_eq!(
        text("terms 'a(n) = a(n-1)/6, a(0) = 1' --from 70 --count 1"),
        "1/2955204414547681244658707659790455381671329323051646976\n"
    );
}

#[test]
fn roots_without_radicals_are_summed_over() {
    assert_has(&text("show x^4/(1-x^4-x^5)"), &["r^n/(5*r^4-1)", "x^5-x-1"]);
    assert_eq!(text("terms x^4/(1-x^4-x^5) --from 100 --count 1"), "627401\n");
}

#[test]
fn a_forcing_term_is_absorbed() {
    let shown = answer("show 'a(n) = 3*a(n-1) + n^2, a(0) = 2'");
    assert_eq!(shown["signature"], json!(["6", "-12", "10", "-3"]));
    let identity =
        format!("prove '{} = (7*3^n - n^2 - 3*n - 3)/2'", shown["closed_form"].as_str().unwrap());
    assert_eq!(answer(&identity)["proved"], true);
}

#[test]
fn a_composite_modulus_serves_for_terms_but_not_for_guessing() {
    assert_refused("guess 3,6,3,6,3,6,3,6,3,6 --mod 9", &["needs a prime"]);
    let far = answer("terms 3,6,3,6,3,6,3,6,3,6 --mod 9 --from 10^30 --count 3");
    assert_eq!(far["terms"], json!(["3", "6", "3"]));
}

#[test]
fn a_spreadsheet_column_with_crlf_is_read_exactly() {
    let column = "Balance\r\n1000\r\n1150\r\n1307.5\r\n1472.875\r\n1646.51875\r\n1828.8446875\r\n";
    let read = run_with_input("guess --format json", column);
    assert_eq!(read.stderr, "note: line 1: `Balance` is read as a title, not as a term\n");
    let rule = crate::Run { stderr: String::new(), ..read }.json(0);
    assert_eq!(rule["signature"], json!(["41/20", "-21/20"]));
}
