use cfinite::CFinite;
use cfinite_poly::kernel::rational;
use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{BigRational, Context, Error as Algebra, QPoly, RationalFunction, ZPoly};
use cfinite_poly::{Notation, parse_number};

use super::annihilator::characteristic;
use super::biased::BiasedMean;
use super::coin;
use super::rising::Ascent;
use super::separated::Separated;
use super::unit_fall::Descent;
use super::unit_rise::Expansion;
use super::*;
use crate::pile::recurrences::unreduced;
use crate::{Error, PileGame, Step, Steps, SymbolicSteps};

fn law(text: &str) -> Steps {
    text.parse().unwrap()
}

fn coin(u: u64) -> SymbolicSteps {
    format!("1:p,-{u}:q").parse().unwrap()
}

fn finder(order: usize, is_central: bool) -> Finder {
    if is_central { Finder::new().moment(order).central() } else { Finder::new().moment(order) }
}

/// The raw or central moment by solving the one game.
fn either_moment(
    steps: &Steps,
    target: u64,
    start: u64,
    order: usize,
    is_central: bool,
) -> BigRational {
    let length = PileGame::new(steps.clone(), target).unwrap().length(start).unwrap();
    let moments = length.moments(order).unwrap();
    if is_central { moments.central() } else { moments.raw() }.swap_remove(order)
}

fn moment(steps: &Steps, target: u64, start: u64, order: usize) -> BigRational {
    either_moment(steps, target, start, order, false)
}

/// The value of a formula's text.
fn value(formula: &Formula, bindings: &[(char, &dyn ToString)]) -> BigRational {
    let bind = |text: String, (name, value): &(char, &dyn ToString)| {
        text.replace(*name, &format!("({})", value.to_string()))
    };
    parse_number(&bindings.iter().fold(formula.to_string(), bind)).unwrap()
}

#[test]
fn laws_that_rise_by_one_or_never_fall_have_proved_moments() {
    check(40, |random| {
        let (top, least) = random.pick(&[(1, -4), (1, -4), (3, 0)]);
        let mut step = || match random.between(least, top) {
            -4 => Step::Reset,
            change => Step::Move(change),
        };
        let steps = Steps::uniform([Step::Move(top), step(), step()]).unwrap();
        let (order, start, is_central) =
            (random.below(4), random.below(4) as u64, random.below(2) == 0);
        let formula = finder(order, is_central).start(start).find(&steps).unwrap();
        assert!(formula.is_proved(), "{steps}");
        let exact = (start..start + 45).map(|n| either_moment(&steps, n, start, order, is_central));
        let exact: Vec<_> = exact.collect();
        assert_eq!(formula.sequence().unwrap().terms(start as i64, 45).unwrap(), exact);

        let annihilator = formula.annihilator().unwrap().numeric().unwrap().coefficients();
        for window in exact.windows(annihilator.len()) {
            assert_eq!(
                window.iter().zip(&annihilator).map(|(a, c)| a * c).sum::<BigRational>(),
                q("0")
            );
        }
    });
}

/// The kernels are (1 − x)²(4 + x)², (1 − x)(2 − x)(6 + x)² and (1 − 2x)(2 − x).
#[test]
fn coinciding_roots_stay_within_the_recurrence() {
    for text in [
        "1:16/24,-1:1/24,-2:6/24,-3:1/24",
        "1:72/84,-1:2/84,-2:9/84,-3:1/84",
        "1:2/5,-1:2/5,reset:1/5",
    ] {
        let formula = finder(3, false).start(1).find(&law(text)).unwrap();
        assert_eq!(formula.sequence().unwrap().term(90).unwrap(), moment(&law(text), 90, 1, 3));
    }
}

/// Its recurrence is long enough to be split into partial fractions first.
#[test]
fn a_long_closed_form_gives_the_moments() {
    let formula = finder(5, false).find(&law("1,-4")).unwrap();
    let found::Shape::Sequence(solved) = &formula.shape else { panic!("{formula}") };
    assert!(solved.sequence.order() >= 200);
    assert_eq!(solved.form.term(30).unwrap(), moment(&law("1,-4"), 30, 0, 5));
}

#[test]
fn formulas_in_target_and_start_read_back() {
    let cases = [
        ("1:2/3,-2:1/3", 3, false),
        ("1:2/3,-2:1/3", 4, true),
        ("1,-1", 3, true),
        ("1,0,reset", 2, true),
        ("1,2", 2, false),
        ("1,2,2", 3, true),
        ("2:1/3,-1:2/3", 1, false),
        ("2:1/7,-1:6/7", 1, false),
    ];
    for (text, order, is_central) in cases {
        let steps = law(text);
        let formula = finder(order, is_central).any_start().find(&steps).unwrap();
        assert!(formula.is_proved() && formula.start().is_none());
        let exact = |n, s| either_moment(&steps, n, s, order, is_central);
        for (n, s) in [(0, 0), (1, 0), (4, 4), (5, 4), (9, 2)] {
            assert_eq!(value(&formula, &[('n', &n), ('s', &s)]), exact(n, s), "{text}: {formula}");
        }
        let Some(rule) = formula.start_annihilator() else { continue };
        let rule = rule.numeric().unwrap().coefficients();
        let image = rule.iter().zip(0..).map(|(c, s)| c * exact(rule.len() as u64, s));
        assert_eq!(image.sum::<BigRational>(), q("0"), "{text}");
    }
    let variance = finder(2, true).find(&law("1,-1")).unwrap();
    assert_eq!(variance.to_string(), "(n-s)*(n+s+1)*(2*n^2+2*n+2*s^2+2*s-1)/3");
}

#[test]
fn symbolic_denominators_are_the_numeric_ones() {
    let p = q("3/11");
    for text in ["1:p,-3:q", "2:p,-3:q", "3:p,1:q", "2:p,reset:q"] {
        let steps: SymbolicSteps = text.parse().unwrap();
        let rule = SymbolicDenominatorRecurrence::new(&steps).unwrap();
        let numeric = DenominatorRecurrence::new(&steps.at(&p).unwrap()).unwrap();
        let at_p = |list: &[Vec<QPoly>]| -> Vec<QPoly> {
            list.iter().map(|f| f.iter().map(|c| c.evaluate(&p).unwrap()).collect()).collect()
        };
        assert_eq!(at_p(rule.signature()), numeric.signature(), "{text}");
        assert_eq!(at_p(rule.initial()), numeric.initial(), "{text}");
    }
}

#[test]
fn rational_roots_read_back() {
    let steps = law("1:2/3,-2:1/3");
    let formula = Finder::new().moment(2).start(2).find(&steps).unwrap();
    assert_eq!(formula.holds_from(), 2);
    for n in 2..8 {
        assert_eq!(value(&formula, &[('n', &n)]), moment(&steps, n, 2, 2));
    }
}

#[test]
fn wrong_candidates_fail_the_defining_equations() {
    let (steps, context) = (law("1:1/3,-2:2/3"), Context::new());
    let right = Expansion::new(&steps, 2, &context).unwrap();
    assert_eq!(right.is_valid(&steps, &context), Ok(true));
    assert_eq!(right.is_valid(&law("1,-2"), &context), Ok(false));

    // A constant meets the equations and fails only the floor; the other is wrong only far out.
    let late = CFinite::from_generating_function("x^200".parse().unwrap()).unwrap();
    for error in [CFinite::geometric(1, 1), late] {
        let mut wrong = right.clone();
        wrong.reciprocal[2] = wrong.reciprocal[2].add(&error).unwrap();
        assert_eq!(wrong.is_valid(&steps, &context), Ok(false));

        let mut ascent = Ascent::new(&law("1,2"), 2, false, &context).unwrap();
        ascent.moments[2] = ascent.moments[2].add(&error).unwrap();
        assert_eq!(ascent.is_valid(&law("1,2"), &context), Ok(false));

        let mut descent = Descent::new(&law("2,-1"), &context).unwrap();
        descent.forced = descent.forced.add(&error).unwrap();
        assert_eq!(descent.is_valid(&law("2,-1"), &context), Ok(false));
    }

    let mean = BiasedMean::derive();
    assert!(mean.is_valid());
    assert!(!BiasedMean { weight: -&mean.weight, ..mean }.is_valid());
    let [in_target, in_start] = coin::annihilators(2, (2, false), &context).unwrap();
    assert_eq!(coin::annihilate(&[in_start, in_target], &coin(2), (2, false), &context), Ok(false));
}

#[test]
fn the_fair_game_has_polynomials_in_target_and_start() {
    let steps = law("1,-1");
    for order in 0..=8 {
        let formula = Finder::new().moment(order).find(&steps).unwrap();
        assert!(formula.is_proved());
        assert_eq!(formula.polynomial().unwrap().len(), 2 * order + 1);
        for (n, s) in [(1, 0), (3, 3), (7, 2), (40, 23)] {
            assert_eq!(value(&formula, &[('n', &n), ('s', &s)]), moment(&steps, n, s, order));
        }
    }
    let second = Finder::new().moment(2).find(&steps).unwrap();
    assert_eq!(second.to_string(), "(n-s)*(n+s+1)*(5*n^2+5*n-s^2-s-1)/3");
    assert_eq!(second.annihilator().unwrap().format(Notation::Latex), "\\left(T-1\\right)^{5}");
}

#[test]
fn the_biased_mean_excludes_the_fair_chance() {
    let formula = Finder::new().find_symbolic(&coin(1)).unwrap();
    assert_eq!(formula.to_string(), "(n-s)/(p-q) + q*((q/p)^n-(q/p)^s)/(p-q)^2");
    assert_eq!((formula.excluded_p(), formula.is_proved()), (vec![q("1/2")], true));
    for start in 0..3 {
        let formula = Finder::new().start(start).find_symbolic(&coin(1)).unwrap();
        let mean = value(&formula, &[('n', &6), ('p', &"2/7"), ('q', &"5/7")]);
        assert_eq!(mean, moment(&law("1:2/7,-1:5/7"), 6, start, 1));
    }
}

#[test]
fn symbolic_annihilators_are_the_least_at_a_fresh_chance() {
    let p = q("3/11");
    let cases = itertools::iproduct!(1..=4, 1..=4, [false, true]);
    for (u, order, is_central) in cases.filter(|it| it.0 + it.1 <= 6 && (it.1, it.2) != (1, true)) {
        let (order, context) = (order as usize, Context::new());
        let formula = finder(order, is_central).find_symbolic(&coin(u)).unwrap();
        assert!(formula.is_proved());
        let expansion = Expansion::new(&coin(u).at(&p).unwrap(), order, &context).unwrap();
        let parts = Separated::new(&expansion, is_central, &context).unwrap().parts().unwrap();
        let at_p =
            |a: Option<&Annihilator>| a.unwrap().at(&p).unwrap().integer_parts().0.primitive_part();
        assert_eq!(at_p(formula.annihilator()), characteristic(&parts[0][1]));
        assert_eq!(at_p(formula.start_annihilator()), characteristic(&parts[parts.len() - 1][0]));
    }
    let mean = Finder::new().find_symbolic(&coin(2)).unwrap();
    assert_eq!(mean.to_string(), "(T-1)^2*(p*T^2-q*T-q)*E(n) = 0");
    let second = Finder::new().moment(2).find_symbolic(&coin(2)).unwrap();
    let expected = "(T-1)^3*(p*T^2-q*T-q)^2*(p*T+q)*(p^2*T^2-2*p*q*T-q^2*T+q^2)";
    assert_eq!(second.format(Notation::Pari), expected);
}

#[test]
fn laws_that_fall_by_one_have_a_quotient_for_a_mean() {
    check(20, |random| {
        let (rise, other) = (random.between(2, 4), random.between(-1, 2));
        let (steps, start) = (Steps::uniform([rise, other, -1]).unwrap(), random.between(0, 4));
        let formula = Finder::new().start(start as u64).find(&steps).unwrap();
        assert!(formula.is_proved() && formula.annihilator().is_none());
        let (above, below) = formula.quotient().unwrap();
        for n in start + 1..start + 15 {
            let mean = rational::quotient(&above.term(n).unwrap(), &below.term(n).unwrap());
            assert_eq!(mean, moment(&steps, n as u64, start as u64, 1), "{steps} to {n}");
        }
    });
}

/// The mean is (A_(n−1)·A_d − D_n·E_d)/(q^d·D_n) at x = 1, where A_m = A_(m−1) − p·q^u·A_(m−u−1).
#[test]
fn the_quotient_agrees_with_the_cycle_sums() {
    let (p, down) = (q("2/5"), q("3/5"));
    for u in 2..=5 {
        let mut a = vec![q("1"); u + 1];
        let mut e = vec![q("0")];
        for m in 1..=12 {
            a.push(&a[m + u - 1] - &p * down.pow(u as i32) * &a[m - 1]);
            e.push(&down * &e[m - 1] + &a[m - 1]);
        }
        let formula = Finder::new().start(1).find(&law(&format!("{u}:2/5,-1:3/5"))).unwrap();
        let (above, below) = formula.quotient().unwrap();
        for n in 2..=12 {
            let (d, determinant) = (n - 2, &a[n] - &down * &a[n - 1]);
            let mean =
                (&a[n - 1] * &a[d] - &determinant * &e[d]) / (down.pow(d as i32) * determinant);
            assert_eq!(above.term(n as i64).unwrap() / below.term(n as i64).unwrap(), mean);
        }
    }
}

#[test]
fn denominator_recurrences_hold_past_what_was_checked() {
    let laws = [("1,-1", 2), ("2,-2,1", 6), ("3,1,-2,-2", 10), ("d6", 1), ("0,-1", 1), ("-1", 1)];
    for (text, order) in laws.into_iter().chain([("2,-2", 3), ("1,reset", 2), ("2,0,-1,reset", 6)])
    {
        let steps = law(text);
        let rule = DenominatorRecurrence::new(&steps).unwrap();
        assert_eq!(rule.signature().len(), order, "{text}");
        let (mut all, far) = (rule.initial().to_vec(), rule.checked_to() as usize + 3);
        while all.len() <= far {
            let products = rule.signature().iter().zip(all.iter().rev()).map(|(c, d)| c * d);
            all.push(products.fold(QPoly::zero(), |sum, product| sum + product));
        }
        let in_z =
            RationalFunction::from(unreduced(steps.weights(), far, 0, &Context::new()).unwrap().1);
        let z = RationalFunction::x() / RationalFunction::constant(steps.total());
        assert_eq!(in_z.compose(&z).unwrap(), all[far].clone().into(), "{text}");
    }
    let powers = ["1", "x", "x^2", "x^3+1"].map(|f| f.parse::<ZPoly>().unwrap());
    assert!(denominators::obeys(&powers[..3], &[ZPoly::x()], 1));
    assert!(!denominators::obeys(&powers, &[ZPoly::x()], 1));
}

#[test]
fn what_has_no_formula_or_is_too_large_is_refused() {
    let find = |text: &str, order| match SymbolicSteps::is_symbolic(text) {
        true => Finder::new().moment(order).find_symbolic(&text.parse().unwrap()),
        false => Finder::new().moment(order).find(&law(text)),
    };
    for (text, order) in [("2,-3", 1), ("2,-1", 2), ("0,-1", 1), ("2:p,-1:q", 1)] {
        assert!(matches!(find(text, order), Err(Error::NoFormula(_))), "{text}");
    }
    let is_limit = |error| matches!(error, Some(Error::Algebra(Algebra::Limit { .. })));
    for (text, order) in
        [("1,-1", usize::MAX), ("1,-9", 99), ("1:p,-9999:q", 2), ("1:p,-1e18:q", 0)]
    {
        assert!(is_limit(find(text, order).err()), "{text}");
    }
    for text in ["1,-1e18", "1e18,-1"] {
        assert!(is_limit(find(text, 1).err()));
        assert!(is_limit(DenominatorRecurrence::new(&law(text)).err()));
    }
    assert!(is_limit(Finder::new().start(1 << 60).find(&law("1,-2")).err()));
    assert!(Finder::new().start(u64::MAX).find(&law("1,-1")).is_err());
}

#[test]
fn a_quotient_that_is_too_large_is_refused_before_any_work() {
    let impatient = Context::new().observer(|_: &crate::Progress| std::ops::ControlFlow::Break(()));
    let error = Finder::new().context(&impatient).find(&law("400,-1")).unwrap_err();
    assert!(matches!(error, Error::Algebra(crate::AlgebraError::Limit { .. })), "{error}");
}
