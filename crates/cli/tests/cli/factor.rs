//! `factor`.

use serde_json::json;

use crate::answer;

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
