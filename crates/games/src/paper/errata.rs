//! Slips other than the sign in Proposition 5. Each is read as printed, and then as corrected.

use cfinite_poly::{Context, Error as Algebra};
use itertools::iproduct;

use super::claim::{Claim, Value, coefficient, evaluate, number, order};
use super::functions::by_reciprocals;
use super::moments::{BIASED_MEAN, MEAN, stated};
use super::races::{race, win_order};
use super::solved::{CHANCES, Coin, FAIR, targets_and_starts};
use crate::error::{Error, Result};

pub(super) fn claims(context: &Context) -> Result<Vec<Claim>> {
    let fair = Coin::new(1, 1, FAIR, context);
    let mut claims = vec![one_denominator(&fair)?];
    claims.extend(meanings(&fair)?);
    claims.extend(ranges(&fair)?);
    claims.extend([starting_values(context)?, fair_chance(&fair)?]);
    claims.extend(race_denominators(&fair)?);
    claims.extend([growth_in_the_fall(context)?, overshoot(context)?]);
    Ok(claims)
}

fn one_denominator(fair: &Coin) -> Result<Claim> {
    let games = [(fair.clone(), 4, 1), (Coin::new(2, 1, FAIR, fair.context), 6, 2)];
    let mut claim = Claim::new("Theorem 1 and its corollaries, one denominator");
    for (coin, n, s) in &games {
        let solved = coin.solve(*n)?;
        claim.compare(coin.at(*n, *s), solved.d(*n), solved.g(*n, *s).denominator().into());
    }
    claim = claim.corrected("the starts share a denominator only before reducing");
    for (coin, last, _) in &games {
        let solved = coin.solve(*last)?;
        for (n, s) in targets_and_starts(*last) {
            let rest = (solved.d(n) * solved.g(n, s)).denominator();
            claim.compare(coin.at(n, s), Value::one(), rest.into());
        }
    }
    Ok(claim)
}

/// What T, C_n and Y_n count, in the fair race to 1.
fn meanings(fair: &Coin) -> Result<[Claim; 3]> {
    let (race, context) = (race(fair, 1, [0, 0])?, fair.context);
    let wins = race.win_generating_functions_with(context)?;
    let first_turn = coefficient(&race.turns_generating_function_with(context)?, 1)?;
    let (one_turn, one_round) = (fair.evaluate("p", &[])?, fair.evaluate("1-q^2", &[])?);
    let turns = Claim::new("Section 1.2, the meaning of T")
        .with("n = 1, the coefficient of x", one_round.clone(), first_turn.clone())
        .corrected("T counts turns, while W and L count rounds")
        .with("turn 1", one_turn, first_turn)
        .with("round 1", one_round, coefficient(&(&wins[0] + &wins[1]), 1)?);

    // C_n is the factor beside B_n in the chance of a win in round k + 1.
    let ends = fair.length(1, 0)?.generating_function_with(context)?;
    let factor = coefficient(&wins[0], 2)? / coefficient(&ends, 2)?;
    let survival = Claim::new("Section 3.1, the meaning of C")
        .with("n = 1, k = 1", fair.evaluate("q^2", &[])?, factor.clone())
        .corrected("C is the chance that one player, not both, is still playing")
        .with("n = 1, k = 1", fair.evaluate("q", &[])?, factor);

    let moments = race.moments_with(1, context)?;
    let mean = number(&moments.rounds(0).ok_or(Error::CannotEnd)?.raw()[1]);
    let sum = number(wins[0].theta().evaluate(1)?);
    let rounds = Claim::new("Section 3.2, the meaning of Y")
        .with("n = 1, the mean", sum.clone(), mean.clone())
        .corrected("Y is the number of rounds given that the first player wins")
        .with("n = 1, the mean", sum / number(wins[0].evaluate(1)?), mean);
    Ok([turns, survival, rounds])
}

fn ranges(fair: &Coin) -> Result<[Claim; 2]> {
    let solved = fair.solve(6)?;
    // With G_{0,0} alone, the term in G_{−1,0} is missing.
    let start = Claim::new("Equation 17, the starting values")
        .with(fair.at(1, 0), fair.evaluate("p*x*U", &[('U', &solved.g(0, 0))])?, solved.g(1, 0))
        .corrected("it also needs G(1,0), or G(-1,0) = 1")
        .with(fair.at(1, 0), by_reciprocals(fair, &solved, 1, 0)?, solved.g(1, 0));

    let compare = |mut claim: Claim, keep: fn(usize, usize) -> bool| -> Result<Claim> {
        for (n, s) in targets_and_starts(6).filter(|&(n, s)| s < n && keep(n, s)) {
            claim.compare(fair.at(n, s), by_reciprocals(fair, &solved, n, s)?, solved.g(n, s));
        }
        Ok(claim)
    };
    let range = compare(Claim::new("Equation 25 and section 4.2, the range of s"), |_, _| true)?
        .corrected("the recurrences in n need s <= max(0, n-u-1)");
    Ok([start, compare(range, |n, s| s <= n.saturating_sub(2))?])
}

fn starting_values(context: &Context) -> Result<Claim> {
    let [falling, climbing] = [(1, 2), (2, 1)].map(|(up, down)| Coin::new(up, down, FAIR, context));
    // With none given, the recurrence can only start from D = 1 at and below target 0.
    let mut claim = Claim::new("Corollaries 10 and 13, the starting values")
        .with(
            format!("{falling}, n = 1"),
            falling.evaluate("1-q*p^2*x^3", &[])?,
            falling.solve(1)?.d(1),
        )
        .corrected("for 1 <= n <= u, D(n) is 1-qx(1+px+...+(px)^(n-1)) and 1-qx respectively");
    for (u, p) in iproduct!(2..=4, CHANCES) {
        let coin = Coin::new(1, u, p, context);
        let solved = coin.solve(u)?;
        for n in 1..=u {
            let stated = coin.evaluate("1-q*x*(1-(p*x)^n)/(1-p*x)", &[('n', &n)])?;
            claim.compare(format!("{coin}, n = {n}"), stated, solved.d(n));
        }
    }
    for n in 1..=2 {
        let stated = climbing.evaluate("1-q*x", &[])?;
        claim.compare(format!("{climbing}, n = {n}"), stated, climbing.solve(n)?.d(n));
    }
    Ok(claim)
}

fn fair_chance(fair: &Coin) -> Result<Claim> {
    let printed = match stated(fair, BIASED_MEAN, 2, 0) {
        // The reader reports a division by zero as a fault in the text.
        Err(Error::Algebra(Algebra::Parse(_))) => None,
        value => Some(value?),
    };
    Ok(Claim::new("Proposition 7, the range of p")
        .with(fair.at(2, 0), printed, fair.moment(2, 0, 1)?)
        .corrected("it needs p other than 1/2, where Proposition 4 applies")
        .with(fair.at(2, 0), stated(fair, MEAN, 2, 0)?, fair.moment(2, 0, 1)?))
}

fn race_denominators(fair: &Coin) -> Result<[Claim; 2]> {
    let full = number(win_order(fair, 4, [0, 0])?);
    let mut bound = Claim::new("Theorem 9, the degree")
        .with(fair.at(4, 0), evaluate("n*(n+1)", &[('n', &4)])?, full.clone())
        .corrected("the bound n(n+1) is never attained, and n(n+1)/2 is");
    for (p, n) in iproduct!([FAIR, CHANCES[1]], 1..=10) {
        let coin = Coin::new(1, 1, p, fair.context);
        bound.compare(coin.at(n, 0), number(n * (n + 1) / 2), number(win_order(&coin, n, [0, 0])?));
    }

    let wins = |starts| race(fair, 4, starts)?.win_generating_function_with(0, fair.context);
    let mut shared = Claim::new("Theorem 9, one denominator")
        .with("n = 4, starts 1 and 1, the degree", full, number(order(&wins([1, 1])?)))
        .corrected("the starts share a denominator only before reducing");
    let common = Value::from(wins([0, 0])?.denominator());
    for (first, second) in iproduct!(0..4, 0..4) {
        let rest = (&common * wins([first, second])?).denominator();
        shared.compare(format!("n = 4, starts {first} and {second}"), Value::one(), rest.into());
    }
    Ok([bound, shared])
}

fn growth_in_the_fall(context: &Context) -> Result<Claim> {
    // The sign of the change in the mean as u becomes u + 1.
    let change = |n, u: usize| -> Result<Value> {
        let mean = |u| Coin::new(1, u, FAIR, context).moment(n, 0, 1);
        let difference = mean(u + 1)? - mean(u)?;
        Ok(number(num_traits::Signed::signum(difference.integer_parts().0.coefficient(0))))
    };
    let mut claim = Claim::new("Section 4.2, growth in u")
        .with("n = 2, the sign of the change from u = 1 to 2", number(1), change(2, 1)?)
        .corrected("the mean is constant once u >= n-1");
    for (n, u) in iproduct!(1..=6, 1..=6) {
        claim.compare(format!("n = {n}, u = {u}"), number(u8::from(u < n - 1)), change(n, u)?);
    }
    Ok(claim)
}

/// Q_{1,0} = px/(1 − qx) is the part of G that ends on which pile?
fn overshoot(context: &Context) -> Result<Claim> {
    let coin = Coin::new(2, 1, FAIR, context);
    let (q, [on_target, past_target]) = (coin.evaluate("p*x/(1-q*x)", &[])?, coin.split(1, 0)?);
    Ok(Claim::new("Section 5, the meaning of Q")
        .with("n = 1, the games that end on n", q.clone(), on_target)
        .corrected("Q adds two chips to n-1, and ends on n+1")
        .with("n = 1, the games that end on n+1", q, past_target))
}
