//! `terms`.

use serde_json::json;

use crate::{answer, assert_refused, text};

#[test]
fn terms_default_to_ten_from_the_offset() {
    assert_eq!(text("terms n --offset 3"), "3, 4, 5, 6, 7, 8, 9, 10, 11, 12\n");
    assert_eq!(
        answer("terms -n --from 1e20 --count 2 --mod 10"),
        json!({"from": "100000000000000000000", "terms": ["0", "9"]})
    );
    assert_refused("terms n --from 1e20", &["--from", "--mod"]);
}
