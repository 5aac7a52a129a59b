use cfinite_poly::kernel::testing::{check, q};

use super::pile;
use crate::{BigInt, BigRational, Error, GameFile, Length, Race};

const CHERRY_O: &str = include_str!("../../examples/cherry-o.toml");
const CHUTES: &str = include_str!("../../examples/chutes-and-ladders.toml");
const TENNIS: &str = include_str!("../../examples/tennis.toml");
const PENNEY: &str = include_str!("../../examples/penney.toml");
const RUIN: &str = include_str!("../../examples/gamblers-ruin.toml");

fn length(text: &str) -> Length {
    text.parse::<GameFile>().unwrap().length().unwrap()
}

/// The value times 10^`places`, rounded.
fn rounded(value: &BigRational, places: u32) -> String {
    let doubled = 2 * value.numer() * BigInt::from(10).pow(places) / value.denom();
    BigInt::to_string(&((doubled + 1) / 2))
}

fn first_of_two(player: Length) -> BigRational {
    Race::new(vec![player; 2]).unwrap().win_probabilities().unwrap().swap_remove(0)
}

#[test]
fn cherry_o() {
    let length = length(CHERRY_O);
    assert_eq!(length.mean().unwrap(), q("494813746/31313403"));
    let quantiles = length.quantiles(["1/4", "1/2", "3/4", "19/20"].map(q)).unwrap();
    assert_eq!(quantiles, [7, 12, 21, 41].map(|turn| Some(turn.into())));
    assert_eq!(rounded(&first_of_two(length), 10), "5187204694");
}

#[test]
fn chutes_and_ladders() {
    let length = length(CHUTES);
    assert_eq!(rounded(&length.mean().unwrap(), 10), "392251223082");
    assert_eq!(length.shortest(), Some(7));
}

#[test]
fn the_race_on_chutes_and_ladders() {
    let chance = first_of_two(length(CHUTES));
    assert_eq!(rounded(&chance, 12), "507911593870");
    assert_eq!(chance.denom().to_string().len(), 4335);
}

#[test]
fn tennis_and_penneys_game() {
    assert_eq!(length(TENNIS).outcomes().unwrap()[0], ("server".into(), q("208/243")));
    assert_eq!(length(PENNEY).outcomes().unwrap()[0], ("THH".into(), q("3/4")));
}

#[test]
fn gamblers_ruin_follows_the_classical_formulas() {
    let file: GameFile = RUIN.parse().unwrap();
    assert_eq!((file.start().as_str(), file.board()), ("5", None));
    for purse in 1..10 {
        let length = file.chain().unwrap().length(&purse.to_string()).unwrap();
        let rich = (q("19/18").pow(purse) - q("1")) / (q("19/18").pow(10) - q("1"));
        assert_eq!(length.mean().unwrap(), (q(&purse.to_string()) - q("10") * &rich) * q("37"));
        assert_eq!(
            length.outcomes().unwrap(),
            [("rich".into(), rich.clone()), ("ruined".into(), q("1") - rich)]
        );
    }
}

#[test]
fn marks_line_ends_and_number_forms_do_not_matter() {
    for text in [CHUTES, TENNIS] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(windows.parse::<GameFile>(), text.parse());
    }
    assert_eq!(length("steps = [1, -1, 'reset']\ntarget = 1_0"), pile("1,-1,reset", 10));
    assert_eq!(length("steps = 2\ntarget = 0x10\nstart = '0'"), pile("2", 16));
    let decimals =
        "start = 1\nends = [0]\n[moves]\n1 = { 0 = 0.1, 1 = 2e-1, 2 = 0.7 }\n2 = { 0 = 1 }";
    assert_eq!(length(decimals).mean().unwrap(), q("17/8"));
}

#[test]
fn a_bad_file_names_the_line_and_the_cause() {
    let chain = |moves: &str| format!("start = 'a'\nends = ['end']\n[moves]\n{moves}");
    let board = |rest: &str| format!("steps = 'd6'\ntarget = 10\n{rest}");
    for (text, expected_line, expected_cause) in [
        (chain("a = { b = 1 }\nb = { ned = 1 }"), 5, "unknown state `ned`"),
        (chain("a = { a = 0.333, end = 0.666 }"), 4, "from `a`, the chances sum to 999/1000"),
        (chain("[moves.a]\nend = 0.5\na = 1.5"), 6, "3/2 does not"),
        (chain("a = { end = 3/5 }"), 4, "in quotes"),
        (chain("a = { end = nan }"), 4, "`nan` is not a chance"),
        (chain("a = 1"), 4, "expected a table of moves"),
        (chain("b = { end = 1 }"), 1, "unknown state `a`"),
        (board("[jumps]\n1 = 5\n2 = 11"), 5, "off the board"),
        (board("jumps = { one = 5 }"), 3, "`one` is not a square"),
        (board("start = -1"), 3, "`-1` is not a square"),
        (board("\novershot = 'stay'"), 4, "unknown key `overshot`"),
        (board("overshoot = 'wrap'"), 3, "not `wrap`"),
        (board("target = 11"), 3, "duplicate key"),
        ("target = 3\nsteps = '1:1/2'".into(), 2, "sum to 1/2"),
        ("steps = 'd6'".into(), 1, "`target` is missing"),
        ("start = 'a'\nend = ['b']".into(), 2, "unknown key `end`: a chain has"),
        (String::new(), 1, "`steps` is missing"),
    ] {
        let error = text.parse::<GameFile>().unwrap_err();
        let Error::GameFile { line, cause } = &error else { panic!("{text}: {error}") };
        assert!(*line == expected_line && cause.contains(expected_cause), "{text}: {error}");
    }
}

#[test]
fn a_damaged_file_gives_a_game_or_a_line_within_it() {
    check(1000, |random| {
        let mut text: Vec<char> = random.pick(&[CHERRY_O, CHUTES, PENNEY, RUIN]).chars().collect();
        for _ in 0..1 + random.below(3) {
            let place = random.below(text.len());
            text[place] = random.pick(&['\n', '"', '=', '{', ']', '0', '9', '-', '.', 'é', '#']);
        }
        let text = String::from_iter(text);
        match text.parse::<GameFile>() {
            Ok(file) => assert!(file.length().is_ok(), "{text}"),
            Err(Error::GameFile { line, .. }) => assert!(line <= text.lines().count() + 1),
            Err(error) => panic!("{text}: {error}"),
        }
    });
}

#[test]
fn a_file_whose_tables_would_not_fit_is_refused_unparsed() {
    use crate::{AlgebraError, Context, Limit};

    let tight = Context::new().limit(Limit::Memory, 1 << 20);
    assert!(GameFile::parse_with(TENNIS, &tight).is_ok());
    let nested = format!("a = [{}]", "{a.a=1},".repeat(1000));
    let error = GameFile::parse_with(&nested, &tight).unwrap_err();
    assert!(matches!(error, Error::Algebra(AlgebraError::Limit { limit: Limit::Memory, .. })));
}
