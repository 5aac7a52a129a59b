//! `terms`.

use serde_json::json;

use crate::{answer, assert_has, assert_refused, run, text};

#[test]
fn terms_default_to_ten_from_the_offset() {
    assert_eq!(text("terms n --offset 3"), "3, 4, 5, 6, 7, 8, 9, 10, 11, 12\n");
    assert_eq!(
        answer("terms -n --from 1e20 --count 2 --mod 10"),
        json!({"from": "100000000000000000000", "terms": ["0", "9"]})
    );
    assert_refused("terms n --from 1e20", &["--from", "--mod"]);
}

#[test]
fn terms_come_from_any_notation_and_any_kind_of_formula() {
    for (arguments, terms) in [
        ("'a_n = a_{n-1} + 3(n-1), a_1 = 4' --count 6", "4, 7, 13, 22, 34, 49"),
        (
            "'a(0)=1, a(1)=4, a(n) = 5 + a(n-1) + a(n-2) for n >= 2.' --count 6",
            "1, 4, 10, 19, 34, 58",
        ),
        ("'((1-z^5)/(1-z))^4' --from 9 --count 1", "80"),
        ("'G.f.: x/(1-x-x^2).' --count 5", "0, 1, 1, 2, 3"),
        ("'E.g.f.: exp(exp(x)-1).' --count 7", "1, 1, 2, 5, 15, 52, 203"),
        ("'(1-sqrt(1-4x))/(2x)' --from 3 --count 3", "5, 14, 42"),
        ("'1/k!' --from 2 --count 3 --mod 7", "4, 6, 5"),
        ("'1 + x + 2x^2 + 5x^3 + O(x^4)'", "1, 1, 2, 5"),
    ] {
        assert_eq!(text(&format!("terms {arguments}")).trim_end(), terms);
    }
    assert_refused("terms 'n!/(n-2)'", &["division by zero at n = 2", "   ^^^^^"]);
    assert_refused("terms '1, 2, ?, 4'", &["`?` is not a number"]);
    assert_refused("terms '(10^9)!'", &["memory limit", "--no-limits"]);
    assert_eq!(answer("guess '1 + 2x + 4x^2 + 8x^3 + 16x^4 + O(x^5)'")["signature"], json!(["2"]));
}

#[test]
fn an_ignored_range_is_noted() {
    let listed = run("terms 'LinearRecurrence[{1,1},{0,1},{10,15}]' --count 3");
    assert_eq!((listed.status, &*listed.stdout), (0, "0, 1, 1\n"));
    assert_has(&listed.stderr, &["note: the range", "ignored"]);
}

#[test]
fn residues_are_guessed_modulo_a_prime_when_no_rational_rule_fits() {
    let bits = "1,0,0,1,1,1,1,1,0,0,0,1,1,0,1,1";
    let listed = answer(&format!("terms {bits} --mod 2 --from 16 --count 4"));
    assert_eq!(listed, json!({"guessed": true, "from": "16", "terms": ["1", "0", "1", "0"]}));
    assert_eq!(answer(&format!("period {bits} --mod 2"))["period"], "31");
    assert_eq!(run(&format!("terms {bits} --mod 4")).status, 1);
}

#[test]
fn long_lists_are_written_in_blocks_that_join_up() {
    let squares = (5..130_005_u64).map(|n| (n * n % 1000).to_string()).collect::<Vec<_>>();
    let request = "terms n^2 --from 5 --count 130000 --mod 1000";
    assert!(text(request).trim_end() == squares.join(", "));
    assert!(answer(request)["terms"] == json!(squares));
    let b_file = text("terms '3n+1' --count 70000 --format oeis");
    assert!(b_file.lines().eq((0..70_000).map(|n| format!("{n} {}", 3 * n + 1))));
    assert_refused("terms 'n/2' --count 70000 --format oeis", &["fractions"]);
}
