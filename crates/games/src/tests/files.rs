use cfinite_poly::kernel::testing::{check, q};
use num_traits::ToPrimitive;

use super::pile;
use crate::{BigInt, BigRational, Error, GameFile, Length, Race};

const CHERRY_O: &str = include_str!("../../examples/cherry-o.toml");
const CHUTES: &str = include_str!("../../examples/chutes-and-ladders.toml");
const TENNIS: &str = include_str!("../../examples/tennis.toml");
const PENNEY: &str = include_str!("../../examples/penney.toml");
const GOOSE: &str = include_str!("../../examples/goose.toml");
const MONOPOLY: &str = include_str!("../../examples/monopoly.toml");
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
fn chutes_and_ladders_with_another_throw_after_a_six() {
    let length = length(&CHUTES.replace("[jumps]", "again = [6]\n[jumps]"));
    assert_eq!(rounded(&length.mean().unwrap(), 12), "32799361786047");
    let chances = Race::new(vec![length; 2]).unwrap().certified(15).win_probabilities().unwrap();
    assert_eq!(chances[0].decimal(12).unwrap(), "0.509326537181");
}

#[test]
fn the_chutes_that_are_taken() {
    let board = CHUTES.parse::<GameFile>().unwrap().board().unwrap().clone();
    assert_eq!(rounded(board.jumps_taken(0).unwrap().back().unwrap(), 12), "4220340901973");
    let certified = board.certified_jumps_taken(0, 13).unwrap();
    assert_eq!(certified.back().unwrap().decimal(13).unwrap(), "4.220340901973");
}

/// The chance of each square after one more throw of two dice, where `play` gives the chances of
/// the squares to which a sum leads.
fn after_two_dice(chances: &[f64], play: impl Fn(usize, usize) -> Vec<(usize, f64)>) -> Vec<f64> {
    let mut next = vec![0.0; chances.len()];
    for (square, chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
        for sum in (1..=6).flat_map(|die| die + 1..=die + 6) {
            play(square, sum).into_iter().for_each(|(to, share)| next[to] += chance * share / 36.0);
        }
    }
    next
}

#[test]
fn the_goose_agrees_with_walking_square_by_square() {
    let walk = |from: usize, sum: usize| {
        let (mut square, mut direction) = (from as i64, 1);
        loop {
            for _ in 0..sum {
                direction = if square == 63 { -1 } else { direction };
                square = (square + direction).max(0);
            }
            if square == 0 || square == 63 || !matches!(square % 9, 0 | 5) {
                let jump = [(6, 12), (42, 30), (58, 0)].into_iter().find(|jump| jump.0 == square);
                return vec![(jump.map_or(square, |jump| jump.1) as usize, 1.0)];
            }
        }
    };
    // Row k holds the chances of throwing next, or of having finished, after k turns.
    let mut table = vec![vec![0.0; 64]; 2000];
    table[0][0] = 1.0;
    for turn in 0..table.len() - 4 {
        let playing = [&table[turn][..63], &[0.0]].concat();
        for (square, chance) in after_two_dice(&playing, walk).into_iter().enumerate() {
            let lost = [19, 31, 52].iter().position(|&it| it == square).map_or(0, |n| n + 1);
            table[turn + 1 + lost][square] += chance;
        }
    }
    let length = length(GOOSE);
    for (chance, row) in length.chances(30).unwrap().iter().zip(&table) {
        assert!((chance.to_f64().unwrap() - row[63]).abs() < 1e-14);
    }
    let mean: f64 = (0..).zip(&table).map(|(turn, row)| f64::from(turn) * row[63]).sum();
    assert!((length.mean().unwrap().to_f64().unwrap() - mean).abs() < 1e-11, "{mean}");
}

#[test]
fn monopoly_agrees_with_drawing_every_card() {
    fn land(square: usize) -> Vec<(usize, f64)> {
        let next = |among: &[usize]| *among.iter().find(|&&it| it > square).unwrap_or(&among[0]);
        let (railway, utility) = (next(&[5, 15, 25, 35]), next(&[12, 28]));
        let cards = match square {
            30 => return land(10),
            2 | 17 | 33 => vec![0, 10],
            7 | 22 | 36 => vec![0, 10, 5, 11, 24, 39, railway, railway, utility, square - 3],
            _ => vec![],
        };
        let stays = (square, 1.0 - cards.len() as f64 / 16.0);
        cards.into_iter().flat_map(land).map(|(to, it)| (to, it / 16.0)).chain([stays]).collect()
    }
    let mut chances = vec![1.0 / 40.0; 40];
    for _ in 0..300 {
        chances = after_two_dice(&chances, |square, sum| land((square + sum) % 40));
    }
    let shares = length(MONOPOLY).long_run().unwrap();
    assert_eq!(shares.len(), 40);
    for (square, share) in shares {
        assert!(
            (share.to_f64().unwrap() - chances[square.parse::<usize>().unwrap()]).abs() < 1e-12
        );
    }
}

#[test]
fn costs_are_paid_in_states_at_ends_and_for_moves() {
    let cost = |text: &str| {
        let file: GameFile = text.parse().unwrap();
        let moments = file.length().unwrap().cost_moments(file.costs(), 2).unwrap();
        [moments.mean(), moments.variance()].map(|it| it.unwrap().to_string())
    };
    // The turns in `a` are geometric with mean 2 and variance 2, and all but one stay there.
    let coin = |costs| {
        format!("start = 'a'\nends = ['b']\ncosts = {costs}\n[moves]\na = {{ a = '50%', b = 0.5 }}")
    };
    assert_eq!(cost(&coin("{ a = 3, b = -1 }")), ["5", "18"]);
    assert_eq!(cost(&coin("{ 'a -> a' = '1/2', 'a->b' = 5 }")), ["11/2", "1/2"]);
    let ruin = "steps = '1,-1'\ntarget = 2\nstart = 1\nfloor = 'ruin'\n";
    assert_eq!(cost(&format!("{ruin}costs = {{ 1 = 1, win = 4, '1 -> 0' = 2 }}")), ["4", "1"]);
    assert_eq!(cost("steps = 'd2'\ntarget = 2\nskip = { 1 = 2 }\ncosts = { 1 = 2 }"), ["3", "9"]);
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
        (board("overshoot = 'warp'"), 3, "not `warp`"),
        (board("floor = 'ruin'\novershoot = 'wrap'"), 4, "do not go together"),
        (board("overshoot = 'wrap'\njumps = { 3 = 10 }"), 3, "off the loop"),
        (board("again = [6,\n7]"), 4, "the step 7 is never thrown"),
        (board("repeat = [10]"), 3, "square 10 cannot repeat"),
        (board("jumps = { 3 = 1 }\nrepeat = [3]"), 4, "both repeat a step and have a jump"),
        (board("skip = { 19 = 1 }"), 3, "square 19 cannot lose turns"),
        (board("skip = { 9 = -1 }"), 3, "`-1` is not a number of turns"),
        (
            board("jumps = { 7 = { 0 = '1/16', 7 = '7/8' } }"),
            3,
            "jump from 7, the chances sum to 15/16",
        ),
        (board("[jumps]\n1 = 5\nagain = [6]"), 5, "move it above"),
        (board("costs = { 16 = 1 }"), 3, "`16`, which is no square or end"),
        (board("costs = { ruin = 1 }"), 3, "`ruin`, which is no square or end"),
        (board("costs = { '0 -> 7' = 1 }"), 3, "no turn begins on 0 and ends on 7"),
        (board("costs = { 1 = 'much' }"), 3, "`much` is not an amount"),
        (chain("a = { end = 1 }\n[costs]\nb = 1"), 6, "unknown state `b`"),
        (chain("a = { end = 1 }\n[costs]\n'a -> a' = 1"), 6, "none leads from `a` to `a`"),
        (chain("a = { end = 1 }\ncosts = { a = 5 }"), 5, "move it above"),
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
        let mut text: Vec<char> =
            random.pick(&[CHERRY_O, CHUTES, PENNEY, RUIN, MONOPOLY]).chars().collect();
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
    // Long names and decimal points are cheap.
    let name = "n".repeat(20);
    let rows =
        (0..200).map(|i| format!("{name}{i} = {{ {name}0 = 0.5, {name}1 = 0.25, end = 0.25 }}\n"));
    let long = format!("start = 'end'\nends = ['end']\n[moves]\n{}", rows.collect::<String>());
    assert!(GameFile::parse_with(&long, &tight).is_ok());
    let nested = format!("a = [{}]", "{a.a=1},".repeat(1000));
    let error = GameFile::parse_with(&nested, &tight).unwrap_err();
    assert!(matches!(error, Error::Algebra(AlgebraError::Limit { limit: Limit::Memory, .. })));
}
