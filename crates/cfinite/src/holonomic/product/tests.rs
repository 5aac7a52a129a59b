use cfinite_poly::kernel::testing::check;
use cfinite_poly::{IntoRational, Notation, ZPoly};

use crate::holonomic::Holonomic;
use crate::{Reader, Terms, Verdict};

/// The formula and its first index, once `check` has found that it gives the terms.
#[track_caller]
fn read_back(sequence: &Holonomic) -> (String, i64) {
    let formula = sequence.product_formula().unwrap().unwrap();
    let terms = Terms::new(sequence.terms(sequence.offset(), 30).unwrap(), Some(sequence.offset()));
    let line = format!("a(n) = {formula} for n >= {}", formula.holds_from());
    let found = Reader::new().check(&terms.unwrap(), &line).unwrap();
    assert!(found.verdict() == Verdict::Holds && found.failures().is_empty(), "{line}: {found}");
    (formula.to_string(), formula.holds_from())
}

fn by_ratio(above: &str, below: &str, values: &[(i64, i64)]) -> Holonomic {
    let [above, below] = [above, below].map(|text| text.parse::<ZPoly>().unwrap());
    Holonomic::from_recurrence([below, -above], values.iter().copied()).unwrap()
}

#[test]
fn known_formulas() {
    for (above, below, values, formula, from) in [
        ("4x-2", "x+1", &[(0, 1)][..], "binomial(2*n,n)/(n+1)", 0),
        ("3(3x-1)(3x-2)", "2x(2x+1)", &[(0, 1)], "binomial(3*n,n)/(2*n+1)", 0),
        ("3(3x-1)(3x-2)", "x^2", &[(0, 1)], "(3*n)!/n!^3", 0),
        ("(2x-1)^2", "4x^2", &[(0, 1)], "binomial(2*n,n)^2/16^n", 0),
        ("2x-1", "1", &[(0, 1)], "(2*n)!/(2^n*n!)", 0),
        ("x-1", "1", &[(1, 1)], "(n-1)!", 1),
        ("-(x+2)", "1", &[(0, 2)], "(-1)^n*(n+2)!", 0),
        ("2x", "x-1", &[(0, 0), (1, 1)], "n*2^(n-1)", 0),
        ("x^2+1", "x^2-2x+2", &[(0, 3)], "3*(n^2+1)", 0),
        ("11-x", "x", &[(0, 1)], "binomial(10,n)", 0),
        ("3x-1", "1", &[(0, 1)], "Product_{k=1..n} (3*k-1)", 0),
        ("x^2+1", "2(3x+1)", &[(0, 5)], "5/2^n*Product_{k=1..n} (k^2+1)/(3*k+1)", 0),
        ("2x", "1", &[(1000, 7)], "7*2^(n-1000)*Product_{k=1001..n} k", 1000),
        ("x+1000", "1", &[(0, 1)], "Product_{k=1..n} (k+1000)", 0),
        ("x", "1", &[(0, 9), (1, 1)], "n!", 1),
    ] {
        assert_eq!(read_back(&by_ratio(above, below, values)), (formula.into(), from));
    }
}

#[test]
fn other_systems_get_their_own_words() {
    let formula = by_ratio("(4x-2)(3x-1)", "1", &[(0, 1)]).product_formula().unwrap().unwrap();
    assert_eq!(formula.format(Notation::Pari), "(2*n)!/n!*prod(k=1, n, 3*k-1)");
    assert_eq!(
        formula.format(Notation::Latex),
        r"\frac{(2 n)!}{n!} \prod_{k=1}^{n} \left(3 k-1\right)"
    );
}

#[test]
fn random_ratios_read_back() {
    check(150, |random| {
        let mut side = |sign: i64| {
            let scale = ZPoly::constant(sign * random.between(1, 4));
            (0..random.below(5)).fold(scale, |product, _| {
                product
                    * ZPoly::from_iter([
                        random.between(-6, 6),
                        random.between(1, 4),
                        random.pick(&[0, 0, 0, 1]),
                    ])
            })
        };
        let (below, above) = (side(1), side(-1));
        let above = above.scale(random.pick(&[1, -1]));
        let offset = random.between(-2, 7);
        // Each root of the ratio's denominator needs a value, and the term before it may be anything.
        let last = (offset..9).rfind(|&n| below.evaluate(n).unwrap() == 0.into_rational());
        let values: Vec<_> =
            (offset..=last.unwrap_or(offset)).map(|n| (n, random.between(-1, 5))).collect();
        let sequence = Holonomic::from_recurrence([below, above], values).unwrap();
        if sequence.order() == 1 && !sequence.is_zero() {
            read_back(&sequence);
        }
    });
}
