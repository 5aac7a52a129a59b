//! Statements and printed values on two players.

use cfinite_poly::{BigRational, Context};
use itertools::iproduct;

use super::claim::{Claim, Value, coefficient, evaluate, number, order};
use super::solved::{CHANCES, Coin, FAIR};
use crate::error::{Error, Result};
use crate::race::Race;

/// W for the fair race, from target 1.
const WIN_FUNCTIONS: [&str; 3] = [
    "2*x/(4-x)",
    "2*x^2*(8-x)/((x+4)*(x^2-12*x+16))",
    "-16*x^3*(x^2+10*x-32)/((x^3-24*x^2+80*x-64)*(x^3+4*x^2-32*x-64))",
];

/// The first player's chance in the fair race, from target 1.
const FIRST_PLAYER: [&str; 15] = [
    "2/3",
    "14/25",
    "48/91",
    "8752/16983",
    "54402/106711",
    "31234254/61625005",
    "13536472628672/26801524306425",
    "22605208036288/44860083149401",
    "604879643045690/1202291036053231",
    "20845854034408931883490/41481744738197592962679",
    "10267708004766652604842480/20449419753638432679768691",
    "140038998291791920344242305648/279087176779522234199477629375",
    "161633807302263156492382071431905658/322288621844885789730727320061228179",
    "2354603411248560275753127681958620368325422/4696859311668431636549510834091264555161333",
    "389133153474651298255081635215667799647913216/776482226164826584565197354645471592297050103",
];

/// E\[Y^r\] at target 1, from r = 0.
const ROUNDS: &str =
    "1 4/3 20/9 44/9 380/27 4108/81 17780/81 269348/243 4663060/729 10091044/243 218374420/729";

/// The central moments of Y, from r = 1.
const ROUNDS_CENTRAL: &str =
    "0 4/9 20/27 20/9 1940/243 25204/729 14140/81 6609460/6561 128728340/19683 103175452/2187";

/// E\[Z^r\] at target 1, from r = 0.
const TURNS: &str = "1 2 6 26 150 1082 9366 94586 1091670 14174522 204495126";

/// The central moments of Z, from r = 1.
const TURNS_CENTRAL: &str = "0 2 6 38 270 2342 23646 272918 3543630 51123782";

pub(super) fn race(coin: &Coin, n: usize, [first, second]: [usize; 2]) -> Result<Race> {
    Race::new([coin.length(n, first)?, coin.length(n, second)?])
}

pub(super) fn claims(context: &Context) -> Result<Vec<Claim>> {
    let coins = [(1, 1, FAIR), (1, 1, CHANCES[1]), (2, 1, CHANCES[2]), (1, 2, FAIR)];
    let coins = coins.map(|(rise, fall, p)| Coin::new(rise, fall, p, context));
    let fair = |n| race(&coins[0], n, [0, 0]);

    let mut claims = Vec::from(by_rounds_and_turns(&coins)?);
    claims.extend([turn_equations(&coins)?, degree_bound(&coins)?]);
    for (n, printed) in (1..).zip(WIN_FUNCTIONS) {
        let computed = fair(n)?.win_generating_function_with(0, context)?;
        claims.push(Claim::new(format!("W({n})")).with("", evaluate(printed, &[])?, computed));
    }
    for (n, printed) in (1..).zip(FIRST_PLAYER) {
        let chance = &fair(n)?.win_probabilities_with(context)?[0];
        claims.push(printed_value(
            format!("First player's chance at target {n}"),
            printed,
            chance,
        )?);
    }
    let moments = fair(1)?.moments_with(10, context)?;
    let (rounds, turns) = moments.rounds(0).zip(moments.turns()).ok_or(Error::CannotEnd)?;
    for (name, first, printed, computed) in [
        ("Y(1), moment", 0, ROUNDS, rounds.raw()),
        ("Y(1), central moment", 1, ROUNDS_CENTRAL, rounds.central()),
        ("Z(1), moment", 0, TURNS, turns.raw()),
        ("Z(1), central moment", 1, TURNS_CENTRAL, turns.central()),
    ] {
        for (r, printed) in (first..).zip(printed.split(' ')) {
            claims.push(printed_value(format!("{name} {r}"), printed, &computed[r])?);
        }
    }
    Ok(claims)
}

pub(super) fn printed_value(name: String, printed: &str, computed: &BigRational) -> Result<Claim> {
    Ok(Claim::new(name).with("", evaluate(printed, &[])?, number(computed)))
}

/// W, L and T are rational functions whose coefficients are products of the players' own chances.
fn by_rounds_and_turns(coins: &[Coin]) -> Result<[Claim; 2]> {
    let (mut rational, mut merged) = (Claim::new("Theorem 2"), Claim::new("Equation 9"));
    for (coin, n, second) in iproduct!(coins, 2..=3, 0..2) {
        let (race, place) = (race(coin, n, [0, second])?, coin.at(n, second));
        let wins = race.win_generating_functions_with(coin.context)?;
        let turns = race.turns_generating_function_with(coin.context)?;
        let solved = coin.solve(n)?;
        let ends = |s, k| coefficient(&solved.g(n, s), k);
        let survives = |s, k| coefficient(&evaluate("(1-G)/(1-x)", &[('G', &solved.g(n, s))])?, k);
        // Twice the degree bound is enough to tell two such functions apart.
        for k in 1..=2 * n * (n + 1) {
            let place = format!("{place}, round {k}");
            let first_wins = ends(0, k)? * survives(second, k - 1)?;
            let second_wins = survives(0, k)? * ends(second, k)?;
            rational.compare(&place, coefficient(&wins[0], k)?, first_wins);
            rational.compare(&place, coefficient(&wins[1], k)?, second_wins);
        }
        let chances = race.win_probabilities_with(coin.context)?;
        rational.compare(&place, number(wins[0].evaluate(1)?), number(&chances[0]));

        let square = evaluate("x^2", &[])?;
        let stated = wins[0].compose(&square)? / Value::x() + wins[1].compose(&square)?;
        merged.compare(place, stated, turns);
    }
    Ok([rational, merged])
}

/// After a turn the players change places. These equations define T without W or L.
fn turn_equations(coins: &[Coin]) -> Result<Claim> {
    let mut claim = Claim::new("Equations 10-13");
    for (coin, n) in iproduct!(coins, 1..=3) {
        let turns = |starts: [usize; 2]| match starts[1] < n {
            true => race(coin, n, starts)?.turns_generating_function_with(coin.context),
            false => Ok(Value::one()),
        };
        for (mover, other) in iproduct!(0..n, 0..n) {
            let up = turns([other, mover + coin.rise])?;
            let down = turns([other, mover.saturating_sub(coin.fall)])?;
            let stated = coin.evaluate("x*(p*U+q*V)", &[('U', &up), ('V', &down)])?;
            claim.compare(
                format!("{} and {other}", coin.at(n, mover)),
                stated,
                turns([mover, other])?,
            );
        }
    }
    Ok(claim)
}

/// The degree of the reduced denominator of W.
pub(super) fn win_order(coin: &Coin, n: usize, starts: [usize; 2]) -> Result<usize> {
    Ok(order(&race(coin, n, starts)?.win_generating_function_with(0, coin.context)?))
}

fn degree_bound(coins: &[Coin]) -> Result<Claim> {
    let mut claim = Claim::new("Theorem 9");
    for (coin, n) in iproduct!(coins, 1..=6) {
        for second in [0, n - 1] {
            let degree = win_order(coin, n, [0, second])?;
            claim.compare(coin.at(n, second), number(degree.min(n * (n + 1))), number(degree));
        }
    }
    Ok(claim)
}
