use cfinite_poly::kernel::testing::check;

use crate::text::tests::{assert_fault, read};
use crate::{CFinite, Reader, prove};

#[test]
fn true_identities_are_proved() {
    for identity in [
        "F(n+1)F(n-1) - F(n)^2 = (-1)^n",
        "F(2n) = F(n)L(n)",
        "F(3n) = 5F(n)^3 + 3(-1)^n F(n)",
        "sum(F(k)^2, k=0..n) = F(n)F(n+1)",
        "sum(k^3, k=1..n) = sum(k, k=1..n)^2",
        "sum(F(k)F(n-k), k=0..n) = (n*L(n) - F(n))/5",
        "sum(binomial(n, k)F(k), k=0..n) = F(2n)",
        "sum(k*binomial(n, k), k=2..n) = n*2^(n-1) - n",
        "floor(n/2) + ceil(n/2) = n",
    ] {
        let proof = prove(identity).unwrap();
        assert!(proof.is_proved() && proof.cases_checked() >= proof.order_bound(), "{identity}");
    }
    let proof = prove("F(2n) = F(n)L(n)").unwrap();
    assert_eq!(proof.to_string(), "proved for all n >= 0: order bound 4, 4 cases checked");
}

#[test]
fn false_identities_fail_at_their_least_counterexample() {
    let proof = prove("floor(n/100) + 2 = 2").unwrap();
    assert_eq!(proof.to_string(), "false at n = 100: the left side is 3, the right side 2");
    check(60, |r| {
        let a = CFinite::from_parts(0, r.function(4, 3));
        let (place, start) = (r.between(0, 30), r.between(0, 10));
        let b = a.add(&read(&format!("x^{place}"))).unwrap();
        let reader = Reader::new().offset(start).define("A", a).unwrap().define("F", b).unwrap();
        let proof = reader.prove("A(n) = F(n)").unwrap();
        assert_eq!(
            proof.counterexample().map(|case| case.index()),
            (place >= start).then_some(place)
        );
    });
    let reader = Reader::new().define("T", read("1+x")).unwrap();
    assert_fault("1 = T(n-1)", reader.prove("1 = T(n-1)"), "T(n-1)", "no term at index -1");
    assert_fault("F(n)", prove("F(n)"), "F(n)", "equation");
}
