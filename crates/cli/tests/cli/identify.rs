//! `identify`, and `--each`.

use serde_json::{Value, json};

use crate::{answer, assert_has, assert_refused, honest_no, run, run_with_input, text};

const PARTITIONS: &str = "1,1,2,3,5,7,11,15,22,30,42,56,77,101,135,176,231,297,385,490";

#[test]
fn identify_has_its_keys() {
    assert_eq!(
        answer(&format!("identify {PARTITIONS}")),
        json!({"found": true, "candidates": [{
            "kind": "product", "formula": "G.f.: Product_{k>=1} 1/(1-x^k)", "spare": 18,
            "next_terms": ["627", "792", "1002", "1255", "1575"],
        }]})
    );
    assert_has(&text(&format!("identify {PARTITIONS}")), &["Nothing here is proved"]);
}

#[test]
fn where_nothing_fits_it_says_what_was_tried() {
    let primes = "2,3,5,7,11,13,17,19,23,29,31,37,41,43,47,53";
    assert_eq!(honest_no(&format!("identify {primes}")), json!({"found": false, "candidates": []}));
    assert_has(&run(&format!("identify {primes}")).output(1), &["Tried:", "triangles"]);
    assert_has(&run(&format!("guess {primes}")).output(1), &["cfinite identify"]);
}

#[test]
fn each_line_gets_an_object_in_order() {
    let lines = "\u{feff}# OEIS\r\nA000045 ,0,1,1,2,3,5,8,13,21,34,\r\n\r\n2 3 5 7 11\n1, two, 3\n\
        {\"id\": \"squares\", \"offset\": 1, \"terms\": [1, 4, 9, 16, 25, 36, 49, \"64\"]}";
    for (command, key) in [("guess", "confirmed"), ("identify", "found")] {
        let run = run_with_input(&format!("{command} --each --format json"), lines);
        let rows: Vec<Value> =
            run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        let column = |key: &str| Value::from_iter(rows.iter().map(|row| row[key].clone()));
        assert_eq!(column("id"), json!(["A000045", "4", "5", "squares"]));
        assert_eq!(column(key), json!([true, false, null, true]));
        assert_has(rows[2]["error"].as_str().unwrap(), &["line 5", "`two`"]);
        assert_eq!(run.status, 2);
    }
    let no_rule = run_with_input("guess --each", "2,3,5,7,11\n1,2,4,8\n").output(0);
    assert_has(&no_rule, &["1\nNo linear", "\n2\nGuessed from 4 terms"]);
    assert_refused("guess --each a.txt b.txt", &["one file"]);
}
