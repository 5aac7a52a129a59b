use super::scaled::integral_scale;
use super::*;
use crate::solve::composed::{composed_product, hadamard, symmetric_square};
use crate::testing::{check, check_all_paths, q};
use crate::{BigInt, Limit, Notation};

fn parse(text: &str) -> RationalFunction {
    text.parse().unwrap()
}

#[test]
fn the_product_of_owned_functions_is_the_same() {
    check(200, |random| {
        let [f, g, common] = [(); 3].map(|()| {
            random.function(2, 4) * RationalFunction::x().pow(random.between(-2, 2)).unwrap()
        });
        let (f, g) = if common.is_zero() { (f, g) } else { (f * &common, g / common) };
        assert_eq!(&f * &g, f.times(g));
    });
}

#[test]
fn the_field_laws_hold_and_results_are_in_lowest_terms() {
    check(150, |random| {
        let [a, b, c] = [(); 3].map(|()| random.function(3, 3));
        let c = c.pow(2).unwrap() / RationalFunction::x();
        assert_eq!((&a + &b) * &c, &a * &c + &b * &c);
        assert_eq!(&a - &c + &c, a);
        assert_eq!((&a * &c).derivative(), a.derivative() * &c + &a * c.derivative());
        assert_eq!(RationalFunction::new(c.numerator(), c.denominator()).unwrap(), c);
        let point = q("101/103");
        if let Ok(inner) = c.evaluate(&point)
            && let Ok(composed) = a.compose(&c)
        {
            assert_eq!(composed.evaluate(point), a.evaluate(inner));
            assert_eq!(composed.numerator.gcd(&composed.denominator), ZPoly::one());
        }
    });
}

#[test]
fn series_times_denominator_is_the_numerator() {
    check(60, |random| {
        let (order, count) = (random.pick(&[2, 8, 60]), random.pick(&[0, 1, 40, 300]));
        let f = random.function(order, 3);
        let error = QPoly::from_iter(f.series(count).unwrap()) * f.denominator() - f.numerator();
        assert!(error.is_zero() || error.integer_parts().0.valuation() >= count);
    });
    assert_eq!(parse("1/x").series(3), Err(Error::PoleAtZero));
}

#[test]
fn series_are_refused_by_their_growth() {
    assert!(matches!(
        parse("1/(1-x-x^2)").series(5_000_000),
        Err(Error::Limit { limit: Limit::Memory, .. })
    ));
    assert_eq!(parse("1/(1-x)^2").series(500_000).unwrap()[499_999], q("500000"));
}

#[test]
fn the_integral_scale_is_small() {
    let scale = |text: &str| integral_scale(&text.parse().unwrap());
    assert_eq!(
        [scale("1-x"), scale("8-6x^2-x^3"), scale("1009^3-x^3"), scale("-12+x^2")],
        [1, 2, 1009, 6].map(BigInt::from)
    );
}

#[test]
fn hadamard_products_are_termwise() {
    check_all_paths(120, |random| {
        let (order, bits) = random.pick(&[(2, 1), (4, 4), (3, 80), (12, 2)]);
        let [a, b, c] = [(); 3].map(|()| random.function(order, bits));
        let related = &a * random.function(1, 2);
        let b = random.pick(&[b, a.clone(), &a * RationalFunction::from(c.numerator()), related]);
        let step = if order < 4 { random.pick(&[1, 2, 3]) } else { 1 };
        let [a, b] = [a, b].map(|f| {
            let numerator = f.numerator.inflated(step) * random.zpoly(step, bits);
            RationalFunction::new(numerator, f.denominator.inflated(step)).unwrap()
        });
        let product = hadamard(&a, &b, &Context::new()).unwrap();
        assert_eq!(product.numerator.gcd(&product.denominator), ZPoly::one());
        let count = 2 * a.denominator.len() * b.denominator.len() + step * (4 * order + 12);
        let [a, b, product] = [a, b, product].map(|f| f.series(count).unwrap());
        assert!((0..count).all(|k| rational::eq(&rational::mul(&a[k], &b[k]), &product[k])));
    });
}

#[test]
fn a_long_period_does_not_square_the_degree() {
    let (f, g) = (parse("(2+x^7)/(1-x^6000)"), parse("(4+x^7)/(1-x^6000)"));
    assert_eq!(hadamard(&f, &f, &Context::new()), Ok(g));
}

#[test]
fn composed_products_multiply_roots() {
    let (poly, context) = (|text: &str| text.parse::<ZPoly>().unwrap(), Context::new());
    assert_eq!(symmetric_square(&poly("(x-2)(3x+1)"), &context), Ok(poly("(x-4)(3x+2)(9x-1)")));
    assert_eq!(composed_product(&poly("x^2-2"), &poly("2x-3"), &context), Ok(poly("2x^2-9")));
}

#[test]
fn printing_then_parsing_is_the_identity() {
    check(300, |random| {
        let f = random.function(4, 3) * RationalFunction::x().pow(random.between(-2, 2)).unwrap();
        assert_eq!(parse(&f.to_string()), f);
        assert_eq!(f.numerator().to_string().parse(), Ok(f.numerator()));
        assert_eq!(f.denominator.to_string().parse(), Ok(f.denominator));
    });
    assert_eq!(
        parse("-2x(1+x)/(4-x^2)").format(Notation::Latex),
        r"-\frac{2 x \left(1+x\right)}{4-x^{2}}"
    );
}

#[test]
fn implied_products_and_powers_bind_as_written() {
    for (typed, meant) in [
        ("x(1+x)^2", "x*((1+x)^2)"),
        ("-x**2", "-(x^2)"),
        ("2^3^2", "512"),
        ("x^-2x", "1/x"),
        ("1.5e1 − .5", "29/2"),
        ("(-1)^(10^30+1)", "-1"),
    ] {
        assert_eq!(parse(typed), parse(meant));
    }
}

#[test]
fn faults_are_placed() {
    for (text, place) in [
        ("1/2x", "2x"),
        ("1/(1-x)(1-x^2)", "(1-x)(1-x^2)"),
        ("1+y", "y"),
        ("1/(x-x)", "(x-x)"),
        ("x^x", "x"),
        ("(1+x", ""),
        ("2 3", "3"),
        ("1+é", "é"),
    ] {
        let Err(Error::Parse(fault)) = text.parse::<RationalFunction>() else {
            panic!("{text} was read")
        };
        assert_eq!(&text[fault.span()], place);
    }
}

#[test]
fn absurd_formulas_are_refused() {
    for text in [
        "1/(1-x^(10^12))",
        "9^9^9",
        "9^9^9^9",
        &"(".repeat(100_000),
        &"2^".repeat(100_000),
        "1e999999999",
        "(1+x)^(10^7)",
    ] {
        assert!(matches!(text.parse::<RationalFunction>(), Err(Error::Limit { .. })), "{text:.20}");
    }
}

#[test]
fn no_text_panics() {
    let tokens = [
        "x", "0", "1", "12", ".", "e", "+", "-", "*", "/", "^", "(", ")", "{", "}", ",", "=", " ",
        "−", "\n",
    ];
    check(5000, |random| {
        let text: String = (0..random.below(9)).map(|_| random.pick(&tokens)).collect();
        match RationalFunction::parse_with(
            &text,
            &Context::new()
                .limit(Limit::Work, 1 << 20)
                .limit(Limit::Input, 999)
                .limit(Limit::Degree, 999),
        ) {
            Ok(f) => assert_eq!(parse(&f.to_string()), f),
            Err(Error::Parse(fault)) => assert!(text.get(fault.span()).is_some()),
            Err(error) => assert!(matches!(error, Error::Limit { .. })),
        }
    });
}

#[test]
fn terms_are_in_lowest_terms_however_much_cancels() {
    check(40, |random| {
        // Without a term in x, only every second power of the constant is needed.
        let constant = random.pick(&[2_i64, 6, 9, 45, 3 << 40]);
        let denominator = ZPoly::new([constant, random.pick(&[0, 3, 6]), 1, random.between(-3, 3)]);
        let f = RationalFunction::new(random.zpoly(3, 4), denominator).unwrap();
        let plain = crate::Series::from_function(&f, 150).unwrap().coefficients();
        assert!(f.series(150).unwrap().iter().zip(&plain).all(|(a, b)| rational::eq(a, b)));
    });
}
