//! `period`, and terms modulo a number.

use serde_json::json;

use crate::answer;

#[test]
fn period_has_its_keys() {
    assert_eq!(answer("period F(n) --mod 10"), json!({"preperiod": 0, "period": "60"}));
    assert_eq!(answer("period 2^n --mod 24"), json!({"preperiod": 3, "period": "2"}));
}
