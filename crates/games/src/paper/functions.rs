//! Statements on one player's generating functions.

use cfinite_poly::{BigInt, Context};
use itertools::iproduct;
use num_integer::binomial;

use super::claim::{Claim, Value, coefficient, evaluate, number};
use super::solved::{CHANCES, Coin, FAIR, Solved, targets_and_starts};
use crate::error::Result;

const LAST_TARGET: usize = 7;

/// G_{n,s} for the steps {u,−1}, as (u, n, s, G).
const PRINTED_FUNCTIONS: [(usize, usize, usize, &str); 9] = [
    (1, 1, 0, "p*x/(1-q*x)"),
    (1, 2, 0, "p^2*x^2/(1-q*x-p*q*x^2)"),
    (1, 2, 1, "p*x*(1-q*x)/(1-q*x-p*q*x^2)"),
    (2, 1, 0, "p*x/(1-q*x)"),
    (2, 2, 0, "p*x/(1-q*x)"),
    (2, 2, 1, "p*x/(1-q*x)"),
    (2, 3, 0, "p^2*x^2*(1+q*x)/(1-q*x-p*q^2*x^3)"),
    (2, 3, 1, "p*x*(1-q*x+p*q*x^2)/(1-q*x-p*q^2*x^3)"),
    (2, 3, 2, "p*x*(1-q^2*x^2)/(1-q*x-p*q^2*x^3)"),
];

type Game<'a> = (Coin<'a>, Solved);

pub(super) fn claims(context: &Context) -> Result<Vec<Claim>> {
    let family = |rise, fall| -> Result<Vec<Game>> {
        let coins = CHANCES.iter().map(|&p| Coin::new(rise, fall, p, context));
        coins.map(|coin| coin.solve(LAST_TARGET).map(|solved| (coin, solved))).collect()
    };
    let (simple, climbing) = (family(1, 1)?, family(2, 1)?);
    let falling: Vec<Game> = family(1, 2)?.into_iter().chain(family(1, 3)?).collect();
    let mixed = family(2, 3)?;
    let all = || [&simple, &falling, &climbing, &mixed].into_iter().flatten();
    let mut claims = vec![
        defining_equations(all())?,
        common_recurrence(all())?,
        passage("Equation 15", &simple),
        reciprocals("Equation 17", &simple)?,
        determinants("Corollary 3", &simple, "D-p*q*x^2*E")?,
        path_counts(context)?,
        passage("Equation 24", &falling),
        reciprocals("Equation 25", &falling)?,
        determinants("Corollary 10", &falling, "D-q*p^u*x^(u+1)*E")?,
    ];
    claims.extend(final_piles(&climbing)?);
    claims.push(determinants("Corollary 13", &climbing, "D-p*q^2*x^3*E")?);
    for (rise, n, s, printed) in PRINTED_FUNCTIONS {
        let mut claim = Claim::new(format!("G({n},{s}) for the steps {{{rise},-1}}"));
        for (coin, solved) in all().filter(|(coin, _)| (coin.rise, coin.fall) == (rise, 1)) {
            claim.compare(coin, coin.evaluate(printed, &[])?, solved.g(n, s));
        }
        claims.push(claim);
    }
    claims.push(roulette(context)?);
    Ok(claims)
}

fn defining_equations<'a>(games: impl Iterator<Item = &'a Game<'a>>) -> Result<Claim> {
    let mut claim = Claim::new("Equations 4-6");
    for (coin, _) in games {
        for (n, s) in targets_and_starts(4) {
            // The elimination is these equations, so G comes from the library here.
            let g = |s| coin.length(n, s)?.generating_function_with(coin.context);
            let (up, down) = (g(s + coin.rise)?, g(s.saturating_sub(coin.fall))?);
            let formula = if s < n { "x*(p*U+q*V)" } else { "1" };
            claim.compare(
                coin.at(n, s),
                coin.evaluate(formula, &[('U', &up), ('V', &down)])?,
                g(s)?,
            );
        }
    }
    Ok(claim)
}

/// For every start, the chances after turn n obey the recurrence of one polynomial of degree ≤ n.
fn common_recurrence<'a>(games: impl Iterator<Item = &'a Game<'a>>) -> Result<Claim> {
    let mut claim = Claim::new("Theorem 1");
    for (coin, solved) in games {
        for (n, s) in targets_and_starts(LAST_TARGET).filter(|(n, s)| s < n) {
            let (rule, chances) = (solved.d(n).numerator(), coin.length(n, s)?.chances(3 * n + 1)?);
            for k in [n + 1, 3 * n] {
                let term = |j: usize| number(rule.coefficient(j)) * number(&chances[k - j]);
                let stated = (1..=n).map(term).fold(Value::zero(), |sum, term| sum - term);
                claim.compare(format!("{}, k = {k}", coin.at(n, s)), stated, number(&chances[k]));
            }
        }
    }
    Ok(claim)
}

fn passage(name: &str, games: &[Game]) -> Claim {
    let mut claim = Claim::new(name);
    for ((coin, solved), (m, s)) in
        iproduct!(games, targets_and_starts(LAST_TARGET).collect::<Vec<_>>())
    {
        let (n, place) = (LAST_TARGET, format!("{}, m = {m}", coin.at(LAST_TARGET, s)));
        claim.compare(place, solved.g(n, m) * solved.g(m, s), solved.g(n, s));
    }
    claim
}

/// G_{n,s} by equation 17 or 25.
pub(super) fn by_reciprocals(coin: &Coin, solved: &Solved, n: usize, s: usize) -> Result<Value> {
    let (last, earlier) = (solved.g(n - 1, s), solved.g(n.saturating_sub(coin.fall + 1), s));
    coin.evaluate("1/(1/(p*x*U)-q/(p*V))", &[('U', &last), ('V', &earlier)])
}

fn reciprocals(name: &str, games: &[Game]) -> Result<Claim> {
    let mut claim = Claim::new(name);
    for ((coin, solved), n) in iproduct!(games, 1..=LAST_TARGET) {
        for s in 0..=n.saturating_sub(coin.fall + 1) {
            claim.compare(coin.at(n, s), by_reciprocals(coin, solved, n, s)?, solved.g(n, s));
        }
    }
    Ok(claim)
}

/// `formula` gives D_n from D = D_{n−1} and E = D_{n−u−1}.
fn determinants(name: &str, games: &[Game], formula: &str) -> Result<Claim> {
    let mut claim = Claim::new(name);
    for (coin, solved) in games {
        let u = coin.rise.max(coin.fall);
        for n in u + 1..=LAST_TARGET {
            let (last, earlier) = (solved.d(n - 1), solved.d(n - u - 1));
            let stated = coin.evaluate(formula, &[('D', &last), ('E', &earlier), ('u', &u)])?;
            claim.compare(format!("{coin}, n = {n}"), stated, solved.d(n));
        }
    }
    Ok(claim)
}

fn path_counts(context: &Context) -> Result<Claim> {
    let (mut claim, coin) = (Claim::new("Theorem 8"), Coin::new(1, 1, FAIR, context));
    for (n, s) in targets_and_starts(LAST_TARGET).filter(|&(n, _)| n > 0) {
        let function = coin.length(n, s)?.generating_function_with(context)?;
        let (target, start) = (n as i64, s as i64);
        for t in 1 - target..=2 * target + start {
            let (paths, falls) = match (t + start) % 2 {
                0 => (target - start, (t + start) / 2),
                _ if t + start < 2 * target => (target + start + 1, (t - start - 1) / 2),
                _ => continue,
            };
            let k = target + t;
            let ways = if (0..=k).contains(&falls) {
                binomial::<BigInt>(k.into(), falls.into())
            } else {
                0.into()
            };
            let computed = coefficient(&function, k as usize)? * number(1u64 << k);
            claim.compare(
                format!("n = {n}, s = {s}, k = {k}"),
                number(ways * paths) / number(k),
                computed,
            );
        }
    }
    Ok(claim)
}

/// The split of section 5: P ends on n, and Q on n + 1.
fn final_piles(games: &[Game]) -> Result<[Claim; 4]> {
    let mut claims = [28, 29, 30, 31].map(|number| Claim::new(format!("Equation {number}")));
    for ((coin, _), n) in iproduct!(games, 2..=LAST_TARGET) {
        let [top_p, top_q] = coin.split(n, n - 1)?;
        for s in 0..n - 1 {
            let ([p, q], [low_p, low_q]) = (coin.split(n, s)?, coin.split(n - 1, s)?);
            claims[0].compare(coin.at(n, s), &top_p * &low_p + &low_q, p);
            claims[1].compare(coin.at(n, s), &top_q * &low_p, q);
        }
        let (place, [low_p, low_q]) = (coin.at(n, n - 1), coin.split(n - 1, n - 2)?);
        claims[2].compare(&place, coin.evaluate("p*x/(1-q*x*P)", &[('P', &low_p)])?, top_q.clone());
        claims[3].compare(
            place,
            coin.evaluate("(q/p)*U*V", &[('U', &top_q), ('V', &low_q)])?,
            top_p,
        );
    }
    Ok(claims)
}

fn roulette(context: &Context) -> Result<Claim> {
    let (mut claim, coin) = (Claim::new("Roulette"), Coin::new(35, 1, (1, 37), context));
    for (n, s) in [(1, 0), (20, 7), (35, 0), (35, 34)] {
        let function = coin.length(n, s)?.generating_function_with(context)?;
        claim.compare(coin.at(n, s), evaluate("x/(37-36*x)", &[])?, function);
        claim.compare(coin.at(n, s), number(37), coin.moment(n, s, 1)?);
    }
    Ok(claim)
}
