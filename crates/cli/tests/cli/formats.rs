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
fn oeis_gets_formula_lines_and_b_files() {
    assert_has(
        &text("show n^2 --offset 1 --format oeis"),
        &[
            "a(n) = 3*a(n-1) - 3*a(n-2) + a(n-3) for n >= 4.",
            "G.f.: x*(1+x)/(1-x)^3.",
            "signature (3,-3,1)",
        ],
    );
    assert_eq!(text("terms -n --from 9 --count 2 --format oeis"), "9 -9\n10 -10\n");
    assert_refused("terms n/2 --format oeis", &["integers"]);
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
    assert_has(&shown("latex"), &["\\[ \\frac{1}{1-2 x} \\]", "\\[ 2^{n} \\]"]);
}

#[test]
fn latex_sets_growth_as_a_formula() {
    for (sequence, growth) in [
        ("3^n", "3^{n}"),
        ("n^10", "n^{10} \\cdot 1^{n}"),
        ("n*10^(30n)", "n (1 \\cdot 10^{30})^{n}"),
    ] {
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
    for format in ["pari", "mathematica", "maple", "sage"] {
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
            "coefficients == [1, -n] && next_terms[1] == 10!",
        ),
        (
            "guess 0,1,1,2,3,5,8,13,21,34,55,89,144,234 --repair",
            "repairs == [[13, 234, 233]] && a(13) == 233",
        ),
        ("show x^4/(1-x^4-x^5)", agree),
        ("show 'F(n) - floor(n/3) + n(-1/2)^n' --offset 2", agree),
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
