use cfinite_poly::Notation;
use cfinite_poly::kernel::testing::{Random, check};
use itertools::Itertools;

use super::Problem;
use super::solve::Solved;
use crate::error::Result;
use crate::text::tests::assert_fault;
use crate::{CFinite, Reader};

const NAMES: [&str; 3] = ["u", "v", "w"];

fn solve(text: &str) -> Result<Solved> {
    let reader = Reader::new();
    Problem::read(&reader.line(text)?, 0, reader.names(), reader.limits())?.solve(reader.limits())
}

/// The name, the offset and four terms of each sequence.
fn beginnings(text: &str) -> String {
    let beginning = |(name, a): &(String, CFinite)| {
        format!("{name} {}: {}", a.offset(), a.iter().take(4).join(" "))
    };
    solve(text).unwrap().sequences.iter().map(beginning).join(", ")
}

#[test]
fn systems_and_values_at_any_indices_are_solved() {
    for (text, expected) in [
        (
            "u(n+1) = 0.8u(n) + 0.3v(n), v(n+1) = 0.2u(n) + 0.7v(n), u(0) = 30, v(0) = 70",
            "u 0: 30 45 105/2 225/4, v 0: 70 55 95/2 175/4",
        ),
        ("p[n] = (3/5)*p[n+1] + (2/5)*p[n-1], p[0] = 0, p[5] = 1", "p 0: 0 81/211 135/211 171/211"),
        ("e(n) = 1 + e(n+1)/2 + e(n-1)/2 for 0 < n < 10, e(0) = e(10) = 0", "e 0: 0 9 16 21"),
        ("e(n) = 1 + e(n+1)/2 + e(n-1)/2, e(0) = 1 + e(1), e(3) = 0", "e 0: 9 8 5 0"),
        ("a(n) = 2a(n-1) - a(n-2), a(1) = 1, a(10^15) = 10^15", "a 1: 1 2 3 4"),
        ("a(n) = a(n-1), a(0) = 1, a(2) = 1", "a 0: 1 1 1 1"),
        (
            "x(n) = x(n-1) + y(n-1), y(n) = x(n) + y(n-1), x(0) = y(0) = 1",
            "x 0: 1 2 5 13, y 0: 1 3 8 21",
        ),
        ("b(n) = a(n-1), a(k) = 2a(k-1), a(0) = 1", "b 1: 1 2 4 8, a 0: 1 2 4 8"),
        ("a(n) = 2a(n-1), b(n) = 3a(n) + F(n), a(0) = 1", "a 0: 1 2 4 8, b 0: 3 7 13 26"),
        ("L(n) = L(n-1) + F(n-1), F(n) = L(n-1), L(0) = 1, F(0) = 0", "L 0: 1 1 2 3, F 0: 0 1 1 2"),
        // The newest terms alone do not determine each other here.
        ("a(n) + b(n) = 0, a(n+1) + b(n+1) + a(n) = n", "a 0: 0 1 2 3, b 0: 0 -1 -2 -3"),
        ("a(n) = 2a(n-1) for n >= 2, a(0) = 7, a(3) = 4", "a 0: 7 1 2 4"),
        ("max(n) = 2max(n-1), max(0) = 1", "max 0: 1 2 4 8"),
        ("a(n) = a(n-1) + (1+sqrt(2))^n + (1-sqrt(2))^n, a(0) = 0", "a 0: 0 2 8 22"),
        ("a(n) = n^2 for n >= 3", "a 3: 9 16 25 36"),
    ] {
        assert_eq!(beginnings(text), expected, "{text}");
    }
}

#[test]
fn too_few_and_contradictory_values_are_named() {
    let fibonacci = "a(n) = a(n-1) + a(n-2)";
    for (text, place, cause) in [
        (
            &*format!("{fibonacci}, a(5) = 5"),
            fibonacci,
            "too few starting values: the rule needs 2 and has 1",
        ),
        (
            &format!("{fibonacci}, a(0) = 0, a(5) = 5, a(9) = 35, a(6) = 8"),
            "a(9) = 35",
            "contradictory values: the rule and the other values give a(9) = 34",
        ),
        (
            &format!("{fibonacci} for n >= 2, a(0) = a(1) = 1, 2a(2) = 6"),
            "2a(2) = 6",
            "give a(2) = 2",
        ),
        (
            "a(n) = -a(n-2), a(0) = 1, a(2) = -1",
            "a(n) = -a(n-2)",
            "too few values: nothing that is given determines a(1)",
        ),
        ("a(n) = -a(n-2), a(0) = 1, a(2) = 1", "a(2) = 1", "give a(2) = -1"),
        ("a(n) = a(n-1) for n >= 2, a(0) = 1", "a(n) = a(n-1)", "determines a(1)"),
        (
            "u(n) = u(n-1), v(n) = v(n-1) + u(n), u(0) = 1",
            "v(n) = v(n-1) + u(n)",
            "determines v(0)",
        ),
        (
            "u(n) = v(n-1), v(n) = u(n-1), u(0) = v(0) = 1, u(1) = 2v(4)",
            "u(1) = 2v(4)",
            "exclude this",
        ),
        ("u(n) = v(n-1), v(n) = u(n+1), u(0) = 1", "v(n) = u(n+1)", "repeat or contradict"),
        ("a(n) = a(n-1) for 0 < n < 4, a(0) = 1, a(9) = 1", "a(9) = 1", "does not reach"),
    ] {
        assert_fault(text, solve(text).map(|solved| solved.sequences), place, cause);
    }
}

#[test]
fn a_starting_value_that_breaks_the_rule_gets_a_note() {
    let text = "y(n) - y(n-1) - 2 = 0, y(0) = 0, y(1) = 1";
    assert_eq!(beginnings(text), "y 0: 0 1 3 5");
    assert!(
        solve(text).unwrap().notes[0]
            .starts_with("the rule is not applied at n = 1, where it would give y(1) = 2")
    );
    for text in
        ["y(n) = y(n-1) + 2, y(0) = 0, y(1) = 2", "y(n) = y(n-1) + 2 for n > 1, y(0) = 0, y(1) = 1"]
    {
        assert_eq!(solve(text).unwrap().notes, [""; 0]);
    }
}

/// Random rules of order 2 with forcing terms, and twelve terms of a solution, found by stepping.
fn planted(random: &mut Random, size: usize) -> (String, Vec<Vec<i64>>) {
    let mut draw = |count| (0..count).map(|_| random.between(-2, 2)).collect_vec();
    let mut terms = (0..size).map(|_| draw(2)).collect_vec();
    let rules = (0..size).map(|_| draw(2 * size + 1)).collect_vec();
    let earlier = || (0..size).cartesian_product([1, 2]);
    for n in 2..12 {
        for (i, rule) in rules.iter().enumerate() {
            let sum: i64 = earlier().zip(rule).map(|((j, lag), c)| c * terms[j][n - lag]).sum();
            terms[i].push(sum + rule[2 * size] * n as i64);
        }
    }
    let write = |(rule, name): (&Vec<i64>, &str)| {
        let sum = earlier()
            .zip(rule)
            .map(|((j, lag), c)| format!("({c})*{}(n-{lag})", NAMES[j]))
            .join(" + ");
        format!("{name}(n) = {sum} + ({})*n for n >= 2", rule[2 * size])
    };
    (rules.iter().zip(NAMES).map(write).join(", "), terms)
}

#[test]
fn scattered_values_give_back_the_planted_solution_or_are_too_few() {
    check(60, |random| {
        let size = random.below(3) + 1;
        let (rules, terms) = planted(random, size);
        let is_complete = random.below(2) == 0;
        let mut places = (0..size).map(|j| (j, 0)).collect_vec();
        places.extend((0..size + 1).map(|_| (random.below(size), random.below(12))));
        places.extend((0..size).filter(|_| is_complete).map(|j| (j, 1)));
        let values =
            places.iter().map(|&(j, n)| format!("{}({n}) = {}", NAMES[j], terms[j][n])).join(", ");
        let text = format!("{rules}, {values}");
        match solve(&text) {
            Err(error) => {
                assert!(!is_complete && error.to_string().contains("too few"), "{text}: {error}")
            }
            Ok(solved) => {
                for ((_, found), planted) in solved.sequences.iter().zip(&terms) {
                    assert_eq!(found.iter().take(12).join(" "), planted.iter().join(" "), "{text}");
                }
                let wrong = solve(&format!("{text}, u(11) = {}", terms[0][11] + 1)).err().unwrap();
                assert!(wrong.to_string().contains("contradictory"), "{text}: {wrong}");
            }
        }
    });
}

#[test]
fn general_solutions_read_as_in_a_textbook() {
    for (text, expected) in [
        ("a(n) = 5a(n-1) - 6a(n-2)", "a(n) = C1*2^n + C2*3^n"),
        ("t(k+1) = 2t(k) + 1", "t(n) = C1*2^n - 1"),
        ("a(n) = 4a(n-1) - 4a(n-2) + 2^n", "a(n) = (C1 + C2*n)*2^n + n^2*2^(n-1)"),
        ("a(n) = a(n-2)", "a(n) = C1 + C2*(-1)^n"),
        ("a(n) = a(n-1) + a(n-2)", "a(n) = C1*((1+sqrt(5))/2)^n + C2*((1-sqrt(5))/2)^n"),
        (
            "a(n) = a(n-2) + a(n-3)",
            "a(n) = sum((C1 + C2*r + C3*r^2)*r^n over the roots r of x^3-x-1)",
        ),
        (
            "u(n+1) = 0.8u(n) + 0.3v(n), v(n+1) = 0.2u(n) + 0.7v(n)",
            "u(n) = C1/2^n + 3*C2, v(n) = -C1/2^n + 2*C2",
        ),
    ] {
        assert_eq!(Reader::new().general_solution(text).unwrap().to_string(), expected);
    }
    let text = "a(n) = 2a(n-1), a(0) = 1";
    assert_fault(text, Reader::new().general_solution(text), "a(0) = 1", "no values");
}

#[test]
fn a_general_solution_obeys_its_rules_whatever_its_constants() {
    check(30, |random| {
        let size = random.below(3) + 1;
        let (rules, _) = planted(random, size);
        let general = Reader::new().general_solution(&rules).unwrap();
        // Conjugate roots of one rule give rational terms only under equal constants.
        let (first, step) =
            (random.between(1, 9), if size == 1 { 0 } else { random.between(1, 9) });
        let mut values = Vec::new();
        for (name, mut formula) in general.formulas(Notation::Text) {
            for k in 1..=general.free_constants() as i64 {
                formula = formula.replace(&format!("C{k}"), &format!("({})", first + step * k * k));
            }
            let reading = Reader::new().offset(general.holds_from()).sequence(&formula).unwrap();
            let terms = (general.holds_from()..).zip(reading.sequence().iter()).take(8);
            values.extend(terms.map(|(n, term)| format!("{name}({n}) = {term}")));
        }
        // Values that broke a rule would be called contradictory.
        solve(&format!("{rules}, {}", values.join(", "))).unwrap();
    });
}
