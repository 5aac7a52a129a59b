use cfinite_poly::kernel::testing::check;

use super::*;

fn summary(terms: Result<Terms>) -> String {
    match terms {
        Ok(terms) => {
            let values = terms.values().iter().map(rational::to_text).join(" ");
            terms.offset().map_or(values.clone(), |offset| format!("{offset}: {values}"))
        }
        Err(error) => error.to_string(),
    }
}

fn assert_all(cases: &[(&str, &str)], holds: fn(&str, &str) -> bool) {
    let read = cases.iter().map(|&(text, expected)| (text, expected, summary(text.parse())));
    let wrong: Vec<_> = read.filter(|(_, expected, found)| !holds(found, expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_form_reads_as_the_clean_list() {
    let lists = [
        "1,-2,3,50",
        "1, \u{2212}2, 3, 50, …",
        "1; -2; +3; 50.",
        "1, -2, 3, 50, ?",
        "1 -2 3 50 __ __",
        "1, -2, 3, 50 (list; graph; refs; listen; history; text; internal format)",
        "1, -2,\n3, 50\n(list; graph; refs)",
        "1\u{a0}-2\u{a0}3\u{a0}50 ...",
        "\u{feff}1\r\n-2\r\n\r\n3\r\n50\r\n",
        "1\r-2\r3\r5e1\r...",
        "{1, -2, 3, 50, ...};",
        "(1 -2 3 50,)",
        "[\n  \"1\",\n  \"-4/2\",\n  3.0,\n  50\n]\n",
        "1, -2,\n3, 50",
        "1 -2 3\n50",
        "A000001 ,1,-2,3,50,",
        "A000001 ,1,-2,\n3,50,",
        "Table 1: counts\n\n\"a(n)\"\n\"1\"\n\"-2\"\n\"3\"\n\"50\"",
        "Title\n\"\"\nvalue\n1\n-2\n3\n50",
        "value,remark\n1,checked\n-2,\n3,\n50,",
        "```text\n1 -2 3 50\n```",
        "2^n\n---\n1 # first\n-2\n3\n50",
        ",value\n,1\n,-2\n,3\n,50",
    ];
    assert_all(&lists.map(|text| (text, "1 -2 3 50")), |found, expected| found == expected);
    let tables = [
        "# A000001\n-1 1\n0 -2\n\n1   3\n2\t50\n# end",
        "-1\t1\n0\t\t-2\n1 3\n2\t50",
        "-1,1\n0,-2\n1,3\n2,50",
        "a,n,remark\n1,-1,new\n-2,0E+00,\n3,1.0,\n50,2,",
        "-1,1,\n0,-2,\n1,3,\n2,50,",
        "Exported 2024-01-31;\n;\n\"n\";\"a; b\"\n\"-1\";\"1\"\n0;-2\n;\n1;3\n2;50",
        "%I A000001\n%S A000001 1,-2,\n%T A000001 3,\n%U A000001 50\n%N A000001 2, 3\n%O A000001 -1,2",
        "%S A000001 1,2,3,50\n%V A000001 1,-2,3,50\n%O A000001 -1,2",
    ];
    assert_all(&tables.map(|text| (text, "-1: 1 -2 3 50")), |found, expected| found == expected);
    let others = [
        ("0.1, .5, -1/3, 25e-2", "1/10 1/2 -1/3 1/4"),
        ("121,144,169,\n196,225", "121 144 169 196 225"),
        ("[1,234, 2,345]", "1 234 2 345"),
        ("1 100\n2 200", "1: 100 200"),
        ("1\n1.5\n1.125", "1 3/2 9/8"),
    ];
    assert_all(&others, |found, expected| found == expected);
}

#[test]
fn doubt_and_faults_name_their_line() {
    let cases = [
        (" \n# nothing", "there are no terms"),
        ("[]", "there are no terms"),
        ("hello", "line 1: `hello` is not a number"),
        ("1, 2,\nthree", "line 2: `three` is not a number"),
        ("1O\n2\n3", "line 1: `1O` is not a number"),
        ("l2\n2\n3", "line 1: `l2` is not a number"),
        ("O 0\n1 1\n2 1", "line 1: `O` is not an index"),
        ("x, 2, 3,\n4, 5", "line 1: `x` is not a number"),
        ("1\n#N/A\n3", "line 2: `#N/A` is not a number"),
        ("1, 10, 1,500", "line 1: `1,500` may be one number"),
        ("1,10,100,1,000", "line 1: `1,000` may be one number"),
        ("1,5; 2,25", "line 1: `1,5` may be one number"),
        ("1, 20, 1 500", "line 1: `1 500` may be one number"),
        ("1 20 1\u{202f}500", "line 1: `1\u{202f}500` may be one number"),
        ("a\n610\n987\n1,597", "line 4: `1,597` has a thousands separator"),
        ("a\n987\n\"1,597\"", "line 3: `1,597` has a thousands separator"),
        ("n;a\n1;2\n2;2,5", "line 3: `2,5` has a thousands separator or a decimal comma"),
        ("n,a\n1,987\n2,1,597", "line 3: `2,1,597` has more cells"),
        ("1,234\n2,345\n3,456", "line 1: `1,234` may be an index"),
        ("1,05\n2,10\n3,15", "line 1: `1,05` may be an index and a value, or have a decimal"),
        ("610\n987\n1.597", "line 3: `1.597` may be a decimal"),
        ("5\n1.23E+15", "line 2: `1.23E+15` looks rounded"),
        ("0 1\n1 1\n\n3 2\n4 5", "line 4: index 3 stands where 2 is due"),
        ("1 1\n3 5\n8 13", "line 2: the first column has 3"),
        ("0 1\n1\n2 2\n3 5", "line 2: the cell in column 2 is empty"),
        ("n,a\n0,\n1,\n", "line 2: the cell in column 2 is empty"),
        ("a\n1\n\"\"\n3", "line 3: the cell in column 1 is empty"),
        ("a\nn/a\n1\n3", "line 2: `n/a` is not a number"),
        ("a\nabout 5\n1\n3", "line 2: `about"),
        ("n,a\n0,abc\n1,def", "line 2: `abc` is not a number"),
        ("10 1\n20\n30 3", "line 2: the first column has 20"),
        ("The terms are 1 2\n3 5 8", "line 1: `The` is not a number"),
        ("1,\n,3", "line 2: term 2 of the list is empty"),
        ("n,a,b\n0,1,2\n1,3,4", "line 2: there are several columns of values: choose one of 1 `n`"),
        ("1, 2, ..., 9", "line 1: `...` leaves terms out"),
        ("[1, 2", "line 1: the list opens with a bracket"),
        ("1/0", "line 1: `1/0` divides by zero"),
        ("A000001 ,1,2,\nA000002 ,1,2,", "line 2: A000002 is a second sequence"),
        ("1e999999999", "this needs"),
        ("1e200000000 1e200000000", "this needs"),
    ];
    assert_all(&cases, |found, expected| found.starts_with(expected));
}

#[test]
fn a_second_reading_leaves_a_note() {
    let notes = |text: &str| text.parse::<Terms>().unwrap().notes().join("\n");
    for (text, note) in [
        ("1,234", "line 1: `1,234` is read as 2 terms"),
        ("# size\n1,234,567", "line 2: `1,234,567` is read as 3 terms"),
        ("one\n2\n4", "line 1: `one` is read as a title"),
        ("Powers of 2\n\"one\",\n2,\n4", "line 2: `one` is read as a title"),
        ("1,5\n2,5\n3,5", "line 1: `1,5` is read as an index and a value"),
        ("length\n0,5\n1,25", "line 2: `0,5` is read as an index and a value"),
        ("1\n2\n\n8", "line 3: no term stands here"),
        ("a,b\n1,\n,\n4,\n8,", "line 3: no term stands here"),
    ] {
        assert!(notes(text).starts_with(note), "{text:?}: {}", notes(text));
    }
    let plain = ["121,144,169,196", "[1,234]", "a(n)\n1\n\n2\n\n4", "n,a\n1,5\n\n2,5\n3,5"];
    for text in plain.into_iter().chain(["one\n1 2\n2 4", "1,-5\n2,5", "1, 2,\n3,\n\n4"]) {
        assert_eq!(notes(text), "", "{text:?}");
    }
}

#[test]
fn a_column_is_chosen_by_number_or_name() {
    let text = "Powers\nn,Square,note\n2,4,\"even, small\"\n3,9,\n4,16,even";
    let read = |column| summary(Terms::parse_column(text, column));
    assert_eq!([read("2"), read("square"), read("n")], ["2: 4 9 16", "2: 4 9 16", "2 3 4"]);
    assert!(read("0").starts_with("line 3: there are no terms in a column `0`"));
    assert_eq!(summary(Terms::parse_column("10 1\n20 4\n30 9", "2")), "1 4 9");
    assert_eq!(summary(Terms::parse_column("1,234\n2,345", "2")), "1: 234 345");
}

#[test]
fn limits_bound_the_text_and_the_count() {
    for limit in [Limit::Input, Limit::Degree, Limit::Memory] {
        let refused = Terms::parse_with("1 2 3 4 5", &Context::new().limit(limit, 4));
        assert!(matches!(refused, Err(Error::Algebra(cfinite_poly::Error::Limit { .. }))));
    }
}

#[test]
fn printed_terms_read_back() {
    check(500, |random| {
        let bits = random.pick(&[3, 10, 200]);
        let values = (0..=random.below(6)).map(|_| random.rational(bits)).collect();
        let terms = Terms::new(values, random.pick(&[None, Some(0), Some(1), Some(-7)])).unwrap();
        assert_eq!(terms.to_string().parse().as_ref(), Ok(&terms));
        #[cfg(feature = "serde")]
        assert_eq!(terms, serde_json::from_value(serde_json::json!(terms)).unwrap());
    });
}

#[test]
fn any_text_gives_terms_or_an_error_on_one_of_its_lines() {
    let pieces = "0|1|2|000|234|,|,|;| | |\t|\n|\n|\n|\"|'|.|...|-|/|e|E+|[|]|#|%|%S |%O |A000045|n|é|\u{a0}";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let context = Context::new().limit(Limit::Input, 1000);
    check(30_000, |random| {
        let text: String = (0..random.below(14)).map(|_| random.pick(&pieces)).collect();
        let column = random.pick(&[None, None, Some("1"), Some("2"), Some("n")]);
        match Terms::read(&text, column, &context) {
            Ok(terms) => assert_eq!(terms.to_string().parse(), Ok(terms), "{text:?}"),
            Err(Error::Terms { line, .. }) => assert!((1..=text.lines().count()).contains(&line)),
            Err(error) => assert!(matches!(error, Error::NoTerms | Error::Algebra(_))),
        }
    });
}

#[test]
#[ignore = "reads the folder that CFINITE_CORPUS names"]
fn corpus_b_files_read_as_their_second_column() {
    let folder = std::path::PathBuf::from(std::env::var("CFINITE_CORPUS").unwrap()).join("bfiles");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(file).unwrap();
        let words: Vec<&str> = text.split_whitespace().collect();
        let expected = format!("{}: {}", words[0], words.iter().skip(1).step_by(2).join(" "));
        assert_eq!(summary(text.parse()), expected);
    }
}

#[test]
fn a_remark_may_hold_another_delimiter() {
    for text in [
        "n,note,pairs\n3,a; b,0\n4,,1\n5,,7",
        "n,note,pairs\n3,a; b,0\n4,c; d,1\n5,see 1; 2,7",
        "n;note;pairs\n3;a\tb;0\n4;x, y;1\n5;;7",
    ] {
        assert_eq!(
            Terms::parse_column(text, "pairs").unwrap().to_string(),
            "n a(n)\n3 0\n4 1\n5 7"
        );
    }
}

#[test]
fn a_key_of_json_rows_is_a_column() {
    let rows = r#"[{"target":2,"mean":"1/2","wins":["1","3"],"quantiles":{"0.5":"4"}},
        {"target":3,"mean":100000000000000000000001,"wins":["1","5"],"quantiles":{"0.5":"6"}}]"#;
    let column = |key| Terms::parse_column(rows, key).map(|terms| terms.to_string());
    assert_eq!(column("mean").unwrap(), "n a(n)\n2 1/2\n3 100000000000000000000001");
    assert_eq!(column("wins.2").unwrap(), "n a(n)\n2 3\n3 5");
    assert_eq!(column("quantiles.0.5").unwrap(), "n a(n)\n2 4\n3 6");
    assert!(column("wins").unwrap_err().to_string().contains("`wins.1`"));
    assert!(column("men").unwrap_err().to_string().contains("choose one of `mean`, "));

    let listed: Terms = r#"{"from":"5","terms":["1","2"]}"#.parse().unwrap();
    assert_eq!(listed.to_string(), "n a(n)\n5 1\n6 2");
    let gap = Terms::parse_column("{\"n\":1,\"a\":1}\n{\"n\":3,\"a\":2}", "a").unwrap_err();
    assert!(gap.to_string().starts_with("line 2: the row for index 2 is missing"), "{gap}");
    let null = Terms::parse_column("{\"a\":1}\n{\"a\":null}", "a").unwrap_err();
    assert!(null.to_string().starts_with("line 2: `null`"), "{null}");
    assert!(r#"[{"a":1},"#.parse::<Terms>().is_err());
}
