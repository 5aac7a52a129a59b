use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{BigRational, Context, ErrorKind, Notation, RationalFunction, ZPoly};
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::Asymptotics;
use super::dominant::leader;
use crate::CFinite;
use crate::disc::RootFinder;
use crate::holonomic::{Guesser, Holonomic};

fn certified(text: &str, digits: usize) -> Option<String> {
    let found = text.parse::<CFinite>().unwrap().asymptotics(digits).unwrap();
    assert!(found.as_ref().is_none_or(Asymptotics::is_certified));
    found.map(|found| found.to_string())
}

#[test]
fn residues_give_the_constant() {
    for (text, leading) in [
        ("1/(1-x-x^2-x^3)", "0.618419922319*1.83928675521^n"),
        ("n^2*F(n)", "0.447213595500*1.61803398875^n*n^2"),
        ("(-1)^n*F(n+1)", "0.723606797750*(-1.61803398875)^n"),
        ("1/((1-x)(1-x^2)(1-x^3))", "1/12*n^2"),
        ("n*(-2/3)^n + (2/3)^n", "(-2/3)^n*n"),
        ("1 - 1/2^n", "1"),
        ("5*3^n + F(n) + 2^n*n^9", "5*3^n"),
        ("1/(1-2x+x^2-x^3)", "0.956611184291*1.75487766625^n"),
        ("a(n) = 2a(n-1), a(1000) = 1", "(9.33263618503e-302)*2^n"),
        ("a(n) = 10a(n-1), a(10^15) = 3", "(3.00000000000e-1000000000000000)*10^n"),
        ("a(n) = -2a(n-1), a(-10^9) = 1", "(4.61297600117e301029995)*(-2)^n"),
        ("a(n) = a(n-1) + a(n-2), a(-3) = 2, a(-2) = -1", "0.447213595500*1.61803398875^n"),
    ] {
        assert_eq!(certified(text, 12).as_deref(), Some(leading), "{text}");
    }
    let fibonacci = certified("F(n)", 30).unwrap();
    assert_eq!(fibonacci, "0.447213595499957939281834733746*1.61803398874989484820458683437^n");
}

#[test]
fn no_term_leads_where_roots_tie_or_the_terms_end() {
    let tied =
        ["2^n + (-2)^n", "1/((1-2x)(1+x+4x^2))", "1/(1-x^2-x^4)", "1/(1-x+x^3)", "1/(1-x^3)"];
    for text in tied.into_iter().chain(["F(n) + (-1)^n*L(n)", "1/(1+x+x^2)", "0", "[n=3]"]) {
        assert_eq!(certified(text, 5), None, "{text}");
    }
    let error = |digits| CFinite::geometric(1, 2).asymptotics(digits).unwrap_err().kind();
    assert_eq!((error(0), error(usize::MAX)), (ErrorKind::InvalidInput, ErrorKind::Limit));
}

/// With small coefficients, moduli that 200 bits cannot tell apart are equal.
#[test]
fn the_leader_is_the_one_among_all_complex_roots() {
    check(150, |random| {
        let factor = |_| {
            let middle = (0..random.below(4)).map(|_| random.between(-2, 2)).collect_vec();
            let f = ZPoly::from_iter([&[1], &middle[..], &[random.pick(&[-2, -1, 1, 2])]].concat());
            f.pow(random.pick(&[1, 1, 2])).unwrap()
        };
        let denominator = (0..2).map(factor).fold(ZPoly::one(), |product, f| product * f);
        let (context, mut roots) = (Context::new(), Vec::new());
        for (f, multiplicity) in denominator.reverse().factor().unwrap().factors() {
            let discs = RootFinder::new(f.clone(), None).isolate(200, &context).unwrap().unwrap();
            roots.extend(discs.into_iter().map(|disc| (disc, *multiplicity)));
        }
        let leaders = roots
            .iter()
            .max_set_by(|a, b| (&a.0.modulus() - &b.0.modulus()).sign().unwrap_or(a.1.cmp(&b.1)));
        match (leader(&denominator, &context).unwrap(), &leaders[..]) {
            (Some((root, multiplicity)), [only]) => {
                let gap = root.refine(12).unwrap().to_f64() - only.0.real_parts().to_f64();
                assert!(gap.abs() < 1e-9 && multiplicity == only.1);
            }
            (found, _) => assert!(found.is_none() && leaders.len() > 1, "{denominator}"),
        }
    });
}

fn holonomic(rule: &[&str], offset: i64, first: &[&str]) -> Holonomic {
    let rule = rule.iter().map(|p| p.parse::<ZPoly>().unwrap());
    Holonomic::from_recurrence(rule, (offset..).zip(first.iter().map(|term| q(term)))).unwrap()
}

fn estimated(sequence: &Holonomic, digits: usize) -> Option<String> {
    sequence.asymptotics(digits).unwrap().map(|found| found.to_string())
}

fn guessed(terms: impl IntoIterator<Item = BigRational>) -> Holonomic {
    Guesser::new().guess(terms).unwrap().sequence().unwrap()
}

#[test]
fn formal_solutions_give_known_constants() {
    let catalan = holonomic(&["x+1", "2-4x"], 0, &["1"]);
    assert_eq!(
        estimated(&catalan, 40).unwrap(),
        "0.5641895835477562869480794515607725858441*4^n*n^(-3/2)"
    );
    for (rule, offset, first, leading) in [
        // Derangements: 1/e. Involutions: 1/(√2·e^(1/4)·(2π)^(1/4)).
        (&["1", "1-x", "1-x"][..], 0, &["1", "0"][..], "0.3678794412*n!"),
        (&["1", "-1", "1-x"], 0, &["1", "1"], "0.3478295017*n!^(1/2)*n^(-1/4)*exp(sqrt(n))"),
        // Sets of lists have a double root: 1/(2·√(πe)).
        (&["1", "1-2x", "(x-1)(x-2)"], 0, &["1", "1"], "0.1710991402*n!*n^(-3/4)*exp(2*sqrt(n))"),
        // Σ 1/k²: π²/6. And (−1)^n/(2n)!: √π.
        (&["x^2", "-x^2-(x-1)^2", "(x-1)^2"], 1, &["1", "5/4"], "1.644934067"),
        (&["2x(2x-1)", "1"], 0, &["1"], "1.772453851*n!^(-2)*(-1/4)^n*n^(1/2)"),
        // Apéry's numbers: (1 + √2)²/(2^(9/4)·π^(3/2)).
        (
            &["x^3", "-(2x-1)(17x^2-17x+5)", "(x-1)^3"],
            0,
            &["1", "5"],
            "0.2200437671*33.97056275^n*n^(-3/2)",
        ),
    ] {
        assert_eq!(estimated(&holonomic(rule, offset, first), 10).as_deref(), Some(leading));
    }
}

#[test]
fn other_solutions_neither_hide_the_leader_nor_stand_in_for_it() {
    let harmonic = |n: i64| (1..=n).map(|k| q(&format!("1/{k}"))).sum::<BigRational>();
    let whole = |n: i64| BigRational::from_integer(n.into());
    let of = |term: &dyn Fn(i64) -> BigRational| estimated(&guessed((0..40).map(term)), 12);
    assert_eq!(of(&|n| whole(3 * n) + harmonic(n)).unwrap(), "3.00000000000*n");
    assert_eq!(of(&|n| whole(10i64.pow(15)) + harmonic(n)), None);
    let turning = |n: i64| whole([1, 0, -1, 0][n as usize % 4]);
    assert_eq!(of(&|n| whole(2) + turning(n) / whole(n + 1)).unwrap(), "2.00000000000");
    assert_eq!(of(&|n| (whole(2) + turning(n)) / whole(n + 1)), None);
    // The rule of 2^n and n!, for 2^n alone.
    let small = holonomic(&["x-3", "4+x-x^2", "2(x-1)(x-2)"], 3, &["8", "16"]);
    assert_eq!(estimated(&small, 5).unwrap(), "1.0000*2^n");
    // Permutations of order 1 or 3 grow with exp(n^(1/3)), and binomial(9,n) ends.
    assert_eq!(estimated(&holonomic(&["1", "-1", "0", "-(x-1)(x-2)"], 0, &["1"; 3]), 5), None);
    assert_eq!(estimated(&holonomic(&["x", "x-10"], 0, &["1"]), 5), None);
}

#[test]
fn constant_coefficients_are_certified_and_each_notation_has_its_words() {
    let function: RationalFunction = "1/(1-x-x^2)".parse().unwrap();
    let sequence = CFinite::from_generating_function(function).unwrap().with_offset(4);
    assert_eq!(Holonomic::from(&sequence).asymptotics(9), sequence.asymptotics(9));
    let found = holonomic(&["1", "-1", "1-x"], 0, &["1", "1"]).asymptotics(3).unwrap().unwrap();
    assert_eq!(found.format(Notation::Mathematica), "0.348*n!^(1/2)*n^(-1/4)*Exp[Sqrt[n]]");
    assert!(!found.is_certified());
}

#[test]
#[ignore = "needs the folder named by CFINITE_CORPUS"]
fn corpus_asymptotics_come_out_to_ten_digits() {
    let folder = std::env::var("CFINITE_CORPUS").unwrap();
    let rows = std::fs::read_to_string(format!("{folder}/oeis-asymptotics.jsonl")).unwrap();
    assert!(!rows.is_empty());
    let number = |text: &str| text.parse().unwrap_or_else(|_| q(text).to_f64().unwrap());
    for line in rows.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let terms = row["terms"].as_array().unwrap().iter().map(|t| q(t.as_str().unwrap()));
        let rule = Guesser::new().offset(row["offset"].as_i64().unwrap()).guess(terms).unwrap();
        let it = rule.sequence().unwrap().asymptotics(14).unwrap().expect("a term leads");
        let parts =
            [it.constant(), it.factorial_power(), it.base(), it.power(), it.sqrt_exponent()];
        for (found, key) in parts.into_iter().zip(["C", "k", "rho", "alpha", "beta"]) {
            let right: f64 =
                row[key].as_f64().unwrap_or_else(|| number(row[key].as_str().unwrap()));
            assert!((number(found) - right).abs() <= 1e-12 * right.abs(), "{}: {it}", row["id"]);
        }
    }
}
