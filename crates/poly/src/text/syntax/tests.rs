use itertools::Itertools;

use super::{Kind, Line, Node, parse_line, sequence_names};
use crate::base::context::Context;
use crate::base::error::{Error, Limit, Result};

fn read(text: &str) -> Result<Line<'_>> {
    let is_known = |name: &str| name == "F";
    let own = if text.contains('=') { sequence_names(text, &is_known) } else { [].into() };
    parse_line(text, &|name| is_known(name) || own.contains(name), &Context::new())
}

/// The tree, fully bracketed.
fn spelled(node: &Node) -> String {
    let all = |separator| node.children().into_iter().map(spelled).join(separator);
    let marked = |parts: &[(bool, Node)], signs: [&str; 2]| {
        parts
            .iter()
            .map(|(mark, part)| signs[usize::from(*mark)].to_owned() + &spelled(part))
            .join("")
    };
    match &node.kind {
        Kind::Number(value) => value.to_string(),
        Kind::Name(name) => name.to_string(),
        Kind::Call(name, _) => format!("{name}({})", all(",")),
        Kind::Sum(terms) => format!("({})", marked(terms, ["+", "-"])),
        Kind::Product(factors) => format!("({})", marked(factors, ["*", "/"])),
        Kind::Power(_) => format!("({})", all("^")),
        Kind::List(_) => format!("{{{}}}", all(",")),
        Kind::Equation(_) => all("="),
        Kind::Range(_) => all(".."),
        Kind::Comparison(_, relations) => format!("{} by {}", all(" "), relations.iter().join(" ")),
    }
}

fn meaning(text: &str) -> String {
    let line = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let statements = line.statements.iter().map(|statement| {
        let ranges = statement.ranges.iter().map(|r| (r.variable, r.first, r.last)).collect_vec();
        format!("{} {ranges:?}", spelled(&statement.node))
    });
    format!("{:?} {}", line.label, statements.format("; "))
}

#[test]
fn every_notation_gives_the_same_tree() {
    let classes: &[&[&str]] = &[
        &[
            "a(n) = n*a(n-1)",
            "a_n = n a_{n-1}",
            "a_n = na_{n-1}",
            "a_(n) = n·a_(n-1).",
            "aₙ = n aₙ₋₁",
            "a[n_] := a[n] = n a[n-1]",
            "a := n -> n*a(n-1);",
            "RSolve[{a[n] == n a[n-1]}, a[n], n]",
            r"$a_{n} = n \cdot a_{n-1}$",
            r"a{\left(n \right)} = n a{\left(n - 1 \right)}",
            "Conjecture D-finite with recurrence: a(n) = n*a(n-1). - _Name_, Jan 24 2020",
            "a(n) = r*a(n-1), where r = n. (End)",
        ],
        &["F(n)*F(n+1) = 1", "F_nF_{n+1} = 1"],
        &["n^2 + 2^(2*n-1)", "n² + 2²ⁿ⁻¹", "n**2 + 2^{2n-1}"],
        &["(n+1)/2", r"\frac{n+1}{2}", r"\dfrac{n+1}2", r"{n+1 \over 2}", "Rational(n+1, 2)"],
        &["binomial(n,k)", "C(n,k)", r"\binom{n}{k}", r"{n \choose k}", "Binomial[n, k]"],
        &["factorial(n)^2*double_factorial(n)", "n!^2 n!!", "(n!)²*Factorial2[n]"],
        &[
            "floor(n)*ceil(n)",
            "⌊n⌋⌈n⌉",
            r"\left\lfloor n \right\rfloor \lceil n\rceil",
            "Floor[n] ceiling(n)",
        ],
        &["mod(2*n, 3)", "2n mod 3", "2*n % 3", "Mod[2 n, 3]", r"2n \bmod 3"],
        &["sqrt(5)", "√5", r"\sqrt5", r"\sqrt{5}", "Sqrt[5]"],
        &[
            "sum(k*n, k=0..n) + 1",
            "Sum_{k=0..n} k*n + 1",
            "Sum_{0 <= k <= n} k n + 1",
            r"\sum_{k=0}^n k n + 1",
            r"\sum\limits_{k=0}^{n} k n + 1",
            "∑_{k=0..n} k n + 1",
            "Sum[k n, {k, 0, n}] + 1",
            "Sum(k*n, (k, 0, n)) + 1",
            "sum(k=0, n, k*n) + 1",
            "sum(k*n, k, 0, n) + 1",
            "add(k*n, k=0..n) + 1",
        ],
        &[
            "Sum_{i=1..n} Sum_{j=1..i} j",
            "Sum_{i=1..n, j=1..i} j",
            "Sum[j, {i, n}, {j, i}]",
            "Sum(j, (j, 1, i), (i, 1, n))",
        ],
        &["Sum_{d|n} d", "sumdiv(n, d, d)", r"\sum_{d \mid n} d", "Sum[d, {d, Divisors[n]}]"],
        &["Product_{k>=1} (1-x^k)", r"\prod_{k=1}^\infty (1-x^k)", "product(1-x^k, k=1..oo)"],
        &[
            "G.f.: 1/(1-x).",
            "Expansion of 1/(1-x) in powers of x.",
            "Empirical g.f. 1/(1-x)",
            "O.g.f.:1/(1-x)",
        ],
        &["E.g.f.: exp(x)", "Expansion of e.g.f. Exp[x].", r"E.g.f. = \exp x"],
        &[
            "a(0) = 1, a(n) = n for n >= 2",
            "a(0) = 1; a(n) = n, n > 1.",
            "a(0) = 1; for n > 1, a(n) = n",
            "a(0) = 1. For n > 1 a(n) = n",
            "a(0) = 1; n ≥ 2: a(n) = n",
            "a(0) = 1 and a(n) = n (n >= 2)",
            "a(0) = 1, a(n) = n for n = 2, 3, 4, ...",
            "Recurrence (for n > 1): a(0) = 1, a(n) = n",
            r"a_0 = 1,\quad a_n = n \text{ for all } n \geq 2",
        ],
        &[
            "a(n) = 1 for 1 <= n < 4, a(n) = n for n > 3",
            "for n = 1..3, a(n) = 1; for n >= 4, a(n) = n",
            "a(n) = 1 if n > 0 and n < 4; if n > 3 then a(n) = n",
        ],
        &["F(m) > n for m, n >= 1", "F(m) > n for m >= 1, n > 0"],
        &["sum(r^n over the roots r of x^5-x-1)", "Sum_{r: r^5-r-1=0} (r^n)"],
        &["mod(F(n), 7) = mod(n, 7)", "F(n) == n (mod 7)", r"F_n \equiv n \pmod{7}"],
        &["a(1) = a(2) = a(3) = 5", "a(1..3) = 5"],
        &["F(n) != 0", "F(n)!=0", "F(n) ≠ 0", r"F_n \neq 0"],
    ];
    let mut seen = Vec::new();
    for class in classes {
        let expected = meaning(class[0]);
        for text in *class {
            assert_eq!(meaning(text), expected, "{text}");
        }
        assert!(!seen.contains(&expected));
        seen.push(expected);
    }
    assert_eq!(meaning("sum(mu(2 to), mu=0..(to))"), "None sum((*mu*(*2*to)),mu=0..to) []");
    assert_eq!(meaning("nF(n) = nL"), "None nF(n)=nL []");
    assert_eq!(meaning("n >= 0"), "None n 0 by >= []");
    assert_eq!(meaning("[x^2](1+x)"), "None (*(x^2)*(+1+x)) []");
    assert_eq!(meaning("[x^n] 1/(1-x)"), "None coefficient((*1/(+1-x)),x=n) []");
    assert_eq!(meaning("my_a(k_1) = k_1(2)"), "None my_a(k_1)=(*k_1*2) []");
}

#[test]
fn two_readings_are_named_and_words_refused() {
    for (text, place, cause) in [
        ("n + 1 mod 2", "n + 1 mod 2", "(a + b) mod m or a + (b mod m)"),
        ("n mod 2 + 1", "n mod 2", "ambiguous"),
        ("n!=6", "!=", "'a! = b' or 'a != b'"),
        ("a_n = a_2n", "2n", "a_{2n} or a_2*n"),
        ("sin 2x", "2", "f(a*b) or f(a)*b"),
        ("Product_{k=1..n} k/2", "2", "inside the product"),
        ("1 + x + ...", "...", "O(x^8)"),
        ("a(n) = n if n is even", "if n is even", "condition in words"),
        ("a(n) = n for n > 2 even", "even", "expected an equation"),
        ("a(n) = n for n = 1, 3, 5, ...", "for n = 1, 3, 5, ...", "condition in words"),
        ("Sum_{d|n, d odd} d", "d odd", "an index and its values"),
        ("a(n) = r, r = r + 1", "r", "own definition"),
    ] {
        let Err(Error::Parse(fault)) = read(text) else { panic!("{text}: {}", meaning(text)) };
        assert_eq!(&text[fault.span()], place, "{text}");
        assert!(fault.message().contains(cause), "{text}: {fault}");
    }
    assert!(read("a(n) = n. This holds only for odd indices.").is_err());
    assert_eq!(read("a(n) = n (see the paper)").unwrap().remark, Some(9..24));
}

#[test]
fn every_way_to_nest_meets_a_limit() {
    for opening in [
        "exp(",
        "√",
        "sin ",
        r"\frac{",
        r"\sqrt",
        "2^{",
        "|",
        "Sum_{k=0..n} ",
        "[x^n] ",
        "F_{",
        "n % ",
    ] {
        let refused = read(&(opening.repeat(10_000) + "n")).map(drop);
        assert!(matches!(refused, Err(Error::Limit { limit: Limit::Nesting, .. })), "{opening}");
    }
    let doubling = (0..60).map(|i| format!(", r{i} = r{0} + r{0}", i + 1)).join("");
    for text in [format!("a(n) = r0{doubling}"), "a(1..10^15) = 0".into()] {
        let small = Context::new().limit(Limit::Memory, 1 << 20);
        assert!(matches!(parse_line(&text, &|name| name == "a", &small), Err(Error::Limit { .. })));
    }
}
