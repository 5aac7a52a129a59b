use cfinite_poly::kernel::testing::{check, q};
use cfinite_poly::{BigRational, ErrorKind, QPoly, RationalFunction};
use itertools::Itertools;

use super::*;
use crate::first_to::{Quantity, WinBy};
use crate::{Chain, Costs, Floor, Moments, PileGame};

/// No sample lies here.
const FRESH: &str = "10/23";

fn in_p(text: &str) -> RationalFunction {
    text.replace('q', "(1-p)").replace('p', "(x)").parse().unwrap()
}

fn at(functions: &[RationalFunction]) -> Vec<BigRational> {
    functions.iter().map(|f| f.evaluate(q(FRESH)).unwrap()).collect()
}

fn named<Name>(functions: Vec<(Name, RationalFunction)>) -> Vec<(Name, BigRational)> {
    functions.into_iter().map(|(name, f)| (name, at(&[f]).remove(0))).collect()
}

#[track_caller]
fn assert_moments(symbolic: Option<&Moments<RationalFunction>>, numeric: Option<&Moments>) {
    assert_eq!(
        symbolic.map(|it| (
            it.chance().evaluate(q(FRESH)).unwrap(),
            at(&it.raw()),
            at(&it.central())
        )),
        numeric.map(|it| (it.chance().clone(), it.raw(), it.central()))
    );
}

/// Compares every figure with that of a `length` that was built from numbers.
fn assert_agrees(game: &Game, length: &crate::Length) {
    let symbolic = game.length().unwrap();
    assert_eq!(
        (symbolic.shortest(), symbolic.surely_ends()),
        (length.shortest(), length.surely_ends())
    );
    assert_moments(
        symbolic.moments_given_end(2).ok().as_ref(),
        length.moments_given_end(2).ok().as_ref(),
    );
    assert_moments(
        symbolic.cost_moments(2).ok().as_ref(),
        length.cost_moments(&game.costs, 2).ok().as_ref(),
    );
    assert_eq!(named(symbolic.outcomes().unwrap()), length.outcomes().unwrap());
    for (own, numeric) in
        symbolic.outcome_moments(1).unwrap().iter().zip_eq(length.outcome_moments(1).unwrap())
    {
        assert_moments(own.1.as_ref(), numeric.1.as_ref());
    }
    let visits = symbolic.visits().unwrap().into_iter();
    let visits = visits.map(|(name, turns)| (name, turns.map(|f| at(&[f]).remove(0))));
    assert_eq!(visits.collect_vec(), length.visits().unwrap());
    assert_eq!(named(symbolic.long_run().unwrap()), length.long_run().unwrap());
    assert_eq!(symbolic.mean().ok().map(|mean| at(&[mean]).remove(0)), length.mean().ok());
    assert_eq!(at(&symbolic.chances(4).unwrap()), length.chances(4).unwrap());
    let function = |law: &cfinite::parametric::Sequence| {
        law.at(q(FRESH)).unwrap().generating_function().clone()
    };
    assert_eq!(
        function(&symbolic.generating_function().unwrap()),
        length.generating_function().unwrap()
    );
    let by_end = symbolic
        .outcome_generating_functions()
        .unwrap()
        .into_iter()
        .map(|(end, law)| (end, function(&law)));
    assert_eq!(by_end.collect_vec(), length.outcome_generating_functions().unwrap());
}

#[test]
fn the_server_holds_as_the_formula_says() {
    let hold = in_p("p^4(15-34p+28p^2-8p^3)/(1-2p+2p^2)");
    let name = |score: (u8, u8)| match score {
        (4, 4) => "3-3".into(),
        (a, b) if a.max(b) >= 4 && a.abs_diff(b) >= 2 => if a > b { "won" } else { "lost" }.into(),
        (a, b) => format!("{a}-{b}"),
    };
    let scores = (0..4).cartesian_product(0..4).chain([(4, 3), (3, 4)]);
    let row = |(a, b)| {
        (name((a, b)), [(name((a + 1, b)), QPoly::x()), (name((a, b + 1)), 1 - QPoly::x())])
    };
    let game = Game::chain(["won", "lost"], scores.map(row), "0-0").unwrap();
    assert_eq!(game.length().unwrap().outcomes().unwrap()[0].1, hold);
    assert_eq!(Match::new(4, 2, "p").unwrap().summary().unwrap().win_probability(), &hold);
    assert_eq!(
        &at(&[hold])[0],
        WinBy::new(4, 2, q(FRESH)).unwrap().summary().unwrap().win_probability()
    );
}

#[test]
fn ruin_from_the_middle() {
    let game = Game::pile("1:p,-1:q", 4)
        .unwrap()
        .with_floor(Floor::Ruin)
        .unwrap()
        .with_start("2")
        .unwrap();
    let symbolic = game.length().unwrap();
    assert_eq!(symbolic.outcomes().unwrap()[0], ("win".into(), in_p("p^2/(p^2+q^2)")));
    assert_eq!(symbolic.mean().unwrap(), in_p("2/(p^2+q^2)"));
    let board = crate::Board::new("1:10/23,-1:13/23".parse().unwrap(), 4).with_floor(Floor::Ruin);
    assert_agrees(&game, &board.length(2).unwrap());
}

#[test]
fn random_chains_agree_at_a_fresh_chance() {
    check(25, |random| {
        let count = 1 + random.below(5);
        let laws: [&[&str]; 5] =
            [&["p", "q"], &["p^2", "2p*q", "q^2"], &["1"], &["1/3", "2/3"], &["p", "p", "1-2p"]];
        let mut row = |state: usize| {
            let chances = random.pick(&laws).iter().map(|chance| in_p(chance).numerator());
            (
                state.to_string(),
                chances.map(|it| (random.below(count + 2).to_string(), it)).collect_vec(),
            )
        };
        let (rows, ends) =
            ((0..count).map(&mut row).collect_vec(), [count, count + 1].map(|end| end.to_string()));
        let game = Game::chain(&ends, rows.clone(), "0")
            .unwrap()
            .with_costs(Costs::new().at(0, 2).at(count, -5));
        let numbers = |row: Vec<(String, QPoly)>| {
            row.into_iter().map(|(to, it)| (to, it.evaluate(q(FRESH)).unwrap()))
        };
        let chain =
            Chain::new(&ends, rows.into_iter().map(|(state, row)| (state, numbers(row)))).unwrap();
        assert_agrees(&game, &chain.length("0").unwrap());
    });
}

#[cfg(feature = "toml")]
#[test]
fn boards_and_matrices_in_files_agree_at_a_fresh_chance() {
    let numeric = |text: &str| {
        text.replace(":p", ":10/23")
            .replace(":q", ":13/23")
            .replace("'p'", "'10/23'")
            .replace("'q'", "'13/23'")
    };
    for rules in [
        "overshoot = 'bounce'\njumps = { 3 = 0, 1 = { 4 = 'p', 1 = 'q' } }",
        "again = [2]\nskip = { 3 = 2 }\njumps = { 4 = 0 }\ncosts = { '0 -> 1' = 3, 3 = 1 }",
        "overshoot = 'wrap'\nagain = [2]\nrepeat = [3]",
    ] {
        let text = format!("steps = '2:p, 1:q'\ntarget = 5\n{rules}");
        let (game, file) =
            (text.parse::<Game>().unwrap(), numeric(&text).parse::<crate::GameFile>().unwrap());
        assert_eq!(game.file_at(q(FRESH)).as_ref(), Ok(&file));
        assert_agrees(&game, &file.length().unwrap());
        let jumps = game.length().unwrap().jumps_taken().unwrap().unwrap();
        assert_eq!(Ok(jumps.map(|f| at(&[f]).remove(0))), file.board().unwrap().jumps_taken(0));
    }
    let weather = Game::from_csv(",dry,wet\ndry,p,q\nwet,1/2,1/2").unwrap();
    assert_eq!(weather.length().unwrap().long_run().unwrap()[0], ("dry".into(), in_p("1/(3-2p)")));
}

#[test]
fn races_agree_at_a_fresh_chance() {
    let coin = |target| Game::pile("1:p,-1:q", target).unwrap();
    assert_eq!(
        Race::new([coin(1), coin(1)]).unwrap().win_probabilities().unwrap()[0],
        in_p("1/(2-p)")
    );
    check(12, |random| {
        let laws = ["1:p,-1:q", "2:q,-1:p", "1:p,2:q", "1,-1", "1:p^2,reset:1-p^2", "0:p,-1:q"];
        let mut player = |_| (random.pick(&laws), random.pick(&[0, 1, 2, 2, 2, 3]));
        let mut seats = (0..3).map(&mut player).collect_vec();
        seats.truncate(random.pick(&[2, 2, 3]));
        seats[1] = random.pick(&seats[..2]);
        let race =
            Race::new(seats.iter().map(|&(law, target)| Game::pile(law, target).unwrap())).unwrap();
        let length = |&(law, target): &(&str, u64)| {
            let law = law.replace('q', "1-p").replace('p', &format!("({FRESH})"));
            PileGame::new(law.parse().unwrap(), target).unwrap().length(0).unwrap()
        };
        let numeric = crate::Race::new(seats.iter().map(length)).unwrap();
        assert_eq!(at(&race.win_probabilities().unwrap()), numeric.win_probabilities().unwrap());
        let (in_p, moments) = (race.moments(1).unwrap(), numeric.moments(1).unwrap());
        assert_moments(in_p.rounds(1), moments.rounds(1));
        assert_moments(in_p.turns(), moments.turns());
        assert_laws(&race, &numeric);
    });
}

fn assert_laws(race: &Race, numeric: &crate::Race) {
    let (wins, turns) = race.generating_functions().unwrap();
    let function = |law: &cfinite::parametric::Sequence| {
        law.at(q(FRESH)).unwrap().generating_function().clone()
    };
    assert_eq!(
        wins.iter().map(function).collect_vec(),
        numeric.win_generating_functions().unwrap()
    );
    assert_eq!(function(&turns), numeric.turns_generating_function().unwrap());
}

#[test]
fn the_race_to_ten_has_its_three_functions() {
    let player = PileGame::new("1:10/23,-1:13/23".parse().unwrap(), 10).unwrap().length(0).unwrap();
    let race = Race::new(vec![Game::pile("1:p,-1:q", 10).unwrap(); 2]).unwrap();
    assert_laws(&race, &crate::Race::new(vec![player; 2]).unwrap());
}

#[test]
fn matches_agree_at_a_fresh_chance() {
    check(12, |random| {
        let (target, lead) = (1 + random.below(5) as u64, 1 + random.below(3) as u64);
        let score = [random.below(target as usize + 1), random.below(target as usize)]
            .map(|wins| wins as u64);
        let chance = random.pick(&["p", "q", "2p*q"]);
        let game =
            Match::new(target, lead, chance).unwrap().with_score(score[0], score[1]).unwrap();
        let numeric = WinBy::new(target, lead, &at(&[in_p(chance)])[0])
            .unwrap()
            .with_score(score[0], score[1])
            .unwrap();
        let (own, it) = (game.summary().unwrap(), numeric.summary().unwrap());
        assert_eq!(
            at(&[
                own.win_probability(),
                own.mean_profit(),
                own.variance(),
                own.mean_margin(),
                own.mean_rounds()
            ]
            .map(Clone::clone)),
            [
                it.win_probability(),
                it.mean_profit(),
                it.variance(),
                it.mean_margin(),
                it.mean_rounds()
            ]
            .map(Clone::clone)
        );
        assert_eq!(named(game.profit_law().unwrap()), numeric.profit_law().unwrap());
        assert_moments(
            game.moments(Quantity::Rounds, 3).ok().as_ref(),
            numeric.moments(Quantity::Rounds, 3).ok().as_ref(),
        );
    });
}

#[test]
fn the_domain_is_where_all_chances_are_positive() {
    let domain = |law| Game::pile(law, 2).unwrap().domain().to_string();
    assert_eq!(domain("1:2p-1,-1:2q"), "1/2 < p < 1");
    assert_eq!(domain("1:(p-q)^2,-1:4pq"), "0 < p < 1/2 or 1/2 < p < 1");
    assert_eq!(domain("1:2p^2,-1:1-2p^2"), "0 < p < 0.707106781187…");
    let game = Game::pile("1:2p^2-1,0:2-2p^2", 1).unwrap();
    assert_eq!(game.length().unwrap().moments_given_end(1).unwrap().raw()[1], in_p("1/(2p^2-1)"));
    assert!(game.at(q("1/2")).is_err() && game.at(q("3/4")).is_ok());
    assert!(Race::new([game, Game::pile("1:2p,0:1-2p", 1).unwrap()]).is_err());
}

#[test]
fn faults_and_sizes_are_refused() {
    for (law, cause) in [
        ("1:p,-1:p", "sum to 2/3 at p = 1/3"),
        ("1:p*r,-1:q", "only one parameter"),
        ("1:p,-1:r", "only one parameter"),
        ("1:1/p,-1:q", "a polynomial in p and q"),
        ("1:p+1,-1:-p", "no p between 0 and 1"),
    ] {
        let error = Game::pile(law, 2).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let long = Game::pile("1:p,-1:q", 20_000).unwrap();
    let errors = [
        Game::pile("1:p^5000,-1:1-p^5000", 2).err(),
        long.length().unwrap().moments_given_end(2).err(),
        Race::new([long.clone(), long]).unwrap().generating_functions().err(),
        Match::new(1 << 40, 1, "p").unwrap().summary().err(),
    ];
    assert_eq!(errors.map(|error| error.map(|it| it.kind())), [Some(ErrorKind::Limit); 4]);
}
