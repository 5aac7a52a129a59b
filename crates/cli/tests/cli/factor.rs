//! `factor`.

use serde_json::json;

use crate::{answer, assert_has, assert_refused, text};

#[test]
fn factor_has_its_keys() {
    assert_eq!(
        answer("factor -x^2(4x+2)/3"),
        json!({"constant": "-2/3", "factors": [
            {"polynomial": ["0", "1"], "multiplicity": 2},
            {"polynomial": ["1", "2"], "multiplicity": 1},
        ]})
    );
}

#[test]
fn real_roots_are_fractions_or_certified_decimals() {
    let found = answer("factor (x^2-2)(3x-1)^2(x^2+1) --roots --digits 20");
    assert_eq!(found["roots"], json!(["-1.4142135623730950488", "1/3", "1.4142135623730950488"]));
    assert_eq!(found["multiplicities"], json!([1, 2, 1]));
    assert_eq!(found["factors"].as_array().unwrap().len(), 3);
    assert_eq!(answer("factor 5 --roots")["roots"], json!([]));
    assert_has(&text("factor x^2+1 --roots"), &["no real root"]);
    assert_has(&text("factor x^20-2(1000x-1)^2 --roots --digits 3"), &["look alike"]);
}

#[test]
fn a_modulus_gives_monic_factors_and_residues() {
    assert_eq!(
        answer("factor (x^2+1)(x-1)^2/2 --mod 7 --roots"),
        json!({"modulus": "7", "constant": "4", "factors": [
            {"polynomial": ["6", "1"], "multiplicity": 2},
            {"polynomial": ["1", "0", "1"], "multiplicity": 1},
        ], "roots": ["1"], "multiplicities": [2]})
    );
}

#[test]
fn what_has_no_answer_is_refused() {
    assert_refused("factor x^2+1 --mod 15", &["15 is not prime"]);
    assert_refused("factor x^2+1 --mod 1", &["--mod"]);
    assert_refused("factor x/7+1 --mod 7", &["7 has no inverse"]);
    assert_refused("factor 0 --roots", &["every number is a root"]);
    assert_refused("factor x^2-2 --roots --digits 0", &["at least 1"]);
    assert_refused("factor x^2-2 --roots --digits 4000000000", &["limit"]);
}
