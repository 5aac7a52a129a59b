use cfinite_poly::kernel::testing::check;
use cfinite_poly::{Context, Limit};

use crate::text::tests::{assert_fault, read};
use crate::{CFinite, Proof, Prover, Reader, prove};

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
        "sum(binomial(n-k, k), k=0..n) = F(n+1)",
        "sum(sum(k*j, j=0..k)*(n-k), k=0..n) = n(n^2-1)(n+2)(3n-1)/120",
        "F(2k) = F(k)L(k) = F(k+1)^2 - F(k-1)^2",
        "((1+sqrt(5))/2)^n = F(n)(1+sqrt(5))/2 + F(n-1)",
        "F(m+n) = F(m)F(n+1) + F(m-1)F(n)",
        "F(n+i)F(n+j) - F(n)F(n+i+j) = (-1)^n F(i)F(j)",
        "F(n)^2 - F(n-r)F(n+r) = (-1)^(n-r) F(r)^2",
        "F(2m*n) = F(m*n)L(m*n)",
        "sum(binomial(n, k)F(m+k), k=0..n) = F(m+2n)",
        "sum(binomial(n, k)m^k, k=0..n) = (m+1)^n",
        "sum(F(k), k=m..n) = F(n+2) - F(m+1), n >= m",
        "sum(F(k), k=m..m+n) = F(m+n+2) - F(m+1)",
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
    assert_fault("F = 1", prove("F = 1"), "F", "argument");
    assert_fault("F(n)", prove("F(n)"), "F(n)", "equation");
}

fn failure(proof: &Proof) -> Vec<i64> {
    proof.failure().iter().map(|index| index.1).collect()
}

#[test]
fn a_reason_gives_a_bound_that_was_known_beforehand() {
    let proof = prove("F(n)^4 - F(n-2)F(n-1)F(n+1)F(n+2) = 1").unwrap();
    for part in ["order at most 6", "products of 4", "6 cases n = 0..5", "function 1/(1-x)"] {
        assert!(proof.reason().contains(part), "{}", proof.reason());
    }
}

#[test]
fn a_grid_holds_the_least_counterexample() {
    for (claim, point) in [
        ("F(m+n) = F(m)F(n+1) + F(m)F(n)", vec![0, 1]),
        ("F(m*n) = F(m)F(n)", vec![2, 2]),
        ("binomial(m, 9)*binomial(n, 7) = 0", vec![9, 7]),
        ("floor(m/20)*floor(n/30) + F(k) = F(k)", vec![0, 20, 30]),
        ("sum(F(k), k=m..n) = F(n+2) - F(m+1)", vec![2, 0]),
        ("sum(k, k=m..n) = n(n+1)/2, m < n", vec![2, 3]),
        ("m + n < 5 for m, n >= 1", vec![1, 4]),
        ("sum(binomial(n, k)^2, k=0..n) = 4^n", vec![1]),
    ] {
        let proof = prove(claim).unwrap();
        assert_eq!((proof.is_decided(), failure(&proof)), (true, point), "{claim}");
    }
}

#[test]
fn unknown_constants_are_solved_for() {
    for (claim, values) in [
        ("F(3n) = A*F(n)^3 + B*(-1)^n*F(n)", "5 3"),
        ("sum(k^2, k=1..n) = A*n^3 + B*n^2 + C*n + D", "1/3 1/2 1/6 0"),
        ("L(m+n) = C1*L(m)L(n) + C2*F(m)F(n)", "1/2 5/2"),
        ("(A + B)*F(n) = 2F(n)", "2 0"),
        ("floor(n/50)*A + n = n + 3floor(n/50)", "3"),
    ] {
        let proof = prove(claim).unwrap();
        let found: Vec<_> = proof.solution().iter().map(|(_, value)| &**value).collect();
        assert_eq!((proof.is_proved(), &*found.join(" ")), (true, values), "{claim}");
    }
    let binet = prove("F(n) = A*((1+sqrt(5))/2)^n + B*((1-sqrt(5))/2)^n").unwrap();
    assert!(prove(&format!("{} = 1/sqrt(5)", binet.solution()[0].1)).unwrap().is_proved());
    let none = prove("F(n) = A*n + B + floor(n/40)").unwrap();
    assert!(none.is_decided() && !none.is_proved() && none.solution().is_empty());
    assert_fault("A*B*n = n", prove("A*B*n = n"), "A*B*n", "linear");
    assert_fault("2^n = A^n", prove("2^n = A^n"), "A^n", "linear");
}

#[test]
fn true_inequalities_are_proved() {
    for claim in [
        "F(n) >= n^2 for n >= 12",
        "F(n) <= F(n+1) < 2^(n+1)",
        "2^n != 3n",
        "(-2)^n != n + 7",
        "floor(n/3) + floor(n/5) <= n",
        "1 + (-1)^n >= 0",
        "1001^n >= 1000^n",
        "(10^30 + 1)^n >= 10^(30n)",
        "3*5^n + (3+4sqrt(-1))^n + (3-4sqrt(-1))^n > 0",
        "F(n) <= ((1+sqrt(5))/2)^(n-1)",
        "n < 1000 for 0 <= n <= 999",
        "n! < 5^n for 1 <= n <= 11",
    ] {
        let proof = prove(claim).unwrap();
        assert!(proof.is_proved(), "{claim}: {proof}");
    }
}

#[test]
fn late_counterexamples_are_found() {
    for (claim, least, holds_from) in [
        ("F(n) >= n^2 for n >= 11", 11, Some(12)),
        ("10^30*1000^n > 1001^n", 69113, None),
        ("10^9*1000^n > (-1001)^n", 20734, None),
        ("n < 10^15", 1_000_000_000_000_000, None),
        ("(n - 10^9)^2 > 0", 1_000_000_000, Some(1_000_000_001)),
        ("n != 10^12", 1_000_000_000_000, Some(1_000_000_000_001)),
        ("10^40*2^n + (2+sqrt(-1))^n + (2-sqrt(-1))^n > 0", 820, None),
        ("1001^n > 10^3*1000^n", 0, Some(6912)),
    ] {
        let proof = prove(claim).unwrap();
        let found = (proof.is_decided(), failure(&proof), proof.holds_from());
        assert_eq!(found, (true, vec![least], holds_from), "{claim}");
    }
    let remote = prove("n < 10^30").unwrap();
    assert!(remote.is_decided() && !remote.is_proved() && remote.failure().is_empty());
}

#[test]
fn what_cannot_be_settled_is_undecided() {
    let brief = Context::new().limit(Limit::Work, 50_000_000);
    for claim in [
        "2*5^n + (3+4sqrt(-1))^n + (3-4sqrt(-1))^n > 0",
        "(2+sqrt(-1))^n + (2-sqrt(-1))^n != 1",
        "(n - 10^30)^2 > 0",
        "F(m+n) >= F(m)F(n)",
        "sum(C(n, k)*C(n+k, k), k=0..n) = sum(C(n, k)^2*2^k, k=0..n)",
    ] {
        assert!(!Reader::new().context(&brief).prove(claim).unwrap().is_decided(), "{claim}");
    }
}

#[test]
fn terms_that_nobody_gave_refute_nothing() {
    let reader = Reader::new().define("a", read("1 1\n2 2\n3 4\n4 8\n5 16\n6 32\n")).unwrap();
    let even = "a(n) = sum(binomial(n, k)*(1+(-1)^k)/2, k=0..n)";
    let proof = reader.prove(even).unwrap();
    assert_eq!((proof.is_proved(), proof.start()), (true, 1));
    let forced = Prover::new(&reader).start(0).prove(even).unwrap();
    assert_eq!((forced.is_decided(), forced.holds_from()), (false, Some(1)));
    for (claim, start) in
        [("a(n-2) = ceil(2^(n-3))", 3), ("a(n-1) >= 1", 2), ("a(n-1) = A*ceil(2^(n-2))", 2)]
    {
        let proof = reader.prove(claim).unwrap();
        assert_eq!((proof.is_proved(), proof.start()), (true, start), "{claim}");
    }
    assert_eq!(failure(&reader.prove("a(n-1) = n - 1").unwrap()), [4]);
    assert!(!reader.prove("sum(a(k), k=0..n) = 2^n").unwrap().is_decided());

    let prover = Prover::new(&reader).guessed("a", 6);
    for (claim, is_decided) in [("a(n) < 32", true), ("a(n) <= 32", false), ("a(n+9) = 0", false)] {
        assert_eq!(prover.prove(claim).unwrap().is_decided(), is_decided, "{claim}");
    }
}

#[test]
fn a_guess_whose_given_terms_are_not_traced_refutes_nothing() {
    let reader = Reader::new().define("a", read("2^n")).unwrap();
    let reader = reader.define_holonomic("b", "n!".parse().unwrap()).unwrap();
    let prover = Prover::new(&reader).guessed("a", 0).guessed("b", 3);
    for claim in ["a(n) = n + 1", "b(n) = n^2 - n + 1"] {
        let [plain, guessed] = [reader.prove(claim), prover.prove(claim)].map(Result::unwrap);
        assert_eq!((plain.is_decided(), guessed.is_decided()), (true, false), "{claim}");
    }
}
