use std::ops::ControlFlow;

use cfinite::holonomic;
use cfinite_poly::kernel::testing::q;
use cfinite_poly::kernel::{Field, lift};
use cfinite_poly::{BigInt, BigRational, Context, Error as Algebra, Progress};
use itertools::Itertools;

use super::claim::{Case, Value};
use super::conjecture::chances_mod;
use super::races::{printed_value, race};
use super::solved::{Coin, FAIR};
use super::*;
use crate::Error;

#[test]
fn everything_is_confirmed_but_the_errata() {
    let statements = verify().unwrap();
    assert!(statements.iter().map(Statement::name).all_unique());
    let others = statements.iter().filter(|statement| statement.status() != Status::Confirmed);
    let others = others
        .inspect(|statement| assert_eq!(statement.status(), Status::Corrected, "{statement}"));
    let errata = [
        ("Proposition 5, third moment", "482/15", "26"),
        (
            "Theorem 1 and its corollaries, one denominator",
            "(16-8*x-12*x^2+4*x^3+x^4)/16",
            "(8-6*x^2-x^3)/8",
        ),
        ("Section 1.2, the meaning of T", "3/4", "1/2"),
        ("Section 3.1, the meaning of C", "1/4", "1/2"),
        ("Section 3.2, the meaning of Y", "8/9", "4/3"),
        ("Equation 17, the starting values", "x/2", "x/(2-x)"),
        ("Equation 25 and section 4.2, the range of s", "x/(2-x)", "x*(2-x)/(4-2*x-x^2)"),
        ("Corollaries 10 and 13, the starting values", "(8-x^3)/8", "(2-x)/2"),
        ("Proposition 7, the range of p", "undefined", "6"),
        ("Theorem 9, the degree", "20", "10"),
        ("Theorem 9, one denominator", "10", "6"),
        ("Section 4.2, growth in u", "1", "0"),
        ("Section 5, the meaning of Q", "x/(2-x)", "0"),
    ];
    assert_eq!(others.map(|s| (s.name(), s.printed(), s.computed())).collect_vec(), errata);
}

#[test]
fn one_wrong_value_fails_any_statement() {
    let spoil = |cases: &mut [Case]| {
        let case = &mut cases[cases.len() / 2];
        case.stated = case.stated.take().map(|value| value + Value::one());
    };
    for mut claim in claims(&Context::new()).unwrap() {
        spoil(claim.correction.as_mut().map_or(&mut claim.printed, |(_, cases)| cases));
        assert_eq!(Statement::judge(&claim).status(), Status::Failed, "{}", claim.name);
    }
    let wrong = Statement::judge(&printed_value("w".into(), "14/26", &q("14/25")).unwrap());
    assert_eq!(wrong.to_string(), "w: failed (stated 7/13, true 14/25)");
}

#[test]
fn each_line_of_the_theorem_fails_on_a_small_error() {
    let context = Context::new();
    let right = theorem::Evidence::new(&context).unwrap();
    let failures = |spoil: &dyn Fn(&mut theorem::Evidence)| {
        let mut evidence = right.clone();
        spoil(&mut evidence);
        let claims = evidence.claims(&context).unwrap();
        claims.map(|claim| Statement::judge(&claim).status() == Status::Failed)
    };
    let nudge = |value: &mut BigRational, places| *value *= q("1") + q("1/10").pow(places);
    assert_eq!(failures(&|_| ()), [false; 3]);
    assert_eq!(failures(&|it| nudge(&mut it.ties[39], 60)), [true, false, false]);
    let spoiled = |r: usize, l: usize, places| {
        failures(&|it| nudge(&mut it.coefficients[r].rationals[l].0, places))
    };
    assert_eq!(spoiled(0, 0, 12), [false, true, false]);
    assert_eq!(spoiled(3, 1, 4), [false, true, false]);
    assert_eq!(spoiled(8, 8, 15), [false, false, true]);
}

#[test]
fn the_coefficients_are_those_found_by_extrapolation() {
    let row = |r| ExpansionCoefficient::new(r).unwrap();
    assert_eq!(row(0).to_string(), "2*K^2/pi");
    assert_eq!(row(2).rationals(), ["-9/5", "32/3", "104/9"].map(q));
    let fifth = "9324/25 -1197607/1925 678528/35 280048/21 5757440/81 84205312/1215";
    assert_eq!(row(5).rationals(), fifth.split(' ').map(q).collect_vec());
    assert_eq!(row(6).rationals()[0], q("-4962573/2600"));
    let value = |r| row(r).value(31).unwrap().decimal(31).unwrap();
    assert_eq!(value(0), "2.188439615226476638836769940704");
    assert_eq!(value(5), "131834092.2883395336501857005258");
    assert!(ExpansionCoefficient::new(usize::MAX).unwrap_err().limit().is_some());
}

/// At so large a target each term of the series shows in the finite sum, 33 digits below the last.
#[test]
fn far_coefficients_agree_with_the_finite_sum() {
    let (context, bits, n) = (Context::new(), 2200, 1_u64 << 59);
    let constants = expansion::Constants::new(bits, &context).unwrap();
    let mut rest = crate::FairRace::new(n).ties(bits, &context).unwrap();
    for r in 0..16 {
        rest = rest.times(&BigInt::from(2 * n + 1).pow(2).into());
        let coefficient = ExpansionCoefficient::new(r).unwrap().at(&constants);
        rest = &rest - &coefficient;
        let share = (&rest / &coefficient).interval();
        assert!(*share.low() > q("0") && *share.high() < q("1/10").pow(32), "{r}");
    }
}

#[test]
fn verifying_can_be_cancelled() {
    let impatient = Context::new().observer(|_: &Progress| ControlFlow::Break(()));
    assert_eq!(verify_with(&impatient), Err(Error::Algebra(Algebra::Cancelled)));
}

fn residue(field: Field, value: &BigRational) -> Option<u64> {
    Some(field.mul(field.reduce(value.numer()), field.inv(field.reduce(value.denom()))?))
}

#[test]
fn modular_chances_are_the_exact_ones_or_absent() {
    let context = Context::new();
    let fair = Coin::new(1, 1, FAIR, &context);
    let chance = |n| race(&fair, n, [0, 0]).unwrap().win_probabilities().unwrap().swap_remove(0);
    let exact = (2..=30).map(chance).collect_vec();
    let field = Field::new(lift::prime(0));
    let expected = exact.iter().map(|w| residue(field, w)).collect();
    assert_eq!(chances_mod(field, 2, exact.len(), &context), Ok(expected));
    // w(3) = 48/91.
    for prime in [7, 13] {
        assert_eq!(chances_mod(Field::new(prime), 3, 1, &context), Ok(None));
    }
}

#[test]
fn every_system_with_enough_equations_has_full_rank() {
    for (terms, first) in [(100, 1), (60, 25)] {
        let exclusion = Conjecture::new(terms).first_target(first).search().unwrap();
        for (order, degree) in (1..terms).cartesian_product(0..terms) {
            let square_or_tall = (order + 1) * (degree + 1) <= terms - order;
            assert_eq!(exclusion.excludes(order, degree), square_or_tall, "{order}, {degree}");
        }
    }
}

/// The control is the winner's mean margin in a fair match, a(n) = 2n·C(2n, n)/4^n.
#[test]
fn a_sequence_with_a_recurrence_keeps_it() {
    let margin = |n: u32| {
        let ways = num_integer::binomial(BigInt::from(2 * n), n.into());
        BigRational::new(ways * 2 * n, BigInt::from(4).pow(n))
    };
    let terms = (1..=100).map(margin).collect_vec();
    let residues = |field| Ok(terms.iter().map(|term| residue(field, term)).collect());
    let exclusion = Conjecture::new(terms.len()).search_among(residues).unwrap();
    assert!(!exclusion.excludes(1, 1) && exclusion.excludes(40, 0));
    let rule = holonomic::Guesser::new().offset(1).guess(&terms).unwrap();
    assert_eq!(rule.to_string(), "(2*n-2)*a(n) - (2*n-1)*a(n-1) = 0");
}

#[test]
fn absurd_searches_are_refused() {
    for search in [
        Conjecture::new(usize::MAX),
        Conjecture::new(100_000),
        Conjecture::new(9).first_target(u64::MAX),
    ] {
        assert!(matches!(search.search(), Err(Error::Algebra(Algebra::Limit { .. }))));
    }
    assert_eq!(Conjecture::new(0).search(), Err(Error::Sequence(cfinite::Error::NoTerms)));
}

#[test]
#[ignore = "takes some seconds"]
fn a_thousand_terms_exclude_what_the_manual_says() {
    let exclusion = Conjecture::new(1000).search().unwrap();
    for (order, degree) in (1..1000).cartesian_product(0..1000) {
        assert_eq!(exclusion.excludes(order, degree), (order + 1) * (degree + 1) + order <= 1000);
    }
}
