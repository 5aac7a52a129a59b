//! Factored printing and partial fractions.

use itertools::Itertools;

use super::{expand, z};
use crate::factor::cyclotomic;
use crate::rings::qpoly::QPoly;
use crate::rings::rational_function::RationalFunction;
use crate::rings::zpoly::ZPoly;
use crate::testing::{Random, check};
use crate::text::typeset::{Notation, Typesetter};

fn function(text: &str) -> RationalFunction {
    text.parse().unwrap()
}

fn composite_function(random: &mut Random) -> RationalFunction {
    let [above, below] = [(); 2].map(|()| {
        let count = random.below(5);
        let power = |_| {
            let (order, length) = (1 + random.below(8), 1 + random.below(3));
            let choices = [cyclotomic(order), z(&format!("1-x^{order}")), random.zpoly(length, 4)];
            (random.pick(&choices), 1 + random.below(3))
        };
        expand(&(0..count).map(power).collect_vec())
    });
    RationalFunction::new(above, below).unwrap()
}

#[test]
fn familiar_forms_are_written_as_they_are_read() {
    for text in [
        "0",
        "-3/7",
        "-x^2*(1-2*x)/5",
        "x/(1-x-x^2)",
        "x*(1+2*x)/((1-x)^2*(1-x^3))",
        "1/((1-x)*(1-x^2)*(1-x^3))",
        "1/((1-x)^3*(1+x))",
        "1/((1-x)*(1-x^5)*(1-x^10)*(1-x^25))",
        "(1+x^3)/(2*x*(1-x)*(1-2*x)*(1-3*x))",
        "(1+x+x^2)/(1+x^1500)",
        "1/((1-x)*(1-x^1500))",
        "1/(1-x^720720)",
    ] {
        assert_eq!(function(text).format_factored(Notation::Text), text);
    }
    let latex = function("1/(1-x-x^3+x^4)").format_factored(Notation::Latex);
    assert_eq!(latex, r"\frac{1}{\left(1-x\right) \left(1-x^{3}\right)}");
}

#[test]
fn what_is_too_costly_to_factor_stays_whole() {
    for text in ["x/((1-x)*(1-x-x^3000))", "1/(1-x-x^100000+x^100001)"] {
        assert_eq!(function(&function(text).format_factored(Notation::Text)), function(text));
        assert!(function(text).format_factored(Notation::Text).len() <= text.len());
    }
}

#[test]
fn factored_text_reads_back() {
    check(150, |random| {
        let f = composite_function(random);
        assert_eq!(function(&f.format_factored(Notation::Text)), f);
    });
}

#[test]
fn partial_fractions_are_proper_and_add_up() {
    check(60, |random| {
        let f = composite_function(random);
        let parts = f.partial_fractions().unwrap();
        let mut sum = RationalFunction::from(parts.polynomial().clone());
        for part in parts.fractions() {
            assert!(!part.numerator().is_zero());
            assert!(part.numerator().degree() < part.base().degree());
            let below = part.base().pow(part.power() as u64).unwrap();
            sum += RationalFunction::new(part.numerator().clone(), below).unwrap();
        }
        assert_eq!(sum, f);
        assert!(parts.fractions().iter().map(|part| (part.base(), part.power())).all_unique());
        assert_eq!(function(&parts.to_string()), f);
    });
    let parts = function("1/(x^2(x^2+1))").partial_fractions().unwrap();
    assert_eq!(parts.to_string(), "1/x^2 - 1/(x^2+1)");
    assert_eq!(parts.polynomial(), &QPoly::zero());
    assert_eq!(RationalFunction::zero().partial_fractions().unwrap().to_string(), "0");
}

#[test]
fn polynomials_are_factored_unless_that_doubles_their_terms() {
    let written = |f: &ZPoly| Typesetter(Notation::Text).factored_descending(f, "x").to_string();
    for text in ["0", "-3", "(x-1)^3", "-2*x*(x+1)*(2*x+1)", "(x-1)*(x+1)", "5*x^2*(x^10-1)"] {
        assert_eq!(written(&z(text)), text);
    }
    check(50, |random| {
        let f = composite_function(random).integer_parts().0.clone();
        assert_eq!(z(&written(&f)), f);
    });
}
