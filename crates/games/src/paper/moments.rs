//! Statements on one player's moments.

use cfinite_poly::Context;
use itertools::iproduct;

use super::claim::{Claim, Value, number};
use super::solved::{CHANCES, Coin, FAIR, targets_and_starts};
use crate::error::Result;

const LAST_TARGET: usize = 10;

/// How many windows of terms each annihilator is applied to.
const WINDOWS: usize = 6;

// In A = n(n+1) and S = s(s+1). The printed sign of 23n adds 46n to the third moment's last factor.
pub(super) const MEAN: &str = "A-S";
const SECOND: &str = "(A-S)*(5*A-S-1)/3";
const THIRD: &str = "(A-S)*(61*A^2-14*A*S+S^2-23*A+7*S-3)/15";
pub(super) const THIRD_AS_PRINTED: &str = "(A-S)*(61*A^2-14*A*S+S^2-23*A+46*n+7*S-3)/15";
const VARIANCE: &str = "(A-S)*(2*A+2*S-1)/3";
const THIRD_CENTRAL: &str = "(A-S)*(16*(A^2+A*S+S^2)-8*(A+S)-3)/15";

pub(super) const BIASED_MEAN: &str = "(n-s)/(p-q)+q*((q/p)^n-(q/p)^s)/(p-q)^2";
const DRIFTLESS_MEAN: &str = "(n*(3*n+5)-s*(3*s+5))/6+((-1/2)^s-(-1/2)^n)/9";

// Annihilators, with x for the shift T.
const MEAN_RULE: &str = "(x-1)^2*(p*x^u-q*(x^u-1)/(x-1))";
const SECOND_RULE_IN_START: &str = "(x-1)^3*(p*x^2-q*x-q)^2";
const SECOND_RULE_IN_TARGET: &str = "(x-1)^3*(p*x^2-q*x-q)^2*(p*x+q)*(p^2*x^2-(p+1)*q*x+q^2)";

pub(super) fn claims(context: &Context) -> Result<Vec<Claim>> {
    let coin = |fall, p| Coin::new(1, fall, p, context);
    let fair = [coin(1, FAIR)];
    let raw =
        |name, text, order| formula(Claim::new(name), &fair, text, |c, n, s| c.moment(n, s, order));
    let central = |name, text, order| {
        formula(Claim::new(name), &fair, text, |coin, n, s| {
            Ok(number(&coin.length(n, s)?.moments_with(order, context)?.central()[order]))
        })
    };
    let mean = |name, coins: &[Coin], text| {
        formula(Claim::new(name), coins, text, |c, n, s| c.moment(n, s, 1))
    };
    let third = raw("Proposition 5, third moment", THIRD_AS_PRINTED, 3)?
        .corrected("the term -(14s^2+14s-23)n should be -(14s^2+14s+23)n");
    let falls: Vec<Coin> = iproduct!(1..=4, CHANCES).map(|(fall, p)| coin(fall, p)).collect();
    let twos = CHANCES.map(|p| coin(2, p));
    Ok(vec![
        moment_recurrences(&fair[0])?,
        raw("Proposition 4", MEAN, 1)?,
        raw("Proposition 5, second moment", SECOND, 2)?,
        formula(third, &fair, THIRD, |coin, n, s| coin.moment(n, s, 3))?,
        central("Proposition 6, variance", VARIANCE, 2)?,
        central("Proposition 6, third central moment", THIRD_CENTRAL, 3)?,
        mean("Proposition 7", &[coin(1, (1, 3)), coin(1, (3, 5))], BIASED_MEAN)?,
        annihilates("Equation 26", &falls, MEAN_RULE, 1, Shift::Target)?,
        annihilates("Equation 27", &falls, MEAN_RULE, 1, Shift::Start)?,
        annihilates(
            "Annihilator in n of the second moment",
            &twos,
            SECOND_RULE_IN_TARGET,
            2,
            Shift::Target,
        )?,
        annihilates(
            "Annihilator in s of the second moment",
            &twos,
            SECOND_RULE_IN_START,
            2,
            Shift::Start,
        )?,
        fair_means(context)?,
        mean("Proposition 12", &[coin(2, (2, 3))], DRIFTLESS_MEAN)?,
    ])
}

pub(super) fn stated(coin: &Coin, text: &str, n: usize, s: usize) -> Result<Value> {
    coin.evaluate(text, &[('n', &n), ('s', &s), ('A', &(n * (n + 1))), ('S', &(s * (s + 1)))])
}

fn formula(
    mut claim: Claim,
    coins: &[Coin],
    text: &str,
    compute: impl Fn(&Coin, usize, usize) -> Result<Value>,
) -> Result<Claim> {
    for coin in coins {
        for (n, s) in targets_and_starts(LAST_TARGET) {
            claim.compare(coin.at(n, s), stated(coin, text, n, s)?, compute(coin, n, s)?);
        }
    }
    Ok(claim)
}

/// The library solves these recurrences for its moments, so here the moments come from θ on G.
fn moment_recurrences(fair: &Coin) -> Result<Claim> {
    let mut claim = Claim::new("Moment recurrences of section 2.2");
    let solved = fair.solve(6)?;
    for (n, s) in targets_and_starts(6).filter(|(n, s)| s < n) {
        let moment = |s, order| -> Result<Value> {
            Ok(number(solved.g(n, s).theta_pow(order)?.evaluate(1)?))
        };
        let next = |order| -> Result<Value> {
            Ok((moment(s + 1, order)? + moment(s.saturating_sub(1), order)?) / number(2))
        };
        let (first, second, third) = (next(1)?, next(2)?, next(3)?);
        for (order, text) in (1..).zip(["U+1", "V+2*U+1", "W+3*V+3*U+1"]) {
            let stated = fair.evaluate(text, &[('U', &first), ('V', &second), ('W', &third)])?;
            claim.compare(format!("n = {n}, s = {s}, r = {order}"), stated, moment(s, order)?);
        }
    }
    Ok(claim)
}

#[derive(Clone, Copy)]
enum Shift {
    Target,
    Start,
}

fn annihilates(
    name: &str,
    coins: &[Coin],
    text: &str,
    order: usize,
    shift: Shift,
) -> Result<Claim> {
    let mut claim = Claim::new(name);
    for coin in coins {
        let rule = coin.evaluate(text, &[('u', &coin.fall)])?.numerator().coefficients();
        let last = rule.len() + WINDOWS - 2;
        let pair = |index| match shift {
            Shift::Target => (index + 1, 1),
            Shift::Start => (last, index),
        };
        let moment = |index| coin.moment(pair(index).0, pair(index).1, order);
        let moments: Vec<Value> = (0..=last).map(moment).collect::<Result<_>>()?;
        for (index, window) in moments.windows(rule.len()).enumerate() {
            let image =
                window.iter().zip(&rule).fold(Value::zero(), |sum, (a, c)| sum + a.scale(c));
            claim.compare(coin.at(pair(index).0, pair(index).1), Value::zero(), image);
        }
    }
    Ok(claim)
}

/// The mean is 2·C_u(n) − 2·C_u(s), where C_u(n) = 2·C_u(n−1) + 1 − C_u(n−u−1).
fn fair_means(context: &Context) -> Result<Claim> {
    let mut claim = Claim::new("Proposition 11");
    for u in 1..=4 {
        let (coin, mut c) = (Coin::new(1, u, FAIR, context), vec![0]);
        for n in 1..=LAST_TARGET {
            c.push(2 * c[n - 1] + 1 - c[n.saturating_sub(u + 1)]);
        }
        for (n, s) in targets_and_starts(LAST_TARGET) {
            claim.compare(coin.at(n, s), number(2 * (c[n] - c[s])), coin.moment(n, s, 1)?);
        }
    }
    Ok(claim)
}
