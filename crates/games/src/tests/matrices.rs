//! Transition matrices, as spreadsheets save them.

use cfinite_poly::kernel::testing::check;

use crate::{Chain, Error, GameFile};

const NAMED: &str = ",a,b,c\na,0,0.5,0.5\nb,0.25,0.75,0\nc,0,0,1\n";

fn expected([a, b, c]: [&str; 3]) -> Chain {
    let rows = [(a, [(b, (1, 2)), (c, (1, 2))]), (b, [(a, (1, 4)), (b, (3, 4))])];
    Chain::new([c], rows).unwrap()
}

#[test]
fn every_way_of_saving_gives_the_same_chain() {
    let (letters, numbers) = (["a", "b", "c"], ["1", "2", "3"]);
    for (text, names) in [
        (NAMED, letters),
        (&format!("\u{feff}{}", NAMED.replace('\n', "\r\n")), letters),
        (&NAMED.replace('\n', "\r"), letters),
        (&NAMED.replace(',', "\t"), letters),
        (&format!("sep=;\n{}", NAMED.replace(',', ";").replace('.', ",")), letters),
        (
            &format!("Weather, 2020\n,,,\n# a note\nfrom/to{}\n,,,\n", NAMED.replace('\n', ",,\n")),
            letters,
        ),
        (",,a,b,c\n,a,,50%,\"0,5\"\n\n,b, 1/4 ,7.5E-01\n,c,,,1", letters),
        (",A,,B,C\na,0,,0.5,0.5\nb,0.25,,0.75,0\nc,0,,0,1", letters),
        (",c,a,b\na,0.5,0,0.5\nb,0,0.25,0.75\nc,1,0,0", letters),
        ("a,b,c\n0,0.5,0.5\n0.25,0.75,0\n0,0,1", letters),
        ("a,0,0.5,0.5\nb,0.25,0.75,0\nc,0,0,1", letters),
        ("\"a\" \"b\" \"c\"\n\"a\" 0 0.5 0.5\n\"b\" 0.25 0.75 0\n\"c\" 0 0 1", letters),
        ("0,0.5,0.5\n0.25,0.75,0\n0,0,1", numbers),
        (",.5,.5\n.25,.75,\n,,1", numbers),
        (",0,1,2\n0,0,0.5,0.5\n1,0.25,0.75,0\n2,0,0,1", ["0", "1", "2"]),
        ("0,1,2\n0,0.5,0.5\n0.25,0.75,0\n0,0,1", ["0", "1", "2"]),
        (",0-0,\"x;y\",e\n0-0,0,.5,.5\n\"x;y\",.25,.75,0\ne,0,0,1", ["0-0", "x;y", "e"]),
    ] {
        let file = GameFile::from_csv(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((file.chain(), &*file.start()), (Some(&expected(names)), names[0]), "{text}");
    }
}

#[test]
fn small_tables_are_told_from_their_names() {
    let states = |text| GameFile::from_csv(text).unwrap().chain().unwrap().states().join(" ");
    assert_eq!(states(",0,1\n0,0.5,0.5\n1,1,0"), "0 1");
    assert_eq!(states(",0,1\n0,0,1\n1,0,0"), "1 2 3");
    assert_eq!(states(",1\n,1"), "1");
    assert_eq!(states(".5,.5,\n1,0,\n1,0,"), "1 2 3");
    assert_eq!(states("1"), "");
}

#[test]
fn a_bad_matrix_names_the_line_and_the_cause() {
    for (text, expected_line, expected_cause) in [
        (NAMED.replace("0.75", "0.7"), 3, "in the row of `b`, the chances sum to 19/20, not 1"),
        (NAMED.replace("0.75", "0.7").replace('\n', "\r\n\r\n"), 5, "row of `b`"),
        (NAMED.replace("0,0.5,0.5", "0.333,0.333,0.333"), 2, "write 1/3 as a fraction"),
        (NAMED.replace("0.25", "01-Apr"), 3, "from `b` to `a`, `01-Apr` is not a chance"),
        (NAMED.replace("0.25,0.75", "-1,2"), 3, "-1 does not"),
        (NAMED.replace("\nb", "\nd"), 3, "`d` needs exactly one column"),
        (NAMED.replace("\nb", "\na"), 3, "`a` is given twice"),
        (NAMED.replace("\nc,0,0,1", ""), 1, "3 high and 4 wide"),
        ("0.5,0.5\n0.5,0.5\n0.5,0.5".into(), 1, "3 high and 2 wide"),
        (format!("from{NAMED}sum,0.25,1.25,1.5"), 1, "5 high and 4 wide"),
        ("\n,,\n".into(), 1, "no matrix"),
    ] {
        let error = GameFile::from_csv(&text).unwrap_err();
        let Error::GameFile { line, cause } = &error else { panic!("{text}: {error}") };
        assert!(*line == expected_line && cause.contains(expected_cause), "{text}: {error}");
    }
}

#[test]
fn any_text_gives_a_game_or_a_fault() {
    let pieces = ["0", "1", "1", "a", "b", ",", ",", ",", ";", "\n", "\n", "\"", " ", ".5", "#"];
    check(3000, |random| {
        let text: String = (0..random.below(14)).map(|_| random.pick(&pieces)).collect();
        match GameFile::from_csv(&text) {
            Ok(file) => assert!(file.length().is_ok(), "{text}"),
            Err(error) => assert!(matches!(error, Error::GameFile { .. }), "{text}: {error}"),
        }
    });
}
