//! Sequences and games with a parameter.

use serde_json::{Value, json};
use snapbox::cmd::Command;

use crate::{Folder, answer, assert_has, assert_refused, honest_no, run_with_input, text};

const CHEBYSHEV: &str = "T(n) = 2y*T(n-1) - T(n-2), T(0) = 1, T(1) = y";

const DEUCE: &str = r#"start = "deuce"
ends = ["won", "lost"]
costs = { deuce = 1 }
[moves]
deuce = { ahead = "p", behind = "q" }
ahead = { won = "p", deuce = "1-p" }
behind = { deuce = "p", lost = "q" }
"#;

fn fraction(numerator: &[&str], denominator: &[&str]) -> Value {
    json!({"numerator": numerator, "denominator": denominator})
}

/// What stands after each label of a report.
fn values(report: &str) -> Vec<&str> {
    report.lines().filter_map(|line| Some(line.split_once(":  ")?.1.trim())).collect()
}

#[test]
fn polynomial_terms_and_rows_are_guessed() {
    let terms = "1, y, y^2+1, y^3+2*y, y^4+3*y^2+1, y^5+4*y^3+3*y, y^6+5*y^4+6*y^2+1";
    assert_eq!(values(&text(&format!("guess '{terms}'")))[2], "1/(1-y*x-x^2)");
    let found = run_with_input("guess --format json", terms).json(0);
    assert_eq!((&found["parameter"], &found["spare_terms"]), (&json!("y"), &json!(3)));
    assert_eq!(
        found["signature"],
        json!([fraction(&["0", "1"], &["1"]), fraction(&["1"], &["1"])])
    );
    assert_eq!(found["generating_function"]["denominator"][1], fraction(&["0", "-1"], &["1"]));
    assert_has(
        &text("guess [1],[1,1],[1,2,1],[1,3,3,1]"),
        &["coefficients of 1, y, y^2", "1/(1-(1+y)*x)"],
    );
    assert_eq!(honest_no("guess 1,y,y^2+1,y^3+2*y")["terms_needed"], 6);
    assert_refused("guess 1,y,y^2,y^3 --mod 7", &["--mod", "parameter"]);
}

#[test]
fn what_is_shown_reads_back() {
    for sequence in [
        CHEBYSHEV,
        "1/(1-x-x*y)",
        "x^n + n",
        "a(n) = a(n-1), a(0) = y",
        "A(x) = 1/(1-2x*t+t^2)",
        "b(n) = a*b(n-1) + 1, b(0) = 0",
    ] {
        let (report, expected) =
            (text(&format!("show '{sequence}'")), answer(&format!("show '{sequence}'")));
        let [rule, _, function, form] = values(&report)[..] else { panic!("{report}") };
        let terms = text(&format!("terms '{sequence}'"));
        for written in [
            rule,
            function,
            form,
            &terms,
            &text(&format!("terms '{sequence}' --format csv")),
            text(&format!("show '{sequence}' --format oeis")).lines().next().unwrap(),
        ] {
            let again = run_with_input("show - --format json", written).json(0);
            assert_eq!(again["generating_function"], expected["generating_function"], "{written}");
        }
    }
}

#[test]
fn reports_name_the_values_at_which_they_fail() {
    let shown = answer("show '1/(y-x)/(1-x)'");
    assert_eq!(
        (&shown["undefined_at"], &shown["closed_form_fails_at"]),
        (&json!(["y = 0"]), &json!(["y = 0", "y = 1"]))
    );
    assert_has(
        &text("terms 'y^n' --from -1"),
        &["# Some term is undefined where y = 0.", "1/y, 1, y"],
    );
    assert_has(&text("prove 'sum(y^k, k=0..n) = (y^(n+1)-1)/(y-1)'"), &["Proved", "where y = 1"]);
    assert_eq!(answer("solo --steps 1:2p,0:1-2p --target 1")["holds_for"], "0 < p < 1/2");
}

#[test]
fn products_and_identities_take_chebyshev() {
    assert_eq!(
        answer(&format!("hadamard '{CHEBYSHEV}' '1/(1-x-x*y)'"))["signature"][0],
        fraction(&["0", "2", "2"], &["1"])
    );
    let prove = |claim: &str| format!("prove '{claim}' --let 'T={CHEBYSHEV}'");
    assert_eq!(answer(&prove("T(n+1)T(n-1) - T(n)^2 = y^2-1"))["proved"], true);
    let wrong = honest_no(&prove("T(n) = y^n"));
    assert_eq!(
        (&wrong["counterexample"], &wrong["left_side"]),
        (&json!(2), &fraction(&["-1", "0", "2"], &["1"]))
    );
    for line in [prove("T(n) = w^n"), "hadamard y^n w^n".into(), "terms '1/(1-y*x-w*x^2)'".into()] {
        assert_refused(&line, &["only one parameter", "y and w"]);
    }
}

#[test]
fn games_take_p_and_q() {
    let folder = Folder::new();
    let (deuce, below) = (folder.file("deuce.toml", DEUCE), ["1", "-2", "2"]);
    for game in
        [format!("--game {deuce}"), "--steps 1:p,-1:q --target 4 --start 2 --floor ruin".into()]
    {
        let solved = answer(&format!("solo {game}"));
        assert_eq!(
            (&solved["parameter"], &solved["mean"]),
            (&json!("p"), &fraction(&["2"], &below))
        );
        assert!(
            solved["outcomes"]
                .as_object()
                .unwrap()
                .values()
                .any(|it| *it == fraction(&["0", "0", "1"], &below))
        );
    }
    assert_eq!(answer(&format!("solo --game {deuce}"))["mean_cost"], fraction(&["1"], &below));
    assert_eq!(
        answer("race --steps 1:p,-1:q --target 1")["win_probabilities"][0],
        fraction(&["1/2"], &["1", "-1/2"])
    );
    let hold = fraction(&["0", "0", "0", "0", "15", "-34", "28", "-8"], &below);
    assert_eq!(answer("first-to 4 --p p --win-by 2")["win_probability"], hold);
    let weather = run_with_input("long-run --game -", ",dry,wet\ndry,p,q\nwet,1/2,1/2").output(0);
    assert_has(&weather, &["1/(3-2*p)"]);

    assert_has(
        &text("solo --steps 2:p,-1:q --target 2 --split"),
        &["ending on 2:  p*x/(1-(1-p)*x)"],
    );
    let pile = answer("solo --steps 1:p,-1:q --target 2 --visits");
    assert_eq!(
        (&pile["ends"], &pile["visits"]["1"]),
        (&json!("1"), &fraction(&["1"], &["0", "1"]))
    );
    for (wrong, cause) in
        [("p", "line 6: from `ahead`, the chances sum to 2/3 at p = 1/3"), ("q*r", "line 6: `q*r`")]
    {
        assert_refused(
            &format!("solo --game {}", folder.file("wrong.toml", DEUCE.replace("1-p", wrong))),
            &[cause],
        );
    }
}

/// Commands, each with what must be zero afterwards, in the syntax that gp and SymPy share.
const EXPORTS: [(&str, &str); 7] = [
    ("show 'a(n) = 2k*a(n-1) - a(n-2), a(0) = 1, a(1) = k'", "a(3) - (4*k*k*k - 3*k)"),
    ("show 'a(n) = v*a(n-1), a(0) = 1'", "a(2) + closed_form(2) - 2*v*v"),
    ("show 'a^n'", "b(2) - a*a + generating_function - 1/(1-a*x)"),
    ("guess 1,x,x^2,x^3", "generating_function - 1/(1-x*t) + a(1) - x"),
    ("hadamard '1/(y-x)' 'n'", "a(2) - 2/(y*y*y)"),
    ("race --steps 1:p,-1:q --target 1 --gf", "turns_generating_function - p*x/(1-(1-p)*x)"),
    ("solo --steps 1:p,-1:q --target 4 --start 2 --floor ruin", "mean - 2/(p*p+(1-p)*(1-p))"),
];

fn prints_zero(command: Command, program: String) {
    let output = command.stdin(&*program).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "0\n",
        "{program}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
#[ignore = "needs gp, of PARI/GP"]
fn pari_runs_exports_with_a_parameter() {
    for (line, zero) in EXPORTS {
        prints_zero(
            Command::new("gp").args(["-q", "-f"]),
            format!("{}print({zero})", text(&format!("{line} --format pari"))),
        );
    }
}

#[test]
#[ignore = "needs Python with SymPy"]
fn sympy_runs_exports_with_a_parameter() {
    let python = std::env::var("CFINITE_PYTHON").unwrap_or("python3".into());
    for (line, zero) in EXPORTS {
        prints_zero(
            Command::new(&python),
            format!("{}print(cancel({zero}))", text(&format!("{line} --format sympy"))),
        );
    }
}
