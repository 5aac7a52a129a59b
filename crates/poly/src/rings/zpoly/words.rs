//! Division and gcds of polynomials whose coefficients are words. Each gives up where words do not
//! suffice, and the general algorithm takes over.

use num_integer::Integer;

use super::ZPoly;
use crate::arith::small::{self, carry_bits, dot_reversed};
use crate::arith::word::Field;
use crate::modp::fp;

/// Two of Mersenne's primes. Products modulo the first fit a word.
const FIELDS: [Field; 2] = [Field::new((1 << 31) - 1), Field::new((1 << 61) - 1)];

/// The polynomial with these coefficients.
pub fn polynomial(words: &[i64]) -> ZPoly {
    words.iter().map(|&word| small::integer(word)).collect::<Vec<_>>().into()
}

/// The first terms of a/b, up to `count`, as long as they are integers and short enough that a
/// coefficient of their product with b fits two words. b(0) is not zero.
pub fn series(a: &[i64], b: &[i64], count: usize) -> Vec<i64> {
    let room = (126_u32.saturating_sub(small::height(b) + carry_bits(b.len()))).min(63);
    let mut terms = Vec::with_capacity(count.min(1024));
    for k in 0..count {
        let rest = i128::from(a.get(k).copied().unwrap_or(0)) - dot_reversed(&b[1..], &terms);
        let term = if b[0] == 1 { Some(rest) } else { small::div_exact(rest, b[0]) };
        match term.filter(|term| term.unsigned_abs() >> room == 0) {
            Some(term) => terms.push(term as i64),
            None => break,
        }
    }
    terms
}

/// a/b, if that is a polynomial of words. b(0) is not zero.
pub fn quotient(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let length = (a.len() + 1).checked_sub(b.len())?;
    let terms = Some(series(a, b, length)).filter(|terms| terms.len() == length)?;
    let holds = |k: usize| dot_reversed(&b[k + 1 - length..], &terms) == i128::from(a[k]);
    (length..a.len()).all(holds).then_some(terms)
}

fn content(f: &[i64]) -> i64 {
    let step = |common: i64, c| if common == 1 { Err(1) } else { Ok(common.gcd(c)) };
    f.iter().try_fold(0, step).unwrap_or(1)
}

/// The gcd and the two cofactors, unless both constant terms are zero.
///
/// Modulo a prime that spares the leading coefficients the gcd's degree can only rise, so a
/// polynomial of that degree which divides both is the gcd.
pub fn cofactors(a: &[i64], b: &[i64]) -> Option<[ZPoly; 3]> {
    let field = FIELDS[usize::from(small::height(a).min(small::height(b)) > 28)];
    let image = |f: &[i64]| -> Option<Vec<u64>> {
        let image: Vec<u64> = f.iter().map(|&c| field.reduce_signed(c)).collect();
        (*image.last()? != 0).then_some(image)
    };
    let multiple = fp::gcd_up_to_unit(field, image(a)?, image(b)?);
    let mut gcd = vec![1];
    if let [_, .., top] = multiple[..] {
        let leading = field.reduce_signed(a[a.len() - 1].gcd(&b[b.len() - 1]));
        let factor = field.mul(leading, field.inv(top)?);
        gcd = multiple.into_iter().map(|c| field.least(field.mul(c, factor))).collect();
    }
    let common = match content(a) {
        1 => 1,
        own => own.gcd(&content(b)),
    };
    let excess = content(&gcd) * gcd[gcd.len() - 1].signum();
    for c in &mut gcd {
        *c = (*c / excess).checked_mul(common)?;
    }
    match gcd[..] {
        [1] => Some([&gcd[..], a, b].map(polynomial)),
        [0, ..] => None,
        _ => Some([&quotient(a, &gcd)?, &quotient(b, &gcd)?].map(|f| polynomial(f)))
            .map(|[left, right]| [polynomial(&gcd), left, right]),
    }
}
