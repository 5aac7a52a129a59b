//! `show` and `hadamard`.

use serde_json::json;

use crate::answer;

#[test]
fn show_and_hadamard_have_their_keys() {
    assert_eq!(
        answer("show n*2^n"),
        json!({
            "offset": 0, "order": 2, "signature": ["4", "-4"], "holds_from": 2,
            "generating_function": {"numerator": ["0", "2"], "denominator": ["1", "-4", "4"]},
            "closed_form": "n*2^n", "closed_form_from": 0, "growth": {"modulus": "2", "power": 1},
        })
    );
    assert_eq!(answer("show F(n) --digits 20")["growth"]["modulus"], "1.6180339887498948482");
    assert_eq!(
        answer("hadamard F(n) LinearRecurrence[{1,1},{0,1}]"),
        json!({
            "offset": 0, "order": 3, "signature": ["2", "2", "-1"], "holds_from": 3,
            "generating_function": {"numerator": ["0", "1", "-1"], "denominator": ["1", "-2", "-2", "1"]},
        })
    );
}
