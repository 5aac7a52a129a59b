//! Output that pastes onward.

use snapbox::cmd::Command;

use crate::{Folder, answer, assert_has, assert_refused, run, run_with_input, text};

/// A chain whose ends try to be markup, to close a string or a comment, and to start a line.
const AWKWARD_NAMES: &str = r#"
start = "a *) b (* \\"
ends = ['<b>&\def%_', "\"; x = 1; \"\ny = 2"]
[moves]
"a *) b (* \\" = { '<b>&\def%_' = "1/3", "\"; x = 1; \"\ny = 2" = "2/3" }
"#;

/// Its generating function has more terms than gp or Python can read as a sum.
const LONG_POLYNOMIAL: &str = "hadamard 1 (1-x^21000)/(1-x)+2x^21000";

#[test]
fn our_own_text_reads_back() {
    let line = "show 'a(n) = a(n-1)/2 + n, a(3) = -1/3'";
    let (shown, sequence) = (text(line), answer(line));
    for (label, options) in
        [("Recurrence", ""), ("Generating", "--offset 3"), ("Closed", "--offset 3")]
    {
        let (_, value) =
            shown.lines().find(|it| it.starts_with(label)).unwrap().split_once(':').unwrap();
        let forms = if label == "Generating" { value.split(" = ").collect() } else { vec![value] };
        for form in forms {
            assert_eq!(answer(&format!("show '{form}' {options}")), sequence, "{form}");
        }
    }
    for format in ["text", "oeis"] {
        let terms = text(&format!("terms 1,-3,9,-27 --format {format}"));
        assert_eq!(run_with_input("guess --format json", terms).json(0)["signature"][0], "-3");
    }
}

#[test]
fn our_oeis_lines_read_back_together_and_one_by_one() {
    for (sequence, offset) in [
        ("n^2", 1),
        ("F(n)+floor(n/3)", 0),
        ("x^4/(1-x^4-x^5)", 0),
        ("5+x+1/(1-2x)", 0),
        ("1,3,7,15,31,63", 0),
        ("n*3^n", -2),
    ] {
        let sequence = format!("'{sequence}' --offset {offset}");
        let lines = text(&format!("show {sequence} --format oeis"));
        let read =
            run_with_input(&format!("show - --offset {offset} --format json"), &lines).json(0);
        assert_eq!(
            read["generating_function"],
            answer(&format!("show {sequence}"))["generating_function"]
        );
        let terms = text(&format!("terms {sequence} --count 30"));
        for line in lines.lines().filter(|line| !line.starts_with('#')) {
            let check = format!("check - --offset {offset} --formula '{line}' --format json");
            assert_eq!(
                run_with_input(&check, &terms).json(0)["formulas"][0]["verdict"],
                "holds",
                "{line}"
            );
        }
    }
}

#[test]
fn a_congruence_for_the_oeis_reads_back() {
    let terms = "1,1,2,3,5,1,6,0,6,6,5,4";
    let lines = text(&format!("guess {terms} --mod 7 --format oeis"));
    let check = answer(&format!("check {terms} --formula '{}'", lines.lines().last().unwrap()));
    assert_eq!(check["formulas"][0]["verdict"], "holds");
}

#[test]
fn oeis_gets_formula_lines_and_b_files() {
    assert_has(
        &text("show n^2 --offset 1 --format oeis"),
        &[
            "a(n) = 3*a(n-1) - 3*a(n-2) + a(n-3) for n >= 4.",
            "G.f.: x*(1+x)/(1-x)^3.",
            "\n<a href=\"/index/Rec#order_03\">Index entries for linear recurrences with constant \
             coefficients</a>, signature (3,-3,1).\n",
        ],
    );
    assert_eq!(text("terms -n --from 9 --count 2 --format oeis"), "9 -9\n10 -10\n");
    assert_refused("terms n/2 --format oeis", &["integers"]);
}

#[test]
fn oeis_gets_its_own_style() {
    assert_has(
        &text("show 1,3,7,15,31,63 --format oeis"),
        &[
            "# The rule",
            "\nConjecture: a(n) = 3*a(n-1)",
            "\nConjecture: G.f.: ",
            "\nConjecture: a(n) = 2^(n+1) - 1",
        ],
    );
    assert_has(&text("show (3-x^2)/(1-x^2-x^3) --format oeis"), &["Sum_{r: r^3-r-1=0} (r^n)"]);
    assert_has(&text("show 1 --offset -2 --format oeis"), &["G.f.: 1/(x^2*(1-x))."]);
    text("terms 10^n --from 999 --count 1 --format oeis");
    let long = run("terms 10^n --from 999 --count 3 --format oeis");
    assert_eq!((long.status, long.stdout.lines().count(), long.stderr.lines().count()), (0, 3, 1));
    assert_has(&long.stderr, &["a(1000) has 1001 digits"]);
}

#[test]
fn csv_holds_terms_and_tables_and_reads_back() {
    assert_eq!(text("terms -n/2 --from 1 --count 2 --format csv"), "n,a(n)\n1,-1/2\n2,-1\n");
    for sequence in ["(-3/2)^n", "100+n", "1000n --offset -4"] {
        let rows = text(&format!("terms {sequence} --format csv"));
        let (guess, known) = (
            run_with_input("guess --format json", rows).json(0),
            answer(&format!("show {sequence}")),
        );
        for key in ["offset", "generating_function"] {
            assert_eq!(guess[key], known[key], "{sequence}");
        }
    }
    let rows = text("solo --steps 1,-1 --target 1..9 --format csv");
    assert_has(&rows, &["target,", ",mean,"]);
    let guess = run_with_input("guess --column mean --format json", rows).json(0);
    assert_eq!(guess["next_terms"][0], "110");
    assert_has(
        &text("solo --steps 1,2 --target 2 --turns 2 --format csv"),
        &["\n1,1/2,1/2\n2,1/2,1\n"],
    );
    let guessed = run("terms 1,2,4,8 --count 1 --format csv");
    assert_eq!(guessed.stdout, "n,a(n)\n0,1\n");
    assert_has(&guessed.stderr, &["is a guess"]);
}

#[test]
fn a_senseless_format_is_refused() {
    assert_refused("solo --steps 1 --target 1 --format oeis", &["makes no sense", "text, json"]);
    assert_refused("paper --format maple", &["makes no sense"]);
}

#[test]
fn each_system_gets_its_own_syntax() {
    let shown = |format: &str| text(&format!("show 2^n --format {format}"));
    assert_has(
        &shown("pari"),
        &["\nsignature = [2];\n", "\nclosed_form(n) = 2^n;\n", "\n\\\\ Growth"],
    );
    assert_has(
        &shown("mathematica"),
        &["\nsignature = {2};\n", "\nclosedForm[n_] := 2^n;\n", "\n(* Growth"],
    );
    assert_has(
        &shown("maple"),
        &["\nsignature := [2];\n", "\nclosed_form := n -> 2^n;\n", "\nrule_order := 1;"],
    );
    assert_has(&shown("sage"), &["\nsignature = [2]\n", "\nclosed_form = lambda n: 2^n\n", "var("]);
    assert_has(&shown("sympy"), &["from sympy import *\n", "def closed_form(n):", "return 2**n\n"]);
    assert_has(&shown("mathematica"), &["\nClear[a]; a[n_Integer /; n >= 0] := Module["]);
    assert_has(&text("guess 1,2,4,1,2 --mod 7 --format maple"), &["modp(2*v[-1], 7)"]);
    assert_has(&shown("latex"), &["\\[ \\frac{1}{1-2 x} \\]", "\\[ 2^{n} \\]"]);
}

#[test]
fn latex_sets_growth_as_a_formula() {
    for (sequence, growth) in
        [("3^n", "3^{n}"), ("n^10", "n^{10}"), ("n*10^(30n)", "n (1 \\cdot 10^{30})^{n}")]
    {
        let shown = text(&format!("show {sequence} --format latex"));
        assert_has(&shown, &[&format!("Growth: \\[ {growth} \\]")]);
    }
}

#[test]
fn names_from_a_game_file_stay_text() {
    let folder = Folder::new();
    let solo = format!("solo --game {}", folder.file("names.toml", AWKWARD_NAMES));
    let shown = |format: &str| text(&format!("{solo} --format {format}"));
    assert_has(&shown("latex"), &["$<$b$>$\\&\\textbackslash{}def\\%\\_"]);
    for format in ["pari", "mathematica", "maple", "sage", "sympy"] {
        assert_has(
            &shown(format),
            &[r#""<b>&\\def%_""#, r#""\"; x = 1; \" y = 2""#, "start a * ) b ( * /"],
        );
    }
    text(&format!("{solo} --start '<b>&\\def%_' --plot {}", folder.file("plot.svg", "")));
    assert_has(&folder.read("plot.svg"), &["&lt;b&gt;&amp;"]);
}

/// Each check is computed by gp from what we wrote, and compared with gp's own mathematics.
#[test]
#[ignore = "needs gp, of PARI/GP"]
fn pari_reads_and_confirms_our_output() {
    let folder = Folder::new();
    let names = format!("solo --game {}", folder.file("names.toml", AWKWARD_NAMES));
    let agree = "vector(20, k, my(n = holds_from + k); a(n) == polcoef(generating_function + O(x^60), n) \
                 && abs(a(n) - closed_form(n)) < 1e-15) == vector(20, k, 1)";
    for (line, check) in [
        ("guess 0,1,1,2,3,5,8", "a(90) == fibonacci(90) && next_terms[5] == fibonacci(11)"),
        ("guess 2,3,5,7,11", "!confirmed && terms_needed == 8"),
        (
            "guess 1,-2,4,-8,16 --mod 7",
            "Mod(polcoef(generating_function + O(x^10), 9), modulus) == -2^9",
        ),
        (
            "guess 1,1,2,6,24,120,720,5040,40320,362880 --holonomic",
            "coefficients == [1, -n] && next_terms[1] == 10! && a(500) == 500! && recurrence(7)",
        ),
        (
            "show Catalan(n)/3 --offset 2",
            "a(300) == binomial(600, 300)/903 && iferr(a(1), e, 1) && (A = sum(k = 2, 30, a(k)*x^k)) \
             && valuation(differential_coefficients*[A, A']~ - differential_right_side, x) > 29",
        ),
        (
            "hadamard 'binomial(n,3)*n!' F(n)",
            "vector(40, k, a(k) - binomial(k,3)*k!*fibonacci(k)) == 0",
        ),
        (
            "guess 0,1,1,2,3,5,8,13,21,34,55,89,144,234 --repair",
            "repairs == [[13, 234, 233]] && a(13) == 233",
        ),
        ("show x^4/(1-x^4-x^5)", agree),
        ("show 'F(n) - floor(n/3) + n(-1/2)^n' --offset 2", agree),
        ("show F(n) --offset 3", "a(3) == 2 && a(50000) == fibonacci(50000) && iferr(a(2), e, 1)"),
        ("guess 1,1,2,3,5,1,6 --mod 7", "a(999) == fibonacci(1000) % 7"),
        (
            LONG_POLYNOMIAL,
            "a(20999) == 1 && a(21000) == 2 && subst(generating_function, x, 1) == 21002",
        ),
        (
            "show 'x(n) = x(n-1) + 2y(n-1), y(n) = x(n-1), x(0) = 1, y(0) = 0'",
            "a(9) == a2(10) && a2(10) == closed_form2(10) && polcoef(generating_function2 + O(x^4), 3) == 3",
        ),
        (
            "show 'a(n) = a(n-2) + a(n-3) + 1'",
            "closed_form(9) == closed_form(7) + closed_form(6) + 1",
        ),
        ("hadamard F(n) L(n)", "a(30) == fibonacci(60)"),
        ("terms F(n) --from 100 --count 2", "terms == [fibonacci(first_index), fibonacci(101)]"),
        ("prove 'F(2n) = F(n)L(n)'", "proved"),
        ("period F(n) --mod 1000", "fibonacci(period) % 1000 == 0 && period == 1500"),
        ("factor (x^12-1)/2", "factored == (x^12-1)/2 && #irreducible_factors == #factor(x^12-1)~"),
        (
            "solo --steps 2,-1 --target 6 --gf --check --moments 2 --turns 9",
            "agrees && subst(generating_function', x, 1) == mean && moments[3] - mean^2 == variance \
             && polcoef(generating_function + O(x^10), 9) == chances[10]",
        ),
        ("solo --steps -1 --target 1", "mean == +oo && ends == 0"),
        ("solo --steps 1,-1 --target 1..4", "rows[4][3] == 20"),
        (
            "solo --steps 1:p,-1:q --target 3 --gf",
            "subst(subst(generating_function', x, 1), q, 1 - p) == subst(mean, q, 1 - p)",
        ),
        (&names, "x == 'x && y == 'y && outcomes[2] == [\"\\\"; x = 1; \\\" y = 2\", 2/3]"),
        (
            "race --steps 1,-1 --target 3 --gf --moments 1",
            "subst(win_generating_functions, x, 1) == win_probabilities \
             && subst(turns_generating_function', x, 1) == turn_moments[2]",
        ),
        ("formula --steps 1,-1 --moment 2 --start 0", "formula(1) == 6 && formula(2) == 58"),
        (
            "first-to 5 --polya 2,1 --law",
            "vecsum([row[1] * row[3] | row <- profit_law]) == mean_profit",
        ),
        ("nim --take 1,3,4 5 8", "period == 7 && winning_moves == [[0, 4], [1, 3]]"),
    ] {
        let program = run(&format!("{line} --format pari")).stdout + &format!("print({check})\n");
        let output = Command::new("gp").args(["-q", "-f"]).stdin(&*program).output().unwrap();
        let printed = [output.stdout, output.stderr].concat();
        assert_eq!(String::from_utf8_lossy(&printed), "1\n", "{program}");
    }
}

/// What Python prints for a program. It is the one that `CFINITE_PYTHON` names.
fn python(program: &str) -> String {
    let python = std::env::var("CFINITE_PYTHON").expect("CFINITE_PYTHON names a Python with SymPy");
    let output = Command::new(python).arg("-").stdin(program).output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
#[ignore = "needs CFINITE_PYTHON, a Python with SymPy"]
fn sympy_reads_and_confirms_our_output() {
    let folder = Folder::new();
    let names = format!("solo --game {}", folder.file("names.toml", AWKWARD_NAMES));
    // A float anywhere would make `==` false.
    let agree = "all(a(k) == expand(closed_form(k)) for k in range(closed_form_from, closed_form_from + 8)) \
                 and a(offset) == (generating_function / x**offset).subs(x, 0)";
    for (line, check) in [
        ("guess 0,1,1,2,3,5,8", "a(5000) == fibonacci(5000) and next_terms[4] == fibonacci(11)"),
        ("guess 2,3,5,7,11", "not confirmed and terms_needed == 8"),
        ("guess 1,1,2,3,5,1,6 --mod 7", "a(999) == fibonacci(1000) % 7"),
        (
            "guess 1,1,2,6,24,120,720,5040,40320,362880 --holonomic",
            "coefficients == [1, -n] and a(500) == factorial(500) and recurrence(7)",
        ),
        ("show harmonic(n)", "a(0) == 0 and a(200) == harmonic(200)"),
        (
            "show '(n-3)a(n) = 2a(n-1), a(0) = 1, a(3) = 5'",
            "[a(2), a(3), a(6)] == [2, 5, Rational(20, 3)]",
        ),
        ("show x^4/(1-x^4-x^5)", agree),
        ("show 'F(n) - floor(n/3) + n(-1/2)^n' --offset 2", agree),
        ("show 'a(n) = 5a(n-1) - 6a(n-2)'", "closed_form(-1) == C1/2 + C2/3"),
        ("show '2^(n-3) + 1/3^n'", agree),
        ("terms 3^n/2 --from 20000 --count 1", "terms == [Rational(3**20000, 2)]"),
        (
            "hadamard 1 (1-x^3500)/(1-x)+2x^3500",
            "a(3500) == 2 and len(generating_function.args) == 3501",
        ),
        ("prove 'F(2n) = F(n)L(n)'", "proved"),
        ("period F(n) --mod 1000", "period == 1500"),
        ("factor (x^12-1)/2", "expand(factored) == (x**12-1)/2"),
        (
            "solo --steps 2,-1 --target 6 --gf --moments 2",
            "diff(generating_function, x).subs(x, 1) == mean and moments[2] - mean**2 == variance",
        ),
        ("solo --steps -1 --target 1", "mean == oo and ends == 0"),
        (
            "solo --steps 1:p,-1:q --target 3 --gf",
            "cancel((diff(generating_function, x).subs(x, 1) - mean).subs(q, 1 - p)) == 0",
        ),
        (&names, "x == Symbol('x') and outcomes[1] == ['\"; x = 1; \" y = 2', Rational(2, 3)]"),
        (
            "race --steps 1,-1 --target 3 --gf",
            "[f.subs(x, 1) for f in win_generating_functions] == win_probabilities",
        ),
        ("formula --steps 1,-1 --moment 2 --start 0", "formula(1) == 6 and formula(2) == 58"),
        (
            "first-to 5 --polya 2,1 --law",
            "sum(row[0] * row[2] for row in profit_law) == mean_profit",
        ),
        ("nim --take 1,3,4 5 8", "period == 7 and winning_moves == [[0, 4], [1, 3]]"),
    ] {
        let program = run(&format!("{line} --format sympy")).stdout + &format!("print({check})\n");
        assert_eq!(python(&program), "True\n", "{line}\n{program:.2000}");
    }
}

/// Sage's programs are Python, once `^` is a power and integers divide exactly.
#[test]
#[ignore = "needs CFINITE_PYTHON, a Python with SymPy"]
fn sympy_runs_the_definitions_for_sage() {
    let run_as_sage = |line: &str, check: &str| {
        let program = text(&format!("{line} --format sage"));
        python(&format!(
            "from sympy import *\nimport re\n\
             exec(re.sub(r'\\b\\d+\\b', r'Integer(\\g<0>)', {program:?}).replace('^', '**'))\n{check}\n"
        ))
    };
    let halves = "show 'F(n)/2' --offset 3";
    assert_eq!(run_as_sage(halves, "print(a(3), 2*a(4000) == fibonacci(4000))"), "1 True\n");
    assert_eq!(run_as_sage("show 1/n!^2", "print(a(40) == 1/factorial(40)**2)"), "True\n");
    assert_has(&run_as_sage(halves, "a(2)"), &["ValueError: a(n) starts at n"]);
    assert_eq!(
        run_as_sage("hadamard 1 (1-x^300)/(1-x)+2x^300", "print(generating_function.subs(x, 1))"),
        "302\n"
    );
}
